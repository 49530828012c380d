//! Ageing and spoiling.

use haulcraft::{Container, ContainerId, Economy, Reason};

use crate::fixture::{BERRY_LIFE, at, inside, layout, on_ground, slots, world};

fn life_left(economy: &Economy, id: ContainerId) -> Option<u64> {
    economy.spoils_in(&economy.container(id).unwrap().stack(0).unwrap())
}

#[test]
fn a_stack_spoils_on_its_last_tick_in_a_container_a_pouch_and_on_the_ground() {
    let (mut economy, [bag]) = world([slots(4).holds(["pouch", "2 snow", "3 berry"])]);
    let pouch = inside(&economy, bag, 0);
    economy.add(pouch, "berry").unwrap();
    economy.spawn(at(2), "4 berry").unwrap();
    economy.advance(BERRY_LIFE - 1);
    assert_eq!(economy.total("berry|snow"), Ok(10));
    economy.advance(1);
    assert_eq!([layout(&economy, bag), layout(&economy, pouch)], ["1 pouch, -, 3 rot", "1 rot"]);
    assert_eq!(on_ground(&economy), ["4 rot at [2, 0]"]);
    let rot = economy.content().item_id("rot").unwrap();
    assert_eq!(economy.ledger().entered(rot, Reason::Spoiled), 8);
}

#[test]
fn merged_stacks_take_the_mean_age_rounded_to_older() {
    let (mut economy, [bag]) = world([slots(1).holds("berry")]);
    economy.advance(10);
    economy.add(bag, "2 berry").unwrap();
    assert_eq!(life_left(&economy, bag), Some(BERRY_LIFE - 4));
}

#[test]
fn what_the_container_refuses_of_the_remains_falls() {
    let (mut economy, [small, _]) =
        world([slots(1).holds("10 berry"), slots(5).at([1, 0]).accepts("#food").holds("2 berry")]);
    economy.advance(BERRY_LIFE);
    assert_eq!(layout(&economy, small), "6 rot");
    assert_eq!(on_ground(&economy), ["2 rot at [1, 0]", "4 rot at [0, 0]"]);
}

#[test]
fn a_fridge_slows_ageing_only_while_things_are_in_it() {
    let (mut economy, [fridge, bag]) = world([slots(1).spoil_rate(0.25).holds("cooler"), slots(1)]);
    let cooler = inside(&economy, fridge, 0);
    economy.add(cooler, "berry").unwrap();
    economy.advance(80);
    economy.move_items(fridge, bag, "cooler").unwrap();
    economy.advance(20);
    economy.move_items(cooler, fridge, "berry").unwrap();
    economy.configure_container(fridge, Container::new().spoil_rate(0)).unwrap();
    economy.advance(1_000_000);
    assert_eq!(life_left(&economy, fridge), None);
    economy.configure_container(fridge, Container::new().spoil_rate(1)).unwrap();
    assert_eq!(life_left(&economy, fridge), Some(BERRY_LIFE - 20));
}

#[test]
fn food_still_spoils_after_its_stale_timers_are_swept_away() {
    let (mut economy, [bag, chest]) = world([slots(1).holds("berry"), slots(1)]);
    for _ in 0..10_000 {
        economy.dry_run(|tx| tx.move_items(bag, chest, "berry")).unwrap();
    }
    economy.advance(BERRY_LIFE);
    assert_eq!(layout(&economy, bag), "1 rot");
}
