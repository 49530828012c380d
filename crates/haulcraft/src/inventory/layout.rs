//! Where a new stack can go in a container whose slots are not all alike: a grid, equipment, or
//! slots with their own filters.

use super::Slots;
use crate::base::{Stack, limits};
use crate::content::{ContainerSpec, Content};

/// Which slots are taken, by the stacks that are there and by those being planned.
pub(crate) struct Layout {
    taken: [u64; limits::SPECIAL_SLOTS as usize / 64],
}

/// How far the search for one stack's places has come. Taking places frees none, so it never
/// has to look back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    slot: u32,
    turns: u8,
}

impl Layout {
    pub fn of(content: &Content, spec: &ContainerSpec, slots: &Slots) -> Self {
        let mut layout = Self::empty();
        for (slot, stack) in slots.iter() {
            layout.take(content, spec, &stack, slot, slots.turns(slot));
        }
        layout
    }

    pub fn empty() -> Self {
        Self { taken: [0; _] }
    }

    /// Takes the slots that `stack` would cover there, if all are free and inside.
    pub fn take(
        &mut self,
        content: &Content,
        spec: &ContainerSpec,
        stack: &Stack,
        slot: u32,
        turns: u8,
    ) -> bool {
        match (spec.grid, &content[stack.item].shapes) {
            (Some(grid), Some(shapes)) => shapes[usize::from(turns % 4)]
                .slots(grid, slot)
                .is_some_and(|slots| self.take_all(slots)),
            _ => slot < spec.slots && self.take_all([slot].into_iter()),
        }
    }

    fn take_all(&mut self, slots: impl Iterator<Item = u32> + Clone) -> bool {
        let bit = |slot: u32| (slot as usize / 64, 1 << (slot % 64));
        let free = slots.clone().map(bit).all(|(word, bit)| self.taken[word] & bit == 0);
        if free {
            for (word, bit) in slots.map(bit) {
                self.taken[word] |= bit;
            }
        }
        free
    }

    /// Takes the first free place for `stack`, turning it only if it fits nowhere as it is.
    pub fn take_next(
        &mut self,
        content: &Content,
        spec: &ContainerSpec,
        stack: &Stack,
        cursor: &mut Cursor,
    ) -> Option<(u32, u8)> {
        let turnable = spec.grid.is_some() && content[stack.item].shapes.is_some();
        while cursor.turns < if turnable { 4 } else { 1 } {
            let Cursor { slot, turns } = *cursor;
            *cursor = if slot + 1 < spec.slots {
                Cursor { slot: slot + 1, turns }
            } else {
                Cursor { slot: 0, turns: turns + 1 }
            };
            if spec.slot_accepts(content, slot, stack)
                && self.take(content, spec, stack, slot, turns)
            {
                return Some((slot, turns));
            }
        }
        None
    }

    /// Takes up to `most` places for `stack`, and says how many it found.
    pub fn take_many(
        &mut self,
        content: &Content,
        spec: &ContainerSpec,
        stack: &Stack,
        most: u64,
    ) -> u64 {
        let mut cursor = Cursor::default();
        (0..most).map_while(|_| self.take_next(content, spec, stack, &mut cursor)).count() as u64
    }
}
