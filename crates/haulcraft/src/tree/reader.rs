//! The one serde `Deserializer` behind files, commands and queries.
//!
//! Each generic method here is compiled again for every type that is read. So each only calls the
//! visitor, and leaves the deciding to a method that is not generic.

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected, Visitor};

use super::spelling::{known, yes_or_no};
use super::{Cause, Node, ReadError, TableEntry, Value, Words};

type Result<T> = std::result::Result<T, ReadError>;

#[derive(Clone, Copy)]
pub(crate) struct NodeReader<'a> {
    node: &'a Node,
    /// For what a person wrote: any spelling of a key, `5.0` for `5`, and one value for a list.
    is_forgiving: bool,
}

impl<'a> NodeReader<'a> {
    pub fn exact(node: &'a Node) -> Self {
        Self { node, is_forgiving: false }
    }

    pub fn forgiving(node: &'a Node) -> Self {
        Self { node, is_forgiving: true }
    }

    /// The value, or what a cell is where text is not wanted.
    fn value(self) -> Result<&'a Value> {
        let value = match &self.node.value {
            Value::Cell(cell) => cell.typed.as_ref().map_err(ReadError::custom)?,
            value => value,
        };
        match value {
            Value::Float(number) if self.is_forgiving && !number.is_finite() => {
                Err(ReadError::invalid_type(Unexpected::Unit, &"a finite number"))
            }
            _ => Ok(value),
        }
    }

    #[inline(never)]
    pub fn mismatch(self, wanted: &dyn Expected) -> ReadError {
        match self.value() {
            Ok(value) => ReadError::invalid_type(value.unexpected(), wanted),
            Err(error) => error,
        }
    }

    #[inline(never)]
    fn elements(self, wanted: &dyn Expected) -> Result<Elements<'a>> {
        match &self.node.value {
            Value::List(nodes) => Ok(Elements::new(self, nodes)),
            Value::Null => Err(self.mismatch(wanted)),
            _ if self.is_forgiving => Ok(Elements {
                is_list: false,
                ..Elements::new(self, std::slice::from_ref(self.node))
            }),
            _ => Err(self.mismatch(wanted)),
        }
    }

    #[inline(never)]
    fn table(self, wanted: &dyn Expected) -> Result<Entries<'a>> {
        match self.value()? {
            Value::Table(entries) => Ok(Entries::new(self, entries, None)),
            _ => Err(self.mismatch(wanted)),
        }
    }

    #[inline(never)]
    fn fields(self, keys: Words, wanted: &dyn Expected) -> Result<Entries<'a>> {
        match &self.node.value {
            Value::Table(entries) => Ok(Entries::new(self, entries, Some(keys))),
            Value::Cell(cell) if matches!(cell.typed, Ok(Value::Table(_)) | Err(_)) => {
                self.table(wanted)
            }
            _ if self.is_forgiving => Err(Cause::NoTable(keys).into()),
            // Compact formats, such as MessagePack, write a struct as its values in order.
            Value::List(nodes) if nodes.len() <= keys.len() => {
                Ok(Entries { unnamed: keys.iter().zip(nodes), ..Entries::new(self, &[], None) })
            }
            Value::List(nodes) => Err(ReadError::invalid_length(nodes.len(), wanted)),
            _ => Err(self.mismatch(wanted)),
        }
    }

    /// Programs that write JSON often write a whole number as `5.0`.
    fn whole<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.node.value {
            Value::Float(value)
                if self.is_forgiving && value.fract() == 0.0 && value.abs() < 9e15 =>
            {
                visitor.visit_i64(value as i64)
            }
            _ => self.deserialize_any(visitor),
        }
    }
}

