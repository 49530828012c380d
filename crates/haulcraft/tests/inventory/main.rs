//! The inventory, and the time, events and objects that it rests on, through the public API.

mod adding;
mod allocation;
mod building;
mod crowds;
mod events;
mod fixture;
mod grids;
mod ground;
mod large;
mod mirror;
mod mistakes;
mod nesting;
mod perishables;
mod random;
mod room;
mod stacks;
mod time;
mod transactions;
