//! Addressing one stack, in a slot or on the ground, and what can be done to it.

use super::Store;
use super::layout::Layout;
use crate::base::{ActorId, Cause, ContainerId, Error, GroundId, Position, Result, Stack};
use crate::world::events::Reason;

/// One slot of a container, counted from 0. In a grid, a stack's slot is the first cell that it
/// covers in reading order: row × width + column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub(crate) container: ContainerId,
    pub(crate) index: u32,
}

impl ContainerId {
    /// One of its slots.
    pub fn slot(self, index: u32) -> Slot {
        Slot { container: self, index }
    }
}

impl Slot {
    /// Its container.
    pub fn container(self) -> ContainerId {
        self.container
    }

    /// Its number.
    pub fn index(self) -> u32 {
        self.index
    }

    /// As a target in a grid, after that many quarter turns clockwise.
    pub fn turned(self, turns: u8) -> Target {
        Target::Slot(self, Some(turns % 4))
    }
}

/// Where one stack is. A [`Slot`] or a [`GroundId`] converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spot {
    /// In a container.
    Slot(Slot),
    /// On the ground.
    Ground(GroundId),
}

/// Where a stack should go. A [`ContainerId`], a [`Slot`] or a [`Position`] converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Wherever it fits, as when adding.
    Container(ContainerId),
    /// An empty slot or one with an equal stack. In a grid it is turned as given, else as needed.
    Slot(Slot, Option<u8>),
    /// The ground.
    Ground(Position),
    /// The ground at an actor's feet, where its own magnet leaves it for a moment.
    DroppedBy(ActorId),
}

impl From<Slot> for Spot {
    fn from(slot: Slot) -> Self {
        Self::Slot(slot)
    }
}

impl From<GroundId> for Spot {
    fn from(id: GroundId) -> Self {
        Self::Ground(id)
    }
}

impl From<ContainerId> for Target {
    fn from(id: ContainerId) -> Self {
        Self::Container(id)
    }
}

impl From<Slot> for Target {
    fn from(slot: Slot) -> Self {
        Self::Slot(slot, None)
    }
}

impl From<Position> for Target {
    fn from(at: Position) -> Self {
        Self::Ground(at)
    }
}

impl Store {
    /// What is in a caller's slot, which may be empty.
    pub fn slot(&self, Slot { container: id, index }: Slot) -> Result<Option<Stack>> {
        let container = self.open(id)?;
        if index >= container.spec.slots {
            return Err(Cause::UnknownSlot {
                container: self.label(id),
                slot: index,
                slots: container.spec.slots,
            }
            .into());
        }
        Ok(container.slots.get(index))
    }

    /// The stack at a caller's spot.
    pub fn peek(&self, spot: Spot) -> Result<Stack> {
        match spot {
            Spot::Ground(id) => match self.ground.get(id) {
                Some(ground) => Ok(ground.stack.clone()),
                None => Err(Cause::Gone { what: self.world.directory.label(id) }.into()),
            },
            Spot::Slot(slot) => (self.slot(slot)?).ok_or_else(|| {
                Cause::EmptySlot { container: self.label(slot.container), slot: slot.index }.into()
            }),
        }
    }

    /// Takes exactly `count`, or the whole stack, in hand. Also tells where that was.
    pub fn take_spot(&mut self, spot: Spot, count: Option<u64>) -> Result<(Stack, super::Place)> {
        let stack = self.peek(spot)?;
        let wanted = count.unwrap_or(stack.count);
        if wanted == 0 {
            return Err(Error::invalid("the count must be at least 1"));
        } else if wanted > stack.count {
            let item = self.world.content[stack.item].name.clone();
            return Err(Cause::MissingItems { item, wanted, available: stack.count }.into());
        }
        Ok(match spot {
            Spot::Slot(slot) => {
                self.take_slot(slot.container, slot.index, wanted);
                (stack.with_count(wanted), slot.container.into())
            }
            Spot::Ground(id) => {
                let at = self.ground[id].at;
                (self.take_ground(id, wanted), at.into())
            }
        })
    }

