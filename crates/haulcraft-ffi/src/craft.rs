//! Routers and validators that are shown a struct in place of JSON.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use haulcraft_bridge::{Ask, Code, Subject};
use serde_json::json;

use crate::argument::{invalid, null, string};
use crate::call::{UserData, answering, hc_call, lending};
use crate::economy::hc_economy;
use crate::seam::install;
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

fn code(callback: hc_craft_fn, user_data: UserData) -> Result<Code> {
    let callback = callback.ok_or_else(|| null("callback"))?;
    Ok(Arc::new(move |call| {
        let Subject::Craft(craft, item) = call.subject else { return };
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
        lending(call, |call| unsafe { callback(user_data.pointer(), call, &raw const craft) });
    }))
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
    guard(|| unsafe {
        install(economy, "router", name, code(callback, UserData(user_data))?, token)
    })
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
    guard(|| unsafe {
        install(economy, "validator", name, code(callback, UserData(user_data))?, token)
    })
}

/// A router sends the item to a container, such as "rack" or "player.backpack". If it does not
/// call this, the next router is asked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_call_route(call: *mut hc_call, container: *const c_char) -> hc_status {
    answering(call, |call| {
        if call.ask != Ask::Route {
            return Err(invalid("only a router can route"));
        }
        call.answer = unsafe { string(container, "container") }?.into();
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
        if call.ask != Ask::Validate {
            return Err(invalid("only a validator can limit"));
        }
        let reason = unsafe { string(reason, "reason") }?;
        call.answer = json!({ "at_most": most, "reason": reason });
        Ok(())
    })
}
