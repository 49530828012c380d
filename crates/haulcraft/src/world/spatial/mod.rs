//! Finds what is near a position: a hash grid whose crowded cells split into quadtrees.
//!
//! Every answer is decided by distance and age alone, never by how the index came to be, so one
//! that is rebuilt after a load gives the same future.

mod leading;
mod search;
mod tree;

use rustc_hash::FxHashMap;

use self::leading::LeadingSearch;
use self::search::NearestSearch;
use self::tree::{Node, Square};
use crate::base::{Position, Space, Ticks, UNIT, limits};

/// The `since` of an entry that is set aside: `best` passes it over, and a crowd of such at once.
pub(crate) const ASIDE: Ticks = Ticks::MAX;

/// What an index holds beside a position.
pub(crate) trait Located: Copy {
    /// A cell is two to this power stored steps wide: a little over twice a robot's usual radius.
    const CELL_BITS: u32 = 15;

    /// A list that is this long splits into quarters before it grows.
    const CROWDED: usize = 24;

    /// For searches that put old work first.
    #[inline]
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
    #[inline]
    pub fn position(&self, space: Space) -> Position {
        Position { space, xyz: self.xyz }
    }
}

/// A ball in one space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub centre: Position,
    pub radius: u32,
}

impl Area {
    #[inline]
    pub fn contains(self, position: Position) -> bool {
        self.centre.within(self.radius, position)
    }

    /// The least radius that it would need to hold all of `other`, or a little more.
    pub fn radius_to_hold(self, other: Self) -> u32 {
        (self.centre.squared(other.centre).isqrt() as u32)
            .saturating_add(other.radius)
            .saturating_add(1)
    }

    /// True only if it holds all of `other`.
    pub fn encloses(self, other: Self) -> bool {
        self.centre.space == other.centre.space && self.radius_to_hold(other) <= self.radius
    }

    #[inline]
    fn touches(self, square: Square) -> bool {
        square.squared(self.centre) <= u64::from(self.radius) * u64::from(self.radius)
    }
}

/// How a search ranks an entry, least first: its class, its squared distance, its age.
pub(crate) type Rank = (u64, u64, u64);

pub(crate) const LAST: Rank = (u64::MAX, u64::MAX, u64::MAX);

const FARTHEST: i64 = limits::COORDINATE as i64 * UNIT as i64;

/// A space, a column and a row in one word, which is quick to hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cell(u64);

impl Cell {
    #[inline]
    fn new(space: Space, x: i16, y: i16) -> Self {
        Self(u64::from(space.0) << 32 | u64::from(x as u16) << 16 | u64::from(y as u16))
    }

    #[inline]
    fn of<T: Located>(at: Position) -> Self {
        const { assert!(FARTHEST >> T::CELL_BITS < i16::MAX as i64) };
        Self::new(at.space, (at.xyz[0] >> T::CELL_BITS) as i16, (at.xyz[1] >> T::CELL_BITS) as i16)
    }

    fn space(self) -> Space {
        Space((self.0 >> 32) as u32)
    }

    #[inline]
    fn square<T: Located>(self) -> Square {
        let edge = |bits: u64| i64::from(bits as i16) << T::CELL_BITS;
        Square { corner: [edge(self.0 >> 16), edge(self.0)], bits: T::CELL_BITS }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SpatialIndex<T> {
    cells: FxHashMap<Cell, Node<T>>,
    len: usize,
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self { cells: FxHashMap::default(), len: 0 }
    }
}

impl<T: Located> SpatialIndex<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn insert(&mut self, at: Position, born: u64, value: T) {
        // Emptied cells are kept for reuse, up to a point.
        if self.cells.len() > 4 * self.len + 4096 {
            self.cells.retain(|_, node| !node.is_empty());
        }
        let node = self.cells.entry(Cell::of::<T>(at)).or_default();
        node.insert(Entry { xyz: at.xyz, born, value }, T::CELL_BITS);
        self.len += 1;
    }

