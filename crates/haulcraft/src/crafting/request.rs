//! What a caller asks to have crafted.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Bound;
use crate::base::{BenchId, ContainerId, ItemId, Name, Ref};
use crate::inventory::Slot;

/// A request to craft: a recipe, how many, where, and from and to which containers.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Craft {
    pub(crate) recipe: Name,
    /// None for the largest batch.
    pub(crate) count: Option<u64>,
    pub(crate) station: Option<Name>,
    pub(crate) bench: Option<Ref<BenchId>>,
    pub(crate) from: Vec<Ref<ContainerId>>,
    pub(crate) within: Option<f64>,
    pub(crate) pinned: Vec<Slot>,
    pub(crate) protected: Vec<Slot>,
    pub(crate) to: Option<Ref<ContainerId>>,
    pub(crate) when_full: WhenFull,
    pub(crate) wait_for_room: bool,
    pub(crate) label: Option<Name>,
    /// The items that its inputs may be, sorted, if its order has an `only`.
    pub(crate) only: Option<Arc<[ItemId]>>,
    pub(crate) bound: Bound,
}

impl Craft {
    /// One unit of a recipe.
    pub fn of(recipe: impl Into<Name>) -> Self {
        Self {
            recipe: recipe.into(),
            count: Some(1),
            station: None,
            bench: None,
            from: Vec::new(),
            within: None,
            pinned: Vec::new(),
            protected: Vec::new(),
            to: None,
            when_full: WhenFull::Wait,
            wait_for_room: false,
            label: None,
            only: None,
            bound: Bound::Free,
        }
    }

    /// No recipe in particular, for [`Economy::craftable`](crate::Economy::craftable).
    pub fn anything() -> Self {
        Self::of("")
    }

    /// This many units.
    pub fn count(mut self, count: u64) -> Self {
        self.count = Some(count);
        self
    }

    /// The largest batch that would be accepted.
    pub fn max(mut self) -> Self {
        self.count = None;
        self
    }

    /// At a station tag.
    pub fn at(mut self, station: impl Into<Name>) -> Self {
        self.station = Some(station.into()).filter(|tag| !tag.is_empty());
        self
    }

    /// At a bench, which brings its station tag.
    pub fn bench(mut self, bench: impl Into<Ref<BenchId>>) -> Self {
        self.bench = Some(bench.into());
        self
    }

    /// Takes inputs from this container, after any given before. Default: the bench's `input`,
    /// else the crafter's main container.
    pub fn from(mut self, container: impl Into<Ref<ContainerId>>) -> Self {
        self.from.push(container.into());
        self
    }

    /// Also takes inputs from the containers within `distance` of the bench, else the crafter,
    /// nearest first. Those that are `private`, an actor's or another team's are left alone.
    pub fn within(mut self, distance: f64) -> Self {
        self.within = Some(distance);
        self
    }

    /// Uses this stack before any other, wherever it is.
    pub fn pin(mut self, slot: Slot) -> Self {
        self.pinned.push(slot);
        self
    }

    /// Never takes this stack.
    pub fn protect(mut self, slot: Slot) -> Self {
        self.protected.push(slot);
        self
    }

    /// Delivers here, whatever the bench and the routes say.
    pub fn to(mut self, container: impl Into<Ref<ContainerId>>) -> Self {
        self.to = Some(container.into());
        self
    }

    /// What happens to a unit that cannot be delivered.
    pub fn when_full(mut self, policy: WhenFull) -> Self {
        self.when_full = policy;
        self
    }

    /// Accepts the job even if its outputs would not fit now.
    pub fn wait_for_room(mut self) -> Self {
        self.wait_for_room = true;
        self
    }

    /// Names the job. An older job of that name loses it.
    pub fn named(mut self, name: impl Into<Name>) -> Self {
        self.label = Some(name.into()).filter(|name| !name.is_empty());
        self
    }
}

described! {
    /// What a job does with a unit that cannot be delivered.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum WhenFull {
        /// It is blocked until room or a right route appears.
        #[default]
        Wait,
        /// All of that unit's outputs and remainders fall to the ground.
        Drop,
        /// It fails, and the unfinished units are refunded.
        Fail,
    }
}
