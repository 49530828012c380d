//! What crafting says of its benches, and the served inputs that follow from that.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::matching::overlap;
use super::{Kinds, Logistics, Sort};
use crate::base::{BenchId, ContainerId, ItemId, JobId, Order, Stack, Team, Ticks};
use crate::content::Selection;
use crate::inventory::Store;

/// All that logistics knows of a bench.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Post {
    pub born: u64,
    pub team: Team,
    /// Its input, if the bench is served.
    pub input: Option<ContainerId>,
    /// Its output, if robots take from that.
    pub output: Option<ContainerId>,
    pub bills: Vec<Bill>,
}

/// An order that the bench could work on, or a job there that waits for room.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bill {
    /// The order's or the job's.
    pub born: u64,
    /// What one unit takes: its inputs, then its tools.
    pub lines: Arc<[Selection]>,
    /// How many of the lines are inputs.
    pub inputs: usize,
    /// How many units' inputs robots keep at hand.
    pub supply: u64,
    /// What it is there to make.
    pub product: Option<ItemId>,
    /// The most that one unit may put into the output, and the same less what depends on its picks.
    pub goods: [Kinds; 2],
    pub stage: Stage,
    /// When it last started a unit, or else was placed.
    pub since: Ticks,
    pub escrow: Escrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// It has all the stock that it is to keep.
    Met,
    /// It has work to do, but its bench or its job stands still.
    Stopped,
    /// A unit is under way.
    Working,
    /// It would start a unit.
    Ready,
}

/// What a bill's unit under way holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Escrow {
    /// Whether there is such a unit, so that its tools are in use.
    pub has_tools: bool,
    /// Its job and all that that holds, if it would be refunded for a loan.
    pub refund: Option<Box<(JobId, Kinds)>>,
    /// The goods for which the output has no room, if that is what stops it.
    pub kept_out: Kinds,
}

impl Bill {
    /// Whether robots should see to it that its next unit can start.
    pub(super) fn is_hungry(&self) -> bool {
        self.supply > 0 && self.stage == Stage::Ready
    }

    /// Its lines, less the tools that are in use.
    pub(super) fn lines_at_hand(&self) -> &[Selection] {
        if self.escrow.has_tools { &self.lines[..self.inputs] } else { &self.lines }
    }

    /// Whether a unit may take more than one sort of item.
    pub(super) fn is_mixed(&self) -> bool {
        self.lines.len() > 1 || self.lines.iter().any(|line| line.items().len() > 1)
    }

    pub(super) fn uses(&self, item: ItemId) -> bool {
        self.lines.iter().any(|line| line.includes(item))
    }
}

/// A post, and what is worked out from it once.
#[derive(Clone)]
pub(super) struct Posted {
    pub post: Post,
    /// For each bill, whether its lines overlap.
    pub overlaps: SmallVec<[bool; 8]>,
    /// For each bill, the sort of each line.
    pub line_sorts: SmallVec<[SmallVec<[Sort; 4]>; 1]>,
    /// Of all the bills' lines, each once.
    pub sorts: SmallVec<[Sort; 4]>,
    /// The most slots that a unit of any bill should take.
    pub width: u64,
}

impl Logistics {
    #[inline]
    pub fn post_of(&self, bench: BenchId) -> Option<&Post> {
        self.posts.get(&bench).map(|posted| &posted.post)
    }

    #[inline]
    pub fn is_served(&self, id: ContainerId) -> bool {
        self.inputs.contains_key(&id)
    }

    /// The served benches that take from a container, oldest first.
    pub fn benches_at(&self, id: ContainerId) -> impl Iterator<Item = BenchId> {
        self.inputs.get(&id).into_iter().flat_map(|input| input.benches.values().copied())
    }

    /// Those of them that have a use for an item, in no order, and some perhaps twice.
    #[inline]
    pub(super) fn users(&self, id: ContainerId, item: ItemId) -> impl Iterator<Item = BenchId> {
        let input = self.inputs.get(&id);
        let sorts = if input.is_some() { self.sorts.including(item) } else { &[] };
        sorts.iter().filter_map(move |sort| Some(input?.users_of(*sort))).flatten().copied()
    }

