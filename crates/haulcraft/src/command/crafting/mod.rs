//! Verbs, queries and `expect` rows of benches, jobs and routes.

mod benches;
mod jobs;
mod request;
mod requests;
mod routes;

pub use self::benches::*;
pub use self::jobs::*;
pub use self::request::*;
pub use self::requests::*;
pub use self::routes::*;
use crate::base::{BenchId, Name, Result};
use crate::content::Checker;
use crate::content::def::Bench;
use crate::economy::Economy;

/// `configure` for a bench.
pub(super) fn configure(economy: &mut Economy, id: BenchId, changes: Bench) -> Result<()> {
    economy.configure_bench(id, changes)
}

fn check_recipe(cx: &mut Checker<'_>, recipe: Option<&Name>) {
    cx.field("recipe", &recipe, |cx, name| crate::content::recipe_name(cx, name));
}
