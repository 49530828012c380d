//! The saved robots and maps.

use serde::{Deserialize, Serialize};

use super::SaveError;
use super::reader::Reader;
use crate::base::RobotId;
use crate::inventory::Store;
use crate::robots::Robots;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SavedRobots {}

pub(super) fn save(_robots: &Robots, _store: &Store) -> SavedRobots {
    SavedRobots {}
}

pub(super) fn asleep(_robots: &Robots) -> Vec<RobotId> {
    Vec::new()
}

pub(super) fn load(
    _: &mut Reader<'_>,
    _: &mut Robots,
    _: &SavedRobots,
    _: &[RobotId],
) -> Result<(), SaveError> {
    Ok(())
}
