//! The saved benches, jobs and routes.

use serde::{Deserialize, Serialize};

use super::SaveError;
use super::reader::Reader;
use crate::crafting::Crafting;
use crate::inventory::Store;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCrafting {}

pub(super) fn save(_crafting: &Crafting, _store: &Store) -> SavedCrafting {
    SavedCrafting {}
}

/// The containers, the ground and the actors are loaded by now. Timers are set afterwards.
pub(super) fn load(
    _reader: &mut Reader<'_>,
    _crafting: &mut Crafting,
    _saved: &SavedCrafting,
) -> Result<(), SaveError> {
    Ok(())
}
