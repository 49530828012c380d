//! Effect chains, timed effects, loot and pickups.

mod admission;
mod chain;
mod compile;
mod fields;
mod gear;
mod items;
mod kinds;
mod loot;
mod magnets;
mod nesting;
mod pickups;
mod reach;
mod registry;
mod rolling;
mod timed;

use std::sync::Arc;

pub(crate) use self::chain::{Book, Scope};
pub use self::chain::{Condition, Decorator, Effect, EffectContext, Flow};
pub use self::fields::Fields;
pub(crate) use self::magnets::Magnets;
pub(crate) use self::pickups::{Hold, PickupSpec, PickupState, Pickups};
pub use self::pickups::{PickupView, Taking};
pub use self::registry::Registry;
pub use self::timed::TimedEffect;
pub(crate) use self::timed::{Lasting, Timed};
use crate::base::{ActorId, ObjectId, Phase, Timer};
use crate::content::Content;
use crate::inventory::{Audit, Store};
use crate::world::Change;

#[derive(Clone)]
pub(crate) struct Effects {
    pub book: Arc<Book>,
    pub timed: Timed,
    pub pickups: Pickups,
    pub magnets: Magnets,
    gear: gear::Gear,
}

impl Effects {
    pub fn new(content: &Content) -> Self {
        Self {
            book: Book::of(content),
            timed: Timed::default(),
            pickups: Pickups::default(),
            magnets: Magnets::default(),
            gear: gear::Gear::default(),
        }
    }

    /// Opens all that an effect can change.
    #[inline]
    pub fn scope<'a>(&'a mut self, store: &'a mut Store) -> Scope<'a> {
        Scope::new(store, &mut self.timed, &self.book)
    }

    /// The pickups, and beside them what their effects can change.
    pub fn split<'a>(&'a mut self, store: &'a mut Store) -> (&'a mut Pickups, Scope<'a>) {
        (&mut self.pickups, Scope::new(store, &mut self.timed, &self.book))
    }

    /// Answers a committed change. Contact happens here, so no move is missed between two ticks.
    #[inline(always)]
    pub fn notice(&mut self, store: &mut Store, change: Change) {
        self.magnets.notice(store, change);
        if store.world.content.has_gear {
            self.notice_gear(store, change);
        }
        match change {
            Change::ActorMoved(actor) if self.pickups.is_watching() => {
                let (pickups, mut scope) = self.split(store);
                pickups.actor_moved(&mut scope, actor);
            }
            Change::Destroyed(id, _) => {
                if let Some(actor) = id.typed() {
                    self.timed.dispel(&mut store.world, actor, |_| true);
                    self.timed.forget_undo();
                    self.pickups.forget_actor(&mut store.world, actor);
                }
            }
            _ => {}
        }
    }

    /// Settles one piece of woken work, and says whether there was any.
    #[inline]
    pub fn step(&mut self, store: &mut Store) -> bool {
        self.magnets.has_work()
            && self.magnets.step(&mut Scope::new(store, &mut self.timed, &self.book))
    }

    pub fn fire(&mut self, store: &mut Store, timer: Timer) {
        if timer.phase == Phase::Effects {
            self.timed.fire(&mut store.world, timer);
        } else if let Some(id) = timer.object.typed() {
            let (pickups, mut scope) = self.split(store);
            pickups.fire(&mut scope, id);
        } else if let Some(id) = timer.object.typed() {
            self.magnets.fire(store, id);
        }
    }

    /// Sets every timer that timed effects, pickups and magnets need.
    pub fn schedule_all(&self, store: &mut Store) {
        self.timed.schedule_all(&mut store.world);
        self.pickups.schedule_all(&mut store.world);
        Magnets::schedule_all(store);
    }

    /// Takes up an imported actor, who wears what it wears already and enters no pickup by arriving.
    pub fn adopt(&mut self, store: &mut Store, id: ActorId) {
        self.gear.update(store, id);
        self.magnets.track(store, id);
        self.pickups.place_actor(&store.world, id);
        self.timed.schedule_for(&mut store.world, Some(id));
    }

    /// Whether the pickup exists.
    pub fn has(&self, id: ObjectId) -> bool {
        id.typed().is_some_and(|id| self.pickups.all.contains(id))
    }

    pub fn audit(&self, audit: &mut Audit<'_>) {
        self.timed.audit(audit);
        self.pickups.audit(audit);
        self.magnets.audit(audit);
        self.audit_gear(audit);
    }
}
