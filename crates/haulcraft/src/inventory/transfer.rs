//! Putting stacks into containers, taking them out, and the adds, removes and moves made of that.
//!
//! A function here that fails may leave half of its change: callers run it in a transaction.

use smallvec::SmallVec;

use super::layout::{Cursor, Layout};
use super::{Direction, Place, Store};
use crate::base::{Cause, ContainerId, ErrorCode, Result, Stack};
use crate::content::Selection;
use crate::world::events::Reason;

/// Past this many, counting the room first is cheaper than filling slots in vain.
const MANY_STACKS: u64 = 64;

/// A few stacks in hand.
pub(crate) type Stacks = SmallVec<[Stack; 2]>;

impl Store {
    /// Tops up equal stacks, then fills the lowest empty slots, with up to `count` of `stack`.
    /// Returns how many found a slot. Only the slots' own filters are obeyed.
    #[inline]
    pub fn fill(&mut self, id: ContainerId, stack: &Stack, count: u64) -> u64 {
        let full = self.world.content[stack.item].stack;
        let (mut left, mut from) = (count, 0);
        while left > 0
            && let slots = &self.containers[id].slots
            && let Some((slot, room)) = slots.next_open(stack, full, from)
        {
            let moved = left.min(room.into());
            let merged = slots.get(slot).map(|old| self.merged(old, stack, moved));
            self.set_slot(id, slot, merged, slots.turns(slot));
            (left, from) = (left - moved, slot + 1);
        }
        if left > 0 && !self.containers[id].spec.is_uniform() {
            return count - self.fill_layout(id, stack, left);
        }
        from = 0;
        while left > 0
            && let slot = self.containers[id].slots.next_empty(from)
            && slot < self.containers[id].spec.slots
        {
            let moved = left.min(full.into());
            self.set_slot(id, slot, Some(stack.with_count(moved)), 0);
            (left, from) = (left - moved, slot + 1);
        }
        count - left
    }

    /// Like `fill` with all of `stack`, but may only count if the caller is bound to undo it.
    #[inline]
    fn fill_whole(&mut self, id: ContainerId, stack: &Stack) -> u64 {
        if stack.count > MANY_STACKS * u64::from(self.world.content[stack.item].stack)
            && let room = self.slot_room(id, stack, &[])
            && room < stack.count
        {
            return room;
        }
        self.fill(id, stack, stack.count)
    }

    /// Returns how many of `left` found no place.
    fn fill_layout(&mut self, id: ContainerId, stack: &Stack, mut left: u64) -> u64 {
        let spec = self.containers[id].spec.clone();
        let mut layout = Layout::of(&self.world.content, &spec, &self.containers[id].slots);
        let mut cursor = Cursor::default();
        while left > 0
            && let Some((slot, turns)) =
                layout.take_next(&self.world.content, &spec, stack, &mut cursor)
        {
            let moved = left.min(self.world.content[stack.item].stack.into());
            self.set_slot(id, slot, Some(stack.with_count(moved)), turns);
            left -= moved;
        }
        left
    }

    /// Puts all of the stacks in, or refuses by the first rule that they break together and leaves
    /// them in hand.
    #[inline]
    pub fn put(&mut self, id: ContainerId, stacks: &[Stack]) -> Result<()> {
        self.put_within(id, stacks, None)
    }

    /// Like `put`, for stacks that came from inside the container `within`.
    #[inline]
    pub(super) fn put_within(
        &mut self,
        id: ContainerId,
        stacks: &[Stack],
        within: Option<ContainerId>,
    ) -> Result<()> {
        if let [Stack { item, count, extra: None }] = stacks
            && self.put_plain(id, *item, *count).is_some()
        {
            return Ok(());
        }
        let mark = self.mark();
        for (index, stack) in stacks.iter().enumerate().filter(|(_, stack)| stack.count > 0) {
            let refusal = match self.allowance(id, stack, within) {
                Ok(allowed) if allowed >= stack.count => match self.fill_whole(id, stack) {
                    placed if placed == stack.count => continue,
                    placed => self.no_space_after(id, stacks[..index].iter(), stack, placed),
                },
                _ => self.refusal_within(id, stack, within),
            };
            self.roll_back(mark);
            return self.check_rules(id, stacks, within).and(Err(refusal));
        }
        Ok(())
    }

