//! Where the robots that are able to work have their circles, for logistics to ask.

use std::sync::Arc;

use super::{Motion, RobotState, Robots, Task};
use crate::base::{BenchId, HandleMap, Position, RobotId, Stack, Team};
use crate::content::{Navigation, RobotSpec};
use crate::inventory::Store;
use crate::logistics::{End, Kinds, Reach, Verdict};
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

/// Empty until it is first needed, and kept up to date from then on.
#[derive(Clone, Default)]
pub(super) struct Fleet {
    is_kept: bool,
    members: HandleMap<RobotId, Member>,
    homes: SpatialIndex<Home>,
    /// No member's radius is larger.
    widest: u32,
}

struct Carriers<'a> {
    robots: &'a Robots,
    store: &'a Store,
}

impl Reach for Carriers<'_> {
    fn joins(&self, from: (Position, Team), to: End, stack: &Stack) -> bool {
        self.robots.joins(self.store, [from, (to.at, to.depot.team)], Some(stack))
    }
}

impl Robots {
    /// Whether some robot that is able to work serves both places, and could carry `stack`.
    pub fn joins(&self, store: &Store, ends: [(Position, Team); 2], stack: Option<&Stack>) -> bool {
        let can = |id: RobotId| {
            let robot = &self.all[id];
            ends.into_iter().all(|(at, team)| {
                robot.area().contains(at) && robot.team.sees(team) && self.has_way(store, id, at)
            }) && stack.is_none_or(|stack| {
                store.containers[robot.cargo].spec.accepts(&store.world.content, stack)
                    && robot.can_lift(store, stack)
            })
        };
        if stack.is_some_and(|stack| !store.may_haul(stack)) {
            return false;
        }
        if !self.fleet.is_kept {
            return self.all.iter().any(|(id, robot)| robot.is_able() && can(id));
        }
        let area = Area { centre: ends[1].0, radius: self.fleet.widest };
        self.fleet.homes.any(area, |entry| can(entry.value.0))
    }

    /// Whether a robot that serves a place is yet to look for work. All others have looked.
    pub fn may_yet_come(&self, (at, team): (Position, Team)) -> bool {
        let is_busy = |robot: &RobotState| match robot.task {
            Task::Parked => false,
            // It has no way home.
            Task::Returning => !matches!(robot.motion, Motion::Standing(_)),
            _ => true,
        };
        let area = Area { centre: at, radius: self.fleet.widest };
        self.has_backlog()
            || self.fleet.homes.any(area, |entry| {
                let robot = &self.all[entry.value.0];
                robot.area().contains(at) && robot.team.sees(team) && is_busy(robot)
            })
    }

    /// The stacks of a unit that robots could bring for one of a bench's bills, if it is hungry.
    pub fn unit_for(&self, store: &Store, bench: BenchId, place: usize) -> Option<Kinds> {
        self.logistics.unit_for(store, &Carriers { robots: self, store }, bench, place)
    }

    /// After anything about a robot may have changed, or it has gone.
    #[inline]
    pub(super) fn review_member(&mut self, id: RobotId) {
        self.redraw(id);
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
        // Whether two robots share their kind's record depends on the past, so that decides nothing.
        self.reach_changed |= robot.zip(self.fleet.members.get(&id)).is_none_or(|(robot, old)| {
            (robot.home, robot.team, &robot.spec.source)
                != (old.area.centre, old.team, &old.spec.source)
        });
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

    /// Whether a robot could get to a place from its home. What a host's navigator will say is not
    /// known in advance, and counts as a yes.
    fn has_way(&self, store: &Store, id: RobotId, to: Position) -> bool {
        let robot = &self.all[id];
        self.maps.is_empty()
            || matches!(robot.spec.navigation, Navigation::Installed(_))
            || self.reaches(store, id, robot.home, to)
    }

    pub fn keep_fleet(&mut self) {
        if !std::mem::replace(&mut self.fleet.is_kept, true) {
            let reach_changed = self.reach_changed;
            for id in self.all.handles().collect::<Vec<_>>() {
                self.enrol(id);
            }
            self.reach_changed = reach_changed;
        }
    }

    /// Tells logistics, of each staffed bench that is in doubt, whether any robot could work there.
    pub(super) fn review_crews(&mut self, store: &Store) {
        self.keep_fleet();
        for bench in self.logistics.staffing.take_doubts() {
            let Some(place) = self.logistics.staffing.workplace(bench) else { continue };
            let can = |id| self.all[id].staffs(place) && self.has_way(store, id, place.at);
            let area = Area { centre: place.at, radius: self.fleet.widest };
            let is_covered = self.fleet.homes.any(area, |entry| can(entry.value.0));
            self.logistics.staffing.set_covered(bench, is_covered);
        }
    }

    /// Judges the woken order that has waited longest.
    #[inline]
    pub fn next_verdict(&mut self, store: &Store) -> Option<Verdict> {
        // Until robots have answered the changes to a map, it is not known where they can go.
        let (bench, place) = self.edits.is_empty().then(|| self.logistics.next_woken())??;
        self.keep_fleet();
        self.logistics.judge(store, &Carriers { robots: self, store }, bench, place)
    }
}
