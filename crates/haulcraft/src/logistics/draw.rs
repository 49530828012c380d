//! Draws: stock that is carried off so that its order makes more.
//!
//! A unit may take three gears while their order keeps one. Mostly robots bring the gears one by
//! one. But a crowded input takes nothing for a unit that cannot be had yet, so that one gear would
//! lie there for good. It is put aside instead, until there are enough.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Logistics, Stage};
use crate::base::{ContainerId, ItemId, SortedMap, Stack};
use crate::inventory::Store;

/// A bench's output, and what to take out of it.
pub(crate) type Draw = (ContainerId, Stack);

/// Each follows from the last verdict on a bill, and is known by that bill's age.
#[derive(Clone, Default)]
pub(super) struct Draws {
    outputs: FxHashMap<u64, ContainerId>,
    /// No map is empty.
    loads: FxHashMap<ContainerId, SortedMap<u64, Stack>>,
}

impl Draws {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.outputs.is_empty()
    }
}

impl Logistics {
    /// Whether an order makes no more of an item because of what its output holds.
    pub(super) fn is_throttled(&self, output: ContainerId, item: ItemId) -> bool {
        let benches = self.outputs.get(&output).into_iter().flatten();
        benches.flat_map(|bench| &self.posts[bench].post.bills).any(|bill| {
            bill.product == Some(item)
                && (bill.stage == Stage::Met || !bill.escrow.kept_out.is_empty())
        })
    }

    /// Each with the age of its bill, in no order.
    pub fn draws(&self) -> impl Iterator<Item = (u64, ContainerId, &Stack)> {
        let all = self.draws.loads.iter();
        all.flat_map(|(output, loads)| loads.iter().map(|(bill, load)| (*bill, *output, load)))
    }

    /// The ages of the bills that may have a draw.
    pub fn hungry_bills(&self) -> FxHashSet<u64> {
        let bills = self.posts.values().flat_map(|posted| &posted.post.bills);
        bills.filter(|bill| bill.is_hungry()).map(|bill| bill.born).collect()
    }

    pub fn set_draw(&mut self, store: &Store, bill: u64, draw: Option<Draw>) {
        let draws = &mut self.draws;
        if draw.is_none() && draws.is_empty() {
            return;
        }
        let old = draws.outputs.remove(&bill);
        if let Some(output) = old
            && let Some(loads) = draws.loads.get_mut(&output)
            && loads.remove(&bill).is_some()
            && loads.is_empty()
        {
            draws.loads.remove(&output);
        }
        let new = draw.map(|(output, load)| {
            draws.outputs.insert(bill, output);
            draws.loads.entry(output).or_default().insert(bill, load);
            output
        });
        for output in old.into_iter().chain(new) {
            self.review_chores(store, output);
        }
    }

    /// What is still to be drawn from an output, for the oldest bill that waits for any.
    pub(super) fn drawn_from(&self, store: &Store, id: ContainerId) -> Option<Stack> {
        self.draws.loads.get(&id)?.values().find_map(|load| {
            let spare =
                u64::try_from(self.surplus(store, id, load)).ok().filter(|spare| *spare > 0)?;
            Some(load.with_count(load.count.min(spare)))
        })
    }
}
