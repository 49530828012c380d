//! Calls that address one slot or one ground stack, and searches.

use haulcraft::ErrorCode::*;
use haulcraft::{Amount, Data, Reason};

use crate::fixture::{at, layout, on_ground, refused, slots, world};

#[test]
fn splitting_uses_the_first_empty_slot() {
    let (mut economy, [bag]) = world([slots(2).holds("9 ore")]);
    assert_eq!(refused(&mut economy, |e| e.split(bag.slot(0), 10)), MissingItems);
    assert_eq!(refused(&mut economy, |e| e.split(bag.slot(0), 0)), Invalid);
    assert_eq!(economy.split(bag.slot(0), 4), Ok(bag.slot(1)));
    assert_eq!(refused(&mut economy, |e| e.split(bag.slot(0), 1)), NoSpace);
    assert_eq!(layout(&economy, bag), "5 ore, 4 ore");
}

#[test]
fn merging_moves_what_fits_and_leaves_the_rest() {
    let (mut economy, [bag]) = world([slots(2).holds(["7 ore", "herb"])]);
    let lying = economy.spawn(at(1), "5 ore").unwrap()[0];
    assert_eq!(refused(&mut economy, |e| e.merge(lying, bag.slot(1))), NoSpace);
    assert_eq!(economy.merge(lying, bag.slot(0)), Ok(3));
    assert_eq!(on_ground(&economy), ["2 ore at [1, 0]"]);
}

#[test]
fn a_swap_is_judged_by_its_result() {
    let (mut economy, [bag, chest]) =
        world([slots(1).max_weight(20).holds("10 ore"), slots(3).holds(["4 stone", "herb"])]);
    economy.swap(bag.slot(0), chest.slot(0)).unwrap();
    economy.swap(chest.slot(1), chest.slot(2)).unwrap();
    assert_eq!(layout(&economy, bag), "4 stone");
    assert_eq!(layout(&economy, chest), "10 ore, -, 1 herb");
}

#[test]
fn quick_transfer_and_take_all_leave_what_does_not_fit() {
    let (mut economy, [chest, bag]) =
        world([slots(4).holds(["10 ore", "stone", "15 herb"]), slots(2).max_weight(8)]);
    assert_eq!(economy.quick_transfer(chest.slot(0), bag), Ok(4));
    assert_eq!(economy.take_all(chest, bag), Ok(10));
    assert_eq!(layout(&economy, chest), "6 ore, 1 stone, -, 5 herb");
}

#[test]
fn sorting_merges_equal_stacks_and_orders_by_name() {
    let marked = Amount::of("herb").data("a", true);
    let (mut economy, [bag]) =
        world([slots(9).holds([Amount::of("sword"), marked, "8 ore".into(), "3 herb".into()])]);
    economy.split(bag.slot(2), 3).unwrap();
    economy.sort(bag).unwrap();
    assert_eq!(layout(&economy, bag), "3 herb, 1 herb, 8 ore, 1 sword");
}

#[test]
fn durability_is_settable_and_at_zero_the_stack_breaks() {
    let (mut economy, [bag]) = world([slots(2).holds(["sword", "ore"])]);
    economy.set_durability(bag.slot(0), 40).unwrap();
    assert_eq!(economy.total(Amount::of("sword").durability(40)), Ok(1));
    assert_eq!(refused(&mut economy, |e| e.set_durability(bag.slot(0), 101)), Invalid);
    assert_eq!(refused(&mut economy, |e| e.set_durability(bag.slot(1), 1)), Invalid);
    economy.set_durability(bag.slot(0), 0).unwrap();
    let sword = economy.content().item_id("sword").unwrap();
    assert_eq!(economy.ledger().left(sword, Reason::WornOut), 1);
    assert_eq!(layout(&economy, bag), "-, 1 ore");
}

#[test]
fn data_is_settable_and_without_it_a_stack_is_plain_again() {
    let (mut economy, [bag]) = world([slots(1).holds("ore")]);
    economy.set_data(bag.slot(0), Data::from([("by".into(), "ada".into())])).unwrap();
    assert_eq!(refused(&mut economy, |e| e.add(bag, "ore")), NoSpace);
    economy.set_data(bag.slot(0), Data::new()).unwrap();
    economy.add(bag, "ore").unwrap();
    assert_eq!(layout(&economy, bag), "2 ore");
}

#[test]
fn an_edit_is_refused_only_if_it_is_what_breaks_a_rule() {
    let mint_only = slots(1).accepts([Amount::of("sword").durability(100)]);
    let (mut economy, [rack]) = world([mint_only.holds("sword")]);
    assert_eq!(refused(&mut economy, |e| e.set_durability(rack.slot(0), 9)), NotAccepted);
    economy.configure_container(rack, slots(1).accepts("ore")).unwrap();
    assert_eq!(economy.set_durability(rack.slot(0), 9), Ok(()));
}

#[test]
fn a_container_is_searched_by_name_tag_or_text() {
    let (economy, [bag]) = world([slots(5).holds(["herb", "12 ore", "2 berry"])]);
    let view = economy.container(bag).unwrap();
    let found = |what| view.find(what).unwrap().iter().map(|(slot, _)| *slot).collect::<Vec<_>>();
    assert_eq!([found("#food"), found("ore")], [[0, 3], [1, 2]]);
    assert_eq!(view.search("IRON").map(|(slot, _)| slot).collect::<Vec<_>>(), [1, 2]);
    assert_eq!((view.count("herb|ore"), view.room_for("ore")), (Ok(13), Ok(18)));
}
