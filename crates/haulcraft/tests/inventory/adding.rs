//! Adding, removing and moving, and the rules of every way in.

use haulcraft::ErrorCode::*;
use haulcraft::seams::SeamError;
use haulcraft::{Amount, Cause, Container, ContainerView, Fixed, Overflow, Stack};

use crate::fixture::{at, layout, on_ground, refused, slots, world};

#[test]
fn adding_tops_up_equal_stacks_then_fills_the_lowest_empty_slots() {
    for size in [5, 500] {
        let (mut economy, [bag]) = world([slots(size).holds(["herb", "sword", "7 ore"])]);
        economy.remove(bag, "herb").unwrap();
        economy.add(bag, "15 ore").unwrap();
        assert_eq!(layout(&economy, bag), "10 ore, 1 sword, 10 ore, 2 ore");
    }
}

#[test]
fn stacks_are_equal_only_if_item_durability_and_data_are() {
    let ore = |key, value: f64| Amount::of("ore").data(key, value);
    let (mut economy, [bag]) = world([slots(9).holds("ore")]);
    economy.add(bag, ore("a", 1.0).data("b", vec!["x"])).unwrap();
    economy.add(bag, Amount::of("ore").data("b", vec!["x"]).data("a", 1)).unwrap();
    economy.add(bag, ore("a", 1.5)).unwrap();
    assert_eq!(layout(&economy, bag), "1 ore, 2 ore, 1 ore");
    assert_eq!(refused(&mut economy, |e| e.remove(bag, ore("a", 1.5).count(2))), MissingItems);
    assert_eq!(economy.total(ore("a", 1.5)), Ok(1));
}

#[test]
fn add_remove_and_move_are_all_or_nothing() {
    let (mut economy, [chest, tin]) = world([slots(2).holds("17 ore"), slots(1)]);
    assert_eq!(refused(&mut economy, |e| e.add(chest, "4 ore")), NoSpace);
    assert_eq!(refused(&mut economy, |e| e.remove(chest, "18 ore")), MissingItems);
    assert_eq!(refused(&mut economy, |e| e.move_items(chest, tin, "11 ore")), NoSpace);
}

#[test]
fn partial_calls_do_what_they_can_even_nothing_and_say_how_much() {
    let (mut economy, [chest, tin]) = world([slots(2).holds("17 ore"), slots(1).accepts("ore")]);
    assert_eq!(economy.add_partial(chest, "9 ore"), Ok(3));
    assert_eq!(economy.add_partial(tin, "herb"), Ok(0));
    assert_eq!(economy.move_partial(chest, tin, "15 ore"), Ok(10));
    assert_eq!(economy.move_partial(chest, tin, "15 ore"), Ok(0));
    assert_eq!(economy.remove_partial(chest, "99 ore"), Ok(10));
    assert_eq!(economy.remove_partial(chest, "99 ore"), Ok(0));
}

#[test]
fn items_are_taken_from_the_lowest_slots_first() {
    let (mut economy, [bag]) = world([slots(4).holds(["4 berry", "ore", "15 herb"])]);
    economy.remove(bag, "6 #food").unwrap();
    assert_eq!(layout(&economy, bag), "-, 1 ore, 8 herb, 5 herb");
}

#[test]
fn source_and_target_may_be_the_same_full_container() {
    let (mut economy, [bag]) = world([slots(2).max_weight(40).limits("20 ore").holds("20 ore")]);
    economy.move_items(bag, bag, "15 ore").unwrap();
    assert_eq!(economy.move_partial(bag, bag, "25 ore"), Ok(20));
    assert_eq!(refused(&mut economy, |e| e.move_items(bag, bag, "21 ore")), MissingItems);
    assert_eq!(layout(&economy, bag), "10 ore, 10 ore");
}

#[test]
fn every_way_in_checks_filter_then_cap_then_weight_then_space() {
    let full = slots(1).holds("herb");
    let heavy = full.clone().max_weight(1);
    let capped = heavy.clone().limits("0 ore");
    let picky = capped.clone().accepts("#food");
    for (rules, code) in
        [(picky, NotAccepted), (capped, OverLimit), (heavy, TooHeavy), (full, NoSpace)]
    {
        let (mut economy, [from, to]) = world([slots(1).holds("3 ore"), rules]);
        let (economy, ore) = (&mut economy, from.slot(0));
        let lying = economy.spawn(at(0), "3 ore").unwrap()[0];
        assert_eq!(refused(economy, |e| e.add(to, "ore")), code);
        assert_eq!(refused(economy, |e| e.move_items(from, to, "ore")), code);
        assert_eq!(refused(economy, |e| e.move_stack(ore, to, None)), code);
        assert_eq!(refused(economy, |e| e.move_stack(lying, to.slot(0), None)), code);
        assert_eq!(refused(economy, |e| e.merge(ore, to.slot(0))), code);
        assert_eq!(refused(economy, |e| e.quick_transfer(ore, to)), code);
        assert_eq!(refused(economy, |e| e.quick_transfer(lying, to)), code);
        if code != NoSpace {
            assert_eq!(refused(economy, |e| e.swap(ore, to.slot(0))), code);
        }
        assert_eq!(economy.container(to).unwrap().room_for("ore"), Ok(0));
    }
}

