//! Moving and reading actors.

use std::ffi::c_char;

use haulcraft::command::MoveActor;
use haulcraft::{ActorId, Fixed};

use super::hc_position;
use crate::argument::{Out, OutStruct, object, optional_string, string};
use crate::economy::{ECONOMIES, hc_economy, reading};
use crate::status::{guard, hc_status};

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
        ECONOMIES.with(economy, |host| host.execute(None, &command.into()).map(drop))
    })
}

/// Gives the seconds until an actor can apply an effect again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_cooldown_left(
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

/// Reads an actor's place and health.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_read_actor(
    economy: *const hc_economy,
    actor: u64,
    state: *mut hc_actor,
    size: usize,
) -> hc_status {
    reading(economy, |economy| {
        let (out, actor) =
            (unsafe { OutStruct::new(state, size, "state") }?, economy.actor(object(actor)?)?);
        out.put(hc_actor {
            at: hc_position::of(economy, actor.at()),
            health: actor.health().map_or(0.0, Fixed::to_f64),
            max_health: actor.max_health().map_or(0.0, Fixed::to_f64),
            shield: economy.shield(actor.id())?.to_f64(),
        })
    })
}
