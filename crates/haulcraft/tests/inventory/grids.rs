//! Grid containers.

use haulcraft::ErrorCode::*;
use haulcraft::{Container, ContainerId, Economy};

use crate::fixture::{layout, refused, world};

fn grid(width: u32, height: u32) -> Container {
    Container::new().grid([width, height])
}

/// The slot and turns of each stack.
fn places(economy: &Economy, id: ContainerId) -> Vec<(u32, u8)> {
    economy.audit().unwrap();
    let view = economy.container(id).unwrap();
    view.stacks().map(|(slot, _)| (slot, view.turns(slot))).collect()
}

#[test]
fn a_shape_takes_the_first_free_place_and_turns_only_if_it_must() {
    let (mut economy, [case]) = world([grid(3, 4).holds("4 rifle")]);
    assert_eq!(places(&economy, case), [(0, 0), (1, 0), (2, 0), (9, 1)]);
    assert_eq!(refused(&mut economy, |e| e.add(case, "ore")), NoSpace);
}

#[test]
fn a_shapes_gaps_are_free() {
    let (mut economy, [tin]) = world([grid(2, 2).holds(["crowbar", "ore"])]);
    assert_eq!(layout(&economy, tin), "1 crowbar, -, -, 1 ore");
    assert_eq!(refused(&mut economy, |e| e.add(tin, "herb")), NoSpace);
}

#[test]
fn a_shape_moves_over_its_own_cells_but_no_others_and_not_past_the_edge() {
    let (mut economy, [case]) = world([grid(3, 4).holds(["rifle", "ore"])]);
    let turn =
        |e: &mut Economy, from, to| e.move_stack(case.slot(from), case.slot(to).turned(1), None);
    assert_eq!(refused(&mut economy, |e| turn(e, 0, 0)), NoSpace);
    assert_eq!(refused(&mut economy, |e| turn(e, 0, 4)), NoSpace);
    turn(&mut economy, 0, 3).unwrap();
    assert_eq!(places(&economy, case), [(1, 0), (3, 1)]);
}

#[test]
fn sorting_puts_the_largest_first() {
    let (mut economy, [case]) = world([grid(3, 3).holds(["herb", "rifle"])]);
    economy.sort(case).unwrap();
    assert_eq!(layout(&economy, case), "1 rifle, 1 herb");
}

#[test]
fn sorting_never_loses_a_packing_that_it_could_not_find_again() {
    let (mut economy, [case]) = world([grid(3, 3).holds("rifle")]);
    economy.move_stack(case.slot(0), case.slot(2), None).unwrap();
    economy.add(case, "4 crowbar").unwrap();
    economy.sort(case).unwrap();
    assert_eq!(places(&economy, case), [(0, 0), (2, 0), (4, 2)]);
}

#[test]
fn a_grid_that_grows_keeps_each_shape_where_it_is() {
    let (mut economy, [case]) = world([grid(3, 2).holds(["ore", "rifle"])]);
    economy.configure_container(case, grid(5, 4)).unwrap();
    assert_eq!(places(&economy, case), [(0, 0), (5, 1)]);
    assert_eq!(refused(&mut economy, |e| e.configure_container(case, grid(2, 2))), NoSpace);
}
