//! Letting time pass.

use std::time::Duration;

use crate::argument::{Out, invalid};
use crate::economy::{ECONOMIES, hc_economy, reading};
use crate::status::{Result, guard, hc_status};

/// How far time came. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_advanced {
    /// The ticks that passed.
    pub ticks: u64,
    /// The ticks that did not, because the budget or time itself ran out.
    pub left: u64,
    /// The work that was done, in the units of a budget.
    pub work: u64,
    /// How many events found the queue full.
    pub dropped_events: u64,
}

/// The time in an economy. It never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct hc_time {
    /// The present tick.
    pub tick: u64,
    /// The content's tick rate.
    pub ticks_per_second: u32,
}

fn report(advanced: haulcraft::Advanced, out: Option<Out<hc_advanced>>) -> Result {
    let (ticks, left, work) = (advanced.ticks(), advanced.left(), advanced.work());
    let advanced = hc_advanced { ticks, left, work, dropped_events: advanced.dropped_events() };
    out.map_or(Ok(()), |out| out.put(advanced))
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
        let budget = Some(budget).filter(|budget| *budget > 0);
        ECONOMIES
            .with(economy, |host| report(host.tape.advance(&mut host.economy, ticks, budget), out))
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
        ECONOMIES.with(economy, |host| {
            let ticks = host.clock.ticks(elapsed);
            report(host.tape.advance(&mut host.economy, ticks, None), out)
        })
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
