//! Finds what is near a position: a hash grid whose crowded cells split into quadtrees.
//!
//! Every answer is decided by distance and age alone, never by how the index came to be, so one
//! that is rebuilt after a load gives the same future.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::base::{Position, Space, Ticks};

/// A cell is 2^15 stored steps wide: a little over twice a robot's default radius.
const CELL_BITS: u32 = 15;
const SMALLEST_BITS: u32 = 6;
const CROWDED: usize = 48;

/// What an index holds beside a position.
pub(crate) trait Located: Copy {
    /// For searches that put old work first.
    fn since(&self) -> Ticks {
        0
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<T> {
    xyz: [i32; 3],
    /// Its place in the order of creation, which is unique.
    pub born: u64,
    pub value: T,
}

impl<T> Entry<T> {
    fn key(&self) -> ([i32; 3], u64) {
        (self.xyz, self.born)
    }

    pub fn position(&self, space: Space) -> Position {
        Position { space, xyz: self.xyz }
    }
}

#[derive(Clone, Debug)]
enum Node<T> {
    /// Sorted by position, then age, so that a heap on one spot can be passed over at once,
    /// and its oldest can leave without moving the rest.
    Leaf(VecDeque<Entry<T>>),
    /// The quarters, and the least `since` in them: `Ticks::MAX` if they are empty.
    Split(Box<[Node<T>; 4]>, Ticks),
}

/// The square that a node covers.
#[derive(Clone, Copy)]
struct Square {
    corner: [i64; 2],
    bits: u32,
}

impl Square {
    fn of_cell([x, y]: [i32; 2]) -> Self {
        Self { corner: [x, y].map(|c| i64::from(c) << CELL_BITS), bits: CELL_BITS }
    }

    fn quarter(self, index: usize) -> Self {
        let bits = self.bits - 1;
        let [x, y] = self.corner;
        Self { corner: [x + ((index as i64 & 1) << bits), y + ((index as i64 >> 1) << bits)], bits }
    }

    fn nearest_quarter(self, xyz: [i32; 3]) -> usize {
        let past = |axis: usize| i64::from(xyz[axis]) >= self.corner[axis] + (1 << (self.bits - 1));
        usize::from(past(0)) | usize::from(past(1)) << 1
    }

    fn squared(self, to: Position) -> u64 {
        let gap = |axis: usize| {
            let (low, c) = (self.corner[axis], i64::from(to.xyz[axis]));
            (low - c).max(c - (low + (1 << self.bits) - 1)).max(0) as u64
        };
        gap(0).pow(2) + gap(1).pow(2)
    }
}

fn quarter_of(xyz: [i32; 3], bits: u32) -> usize {
    ((xyz[0] >> (bits - 1)) & 1 | ((xyz[1] >> (bits - 1)) & 1) << 1) as usize
}

impl<T: Located> Node<T> {
    fn oldest(&self) -> Ticks {
        match self {
            Self::Leaf(entries) => {
                entries.iter().map(|e| e.value.since()).min().unwrap_or(Ticks::MAX)
            }
            Self::Split(_, oldest) => *oldest,
        }
    }

    fn is_empty(&self) -> bool {
        matches!(self, Self::Leaf(entries) if entries.is_empty())
    }

    fn insert(&mut self, entry: Entry<T>, bits: u32) {
        match self {
            Self::Split(quarters, oldest) => {
                *oldest = entry.value.since().min(*oldest);
                quarters[quarter_of(entry.xyz, bits)].insert(entry, bits - 1);
            }
            Self::Leaf(entries) => {
                // Most cells hold a thing or two, and would waste most of a usual first growth.
                if entries.len() < 3 {
                    entries.reserve_exact(1);
                }
                entries.insert(entries.partition_point(|other| other.key() < entry.key()), entry);
                if entries.len() > CROWDED && bits > SMALLEST_BITS {
                    let crowd = std::mem::take(entries);
                    *self = Self::Split(
                        Box::new([(); 4].map(|()| Self::Leaf(VecDeque::new()))),
                        Ticks::MAX,
                    );
                    crowd.into_iter().for_each(|entry| self.insert(entry, bits));
                }
            }
        }
    }

    fn remove(&mut self, key: ([i32; 3], u64), bits: u32) -> Option<T> {
        match self {
            Self::Leaf(entries) => {
                let index = entries.binary_search_by_key(&key, Entry::key).ok()?;
                Some(entries.remove(index)?.value)
            }
            Self::Split(quarters, oldest) => {
                let quarter = &mut quarters[quarter_of(key.0, bits)];
                let value = quarter.remove(key, bits - 1)?;
                // A heap on one spot keeps a bound that is too low, rather than being scanned.
                let heap = matches!(quarter, Self::Leaf(entries) if entries.len() > CROWDED);
                if quarters.iter().all(Self::is_empty) {
                    *self = Self::Leaf(VecDeque::new());
                } else if value.since() == *oldest && !heap {
                    *oldest = quarters.iter().map(Self::oldest).min().unwrap_or(Ticks::MAX);
                }
                Some(value)
            }
        }
    }

    fn get_mut(&mut self, key: ([i32; 3], u64), bits: u32) -> Option<&mut T> {
        match self {
            Self::Leaf(entries) => {
                let index = entries.binary_search_by_key(&key, Entry::key).ok()?;
                Some(&mut entries[index].value)
            }
            Self::Split(quarters, _) => quarters[quarter_of(key.0, bits)].get_mut(key, bits - 1),
        }
    }
}

/// A ball in one space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub centre: Position,
    pub radius: u32,
}

impl Area {
    pub fn contains(self, position: Position) -> bool {
        self.centre.within(self.radius, position)
    }

