//! One robot's state, and the one way in which its task changes.

use std::cmp::Reverse;
use std::sync::Arc;

use smallvec::SmallVec;

use super::hat::shows_light;
use super::seldom::Seldom;
use super::{Robots, Shift};
use crate::base::{
    ActorId, ContainerId, JobId, ObjectId, Phase, Position, RobotId, Stack, Team, Ticks, Timer,
};
use crate::content::{RobotSpec, Section};
use crate::inventory::Store;
use crate::world::events::{RobotStatus, Walk};
use crate::world::{Area, Change, EventKind, Topic};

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
    pub metered: Ticks,
    /// When it was last parked or out of action. No work was possible for it before.
    pub busy_since: Ticks,
    /// In millionths, without the present walk.
    pub distance: u64,
    pub deliveries: u64,
    pub seldom: Seldom,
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
    Shift(Shift),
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
    pub duty: Duty,
    /// When picking up or storing ends; `Ticks::MAX` until it has arrived.
    pub until: Ticks,
}

/// Why an errand may take what it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Duty {
    /// It lies on the ground, or its container can spare it.
    #[default]
    Haul,
    /// It is lent by one bench's input to another's.
    Borrow,
    /// It is lent by a bench's input to a cold firebox.
    Kindle,
    /// It is in the way. If the errand is bound for the robot's own cargo, it has no place to go.
    Clear,
    /// This request has reserved it, and needs it where it is bound.
    Bring(JobId),
    /// This request has reserved it, and it is in the way. It is bound as for `Clear`.
    Stow(JobId),
}

#[derive(Clone, Debug)]
pub(crate) enum Motion {
    Standing(Position),
    Walking(Walk),
}

/// What events have told the host, so that only changes are told again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shown {
    status: RobotStatus,
    light: bool,
    section: u16,
}

impl Default for Shown {
    fn default() -> Self {
        Self { status: RobotStatus::Idle, light: false, section: 0 }
    }
}

impl Errand {
    /// The loads that are in the cargo.
    #[inline]
    pub fn carried(&self) -> &[Stack] {
        &self.loads[..self.loads.len().saturating_sub(usize::from(self.from.is_some()))]
    }

    /// Where the next load is, and what it is.
    #[inline]
    pub fn fetching(&self) -> Option<(ObjectId, &Stack)> {
        self.from.zip(self.loads.last())
    }

    /// How long it takes at the next stop.
    #[inline]
    pub fn handling(&self, spec: &RobotSpec) -> Ticks {
        if self.from.is_some() { spec.pickup } else { spec.store }
    }

    /// What it is heading for.
    #[inline]
    pub fn target(&self) -> ObjectId {
        self.from.unwrap_or(self.to.into())
    }
}

impl RobotState {
    #[inline]
    pub fn is_able(&self) -> bool {
        let is_stopped = matches!(self.task, Task::Broken | Task::Carried(_) | Task::Blocked(_));
        self.enabled && !self.spec.inert && !is_stopped
    }

    #[inline]
    pub fn is_parked(&self) -> bool {
        matches!(self.task, Task::Parked)
    }

    #[inline]
    pub fn errand(&self) -> Option<&Errand> {
        if let Task::Errand(errand) = &self.task { Some(errand) } else { None }
    }

    #[inline]
    pub fn shift(&self) -> Option<&Shift> {
        if let Task::Shift(shift) = &self.task { Some(shift) } else { None }
    }

    /// Whether it is on an errand or a shift, which is what burns fuel.
    #[inline]
    pub fn is_working(&self) -> bool {
        matches!(self.task, Task::Errand(_) | Task::Shift(_))
    }

    #[inline]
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
    #[inline]
    pub fn area(&self) -> Area {
        Area { centre: self.home, radius: self.spec.radius }
    }

    /// The place among its kind's sections of the one in force.
    #[inline]
    pub fn section_index(&self, now: Ticks) -> usize {
        if self.spec.sections.len() == 1 { 0 } else { self.spec.section_at(self.fuel_at(now)) }
    }

