//! Counts of goods.

use smallvec::SmallVec;

use crate::base::ItemId;

/// A kind of stack: those that no recipe can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Good {
    pub item: ItemId,
    /// What is left of it, or 0 for an item that has none.
    pub durability: u32,
    /// An index into the book's table of data; 0 is none.
    pub data: usize,
}

/// How many there are of each good. Sums saturate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pool(SmallVec<[(Good, u64); 4]>);

impl Pool {
    pub fn count(&self, good: Good) -> u64 {
        self.place(good).map_or(0, |place| self.0[place].1)
    }

    pub fn add(&mut self, good: Good, count: u64) {
        match self.place(good) {
            Ok(place) => self.0[place].1 = self.0[place].1.saturating_add(count),
            Err(place) if count > 0 => self.0.insert(place, (good, count)),
            Err(_) => {}
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (good, count) in other.iter() {
            self.add(good, count);
        }
    }

    /// Takes up to `count`, and says how many it got.
    pub fn take(&mut self, good: Good, count: u64) -> u64 {
        let Ok(place) = self.place(good) else { return 0 };
        if self.0[place].1 <= count {
            return self.0.remove(place).1;
        }
        self.0[place].1 -= count;
        count
    }

    pub fn iter(&self) -> impl Iterator<Item = (Good, u64)> {
        self.0.iter().copied()
    }

    /// The goods of one item, the most worn first.
    pub fn of(&self, item: ItemId) -> impl Iterator<Item = (Good, u64)> {
        let first = self.0.partition_point(|(good, _)| good.item < item);
        self.0[first..].iter().copied().take_while(move |(good, _)| good.item == item)
    }

    pub fn retain(&mut self, keep: impl Fn(Good) -> bool) {
        self.0.retain(|(good, _)| keep(*good));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn place(&self, good: Good) -> Result<usize, usize> {
        self.0.binary_search_by_key(&good, |(good, _)| *good)
    }
}
