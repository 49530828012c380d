//! Workbooks: chooses the sheets to read, and names the others.

mod cells;
mod include;
mod size;
mod survey;

use super::fault::{Fault, listed};
use super::layout::Layout;
use super::sections::{self, Section, Shape};
use super::sheet::header;
use super::sheet::rows::Row;
use super::spelling::{advice, known};
use crate::tree::{Span, quoted};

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
