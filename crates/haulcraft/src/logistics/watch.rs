//! What each hungry bill waits for, so that it is judged again only when that changes.
//!
//! None of this is saved. A load judges every bill, which must change nothing: so whatever could
//! change a verdict has to wake its bill here. Needless wakes are harmless, since the bill that
//! has waited longest is always judged first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::sorts::Board;
use super::{End, Logistics, Objection, Sort};
use crate::base::{BenchId, ContainerId, HandleMap, ItemId, Position, Stack, Ticks};
use crate::content::Selection;
use crate::inventory::Store;
use crate::world::{Area, Located, SpatialIndex};

/// What could change the verdict on a bill, besides the robots and the bill itself.
#[derive(Clone, Copy, Debug)]
pub(super) enum Waits {
    /// A change in its input.
    Input,
    /// That, or a source running out of an item.
    Source(ContainerId, ItemId),
    /// A change in the supply for one of its lines, anywhere in reach.
    Line(usize),
    /// A change in its input, or in the supply for any line.
    Everything,
    /// All that, or an end to what its bench objects to.
    Vetoed(Objection),
}

/// An entry whose age, that of a bill, says all.
#[derive(Clone, Copy, Debug)]
struct Watcher;

impl Located for Watcher {
    const CELL_BITS: u32 = 17;
}

/// Where a bill is listed.
#[derive(Clone)]
struct Waiting {
    bench: BenchId,
    place: usize,
    input: ContainerId,
    at: Position,
    sorts: SmallVec<[Sort; 4]>,
    source: Option<(ContainerId, ItemId)>,
}

/// Bills are known by their ages.
#[derive(Clone, Default)]
pub(super) struct Watch {
    waiting: FxHashMap<u64, Waiting>,
    by_place: SpatialIndex<Watcher>,
    by_sort: Board<Sort, Watcher>,
    by_source: HandleMap<ContainerId, FxHashMap<ItemId, FxHashSet<u64>>>,
    /// A bill stays here after something else has woken it.
    vetoed: FxHashMap<Objection, FxHashSet<u64>>,
    /// Since when each has waited, its age, and where to find it.
    woken: BinaryHeap<Reverse<(Ticks, u64, BenchId, usize)>>,
}

impl Logistics {
    /// False only if no bill is to be judged.
    #[inline]
    pub fn has_woken(&self) -> bool {
        !self.watch.woken.is_empty()
    }

    /// The bill to judge next, as its bench and its place there.
    #[inline]
    pub fn next_woken(&mut self) -> Option<(BenchId, usize)> {
        loop {
            let Reverse((since, born, bench, place)) = self.watch.woken.pop()?;
            let bill = self.post_of(bench).and_then(|post| post.bills.get(place));
            if bill.is_some_and(|bill| bill.is_hungry() && (bill.since, bill.born) == (since, born))
                && !self.watch.waiting.contains_key(&born)
            {
                return Some((bench, place));
            }
        }
    }

    /// Lists a bill that has been judged.
    pub(super) fn wait(&mut self, store: &Store, bench: BenchId, place: usize, waits: Waits) {
        let post = &self.posts[&bench].post;
        let Some(id) = post.input else { return };
        let (born, at) = (post.bills[place].born, store.containers[id].at);
        let all = &self.posts[&bench].line_sorts[place];
        let mut sorts = SmallVec::new();
        let lines = match waits {
            Waits::Line(line) => &all[line..=line],
            Waits::Everything | Waits::Vetoed(_) => all,
            Waits::Input | Waits::Source(..) => &[],
        };
        for sort in lines {
            if !sorts.contains(sort) {
                sorts.push(*sort);
                self.watch.by_sort.insert(*sort, at, born, Watcher);
            }
        }
        if let Waits::Vetoed(objection) = waits {
            self.watch.vetoed.entry(objection).or_default().insert(born);
        }
        let mut source = None;
        if let Waits::Source(from, item) = waits {
            self.watch.by_source.get_or_default(from).entry(item).or_default().insert(born);
            source = Some((from, item));
        }
        if !matches!(waits, Waits::Line(_))
            && let Some(input) = self.inputs.get_mut(&id)
        {
            input.attentive.insert(born);
        }
        self.watch.by_place.insert(at, born, Watcher);
        self.watch.waiting.insert(born, Waiting { bench, place, input: id, at, sorts, source });
    }

