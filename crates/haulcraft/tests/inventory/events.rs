//! The event queue.

use haulcraft::{Container, Economy, EventKind, Topic};

use crate::fixture::{BERRY_LIFE, slots, world};

fn kinds(economy: &mut Economy) -> Vec<EventKind> {
    economy.drain_events().map(|event| event.kind().clone()).collect()
}

#[test]
fn only_putting_on_and_taking_off_are_equipment_events() {
    let equipment = Container::new().equip(["hand", "quiver"]).holds("9 arrow");
    let (mut economy, [bag, worn]) = world([slots(2).limits("4 arrow").holds("sword"), equipment]);
    economy.subscribe([Topic::Items]);
    kinds(&mut economy);
    economy.swap(bag.slot(0), worn.slot(0)).unwrap();
    assert!(
        matches!(&kinds(&mut economy)[..], [EventKind::Equipped { slot, .. }] if *slot == "hand")
    );

    economy.set_durability(worn.slot(0), 5).unwrap();
    economy.sort(worn).unwrap();
    assert_eq!(economy.quick_transfer(worn.slot(1), bag), Ok(4));
    assert_eq!(kinds(&mut economy), []);

    economy.set_durability(worn.slot(0), 0).unwrap();
    assert!(kinds(&mut economy).iter().any(|kind| matches!(kind, EventKind::Unequipped { .. })));
}

#[test]
fn an_event_has_its_tick_and_object_and_only_chosen_topics_queue() {
    let (mut economy, [bag]) = world([slots(1).holds("3 berry")]);
    economy.subscribe([Topic::Items]);
    kinds(&mut economy);
    economy.advance(10 * BERRY_LIFE);
    let [event] = &economy.drain_events().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((event.tick(), event.object()), (BERRY_LIFE, Some(bag.into())));
    assert!(matches!(event.kind(), EventKind::Spoiled { count: 3, .. }));
}

#[test]
fn a_full_queue_reports_how_many_it_lost_and_the_revision_still_moves() {
    let (mut economy, [bag]) = world([slots(9)]);
    kinds(&mut economy);
    economy.set_event_capacity(2);
    economy.add(bag, "50 ore").unwrap();
    let revision = economy.container(bag).unwrap().revision();
    economy.add(bag, "99 ore").unwrap_err();
    economy.add(bag, "ore").unwrap();
    assert_ne!(economy.container(bag).unwrap().revision(), revision);
    assert!(matches!(kinds(&mut economy)[..], [_, _, EventKind::Overflow { dropped: 4, .. }]));
    assert_eq!(kinds(&mut economy), []);
}
