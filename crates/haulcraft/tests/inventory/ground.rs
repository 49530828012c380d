//! Stacks on the ground.

use haulcraft::defs::GroundRules;
use haulcraft::{Actor, Economy, ErrorCode, Reason, Target, limits};

use crate::fixture::{at, inside, kit, on_ground, refused, slots, world};

fn ruled(rules: GroundRules) -> Economy {
    Economy::new(kit().ground_rules(rules).build().unwrap())
}

#[test]
fn drops_make_full_stacks_that_stay_apart_and_last() {
    let (mut economy, []) = world([]);
    economy.spawn(at(0), "13 ore").unwrap();
    economy.spawn(at(0), "2 ore").unwrap();
    economy.advance(1 << 40);
    assert_eq!(on_ground(&economy), ["10 ore at [0, 0]", "2 ore at [0, 0]", "3 ore at [0, 0]"]);
}

#[test]
fn a_drop_tops_up_the_nearest_equal_stacks_within_the_merge_radius() {
    let mut economy = ruled(GroundRules::new().merge_radius(2));
    for (x, what) in [(-2, "2 ore"), (1, "7 ore"), (4, "ore"), (0, "herb"), (0, "5 ore")] {
        economy.spawn(at(x), what).unwrap();
    }
    assert_eq!(
        on_ground(&economy),
        ["1 herb at [0, 0]", "1 ore at [4, 0]", "10 ore at [1, 0]", "4 ore at [-2, 0]"]
    );
}

#[test]
fn nothing_merges_or_is_near_across_spaces() {
    let mut economy = ruled(GroundRules::new().merge_radius(2));
    let cave = at(0).in_space(economy.space("cave"));
    let ids = [at(3), at(0), cave, at(9)].map(|at| economy.spawn(at, "ore").unwrap()[0]);
    let near: Vec<_> = economy.ground_near(at(1), 2.0).map(|stack| stack.id()).collect();
    assert_eq!((near, economy.ground().count()), (vec![ids[1], ids[0]], 4));
}

#[test]
fn a_stack_expires_in_the_books_and_an_expired_pouch_spills() {
    let mut economy = ruled(GroundRules::new().expire_seconds(30));
    let lying = economy.spawn(at(0), "pouch").unwrap()[0];
    let pouch = economy.ground_stack(lying).unwrap().stack().contents().unwrap();
    economy.add(pouch, "3 ore").unwrap();
    economy.advance(59);
    assert_eq!(on_ground(&economy), ["3 ore at [0, 0]"]);
    assert_eq!(refused(&mut economy, |e| e.remove_stack(lying, None)), ErrorCode::Gone);
    economy.advance(1);
    let ore = economy.content().item_id("ore").unwrap();
    assert_eq!((economy.ledger().left(ore, Reason::Destroyed), economy.total(ore)), (3, Ok(0)));
}

#[test]
fn what_is_dropped_or_left_by_the_destroyed_lies_where_they_were() {
    let (mut economy, [_]) = world([slots(1)]);
    let pack = slots(3).holds(["pouch", "5 ore"]);
    let actor = economy.spawn_actor(Actor::new().at([1, 0]).container("pack", pack)).unwrap();
    let pack = economy.actor(actor).unwrap().main().unwrap();
    economy.add(inside(&economy, pack, 0), "herb").unwrap();
    economy.move_stack(pack.slot(1), Target::DroppedBy(actor), Some(2)).unwrap();
    economy.move_actor(actor, at(7)).unwrap();
    economy.destroy(actor).unwrap();
    assert_eq!(on_ground(&economy), ["1 pouch at [7, 0]", "2 ore at [1, 0]", "3 ore at [7, 0]"]);
    assert_eq!(economy.total("herb"), Ok(1));
}

#[test]
fn a_huge_drop_makes_a_bounded_number_of_stacks() {
    let (mut economy, [bag]) = world([slots(2)]);
    let stacks = economy.spawn(at(0), "1000000000 pouch").unwrap();
    assert_eq!(stacks.len() as u64, limits::STACKS_PER_DROP);
    assert_eq!(economy.quick_transfer(stacks[stacks.len() - 1], bag), Ok(2));
    assert_ne!(inside(&economy, bag, 0), inside(&economy, bag, 1));
    economy.audit().unwrap();
}

#[test]
fn a_refused_drop_does_not_change_the_order_in_which_later_ones_expire() {
    use haulcraft::defs::{ContentDef, GroundRules, ItemDef};
    use haulcraft::{Economy, Position};
    let content = ContentDef::new()
        .item("log", ItemDef::new())
        .ground_rules(GroundRules::new().expire_seconds(1));
    let (mut plain, at) = (Economy::new(content.build().unwrap()), Position::default());
    let first = plain.spawn(at, "log").unwrap()[0];
    let mut tried = plain.clone();
    tried.dry_run(|tx| tx.spawn(at, "log").unwrap());
    for economy in [&mut plain, &mut tried] {
        // The handle that was taken back now goes to the younger of two stacks.
        economy.remove_stack(first, None).unwrap();
        economy.spawn_container(haulcraft::Container::new()).unwrap();
        economy.spawn(at, "198 log").unwrap();
        economy.advance(60);
    }
    assert_eq!((tried.ground().count(), tried.hash()), (0, plain.hash()));
}