    fn unwatch(&mut self, born: u64) -> Option<(BenchId, usize)> {
        let Waiting { bench, place, input, at, sorts, source } =
            self.watch.waiting.remove(&born)?;
        self.watch.by_place.remove(at, born);
        for sort in sorts {
            self.watch.by_sort.remove(sort, at, born);
        }
        if let Some((from, item)) = source
            && let Some(fed) =
                self.watch.by_source.get_mut(&from).and_then(|all| all.get_mut(&item))
        {
            fed.remove(&born);
        }
        if let Some(input) = self.inputs.get_mut(&input) {
            input.attentive.remove(&born);
        }
        Some((bench, place))
    }

    fn enqueue(&mut self, bench: BenchId, place: usize) {
        let post = &self.posts[&bench].post;
        let bill = &post.bills[place];
        if bill.is_hungry() && post.input.is_some() {
            self.watch.woken.push(Reverse((bill.since, bill.born, bench, place)));
        }
    }

    fn wake_all(&mut self, bills: impl IntoIterator<Item = u64>) {
        for born in bills {
            if let Some((bench, place)) = self.unwatch(born) {
                self.enqueue(bench, place);
            }
        }
    }

    pub(super) fn forget_bench(&mut self, bench: BenchId) {
        for place in 0..self.post_of(bench).map_or(0, |post| post.bills.len()) {
            self.unwatch(self.posts[&bench].post.bills[place].born);
        }
    }

    pub(super) fn wake_bench(&mut self, bench: BenchId) {
        self.forget_bench(bench);
        for place in 0..self.post_of(bench).map_or(0, |post| post.bills.len()) {
            self.enqueue(bench, place);
        }
    }

    /// Wakes the bills that any change in an input may concern.
    pub(super) fn wake_attentive(&mut self, id: ContainerId) {
        if self.watch.waiting.is_empty() {
            return;
        }
        let bills =
            self.inputs.get(&id).into_iter().flat_map(|input| input.attentive.iter().copied());
        self.wake_all(bills.collect::<SmallVec<[_; 4]>>());
    }

    /// After a bill's stage changed: it may want a turn, and lend more or less than it did.
    pub(super) fn bill_changed(&mut self, store: &Store, bench: BenchId, place: usize) {
        let post = &self.posts[&bench].post;
        let (input, born) = (post.input, post.bills[place].born);
        self.unwatch(born);
        self.enqueue(bench, place);
        self.set_draw(store, born, None);
        if let Some(id) = input {
            self.stir_lines(store, id, bench, place);
            if !self.cold.is_empty() {
                self.news.push(id);
            }
            if !self.is_roomy(store, id) {
                self.wake_attentive(id);
            }
        }
    }

    /// Stirs what an input holds for one of its bills.
    fn stir_lines(&mut self, store: &Store, id: ContainerId, bench: BenchId, place: usize) {
        let Some(at) = store.containers.get(id).map(|found| found.at) else { return };
        if self.watch.by_sort.len() > 0 {
            let items =
                self.posts[&bench].post.bills[place].lines.iter().flat_map(Selection::items);
            let held = items.filter(|item| self.items_in(id).binary_search(item).is_ok());
            for item in held.copied().collect::<SmallVec<[_; 4]>>() {
                self.stir(item, at);
            }
        }
    }

    /// The supply of an item changed at a place.
    #[inline]
    pub fn stir(&mut self, item: ItemId, at: Position) {
        if self.watch.by_sort.len() == 0 {
            return;
        }
        let (area, mut bills) = (self.area_around(at), SmallVec::<[u64; 8]>::new());
        let indexes =
            self.sorts.including(item).iter().filter_map(|sort| self.watch.by_sort.get(*sort));
        for index in indexes {
            index.each(area, |entry| bills.push(entry.born));
        }
        self.wake_all(bills);
    }

    /// All the places that one robot could serve along with `centre`.
    pub(super) fn area_around(&self, centre: Position) -> Area {
        Area { centre, radius: self.radius.saturating_mul(2) }
    }

    /// The robots that work in an area can now do more or less than they could.
    pub fn reach_changed(&mut self, area: Area) {
        self.radius = self.radius.max(area.radius);
        self.staffing.doubt(Some(area));
        let mut bills = Vec::new();
        self.watch.by_place.each(area, |entry| bills.push(entry.born));
        self.wake_all(bills);
    }

    /// Benches may no longer object on one ground, or on any.
    #[inline]
    pub fn lift_vetoes(&mut self, objection: Option<Objection>) {
        if self.watch.vetoed.is_empty() {
            return;
        }
        let lifted: Vec<_> = match objection {
            Some(objection) => self.watch.vetoed.remove(&objection).into_iter().collect(),
            None => std::mem::take(&mut self.watch.vetoed).into_values().collect(),
        };
        self.wake_all(lifted.into_iter().flatten());
    }

