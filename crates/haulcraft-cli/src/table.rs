//! Columns of text.

use unicode_width::UnicodeWidthStr;

use crate::terminal::{Output, plain};

/// The most rows that a table shows.
const ROWS: usize = 40;

pub struct Table {
    /// The heading comes first. Without other rows, there is none.
    rows: Vec<Vec<String>>,
    hidden: usize,
}

impl Table {
    /// Only the rows that are shown are worked out, and a column that is blank all the way down is
    /// left out.
    pub fn new<T, const N: usize>(
        heading: [&str; N],
        things: impl IntoIterator<Item = T>,
        row: impl FnMut(T) -> [String; N],
    ) -> Self {
        let mut things = things.into_iter();
        let shown = Vec::from_iter(things.by_ref().take(ROWS).map(row).map(Vec::from));
        Self { hidden: things.count(), ..Self::whole(heading.map(String::from).into(), shown) }
    }

    /// With every row, however many.
    pub fn whole(heading: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let mut all = vec![heading];
        all.extend(rows);
        let is_used = |column: &usize| all[1..].iter().any(|row| !row[*column].is_empty());
        let columns = Vec::from_iter((0..all[0].len()).filter(is_used));
        let rows = all.iter().filter(|_| !columns.is_empty());
        let rows = rows.map(|row| columns.iter().map(|column| plain(&row[*column])).collect());
        Self { rows: rows.collect(), hidden: 0 }
    }

    pub fn rows(&self) -> &[Vec<String>] {
        &self.rows
    }

    /// How many rows are left out, if any are.
    pub fn remark(&self) -> Option<String> {
        (self.hidden > 0).then(|| format!("... and {} more", self.hidden))
    }

    /// Prints a blank line, the heading and the rows. Without rows it prints nothing.
    pub fn print(&self, output: &mut Output) {
        let Some(heading) = self.rows.first() else { return };
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        let widths = Vec::from_iter((0..heading.len()).filter_map(width));
        output.line("");
        for row in &self.rows {
            let cell = |(cell, width): (&String, &usize)| {
                cell.clone() + &" ".repeat(width - cell.width() + 2)
            };
            output.line(String::from_iter(row.iter().zip(&widths).map(cell)).trim_end());
        }
        self.remark().into_iter().for_each(|remark| output.line(remark));
    }
}
