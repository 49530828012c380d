//! One robot's state, and the one way in which its task changes.

use std::cmp::Reverse;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Robots;
use crate::base::{
    ActorId, ContainerId, Fixed, ItemId, ObjectId, Phase, Position, RobotId, Stack, Team, Ticks,
    Timer,
};
use crate::content::{RobotSpec, Section};
use crate::inventory::Store;
use crate::world::events::{RobotStatus, Walk};
use crate::world::{Area, EventKind, Topic};

#[derive(Clone, Debug)]
pub(crate) struct RobotState {
    pub born: u64,
    pub spec: Arc<RobotSpec>,
    pub home: Position,
    pub team: Team,
    pub cargo: ContainerId,
    pub hat: ContainerId,
    pub task: Task,
    pub motion: Motion,
    /// Millionths of a tick of work, as of `metered`.
    pub fuel: u64,
    /// Ticks on errands while wet since it last sparked, as of `metered`.
    pub damp: u32,
    pub metered: Ticks,
    pub wetness: Fixed,
    /// When it was last parked or out of action. No work was possible for it before.
    pub busy_since: Ticks,
    /// In millionths, without the present walk.
    pub distance: u64,
    pub deliveries: u64,
    /// What it failed to get to, and the tick on which it will try again.
    pub shunned: Box<[(ObjectId, Ticks)]>,
    pub enabled: bool,
    pub asleep: bool,
    /// The tick of its timer, which follows from the rest.
    pub due: Ticks,
    pub shown: Shown,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Task {
    /// It found nothing to do, and is at home or on its way there.
    Parked,
    /// It has waited to search since that tick.
    Seeking(Ticks),
    Errand(Errand),
    /// It is going home to charge.
    Returning,
    Charging,
    Broken,
    /// By that actor, unless it is an item or nobody lifted it.
    Carried(Option<ActorId>),
    /// It is disabled, or inert.
    Resting,
    /// Its navigator failed with this message.
    Blocked(Box<str>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Errand {
    /// The ground stack or container that the last of `loads` is still to be fetched from.
    pub from: Option<ObjectId>,
    pub to: ContainerId,
    /// What it has claimed room for.
    pub loads: SmallVec<[Stack; 1]>,
    /// Whether `to` was chosen for a want, which then limits the load.
    pub wanted: bool,
    /// When picking up or storing ends; `Ticks::MAX` until it has arrived.
    pub until: Ticks,
}

#[derive(Clone, Debug)]
pub(crate) enum Motion {
    Standing(Position),
    Walking(Walk),
}

/// What events have told the host, so that only changes are told again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shown {
    status: Option<RobotStatus>,
    light: bool,
    section: u16,
    hat: Option<ItemId>,
}

impl Errand {
    /// The loads that are in the cargo.
    pub fn carried(&self) -> &[Stack] {
        &self.loads[..self.loads.len().saturating_sub(usize::from(self.from.is_some()))]
    }

    /// Where the next load is, and what it is.
    pub fn fetching(&self) -> Option<(ObjectId, &Stack)> {
        self.from.zip(self.loads.last())
    }

    /// How long it takes at the next stop.
    pub fn handling(&self, spec: &RobotSpec) -> Ticks {
        if self.from.is_some() { spec.pickup } else { spec.store }
    }

    /// What it is heading for.
    pub fn target(&self) -> ObjectId {
        self.from.unwrap_or(self.to.into())
    }
}

impl RobotState {
    pub fn errand(&self) -> Option<&Errand> {
        if let Task::Errand(errand) = &self.task { Some(errand) } else { None }
    }

    pub fn walk(&self) -> Option<&Walk> {
        if let Motion::Walking(walk) = &self.motion { Some(walk) } else { None }
    }

    /// Its walk, unless it has got there and is only waiting for its timer.
    #[inline]
    pub fn walk_under_way(&self, store: &Store) -> Option<&Walk> {
        let rate = store.world.content.ticks_per_second;
        self.walk().filter(|walk| walk.arrival(rate).is_none_or(|tick| tick > store.world.now))
    }

    /// Its work circle.
    pub fn area(&self) -> Area {
        Area { centre: self.home, radius: self.spec.radius }
    }

    pub fn section(&self, now: Ticks) -> &Section {
        &self.spec.sections[self.spec.section_at(self.fuel_at(now))]
    }

    /// Where it stands or walks. See `Robots::position` for one that may be carried.
    pub fn at(&self, store: &Store) -> Position {
        match &self.motion {
            Motion::Standing(at) => *at,
            Motion::Walking(walk) => {
                walk.at(walk.covered_by(store.world.now, store.world.content.ticks_per_second))
            }
        }
    }

    pub fn status(&self, store: &Store) -> RobotStatus {
        match self.task {
            Task::Errand(_) => RobotStatus::Working,
            Task::Seeking(_) if self.is_loaded(store) => RobotStatus::Working,
            Task::Charging => RobotStatus::Charging,
            Task::Broken => RobotStatus::Broken,
            Task::Carried(_) => RobotStatus::Carried,
            _ => RobotStatus::Idle,
        }
    }

    pub fn is_loaded(&self, store: &Store) -> bool {
        store.containers.get(self.cargo).is_some_and(|cargo| !cargo.slots.is_empty())
    }

    pub fn look_now(&self, store: &Store) -> Shown {
        self.look_in(store, self.worn(store))
    }

    fn look_in(&self, store: &Store, hat: Option<ItemId>) -> Shown {
        Shown {
            status: Some(self.status(store)),
            light: self.light_under(store, hat),
            section: self.spec.section_at(self.fuel_at(store.world.now)) as u16,
            hat,
        }
    }

    /// The next tick on which anything about it changes by itself.
    pub fn next_due(&self, ticks_per_second: u32) -> Ticks {
        // Nothing happens on arriving at a stop, so one timer serves for the walk and the wait.
        let wait = self.errand().map_or(0, |errand| errand.handling(&self.spec));
        let arrival = self
            .walk()
            .and_then(|walk| walk.arrival(ticks_per_second))
            .map(|tick| tick.saturating_add(wait));
        let errand = self.errand().map(|errand| {
            if self.walk().is_none() && errand.until == Ticks::MAX { 0 } else { errand.until }
        });
        let retries = self.shunned.iter().map(|(_, until)| *until);
        retries
            .chain(arrival)
            .chain(errand)
            .chain(self.next_fuel_change(ticks_per_second))
            .min()
            .unwrap_or(Ticks::MAX)
    }

    fn timer(&self, id: RobotId) -> Timer {
        Timer { phase: Phase::Robots, born: self.born, detail: 0, object: id.into() }
    }
}

impl Robots {
    pub fn position(&self, store: &Store, id: RobotId) -> Position {
        let robot = &self.all[id];
        let Task::Carried(lifter) = robot.task else { return robot.at(store) };
        let lifter = lifter.and_then(|actor| store.world.actors.get(actor)).map(|actor| actor.at);
        store
            .carriers
            .get(&id)
            .map(|container| store.position(*container))
            .or(lifter)
            .unwrap_or_else(|| robot.at(store))
    }

    /// Ends what the robot was doing, with its claims, and gives it `task`.
    pub(super) fn set_task(&mut self, store: &mut Store, id: RobotId, task: Task) {
        self.leave(store, id);
        let robot = &mut self.all[id];
        let (now, rate) = (store.world.now, robot.fuel_rate());
        robot.meter(now);
        if matches!(robot.task, Task::Parked | Task::Broken | Task::Carried(_) | Task::Resting) {
            robot.busy_since = now;
        }
        robot.task = task;
        if robot.fuel_rate() != rate {
            robot.tell_fuel(store, id);
        }
        self.enter(store, id);
    }

    /// Enters the robot in whatever its task calls for.
    pub fn enter(&mut self, store: &mut Store, id: RobotId) {
        let robot = &self.all[id];
        match robot.task {
            Task::Parked => self.idle.insert(id, robot),
            Task::Seeking(since) => self.seekers.push(Reverse((since, robot.born, id))),
            Task::Errand(_) => self.claim(store, id),
            Task::Blocked(_) => drop(self.blocked.insert(id)),
            Task::Carried(Some(actor)) => drop(self.lifted.insert((actor, id))),
            _ => {}
        }
    }

    fn leave(&mut self, store: &mut Store, id: RobotId) {
        let robot = &self.all[id];
        match robot.task {
            Task::Parked => self.idle.remove(robot),
            Task::Errand(_) => self.abandon(store, id),
            Task::Blocked(_) => drop(self.blocked.remove(&id)),
            Task::Carried(Some(actor)) => drop(self.lifted.remove(&(actor, id))),
            _ => {}
        }
    }

    /// Has the robot plan again, or do whatever keeps it from that. It stops where it is, unless
    /// it was only walking home.
    pub(super) fn replan(&mut self, store: &mut Store, id: RobotId) {
        let (robot, now) = (&self.all[id], store.world.now);
        match robot.task {
            Task::Carried(_) => return,
            Task::Parked | Task::Seeking(_) => {}
            _ => self.halt(store, id),
        }
        let robot = &self.all[id];
        if robot.spec.inert {
            self.halt(store, id);
            self.set_task(store, id, Task::Resting);
        } else if robot.is_spent(now) {
            self.break_down(store, id);
        } else if robot.needs_charge(now) && !(robot.enabled && robot.is_loaded(store)) {
            self.go_charge(store, id);
        } else if !robot.enabled {
            self.set_task(store, id, Task::Resting);
            self.go_home(store, id);
        } else if !matches!(robot.task, Task::Seeking(_)) {
            self.set_task(store, id, Task::Seeking(now));
        }
        self.refresh(store, id);
    }

    /// Ends every change to a robot: sets its pace and its timer, and tells the host what is new.
    pub(super) fn refresh(&mut self, store: &mut Store, id: RobotId) {
        self.keep_pace(store, id);
        let robot = &mut self.all[id];
        let due = robot.next_due(store.world.content.ticks_per_second).max(store.world.now);
        if std::mem::replace(&mut robot.due, due) != due && due != Ticks::MAX {
            store.world.schedule(due, robot.timer(id));
        }
        robot.announce(store, id);
    }

    pub fn schedule_all(&self, store: &mut Store) {
        for (id, robot) in self.all.iter().filter(|(_, robot)| robot.due != Ticks::MAX) {
            store.world.schedule(robot.due, robot.timer(id));
        }
    }
}

impl RobotState {
    pub(super) fn announce(&mut self, store: &mut Store, id: RobotId) {
        if !store.world.events.wants(Topic::Robots) {
            return;
        }
        let mut new = self.look_in(store, self.shown.hat);
        // Between two errands on one tick it is not idle.
        if matches!(self.task, Task::Seeking(_)) && self.shown.status == Some(RobotStatus::Working)
        {
            new.status = self.shown.status;
        }
        let old = std::mem::replace(&mut self.shown, new);
        let mut tell = |changed: bool, kind: &dyn Fn() -> EventKind| {
            if changed {
                store.world.emit(Topic::Robots, id, kind);
            }
        };
        if let Some(status) = new.status {
            tell(new.status != old.status, &|| EventKind::StatusChanged { status });
        }
        let Section { speed, mass, look, .. } = &self.spec.sections[usize::from(new.section)];
        let section = new.section.into();
        tell(new.section != old.section, &|| EventKind::SectionChanged {
            section,
            speed: *speed,
            mass: *mass,
            look: look.clone(),
        });
        tell(new.light != old.light, &|| EventKind::LightChanged { on: new.light });
    }

    pub(super) fn announce_hat(&mut self, store: &mut Store, id: RobotId) {
        let item = self.worn(store);
        if std::mem::replace(&mut self.shown.hat, item) != item {
            store.world.emit(Topic::Robots, id, || EventKind::HatChanged { item });
        }
    }

    /// A robot that is asleep makes no cues.
    pub(super) fn cue(
        &self,
        store: &mut Store,
        id: RobotId,
        kind: &str,
        name: impl FnOnce() -> Arc<str>,
    ) {
        if !self.asleep {
            store
                .world
                .emit(Topic::Cues, id, || EventKind::Cue { kind: kind.into(), name: name() });
        }
    }
}
