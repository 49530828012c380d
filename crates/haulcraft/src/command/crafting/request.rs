//! `craft`, and the questions that take the same fields.

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::check_recipe;
use crate::base::{ActorId, BenchId, ContainerId, Error, Fixed, JobId, Name, Ref, Result, Ticks};
use crate::command::Gives;
use crate::command::keyed::{Keyed, Read, deserialize_by_read};
use crate::command::{Findings, Number, Outcome, Question, Row, StackRef, Verb};
use crate::content::Checker;
use crate::content::def::{List, listed};
use crate::crafting::{self, Need, Preflight, Product, WhenFull};
use crate::economy::Economy;
use crate::tree::Node;

/// How many units a craft is for: a number, or `"max"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Batch {
    /// This many.
    Units(u64),
    /// The largest batch that would be accepted.
    Max,
}

describe! {
    /// A number of units, or as many as can be.
    Batch = u64, or "max"
}

impl From<u64> for Batch {
    fn from(units: u64) -> Self {
        Self::Units(units)
    }
}

impl Serialize for Batch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Units(units) => serializer.serialize_u64(*units),
            Self::Max => serializer.serialize_str("max"),
        }
    }
}

impl<'de> Deserialize<'de> for Batch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BatchVisitor)
    }
}

struct BatchVisitor;

impl Visitor<'_> for BatchVisitor {
    type Value = Batch;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a whole number or \"max\"")
    }

    fn visit_u64<E>(self, units: u64) -> Result<Batch, E> {
        Ok(units.into())
    }

    fn visit_i64<E: de::Error>(self, units: i64) -> Result<Batch, E> {
        let negative = |_| E::invalid_value(de::Unexpected::Signed(units), &self);
        u64::try_from(units).map(Batch::Units).map_err(negative)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Batch, E> {
        let is_max = Name::new(word) == "max";
        is_max
            .then_some(Batch::Max)
            .ok_or_else(|| E::invalid_value(de::Unexpected::Str(word), &self))
    }
}

fields! {
    /// `craft`: accepts a job, and gives its handle.
    Craft -> JobId {
        /// The recipe.
        recipe: Name,
    } optional {
        /// The crafter. Without one, the bench works by itself.
        actor: Ref<ActorId>,
        /// How many units, or `"max"`. Default 1.
        count: Batch,
        /// The station tag.
        station: Name,
        /// The bench, which brings its station tag.
        bench: Ref<BenchId>,
        /// Where inputs come from. Default: the bench's `input`, else the crafter's main container.
        from: List<Ref<ContainerId>>,
        /// Inputs also come from the containers within this distance.
        within: f64,
        /// Stacks to use before any other.
        pin: List<StackRef>,
        /// Stacks never to take.
        protect: List<StackRef>,
        /// Where outputs go, whatever the bench and the routes say.
        to: Ref<ContainerId>,
        /// What happens to a unit that cannot be delivered. Default `wait`.
        when_full: WhenFull,
        /// Accepts the job even if its outputs would not fit now.
        wait_for_room: bool,
        /// The job's name. An older job of that name loses it.
        job: Name,
    }
}

impl Craft {
    /// The largest batch that would be accepted.
    pub(in crate::command) fn largest(&self, economy: &Economy) -> u64 {
        let preflight = self.request(economy).and_then(|(by, what)| economy.preflight(by, &what));
        preflight.map_or(0, |preflight| preflight.max)
    }

    fn request(&self, economy: &Economy) -> Result<(Option<ActorId>, crafting::Craft)> {
        let slots = |stacks| -> Result<_> {
            listed(stacks).iter().map(|stack: &StackRef| stack.slot(&economy.store)).collect()
        };
        let request = crafting::Craft {
            count: match self.count.unwrap_or(Batch::Units(1)) {
                Batch::Units(units) => Some(units),
                Batch::Max => None,
            },
            bench: self.bench.clone(),
            from: listed(&self.from).to_vec(),
            within: self.within,
            pinned: slots(&self.pin)?,
            protected: slots(&self.protect)?,
            to: self.to.clone(),
            when_full: self.when_full.unwrap_or_default(),
            wait_for_room: self.wait_for_room.unwrap_or(false),
            ..crafting::Craft::of(&self.recipe)
                .at(self.station.clone().unwrap_or_default())
                .named(self.job.clone().unwrap_or_default())
        };
        Ok((self.actor.as_ref().map(|actor| economy.resolve(actor)).transpose()?, request))
    }
}

impl Verb for Craft {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let (crafter, request) = self.request(economy)?;
        economy.craft(crafter, request).map(|job| Outcome::Object(job.into()))
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check_recipe(cx, Some(&self.recipe));
        cx.length("within", self.within);
        cx.require(
            self.actor.is_some() || self.bench.is_some(),
            "a craft needs an `actor` or a `bench`",
        );
    }
}

