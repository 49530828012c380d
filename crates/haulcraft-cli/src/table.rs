//! Columns of text.

use unicode_width::UnicodeWidthStr;

use crate::terminal::{Output, plain};

/// The most rows that a table shows.
const ROWS: usize = 40;

/// Prints a blank line, the heading and the rows, in columns. Without rows it prints nothing, and
/// a column that is blank all the way down is left out.
pub fn print<const N: usize>(
    output: &mut Output,
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) {
    let mut rows = rows.into_iter();
    let mut shown = vec![heading.map(String::from)];
    shown.extend(rows.by_ref().take(ROWS).map(|row| row.map(plain)));
    if shown.len() == 1 {
        return;
    }
    let is_used = |column: &usize| shown[1..].iter().any(|row| !row[*column].is_empty());
    let width = |column: usize| shown.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let columns = Vec::from_iter((0..N).filter(is_used).map(|column| (column, width(column))));
    output.line("");
    for row in &shown {
        let cell = |&(column, width): &(usize, usize)| {
            row[column].clone() + &" ".repeat(width - row[column].width() + 2)
        };
        output.line(String::from_iter(columns.iter().map(cell)).trim_end());
    }
    if let more @ 1.. = rows.count() {
        output.line(format_args!("... and {more} more"));
    }
}
