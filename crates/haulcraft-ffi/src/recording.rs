//! Recording an economy, and replaying a recording.

use std::ffi::c_void;

use haulcraft::Economy;
use haulcraft::replay::Recording;
use haulcraft_bridge::Fault;

use crate::argument::{self, Out};
use crate::economy::{ECONOMIES, hc_economy};
use crate::status::{guard, hc_status};
use crate::text::hc_text;

/// Begins to record every command, move and advance, with at least `check_every` ticks between two
/// checks of the state, each of which costs a hash. Until hc_record_finish(), a change that is no
/// command, such as a load, is a mistake.
#[unsafe(no_mangle)]
pub extern "C" fn hc_record_start(economy: *mut hc_economy, check_every: u64) -> hc_status {
    guard(|| ECONOMIES.with(economy, |host| Ok(host.tape.start(&host.economy, check_every)?)))
}

/// Ends the recording, and gives its text, which `haulcraft replay` also reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_record_finish(
    economy: *mut hc_economy,
    recording: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(recording, "recording") }?;
        ECONOMIES.with(economy, |host| out.lend(host.tape.finish(&host.economy)?.into_bytes()))
    })
}

/// Replaces the state with a recording's start, and runs it all again. The economy brings the
/// content and the callbacks. It is refused as "bad_recording" if it cannot be used, or as
/// "diverged", with the `tick` and the `parts` that differ; the economy is then left on that tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_replay(
    economy: *mut hc_economy,
    recording: *const c_void,
    length: usize,
) -> hc_status {
    guard(|| {
        let bytes = unsafe { argument::slice(recording.cast(), length, "recording") }?;
        let recording = Recording::read(bytes).map_err(Fault::from)?;
        let replay = |economy: &mut Economy| Ok(recording.replay(economy).map_err(Fault::from)?);
        ECONOMIES.with(economy, |host| host.reload("a replay", replay))
    })
}
