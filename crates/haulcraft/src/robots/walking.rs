//! Starting, stopping and pacing walks, and the reports of a host that does the walking.

use super::navigation::{HostDriven, Navigator, ShortestPath, StraightLine, Trip, Way};
use super::{Motion, RobotState, Robots, Task};
use crate::base::{Cause, Error, Fixed, ObjectId, Position, Result, RobotId, Seams, Ticks};
use crate::content::Navigation;
use crate::inventory::Store;
use crate::world::events::Walk;
use crate::world::{EventKind, Topic};

fn navigator<'a>(
    installed: &'a Seams<dyn Navigator>,
    robot: &RobotState,
) -> Result<&'a dyn Navigator> {
    Ok(match &robot.spec.navigation {
        Navigation::Grid => &ShortestPath,
        Navigation::Straight => &StraightLine,
        Navigation::Host => &HostDriven,
        Navigation::Installed(name) => installed.named(name)?,
    })
}

impl Robots {
    /// A navigator's failure is a yes here. It then fails on the trip that is chosen, so that what
    /// happens does not depend on which others a search happened to ask about.
    pub(super) fn reaches(&self, store: &Store, id: RobotId, from: Position, to: Position) -> bool {
        let robot = &self.all[id];
        let map = self.maps.get(&from.space);
        let trip = Trip { robot: id, from, to, map, vars: &store.world.vars, scratch: None.into() };
        navigator(&self.navigators, robot)
            .ok()
            .and_then(|navigator| navigator.reaches(&trip).ok())
            .unwrap_or(true)
    }

    /// How far the robot would walk, in millionths, if its navigator tells.
    pub(super) fn way_length(
        &self,
        store: &Store,
        id: RobotId,
        from: Position,
        to: Position,
    ) -> Option<u64> {
        let map = self.maps.get(&from.space);
        let trip = Trip { robot: id, from, to, map, vars: &store.world.vars, scratch: None.into() };
        match navigator(&self.navigators, &self.all[id]).ok()?.way(&trip) {
            Ok(Way::Via(corners)) if corners.iter().all(|corner| corner.space == from.space) => {
                Some(Walk::new(from, &corners, to, 0, Fixed::ZERO).length)
            }
            _ => None,
        }
    }

    fn plan_walk(&mut self, store: &Store, id: RobotId, to: Position) -> Result<Option<Walk>> {
        let (robot, now) = (&self.all[id], store.world.now);
        let (from, name) = (robot.at(store), || robot.spec.navigation.name());
        let (map, scratch) = (self.maps.get(&from.space), Some(&mut self.scratch).into());
        let trip = Trip { robot: id, from, to, map, vars: &store.world.vars, scratch };
        match navigator(&self.navigators, robot)?
            .way(&trip)
            .map_err(|error| Error::seam(&name(), error))?
        {
            Way::Via(corners) if corners.iter().any(|corner| corner.space != from.space) => {
                Err(Error::seam(&name(), "its way leads through another space".into()))
            }
            Way::Via(corners) => {
                Ok(Some(Walk::new(from, &corners, to, now, robot.section(now).speed)))
            }
            Way::HostDriven => Ok(Some(Walk::new(from, &[], to, now, Fixed::ZERO))),
            Way::NoPath => Ok(None),
        }
    }

    /// Sets out for `to`, and says whether it could. If not it stands, and if its navigator failed
    /// it is blocked.
    pub(super) fn go(&mut self, store: &mut Store, id: RobotId, to: Position) -> bool {
        let (robot, now) = (&self.all[id], store.world.now);
        let from = robot.at(store);
        if from == to {
            self.halt(store, id);
            return true;
        }
        let straight = match robot.spec.navigation {
            Navigation::Grid => !self.maps.contains_key(&from.space),
            ref other => matches!(other, Navigation::Straight),
        };
        if straight {
            let walk = Walk::new(from, &[], to, now, robot.section(now).speed);
            self.start_walk(store, id, walk);
        }
        straight || self.navigate(store, id, to)
    }

    fn navigate(&mut self, store: &mut Store, id: RobotId, to: Position) -> bool {
        match self.plan_walk(store, id, to) {
            Ok(Some(walk)) => {
                self.start_walk(store, id, walk);
                return true;
            }
            Ok(None) => self.halt(store, id),
            Err(error) => {
                self.halt(store, id);
                store.world.emit(Topic::Robots, id, || EventKind::RobotBlocked {
                    message: error.to_string(),
                });
                self.set_task(store, id, Task::Blocked(error.to_string().into()));
            }
        }
        false
    }

    pub(super) fn go_home(&mut self, store: &mut Store, id: RobotId) {
        let robot = &self.all[id];
        if robot.walk().is_none_or(|walk| walk.to != robot.home) {
            self.go(store, id, robot.home);
        }
    }

    /// Counts what it has walked so far, and replaces its motion.
    #[inline]
    pub(super) fn set_motion(&mut self, store: &Store, id: RobotId, motion: Motion) {
        let robot = &mut self.all[id];
        let parked = robot.is_parked();
        if parked {
            self.idle.remove(robot);
        }
        robot.distance = robot.walked(store);
        robot.motion = motion;
        if parked {
            self.idle.insert(id, robot, store.world.content.ticks_per_second);
        }
        self.redraw(id);
    }

