//! Stacks on the ground, where all that has nowhere to go ends up.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::{Store, Undo};
use crate::base::{
    ActorId, ContainerId, Fixed, GroundId, ItemId, ObjectId, Phase, Position, RobotId, Space,
    Stack, Team, Ticks, Timer, limits,
};
use crate::world::events::Reason;
use crate::world::{ASIDE, Area, Change, EventKind, Located, Topic};

#[derive(Clone, Debug)]
pub(crate) struct GroundState {
    pub born: u64,
    pub at: Position,
    pub stack: Stack,
    /// When it fell.
    pub since: Ticks,
    pub team: Team,
    pub dropper: Option<ActorId>,
    /// Kept from robots by the host.
    pub forbidden: bool,
    pub claimed_by: Option<RobotId>,
}

impl GroundState {
    /// Its place in the index of stacks that may merge. There each sort of stack has a space of its
    /// own, so that a search passes over no others. Two sorts may share one by chance.
    fn merge_position(&self) -> Position {
        let (extra, mut sort) = (self.stack.extra(), FxHasher::default());
        (self.at.space, self.team, self.dropper, self.forbidden).hash(&mut sort);
        (self.stack.item, extra.durability, extra.contents).hash(&mut sort);
        super::piles::mark_of(&self.stack).hash(&mut sort);
        self.at.in_space(Space(sort.finish() as u32))
    }
}

/// A ground stack as the spatial index knows it. Packed, it fills the gap in an entry.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(4))]
pub(crate) struct Lying {
    pub id: GroundId,
    pub item: ItemId,
    /// When it fell, or `ASIDE` if it is not haulable.
    since: Ticks,
}

impl Lying {
    /// Neither claimed, forbidden nor `no_haul`.
    #[inline]
    pub fn is_haulable(&self) -> bool {
        self.since() != ASIDE
    }
}

impl Located for Lying {
    #[inline]
    fn since(&self) -> Ticks {
        self.since
    }
}

/// Where something falls.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    At(Position),
    /// Wherever this container is.
    By(ContainerId),
}

impl From<Position> for Place {
    fn from(at: Position) -> Self {
        Self::At(at)
    }
}

impl From<ContainerId> for Place {
    fn from(id: ContainerId) -> Self {
        Self::By(id)
    }
}

impl Store {
    #[inline]
    pub fn lying_of(&self, id: GroundId) -> Lying {
        let GroundState { stack, since, forbidden, claimed_by, .. } = &self.ground[id];
        let haulable =
            !forbidden && claimed_by.is_none() && !self.world.content[stack.item].no_haul;
        Lying { id, item: stack.item, since: if haulable { *since } else { ASIDE } }
    }

    #[inline]
    pub(super) fn is_mergeable(&self, id: GroundId) -> bool {
        let (content, stack) = (&self.world.content, &self.ground[id].stack);
        content.ground.merge_radius.is_some() && stack.count < content[stack.item].stack.into()
    }

    pub fn link_ground(&mut self, id: GroundId) {
        let (lying, ground) = (self.lying_of(id), &self.ground[id]);
        self.lying.insert(ground.at, ground.born, lying);
        let unclaimed =
            Lying { since: if ground.forbidden { ASIDE } else { ground.since }, ..lying };
        self.piles.insert(ground, unclaimed);
        if self.is_mergeable(id) {
            self.mergeable.insert(ground.merge_position(), ground.born, lying);
        }
        if ground.stack.is_unique() {
            self.set_owner(&ground.stack.clone(), Some(id.into()));
        }
    }

    pub(super) fn unlink_ground(&mut self, id: GroundId) {
        let ground = &self.ground[id];
        self.lying.remove(ground.at, ground.born);
        self.piles.remove(ground);
        if self.is_mergeable(id) {
            self.mergeable.remove(ground.merge_position(), ground.born);
        }
        if ground.stack.is_unique() {
            self.set_owner(&ground.stack.clone(), None);
        }
    }