answer! {
    /// Something that a batch makes.
    ProductAnswer(economy: &Economy, product: &Product) {
        /// What.
        item: &Name = economy.content()[product.item].name(),
        /// How many, if every roll succeeds.
        count: u64 = product.count,
        /// The probability of each unit's share.
        chance: Fixed = product.chance,
        /// Where it would go; none if that container cannot be found.
        container: Option<ContainerId> = product.container,
        /// The name of `container`.
        to: Option<Name> = product.container.map(|id| economy.label(id)),
    }
}

answer! {
    /// What a craft would do, and why it would be refused.
    PreflightAnswer(economy: &Economy, found: Preflight) {
        /// The count that the rest is about.
        count: u64 = found.count,
        /// Why it would be refused, if it would.
        refusal: Option<&Error> = found.refusal.as_ref(),
        /// The largest batch that would be accepted, or 0.
        max: u64 = found.max,
        /// Why one more than `max` would be refused.
        limit: Option<&Error> = found.limit.as_ref(),
        /// The items that it uses up.
        inputs: Vec<Need> = found.inputs,
        /// The tools that it needs.
        tools: Vec<Need> = found.tools,
        /// The currencies that it costs.
        cost: Vec<Need> = found.cost,
        /// The recipe's outputs, then the remainders.
        outputs: Vec<ProductAnswer> =
            found.outputs.iter().map(|product| ProductAnswer::of(economy, product)).collect(),
        /// How long one unit takes at speed 1, after modifiers.
        unit_seconds: f64 = economy.content().seconds(found.unit_ticks),
        /// The same in ticks.
        unit_ticks: Ticks = found.unit_ticks,
    }
}

/// `preflight`: what a `craft` with the same fields would do: its `refusal`, the largest batch
/// (`max`) and its `limit`, and the `inputs`, `tools`, `cost` and `outputs`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GetPreflight(pub Craft);

impl Gives for GetPreflight {
    type Output = PreflightAnswer;
}

describe!(GetPreflight => Declaration::of::<Craft>().called(written!(
    /// What a `craft` with the same fields would do: all that a crafting menu shows.
    GetPreflight
)).giving::<PreflightAnswer>());

impl Question for GetPreflight {
    fn answer(&self, economy: &Economy) -> Result<PreflightAnswer> {
        let (crafter, request) = self.0.request(economy)?;
        Ok(PreflightAnswer::of(economy, economy.preflight(crafter, &request)?))
    }
}

answer! {
    /// A recipe that could be crafted now.
    CraftableAnswer(recipe: &Name, max: u64) {
        /// Its name.
        recipe: &Name = recipe,
        /// The largest batch that would be accepted.
        max: u64 = max,
    }
}

fields! {
    /// `craftable`: a list of each `recipe` that could be crafted now, with its `max`.
    GetCraftable -> Vec<CraftableAnswer> {} optional {
        /// The crafter.
        actor: Ref<ActorId>,
        /// The station tag.
        station: Name,
        /// The bench.
        bench: Ref<BenchId>,
        /// Where inputs come from.
        from: List<Ref<ContainerId>>,
        /// Inputs also come from the containers within this distance.
        within: f64,
        /// Stacks never to take.
        protect: List<StackRef>,
        /// Where outputs go.
        to: Ref<ContainerId>,
        /// Whether room is left out of account.
        wait_for_room: bool,
    }
}

impl Question for GetCraftable {
    fn answer(&self, economy: &Economy) -> Result<Vec<CraftableAnswer>> {
        let Self { actor, station, bench, from, within, protect, to, wait_for_room } = self.clone();
        let craft = Craft {
            actor,
            station,
            bench,
            from,
            within,
            protect,
            to,
            wait_for_room,
            ..Craft::new("")
        };
        let (crafter, request) = craft.request(economy)?;
        let found = economy.craftable(crafter, &request)?.into_iter();
        Ok(found.map(|(recipe, max)| CraftableAnswer::of(recipe.name(), max)).collect())
    }
}

pub(crate) struct ExpectRecipe {
    max: Number,
    craft: Craft,
}

deserialize_by_read!(ExpectRecipe);

describe!(ExpectRecipe => Declaration::record(
    written!(#[doc = "A `craft` with the step's other fields."] ExpectRecipe),
    &[written!(#[doc = "Its largest batch, and 0 if it is refused."] max: Number)],
    &[],
).extending::<Craft>());

impl ExpectRecipe {
    fn read(node: Node) -> Read<Self> {
        let mut fields = Keyed::new(node)?;
        Ok(Self { max: fields.take("max")?, craft: fields.read()? })
    }
}

impl Row for ExpectRecipe {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let (crafter, request) = self.craft.request(economy)?;
        let (max, limit) = match economy.preflight(crafter, &request) {
            Ok(preflight) => (preflight.max, preflight.limit),
            Err(error) => (0, Some(error)),
        };
        if !self.max.admits(max as f64) {
            let limit = limit.map(|limit| format!(" ({limit})")).unwrap_or_default();
            findings.differs("max", self.max, format_args!("{max}{limit}"));
        }
        Ok(())
    }

    fn check(&self, cx: &mut Checker<'_>) {
        Verb::check(&self.craft, cx);
    }
}
