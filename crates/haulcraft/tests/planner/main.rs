//! The planner and the lints, through the public API.

mod brute_force;
mod formats;
mod lints;
mod raw_items;
mod shorthand;
mod stock;
mod totals;
