//! What a newcomer guesses works, and what a newcomer gets wrong is explained.

use haulcraft::prelude::*;
use haulcraft::seams::{SeamKind, StraightLine};
use haulcraft::{Command, Outcome, Pickup, Query, Trigger};
use serde_json::json;

fn game() -> (Economy, ActorId, ContainerId) {
    let content = Content::from_toml(
        r#"
        items.ore = { name = "Iron Lump", tags = "material", weight = 1 }
        items.log = {}
        items.cap = { equip = "head" }
        container_kinds.bin = { accepts = "ore", max_weight = 2 }
        "#,
    );
    let mut economy = Economy::new(content.unwrap());
    let gear = Container::new().equip(["hand", "head"]).holds("cap");
    let ada = Actor::named("ada").container("backpack", 4).container("gear", gear);
    let ada = economy.spawn_actor(ada).unwrap();
    let backpack = economy.find("ada.backpack").unwrap();
    (economy, ada, backpack)
}

#[test]
fn the_economy_can_be_read_and_changed_while_its_events_are_handled() {
    let (mut economy, _, backpack) = game();
    economy.drain_events().for_each(drop);
    economy.add(backpack, ("ore", 3)).unwrap();
    let mut twin = economy.clone();
    let (mut drained, mut visited) = (Vec::new(), Vec::new());
    for event in economy.drain_events() {
        drained.push(economy.event_text(&event));
        economy.add(backpack, "log").unwrap();
    }
    twin.for_each_event(|twin, event| visited.push(twin.event_text(&event)));
    assert_eq!((drained.len(), &drained), (1, &visited));
    assert_eq!((economy.drain_events().len(), twin.drain_events().len()), (1, 0));
}

#[test]
fn coordinates_stand_for_a_position_and_are_checked_like_one() {
    let (mut economy, ada, _) = game();
    economy.move_actor(ada, [3, 4]).unwrap();
    let at = economy.actor(ada).unwrap().at();
    assert_eq!((at.x(), at.y(), at.z()), (3.0, 4.0, 0.0));
    let hash = economy.hash();
    assert_eq!(economy.spawn([f64::NAN, 0.0], "ore").unwrap_err().code(), ErrorCode::Invalid);
    assert_eq!(economy.hash(), hash);
}

#[test]
fn an_item_is_found_by_name_or_id_and_a_foreign_id_does_not_panic() {
    let (economy, ..) = game();
    let ore = economy.content().item(" ORE").unwrap();
    assert_eq!(economy.content()[ore.id()].title(), "Iron Lump");
    let other = Content::from_toml("items.one = {}").unwrap();
    assert!(other[ore.id()].is_placeholder());
    assert_eq!(other.item(ore.id()).unwrap_err().code(), ErrorCode::Invalid);
}

#[test]
fn an_equipment_slot_is_read_by_its_name() {
    let (economy, ..) = game();
    let gear = economy.container(economy.find("ada.gear").unwrap()).unwrap();
    assert_eq!(gear.equipped("Head").map(|stack| stack.count()), Some(1));
    assert_eq!((gear.equipped("hand"), gear.equipped("tail")), (None, None));
}

#[test]
fn a_missed_name_says_what_was_probably_meant() {
    let (mut economy, ada, backpack) = game();
    let mut add = |what: &str| economy.add(backpack, what).unwrap_err().to_string();
    assert!(add("material").ends_with("did you mean \"#material\"?"));
    assert!(add("Iron lump").ends_with("did you mean \"ore\"?"));
    assert!(add("3 log, 2 ore").ends_with("one text is one amount"));
    let miss = economy.find::<ContainerId>("ada").unwrap_err();
    assert_eq!(miss.code(), ErrorCode::UnknownContainer);
    assert!(miss.to_string().contains("that is an actor"), "{miss}");
    economy.add(backpack, "log").unwrap();
    let unusable = economy.use_item(ada, "log", None).unwrap_err();
    assert_eq!(format!("{unusable:?}"), "not_usable: log has no `on_use` effect");
}

