//! A container's state, and the one way in which its slots change.

use std::sync::Arc;

use super::{Slots, Store, Undo};
use crate::base::{
    Cause, ContainerId, GroundId, ObjectId, ObjectKind, Position, Result, Stack, Team, Ticks,
};
use crate::content::ContainerSpec;
use crate::content::def::Role;
use crate::world::{ASIDE, Change, EventKind, Located, Topic};

#[derive(Clone, Debug)]
pub(crate) struct ContainerState {
    pub born: u64,
    pub spec: Arc<ContainerSpec>,
    /// Nothing for one in the world; else its actor, bench or robot. For an item, the container
    /// or ground stack that it is in, or itself while it is in hand or in escrow.
    pub owner: Option<ObjectId>,
    /// A robot's are at its home. An item's has no meaning: see `Store::position`.
    pub at: Position,
    pub team: Team,
    /// Of all that is in it, nested or not, in millionths.
    pub weight: u64,
    pub revision: u32,
    pub slots: Slots,
}

/// A container as the spatial indexes know it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Depot {
    pub id: ContainerId,
    /// An outlet is a `Provider` here. An actor's is that or `Private`, since robots fill those
    /// only for their wants.
    pub role: Role,
    /// 0 unless it is ranked storage.
    pub rank: i16,
    pub team: Team,
}

impl Located for Depot {
    /// Searches for supply pass over the containers that robots take nothing from.
    #[inline]
    fn since(&self) -> Ticks {
        if matches!(self.role, Role::Provider | Role::Storage) { 0 } else { ASIDE }
    }
}

impl ContainerState {
    pub fn new(
        born: u64,
        spec: Arc<ContainerSpec>,
        owner: Option<ObjectId>,
        at: Position,
        team: Team,
    ) -> Self {
        let slots = Slots::new(spec.slots);
        Self { born, slots, spec, owner, at, team, weight: 0, revision: 0 }
    }

    #[inline]
    pub fn vacant_slots(&self) -> u32 {
        self.spec.slots.saturating_sub(self.slots.occupied())
    }

    /// Whether it is the inside of an item.
    #[inline]
    pub fn is_item(&self) -> bool {
        self.owner.is_some_and(|owner| {
            owner.typed::<ContainerId>().is_some() || owner.typed::<GroundId>().is_some()
        })
    }

    #[inline]
    pub fn is_actors(&self) -> bool {
        self.owner.is_some_and(|owner| owner.kind() == ObjectKind::Actor)
    }
}

impl Store {
    /// A container's entry in the spatial indexes, if it is there and has one.
    #[inline]
    pub fn depot(&self, id: ContainerId) -> Option<Depot> {
        let container = self.containers.get(id)?;
        let is_wanting = || !container.spec.wants.is_empty() || self.asked.contains_key(&id);
        let role = match (container.owner.map(ObjectId::kind), container.spec.role) {
            (None | Some(ObjectKind::Bench | ObjectKind::Actor), Role::Outlet) => Role::Provider,
            (None | Some(ObjectKind::Bench), role) => role,
            (Some(ObjectKind::Actor), Role::Provider | Role::Storage) => Role::Provider,
            (Some(ObjectKind::Actor), _) if is_wanting() => Role::Private,
            _ => return None,
        };
        let rank = if role == Role::Storage { container.spec.rank.unwrap_or(0) } else { 0 };
        Some(Depot { id, role, rank, team: container.team })
    }

    pub fn link_container(&mut self, id: ContainerId) {
        let container = &self.containers[id];
        if let Some(depot) = self.depot(id) {
            self.depots.insert(container.at, container.born, depot);
        }
    }

    pub(super) fn unlink_container(&mut self, id: ContainerId) {
        let container = &self.containers[id];
        if self.depot(id).is_some() {
            self.depots.remove(container.at, container.born);
        }
    }

    pub(super) fn write_container(
        &mut self,
        id: ContainerId,
        change: impl FnOnce(&mut ContainerState),
    ) {
        self.unlink_container(id);
        change(&mut self.containers[id]);
        self.link_container(id);
        if let Some(asked) = self.asked.get_mut(&id) {
            asked.forget_joined();
        }
    }

    /// Whether a stack has neither data nor contents. Crafts and robots take those first.
    #[inline]
    pub fn is_plain(&self, stack: &Stack) -> bool {
        stack.data().is_empty()
            && stack
                .contents()
                .and_then(|id| self.containers.get(id))
                .is_none_or(|inside| inside.slots.is_empty())
    }

    #[inline]
    pub fn may_haul(&self, stack: &Stack) -> bool {
        !self.world.content[stack.item].no_haul && stack.robot().is_none()
    }

    /// The container that this item's container is directly in.
    #[inline]
    pub fn parent(&self, id: ContainerId) -> Option<ContainerId> {
        self.containers[id].owner?.typed().filter(|parent| *parent != id)
    }

    /// The container, and each one around it.
    #[inline]
    pub fn outward(&self, id: ContainerId) -> impl Iterator<Item = ContainerId> + Clone {
        std::iter::successors(Some(id), |id| self.parent(*id))
    }

    pub fn outermost(&self, id: ContainerId) -> ContainerId {
        self.outward(id).last().unwrap_or(id)
    }

    /// Where the container is. For one that a robot carries, this is the robot's home.
    pub fn position(&self, id: ContainerId) -> Position {
        let outermost = &self.containers[self.outermost(id)];
        outermost
            .owner
            .and_then(ObjectId::typed::<GroundId>)
            .map_or(outermost.at, |ground| self.ground[ground].at)
    }

    /// Whether the container is, or is inside, an item that is in hand or in escrow.
    #[inline]
    pub fn is_held(&self, id: ContainerId) -> bool {
        let outermost = self.outermost(id);
        self.containers[outermost].owner == Some(outermost.into())
    }