#[test]
fn several_items_are_refused_by_the_first_rule_that_any_breaks() {
    let (mut economy, []) = world([]);
    let def = slots(1).limits("3 #food").holds(["99 ore", "2 herb", "2 berry"]);
    assert_eq!(refused(&mut economy, |e| e.spawn_container(def)), OverLimit);
}

#[test]
fn a_refusal_carries_the_numbers_that_a_ui_needs() {
    let (mut economy, [bag]) = world([slots(2).max_weight(11).limits("3 herb").holds("2 ore")]);
    let mut cause = |what| economy.add(bag, what).unwrap_err().cause().clone();
    let Cause::TooHeavy { wanted: 5, available: 3, over_by, .. } = cause("5 ore") else { panic!() };
    assert_eq!(over_by, Fixed::from(3));
    assert!(matches!(cause("4 herb"), Cause::OverLimit { wanted: 4, available: 3, .. }));
    assert!(matches!(cause("12 snow"), Cause::NoSpace { wanted: 12, available: 10, .. }));
    let missing = economy.remove(bag, "7 ore").unwrap_err();
    assert!(matches!(missing.cause(), Cause::MissingItems { wanted: 7, available: 2, .. }));
}

#[test]
fn a_slot_filter_keeps_its_slot_for_its_items() {
    let (mut economy, [bag]) = world([slots(2).slot_accepts([("0", "#weapon".into())])]);
    economy.add(bag, "10 ore").unwrap();
    assert_eq!(refused(&mut economy, |e| e.add(bag, "ore")), NoSpace);
    assert_eq!(refused(&mut economy, |e| e.swap(bag.slot(0), bag.slot(1))), NotAccepted);
    economy.add(bag, "sword").unwrap();
    assert_eq!(layout(&economy, bag), "1 sword, 10 ore");
}

#[test]
fn equipment_has_one_slot_for_each_name() {
    let (mut economy, [worn]) = world([Container::new().equip(["head", "hand"])]);
    economy.add(worn, "sword").unwrap();
    assert_eq!(refused(&mut economy, |e| e.add(worn, "arrow")), NotAccepted);
    assert_eq!(refused(&mut economy, |e| e.add(worn, "sword")), NoSpace);
    assert_eq!(layout(&economy, worn), "-, 1 sword");
}

#[test]
fn a_hosts_rule_combines_with_the_others_and_its_failure_is_named() {
    let (mut economy, [bag]) = world([slots(9).max_weight(4).rules("five")]);
    assert_eq!(refused(&mut economy, |e| e.add(bag, "herb")), SeamFailed);
    economy.install_rule("Five", |view: ContainerView<'_>, stack: &Stack| {
        if !stack.data().is_empty() {
            return Err(SeamError::from("no data here"));
        }
        Ok(5 - view.stacks().map(|(_, stack)| stack.count()).sum::<u64>())
    });
    let error = economy.add_partial(bag, Amount::of("herb").data("a", 1)).unwrap_err();
    assert_eq!(error.to_string(), "the seam \"five\" failed: no data here");
    assert_eq!(economy.add_partial(bag, "9 ore"), Ok(2));
    assert_eq!(refused(&mut economy, |e| e.add(bag, "4 herb")), OverLimit);
    assert_eq!(economy.add_partial(bag, "4 herb"), Ok(3));
    assert_eq!(refused(&mut economy, |e| e.add(bag, "herb")), NotAccepted);
}

#[test]
fn counts_near_the_largest_neither_wrap_nor_panic() {
    let most = u64::from(u32::MAX);
    let dust = |count| Amount::of("dust").count(count);
    let (mut economy, [cell, bank]) =
        world([slots(1).holds([dust(most - 1)]), slots(2).holds([dust(most)])]);
    assert_eq!(refused(&mut economy, |e| e.add(cell, dust(5))), NoSpace);
    assert_eq!(economy.add_partial(cell, dust(haulcraft::limits::COUNT)), Ok(1));
    economy.move_items(cell, bank, dust(most)).unwrap();
    assert_eq!(economy.container(bank).unwrap().count("dust"), Ok(2 * most));
    assert_eq!(refused(&mut economy, |e| e.add(cell, dust(u64::MAX))), LimitExceeded);
    assert_eq!(refused(&mut economy, |e| e.add(cell, "9007199254740991 stone")), TooHeavy);
}

#[test]
fn shrinking_packs_and_merges_then_refuses_or_drops() {
    let (mut economy, [bag]) = world([slots(6).at([4, 0]).holds(["sword", "8 ore", "9 herb"])]);
    economy.move_stack(bag.slot(1), bag.slot(5), Some(3)).unwrap();
    economy.remove(bag, "sword").unwrap();
    economy.resize(bag, 70, Overflow::Refuse).unwrap();
    assert_eq!(layout(&economy, bag), "-, 5 ore, 9 herb, -, -, 3 ore");
    economy.resize(bag, 2, Overflow::Refuse).unwrap();
    assert_eq!(layout(&economy, bag), "8 ore, 9 herb");
    assert_eq!(refused(&mut economy, |e| e.resize(bag, 1, Overflow::Refuse)), NoSpace);
    economy.resize(bag, 1, Overflow::Drop).unwrap();
    assert_eq!(on_ground(&economy), ["9 herb at [4, 0]"]);
}
