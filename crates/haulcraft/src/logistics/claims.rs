//! Claims on items and on room. They bind robots, not players, and follow from the errands.

use smallvec::SmallVec;

use super::{Logistics, last_passing};
use crate::base::{ContainerId, RobotId, Stack};
use crate::content::Content;
use crate::inventory::{ContainerState, Store};

/// With more kinds than this on their way to a container, each is taken to need slots of its own.
const MANY_KINDS: usize = 8;

/// Sums of loads, no two alike. They are sorted, since the order in which they were made is not
/// saved and decides how they would lie in a grid.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loads {
    sums: SmallVec<[Stack; 1]>,
    /// How many slots they would fill in an empty container.
    slots: u64,
}

#[inline]
fn slots_for(content: &Content, stack: &Stack) -> u64 {
    match u64::from(content[stack.item].stack) {
        full if stack.count <= full => stack.count.min(1),
        full => stack.count.div_ceil(full),
    }
}

impl Loads {
    #[inline(always)]
    fn place_of(&self, kind: &Stack) -> Result<usize, usize> {
        match &self.sums[..] {
            [] => Err(0),
            [only] if only.stacks_with(kind) => Ok(0),
            _ => self.search(kind),
        }
    }

    #[inline(never)]
    fn search(&self, kind: &Stack) -> Result<usize, usize> {
        self.sums.binary_search_by(|sum| sum.compare_kind(kind))
    }

    #[inline]
    fn count(&self, kind: &Stack) -> u64 {
        self.place_of(kind).map_or(0, |place| self.sums[place].count)
    }

    #[inline]
    fn add(&mut self, content: &Content, load: &Stack) {
        if self.sums.is_empty() && load.count > 0 {
            self.sums.push(load.clone());
            self.slots = slots_for(content, load);
        } else {
            self.recount(content, load, u64::saturating_add);
        }
    }

    /// Gives the sum of the loads that are like `load` a new count.
    #[inline(always)]
    fn recount(&mut self, content: &Content, load: &Stack, change: fn(u64, u64) -> u64) {
        let place = self.place_of(load).unwrap_or_else(|place| {
            self.sums.insert(place, load.with_count(0));
            place
        });
        let sum = &mut self.sums[place];
        self.slots = self.slots.wrapping_sub(slots_for(content, sum));
        sum.count = change(sum.count, load.count);
        self.slots = self.slots.wrapping_add(slots_for(content, sum));
        if sum.count == 0 {
            self.sums.remove(place);
        }
    }

    pub fn equals(&self, other: &Self) -> bool {
        let same = |(a, b): (&Stack, &Stack)| a.stacks_with(b) && a.count == b.count;
        (self.sums.len(), self.slots) == (other.sums.len(), other.slots)
            && self.sums.iter().zip(&other.sums).all(same)
    }
}

/// All the claims on one container.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    pub incoming: Loads,
    pub outgoing: Loads,
    pub robots: SmallVec<[RobotId; 2]>,
    /// The value of `Logistics::serial` when the latest was made.
    pub serial: u64,
}

impl Claims {
    #[inline]
    pub fn add(&mut self, content: &Content, robot: RobotId, loads: &[Stack], incoming: bool) {
        let sums = if incoming { &mut self.incoming } else { &mut self.outgoing };
        for load in loads {
            sums.add(content, load);
        }
        self.robots.push(robot);
    }

    fn remove(&mut self, content: &Content, robot: RobotId, loads: &[Stack], incoming: bool) {
        let sums = if incoming { &mut self.incoming } else { &mut self.outgoing };
        for load in loads {
            sums.recount(content, load, u64::saturating_sub);
        }
        if let Some(index) = self.robots.iter().position(|other| *other == robot) {
            self.robots.swap_remove(index);
        }
    }
}

impl Logistics {
    /// Claims room for loads, or with `incoming` off, the items. The caller must then `touch`.
    #[inline]
    pub fn claim(
        &mut self,
        store: &Store,
        (id, robot): (ContainerId, RobotId),
        loads: &[Stack],
        incoming: bool,
    ) {
        self.serial += 1;
        let claims = self.claims.get_or_default(id);
        claims.add(&store.world.content, robot, loads, incoming);
        claims.serial = self.serial;
    }

    /// Takes back what `claim` made.
    #[inline]
    pub fn withdraw(
        &mut self,
        store: &Store,
        (id, robot): (ContainerId, RobotId),
        loads: &[Stack],
        incoming: bool,
    ) {
        match self.claims.get_mut(&id) {
            Some(claims) if claims.robots[..] == [robot] => drop(self.claims.remove(&id)),
            Some(claims) => claims.remove(&store.world.content, robot, loads, incoming),
            None => {}
        }
    }

