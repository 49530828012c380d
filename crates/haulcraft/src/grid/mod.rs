//! A map of floor and wall cells, with shortest paths and instant reachability.

mod error;
mod floor;
mod map;
mod parse;
mod path;
mod regions;
mod search;

pub use error::MapError;
pub use map::GridMap;
pub use path::GridPath;
pub(crate) use search::Scratch;

/// A cell of a [`GridMap`]: column, then row, both counted from 0.
pub type Cell = [i32; 2];

/// The cell `steps` steps away in `direction`.
fn moved(cell: Cell, direction: [i32; 2], steps: i32) -> Cell {
    [cell[0] + direction[0] * steps, cell[1] + direction[1] * steps]
}

/// The first step of the way from one cell to another, diagonal steps first.
fn heading(from: Cell, to: Cell) -> [i32; 2] {
    [(to[0] - from[0]).signum(), (to[1] - from[1]).signum()]
}

/// The diagonal and the straight steps of a shortest way between two cells, if no wall is in it.
fn steps_between(from: Cell, to: Cell) -> (i32, i32) {
    let (across, down) = ((to[0] - from[0]).abs(), (to[1] - from[1]).abs());
    (across.min(down), (across - down).abs())
}
