//! Reading saves and exports, within a bound on memory if the host gives one.

use haulcraft::save::Export;
use haulcraft::{Economy, Save};
use serde_json::{Value as Json, json};

use crate::Result;

/// Reads a save of either form.
pub fn read_save(save: &[u8], memory: Option<u64>) -> Result<Save> {
    Ok(match memory {
        Some(memory) => Save::read_within(save, memory)?,
        None => Save::read(save)?,
    })
}

/// Reads an export of either form.
pub fn read_export(export: &[u8], memory: Option<u64>) -> Result<Export> {
    Ok(match memory {
        Some(memory) => Export::read_within(export, memory)?,
        None => Export::read(export)?,
    })
}

/// Brings exported objects in. It gives their `handles`, each with what it `was` and its new `id`,
/// and the `adjustments`.
pub fn import(economy: &mut Economy, export: &Export) -> Result<Json> {
    let imported = economy.import(export)?;
    let handles = imported.handles().map(|(was, id)| json!({ "was": was, "id": id }));
    Ok(json!({ "handles": Json::from_iter(handles), "adjustments": imported.report() }))
}

/// The `objects` in an export, and the links that it `cuts`.
pub fn describe_export(export: &Export) -> Json {
    json!({ "objects": Vec::from_iter(export.objects()), "cuts": export.cuts() })
}
