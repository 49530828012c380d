//! Splits a spreadsheet's text into rows and cells.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::files::limits::COLUMNS;

pub(super) struct Field {
    /// Without quotes and surrounding spaces.
    pub text: String,
    pub bytes: Range<usize>,
    pub column: usize,
    pub is_unclosed: bool,
}

/// A row's cells that are not empty.
#[derive(Default)]
pub(super) struct Row {
    pub fields: Vec<Field>,
    /// How many cells it has, the empty ones too.
    pub width: usize,
}

impl Row {
    pub fn get(&self, column: usize) -> Option<&Field> {
        self.fields.iter().find(|field| field.column == column)
    }
}

pub(super) struct Rows<'a> {
    reader: csv_core::Reader,
    text: &'a str,
    at: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, from: usize, delimiter: u8) -> Self {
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
                    let field = Field {
                        text: String::from_utf8_lossy(&text).trim().to_owned(),
                        bytes: from..from + raw.len(),
                        column,
                        is_unclosed: raw.starts_with('"') && !is_closed(raw),
                    };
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
            if !field.text.is_empty() || field.is_unclosed {
                row.fields.push(field);
            }
            if is_last || row.width > COLUMNS {
                break;
            }
        }
        (row.width > 0).then_some(row)
    }
}