    /// Ends a walk whose time has come. A wait at its end began when it arrived.
    pub(super) fn arrive(&mut self, store: &Store, id: RobotId) {
        let (robot, now) = (&mut self.all[id], store.world.now);
        let Motion::Walking(walk) = &robot.motion else { return };
        let Some(tick) =
            walk.arrival(store.world.content.ticks_per_second).filter(|tick| *tick <= now)
        else {
            return;
        };
        let goal = walk.to;
        if let Task::Errand(errand) = &mut robot.task {
            // Under new content the wait may be shorter, and already over.
            errand.until = (tick + errand.handling(&robot.spec)).max(now);
        }
        self.set_motion(store, id, Motion::Standing(goal));
    }

    #[inline]
    pub(super) fn halt(&mut self, store: &mut Store, id: RobotId) {
        if self.all[id].walk().is_some() {
            self.stand_at(store, id, self.all[id].at(store));
        }
    }

    pub(super) fn stand_at(&mut self, store: &mut Store, id: RobotId, at: Position) {
        self.set_motion(store, id, Motion::Standing(at));
        store.world.emit(Topic::Walks, id, || EventKind::Stopped { at });
    }

    /// Goes on with a walk at the speed of the section that is now in force.
    pub(super) fn change_pace(&mut self, store: &mut Store, id: RobotId) {
        let (robot, now) = (&self.all[id], store.world.now);
        let Some(walk) = robot.walk_under_way(store) else { return self.arrive(store, id) };
        let covered = walk.covered_by(now, store.world.content.ticks_per_second);
        let walk = Walk { covered, start: now, speed: robot.section(now).speed, ..walk.clone() };
        self.start_walk(store, id, walk);
    }

    #[inline]
    fn start_walk(&mut self, store: &mut Store, id: RobotId, walk: Walk) {
        store.world.emit(Topic::Walks, id, || EventKind::WalkStarted { walk: walk.clone() });
        self.set_motion(store, id, Motion::Walking(walk));
    }

    /// Leaves `target` alone for as long as the robot's patience, and at least a second.
    pub(super) fn shun(&mut self, store: &Store, id: RobotId, target: ObjectId) {
        let robot = &mut self.all[id];
        let until =
            store.world.now + robot.spec.patience.max(store.world.content.ticks_per_second.into());
        robot.seldom.edit(|traits| traits.shunned.push((target, until)));
    }

    fn host_walk(&self, store: &Store, id: RobotId) -> Result<Walk> {
        let walk = self.all.find(id)?.walk().filter(|walk| walk.is_host_driven());
        let why = "is not on a walk that the host drives";
        walk.cloned().ok_or_else(|| {
            Cause::WrongState { object: store.world.directory.label(id), why }.into()
        })
    }

    pub fn report_position(&mut self, store: &mut Store, id: RobotId, at: Position) -> Result<()> {
        let walk = self.host_walk(store, id)?;
        if at.space != walk.from.space {
            return Err(Error::invalid("a robot cannot walk into another space: teleport it"));
        }
        let step = Walk::new(walk.from, &[], at, 0, Fixed::ZERO).length;
        let walk = Walk::new(at, &[], walk.to, store.world.now, Fixed::ZERO);
        self.all[id].distance = self.all[id].distance.saturating_add(step);
        self.set_motion(store, id, Motion::Walking(walk));
        store.world.emit(Topic::Walks, id, || EventKind::Moved { to: at });
        Ok(())
    }

    pub fn report_arrival(&mut self, store: &mut Store, id: RobotId) -> Result<()> {
        let goal = self.host_walk(store, id)?.to;
        self.report_position(store, id, goal)?;
        self.halt(store, id);
        if self.all[id].task == Task::Returning {
            self.replan(store, id);
        }
        self.refresh(store, id);
        Ok(())
    }

    pub fn report_failure(&mut self, store: &mut Store, id: RobotId) -> Result<()> {
        self.host_walk(store, id)?;
        self.halt(store, id);
        match &self.all[id].task {
            Task::Errand(errand) => {
                self.shun(store, id, errand.target());
                self.replan(store, id);
            }
            Task::Shift(shift) => {
                self.shun(store, id, shift.bench.into());
                self.replan(store, id);
            }
            // It failed to get home. A home has no handle to shun, so the robot's own handle stands
            // for it. It tries again when the shunning ends.
            Task::Returning => self.shun(store, id, id.into()),
            _ => {}
        }
        self.refresh(store, id);
        Ok(())
    }
}

impl RobotState {
    /// Whether it walks at another speed than that of the section in force.
    #[inline]
    pub(super) fn is_off_pace(&self, now: Ticks) -> bool {
        self.walk()
            .is_some_and(|walk| walk.speed != self.section(now).speed && !walk.is_host_driven())
    }

    /// All that it has walked, in millionths.
    #[inline]
    pub fn walked(&self, store: &Store) -> u64 {
        let so_far = |walk: &Walk| {
            walk.covered_by(store.world.now, store.world.content.ticks_per_second) - walk.covered
        };
        self.distance.saturating_add(self.walk().map_or(0, so_far))
    }
}
