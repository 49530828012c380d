//! Reading events, through the tree. Serde's derive would read each kind twice over, for each format.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};

use super::{Event, EventKind};
use crate::tree::{Node, NodeReader, ReadError, Value, buffered};

/// Derives `fn read` for an enum whose variant is named by the key `event`.
macro_rules! ReadKind {
    (
        $(#[$($outer:tt)*])*
        pub enum $name:ident {
            $($(#[$($inner:tt)*])* $variant:ident $({ $($field:ident: $kind:ty),* })?,)*
        }
    ) => {
        impl $name {
            pub(super) fn read(
                fields: &mut $crate::world::events::reading::Fields<'_>,
            ) -> Result<Self, $crate::tree::ReadError> {
                #[derive(serde::Deserialize)]
                #[serde(variant_identifier, rename_all = "snake_case")]
                enum Word {
                    $($variant,)*
                }
                Ok(match fields.get("event")? {
                    $(Word::$variant => Self::$variant $({
                        $($field: fields.get(stringify!($field))?),*
                    })?,)*
                })
            }
        }
    };
}

/// An event's table, whose unknown keys are passed over, or its values in order.
pub(super) struct Fields<'a> {
    node: &'a Node,
    taken: usize,
}

impl<'a> Fields<'a> {
    fn of(node: &'a Node) -> Result<Self, ReadError> {
        match node.value {
            Value::Table(_) | Value::List(_) => Ok(Self { node, taken: 0 }),
            _ => Err(NodeReader::exact(node).mismatch(&"an event")),
        }
    }

    /// Only an `Option` may be left out.
    #[inline(never)]
    pub fn get<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<T, ReadError> {
        let found = self.find(key)?;
        found.unwrap_or(&Node::default()).read().map_err(|error| match found {
            Some(_) => error.at_key(key),
            None => ReadError::missing_field(key),
        })
    }

    fn find(&mut self, key: &'static str) -> Result<Option<&'a Node>, ReadError> {
        if let Value::List(nodes) = &self.node.value {
            self.taken += 1;
            return Ok(nodes.get(self.taken - 1));
        }
        let mut entries = self.node.entries().filter(|entry| *entry.key == *key);
        match (entries.next(), entries.next()) {
            (first, None) => Ok(first.map(|entry| &entry.node)),
            _ => Err(ReadError::duplicate_field(key)),
        }
    }
}

impl Event {
    fn read(node: Node) -> Result<Self, ReadError> {
        let mut fields = Fields::of(&node)?;
        let (tick, object) = (fields.get("tick")?, fields.get("object")?);
        Ok(Self { tick, object, kind: EventKind::read(&mut fields)? })
    }
}

#[automatically_derived]
impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        buffered(from, Self::read)
    }
}

#[automatically_derived]
impl<'de> Deserialize<'de> for EventKind {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        buffered(from, |node| Self::read(&mut Fields::of(&node)?))
    }
}
