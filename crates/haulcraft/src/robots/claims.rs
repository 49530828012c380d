//! Claims on items and on room. They bind robots, not players, and follow from the errands.

use std::collections::hash_map::Entry;

use smallvec::SmallVec;

use super::{Errand, RobotState, Robots};
use crate::base::{ContainerId, GroundId, ObjectId, RobotId, Stack};
use crate::content::Selection;
use crate::inventory::Store;

/// Sums of loads, no two alike. They are sorted, since the order in which they were made is not
/// saved and decides how they would lie in a grid.
type Loads = SmallVec<[Stack; 1]>;

/// All the claims on one container.
#[derive(Clone, Debug, Default)]
pub(super) struct Claims {
    pub incoming: Loads,
    pub outgoing: Loads,
    pub robots: SmallVec<[RobotId; 2]>,
    /// The value of `Robots::serial` when the latest was made.
    pub serial: u64,
}

impl Claims {
    #[inline]
    pub fn add(&mut self, robot: RobotId, loads: &[Stack], incoming: bool) {
        fn key(stack: &Stack) -> impl Ord {
            (stack.item, stack.extra().durability, stack.data(), stack.contents())
        }
        let sums = if incoming { &mut self.incoming } else { &mut self.outgoing };
        for load in loads {
            if sums.is_empty() {
                sums.push(load.clone());
            } else if let Some(sum) = sums.iter_mut().find(|sum| sum.stacks_with(load)) {
                sum.count = sum.count.saturating_add(load.count);
            } else {
                sums.insert(sums.partition_point(|sum| key(sum) < key(load)), load.clone());
            }
        }
        self.robots.push(robot);
    }

    fn remove(&mut self, robot: RobotId, loads: &[Stack], incoming: bool) {
        let sums = if incoming { &mut self.incoming } else { &mut self.outgoing };
        for load in loads {
            match sums.iter().position(|sum| sum.stacks_with(load)) {
                Some(index) if sums[index].count > load.count => sums[index].count -= load.count,
                Some(index) => drop(sums.remove(index)),
                None => {}
            }
        }
        if let Some(index) = self.robots.iter().position(|other| *other == robot) {
            self.robots.swap_remove(index);
        }
    }
}

#[inline]
fn withdraw(
    claims: Entry<'_, ContainerId, Claims>,
    robot: RobotId,
    loads: &[Stack],
    incoming: bool,
) {
    match claims {
        Entry::Occupied(claims) if claims.get().robots[..] == [robot] => drop(claims.remove()),
        Entry::Occupied(claims) => claims.into_mut().remove(robot, loads, incoming),
        Entry::Vacant(_) => {}
    }
}

impl RobotState {
    /// Its errand, unless that has just put down all its loads.
    #[inline]
    fn claiming(&self) -> Option<&Errand> {
        self.errand().filter(|errand| !errand.loads.is_empty())
    }
}

impl Errand {
    /// The container that the next load is in, and that load.
    #[inline]
    pub(super) fn source(&self) -> Option<(ContainerId, &[Stack])> {
        let (from, load) = self.fetching()?;
        Some((from.typed()?, std::slice::from_ref(load)))
    }
}

fn matching(store: &Store, loads: &[Stack], want: &Selection) -> u64 {
    let matches = loads.iter().filter(|load| want.matches(&store.world.content, load));
    matches.fold(0, |sum, load| sum.saturating_add(load.count))
}

impl Robots {
    /// Makes the claims of the robot's errand.
    pub(super) fn claim(&mut self, store: &mut Store, id: RobotId) {
        self.serial += 1;
        let Some(errand) = self.all[id].claiming() else { return };
        let mut add = |container, loads, incoming| {
            let claims = self.claims.entry(container).or_default();
            claims.add(id, loads, incoming);
            claims.serial = self.serial;
        };
        add(errand.to, &errand.loads, true);
        if let Some((container, load)) = errand.source() {
            add(container, load, false);
        } else if let Some(ground) = errand.from.and_then(ObjectId::typed) {
            store.claim_ground(ground, Some(id));
        }
    }

    /// Takes them back without telling anybody: for a step of the errand that puts them to use.
    #[inline]
    pub(super) fn release(&mut self, store: &mut Store, id: RobotId) {
        let Some(errand) = self.all[id].claiming() else { return };
        withdraw(self.claims.entry(errand.to), id, &errand.loads, true);
        if errand.from.is_some() {
            self.release_source(store, id);
        }
    }

    /// Takes back the claim on what it has just picked up, and leaves that on the room.
    #[inline]
    pub(super) fn release_source(&mut self, store: &mut Store, id: RobotId) {
        let Some(errand) = self.all[id].claiming() else { return };
        if let Some((container, load)) = errand.source() {
            withdraw(self.claims.entry(container), id, load, false);
        } else if let Some(ground) = errand.from.and_then(ObjectId::typed) {
            store.claim_ground(ground, None);
        }
    }

    /// Takes them back, and offers what they held to others.
    pub(super) fn abandon(&mut self, store: &mut Store, id: RobotId) {
        let Some(errand) = self.all[id].claiming() else { return };
        let (from, to) = (errand.from, errand.to);
        self.release(store, id);
        self.review_wants(store, to);
        self.offer_container(store, to);
        if let Some(ground) = from.and_then(|from| from.typed::<GroundId>()) {
            self.offer_ground(store, ground);
        } else if let Some(container) = from.and_then(|from| from.typed()) {
            self.offer_container(store, container);
        }
    }

    #[inline]
    fn incoming(&self, id: ContainerId) -> &[Stack] {
        self.claims.get(&id).map_or(&[], |claims| &claims.incoming)
    }

