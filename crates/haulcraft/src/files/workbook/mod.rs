//! Workbooks: chooses the sheets to read, and names the others.

mod cells;
mod size;
mod survey;

use super::fault::{Fault, listed};
use super::includes::Reading;
use super::layout::Layout;
use super::limits;
use super::sections::{self, Section, Shape};
use super::sheet::rows::Row;
use super::sheet::{Origin, Sheet, header};
use super::source::{self, OpenFile};
use super::spelling::{advice, known, same_word};
use crate::tree::{Node, Span, Value, quoted};

/// A workbook that is opened once, however many includes take sheets from it.
pub(super) struct Workbook {
    identity: String,
    /// The start of the file itself.
    at: Span,
    tabs: Vec<Tab>,
    /// Whether an include has left the choice of sheets to the reader.
    is_wanted_whole: bool,
}

/// One sheet of a workbook that is not empty.
#[derive(Default)]
struct Tab {
    name: String,
    is_hidden: bool,
    is_read: bool,
    rows: Vec<Row>,
    /// What the rows' cells are ranges of, for messages.
    text: String,
}

/// The definitions in the sheets that `layout` asks for.
pub(super) fn parse(
    reading: &mut Reading<'_>,
    path: &str,
    open: OpenFile<'_>,
    layout: &Layout,
) -> Option<Node> {
    let book = find_or_open(reading, path, open, layout)?;
    let shortest = source::shortest(path);
    let described = reading.described.iter().filter(|(other, _)| *other == shortest);
    let described = Vec::from_iter(described.map(|(_, sheet)| sheet.clone()));
    let workbook = &mut reading.workbooks[book];
    let chosen = if layout.describes_rows() {
        vec![(
            workbook.named(layout).map_err(|fault| reading.faults.push(fault)).ok()?,
            layout.table,
        )]
    } else {
        workbook.is_wanted_whole = true;
        let mut chosen = workbook.choose();
        if chosen.is_empty() && described.is_empty() {
            return none_understood(reading, book, path, layout);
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
        let (sheet, file) = take(reading, book, index, path, &Layout { table, ..layout.clone() });
        let (mut input, mentions) = reading.input(file);
        let cells: usize = sheet.rows.iter().map(|row| row.fields.len()).sum();
        input.spend(cells * limits::TOKENS_PER_CELL, 0)?;
        match sheet.read(layout, &mut input, mentions) {
            Some(root) => entries.extend(root.into_entries()),
            None => reading.is_whole = false,
        }
    }
    Some(Node::new(reading.workbooks[book].at, Value::Table(entries)))
}

/// Its place among those that are open.
fn find_or_open(
    reading: &mut Reading<'_>,
    path: &str,
    open: OpenFile<'_>,
    layout: &Layout,
) -> Option<usize> {
    let identity = open.identity(path);
    if let Some(known) = reading.workbooks.iter().position(|book| book.identity == identity) {
        return Some(known);
    }
    let bytes = reading.bytes(path, open.reader, layout.at)?;
    let is_ods = path.to_ascii_lowercase().ends_with(".ods");
    let tabs = match size::check(&bytes).and_then(|()| cells::read(&bytes, is_ods)) {
        Ok(tabs) => tabs,
        Err(cause) => return reading.fail(path, layout.at, &cause),
    };
    let at = Span::new(reading.add_text(path, None, String::new()), 0..0);
    let book = Workbook { identity, at, tabs, is_wanted_whole: false };
    reading.workbooks.push(book);
    Some(reading.workbooks.len() - 1)
}

/// Makes a sheet of a tab, and gives the number of its text.
fn take(
    reading: &mut Reading<'_>,
    book: usize,
    index: usize,
    path: &str,
    layout: &Layout,
) -> (Sheet, u32) {
    let tabs = &mut reading.workbooks[book].tabs;
    // The file's name says what a lone sheet holds, as it does for CSV.
    let hint = if tabs.len() == 1 { path } else { "" };
    let tab = &mut tabs[index];
    tab.is_read = true;
    let header = header::find(&tab.rows, &format!("{hint} {}", tab.name), layout);
    let origin = Origin::Workbook { sheet: tab.name.clone() };
    let (sheet, name, text) =
        (Sheet { rows: tab.rows.clone(), header, origin }, tab.name.clone(), tab.text.clone());
    (sheet, reading.add_text(path, Some(name), text))
}

/// Fails with an include to paste, for the largest sheet.
fn none_understood(
    reading: &mut Reading<'_>,
    book: usize,
    path: &str,
    layout: &Layout,
) -> Option<Node> {
    let tabs = &reading.workbooks[book].tabs;
    let Some(largest) = (0..tabs.len()).max_by_key(|index| tabs[*index].rows.len()) else {
        return reading.fail(path, layout.at, "all its sheets are empty");
    };
    let (sheet, file) = take(reading, book, largest, path, layout);
    let (mut input, _) = reading.input(file);
    input.fail(sheet.headless(layout, &input))
}

impl Workbook {
    /// The sheet that an include describes.
    fn named(&self, layout: &Layout) -> Result<usize, Fault> {
        let (at, names) = (layout.at.unwrap_or(self.at), self.tabs.iter().map(|tab| &*tab.name));
        let names = Vec::from_iter(names);
        match &layout.sheet {
            None if names.len() == 1 => Ok(0),
            None => Err(Fault::new(at, "`sheet` must say which sheet this describes")
                .help(format!("the workbook has {}", listed(names)))),
            Some(name) => {
                let index =
                    known(name, &names).and_then(|name| names.iter().position(|it| *it == name));
                let message =
                    format!("this workbook has no sheet {} with cells in it", quoted(name));
                index.ok_or_else(|| Fault::new(at, message).help(advice(name, &names)))
            }
        }
    }

    /// The sheets to read when no include says, each with its table if that is settled.
    fn choose(&self) -> Vec<(usize, Option<&'static Section>)> {
        if self.tabs.len() == 1 {
            return vec![(0, self.tabs[0].table_by_name())];
        }
        let shown = || self.tabs.iter().enumerate().filter(|(_, tab)| !tab.is_hidden);
        let by_name = Vec::from_iter(shown().map(|(_, tab)| tab.table_by_name()));
        let is_free =
            |table: &&Section| by_name.iter().flatten().all(|named| named.key != table.key);
        let tables = shown().zip(&by_name).filter_map(|((index, tab), named)| {
            Some((index, Some(named.or_else(|| tab.table_by_headings().filter(is_free))?)))
        });
        tables.collect()
    }
}

fn is_usual(table: &Section) -> bool {
    matches!(table.key, "items" | "recipes")
}

impl Tab {
    /// Studios have sheets called `Stations` or `Loot` of their own design. So but for items and
    /// recipes, the name counts only if every heading is a field.
    fn table_by_name(&self) -> Option<&'static Section> {
        let mut tables = sections::all().iter().filter(|table| table.shape != Shape::Single);
        let table =
            tables.find(|table| known(&self.name, &[table.key, table.singular()]).is_some())?;
        let fits = || {
            let layout = Layout { table: Some(table), ..Layout::default() };
            let header = header::find(&self.rows, "", &layout)?;
            Some(header::count_fields(table, &self.rows[header.index]).1 == 0)
        };
        (is_usual(table) || fits() == Some(true)).then_some(table)
    }

    /// Items or recipes, if its header has a field of theirs besides the names.
    fn table_by_headings(&self) -> Option<&'static Section> {
        let header = header::find(&self.rows, &self.name, &Layout::default())?;
        let [table] = header.sections[..] else { return None };
        let (fields, _) = header::count_fields(table, &self.rows[header.index]);
        (is_usual(table) && fields > 0).then_some(table)
    }
}

/// Names the sheets that no include has read, in one note for each workbook.
pub(super) fn note_unread(reading: &mut Reading<'_>) {
    for book in reading.workbooks.iter().filter(|book| book.is_wanted_whole) {
        let unread = book.tabs.iter().filter(|tab| !tab.is_read);
        let names = listed(unread.map(|tab| tab.name.as_str()));
        if !names.is_empty() {
            let help = "to read one, include it as a table with `file`, `sheet` and `table`";
            let note = Fault::note(book.at, format!("these sheets are not read: {names}"));
            reading.faults.push(note.help(help));
        }
    }
}
