//! The short way for the commonest change: a plain stack that goes into, or comes out of, one slot
//! of an ordinary container.
//!
//! Each function does exactly what the general one would, or does nothing and says so. None can
//! fail half-way, so none needs a transaction.

use super::slots::Cell;
use super::{ContainerState, Direction, Store, Undo};
use crate::base::{ContainerId, ItemId, Stack};
use crate::content::{Item, Selection};
use crate::world::events::Reason;
use crate::world::{Change, EventKind, Topic};

impl Store {
    /// The container and the item, if neither has a rule beyond slots and weight.
    #[inline(always)]
    fn ordinary(&self, id: ContainerId, item: ItemId) -> Option<(&ContainerState, &Item)> {
        let (container, item) = (self.containers.get(id)?, &self.world.content[item]);
        let simple = item.container.is_none() && item.spoils.is_none() && !item.placeholder;
        (simple && container.spec.ordinary && !container.is_item() && container.slots.all_plain())
            .then_some((container, item))
    }

    /// How many of an item would enter, if that is plain arithmetic.
    #[inline]
    pub(super) fn plain_room(&self, id: ContainerId, item: ItemId) -> Option<u64> {
        let (container, item) = self.ordinary(id, item)?;
        let room = container.slots.plain_room(item.id, item.stack, container.spec.slots);
        let spare = container.spec.max_weight.saturating_sub(container.weight);
        let unit = item.weight.magnitude();
        Some(if room.saturating_mul(unit) <= spare { room } else { spare / unit })
    }

    #[inline(always)]
    pub(super) fn put_plain(&mut self, id: ContainerId, item: ItemId, count: u64) -> Option<()> {
        let (container, item) = self.ordinary(id, item)?;
        let (slots, full) = (&container.slots, item.stack);
        let slot = slots.first_open(item.id, full).unwrap_or_else(|| slots.next_empty(0));
        let (old, weight) = (slots.cell(slot).count, item.weight.magnitude().checked_mul(count)?);
        let fits = slot < container.spec.slots
            && (1..=u64::from(full - old)).contains(&count)
            && weight <= container.spec.max_weight.saturating_sub(container.weight);
        let new = Cell { item: item.id, count: old.wrapping_add(count as u32) };
        if !fits {
            return None;
        }
        self.set_count(id, slot, old, new, weight);
        Some(())
    }

    #[inline(always)]
    pub(super) fn take_plain(&mut self, id: ContainerId, item: ItemId, count: u64) -> Option<()> {
        let (container, item) = self.ordinary(id, item)?;
        let slot = container.slots.first_holding(item.id)?;
        let old = container.slots.cell(slot).count;
        let (new, weight) = (
            Cell { item: item.id, count: old.wrapping_sub(count as u32) },
            item.weight.magnitude().wrapping_mul(count),
        );
        if count == 0 || count > old.into() {
            return None;
        }
        self.set_count(id, slot, old, new, weight.wrapping_neg());
        Some(())
    }

    #[inline(always)]
    fn set_count(&mut self, id: ContainerId, slot: u32, old: u32, new: Cell, gain: u64) {
        let stack = |count: u32| (count > 0).then(|| Stack::plain(new.item, count.into()));
        let container = &mut self.containers[id];
        container.slots.set_count(&self.world.content, slot, new);
        container.weight = container.weight.wrapping_add(gain);
        container.revision = container.revision.wrapping_add(1);
        self.undo.push(Undo::Slot(id, slot, stack(old), 0));
        self.world.changes.push(if new.count > old {
            Change::Gained(id, new.item)
        } else {
            Change::Lost(id, new.item)
        });
        self.world.emit(Topic::Slots, id, || EventKind::SlotChanged {
            slot,
            stack: stack(new.count),
            turns: 0,
        });
    }

    pub(super) fn add_plain(&mut self, id: ContainerId, what: &Selection) -> Option<()> {
        let item = what.only_item()?;
        self.put_plain(id, item, what.count)
            .map(|()| self.book(item, Direction::In, Reason::Added, what.count))
    }

    pub(super) fn remove_plain(&mut self, id: ContainerId, what: &Selection) -> Option<()> {
        let item = what.only_item()?;
        self.take_plain(id, item, what.count)
            .map(|()| self.book(item, Direction::Out, Reason::Removed, what.count))
    }
}