    /// Puts in as many of `stack` as the rules allow, and says how many. The rest stays in hand.
    /// It fails only where no count is the answer: a stale handle, escrow, a failing seam.
    pub fn put_some(&mut self, id: ContainerId, stack: &Stack) -> Result<u64> {
        self.put_some_within(id, stack, None)
    }

    fn put_some_within(
        &mut self,
        id: ContainerId,
        stack: &Stack,
        within: Option<ContainerId>,
    ) -> Result<u64> {
        if stack.extra.is_none() && self.put_plain(id, stack.item, stack.count).is_some() {
            return Ok(stack.count);
        }
        match self.allowance(id, stack, within) {
            Ok(allowed) => Ok(self.fill(id, stack, allowed.min(stack.count))),
            Err(error) if matches!(error.code(), ErrorCode::Cycle | ErrorCode::TooDeep) => Ok(0),
            Err(error) => Err(error),
        }
    }

    /// Puts in what fits, if the container still exists, and lets the rest fall at `place`.
    pub fn put_or_lay(&mut self, id: ContainerId, stack: Stack, place: Place) {
        let placed = self.put_some(id, &stack).unwrap_or(0);
        if placed < stack.count {
            self.lay(stack.with_count(stack.count - placed), place);
        }
    }

    /// Takes up to `count` out of an occupied slot, in hand.
    #[inline]
    pub fn take_slot(&mut self, id: ContainerId, slot: u32, count: u64) -> Option<Stack> {
        if count == 0 {
            return None;
        }
        let slots = &self.containers[id].slots;
        let mut stack = slots.get(slot)?;
        let rest = (count < stack.count).then(|| stack.with_count(stack.count - count));
        stack.count = stack.count.min(count);
        self.set_slot(id, slot, rest, slots.turns(slot));
        Some(stack)
    }

    /// Takes up to `count` that match and pass `wanted`, lowest slots first, and says how many.
    #[inline]
    pub fn take(
        &mut self,
        id: ContainerId,
        selection: &Selection,
        count: u64,
        wanted: impl Fn(&Stack) -> bool,
        taken: &mut Stacks,
    ) -> u64 {
        let (mut left, mut from) = (count, 0);
        while left > 0
            && let Some(slot) = self.containers[id].slots.next_holding(selection, from)
        {
            from = slot + 1;
            let held = self.containers[id].slots.get(slot);
            if held
                .is_some_and(|held| selection.matches(&self.world.content, &held) && wanted(&held))
                && let Some(stack) = self.take_slot(id, slot, left)
            {
                left -= stack.count;
                // Perishables stay apart, so that how their ages round is the same however the
                // ages came to be.
                let keeps = stack.extra().freshness.is_none();
                match taken.last_mut() {
                    Some(last) if keeps && last.item == stack.item && last.extra == stack.extra => {
                        last.count += stack.count
                    }
                    _ => taken.push(stack),
                }
            }
        }
        count - left
    }

    /// Takes up to `load` in hand: stacks that are equal to it, lowest slots or oldest first.
    #[inline]
    pub fn take_alike(&mut self, from: ContainerId, load: &Stack) -> Stacks {
        let mut taken = Stacks::new();
        if load.extra.is_none() && self.take_plain(from, load.item, load.count).is_some() {
            taken.push(load.clone());
        } else if self.goes_by_age(load) {
            let mut left = load.count;
            for (_, slot, count) in self.by_age(from, load) {
                taken.extend(self.take_slot(from, slot, left));
                left = left.saturating_sub(count);
            }
        } else {
            let what = Selection::of(load.item, load.count);
            self.take(from, &what, load.count, |stack| stack.stacks_with(load), &mut taken);
        }
        taken
    }

