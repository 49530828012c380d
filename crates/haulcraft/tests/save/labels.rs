//! The names of spaces and teams do not pile up.

use haulcraft::{Container, ContainerId, Economy, ErrorCode, Position};

use crate::{content, reloaded};

fn camp(economy: &mut Economy, number: u32) -> ContainerId {
    let chest = Container::new().space(format!("dungeon{number}")).team(format!("party{number}"));
    economy.spawn_container(chest).unwrap()
}

fn come_and_go(economy: &mut Economy, numbers: std::ops::Range<u32>) {
    for number in numbers {
        let chest = camp(economy, number);
        economy.destroy(chest).unwrap();
    }
}

fn crowded() -> Economy {
    let mut economy = Economy::new(content("items.ore = {}\nrobot_kinds.k = {}"));
    come_and_go(&mut economy, 0..200);
    economy
}

#[test]
fn names_that_nothing_uses_leave_the_save_and_those_in_use_stay() {
    let mut economy = crowded();
    let chest = camp(&mut economy, 200);
    come_and_go(&mut economy, 201..5000);
    let json = economy.save().to_json();
    assert!(json.matches("dungeon").count() + json.matches("party").count() < 600);
    let chest = economy.container(chest).unwrap();
    assert_eq!(economy.space_name(chest.at().space()).unwrap(), "dungeon200");
    assert_eq!(economy.team_name(chest.team()).unwrap(), "party200");
    assert!(economy.find_space("dungeon0").is_some(), "the first names last");
}

#[test]
fn a_space_that_the_host_asked_for_lasts_until_it_is_released_and_is_then_no_other() {
    let mut economy = crowded();
    let space = economy.space("vault");
    let (mut economy, _) = reloaded(&economy, economy.content().clone());
    come_and_go(&mut economy, 200..600);
    assert_eq!(economy.find_space("vault"), Some(space));
    economy.release_space(space);
    come_and_go(&mut economy, 600..1000);
    let refusal = economy.spawn(Position::default().in_space(space), "ore").unwrap_err();
    assert_eq!((economy.space_name(space), refusal.code()), (None, ErrorCode::Invalid));
}

#[test]
fn neither_a_reload_nor_a_refusal_changes_when_names_are_forgotten() {
    let send = |economy: &mut Economy, verb: &str, space: &str| {
        let text = format!(r#"{{"do": "{verb}", "robot": "r", "to": [0, 0], "space": "{space}"}}"#);
        economy.execute(&haulcraft::Command::from_json(&text).unwrap())
    };
    let mut economy = crowded();
    economy.spawn_robot(haulcraft::Robot::named("r").kind("k")).unwrap();
    let mut twin = economy.clone();
    for number in 0..400 {
        send(&mut twin, "set_down", "nowhere").unwrap_err();
        for each in [&mut economy, &mut twin] {
            send(each, "teleport", &format!("floor{number}")).unwrap();
        }
        if number % 25 == 0 {
            twin = reloaded(&twin, twin.content().clone()).0;
        }
        assert_eq!(twin.hash(), economy.hash());
    }
    assert_eq!(economy.find_space("floor0"), None);
}

#[test]
fn an_export_takes_a_late_name_along() {
    let (mut here, mut there) = (crowded(), crowded());
    let chest = camp(&mut here, 900);
    let imported = there.import(&here.export([chest]).unwrap()).unwrap();
    let team = there.container(imported.handle(chest).unwrap()).unwrap().team();
    assert_eq!(there.team_name(team).unwrap(), "party900");
}
