//! Robots and maps.

use super::Economy;
use crate::base::{Error, Result, RobotId};
use crate::content::def::{MapDef, Robot};

impl Economy {
    /// Creates a robot.
    pub fn spawn_robot(&mut self, _robot: Robot) -> Result<RobotId> {
        Err(Error::invalid("robots are not supported yet"))
    }

    pub(super) fn load_map(&mut self, _map: &MapDef) -> Result<()> {
        Err(Error::invalid("maps are not supported yet"))
    }
}