    /// Takes all of the selection out of the containers in turn, or refuses with `missing_items`.
    /// They may by now be inside an item that is in hand.
    #[inline]
    fn take_exactly(
        &mut self,
        from: &[ContainerId],
        selection: &Selection,
        taken: &mut Stacks,
    ) -> Result<()> {
        let mut available = 0;
        for id in from {
            available += self.take(*id, selection, selection.count - available, |_| true, taken);
        }
        if available < selection.count {
            let item = selection.label(&self.world.content);
            return Err(Cause::MissingItems { item, wanted: selection.count, available }.into());
        }
        Ok(())
    }

    /// Takes everything in hand, lowest slot first.
    pub fn empty_out(&mut self, id: ContainerId) -> Vec<Stack> {
        let occupied: Vec<_> = self.containers[id].slots.iter().map(|(slot, _)| slot).collect();
        occupied.into_iter().filter_map(|slot| self.set_slot(id, slot, None, 0)).collect()
    }

    /// Brings new items into a container: all of them, or with `partial` as many as fit.
    #[inline]
    pub fn add(&mut self, id: ContainerId, items: &[Selection], partial: bool) -> Result<u64> {
        self.open(id)?;
        let mut stacks = Stacks::new();
        for selection in items {
            let mut stack = self.sample(selection)?;
            if partial {
                stack.count = self.put_some(id, &stack)?;
            }
            self.book(stack.item, Direction::In, Reason::Added, stack.count);
            if stack.count > 0 {
                stacks.push(stack);
            }
        }
        if !partial {
            self.put(id, &stacks)?;
        }
        Ok(total(&stacks))
    }

    /// Takes items out of the economy: all of them, or with `partial` as many as are there.
    #[inline]
    pub fn remove(
        &mut self,
        from: &[ContainerId],
        items: &[Selection],
        partial: bool,
    ) -> Result<u64> {
        from.iter().try_for_each(|id| self.open(*id).map(drop))?;
        let mut removed = 0_u64;
        for selection in items {
            let mut available = 0;
            for id in from {
                // A source may have been inside an item that is now removed.
                if !self.containers.contains(*id) {
                    continue;
                }
                let mut taken = Stacks::new();
                available +=
                    self.take(*id, selection, selection.count - available, |_| true, &mut taken);
                for stack in taken {
                    self.discard(stack, Reason::Removed, *id);
                }
            }
            if available < selection.count && !partial {
                let item = selection.label(&self.world.content);
                return Err(Cause::MissingItems { item, wanted: selection.count, available }.into());
            }
            removed = removed.saturating_add(available);
        }
        Ok(removed)
    }

    /// Moves all of the items.
    pub fn transfer(
        &mut self,
        from: &[ContainerId],
        to: ContainerId,
        items: &[Selection],
    ) -> Result<u64> {
        from.iter().chain([&to]).try_for_each(|id| self.open(*id).map(drop))?;
        let within = from.iter().try_fold(to, |within, id| self.common(*id, within));
        let (mark, mut taken) = (self.mark(), Stacks::new());
        items.iter().try_for_each(|selection| self.take_exactly(from, selection, &mut taken))?;
        match self.put_within(to, &taken, within) {
            // A move within one container succeeds even if its rules now refuse the items: they
            // stay where they were.
            Err(_) if from.iter().all(|id| *id == to) => self.roll_back(mark),
            result => result?,
        }
        Ok(total(&taken))
    }

