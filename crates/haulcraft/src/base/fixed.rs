use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Error, Result, limits};

/// A number with six decimals, the same on every platform: a weight, a rate, health.
/// Arithmetic saturates.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i64);

impl Fixed {
    /// Millionths in one.
    pub(crate) const SCALE: u64 = 1_000_000;
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(Self::SCALE as i64);

    /// The nearest value, or `None` if `value` is not finite or is past [`limits::NUMBER`].
    pub fn from_f64(value: f64) -> Option<Self> {
        (value.abs() <= limits::NUMBER).then(|| Self((value * Self::SCALE as f64).round() as i64))
    }

    /// The value, for display and drawing.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::SCALE as f64
    }

    /// The value, as engines draw with it.
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    /// A caller's number that may not be negative; `what` names it in the refusal.
    pub(crate) fn argument(value: f64, what: &str) -> Result<Self> {
        match Self::from_f64(value) {
            Some(number) if value >= 0.0 => Ok(number),
            _ => Err(Error::invalid(format!(
                "{what} must be from 0 to {}, not {value}",
                limits::NUMBER
            ))),
        }
    }

    pub(crate) const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    #[inline]
    pub(crate) const fn millionths(self) -> i64 {
        self.0
    }

    /// The millionths of a value that is known not to be negative.
    #[inline]
    pub(crate) const fn magnitude(self) -> u64 {
        self.0.unsigned_abs()
    }

    /// `whole` times this, rounded down, for a value that is not negative.
    pub(crate) fn of(self, whole: u64) -> u64 {
        let product = u128::from(whole) * u128::from(self.magnitude()) / u128::from(Self::SCALE);
        u64::try_from(product).unwrap_or(u64::MAX)
    }
}

impl From<i32> for Fixed {
    fn from(whole: i32) -> Self {
        Self(i64::from(whole) * Self::ONE.0)
    }
}

impl From<Fixed> for f64 {
    fn from(value: Fixed) -> Self {
        value.to_f64()
    }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul for Fixed {
    type Output = Self;
    /// Rounds to the nearest millionth.
    fn mul(self, other: Self) -> Self {
        let scale = i128::from(Self::SCALE);
        let product = (i128::from(self.0) * i128::from(other.0) + scale / 2).div_euclid(scale);
        Self(product.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// As a plain number, which is exact up to [`limits::NUMBER`].
impl Serialize for Fixed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

impl<'de> Deserialize<'de> for Fixed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = f64::deserialize(deserializer)?;
        Self::from_f64(value)
            .ok_or_else(|| serde::de::Error::custom(format!("{value} is out of range")))
    }
}