    /// What would come back to an input if its benches' stopped units were refunded.
    #[inline]
    pub(super) fn refundable(&self, id: ContainerId) -> impl Iterator<Item = (JobId, &Stack)> {
        let benches = self.inputs.get(&id).into_iter().flat_map(|input| input.refunds.values());
        let bills = benches.flat_map(|bench| &self.posts[bench].post.bills);
        let refunds = bills.filter_map(|bill| bill.escrow.refund.as_deref());
        refunds.flat_map(|(job, held)| held.iter().map(|stack| (*job, stack)))
    }

    /// Takes a bench's post in place of its last. An equal one changes nothing that is saved.
    pub fn post(&mut self, store: &mut Store, bench: BenchId, post: Option<Post>) {
        if self.post_of(bench) == post.as_ref() {
            return;
        }
        self.activate(store);
        let old = self.remove_post(bench);
        for bill in old.iter().flat_map(|old| &old.bills) {
            self.set_draw(store, bill.born, None);
        }
        let links = |post: &Post| [post.input, post.output];
        let mut linked: SmallVec<[_; 4]> = old.iter().chain(&post).flat_map(links).collect();
        if let Some(input) = old.as_ref().and_then(|old| old.input) {
            let stays = |order| {
                let kept = post.as_ref().filter(|post| post.input == Some(input));
                kept.is_some_and(|post| {
                    post.bills.iter().any(|bill| bill.born == order && bill.is_hungry())
                })
            };
            if self.turns.get(&input).is_some_and(|turn| turn.bench == bench && !stays(turn.order))
            {
                self.end_turn(store, input);
            }
        }
        if let Some(post) = post {
            self.insert_post(store, bench, post);
        }
        self.derive_bench_demand(store, bench);
        self.publish_demand(store, bench, old.as_ref());
        linked.order();
        linked.dedup();
        for id in linked.into_iter().flatten() {
            self.post_changed_at(store, id, bench, old.as_ref());
        }
        self.wake_bench(bench);
    }

    /// A container that very many benches share is not gone through whole for each of them.
    fn post_changed_at(
        &mut self,
        store: &Store,
        id: ContainerId,
        bench: BenchId,
        old: Option<&Post>,
    ) {
        if self.inputs.get(&id).is_some_and(|input| input.benches.len() > 1) {
            let bills = old.into_iter().chain(self.post_of(bench)).flat_map(|post| &post.bills);
            let lines: Vec<_> = bills.map(|bill| bill.lines.clone()).collect();
            let items = lines.iter().flat_map(|lines| lines.iter()).flat_map(Selection::items);
            for item in items {
                self.contents_changed(store, id, *item);
            }
            self.review_demand(store, bench.into());
            self.review_room(store, id);
            self.review_chores(store, id);
            if !self.review_roominess(store, id) {
                self.wake_attentive(id);
            }
        } else {
            self.shelve(store, id);
            self.review_container(store, id);
        }
        self.news.push(id);
    }

    fn insert_post(&mut self, store: &Store, bench: BenchId, post: Post) {
        let content = &store.world.content;
        let (mut sorts, mut width) = (SmallVec::new(), 0);
        for bill in &post.bills {
            let mut slots = 0_u64;
            for line in bill.lines.iter() {
                let sort = self.sorts.of(line);
                if !sorts.contains(&sort) {
                    sorts.push(sort);
                }
                let full = line.items().iter().map(|item| content[*item].stack).min();
                slots = slots.saturating_add(line.count.div_ceil(full.unwrap_or(1).into()));
            }
            width = slots.max(width);
        }
        if let Some(id) = post.output {
            self.outputs.entry(id).or_default().push(bench);
        }
        let overlaps = post.bills.iter().map(|bill| overlap(&bill.lines)).collect();
        let mut sorts_of =
            |bill: &Bill| bill.lines.iter().map(|line| self.sorts.of(line)).collect();
        let line_sorts = post.bills.iter().map(&mut sorts_of).collect();
        let posted = Posted { post, overlaps, line_sorts, sorts, width };
        if let Some(id) = posted.post.input {
            self.inputs.get_or_default(id).join(bench, &posted);
        }
        self.posts.insert(bench, posted);
        self.list_refunds(bench);
    }

