//! Swapping, sorting and reshaping: changes that keep the items and move them about.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Slot, Slots, Store, Undo};
use crate::base::{ContainerId, Order, Result, Stack};
use crate::content::ContainerSpec;
use crate::content::def::Container;
use crate::world::{Change, EventKind, Topic};

described! {
    /// What becomes of the items that no longer fit in a container.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Overflow {
        /// The change is refused: `no_space`.
        #[default]
        Refuse,
        /// They fall to the ground.
        Drop,
    }
}

impl Store {
    /// Exchanges two slots, either of which may be empty. Each rule is judged for both sides
    /// before the next, and weight by the result.
    pub fn swap(&mut self, a: Slot, b: Slot) -> Result<()> {
        let ways = [(self.slot(a)?, b), (self.slot(b)?, a)];
        let ways = || ways.iter().filter_map(|(stack, to)| Some((stack.as_ref()?, *to)));
        if a == b {
            return Ok(());
        }
        let around = self.outward(a.container).chain(self.outward(b.container));
        let weights: Vec<_> = around.map(|id| (id, self.containers[id].weight)).collect();
        let turns = |slot: Slot| self.containers[slot.container].slots.turns(slot.index);
        let (a_turns, b_turns) = (turns(a), turns(b));
        ways()
            .filter(|(stack, _)| stack.is_unique())
            .try_for_each(|(stack, to)| self.check_nesting(to.container, stack))?;
        self.set_slot(a.container, a.index, None, 0);
        self.set_slot(b.container, b.index, None, 0);

        ways().try_for_each(|(stack, to)| self.check_slot_filter(to.container, to.index, stack))?;
        if a.container != b.container {
            ways().try_for_each(|(stack, to)| self.check_filters(to.container, stack).map(drop))?;
            ways().try_for_each(|(stack, to)| {
                self.check_limits(to.container, std::slice::from_ref(stack))
            })?;
        }
        for (id, before) in weights {
            let mut coming =
                ways().filter(|(_, to)| self.outward(to.container).any(|around| around == id));
            let after = coming.clone().fold(self.containers[id].weight, |sum, (stack, _)| {
                sum.saturating_add(self.weight_of(stack))
            });
            let most = self.containers[id].spec.max_weight;
            if after > most.max(before)
                && let Some((stack, _)) = coming.next()
            {
                return Err(self.too_heavy(id, stack, 0, after - most));
            }
        }
        ways().try_for_each(|(stack, to)| {
            let turns = if to == a { b_turns } else { a_turns };
            let as_it_was = self.place_at(to.container, to.index, Some(turns), stack.clone());
            as_it_was.or_else(|_| self.place_at(to.container, to.index, None, stack.clone()))
        })
    }

    /// Merges equal stacks and orders them by item name, in a grid largest first. If that order
    /// would not fit, nothing moves.
    pub fn sort(&mut self, id: ContainerId) -> Result<()> {
        let spec = &self.open(id)?.spec;
        if !spec.equip.is_empty() {
            return Ok(());
        }
        let grid = spec.grid.is_some();
        let mark = self.mark();
        let mut stacks = self.empty_out(id);
        let content = self.world.content.clone();
        let key = |stack: &Stack| {
            let item = &content[stack.item];
            (
                Reverse(if grid { item.cells(0).len() } else { 0 }),
                &item.name,
                Reverse(content.durability(stack)),
            )
        };
        stacks.order_by(|a, b| key(a).cmp(&key(b)).then_with(|| a.data().cmp(b.data())));
        if !stacks.iter().all(|stack| self.fill(id, stack, stack.count) == stack.count) {
            self.roll_back(mark);
        }
        Ok(())
    }

    pub fn resize(&mut self, id: ContainerId, slots: u32, overflow: Overflow) -> Result<()> {
        let spec = &self.open(id)?.spec;
        if spec.grid.is_some() || !spec.equip.is_empty() {
            let why = "has a grid or equipment slots, which `configure` changes";
            return Err(crate::base::Cause::WrongState { object: self.label(id), why }.into());
        }
        self.configure_container(id, &Container::new().slots(slots), overflow)
    }

    /// Replaces the rules of a container whose stacks are all in slots that it keeps.
    fn write_spec(&mut self, id: ContainerId, spec: Arc<ContainerSpec>) {
        let (container, slots) = (&mut self.containers[id], spec.slots);
        let old = container.spec.clone();
        if container.slots.suits(slots) {
            self.undo.push(Undo::Spec(id, old.clone(), container.revision));
        } else {
            self.undo.push(Undo::Container(id, Box::new(container.clone())));
            let held = std::mem::replace(&mut container.slots, Slots::new(slots));
            for (slot, stack) in held.iter() {
                container.slots.set(&self.world.content, slot, Some(&stack), held.turns(slot));
            }
        }
        let reaches_inside = (old.spoil_rate, old.max_weight) != (spec.spoil_rate, spec.max_weight);
        self.write_container(id, |now| {
            (now.spec, now.revision) = (spec, now.revision.wrapping_add(1))
        });
        if old.slots != slots {
            self.world.emit(Topic::Slots, id, || EventKind::Resized { slots });
        }
        self.world.changes.push(Change::Container(id));
        if reaches_inside {
            self.refresh_ageing(id);
        }
    }

    /// The slot and turns that keep each stack in its column and row, if a grid only grows.
    fn places_in_larger_grid(&self, id: ContainerId, new: &ContainerSpec) -> Vec<(u32, u8)> {
        let container = &self.containers[id];
        match (container.spec.grid, new.grid) {
            (Some(old), Some(new)) if old[0] <= new[0] && old[1] <= new[1] => {
                let moved = |slot| slot / old[0] * new[0] + slot % old[0];
                let slots = &container.slots;
                slots.iter().map(|(slot, _)| (moved(slot), slots.turns(slot))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Gives a container other rules. What it holds may stay even if it could no longer enter, but
    /// fewer or other slots make it pack its stacks towards slot 0.
    pub fn set_spec(
        &mut self,
        id: ContainerId,
        spec: Arc<ContainerSpec>,
        overflow: Overflow,
    ) -> Result<()> {
        let old = self.containers[id].spec.clone();
        let same_slots = (old.slots, old.grid, &old.equip) == (spec.slots, spec.grid, &spec.equip);
        let grows = old.slots < spec.slots
            && (old.grid, &old.equip) == (None, &spec.equip)
            && spec.grid.is_none();
        let moves = !(same_slots || grows);
        let places = if moves { self.places_in_larger_grid(id, &spec) } else { Vec::new() };
        let mut stacks = if moves { self.empty_out(id) } else { Vec::new() };

        self.write_spec(id, spec);
        for (stack, (slot, turns)) in stacks.drain(..places.len()).zip(places) {
            self.set_slot(id, slot, Some(stack), turns);
        }
        for (index, stack) in stacks.iter().enumerate() {
            match (self.fill(id, stack, stack.count), overflow) {
                (placed, _) if placed == stack.count => {}
                (placed, Overflow::Refuse) => {
                    return Err(self.no_space_after(id, stacks[..index].iter(), stack, placed));
                }
                (placed, Overflow::Drop) => self.lay(stack.with_count(stack.count - placed), id),
            }
        }
        Ok(())
    }
}