macro_rules! forward {
    ($to:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.$to(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for NodeReader<'_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value()? {
            Value::List(nodes) => Elements::new(self, nodes).visit(visitor),
            Value::Table(entries) => visitor.visit_map(Entries::new(self, entries, None)),
            plain => match plain.unexpected() {
                Unexpected::Bool(value) => visitor.visit_bool(value),
                Unexpected::Unsigned(value) => visitor.visit_u64(value),
                Unexpected::Signed(value) => visitor.visit_i64(value),
                Unexpected::Float(value) => visitor.visit_f64(value),
                Unexpected::Str(text) => visitor.visit_str(text),
                _ => visitor.visit_unit(),
            },
        }
    }

    forward!(whole: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    forward!(whole: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    forward!(deserialize_str: deserialize_string deserialize_char deserialize_identifier);

    serde::forward_to_deserialize_any! {
        f32 f64 bytes byte_buf unit unit_struct tuple tuple_struct
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match &self.node.value {
            Value::Cell(cell) if let Some(value) = yes_or_no(&cell.text) => {
                visitor.visit_bool(value)
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.node.text() {
            Some(text) => visitor.visit_str(text),
            None => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.node.value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.elements(&visitor)?.visit(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let entries = self.table(&visitor)?;
        visitor.visit_map(entries)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: Words,
        visitor: V,
    ) -> Result<V::Value> {
        let entries = self.fields(keys, &visitor)?;
        visitor.visit_map(entries)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: Words,
        visitor: V,
    ) -> Result<V::Value> {
        match (self.node.text(), &self.node.value) {
            (Some(word), _) => {
                let usual = if self.is_forgiving { known(word, words) } else { None };
                visitor.visit_enum(StrDeserializer::new(usual.unwrap_or(word)))
            }
            (_, Value::Table(entries)) if self.node.entries().count() == 1 => visitor
                .visit_enum(MapAccessDeserializer::new(Entries::new(self, entries, Some(words)))),
            _ if self.is_forgiving => {
                let wanted = format!("one of {}", words.join(", "));
                Err(ReadError::invalid_type(Unexpected::Unit, &&*wanted))
            }
            _ => Err(self.mismatch(&visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}

struct Elements<'a> {
    nodes: std::slice::Iter<'a, Node>,
    /// The element that was given last.
    last: NodeReader<'a>,
    given: usize,
    /// False where one value stands for a list, and so is no child of it.
    is_list: bool,
}

impl<'a> Elements<'a> {
    fn new(list: NodeReader<'a>, nodes: &'a [Node]) -> Self {
        Self { nodes: nodes.iter(), last: list, given: 0, is_list: true }
    }

    fn visit<'de, V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let value = visitor.visit_seq(&mut self)?;
        self.end()?;
        Ok(value)
    }

    #[inline(never)]
    fn advance(&mut self) -> bool {
        let Some(node) = self.nodes.find(|node| !node.dropped) else { return false };
        self.last.node = node;
        self.given += 1;
        true
    }

    #[inline(never)]
    fn end(self) -> Result<()> {
        match self.nodes.filter(|node| !node.dropped).count() {
            0 => Ok(()),
            more => {
                Err(Cause::Length(format!("a list of {}", self.given), self.given + more).into())
            }
        }
    }

    fn place(&self, error: ReadError) -> ReadError {
        if self.is_list { error.at_index(self.given - 1) } else { error }
    }
}

impl<'de> de::SeqAccess<'de> for Elements<'_> {
    type Error = ReadError;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        if !self.advance() {
            return Ok(None);
        }
        match seed.deserialize(self.last) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(self.place(error)),
        }
    }
}

struct Entries<'a> {
    entries: std::slice::Iter<'a, TableEntry>,
    /// In place of `entries`: a struct's keys, and the values that a list gives them.
    unnamed: std::iter::Zip<std::slice::Iter<'static, &'static str>, std::slice::Iter<'a, Node>>,
    /// The keys whose other spellings are forgiven. Free tables have none.
    keys: Words,
    /// The key that was given last, as it is written, and its value.
    key: &'a str,
    value: NodeReader<'a>,
}

impl<'a> Entries<'a> {
    fn new(table: NodeReader<'a>, entries: &'a [TableEntry], keys: Option<Words>) -> Self {
        let keys = if table.is_forgiving { keys.unwrap_or_default() } else { &[] };
        Self { entries: entries.iter(), unnamed: [].iter().zip(&[]), keys, key: "", value: table }
    }

    /// Goes to the next entry, and gives its key in the usual spelling.
    #[inline(never)]
    fn advance(&mut self) -> Option<&'a str> {
        for entry in self.entries.by_ref() {
            let field = known(&entry.key, self.keys);
            let is_unset = field.is_some() && matches!(entry.node.value, Value::Null);
            if !entry.node.dropped && !is_unset {
                (self.key, self.value.node) = (&entry.key, &entry.node);
                return Some(field.unwrap_or(self.key));
            }
        }
        let (key, node) = self.unnamed.next()?;
        (self.key, self.value.node) = (key, node);
        Some(key)
    }

    /// An unknown key is a fault of its table, and any other fault in a key is one of its entry.
    #[inline(never)]
    fn place_key(&self, error: ReadError) -> ReadError {
        if let Cause::UnknownKey(..) = error.cause() { error } else { error.at_key(self.key) }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = ReadError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        let Some(key) = self.advance() else { return Ok(None) };
        match seed.deserialize(StrDeserializer::new(key)) {
            Ok(key) => Ok(Some(key)),
            Err(error) => Err(self.place_key(error)),
        }
    }

    // Inlined, this would copy the reading of a type into every struct that has a field of it.
    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        match seed.deserialize(self.value) {
            Ok(value) => Ok(value),
            Err(error) => Err(error.at_key(self.key)),
        }
    }
}
