//! The host's own routers and validators.

use std::ffi::{c_char, c_void};
use std::ptr;

use haulcraft::seams::{CraftContext, CraftVerdict, SeamToken};
use haulcraft::{Economy, Item};

use crate::argument::{Out, invalid, null, string};
use crate::call::{Question, UserData, ask, hc_call};
use crate::economy::{ECONOMIES, hc_economy};
use crate::handle::serial;
use crate::status::{Result, guard, hc_status};
use crate::text::{c_string, name};

/// Who crafts what, and where.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct hc_craft {
    /// The actor, or 0 if a bench works by itself.
    pub crafter: u64,
    /// The bench, or 0.
    pub bench: u64,
    /// The recipe.
    pub recipe: *const c_char,
    /// The station tag, or NULL. It lasts only until the callback returns.
    pub station: *const c_char,
    /// The output that a router is asked about. For a validator it is NULL.
    pub item: *const c_char,
}

/// A router or a validator. It answers through `call`, and may depend only on its arguments and
/// on hc_call_vars(): it is asked any number of times, and must answer alike on every peer.
pub type hc_craft_fn = Option<
    unsafe extern "C" fn(user_data: *mut c_void, call: *mut hc_call, craft: *const hc_craft),
>;

#[derive(Clone, Copy)]
struct Callback(unsafe extern "C" fn(*mut c_void, *mut hc_call, *const hc_craft), UserData);

impl Callback {
    fn run(self, call: *mut hc_call, craft: CraftContext<'_>, item: Option<&Item>) {
        // Any command can bring a new station tag, so these are not kept among the names.
        let station = craft.station().map(|tag| c_string(tag));
        let craft = hc_craft {
            crafter: craft.crafter().map_or(0, |id| id.to_bits()),
            bench: craft.bench().map_or(0, |id| id.to_bits()),
            recipe: name(craft.recipe().name()),
            station: station.as_ref().map_or(ptr::null(), |tag| tag.as_ptr()),
            item: item.map_or(ptr::null(), |item| name(item.name())),
        };
        // SAFETY: the host promised, on installing it, that it can be called with its pointer.
        unsafe { self.0(self.1.0, call, &raw const craft) }
    }
}

/// # Safety
/// As for `hc_install_router`.
unsafe fn install(
    economy: *mut hc_economy,
    name: *const c_char,
    (callback, user_data): (hc_craft_fn, *mut c_void),
    token: *mut u64,
    install: impl FnOnce(&mut Economy, &str, Callback) -> SeamToken,
) -> Result {
    let (name, out) = unsafe { (string(name, "name")?, Out::optional(token, "token")?) };
    let callback = Callback(callback.ok_or_else(|| null("callback"))?, UserData(user_data));
    ECONOMIES.with(economy, |host| {
        let number = serial() as u64;
        host.seams.push((number, install(&mut host.economy, name, callback)));
        out.map_or(Ok(()), |out| out.put(number))
    })
}

/// Installs a router, which is asked where each output goes before older routers and the route
/// tables. It answers with hc_call_route(). A save records its `name`.
///
/// `user_data` may be NULL. It stays yours, and must outlive the router in this economy and its clones.
/// `token`, which may be NULL, gets the number for hc_uninstall().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_install_router(
    economy: *mut hc_economy,
    name: *const c_char,
    callback: hc_craft_fn,
    user_data: *mut c_void,
    token: *mut u64,
) -> hc_status {
    let router = |economy: &mut Economy, name: &str, callback: Callback| {
        economy.install_router(name, move |craft: CraftContext<'_>, item: &Item| {
            let mut container = None;
            ask(Question::Route(craft, &mut container), |call| {
                callback.run(call, craft, Some(item))
            })?;
            Ok(container.as_deref().map(Into::into))
        })
    };
    guard(|| unsafe { install(economy, name, (callback, user_data), token, router) })
}

/// Installs a validator, which allows each craft unless it calls hc_call_refuse() or
/// hc_call_at_most(). The arguments are as for hc_install_router().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_install_validator(
    economy: *mut hc_economy,
    name: *const c_char,
    callback: hc_craft_fn,
    user_data: *mut c_void,
    token: *mut u64,
) -> hc_status {
    let validator = |economy: &mut Economy, name: &str, callback: Callback| {
        economy.install_validator(name, move |craft: CraftContext<'_>| {
            let mut verdict = CraftVerdict::Allow;
            ask(Question::Validate(craft, &mut verdict), |call| callback.run(call, craft, None))?;
            Ok(verdict)
        })
    };
    guard(|| unsafe { install(economy, name, (callback, user_data), token, validator) })
}

/// Removes a router or a validator from this economy, in any order. Its clones keep theirs.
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
