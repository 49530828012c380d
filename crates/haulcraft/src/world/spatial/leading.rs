//! The search for the first few entries, whose caller says when it has seen enough.

use std::ops::Bound;

use super::tree::{Heap, Node, Square};
use super::{ASIDE, Area, Entry, LAST, Located, Rank};
use crate::base::Ticks;

pub(super) struct LeadingSearch<C, O> {
    pub area: Area,
    pub class: C,
    pub offer: O,
    /// Only what ranks under this is still offered.
    pub bound: Rank,
}

impl<C: Fn(Ticks) -> u64, O> LeadingSearch<C, O> {
    /// Whether anything to offer may be in a square where no `since` is under `oldest`.
    #[inline]
    pub fn may_gain(&self, square: Square, oldest: Ticks) -> bool {
        oldest != ASIDE && ((self.class)(oldest), square.squared(self.area.centre), 0) < self.bound
    }

    #[inline(always)]
    fn distance<T>(&self, entry: &Entry<T>) -> u64 {
        self.area.centre.squared(entry.position(self.area.centre.space))
    }

    /// `LAST` for an entry that is outside the area, or set aside.
    #[inline(always)]
    fn rank<T: Located>(&self, entry: &Entry<T>) -> Rank {
        let (since, distance) = (entry.value.since(), self.distance(entry));
        if since == ASIDE || distance > u64::from(self.area.radius).pow(2) {
            return LAST;
        }
        ((self.class)(since), distance, entry.born)
    }

    #[inline]
    fn offer<T>(&mut self, rank: Rank, entry: &Entry<T>)
    where
        O: FnMut(Rank, &Entry<T>) -> Rank,
    {
        if rank < self.bound {
            self.bound = (self.offer)(rank, entry).min(self.bound);
        }
    }

    pub fn descend<T: Located>(&mut self, node: &Node<T>, square: Square)
    where
        O: FnMut(Rank, &Entry<T>) -> Rank,
    {
        match node {
            Node::Few(entries) => self.scan(entries),
            Node::Heap(heap) => self.scan_heap(heap),
            Node::Split(quarters, oldest) => {
                let first = square.nearest_quarter(self.area.centre.xyz);
                for index in (0..4).map(|step| first ^ step) {
                    let (node, square) = (&quarters[index], square.quarter(index));
                    let oldest = if let Node::Split(_, own) = node { *own } else { *oldest };
                    if self.may_gain(square, oldest) && self.area.touches(square) {
                        self.descend(node, square);
                    }
                }
            }
        }
    }

    /// The least is offered first, since the answer to that mostly rules the others out.
    fn scan<T: Located>(&mut self, entries: &[Entry<T>])
    where
        O: FnMut(Rank, &Entry<T>) -> Rank,
    {
        let (mut first, mut least, mut second) = (None, self.bound, self.bound);
        for entry in entries {
            let rank = self.rank(entry);
            if rank < least {
                (first, least, second) = (Some(entry), rank, least);
            } else if rank < second {
                second = rank;
            }
        }
        let Some(first) = first else { return };
        self.offer(least, first);
        if second < self.bound {
            for entry in entries.iter().filter(|entry| entry.born != first.born) {
                self.offer(self.rank(entry), entry);
            }
        }
    }

    fn scan_heap<T: Located>(&mut self, heap: &Heap<T>)
    where
        O: FnMut(Rank, &Entry<T>) -> Rank,
    {
        let mut rest = heap.entries.range(..);
        while let Some((&(false, xyz, born), entry)) = rest.next() {
            if ((self.class)(heap.oldest), self.distance(entry), born) < self.bound {
                self.offer(self.rank(entry), entry);
            } else {
                let spot = Bound::Excluded((false, xyz, u64::MAX));
                rest = heap.entries.range((spot, Bound::Unbounded));
            }
        }
    }
}
