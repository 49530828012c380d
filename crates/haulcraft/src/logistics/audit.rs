//! Checks that all which logistics derives still follows from what it is derived from.

use super::{End, Logistics};
use crate::inventory::{Audit, Store};

impl Logistics {
    pub fn audit(&self, store: &Store, audit: &mut Audit<'_>) {
        if !self.active {
            return;
        }
        audit.check(self.shelves_are_true(store), || "the index of supply is stale".into());
        audit.check(self.lots_are_true(store), || "the index of goods to sort is stale".into());
        audit.check(self.demands_are_true(store), || "the index of demand is stale".into());
        audit.check(self.watch_is_true(), || "an order that lacks items waits for nothing".into());
        for id in store.containers.handles().filter(|id| End::of(store, *id).is_some()) {
            let (ought, is) = (self.list_chores(store, id), self.chores_at(id));
            audit.check(ought[..] == *is, || {
                format!("the chores of {id:?} are {is:?}, not {ought:?}")
            });
        }
        for (id, turn) in self.turns() {
            audit.check(self.could_hold(id, turn), || format!("no order holds the turn at {id:?}"));
        }
    }
}
