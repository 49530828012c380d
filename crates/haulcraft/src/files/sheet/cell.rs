//! What one cell holds: a plain value, a time, money, a list, or a value written as in TOML.

use super::number::Marks;
use super::rows::{Field, Kind};
use crate::Amount;
use crate::files::fault::{Fault, Faults};
use crate::files::sections::Section;
use crate::files::spelling::known;
use crate::files::syntax::{Input, toml};
use crate::tree::{Cell, Node, Span, TableEntry, Value, quoted};

const AMOUNTS: &[&str] = &["holds", "inputs", "items", "limits", "outputs", "tools", "wants"];
const LISTS: &[&str] = &[
    "accepts",
    "at",
    "decorators",
    "effects",
    "equip",
    "grid",
    "rules",
    "sections",
    "size",
    "station",
    "tags",
    "to",
];
/// Besides the keys that end in `seconds`.
const TIMES: &[&str] = &["cooldown", "every", "fuel", "patience", "respawn"];

/// What a column's cells may be written as. Only in lists and money does a comma part a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Plain,
    Seconds,
    Money,
    List,
    Amounts,
}

impl Form {
    /// Of the column with this dotted heading.
    pub fn of(section: &Section, keys: &[String]) -> Self {
        let Some((last, outer)) = keys.split_last() else { return Self::Plain };
        let is = |words| known(last, words).is_some();
        if outer.iter().any(|key| known(key, &["props", "data", "cost", "wallet"]).is_some()) {
            Self::Plain
        } else if is(AMOUNTS) {
            Self::Amounts
        } else if is(LISTS) {
            Self::List
        } else if is(TIMES) || last.to_lowercase().ends_with("seconds") {
            Self::Seconds
        } else if is(&["cost", "wallet"]) && section.key != "modifiers" {
            Self::Money
        } else {
            Self::Plain
        }
    }

    pub fn is_amounts(self) -> bool {
        self == Self::Amounts
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::List | Self::Amounts)
    }
}

/// How many seconds a unit of time is.
pub(super) fn seconds_in(unit: &str) -> Option<f64> {
    match unit.to_lowercase().as_str() {
        "ms" => Some(0.001),
        "s" | "sec" | "secs" | "second" | "seconds" => Some(1.0),
        "m" | "min" | "mins" | "minute" | "minutes" => Some(60.0),
        "h" | "hr" | "hour" | "hours" => Some(3600.0),
        _ => None,
    }
}

/// People put a dash where they mean nothing.
pub(super) fn is_dash(text: &str) -> bool {
    matches!(text, "-" | "–" | "—")
}

/// Where a column's values go, and how they are read.
pub(super) struct Target {
    pub keys: Vec<String>,
    pub heading: Span,
    pub form: Form,
    /// What the heading's unit multiplies a bare number by.
    pub scale: f64,
}

#[derive(Clone, Copy)]
pub(super) struct CellReader {
    pub marks: Marks,
    pub delimiter: u8,
}

impl CellReader {
    pub fn read(self, field: &Field, to: &Target, input: &mut Input<'_>) -> Option<Node> {
        let span = input.span(field.bytes.clone());
        match &field.kind {
            Kind::Nested(node) if to.form.is_amounts() => Some(nested_amounts(node)),
            Kind::Nested(node) => Some(Node::clone(node)),
            Kind::Number => Self { marks: Marks::POINT, ..self }.text(&field.text, to, span, input),
            _ => self.text(&field.text, to, span, input),
        }
    }