    #[inline]
    pub fn section(&self, now: Ticks) -> &Section {
        &self.spec.sections[self.section_index(now)]
    }

    /// Where it stands or walks. See `Robots::position` for one that may be carried.
    #[inline]
    pub fn at(&self, store: &Store) -> Position {
        match &self.motion {
            Motion::Standing(at) => *at,
            Motion::Walking(walk) => {
                walk.at(walk.covered_by(store.world.now, store.world.content.ticks_per_second))
            }
        }
    }

    pub fn status(&self, store: &Store) -> RobotStatus {
        self.status_if(matches!(self.task, Task::Seeking(_)) && self.is_loaded(store))
    }

    #[inline]
    fn status_if(&self, loaded: bool) -> RobotStatus {
        match self.task {
            Task::Errand(_) | Task::Shift(_) => RobotStatus::Working,
            Task::Seeking(_) if loaded => RobotStatus::Working,
            Task::Charging => RobotStatus::Charging,
            Task::Broken => RobotStatus::Broken,
            Task::Carried(_) => RobotStatus::Carried,
            _ => RobotStatus::Idle,
        }
    }

    #[inline]
    pub fn is_loaded(&self, store: &Store) -> bool {
        store.containers.get(self.cargo).is_some_and(|cargo| !cargo.slots.is_empty())
    }

    /// Whether one like `stack` is within its `max_weight`.
    pub fn can_lift(&self, store: &Store, stack: &Stack) -> bool {
        store.unit_weight(stack) <= store.containers[self.cargo].spec.max_weight
    }

    /// Takes it that the host knows how the robot is now.
    pub fn take_as_shown(&mut self, store: &Store) {
        let hat = self.worn(store);
        if self.seldom.shown_hat != hat {
            self.seldom.edit(|traits| traits.shown_hat = hat);
        }
        self.shown = self.look(store);
    }

    #[inline]
    fn look(&self, store: &Store) -> Shown {
        let loaded = self.is_loaded(store);
        Shown {
            status: self.status_if(loaded),
            light: loaded && shows_light(store, self.seldom.shown_hat),
            section: self.section_index(store.world.now) as u16,
        }
    }

    /// The next tick on which anything about it changes by itself.
    #[inline]
    pub fn next_due(&self, ticks_per_second: u32) -> Ticks {
        let arrival = |walk: &Walk| walk.arrival(ticks_per_second).unwrap_or(Ticks::MAX);
        let step = match (self.errand(), self.walk()) {
            // Nothing happens on arriving at a stop, so one timer serves for the walk and the wait.
            (Some(errand), Some(walk)) => {
                arrival(walk).saturating_add(errand.handling(&self.spec)).min(errand.until)
            }
            (Some(errand), None) if errand.until == Ticks::MAX => 0,
            (Some(errand), None) => errand.until,
            (None, Some(walk)) => arrival(walk),
            (None, None) => match self.shift() {
                Some(shift) if shift.has_begun() => shift.until,
                Some(_) => 0,
                None => Ticks::MAX,
            },
        };
        let retries = self.seldom.shunned.iter().map(|(_, until)| *until);
        retries.fold(step, Ticks::min).min(self.next_fuel_change(ticks_per_second))
    }

    fn timer(&self, id: RobotId) -> Timer {
        Timer { phase: Phase::Robots, born: self.born, detail: 0, object: id.into() }
    }
}

