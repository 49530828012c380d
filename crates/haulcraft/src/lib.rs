//! The item economy of a game.

mod grid;

pub use grid::{Cell, GridMap, GridPath, MapError};
