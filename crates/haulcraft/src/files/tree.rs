//! The tree that every format is read into. Each value knows where it was written.

use std::ops::Range;

use super::spelling::same_word;

/// A range of bytes in one of a document's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(super) file: u32,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    /// The limit on a file's size keeps offsets within 32 bits.
    pub(super) fn new(file: u32, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }
}

/// A value and its place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(super) span: Span,
    pub(super) value: Value,
    /// Reported as faulty or removed by a patch, and from then on read as if it were absent.
    pub(super) dropped: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(Box<str>),
    Cell(Box<Cell>),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

/// A spreadsheet cell has no type of its own: the field that takes it decides.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub text: Box<str>,
    /// What it is where text is not wanted, or why that cannot be told.
    pub typed: Result<Value, String>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: Box<str>,
    pub key_span: Span,
    pub node: Node,
}

impl Entry {
    pub fn new(key: &str, key_span: Span, node: Node) -> Self {
        Self { key: key.into(), key_span, node }
    }
}

impl Node {
    pub(super) fn new(span: Span, value: Value) -> Self {
        Self { span, value, dropped: false }
    }

    /// A table's value for a key, whatever its letter case.
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.entries().find(|entry| same_word(&entry.key, key)).map(|entry| &entry.node)
    }

    /// A list's elements. Any other value stands for a list of one.
    pub(crate) fn elements(&self) -> impl Iterator<Item = &Node> {
        let all = match &self.value {
            Value::List(nodes) => nodes.as_slice(),
            Value::Null => &[],
            _ => std::slice::from_ref(self),
        };
        all.iter().filter(|node| !node.dropped)
    }

    pub(super) fn into_elements(self) -> Vec<Node> {
        match self.value {
            Value::List(nodes) => nodes,
            Value::Null => Vec::new(),
            _ => vec![self],
        }
    }

    pub(super) fn into_entries(self) -> Vec<Entry> {
        match self.value {
            Value::Table(entries) => entries,
            _ => Vec::new(),
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.all_entries().iter().filter(|entry| !entry.node.dropped)
    }

    /// A table's entries, the dropped ones too.
    pub(super) fn all_entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// A copy of a table without these keys.
    pub(crate) fn without(&self, keys: &[&str]) -> Self {
        let mut copy = self.clone();
        keys.iter().for_each(|key| drop(copy.take(key)));
        copy
    }

    /// Its place, without its value.
    pub(crate) fn emptied(&self) -> Self {
        Self::new(self.span, Value::Null)
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Removes a key from a table.
    pub(super) fn take(&mut self, key: &str) -> Option<Entry> {
        let Value::Table(entries) = &mut self.value else { return None };
        let index = entries.iter().position(|e| !e.node.dropped && same_word(&e.key, key))?;
        Some(entries.remove(index))
    }

    /// The values directly inside a list or a table, the dropped ones too.
    pub(super) fn children(&self) -> impl Iterator<Item = &Node> {
        let nodes = if let Value::List(nodes) = &self.value { nodes.as_slice() } else { &[] };
        nodes.iter().chain(self.all_entries().iter().map(|entry| &entry.node))
    }

    pub(super) fn child_mut(&mut self, index: usize) -> Option<&mut Node> {
        match &mut self.value {
            Value::List(nodes) => nodes.get_mut(index),
            Value::Table(entries) => entries.get_mut(index).map(|entry| &mut entry.node),
            _ => None,
        }
    }

    /// The value inside any tables and lists that hold nothing else.
    pub(super) fn innermost(&self) -> &Node {
        let mut children = self.children();
        match (children.next(), children.next()) {
            (Some(only), None) => only.innermost(),
            _ => self,
        }
    }

    /// How many values this is, with all inside it.
    pub(super) fn size(&self) -> usize {
        1 + self.children().map(Node::size).sum::<usize>()
    }

    pub(super) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            Value::Cell(cell) => Some(&cell.text),
            _ => None,
        }
    }

    /// The value as a message names it.
    pub(super) fn describe(&self) -> String {
        match &self.value {
            Value::Null => "null".into(),
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => format!("the number {value}"),
            Value::Float(value) => format!("the number {value:?}"),
            Value::Text(text) => format!("the text {}", quoted(text)),
            Value::Cell(cell) => quoted(&cell.text),
            Value::List(nodes) => format!("a list of {}", nodes.len()),
            Value::Table(_) => "a table".into(),
        }
    }
}

/// Users' text for a message: in quotes, and cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
