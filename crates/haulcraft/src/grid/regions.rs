//! Labels each floor cell with its connected region, and keeps the labels right through edits.
//!
//! A diagonal step needs both cells beside it, so it joins nothing that straight steps do not:
//! regions are found with four neighbours.

use std::ops::Range;
use std::sync::Arc;

use super::floor::Floor;
use super::{Cell, moved};

type Label = u32;

const WALL: Label = 0;
/// This label and the three after it mark cells while they are being sorted into regions.
const MARK: Label = Label::MAX - 3;

/// How far a flood runs along a row in one step, each way. It keeps the step short on an open map.
const STRIDE: usize = 32;

/// The four neighbours, in order around a cell.
const SIDES: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// Which label a region has depends on the order of edits, so labels never leave this type.
#[derive(Clone)]
pub(super) struct Regions {
    /// Shared row by row, so that an edit after a snapshot copies only the rows that it changes.
    rows: Vec<Arc<[Label]>>,
    /// The number of cells with each label.
    sizes: Vec<u32>,
    unused: Vec<Label>,
}

impl Regions {
    pub fn new(floor: &Floor) -> Self {
        let row = |y| (0..floor.width()).map(move |x| if floor.get([x, y]) { MARK } else { WALL });
        let rows = (0..floor.height()).map(|y| row(y).collect()).collect();
        let mut regions = Self { rows, sizes: vec![0], unused: Vec::new() };
        for y in 0..floor.height() {
            for x in 0..floor.width() {
                if regions.label([x, y]) == MARK {
                    let label = regions.new_label();
                    regions.repaint([x, y], label);
                }
            }
        }
        regions
    }

    pub fn connected(&self, a: Cell, b: Cell) -> bool {
        let label = self.label(a);
        label != WALL && label == self.label(b)
    }

    /// Adds a floor cell. The regions that it joins take the label of the largest.
    pub fn open(&mut self, cell: Cell) {
        let neighbours = SIDES.map(|side| moved(cell, side, 1));
        let largest = (neighbours.iter().map(|&neighbour| self.label(neighbour)))
            .filter(|&label| label != WALL)
            .max_by_key(|&label| self.sizes[label as usize]);
        let label = largest.unwrap_or_else(|| self.new_label());
        for neighbour in neighbours {
            let other = self.label(neighbour);
            if other != WALL && other != label {
                let cells = self.repaint(neighbour, label);
                self.shrink(other, cells);
            }
        }
        self.set(cell, label);
        self.sizes[label as usize] += 1;
    }

    /// Removes a floor cell, and gives new labels to the parts that this cuts off.
    pub fn block(&mut self, cell: Cell) {
        let label = self.label(cell);
        self.set(cell, WALL);
        self.shrink(label, 1);
        let seeds = self.separate_neighbours(cell);
        if seeds.len() > 1 {
            self.split(label, &seeds);
        }
    }

    /// One floor neighbour from each stretch of floor in the ring of eight cells around `cell`.
    /// The result is empty for an unbroken ring.
    fn separate_neighbours(&self, cell: Cell) -> Vec<Cell> {
        let is_floor = |cell| self.label(cell) != WALL;
        (0..4)
            .map(|side| (moved(cell, SIDES[side], 1), SIDES[(side + 1) % 4]))
            .filter(|&(neighbour, next)| {
                let joins_next =
                    is_floor(moved(neighbour, next, 1)) && is_floor(moved(cell, next, 1));
                is_floor(neighbour) && !joins_next
            })
            .map(|(neighbour, _)| neighbour)
            .collect()
    }

    /// Floods from every seed in turn, a span at a time, until at most one group of floods can
    /// still grow. That group keeps the old label, so the largest part is never walked in full.
    fn split(&mut self, label: Label, seeds: &[Cell]) {
        let mut floods = Vec::with_capacity(seeds.len());
        for (group, &[x, y]) in seeds.iter().enumerate() {
            self.set([x, y], MARK + group as Label);
            let mut spans = Vec::with_capacity(32);
            spans.push(Span { y: y as usize, columns: x as usize..x as usize + 1 });
            floods.push(Flood { spans, visited: 0, group });
        }
        while growing_groups(&floods).count_ones() > 1 {
            for index in 0..floods.len() {
                self.grow(&mut floods, index, label);
            }
        }
        let growing = growing_groups(&floods);
        let keeper = if growing == 0 { floods[0].group } else { growing.trailing_zeros() as usize };
        let mut labels = [None; 4];
        labels[keeper] = Some(label);
        for flood in floods {
            let new = *labels[flood.group].get_or_insert_with(|| self.new_label());
            let cells = flood.spans.iter().map(|span| self.paint(span, new)).sum::<u32>();
            self.sizes[new as usize] += cells;
            self.shrink(label, cells);
        }
    }

