//! Tables whose shape depends on a tag, such as `do`, or on which key they have, such as `create`.

use serde::de::{DeserializeOwned, Error as _};

use crate::base::fold;
use crate::tree::{Node, NodeReader, ReadError, Span, TableEntry, Value, Words};

pub(super) type Read<T> = Result<T, ReadError>;

/// Implements `Deserialize` by the type's `fn read(Node) -> Read<Self>`, which is not generic.
macro_rules! deserialize_by_read {
    ($($(#[$mark:meta])? $name:ident),*) => {$(
        $(#[$mark])?
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                crate::tree::buffered(from, Self::read)
            }
        }
    )*};
}
pub(super) use deserialize_by_read;

/// Removes the `tag` from the table of the enum called `name`, and gives its place among `words`.
pub(super) fn take_tag(
    node: &mut Node,
    name: &str,
    tag: &'static str,
    words: Words,
) -> Read<usize> {
    let word = match &mut node.value {
        Value::Table(entries) => {
            let place = entries.iter().position(|entry| *entry.key == *tag);
            let word = entries.remove(place.ok_or_else(|| ReadError::missing_field(tag))?).node;
            if entries.iter().any(|entry| *entry.key == *tag) {
                return Err(ReadError::duplicate_field(tag));
            }
            word
        }
        // Compact formats write the tag and then the values, in order.
        Value::List(nodes) if nodes.is_empty() => return Err(ReadError::missing_field(tag)),
        Value::List(nodes) => nodes.remove(0),
        _ => {
            return Err(
                NodeReader::exact(node).mismatch(&&*format!("internally tagged enum {name}"))
            );
        }
    };
    let Some(word) = word.text() else {
        return Err(NodeReader::exact(&word).mismatch(&"variant identifier").at_key(tag));
    };
    let place = words.iter().position(|known| *known == word);
    place.ok_or_else(|| ReadError::unknown_variant(word, words).at_key(tag))
}

/// A table that is kept until its shape is known.
pub(super) struct Keyed(Vec<TableEntry>);

impl Keyed {
    pub fn new(mut node: Node) -> Read<Self> {
        if !node.is_table() {
            return Err(NodeReader::exact(&node).mismatch(&"a map"));
        }
        node.keep_last_of_each_key();
        Ok(Self(node.into_entries()))
    }

    /// The first of `subjects` that is a key here.
    pub fn subject(&self, subjects: Words) -> Read<&'static str> {
        let keys = || self.0.iter().map(|entry| &*entry.key);
        if let Some(subject) = subjects.iter().find(|word| keys().any(|key| fold(key) == **word)) {
            return Ok(subject);
        }
        let slips = |key| subjects.iter().map(|word| strsim::osa_distance(key, word)).min();
        Err(match keys().map(|key| (slips(key), key)).min() {
            Some((Some(..=2), key)) => ReadError::unknown_field(key, subjects),
            _ => ReadError::custom(format!("one of these keys is needed: {}", subjects.join(", "))),
        })
    }

    /// Removes a key and reads its value.
    pub fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Read<T> {
        let entry = self.remove(key)?;
        entry.node.read().map_err(|error| error.at_key(&entry.key))
    }

    fn remove(&mut self, key: &'static str) -> Read<TableEntry> {
        let place = self.0.iter().position(|entry| fold(&entry.key) == key);
        Ok(self.0.remove(place.ok_or_else(|| ReadError::missing_field(key))?))
    }

    /// Reads all that is left.
    pub fn read<T: DeserializeOwned>(self) -> Read<T> {
        Node::new(Span::default(), Value::Table(self.0)).read()
    }
}