    fn outgoing(&self, id: ContainerId) -> &[Stack] {
        self.claims.get(&id).map_or(&[], |claims| &claims.outgoing)
    }

    /// How many like `stack` would fit beside the loads on their way.
    #[inline]
    pub(super) fn unclaimed_room(&self, store: &Store, id: ContainerId, stack: &Stack) -> u64 {
        store.room(id, stack, self.incoming(id)).unwrap_or(0)
    }

    /// What the container has of a want, counting the loads on their way.
    fn stock(&self, store: &Store, id: ContainerId, want: &Selection) -> u64 {
        store.containers[id].slots.count(&store.world.content, want).saturating_add(matching(
            store,
            self.incoming(id),
            want,
        ))
    }

    /// How many more it wants.
    pub(super) fn shortfall(&self, store: &Store, id: ContainerId, want: &Selection) -> u64 {
        want.count.saturating_sub(self.stock(store, id, want))
    }

    /// How many more like `stack` it wants, by any of its wants.
    pub(super) fn wanted(&self, store: &Store, id: ContainerId, stack: &Stack) -> u64 {
        let wants = store.containers[id]
            .spec
            .wants
            .iter()
            .filter(|want| want.matches(&store.world.content, stack));
        wants.map(|want| self.shortfall(store, id, want)).max().unwrap_or(0)
    }

    /// How many like `stack` it can spare: not those that are claimed, nor those that it wants.
    /// Under 0, more is claimed than that.
    pub(super) fn surplus(&self, store: &Store, id: ContainerId, stack: &Stack) -> i128 {
        let (content, container, outgoing) =
            (&store.world.content, &store.containers[id], self.outgoing(id));
        let claimed = outgoing.iter().filter(|load| load.stacks_with(stack));
        let unclaimed = i128::from(container.slots.count_alike(content, stack))
            - claimed.map(|load| i128::from(load.count)).sum::<i128>();
        let wants = container.spec.wants.iter().filter(|want| want.matches(content, stack));
        let unwanted = wants.map(|want| {
            i128::from(container.slots.count(content, want))
                - i128::from(matching(store, outgoing, want))
                - i128::from(want.count)
        });
        unwanted.fold(unclaimed, i128::min)
    }

    /// Whether the robot's claim on the container is among those that can no longer be honoured.
    fn is_overdrawn(&self, store: &Store, id: ContainerId, errand: &Errand) -> bool {
        if errand.to != id {
            return errand.fetching().is_some_and(|(_, load)| self.surplus(store, id, load) < 0);
        }
        let wants = store.containers[id]
            .spec
            .wants
            .iter()
            .filter(|want| matching(store, &errand.loads, want) > 0);
        let mut excess = wants.map(|want| self.stock(store, id, want) > want.count).peekable();
        (errand.wanted && excess.peek().is_some() && excess.all(|over| over))
            || !self.incoming_fits(store, id)
    }

    fn incoming_fits(&self, store: &Store, id: ContainerId) -> bool {
        let incoming = self.incoming(id);
        (0..incoming.len()).all(|index| {
            store
                .room(id, &incoming[index], &incoming[..index])
                .is_ok_and(|room| room >= incoming[index].count)
        })
    }

    /// After a container's contents have changed: has robots plan again, the empty-handed and the
    /// youngest first, until the claims that remain are good.
    pub(super) fn review_claims(&mut self, store: &mut Store, id: ContainerId) {
        let Some(claims) = self.claims.get(&id) else { return };
        let good = self.incoming_fits(store, id)
            && claims.outgoing.iter().all(|load| self.surplus(store, id, load) >= 0)
            && store.containers[id]
                .spec
                .wants
                .iter()
                .all(|want| self.stock(store, id, want) <= want.count);
        if good {
            return;
        }
        let mut robots = claims.robots.to_vec();
        robots.sort_by_key(|robot| {
            (self.all[*robot].is_loaded(store), std::cmp::Reverse(self.all[*robot].born))
        });
        for robot in robots {
            if self.all[robot].errand().is_some_and(|errand| self.is_overdrawn(store, id, errand)) {
                self.replan(store, robot);
            }
        }
    }

    /// Has every robot with a claim on the container plan again.
    pub(super) fn void_claims(&mut self, store: &mut Store, id: ContainerId) {
        if let Some(claims) = self.claims.get(&id) {
            self.replan_all(store, claims.robots.to_vec());
        }
    }

    /// Notes since when each of the container's wants has been short.
    pub(super) fn review_wants(&mut self, store: &Store, id: ContainerId) {
        let wants = store
            .containers
            .get(id)
            .filter(|container| !container.spec.wants.is_empty() && container.depot(id).is_some())
            .map_or(&[][..], |container| &container.spec.wants);
        let short = SmallVec::<[bool; 8]>::from_iter(
            wants.iter().map(|want| self.shortfall(store, id, want) > 0),
        );
        if !short.contains(&true) {
            return drop(self.waiting.remove(&id));
        }
        let waiting = self.waiting.entry(id).or_default();
        waiting.resize(wants.len(), None);
        for (since, short) in waiting.iter_mut().zip(short) {
            *since = since.or(Some(store.world.now)).filter(|_| short);
        }
    }

    /// A load is now on its way: the wants that it meets begin to wait anew.
    pub(super) fn served(&mut self, store: &Store, id: ContainerId, load: &Stack) {
        if let Some(waiting) = self.waiting.get_mut(&id) {
            let wants = waiting.iter_mut().zip(&store.containers[id].spec.wants);
            wants
                .filter(|(_, want)| want.matches(&store.world.content, load))
                .for_each(|(since, _)| *since = None);
            self.review_wants(store, id);
        }
    }
}