    /// The container behind a caller's handle, if its contents may change.
    #[inline]
    pub fn open(&self, id: ContainerId) -> Result<&ContainerState> {
        let container = self.containers.find(id)?;
        if container.owner.is_some() && self.is_held(id) {
            return Err(
                Cause::WrongState { object: self.label(id), why: "is in a job's escrow" }.into()
            );
        }
        Ok(container)
    }

    /// The weight of one of `stack`, with its contents, in millionths.
    #[inline]
    pub fn unit_weight(&self, stack: &Stack) -> u64 {
        let own = self.world.content[stack.item].weight.magnitude();
        let inside = stack.contents().and_then(|contents| self.containers.get(contents));
        inside.map_or(own, |inside| own.saturating_add(inside.weight))
    }

    #[inline]
    pub fn weight_of(&self, stack: &Stack) -> u64 {
        self.unit_weight(stack).saturating_mul(stack.count)
    }

    /// Sets a slot and all that follows from it, with no rules, undo or events.
    #[inline]
    pub fn write_slot(
        &mut self,
        id: ContainerId,
        slot: u32,
        new: Option<&Stack>,
        turns: u8,
    ) -> (Option<Stack>, u8) {
        let (old, old_turns) = self.containers[id].slots.set(&self.world.content, slot, new, turns);
        let weigh = |stack: Option<&Stack>| stack.map_or(0, |stack| self.weight_of(stack));
        let gain = weigh(new).wrapping_sub(weigh(old.as_ref()));
        let mut next = (gain != 0).then_some(id);
        while let Some(around) = next {
            self.containers[around].weight = self.containers[around].weight.wrapping_add(gain);
            next = self.parent(around);
        }
        if let Some(old) = old.as_ref().filter(|old| old.is_unique()) {
            self.set_owner(old, None);
        }
        if let Some(new) = new.filter(|new| new.is_unique()) {
            self.set_owner(new, Some(id.into()));
        }
        (old, old_turns)
    }

    /// Notes where a container or a robot that is an item has gone: nowhere, if it is in hand.
    pub(super) fn set_owner(&mut self, stack: &Stack, owner: Option<ObjectId>) {
        if let Some(contents) = stack.contents() {
            self.containers[contents].owner = owner.or(Some(contents.into()));
        }
        if let Some(robot) = stack.robot() {
            match owner.and_then(ObjectId::typed) {
                Some(container) => self.carriers.insert(robot, container),
                None => self.carriers.remove(&robot),
            };
        }
    }

    /// Replaces a slot's stack with no regard for the rules, and hands the old one over.
    #[inline]
    pub fn set_slot(
        &mut self,
        id: ContainerId,
        slot: u32,
        mut new: Option<Stack>,
        turns: u8,
    ) -> Option<Stack> {
        if let Some(stack) = &mut new {
            self.unfold(stack);
            if stack.extra.is_some() {
                self.set_ageing(stack, self.ageing_in(id));
            }
        }
        let turns = if new.is_some() { turns } else { 0 };
        let (old, old_turns) = self.write_slot(id, slot, new.as_ref(), turns);
        self.log(|| Undo::Slot(id, slot, old.clone(), old_turns));
        self.containers[id].revision = self.containers[id].revision.wrapping_add(1);
        self.note_slot(id, slot, old.as_ref(), new.as_ref());
        self.world.emit(Topic::Slots, id, || EventKind::SlotChanged {
            slot,
            stack: new.clone(),
            turns,
        });
        if let Some(stack) = new.filter(|stack| stack.extra.is_some()) {
            self.schedule_spoiling(&stack, id.into(), self.containers[id].born, slot);
            self.arrived(&stack);
        }
        old
    }

    /// Brings the inside of an item into line with the place that the item has come to.
    pub(super) fn arrived(&mut self, stack: &Stack) {
        if let Some(contents) = stack.contents() {
            self.refresh_ageing(contents);
            self.world.changes.push(Change::Container(contents));
        }
    }

    #[inline]
    fn note_slot(&mut self, id: ContainerId, slot: u32, old: Option<&Stack>, new: Option<&Stack>) {
        let alike = old.zip(new).filter(|(old, new)| old.stacks_with(new));
        let (lost, gained) = match alike {
            Some((old, new)) => {
                ((new.count < old.count).then_some(old), (new.count > old.count).then_some(new))
            }
            None => (old, new),
        };
        let mut next = Some(id);
        while let Some(around) = next {
            self.world.changes.extend(lost.map(|stack| Change::Lost(around, stack.item)));
            self.world.changes.extend(gained.map(|stack| Change::Gained(around, stack.item)));
            next = self.parent(around);
        }
        // An item that only wears, or changes its data, stays equipped.
        if old.map(Stack::item) != new.map(Stack::item)
            && let Some(name) = self.containers[id].spec.equip.get(slot as usize)
        {
            if let Some(old) = old {
                self.world.emit(Topic::Items, id, || EventKind::Unequipped {
                    slot: name.clone(),
                    item: old.item,
                });
            }
            if let Some(new) = new {
                self.world.emit(Topic::Items, id, || EventKind::Equipped {
                    slot: name.clone(),
                    item: new.item,
                });
            }
        }
    }

    /// Gives an item that is a container its inside, the first time that it is put down alone.
    #[inline]
    pub(super) fn unfold(&mut self, stack: &mut Stack) {
        if let Some(spec) = &self.world.content[stack.item].container
            && stack.count == 1
            && stack.contents().is_none()
        {
            let (spec, id) = (spec.clone(), self.containers.next_handle());
            self.insert_container(spec, Some(id.into()), Position::default(), Team::NONE);
            stack.edit(|extra| extra.contents = Some(id));
        }
    }
}
