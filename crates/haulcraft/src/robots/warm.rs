//! Reads, in tight passes, what a batch of robots is about to use.
//!
//! Among many robots nearly every look-up misses the cache. Handled one by one, each miss waits for
//! the one before; in a pass of independent reads the processor overlaps them. Nothing here changes
//! anything.

use std::hint::black_box;

use super::{RobotState, Robots};
use crate::base::{ContainerId, GroundId, RobotId, Timer};
use crate::inventory::Store;
use crate::world::Area;

/// With fewer robots than this, all of them stay in the cache.
const MANY: usize = 2048;

impl Robots {
    fn pass(&self, batch: impl Iterator<Item = RobotId>, read: impl Fn(&RobotState) -> u64) {
        black_box(batch.filter_map(|id| self.all.get(id)).map(read).fold(0, u64::wrapping_add));
    }

    pub fn warm_for_timers(&self, store: &Store, timers: &[Timer]) {
        if self.all.len() < MANY {
            return;
        }
        let batch = || timers.iter().filter_map(|timer| timer.object.typed());
        let ground =
            |robot: &RobotState| store.ground.get(robot.errand()?.from?.typed::<GroundId>()?);
        let container = |id: ContainerId| store.containers.get(id);
        let read = |id| {
            container(id)
                .map_or(0, |container| container.weight ^ u64::from(container.slots.is_empty()))
        };
        self.pass(batch(), |robot| {
            robot.due
                ^ robot.born
                ^ robot.fuel
                ^ robot.walk().map_or(0, |walk| walk.start)
                ^ robot.errand().map_or(0, |errand| errand.until)
        });
        self.pass(batch(), |robot| {
            read(robot.cargo)
                ^ robot.errand().map_or(0, |errand| read(errand.to))
                ^ ground(robot).map_or(0, |ground| ground.born)
        });
        self.pass(batch(), |robot| {
            let Some(errand) = robot.errand() else { return 0 };
            let claims = self.claims.get(&errand.to).map_or(0, |claims| claims.serial);
            claims
                ^ match ground(robot) {
                    Some(ground) => store.lying.warm(Area { centre: ground.at, radius: 0 }),
                    None => container(errand.to).map_or(0, |to| u64::from(to.slots.next_empty(0))),
                }
        });
    }

    pub(super) fn warm_for_searches(
        &self,
        store: &Store,
        seekers: impl Iterator<Item = RobotId> + Clone,
    ) {
        if self.all.len() >= MANY {
            self.pass(seekers.clone(), |robot| store.lying.warm(robot.area()));
            self.pass(seekers, |robot| store.depots.warm(Area { centre: robot.home, radius: 0 }));
        }
    }
}
