//! Verbs, queries and `expect` rows of effects, cooldowns and pickups.
//!
//! A verb is a `fields!` struct with `impl Verb`, a query one with `impl Question`, and a row a
//! `pub(crate)` struct with `impl Row`. Each also has a line in `list.rs`.

use crate::base::{ActorId, Error, Fixed, PickupId, Result};
use crate::content::def::Pickup;
use crate::economy::Economy;

/// `configure` for a pickup.
pub(super) fn configure(_economy: &mut Economy, _id: PickupId, _changes: Pickup) -> Result<()> {
    Err(Error::invalid("pickups cannot be configured yet"))
}

/// The `shield` of the `actor` row.
pub(super) fn shield(_economy: &Economy, _actor: ActorId) -> Result<Fixed> {
    Ok(Fixed::ZERO)
}
