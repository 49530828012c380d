//! Items that requests count on. Robots, stock orders and other requests leave them alone.
//!
//! Players are not bound, so a lot may be gone until its request has looked again. None of this is
//! undone with a transaction: it changes only once nothing more can fail.

use rustc_hash::FxHashMap;

use super::Store;
use crate::base::{JobId, ObjectId, SortedSet, Stack};
use crate::content::{Content, Selection};
use crate::world::Change;

/// Some items of one kind in one place, which one request counts on.
#[derive(Clone, Debug)]
pub(crate) struct Lot {
    pub job: JobId,
    pub stack: Stack,
}

#[derive(Clone, Default)]
pub(crate) struct Reserved {
    /// By container or ground stack, then by request and kind. No list is empty.
    lots: FxHashMap<ObjectId, Vec<Lot>>,
    /// Where each request has any. No set is empty.
    places: FxHashMap<JobId, SortedSet<ObjectId>>,
}

fn search(lots: &[Lot], job: JobId, kind: &Stack) -> Result<usize, usize> {
    lots.binary_search_by(|lot| lot.job.cmp(&job).then_with(|| lot.stack.compare_kind(kind)))
}

impl Reserved {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lots.is_empty()
    }

    #[inline]
    pub fn at(&self, place: impl Into<ObjectId>) -> &[Lot] {
        if self.is_empty() { &[] } else { self.look_up(place.into()) }
    }

    fn look_up(&self, place: ObjectId) -> &[Lot] {
        self.lots.get(&place).map_or(&[], |lots| lots)
    }

    /// How many like `kind` are reserved in a place, for any request.
    #[inline]
    pub fn count(&self, place: impl Into<ObjectId>, kind: &Stack) -> u64 {
        let alike = self.at(place).iter().filter(|lot| lot.stack.stacks_with(kind));
        alike.fold(0, |sum, lot| sum.saturating_add(lot.stack.count))
    }

    /// Like `count`, for all that a selection matches.
    #[inline]
    pub fn matching(&self, content: &Content, place: impl Into<ObjectId>, of: &Selection) -> u64 {
        let matches = self.at(place).iter().filter(|lot| of.matches(content, &lot.stack));
        matches.fold(0, |sum, lot| sum.saturating_add(lot.stack.count))
    }

    /// Like `count`, for one request.
    pub fn count_for(&self, job: JobId, place: ObjectId, kind: &Stack) -> u64 {
        let lots = self.at(place);
        search(lots, job, kind).map_or(0, |index| lots[index].stack.count)
    }

    /// A request's lots, by place.
    pub fn of(&self, job: JobId) -> Vec<(ObjectId, Stack)> {
        let mut found = Vec::new();
        for place in self.places.get(&job).into_iter().flatten() {
            let own = self.at(*place).iter().filter(|lot| lot.job == job);
            found.extend(own.map(|lot| (*place, lot.stack.clone())));
        }
        found
    }

    /// The requests that have any, in no order.
    pub fn owners(&self) -> impl Iterator<Item = JobId> {
        self.places.keys().copied()
    }

    /// Reserves items that are entering a place, so that nobody has counted on them yet.
    pub fn add(&mut self, job: JobId, place: ObjectId, stack: &Stack) {
        if stack.count == 0 {
            return;
        }
        let lots = self.lots.entry(place).or_default();
        match search(lots, job, stack) {
            Ok(index) => {
                lots[index].stack.count = lots[index].stack.count.saturating_add(stack.count);
            }
            Err(index) => {
                let mut stack = stack.clone();
                stack.edit(|extra| extra.freshness = None);
                lots.insert(index, Lot { job, stack });
                self.places.entry(job).or_default().insert(place);
            }
        }
    }

    /// Forgets items that are leaving a place, and says how many of them were reserved.
    pub fn remove(&mut self, job: JobId, place: ObjectId, stack: &Stack) -> u64 {
        let Some(lots) = self.lots.get_mut(&place) else { return 0 };
        let Ok(index) = search(lots, job, stack) else { return 0 };
        let count = lots[index].stack.count.min(stack.count);
        lots[index].stack.count -= count;
        if lots[index].stack.count == 0 {
            lots.remove(index);
        }
        if lots.iter().all(|lot| lot.job != job)
            && let Some(places) = self.places.get_mut(&job)
            && places.remove(&place)
            && places.is_empty()
        {
            self.places.remove(&job);
        }
        if lots.is_empty() {
            self.lots.remove(&place);
        }
        count
    }

    /// Follows items from one place to another.
    pub fn shift(&mut self, job: JobId, [from, to]: [ObjectId; 2], stack: &Stack) {
        let count = self.remove(job, from, stack);
        self.add(job, to, &stack.with_count(count));
    }
}

impl Store {
    /// How many like `kind` are in a container or a ground stack, which may be gone.
    pub fn count_at(&self, place: ObjectId, kind: &Stack) -> u64 {
        if let Some(container) = place.typed().and_then(|id| self.containers.get(id)) {
            return container.slots.count_alike(&self.world.content, kind);
        }
        match place.typed().and_then(|id| self.ground.get(id)) {
            Some(ground) if ground.stack.stacks_with(kind) => ground.stack.count,
            _ => 0,
        }
    }

    /// Like `count_at`, less what is reserved.
    pub fn unreserved(&self, place: ObjectId, kind: &Stack) -> u64 {
        self.count_at(place, kind).saturating_sub(self.reserved.count(place, kind))
    }

    /// Reserves items where they are. To robots and orders, that is as if they had left.
    pub fn reserve(&mut self, job: JobId, place: ObjectId, stack: &Stack) {
        self.reserved.add(job, place, stack);
        self.note_reservation(place, stack, false);
    }

    /// Frees items where they are. To robots and orders, that is as if they had come.
    pub fn release(&mut self, job: JobId, place: ObjectId, stack: &Stack) {
        self.reserved.remove(job, place, stack);
        self.note_reservation(place, stack, true);
    }

    fn note_reservation(&mut self, place: ObjectId, stack: &Stack, is_freed: bool) {
        if stack.count == 0 || self.has(place) != Some(true) {
            return;
        }
        self.world.changes.extend(match place.typed() {
            Some(id) if is_freed => Some(Change::Gained(id, stack.item)),
            Some(id) => Some(Change::Lost(id, stack.item)),
            None => place.typed().map(Change::Ground),
        });
    }
}