    /// Visits the next span of one flood through the region `label`.
    fn grow(&mut self, floods: &mut [Flood], index: usize, label: Label) {
        let Some(Span { y, columns }) = floods[index].spans.get(floods[index].visited).cloned()
        else {
            return;
        };
        floods[index].visited += 1;
        let mark = MARK + index as Label;
        let beside = columns.start.saturating_sub(1)..columns.end + 1;
        for (y, columns) in [(y, beside), (y.wrapping_sub(1), columns.clone()), (y + 1, columns)] {
            let mut from = columns.start;
            while let Some((x, found)) = self.first_other(y, from..columns.end, mark) {
                from = x + 1;
                if found == label {
                    let span = self.span_around(x, y);
                    self.paint(&span, mark);
                    from = span.columns.end;
                    floods[index].spans.push(span);
                } else {
                    let (ours, theirs) =
                        (floods[index].group, floods[(found - MARK) as usize].group);
                    for flood in floods.iter_mut().filter(|flood| flood.group == theirs) {
                        flood.group = ours;
                    }
                }
            }
        }
    }

    /// The first floor cell among those of a row that does not have `mark`, and its label.
    fn first_other(&self, y: usize, columns: Range<usize>, mark: Label) -> Option<(usize, Label)> {
        let row = self.rows.get(y)?;
        let cells = row.get(columns.start..columns.end.min(row.len()))?;
        let offset = cells.iter().position(|&label| label != mark && label != WALL)?;
        Some((columns.start + offset, cells[offset]))
    }

    /// A cell with those in its row that join it under the same label, up to a stride each way.
    fn span_around(&self, x: usize, y: usize) -> Span {
        let row = &self.rows[y];
        let is_same = |label: &&Label| **label == row[x];
        let left = row[..x].iter().rev().take(STRIDE).take_while(is_same).count();
        let right = row[x..].iter().take(STRIDE).take_while(is_same).count();
        Span { y, columns: x - left..x + right }
    }

    /// Labels a span, and counts its cells.
    fn paint(&mut self, span: &Span, label: Label) -> u32 {
        Arc::make_mut(&mut self.rows[span.y])[span.columns.clone()].fill(label);
        span.columns.len() as u32
    }

    /// Gives the region of `seed` another label, a span of a row at a time, and counts its cells.
    fn repaint(&mut self, seed: Cell, new: Label) -> u32 {
        let old = self.label(seed);
        let mut cells = 0;
        let mut pending = vec![(seed[0] as usize, seed[1] as usize)];
        while let Some((x, y)) = pending.pop() {
            let row = &self.rows[y];
            if row[x] != old {
                continue;
            }
            let start = row[..x].iter().rposition(|&label| label != old).map_or(0, |end| end + 1);
            let end = x + row[x..].iter().take_while(|&&label| label == old).count();
            Arc::make_mut(&mut self.rows[y])[start..end].fill(new);
            cells += (end - start) as u32;
            for y in [y.wrapping_sub(1), y + 1] {
                let Some(row) = self.rows.get(y) else { continue };
                let starts_span = |&x: &usize| row[x] == old && (x == start || row[x - 1] != old);
                pending.extend((start..end).filter(starts_span).map(|x| (x, y)));
            }
        }
        self.sizes[new as usize] += cells;
        cells
    }

    fn label(&self, [x, y]: Cell) -> Label {
        // A negative coordinate becomes a huge index, which is outside as well.
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).map_or(WALL, |&label| label)
    }

    fn set(&mut self, [x, y]: Cell, label: Label) {
        Arc::make_mut(&mut self.rows[y as usize])[x as usize] = label;
    }

    fn new_label(&mut self) -> Label {
        self.unused.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            (self.sizes.len() - 1) as Label
        })
    }

    fn shrink(&mut self, label: Label, cells: u32) {
        self.sizes[label as usize] -= cells;
        if self.sizes[label as usize] == 0 {
            self.unused.push(label);
        }
    }
}

/// Cells that lie side by side in one row.
#[derive(Clone)]
struct Span {
    y: usize,
    columns: Range<usize>,
}

/// A breadth-first flood from one neighbour of a new wall.
struct Flood {
    /// All that it has reached. Those from `visited` on are the queue.
    spans: Vec<Span>,
    visited: usize,
    /// Floods that have met share a group.
    group: usize,
}

/// One bit for each group that has spans left to visit.
fn growing_groups(floods: &[Flood]) -> u8 {
    let growing = floods.iter().filter(|flood| flood.visited < flood.spans.len());
    growing.fold(0, |groups, flood| groups | (1 << flood.group))
}
