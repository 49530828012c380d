//! One run of a host's callback, and the answers that it can give.

use std::cell::Cell;
use std::ffi::{c_char, c_void};

use haulcraft_bridge::Call;
use serde_json::Value as Json;

use crate::argument::{Out, invalid, null, optional_string, string};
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

impl UserData {
    /// A method, so that a closure captures all of `self`, which is `Send`, and not its field.
    pub fn pointer(self) -> *mut c_void {
        self.0
    }
}

// SAFETY: it is never followed here, and the host chooses the threads that it is handed back on.
unsafe impl Send for UserData {}
// SAFETY: as above.
unsafe impl Sync for UserData {}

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

/// Runs a callback with a handle to `call`.
pub(crate) fn lending(call: &mut Call<'_, '_>, callback: impl FnOnce(*mut hc_call)) {
    let serial = serial();
    let _outer = Resume(RUNNING.replace(Some((serial, std::ptr::from_mut(call).cast()))));
    callback(std::ptr::without_provenance_mut(serial));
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
            // SAFETY: `lending` is further up this thread's stack, and does not touch the `Call`
            // meanwhile. It has been taken out of `RUNNING`, so this is the only reference.
            Some((serial, call)) if serial == handle.addr() => body(unsafe { &mut *call.cast() }),
            _ => Err(hc_status::HC_STALE.because("this call's callback is not running")),
        }
    })
}

/// Answers with JSON, in place of any earlier answer. An answer that does not fit the question ends
/// what asked with the code "seam_failed".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_answer(call: *mut hc_call, json: *const c_char) -> hc_status {
    answering(call, |call| {
        let answered = call.answer_with(unsafe { string(json, "json") }?);
        // Otherwise a slip in the JSON would pass for no answer, which mostly means "allow".
        Ok(answered.inspect_err(|_| call.fail("its answer is not JSON"))?)
    })
}

/// Reads or does something that the callback is allowed: "question" gives all that it is asked,
/// and the manual lists the other words. `arguments` is a JSON object or NULL, and `result` may be
/// NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_request(
    call: *mut hc_call,
    word: *const c_char,
    arguments: *const c_char,
    result: *mut hc_text,
) -> hc_status {
    answering(call, |call| {
        let (word, out) = unsafe { (string(word, "word")?, Out::optional(result, "result")?) };
        let arguments = unsafe { optional_string(arguments, "arguments") }?.unwrap_or("{}");
        let result = call.request(word, arguments)?;
        out.map_or(Ok(()), |out| out.lend_json(&result))
    })
}

/// The part of the question that a JSON Pointer names.
///
/// # Safety
/// As for [`string`].
unsafe fn part<T>(
    call: &mut Call<'_, '_>,
    path: *const c_char,
    (noun, read): (&str, fn(&Json) -> Option<T>),
) -> Result<T> {
    let (path, question) = (unsafe { string(path, "path") }?, call.question());
    let found = question.pointer(path).and_then(read);
    found.ok_or_else(|| invalid(format_args!("there is no {noun} at {path:?} in {question}")))
}

/// Gives one number of the question, for a program with no JSON reader. `path` is a JSON Pointer,
/// such as "/fields/amount". A handle fits a double exactly, and true and false are 1 and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_number(
    call: *mut hc_call,
    path: *const c_char,
    number: *mut f64,
) -> hc_status {
    let read = |value: &Json| value.as_f64().or(value.as_bool().map(f64::from));
    answering(call, |call| unsafe {
        Out::new(number, "number")?.put(part(call, path, ("number", read))?)
    })
}

/// Gives one string of the question, without its quotes. `path` is as for hc_call_number().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_string(
    call: *mut hc_call,
    path: *const c_char,
    text: *mut hc_text,
) -> hc_status {
    let read = |value: &Json| value.as_str().map(Vec::from);
    answering(call, |call| unsafe {
        Out::new(text, "text")?.lend(part(call, path, ("string", read))?)
    })
}

/// A validator, an effect, a decorator or a condition refuses, with the code "rejected", and what
/// the effect did is undone. An authority refuses with the code "not_allowed".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_refuse(call: *mut hc_call, reason: *const c_char) -> hc_status {
    answering(call, |call| Ok(call.refuse(unsafe { string(reason, "reason") }?)?))
}

/// Any callback says that it has gone wrong. What asked it ends with the code "seam_failed".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_fail(call: *mut hc_call, why: *const c_char) -> hc_status {
    answering(call, |call| {
        call.fail(unsafe { string(why, "why") }?);
        Ok(())
    })
}

/// Gives, as JSON, the saved values that a callback may depend on: the vars of the `economy`, and
/// of a craft's `crafter` and `bench`, a rule's `container`, an authority's `sender`, or an
/// effect's `target`, with the spent `item`'s data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_vars(call: *mut hc_call, json: *mut hc_text) -> hc_status {
    answering(call, |call| unsafe { Out::new(json, "json") }?.lend_json(&call.vars()))
}
