use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Amount, Container, List, Table};
use crate::base::{ContainerId, Data, Name, Point, Ref};

definition! {
    /// A recipe: `[recipes.X]`.
    RecipeDef {
        /// It is made at any of these station tags. Default: anywhere.
        station: List<Name> = impl Into<List<Name>>,
        /// The time for one unit. Default 0.
        seconds: f64 = impl Into<f64>,
        /// What one unit uses up.
        inputs: List<Amount> = impl Into<List<Amount>>,
        /// What it needs and gives back, less `wear`.
        tools: List<Amount> = impl Into<List<Amount>>,
        /// What one unit makes.
        outputs: List<Amount> = impl Into<List<Amount>>,
        /// The price of one unit, by currency: `{ gold = 5 }`.
        cost: Table<u64> = impl Into<Table<u64>>,
        /// The lowest level that may craft it.
        level: u32 = u32,
        /// The seconds before the same crafter may order it again.
        cooldown: f64 = impl Into<f64>,
        /// A crafter must learn it first.
        locked: bool = bool,
        /// How willingly the planner uses it: `normal`, `avoid` or `never`.
        plan: Planning = Planning,
        /// Free data for the host.
        props: Data = Data,
    }
}

described! {
    /// How willingly the planner uses a recipe.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Planning {
        /// Like any other.
        #[default]
        Normal,
        /// Only on what is in stock, or if it is preferred: recycling.
        Avoid,
        /// Not at all.
        Never,
    }
}

definition! {
    /// Rules for all crafting: `[crafting]`.
    CraftingRules {
        /// The most jobs at once. Default unlimited.
        cap: u32 = u32,
        /// Crafts, and robots that fill wants, take the stack that spoils first.
        oldest_first: bool = bool,
        /// Perishables go on ageing in a job.
        escrow_ages: bool = bool,
    }
}

definition! {
    /// A station tag's cap: `[stations.X]`.
    CapDef {
        /// The most jobs at once. Default unlimited.
        cap: u32 = u32,
    }
}

definition! {
    /// A row of the route table: `[[routes]]`.
    Route {
        /// The station tag that it is for.
        station: Name = impl Into<Name>,
        /// Where outputs go: one of the crafter's containers, or one in the world.
        container: Name = impl Into<Name>,
        /// Only for this recipe.
        recipe: Name = impl Into<Name>,
        /// Only for this item.
        item: Name = impl Into<Name>,
    }
}

definition! {
    /// Factors on crafting: `[[modifiers]]`.
    ModifierDef {
        /// Only at this station tag.
        station: Name = impl Into<Name>,
        /// Only for this recipe.
        recipe: Name = impl Into<Name>,
        /// A factor on the time. Default 1.
        time: f64 = impl Into<f64>,
        /// A factor on the cost. Default 1.
        cost: f64 = impl Into<f64>,
        /// A factor on the outputs. Default 1.
        output: f64 = impl Into<f64>,
    }
}

definition! {
    /// A bench, or a kind of bench: `[benches.X]` and `[bench_kinds.X]`.
    Bench (named name) {
        /// The template that it starts from.
        kind: Name = impl Into<Name>,
        /// Where it is.
        at: Point = impl Into<Point>,
        /// Its space.
        space: Name = impl Into<Name>,
        /// Its team.
        team: Name = impl Into<Name>,
        /// A saved number for the host.
        user: u64 = u64,
        /// Its station tag.
        station: Name = impl Into<Name>,
        /// Where its inputs come from: a container reference, or the fields of a container of its own.
        input: BenchContainer = impl Into<BenchContainer>,
        /// Where its outputs go, likewise.
        output: BenchContainer = impl Into<BenchContainer>,
        /// What it burns, likewise. Default: it needs no fuel.
        fuel: BenchContainer = impl Into<BenchContainer>,
        /// Containers that it brings, which `input`, `output` and `fuel` may name. One that has
        /// the name of one of those is linked by itself.
        containers: Table<Container> = impl Into<Table<Container>>,
        /// The most jobs at once. Default 1.
        cap: u32 = u32,
        /// A factor on its pace. Default 1.
        speed: f64 = impl Into<f64>,
        /// In a starting world, how many such benches there are: `X`, `X#2`, `X#3` and so on.
        /// Default 1.
        count: u32 = u32,
        /// It works only while a robot that `works` its station stands at it.
        staffed: bool = bool,
    }
}

/// A bench's input, output or fuel: a container that exists, or one that the bench brings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum BenchContainer {
    /// A container reference or handle.
    Existing(Ref<ContainerId>),
    /// The fields of its own container, which is then `bench.input` and so on.
    Own(Box<Container>),
}

describe! {
    /// A container reference, or the fields of a container of the bench's own.
    BenchContainer = Ref<ContainerId> | Container
}

impl From<&str> for BenchContainer {
    fn from(reference: &str) -> Self {
        Self::Existing(reference.into())
    }
}

impl From<ContainerId> for BenchContainer {
    fn from(id: ContainerId) -> Self {
        Self::Existing(id.into())
    }
}

impl From<Container> for BenchContainer {
    fn from(container: Container) -> Self {
        Self::Own(Box::new(container))
    }
}

impl<'de> Deserialize<'de> for BenchContainer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BenchContainerVisitor)
    }
}

struct BenchContainerVisitor;

impl<'de> Visitor<'de> for BenchContainerVisitor {
    type Value = BenchContainer;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a container reference, or a container's fields")
    }

    fn visit_str<E>(self, reference: &str) -> Result<Self::Value, E> {
        Ok(reference.into())
    }

    fn visit_u64<E: de::Error>(self, bits: u64) -> Result<Self::Value, E> {
        Ref::deserialize(bits.into_deserializer()).map(BenchContainer::Existing)
    }

    fn visit_i64<E: de::Error>(self, bits: i64) -> Result<Self::Value, E> {
        Ref::deserialize(bits.into_deserializer()).map(BenchContainer::Existing)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Container::deserialize(MapAccessDeserializer::new(map)).map(Into::into)
    }
}
