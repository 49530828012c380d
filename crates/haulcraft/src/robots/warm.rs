//! Reads, in tight passes, what a batch of robots is about to use when a map has changed.
//!
//! Among many robots nearly every look-up misses the cache. Handled one by one, each miss waits for
//! the one before; in a pass of independent reads the processor overlaps them. Nothing here changes
//! anything.

use std::hint::black_box;

use super::navigation::cell_of;
use super::{RobotState, Robots};
use crate::base::{ContainerId, GroundId, Position, RobotId};
use crate::inventory::Store;
use crate::world::Area;

/// How many of a long list of robots are warmed at once: all that they use fits in the cache.
pub(super) const BATCH: usize = 256;

fn corners(robot: &RobotState) -> Option<&[(Position, u64)]> {
    Some(robot.walk()?.via.as_deref()?)
}

fn first_corner(robot: &RobotState) -> u64 {
    corners(robot).and_then(<[_]>::first).map_or(0, |(_, length)| *length)
}

impl Robots {
    fn pass(&self, batch: impl Iterator<Item = RobotId>, read: impl Fn(&RobotState) -> u64) {
        black_box(batch.filter_map(|id| self.all.get(id)).map(read).fold(0, u64::wrapping_add));
    }

    /// For ending each robot's errand.
    pub(super) fn warm_for_steps(
        &self,
        store: &Store,
        batch: impl Iterator<Item = RobotId> + Clone,
    ) {
        let ground =
            |robot: &RobotState| store.ground.get(robot.errand()?.from?.typed::<GroundId>()?);
        let container = |id: ContainerId| store.containers.get(id);
        let read = |id| {
            container(id)
                .map_or(0, |container| container.weight ^ u64::from(container.slots.is_empty()))
        };
        self.pass(batch.clone(), |robot| {
            robot.due
                ^ robot.born
                ^ robot.fuel
                ^ robot.walk().map_or(0, |walk| walk.start)
                ^ robot.errand().map_or(0, |errand| errand.until)
        });
        self.pass(batch.clone(), |robot| {
            read(robot.cargo)
                ^ corners(robot).map_or(0, |corners| corners.len() as u64)
                ^ robot.errand().map_or(0, |errand| read(errand.to))
                ^ ground(robot).map_or(0, |ground| ground.born)
        });
        self.pass(batch, |robot| {
            let Some(errand) = robot.errand() else { return 0 };
            let claims = self.logistics.claims_on(errand.to).map_or(0, |claims| claims.serial);
            claims
                ^ first_corner(robot)
                ^ match ground(robot) {
                    Some(ground) => store.lying.warm(Area { centre: ground.at, radius: 0 }),
                    None => container(errand.to).map_or(0, |to| u64::from(to.slots.next_empty(0))),
                }
        });
    }

    /// For asking of each robot whether its way is still open.
    pub(super) fn warm_for_ways(
        &self,
        store: &Store,
        batch: impl Iterator<Item = RobotId> + Clone,
    ) {
        let goal = |robot: &RobotState| Some(store.containers.get(robot.errand()?.to)?.at);
        self.pass(batch.clone(), |robot| {
            corners(robot).map_or(0, |corners| corners.len() as u64)
                ^ goal(robot).map_or(0, |goal| goal.xyz[0] as u64)
        });
        self.pass(batch.clone(), first_corner);
        self.pass(batch, |robot| {
            let map = self.maps.get(&robot.home.space).zip(goal(robot));
            let own = cell_of(robot.at(store));
            map.is_some_and(|(map, goal)| map.is_floor(own) & map.connected(own, cell_of(goal)))
                .into()
        });
    }
}