    fn shared_with(&self, from: Spot, to: ContainerId) -> Result<Option<ContainerId>> {
        self.open(to)?;
        Ok(if let Spot::Slot(from) = from { self.common(from.container, to) } else { None })
    }

    /// Moves exactly `count`, or the whole stack.
    pub fn move_stack(&mut self, from: Spot, to: Target, count: Option<u64>) -> Result<()> {
        self.peek(from)?;
        match to {
            Target::Container(id) => {
                let within = self.shared_with(from, id)?;
                let (stack, _) = self.take_spot(from, count)?;
                self.put_within(id, &[stack], within)
            }
            Target::Slot(slot, turns) => {
                self.slot(slot)?;
                let within = self.shared_with(from, slot.container)?;
                let (stack, _) = self.take_spot(from, count)?;
                if matches!(from, Spot::Slot(from) if from.container == slot.container) {
                    return self.place_at(slot.container, slot.index, turns, stack);
                }
                self.put_at(slot.container, slot.index, turns, stack, within)
            }
            Target::Ground(at) => {
                self.world.check_position(at)?;
                let (stack, _) = self.take_spot(from, count)?;
                self.lay(stack, at);
                Ok(())
            }
            Target::DroppedBy(actor) => {
                let at = self.world.actors.find(actor)?.at;
                let (stack, _) = self.take_spot(from, count)?;
                self.lay_as(stack, at.into(), |ground| ground.dropper = Some(actor));
                Ok(())
            }
        }
    }

    /// Puts all of a stack into one slot, by every rule.
    pub(super) fn put_at(
        &mut self,
        id: ContainerId,
        slot: u32,
        turns: Option<u8>,
        stack: Stack,
        within: Option<ContainerId>,
    ) -> Result<()> {
        self.check_filters(id, &stack)?;
        self.check_slot_filter(id, slot, &stack)?;
        self.check_rules(id, std::slice::from_ref(&stack), within)?;
        self.place_at(id, slot, turns, stack)
    }

    pub(super) fn check_slot_filter(
        &self,
        id: ContainerId,
        slot: u32,
        stack: &Stack,
    ) -> Result<()> {
        if self.containers[id].spec.slot_accepts(&self.world.content, slot, stack) {
            return Ok(());
        }
        let item = self.world.content[stack.item].name.clone();
        Err(Cause::NotAccepted {
            container: format!("slot {slot} of {}", self.label(id)).into(),
            item,
        }
        .into())
    }

    /// Puts all of a stack into one slot, by the rules of that slot alone.
    pub(super) fn place_at(
        &mut self,
        id: ContainerId,
        slot: u32,
        turns: Option<u8>,
        stack: Stack,
    ) -> Result<()> {
        self.check_slot_filter(id, slot, &stack)?;
        let (content, container) = (&self.world.content, &self.containers[id]);
        let full = u64::from(content[stack.item].stack);
        let old = container.slots.get(slot);
        let (room, turns) = match &old {
            Some(old) if old.stacks_with(&stack) => {
                (full.saturating_sub(old.count), container.slots.turns(slot))
            }
            Some(_) => (0, 0),
            None if container.spec.grid.is_none() => (full, 0),
            None => {
                let mut layout = Layout::of(content, &container.spec, &container.slots);
                let mut choices = turns.map_or(0..=3, |turns| turns % 4..=turns % 4);
                let found = choices
                    .find(|turns| layout.take(content, &container.spec, &stack, slot, *turns));
                found.map_or((0, 0), |turns| (full, turns))
            }
        };
        if stack.count > room {
            return Err(self.no_space_at(id, slot, &stack, room));
        }
        let new = old.map_or_else(|| stack.clone(), |old| self.merged(old, &stack, stack.count));
        self.set_slot(id, slot, Some(new), turns);
        Ok(())
    }

