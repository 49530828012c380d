//! Verbs, queries and `expect` rows of robots and maps.
//!
//! A verb is a `fields!` struct with `impl Verb`, a query one with `impl Question`, and a row a
//! `pub(crate)` struct with `impl Row`. Each also has a line in `list.rs`.

use crate::base::{Error, Result, RobotId};
use crate::content::def::Robot;
use crate::economy::Economy;

/// `configure` for a robot.
pub(super) fn configure(_economy: &mut Economy, _id: RobotId, _changes: Robot) -> Result<()> {
    Err(Error::invalid("robots cannot be configured yet"))
}
