//! The grid map and its path finder.

mod cells;
mod moving_ai;
mod naive;
mod parsing;
mod random_maps;
