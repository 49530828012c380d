//! `craft`, and the questions that take the same fields.

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;

use super::check_recipe;
use crate::base::{ActorId, BenchId, ContainerId, Name, Ref, Result};
use crate::command::keyed::{Keyed, Read, deserialize_by_read};
use crate::command::{Findings, Json, Number, Outcome, Question, Row, StackRef, Verb};
use crate::content::Checker;
use crate::content::def::{List, listed};
use crate::crafting::{self, WhenFull};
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
    Craft {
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

/// `preflight`: what a `craft` with the same fields would do: its `refusal`, the largest batch
/// (`max`) and its `limit`, and the `inputs`, `tools`, `cost` and `outputs`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GetPreflight(pub Craft);

impl Question for GetPreflight {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let (crafter, request) = self.0.request(economy)?;
        let (preflight, content) = (economy.preflight(crafter, &request)?, economy.content());
        let mut answer = json!(preflight);
        answer["unit_seconds"] = content.seconds(preflight.unit_ticks).into();
        for (index, output) in preflight.outputs.iter().enumerate() {
            answer["outputs"][index]["item"] = json!(content[output.item].name());
            answer["outputs"][index]["to"] = json!(output.container.map(|id| economy.label(id)));
        }
        Ok(answer)
    }
}

fields! {
    /// `craftable`: a list of each `recipe` that could be crafted now, with its `max`.
    GetCraftable {} optional {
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
    fn answer(&self, economy: &Economy) -> Result<Json> {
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
        Ok(found.map(|(recipe, max)| json!({ "recipe": recipe.name(), "max": max })).collect())
    }
}

pub(crate) struct ExpectRecipe {
    max: Number,
    craft: Craft,
}

deserialize_by_read!(ExpectRecipe);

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
