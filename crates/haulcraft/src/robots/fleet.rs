//! Where the robots that are able to work have their circles, for logistics to ask.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Robots;
use crate::base::{Position, RobotId, Stack, Team};
use crate::content::{Navigation, RobotSpec};
use crate::inventory::Store;
use crate::logistics::{End, Reach, Verdict};
use crate::world::{Area, Located, SpatialIndex};

#[derive(Clone, Copy, Debug)]
struct Home(RobotId);

impl Located for Home {}

/// All about a robot that decides what it could carry where.
#[derive(Clone)]
struct Member {
    area: Area,
    born: u64,
    team: Team,
    spec: Arc<RobotSpec>,
}

/// It is kept from the first time that it is needed.
#[derive(Clone, Default)]
pub(super) struct Fleet {
    is_kept: bool,
    members: FxHashMap<RobotId, Member>,
    homes: SpatialIndex<Home>,
    /// No member's radius is larger.
    widest: u32,
}

struct Carriers<'a> {
    robots: &'a Robots,
    store: &'a Store,
}

impl Reach for Carriers<'_> {
    fn joins(&self, (from, team): (Position, Team), to: End, stack: &Stack) -> bool {
        let Self { robots, store } = *self;
        let can = |id: RobotId| {
            let robot = &robots.all[id];
            // What a host's navigator will say is not known in advance.
            let is_walled = !robots.maps.is_empty()
                && !matches!(robot.spec.navigation, Navigation::Installed(_));
            [(from, team), (to.at, to.depot.team)].into_iter().all(|(at, team)| {
                robot.area().contains(at)
                    && robot.team.sees(team)
                    && (!is_walled || robots.reaches(store, id, robot.home, at))
            }) && store.containers[robot.cargo].spec.accepts(&store.world.content, stack)
                && store.unit_weight(stack) <= store.containers[robot.cargo].spec.max_weight
        };
        let area = Area { centre: to.at, radius: robots.fleet.widest };
        store.may_haul(stack) && robots.fleet.homes.any(area, |entry| can(entry.value.0))
    }
}

impl Robots {
    /// After anything about a robot may have changed, or it has gone.
    #[inline]
    pub(super) fn review_member(&mut self, id: RobotId) {
        if self.fleet.is_kept {
            self.enrol(id);
        }
    }

    fn enrol(&mut self, id: RobotId) {
        let robot = self.all.get(id).filter(|robot| robot.is_able());
        let is_same = match (robot, self.fleet.members.get(&id)) {
            (Some(robot), Some(old)) => {
                (robot.home, robot.team) == (old.area.centre, old.team)
                    && Arc::ptr_eq(&robot.spec, &old.spec)
            }
            (robot, old) => robot.is_none() && old.is_none(),
        };
        if is_same {
            return;
        }
        if let Some(old) = self.fleet.members.remove(&id) {
            self.fleet.homes.remove(old.area.centre, old.born);
            self.logistics.reach_changed(old.area);
        }
        if let Some(robot) = robot {
            let (area, born, team, spec) =
                (robot.area(), robot.born, robot.team, robot.spec.clone());
            self.fleet.homes.insert(area.centre, born, Home(id));
            self.fleet.widest = self.fleet.widest.max(area.radius);
            self.fleet.members.insert(id, Member { area, born, team, spec });
            self.logistics.reach_changed(area);
        }
    }

    /// Judges the woken order that has waited longest.
    #[inline]
    pub fn next_verdict(&mut self, store: &Store) -> Option<Verdict> {
        // Until robots have answered the changes to a map, it is not known where they can go.
        let (bench, place) = self.edits.is_empty().then(|| self.logistics.next_woken())??;
        if !std::mem::replace(&mut self.fleet.is_kept, true) {
            self.all.handles().collect::<Vec<_>>().into_iter().for_each(|id| self.enrol(id));
        }
        self.logistics.judge(store, &Carriers { robots: self, store }, bench, place)
    }
}
