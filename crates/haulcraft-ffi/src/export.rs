//! Moving objects from one economy to another.

use std::ffi::c_void;

use haulcraft::{Economy, ObjectId};
use haulcraft_bridge::{describe_export, import, read_export};

use crate::argument::{self, Out, invalid};
use crate::economy::{ECONOMIES, hc_economy};
use crate::saves::bound;
use crate::status::{Result, guard, hc_status};
use crate::text::hc_text;

/// Takes `count` objects out of the economy, with all that they hold, and gives them as compact
/// bytes or as JSON. They then exist nowhere else. To leave them in place, export from a clone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_export(
    economy: *mut hc_economy,
    objects: *const u64,
    count: usize,
    as_json: bool,
    exported: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(exported, "exported") }?;
        let objects = unsafe { argument::slice(objects, count, "objects") }?;
        let objects = objects.iter().map(|bits| ObjectId::try_from(*bits).map_err(invalid));
        let objects = objects.collect::<Result<Vec<_>>>()?;
        let export = |economy: &mut Economy| Ok(economy.export(objects)?);
        let export = ECONOMIES.with(economy, |host| host.reload("an export", export))?;
        out.lend(if as_json { export.to_json().into_bytes() } else { export.to_bytes() })
    })
}

/// Gives JSON with the `objects` in an export, and the links that it `cuts`, each with `from`, `to`
/// and a `message`. `memory` is as for hc_load_within().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_export_describe(
    exported: *const c_void,
    length: usize,
    memory: u64,
    json: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::new(json, "json") }?;
        let bytes = unsafe { argument::slice(exported.cast(), length, "exported") }?;
        let export = read_export(bytes, bound(memory))?;
        out.lend_json(&describe_export(&export))
    })
}

/// Brings exported objects in, under new handles. `memory` is as for hc_load_within(). `report`,
/// which may be NULL, gets JSON with the `handles`, each with what it `was` and its new `id`, and
/// the `adjustments`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hc_import(
    economy: *mut hc_economy,
    exported: *const c_void,
    length: usize,
    memory: u64,
    report: *mut hc_text,
) -> hc_status {
    guard(|| {
        let out = unsafe { Out::optional(report, "report") }?;
        let bytes = unsafe { argument::slice(exported.cast(), length, "exported") }?;
        let export = read_export(bytes, bound(memory))?;
        let import = |economy: &mut Economy| Ok(import(economy, &export)?);
        let report = ECONOMIES.with(economy, |host| host.reload("an import", import))?;
        out.map_or(Ok(()), |out| out.lend_json(&report))
    })
}