    /// Moves as many of the items as are there and fit.
    pub fn transfer_some(
        &mut self,
        from: &[ContainerId],
        to: ContainerId,
        items: &[Selection],
    ) -> Result<u64> {
        from.iter().chain([&to]).try_for_each(|id| self.open(*id).map(drop))?;
        let mut moved = 0_u64;
        for selection in items {
            let mut left = selection.count;
            // If the target is also a source, count its own items now, before others arrive and are
            // counted twice.
            let there = (from.contains(&to))
                .then(|| self.containers[to].slots.count(&self.world.content, selection));
            for (_, id) in
                from.iter().enumerate().filter(|(index, id)| !from[..*index].contains(id))
            {
                left -= match there {
                    Some(there) if *id == to => there.min(left),
                    _ => self.transfer_matching(*id, to, selection, left)?,
                };
            }
            moved = moved.saturating_add(selection.count - left);
        }
        Ok(moved)
    }

    fn transfer_matching(
        &mut self,
        from: ContainerId,
        to: ContainerId,
        selection: &Selection,
        count: u64,
    ) -> Result<u64> {
        let (mut left, mut next) = (count, 0);
        while left > 0
            && let slots = &self.containers[from].slots
            && let Some(slot) = slots.next_holding(selection, next)
            && let Some(stack) = slots.get(slot)
        {
            next = slot + 1;
            if selection.matches(&self.world.content, &stack) {
                left -= self.transfer_slot(from, slot, to, left)?;
            }
        }
        Ok(count - left)
    }

    /// Moves as many as fit, up to `count`, of what is in one slot.
    pub fn transfer_slot(
        &mut self,
        from: ContainerId,
        slot: u32,
        to: ContainerId,
        count: u64,
    ) -> Result<u64> {
        let (slots, within) = (&self.containers[from].slots, self.common(from, to));
        if from == to {
            return Ok(slots.count_in(slot).min(count));
        }
        let mark = self.mark();
        let Some(stack) = self.take_slot(from, slot, count) else { return Ok(0) };
        let moved = self.put_some_within(to, &stack, within)?;
        if moved < stack.count {
            // Done again with the right count, so that the rest is never seen to leave its slot.
            self.roll_back(mark);
            if let Some(part) = self.take_slot(from, slot, moved) {
                self.fill(to, &part, moved);
            }
        }
        Ok(moved)
    }
}

fn total(stacks: &[Stack]) -> u64 {
    stacks.iter().fold(0, |sum, stack| sum.saturating_add(stack.count))
}

/// Only commands and crafts name several sources.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::def::{ContentDef, ItemDef};
    use crate::{Container, Select};

    /// A bag that holds a pouch and 5 ore, the pouch with 2 ore, and an empty chest.
    fn bag_pouch_chest() -> (Store, [ContainerId; 3]) {
        let pouch = ItemDef::new().container(2);
        let content = ContentDef::new().item("ore", ItemDef::new()).item("pouch", pouch);
        let mut store = Store::new(content.build().unwrap(), 0);
        let bag = store.create_container(&Container::new().holds(["pouch", "5 ore"])).unwrap();
        let pouch = store.containers[bag].slots.get(0).unwrap().contents().unwrap();
        store.add(pouch, &items(&store, ["2 ore"]), false).unwrap();
        let chest = store.create_container(&Container::new()).unwrap();
        (store, [bag, pouch, chest])
    }

    fn items<const N: usize>(store: &Store, amounts: [&str; N]) -> [Selection; N] {
        amounts.map(|amount| amount.select(&store.world.content).unwrap())
    }

    #[test]
    fn a_source_counts_once_if_it_is_named_twice_or_is_the_target() {
        let (mut store, [bag, _, chest]) = bag_pouch_chest();
        let ore = items(&store, ["10 ore"]);
        let twice = store.atomically(|store| store.transfer(&[bag, bag], chest, &ore));
        assert_eq!(twice.unwrap_err().code(), ErrorCode::MissingItems);
        assert_eq!(store.transfer_some(&[bag, bag, chest], chest, &ore), Ok(5));
    }

    #[test]
    fn a_source_may_be_inside_an_item_that_moves() {
        let (mut store, [bag, pouch, chest]) = bag_pouch_chest();
        let all = items(&store, ["pouch", "7 ore"]);
        assert_eq!(store.transfer(&[bag, pouch], chest, &all), Ok(8));
    }
}
