//! Very many stacks on the ground.

use haulcraft::defs::{GroundRules, ItemDef, Spoils};
use haulcraft::{Amount, Economy, limits};

use crate::fixture::{at, kit, slots};

#[test]
fn among_many_unlike_stacks_on_one_spot_each_finds_its_equal() {
    let content = kit().ground_rules(GroundRules::new().merge_radius(2)).build().unwrap();
    let mut economy = Economy::new(content);
    for x in [0, 1] {
        for serial in 0..300 {
            economy.spawn(at(x), Amount::of("ore").data("serial", serial)).unwrap();
        }
    }
    assert_eq!(economy.ground().count(), 300);
    assert!(economy.ground().all(|lying| lying.stack().count() == 2 && lying.at() == at(0)));
    economy.audit().unwrap();
}

#[test]
fn on_a_crowded_ground_what_spoils_falls_as_piles() {
    let egg = ItemDef::new().stack(10_000).spoils(Spoils::new().seconds(1).into("crown"));
    let mut economy = Economy::new(kit().item("egg", egg).build().unwrap());
    economy.subscribe([]);
    economy.spawn_container(slots(500).accepts("egg").holds("5000000 egg")).unwrap();
    economy.spawn(at(0), "5000000 egg").unwrap();
    economy.advance(1);
    assert_eq!(economy.total("crown"), Ok(10_000_000));
    let stacks = economy.ground().count() as u64;
    assert!((limits::SPOILED_STACKS..=limits::SPOILED_STACKS + 1000).contains(&stacks), "{stacks}");
}
