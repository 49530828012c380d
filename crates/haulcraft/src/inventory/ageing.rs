//! Perishables. A stack carries its own age and rate, and a timer fires when it spoils.

use std::convert::Infallible;

use super::{Direction, Place, Store};
use crate::base::{
    ContainerId, Fixed, Freshness, GroundId, ObjectId, Order, Phase, Stack, Ticks, Timer, limits,
};
use crate::content::Selection;
use crate::world::events::Reason;
use crate::world::{EventKind, Topic};

impl Store {
    /// How fast things age in a container: its own rate times those around it, and 0 in escrow.
    pub(super) fn ageing_in(&self, id: ContainerId) -> Fixed {
        if self.is_held(id) {
            return Fixed::ZERO;
        }
        let fastest = Fixed::from(limits::NUMBER as i32);
        self.outward(id)
            .fold(Fixed::ONE, |rate, id| (rate * self.containers[id].spec.spoil_rate).min(fastest))
    }

    pub(super) fn set_ageing(&self, stack: &mut Stack, rate: Fixed) {
        let rate = if self.world.content[stack.item].placeholder { Fixed::ZERO } else { rate };
        if let Some(old) = stack.extra().freshness.filter(|old| old.rate != rate) {
            let now = self.world.now;
            stack.edit(|extra| {
                extra.freshness = Some(Freshness { age: old.age_at(now), since: now, rate })
            });
        }
    }

    /// Readies a stack in hand for escrow. All that is inside it stops ageing.
    pub fn freeze(&mut self, stack: &mut Stack) {
        self.age_in_escrow(stack);
        self.arrived(stack);
    }

    /// Stops a stack from ageing, unless the content has `escrow_ages`.
    pub fn age_in_escrow(&self, stack: &mut Stack) {
        self.set_ageing(
            stack,
            if self.world.content.escrow_ages { Fixed::ONE } else { Fixed::ZERO },
        );
    }

    /// Whether the stack that spoils first must be taken first, among those of this one's item.
    #[inline]
    pub fn goes_by_age(&self, stack: &Stack) -> bool {
        self.world.content.oldest_first && self.world.content[stack.item].spoils.is_some()
    }

    /// The stacks like `kind` in a container, the first to spoil first: that tick, the slot and
    /// the count.
    pub fn by_age(&self, id: ContainerId, kind: &Stack) -> Vec<(Ticks, u32, u64)> {
        let of_item = Selection::of(kind.item, 1);
        let mut stacks = Vec::new();
        for (slot, stack) in self.containers[id].slots.matching(&self.world.content, &of_item) {
            if stack.stacks_with(kind) {
                stacks.push((self.spoils_at(&stack).unwrap_or(Ticks::MAX), slot, stack.count));
            }
        }
        stacks.order();
        stacks
    }

    /// After a container's rate, or its place among others, has changed.
    pub fn refresh_ageing(&mut self, id: ContainerId) {
        let rate = self.ageing_in(id);
        let special: Vec<_> =
            self.containers[id].slots.iter().filter(|(_, stack)| stack.extra.is_some()).collect();
        for (slot, stack) in special {
            if stack.extra().freshness.is_some_and(|freshness| freshness.rate != rate) {
                self.set_slot(id, slot, Some(stack), self.containers[id].slots.turns(slot));
            } else {
                self.arrived(&stack);
            }
        }
    }

    /// Puts every stack that is more than a count down again, after the content has changed.
    pub fn refresh_all(&mut self) {
        let special = |store: &Self, stack: &Stack| {
            stack.extra().freshness.is_some()
                || (store.world.content[stack.item].container.is_some()
                    && stack.contents().is_none())
        };
        for id in self.containers.handles().collect::<Vec<_>>() {
            let stacks: Vec<_> = self.containers[id]
                .slots
                .iter()
                .filter(|(_, stack)| special(self, stack))
                .collect();
            for (slot, stack) in stacks {
                self.set_slot(id, slot, Some(stack), self.containers[id].slots.turns(slot));
            }
        }
        for id in self.ground.handles().collect::<Vec<_>>() {
            let mut stack = self.ground[id].stack.clone();
            self.set_ageing(&mut stack, Fixed::ONE);
            self.ground[id].stack = stack;
        }
    }

