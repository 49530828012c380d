//! What a served input holds that others may borrow.

use super::demand::lacking;
use super::{Bill, Logistics, Post, Stage, count_alike};
use crate::base::{BenchId, ContainerId, Position, Stack, Team};
use crate::content::Selection;
use crate::inventory::Store;

impl Logistics {
    /// Loans stay within a team.
    pub(super) fn lends_to(&self, id: ContainerId, team: Team) -> bool {
        self.benches_at(id).next().is_some_and(|bench| self.posts[&bench].post.team == team)
    }

    /// The oldest bench, at another input than `to` and at a place that passes, that has any of a
    /// selection in its input or is using it as a tool.
    pub fn holder(
        &self,
        store: &Store,
        to: ContainerId,
        want: &Selection,
        passes: impl Fn(Position) -> bool,
    ) -> Option<BenchId> {
        let holds = |post: &Post, id: ContainerId| {
            let is_wanted = |line: &Selection| line.items().iter().any(|item| want.includes(*item));
            let in_use = |bill: &Bill| {
                bill.escrow.has_tools && bill.lines[bill.inputs..].iter().any(is_wanted)
            };
            let mut refunds = self.refundable(id);
            store.containers[id].slots.count(&store.world.content, want) > 0
                || refunds.any(|(_, stack)| want.matches(&store.world.content, stack))
                || post.bills.iter().any(in_use)
        };
        let holders = self.posts.iter().filter(|(_, posted)| {
            let input =
                posted.post.input.filter(|id| *id != to && passes(store.containers[*id].at));
            input.is_some_and(|id| holds(&posted.post, id))
        });
        holders.min_by_key(|(_, posted)| posted.post.born).map(|(bench, _)| *bench)
    }

    /// Whether a bill's bench could go on to another unit with what its input holds and awaits.
    fn can_go_on(&self, store: &Store, id: ContainerId, bill: &Bill, overlaps: bool) -> bool {
        let (lines, coming) = (bill.lines_at_hand(), self.incoming(id));
        matches!(bill.stage, Stage::Ready | Stage::Working)
            && lacking(store, id, lines, overlaps, coming).iter().all(|short| *short == 0)
    }

    /// How many like `kind` would come back to an input if its stopped units were refunded.
    pub(super) fn refunded(&self, id: ContainerId, kind: &Stack) -> i128 {
        let refunds = self.refundable(id).filter(|(_, stack)| stack.stacks_with(kind));
        refunds.map(|(_, stack)| i128::from(stack.count)).sum()
    }

    /// How many like `kind` the input `id` would lend to `to`, or refund in order to lend.
    pub(super) fn lendable(
        &self,
        store: &Store,
        id: ContainerId,
        to: ContainerId,
        kind: &Stack,
    ) -> i128 {
        let mut spare = self.beyond_own_wants(store, id, kind) + self.refunded(id, kind);
        spare -= i128::from(self.promised(id, Some(to), kind));
        if let Some(turn) = self.turns.get(&id) {
            spare -= i128::from(count_alike(&turn.picks, kind));
        }
        let is_in_use = |bench| {
            let posted = &self.posts[&bench];
            let mut bills = posted.post.bills.iter().zip(&posted.overlaps);
            bills.any(|(bill, overlaps)| {
                bill.uses(kind.item) && self.can_go_on(store, id, bill, *overlaps)
            })
        };
        if spare > 0 && self.users(id, kind.item).any(is_in_use) { 0 } else { spare }
    }
}
