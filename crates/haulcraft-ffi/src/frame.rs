//! What a game does each frame: let time pass, move actors, and read what it draws.

use std::ffi::c_char;
use std::ptr;
use std::time::Duration;

use haulcraft::command::MoveActor;
use haulcraft::{ActorId, Economy, Fixed, JobState, Position, RobotStatus, Stack};

use crate::argument::{Out, OutList, invalid, object, optional_string, string};
use crate::economy::{ECONOMIES, hc_economy};
use crate::status::{Result, guard, hc_status};
use crate::text::{item_name, name};

/// A place.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct hc_position {
    /// The first coordinate.
    pub x: f64,
    /// The second.
    pub y: f64,
    /// The third, which is 0 in a flat world.
    pub z: f64,
    /// The name of its space, or NULL for the main one.
    pub space: *const c_char,
}

impl hc_position {
    pub(crate) fn of(economy: &Economy, at: Position) -> Self {
        let [x, y, z] = at.to_array();
        Self { x, y, z, space: economy.space_name(at.space()).map_or(ptr::null(), |s| name(s)) }
    }
}

/// Items of one kind, together.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct hc_stack {
    /// The item, or NULL in an empty slot.
    pub item: *const c_char,
    /// How many.
    pub count: u64,
    /// The container that it is, such as a pouch's inside, or 0.
    pub contents: u64,
    /// What is left of its durability, or 0 if it has none.
    pub durability: u32,
    /// Its quarter turns in a grid.
    pub turns: u32,
}

impl hc_stack {
    fn of(economy: &Economy, stack: &Stack, turns: u8) -> Self {
        Self {
            item: item_name(economy.content(), stack.item()),
            count: stack.count(),
            contents: stack.contents().map_or(0, |id| id.to_bits()),
            durability: economy.content().durability(stack).unwrap_or(0),
            turns: turns.into(),
        }
    }
}

/// A stack on the ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_ground {
    /// Its handle.
    pub id: u64,
    /// Where it lies.
    pub at: hc_position,
    /// What it is.
    pub stack: hc_stack,
}

/// What a robot is doing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum hc_robot_status {
    /// Nothing, or walking home.
    #[default]
    HC_ROBOT_IDLE = 0,
    /// An errand.
    HC_ROBOT_WORKING = 1,
    /// Gaining fuel at home.
    HC_ROBOT_CHARGING = 2,
    /// Out of fuel until it is repaired.
    HC_ROBOT_BROKEN = 3,
    /// Lifted.
    HC_ROBOT_CARRIED = 4,
}

impl From<RobotStatus> for hc_robot_status {
    fn from(status: RobotStatus) -> Self {
        match status {
            RobotStatus::Working => Self::HC_ROBOT_WORKING,
            RobotStatus::Charging => Self::HC_ROBOT_CHARGING,
            RobotStatus::Broken => Self::HC_ROBOT_BROKEN,
            RobotStatus::Carried => Self::HC_ROBOT_CARRIED,
            _ => Self::HC_ROBOT_IDLE,
        }
    }
}

/// A robot, to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_robot {
    /// Its handle.
    pub id: u64,
    /// The host's own number for it, from the `set_user` command.
    pub user: u64,
    /// The container that holds its load.
    pub cargo: u64,
    /// Where it is. After hc_update() that may be between two ticks.
    pub at: hc_position,
    /// Its fuel, from 0 to 1.
    pub fuel: f64,
    /// The look of its fuel section.
    pub look: *const c_char,
    /// The item that it wears, or NULL.
    pub hat: *const c_char,
    /// What it is doing.
    pub status: hc_robot_status,
    /// Whether its light is on.
    pub light: bool,
    /// Whether things should collide with it.
    pub solid: bool,
}

/// Where a crafting job stands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum hc_job_state {
    #[default]
    HC_JOB_QUEUED = 0,
    HC_JOB_RUNNING = 1,
    HC_JOB_PAUSED = 2,
    HC_JOB_BLOCKED = 3,
    HC_JOB_COMPLETED = 4,
    HC_JOB_CANCELLED = 5,
    HC_JOB_FAILED = 6,
}

