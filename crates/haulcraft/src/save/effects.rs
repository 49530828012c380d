//! The saved timed effects and pickups.

use serde::{Deserialize, Serialize};

use super::SaveError;
use super::reader::Reader;
use crate::effects::Effects;
use crate::inventory::Store;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedEffects {}

pub(super) fn save(_effects: &Effects, _store: &Store) -> SavedEffects {
    SavedEffects {}
}

/// The containers, the ground and the actors are loaded by now. Timers are set afterwards.
pub(super) fn load(
    _reader: &mut Reader<'_>,
    _effects: &mut Effects,
    _saved: &SavedEffects,
) -> Result<(), SaveError> {
    Ok(())
}