    /// A cell of one of the studio's own columns, which is never at fault: what is not plainly a
    /// number or a truth value stays text.
    pub fn read_own(self, field: &Field, span: Span) -> Node {
        let marks = match &field.kind {
            Kind::Nested(node) => return Node::clone(node),
            Kind::Number => Marks::POINT,
            _ => self.marks,
        };
        let is_padded = matches!(field.text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let value = match (Self { marks, ..self }).typed(&field.text) {
            Ok(Value::Int(it)) if !is_padded && i64::try_from(it).is_ok() => Value::Int(it),
            Ok(Value::Float(it)) if !is_padded && it.abs() < 1e12 => Value::Float(it),
            Ok(Value::Bool(it)) => Value::Bool(it),
            _ => Value::Text(field.text.as_str().into()),
        };
        Node::new(span, value)
    }

    fn text(self, text: &str, to: &Target, span: Span, input: &mut Input<'_>) -> Option<Node> {
        let list = |nodes| Node::new(span, Value::List(nodes));
        if text.starts_with(['[', '{']) {
            let written = inline_toml(text, span, input.tokens);
            if !to.form.is_list() {
                let typed = written.map_or_else(|_| Value::Text(text.into()), |node| node.value);
                return Some(cell(text, Ok(typed), span));
            }
            let node = written.map_err(|fault| input.faults.push(fault)).ok()?;
            return Some(if to.form.is_amounts() { list(node.into_elements()) } else { node });
        }
        match to.form {
            Form::Plain if text.ends_with('%') => return Some(self.plain(text, span)),
            Form::Plain => return Some(self.scaled(text, text, to.scale, span)),
            Form::Seconds => return Some(self.time(text, to.scale, span)),
            _ => {}
        }
        // Semicolons and line breaks leave commas free to be decimal marks.
        let marks: &[char] = if text.contains([';', '\n']) { &[';', '\n'] } else { &[','] };
        let pieces = text.matches(marks).count() + text.matches(" + ").count();
        input.spend(pieces, span.start as usize)?;
        let parts = text.split(marks).map(|part| part.trim().trim_end_matches(','));
        let parts = parts.filter(|part| !part.is_empty());
        let amounts = parts.clone().flat_map(|part| part.split(" + ")).map(str::trim);
        Some(match to.form {
            Form::Amounts => list(amounts.map(|part| self.amount(part, span)).collect()),
            Form::Money => self.money(text, amounts, span),
            _ if text.contains(marks) => list(parts.map(|part| self.plain(part, span)).collect()),
            _ => self.plain(text, span),
        })
    }

    /// `2 ore`, `2x ore` or `ore x2`, and after it maybe a chance: `(25%)`.
    fn amount(self, text: &str, span: Span) -> Node {
        let bracketed = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
        let with_chance = bracketed.filter(|(_, inside)| inside.ends_with('%'));
        let text = with_chance.map_or(text, |(before, _)| before.trim_end());
        let text = Amount::respelt(text).unwrap_or_else(|| text.into());
        let item = cell(&text, Ok(Value::Text(text.as_str().into())), span);
        let Some((_, chance)) = with_chance else { return item };
        let entries = [("item", item), ("chance", self.plain(chance.trim(), span))];
        Node::new(
            span,
            Value::Table(entries.map(|(key, it)| TableEntry::new(key, span, it)).into()),
        )
    }

    /// `5 gold, 2 gems`.
    fn money<'a>(self, text: &str, parts: impl Iterator<Item = &'a str>, span: Span) -> Node {
        let sums = parts.map(|part| {
            let (sum, currency) = Amount::split(part);
            Some(TableEntry::new(currency, span, self.plain(sum?, span)))
        });
        let wrong =
            || format!("{} must be a sum with its currency, as in \"5 gold\"", quoted(text));
        match sums.collect() {
            Some(sums) => Node::new(span, Value::Table(sums)),
            None if text == "0" => Node::new(span, Value::Table(Vec::new())),
            None => cell(text, Err(wrong()), span),
        }
    }

    /// `90` in the column's unit, or `1.5 min`.
    fn time(self, text: &str, scale: f64, span: Span) -> Node {
        if text.contains(':') && text.starts_with(|c: char| c.is_ascii_digit()) {
            // A spreadsheet takes 0:30 for half an hour, and its author for half a minute.
            let help = "write it with a unit, as in \"30 s\" or \"30 min\"";
            return cell(text, Err(format!("{} is ambiguous: {help}", quoted(text))), span);
        }
        let number = text.trim_end_matches(char::is_alphabetic);
        match seconds_in(&text[number.len()..]) {
            Some(unit) => self.scaled(text, number.trim_end(), unit, span),
            None => self.scaled(text, text, scale, span),
        }
    }

    /// The cell as the `number` in it times `scale`, or as it is if that is no number.
    fn scaled(self, text: &str, number: &str, scale: f64, span: Span) -> Node {
        let typed = match self.marks.number(number, self.delimiter) {
            None => return self.plain(text, span),
            Some(Ok(Value::Int(it))) if scale != 1.0 => Ok(Value::Float(it as f64 * scale)),
            Some(Ok(Value::Float(it))) => Ok(Value::Float(it * scale)),
            Some(typed) => typed,
        };
        cell(text, typed, span)
    }

    fn plain(self, text: &str, span: Span) -> Node {
        cell(text, self.typed(text), span)
    }

    fn typed(self, text: &str) -> Result<Value, String> {
        self.marks.number(text, self.delimiter).unwrap_or_else(|| {
            Ok(match text {
                _ if text.eq_ignore_ascii_case("true") => Value::Bool(true),
                _ if text.eq_ignore_ascii_case("false") => Value::Bool(false),
                _ => Value::Text(text.into()),
            })
        })
    }
}

/// A record's amounts: one, a list, or counts by item as in `{ "ore": 2 }`.
fn nested_amounts(node: &Node) -> Node {
    let by_item = |entry: &TableEntry| {
        let item = Node::new(entry.key_span, Value::Text(entry.key.clone()));
        let entries = [("item", item), ("count", entry.node.clone())];
        let entries = entries.map(|(key, node)| TableEntry::new(key, entry.key_span, node));
        Node::new(entry.key_span, Value::Table(entries.into()))
    };
    let are_counts = node.entries().all(|entry| matches!(entry.node.value, Value::Int(_)));
    let amounts = if node.is_table() && are_counts {
        node.entries().map(by_item).collect()
    } else {
        node.elements().cloned().collect()
    };
    Node::new(node.span, Value::List(amounts))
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
        Value::List(nodes) => {
            for node in nodes.iter_mut() {
                move_to(node, span);
            }
        }
        Value::Table(entries) => {
            for entry in entries.iter_mut() {
                entry.key_span = span;
                move_to(&mut entry.node, span);
            }
        }
        _ => {}
    }
}
