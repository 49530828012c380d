//! Things in order, at a small price in compiled code.
//!
//! The standard library's B-trees and sorts are compiled again for each type that they hold, at
//! thousands of instructions a time. These are for all but the public types and the hottest sorts.

mod map;
mod order;
mod runs;
mod set;
#[cfg(test)]
mod tests;

pub(crate) use map::SortedMap;
pub(crate) use order::Order;
pub(crate) use set::SortedSet;
