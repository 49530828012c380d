//! One run of a host's callback, and the answers that it can give.

use std::cell::Cell;
use std::ffi::{c_char, c_void};

use haulcraft::seams::{CraftContext, CraftVerdict, EffectContext, SeamError};
use serde_json::json;

use crate::argument::{Out, invalid, null, string};
use crate::handle::serial;
use crate::status::{Result, guard, hc_status};
use crate::text::hc_text;

/// One run of a callback, through which it answers. It is stale once the callback has returned,
/// and on any other thread.
pub struct hc_call {
    _opaque: (),
}

/// The host's own pointer, which is only ever handed back to it.
#[derive(Clone, Copy)]
pub(crate) struct UserData(pub *mut c_void);

// SAFETY: it is never followed here, and the host chooses the threads that it is handed back on.
unsafe impl Send for UserData {}
// SAFETY: as above.
unsafe impl Sync for UserData {}

/// What a callback is asked, with room for its answer.
pub(crate) enum Question<'a, 'c> {
    Route(CraftContext<'a>, &'a mut Option<String>),
    Validate(CraftContext<'a>, &'a mut CraftVerdict),
    Apply(&'a mut EffectContext<'c>),
}

pub(crate) struct Call<'a, 'c> {
    pub question: Question<'a, 'c>,
    /// The first reason why the craft or the effect must be refused.
    pub error: Option<SeamError>,
}

thread_local! {
    /// The serial number and the `Call` of the innermost callback that is running.
    static RUNNING: Cell<Option<(usize, *mut c_void)>> = const { Cell::new(None) };
}

/// Puts back what was running, even after a panic.
struct Resume(Option<(usize, *mut c_void)>);

impl Drop for Resume {
    fn drop(&mut self) {
        RUNNING.set(self.0);
    }
}

/// Runs a callback with a handle to `question`.
pub(crate) fn ask(
    question: Question<'_, '_>,
    callback: impl FnOnce(*mut hc_call),
) -> std::result::Result<(), SeamError> {
    let (mut call, serial) = (Call { question, error: None }, serial());
    let outer = Resume(RUNNING.replace(Some((serial, (&raw mut call).cast()))));
    callback(std::ptr::without_provenance_mut(serial));
    drop(outer);
    call.error.map_or(Ok(()), Err)
}

/// The body of a function that a callback calls.
pub(crate) fn answering(
    handle: *mut hc_call,
    body: impl FnOnce(&mut Call<'_, '_>) -> Result,
) -> hc_status {
    guard(|| {
        let running = Resume(RUNNING.take());
        match running.0 {
            _ if handle.is_null() => Err(null("call")),
            // SAFETY: `ask` is further up this thread's stack, and does not touch the `Call`
            // meanwhile. It has been taken out of `RUNNING`, so this is the only reference.
            Some((serial, call)) if serial == handle.addr() => body(unsafe { &mut *call.cast() }),
            _ => Err(hc_status::HC_STALE.because("this call's callback is not running")),
        }
    })
}

/// A router sends the item to a container, such as "rack" or "player.backpack". If it does not
/// call this, the next router is asked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_route(call: *mut hc_call, container: *const c_char) -> hc_status {
    answering(call, |call| {
        let Question::Route(_, answer) = &mut call.question else {
            return Err(invalid("only a router can route"));
        };
        **answer = Some(unsafe { string(container, "container") }?.into());
        Ok(())
    })
}

/// A validator allows at most this many units, and gives the reason why a larger batch is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_at_most(
    call: *mut hc_call,
    most: u64,
    reason: *const c_char,
) -> hc_status {
    answering(call, |call| {
        let Question::Validate(_, answer) = &mut call.question else {
            return Err(invalid("only a validator can limit"));
        };
        let reason = unsafe { string(reason, "reason") }?.into();
        **answer = CraftVerdict::AtMost(most, reason);
        Ok(())
    })
}

/// A validator or an effect refuses, with the code "rejected". What the effect did is undone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_refuse(call: *mut hc_call, reason: *const c_char) -> hc_status {
    answering(call, |call| {
        let reason = unsafe { string(reason, "reason") }?;
        match &mut call.question {
            Question::Route(..) => return Err(invalid("a router cannot refuse")),
            Question::Validate(_, answer) => **answer = CraftVerdict::Refuse(reason.into()),
            Question::Apply(context) => {
                call.error
                    .get_or_insert(haulcraft::Error::rejected(context.effect(), reason).into());
            }
        }
        Ok(())
    })
}

/// Any callback says that it has gone wrong. What asked it ends with the code "seam_failed".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_fail(call: *mut hc_call, why: *const c_char) -> hc_status {
    answering(call, |call| {
        call.error.get_or_insert(unsafe { string(why, "why") }?.into());
        Ok(())
    })
}

/// Gives, as JSON, the saved values that a callback may depend on: the vars of the `economy`, and
/// of a craft's `crafter` and `bench`, or of an effect's `target`, with the spent `item`'s data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_vars(call: *mut hc_call, json: *mut hc_text) -> hc_status {
    answering(call, |call| {
        let out = unsafe { Out::new(json, "json") }?;
        out.lend_json(&match &mut call.question {
            Question::Route(craft, _) | Question::Validate(craft, _) => json!({
                "economy": craft.vars(),
                "crafter": craft.crafter_vars(),
                "bench": craft.bench_vars(),
            }),
            Question::Apply(context) => json!({
                "economy": context.transaction().vars(None),
                "target": context.target_view().map(|target| target.vars()),
                "item": context.item().map(|stack| stack.data()),
            }),
        })
    })
}
