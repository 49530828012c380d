//! A later library must serve an earlier header.

use haulcraft::{EventKind, JobState, ObjectKind, RobotStatus};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::*;

#[test]
fn a_caller_that_knows_fewer_fields_gets_only_those() {
    #[repr(C)]
    #[derive(Clone, Copy)]
    struct Older {
        item: *const c_char,
        count: u64,
    }
    let economy = game(NOTHING);
    let backpack = find(economy, hc_object_kind::HC_OBJECT_CONTAINER, c"player.backpack");
    let mut slots = [Older { item: null(), count: 77 }; 3];
    let (buffer, size) = (slots.as_mut_ptr().cast(), size_of::<Older>());
    assert_eq!(given(|out| unsafe { hc_read_slots(economy, backpack, buffer, size, 2, out) }), 20);
    assert_eq!([text(slots[0].item), text(slots[1].item)], ["ore", "charm"]);
    assert_eq!(slots.map(|slot| slot.count), [50, 1, 77]);

    let player = find(economy, hc_object_kind::HC_OBJECT_ACTOR, c"player");
    let size = std::mem::offset_of!(hc_actor, max_health);
    let actor = given(|out| unsafe { hc_read_actor(economy, player, out, size) });
    assert_eq!((actor.health, actor.max_health), (5.0, 0.0));
}

#[test]
fn a_size_that_no_earlier_header_has_is_refused_and_takes_no_event() {
    let (economy, size) = (game(NOTHING), size_of::<hc_event>());
    let mut events = [hc_event::default(); 2];
    let mut drain =
        |size| unsafe { hc_drain_events(economy, events.as_mut_ptr(), size, 1, &mut 0) };
    assert_eq!([0, 1, size + 8].map(&mut drain), [HC_INVALID_ARGUMENT; 3]);
    ok(drain(size));
    assert_eq!((events[0].serial, events[0].kind), (0, hc_event_kind::HC_EVENT_CREATED));
}

/// The variants of a Rust enum that the header has no name for. Serde lists them all when it
/// meets an unknown one, and nothing else can list those of a `non_exhaustive` enum.
fn missing<T: DeserializeOwned>(unknown: Json, prefix: &str) -> Vec<String> {
    let error = serde_json::from_value::<T>(unknown).err().unwrap().to_string();
    let words = error.split_once("expected one of").unwrap().1.split('`').skip(1).step_by(2);
    let names = words.map(|word| format!("{prefix}_{} =", word.to_uppercase()));
    names.filter(|name| !include_str!("../../include/haulcraft.h").contains(name)).collect()
}

#[test]
fn every_kind_state_and_status_of_the_library_has_a_c_name() {
    let missing = [
        missing::<EventKind>(json!({ "event": "?" }), "HC_EVENT"),
        missing::<JobState>(json!("?"), "HC_JOB"),
        missing::<RobotStatus>(json!("?"), "HC_ROBOT"),
        missing::<ObjectKind>(json!("?"), "HC_OBJECT"),
    ];
    assert_eq!(missing.concat(), [""; 0]);
}
