//! A container that served benches take from, and which of them use what.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Sort;
use super::post::{Posted, unlist};
use crate::base::{BenchId, SortedMap, SortedSet};

#[derive(Clone, Default)]
pub(super) struct ServedInput {
    /// By age.
    pub benches: SortedMap<u64, BenchId>,
    /// The benches that have a line of each sort. No list is empty.
    users: FxHashMap<Sort, SmallVec<[BenchId; 1]>>,
    /// What those two say, while there is just one bench. Most inputs have one, and every delivery
    /// asks, so in a large base this saves reading memory that has left the cache.
    only: Option<(BenchId, SmallVec<[Sort; 4]>)>,
    /// Each bench's `width` and age.
    widths: SortedSet<(u64, u64)>,
    /// The largest of those.
    width: u64,
    pub bills: usize,
    /// How many of the bills are mixed.
    pub mixed_bills: usize,
    /// The benches with a unit that could be refunded, by age.
    pub refunds: SortedMap<u64, BenchId>,
    /// The benches that lack something for which there is no room.
    pub shut_out: SmallVec<[BenchId; 1]>,
    /// The ages of the bills that wait for a change here.
    pub attentive: FxHashSet<u64>,
    /// What `Logistics::is_roomy` said at its last change.
    pub was_roomy: bool,
}

impl ServedInput {
    /// Its bench, unless it has several.
    #[inline]
    pub fn only_bench(&self) -> Option<BenchId> {
        self.only.as_ref().map(|(bench, _)| *bench)
    }

    #[inline]
    pub fn users_of(&self, sort: Sort) -> &[BenchId] {
        match &self.only {
            Some((bench, sorts)) if sorts.contains(&sort) => std::slice::from_ref(bench),
            Some(_) => &[],
            None => self.users.get(&sort).map_or(&[], |benches| benches),
        }
    }

    /// The most slots that a unit of any of its bills should take.
    #[inline]
    pub fn width(&self) -> u64 {
        self.width
    }

    pub fn join(&mut self, bench: BenchId, Posted { post, sorts, width, .. }: &Posted) {
        self.benches.insert(post.born, bench);
        self.widths.insert((*width, post.born));
        self.bills += post.bills.len();
        self.mixed_bills += post.bills.iter().filter(|bill| bill.is_mixed()).count();
        for sort in sorts {
            self.users.entry(*sort).or_default().push(bench);
        }
        self.sum_up();
    }

    pub fn leave(&mut self, bench: BenchId, Posted { post, sorts, width, .. }: &Posted) {
        self.benches.remove(&post.born);
        self.widths.remove(&(*width, post.born));
        self.bills -= post.bills.len();
        self.mixed_bills -= post.bills.iter().filter(|bill| bill.is_mixed()).count();
        for sort in sorts {
            unlist(&mut self.users, *sort, bench);
        }
        self.refunds.remove(&post.born);
        self.shut_out.retain(|other| *other != bench);
        self.sum_up();
    }

    fn sum_up(&mut self) {
        self.width = self.widths.iter().next_back().map_or(0, |(width, _)| *width);
        self.only = match self.benches.first_key_value() {
            Some((_, bench)) if self.benches.len() == 1 => {
                Some((*bench, self.users.keys().copied().collect()))
            }
            _ => None,
        };
    }
}
