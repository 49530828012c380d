use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{ObjectId, Ticks};

/// The order in which the parts act within one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Spoiling,
    Ground,
    Cooldowns,
    Effects,
    Crafting,
    Pickups,
    Robots,
}

/// A reminder to look at an object. Timers of one tick fire in this type's order.
///
/// Timers are not state. Each object stores its own due tick and ignores a timer that no longer
/// matches it, so none is ever cancelled, undone or saved: all can be rebuilt from the objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Timer {
    pub phase: Phase,
    /// The object's place in the order of creation; 0 if the timer belongs to none.
    pub born: u64,
    /// Which of the object's timers this is, such as a slot.
    pub detail: u32,
    pub object: ObjectId,
}

const WHEEL: usize = 2048;
/// A spare list keeps room for this many timers, or a few times what it last held.
const ROOM: usize = 64;

/// A wheel of lists for the near future, and a heap for the rest.
#[derive(Clone)]
pub(crate) struct Timers {
    /// For each occupied bucket, a place in `lists`.
    buckets: Box<[u16; WHEEL]>,
    occupied: [u64; WHEEL / 64],
    lists: Vec<Vec<Timer>>,
    spare: Vec<u16>,
    far: BinaryHeap<Reverse<(Ticks, Timer)>>,
    earliest: Ticks,
    len: usize,
}

impl Default for Timers {
    fn default() -> Self {
        Self {
            buckets: Box::new([0; WHEEL]),
            occupied: [0; WHEEL / 64],
            lists: Vec::new(),
            spare: Vec::new(),
            far: BinaryHeap::with_capacity(64),
            earliest: Ticks::MAX,
            len: 0,
        }
    }
}

impl Timers {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The first tick with a timer, or `Ticks::MAX`.
    #[inline]
    pub fn earliest(&self) -> Ticks {
        self.earliest
    }

    /// A `due` in the past fires at `now`.
    #[inline]
    pub fn schedule(&mut self, now: Ticks, due: Ticks, timer: Timer) {
        let due = due.max(now);
        self.earliest = self.earliest.min(due);
        self.len += 1;
        if due - now >= WHEEL as u64 {
            return self.far.push(Reverse((due, timer)));
        }
        let bucket = (due % WHEEL as u64) as usize;
        if !self.is_occupied(bucket) {
            self.occupied[bucket / 64] |= 1 << (bucket % 64);
            self.buckets[bucket] = self.spare.pop().unwrap_or_else(|| {
                self.lists.push(Vec::new());
                self.lists.len() as u16 - 1
            });
        }
        self.lists[usize::from(self.buckets[bucket])].push(timer);
    }

    #[inline]
    fn is_occupied(&self, bucket: usize) -> bool {
        self.occupied[bucket / 64] & 1 << (bucket % 64) != 0
    }

    /// Moves the timers of `now`, the earliest tick, into `due`: in order and without repeats.
    pub fn take(&mut self, now: Ticks, due: &mut Vec<Timer>) {
        due.clear();
        let bucket = (now % WHEEL as u64) as usize;
        if self.is_occupied(bucket) {
            self.occupied[bucket / 64] &= !(1 << (bucket % 64));
            let list = &mut self.lists[usize::from(self.buckets[bucket])];
            due.append(list);
            list.shrink_to(ROOM.max(4 * due.len()));
            self.spare.push(self.buckets[bucket]);
        }
        while self.far.peek().is_some_and(|Reverse((tick, _))| *tick <= now) {
            due.extend(self.far.pop().map(|Reverse((_, timer))| timer));
        }
        self.len -= due.len();
        // Timers are mostly set in firing order, and this sort is quick on sorted runs.
        if due.len() > 1 {
            due.sort();
            due.dedup();
        }
        let far = self.far.peek().map_or(Ticks::MAX, |Reverse((tick, _))| *tick);
        self.earliest = self.next_occupied(bucket).map_or(far, |ahead| far.min(now + ahead));
    }

    /// How many buckets after `from` the next occupied one is.
    fn next_occupied(&self, from: usize) -> Option<u64> {
        let (words, mut mask) = (self.occupied.len(), u64::MAX << (from % 64));
        for step in 0..words + 1 {
            let index = (from / 64 + step) % words;
            let word = self.occupied[index] & std::mem::replace(&mut mask, u64::MAX);
            if word != 0 {
                let bucket = index * 64 + word.trailing_zeros() as usize;
                return Some(((bucket + WHEEL - from) % WHEEL) as u64);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::{ActorId, Handle};

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn timers_fire_as_a_sorted_set_would_give_them(
            steps in prop::collection::vec(
                (prop_oneof![0..4_u64, 60..70_u64, 2040..2056_u64, 0..9000_u64], 0..4_u64, 0..3),
                300,
            ),
        ) {
            let (mut timers, mut sorted) = (Timers::default(), BTreeSet::new());
            let (mut now, mut due) = (0, Vec::new());
            for (ahead, born, action) in steps {
                if action > 0 {
                    let object = ActorId::from_parts(0, 0).into();
                    let timer = Timer { phase: Phase::Ground, born, detail: 0, object };
                    timers.schedule(now, (now + ahead).saturating_sub(1), timer);
                    sorted.insert((now + ahead.saturating_sub(1), timer));
                } else {
                    now = timers.earliest().min(now + ahead);
                    timers.take(now, &mut due);
                    let expected = sorted.extract_if(.., |(tick, _)| *tick == now);
                    prop_assert_eq!(&due, &expected.map(|(_, timer)| timer).collect::<Vec<_>>());
                }
                prop_assert_eq!(timers.earliest(), sorted.first().map_or(Ticks::MAX, |t| t.0));
            }
        }
    }
}
