//! What one cell holds: a list, which splits into quarters when it is crowded.

use super::{ASIDE, Accept, Area, Entry, Located};
use crate::base::{Position, SortedMap, Ticks};

const SMALLEST_BITS: u32 = 6;

#[derive(Clone, Debug)]
pub(super) enum Node<T> {
    /// In no order.
    Few(Vec<Entry<T>>),
    /// The quarters, and a `since` that none in them is under.
    Split(Box<[Node<T>; 4]>, Ticks),
    /// A crowd in a square too small to split.
    Heap(Box<Heap<T>>),
}

#[derive(Clone, Debug)]
pub(super) struct Heap<T> {
    /// Those set aside go last. Then by position and age, so that a spot can be passed over.
    pub entries: SortedMap<(bool, [i32; 3], u64), Entry<T>>,
    /// A `since` that none of them is under.
    pub oldest: Ticks,
}

impl<T: Located> Heap<T> {
    fn insert(&mut self, entry: Entry<T>) {
        self.oldest = entry.value.since().min(self.oldest);
        self.entries.insert((entry.value.since() == ASIDE, entry.xyz, entry.born), entry);
    }
}

/// The square that a node covers.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub corner: [i64; 2],
    pub bits: u32,
}

impl Square {
    #[inline]
    pub fn quarter(self, index: usize) -> Self {
        let bits = self.bits - 1;
        let [x, y] = self.corner;
        Self { corner: [x + ((index as i64 & 1) << bits), y + ((index as i64 >> 1) << bits)], bits }
    }

    #[inline]
    pub fn nearest_quarter(self, xyz: [i32; 3]) -> usize {
        let past = |axis: usize| i64::from(xyz[axis]) >= self.corner[axis] + (1 << (self.bits - 1));
        usize::from(past(0)) | usize::from(past(1)) << 1
    }

    #[inline]
    pub fn squared(self, to: Position) -> u64 {
        let gap = |axis: usize| {
            let (low, c) = (self.corner[axis], i64::from(to.xyz[axis]));
            (low - c).max(c - (low + (1 << self.bits) - 1)).max(0) as u64
        };
        gap(0) * gap(0) + gap(1) * gap(1)
    }
}

#[inline]
fn quarter_of(xyz: [i32; 3], bits: u32) -> usize {
    ((xyz[0] >> (bits - 1)) & 1 | ((xyz[1] >> (bits - 1)) & 1) << 1) as usize
}

impl<T> Default for Node<T> {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
}

impl<T: Located> Node<T> {
    /// A `since` that none in it is under.
    #[inline]
    pub fn oldest(&self) -> Ticks {
        match self {
            Self::Few(entries) => entries.iter().map(|e| e.value.since()).min().unwrap_or(ASIDE),
            Self::Split(_, oldest) => *oldest,
            Self::Heap(heap) => match heap.entries.first_key_value() {
                Some(((false, ..), _)) => heap.oldest,
                _ => ASIDE,
            },
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Few(entries) if entries.is_empty())
    }

    #[inline]
    pub fn insert(&mut self, entry: Entry<T>, bits: u32) {
        match self {
            Self::Few(entries) if entries.len() < T::CROWDED => {
                // Most cells hold a few things, and would waste much of a usual growth.
                if entries.len() < 9 {
                    entries.reserve_exact(1);
                }
                entries.push(entry);
            }
            _ => self.insert_in_crowd(entry, bits),
        }
    }

    fn insert_in_crowd(&mut self, entry: Entry<T>, bits: u32) {
        match self {
            Self::Few(entries) => {
                let crowd = std::mem::take(entries);
                *self = if bits > SMALLEST_BITS {
                    Self::Split(Box::default(), ASIDE)
                } else {
                    Self::Heap(Box::new(Heap { entries: SortedMap::new(), oldest: ASIDE }))
                };
                for entry in crowd.into_iter().chain([entry]) {
                    self.insert(entry, bits);
                }
            }
            Self::Split(quarters, oldest) => {
                *oldest = entry.value.since().min(*oldest);
                quarters[quarter_of(entry.xyz, bits)].insert(entry, bits - 1);
            }
            Self::Heap(heap) => heap.insert(entry),
        }
    }

    /// Gives an entry a new value, or with `None` removes it, and returns the old one.
    pub fn replace(&mut self, xyz: [i32; 3], born: u64, new: Option<T>, bits: u32) -> Option<T> {
        match self {
            Self::Few(entries) => {
                let index = entries.iter().position(|e| e.born == born && e.xyz == xyz)?;
                Some(match new {
                    Some(value) => std::mem::replace(&mut entries[index].value, value),
                    None => entries.swap_remove(index).value,
                })
            }
            Self::Split(quarters, oldest) => {
                let quarter = &mut quarters[quarter_of(xyz, bits)];
                let old = quarter.replace(xyz, born, new, bits - 1)?;
                *oldest = match quarter.oldest() {
                    own if own <= *oldest => own,
                    _ => quarters.iter().map(Self::oldest).min().unwrap_or(ASIDE),
                };
                if quarters.iter().all(Self::is_empty) {
                    *self = Self::default();
                }
                Some(old)
            }
            Self::Heap(heap) => {
                let mut take = |aside| heap.entries.remove(&(aside, xyz, born));
                let old = take(false).or_else(|| take(true))?;
                if let Some(value) = new {
                    heap.insert(Entry { value, ..old });
                }
                if heap.entries.len() <= T::CROWDED / 2 {
                    *self = Self::Few(heap.entries.values().copied().collect());
                }
                Some(old.value)
            }
        }
    }

    pub fn get(&self, xyz: [i32; 3], born: u64, bits: u32) -> Option<&Entry<T>> {
        match self {
            Self::Few(entries) => entries.iter().find(|e| e.born == born && e.xyz == xyz),
            Self::Split(quarters, _) => quarters[quarter_of(xyz, bits)].get(xyz, born, bits - 1),
            Self::Heap(heap) => {
                [false, true].into_iter().find_map(|aside| heap.entries.get(&(aside, xyz, born)))
            }
        }
    }

    /// Whether an entry in `area` that is not set aside passes. It asks no further than the first.
    pub fn any(&self, square: Square, area: Area, passes: &mut Accept<'_, T>) -> bool {
        let mut counts = |entry: &Entry<T>| {
            entry.value.since() != ASIDE
                && area.contains(entry.position(area.centre.space))
                && passes(entry)
        };
        match self {
            Self::Few(entries) => entries.iter().any(counts),
            Self::Heap(heap) => {
                let present = heap.entries.iter().take_while(|((aside, ..), _)| !aside);
                present.map(|(_, entry)| entry).any(&mut counts)
            }
            Self::Split(_, ASIDE) => false,
            Self::Split(quarters, _) => {
                let first = square.nearest_quarter(area.centre.xyz);
                (0..4).map(|step| first ^ step).any(|index| {
                    let square = square.quarter(index);
                    area.touches(square) && quarters[index].any(square, area, passes)
                })
            }
        }
    }

    /// Visits the lists of the squares that `area` touches.
    pub fn each_list(&self, square: Square, area: Area, visit: &mut dyn FnMut(&[Entry<T>])) {
        match self {
            Self::Few(entries) => visit(entries),
            Self::Heap(heap) => {
                for entry in heap.entries.values() {
                    visit(std::slice::from_ref(entry));
                }
            }
            Self::Split(quarters, _) => {
                for (index, quarter) in quarters.iter().enumerate() {
                    if area.touches(square.quarter(index)) {
                        quarter.each_list(square.quarter(index), area, visit);
                    }
                }
            }
        }
    }
}
