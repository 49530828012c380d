//! Verbs, queries and `expect` rows of benches, jobs and routes.
//!
//! A verb is a `fields!` struct with `impl Verb`, a query one with `impl Question`, and a row a
//! `pub(crate)` struct with `impl Row`. Each also has a line in `list.rs`.

use crate::base::{BenchId, Error, Result};
use crate::content::def::Bench;
use crate::economy::Economy;

/// `configure` for a bench.
pub(super) fn configure(_economy: &mut Economy, _id: BenchId, _changes: Bench) -> Result<()> {
    Err(Error::invalid("benches cannot be configured yet"))
}
