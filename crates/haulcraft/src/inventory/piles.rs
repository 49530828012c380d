//! The ground again, item by item.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::{GroundState, Lying};
use crate::base::{ItemId, Stack};
use crate::world::SpatialIndex;

#[derive(Clone, Default)]
pub(crate) struct Piles {
    /// Claims are not noted here, so a claimed stack seems haulable.
    by_item: FxHashMap<ItemId, Pile>,
    /// How many stacks there are with each hash of their data. No count is 0.
    marked: FxHashMap<u64, u32>,
}

#[derive(Clone, Default)]
struct Pile {
    stacks: SpatialIndex<Lying>,
    /// How many of them would not merge with a plain stack.
    odd: usize,
    /// How many of them have data.
    marked: usize,
}

/// A hash of a stack's data, if it has any.
pub(super) fn mark_of(stack: &Stack) -> Option<u64> {
    let (data, mut hasher) =
        (Some(stack.data()).filter(|data| !data.is_empty())?, FxHasher::default());
    serde_json::to_vec(data).ok().hash(&mut hasher);
    Some(hasher.finish())
}

impl Piles {
    #[inline]
    pub(super) fn insert(&mut self, ground: &GroundState, lying: Lying) {
        let pile = self.by_item.entry(lying.item).or_default();
        pile.stacks.insert(ground.at, ground.born, lying);
        pile.odd += usize::from(!ground.stack.stacks_with_plain());
        if let Some(mark) = mark_of(&ground.stack) {
            pile.marked += 1;
            *self.marked.entry(mark).or_default() += 1;
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, ground: &GroundState) {
        if let Some(pile) = self.by_item.get_mut(&ground.stack.item) {
            pile.stacks.remove(ground.at, ground.born);
            pile.odd -= usize::from(!ground.stack.stacks_with_plain());
            pile.marked -= usize::from(!ground.stack.data().is_empty());
        }
        if let Some(mark) = mark_of(&ground.stack)
            && let Some(count @ 2..) = self.marked.remove(&mark)
        {
            self.marked.insert(mark, count - 1);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.by_item.values().map(|pile| pile.stacks.len()).sum()
    }

    /// The stacks of one item, if there are any.
    #[inline]
    pub fn of(&self, item: ItemId) -> Option<&SpatialIndex<Lying>> {
        self.by_item.get(&item).map(|pile| &pile.stacks).filter(|stacks| !stacks.is_empty())
    }

    /// Whether all the stacks of an item would merge with a plain one.
    pub fn are_alike(&self, item: ItemId) -> bool {
        self.by_item.get(&item).is_none_or(|pile| pile.odd == 0)
    }

    /// Whether any stack of an item has no data.
    pub fn has_unmarked(&self, item: ItemId) -> bool {
        self.by_item.get(&item).is_some_and(|pile| pile.marked < pile.stacks.len())
    }

    /// Whether any stack has data.
    #[inline]
    pub fn has_marked(&self) -> bool {
        !self.marked.is_empty()
    }

    /// False only if no stack lies anywhere that has the same data.
    #[inline]
    pub fn may_have_like(&self, stack: &Stack) -> bool {
        mark_of(stack).is_none_or(|mark| self.marked.contains_key(&mark))
    }
}
