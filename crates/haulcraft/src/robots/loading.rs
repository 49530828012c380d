//! What a robot adds to its load on the way: more of the same, and with `mixed` other items too.

use super::search::{Destination, Search, Work};
use super::{Duty, Errand};
use crate::base::{ObjectId, Stack};
use crate::content::def::Role;
use crate::inventory::Lying;
use crate::logistics::End;
use crate::world::Entry;

impl Search<'_> {
    /// The next load to fetch for an errand that has just picked one up `from` there.
    #[inline]
    pub fn next_load(&self, errand: &Errand, from: ObjectId) -> Option<Work> {
        let (_, robot) = self.robot?;
        if errand.duty != Duty::Haul {
            return None;
        }
        let alike = self.top_up(errand);
        if alike.is_some() || !robot.spec.mixed {
            return alike;
        }
        let to = End::of(self.store, errand.to)?;
        if self.store.containers[robot.cargo].vacant_slots() == 0 {
            return None;
        }
        let others = [self.more_to_move(from, to), self.more_for_wants(to), self.more_lying(to)];
        others.into_iter().flatten().min_by_key(|work| work.urgency.distance)
    }

    /// The nearest ground stack of the item that was last picked up.
    fn top_up(&self, errand: &Errand) -> Option<Work> {
        let last = errand.loads.last()?;
        let pile = self.store.piles.of(last.item)?;
        let cargo = &self.store.containers[self.robot?.1.cargo];
        let full = self.store.world.content[last.item].stack;
        let may_grow = |(_, stack): (u32, Stack)| {
            stack.item == last.item
                && stack.count < full.into()
                && self.store.piles.may_have_like(&stack)
        };
        if cargo.vacant_slots() == 0 && !cargo.slots.iter().any(may_grow) {
            return None;
        }
        let first = errand.loads.iter().find(|load| load.item == last.item)?;
        let mut refused: Option<&Stack> = None;
        let found = pile.best(
            self.area,
            self.at,
            |_| 0,
            |entry| {
                let (id, stack) = (entry.value.id, &self.store.ground[entry.value.id].stack);
                let has_no_slot =
                    cargo.vacant_slots() == 0 && cargo.slots.top_up_room(stack, full) == 0;
                if has_no_slot
                    || refused.is_some_and(|refused| refused.stacks_with(stack))
                    || (errand.wanted && self.is_second_best(errand, first, stack))
                {
                    return None;
                }
                self.clearing(id, |_| {
                    let room = self.room_in(errand.to, stack, errand.wanted);
                    if room == 0 {
                        refused.get_or_insert(stack);
                    }
                    Some(Destination { id: errand.to, room, wanted: None })
                })
            },
        );
        found.map(|(_, work)| work)
    }

    /// Whether a want is better filled with another stack: a plain one as `first` is, or an older.
    fn is_second_best(&self, errand: &Errand, first: &Stack, stack: &Stack) -> bool {
        let has_older = |(sort, want)| {
            let selection = self.logistics.selection(sort);
            selection.includes(stack.item) && self.has_older_for(want, selection, stack)
        };
        (self.store.is_plain(first) && !self.store.is_plain(stack))
            || (self.store.world.content.oldest_first
                && self.logistics.wants_at(errand.to).any(has_older))
    }

    /// The container that the errand is bound `to`, if that is as good for a stack as its `best`.
    fn as_good(&self, to: End, stack: &Stack, best: Destination) -> Option<Destination> {
        let holds = |id| self.store.containers[id].slots.total(stack.item) > 0;
        match best.wanted {
            _ if best.id == to.depot.id => Some(best),
            Some(priority) => self.want_in(to, stack).filter(|own| own.wanted >= Some(priority)),
            None if to.depot.role == Role::Storage
                && to.depot.rank == self.store.depot(best.id)?.rank
                && (holds(to.depot.id) || !holds(best.id)) =>
            {
                self.stock_in(to, stack)
            }
            None => None,
        }
    }

    /// The nearest ground stack that belongs in the same container.
    fn more_lying(&self, to: End) -> Option<Work> {
        let id = to.depot.id;
        let mut destination = self.remembering(|stack| {
            let fits = self.room_in(id, stack, true) > 0 || self.room_in(id, stack, false) > 0;
            self.as_good(to, stack, fits.then(|| self.destination(stack))??)
        });
        let clears = |entry: &Entry<Lying>| self.clearing(entry.value.id, &mut destination);
        self.store.lying.best(self.area, self.at, |_| 0, clears).map(|(_, work)| work)
    }

    /// The nearest that a provider or storage has for any of the container's wants.
    fn more_for_wants(&self, to: End) -> Option<Work> {
        let wants = self.logistics.wants_at(to.depot.id);
        let each = wants.filter_map(|(sort, want)| self.fill(want, self.logistics.selection(sort)));
        let work = each.min_by_key(|work| work.urgency.distance)?;
        Some(self.best_source(&work).unwrap_or(work))
    }

    /// Other goods to move to the same store, out of the container that the robot stands at.
    fn more_to_move(&self, from: ObjectId, to: End) -> Option<Work> {
        let from = End::of(self.store, from.typed()?)?;
        self.logistics.lots_in(from.depot.id).iter().find_map(|&lot| {
            let same = |stack: &Stack| self.as_good(to, stack, self.better_store(lot, stack)?);
            let (load, to) = self.lot_load(from, lot, same)?;
            let urgency = self.urgency(0, 0, 0, 0);
            Some(Work { urgency, from: from.depot.id.into(), load, to, duty: Duty::Haul })
        })
    }
}
