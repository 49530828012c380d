//! Saves, clones, hot reload and the state hash.

use std::ffi::c_void;
use std::sync::Mutex;

use haulcraft::{Clock, Economy, SaveError};
use haulcraft_bridge::read_save;

use crate::argument::{self, Out};
use crate::content::{CONTENTS, hc_content};
use crate::economy::{ECONOMIES, hc_economy, reading};
use crate::status::{Failure, Result, guard, hc_status};
use crate::text::hc_text;

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        let reason = error.reason();
        hc_status::HC_BAD_SAVE.with_fields(error, serde_json::json!({ "reason": reason }))
    }
}

impl hc_economy {
    /// Runs a change that is no command, and that may renumber the items and alter the tick rate.
    pub(crate) fn reload<T>(
        &mut self,
        noun: &str,
        change: impl FnOnce(&mut Economy) -> Result<T>,
    ) -> Result<T> {
        self.tape.check_is_off(noun)?;
        self.queue.spell_out(&mut self.economy, &mut self.feeds);
        let old_rate = self.economy.content().ticks_per_second();
        let changed = change(&mut self.economy)?;
        let rate = self.economy.content().ticks_per_second();
        if rate != old_rate {
            self.clock = Clock::new(rate);
        }
        Ok(changed)
    }
}

/// A bound on memory, for which 0 means the default.
pub(crate) fn bound(memory: u64) -> Option<u64> {
    (memory > 0).then_some(memory)
}

/// Gives all of the state, as compact bytes with a checksum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_save(economy: *const hc_economy, save: *mut hc_text) -> hc_status {
    reading(economy, |economy| unsafe { Out::new(save, "save") }?.lend(economy.save().to_bytes()))
}

/// Gives all of the state, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_save_json(economy: *const hc_economy, save: *mut hc_text) -> hc_status {
    reading(economy, |economy| {
        unsafe { Out::new(save, "save") }?.lend(economy.save().to_json().into_bytes())
    })
}

/// Replaces the state with a save's, of either form. Install first the callbacks that it was made
/// with. `report`, which may be NULL, gets a JSON list of what had to be adjusted to the content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_load(
    economy: *mut hc_economy,
    save: *const c_void,
    length: usize,
    report: *mut hc_text,
) -> hc_status {
    unsafe { hc_load_within(economy, save, length, 0, report) }
}

/// As hc_load(), for a save that you do not trust: it is refused, with the reason "too_large",
/// unless reading and loading it take at most `memory` bytes. 0 is hc_load()'s own bound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_load_within(
    economy: *mut hc_economy,
    save: *const c_void,
    length: usize,
    memory: u64,
    report: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::optional(report, "report") }?;
        let save =
            read_save(unsafe { argument::slice(save.cast(), length, "save") }?, bound(memory))?;
        let load = |economy: &mut Economy| Ok(economy.load(&save)?);
        let report = ECONOMIES.with(economy, |host| host.reload("a load", load))?;
        out.map_or(Ok(()), |out| out.lend_json(&report))
    })
}

/// Goes on under new content: a hot reload. `report` is as for hc_load().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_set_content(
    economy: *mut hc_economy,
    content: *const hc_content,
    report: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::optional(report, "report") }?;
        let content = CONTENTS.get(content)?.document.content().clone();
        let change = |economy: &mut Economy| Ok(economy.set_content(content)?);
        let report = ECONOMIES.with(economy, |host| host.reload("a hot reload", change))?;
        out.map_or(Ok(()), |out| out.lend_json(&report))
    })
}

/// Makes an independent copy, with the same callbacks, unread events and recording so far, but no
/// feeds: a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_economy_clone(
    economy: *const hc_economy,
    copy: *mut *mut hc_economy,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(copy, "copy") }?;
        let copy = ECONOMIES.with(economy, |host| Ok(host.snapshot()))?;
        out.put(ECONOMIES.add(Mutex::new(copy)))
    })
}

/// Makes `economy` a copy of `snapshot`, but for its feeds: a rollback.
#[unsafe(no_mangle)]
pub extern "C" fn hc_economy_restore(
    economy: *mut hc_economy,
    snapshot: *const hc_economy,
) -> hc_status {
    guard(|| {
        let copy = ECONOMIES.with(snapshot, |host| Ok(host.snapshot()))?;
        ECONOMIES.with(economy, |host| {
            *host = hc_economy { feeds: std::mem::take(&mut host.feeds), ..copy };
            Ok(())
        })
    })
}

/// Gives the hash of the state, which is equal for equal states in every language. It costs a
/// pass over the whole state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_hash(economy: *const hc_economy, hash: *mut u64) -> hc_status {
    reading(economy, |economy| unsafe { Out::new(hash, "hash") }?.put(economy.hash()))
}
