//! Jump point search (Harabor and Grastien) without corner cutting.
//!
//! Of all equally short ways it follows only those that take diagonal steps first. Such a way
//! leaves a straight line only at an opening, so the cells between openings need no nodes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::floor::Floor;
use super::{Cell, GridPath, heading, moved, steps_between};

// The ratio is a continued-fraction convergent of √2, and both numbers exceed the steps of any
// path on the largest map. So integer costs order paths exactly as their true lengths do.
const STRAIGHT: u64 = 38_613_965;
const DIAGONAL: u64 = 54_608_393;

/// How far a diagonal may stray from the best estimate before it waits in the queue.
/// Without a limit, a short path in the open would sweep the whole map.
const DETOUR: u64 = 4 * STRAIGHT;

/// Buffers for a search. They carry nothing from one search to the next, and a clone is empty.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    nodes: Vec<Node>,
    /// The cheapest node at each cell. It is never iterated, so its order decides nothing.
    cheapest: FxHashMap<u32, u32>,
    queue: BinaryHeap<Reverse<Rank>>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    fn reset(&mut self) {
        // Clearing a table costs its capacity: one huge search must not tax all later ones.
        if self.cheapest.capacity() > 4096.max(16 * self.cheapest.len()) {
            *self = Self::default();
        }
        self.nodes.clear();
        self.cheapest.clear();
        self.queue.clear();
        self.nodes.reserve(64);
        self.cheapest.reserve(64);
        self.queue.reserve(64);
    }
}

/// A cell reached from its parent by diagonal steps, then straight ones.
#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Cell,
    cost: u64,
    parent: u32,
    /// The last step.
    direction: [i8; 2],
    /// Whether a cheaper node has since reached the same cell.
    beaten: bool,
}

/// A place in the queue: by estimated total, then nearest to the goal, then oldest. No two are
/// equal, so the order does not depend on how the heap is implemented.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u128);

impl Rank {
    fn new(cost: u64, remaining: u64, node: u32) -> Self {
        let nearness = ((remaining >> 16) << 32) | u64::from(node);
        Self((u128::from(cost + remaining) << 64) | u128::from(nearness))
    }

    fn node(self) -> u32 {
        self.0 as u32
    }
}

/// The cost between two cells if no wall is in the way.
fn distance(from: Cell, to: Cell) -> u64 {
    let (diagonal, straight) = steps_between(from, to);
    diagonal as u64 * DIAGONAL + straight as u64 * STRAIGHT
}

/// Where the way between two cells turns from diagonal to straight.
fn bend(from: Cell, to: Cell) -> Cell {
    moved(from, heading(from, to), steps_between(from, to).0)
}

/// A shortest path between two floor cells.
pub(super) fn find(floor: &Floor, scratch: &mut Scratch, from: Cell, to: Cell) -> Option<GridPath> {
    for turn in [bend(from, to), bend(to, from)] {
        if floor.is_clear(from, turn) && floor.is_clear(turn, to) {
            return Some(GridPath::through(vec![from, turn, to]));
        }
    }
    scratch.reset();
    PathSearch { floor, scratch, goal: to, current: 0 }.run(from)
}

struct PathSearch<'a> {
    floor: &'a Floor,
    scratch: &'a mut Scratch,
    goal: Cell,
    /// The node being expanded.
    current: u32,
}