    pub(super) fn write_ground(&mut self, id: GroundId, state: GroundState) -> GroundState {
        self.unlink_ground(id);
        let old = std::mem::replace(&mut self.ground[id], state);
        self.link_ground(id);
        old
    }

    /// Changes anything about a ground stack but its claim.
    pub fn edit_ground(&mut self, id: GroundId, edit: impl FnOnce(&mut GroundState)) {
        let mut state = self.ground[id].clone();
        edit(&mut state);
        debug_assert!(state.stack.count > 0, "an emptied stack is removed, not edited");
        let old = self.write_ground(id, state);
        if (old.at, old.stack.item) != (self.ground[id].at, self.ground[id].stack.item) {
            self.world.changes.push(Change::Lifted(id, old.stack.item, old.at));
        }
        self.undo.push(Undo::Ground(id, old));
        self.note_ground(id);
    }

    /// A claim is the robots' own state: it is set outside transactions, and is no change.
    #[inline]
    pub fn claim_ground(&mut self, id: GroundId, robot: Option<RobotId>) {
        let Some(ground) = self.ground.get_mut(id) else { return };
        ground.claimed_by = robot;
        let (at, born, new) = (ground.at, ground.born, self.lying_of(id));
        self.lying.set(at, born, new);
    }

    fn note_ground(&mut self, id: GroundId) {
        let GroundState { at, born, ref stack, .. } = self.ground[id];
        self.world.emit(Topic::Ground, id, || EventKind::GroundChanged {
            at,
            stack: Some(stack.clone()),
        });
        self.world.changes.push(Change::Ground(id));
        if stack.extra.is_some() {
            let stack = stack.clone();
            self.schedule_spoiling(&stack, id.into(), born, 0);
            self.arrived(&stack);
        }
    }

    /// Takes up to `count` of a ground stack in hand.
    pub fn take_ground(&mut self, id: GroundId, count: u64) -> Stack {
        let stack = self.ground[id].stack.clone();
        if count < stack.count {
            self.edit_ground(id, |ground| ground.stack.count -= count);
            return stack.with_count(count);
        }
        self.unlink_ground(id);
        if let Some(old) = self.ground.remove(id) {
            self.world.forget_details(id.into());
            self.world
                .emit(Topic::Ground, id, || EventKind::GroundChanged { at: old.at, stack: None });
            self.world.changes.push(match old.claimed_by {
                Some(robot) => Change::ClaimVoided(id, robot),
                None => Change::Lifted(id, old.stack.item, old.at),
            });
            self.undo.push(Undo::GroundRemoved(id, old));
        }
        stack
    }

    /// Puts a stack that is in hand on the ground. This never fails.
    pub fn lay(&mut self, stack: Stack, place: impl Into<Place>) {
        self.lay_as(stack, place.into(), |_| {});
    }

    /// Like `lay`, with `mark` setting the team, dropper or ban. Returns the ground stacks that it
    /// made or topped up.
    pub fn lay_as(
        &mut self,
        stack: Stack,
        place: Place,
        mark: impl FnOnce(&mut GroundState),
    ) -> SmallVec<[GroundId; 1]> {
        self.lay_within(limits::STACKS_PER_DROP, stack, place, mark)
    }

