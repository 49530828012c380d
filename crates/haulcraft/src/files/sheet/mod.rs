//! CSV and TSV: one table, with a row per thing and a column per field.

mod cell;
mod header;
mod number;
mod rows;

pub(super) use cell::yes_or_no;

use super::de::table_of;
use super::fault::Fault;
use super::limits::{self, COLUMNS};
use super::sections::{Section, Shape};
use super::spelling::{known, same_word};
use super::syntax::Input;
use super::tree::{Entry, Node, Span, Value, quoted};
use cell::CellReader;
use header::Header;
use number::Marks;
use rows::{Field, Row, Rows};

enum Column {
    Name,
    /// For people only, or already reported.
    Ignored,
    Field {
        keys: Vec<String>,
        span: Span,
        is_list: bool,
    },
}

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
    let columns = columns(section, &header.row, input)?;
    let rows = || {
        let rows = Rows::new(text, header.from, header.delimiter).skip(header.index + 1);
        rows.filter(|row| !is_filler(row, &header.row))
    };
    let mut marks = Marks::default();
    for field in rows().flat_map(|row| row.fields) {
        if let Some(Some(Column::Field { is_list: false, .. })) = columns.get(field.column) {
            marks.observe(&field.text);
        }
    }
    let sheet =
        Sheet { section, columns, cells: CellReader { marks, delimiter: header.delimiter } };
    let mut entries = Vec::new();
    for row in rows() {
        entries.extend(sheet.row(&row, input));
        if input.faults.is_cut_short() {
            return None;
        }
    }
    if let Some(total) = entries.pop_if(|last| is_total(last)) {
        let fault = Fault::new(total.key_span, "this last row is taken for a total, and left out");
        let help = "begin it with # to silence this, or move it up if it is a definition";
        input.faults.push(Fault { is_warning: true, ..fault.help(help) });
    }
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
    if first.shape == Shape::Named && header::name_column(first, &header.row).is_none() {
        let message = format!("this sheet of {} has no column for their names", first.key);
        return input
            .fail(Fault::new(span, message).help(format!("head it {:?}", first.singular())));
    }
    Some(first)
}

fn columns(section: &Section, header: &Row, input: &mut Input<'_>) -> Option<Vec<Option<Column>>> {
    let name = header::name_column(section, header);
    let mut columns: Vec<_> = std::iter::repeat_with(|| None).take(header.width).collect();
    for (index, field) in header.fields.iter().enumerate() {
        let span = input.span(field.bytes.clone());
        let keys: Vec<String> = field.text.split('.').map(|key| key.trim().to_owned()).collect();
        if keys.len() > limits::NESTING {
            return input.fail(Fault::too_deep(span));
        }
        let is_note = known(&field.text, &["note", "notes", "comment", "comments"]).is_some();
        let twin = || header.fields[..index].iter().find(|f| same_word(&f.text, &field.text));
        columns[field.column] = Some(if Some(field.column) == name {
            Column::Name
        } else if is_note || field.text.starts_with('#') {
            Column::Ignored
        } else if let Some(first) = twin() {
            let first = input.span(first.bytes.clone());
            input.faults.push(Fault::twice("the column", &field.text, first, span));
            Column::Ignored
        } else {
            Column::Field { is_list: cell::is_list_column(&keys), keys, span }
        });
    }
    Some(columns)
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

fn is_total(row: &Entry) -> bool {
    known(row.key.trim_end_matches(':'), &["total", "totals", "grand total", "sum"]).is_some()
}

struct Sheet {
    section: &'static Section,
    /// `None` for a column without a heading.
    columns: Vec<Option<Column>>,
    cells: CellReader,
}

impl Sheet {
    fn row(&self, row: &Row, input: &mut Input<'_>) -> Option<Entry> {
        let start = input.span(row.fields.first()?.bytes.clone());
        if row.width > COLUMNS {
            let message = format!("this row has more than the limit of {COLUMNS} columns");
            return input.fail(Fault::new(start, message));
        }
        let (mut name, mut fields) = (None, Vec::new());
        for field in &row.fields {
            let at = input.span(field.bytes.clone());
            match self.columns.get(field.column).and_then(Option::as_ref) {
                _ if field.is_unclosed => {
                    input.faults.cut_short();
                    return input.fail(Fault::new(at, "this cell's quote is never closed"));
                }
                None => {
                    let message = format!("{} is in a column with no heading", quoted(&field.text));
                    let mark = char::from(self.cells.delimiter);
                    let help = format!("a cell that holds {mark:?} must be in double quotes");
                    input.faults.push(Fault::new(at, message).help(help));
                }
                Some(Column::Name | Column::Field { .. })
                    if cell::is_failed_formula(&field.text) =>
                {
                    let message = format!("this cell's formula failed with {}", field.text);
                    input.faults.push(Fault::new(at, message));
                }
                Some(Column::Name) => name = Some((&field.text, at)),
                Some(Column::Ignored) => {}
                Some(Column::Field { keys, span, is_list }) => {
                    let node = self.cells.read(&field.text, *is_list, at, input);
                    let node = node.unwrap_or(Node { span: at, dropped: true, ..Node::default() });
                    if let Err(fault) = put(&mut fields, keys, *span, node) {
                        input.faults.push(fault);
                    }
                }
            }
        }
        let (name, span) = match name {
            Some((name, span)) => (name.as_str(), span),
            None if fields.is_empty() => return None,
            None if self.section.shape == Shape::List => ("", start),
            None => {
                let message = format!("this row names no {}", self.section.noun());
                return input.fail(Fault::new(start, message));
            }
        };
        Some(Entry::new(name, span, Node::new(span, Value::Table(fields))))
    }
}

/// Sets the field of a dotted heading.
fn put(entries: &mut Vec<Entry>, keys: &[String], heading: Span, node: Node) -> Result<(), Fault> {
    let Some((key, rest)) = keys.split_first() else { return Ok(()) };
    let Some(entry) = entries.iter_mut().find(|entry| entry.key.eq_ignore_ascii_case(key)) else {
        let wrap = |node: Node, key: &String| {
            Node::new(node.span, Value::Table(vec![Entry::new(key, heading, node)]))
        };
        entries.push(Entry::new(key, heading, rest.iter().rev().fold(node, wrap)));
        return Ok(());
    };
    match &mut entry.node.value {
        Value::Table(inner) if !rest.is_empty() => put(inner, rest, heading, node),
        _ => Err(Fault::twice("the field", key, entry.node.span, node.span)),
    }
}
