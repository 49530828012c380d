//! The planner and the lints on real games' recipes.

mod games;
mod requests;
mod running;
mod sweep;
mod totals;
