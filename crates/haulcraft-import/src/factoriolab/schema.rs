//! The parts of FactorioLab's `data.json` that an import reads. Some sets write `null` for absent.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};

#[derive(Deserialize)]
#[serde(expecting = "a FactorioLab data set: an object with `items` and `recipes`")]
pub(super) struct DataSet {
    pub items: Vec<Item>,
    pub recipes: Vec<Row>,
    pub defaults: Option<Defaults>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object of defaults")]
pub(super) struct Defaults {
    pub excluded_recipes: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an item: an object with an `id`")]
pub(super) struct Item {
    pub id: String,
    pub name: Option<String>,
    pub category: Option<String>,
    pub stack: Option<Number>,
    pub machine: Option<Machine>,
    pub fuel: Option<Fuel>,
    pub technology: Option<IgnoredAny>,
    pub module: Option<IgnoredAny>,
    pub beacon: Option<IgnoredAny>,
    pub belt: Option<IgnoredAny>,
    pub pipe: Option<IgnoredAny>,
    pub cargo_wagon: Option<IgnoredAny>,
    pub fluid_wagon: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a machine: an object")]
pub(super) struct Machine {
    pub speed: Option<Number>,
    /// In kilowatts.
    pub usage: Option<Number>,
    pub locations: Option<Vec<String>>,
    pub base_effect: Option<Effect>,
    /// Items that it uses up in a minute of work, whatever it makes.
    pub consumption: Option<Amounts>,
}

#[derive(Deserialize)]
#[serde(expecting = "a machine's effect: an object")]
pub(super) struct Effect {
    /// The share of outputs that it makes besides.
    pub productivity: Option<Number>,
}

#[derive(Deserialize)]
#[serde(expecting = "a fuel: an object")]
pub(super) struct Fuel {
    /// In megajoules.
    pub value: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a recipe: an object with an `id`")]
pub(super) struct Row {
    pub id: String,
    pub time: Option<Number>,
    pub producers: Option<Vec<String>>,
    #[serde(rename = "in")]
    pub inputs: Option<Amounts>,
    #[serde(rename = "out")]
    pub outputs: Option<Amounts>,
    pub locations: Option<Vec<String>>,
    /// The part of its outputs that productivity does not add to.
    pub catalyst: Option<Amounts>,
    pub part: Option<IgnoredAny>,
    flags: Option<Vec<String>>,
    // Older sets have these in place of `flags`.
    #[serde(alias = "mining")]
    is_mining: Option<bool>,
    is_technology: Option<bool>,
    is_burn: Option<bool>,
}

impl Row {
    pub fn has(&self, flag: &str) -> bool {
        let older = match flag {
            "mining" => self.is_mining,
            "technology" => self.is_technology,
            "burn" => self.is_burn,
            _ => None,
        };
        older == Some(true) || self.flags.iter().flatten().any(|own| own == flag)
    }

    pub fn producers(&self) -> &[String] {
        self.producers.as_deref().unwrap_or_default()
    }
}

/// A JSON number, or a string such as `"10"`, `"1/60"` or `"1 1/2"`. `Err` holds any other string.
pub(super) struct Number(pub Result<f64, String>);

impl Number {
    pub fn positive(&self) -> Option<f64> {
        self.0.as_ref().ok().copied().filter(|&number| number > 0.0)
    }
}

fn parse(text: &str) -> Option<f64> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let value = match text.split_once('/') {
        None => number(text)?,
        Some((above, below)) => match above.trim().rsplit_once(' ') {
            Some((whole, part)) => {
                number(whole.trim_end_matches([' ', '+']))? + number(part)? / number(below)?
            }
            None => number(above)? / number(below)?,
        },
    };
    value.is_finite().then_some(value)
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Spelling;
        impl Visitor<'_> for Spelling {
            type Value = Number;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a number, or a string such as \"1/3\"")
            }

            fn visit_f64<E: de::Error>(self, number: f64) -> Result<Number, E> {
                Ok(Number(Ok(number)))
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Number, E> {
                self.visit_f64(number as f64)
            }

            fn visit_i64<E: de::Error>(self, number: i64) -> Result<Number, E> {
                self.visit_f64(number as f64)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
                Ok(Number(parse(text).ok_or_else(|| text.to_owned())))
            }
        }
        deserializer.deserialize_any(Spelling)
    }
}

/// Items and amounts in the order of the file, which puts a recipe's main product first.
pub(super) struct Amounts(pub Vec<(String, Number)>);

impl<'de> Deserialize<'de> for Amounts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder;
        impl<'de> Visitor<'de> for InOrder {
            type Value = Amounts;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object of items and amounts")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Amounts, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose())
                    .collect::<Result<_, _>>()
                    .map(Amounts)
            }
        }
        deserializer.deserialize_map(InOrder)
    }
}