    /// `onto` with `count` of `more`, its equal, added: at their mean age, rounded to older.
    #[inline]
    pub(super) fn merged(&self, mut onto: Stack, more: &Stack, count: u64) -> Stack {
        if let (Some(ours), Some(theirs)) = (onto.extra().freshness, more.extra().freshness) {
            let now = self.world.now;
            let weighted = |freshness: Freshness, count: u64| {
                u128::from(freshness.age_at(now)) * u128::from(count)
            };
            let sum = weighted(ours, onto.count) + weighted(theirs, count);
            let ticks = sum.div_ceil(u128::from(onto.count + count) * u128::from(Fixed::SCALE));
            let age = (ticks as u64).saturating_mul(Fixed::SCALE);
            onto.edit(|extra| extra.freshness = Some(Freshness { age, since: now, ..ours }));
        }
        onto.count += count;
        onto
    }

    /// The tick on which the stack spoils where it is.
    pub fn spoils_at(&self, stack: &Stack) -> Option<Ticks> {
        stack.extra().freshness?.spoils_at(self.world.content.item(stack.item).ok()?.spoils?.0)
    }

    pub fn schedule_spoiling(&mut self, stack: &Stack, object: ObjectId, born: u64, slot: u32) {
        if let Some(due) = self.spoils_at(stack) {
            self.world.schedule(due, Timer { phase: Phase::Spoiling, born, detail: slot, object });
        }
    }

    pub fn schedule_all_spoiling(&mut self) {
        let slots = self.containers.iter().flat_map(|(id, container)| {
            container
                .slots
                .iter()
                .map(move |(slot, stack)| (stack, id.into(), container.born, slot))
        });
        let ground = self
            .ground
            .iter()
            .map(|(id, ground)| (ground.stack.clone(), id.into(), ground.born, 0));
        let perishables: Vec<_> =
            slots.chain(ground).filter(|(stack, ..)| stack.extra().freshness.is_some()).collect();
        for (stack, object, born, slot) in perishables {
            self.schedule_spoiling(&stack, object, born, slot);
        }
    }

    pub fn fire_spoiling(&mut self, timer: Timer) {
        // A transaction, so that a host's rule that panics finds no stack in hand.
        let Ok(()) = self.atomically::<_, Infallible>(|store| {
            if let Some(id) = timer.object.typed() {
                store.spoil_slot(id, timer.detail);
            } else if let Some(id) = timer.object.typed() {
                store.spoil_ground(id);
            }
            Ok(())
        });
    }

    pub fn is_spoiled(&self, stack: &Stack) -> bool {
        self.spoils_at(stack).is_some_and(|due| due <= self.world.now)
    }

    fn spoil_slot(&mut self, id: ContainerId, slot: u32) {
        let stack = self.containers.get(id).and_then(|container| container.slots.get(slot));
        let Some(stack) = stack.filter(|stack| self.is_spoiled(stack) && !self.is_held(id)) else {
            return;
        };
        self.set_slot(id, slot, None, 0);
        let Some(mut remains) = self.spoil(stack, id.into(), id.into()) else { return };
        // What is left stays in its slot if it can, so that nothing jumps about in a UI.
        if self.containers[id].slots.top_up_room(&remains, self.world.content[remains.item].stack)
            == 0
            && self.atomically(|store| store.put_at(id, slot, None, remains.clone(), None)).is_ok()
        {
            remains.count = 0;
        }
        remains.count -= self.put_some(id, &remains).unwrap_or(0);
        if remains.count > 0 {
            self.lay_within(self.stacks_for_remains(), remains, id.into(), |_| {});
        }
    }

    /// How many stacks the remains of one may fall as. Spoiling needs no command, and can turn each
    /// item into a stack of its own, so on a crowded ground it makes piles.
    fn stacks_for_remains(&self) -> u64 {
        let spare = limits::SPOILED_STACKS.saturating_sub(self.ground.len() as u64);
        spare.clamp(1, limits::STACKS_PER_DROP)
    }

    fn spoil_ground(&mut self, id: GroundId) {
        let Some(ground) =
            self.ground.get(id).filter(|ground| self.is_spoiled(&ground.stack)).cloned()
        else {
            return;
        };
        let stack = self.take_ground(id, ground.stack.count);
        if let Some(remains) = self.spoil(stack, id.into(), ground.at.into()) {
            self.lay_within(self.stacks_for_remains(), remains, ground.at.into(), |new| {
                (new.team, new.forbidden) = (ground.team, ground.forbidden)
            });
        }
    }

    /// Books a spoiled stack out, and what it turns into in.
    pub fn spoil(&mut self, stack: Stack, holder: ObjectId, place: Place) -> Option<Stack> {
        let (item, count) = (stack.item, stack.count);
        self.world.emit(Topic::Items, holder, || EventKind::Spoiled { item, count });
        self.discard(stack, Reason::Spoiled, place);
        let mut remains = Stack::plain(self.world.content[item].spoils?.1?, count);
        self.freshen(&mut remains);
        self.book(remains.item, Direction::In, Reason::Spoiled, count);
        Some(remains)
    }
}