impl From<JobState> for hc_job_state {
    fn from(state: JobState) -> Self {
        match state {
            JobState::Running => Self::HC_JOB_RUNNING,
            JobState::Paused => Self::HC_JOB_PAUSED,
            JobState::Blocked => Self::HC_JOB_BLOCKED,
            JobState::Completed => Self::HC_JOB_COMPLETED,
            JobState::Cancelled => Self::HC_JOB_CANCELLED,
            JobState::Failed => Self::HC_JOB_FAILED,
            _ => Self::HC_JOB_QUEUED,
        }
    }
}

/// A crafting job, for a progress bar.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_job {
    /// Its handle.
    pub id: u64,
    /// The actor, or 0.
    pub crafter: u64,
    /// The bench, or 0.
    pub bench: u64,
    /// How many units it is for.
    pub count: u64,
    /// How many it has delivered.
    pub done: u64,
    /// How far the present unit is, from 0 to 1.
    pub progress: f64,
    /// Its recipe.
    pub recipe: *const c_char,
    /// The code of what blocked or failed it, or NULL.
    pub reason: *const c_char,
    /// Where it stands.
    pub state: hc_job_state,
}

/// An actor, for its health bar.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_actor {
    /// Where it is.
    pub at: hc_position,
    /// Its health.
    pub health: f64,
    /// The most that it can have, which is 0 if it cannot be damaged.
    pub max_health: f64,
    /// All of its shields.
    pub shield: f64,
}

/// How far time came.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_advanced {
    /// The ticks that passed.
    pub ticks: u64,
    /// The ticks that did not, because the budget or time itself ran out.
    pub left: u64,
    /// How many events found the queue full.
    pub dropped_events: u64,
}

/// The time in an economy.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_time {
    /// The present tick.
    pub tick: u64,
    /// The content's tick rate.
    pub ticks_per_second: u32,
}

fn report(advanced: haulcraft::Advanced, out: Option<Out<hc_advanced>>) -> Result {
    let (ticks, left) = (advanced.ticks(), advanced.left());
    let advanced = hc_advanced { ticks, left, dropped_events: advanced.dropped_events() };
    out.map_or(Ok(()), |out| out.put(advanced))
}

/// The shape of every call that only reads.
fn reading(economy: *const hc_economy, read: impl FnOnce(&Economy) -> Result) -> hc_status {
    guard(|| ECONOMIES.with(economy, |host| read(&host.economy)))
}

/// Lets `ticks` pass. A `budget` above 0 stops early after about that much work, or when the event
/// queue is full. `advanced` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_advance(
    economy: *mut hc_economy,
    ticks: u64,
    budget: u64,
    advanced: *mut hc_advanced,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::optional(advanced, "advanced") }?;
        ECONOMIES.with(economy, |host| match budget {
            0 => report(host.economy.advance(ticks), out),
            _ => report(host.economy.advance_within(ticks, budget), out),
        })
    })
}

/// Lets a frame's time pass, and keeps the part of a tick that is left over for the next frame.
/// `advanced` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_update(
    economy: *mut hc_economy,
    seconds: f64,
    advanced: *mut hc_advanced,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::optional(advanced, "advanced") }?;
        let elapsed = Duration::try_from_secs_f64(seconds)
            .map_err(|_| invalid(format_args!("{seconds} seconds cannot pass")))?;
        ECONOMIES.with(economy, |host| report(host.economy.advance(host.clock.ticks(elapsed)), out))
    })
}

/// Puts an actor at a place. `space` is NULL for the one that it is in, and "" for the main one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_move_actor(
    economy: *mut hc_economy,
    actor: u64,
    x: f64,
    y: f64,
    z: f64,
    space: *const c_char,
) -> hc_status {
    guard(|| {
        let mut command = MoveActor::new(object::<ActorId>(actor)?, [x, y, z]);
        command.space = unsafe { optional_string(space, "space") }?.map(Into::into);
        ECONOMIES.with(economy, |host| Ok(host.economy.execute(&command.into()).map(drop)?))
    })
}

/// Gives the present tick and the tick rate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_now(economy: *const hc_economy, time: *mut hc_time) -> hc_status {
    reading(economy, |economy| {
        let ticks_per_second = economy.content().ticks_per_second();
        unsafe { Out::new(time, "time") }?.put(hc_time { tick: economy.now(), ticks_per_second })
    })
}

