//! Single rules of cells, edits and paths.

use haulcraft::grid::{GridMap, GridPath, MapError};

use crate::naive;

#[test]
fn maps_paths_and_errors_can_cross_threads() {
    fn round_trip<T: Clone + Send + Sync + PartialEq + std::fmt::Debug + 'static>(value: T) {
        let copy = value.clone();
        assert_eq!(std::thread::spawn(|| copy).join().unwrap(), value);
    }
    let map = GridMap::open(2, 2).unwrap();
    round_trip::<GridPath>(map.path([0, 0], [1, 1]).unwrap());
    round_trip::<MapError>(GridMap::open(0, 0).unwrap_err());
    round_trip(map);
}

#[test]
fn outside_the_map_is_wall_for_good() {
    let mut map = GridMap::open(3, 2).unwrap();
    for cell in [[-1, 0], [0, -1], [3, 0], [0, 2], [i32::MIN; 2], [i32::MAX; 2]] {
        assert!(!map.set_cell(cell, false) && !map.set_cell(cell, true));
        assert!(!map.contains(cell) && !map.is_floor(cell) && !map.connected(cell, cell));
        assert!(!map.is_clear([0, 0], cell) && !map.is_clear(cell, [0, 0]));
        assert_eq!((map.path([0, 0], cell), map.path(cell, [0, 0])), (None, None));
    }
    assert_eq!(map.rows(), ["...", "..."]);
}

#[test]
fn a_path_to_its_own_start_has_one_corner_and_needs_floor() {
    let map = GridMap::from_rows(&[".@"]).unwrap();
    let path = map.path([0, 0], [0, 0]).unwrap();
    assert_eq!((path.corners(), path.length()), (&[[0, 0]][..], 0.0));
    assert_eq!(map.path([1, 0], [1, 0]), None);
}

#[test]
fn a_diagonal_step_needs_floor_on_both_sides() {
    let mut map = GridMap::open(2, 2).unwrap();
    assert_eq!(map.path([0, 0], [1, 1]).unwrap().length(), std::f64::consts::SQRT_2);
    map.set_cell([1, 0], true);
    assert!(!map.is_clear([0, 0], [1, 1]));
    assert_eq!(map.path([0, 0], [1, 1]).unwrap().corners(), [[0, 0], [0, 1], [1, 1]]);
    map.set_cell([0, 1], true);
    assert!(!map.connected([0, 0], [1, 1]));
}

/// Replays depend on these choices: changing one changes the rules.
#[test]
fn the_choice_among_equally_short_paths_is_fixed() {
    let mut map = GridMap::open(5, 3).unwrap();
    assert_eq!(map.path([0, 0], [4, 2]).unwrap().corners(), [[0, 0], [2, 2], [4, 2]]);
    map.set_cell([2, 1], true);
    assert_eq!(map.path([0, 1], [4, 1]).unwrap().corners(), [[0, 1], [1, 2], [3, 2], [4, 1]]);
}

#[test]
fn a_long_wall_splits_the_map_with_its_last_cell() {
    let mut map = GridMap::open(512, 512).unwrap();
    let (left, right) = ([0, 0], [511, 0]);
    for y in 0..512 {
        assert!(map.connected(left, right));
        map.set_cell([200, y], true);
    }
    assert_eq!(map.path(left, right), None);
    map.set_cell([200, 300], false);
    naive::assert_walkable(&map, &map.path(left, right).unwrap(), left, right);
}

#[test]
fn one_cell_can_split_and_join_four_regions() {
    let mut map = GridMap::from_rows(&["@.@", "...", "@.@"]).unwrap();
    let arms = [[1, 0], [0, 1], [2, 1], [1, 2]];
    for blocked in [true, false, true, false] {
        map.set_cell([1, 1], blocked);
        for (a, b) in arms.iter().flat_map(|&a| arms.map(|b| (a, b))) {
            assert_eq!(map.connected(a, b), a == b || !blocked);
        }
    }
}

#[test]
fn paths_cross_a_map_of_the_greatest_width() {
    let mut map = GridMap::open(GridMap::MAX_SIDE, 2).unwrap();
    map.set_cell([4094, 0], true);
    let length = map.path([0, 0], [4095, 0]).unwrap().length();
    assert_eq!(length, 4095.0 + std::f64::consts::SQRT_2);
}