    #[inline]
    pub fn serial(&self) -> u64 {
        self.serial
    }

    #[inline]
    pub fn claims_on(&self, id: ContainerId) -> Option<&Claims> {
        self.claims.get(&id)
    }

    /// How many containers have claims on them.
    pub fn claimed(&self) -> usize {
        self.claims.len()
    }

    #[inline]
    pub fn incoming(&self, id: ContainerId) -> &[Stack] {
        self.claims.get(&id).map_or(&[], |claims| &claims.incoming.sums)
    }

    #[inline]
    pub fn outgoing(&self, id: ContainerId) -> &[Stack] {
        self.claims.get(&id).map_or(&[], |claims| &claims.outgoing.sums)
    }

    /// How many like `kind` are in the container and neither claimed nor reserved. Under 0, more
    /// is than is there.
    #[inline]
    pub fn unclaimed(&self, store: &Store, id: ContainerId, kind: &Stack) -> i128 {
        let held = store.containers[id].slots.count_alike(&store.world.content, kind);
        let claimed = self.claims.get(&id).map_or(0, |claims| claims.outgoing.count(kind));
        i128::from(held) - i128::from(claimed) - i128::from(store.reserved.count(id, kind))
    }

    /// The empty slots that are left if every kind on its way takes slots of its own. Under 0,
    /// some of those must top up stacks instead.
    #[inline]
    pub(super) fn spare_slots(&self, id: ContainerId, container: &ContainerState) -> i128 {
        let claimed = self.claims.get(&id).map_or(0, |claims| claims.incoming.slots);
        i128::from(container.vacant_slots()) - i128::from(claimed)
    }

    /// Whether the loads on their way were given more slots than they may need, and that left
    /// none: so the end of one of those errands may make room.
    pub fn is_crowded(&self, store: &Store, id: ContainerId) -> bool {
        self.incoming(id).len() > MANY_KINDS
            && store.containers.get(id).is_some_and(|found| self.spare_slots(id, found) <= 0)
    }

    /// How many like `stack` would fit beside the loads on their way.
    #[inline]
    pub fn unclaimed_room(&self, store: &Store, id: ContainerId, stack: &Stack) -> u64 {
        let Some(incoming) = self.claims.get(&id).map(|claims| &claims.incoming) else {
            return store.room(id, stack, &[]).unwrap_or(0);
        };
        let (content, container) = (&store.world.content, &store.containers[id]);
        if !container.spec.is_uniform() {
            // The order of the loads matters here. A claim that `incoming_fits`, which has its own
            // order, then refused would be dropped and made again without end.
            let fits = |count| {
                let mut all = incoming.clone();
                all.recount(content, &stack.with_count(count), u64::saturating_add);
                all.sums.len() == 1 || store.would_fit(id, &[], &all.sums)
            };
            return last_passing(0, store.room(id, stack, &incoming.sums).unwrap_or(0), fits);
        }
        if incoming.sums.len() <= MANY_KINDS || !container.spec.counts_only_slots() {
            return store.room(id, stack, &incoming.sums).unwrap_or(0);
        }
        let (own, full) = (stack.with_count(incoming.count(stack)), content[stack.item].stack);
        let others = incoming.slots - slots_for(content, &own);
        let vacant = u64::from(container.vacant_slots()).saturating_sub(others);
        let room = container.slots.top_up_room(stack, full) + vacant * u64::from(full);
        room.min(store.room(id, stack, &[]).unwrap_or(0)).saturating_sub(own.count)
    }

    /// Whether a kind that the container neither holds nor awaits could find a slot in it.
    pub fn has_unclaimed_slot(&self, store: &Store, id: ContainerId) -> bool {
        let (content, container) = (&store.world.content, &store.containers[id]);
        let incoming = self.incoming(id);
        if incoming.len() > MANY_KINDS && container.spec.counts_only_slots() {
            return self.spare_slots(id, container) > 0;
        }
        let needs = incoming.iter().map(|load| {
            let top_up = container.slots.top_up_room(load, content[load.item].stack);
            slots_for(content, &load.with_count(load.count.saturating_sub(top_up)))
        });
        needs.fold(container.vacant_slots().into(), u64::saturating_sub) > 0
    }

    /// Whether all the loads on their way to the container would enter it.
    pub fn incoming_fits(&self, store: &Store, id: ContainerId) -> bool {
        let incoming = self.incoming(id);
        match incoming {
            [] => true,
            [only] => store.room(id, only, &[]).is_ok_and(|room| room >= only.count),
            _ => store.would_fit(id, &[], incoming),
        }
    }
}
