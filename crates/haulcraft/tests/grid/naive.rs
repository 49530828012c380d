//! The rules of walking, written in the plainest way, to check the real map against.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use haulcraft::grid::{Cell, GridMap, GridPath};

pub const DIRECTIONS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

pub fn can_step(map: &GridMap, [x, y]: Cell, [dx, dy]: [i32; 2]) -> bool {
    [[x, y], [x + dx, y], [x, y + dy], [x + dx, y + dy]].into_iter().all(|cell| map.is_floor(cell))
}

pub fn can_walk(map: &GridMap, from: Cell, to: Cell) -> bool {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let step = [dx.signum(), dy.signum()];
    map.is_floor(from)
        && (dx == 0 || dy == 0 || dx.abs() == dy.abs())
        && (0..dx.abs().max(dy.abs()))
            .all(|n| can_step(map, [from[0] + n * step[0], from[1] + n * step[1]], step))
}

/// Dijkstra's distances to every cell that can be reached.
pub fn distances(map: &GridMap, from: Cell) -> BTreeMap<Cell, f64> {
    let mut distances = BTreeMap::new();
    // Floats that are not negative sort as their bits do.
    let mut queue = BinaryHeap::from([Reverse((0f64.to_bits(), from))]);
    while let Some(Reverse((bits, cell))) = queue.pop() {
        if !map.is_floor(cell) || distances.contains_key(&cell) {
            continue;
        }
        distances.insert(cell, f64::from_bits(bits));
        for [dx, dy] in DIRECTIONS.into_iter().filter(|&step| can_step(map, cell, step)) {
            let distance = f64::from_bits(bits) + f64::from(dx * dx + dy * dy).sqrt();
            queue.push(Reverse((distance.to_bits(), [cell[0] + dx, cell[1] + dy])));
        }
    }
    distances
}

/// Each floor cell, with the first cell of its region.
pub fn regions(map: &GridMap) -> BTreeMap<Cell, Cell> {
    let mut regions = BTreeMap::new();
    for first in cells(map).filter(|&cell| map.is_floor(cell)) {
        let mut pending = vec![first];
        while let Some(cell) = pending.pop() {
            if let Entry::Vacant(entry) = regions.entry(cell) {
                entry.insert(first);
                let steps = DIRECTIONS.into_iter().filter(|&step| can_step(map, cell, step));
                pending.extend(steps.map(|[dx, dy]| [cell[0] + dx, cell[1] + dy]));
            }
        }
    }
    regions
}

pub fn cells(map: &GridMap) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = (map.width() as i32, map.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// Checks the ends, that each leg can be walked, that each corner turns, and the stated length.
pub fn assert_walkable(map: &GridMap, path: &GridPath, from: Cell, to: Cell) {
    let corners = path.corners();
    assert_eq!((corners[0], corners[corners.len() - 1]), (from, to));
    let (mut length, mut heading) = (0.0, None);
    for leg in corners.windows(2) {
        assert!(leg[0] != leg[1] && can_walk(map, leg[0], leg[1]), "{leg:?} of {path:?}, {map:?}");
        let delta = [leg[1][0] - leg[0][0], leg[1][1] - leg[0][1]];
        let next = Some(delta.map(i32::signum));
        assert_ne!(std::mem::replace(&mut heading, next), next, "no turn at {:?}", leg[0]);
        length += f64::from(delta[0]).hypot(f64::from(delta[1]));
    }
    assert!((length - path.length()).abs() < 1e-6, "{path:?} is {length} long");
}
