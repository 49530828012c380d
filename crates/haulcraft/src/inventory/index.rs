//! Lets a large container count an item and find room for it without scanning its slots.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::slots::Cell;
use crate::base::ItemId;
use crate::content::Catalog;

#[derive(Clone, Debug, Default)]
pub(super) struct SlotIndex {
    /// An entry outlives its last stack, so that an item which comes back allocates nothing.
    items: FxHashMap<ItemId, Holding>,
    /// A bit for each occupied slot.
    used: Vec<u64>,
    /// How many leading words of `used` are full.
    packed: usize,
    occupied: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Holding {
    total: u64,
    /// Sorted. Items are taken from the front and added at the back, so both ends are cheap.
    slots: VecDeque<u32>,
    /// Those of `slots` that are not full.
    open: VecDeque<u32>,
}

fn set_member(sorted: &mut VecDeque<u32>, slot: u32, was: bool, is: bool) {
    if was != is {
        let place = sorted.partition_point(|other| *other < slot);
        if is {
            sorted.insert(place, slot);
        } else {
            sorted.remove(place);
        }
    }
}

fn first_from(sorted: &VecDeque<u32>, from: u32) -> Option<u32> {
    let first = *sorted.front()?;
    if first >= from {
        Some(first)
    } else {
        sorted.get(sorted.partition_point(|slot| *slot < from)).copied()
    }
}

impl SlotIndex {
    pub fn new(slots: u32) -> Self {
        Self { used: Vec::with_capacity(slots.div_ceil(64) as usize), ..Self::default() }
    }

    pub fn update(&mut self, content: &Catalog, slot: u32, old: Cell, new: Cell) {
        if old.item == new.item {
            self.recount(content, slot, old.item, old.count, new.count);
        } else {
            self.recount(content, slot, old.item, old.count, 0);
            self.recount(content, slot, new.item, 0, new.count);
        }
        if (old.count == 0) == (new.count == 0) {
            return;
        }
        let word = slot as usize / 64;
        if word >= self.used.len() {
            self.used.resize(word + 1, 0);
        }
        self.used[word] ^= 1 << (slot % 64);
        self.occupied = if new.count == 0 { self.occupied - 1 } else { self.occupied + 1 };
        self.packed = self.packed.min(word);
        while self.used.get(self.packed) == Some(&u64::MAX) {
            self.packed += 1;
        }
    }

    fn recount(&mut self, content: &Catalog, slot: u32, item: ItemId, old: u32, new: u32) {
        if old == new {
            return;
        }
        let open = 1..content[item].stack;
        let holding = self.items.entry(item).or_default();
        holding.total = holding.total - u64::from(old) + u64::from(new);
        set_member(&mut holding.slots, slot, old > 0, new > 0);
        set_member(&mut holding.open, slot, open.contains(&old), open.contains(&new));
    }

    #[inline]
    pub fn total(&self, item: ItemId) -> u64 {
        self.items.get(&item).map_or(0, |holding| holding.total)
    }

    pub fn occupied(&self) -> u32 {
        self.occupied
    }

    pub fn next_holding(&self, item: ItemId, from: u32) -> Option<u32> {
        first_from(&self.items.get(&item)?.slots, from)
    }

    pub fn next_open(&self, item: ItemId, from: u32) -> Option<u32> {
        first_from(&self.items.get(&item)?.open, from)
    }

    pub fn next_empty(&self, from: u32) -> u32 {
        let mut slot = from.max(self.packed as u32 * 64);
        while let Some(word) = self.used.get(slot as usize / 64) {
            let run = (word >> (slot % 64)).trailing_ones();
            if run == 0 {
                break;
            }
            slot += run;
        }
        slot
    }

    pub fn describes(&self, content: &Catalog, cells: &[Cell]) -> bool {
        let mut fresh = Self::default();
        cells
            .iter()
            .zip(0..)
            .for_each(|(cell, slot)| fresh.update(content, slot, Cell::default(), *cell));
        let held = self.items.iter().filter(|(_, holding)| **holding != Holding::default());
        held.clone().count() == fresh.items.len()
            && held.into_iter().all(|(item, holding)| fresh.items.get(item) == Some(holding))
            && (self.occupied, self.packed) == (fresh.occupied, fresh.packed)
            && self
                .used
                .iter()
                .enumerate()
                .all(|(i, word)| *word == fresh.used.get(i).copied().unwrap_or(0))
    }
}