impl Robots {
    #[inline]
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
        // Going from one errand to the next changes nothing about where it could work.
        let goes_on = matches!(
            (&robot.task, &task),
            (Task::Seeking(_), Task::Errand(_)) | (Task::Errand(_), Task::Seeking(_))
        );
        robot.task = task;
        if robot.fuel_rate() != rate {
            robot.tell_fuel(store, id);
        }
        self.enter(store, id);
        if !goes_on {
            self.review_member(id);
        }
    }

    /// Enters the robot in whatever its task calls for.
    #[inline]
    pub fn enter(&mut self, store: &mut Store, id: RobotId) {
        let robot = &self.all[id];
        match robot.task {
            Task::Parked => self.idle.insert(id, robot, store.world.content.ticks_per_second),
            Task::Seeking(since) => self.seekers.push(Reverse((since, robot.born, id))),
            Task::Errand(ref errand) => {
                if let Some(job) = errand.duty.request() {
                    self.set_consigned(job, id, true);
                }
                self.claim(store, id);
            }
            Task::Shift(shift) => {
                let speed = shift.has_begun().then_some(robot.spec.work_speed);
                self.logistics.staffing.man(store.world.now, shift.bench, id, speed);
            }
            Task::Blocked(_) => drop(self.blocked.insert(id)),
            Task::Carried(Some(actor)) => drop(self.lifted.insert((actor, id))),
            _ => {}
        }
    }

    #[inline]
    fn leave(&mut self, store: &mut Store, id: RobotId) {
        let robot = &self.all[id];
        match robot.task {
            Task::Parked => self.idle.remove(robot),
            Task::Errand(ref errand) => {
                if let Some(job) = errand.duty.request() {
                    self.set_consigned(job, id, false);
                    store.world.changes.push(Change::Job(job));
                }
                self.abandon(store, id);
            }
            Task::Shift(shift) => {
                self.logistics.staffing.unman(store.world.now, shift.bench, id);
                self.all[id].seldom.edit(|traits| traits.left_shift = store.world.now);
            }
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
        } else {
            self.review_member(id);
        }
        self.refresh(store, id);
    }

    /// Ends every change to a robot: sets its pace and its timer, and tells the host what is new.
    pub(super) fn refresh(&mut self, store: &mut Store, id: RobotId) {
        let mut robot = &mut self.all[id];
        if robot.is_off_pace(store.world.now) {
            self.change_pace(store, id);
            robot = &mut self.all[id];
        }
        let due = robot.next_due(store.world.content.ticks_per_second).max(store.world.now);
        if std::mem::replace(&mut robot.due, due) != due && due != Ticks::MAX {
            store.world.schedule(due, robot.timer(id));
        }
        robot.announce(store, id);
    }

    /// Takes up an imported robot, which has been `enter`ed.
    pub fn adopt(&mut self, store: &mut Store, id: RobotId) {
        self.logistics.activate(store);
        self.review_member(id);
        let robot = &self.all[id];
        if robot.due != Ticks::MAX {
            store.world.schedule(robot.due, robot.timer(id));
        }
    }

    pub fn schedule_all(&self, store: &mut Store) {
        for (id, robot) in self.all.iter().filter(|(_, robot)| robot.due != Ticks::MAX) {
            store.world.schedule(robot.due, robot.timer(id));
        }
    }
}

impl RobotState {
    #[inline]
    pub(super) fn announce(&mut self, store: &mut Store, id: RobotId) {
        if !store.world.events.wants(Topic::Robots) {
            return;
        }
        let mut new = self.look(store);
        // A robot that is between two errands on one tick is not shown as idle.
        if matches!(self.task, Task::Seeking(_)) && self.shown.status == RobotStatus::Working {
            new.status = RobotStatus::Working;
        }
        if new != self.shown {
            self.show(store, id, new);
        }
    }

    fn show(&mut self, store: &mut Store, id: RobotId, new: Shown) {
        let (old, world) = (std::mem::replace(&mut self.shown, new), &mut store.world);
        if new.status != old.status {
            world.emit(Topic::Robots, id, || EventKind::StatusChanged { status: new.status });
        }
        if new.section != old.section {
            let Section { speed, mass, look, .. } = &self.spec.sections[usize::from(new.section)];
            world.emit(Topic::Robots, id, || EventKind::SectionChanged {
                section: new.section.into(),
                speed: *speed,
                mass: *mass,
                look: look.clone(),
            });
        }
        if new.light != old.light {
            world.emit(Topic::Robots, id, || EventKind::LightChanged { on: new.light });
        }
    }

    pub(super) fn announce_hat(&mut self, store: &mut Store, id: RobotId) {
        let item = self.worn(store);
        if self.seldom.shown_hat != item {
            self.seldom.edit(|traits| traits.shown_hat = item);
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
