//! The planner's answer.

use std::collections::BTreeMap;
use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::base::Name;
use crate::content::def::Amount;

/// The most entries that splitting steps into their batches may add to the serialised `crafts`.
const MOST_SPLIT: u64 = 10_000;

/// Counts by name.
pub(super) type Counts = BTreeMap<Name, u64>;

/// Whole crafts in an order that can be run, and what they take. Given [`uses`](Self::uses) and
/// [`missing`](Self::missing), they yield the goals without luck.
///
/// It displays as a tree with a shopping list, and serialises as `haulcraft plan --json` prints it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub(super) goals: Counts,
    pub(super) steps: Vec<PlanStep>,
    pub(super) flows: Vec<PlanFlow>,
    pub(super) uses: Counts,
    pub(super) missing: Counts,
    pub(super) leftover: Counts,
    pub(super) stocked_amounts: Vec<Amount>,
    pub(super) missing_amounts: Vec<Amount>,
    pub(super) seconds: BTreeMap<Name, f64>,
    pub(super) cost: Counts,
    pub(super) complete: bool,
    pub(super) unfollowed: Vec<Unfollowed>,
    /// The display names of its items.
    pub(super) titles: BTreeMap<Name, String>,
}

/// Some units of one recipe.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlanStep {
    pub(super) recipe: Name,
    #[serde(skip)]
    pub(super) title: String,
    pub(super) times: u64,
    pub(super) batch: u64,
    pub(super) station: Option<Name>,
    pub(super) seconds: f64,
    pub(super) inputs: Counts,
    pub(super) tools: Counts,
    pub(super) outputs: Counts,
    pub(super) contested: bool,
}

/// Items on their way to a step or a goal: an edge of the plan's graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlanFlow {
    /// What.
    pub item: Name,
    /// How many.
    pub count: u64,
    /// Where they come from.
    pub from: PlanSource,
    /// The step that takes them, as an index into [`Plan::steps`], or `None` for a goal.
    pub to: Option<usize>,
    /// Whether they serve as tools.
    pub tool: bool,
}

/// Where items come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlanSource {
    /// The stock.
    Stock,
    /// They have to be gathered.
    Missing,
    /// An earlier step, as an index into [`Plan::steps`].
    Step(usize),
}

impl Plan {
    /// What it ends up with, by item. A tag among the goals is resolved to items.
    pub fn goals(&self) -> &BTreeMap<Name, u64> {
        &self.goals
    }

    /// The crafts, in order.
    pub fn steps(&self) -> &[PlanStep] {
        &self.steps
    }

    /// What feeds each step and each goal, in the order of the steps.
    pub fn flows(&self) -> &[PlanFlow] {
        &self.flows
    }

    /// What it takes from the stock, tools and catalysts included.
    pub fn uses(&self) -> &BTreeMap<Name, u64> {
        &self.uses
    }

    /// The raw items that have to be gathered.
    pub fn missing(&self) -> &BTreeMap<Name, u64> {
        &self.missing
    }

    /// What remains beside the goals: surplus, by-products, remainders, tools and catalysts.
    /// Stock that it never touches is not listed, nor are chance outputs.
    pub fn leftover(&self) -> &BTreeMap<Name, u64> {
        &self.leftover
    }

    /// [`uses`](Self::uses) and [`missing`](Self::missing), with their durability and data.
    pub fn supplies(&self) -> impl Iterator<Item = &Amount> {
        self.stocked_amounts.iter().chain(&self.missing_amounts)
    }

    /// The seconds of work by station, at speed 1. Recipes without a station are under `""`.
    pub fn seconds(&self) -> &BTreeMap<Name, f64> {
        &self.seconds
    }

    /// The money that it takes, by currency.
    pub fn cost(&self) -> &BTreeMap<Name, u64> {
        &self.cost
    }

    /// Whether the search finished. If so, nothing is missing if the stock allows any way.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The preferred recipes and raw items that it does not use, each with the reason.
    pub fn unfollowed(&self) -> &[Unfollowed] {
        &self.unfollowed
    }

    pub(super) fn title<'a>(&'a self, item: &'a Name) -> &'a str {
        self.titles.get(item).map_or(item, String::as_str)
    }

    fn crafts(&self) -> Vec<Craft<'_>> {
        let mut allowance = MOST_SPLIT;
        let mut crafts = Vec::new();
        for step in &self.steps {
            let craft = |times, batch| Craft { recipe: &step.recipe, times, batch };
            match allowance.checked_sub(step.times.div_ceil(step.batch) - 1) {
                Some(rest) => {
                    allowance = rest;
                    crafts.extend(step.batches().map(|times| craft(times, None)));
                }
                None => crafts.push(craft(step.times, Some(step.batch))),
            }
        }
        crafts
    }
}

impl PlanStep {
    /// The recipe's name.
    pub fn recipe(&self) -> &Name {
        &self.recipe
    }

    /// How many units in all.
    pub fn times(&self) -> u64 {
        self.times
    }

    /// The counts to order it in, one after another. A job takes its whole batch's inputs at
    /// once, so there are several where a catalyst or a seed is reused.
    pub fn batches(&self) -> impl Iterator<Item = u64> + use<> {
        let (times, batch) = (self.times, self.batch);
        (0..times.div_ceil(batch)).map(move |done| batch.min(times - done * batch))
    }

    /// The station whose modifiers were counted on: the recipe's first.
    pub fn station(&self) -> Option<&Name> {
        self.station.as_ref()
    }

    /// The time for all its units, at speed 1.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// What all its units take, with tags resolved to items.
    pub fn inputs(&self) -> &BTreeMap<Name, u64> {
        &self.inputs
    }

    /// The tools that pass through it, those that break included.
    pub fn tools(&self) -> &BTreeMap<Name, u64> {
        &self.tools
    }

    /// What all its units give for certain, remainders included.
    pub fn outputs(&self) -> &BTreeMap<Name, u64> {
        &self.outputs
    }

    /// Whether one of its tags also matches something that a later step needs. If so, see that
    /// the craft takes exactly its [`inputs`](Self::inputs).
    pub fn is_contested(&self) -> bool {
        self.contested
    }
}

#[derive(Serialize)]
struct Craft<'a> {
    recipe: &'a Name,
    times: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    batch: Option<u64>,
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut plan = serializer.serialize_struct("Plan", 11)?;
        plan.serialize_field("crafts", &self.crafts())?;
        plan.serialize_field("uses", &self.uses)?;
        plan.serialize_field("missing", &self.missing)?;
        plan.serialize_field("leftover", &self.leftover)?;
        plan.serialize_field("complete", &self.complete)?;
        plan.serialize_field("goals", &self.goals)?;
        plan.serialize_field("seconds", &self.seconds)?;
        plan.serialize_field("cost", &self.cost)?;
        plan.serialize_field("steps", &self.steps)?;
        plan.serialize_field("flows", &self.flows)?;
        plan.serialize_field("unfollowed", &self.unfollowed)?;
        plan.end()
    }
}

/// A choice that was not followed, and why. It is shown as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unfollowed {
    /// `prefer`, `raw`, `avoid` or `bench`.
    pub choice: &'static str,
    /// The recipe, item or kind of bench.
    pub name: Name,
    /// The reason in words.
    pub why: &'static str,
}

impl Unfollowed {
    pub(super) fn new(choice: &'static str, name: &Name, why: &'static str) -> Self {
        Self { choice, name: name.clone(), why }
    }
}

impl fmt::Display for Unfollowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}: {}", self.choice, self.name, self.why)
    }
}
