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

/// Fills a B-tree one entry at a time. Its own `collect` compiles a whole sort for each caller.
pub(crate) fn inserted<T, C: Default + Extend<T>>(entries: impl IntoIterator<Item = T>) -> C {
    let mut tree = C::default();
    tree.extend(entries);
    tree
}
