//! What one cell holds: a plain value, a list, or a value written as in TOML.

use super::number::Marks;
use crate::files::fault::{Fault, Faults};
use crate::files::spelling::known;
use crate::files::syntax::{Input, toml};
use crate::files::tree::{Cell, Node, Span, Value, quoted};

/// Fields that take a list. Only there does a comma part a cell.
const LISTS: &[&str] = &[
    "accepts",
    "at",
    "decorators",
    "effects",
    "equip",
    "grid",
    "holds",
    "inputs",
    "items",
    "limits",
    "outputs",
    "rules",
    "sections",
    "size",
    "station",
    "tags",
    "to",
    "tools",
    "wants",
];

/// Whether the column with this dotted heading holds lists.
pub(super) fn is_list_column(keys: &[String]) -> bool {
    let is_free = keys.iter().any(|key| known(key, &["props", "data", "cost", "wallet"]).is_some());
    !is_free && keys.last().is_some_and(|key| known(key, LISTS).is_some())
}

pub(super) fn is_failed_formula(text: &str) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"].contains(&text)
}

/// How spreadsheets and people write a truth value, where a field wants one.
pub(in crate::files) fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "1" | "wahr" | "vrai" | "verdadero" | "vero" => Some(true),
        "false" | "no" | "n" | "0" | "falsch" | "faux" | "falso" => Some(false),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub(super) struct CellReader {
    pub marks: Marks,
    pub delimiter: u8,
}

impl CellReader {
    pub fn read(
        self,
        text: &str,
        is_list: bool,
        span: Span,
        input: &mut Input<'_>,
    ) -> Option<Node> {
        if text.starts_with(['[', '{']) {
            let written = inline_toml(text, span, input.tokens);
            if !is_list {
                let typed = written.map_or_else(|_| Value::Text(text.into()), |node| node.value);
                return Some(cell(text, Ok(typed), span));
            }
            return written.map_err(|fault| input.faults.push(fault)).ok();
        }
        if !is_list {
            return Some(self.plain(text, span));
        }
        // Semicolons and line breaks leave commas free to be decimal marks.
        let marks: &[char] = if text.contains([';', '\n']) { &[';', '\n'] } else { &[','] };
        input.spend(text.matches(marks).count(), span.start as usize)?;
        if !text.contains(marks) {
            return Some(self.plain(text, span));
        }
        let parts = text.split(marks).map(|part| part.trim().trim_end_matches(','));
        let elements = parts.filter(|part| !part.is_empty()).map(|part| self.plain(part, span));
        Some(Node::new(span, Value::List(elements.collect())))
    }

    fn plain(self, text: &str, span: Span) -> Node {
        let typed = self.marks.number(text, self.delimiter).unwrap_or_else(|| {
            Ok(match text {
                _ if text.eq_ignore_ascii_case("true") => Value::Bool(true),
                _ if text.eq_ignore_ascii_case("false") => Value::Bool(false),
                _ => Value::Text(text.into()),
            })
        });
        cell(text, typed, span)
    }
}

fn cell(text: &str, typed: Result<Value, String>, span: Span) -> Node {
    Node::new(span, Value::Cell(Box::new(Cell { text: text.into(), typed })))
}

fn inline_toml(text: &str, span: Span, tokens: &mut usize) -> Result<Node, Fault> {
    let mut faults = Faults::default();
    let line = format!("cell = {text}");
    let root =
        toml::parse(&mut Input { file: span.file, text: &line, faults: &mut faults, tokens });
    let value =
        root.filter(|root| root.entries().count() == 1).and_then(|mut root| root.take("cell"));
    match (value, faults.into_sorted().into_iter().next()) {
        (Some(mut entry), None) => {
            move_to(&mut entry.node, span);
            Ok(entry.node)
        }
        (_, Some(fault)) => Err(Fault { span, related: None, ..fault }),
        (None, None) => Err(Fault::new(span, format!("{} is not one value", quoted(text)))),
    }
}

/// Doubled quotes shift the offsets inside a cell, so all of it is placed at the whole cell.
fn move_to(node: &mut Node, span: Span) {
    node.span = span;
    match &mut node.value {
        Value::List(nodes) => nodes.iter_mut().for_each(|node| move_to(node, span)),
        Value::Table(entries) => entries.iter_mut().for_each(|entry| {
            entry.key_span = span;
            move_to(&mut entry.node, span);
        }),
        _ => {}
    }
}
