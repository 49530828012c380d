//! Creating, configuring, moving and destroying robots.

use std::sync::Arc;

use super::{Motion, RobotState, Robots, Task};
use crate::base::{ActorId, Cause, Fixed, Position, Result, RobotId, Team, Ticks, UNIT};
use crate::content::def::{Container, Overlay, Robot, Role};
use crate::content::{Checker, RobotSpec};
use crate::inventory::{Overflow, Store};
use crate::world::events::Reason;
use crate::world::{EventKind, Topic};

pub(crate) fn cargo_def(spec: &RobotSpec) -> Container {
    let max_weight = spec.max_weight.map(Fixed::to_f64);
    Container { max_weight, ..Container::new().slots(spec.slots).role(Role::Private) }
}

/// A caller's seconds of fuel in the robots' own measure.
fn fuel_of(store: &Store, def: &Robot) -> Result<Option<u64>> {
    let seconds = def.fuel.map(|seconds| Fixed::argument(seconds, "`fuel`")).transpose()?;
    Ok(seconds.map(|seconds| seconds.magnitude() * u64::from(store.world.content.ticks_per_second)))
}

impl Robots {
    fn spec(&mut self, store: &Store, def: &Robot) -> Result<Arc<RobotSpec>> {
        let source = def.template(&store.world.content);
        self.specs.share(
            |spec| spec.source == source,
            || Checker::strict(&store.world.content, |cx| RobotSpec::compile(cx, &source)),
        )
    }

    /// A robot that has no team of its own or of its kind is of `team`.
    pub fn create(
        &mut self,
        store: &mut Store,
        def: &Robot,
        place: Position,
        team: Team,
    ) -> Result<RobotId> {
        let (spec, id) = (self.spec(store, def)?, self.all.next_handle());
        let home = store.world.position(def.at, &def.space, place)?;
        let team = store.world.team(&def.team.clone().or(spec.team.clone()), team);
        let fuel = match fuel_of(store, def)? {
            Some(given) if spec.tank.is_some() => given.min(spec.full()),
            _ => spec.full(),
        };
        let (born, now) = (store.world.birth(), store.world.now);
        store.world.created(id);
        let mut part = |def: Container| {
            store
                .container_spec(&def)
                .map(|spec| store.insert_container(spec, Some(id.into()), home, team))
        };
        let (cargo, hat) =
            (part(cargo_def(&spec))?, part(Container::new().equip("head").role(Role::Private))?);
        let mut robot = RobotState {
            born,
            spec,
            home,
            team,
            cargo,
            hat,
            task: Task::Resting,
            motion: Motion::Standing(home),
            fuel,
            metered: now,
            busy_since: now,
            distance: 0,
            deliveries: 0,
            seldom: Default::default(),
            enabled: def.enabled.unwrap_or(true),
            asleep: false,
            due: Ticks::MAX,
            shown: Default::default(),
        };
        robot.describe(store, id, def)?;
        robot.take_as_shown(store);
        self.all.insert(robot);
        self.replan(store, id);
        Ok(id)
    }

    /// Changes the fields that `def` gives. A new `at` is a new home, to which it walks.
    pub fn configure(&mut self, store: &mut Store, id: RobotId, def: &Robot) -> Result<()> {
        let old = self.all.find(id)?.clone();
        let merged = old.spec.source.clone().overlay(Robot {
            fuel: if old.spec.tank.is_none() { def.fuel } else { None },
            ..def.clone()
        });
        let spec = if merged.template(&store.world.content) == old.spec.source {
            old.spec.clone()
        } else {
            self.spec(store, &merged)?
        };
        let (home, team) = (
            store.world.position(def.at, &def.space, old.home)?,
            store.world.team(&def.team, old.team),
        );
        let fuel = fuel_of(store, def)?;
        old.describe(store, id, def)?;
        if (spec.slots, spec.max_weight) != (old.spec.slots, old.spec.max_weight) {
            let cargo = store.container_spec(&cargo_def(&spec))?;
            store.set_spec(old.cargo, cargo, Overflow::Drop)?;
        }
        store.world.configured(id);

        let but_navigation = |spec: &RobotSpec| Robot { navigation: None, ..spec.source.clone() };
        let enabled = def.enabled.unwrap_or(old.enabled);
        let same_work = (home, team, enabled) == (old.home, old.team, old.enabled)
            && but_navigation(&spec) == but_navigation(&old.spec);
        let same_way = spec.navigation == old.spec.navigation;
        if !(same_work && same_way) {
            self.arrive(store, id);
            self.halt(store, id);
        }
        // If only `navigation` changes, an errand goes on. Hosts do that when an area unloads.
        let keeps_task = same_work && (same_way || old.is_working());
        if !keeps_task && !matches!(old.task, Task::Carried(_)) {
            self.set_task(store, id, Task::Resting);
        }
        let robot = &mut self.all[id];
        robot.meter(store.world.now);
        let refill = old.spec.tank.is_some() != spec.tank.is_some() && robot.fuel > 0;
        let fuel = match fuel {
            Some(given) if spec.tank.is_some() => Some(given),
            _ if refill || robot.fuel > spec.full() => Some(spec.full()),
            _ => None,
        };
        (robot.spec, robot.team, robot.enabled) = (spec, team, enabled);
        if let Some(fuel) = fuel {
            self.set_fuel(store, id, fuel);
        }
        if !same_work {
            self.set_home(store, id, home);
        }
        if home.space != old.home.space {
            self.stand_at(store, id, home);
        }
        self.review_member(id);
        if !keeps_task {
            self.replan(store, id);
        } else if !same_way && old.walk_under_way(store).is_some() {
            self.set_out(store, id);
        }
        self.review_member(id);
        if fuel.is_some() {
            self.refuelled(store, id)
        } else {
            self.refresh(store, id)
        }
        Ok(())
    }

