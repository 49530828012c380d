use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Error, Result, limits};

/// Stored steps in one unit of length.
pub(crate) const UNIT: i32 = 1_000;

/// A floor, a cave, a dimension. Nothing reaches from one into another.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Space(pub(crate) u32);

/// A side. Robots, routes and name look-ups see their own team's things and those without one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Team(pub(crate) u32);

impl Space {
    /// The space that things are in unless they name another.
    pub const MAIN: Self = Self(0);
}

impl Team {
    /// No team.
    pub const NONE: Self = Self(0);

    /// Whether something of this team may see a thing of `other`.
    #[inline]
    pub fn sees(self, other: Self) -> bool {
        other == Self::NONE || other == self
    }
}

/// Coordinates as a caller writes them: `[x, y]` or `[x, y, z]`. The ground plane is x, y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct Point([f64; 3]);

impl Point {
    /// x, y and z.
    #[inline]
    pub fn to_array(self) -> [f64; 3] {
        self.0
    }
}

impl<T: Into<f64>> From<[T; 2]> for Point {
    fn from([x, y]: [T; 2]) -> Self {
        Self([x.into(), y.into(), 0.0])
    }
}

impl<T: Into<f64>> From<[T; 3]> for Point {
    fn from(xyz: [T; 3]) -> Self {
        Self(xyz.map(Into::into))
    }
}

impl From<Position> for Point {
    fn from(position: Position) -> Self {
        Self(position.to_array())
    }
}

impl TryFrom<Vec<f64>> for Point {
    type Error = &'static str;
    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok([x, y].into()),
            [x, y, z] => Ok([x, y, z].into()),
            _ => Err("a position is [x, y] or [x, y, z]"),
        }
    }
}

/// A place: a space and coordinates in thousandths, within [`limits::COORDINATE`] of the origin.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Position {
    pub(crate) space: Space,
    pub(crate) xyz: [i32; 3],
}

impl Position {
    /// The nearest position in the main space.
    ///
    /// # Errors
    /// `invalid` if a coordinate is not finite or is out of range.
    pub fn new(point: impl Into<Point>) -> Result<Self> {
        let xyz = point.into().0;
        if let Some(bad) = xyz.iter().find(|c| c.is_nan() || c.abs() > limits::COORDINATE) {
            let limit = limits::COORDINATE;
            return Err(Error::invalid(format!(
                "a coordinate must be within {limit} of 0, not {bad}"
            )));
        }
        Ok(Self { space: Space::MAIN, xyz: xyz.map(|c| nearest_step(c * f64::from(UNIT))) })
    }

    /// The same coordinates in another space.
    #[must_use]
    pub fn in_space(self, space: Space) -> Self {
        Self { space, ..self }
    }

    /// Its space.
    pub fn space(self) -> Space {
        self.space
    }

    /// x, y and z.
    #[inline]
    pub fn to_array(self) -> [f64; 3] {
        self.xyz.map(|c| f64::from(c) / f64::from(UNIT))
    }

    /// Its x, on the ground plane.
    pub fn x(self) -> f64 {
        self.to_array()[0]
    }

    /// Its y, on the ground plane.
    pub fn y(self) -> f64 {
        self.to_array()[1]
    }

    /// Its height.
    pub fn z(self) -> f64 {
        self.to_array()[2]
    }

    /// The straight-line distance, or `None` across spaces.
    pub fn distance(self, other: Self) -> Option<f64> {
        (self.space == other.space).then(|| (self.squared(other) as f64).sqrt() / f64::from(UNIT))
    }

    /// The squared distance in stored steps, whatever the spaces.
    #[inline]
    pub(crate) fn squared(self, other: Self) -> u64 {
        (0..3).map(|axis| u64::from(self.xyz[axis].abs_diff(other.xyz[axis])).pow(2)).sum()
    }

    /// Whether `other` is in this space and no more than `radius` stored steps away.
    #[inline]
    pub(crate) fn within(self, radius: u32, other: Self) -> bool {
        self.space == other.space && self.squared(other) <= u64::from(radius).pow(2)
    }
}

/// Anything that says where: a [`Position`], or `[x, y]` or `[x, y, z]` in the main space.
pub trait Locate {
    /// The position.
    ///
    /// # Errors
    /// `invalid` if a coordinate is not finite or is out of range.
    fn locate(self) -> Result<Position>;
}

impl Locate for Position {
    #[inline]
    fn locate(self) -> Result<Position> {
        Ok(self)
    }
}

impl<T: Into<f64>> Locate for [T; 2] {
    fn locate(self) -> Result<Position> {
        Position::new(self)
    }
}

impl<T: Into<f64>> Locate for [T; 3] {
    fn locate(self) -> Result<Position> {
        Position::new(self)
    }
}

/// Exactly `steps.round() as i32`, which is a call into the C library on many processors.
#[inline]
pub(crate) fn nearest_step(steps: f64) -> i32 {
    (steps + 0.5_f64.next_down().copysign(steps)) as i32
}

/// A radius in stored steps. One that spans the whole world stays so.
pub(crate) fn length_from_f64(length: f64) -> u32 {
    (length * f64::from(UNIT)).round() as u32
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_array() {
            [x, y, 0.0] => write!(f, "[{x}, {y}]"),
            [x, y, z] => write!(f, "[{x}, {y}, {z}]"),
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} in space {}", self.space.0)
    }
}

/// x, y, z and the space's number.
#[derive(Serialize, Deserialize)]
struct Written(f64, f64, f64, Space);

impl From<Position> for Written {
    fn from(position: Position) -> Self {
        let [x, y, z] = position.to_array();
        Self(x, y, z, position.space)
    }
}

impl TryFrom<Written> for Position {
    type Error = Error;
    fn try_from(Written(x, y, z, space): Written) -> Result<Self> {
        Ok(Self::new([x, y, z])?.in_space(space))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn steps_round_half_away_from_zero() {
        for half in [0.5_f64, 1.5, 2.5, 1023.5, 999_999_999.5] {
            for steps in [half.next_down(), half, half.next_up(), half - 0.5] {
                for steps in [steps, -steps] {
                    assert_eq!(super::nearest_step(steps), steps.round() as i32, "{steps}");
                }
            }
        }
    }
}
