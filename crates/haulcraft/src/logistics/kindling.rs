//! Fuel that is lent to a cold firebox.
//!
//! Where fuel is also an ingredient, served inputs may hold all there is while the benches that
//! would use it stand cold.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Logistics;
use super::post::unlist;
use crate::base::{BenchId, ContainerId, Stack, Team};
use crate::inventory::Store;

/// The served benches that have a unit waiting for fuel, and their fireboxes.
#[derive(Clone, Default)]
pub(super) struct Cold {
    /// Each with the bench's team.
    fireboxes: FxHashMap<BenchId, (ContainerId, Team)>,
    benches: FxHashMap<ContainerId, SmallVec<[BenchId; 1]>>,
}

impl Cold {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.fireboxes.is_empty()
    }
}

impl Logistics {
    /// Says which firebox a bench is waiting for, if any.
    pub fn set_cold(&mut self, store: &Store, bench: BenchId, firebox: Option<ContainerId>) {
        let new = firebox.and_then(|id| Some((id, self.post_of(bench)?.team)));
        if self.cold.fireboxes.get(&bench).copied() == new {
            return;
        }
        let old = self.cold.fireboxes.remove(&bench).map(|(old, _)| old);
        if let Some(old) = old {
            unlist(&mut self.cold.benches, old, bench);
        }
        if let Some((firebox, team)) = new {
            self.cold.fireboxes.insert(bench, (firebox, team));
            self.cold.benches.entry(firebox).or_default().push(bench);
        }
        for id in old.into_iter().chain(firebox) {
            self.review_chores(store, id);
        }
    }

    /// The team of the oldest bench that waits for fuel in a container.
    pub(super) fn team_waiting_at(&self, id: ContainerId) -> Option<Team> {
        let posts = self.cold.benches.get(&id)?.iter().filter_map(|bench| self.post_of(*bench));
        posts.min_by_key(|post| post.born).map(|post| post.team)
    }

    /// Whether an input would lend a piece like `kind` to a firebox of that team.
    pub fn lends_fuel(
        &self,
        store: &Store,
        id: ContainerId,
        (firebox, team): (ContainerId, Team),
        kind: &Stack,
    ) -> bool {
        id != firebox
            && store.world.content[kind.item].fuel.is_some()
            && self.lends_to(id, team)
            && self.lendable(store, id, firebox, kind) > self.refunded(id, kind)
    }
}
