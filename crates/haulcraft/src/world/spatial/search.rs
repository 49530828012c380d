//! The search for the best entry, which passes over every square that cannot hold a better one.

use std::ops::Bound;

use super::tree::{Heap, Node, Square};
use super::{Accept, Area, Entry, Located, Rank};
use crate::base::{Position, Ticks};

pub(super) struct NearestSearch<'a, 'b, T, C> {
    pub area: Area,
    pub from: Position,
    /// What has no class is passed over.
    pub class: C,
    pub accept: &'a mut Accept<'b, T>,
    /// The rank to beat: that of the last entry that was accepted, once there is one.
    pub bound: Rank,
}

impl<T: Located, C: Fn(Ticks) -> Option<u64>> NearestSearch<'_, '_, T, C> {
    /// Whether something better may be in a square where no `since` is under `oldest`.
    #[inline]
    pub fn may_gain(&self, square: Square, oldest: Ticks) -> bool {
        (self.class)(oldest).is_some_and(|class| (class, square.squared(self.from), 0) < self.bound)
    }

    /// The entry's rank, if it would be the best so far.
    #[inline(always)]
    fn rank(&self, entry: &Entry<T>) -> Option<Rank> {
        self.rank_under(self.bound, entry)
    }

    #[inline(always)]
    fn rank_under(&self, bound: Rank, entry: &Entry<T>) -> Option<Rank> {
        let at = entry.position(self.area.centre.space);
        let rank = ((self.class)(entry.value.since())?, self.from.squared(at), entry.born);
        (rank < bound && self.area.contains(at)).then_some(rank)
    }

    #[inline]
    fn offer(&mut self, rank: Rank, entry: &Entry<T>) -> bool {
        let is_accepted = (self.accept)(entry);
        if is_accepted {
            self.bound = rank;
        }
        is_accepted
    }

    pub fn descend(&mut self, node: &Node<T>, square: Square) {
        match node {
            Node::Few(entries) => self.scan(entries),
            Node::Heap(heap) => self.scan_heap(heap),
            Node::Split(quarters, oldest) => {
                let first = square.nearest_quarter(self.from.xyz);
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

    /// The best is offered first: `accept` is dear, and mostly says yes.
    #[inline]
    fn scan(&mut self, entries: &[Entry<T>]) {
        let (mut first, mut best) = (self.bound, None);
        for entry in entries {
            if let Some(rank) = self.rank_under(first, entry) {
                (first, best) = (rank, Some(entry));
            }
        }
        if best.is_none_or(|entry| self.offer(first, entry)) {
            return;
        }
        for entry in entries {
            if let Some(rank) = self.rank(entry).filter(|rank| *rank != first) {
                self.offer(rank, entry);
            }
        }
    }

    fn scan_heap(&mut self, heap: &Heap<T>) {
        let mut rest = heap.entries.range(..);
        while let Some((&(aside, xyz, _), entry)) = rest.next()
            && (self.class)(entry.value.since()).is_some()
        {
            if self.rank(entry).is_none_or(|rank| self.offer(rank, entry)) {
                let spot = Bound::Excluded((aside, xyz, u64::MAX));
                rest = heap.entries.range((spot, Bound::Unbounded));
            }
        }
    }
}
