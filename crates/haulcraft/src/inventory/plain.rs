//! The short way for the commonest change: a plain stack that goes into, or comes out of, one slot
//! of an ordinary container.
//!
//! Each function does exactly what the general one would, or does nothing and says so. None is
//! left half done.

use super::slots::Recount;
use super::{ContainerState, Direction, Store, Undo};
use crate::base::{ContainerId, ItemId, Stack};
use crate::world::events::Reason;
use crate::world::{Change, EventKind, Topic};

impl ContainerState {
    /// Whether it has no rule beyond slots and weight, and holds only plain stacks.
    #[inline(always)]
    pub(super) fn is_ordinary(&self) -> bool {
        self.spec.ordinary && !self.is_item() && self.slots.all_plain()
    }

    #[inline(always)]
    fn spare_weight(&self) -> u64 {
        self.spec.max_weight.saturating_sub(self.weight)
    }
}

#[inline(always)]
fn stack_of(item: ItemId, count: u32) -> Option<Stack> {
    (count > 0).then(|| Stack::plain(item, count.into()))
}

/// A count that one slot could hold.
#[inline(always)]
fn slot_count(count: u64) -> Option<u32> {
    u32::try_from(count).ok().filter(|count| *count > 0)
}

impl Store {
    /// How many of an item would enter, if that is plain arithmetic.
    #[inline]
    pub fn plain_room(&self, id: ContainerId, item: ItemId) -> Option<u64> {
        let item = self.world.content.plain(item)?;
        let container = self.containers.get(id).filter(|found| found.is_ordinary())?;
        let room = container.slots.plain_room(item.id, item.stack.get(), container.spec.slots);
        let (spare, unit) = (container.spare_weight(), item.weight);
        Some(if room.saturating_mul(unit) <= spare { room } else { spare / unit })
    }

    pub(super) fn put_plain(&mut self, id: ContainerId, item: ItemId, count: u64) -> Option<()> {
        let recount = self.raise_count(id, item, count)?;
        self.record(id, item, recount, Change::Gained(id, item));
        Some(())
    }

    pub(super) fn take_plain(&mut self, id: ContainerId, item: ItemId, count: u64) -> Option<()> {
        let recount = self.lower_count(id, item, count)?;
        self.record(id, item, recount, Change::Lost(id, item));
        Some(())
    }

    /// Moves all of `load` from one container to another, and says whether it did.
    #[inline]
    pub fn pass_plain(&mut self, from: ContainerId, to: ContainerId, load: &Stack) -> bool {
        let pass = |store: &mut Self| {
            store.take_plain(from, load.item, load.count).ok_or(())?;
            store.put_plain(to, load.item, load.count).ok_or(())
        };
        load.extra.is_none() && self.atomically(pass).is_ok()
    }

    /// An `add` that is a whole call, and so is never taken back. The caller must commit the
    /// change that it returns.
    #[inline(always)]
    pub fn add_for_good(&mut self, id: ContainerId, item: ItemId, count: u64) -> Option<Change> {
        self.raise_count(id, item, count)?;
        self.book_for_good(item, Direction::In, Reason::Added, count);
        Some(Change::Gained(id, item))
    }

    /// Like `add_for_good`, for a `remove`.
    #[inline(always)]
    pub fn remove_for_good(&mut self, id: ContainerId, item: ItemId, count: u64) -> Option<Change> {
        self.lower_count(id, item, count)?;
        self.book_for_good(item, Direction::Out, Reason::Removed, count);
        Some(Change::Lost(id, item))
    }

    #[inline(always)]
    fn raise_count(&mut self, id: ContainerId, item: ItemId, count: u64) -> Option<Recount> {
        let (content, def) = (&self.world.content, self.world.content.plain(item)?);
        let container = self.containers.get_mut(id).filter(|found| found.is_ordinary())?;
        let weight = def.weight.checked_mul(count)?;
        if weight > container.spare_weight() {
            return None;
        }
        let recount =
            container.slots.put_plain(content, def, slot_count(count)?, container.spec.slots)?;
        container.weight += weight;
        container.revision = container.revision.wrapping_add(1);
        self.announce(id, item, recount);
        Some(recount)
    }

    #[inline(always)]
    fn lower_count(&mut self, id: ContainerId, item: ItemId, count: u64) -> Option<Recount> {
        let (content, def) = (&self.world.content, self.world.content.plain(item)?);
        let container = self.containers.get_mut(id).filter(|found| found.is_ordinary())?;
        let recount = container.slots.take_plain(content, def, slot_count(count)?)?;
        container.weight = container.weight.wrapping_sub(def.weight.wrapping_mul(count));
        container.revision = container.revision.wrapping_add(1);
        self.announce(id, item, recount);
        Some(recount)
    }

    #[inline(always)]
    fn announce(&mut self, id: ContainerId, item: ItemId, Recount { slot, new, .. }: Recount) {
        let changed = || EventKind::SlotChanged { slot, stack: stack_of(item, new), turns: 0 };
        self.world.emit(Topic::Slots, id, changed);
    }

    /// Makes it a part of the open transaction.
    #[inline(always)]
    fn record(&mut self, id: ContainerId, item: ItemId, recount: Recount, change: Change) {
        self.log(|| Undo::Slot(id, recount.slot, stack_of(item, recount.old), 0));
        self.world.changes.push(change);
    }
}
