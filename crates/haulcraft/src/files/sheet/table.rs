//! Turns a sheet's rows into definitions.

use super::cell::{CellReader, is_dash, is_failed_formula};
use super::columns::{Column, Columns, Target};
use super::rows::{Field, Row};
use crate::Amount;
use crate::files::de::table_of;
use crate::files::fault::Fault;
use crate::files::limits::COLUMNS;
use crate::files::sections::{Section, Shape};
use crate::files::syntax::Input;
use crate::tree::{Entry, Node, Span, Value, quoted};

pub(super) struct Table {
    pub section: &'static Section,
    pub columns: Columns,
    pub cells: CellReader,
    /// Whether these are recipes with no column for outputs.
    pub makes_its_name: bool,
    pub entries: Vec<Entry>,
    /// Whether the row above belongs to the last entry.
    pub is_open: bool,
}

impl Table {
    pub fn add(&mut self, row: &Row, input: &mut Input<'_>) -> Option<()> {
        let was_open = std::mem::take(&mut self.is_open);
        let start = input.span(row.fields.first()?.bytes.clone());
        if row.width > COLUMNS {
            let message = format!("this row has more than the limit of {COLUMNS} columns");
            return input.fail(Fault::new(start, message));
        }
        let (mut name, mut values, mut unread) = (None, Vec::new(), None);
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
                Some(Column::Ignored) => {}
                Some(Column::Faulty) => unread = Some(at),
                Some(_) if is_failed_formula(&field.text) => {
                    let message = format!("this cell's formula failed with {}", field.text);
                    input.faults.push(Fault::new(at, message));
                }
                Some(_) if is_dash(&field.text) => {}
                Some(Column::Name) => name = Some((field.text.clone(), at)),
                Some(Column::Field(target)) => {
                    let node = self.cells.read(&field.text, target, at, input);
                    values.push((field.column, target, node.unwrap_or(dropped(at))));
                }
                Some(Column::Detail { of, target }) => {
                    let amount = values.last_mut().filter(|(column, ..)| column == of);
                    self.detail(amount.map(|(_, _, node)| node), field, target, input);
                }
            }
        }

        let has_names = self.columns.iter().any(|column| matches!(column, Some(Column::Name)));
        let outputs = values.iter().find(|(_, target, _)| target.keys == ["outputs"]);
        let name = name.or_else(|| product(&outputs.filter(|_| !has_names)?.2));
        match name {
            Some((name, span)) => {
                let mut entry = definition(&name, span);
                if self.makes_its_name {
                    entry.node = table_of("outputs", Node::new(span, Value::Text(name.into())));
                }
                self.entries.push(entry);
            }
            None if values.is_empty() => return None,
            None if self.section.shape == Shape::List => self.entries.push(definition("", start)),
            // So a spreadsheet saves a name whose cell is merged over several rows.
            None if was_open && values.iter().all(|(_, target, _)| target.form.is_amounts()) => {}
            None => {
                let message = format!("this row names no {}", self.section.noun());
                return input.fail(Fault::new(start, message));
            }
        }
        self.is_open = true;
        // What follows from a missing cell is then not reported as well.
        if let (Some(at), Value::Table(fields)) = (unread, &mut self.entries.last_mut()?.node.value)
        {
            fields.push(Entry::new("", at, dropped(at)));
        }
        for (_, target, node) in values {
            if let Err(fault) = put(&mut self.entries.last_mut()?.node, &target.keys, target, node)
            {
                input.faults.push(fault);
            }
        }
        Some(())
    }

    /// Gives the one amount in a list its count or its chance.
    fn detail(&self, list: Option<&mut Node>, field: &Field, of: &Target, input: &mut Input<'_>) {
        let at = input.span(field.bytes.clone());
        match list.map(|list| &mut list.value) {
            Some(Value::List(amounts)) if amounts.len() == 1 => {
                let amount = &mut amounts[0];
                if !amount.is_table() {
                    *amount = table_of("item", std::mem::take(amount));
                }
                let value = self.cells.read(&field.text, of, at, input);
                let done = value.map_or(Ok(()), |value| put(amount, &of.keys, of, value));
                done.unwrap_or_else(|fault| input.faults.push(fault));
            }
            None if field.text == "0" => {}
            _ => {
                let message = format!("this {} needs one item on its left", of.keys[0]);
                input.faults.push(Fault::new(at, message));
            }
        }
    }
}

fn dropped(span: Span) -> Node {
    Node { span, dropped: true, ..Node::default() }
}

fn definition(name: &str, span: Span) -> Entry {
    Entry::new(name, span, Node::new(span, Value::Table(Vec::new())))
}

/// The first of a recipe's outputs, which names it in a sheet that has no names.
fn product(outputs: &Node) -> Option<(String, Span)> {
    let first = outputs.elements().next()?;
    let text = first.get("item").unwrap_or(first).text()?;
    Some((Amount::split(text).1.into(), first.span))
}

/// Sets the field of a dotted heading. Amounts join those that are there.
fn put(table: &mut Node, keys: &[String], target: &Target, node: Node) -> Result<(), Fault> {
    let (Some((key, rest)), Value::Table(entries)) = (keys.split_first(), &mut table.value) else {
        return Ok(());
    };
    let Some(entry) = entries.iter_mut().find(|entry| entry.key.eq_ignore_ascii_case(key)) else {
        let wrap = |node: Node, key: &String| {
            Node::new(node.span, Value::Table(vec![Entry::new(key, target.heading, node)]))
        };
        entries.push(Entry::new(key, target.heading, rest.iter().rev().fold(node, wrap)));
        return Ok(());
    };
    match &mut entry.node.value {
        Value::Table(_) if !rest.is_empty() => return put(&mut entry.node, rest, target, node),
        Value::List(amounts) if rest.is_empty() && target.form.is_amounts() => {
            amounts.extend(node.into_elements());
        }
        _ if entry.node.dropped => {}
        _ => return Err(Fault::twice("the field", key, entry.node.span, node.span)),
    }
    Ok(())
}
