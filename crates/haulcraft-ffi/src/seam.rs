//! Installing the host's own code, as any seam.

use std::ffi::{c_char, c_void};
use std::sync::Arc;

use haulcraft::Economy;
use haulcraft::seams::SeamToken;
use haulcraft_bridge::Code;

use crate::argument::{Out, invalid, null, string};
use crate::call::{UserData, hc_call, lending};
use crate::economy::{ECONOMIES, hc_economy};
use crate::handle::serial;
use crate::status::{Result, guard, hc_status};
use crate::text;

/// The code of any seam. `ask` is what it is asked:
///
/// - a router "route", a validator "validate", a rule "allows", an authority "judge",
/// - a modifier "factors" or "finish", a navigator "way" or "reaches",
/// - an effect "apply", a decorator "before" or "after", a condition "holds".
///
/// It reads the question with hc_call_request(), hc_call_number() or hc_call_string(), and answers
/// with hc_call_answer() or not at all. It must pass over an `ask` that it does not know. It may
/// depend only on what `call` gives: it is asked any number of times, and must answer alike on
/// every peer.
pub type hc_seam_fn =
    Option<unsafe extern "C" fn(user_data: *mut c_void, call: *mut hc_call, ask: *const c_char)>;

pub(crate) fn code(callback: hc_seam_fn, user_data: UserData) -> Result<Code> {
    let callback = callback.ok_or_else(|| null("callback"))?;
    Ok(Arc::new(move |call| {
        let ask = text::name(call.ask.word());
        // SAFETY: the host promised, on handing it over, that it can be called with its pointer.
        lending(call, |call| unsafe { callback(user_data.pointer(), call, ask) });
    }))
}

/// # Safety
/// As for `hc_install`.
unsafe fn keep_token(
    economy: *mut hc_economy,
    name: *const c_char,
    token: *mut u64,
    install: impl FnOnce(&mut Economy, &str) -> haulcraft_bridge::Result<SeamToken>,
) -> Result {
    let (name, out) = unsafe { (string(name, "name")?, Out::optional(token, "token")?) };
    ECONOMIES.with(economy, |host| {
        let number = serial() as u64;
        host.seams.push((number, install(&mut host.economy, name)?));
        out.map_or(Ok(()), |out| out.put(number))
    })
}

/// # Safety
/// As for `hc_install`.
pub(crate) unsafe fn install(
    economy: *mut hc_economy,
    seam: &str,
    name: *const c_char,
    code: Code,
    token: *mut u64,
) -> Result {
    let install =
        |economy: &mut _, name: &str| haulcraft_bridge::install(economy, seam, name, code);
    unsafe { keep_token(economy, name, token, install) }
}

/// Installs a callback as a `seam`: "router", "validator", "modifier", "rule", "navigator" or
/// "authority". A save records its `name`, by which containers list a rule and robots choose a
/// navigator.
///
/// `user_data` may be NULL. It stays yours, and must outlive the seam in this economy and its clones.
/// `token`, which may be NULL, gets the number for hc_uninstall().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_install(
    economy: *mut hc_economy,
    seam: *const c_char,
    name: *const c_char,
    callback: hc_seam_fn,
    user_data: *mut c_void,
    token: *mut u64,
) -> hc_status {
    guard(|| unsafe {
        install(economy, string(seam, "seam")?, name, code(callback, UserData(user_data))?, token)
    })
}

/// Installs the library's own authority, which allows a player their own actor and what is within
/// `reach` of it and of its team or none. `token` is as for hc_install().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_install_within_reach(
    economy: *mut hc_economy,
    name: *const c_char,
    reach: f64,
    token: *mut u64,
) -> hc_status {
    let install =
        |economy: &mut _, name: &str| haulcraft_bridge::install_within_reach(economy, name, reach);
    guard(|| unsafe { keep_token(economy, name, token, install) })
}

/// Removes an installed seam from this economy, in any order. Its clones keep theirs.
#[unsafe(no_mangle)]
pub extern "C" fn hc_uninstall(economy: *mut hc_economy, token: u64) -> hc_status {
    guard(|| {
        ECONOMIES.with(economy, |host| {
            let index = host.seams.iter().position(|(number, _)| *number == token);
            let index =
                index.ok_or_else(|| invalid(format_args!("nothing is installed as {token}")))?;
            host.economy.uninstall(host.seams.remove(index).1);
            Ok(())
        })
    })
}
