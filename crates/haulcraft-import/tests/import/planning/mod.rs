//! The planner and the lints on real games' recipes.

mod games;
mod sweep;
mod totals;
