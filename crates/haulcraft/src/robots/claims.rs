//! Claims on items and on room. They bind robots, not players, and follow from the errands.

use smallvec::SmallVec;

use super::{Errand, Robots};
use crate::base::{ContainerId, GroundId, RobotId, Stack};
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

fn tally(loads: &mut Loads, load: &Stack, adding: bool) {
    fn key(stack: &Stack) -> impl Ord {
        (stack.item, stack.extra().durability, stack.data(), stack.contents())
    }
    match loads.iter().position(|sum| sum.stacks_with(load)) {
        Some(index) if adding => loads[index].count = loads[index].count.saturating_add(load.count),
        Some(index) if loads[index].count > load.count => loads[index].count -= load.count,
        Some(index) => drop(loads.remove(index)),
        None if adding => {
            loads.insert(loads.partition_point(|sum| key(sum) < key(load)), load.clone())
        }
        None => {}
    }
}

impl Claims {
    pub fn tally(&mut self, robot: RobotId, loads: &[Stack], incoming: bool, adding: bool) {
        let sums = if incoming { &mut self.incoming } else { &mut self.outgoing };
        loads.iter().for_each(|load| tally(sums, load, adding));
        if adding {
            self.robots.push(robot);
        } else if let Some(index) = self.robots.iter().position(|other| *other == robot) {
            self.robots.swap_remove(index);
        }
    }
}

/// Each container that an errand has claims on, the loads, and whether they are to go in.
pub(super) fn claimed(errand: &Errand) -> impl Iterator<Item = (ContainerId, &[Stack], bool)> {
    let source = errand
        .fetching()
        .and_then(|(from, load)| Some((from.typed()?, std::slice::from_ref(load), false)));
    std::iter::once((errand.to, &errand.loads[..], true)).chain(source)
}

fn matching(store: &Store, loads: &[Stack], want: &Selection) -> u64 {
    let matches = loads.iter().filter(|load| want.matches(&store.world.content, load));
    matches.fold(0, |sum, load| sum.saturating_add(load.count))
}

impl Robots {
    /// Makes the claims of the robot's errand.
    pub(super) fn claim(&mut self, store: &mut Store, id: RobotId) {
        self.serial += 1;
        self.tally(store, id, true, 0);
    }

    /// Takes them back without telling anybody: for a step of the errand that puts them to use.
    pub(super) fn release(&mut self, store: &mut Store, id: RobotId) {
        self.tally(store, id, false, 0);
    }

    /// Takes back the claim on what it has just picked up, and leaves that on the room.
    pub(super) fn release_source(&mut self, store: &mut Store, id: RobotId) {
        self.tally(store, id, false, 1);
    }

    fn tally(&mut self, store: &mut Store, id: RobotId, adding: bool, skipped: usize) {
        let Some(errand) = self.all[id].errand().filter(|errand| !errand.loads.is_empty()) else {
            return;
        };
        for (container, loads, incoming) in claimed(errand).skip(skipped) {
            let claims = self.claims.entry(container).or_default();
            claims.tally(id, loads, incoming, adding);
            claims.serial = self.serial;
            if claims.robots.is_empty() {
                self.claims.remove(&container);
            }
        }
        if let Some(ground) = errand.from.and_then(|from| from.typed()) {
            store.claim_ground(ground, adding.then_some(id));
        }
    }

    /// Takes them back, and offers what they held to others.
    pub(super) fn abandon(&mut self, store: &mut Store, id: RobotId) {
        let Some(errand) = self.all[id].errand().filter(|errand| !errand.loads.is_empty()) else {
            return;
        };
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
            .filter(|container| container.depot(id).is_some())
            .map_or(&[][..], |container| &container.spec.wants);
        if wants.is_empty() && self.waiting.is_empty() {
            return;
        }
        let mut waiting = self.waiting.remove(&id).unwrap_or_default();
        waiting.resize(wants.len(), None);
        for (since, want) in waiting.iter_mut().zip(wants) {
            *since =
                since.or(Some(store.world.now)).filter(|_| self.shortfall(store, id, want) > 0);
        }
        if waiting.iter().any(Option::is_some) {
            self.waiting.insert(id, waiting);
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
