//! The cells as bits, by row and by column, so that a straight scan covers 64 cells at a time.

use super::{Cell, heading, moved, steps_between};

/// Which cells are floor. Everything in it is a function of the present cells.
///
/// A ring of wall surrounds the map, so a neighbour of any cell can be read without a check.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Floor {
    width: i32,
    height: i32,
    rows: Lanes,
    columns: Lanes,
}

/// Where a straight scan ended.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    /// How many steps can be walked before a wall, or up to and including an opening.
    pub steps: i32,
    /// Whether the last of them is an opening: a cell beside which a wall has just ended.
    pub at_opening: bool,
}

impl Floor {
    /// Takes rows of `width` cells each, `true` for floor.
    pub fn new(
        width: usize,
        cells: impl ExactSizeIterator<Item = impl Iterator<Item = bool>>,
    ) -> Self {
        let height = cells.len();
        let (mut rows, mut columns) = (Lanes::new(height, width), Lanes::new(width, height));
        for (y, row) in (0..).zip(cells) {
            for (x, _) in (0..).zip(row).filter(|&(_, is_floor)| is_floor) {
                rows.flip(y, x);
                columns.flip(x, y);
            }
        }
        rows.find_all_stops();
        columns.find_all_stops();
        Self { width: width as i32, height: height as i32, rows, columns }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether a cell of the map, or of the ring around it, is floor.
    #[inline]
    pub fn get(&self, [x, y]: Cell) -> bool {
        self.rows.is_floor(self.rows.bit(y, x))
    }

    /// The rows, with the ring around them. These are hashed, so their layout is part of the rules.
    pub fn bits(&self) -> impl Iterator<Item = u64> {
        self.rows.words.iter().map(|word| word.floor)
    }

    /// Turns a wall into floor, or floor into a wall.
    pub fn flip(&mut self, [x, y]: Cell) {
        self.rows.flip(y, x);
        self.rows.find_stops_around(y, x);
        self.columns.flip(x, y);
        self.columns.find_stops_around(x, y);
    }

    /// Looks from a cell of the map along a row or a column.
    #[inline(always)]
    pub fn scan(&self, [x, y]: Cell, [dx, dy]: [i32; 2]) -> Scan {
        if dy == 0 { self.rows.scan(y, x, dx > 0) } else { self.columns.scan(x, y, dy > 0) }
    }

    /// Whether a straight or diagonal leg from a floor cell to a cell of the map can be walked.
    pub fn is_clear(&self, from: Cell, to: Cell) -> bool {
        let direction = heading(from, to);
        match steps_between(from, to) {
            (0, steps) => self.can_walk_straight(from, direction, steps),
            (steps, 0) => (1..=steps).all(|step| {
                let [x, y] = moved(from, direction, step);
                self.get([x, y])
                    && self.get([x - direction[0], y])
                    && self.get([x, y - direction[1]])
            }),
            _ => false,
        }
    }

    fn can_walk_straight(&self, mut cell: Cell, direction: [i32; 2], mut steps: i32) -> bool {
        while steps > 0 {
            let scan = self.scan(cell, direction);
            if !scan.at_opening {
                return scan.steps >= steps;
            }
            cell = moved(cell, direction, scan.steps);
            steps -= scan.steps;
        }
        true
    }
}

/// 64 neighbouring cells of one lane.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Word {
    floor: u64,
    /// The walls and openings, for a scan towards higher positions.
    stops_forward: u64,
    /// The same for a scan towards lower positions.
    stops_back: u64,
}

/// All the rows, or all the columns.
#[derive(Clone, PartialEq, Eq)]
struct Lanes {
    words: Vec<Word>,
    words_per_lane: usize,
}

impl Lanes {
    fn new(lanes: usize, length: usize) -> Self {
        let words_per_lane = (length + 2).div_ceil(64);
        Self { words: vec![Word::default(); words_per_lane * (lanes + 2)], words_per_lane }
    }

    #[inline]
    fn bit(&self, lane: i32, position: i32) -> usize {
        (lane + 1) as usize * self.words_per_lane * 64 + (position + 1) as usize
    }

    #[inline]
    fn is_floor(&self, bit: usize) -> bool {
        (self.words[bit / 64].floor >> (bit % 64)) & 1 == 1
    }

    fn flip(&mut self, lane: i32, position: i32) {
        let bit = self.bit(lane, position);
        self.words[bit / 64].floor ^= 1 << (bit % 64);
    }

    fn find_all_stops(&mut self) {
        for index in 0..self.words.len() {
            self.find_stops(index);
        }
    }

    fn find_stops_around(&mut self, lane: i32, position: i32) {
        for lane in lane - 1..=lane + 1 {
            for index in self.bit(lane, position - 1) / 64..=self.bit(lane, position + 1) / 64 {
                self.find_stops(index);
            }
        }
    }

    fn find_stops(&mut self, index: usize) {
        let floor = |index: usize| self.words.get(index).map_or(0, |word| word.floor);
        let (mut forward, mut back) = (!floor(index), !floor(index));
        for side in [index.wrapping_sub(self.words_per_lane), index + self.words_per_lane] {
            forward |= floor(side) & !((floor(side) << 1) | (floor(side.wrapping_sub(1)) >> 63));
            back |= floor(side) & !((floor(side) >> 1) | (floor(side.wrapping_add(1)) << 63));
        }
        self.words[index].stops_forward = forward;
        self.words[index].stops_back = back;
    }

    #[inline(always)]
    fn scan(&self, lane: i32, position: i32, forward: bool) -> Scan {
        let start = self.bit(lane, position);
        let stop = if forward { self.next_stop(start + 1) } else { self.previous_stop(start - 1) };
        let at_opening = self.is_floor(stop);
        Scan { steps: stop.abs_diff(start) as i32 - i32::from(!at_opening), at_opening }
    }

    #[inline]
    fn next_stop(&self, bit: usize) -> usize {
        let mut index = bit / 64;
        let mut stops = self.words[index].stops_forward & (u64::MAX << (bit % 64));
        while stops == 0 {
            index += 1;
            stops = self.words[index].stops_forward;
        }
        index * 64 + stops.trailing_zeros() as usize
    }

    #[inline]
    fn previous_stop(&self, bit: usize) -> usize {
        let mut index = bit / 64;
        let mut stops = self.words[index].stops_back & (u64::MAX >> (63 - bit % 64));
        while stops == 0 {
            index -= 1;
            stops = self.words[index].stops_back;
        }
        index * 64 + 63 - stops.leading_zeros() as usize
    }
}
