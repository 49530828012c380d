//! What the rows of a script's `expect` are made of.

#![cfg_attr(not(feature = "files"), allow(dead_code, reason = "only scripts have `expect`"))]

use std::fmt::{self, Display};

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::base::{Name, Position, Result};
use crate::content::Checker;
use crate::content::def::List;
use crate::economy::Economy;

/// One row of `expect`.
pub(crate) trait Row: Send + Sync {
    /// Notes each way in which the economy is not as expected. It may try things out, but must
    /// leave the state as it was.
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()>;

    /// Notes, under its key, each name that the content lacks.
    fn check(&self, _cx: &mut Checker<'_>) {}
}

/// An `expect` step of any row.
pub(crate) struct Expectation(pub Box<dyn Row>);

described! {
    /// Every cue since the last such step.
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectCues {
        /// In order, each as `kind:name`. Letter case is ignored.
        pub cues: List<Name>,
    }
}

/// An expected number: one value, within 0.01, or `{ min, max }`, either of which may be absent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    About(f64),
    Between(f64, f64),
}

describe! {
    /// One value, which matches within 0.01, or a range.
    Number = f64 | Range
}

described! {
    /// `min`, `max` or both.
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Range {
        min: Option<f64>,
        max: Option<f64>,
    }
}

impl Number {
    pub fn admits(self, found: f64) -> bool {
        // The slack makes up for decimals that binary numbers cannot hold.
        const SLACK: f64 = 1e-9;
        match self {
            Self::About(value) => (found - value).abs() <= 0.01 + SLACK,
            Self::Between(min, max) => min - SLACK <= found && found <= max + SLACK,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        let bounds = |number| match number {
            Self::About(value) => (value, value),
            Self::Between(min, max) => (min.max(0.0), max),
        };
        match (self, other) {
            (Self::About(a), Self::About(b)) => Self::About(a + b),
            _ => Self::Between(bounds(self).0 + bounds(other).0, bounds(self).1 + bounds(other).1),
        }
    }
}

impl From<u64> for Number {
    fn from(count: u64) -> Self {
        Self::About(count as f64)
    }
}

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::About(value) => write!(f, "{value}"),
            Self::Between(f64::NEG_INFINITY, max) => write!(f, "at most {max}"),
            Self::Between(min, f64::INFINITY) => write!(f, "at least {min}"),
            Self::Between(min, max) => write!(f, "{min} to {max}"),
        }
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor)
    }
}

struct NumberVisitor;

impl<'de> Visitor<'de> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or { min, max }")
    }

    fn visit_u64<E>(self, value: u64) -> Result<Number, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Number, E> {
        Ok(Number::About(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Number, E> {
        Ok(Number::About(value))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Number, A::Error> {
        match Range::deserialize(MapAccessDeserializer::new(map))? {
            Range { min: None, max: None } => {
                Err(de::Error::custom("a range needs `min` or `max`"))
            }
            Range { min: Some(min), max: Some(max) } if min > max => {
                Err(de::Error::custom("`min` is above `max`"))
            }
            Range { min, max } => {
                Ok(Number::Between(min.unwrap_or(f64::NEG_INFINITY), max.unwrap_or(f64::INFINITY)))
            }
        }
    }
}

/// An expected position, each of whose coordinates is a [`Number`].
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Number>")]
pub(crate) struct Where(Vec<Number>);

describe!(Where => Declaration::new("Where", "A position.", Shape::Alias(Type::Array(&Number::TYPE, 2, 3))));

impl TryFrom<Vec<Number>> for Where {
    type Error = &'static str;
    fn try_from(numbers: Vec<Number>) -> Result<Self, Self::Error> {
        match numbers.len() {
            2 | 3 => Ok(Self(numbers)),
            _ => Err("a position is [x, y] or [x, y, z]"),
        }
    }
}

/// The differences between what a step expects and what is there. Each method takes the key, the
/// step's field (nothing is compared if it is absent) and what was found.
#[derive(Default)]
pub(crate) struct Findings(pub Vec<String>);

impl Findings {
    pub fn differs(&mut self, key: &str, expected: impl Display, found: impl Display) {
        self.0.push(format!("{key}: expected {expected}, found {found}"));
    }

    pub fn number(&mut self, key: &str, expected: &Option<Number>, found: impl Into<f64>) {
        self.number_if_any(key, expected, Some(found));
    }

    pub fn count(&mut self, key: &str, expected: &Option<Number>, found: u64) {
        self.number(key, expected, found as f64);
    }

    /// For a number that the object may lack.
    pub fn number_if_any(
        &mut self,
        key: &str,
        expected: &Option<Number>,
        found: Option<impl Into<f64>>,
    ) {
        match (expected, found.map(Into::into)) {
            (Some(expected), None) => self.differs(key, expected, "none"),
            (Some(expected), Some(found)) if !expected.admits(found) => {
                self.differs(key, expected, found);
            }
            _ => {}
        }
    }

    pub fn equal<T: PartialEq + Display>(&mut self, key: &str, expected: &Option<T>, found: T) {
        self.equal_if_any(key, expected, Some(found));
    }

    /// For a value that the object may lack.
    pub fn equal_if_any<T: PartialEq + Display>(
        &mut self,
        key: &str,
        expected: &Option<T>,
        found: Option<T>,
    ) {
        let shown = |value: Option<&T>| value.map(T::to_string).filter(|text| !text.is_empty());
        if expected.is_some() && *expected != found {
            let [expected, found] = [expected, &found]
                .map(|value| shown(value.as_ref()).unwrap_or_else(|| "none".into()));
            self.differs(key, expected, found);
        }
    }

    pub fn position(&mut self, key: &str, expected: &Option<Where>, found: Position) {
        let Some(Where(numbers)) = expected else { return };
        let padded = numbers.iter().copied().chain([0.into()]);
        if !padded.zip(found.to_array()).all(|(number, found)| number.admits(found)) {
            let numbers = Vec::from_iter(numbers.iter().map(Number::to_string));
            self.differs(key, format_args!("[{}]", numbers.join(", ")), found);
        }
    }
}