    /// Moves as many of a stack as fit into a container. If none does, the error says why.
    pub fn quick_transfer(&mut self, from: Spot, to: ContainerId) -> Result<u64> {
        let stack = self.peek(from)?;
        let within = self.shared_with(from, to)?;
        let moved = match from {
            Spot::Slot(slot) => self.transfer_slot(slot.container, slot.index, to, u64::MAX)?,
            Spot::Ground(id) => {
                let count = self.room(to, &stack, &[])?.min(stack.count);
                if count > 0 {
                    let taken = self.take_ground(id, count);
                    self.put(to, &[taken])?;
                }
                count
            }
        };
        if moved > 0 {
            return Ok(moved);
        }
        // The rule that stops even one is the real cause; the numbers are for the whole stack.
        let refusal = |count| self.refusal_within(to, &stack.with_count(count), within);
        let (whole, one) = (refusal(stack.count), refusal(1));
        Err(if whole.code() == one.code() { whole } else { one })
    }

    /// Moves `count` of a stack into an empty slot of its own container.
    pub fn split(&mut self, from: Slot, count: u64) -> Result<Slot> {
        let stack = self.peek(from.into())?.with_count(count);
        let (content, container) = (&self.world.content, &self.containers[from.container]);
        let vacant = if container.spec.is_uniform() {
            let slot = container.slots.next_empty(0);
            (slot < container.spec.slots).then_some((slot, 0))
        } else {
            let mut layout = Layout::of(content, &container.spec, &container.slots);
            layout.take_next(content, &container.spec, &stack, &mut Default::default())
        };
        let Some((index, turns)) = vacant else {
            let wording = format!("{} has no empty slot to split into", self.label(from.container));
            return Err(self.no_space(from.container, &stack, 0).worded(wording));
        };
        let to = from.container.slot(index);
        self.move_stack(from.into(), to.turned(turns), Some(count))?;
        Ok(to)
    }

    /// Moves as many of a stack as fit onto an equal one, or into an empty slot.
    pub fn merge(&mut self, from: Spot, onto: Slot) -> Result<u64> {
        let stack = self.peek(from)?;
        let held = self.slot(onto)?.map_or(0, |old| old.count);
        let mut room = u64::from(self.world.content[stack.item].stack).saturating_sub(held);
        if !matches!(from, Spot::Slot(from) if from.container == onto.container) {
            room = room.min(self.allowance(
                onto.container,
                &stack,
                self.shared_with(from, onto.container)?,
            )?);
        }
        let count = room.clamp(1, stack.count);
        self.move_stack(from, onto.into(), Some(count))?;
        Ok(count)
    }

    /// Changes the data or durability of a whole stack where it is, unless that change is what
    /// makes it break the rules there.
    pub fn edit_stack(&mut self, spot: Spot, edit: impl FnOnce(&mut Stack)) -> Result<()> {
        let old = self.peek(spot)?;
        let mut stack = old.clone();
        edit(&mut stack);
        match spot {
            Spot::Ground(id) => {
                self.edit_ground(id, |ground| ground.stack = stack);
                Ok(())
            }
            Spot::Slot(Slot { container, index }) => {
                let turns = self.containers[container].slots.turns(index);
                let mut judge = |stack: &Stack| {
                    self.dry_run(|store| {
                        store.set_slot(container, index, None, 0);
                        store.put_at(container, index, Some(turns), stack.clone(), Some(container))
                    })
                };
                if let Err(refusal) = judge(&stack)
                    && judge(&old).is_ok()
                {
                    return Err(refusal);
                }
                self.set_slot(container, index, Some(stack), turns);
                Ok(())
            }
        }
    }

    /// At 0 the stack breaks.
    pub fn set_durability(&mut self, spot: Spot, left: u32) -> Result<()> {
        let item = &self.world.content[self.peek(spot)?.item];
        let full = item
            .durability
            .ok_or_else(|| Error::invalid(format!("{} has no durability", item.name)))?;
        if left > full {
            return Err(Error::invalid(format!(
                "the durability of {} is {full} at most, not {left}",
                item.name
            )));
        } else if left > 0 {
            return self.edit_stack(spot, |stack| {
                stack.edit(|extra| extra.durability = (left < full).then_some(left))
            });
        }
        let (stack, place) = self.take_spot(spot, None)?;
        self.discard(stack, Reason::WornOut, place);
        Ok(())
    }
}
