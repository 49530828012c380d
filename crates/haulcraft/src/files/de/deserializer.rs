//! A serde `Deserializer` over the tree.

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Visitor};

use super::error::{Cause, Error};
use crate::files::sheet;
use crate::files::spelling::known;
use crate::files::tree::{Entry, Node, Value};

type Words = &'static [&'static str];

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a Node);

impl Reader<'_> {
    fn visit<'de, V: Visitor<'de>>(value: &Value, visitor: V) -> Result<V::Value, Error> {
        match value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Int(value) => match (u64::try_from(*value), i64::try_from(*value)) {
                (Ok(value), _) => visitor.visit_u64(value),
                (_, Ok(value)) => visitor.visit_i64(value),
                _ => visitor.visit_f64(*value as f64),
            },
            Value::Float(value) if value.is_finite() => visitor.visit_f64(*value),
            Value::Float(_) => Err(Error::wanted("a finite number")),
            Value::Text(text) => visitor.visit_str(text),
            Value::Cell(cell) => Self::visit(cell.typed.as_ref().map_err(Error::custom)?, visitor),
            Value::List(nodes) => Elements::visit(nodes, true, visitor),
            Value::Table(entries) => visitor.visit_map(Entries::new(entries, None)),
        }
    }

    /// Programs that write JSON often write a whole number as `5.0`.
    fn whole<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.value {
            Value::Float(value) if value.fract() == 0.0 && value.abs() < 9e15 => {
                Self::visit(&Value::Int(value as i128), visitor)
            }
            _ => self.deserialize_any(visitor),
        }
    }
}

macro_rules! forward {
    ($to:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.$to(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        Self::visit(&self.0.value, visitor)
    }

    forward!(whole: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    forward!(whole: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    forward!(deserialize_str: deserialize_string deserialize_char deserialize_identifier);
    forward!(deserialize_any: deserialize_f32 deserialize_f64 deserialize_unit deserialize_map);
    forward!(deserialize_any: deserialize_bytes deserialize_byte_buf);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.0.value {
            Value::Cell(cell) if let Some(value) = sheet::yes_or_no(&cell.text) => {
                visitor.visit_bool(value)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.text() {
            Some(text) => visitor.visit_str(text),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.0.value {
            Value::List(_) | Value::Null => self.deserialize_any(visitor),
            _ => Elements::visit(std::slice::from_ref(self.0), false, visitor),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_any(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_any(visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_any(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: Words,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.0.value {
            Value::Table(entries) => visitor.visit_map(Entries::new(entries, Some(keys))),
            Value::Cell(cell) if matches!(cell.typed, Ok(Value::Table(_)) | Err(_)) => {
                self.deserialize_any(visitor)
            }
            // Serde would fill the fields from a list by their order in the source.
            _ => Err(Cause::NoTable(keys).into()),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: Words,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (self.0.text(), &self.0.value) {
            (Some(word), _) => {
                visitor.visit_enum(StrDeserializer::new(known(word, words).unwrap_or(word)))
            }
            (_, Value::Table(entries)) if self.0.entries().count() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Entries::new(entries, Some(words))))
            }
            _ => Err(Error::wanted(format!("one of {}", words.join(", ")))),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }
}

struct Elements<'a> {
    nodes: std::iter::Enumerate<std::slice::Iter<'a, Node>>,
    /// False where one value stands for a list, and so is no child of it.
    is_list: bool,
}

impl<'a> Elements<'a> {
    fn visit<'de, V: Visitor<'de>>(
        nodes: &'a [Node],
        is_list: bool,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut elements = Self { nodes: nodes.iter().enumerate(), is_list };
        let value = visitor.visit_seq(&mut elements)?;
        let read = nodes.len() - elements.nodes.len();
        match elements.nodes.find(|(_, node)| !node.dropped) {
            Some(_) => Err(Cause::Length(format!("a list of {read}")).into()),
            None => Ok(value),
        }
    }
}

impl<'de> de::SeqAccess<'de> for Elements<'_> {
    type Error = Error;

    fn next_element_seed<T>(&mut self, seed: T) -> Result<Option<T::Value>, Error>
    where
        T: DeserializeSeed<'de>,
    {
        let Some((index, node)) = self.nodes.find(|(_, node)| !node.dropped) else {
            return Ok(None);
        };
        let place = |error: Error| if self.is_list { error.inside(index) } else { error };
        seed.deserialize(Reader(node)).map(Some).map_err(place)
    }
}

struct Entries<'a> {
    entries: std::iter::Enumerate<std::slice::Iter<'a, Entry>>,
    /// A struct's fields. Free tables have none.
    keys: Option<Words>,
    next: Option<(usize, &'a Node)>,
}

impl<'a> Entries<'a> {
    fn new(entries: &'a [Entry], keys: Option<Words>) -> Self {
        Self { entries: entries.iter().enumerate(), keys, next: None }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<K>(&mut self, seed: K) -> Result<Option<K::Value>, Error>
    where
        K: DeserializeSeed<'de>,
    {
        for (index, entry) in self.entries.by_ref() {
            let field = self.keys.and_then(|keys| known(&entry.key, keys));
            let is_unset = field.is_some() && matches!(entry.node.value, Value::Null);
            if !entry.node.dropped && !is_unset {
                self.next = Some((index, &entry.node));
                let key =
                    seed.deserialize(StrDeserializer::<Error>::new(field.unwrap_or(&entry.key)));
                return key.map(Some).map_err(|error| match error.into_parts().0 {
                    // The mender looks for an unknown key in the table, as it must when buffered.
                    cause @ Cause::UnknownKey(..) => cause.into(),
                    cause => Error::from(cause).inside(index),
                });
            }
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let (index, node) = self.next.take().ok_or_else(|| Error::custom("a value has no key"))?;
        seed.deserialize(Reader(node)).map_err(|error| error.inside(index))
    }
}
