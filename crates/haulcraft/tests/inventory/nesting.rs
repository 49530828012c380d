//! Items that are containers.

use haulcraft::ErrorCode::*;
use haulcraft::{ContainerId, Fixed, limits};

use crate::fixture::{at, inside, layout, on_ground, refused, slots, world};

#[test]
fn contents_weigh_on_every_container_around_them_and_travel_along() {
    let (mut economy, [bag, chest]) = world([slots(2).max_weight(12).holds("pouch"), slots(2)]);
    let outer = inside(&economy, bag, 0);
    economy.add(outer, "pouch").unwrap();
    let inner = inside(&economy, outer, 0);
    assert_eq!(refused(&mut economy, |e| e.add(inner, "3 stone")), TooHeavy);
    economy.add(inner, "2 stone").unwrap();
    economy.move_items(bag, chest, "pouch").unwrap();
    let weights = [bag, chest].map(|id| economy.container(id).unwrap().weight());
    assert_eq!(weights, [0, 12].map(Fixed::from));
    assert_eq!(layout(&economy, inner), "2 stone");
}

#[test]
fn moving_between_a_pouch_and_its_bag_adds_no_weight() {
    let (mut economy, [bag]) = world([slots(2).holds(["pouch", "2 stone"])]);
    economy.configure_container(bag, slots(2).max_weight(3)).unwrap();
    let pouch = inside(&economy, bag, 0);
    economy.move_items(bag, pouch, "2 stone").unwrap();
    economy.add(bag, "herb").unwrap();
    assert_eq!(refused(&mut economy, |e| e.quick_transfer(pouch.slot(0), bag)), NoSpace);
    economy.swap(pouch.slot(0), bag.slot(1)).unwrap();
    assert_eq!(layout(&economy, bag), "1 pouch, 2 stone");
}

#[test]
fn a_container_inside_itself_is_a_cycle_by_every_way_in() {
    let (mut economy, [bag]) = world([slots(2).holds(["ore", "pouch"])]);
    let (economy, pouch) = (&mut economy, bag.slot(1));
    let outer = inside(economy, bag, 1);
    economy.add(outer, "pouch").unwrap();
    for target in [outer, inside(economy, outer, 0)] {
        assert_eq!(refused(economy, |e| e.move_items(bag, target, "pouch")), Cycle);
        assert_eq!(refused(economy, |e| e.move_items(bag, target, "2 ore|pouch")), Cycle);
        assert_eq!(refused(economy, |e| e.move_stack(pouch, target.slot(1), None)), Cycle);
        assert_eq!(refused(economy, |e| e.swap(target.slot(1), pouch)), Cycle);
        assert_eq!(refused(economy, |e| e.quick_transfer(pouch, target)), Cycle);
        assert_eq!(economy.move_partial(bag, target, "pouch"), Ok(0));
    }
    economy.move_stack(pouch, at(0), None).unwrap();
    let lying = economy.ground().next().unwrap().id();
    assert_eq!(refused(economy, |e| e.quick_transfer(lying, outer)), Cycle);
}

#[test]
fn containers_nest_to_the_stated_depth_and_no_further() {
    let (mut economy, [bag, chest]) = world([slots(1), slots(1).holds("pouch")]);
    let deepest = (1..limits::NESTING).fold(bag, |outer, _| {
        economy.add(outer, "pouch").unwrap();
        inside(&economy, outer, 0)
    });
    economy.add(deepest, "ore").unwrap();
    assert_eq!(refused(&mut economy, |e| e.add(deepest, "pouch")), TooDeep);
    let pouch = inside(&economy, chest, 0);
    assert_eq!(refused(&mut economy, |e| e.move_items(bag, pouch, "pouch")), TooDeep);
}

#[test]
fn a_removed_container_drops_its_contents() {
    let (mut economy, [bag]) = world([slots(1).at([3, 0]).holds("pouch")]);
    let pouch = inside(&economy, bag, 0);
    economy.add(pouch, "4 ore").unwrap();
    assert_eq!(refused(&mut economy, |e| e.destroy(pouch)), WrongState);
    economy.remove(bag, "pouch").unwrap();
    assert_eq!(on_ground(&economy), ["4 ore at [3, 0]"]);
    assert_eq!(refused(&mut economy, |e| e.add(pouch, "ore")), StaleHandle);
}

#[test]
fn a_container_that_spoils_or_breaks_drops_its_contents() {
    let content = haulcraft::Content::from_toml(
        "[items]\nore = {}\nsack = { container = {}, durability = 5, spoils = { seconds = 1 } }",
    );
    let mut economy = haulcraft::Economy::new(content.unwrap());
    let bag = economy.spawn_container(slots(2).holds("2 sack")).unwrap();
    economy.add(inside(&economy, bag, 0), "1 ore").unwrap();
    economy.add(inside(&economy, bag, 1), "2 ore").unwrap();
    economy.set_durability(bag.slot(0), 0).unwrap();
    economy.advance(60);
    assert_eq!(on_ground(&economy), ["1 ore at [0, 0]", "2 ore at [0, 0]"]);
}

#[test]
fn a_reference_leads_through_slots_into_items() {
    let (economy, [bag]) = world([haulcraft::Container::named("bag").holds(["ore", "pouch"])]);
    let pouch = inside(&economy, bag, 1);
    assert_eq!((economy.find("Bag/1"), economy.label(pouch).as_str()), (Ok(pouch), "bag/1"));
    assert_eq!(economy.find::<ContainerId>("bag/0").unwrap_err().code(), UnknownContainer);
}
