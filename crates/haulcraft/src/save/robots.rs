//! The saved robots and maps.

use std::sync::Arc;

use macro_rules_attribute::macro_rules_derive;
use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::logistics::{self, SavedCleared, SavedDraw, SavedSince, SavedTurn, SavedWaiting};
use super::reader::{Reader, ensure};
use super::stack::SavedStack;
use super::table::{Purpose, SavedTable, Templates};
use super::world::About;
use super::{AdjustmentKind, SaveError, is_default};
use crate::base::{
    ActorId, BenchId, ContainerId, Fixed, GroundId, ObjectId, Position, RobotId, Space, Team, Ticks,
};
use crate::content::RobotSpec;
use crate::content::def::Robot;
use crate::crafting::Crafting;
use crate::grid::GridMap;
use crate::inventory::{Overflow, Store};
use crate::robots::{
    Duty, Errand, MapEdit, Motion, RobotState, Robots, Shift, Task, Traits, cargo_def,
};
use crate::world::events::Walk;

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Default, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SavedRobots {
    pub robots: SavedTable<SavedRobot, Robot>,
    #[serde(skip_serializing_if = "is_default")]
    pub maps: Vec<SavedMap>,
    /// Changes to maps that robots have yet to answer.
    #[serde(skip_serializing_if = "is_default")]
    pub edits: Vec<SavedEdit>,
    /// Ground stacks and containers that parked robots have yet to look at.
    #[serde(skip_serializing_if = "is_default")]
    pub leads: Vec<SavedLead>,

    #[serde(skip_serializing_if = "is_default")]
    pub waiting: Vec<SavedWaiting>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub turns: Vec<SavedTurn>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub draws: Vec<SavedDraw>,
    #[serde(skip_serializing_if = "is_default")]
    pub cleared: Vec<SavedCleared>,
    #[serde(skip_serializing_if = "is_default")]
    pub sorted: Vec<SavedSince>,
    /// The benches that wait for a worker.
    #[serde(skip_serializing_if = "is_default")]
    pub unmanned: Vec<SavedSince>,
    /// How many robots have searched on this tick.
    #[serde(skip_serializing_if = "is_default")]
    pub searched: u32,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedMap {
    pub space: Space,
    pub rows: Vec<String>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedEdit {
    pub space: Space,
    pub change: SavedChange,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedChange {
    Blocked,
    Opened,
    Joined,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedLead {
    pub id: ObjectId,
    pub born: u64,
}

/// What a robot failed to reach, and leaves alone for a while.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedShun {
    pub id: ObjectId,
    pub until: Ticks,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedRobot {
    pub id: RobotId,
    pub born: u64,
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
    pub template: u32,
    pub home: Position,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Team,
    pub cargo: ContainerId,
    pub hat: ContainerId,
    pub task: SavedTask,
    /// Where it stands, or where its walk began.
    pub at: Position,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub walk: Option<SavedWalk>,
    /// Millionths of a tick of work; absent if it is endless and unspent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fuel: Option<u64>,
    /// Ticks on wet errands since the last spark.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wet_ticks: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wetness: Fixed,
    pub busy_since: Ticks,
    /// In millionths.
    pub distance: u64,
    pub deliveries: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shunned: Vec<SavedShun>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub disabled: bool,
    /// When it last left a bench.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_shift: Option<Ticks>,
    /// When it last set out to move goods to a higher rank.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved_up: Option<Ticks>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum SavedTask {
    Parked,
    Seeking {
        since: Ticks,
    },
    Errand {
        from: Option<ObjectId>,
        to: ContainerId,
        loads: Vec<SavedStack>,
        wanted: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        duty: Duty,
        until: Option<Ticks>,
    },
    Returning,
    Charging,
    Broken,
    Carried {
        by: Option<ActorId>,
    },
    Resting,
    Blocked {
        message: String,
    },
    Shift {
        bench: BenchId,
        /// Where the bench stands.
        at: Position,
        since: Ticks,
        until: Option<Ticks>,
    },
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedWalk {
    #[serde(default, skip_serializing_if = "is_default")]
    pub via: Vec<Position>,
    pub to: Position,
    pub start: Ticks,
    /// The millionths of the way that were behind it at `start`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub covered: u64,
    /// 0 while the host does the walking.
    pub speed: Fixed,
}

impl SavedMap {
    fn of(space: Space, map: &GridMap, purpose: Purpose<'_>) -> Self {
        let rows = match purpose {
            Purpose::Saving | Purpose::Exporting(_) => map.rows(),
            Purpose::Hashing => {
                let mut digest = Digest::default();
                digest.add(&(map.width(), map.height()));
                for bits in map.floor_bits() {
                    digest.add(&bits);
                }
                vec![digest.finish().to_string()]
            }
        };
        Self { space, rows }
    }
}

impl From<MapEdit> for SavedChange {
    fn from(edit: MapEdit) -> Self {
        match edit {
            MapEdit::Blocked => Self::Blocked,
            MapEdit::Opened => Self::Opened,
            MapEdit::Joined => Self::Joined,
        }
    }
}

impl From<SavedChange> for MapEdit {
    fn from(change: SavedChange) -> Self {
        match change {
            SavedChange::Blocked => Self::Blocked,
            SavedChange::Opened => Self::Opened,
            SavedChange::Joined => Self::Joined,
        }
    }
}

pub(super) fn save_table(
    robots: &Robots,
    store: &Store,
    purpose: Purpose<'_>,
) -> SavedTable<SavedRobot, Robot> {
    let mut templates = Templates::new();
    let table = SavedTable::of(&robots.all, purpose, |id, robot| {
        save_robot(store, id, robot, templates.number(&robot.spec, || robot.spec.source.clone()))
    });
    SavedTable { templates: templates.list, ..table }
}

pub(super) fn save(robots: &Robots, store: &Store, purpose: Purpose<'_>) -> SavedRobots {
    SavedRobots {
        robots: save_table(robots, store, purpose),
        maps: robots.maps.iter().map(|(&space, map)| SavedMap::of(space, map, purpose)).collect(),
        edits: robots
            .edits
            .iter()
            .map(|(&space, &edit)| SavedEdit { space, change: edit.into() })
            .collect(),
        leads: robots.leads.iter().map(|&(born, id)| SavedLead { id, born }).collect(),
        waiting: logistics::save_waiting(&robots.logistics),
        turns: logistics::save_turns(&robots.logistics, store),
        draws: logistics::save_draws(&robots.logistics, store),
        cleared: logistics::save_cleared(&robots.logistics, store),
        sorted: logistics::save_since(&mut robots.logistics.last_sorted()),
        unmanned: logistics::save_since(&mut robots.logistics.unmanned()),
        searched: if robots.searched.0 == store.world.now { robots.searched.1 } else { 0 },
    }
}

pub(super) fn asleep(robots: &Robots) -> Vec<RobotId> {
    robots.all.iter().filter(|(_, robot)| robot.asleep).map(|(id, _)| id).collect()
}

fn save_robot(store: &Store, id: RobotId, robot: &RobotState, template: u32) -> SavedRobot {
    let task = match &robot.task {
        Task::Parked => SavedTask::Parked,
        Task::Seeking(since) => SavedTask::Seeking { since: *since },
        Task::Errand(errand) => SavedTask::Errand {
            from: errand.from,
            to: errand.to,
            loads: errand.loads.iter().map(|load| logistics::save_kind(store, load)).collect(),
            wanted: errand.wanted,
            duty: errand.duty,
            until: (errand.until != Ticks::MAX).then_some(errand.until),
        },
        Task::Shift(Shift { bench, at, since, until }) => {
            let until = Some(*until).filter(|until| *until != Ticks::MAX);
            SavedTask::Shift { bench: *bench, at: *at, since: *since, until }
        }
        Task::Returning => SavedTask::Returning,
        Task::Charging => SavedTask::Charging,
        Task::Broken => SavedTask::Broken,
        Task::Carried(by) => SavedTask::Carried { by: *by },
        Task::Resting => SavedTask::Resting,
        Task::Blocked(message) => SavedTask::Blocked { message: message.to_string() },
    };
    // Fuel and wetness are saved as they are now, so a load need not know the rates at which they
    // were changing.
    let (fuel, wet_ticks) = (robot.fuel_at(store.world.now), robot.damp_at(store.world.now));
    SavedRobot {
        id,
        born: robot.born,
        about: About::of(store, id),
        template,
        home: robot.home,
        team: robot.team,
        cargo: robot.cargo,
        hat: robot.hat,
        task,
        at: robot.walk().map_or_else(|| robot.at(store), |walk| walk.from),
        walk: robot.walk().map(|walk| SavedWalk {
            via: walk.via.iter().flat_map(|via| via.iter()).map(|(corner, _)| *corner).collect(),
            to: walk.to,
            start: walk.start,
            covered: walk.covered,
            speed: walk.speed,
        }),
        fuel: (robot.spec.tank.is_some() || fuel != 1).then_some(fuel),
        wet_ticks,
        wetness: robot.seldom.wetness,
        busy_since: robot.busy_since,
        distance: robot.distance,
        deliveries: robot.deliveries,
        shunned: robot.seldom.shunned.iter().map(|&(id, until)| SavedShun { id, until }).collect(),
        disabled: !robot.enabled,
        left_shift: Some(robot.seldom.left_shift).filter(|tick| *tick > 0),
        moved_up: Some(robot.seldom.moved_up).filter(|tick| *tick > 0),
    }
}

pub(super) fn load(
    reader: &mut Reader<'_>,
    robots: &mut Robots,
    crafting: &mut Crafting,
    saved: &SavedRobots,
    asleep: &[RobotId],
) -> Result<(), SaveError> {
    load_table(reader, robots, saved, asleep)?;
    for SavedMap { space, rows } in &saved.maps {
        robots.maps.insert(
            *space,
            GridMap::from_rows(rows).map_err(|error| SaveError::damaged(error.to_string()))?,
        );
    }
    robots.edits = saved.edits.iter().map(|edit| (edit.space, edit.change.into())).collect();
    robots.leads.extend(saved.leads.iter().map(|lead| (lead.born, lead.id)));
    robots.searched = (reader.store.world.now, saved.searched);
    robots.activate_if_needed(reader.store);
    logistics::load(reader, crafting, &mut robots.logistics, saved)?;
    robots.resume_shifts(reader.store);
    let at_large = |robot: &RobotState| {
        robot.spec.inert && !matches!(robot.task, Task::Resting | Task::Carried(_))
    };
    if reader.content_changed || robots.all.iter().any(|(_, robot)| at_large(robot)) {
        adapt(reader, robots)?;
    }
    Ok(())
}

/// Loads the robots themselves, beside any that there are.
pub(super) fn load_table(
    reader: &mut Reader<'_>,
    robots: &mut Robots,
    saved: &SavedRobots,
    asleep: &[RobotId],
) -> Result<(), SaveError> {
    let specs: Vec<_> =
        saved.robots.templates.iter().map(|template| load_template(reader, template)).collect();
    let states = saved.robots.read(|robot| {
        let (spec, ignored) = specs
            .get(robot.template as usize)
            .ok_or_else(|| SaveError::damaged("a template is missing"))?;
        reader.note_ignored(robot.id, ignored);
        Ok((robot.id, load_robot(reader, robot, spec.clone())?))
    })?;
    saved.robots.enter(&mut robots.all, states)?;

    let store = &mut *reader.store;
    for id in saved.robots.objects.iter().map(|robot| robot.id) {
        let robot = &mut robots.all[id];
        robot.due = robot.next_due(store.world.content.ticks_per_second).max(store.world.now);
        robot.take_as_shown(store);
        robots.enter(store, id);
    }
    for id in asleep {
        if let Some(robot) = robots.all.get_mut(*id) {
            robot.asleep = true;
        }
    }
    Ok(())
}

fn load_template(reader: &Reader<'_>, saved: &Robot) -> (Arc<RobotSpec>, Option<String>) {
    let (spec, ignored) = reader.compile(|cx| RobotSpec::compile(cx, saved));
    (Arc::new(RobotSpec { source: saved.clone(), ..spec }), ignored)
}

fn load_robot(
    reader: &mut Reader<'_>,
    saved: &SavedRobot,
    spec: Arc<RobotSpec>,
) -> Result<RobotState, SaveError> {
    saved.about.load(reader, saved.id)?;
    let store = &*reader.store;
    let owns =
        |id| store.containers.get(id).is_some_and(|part| part.owner == Some(saved.id.into()));
    ensure(
        owns(saved.cargo) && owns(saved.hat) && saved.cargo != saved.hat,
        "a robot's containers are not its own",
    )?;
    ensure((Fixed::ZERO..=Fixed::ONE).contains(&saved.wetness), "a wetness is out of range")?;
    let waiting = matches!(
        saved.task,
        SavedTask::Errand { until: Some(_), .. } | SavedTask::Shift { until: Some(_), .. }
    );
    ensure(!(waiting && saved.walk.is_some()), "a robot both walks and waits")?;
    ensure(saved.at.space == saved.home.space, "a robot is in another space than its home")?;
    if spec.inert
        && let Some(kind) = &spec.source.kind
    {
        let robot = store.world.directory.label(saved.id);
        reader.note(
            AdjustmentKind::Inert,
            format!("{robot} stands still: there is no robot kind {kind:?}"),
        );
    }
    let fuel = match (saved.fuel, spec.tank) {
        // An inert robot keeps its fuel for when its kind returns.
        (Some(fuel), _) if spec.inert => reader.scale(fuel),
        (Some(fuel), Some(tank)) => reader.scale(fuel).min(tank),
        (Some(0), None) => 0,
        _ => spec.full(),
    };
    let shunned = saved.shunned.iter().map(|shun| Ok((shun.id, reader.due(shun.until)?)));
    let traits = Traits {
        shunned: shunned.collect::<Result<_, _>>()?,
        wetness: saved.wetness,
        damp: u32::try_from(reader.scale(saved.wet_ticks.into())).unwrap_or(u32::MAX),
        shown_hat: None,
        left_shift: reader.past(saved.left_shift.unwrap_or(0))?,
        moved_up: reader.past(saved.moved_up.unwrap_or(0))?,
    };
    Ok(RobotState {
        seldom: traits.into(),
        born: reader.born(saved.born)?,
        spec,
        home: reader.position(saved.home)?,
        team: reader.team(saved.team)?,
        cargo: saved.cargo,
        hat: saved.hat,
        task: load_task(reader, &saved.task)?,
        motion: load_motion(reader, saved)?,
        fuel,
        metered: reader.store.world.now,
        busy_since: reader.past(saved.busy_since)?,
        distance: saved.distance,
        deliveries: saved.deliveries,
        enabled: !saved.disabled,
        asleep: false,
        due: Ticks::MAX,
        shown: Default::default(),
    })
}

fn load_task(reader: &mut Reader<'_>, saved: &SavedTask) -> Result<Task, SaveError> {
    Ok(match saved {
        SavedTask::Parked => Task::Parked,
        SavedTask::Seeking { since } => Task::Seeking(reader.past(*since)?),
        SavedTask::Errand { from, to, loads, wanted, duty, until } => {
            let store = &*reader.store;
            let depot = |id: ContainerId| {
                store.containers.get(id).is_some_and(|container| !container.is_item())
            };
            let source = |from: ObjectId| {
                from.typed::<GroundId>().is_some_and(|id| store.ground.contains(id))
                    || from.typed().is_some_and(|id| id != *to && depot(id))
            };
            ensure(
                depot(*to) && from.is_none_or(source) && !loads.is_empty(),
                "an errand leads nowhere",
            )?;
            Task::Errand(Errand {
                from: *from,
                to: *to,
                wanted: *wanted,
                duty: *duty,
                until: until.map_or(Ok(Ticks::MAX), |until| reader.due(until))?,
                loads: loads.iter().map(|load| load.describe(reader)).collect::<Result<_, _>>()?,
            })
        }
        SavedTask::Shift { bench, at, since, until } => Task::Shift(Shift {
            bench: *bench,
            at: reader.position(*at)?,
            since: reader.past(*since)?,
            until: until.map_or(Ok(Ticks::MAX), |until| reader.due(until))?,
        }),
        SavedTask::Returning => Task::Returning,
        SavedTask::Charging => Task::Charging,
        SavedTask::Broken => Task::Broken,
        SavedTask::Carried { by } => Task::Carried(*by),
        SavedTask::Resting => Task::Resting,
        SavedTask::Blocked { message } => Task::Blocked(message.as_str().into()),
    })
}

fn load_motion(reader: &Reader<'_>, robot: &SavedRobot) -> Result<Motion, SaveError> {
    let Some(saved) = &robot.walk else { return Ok(Motion::Standing(robot.at)) };
    let walk = Walk::new(robot.at, &saved.via, saved.to, reader.past(saved.start)?, saved.speed);
    let sound = saved.speed >= Fixed::ZERO
        && saved.covered <= walk.length
        && walk.path().all(|at| at.space == robot.at.space);
    ensure(sound, "a walk is impossible")?;
    Ok(Motion::Walking(Walk { covered: saved.covered, ..walk }))
}

/// Other content may allow or forbid any work, so all that is not under way is planned again.
fn adapt(reader: &mut Reader<'_>, robots: &mut Robots) -> Result<(), SaveError> {
    let store = &mut *reader.store;
    let mut shrunk = Vec::new();
    for (id, robot) in robots.all.iter().filter(|(_, robot)| !robot.spec.inert) {
        let cargo = &store.containers[robot.cargo];
        if cargo.spec.source != cargo_def(&robot.spec) {
            shrunk.extend(
                (cargo.slots.occupied() > robot.spec.slots)
                    .then(|| store.world.directory.label(id)),
            );
            (store
                .container_spec(&cargo_def(&robot.spec))
                .and_then(|spec| store.set_spec(robot.cargo, spec, Overflow::Drop)))
            .map_err(|error| SaveError::damaged(error.to_string()))?;
        }
    }
    robots.review_all(store);
    for robot in shrunk {
        reader.note(
            AdjustmentKind::Overflow,
            format!("some cargo no longer fits in {robot}, and fell to the ground"),
        );
    }
    Ok(())
}
