//! Opens the workbook that an include names, and reads the chosen sheets.

use super::{Workbook, cells, size};
use crate::files::fault::{Fault, listed};
use crate::files::includes::Reading;
use crate::files::layout::Layout;
use crate::files::limits;
use crate::files::sheet::{Origin, Sheet, header};
use crate::files::source::{self, OpenFile};
use crate::files::spelling::same_word;
use crate::tree::{Node, Span, Value};

impl Reading<'_> {
    /// The definitions in the sheets that `layout` asks for.
    pub(in crate::files) fn parse_workbook(
        &mut self,
        path: &str,
        open: OpenFile<'_>,
        layout: &Layout,
    ) -> Option<Node> {
        let book = self.find_or_open(path, open, layout)?;
        let shortest = source::shortest(path);
        let described = self.described.iter().filter(|(other, _)| *other == shortest);
        let described = Vec::from_iter(described.map(|(_, sheet)| sheet.clone()));
        let workbook = &mut self.workbooks[book];
        let chosen = if layout.describes_rows() {
            vec![(
                workbook.named(layout).map_err(|fault| self.faults.push(fault)).ok()?,
                layout.table,
            )]
        } else {
            workbook.is_wanted_whole = true;
            let mut chosen = workbook.choose();
            if chosen.is_empty() && described.is_empty() {
                return self.none_understood(book, path, layout);
            }
            chosen.retain(|(index, _)| {
                let tab = &workbook.tabs[*index];
                let is_it =
                    |name: &Option<String>| name.as_ref().is_none_or(|it| same_word(it, &tab.name));
                !tab.is_read && !described.iter().any(is_it)
            });
            chosen
        };
        let mut entries = Vec::new();
        for (index, table) in chosen {
            let (sheet, file) =
                self.take_sheet(book, index, path, &Layout { table, ..layout.clone() });
            let (mut input, mentions) = self.input(file);
            let cells: usize = sheet.rows.iter().map(|row| row.fields.len()).sum();
            input.spend(cells * limits::TOKENS_PER_CELL, 0)?;
            match sheet.read(layout, &mut input, mentions) {
                Some(root) => entries.extend(root.into_entries()),
                None => self.is_whole = false,
            }
        }
        Some(Node::new(self.workbooks[book].at, Value::Table(entries)))
    }

    /// The index of the workbook among those that are open. It is opened if it is new.
    fn find_or_open(&mut self, path: &str, open: OpenFile<'_>, layout: &Layout) -> Option<usize> {
        let identity = open.identity(path);
        if let Some(known) = self.workbooks.iter().position(|book| book.identity == identity) {
            return Some(known);
        }
        let bytes = self.bytes(path, open.reader, layout.at)?;
        let is_ods = path.to_ascii_lowercase().ends_with(".ods");
        let tabs = match size::check(&bytes).and_then(|()| cells::read(&bytes, is_ods)) {
            Ok(tabs) => tabs,
            Err(cause) => return self.fail(path, layout.at, &cause),
        };
        let at = Span::new(self.add_text(path, None, String::new()), 0..0);
        let book = Workbook { identity, at, tabs, is_wanted_whole: false };
        self.workbooks.push(book);
        Some(self.workbooks.len() - 1)
    }

    /// Makes a sheet of a tab, and gives the number of its text.
    fn take_sheet(
        &mut self,
        book: usize,
        index: usize,
        path: &str,
        layout: &Layout,
    ) -> (Sheet, u32) {
        let tabs = &mut self.workbooks[book].tabs;
        // The file's name says what a lone sheet holds, as it does for CSV.
        let hint = if tabs.len() == 1 { path } else { "" };
        let tab = &mut tabs[index];
        tab.is_read = true;
        let header = header::find(&tab.rows, &format!("{hint} {}", tab.name), layout);
        let origin = Origin::Workbook { sheet: tab.name.clone() };
        let (sheet, name, text) =
            (Sheet { rows: tab.rows.clone(), header, origin }, tab.name.clone(), tab.text.clone());
        (sheet, self.add_text(path, Some(name), text))
    }

    /// Fails with an include to paste, for the largest sheet.
    fn none_understood(&mut self, book: usize, path: &str, layout: &Layout) -> Option<Node> {
        let tabs = &self.workbooks[book].tabs;
        let Some(largest) = (0..tabs.len()).max_by_key(|index| tabs[*index].rows.len()) else {
            return self.fail(path, layout.at, "all its sheets are empty");
        };
        let (sheet, file) = self.take_sheet(book, largest, path, layout);
        let (mut input, _) = self.input(file);
        input.fail(sheet.headless(layout, &input))
    }

    /// Names the sheets that no include has read, in one note for each workbook.
    pub(in crate::files) fn note_unread_sheets(&mut self) {
        for book in self.workbooks.iter().filter(|book| book.is_wanted_whole) {
            let unread = book.tabs.iter().filter(|tab| !tab.is_read);
            let names = listed(unread.map(|tab| tab.name.as_str()));
            if !names.is_empty() {
                let help = "to read one, include it as a table with `file`, `sheet` and `table`";
                let note = Fault::note(book.at, format!("these sheets are not read: {names}"));
                self.faults.push(note.help(help));
            }
        }
    }
}
