//! The index of wants: by sort, then by priority, then by place.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Sort, Want};
use crate::base::{Position, Ticks};
use crate::world::{Located, SpatialIndex};

/// With more sorts than this to be had, a search begins with those in the nearest containers.
pub(super) const FEW_SORTS: usize = 12;

impl Located for Want {
    const CELL_BITS: u32 = 17;

    #[inline]
    fn since(&self) -> Ticks {
        self.since
    }
}

/// The wants of one sort, by priority, highest first.
pub(crate) type Wants = [(i32, SpatialIndex<Want>)];

#[derive(Clone, Default)]
struct OfSort {
    /// The last index outlives its entries, so that a want which comes back allocates nothing.
    indexes: SmallVec<[(i32, SpatialIndex<Want>); 1]>,
    len: usize,
    /// A `since` that none of them is under.
    oldest: Ticks,
    /// How many have gone since that was worked out. It is again once they have paid for that.
    gone: usize,
}

impl OfSort {
    #[inline]
    fn place_of(&self, priority: i32) -> Result<usize, usize> {
        self.indexes.binary_search_by(|(other, _)| priority.cmp(other))
    }
}

/// The wants that are short, and may have room. Each is known by its asker's age.
#[derive(Clone, Default)]
pub(super) struct Wanted {
    by_sort: Vec<OfSort>,
    len: usize,
    /// The sorts that are wanted.
    pub sorts: FxHashSet<Sort>,
    /// Those of them that some provider or storage holds.
    pub live: FxHashSet<Sort>,
}

impl Wanted {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The wants of a sort, if there are any.
    #[inline]
    pub fn get(&self, sort: Sort) -> Option<&Wants> {
        let own = self.by_sort.get(sort.index())?;
        (own.len > 0).then_some(&own.indexes)
    }

    /// For a sort that is wanted: its highest priority, and a `since` that no want of it is under.
    #[inline]
    pub fn most_pressing(&self, sort: Sort) -> (i32, Ticks) {
        let own = &self.by_sort[sort.index()];
        (own.indexes[0].0, own.oldest)
    }

    /// Says whether the want is the first of its sort.
    pub fn insert(&mut self, sort: Sort, at: Position, born: u64, want: Want) -> bool {
        if self.by_sort.len() <= sort.index() {
            self.by_sort.resize_with(sort.index() + 1, OfSort::default);
        }
        let own = &mut self.by_sort[sort.index()];
        if own.len == 0
            && let [(priority, _)] = &mut own.indexes[..]
        {
            *priority = want.priority;
        }
        let place = own.place_of(want.priority).unwrap_or_else(|place| {
            own.indexes.insert(place, (want.priority, SpatialIndex::default()));
            place
        });
        own.indexes[place].1.insert(at, born, want);
        own.oldest = if own.len == 0 { want.since } else { own.oldest.min(want.since) };
        (own.len, self.len) = (own.len + 1, self.len + 1);
        own.len == 1
    }

    /// Replaces a want with one of the same place and priority.
    pub fn set(&mut self, sort: Sort, at: Position, born: u64, want: Want) {
        let own = &mut self.by_sort[sort.index()];
        if let Ok(place) = own.place_of(want.priority) {
            own.indexes[place].1.set(at, born, want);
            own.oldest = if own.len == 1 { want.since } else { own.oldest.min(want.since) };
        }
    }

    /// Says whether the want was the last of its sort.
    pub fn remove(&mut self, sort: Sort, at: Position, born: u64, priority: i32) -> bool {
        let own = &mut self.by_sort[sort.index()];
        if let Ok(place) = own.place_of(priority)
            && own.indexes[place].1.remove(at, born).is_some()
        {
            (own.len, self.len) = (own.len - 1, self.len - 1);
            if own.len > 0 && own.indexes[place].1.is_empty() {
                own.indexes.remove(place);
            }
            own.gone += 1;
            if own.gone > own.len + own.indexes[0].1.cells() {
                let each = own.indexes.iter().map(|(_, wants)| wants.oldest_anywhere());
                (own.oldest, own.gone) = (each.min().unwrap_or(0), 0);
            }
        }
        own.len == 0
    }
}