    /// Anything may have changed.
    pub fn wake_everything(&mut self) {
        self.staffing.doubt(None);
        self.wake_all(self.watch.waiting.keys().copied().collect::<Vec<_>>());
    }

    /// After a change to what a container holds of one item or of any, or to the claims on that.
    #[inline]
    pub(super) fn wake_for(&mut self, store: &Store, id: ContainerId, item: Option<ItemId>) {
        if !self.watch.waiting.is_empty() {
            self.wake_concerned(store, id, item);
        } else if self.is_served(id) {
            self.review_roominess(store, id);
        }
    }

    fn wake_concerned(&mut self, store: &Store, id: ContainerId, item: Option<ItemId>) {
        self.wake_fed(store, id, item);
        let is_served = self.is_served(id);
        if let Some(end) = End::of(store, id).filter(|end| is_served || end.is_source()) {
            match item {
                Some(item) => self.stir(item, end.at),
                None if self.watch.by_sort.len() == 0 => {}
                None => {
                    for item in self.items_in(id).to_vec() {
                        self.stir(item, end.at);
                    }
                }
            }
        }
        if !is_served {
            return;
        }
        let stays_roomy = self.review_roominess(store, id);
        let Some(item) = item else {
            for bench in Vec::from_iter(self.benches_at(id)) {
                self.wake_bench(bench);
            }
            return;
        };
        let input = &self.inputs[&id];
        if input.mixed_bills > 0 || !input.attentive.is_empty() {
            self.wake_users(store, id, item);
        }
        if !stays_roomy {
            self.wake_attentive(id);
        }
    }

    /// Wakes what a change to an item in an input concerns, by way of the bills that use it.
    fn wake_users(&mut self, store: &Store, id: ContainerId, item: ItemId) {
        for bench in self.users(id, item).collect::<SmallVec<[_; 2]>>() {
            for place in 0..self.posts[&bench].post.bills.len() {
                let bill = &self.posts[&bench].post.bills[place];
                if !bill.uses(item) {
                    continue;
                }
                let (born, is_mixed) = (bill.born, bill.is_mixed());
                if self.inputs[&id].attentive.contains(&born) {
                    self.wake_all([born]);
                }
                // The input's other items may now make up a unit, or no longer do.
                if is_mixed {
                    self.stir_lines(store, id, bench, place);
                }
            }
        }
    }

    /// Notes whether an input is roomy, and says whether it both is and was.
    pub(super) fn review_roominess(&mut self, store: &Store, id: ContainerId) -> bool {
        let is_roomy = self.is_roomy(store, id);
        self.inputs
            .get_mut(&id)
            .is_some_and(|input| std::mem::replace(&mut input.was_roomy, is_roomy))
            && is_roomy
    }

    /// Wakes the bills that counted on a source for what it can no longer spare.
    fn wake_fed(&mut self, store: &Store, id: ContainerId, item: Option<ItemId>) {
        if !self.watch.by_source.contains_key(&id) {
            return;
        }
        let Some(item) = item else {
            let all = self.watch.by_source.remove(&id).into_iter().flat_map(FxHashMap::into_values);
            return self.wake_all(all.flatten());
        };
        // The container has just been read, and the lists have not, so it is asked first.
        if store.containers.contains(id) && self.surplus(store, id, &Stack::plain(item, 1)) > 0 {
            return;
        }
        if let Some(bills) = self.watch.by_source[&id].get(&item) {
            self.wake_all(bills.iter().copied().collect::<Vec<_>>());
        }
    }

    /// Whether every hungry bill waits for something, or has been woken.
    pub(super) fn watch_is_true(&self) -> bool {
        let posts =
            self.posts.values().map(|posted| &posted.post).filter(|post| post.input.is_some());
        let hungry = posts.flat_map(|post| &post.bills).filter(|bill| bill.is_hungry());
        let woken: FxHashSet<_> =
            self.watch.woken.iter().map(|Reverse((since, born, ..))| (*since, *born)).collect();
        let (waiting, others): (Vec<_>, Vec<_>) =
            hungry.partition(|bill| self.watch.waiting.contains_key(&bill.born));
        others.iter().all(|bill| woken.contains(&(bill.since, bill.born)))
            && [self.watch.waiting.len(), self.watch.by_place.len()] == [waiting.len(); 2]
    }
}
