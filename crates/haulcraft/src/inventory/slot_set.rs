//! Sets of slot numbers whose cost does not grow with the slots that they pass over.

use std::collections::VecDeque;

fn word_and_bit(slot: u32) -> (u32, u64) {
    (slot / 64, 1 << (slot % 64))
}

/// A sparse set. Most hold one slot, and only the lowest is often asked for, so that is kept apart.
#[derive(Clone, Debug, Default)]
pub(super) struct SlotSet {
    first: Option<u32>,
    /// Kept once it is made, so that slots which come and go allocate nothing.
    rest: Option<Box<Words>>,
}

impl SlotSet {
    #[inline]
    pub fn first(&self) -> Option<u32> {
        self.first
    }

    #[inline]
    pub fn first_from(&self, from: u32) -> Option<u32> {
        let first = self.first?;
        if first >= from { Some(first) } else { self.rest.as_ref()?.first_from(from) }
    }

    /// Adds the slot if it is absent, and removes it if not.
    pub fn toggle(&mut self, slot: u32) {
        let toggled = match self.first {
            None => return self.first = Some(slot),
            Some(first) if first == slot => {
                self.first = self.rest.as_ref().and_then(|rest| rest.first_from(0));
                self.first
            }
            Some(first) if first > slot => self.first.replace(slot),
            Some(_) => Some(slot),
        };
        if let Some(slot) = toggled {
            self.rest.get_or_insert_default().toggle(slot);
        }
    }

    fn rest(&self) -> Option<&Words> {
        self.rest.as_deref().filter(|rest| !rest.0.is_empty())
    }
}

impl PartialEq for SlotSet {
    fn eq(&self, other: &Self) -> bool {
        (self.first, self.rest()) == (other.first, other.rest())
    }
}

/// The words of a bit map that are not 0, sorted. Items are taken from the front and added at the
/// back, so both ends are cheap.
#[derive(Clone, Debug, Default, PartialEq)]
struct Words(VecDeque<(u32, u64)>);

impl Words {
    /// Where the first word from `word` up is.
    #[inline]
    fn place(&self, word: u32) -> usize {
        match self.0.front() {
            Some((first, _)) if *first < word => self.0.partition_point(|(other, _)| *other < word),
            _ => 0,
        }
    }

    fn toggle(&mut self, slot: u32) {
        let (word, bit) = word_and_bit(slot);
        let place = self.place(word);
        match self.0.get_mut(place) {
            Some(entry) if *entry == (word, bit) => drop(self.0.remove(place)),
            Some((found, bits)) if *found == word => *bits ^= bit,
            _ => self.0.insert(place, (word, bit)),
        }
    }

    fn first_from(&self, from: u32) -> Option<u32> {
        let (first, bit) = word_and_bit(from);
        self.0.range(self.place(first)..).find_map(|&(word, bits)| {
            let bits = if word == first { bits & !(bit - 1) } else { bits };
            (bits != 0).then(|| word * 64 + bits.trailing_zeros())
        })
    }
}

/// Which slots are occupied: a bit for each, and a bit for each full word of those.
#[derive(Clone, Debug, Default)]
pub(super) struct Occupancy {
    used: Vec<u64>,
    full: Vec<u64>,
    count: u32,
}

/// The first bit from `from` up that differs from those of `skipped`, if `words` has one.
#[inline]
fn first_bit(words: &[u64], from: u32, skipped: u64) -> Option<u32> {
    let (first, bit) = word_and_bit(from);
    words.get(first as usize..)?.iter().zip(first..).find_map(|(bits, word)| {
        let bits = (bits ^ skipped) & if word == first { !(bit - 1) } else { u64::MAX };
        (bits != 0).then(|| word * 64 + bits.trailing_zeros())
    })
}

impl Occupancy {
    pub fn with_capacity(slots: u32) -> Self {
        let words = slots.div_ceil(64) as usize;
        Self {
            used: Vec::with_capacity(words),
            full: Vec::with_capacity(words.div_ceil(64)),
            count: 0,
        }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn toggle(&mut self, slot: u32) {
        let (word, bit) = word_and_bit(slot);
        let (group, word_bit) = word_and_bit(word);
        if word as usize >= self.used.len() {
            self.used.resize(word as usize + 1, 0);
            self.full.resize(group as usize + 1, 0);
        }
        let bits = &mut self.used[word as usize];
        *bits ^= bit;
        self.count = if *bits & bit == 0 { self.count - 1 } else { self.count + 1 };
        if *bits | bit == u64::MAX {
            self.full[group as usize] ^= word_bit;
        }
    }

    pub fn next_used(&self, from: u32) -> Option<u32> {
        first_bit(&self.used, from, 0)
    }

    pub fn next_empty(&self, from: u32) -> u32 {
        let free_in = |word: u32| !self.used.get(word as usize).copied().unwrap_or(0);
        let (word, bit) = word_and_bit(from);
        match free_in(word) & !(bit - 1) {
            0 => {
                let past = self.full.len() as u32 * 64;
                let word = first_bit(&self.full, word + 1, u64::MAX).unwrap_or(past);
                word * 64 + free_in(word).trailing_zeros()
            }
            free => word * 64 + free.trailing_zeros(),
        }
    }

    /// Whether the two hold the same, however far each has grown.
    pub fn equals(&self, other: &Self) -> bool {
        let length = |words: &[u64]| words.iter().rposition(|word| *word != 0).map_or(0, |i| i + 1);
        let same = |a: &[u64], b: &[u64]| a[..length(a)] == b[..length(b)];
        self.count == other.count && same(&self.used, &other.used) && same(&self.full, &other.full)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn both_sets_answer_as_a_plain_set_does() {
        const END: u32 = 2 * 64 * 64;
        let (mut sparse, mut dense) = (SlotSet::default(), Occupancy::default());
        let mut plain = BTreeSet::new();
        let scattered = (0..300).map(|step| step * step * 31 % (END + 200));
        let runs = (0..END).chain(scattered.clone()).chain(scattered).chain(0..END);
        for (slot, step) in runs.zip(0_u32..) {
            sparse.toggle(slot);
            dense.toggle(slot);
            if !plain.remove(&slot) {
                plain.insert(slot);
            }
            let from = step * 97 % (END + 300);
            let next = plain.range(from..).next().copied();
            assert_eq!((sparse.first_from(from), dense.next_used(from)), (next, next));
            assert_eq!(dense.count() as usize, plain.len());
            if step % 64 == 63 {
                let run = plain.range(from..).zip(from..).take_while(|(a, b)| *a == b).count();
                assert_eq!(dense.next_empty(from), from + run as u32);
            }
        }
        assert!(sparse == SlotSet::default() && dense.equals(&Occupancy::default()));
    }
}