/// Counts an item, a "#tag" or "a|b" directly in a container.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_count(
    economy: *const hc_economy,
    container: u64,
    item: *const c_char,
    count: *mut u64,
) -> hc_status {
    reading(economy, |economy| {
        let (item, out) = unsafe { (string(item, "item")?, Out::new(count, "count")?) };
        out.put(economy.container(object(container)?)?.count(item)?)
    })
}

/// Gives a number that changes whenever the container does, so that a UI can skip the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_revision(
    economy: *const hc_economy,
    container: u64,
    revision: *mut u32,
) -> hc_status {
    reading(economy, |economy| {
        let out = unsafe { Out::new(revision, "revision") }?;
        out.put(economy.container(object(container)?)?.revision())
    })
}

/// Gives the seconds until an actor can apply an effect again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_cooldown(
    economy: *const hc_economy,
    actor: u64,
    effect: *const c_char,
    seconds: *mut f64,
) -> hc_status {
    reading(economy, |economy| {
        let (effect, out) = unsafe { (string(effect, "effect")?, Out::new(seconds, "seconds")?) };
        out.put(economy.content().seconds(economy.cooldown_left(object(actor)?, effect)?))
    })
}

/// Gives an actor's place and health.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_get_actor(
    economy: *const hc_economy,
    actor: u64,
    state: *mut hc_actor,
) -> hc_status {
    reading(economy, |economy| {
        let (out, actor) = (unsafe { Out::new(state, "state") }?, economy.actor(object(actor)?)?);
        out.put(hc_actor {
            at: hc_position::of(economy, actor.at()),
            health: actor.health().map_or(0.0, Fixed::to_f64),
            max_health: actor.max_health().map_or(0.0, Fixed::to_f64),
            shield: economy.shield(actor.id())?.to_f64(),
        })
    })
}

/// Reads a container's slots in order, the empty ones too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_slots(
    economy: *const hc_economy,
    container: u64,
    buffer: *mut hc_stack,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    reading(economy, |economy| {
        let list = unsafe { OutList::new(buffer, capacity, count) }?;
        let container = economy.container(object(container)?)?;
        list.fill(0..container.slots(), |slot| match container.stack(slot) {
            Some(stack) => hc_stack::of(economy, &stack, container.turns(slot)),
            None => hc_stack::default(),
        })
    })
}

/// Reads every stack on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_ground(
    economy: *const hc_economy,
    buffer: *mut hc_ground,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    reading(economy, |economy| {
        unsafe { OutList::new(buffer, capacity, count) }?.fill(economy.ground(), |lying| {
            hc_ground {
                id: lying.id().to_bits(),
                at: hc_position::of(economy, lying.at()),
                stack: hc_stack::of(economy, lying.stack(), 0),
            }
        })
    })
}

/// Reads every crafting job.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_jobs(
    economy: *const hc_economy,
    buffer: *mut hc_job,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    reading(economy, |economy| {
        unsafe { OutList::new(buffer, capacity, count) }?.fill(economy.jobs(), |job| hc_job {
            id: job.id().to_bits(),
            crafter: job.crafter().map_or(0, |id| id.to_bits()),
            bench: job.bench().map_or(0, |id| id.to_bits()),
            count: job.count(),
            done: job.done(),
            progress: job.progress(),
            recipe: name(job.recipe()),
            reason: job.reason().map_or(ptr::null(), |code| name(code.as_str())),
            state: job.state().into(),
        })
    })
}

/// Reads every robot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_robots(
    economy: *const hc_economy,
    buffer: *mut hc_robot,
    capacity: usize,
    count: *mut usize,
) -> hc_status {
    guard(|| {
        let list = unsafe { OutList::new(buffer, capacity, count) }?;
        ECONOMIES.with(economy, |hc_economy { economy, clock, .. }| {
            list.fill(economy.robots(), |robot| hc_robot {
                id: robot.id().to_bits(),
                user: robot.user(),
                cargo: robot.cargo().to_bits(),
                at: hc_position::of(economy, robot.at_fraction(clock.fraction())),
                fuel: robot.fuel_fraction(),
                look: name(robot.look()),
                hat: item_name(economy.content(), robot.wearing()),
                status: robot.status().into(),
                light: robot.light(),
                solid: robot.is_solid(),
            })
        })
    })
}
