//! The read-only view of a placed pickup.

use super::{PickupState, Pickups};
use crate::base::{ActorId, Name, PickupId, Position, Result, Team, Ticks, UNIT};
use crate::content::Selection;
use crate::content::def::Trigger;
use crate::inventory::{Store, object_view};

/// A placed pickup, to read.
#[derive(Clone, Copy)]
pub struct PickupView<'a> {
    store: &'a Store,
    id: PickupId,
    state: &'a PickupState,
}

crate::base::debug_by_getters!(PickupView: id, name, at, is_gone);

impl Pickups {
    pub fn view<'a>(&'a self, store: &'a Store, id: PickupId) -> Result<PickupView<'a>> {
        Ok(PickupView { store, id, state: self.all.find(id)? })
    }
}

impl<'a> PickupView<'a> {
    object_view!(PickupId);

    /// The template that it started from.
    pub fn kind(&self) -> Option<&'a Name> {
        self.state.spec.source.kind.as_ref()
    }

    /// Where it is.
    pub fn at(&self) -> Position {
        self.state.at
    }

    /// The only team that can take it.
    pub fn team(&self) -> Team {
        self.state.team
    }

    /// Its reach.
    pub fn radius(&self) -> f64 {
        f64::from(self.state.spec.radius) / f64::from(UNIT)
    }

    /// What sets it off.
    pub fn trigger(&self) -> Trigger {
        self.state.spec.trigger
    }

    /// The effect that it applies.
    pub fn effect(&self) -> Option<&'a Name> {
        self.state.spec.effect.as_ref()
    }

    /// The items that it gives.
    pub fn items(&self) -> &'a [Selection] {
        &self.state.spec.items
    }

    /// The loot table that it rolls.
    pub fn loot(&self) -> Option<&'a Name> {
        self.state.spec.loot.as_ref()
    }

    /// Whether it was taken and is not back yet.
    pub fn is_gone(&self) -> bool {
        self.state.is_gone
    }

    /// Whether it was loaded from a save, and names something that the content lacks.
    pub fn is_inert(&self) -> bool {
        self.state.spec.is_inert
    }

    /// The ticks until it is back, if it is gone and respawns.
    pub fn respawns_in(&self) -> Option<Ticks> {
        self.state.back_at.map(|due| due.saturating_sub(self.store.world.now))
    }

    /// Who is holding it, first come first, each with its progress from 0 to 1.
    pub fn holds(&self) -> impl Iterator<Item = (ActorId, f64)> + use<'a> {
        let now = self.store.world.now;
        self.state.holds.iter().map(move |hold| {
            let whole = hold.until.saturating_sub(hold.since).max(1);
            (hold.actor, now.saturating_sub(hold.since) as f64 / whole as f64)
        })
    }
}