    fn touches(self, square: Square) -> bool {
        square.squared(self.centre) <= u64::from(self.radius).pow(2)
    }
}

/// How a search ranks an entry, least first: its class, its squared distance, its age.
type Rank = (u64, u64, u64);

#[derive(Clone, Debug)]
pub(crate) struct SpatialIndex<T> {
    cells: FxHashMap<(Space, [i32; 2]), Node<T>>,
    len: usize,
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self { cells: FxHashMap::default(), len: 0 }
    }
}

fn cell_of(at: Position) -> (Space, [i32; 2]) {
    (at.space, [at.xyz[0] >> CELL_BITS, at.xyz[1] >> CELL_BITS])
}

impl<T: Located> SpatialIndex<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn insert(&mut self, at: Position, born: u64, value: T) {
        // Emptied cells are kept for reuse, up to a point.
        if self.cells.len() > 4 * self.len + 4096 {
            self.cells.retain(|_, node| !node.is_empty());
        }
        let node = self.cells.entry(cell_of(at)).or_insert(Node::Leaf(VecDeque::new()));
        node.insert(Entry { xyz: at.xyz, born, value }, CELL_BITS);
        self.len += 1;
    }

    pub fn remove(&mut self, at: Position, born: u64) -> Option<T> {
        let value = self.cells.get_mut(&cell_of(at))?.remove((at.xyz, born), CELL_BITS)?;
        self.len -= 1;
        Some(value)
    }

    /// The change must leave `since` as it is.
    pub fn get_mut(&mut self, at: Position, born: u64) -> Option<&mut T> {
        self.cells.get_mut(&cell_of(at))?.get_mut((at.xyz, born), CELL_BITS)
    }

    pub fn get(&self, at: Position, born: u64) -> Option<T> {
        let (mut node, mut bits) = (self.cells.get(&cell_of(at))?, CELL_BITS);
        loop {
            match node {
                Node::Split(quarters, _) => {
                    (node, bits) = (&quarters[quarter_of(at.xyz, bits)], bits - 1)
                }
                Node::Leaf(entries) => {
                    let index = entries.binary_search_by_key(&(at.xyz, born), Entry::key).ok()?;
                    return Some(entries[index].value);
                }
            }
        }
    }

    /// Offers each cell that `area` touches, the centre's first. It is looked up only on request.
    #[inline]
    fn squares(&self, area: Area, mut visit: impl FnMut(Square)) {
        if self.is_empty() {
            return;
        }
        let reach = |axis: usize, sign: i64| {
            ((i64::from(area.centre.xyz[axis]) + sign * i64::from(area.radius)) >> CELL_BITS) as i32
        };
        let (left, right, top, bottom) = (reach(0, -1), reach(0, 1), reach(1, -1), reach(1, 1));
        let (space, own) = cell_of(area.centre);
        visit(Square::of_cell(own));
        let mut other = |cell: [i32; 2]| {
            if cell != own && area.touches(Square::of_cell(cell)) {
                visit(Square::of_cell(cell));
            }
        };
        if (right - left + 1) as u64 * (bottom - top + 1) as u64 > self.cells.len() as u64 + 9 {
            return self.cells.keys().filter(|key| key.0 == space).for_each(|key| other(key.1));
        }
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                other([x, y]);
            }
        }
    }

    #[inline]
    fn root(&self, space: Space, square: Square) -> Option<&Node<T>> {
        self.cells.get(&(space, square.corner.map(|c| (c >> CELL_BITS) as i32)))
    }

    /// Reads the ends of the cells in `area`, to bring them into the cache.
    #[inline]
    pub fn warm(&self, area: Area) -> u64 {
        let mut read = 0;
        self.squares(area, |square| {
            if let Some(Node::Leaf(entries)) = self.root(area.centre.space, square) {
                read ^= entries.front().zip(entries.back()).map_or(0, |(a, b)| a.born ^ b.born);
            }
        });
        read
    }

    /// Visits all that is in `area`, in no order that the caller may depend on.
    pub fn each(&self, area: Area, mut visit: impl FnMut(&Entry<T>)) {
        fn descend<T>(
            node: &Node<T>,
            square: Square,
            area: Area,
            visit: &mut impl FnMut(&Entry<T>),
        ) {
            match node {
                Node::Leaf(entries) => {
                    entries
                        .iter()
                        .filter(|e| area.contains(e.position(area.centre.space)))
                        .for_each(visit);
                }
                Node::Split(quarters, _) => {
                    let touched = (0..4).filter(|index| area.touches(square.quarter(*index)));
                    touched.for_each(|index| {
                        descend(&quarters[index], square.quarter(index), area, visit)
                    });
                }
            }
        }
        self.squares(area, |square| {
            if let Some(node) = self.root(area.centre.space, square) {
                descend(node, square, area, &mut visit);
            }
        });
    }

    /// Of the entries in `area` that `accept` makes something of, the nearest to `from`, and the
    /// oldest on a tie. `accept` is asked only about entries that would be the best so far.
    #[inline]
    pub fn nearest<R>(
        &self,
        area: Area,
        from: Position,
        accept: impl FnMut(&Entry<T>) -> Option<R>,
    ) -> Option<(Rank, R)> {
        self.best(area, from, |_| 0, accept)
    }

    /// Like `nearest`, but a lower `class(since)` goes first. `class` may not fall as `since`
    /// grows, and among entries on one spot the younger may not have the lower `since`.
    #[inline]
    pub fn best<R>(
        &self,
        area: Area,
        from: Position,
        class: impl Fn(Ticks) -> u64,
        accept: impl FnMut(&Entry<T>) -> Option<R>,
    ) -> Option<(Rank, R)> {
        let mut search = Search { area, from, class, accept, best: None };
        self.squares(area, |square| {
            if search.beats(((search.class)(0), square.squared(from), 0))
                && let Some(node) = self.root(area.centre.space, square)
            {
                search.descend(node, square, 0);
            }
        });
        search.best
    }
}

