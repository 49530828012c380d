//! The planner and the lints on real games' recipes.

mod games;
mod running;
mod sweep;
mod totals;
