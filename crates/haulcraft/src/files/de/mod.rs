//! Reads the tree into serde types, and reports every fault rather than the first.
//!
//! Serde stops at an error. So each error is reported, the tree is mended (the key respelt, or the
//! value dropped) and the reading starts again, until it passes.

mod mend;

use serde::de::DeserializeOwned;

use super::fault::{Fault, Faults};
use super::limits;
use crate::tree::{Cause, Node, NodeReader, Span, TableEntry, Value};

/// Reads a node. A value is also given despite faults, with the faulty parts left out.
pub(super) fn read<T: DeserializeOwned>(node: &mut Node, faults: &mut Faults) -> Option<T> {
    Rereader::new(faults).read(node)
}

/// Reads a node that has no fault, and needs no mending.
pub(super) fn read_clean<T: DeserializeOwned>(node: &Node) -> Option<T> {
    T::deserialize(NodeReader::forgiving(node)).ok()
}

/// As [`read`], for a table of sections: after a fault only its own definition is read again.
pub(super) fn read_sections<T: DeserializeOwned>(
    root: &mut Node,
    is_collection: impl Fn(&str) -> bool,
    faults: &mut Faults,
) -> Option<T> {
    if let Some(clean) = read_clean(root) {
        return Some(clean);
    }
    let mut rereader = Rereader::new(faults);
    if let Value::Table(sections) = &mut root.value {
        for section in sections.iter_mut().filter(|section| is_collection(&section.key)) {
            let TableEntry { key, node, .. } = section;
            match &mut node.value {
                Value::Table(entries) => each_alone(entries, |one| {
                    match rereader.read_section::<T>(key, Value::Table(one)) {
                        Value::Table(one) => one,
                        _ => Vec::new(),
                    }
                }),
                Value::List(nodes) => each_alone(nodes, |one| {
                    match rereader.read_section::<T>(key, Value::List(one)) {
                        Value::List(one) => one,
                        _ => Vec::new(),
                    }
                }),
                _ => {}
            }
        }
    }
    rereader.read(root)
}

fn each_alone<T>(all: &mut Vec<T>, mut pass: impl FnMut(Vec<T>) -> Vec<T>) {
    *all = std::mem::take(all).into_iter().flat_map(|one| pass(vec![one])).collect();
}

/// The keys that `T` takes in the table that `wrap` puts in place, learnt from how it refuses one.
pub(super) fn keys_of<T: DeserializeOwned>(wrap: impl Fn(Node) -> Node) -> &'static [&'static str] {
    let probe = wrap(table_of("\0", Node::new(Span::default(), Value::Bool(true))));
    match T::deserialize(NodeReader::forgiving(&probe)).map_err(|error| error.into_parts().0) {
        Err(Cause::UnknownKey(_, keys)) => keys,
        _ => &[],
    }
}

pub(super) fn table_of(key: &str, node: Node) -> Node {
    Node::new(node.span, Value::Table(vec![TableEntry::new(key, node.span, node)]))
}

struct Rereader<'a> {
    faults: &'a mut Faults,
    values_left: usize,
}

impl<'a> Rereader<'a> {
    fn new(faults: &'a mut Faults) -> Self {
        Self { faults, values_left: limits::REREADS }
    }

    fn read<T: DeserializeOwned>(&mut self, node: &mut Node) -> Option<T> {
        let (mut size, mut guessed) = (None, Vec::new());
        while !node.dropped && !self.faults.is_cut_short() {
            let error = match T::deserialize(NodeReader::forgiving(node)) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            if let Some(fault) = mend::mend(node, error, &mut guessed) {
                self.faults.push(fault);
            }
            let size = *size.get_or_insert_with(|| node.size());
            // A small definition is soon mended, however many of them there are.
            if size > 256 {
                self.values_left = self.values_left.saturating_sub(size);
            }
            if self.values_left == 0 {
                if !self.faults.has_errors() {
                    let message = "too many keys and values here are not in their usual spelling";
                    self.faults.push(Fault::new(node.innermost().span, message));
                }
                self.faults.cut_short();
            }
        }
        None
    }

    /// Reads one section as if it were the whole file, and gives it back mended.
    fn read_section<T: DeserializeOwned>(&mut self, key: &str, value: Value) -> Value {
        let mut alone = table_of(key, Node::new(Span::default(), value));
        self.read::<T>(&mut alone);
        alone.child_mut(0).map(|section| std::mem::take(&mut section.value)).unwrap_or_default()
    }
}
