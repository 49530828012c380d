//! The importers, through their public API.

mod bad_input;
mod crafting;
mod factoriolab;
mod fixture;
mod mods;
mod packs;
mod planning;
mod real_data;
mod recipes;