impl PathSearch<'_> {
    fn run(mut self, start: Cell) -> Option<GridPath> {
        self.reach(start, [0, 0], 0);
        while let Some(Reverse(rank)) = self.scratch.queue.pop() {
            self.current = rank.node();
            let node = self.scratch.nodes[self.current as usize];
            if node.beaten {
                continue;
            }
            if node.cell == self.goal {
                return Some(self.trace());
            }
            self.expand(node);
        }
        None
    }

    fn expand(&mut self, Node { cell, cost, direction, .. }: Node) {
        match direction.map(i32::from) {
            [0, 0] => {
                for [dx, dy] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
                    self.straight(cell, [dx, dy], cost);
                    self.diagonal(cell, [dx - dy, dy + dx], cost);
                }
            }
            [dx, 0] => self.pass_opening(cell, [dx, 0], [[0, 1], [0, -1]], cost),
            [0, dy] => self.pass_opening(cell, [0, dy], [[1, 0], [-1, 0]], cost),
            [dx, dy] => {
                if self.straight(cell, [dx, 0], cost) & self.straight(cell, [0, dy], cost) {
                    self.diagonal(cell, [dx, dy], cost);
                }
            }
        }
    }

    /// Goes on ahead, and turns to each side on which a wall has just ended.
    #[inline(always)]
    fn pass_opening(&mut self, cell: Cell, ahead: [i32; 2], sides: [[i32; 2]; 2], cost: u64) {
        let open_ahead = self.straight(cell, ahead, cost);
        for side in sides {
            let beside = moved(cell, side, 1);
            if self.floor.get(beside) && !self.floor.get(moved(beside, ahead, -1)) {
                self.straight(cell, side, cost);
                if open_ahead {
                    self.diagonal(cell, moved(ahead, side, 1), cost);
                }
            }
        }
    }

    /// Queues the goal or the first opening along a line. Returns whether one step is possible.
    #[inline(always)]
    fn straight(&mut self, cell: Cell, direction: [i32; 2], cost: u64) -> bool {
        let scan = self.floor.scan(cell, direction);
        let along = usize::from(direction[0] == 0);
        let to_goal = (self.goal[along] - cell[along]) * direction[along];
        if self.goal[1 - along] == cell[1 - along] && (1..=scan.steps).contains(&to_goal) {
            self.reach(self.goal, direction, cost + to_goal as u64 * STRAIGHT);
        } else if scan.at_opening {
            let opening = moved(cell, direction, scan.steps);
            self.reach(opening, direction, cost + scan.steps as u64 * STRAIGHT);
        }
        scan.steps > 0
    }

    /// Walks a diagonal, and looks along the row and the column from each of its cells.
    #[inline(always)]
    fn diagonal(&mut self, cell: Cell, [dx, dy]: [i32; 2], cost: u64) {
        let is_floor = |step| self.floor.get(moved(cell, step, 1));
        if is_floor([dx, dy]) && is_floor([dx, 0]) && is_floor([0, dy]) {
            self.sweep(cell, [dx, dy], cost);
        }
    }

    /// The rest of [`Self::diagonal`], once its first step is known to be possible.
    fn sweep(&mut self, mut cell: Cell, [dx, dy]: [i32; 2], mut cost: u64) {
        let limit = cost + distance(cell, self.goal) + DETOUR;
        loop {
            cell = moved(cell, [dx, dy], 1);
            cost += DIAGONAL;
            if cell == self.goal || cost + distance(cell, self.goal) > limit {
                return self.reach(cell, [dx, dy], cost);
            }
            // Both scans must run, whatever the first one finds.
            let sides_open =
                self.straight(cell, [dx, 0], cost) & self.straight(cell, [0, dy], cost);
            if !(sides_open && self.floor.get(moved(cell, [dx, dy], 1))) {
                return;
            }
        }
    }

    /// Queues a cell, unless it has already been reached as cheaply.
    fn reach(&mut self, cell: Cell, direction: [i32; 2], cost: u64) {
        let Scratch { nodes, cheapest, queue } = &mut *self.scratch;
        let index = nodes.len() as u32;
        match cheapest.entry(((cell[1] as u32) << 16) | cell[0] as u32) {
            Entry::Vacant(entry) => {
                entry.insert(index);
            }
            Entry::Occupied(mut entry) => {
                let rival = &mut nodes[*entry.get() as usize];
                if rival.cost <= cost {
                    return;
                }
                rival.beaten = true;
                entry.insert(index);
            }
        }
        let direction = direction.map(|step| step as i8);
        nodes.push(Node { cell, cost, parent: self.current, direction, beaten: false });
        queue.push(Reverse(Rank::new(cost, distance(cell, self.goal), index)));
    }

    /// The path from the start, which is node 0, to the current node.
    fn trace(&self) -> GridPath {
        let mut cells = Vec::with_capacity(16);
        cells.push(self.goal);
        let mut index = self.current;
        while index != 0 {
            let node = &self.scratch.nodes[index as usize];
            let parent = self.scratch.nodes[node.parent as usize].cell;
            cells.extend([bend(parent, node.cell), parent]);
            index = node.parent;
        }
        cells.reverse();
        GridPath::through(cells)
    }
}

#[cfg(test)]
mod tests {
    use super::Scratch;
    use crate::grid::GridMap;

    #[test]
    fn used_buffers_give_the_same_paths_as_new_ones_and_clone_empty() {
        let map = GridMap::from_rows(&["..#....", "..#.#..", "....#..", ".#..#.#", "......."]);
        let map = map.unwrap();
        let cells = || (0..5).flat_map(|y| (0..7).map(move |x| [x, y]));
        let mut scratch = Scratch::default();
        for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            assert_eq!(map.path_with(&mut scratch, from, to), map.path(from, to));
        }
        assert!(!scratch.nodes.is_empty());
        assert!(scratch.clone().nodes.is_empty());
    }
}
