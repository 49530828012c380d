//! A plan for people, for diagrams and for spreadsheets. Names stay text in each.

mod csv;
mod mermaid;
mod text;

#[cfg(feature = "balance")]
pub(super) use self::{csv::cell, mermaid::label};

/// The name with its control characters spelled out, so that it stays on one line and cannot
/// drive a terminal.
fn printable(name: &str) -> String {
    let spell = |c: char| if c.is_control() { c.escape_default().collect() } else { c.to_string() };
    name.chars().map(spell).collect()
}
