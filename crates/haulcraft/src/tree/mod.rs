//! The tree that every format is read into. Each value knows where it was written.
//!
//! Serde compiles a type's reading again for each format and error type that it meets. Files,
//! commands and queries therefore all become this tree first, and have one [`NodeReader`].

#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "much of it serves only files"))]

mod buffer;
mod error;
mod reader;
mod spelling;

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;

pub(crate) use self::buffer::buffered;
#[cfg(feature = "files")]
pub(crate) use self::error::Step;
pub(crate) use self::error::{Cause, ReadError};
pub(crate) use self::reader::NodeReader;
pub(crate) use self::spelling::*;

/// The keys of a table, or the words that a value may be.
pub(crate) type Words = &'static [&'static str];

/// A range of bytes in one of a document's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// The limit on a file's size keeps offsets within 32 bits.
    pub(crate) fn new(file: u32, bytes: Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }
}

/// A value and its place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) span: Span,
    pub(crate) value: Value,
    /// Reported as faulty or removed by a patch, and from then on read as if it were absent.
    pub(crate) dropped: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(Box<str>),
    Cell(Box<Cell>),
    List(Vec<Node>),
    Table(Vec<TableEntry>),
}

/// A spreadsheet cell has no type of its own: the field that takes it decides.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub text: Box<str>,
    /// What it is where text is not wanted, or why that cannot be told.
    pub typed: Result<Value, String>,
}

#[derive(Clone, Debug)]
pub(crate) struct TableEntry {
    pub key: Box<str>,
    pub key_span: Span,
    pub node: Node,
}

impl TableEntry {
    pub fn new(key: &str, key_span: Span, node: Node) -> Self {
        Self { key: key.into(), key_span, node }
    }
}

impl Node {
    pub(crate) fn new(span: Span, value: Value) -> Self {
        Self { span, value, dropped: false }
    }

    /// Reads it exactly as it is spelt.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, ReadError> {
        T::deserialize(NodeReader::exact(self))
    }

    /// Where a table in it has a key twice, leaves only the later entry, as JavaScript would.
    pub(crate) fn keep_last_of_each_key(&mut self) {
        match &mut self.value {
            Value::List(nodes) => {
                for node in nodes {
                    node.keep_last_of_each_key();
                }
            }
            Value::Table(entries) => {
                let mut later = FxHashSet::default();
                for TableEntry { key, node, .. } in entries.iter_mut().rev() {
                    node.dropped |= !later.insert(&**key);
                    node.keep_last_of_each_key();
                }
                entries.retain(|entry| !entry.node.dropped);
            }
            _ => {}
        }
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

    pub(crate) fn into_elements(self) -> Vec<Node> {
        match self.value {
            Value::List(nodes) => nodes,
            Value::Null => Vec::new(),
            _ => vec![self],
        }
    }

    pub(crate) fn into_entries(self) -> Vec<TableEntry> {
        match self.value {
            Value::Table(entries) => entries,
            _ => Vec::new(),
        }
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &TableEntry> {
        self.all_entries().iter().filter(|entry| !entry.node.dropped)
    }

    pub(crate) fn entries_mut(&mut self) -> impl Iterator<Item = &mut TableEntry> {
        let all =
            if let Value::Table(all) = &mut self.value { all.as_mut_slice() } else { &mut [] };
        all.iter_mut().filter(|entry| !entry.node.dropped)
    }

    /// A table's entries, the dropped ones too.
    pub(crate) fn all_entries(&self) -> &[TableEntry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// A copy of a table without these keys.
    pub(crate) fn without(&self, keys: &[&str]) -> Self {
        let mut copy = self.clone();
        for key in keys.iter() {
            copy.take(key);
        }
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
    pub(crate) fn take(&mut self, key: &str) -> Option<TableEntry> {
        let Value::Table(entries) = &mut self.value else { return None };
        let index = entries.iter().position(|e| !e.node.dropped && same_word(&e.key, key))?;
        Some(entries.remove(index))
    }

    /// The values directly inside a list or a table, the dropped ones too.
    pub(crate) fn children(&self) -> impl Iterator<Item = &Node> {
        let nodes = if let Value::List(nodes) = &self.value { nodes.as_slice() } else { &[] };
        nodes.iter().chain(self.all_entries().iter().map(|entry| &entry.node))
    }

    pub(crate) fn child_mut(&mut self, index: usize) -> Option<&mut Node> {
        match &mut self.value {
            Value::List(nodes) => nodes.get_mut(index),
            Value::Table(entries) => entries.get_mut(index).map(|entry| &mut entry.node),
            _ => None,
        }
    }

    /// The value inside any tables and lists that hold nothing else.
    pub(crate) fn innermost(&self) -> &Node {
        let mut children = self.children();
        match (children.next(), children.next()) {
            (Some(only), None) => only.innermost(),
            _ => self,
        }
    }

    /// How many values this is, with all inside it.
    pub(crate) fn size(&self) -> usize {
        1 + self.children().map(Node::size).sum::<usize>()
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            Value::Cell(cell) => Some(&cell.text),
            _ => None,
        }
    }

    /// The value as a message names it.
    pub(crate) fn describe(&self) -> String {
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
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
