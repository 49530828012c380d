//! The search for goods to move out of outlets, and up the ranks of storage.

use std::cmp::Reverse;

use super::search::{Class, Destination, Search, Urgency, Work};
use super::{Duty, Robots};
use crate::base::{ContainerId, RobotId, Stack, Ticks};
use crate::content::Selection;
use crate::content::def::Role;
use crate::inventory::Store;
use crate::logistics::{EVICTED, End, Lot};

impl Search<'_> {
    /// The best storage for a stack of a lot, if any is better than where that is.
    pub fn better_store(&self, lot: Lot, stack: &Stack) -> Option<Destination> {
        self.best_store(stack, lot.level, |depot| depot.role == Role::Storage)
    }

    /// The first stack of a lot that a container can spare and the robot can take to `to`.
    pub fn lot_load(
        &self,
        from: End,
        lot: Lot,
        mut to: impl FnMut(&Stack) -> Option<Destination>,
    ) -> Option<(Stack, Destination)> {
        let found = self.spare(from.depot.id, &Selection::of(lot.item, 1), |stack| {
            if Lot::of(self.store, from, &stack) != Some(lot) {
                return None;
            }
            let to = to(&stack)?;
            let count = stack.count.min(to.room).min(self.capacity(&stack));
            (count > 0).then_some((Stack { count, ..stack }, to))
        });
        let found = found?;
        (self.sees(from.depot.team) && self.gets_to(from.depot.id, from.at)).then_some(found)
    }

    fn lot_urgency(&self, from: End, born: u64, lot: Lot) -> Urgency {
        let since = self.logistics.sorted_at(from.depot.id);
        // A whole base may be waiting to be moved up, which must not hold up all else: a robot
        // takes such a move as overdue only once in each span of its patience.
        let (class, earliest) = match self.robot {
            Some((_, robot)) if lot.level != EVICTED => (Class::Rank, robot.seldom.moved_up),
            _ => (Class::Eviction, 0),
        };
        let (class, since) = match (self.overdue(since), self.overdue(earliest)) {
            (Some(since), Some(_)) => (Class::Overdue, since),
            _ => (class, Ticks::MAX),
        };
        let kind = 2 * u64::from(lot.level != EVICTED) + u64::from(!lot.is_plain);
        let (distance, line) = (self.at.squared(from.at), 4 * lot.item.index() as u64 + kind);
        Urgency { class, priority: Reverse(0), since, distance, delivery: u64::MAX, born, line }
    }

    /// The most urgent move, if it goes before `rival`.
    pub fn sorting_work(&self, rival: Option<Work>) -> Option<Work> {
        if rival.is_some() && self.overdue(0).is_none() {
            return rival;
        }
        let mut best = rival;
        for (lot, places) in self.logistics.lots() {
            if !self.logistics.may_move(lot) {
                continue;
            }
            // Plain stacks all go to one place, which is looked for only once it matters.
            let mut plain_to = None;
            places.each(self.area, |entry| {
                if matches!(plain_to, Some(None)) {
                    return;
                }
                let from = End { depot: entry.value.0, at: entry.position(self.at.space) };
                let urgency = self.lot_urgency(from, entry.born, lot);
                let to = |stack: &Stack| match lot.is_plain {
                    true => *plain_to.get_or_insert_with(|| self.better_store(lot, stack)),
                    false => self.better_store(lot, stack),
                };
                if best.as_ref().is_none_or(|best| urgency < best.urgency)
                    && let Some((load, to)) = self.lot_load(from, lot, to)
                {
                    let from = from.depot.id.into();
                    best = Some(Work { urgency, from, load, to, duty: Duty::Haul });
                }
            });
        }
        best
    }
}

impl Work {
    /// Where it moves goods from and their lot, if it moves them to better storage.
    pub(super) fn sorts(&self, store: &Store) -> Option<(End, Lot)> {
        if self.duty != Duty::Haul || self.to.wanted.is_some() {
            return None;
        }
        let from = End::of(store, self.from.typed()?)?;
        Some((from, Lot::of(store, from, &self.load)?))
    }
}

impl Robots {
    /// Notes a move that is about to begin, so that others get their turns.
    #[inline]
    pub(super) fn note_move(&mut self, store: &Store, id: RobotId, work: &Work) {
        let Some((from, lot)) = work.sorts(store) else { return };
        self.logistics.note_sorted(from.depot.id, store.world.now);
        if lot.level != EVICTED {
            self.all[id].seldom.edit(|traits| traits.moved_up = store.world.now);
        }
    }

    /// Whether a container holds goods for which there may be a better place.
    #[inline]
    pub(super) fn has_goods_to_move(&self, id: ContainerId) -> bool {
        self.logistics.lots_in(id).iter().any(|lot| self.logistics.may_move(*lot))
    }

    /// A parked robot that can move goods out of a container.
    pub(super) fn robot_to_empty(&self, scout: &Search<'_>, own: End) -> Option<RobotId> {
        let (store, lots) = (scout.store, self.logistics.lots_in(own.depot.id));
        lots.iter().filter(|lot| self.logistics.may_move(**lot)).find_map(|&lot| {
            let can = |search: &Search<'_>| {
                search.lot_load(own, lot, |stack| search.better_store(lot, stack)).is_some()
            };
            let takes = |robot| can(&self.search(store, robot)).then_some(robot);
            can(scout).then(|| self.nearest_parked(store, own.at, own.at, takes))?
        })
    }

    /// A parked robot that can move goods into a store, from the nearest place that has any.
    pub(super) fn robot_to_stock(&self, scout: &Search<'_>, own: End) -> Option<RobotId> {
        let (store, id) = (scout.store, own.depot.id);
        let fits = |lot: &Lot| {
            own.depot.role == Role::Storage
                && lot.level < own.depot.rank.into()
                && (!lot.is_plain || scout.room_in(id, &Stack::plain(lot.item, 1), false) > 0)
        };
        let found =
            self.logistics.lots().filter(|(lot, _)| fits(lot)).filter_map(|(lot, places)| {
                let (rank, robot) = places.nearest(scout.area, own.at, |entry| {
                    let from = End { depot: entry.value.0, at: entry.position(own.at.space) };
                    let can = |search: &Search<'_>| {
                        search.lot_load(from, lot, |stack| search.stock_in(own, stack)).is_some()
                    };
                    let takes = |robot| can(&self.search(store, robot)).then_some(robot);
                    can(scout).then(|| self.nearest_parked(store, from.at, own.at, takes))?
                })?;
                Some(((rank, self.all[robot].born), robot))
            });
        found.min_by_key(|(rank, _)| *rank).map(|(_, robot)| robot)
    }
}
