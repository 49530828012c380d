//! Benches, jobs and routes.

use super::Economy;
use crate::base::{BenchId, Result};
use crate::content::def::Bench;

impl Economy {
    /// Creates a bench and the containers that it brings.
    pub fn spawn_bench(&mut self, bench: Bench) -> Result<BenchId> {
        self.call(|parts| parts.crafting.create_bench(parts.store, &bench))
    }
}
