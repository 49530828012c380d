use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::{Data, Name, Value};

/// A count of an item: `"iron_ore"`, `"2 iron_ore"`, and in inputs and filters also
/// `"3 #planks"` or `"2 coal|charcoal"`. Text in that form converts into it.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Amount {
    /// May still begin with a count.
    pub(crate) item: Name,
    pub(crate) count: Option<u64>,
    pub(crate) durability: Option<u32>,
    pub(crate) data: Option<Data>,
    pub(crate) chance: Option<f64>,
    pub(crate) wear: Option<u32>,
    /// An input's name, its place among the inputs, or `true` for the first.
    pub(crate) keeps: Option<Value>,
}

impl Amount {
    /// One of an item, a `#tag` or `a|b`, unless the text begins with a count.
    pub fn of(item: impl Into<Name>) -> Self {
        Self { item: item.into(), ..Self::default() }
    }

    /// How many.
    pub fn count(mut self, count: u64) -> Self {
        self.count = Some(count);
        self
    }

    /// Makes stacks with this durability left, or matches only such.
    pub fn durability(mut self, durability: u32) -> Self {
        self.durability = Some(durability);
        self
    }

    /// Makes stacks with this entry in their data, or matches only those whose data is exactly
    /// the entries given.
    pub fn data(mut self, key: impl Into<String>, value: impl Into<Value>) -> Self {
        self.data.get_or_insert_default().insert(key.into(), value.into());
        self
    }

    /// For an output: the probability, rolled once per unit.
    pub fn chance(mut self, chance: f64) -> Self {
        self.chance = Some(chance);
        self
    }

    /// For a tool: the durability that each unit costs.
    pub fn wear(mut self, wear: u32) -> Self {
        self.wear = Some(wear);
        self
    }

    /// For an output: the input whose data, durability and contents it inherits.
    pub fn keeps(mut self, input: &str) -> Self {
        self.keeps = Some(input.into());
        self
    }

    /// Splits `"2 iron_ore"` into its leading number, as written, and the rest.
    pub(crate) fn split(text: &str) -> (Option<&str>, &str) {
        let numeric = |word: &str| {
            word.bytes().any(|byte| byte.is_ascii_digit())
                && word.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,".contains(&byte))
        };
        match text.split_once(char::is_whitespace) {
            Some((count, rest)) if numeric(count) => (Some(count), rest.trim_start()),
            _ => (None, text),
        }
    }

    /// `2x ore`, `2 × ore` or `ore x2`, as `2 ore`.
    pub(crate) fn respelt(text: &str) -> Option<String> {
        const TIMES: [char; 3] = ['x', 'X', '×'];
        let is_digit = |c: char| c.is_ascii_digit();
        let in_front = || {
            let rest = text.strip_prefix(is_digit)?.trim_start_matches(is_digit);
            let name = rest.trim_start().strip_prefix(TIMES)?.strip_prefix(char::is_whitespace)?;
            Some((&text[..text.len() - rest.len()], name))
        };
        let behind = || {
            let rest = text.strip_suffix(is_digit)?.trim_end_matches(is_digit);
            let name = rest.trim_end().strip_suffix(TIMES)?.strip_suffix(char::is_whitespace)?;
            Self::split(text).0.is_none().then_some((&text[rest.len()..], name))
        };
        in_front().or_else(behind).map(|(count, name)| format!("{count} {}", name.trim()))
    }
}

impl From<&str> for Amount {
    fn from(text: &str) -> Self {
        Self::of(text)
    }
}

impl From<String> for Amount {
    fn from(text: String) -> Self {
        Self::of(text)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(count) = self.count {
            write!(f, "{count} ")?;
        }
        write!(f, "{}", self.item)?;
        if let Some(durability) = self.durability {
            write!(f, " (durability {durability})")?;
        }
        self.data.as_ref().map_or(Ok(()), |data| write!(f, " {}", Value::Map(data.clone())))
    }
}

describe! {
    /// Such as `"2 iron_ore"`, `"3 #planks"` or `"coal|charcoal"`, or a table.
    Amount = String | AmountTable
}

described! {
    /// An amount that is written as a table.
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Amount", deny_unknown_fields)]
    struct AmountTable {
        /// What.
        item: Name,
        /// How many. Default 1.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        count: Option<u64>,
        /// Makes, or matches only, stacks with this much left.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        durability: Option<u32>,
        /// Makes, or matches only, stacks with just this data.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        data: Option<Data>,
        /// An output's probability. Default 1.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        chance: Option<f64>,
        /// The durability that a tool loses for each unit. Default 0.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        wear: Option<u32>,
        /// The input whose data, durability and contents an output inherits: its name, or its index
        /// from 0.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        keeps: Option<Value>,
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == Self::of(&self.item) {
            return self.item.serialize(serializer);
        }
        AmountTable::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AmountVisitor)
    }
}

struct AmountVisitor;

impl<'de> Visitor<'de> for AmountVisitor {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an amount such as \"2 iron_ore\", or a table with `item`")
    }

    fn visit_str<E>(self, text: &str) -> Result<Amount, E> {
        Ok(text.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Amount, A::Error> {
        AmountTable::deserialize(MapAccessDeserializer::new(map))
    }
}
