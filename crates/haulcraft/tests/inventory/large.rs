//! Large containers and heaps. These sizes pass in moments, and would take far longer if any step
//! scanned the slots.

use haulcraft::defs::GroundRules;
use haulcraft::{Amount, Cause, Economy, Overflow, limits};

use crate::fixture::{BERRY_LIFE, at, kit, slots, world};

const MANY: u32 = 30_000;

#[test]
fn a_full_million_slots_count_and_find_their_one_gap() {
    let (mut economy, [bank, bag]) = world([slots(limits::SLOTS), slots(1)]);
    economy.subscribe([]);
    economy.add(bank, "9999990 herb").unwrap();
    for step in 0..MANY / 3 {
        let slot = bank.slot(step * 7919 % (limits::SLOTS - 1));
        economy.remove_stack(slot, None).unwrap();
        assert_eq!(economy.container(bank).unwrap().room_for("herb"), Ok(20));
        economy.add(bank, "11 herb").unwrap();
        economy.remove_stack(bank.slot(limits::SLOTS - 1), None).unwrap();
        economy.move_partial(bank, bag, "herb").unwrap();
        economy.move_items(bag, bank, "herb").unwrap();
    }
    assert_eq!(economy.container(bank).unwrap().count("#food"), Ok(9_999_990));
}

#[test]
fn one_stack_goes_to_and_fro_across_a_million_empty_slots() {
    let (mut economy, [bank]) = world([slots(limits::SLOTS).holds("ore")]);
    for _ in 0..=MANY {
        economy.swap(bank.slot(0), bank.slot(limits::SLOTS - 1)).unwrap();
    }
    assert_eq!(economy.container(bank).unwrap().find("ore").unwrap()[0].0, limits::SLOTS - 1);
}

#[test]
fn too_many_for_a_million_slots_are_refused_by_counting() {
    let (mut economy, [bank]) = world([slots(limits::SLOTS).holds("3 ore")]);
    for _ in 0..MANY / 10 {
        let refusal = economy.add(bank, "10000000 ore").unwrap_err();
        assert!(matches!(refusal.cause(), Cause::NoSpace { available: 9_999_997, .. }));
    }
}

#[test]
fn a_container_grows_a_slot_at_a_time() {
    let (mut economy, [bank]) = world([slots(0)]);
    for size in 1..=MANY / 2 {
        economy.resize(bank, size, Overflow::Refuse).unwrap();
        assert_eq!(economy.add_partial(bank, "99 ore"), Ok(10));
    }
    economy.audit().unwrap();
}

#[test]
fn stacks_that_all_differ_find_their_equals() {
    let (mut economy, [bank]) = world([slots(MANY)]);
    for serial in (0..MANY / 2).chain(0..MANY / 2) {
        economy.add(bank, Amount::of("ore").data("serial", serial)).unwrap();
    }
    assert!(economy.container(bank).unwrap().stacks().all(|(_, stack)| stack.count() == 2));
    economy.audit().unwrap();
}

#[test]
fn a_heap_on_one_spot_falls_spoils_and_expires() {
    let rules = GroundRules::new().merge_radius(1).expire_seconds(150);
    let mut economy = Economy::new(kit().ground_rules(rules).build().unwrap());
    let berries = Amount::of("berry").count(10 * u64::from(MANY / 3));
    let bank = economy.spawn_container(slots(MANY).holds([berries])).unwrap();
    economy.destroy(bank).unwrap();
    economy.advance(BERRY_LIFE);
    assert_eq!(economy.ground_near(at(0), 0.0).count() as u32, (MANY / 3 * 10).div_ceil(6));
    economy.advance(150);
    assert_eq!((economy.total("berry|rot"), economy.audit()), (Ok(0), Ok(())));
}
