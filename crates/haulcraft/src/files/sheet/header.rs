//! Finds a sheet's delimiter and header row, and the table that it holds.

use super::heading::Heading;
use super::rows::{Row, Rows};
use crate::files::sections::{self, Section, Shape};
use crate::files::spelling::{known, nearest, same_word};

/// How far down the header is looked for.
const ROWS_SEARCHED: usize = 50;
const BYTES_SEARCHED: usize = 1 << 16;

pub(super) struct Header {
    pub delimiter: u8,
    /// Where the rows begin, after a `sep=` line.
    pub from: usize,
    /// The header's place among the rows.
    pub index: usize,
    pub row: Row,
    /// The tables that fit best: one, unless the sheet is ambiguous.
    pub sections: Vec<&'static Section>,
}

/// The row that names most fields of some table is the header.
pub(super) fn find(text: &str, file_name: &str) -> Option<Header> {
    let (delimiters, from) = match declared_delimiter(text) {
        Some((delimiter, from)) => (vec![delimiter], from),
        None => (vec![b',', b';', b'\t', b'|'], 0),
    };
    let head = &text[..text.floor_char_boundary(from + BYTES_SEARCHED)];
    let file_name = file_name.rsplit('/').next().unwrap_or_default().to_lowercase();
    let mut best: Option<(usize, Header)> = None;
    for delimiter in delimiters {
        let rows = Rows::new(head, from, delimiter).enumerate();
        for (index, row) in rows.filter(|(_, row)| !row.fields.is_empty()).take(ROWS_SEARCHED) {
            let scores = sections::all().iter().map(|s| (score(s, &row, &file_name), s));
            let scores: Vec<_> = scores.collect();
            let top = scores.iter().map(|(score, _)| *score).max().unwrap_or(0);
            if top > best.as_ref().map_or(0, |(score, _)| *score) {
                let sections = scores.iter().filter(|s| s.0 == top).map(|s| s.1).collect();
                best = Some((top, Header { delimiter, from, index, row, sections }));
            }
        }
    }
    // The search may have cut the row short.
    let (_, header) = best?;
    Some(Header { row: Rows::new(text, from, header.delimiter).nth(header.index)?, ..header })
}

/// Excel's `sep=;` on the first line.
fn declared_delimiter(text: &str) -> Option<(u8, usize)> {
    let line = text.split_inclusive('\n').next()?;
    let bare = line.trim_start_matches('"').as_bytes();
    let delimiter = bare.get(4).filter(|byte| byte.is_ascii_punctuation() || **byte == b'\t')?;
    bare[..4].eq_ignore_ascii_case(b"sep=").then_some((*delimiter, line.len()))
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
        let is_general = known(&heading.text, &["id", "key", section.key, "name"]).is_some();
        score += if is_general { 2 } else { 7 };
    }
    let mut words = file_name.split(|c: char| !c.is_alphanumeric());
    let is_named = words.any(|word| word == section.singular());
    let by_name = if file_name.contains(section.key) { 12 } else { 10 * usize::from(is_named) };
    // Of the tables that fit equally, these two are what sheets are kept for.
    let is_usual = matches!(section.key, "items" | "recipes");
    2 * score + by_name + usize::from(is_usual)
}

/// The column of the things' names: `item`, `recipe` and so on, else `id` or `key`, else `name`.
pub(super) fn name_column(section: &Section, row: &Row) -> Option<usize> {
    let [id, name] = ["id", "name"].map(|word| format!("{} {word}", section.singular()));
    let headings = [section.singular(), &id, "id", "key", section.key, &name, "name"];
    let column = |heading: &&str| row.fields.iter().find(|f| same_word(&f.text, heading));
    headings.iter().find_map(column).filter(|_| section.shape == Shape::Named).map(|f| f.column)
}
