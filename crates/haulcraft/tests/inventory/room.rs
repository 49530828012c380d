//! What `no_space` says where the container seems to have room.

use haulcraft::Command;
use haulcraft::command::{Add, MoveStack, Resize, Split};

use crate::fixture::{slots, world};

#[test]
fn no_space_says_what_took_the_room() {
    let (mut economy, [empty, full]) = world([slots(1), slots(2).holds(["9 ore", "2 herb"])]);
    let refusals: [(Command, &str); 5] = [
        (Add::new(empty, ["6 ore", "6 ore"]).into(), "has room for 10 ore, not 12"),
        (
            Add::new(empty, ["6 ore", "herb"]).into(),
            "room for 0 herb, not 1, beside the 6 other items that must fit",
        ),
        (Resize::new(full, 1).into(), "room for 0 herb, not 2, beside the 9 other items"),
        (MoveStack::new(full.slot(0)).to(full).slot(1).into(), "slot 1 of container #1 has room"),
        (Split::new(full.slot(0), 1).into(), "has no empty slot to split into"),
    ];
    for (command, words) in refusals {
        let error = economy.execute(&command).unwrap_err();
        assert_eq!(error.code(), haulcraft::ErrorCode::NoSpace);
        assert!(error.to_string().contains(words), "{error}");
    }
}
