//! The event queue.

use haulcraft::{Container, Economy, Event, EventKind, Topic};
use serde_json::{from_str, from_value, json};

use crate::fixture::{BERRY_LIFE, slots, world};

fn kinds(economy: &mut Economy) -> Vec<EventKind> {
    economy.drain_events().map(|event| event.kind().clone()).collect()
}

#[test]
fn an_event_and_its_kind_are_read_back_as_they_are_written() {
    let (mut economy, [bag]) = world([slots(2)]);
    economy.subscribe(Topic::ALL.iter().copied());
    economy.add(bag, "sword").unwrap();
    economy.set_durability(bag.slot(0), 5).unwrap();
    economy.remove(bag, "sword").unwrap();
    let events = Vec::from_iter(economy.drain_events());
    assert!(events.len() > 4, "{events:?}");
    for event in events {
        assert_eq!(from_value::<EventKind>(json!(event.kind())).unwrap(), *event.kind());
        assert_eq!(from_value::<Event>(json!(event)).unwrap(), event);
    }
}

#[test]
fn an_event_may_have_more_keys_and_may_lack_only_optional_ones() {
    let read = |text| from_str::<EventKind>(text).map_err(|error| error.to_string());
    let bare = read(r#"{ "newer": 1, "event": "hat_changed" }"#);
    assert!(matches!(bare, Ok(EventKind::HatChanged { item: None, .. })), "{bare:?}");
    let in_order = read(r#"["resized", 3]"#);
    assert!(matches!(in_order, Ok(EventKind::Resized { slots: 3, .. })), "{in_order:?}");
    for (text, cause) in [
        (r#"{ "event": "resized" }"#, "missing field `slots`"),
        (r#"{ "slots": 3 }"#, "missing field `event`"),
        (r#"{ "event": "resized", "slots": 3, "slots": 4 }"#, "duplicate field `slots`"),
        (r#"{ "event": "resized", "slots": "3" }"#, "expected u32"),
        (r#"{ "event": "resised" }"#, "unknown variant `resised`"),
        ("3", "expected an event"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}: {:?}", read(text));
    }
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
