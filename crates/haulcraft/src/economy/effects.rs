//! Effects, cooldowns and pickups.

use super::Economy;
use crate::base::{PickupId, Result};
use crate::content::def::Pickup;

impl Economy {
    /// Places a pickup.
    pub fn spawn_pickup(&mut self, pickup: Pickup) -> Result<PickupId> {
        self.call(|parts| parts.effects.create_pickup(parts.store, &pickup))
    }
}
