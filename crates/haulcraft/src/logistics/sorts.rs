//! The keys of the indexes: each distinct thing that is asked for has a number.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::{Data, ItemId, Position, SortedMap};
use crate::content::Selection;
use crate::world::{Located, SpatialIndex};

/// What a want or a recipe's line asks for, whatever its count: an item, a tag, alternatives.
/// The numbers depend on the past, so nothing may be decided by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sort(u32);

impl Sort {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A selection's items, durability and data.
type Meaning = (Vec<ItemId>, Option<u32>, Option<Data>);

#[derive(Clone, Default)]
pub(super) struct Sorts {
    numbers: SortedMap<Meaning, Sort>,
    selections: Vec<Selection>,
    /// By the item's index.
    including: Vec<SmallVec<[Sort; 2]>>,
}

impl Sorts {
    pub fn of(&mut self, selection: &Selection) -> Sort {
        let key = (selection.items().to_vec(), selection.durability(), selection.data().cloned());
        *self.numbers.entry(key).or_insert_with(|| {
            let sort = Sort(self.selections.len() as u32);
            self.selections.push(selection.clone());
            for item in selection.items() {
                let length = self.including.len().max(item.index() + 1);
                self.including.resize(length, SmallVec::new());
                self.including[item.index()].push(sort);
            }
            sort
        })
    }

    /// Its count means nothing.
    #[inline]
    pub fn selection(&self, sort: Sort) -> &Selection {
        &self.selections[sort.0 as usize]
    }

    #[inline]
    pub fn including(&self, item: ItemId) -> &[Sort] {
        self.including.get(item.index()).map_or(&[], |sorts| sorts)
    }
}

/// Entries by a key first, and then by place.
#[derive(Clone)]
pub(super) struct Board<K, T> {
    /// An index outlives its last entry, so that a key which comes back allocates nothing.
    indexes: FxHashMap<K, SpatialIndex<T>>,
    len: usize,
}

impl<K, T> Default for Board<K, T> {
    fn default() -> Self {
        Self { indexes: FxHashMap::default(), len: 0 }
    }
}

impl<K: Eq + std::hash::Hash, T: Located> Board<K, T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The entries under a key, if there are any.
    #[inline]
    pub fn get(&self, key: K) -> Option<&SpatialIndex<T>> {
        self.indexes.get(&key).filter(|index| !index.is_empty())
    }

    /// Says whether the entry is the first under its key.
    pub fn insert(&mut self, key: K, at: Position, born: u64, value: T) -> bool {
        let index = self.indexes.entry(key).or_default();
        index.insert(at, born, value);
        self.len += 1;
        index.len() == 1
    }

    /// Says whether the entry was the last under its key.
    pub fn remove(&mut self, key: K, at: Position, born: u64) -> bool {
        let Some(index) = self.indexes.get_mut(&key) else { return false };
        self.len -= usize::from(index.remove(at, born).is_some());
        index.is_empty()
    }
}
