use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Amount, List};
use crate::base::{Name, Value};

definition! {
    /// A weighted table of items: `[loot.X]`.
    LootDef {
        /// How many entries are drawn. Default 1.
        rolls: CountRange = impl Into<CountRange>,
        /// What each draw chooses from, by weight.
        entries: List<LootEntry> = impl Into<List<LootEntry>>,
        /// What it gives beside the draws.
        always: List<LootEntry> = impl Into<List<LootEntry>>,
    }
}

definition! {
    /// One outcome of a loot table. With neither `item` nor `loot` it gives nothing.
    LootEntry {
        /// What it gives.
        item: Amount = impl Into<Amount>,
        /// Another table that it rolls.
        loot: Name = impl Into<Name>,
        /// How many times it gives that. Default 1.
        count: CountRange = impl Into<CountRange>,
        /// Its share of the draws. Default 1.
        weight: f64 = impl Into<f64>,
    }
}

/// A whole number that is drawn evenly: `3`, `[1, 3]` or `{ min = 1, max = 3 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct CountRange {
    pub(crate) min: u32,
    pub(crate) max: u32,
}

describe! {
    /// A whole number that is drawn evenly: `3`, `[1, 3]` or `{ min = 1, max = 3 }`.
    CountRange = u32 | [u32; 2] | super::Table<u32>
}

impl From<u32> for CountRange {
    fn from(count: u32) -> Self {
        Self { min: count, max: count }
    }
}

impl From<RangeInclusive<u32>> for CountRange {
    fn from(range: RangeInclusive<u32>) -> Self {
        Self { min: *range.start(), max: *range.end() }
    }
}

impl From<CountRange> for Value {
    fn from(range: CountRange) -> Self {
        vec![range.min, range.max].into()
    }
}

impl TryFrom<Value> for CountRange {
    type Error = &'static str;
    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let ends = match &value {
            Value::List(list) if list.len() == 2 => [list.first(), list.last()],
            Value::Map(map) if map.len() == 2 => [map.get("min"), map.get("max")],
            one => [Some(one); 2],
        };
        match ends.map(|end| u32::try_from(end?.as_i64()?).ok()) {
            [Some(min), Some(max)] => Ok(Self { min, max }),
            _ => Err("expected a whole number from 0 up, [min, max] or { min, max }"),
        }
    }
}
