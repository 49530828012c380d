//! Turns a sheet's rows into definitions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Origin;
use super::cell::Target;
use super::cell::{CellReader, is_dash};
use super::columns::{Column, Columns};
use super::rows::{Field, Kind, Row};
use crate::files::de::table_of;
use crate::files::fault::Fault;
use crate::files::limits::COLUMNS;
use crate::files::sections::{Section, Shape};
use crate::files::syntax::Input;
use crate::tree::{Node, Span, TableEntry, Value, quoted};
use crate::{Amount, Name};

pub(super) struct Table<'a> {
    pub section: &'static Section,
    pub columns: &'a Columns,
    pub cells: CellReader,
    pub origin: &'a Origin,
    /// Whether these are recipes with no column for outputs.
    pub makes_its_name: bool,
    /// Whether rows of one name are one definition.
    pub joins: bool,
    pub found: Found,
}

/// What the rows so far come to.
#[derive(Default)]
pub(super) struct Found {
    pub entries: Vec<TableEntry>,
    by_name: FxHashMap<Name, usize>,
    /// The entry that the row above belongs to.
    pub open: Option<usize>,
    /// The first entry whose name an earlier one has, and that earlier one.
    pub repeated: Option<(usize, usize)>,
    /// Entries and fields that were left empty on purpose, with a dash.
    pub dashes: FxHashSet<(usize, String)>,
    /// Cells that hold something but go nowhere, each with the reason.
    pub left_out: Vec<(Span, &'static str)>,
}

/// One row's cells, read.
#[derive(Default)]
struct Cells<'a> {
    name: Option<(String, Span)>,
    /// With their columns.
    values: Vec<(usize, &'a Target, Node)>,
    own: Vec<(&'a Target, Node)>,
    dashes: Vec<&'a Target>,
    /// A cell under a heading that is at fault.
    unread: Option<Span>,
}

impl<'a> Table<'a> {
    pub fn add(&mut self, row: &Row, input: &mut Input<'_>) -> Option<()> {
        let above = self.found.open.take();
        let start = input.span(row.fields.first()?.bytes.clone());
        if row.width > COLUMNS {
            let message = format!("this row has more than the limit of {COLUMNS} columns");
            return input.fail(Fault::new(start, message));
        }
        let Cells { name, values, mut own, dashes, unread } = self.read(row, input)?;
        let has_names = self.columns.iter().any(|column| matches!(column, Some(Column::Name)));
        let outputs = values.iter().find(|(_, target, _)| target.keys == ["outputs"]);
        let name = match (name, outputs) {
            (None, Some((_, _, outputs))) if !has_names => product(outputs),
            (name, _) => name,
        };
        if name.is_none() {
            let spans = own.drain(..).map(|(_, node)| (node.span, "its row has no name"));
            self.found.left_out.extend(spans);
        }
        let is_amounts = values.iter().all(|(_, target, _)| target.form.is_amounts());
        let (index, is_joined) = match (name, above) {
            (Some((name, span)), _) => self.define(&name, span),
            (None, _) if values.is_empty() => return None,
            (None, _) if self.section.shape == Shape::List => self.define("", start),
            // A name cell that is merged over several rows is saved as a name followed by blanks.
            (None, Some(above)) if is_amounts => (above, false),
            (None, _) if unread.is_some() && !has_names => return None,
            (None, _) => {
                let message = format!("this row names no {}", self.section.noun());
                return input.fail(Fault::new(start, message));
            }
        };
        self.found.open = Some(index);
        self.found.dashes.extend(dashes.iter().map(|target| (index, target.keys[0].clone())));
        let entry = &mut self.found.entries[index].node;
        // What follows from a missing cell is then not reported as well.
        if let (Some(at), Value::Table(fields)) = (unread, &mut entry.value) {
            fields.push(TableEntry::new("", at, dropped(at)));
        }
        for (target, node) in values.into_iter().map(|(_, target, node)| (target, node)).chain(own)
        {
            if is_joined && is_said_again(entry, target, &node) {
                continue;
            }
            if let Err(fault) = put(entry, &target.keys, target, node) {
                input.faults.push(fault);
            }
        }
        Some(())
    }

    /// The entry for a row of this name, and whether an earlier row began it.
    fn define(&mut self, name: &str, span: Span) -> (usize, bool) {
        let index = self.found.entries.len();
        if self.section.shape == Shape::Named {
            let first = *self.found.by_name.entry(Name::new(name)).or_insert(index);
            if first != index && self.joins {
                return (first, true);
            } else if first != index {
                self.found.repeated.get_or_insert((index, first));
            }
        }
        let node = if self.makes_its_name {
            table_of("outputs", Node::new(span, Value::Text(name.into())))
        } else {
            Node::new(span, Value::Table(Vec::new()))
        };
        self.found.entries.push(TableEntry::new(name, span, node));
        (index, false)
    }

    fn read(&mut self, row: &Row, input: &mut Input<'_>) -> Option<Cells<'a>> {
        let (mut cells, mut details) = (Cells::default(), Vec::new());
        for field in &row.fields {
            let at = input.span(field.bytes.clone());
            match self.columns.get(field.column).and_then(Option::as_ref) {
                _ if matches!(field.kind, Kind::Unclosed) => {
                    input.faults.cut_short();
                    return input.fail(Fault::new(at, "this cell's quote is never closed"));
                }
                None if let Origin::Text { delimiter } = *self.origin => {
                    let message = format!("{} is in a column with no heading", quoted(&field.text));
                    let mark = char::from(delimiter);
                    let help = format!("a cell that holds {mark:?} must be in double quotes");
                    input.faults.push(Fault::new(at, message).help(help));
                }
                None => self.found.left_out.push((at, "its column has no heading")),
                Some(Column::Ignored) => {}
                Some(Column::Faulty(_)) => cells.unread = Some(at),
                Some(Column::Own(_)) if field.formula_fault().is_some() => {
                    self.found.left_out.push((at, "its formula has an error or no saved value"));
                }
                Some(column) if let Some(message) = field.formula_fault() => {
                    input.faults.push(Fault::new(at, message));
                    if let Column::Field(target) = column {
                        cells.values.push((field.column, target, dropped(at)));
                    }
                }
                Some(Column::Field(target)) if is_dash(&field.text) => cells.dashes.push(target),
                Some(_) if is_dash(&field.text) => {}
                Some(Column::Name) => cells.name = Some((field.text.clone(), at)),
                Some(Column::Own(target)) => {
                    cells.own.push((target, self.cells.read_own(field, at)))
                }
                Some(Column::Field(target)) => {
                    let node = self.cells.read(field, target, input);
                    cells.values.push((field.column, target, node.unwrap_or(dropped(at))));
                }
                Some(Column::Detail { of, target }) => details.push((field, *of, target)),
            }
        }
        for (field, of, target) in details {
            let amount = cells.values.iter_mut().find(|(column, ..)| *column == of);
            self.detail(amount.map(|(_, _, node)| node), field, target, input);
        }
        Some(cells)
    }

    /// Gives the one amount in a list its count or its chance.
    fn detail(&self, list: Option<&mut Node>, field: &Field, of: &Target, input: &mut Input<'_>) {
        let at = input.span(field.bytes.clone());
        if list.as_ref().is_some_and(|list| list.dropped) {
            return;
        }
        match list.map(|list| &mut list.value) {
            Some(Value::List(amounts)) if amounts.len() == 1 => {
                let amount = &mut amounts[0];
                if !amount.is_table() {
                    *amount = table_of("item", std::mem::take(amount));
                }
                let value = self.cells.read(field, of, input);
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

/// Whether a further row of a definition only repeats this value. An input always adds.
fn is_said_again(definition: &Node, target: &Target, node: &Node) -> bool {
    let Some(old) = target.keys.iter().try_fold(definition, |table, key| table.get(key)) else {
        return false;
    };
    if !target.form.is_amounts() {
        return is_alike(old, node);
    }
    target.keys != ["inputs"]
        && node.elements().all(|new| old.elements().any(|old| is_alike(old, new)))
}

fn is_alike(a: &Node, b: &Node) -> bool {
    a.describe() == b.describe()
        && a.text() == b.text()
        && a.entries().map(|entry| &entry.key).eq(b.entries().map(|entry| &entry.key))
        && a.children().zip(b.children()).all(|(a, b)| is_alike(a, b))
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
            Node::new(node.span, Value::Table(vec![TableEntry::new(key, target.heading, node)]))
        };
        entries.push(TableEntry::new(key, target.heading, rest.iter().rev().fold(node, wrap)));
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
