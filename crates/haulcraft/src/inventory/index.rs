//! Lets a large container count an item and find room for it without scanning its slots.

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::slot_set::{Occupancy, SlotSet};
use crate::base::{Extra, ItemId, SortedMap, Stack};
use crate::content::Content;

#[derive(Clone, Debug, Default)]
pub(super) struct SlotIndex {
    /// An entry outlives its last stack, so that an item which comes back allocates nothing.
    items: FxHashMap<ItemId, Holding>,
    /// None is empty.
    marked: SortedMap<(ItemId, Marks), Open>,
    pub occupancy: Occupancy,
}

/// All the stacks of one item.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Holding {
    total: u64,
    slots: SlotSet,
    plain: Open,
}

/// Equal stacks that are not full.
#[derive(Clone, Debug, Default, PartialEq)]
struct Open {
    slots: SlotSet,
    room: u64,
}

impl Holding {
    #[inline]
    pub fn first(&self) -> Option<u32> {
        self.slots.first()
    }

    /// The lowest plain stack that is not full.
    #[inline]
    pub fn first_open(&self) -> Option<u32> {
        self.plain.slots.first()
    }

    /// Notes that the slot held `old` plain items, and now holds `new`.
    #[inline(always)]
    pub fn recount_plain(&mut self, slot: u32, full: u32, counts: [u64; 2]) {
        self.recount(slot, counts);
        self.plain.recount(slot, full, counts);
    }

    #[inline(always)]
    fn recount(&mut self, slot: u32, [old, new]: [u64; 2]) {
        self.total = self.total - old + new;
        if (old == 0) != (new == 0) {
            self.slots.toggle(slot);
        }
    }
}

impl Open {
    #[inline(always)]
    fn recount(&mut self, slot: u32, full: u32, counts: [u64; 2]) {
        let room = |count| if count == 0 { 0 } else { u64::from(full).saturating_sub(count) };
        let (old, new) = (room(counts[0]), room(counts[1]));
        self.room = self.room - old + new;
        if (old == 0) != (new == 0) {
            self.slots.toggle(slot);
        }
    }
}

/// What keeps a stack from merging with a plain one. Its age is no part of that.
#[derive(Clone, Debug)]
struct Marks(Arc<Extra>);

impl Marks {
    #[inline]
    fn of(stack: &Stack) -> Option<Self> {
        let extra = stack.extra.as_ref()?;
        (!stack.stacks_with_plain()).then(|| Self(extra.clone()))
    }
}

impl Ord for Marks {
    fn cmp(&self, other: &Self) -> Ordering {
        let [a, b] = [self, other].map(|Self(e)| (e.durability, e.contents, e.robot, &e.data));
        a.cmp(&b)
    }
}

impl PartialOrd for Marks {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Marks {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Marks {}

impl SlotIndex {
    pub fn new(slots: u32) -> Self {
        Self { occupancy: Occupancy::with_capacity(slots), ..Self::default() }
    }

    /// Notes a slot's new stack everywhere but in `occupancy`.
    pub fn update(
        &mut self,
        content: &Content,
        slot: u32,
        old: Option<&Stack>,
        new: Option<&Stack>,
    ) {
        if let Some((old, new)) = old.zip(new).filter(|(old, new)| old.stacks_with(new)) {
            return self.recount(content, slot, old, old.count, new.count);
        }
        old.inspect(|old| self.recount(content, slot, old, old.count, 0));
        new.inspect(|new| self.recount(content, slot, new, 0, new.count));
    }

    /// Notes that the slot held `old` that are like `stack`, and now holds `new`.
    fn recount(&mut self, content: &Content, slot: u32, stack: &Stack, old: u64, new: u64) {
        let (holding, full) =
            (self.items.entry(stack.item).or_default(), content[stack.item].stack);
        let Some(marks) = Marks::of(stack) else {
            return holding.recount_plain(slot, full, [old, new]);
        };
        holding.recount(slot, [old, new]);
        if [old, new].iter().any(|count| (1..full.into()).contains(count)) {
            let key = (stack.item, marks);
            let open = self.marked.entry(key.clone()).or_default();
            open.recount(slot, full, [old, new]);
            if open.room == 0 {
                self.marked.remove(&key);
            }
        }
    }

    #[inline(always)]
    pub fn holding_mut(&mut self, item: ItemId) -> Option<&mut Holding> {
        self.items.get_mut(&item)
    }

    #[inline]
    pub fn total(&self, item: ItemId) -> u64 {
        self.items.get(&item).map_or(0, |holding| holding.total)
    }

    #[inline]
    pub fn next_holding(&self, item: ItemId, from: u32) -> Option<u32> {
        self.items.get(&item)?.slots.first_from(from)
    }

    #[inline]
    fn open(&self, stack: &Stack) -> Option<&Open> {
        match Marks::of(stack) {
            Some(marks) => self.marked.get(&(stack.item, marks)),
            None => Some(&self.items.get(&stack.item)?.plain),
        }
    }

    #[inline]
    pub fn next_open(&self, stack: &Stack, from: u32) -> Option<u32> {
        self.open(stack)?.slots.first_from(from)
    }

    pub fn top_up_room(&self, stack: &Stack) -> u64 {
        self.open(stack).map_or(0, |open| open.room)
    }

    /// `occupancy` covers the slots below `near`.
    pub fn describes(
        &self,
        content: &Content,
        stacks: impl Iterator<Item = (u32, Stack)>,
        near: u32,
    ) -> bool {
        let mut fresh = Self::default();
        for (slot, stack) in stacks {
            fresh.update(content, slot, None, Some(&stack));
            if slot < near {
                fresh.occupancy.toggle(slot);
            }
        }
        let mut held = self.items.iter().filter(|(_, holding)| **holding != Holding::default());
        held.clone().count() == fresh.items.len()
            && held.all(|(item, holding)| fresh.items.get(item) == Some(holding))
            && self.marked == fresh.marked
            && self.occupancy.equals(&fresh.occupancy)
    }
}
