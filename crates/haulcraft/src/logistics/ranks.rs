//! Where there is room in storage of a rank other than 0.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::{End, Shelf};
use crate::base::{ItemId, Order};
use crate::world::SpatialIndex;

/// The items that a store's `accepts` may let in, sorted. None for a store that takes all.
pub(super) type Filter = Option<Vec<ItemId>>;

/// The stores of one rank and one filter that have an empty slot.
#[derive(Clone)]
struct Group {
    rank: i16,
    vacant: SpatialIndex<Shelf>,
}

/// A stockpile is many stores with the same settings, so groups are few.
#[derive(Clone, Default)]
pub(crate) struct Ranks {
    groups: Vec<Group>,
    numbers: FxHashMap<(i16, Filter), usize>,
    /// The groups that take all.
    unfiltered: Vec<usize>,
    /// The other groups, by the items that they take.
    filtered: FxHashMap<ItemId, Vec<usize>>,
    /// By item: each rank at which full stores could top up a stack, and how many could.
    open: FxHashMap<ItemId, Vec<(i16, u32)>>,
}

impl Ranks {
    fn group(&mut self, rank: i16, filter: &Filter) -> &mut Group {
        let next = self.groups.len();
        let number = *self.numbers.entry((rank, filter.clone())).or_insert(next);
        if number == next {
            self.groups.push(Group { rank, vacant: SpatialIndex::default() });
            if filter.is_none() {
                self.unfiltered.push(number);
            }
            for item in filter.iter().flatten() {
                self.filtered.entry(*item).or_default().push(number);
            }
        }
        &mut self.groups[number]
    }

    pub(super) fn set_vacant(&mut self, end: End, born: u64, filter: &Filter, is_vacant: bool) {
        let vacant = &mut self.group(end.depot.rank, filter).vacant;
        if is_vacant {
            vacant.insert(end.at, born, Shelf(end.depot));
        } else {
            vacant.remove(end.at, born);
        }
    }

    pub(super) fn set_open(&mut self, rank: i16, item: ItemId, is_open: bool) {
        let counts = self.open.entry(item).or_default();
        match counts.iter_mut().find(|(other, _)| *other == rank) {
            Some((_, count)) if is_open => *count += 1,
            Some((_, count)) => *count -= 1,
            None => counts.push((rank, 1)),
        }
        counts.retain(|(_, count)| *count > 0);
    }

    fn groups_for(&self, item: ItemId) -> impl Iterator<Item = &Group> {
        let numbers = self.unfiltered.iter().chain(self.filtered.get(&item).into_iter().flatten());
        numbers.map(|number| &self.groups[*number]).filter(|group| !group.vacant.is_empty())
    }

    /// The ranks that may have room for an item, highest first. 0 is always among them.
    #[inline]
    pub fn with_room(&self, item: ItemId) -> SmallVec<[i16; 8]> {
        let mut ranks: SmallVec<[i16; 8]> = smallvec![0];
        if self.groups.is_empty() && self.open.is_empty() {
            return ranks;
        }
        let open = self.open.get(&item).into_iter().flatten().map(|(rank, _)| *rank);
        for rank in self.groups_for(item).map(|group| group.rank).chain(open) {
            if !ranks.contains(&rank) {
                ranks.push(rank);
            }
        }
        ranks.order_by_key(|rank| Reverse(*rank));
        ranks
    }

    /// The stores of a rank that have an empty slot and may accept an item.
    pub(super) fn vacant(
        &self,
        rank: i16,
        item: ItemId,
    ) -> impl Iterator<Item = &SpatialIndex<Shelf>> {
        self.groups_for(item).filter(move |group| group.rank == rank).map(|group| &group.vacant)
    }

    /// How many entries it has for empty slots, and how many for stacks to top up.
    pub(super) fn entries(&self) -> (usize, usize) {
        let vacant = self.groups.iter().map(|group| group.vacant.len()).sum();
        (vacant, self.open.values().flatten().map(|(_, count)| *count as usize).sum())
    }
}
