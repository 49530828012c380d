//! The text of a document's files, kept to turn spans into lines and snippets.

use std::sync::OnceLock;

use super::diagnostic::{Diagnostic, Diagnostics, Location, Related};
use super::fault::{Fault, Faults};
use crate::tree::Span;

/// Bytes of a long line that a snippet shows on each side of the place.
const MARGIN: usize = 100;

#[derive(Debug)]
struct Text {
    name: String,
    /// A workbook's sheet is kept as a line for each row, with a tab after each cell.
    sheet: Option<String>,
    text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Text {
    /// The line and column of a byte, and where that line starts.
    fn position(&self, byte: usize) -> (usize, usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            let after_breaks = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(after_breaks).collect()
        });
        let line = starts.partition_point(|start| *start as usize <= byte);
        let start = starts[line - 1] as usize;
        (line, self.text[start..byte].chars().count() + 1, start)
    }
}

#[derive(Debug, Default)]
pub(super) struct Texts(Vec<Text>);

impl Texts {
    pub fn add(&mut self, name: String, sheet: Option<String>, text: String) -> u32 {
        self.0.push(Text { name, sheet, text, line_starts: OnceLock::new() });
        self.0.len() as u32 - 1
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|text| text.sheet.is_none()).map(|text| text.name.as_str())
    }

    pub fn text(&self, file: u32) -> &str {
        &self.0[file as usize].text
    }

    pub fn location(&self, span: Span) -> Location {
        let file = &self.0[span.file as usize];
        let text = file.text.as_str();
        let start = text.floor_char_boundary(span.start as usize);
        let end = text.ceil_char_boundary((span.end as usize).min(text.len())).max(start);
        let (line, column, line_start) = file.position(start);
        let (end_line, end_column, _) = file.position(end);

        let from = text.floor_char_boundary(line_start.max(start.saturating_sub(MARGIN)));
        let rest = &text[start..text.floor_char_boundary(start + 2 * MARGIN)];
        let to = start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        let cell = file.sheet.as_ref().map(|sheet| {
            let letters = column_letters(text[line_start..start].matches('\t').count());
            format!("{sheet}!{letters}{line}")
        });
        Location {
            file: file.name.clone(),
            cell,
            line,
            column,
            end_line,
            end_column,
            span: start..end,
            excerpt: text[from..to].to_owned(),
            marked: start - from..end.min(to) - from,
        }
    }

    pub fn diagnostic(&self, fault: Fault) -> Diagnostic {
        let related =
            |(span, message)| Box::new(Related { message, location: self.location(span) });
        Diagnostic {
            severity: fault.severity,
            message: fault.message,
            help: fault.help,
            location: Box::new(self.location(fault.span)),
            related: fault.related.map(related),
        }
    }

    pub fn report(&self, faults: Faults) -> Diagnostics {
        let cut_short = faults.is_cut_short();
        let sorted = faults.into_sorted().into_iter();
        let mut report: Diagnostics = sorted.map(|fault| self.diagnostic(fault)).collect();
        report.cut_short = cut_short;
        report
    }
}

/// What a spreadsheet calls the column of this index: `A` to `Z`, then `AA`.
pub(super) fn column_letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => last.into(),
        more => format!("{}{last}", column_letters(more - 1)),
    }
}
