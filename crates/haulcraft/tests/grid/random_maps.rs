//! Seeded random maps and edits, against the naive rules.

use std::collections::BTreeSet;

use haulcraft::grid::{Cell, GridMap};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::naive;

/// A position that is wrapped onto a map of any size.
type Spot = [u16; 2];

fn cell(map: &GridMap, [x, y]: Spot) -> Cell {
    [i32::from(x) % map.width() as i32, i32::from(y) % map.height() as i32]
}

/// Squares, and strips whose ends fall on either side of a multiple of 64 cells.
fn sizes() -> impl Strategy<Value = (usize, usize)> {
    let long = || prop_oneof![60..68usize, 124..132usize];
    prop_oneof![3 => (1..24usize, 1..24usize), 1 => (long(), 1..6usize), 1 => (1..6usize, long())]
}

fn maps() -> impl Strategy<Value = GridMap> {
    (sizes(), 0.0..0.45).prop_flat_map(|((width, height), walls)| {
        let symbol = prop::bool::weighted(walls).prop_map(|wall| if wall { '@' } else { '.' });
        let row = vec(symbol, width).prop_map(String::from_iter);
        vec(row, height).prop_map(|rows| GridMap::from_rows(&rows).unwrap())
    })
}

fn edits() -> impl Strategy<Value = Vec<(Spot, bool)>> {
    vec(any::<(Spot, bool)>(), 0..40)
}

fn edited_maps() -> impl Strategy<Value = GridMap> {
    (maps(), edits()).prop_map(|(mut map, edits)| {
        for (spot, blocked) in edits {
            map.set_cell(cell(&map, spot), blocked);
        }
        map
    })
}

fn assert_regions_are_right(map: &GridMap) {
    let regions = naive::regions(map);
    for (&cell, &first) in &regions {
        assert!(map.connected(cell, first), "{cell:?} and {first:?} in {map:?}");
    }
    let firsts: BTreeSet<Cell> = regions.into_values().collect();
    for (&a, &b) in firsts.iter().flat_map(|a| firsts.iter().map(move |b| (a, b))) {
        assert_eq!(map.connected(a, b), a == b, "{a:?} and {b:?} in {map:?}");
    }
    assert!(naive::cells(map).all(|cell| map.connected(cell, cell) == map.is_floor(cell)));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn paths_are_walkable_and_as_short_as_dijkstras(map in edited_maps(), start: Spot) {
        let from = cell(&map, start);
        let distances = naive::distances(&map, from);
        for to in naive::cells(&map) {
            let path = map.path(from, to);
            prop_assert_eq!(path.is_some(), distances.contains_key(&to));
            if let Some(path) = path {
                naive::assert_walkable(&map, &path, from, to);
                prop_assert!((path.length() - distances[&to]).abs() < 1e-9, "{:?}", path);
            }
        }
    }

    #[test]
    fn reachability_equals_a_flood_fill_after_every_edit(mut map in maps(), edits in edits()) {
        assert_regions_are_right(&map);
        for (spot, blocked) in edits {
            let cell = cell(&map, spot);
            let changes = map.is_floor(cell) == blocked;
            prop_assert_eq!(map.set_cell(cell, blocked), changes);
            prop_assert_eq!(map.is_floor(cell), !blocked);
            if changes {
                assert_regions_are_right(&map);
            }
        }
    }

    #[test]
    fn a_map_rebuilt_from_its_rows_gives_the_same_paths(map in edited_maps(), start: Spot) {
        let rebuilt = GridMap::from_rows(&map.rows()).unwrap();
        prop_assert_eq!(&rebuilt, &map);
        let from = cell(&map, start);
        for to in naive::cells(&map) {
            prop_assert_eq!(rebuilt.path(from, to), map.path(from, to));
        }
    }

    #[test]
    fn edits_leave_an_earlier_clone_alone(mut map in maps(), edits in edits()) {
        let (snapshot, rows) = (map.clone(), map.rows());
        for (spot, blocked) in edits {
            map.set_cell(cell(&map, spot), blocked);
        }
        prop_assert_eq!(snapshot == map, rows == map.rows());
        prop_assert_eq!(snapshot.rows(), rows);
        assert_regions_are_right(&snapshot);
    }

    #[test]
    fn a_leg_is_clear_when_each_of_its_steps_is(map in edited_maps(), starts: [Spot; 4]) {
        for from in starts.map(|start| cell(&map, start)) {
            for to in naive::cells(&map) {
                prop_assert_eq!(map.is_clear(from, to), naive::can_walk(&map, from, to));
            }
        }
    }
}
