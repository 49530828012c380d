use serde::{Deserialize, Serialize};

use super::{Container, List};
use crate::base::{Data, Name};

definition! {
    /// An item: `[items.X]`.
    ItemDef {
        /// What a player is shown. Default: its key.
        name: String = impl Into<String>,
        /// The most in one slot. Default 99, or 1 with `durability` or `container`.
        stack: u32 = u32,
        /// The weight of one. Default 0.
        weight: f64 = impl Into<f64>,
        /// Tags, which amounts and filters name as `#tag`. Robots leave `no_haul` alone.
        tags: List<Name> = impl Into<List<Name>>,
        /// The durability of a new one.
        durability: u32 = u32,
        /// The cells that it covers in a grid: `[w, h]`, or rows such as `["##", "#."]`.
        /// Default one.
        size: Size = impl Into<Size>,
        /// The equipment slot that it fits.
        equip: Name = impl Into<Name>,
        /// The item that crafting with it leaves behind.
        remainder: Name = impl Into<Name>,
        /// An effect that is applied instead of storing it.
        on_pickup: Name = impl Into<Name>,
        /// The effect of using it.
        on_use: Name = impl Into<Name>,
        /// `{ seconds, into }`: its life, and the item that it turns into, if any.
        spoils: Spoils = Spoils,
        /// A container's fields, which make it one.
        container: Container = impl Into<Container>,
        /// The seconds that one burns for in a bench, which is at least one tick. 0 is no fuel.
        fuel: f64 = impl Into<f64>,
        /// Gathered rather than crafted: a plan lists it as missing.
        raw: bool = bool,
        /// What one costs to buy. No rule reads it.
        price: f64 = impl Into<f64>,
        /// What one sells for. No rule reads it.
        value: f64 = impl Into<f64>,
        /// Free data for the host.
        props: Data = Data,
        /// An effect that lasts while an actor wears it, once for each slot that it is worn in.
        on_equip: Name = impl Into<Name>,
    }
}

definition! {
    /// How an item perishes.
    Spoils {
        /// Its life.
        seconds: f64 = impl Into<f64>,
        /// The item that each turns into. Default: nothing is left.
        into: Name = impl Into<Name>,
    }
}

/// An item's footprint: `[width, height]`, or rows such as `["##", "#."]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a size is [width, height], or rows such as [\"##\", \"#.\"]")]
#[non_exhaustive]
pub enum Size {
    /// Width and height.
    Rectangle([u32; 2]),
    /// `#` is covered, `.` is not.
    Rows(List<String>),
}

describe! {
    /// `[width, height]`, or rows such as `["##", "#."]`.
    Size = [u32; 2] | List<String>
}

impl From<[u32; 2]> for Size {
    fn from(sides: [u32; 2]) -> Self {
        Self::Rectangle(sides)
    }
}

impl<const N: usize> From<[&str; N]> for Size {
    fn from(rows: [&str; N]) -> Self {
        Self::Rows(rows.into())
    }
}
