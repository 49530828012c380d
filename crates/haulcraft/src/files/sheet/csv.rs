//! Finds the delimiter of CSV or TSV, and splits the text into rows and cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::rows::{Field, Kind, Row};
use super::{Origin, Sheet, header};
use crate::files::layout::Layout;
use crate::files::limits::{COLUMNS, TOKENS_PER_CELL};
use crate::files::syntax::Input;

/// How much of the text the header is looked for in.
const BYTES_SEARCHED: usize = 1 << 16;

/// The delimiter is the one that gives the best header, or without any the most cells.
pub(in crate::files) fn from_csv(
    path: &str,
    layout: &Layout,
    input: &mut Input<'_>,
) -> Option<Sheet> {
    let text = input.text;
    // Counted before anything is built; a delimiter in a quoted cell errs on the safe side.
    let cells = text.bytes().filter(|byte| matches!(byte, b',' | b';' | b'\t' | b'\n' | b'|'));
    input.spend(cells.count() * TOKENS_PER_CELL, 0)?;
    let (delimiters, from) = match declared_delimiter(text) {
        Some((delimiter, from)) => (vec![delimiter], from),
        None => (vec![b',', b';', b'\t', b'|'], 0),
    };
    let head = &text[..text.floor_char_boundary(from + BYTES_SEARCHED)];
    let mut best: Option<((usize, usize), _, _)> = None;
    for delimiter in delimiters {
        let rows = Vec::from_iter(Rows::new(head, from, delimiter));
        let header = header::find(&rows, path, layout);
        let merit = match &header {
            Some(header) => (header.score, 0),
            None => (0, rows.iter().map(|row| row.fields.len()).sum()),
        };
        if best.as_ref().is_none_or(|(most, ..)| merit > *most) {
            best = Some((merit, delimiter, header));
        }
    }
    let (_, delimiter, header) = best?;
    let rows = Rows::new(text, from, delimiter).collect();
    Some(Sheet { rows, header, origin: Origin::Text { delimiter } })
}

/// Excel's `sep=;` on the first line.
fn declared_delimiter(text: &str) -> Option<(u8, usize)> {
    let line = text.split_inclusive('\n').next()?;
    let bare = line.trim_start_matches('"').as_bytes();
    let delimiter = bare.get(4).filter(|byte| byte.is_ascii_punctuation() || **byte == b'\t')?;
    bare[..4].eq_ignore_ascii_case(b"sep=").then_some((*delimiter, line.len()))
}

struct Rows<'a> {
    reader: csv_core::Reader,
    text: &'a str,
    at: usize,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, from: usize, delimiter: u8) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(delimiter).build(), text, at: from }
    }

    /// The next cell, and whether it ends its row.
    fn field(&mut self, column: usize) -> Option<(Field, bool)> {
        let (start, mut text, mut buffer) = (self.at, Vec::new(), [0; 128]);
        loop {
            let rest = &self.text.as_bytes()[self.at..];
            let (result, read, written) = self.reader.read_field(rest, &mut buffer);
            self.at += read;
            text.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    // What was read ends with the delimiter, unless the text ran out.
                    let raw = &self.text[start..self.at - usize::from(read > 0)];
                    let (from, raw) = (start + raw.len() - raw.trim_start().len(), raw.trim());
                    let text = String::from_utf8_lossy(&text).trim().to_owned();
                    let is_unclosed = raw.starts_with('"') && !is_closed(raw);
                    let kind = if is_unclosed { Kind::Unclosed } else { Kind::of_text(&text) };
                    let field = Field { text, bytes: from..from + raw.len(), column, kind };
                    return Some((field, record_end));
                }
            }
        }
    }
}

/// A quote that is left open takes in rows up to the next one, and then text follows the close.
fn is_closed(raw: &str) -> bool {
    raw.matches('"').count().is_multiple_of(2) && (raw.ends_with('"') || !raw.contains('\n'))
}

impl Iterator for Rows<'_> {
    type Item = Row;

    /// A row of more columns than any spreadsheet has is given in pieces, to bound the memory.
    fn next(&mut self) -> Option<Row> {
        let mut row = Row::default();
        while let Some((field, is_last)) = self.field(row.width) {
            row.width += 1;
            if !field.text.is_empty() || matches!(field.kind, Kind::Unclosed) {
                row.fields.push(field);
            }
            if is_last || row.width > COLUMNS {
                break;
            }
        }
        (row.width > 0).then_some(row)
    }
}
