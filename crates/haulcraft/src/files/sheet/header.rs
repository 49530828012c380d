//! Finds a sheet's header row, and the table that it holds.

use super::heading::Heading;
use super::rows::Row;
use crate::files::layout::Layout;
use crate::files::sections::{self, Section, Shape};
use crate::files::spelling::{known, nearest, same_word};

/// How far down the header is looked for.
pub(super) const ROWS_SEARCHED: usize = 50;

/// What heads the names in Unreal's data tables, and the keys of a JSON map of records.
pub(super) const ROW_NAME: &str = "---";

pub(in crate::files) struct Header {
    /// The header's place among the rows.
    pub index: usize,
    pub score: usize,
    /// The tables that fit best: one, unless the sheet is ambiguous.
    pub sections: Vec<&'static Section>,
}

/// The row that names most fields of some table is the header. `name` is the file's or the sheet's.
pub(in crate::files) fn find(rows: &[Row], name: &str, layout: &Layout) -> Option<Header> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let tables = layout.table.map_or(sections::all(), std::slice::from_ref);
    let mut best: Option<Header> = None;
    let filled = rows.iter().enumerate().filter(|(_, row)| !row.fields.is_empty());
    for (index, written) in filled.take(ROWS_SEARCHED) {
        let row = mapped(written, layout);
        let scores = Vec::from_iter(tables.iter().map(|it| (score(it, &row, &name), it)));
        let top = scores.iter().map(|(score, _)| *score).max().unwrap_or(0);
        if top > best.as_ref().map_or(0, |best| best.score) {
            let sections = scores.iter().filter(|it| it.0 == top).map(|it| it.1).collect();
            best = Some(Header { index, score: top, sections });
        }
    }
    best
}

/// A header with the headings that a column map gives it. A column that is left out gets `#`.
pub(super) fn mapped(header: &Row, layout: &Layout) -> Row {
    let mut row = header.clone();
    for field in &mut row.fields {
        if let Some(mapping) = layout.mapping(&field.text) {
            field.text = if mapping.field.is_empty() { "#".into() } else { mapping.field.clone() };
        }
    }
    row
}

fn score(section: &Section, row: &Row, file_name: &str) -> usize {
    if section.shape == Shape::Single {
        return 0;
    }
    let name = name_column(section, row);
    let fields = row.fields.iter().take(200).filter(|field| Some(field.column) != name);
    let headings = fields.map(|field| Heading::of(&field.text));
    let synonyms = headings.clone().filter(|heading| heading.synonym(section).is_some()).count();
    let keys = headings.map(|heading| heading.words.split('.').next().unwrap_or_default());
    let exact = keys.clone().filter(|key| known(key, section.fields).is_some()).count();
    if exact + synonyms == 0 && name.is_none() {
        return 0;
    }
    let near = keys.filter(|key| nearest(key, section.fields.iter().copied()).is_some()).count();
    let mut score = 3 * (exact + synonyms) + near;
    if let Some(heading) = name.and_then(|column| row.get(column)) {
        // A title such as "Items" must lose to the header beneath it.
        let is_general =
            known(&heading.text, &["id", "key", section.key, "name", ROW_NAME]).is_some();
        score += if is_general { 2 } else { 7 };
    }
    let mut words = file_name.split(|c: char| !c.is_alphanumeric());
    let is_named = words.any(|word| word == section.singular());
    let by_name = if file_name.contains(section.key) { 12 } else { 10 * usize::from(is_named) };
    // Of the tables that fit equally, prefer items and recipes: most sheets hold one of those.
    let is_usual = matches!(section.key, "items" | "recipes");
    2 * score + by_name + usize::from(is_usual)
}

/// The column of the things' names: `---`, else `item`, `recipe` and so on, else `id` or `key`, else `name`.
pub(super) fn name_column(section: &Section, row: &Row) -> Option<usize> {
    if section.shape != Shape::Named {
        return None;
    }
    let [id, name] = ["id", "name"].map(|word| format!("{} {word}", section.singular()));
    let headings = [section.singular(), &id, "id", "key", section.key, &name, "name"];
    let column = |heading: &&str| row.fields.iter().find(|f| same_word(&f.text, heading));
    let row_name = row.fields.iter().find(|field| field.text == ROW_NAME);
    row_name.or_else(|| headings.iter().find_map(column)).map(|f| f.column)
}

/// How many headings, besides that of the names, are fields of `section`, and how many are not.
#[cfg(feature = "workbooks")]
pub(in crate::files) fn count_fields(section: &Section, row: &Row) -> (usize, usize) {
    let name = name_column(section, row);
    let (mut fields, mut others) = (0, 0);
    for field in row.fields.iter().filter(|field| Some(field.column) != name) {
        let heading = Heading::of(field.text.split('.').next().unwrap_or_default());
        if heading.field(section).is_some() {
            fields += 1;
        } else if !heading.is_note() && !field.text.starts_with('#') {
            others += 1;
        }
    }
    (fields, others)
}