#[test]
fn a_mistyped_verb_or_key_in_json_gets_the_nearest_spelling() {
    let help = |text| Command::from_json(text).unwrap_err().to_string();
    assert!(help(r#"{"do": "carft"}"#).ends_with("did you mean \"craft\"?"));
    assert!(help(r#"{"do": "add", "to": "a", "itms": "b"}"#).ends_with("mean \"items\"?"));
    assert!(help(r#"{"do": "create", "actor": "a", "helth": 1}"#).ends_with("mean \"health\"?"));
    assert!(help(r#"{"do": "#).contains("line 1"));
    let query = Query::from_json(r#"{"get": "Hash"}"#).unwrap_err();
    assert!(query.to_string().ends_with("did you mean \"hash\"?"));
}

#[test]
fn unset_lifts_a_rule_that_a_kind_or_a_setting_gave_and_a_save_keeps_that() {
    let (mut economy, ..) = game();
    let bin = economy.spawn_container(Container::named("bin").kind("bin").limits("ore")).unwrap();
    let refusal =
        |economy: &mut Economy, what: &str| economy.add(bin, what).err().map(|e| e.code());
    assert_eq!(refusal(&mut economy, "log"), Some(ErrorCode::NotAccepted));
    let lift = r#"{"do": "configure", "container": "bin", "unset": ["accepts", "limits"]}"#;
    economy.execute(&Command::from_json(lift).unwrap()).unwrap();
    economy.load(&economy.save()).unwrap();
    assert_eq!(refusal(&mut economy, "log"), None);
    assert_eq!(refusal(&mut economy, "3 ore"), Some(ErrorCode::TooHeavy));

    economy.configure_container(bin, Container::new().accepts("cap")).unwrap();
    assert_eq!(refusal(&mut economy, "log"), Some(ErrorCode::NotAccepted));
    let seen =
        economy.query(&Query::from_json(r#"{"get": "container", "container": "bin"}"#).unwrap());
    let seen = seen.unwrap();
    assert_eq!((&seen["kind"], &seen["limits"]), (&json!("bin"), &json!([])));
    let slip = economy.configure_container(bin, Container::new().unset("slots")).unwrap_err();
    assert_eq!(slip.code(), ErrorCode::Invalid);
}

#[test]
fn a_priority_without_wants_is_a_warning() {
    let content = Content::from_toml("items.ore = {}").unwrap();
    let warnings =
        |chest| haulcraft::defs::WorldDef::new().container("a", chest).check(&content).len();
    assert_eq!(warnings(Container::new().priority(9)), 1);
    assert_eq!(warnings(Container::new().priority(9).wants("ore")), 0);
}

#[test]
fn releasing_without_a_pickup_lets_go_of_all() {
    let (mut economy, ada, backpack) = game();
    for _ in 0..2 {
        let vein = Pickup::new().items("ore").trigger(Trigger::Hold).hold_seconds(1);
        let vein = economy.spawn_pickup(vein).unwrap();
        economy.take_pickup(ada, vein).unwrap();
    }
    let mut release = |rest: &str| {
        let text = format!(r#"{{"do": "release", "actor": "ada"{rest}}}"#);
        economy.execute(&Command::from_json(&text).unwrap()).unwrap()
    };
    let answers = [r#", "item": "ore""#, "", ""].map(&mut release);
    assert_eq!(answers, [false, true, false].map(Outcome::Accepted));
    economy.advance(120);
    assert!(economy.container(backpack).unwrap().is_empty());
}

#[test]
fn seams_of_every_kind_can_be_listed() {
    let (mut economy, ..) = game();
    economy.install_navigator("fly", StraightLine);
    economy.install_authority("reach", haulcraft::command::WithinReach::new(1.0));
    let listed = [SeamKind::Navigator, SeamKind::Authority, SeamKind::Router]
        .map(|kind| Vec::from_iter(economy.installed(kind).into_iter().map(|name| name.as_str())));
    assert_eq!(listed, [vec!["fly"], vec!["reach"], vec![]]);
}

#[test]
fn a_map_event_names_its_space_and_cell_plainly() {
    let (mut economy, ..) = game();
    for text in [
        r#"{"do": "set_map", "rows": [".."], "space": "cave"}"#,
        r#"{"do": "set_cell", "at": [1, 0], "space": "cave", "blocked": true}"#,
        r#"{"do": "set_map", "rows": [".."]}"#,
    ] {
        economy.execute(&Command::from_json(text).unwrap()).unwrap();
    }
    let events = Vec::from_iter(economy.drain_events().map(|event| economy.event_json(&event)));
    let [.., wall, main] = &events[..] else { panic!("{events:?}") };
    assert_eq!(
        json!([wall["space"], wall["cell"], wall["blocked"]]),
        json!(["cave", [1, 0], true])
    );
    assert_eq!((&main["event"], main.get("space")), (&json!("map_changed"), None));
}
