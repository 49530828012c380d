//! CSV and TSV: one table, with a row per thing and a column per field.

mod cell;
mod columns;
mod header;
mod heading;
mod number;
mod rows;
mod table;

use super::de::table_of;
use super::fault::Fault;
use super::limits;
use super::sections::{Section, Shape};
use super::spelling::known;
use super::syntax::Input;
use crate::tree::{Node, Value};
use cell::CellReader;
use columns::{Column, Columns};
use header::Header;
use heading::Heading;
use number::Marks;
use rows::{Field, Row, Rows};
use table::Table;

/// `None` if the text cannot be read at all.
pub(super) fn parse(input: &mut Input<'_>, file_name: &str) -> Option<Node> {
    let text = input.text;
    // Counted before anything is built; a delimiter in a quoted cell errs on the safe side.
    let cells = text.bytes().filter(|byte| matches!(byte, b',' | b';' | b'\t' | b'\n' | b'|'));
    input.spend(cells.count() * limits::TOKENS_PER_CELL, 0)?;
    let Some(header) = header::find(text, file_name) else {
        let help = "head the first column \"item\" or \"recipe\", and each other one with a field";
        return input.fail(Fault::new(input.span(0..0), "this sheet has no header row").help(help));
    };
    if let Some(extra) = header.row.fields.get(limits::HEADINGS) {
        let message = format!("there are more headings than the limit of {}", limits::HEADINGS);
        return input.fail(Fault::new(input.span(extra.bytes.clone()), message));
    }
    let section = section(&header, input)?;
    let columns = columns::read(section, &header.row, input)?;
    let rows = || Rows::new(text, header.from, header.delimiter).skip(header.index + 1);
    let last = rows().enumerate().filter(|(_, row)| !is_filler(row, &header.row)).last();
    let total = last.and_then(|(index, row)| Some((index, total_in(row, section, &columns)?)));
    if let Some((_, word)) = &total {
        let message = "this last row is taken for a total, and left out";
        let help = "begin it with # to silence this, or move it up if it is a definition";
        let fault = Fault::new(input.span(word.bytes.clone()), message).help(help);
        input.faults.push(Fault { is_warning: true, ..fault });
    }
    let rows = || rows().take(total.as_ref().map_or(usize::MAX, |(index, _)| *index));
    let mut marks = Marks::default();
    for field in rows().filter(|row| !is_filler(row, &header.row)).flat_map(|row| row.fields) {
        if let Some(Some(Column::Field(target) | Column::Detail { target, .. })) =
            columns.get(field.column)
            && !target.form.is_list()
        {
            marks.observe(&field.text);
        }
    }
    let cells = CellReader { marks, delimiter: header.delimiter };
    // A heading that is at fault may be meant for the outputs.
    let may_be_outputs = |column: &Column| match column {
        Column::Field(target) => {
            known(&target.keys[0], section.fields).is_none_or(|it| it == "outputs")
        }
        other => matches!(other, Column::Faulty),
    };
    let makes_its_name = section.key == "recipes" && !columns.iter().flatten().any(may_be_outputs);
    let mut table =
        Table { section, columns, cells, makes_its_name, entries: Vec::new(), is_open: false };
    for row in rows() {
        if is_filler(&row, &header.row) {
            table.is_open = false;
        } else {
            table.add(&row, input);
        }
        if input.faults.is_cut_short() {
            return None;
        }
    }
    let entries = table.entries;
    let value = match section.shape {
        Shape::List => Value::List(entries.into_iter().map(|entry| entry.node).collect()),
        _ => Value::Table(entries),
    };
    Some(table_of(section.key, Node::new(input.span(header.row.fields[0].bytes.clone()), value)))
}

fn section(header: &Header, input: &mut Input<'_>) -> Option<&'static Section> {
    let span = input.span(header.row.fields[0].bytes.clone());
    let first = header.sections[0];
    if let Some(second) = header.sections.get(1) {
        let message = format!("this sheet could hold {} or {}", first.key, second.key);
        let help = format!("put the table in the file's name, as in {}.csv", first.key);
        return input.fail(Fault::new(span, message).help(help));
    }
    let is_product = |field: &Field| Heading::of(&field.text).field(first) == Some("outputs");
    let has_names = header::name_column(first, &header.row).is_some()
        || header.row.fields.iter().any(is_product);
    if first.shape == Shape::Named && !has_names {
        let message = format!("this sheet of {} has no column for their names", first.key);
        let help = format!("head it {:?}", first.singular());
        return input.fail(Fault::new(span, message).help(help));
    }
    Some(first)
}

/// An empty row, a comment, a Markdown fence, or the header again.
fn is_filler(row: &Row, header: &Row) -> bool {
    let is_comment = |text: &str| {
        text.starts_with("```") || text.starts_with('#') && !cell::is_failed_formula(text)
    };
    let is_heading = |(a, b): (&Field, &Field)| a.column == b.column && a.text == b.text;
    row.fields.first().is_none_or(|first| first.column == 0 && is_comment(&first.text))
        || row.fields.len() == header.fields.len()
            && row.fields.iter().zip(&header.fields).all(is_heading)
}

/// The cell that calls a row a total: its name, or its first if it has none.
fn total_in(row: Row, section: &Section, columns: &Columns) -> Option<Field> {
    let is_name = |field: &Field| matches!(columns.get(field.column), Some(Some(Column::Name)));
    let at = row.fields.iter().position(is_name).unwrap_or(0);
    let field = row.fields.into_iter().nth(at).filter(|_| section.shape == Shape::Named)?;
    let words = ["total", "totals", "grand total", "sum"];
    known(field.text.trim_end_matches(':'), &words).map(|_| field)
}