    /// Like `lay_as`, in at `most` that many stacks. The last may then be a larger pile.
    pub(super) fn lay_within(
        &mut self,
        most: u64,
        mut stack: Stack,
        place: Place,
        mark: impl FnOnce(&mut GroundState),
    ) -> SmallVec<[GroundId; 1]> {
        let (at, carrier) = match place {
            Place::At(at) => (at, None),
            Place::By(id) => (
                self.position(id),
                self.containers[self.outermost(id)].owner.and_then(ObjectId::typed),
            ),
        };
        let mut laid = SmallVec::new();
        if let Some(robot) = stack.robot() {
            stack.edit(|extra| extra.robot = None);
            self.discard(stack, Reason::Consumed, place);
            self.world.changes.push(Change::RobotDropped(robot, at));
            return laid;
        }
        self.set_ageing(&mut stack, Fixed::ONE);
        let (since, team) = (self.world.now, Team::NONE);
        let mut rest = GroundState {
            born: 0,
            at,
            stack,
            since,
            team,
            dropper: None,
            forbidden: false,
            claimed_by: None,
        };
        mark(&mut rest);
        let full = u64::from(self.world.content[rest.stack.item].stack);
        while rest.stack.count > 0 {
            let mut count = rest.stack.count.min(full);
            if laid.len() as u64 + 1 >= most {
                count = rest.stack.count;
            }
            // Once a drop has made a stack of its own, there is none left to top up.
            if rest.born == 0
                && carrier.is_none()
                && let Some(id) = self.merge_target(&rest)
            {
                count = count.min(full - self.ground[id].stack.count);
                let merged = self.merged(self.ground[id].stack.clone(), &rest.stack, count);
                self.edit_ground(id, |ground| ground.stack = merged);
                laid.push(id);
            } else {
                rest.born = self.world.birth();
                laid.push(
                    self.insert_ground(GroundState { stack: rest.stack.with_count(count), ..rest }),
                );
            }
            rest.stack.count -= count;
        }
        if let Some(robot) = carrier {
            self.world.changes.extend(laid.iter().map(|id| Change::FellFromRobot(robot, *id)));
        }
        laid
    }

    fn merge_target(&self, new: &GroundState) -> Option<GroundId> {
        let (radius, centre) = (self.world.content.ground.merge_radius?, new.merge_position());
        let marks = |each: &GroundState| (each.at.space, each.team, each.forbidden, each.dropper);
        let found = self.mergeable.nearest(Area { centre, radius }, centre, |entry| {
            let id = entry.value.id;
            let old = &self.ground[id];
            (old.stack.stacks_with(&new.stack) && marks(old) == marks(new)).then_some(id)
        });
        found.map(|(_, id)| id)
    }

    fn insert_ground(&mut self, mut state: GroundState) -> GroundId {
        self.unfold(&mut state.stack);
        let id = self.ground.insert(state);
        self.link_ground(id);
        self.undo.push(Undo::GroundInserted(id));
        self.note_ground(id);
        self.schedule_expiry(id);
        id
    }

    fn expires_at(&self, id: GroundId) -> Option<Ticks> {
        let ground = self.ground.get(id)?;
        if self.world.content[ground.stack.item].placeholder {
            return None;
        }
        Some(ground.since + self.world.content.ground.expiry?)
    }

    pub fn schedule_expiry(&mut self, id: GroundId) {
        if let Some(due) = self.expires_at(id) {
            let born = self.ground[id].born;
            self.world
                .schedule(due, Timer { phase: Phase::Ground, born, detail: 0, object: id.into() });
        }
    }

    pub fn fire_expiry(&mut self, id: GroundId) {
        if self.expires_at(id).is_some_and(|due| due <= self.world.now) {
            let at = self.ground[id].at;
            let stack = self.take_ground(id, u64::MAX);
            self.discard(stack, Reason::Destroyed, at);
        }
    }

    /// The nearest ground stack that passes `wanted`, at any distance in `from`'s space.
    pub fn nearest_ground(
        &self,
        from: Position,
        wanted: impl Fn(&GroundState) -> bool,
    ) -> Option<GroundId> {
        [1 << 14, 1 << 18, u32::MAX].into_iter().find_map(|radius| {
            let accept = |id: GroundId| wanted(&self.ground[id]).then_some(id);
            self.lying
                .nearest(Area { centre: from, radius }, from, |entry| accept(entry.value.id))
                .map(|(_, id)| id)
        })
    }
}
