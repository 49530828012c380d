//! A path as a list of corners.

use super::{Cell, heading, steps_between};

/// A shortest way between two cells, from [`GridMap::path`](super::GridMap::path).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridPath {
    corners: Vec<Cell>,
}

impl GridPath {
    /// Takes cells joined by straight or diagonal legs, and keeps only the ends and the turns.
    pub(super) fn through(mut cells: Vec<Cell>) -> Self {
        cells.dedup();
        let mut kept = 0;
        for index in 0..cells.len() {
            let cell = cells[index];
            if let [.., before, last] = cells[..kept]
                && heading(before, last) == heading(last, cell)
            {
                kept -= 1;
            }
            cells[kept] = cell;
            kept += 1;
        }
        cells.truncate(kept);
        Self { corners: cells }
    }

    /// The start, every turn and the goal. Each leg between two of them is purely straight or
    /// purely diagonal. A path from a cell to itself has that one corner.
    pub fn corners(&self) -> &[Cell] {
        &self.corners
    }

    /// The length in cells: 1 for each straight step, √2 for each diagonal one.
    pub fn length(&self) -> f64 {
        let legs = self.corners.windows(2).map(|leg| steps_between(leg[0], leg[1]));
        let (diagonal, straight) = legs.fold((0, 0), |sum, leg| (sum.0 + leg.0, sum.1 + leg.1));
        f64::from(straight) + f64::from(diagonal) * std::f64::consts::SQRT_2
    }
}