    fn set_home(&mut self, store: &mut Store, id: RobotId, home: Position) {
        let robot = &mut self.all[id];
        debug_assert!(robot.task != Task::Parked, "parked robots are indexed by their homes");
        robot.home = home;
        store.place_container(robot.cargo, home, robot.team);
        store.place_container(robot.hat, home, robot.team);
        let radius = Fixed::from_millionths(
            i64::from(robot.spec.radius) * (Fixed::ONE.millionths() / i64::from(UNIT)),
        );
        store.world.emit(Topic::Robots, id, || EventKind::HomeChanged { home, radius });
    }

    /// Stands the robot at a new home, whatever it was doing, and has it plan again.
    pub(super) fn put_down(&mut self, store: &mut Store, id: RobotId, at: Position) {
        self.discard_item(store, id, Reason::Consumed);
        self.set_task(store, id, Task::Resting);
        self.stand_at(store, id, at);
        self.set_home(store, id, at);
        self.all[id].seldom.edit(|traits| traits.shunned.clear());
        self.replan(store, id);
    }

    pub fn teleport(&mut self, store: &mut Store, id: RobotId, to: Position) -> Result<()> {
        self.all.find(id)?;
        store.world.check_position(to)?;
        self.put_down(store, id, to);
        Ok(())
    }

    pub fn destroy(&mut self, store: &mut Store, id: RobotId) -> Result<()> {
        self.all.find(id)?;
        self.scrap(store, id);
        Ok(())
    }

    pub fn scrap(&mut self, store: &mut Store, id: RobotId) {
        let at = self.position(store, id);
        self.discard_item(store, id, Reason::Destroyed);
        self.set_task(store, id, Task::Resting);
        if let Some(robot) = self.all.remove(id) {
            self.review_member(id);
            store.dismantle(robot.cargo, at.into());
            store.dismantle(robot.hat, at.into());
            store.world.destroyed(id, at);
        }
    }

    /// The robot behind a caller's handle, unless its kind is gone from the content.
    pub(super) fn active(&self, store: &Store, id: RobotId) -> Result<&RobotState> {
        let robot = self.all.find(id)?;
        match &robot.spec.source.kind {
            Some(kind) if robot.spec.inert => {
                Err(Cause::Inert { object: store.world.directory.label(id), kind: kind.clone() }
                    .into())
            }
            _ => Ok(robot),
        }
    }

    pub(super) fn check_same_space(
        &self,
        store: &Store,
        id: RobotId,
        actor: ActorId,
    ) -> Result<()> {
        if store.world.actors.find(actor)?.at.space == self.position(store, id).space {
            return Ok(());
        }
        Err(Cause::OutOfReach { what: store.world.directory.label(id), distance: None }.into())
    }
}

impl RobotState {
    /// Only a robot with a name has `name.cargo` and `name.hat`: the others take no room in the
    /// directory.
    fn describe(&self, store: &mut Store, id: RobotId, def: &Robot) -> Result<()> {
        store.world.describe(id, &def.name, def.user)?;
        if def.name.is_some() {
            store.world.edit_details(id, |details| {
                details.parts = vec![("cargo".into(), self.cargo), ("hat".into(), self.hat)]
            });
        }
        Ok(())
    }
}
