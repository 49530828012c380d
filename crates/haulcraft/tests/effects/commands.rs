use haulcraft::command::WithinReach;
use haulcraft::scenario::{Options, Scenario};
use serde_json::{Value, json};

use super::{Game, code};

const GAME: &str = r#"
    items = { ore = {}, tonic.on_use = "ward" }
    loot.rocks.always.item = "3 ore"
    effects.ward = { kind = "shield", amount = 30, seconds = 10, cooldown = 5 }
    effects.haste = { kind = "buff", stat = "speed", multiply = 2 }
    pickups.vein = { at = [1, 0], items = "ore", trigger = "hold", hold_seconds = 2, respawn = 9 }
    pickups.far = { at = [50, 0], items = "ore", trigger = "press" }
    actors.ada = { health = 50, containers.pack.holds = "3 tonic" }
    actors.bo = { at = [40, 0], health = 50, containers.pack.holds = "tonic" }
    ground = [{ at = [1, 0], items = "tonic" }, { at = [40, 0], items = "ore" }]
"#;

#[test]
fn a_script_reaches_every_verb_and_row() {
    let steps = r#"script.steps = [
      { do = "use", actor = "ada", stack = "ada.pack/0", target = "bo" },
      { do = "damage", actor = "bo", amount = 35 },
      { do = "expect", actor = "bo", health = 45, shield = 0 },
      { do = "set_cooldown", actor = "bo", effect = "ward", seconds = 0 },
      { do = "apply", effect = "ward", user = "bo" },
      { do = "wait", seconds = 1 },
      { do = "expect", effect = "ward", actor = "bo", cooldown = 4, time_left = 9 },
      { do = "apply", effect = "haste", target = "ada" },
      { do = "expect", stat = "speed", actor = "ada", base = 3, value = 6 },
      { do = "dispel", actor = "ada" },
      { do = "expect", stat = "speed", actor = "ada", base = 3, value = 3 },
      { do = "spawn", at = [5, 5], loot = "rocks" },
      { do = "add_loot", to = "ada.pack", loot = "rocks" },
      { do = "touch_pickup", actor = "ada", pickup = "far" },
      { do = "pick_up", actor = "ada", pickup = "vein" },
      { do = "wait", seconds = 0.5 },
      { do = "expect", pickup = "vein", gone = false, progress = 0.25 },
      { do = "wait", seconds = 2.5 },
      { do = "expect", pickup = "vein", gone = true, respawns_in = 8 },
      { do = "create", pickup = "new", at = [9, 9], loot = "rocks" },
      { do = "configure", pickup = "new", at = [0, 0] },
      { do = "expect", container = "ada.pack", holds = ["2 tonic", "8 ore"] },
      { do = "expect", ground = ["tonic", "4 ore"] },
      { do = "expect", pickup = "new", gone = false },
    ]"#;
    let scenario = Scenario::from_toml(&format!("{GAME}{steps}")).unwrap();
    let mut run = scenario.start(Options::new().reload_every(7)).unwrap();
    run.finish(|_, _| {});
    let failed = run.results().iter().find(|result| !result.is_ok()).unwrap();
    assert_eq!(failed.index(), scenario.steps().len() - 1, "{failed:?}");
}

#[test]
fn a_step_with_the_wrong_keys_or_names_does_not_load() {
    for step in [
        "do = 'use', actor = 'ada'",
        "do = 'use', actor = 'ada', item = '2 tonic'",
        "do = 'pick_up', actor = 'ada', item = 'ore', pickup = 'vein'",
        "do = 'apply', effect = 'wrad'",
        "do = 'spawn', loot = 'rock'",
        "do = 'set_cooldown', actor = 'ada', seconds = 1",
    ] {
        assert!(
            Scenario::from_toml(&format!("{GAME}script.steps = [{{ {step} }}]")).is_err(),
            "{step}"
        );
    }
}

#[test]
fn queries_tell_what_the_views_do() {
    let mut game = Game::new(GAME);
    assert_eq!(
        [game.cast("ward", "ada"), game.cast("haste", "ada"), game.take("ada", "vein")],
        ["ok"; 3]
    );
    game.wait(1.0);
    let ask = |query: Value| game.query(&serde_json::from_value(query).unwrap()).unwrap();
    let timed = ask(json!({ "get": "timed_effects", "actor": "ada" }));
    assert_eq!(
        (&timed["shield"], &timed["running"][0]["seconds_left"]),
        (&json!(30.0), &json!(9.0))
    );
    assert_eq!(
        ask(json!({ "get": "effect", "actor": "ada", "effect": "haste" })),
        json!({ "cooldown": 0.0, "time_left": null })
    );
    assert_eq!(ask(json!({ "get": "stat", "actor": "ada", "stat": "speed", "base": 2 })), 4.0);
    let vein = ask(json!({ "get": "pickup", "pickup": "vein" }));
    assert_eq!(vein["holds"][0]["progress"], 0.5);
    assert_eq!(ask(json!({ "get": "pickups", "actor": "ada" })), json!([vein]));
    assert_eq!(ask(json!({ "get": "pickups" })).as_array().unwrap().len(), 2);
}

#[test]
fn a_player_uses_and_picks_up_only_what_is_theirs_or_in_reach() {
    let mut game = Game::new(GAME);
    let ada = game.id("ada");
    game.install_authority("reach", WithinReach::new(2.0));
    let mut send =
        |command: Value| code(game.execute_as(ada, &serde_json::from_value(command).unwrap()));
    for denied in [
        json!({ "do": "use", "actor": "bo", "item": "tonic" }),
        json!({ "do": "use", "actor": "ada", "stack": "bo.pack/0" }),
        json!({ "do": "use", "actor": "ada", "item": "tonic", "target": "bo" }),
        json!({ "do": "pick_up", "actor": "ada", "item": "ore" }),
        json!({ "do": "pick_up", "actor": "ada", "pickup": "far" }),
        json!({ "do": "touch_pickup", "actor": "ada", "pickup": "vein" }),
        json!({ "do": "release", "actor": "bo", "pickup": "vein" }),
        json!({ "do": "apply", "effect": "haste", "target": "ada" }),
        json!({ "do": "clear_cooldowns", "actor": "ada" }),
    ] {
        assert_eq!(send(denied.clone()), "not_allowed", "{denied}");
    }
    for allowed in [
        json!({ "do": "use", "actor": "ada", "item": "tonic" }),
        json!({ "do": "pick_up", "actor": "ada", "item": "tonic" }),
        json!({ "do": "pick_up", "actor": "ada", "pickup": "vein" }),
        json!({ "do": "release", "actor": "ada", "pickup": "vein" }),
    ] {
        assert_eq!(send(allowed.clone()), "ok", "{allowed}");
    }
}
