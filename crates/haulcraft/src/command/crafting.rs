//! Verbs, queries and `expect` rows of benches, jobs and routes.
//!
//! A verb is a `fields!` struct with `impl Verb`, a query one with `impl Question`, and a row a
//! `pub(crate)` struct with `impl Row`. Each also has a line in `list.rs`.

use crate::base::{BenchId, Result};
use crate::content::def::Bench;
use crate::economy::Economy;

/// `configure` for a bench.
pub(super) fn configure(economy: &mut Economy, id: BenchId, changes: Bench) -> Result<()> {
    economy.configure_bench(id, changes)
}