    #[inline]
    pub fn remove(&mut self, at: Position, born: u64) -> Option<T> {
        let value =
            self.cells.get_mut(&Cell::of::<T>(at))?.replace(at.xyz, born, None, T::CELL_BITS)?;
        self.len -= 1;
        Some(value)
    }

    /// Gives an entry a new value, if it is there.
    #[inline]
    pub fn set(&mut self, at: Position, born: u64, value: T) {
        if let Some(node) = self.cells.get_mut(&Cell::of::<T>(at)) {
            node.replace(at.xyz, born, Some(value), T::CELL_BITS);
        }
    }

    pub fn get(&self, at: Position, born: u64) -> Option<T> {
        Some(self.cells.get(&Cell::of::<T>(at))?.get(at.xyz, born, T::CELL_BITS)?.value)
    }

    /// Visits each cell that `area` touches and whose square is `worth` it, the centre's first. An
    /// index of one cell is visited without asking.
    #[inline]
    fn cells_around<S>(
        &self,
        area: Area,
        search: &mut S,
        worth: impl Fn(&S, Square) -> bool,
        mut visit: impl FnMut(&mut S, &Node<T>, Square),
    ) {
        if self.is_empty() {
            return;
        }
        let (space, own) = (area.centre.space, Cell::of::<T>(area.centre));
        if self.cells.len() == 1 {
            if let Some((cell, node)) = self.cells.iter().next()
                && cell.space() == space
            {
                visit(search, node, cell.square::<T>());
            }
            return;
        }
        if let Some(node) = self.cells.get(&own)
            && worth(search, own.square::<T>())
        {
            visit(search, node, own.square::<T>());
        }
        let reach = |axis: usize, sign: i64| {
            let edge = i64::from(area.centre.xyz[axis]) + sign * i64::from(area.radius);
            (edge >> T::CELL_BITS).clamp(i16::MIN.into(), i16::MAX.into())
        };
        let (left, right, top, bottom) = (reach(0, -1), reach(0, 1), reach(1, -1), reach(1, 1));
        let suits = |search: &S, cell: Cell| {
            cell != own && worth(search, cell.square::<T>()) && area.touches(cell.square::<T>())
        };
        // Going through a small table costs less than looking each cell up in it.
        if (right - left + 1) * (bottom - top + 1) > self.cells.capacity() as i64 / 2 {
            for (cell, node) in &self.cells {
                if cell.space() == space && !node.is_empty() && suits(search, *cell) {
                    visit(search, node, cell.square::<T>());
                }
            }
            return;
        }
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                let cell = Cell::new(space, x as i16, y as i16);
                if suits(search, cell)
                    && let Some(node) = self.cells.get(&cell)
                {
                    visit(search, node, cell.square::<T>());
                }
            }
        }
    }

    /// A `since` that none in `area` is under: `ASIDE` only if all there is set aside.
    #[inline]
    pub fn oldest(&self, area: Area) -> Ticks {
        let mut oldest = ASIDE;
        self.cells_around(
            area,
            &mut oldest,
            |_, _| true,
            |oldest, node, _| *oldest = node.oldest().min(*oldest),
        );
        oldest
    }

    /// Like `oldest`, for the whole index. It costs a look at every cell.
    pub fn oldest_anywhere(&self) -> Ticks {
        self.cells.values().map(Node::oldest).min().unwrap_or(ASIDE)
    }

    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    /// Reads the ends of the cells around `area`, to bring them into the cache.
    #[inline]
    pub fn warm(&self, area: Area) -> u64 {
        let mut read = 0;
        self.cells_around(
            area,
            &mut read,
            |_, _| true,
            |read, node, _| {
                if let Node::Few(entries) = node {
                    *read ^=
                        entries.first().zip(entries.last()).map_or(0, |(a, b)| a.born ^ b.born);
                }
            },
        );
        read
    }

    /// Visits all that is in `area`, in no order that the caller may depend on.
    #[inline]
    pub fn each(&self, area: Area, mut visit: impl FnMut(&Entry<T>)) {
        if self.is_empty() {
            return;
        }
        self.each_roughly(area, &mut |entries| {
            for entry in entries {
                if area.contains(entry.position(area.centre.space)) {
                    visit(entry);
                }
            }
        });
    }

    /// Like `each`, list by list, and with some entries from outside `area`.
    pub fn each_roughly(&self, area: Area, mut visit: &mut dyn FnMut(&[Entry<T>])) {
        self.cells_around(
            area,
            &mut visit,
            |_, _| true,
            |visit, node, square| node.each_list(square, area, *visit),
        );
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
        self.nearest_under(LAST, area, from, accept)
    }

    /// Like `nearest`, among entries that rank under `bound`. Their class is 0.
    #[inline]
    pub fn nearest_under<R>(
        &self,
        bound: Rank,
        area: Area,
        from: Position,
        accept: impl FnMut(&Entry<T>) -> Option<R>,
    ) -> Option<(Rank, R)> {
        keeping(accept, |accept| self.search(bound, area, from, unclassed, accept))
    }

    /// Like `nearest`, but without what is set aside, and a lower `class(since)` goes first.
    /// `class` may not fall as `since` grows, and among entries on one spot the younger may not
    /// have the lower `since`.
    #[inline]
    pub fn best<R>(
        &self,
        area: Area,
        from: Position,
        class: impl Fn(Ticks) -> u64,
        accept: impl FnMut(&Entry<T>) -> Option<R>,
    ) -> Option<(Rank, R)> {
        keeping(accept, |accept| self.search(LAST, area, from, unless_aside(class), accept))
    }

    /// Offers the entries in `area` that are not set aside, with their ranks as seen from its
    /// centre, and mostly the least first. `offer` answers with a rank from which on it wants no
    /// more, or `LAST`. `class` may not fall as `since` grows.
    #[inline]
    pub fn leading(
        &self,
        area: Area,
        class: impl Fn(Ticks) -> u64,
        offer: impl FnMut(Rank, &Entry<T>) -> Rank,
    ) {
        self.cells_around(
            area,
            &mut LeadingSearch { area, class, offer, bound: LAST },
            |search, square| search.may_gain(square, 0),
            |search, node, square| search.descend(node, square),
        );
    }

    /// Whether any entry in the area that is not set aside passes. If none does, each was asked.
    #[inline]
    pub fn any(&self, area: Area, mut passes: impl FnMut(&Entry<T>) -> bool) -> bool {
        self.has_one(area, &mut passes)
    }

    fn has_one(&self, area: Area, passes: &mut Accept<'_, T>) -> bool {
        let mut found = false;
        self.cells_around(
            area,
            &mut found,
            |found, _| !found,
            |found, node, square| *found = node.any(square, area, passes),
        );
        found
    }

    /// `accept` is seldom called, and is `dyn` so that the search is not compiled for each caller.
    fn search(
        &self,
        bound: Rank,
        area: Area,
        from: Position,
        class: impl Fn(Ticks) -> Option<u64>,
        accept: &mut Accept<'_, T>,
    ) -> Option<Rank> {
        let mut search = NearestSearch { area, from, class, accept, bound };
        self.cells_around(
            area,
            &mut search,
            |search, square| search.may_gain(square, 0),
            |search, node, square| search.descend(node, square),
        );
        (search.bound < bound).then_some(search.bound)
    }
}

type Accept<'a, T> = dyn FnMut(&Entry<T>) -> bool + 'a;

/// Runs a search, and keeps what `accept` made of the last entry that it took.
#[inline]
fn keeping<T, R>(
    mut accept: impl FnMut(&Entry<T>) -> Option<R>,
    search: impl FnOnce(&mut Accept<'_, T>) -> Option<Rank>,
) -> Option<(Rank, R)> {
    let mut found = None;
    let rank = search(&mut |entry| {
        let Some(made) = accept(entry) else { return false };
        found = Some(made);
        true
    });
    rank.zip(found)
}

#[inline]
fn unclassed(_: Ticks) -> Option<u64> {
    Some(0)
}

#[inline]
fn unless_aside(class: impl Fn(Ticks) -> u64) -> impl Fn(Ticks) -> Option<u64> {
    move |since| (since != ASIDE).then(|| class(since))
}

#[cfg(test)]
mod tests;