struct Search<C, A, R> {
    area: Area,
    from: Position,
    class: C,
    accept: A,
    best: Option<(Rank, R)>,
}

impl<C: Fn(Ticks) -> u64, A, R> Search<C, A, R> {
    fn beats(&self, rank: Rank) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| rank < *best)
    }

    /// Nothing in `node` has a `since` under `oldest`.
    fn descend<T: Located>(&mut self, node: &Node<T>, square: Square, oldest: Ticks)
    where
        A: FnMut(&Entry<T>) -> Option<R>,
    {
        let oldest = if let Node::Split(_, own) = node { *own } else { oldest };
        if !self.beats(((self.class)(oldest), square.squared(self.from), 0)) {
            return;
        }
        match node {
            Node::Leaf(entries) => {
                let (front, back) = entries.as_slices();
                self.scan(front);
                self.scan(back);
            }
            Node::Split(quarters, _) => {
                let first = square.nearest_quarter(self.from.xyz);
                for index in (0..4).map(|step| first ^ step) {
                    if self.area.touches(square.quarter(index)) {
                        self.descend(&quarters[index], square.quarter(index), oldest);
                    }
                }
            }
        }
    }

    fn scan<T: Located>(&mut self, mut entries: &[Entry<T>])
    where
        A: FnMut(&Entry<T>) -> Option<R>,
    {
        while let [entry, rest @ ..] = entries {
            entries = rest;
            let at = entry.position(self.area.centre.space);
            if self.area.contains(at) {
                let rank = ((self.class)(entry.value.since()), self.from.squared(at), entry.born);
                if self.beats(rank) {
                    let Some(found) = (self.accept)(entry) else { continue };
                    self.best = Some((rank, found));
                }
            }
            if rest.first().is_some_and(|next| next.xyz == entry.xyz) {
                entries = &rest[rest.partition_point(|next| next.xyz == entry.xyz)..];
            }
        }
    }
}

#[cfg(test)]
mod tests;