    fn remove_post(&mut self, bench: BenchId) -> Option<Post> {
        self.forget_bench(bench);
        let posted = self.posts.remove(&bench)?;
        if let Some(id) = posted.post.input
            && let Some(input) = self.inputs.get_mut(&id)
        {
            input.leave(bench, &posted);
            if input.benches.is_empty() {
                self.inputs.remove(&id);
            }
        }
        if let Some(id) = posted.post.output {
            unlist(&mut self.outputs, id, bench);
        }
        Some(posted.post)
    }

    fn list_refunds(&mut self, bench: BenchId) {
        let post = &self.posts[&bench].post;
        let Some(input) = post.input.and_then(|id| self.inputs.get_mut(&id)) else { return };
        if post.bills.iter().any(|bill| bill.escrow.refund.is_some()) {
            input.refunds.insert(post.born, bench);
        } else {
            input.refunds.remove(&post.born);
        }
    }

    /// Takes news of one bill, whose order has `started` a unit since the last.
    pub fn update(
        &mut self,
        store: &Store,
        (bench, place): (BenchId, usize),
        (stage, since, escrow): (Stage, Ticks, Escrow),
        started: bool,
    ) {
        let Some(Posted { post, .. }) = self.posts.get_mut(&bench) else { return };
        let (input, output, bill) = (post.input, post.output, &mut post.bills[place]);
        if !started && (bill.stage, bill.since, &bill.escrow) == (stage, since, &escrow) {
            return;
        }
        let (was, order) = (std::mem::replace(&mut bill.stage, stage), bill.born);
        let tools_moved =
            bill.inputs < bill.lines.len() && bill.escrow.has_tools != escrow.has_tools;
        let refund_changed = bill.escrow.refund != escrow.refund;
        let goal_changed = (was == Stage::Met) != (stage == Stage::Met);
        let is_stuck = bill.escrow.kept_out != escrow.kept_out
            || (was == Stage::Ready) != (stage == Stage::Ready);
        let throttle_changed =
            goal_changed || bill.escrow.kept_out.is_empty() != escrow.kept_out.is_empty();
        (bill.since, bill.escrow) = (since, escrow);
        if let (Some(id), Some(product), true) = (output, bill.product, throttle_changed) {
            self.stir(product, store.containers[id].at);
        }
        if is_stuck && let Some(id) = output {
            self.review_chores(store, id);
        }
        let Some(id) = input else { return };
        if self.turns.get(&id).is_some_and(|turn| (turn.bench, turn.order) == (bench, order)) {
            if started {
                self.lift_ban(id);
            }
            if started || stage != Stage::Ready {
                self.end_turn(store, id);
            }
        }
        if refund_changed {
            self.list_refunds(bench);
            self.shelve(store, id);
            self.wake_for(store, id, None);
        }
        if tools_moved {
            self.derive_bench_demand(store, bench);
        }
        let is_contested = self.inputs[&id].bills > 1 && !self.is_roomy(store, id);
        if tools_moved || (goal_changed && is_contested) {
            self.post_changed_at(store, id, bench, None);
        }
        self.bill_changed(store, bench, place);
    }
}

/// Takes a value off the list under a key, and the list away if that empties it.
pub(super) fn unlist<K: Eq + std::hash::Hash, V: PartialEq>(
    lists: &mut FxHashMap<K, SmallVec<[V; 1]>>,
    key: K,
    value: V,
) {
    if let Some(list) = lists.get_mut(&key) {
        list.retain(|other| *other != value);
        if list.is_empty() {
            lists.remove(&key);
        }
    }
}
