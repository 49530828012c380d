//! An economy's life, and commands and queries as JSON.

use std::ffi::c_char;
use std::sync::Mutex;

use haulcraft::files::Diagnostics;
use haulcraft::seams::SeamToken;
use haulcraft::{
    ActorId, BenchId, Clock, Command, ContainerId, Economy, JobId, Lookup, Outcome, PickupId,
    Query, RobotId,
};
use haulcraft_bridge::{Feeds, Tape};

use crate::argument::{Out, invalid, object, string};
use crate::content::{CONTENTS, hc_content};
use crate::event::Queue;
use crate::handle::Table;
use crate::status::{Result, guard, hc_status};
use crate::text::hc_text;

/// All the state of one game's items, actors, benches, pickups and robots.
pub struct hc_economy {
    pub(crate) economy: Economy,
    pub(crate) clock: Clock,
    pub(crate) queue: Queue,
    /// The installed callbacks, by the numbers that the host has for them.
    pub(crate) seams: Vec<(u64, SeamToken)>,
    pub(crate) tape: Tape,
    pub(crate) feeds: Feeds,
}

impl hc_economy {
    /// Carries out the host's own command or a client's, and records it if a recording runs.
    pub(crate) fn execute(
        &mut self,
        sender: Option<ActorId>,
        command: &Command,
    ) -> Result<Outcome> {
        Ok(self.tape.execute(&mut self.economy, sender, command)?)
    }

    /// A copy without the feeds, since a client must not be sent two futures.
    pub(crate) fn snapshot(&self) -> Self {
        Self {
            economy: self.economy.clone(),
            clock: self.clock.clone(),
            queue: self.queue.clone(),
            seams: self.seams.clone(),
            tape: self.tape.clone(),
            feeds: Feeds::default(),
        }
    }
}

pub(crate) static ECONOMIES: Table<Mutex<hc_economy>> = Table::new("economy");

/// The shape of every call that only reads.
pub(crate) fn reading(
    economy: *const hc_economy,
    read: impl FnOnce(&Economy) -> Result,
) -> hc_status {
    guard(|| ECONOMIES.with(economy, |host| read(&host.economy)))
}

/// What an object is. Its handle, shifted right by 50 bits, is its kind.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum hc_object_kind {
    /// A container.
    HC_OBJECT_CONTAINER = 1,
    /// An actor.
    HC_OBJECT_ACTOR = 2,
    /// A bench.
    HC_OBJECT_BENCH = 3,
    /// A robot.
    HC_OBJECT_ROBOT = 4,
    /// A placed pickup.
    HC_OBJECT_PICKUP = 5,
    /// A stack on the ground.
    HC_OBJECT_GROUND = 6,
    /// A crafting job.
    HC_OBJECT_JOB = 7,
}

/// Makes an economy at tick 0, whose random streams all come from `seed`. It is empty until
/// hc_populate() or hc_load(), so that callbacks can be installed first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_economy_new(
    content: *const hc_content,
    seed: u64,
    economy: *mut *mut hc_economy,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(economy, "economy") }?;
        let content = CONTENTS.get(content)?.document.content().clone();
        out.put(ECONOMIES.add(Mutex::new(hc_economy {
            clock: content.clock(),
            economy: Economy::with_seed(content, seed),
            queue: Queue::default(),
            seams: Vec::new(),
            tape: Tape::default(),
            feeds: Feeds::default(),
        })))
    })
}

/// Frees an economy. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn hc_economy_free(economy: *mut hc_economy) -> hc_status {
    guard(|| ECONOMIES.remove_idle(economy))
}

/// Creates the starting world that was loaded with `content`.
#[unsafe(no_mangle)]
pub extern "C" fn hc_populate(economy: *mut hc_economy, content: *const hc_content) -> hc_status {
    guard(|| {
        let document = &CONTENTS.get(content)?.document;
        ECONOMIES.with(economy, |host| {
            host.tape.check_is_off("creating a world")?;
            let populated = host.economy.populate(document.world());
            populated.map_err(|problem| Diagnostics::from(document.locate(&problem)).into())
        })
    })
}

/// Carries out a command, such as {"do": "add", "to": "chest", "items": "3 ore"}.
/// `outcome`, which may be NULL, gets JSON such as {"outcome": "count", "value": 3}.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_execute(
    economy: *mut hc_economy,
    command: *const c_char,
    outcome: *mut hc_text,
) -> hc_status {
    guard(|| unsafe { execute(economy, None, command, outcome) })
}

/// Carries out a command from the player of the actor `sender`, if every installed authority allows
/// it. With none installed, it is refused as "not_allowed". A `command` that cannot be read is
/// refused as "invalid", since it is the client's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_execute_as(
    economy: *mut hc_economy,
    sender: u64,
    command: *const c_char,
    outcome: *mut hc_text,
) -> hc_status {
    guard(|| unsafe { execute(economy, Some(object(sender)?), command, outcome) })
}

/// # Safety
/// As for `hc_execute`.
unsafe fn execute(
    economy: *mut hc_economy,
    sender: Option<ActorId>,
    command: *const c_char,
    outcome: *mut hc_text,
) -> Result {
    let out = unsafe { Out::optional(outcome, "outcome") }?;
    let command = match Command::from_json(unsafe { string(command, "command") }?) {
        Err(error) if sender.is_none() => return Err(invalid(error)),
        read => read?,
    };
    let outcome = ECONOMIES.with(economy, |host| host.execute(sender, &command))?;
    out.map_or(Ok(()), |out| out.lend_json(&outcome))
}

/// Answers a query, such as {"get": "container", "container": "chest"}, in JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_query(
    economy: *const hc_economy,
    query: *const c_char,
    answer: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(answer, "answer") }?;
        let query = Query::from_json(unsafe { string(query, "query") }?).map_err(invalid)?;
        out.lend_json(&ECONOMIES.with(economy, |host| Ok(host.economy.query(&query)?))?)
    })
}

/// Finds the handle of a named object. `kind` is an hc_object_kind. A container's name is a
/// reference, such as "player.backpack". A handle is never 0, fits in 53 bits, and stays the same
/// across saves, clones and hot reloads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_find(
    economy: *const hc_economy,
    kind: u32,
    name: *const c_char,
    object: *mut u64,
) -> hc_status {
    fn find<H: Lookup>(economy: &Economy, name: &str) -> Result<u64> {
        Ok(economy.find::<H>(name)?.into().to_bits())
    }
    guard(|| {
        let (name, out) = unsafe { (string(name, "name")?, Out::new(object, "object")?) };
        let is = |other: hc_object_kind| kind == other as u32;
        let find = match () {
            () if is(hc_object_kind::HC_OBJECT_CONTAINER) => find::<ContainerId>,
            () if is(hc_object_kind::HC_OBJECT_ACTOR) => find::<ActorId>,
            () if is(hc_object_kind::HC_OBJECT_BENCH) => find::<BenchId>,
            () if is(hc_object_kind::HC_OBJECT_ROBOT) => find::<RobotId>,
            () if is(hc_object_kind::HC_OBJECT_PICKUP) => find::<PickupId>,
            () if is(hc_object_kind::HC_OBJECT_JOB) => find::<JobId>,
            () => return Err(invalid(format_args!("{kind} is no kind of object that has names"))),
        };
        out.put(ECONOMIES.with(economy, |host| find(&host.economy, name))?)
    })
}
