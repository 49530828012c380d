use haulcraft::{Gift, Topic};

use super::{at, events_of, play, world};

const HOME: &str = r#"
    robots.bot = { kind = "pet" }
    actors.ada.containers.bag = { slots = 3, holds = ["cap", "2 kit"] }
    containers.chest = { role = "storage", accepts = "log" }"#;

#[test]
fn a_section_begins_on_the_tick_that_the_fuel_falls_under_the_one_above() {
    play(
        HOME,
        r#"
        configure robot = "bot", fuel = 51
        spawn at = [15, 0], items = "log"
        wait 1
        expect robot = "bot", fuel = 50, look = "full", speed = 5, mass = 9
        wait 0.0167
        expect robot = "bot", look = "low", speed = 2, mass = 3
        wait 1
        expect robot = "bot", at = [7.083, 0], distance = 7.083"#,
    );
}

#[test]
fn breaking_drops_cargo_and_hat_and_a_repair_sets_it_to_work_again() {
    play(
        HOME,
        r#"
        give robot = "bot", actor = "ada", item = "cap"
        configure robot = "bot", fuel = 3
        spawn at = [4, 0], items = "log"
        wait 9
        expect robot = "bot", status = "broken", solid = false, light = false, at = [2, 0]
        expect ground = ["log", "cap"]
        repair robot = "bot", actor = "ada"
        expect robot = "bot", status = "working", solid = true, fuel = 100
        remove from = "ada.bag", items = "kit"
        wait 1
        repair robot = "bot", actor = "ada", error = "missing_items""#,
    );
}

#[test]
fn a_load_is_stored_with_the_very_last_fuel() {
    play(
        HOME,
        r#"
        configure robot = "bot", fuel = 4
        spawn at = [4, 0], items = "log"
        wait 9
        expect robot = "bot", status = "broken", deliveries = 1"#,
    );
}

#[test]
fn it_answers_in_the_voice_of_its_section_and_not_at_all_asleep() {
    play(
        HOME,
        r#"
        configure robot = "bot", fuel = 10
        give robot = "bot", actor = "ada", item = "kit"
        give robot = "bot", actor = "ada", item = "cap"
        give robot = "bot", actor = "ada", item = "cap", error = "missing_items"
        sleep robot = "bot"
        give robot = "bot", actor = "ada", item = "kit"
        expect cues = ["sound:refuse_low", "sound:accept_low"]"#,
    );
}

#[test]
fn a_broken_robot_declines_a_hat() {
    let mut economy = world(HOME);
    let (bot, ada) = (economy.find("bot").unwrap(), economy.find("ada").unwrap());
    economy.drown(bot, at(0, 0)).unwrap();
    assert_eq!(economy.give(bot, ada, "cap"), Ok(Gift::Declined));
}

#[test]
fn sparks_are_counted_on_from_errand_to_errand() {
    // At half wetness a spark comes every 6.5 s, and each errand takes 4.
    play(
        HOME,
        r#"
        set_wetness robot = "bot", wetness = 0.5
        set_wetness robot = "bot", wetness = 1.5, error = "invalid"
        spawn at = [10, 0], items = "log"
        wait 30
        spawn at = [10, 0], items = "log"
        wait 2.45
        expect cues = []
        wait 0.05
        expect cues = "vfx:sparks"
        wait 30
        expect robot = "bot", fuel = 88"#,
    );
}

#[test]
fn sleep_is_saved_but_is_no_part_of_the_hash() {
    let mut economy = world(HOME);
    let (bot, awake) = (economy.find("bot").unwrap(), economy.hash());
    economy.set_asleep(bot, true).unwrap();
    economy.load(&economy.save()).unwrap();
    assert!(economy.robot(bot).unwrap().is_asleep());
    assert_eq!(economy.hash(), awake);
}

#[test]
fn drowning_drops_all_where_it_was() {
    let economy = play(
        HOME,
        r#"
        give robot = "bot", actor = "ada", item = "cap"
        spawn at = [10, 0], items = "log"
        wait 3
        drown robot = "bot", to = [40, 0]
        expect robot = "bot", status = "broken", at = [40, 0], home = [40, 0], wetness = 0.75"#,
    );
    assert_eq!(Vec::from_iter(economy.ground().map(|ground| ground.at())), [at(5, 0); 2]);
}

#[test]
fn a_recharging_kind_works_on_with_no_fuel_and_charges_where_it_washes_up() {
    let world = r#"
        robot_kinds.solar = { fuel = 2, recharge = { below = 0.5, rate = 0.5 } }
        robots.bot = { kind = "solar" }
        containers.chest = { at = [5, 0], role = "storage" }
        ground = { at = [15, 0], items = "log" }"#;
    play(
        world,
        r#"
        wait 5.5
        expect robot = "bot", status = "idle", fuel = 0, deliveries = 1, why = "charging"
        wait 2.5
        expect robot = "bot", status = "charging", fuel = 1
        wait 9
        expect robot = "bot", status = "idle", fuel = 2
        drown robot = "bot", to = [9, 9]
        expect robot = "bot", status = "charging", fuel = 0"#,
    );
}

#[test]
fn each_change_of_an_errand_is_one_event() {
    let mut economy = world(HOME);
    let bot = economy.find("bot").unwrap();
    economy.subscribe([Topic::Robots, Topic::Walks]);
    economy.spawn(at(5, 0), "log").unwrap();
    economy.advance(600);
    let out = ["fuel_changed", "walk_started", "status_changed"];
    let back = ["fetched", "walk_started", "light_changed"];
    let done = ["stored", "fuel_changed", "light_changed", "status_changed"];
    assert_eq!(events_of(&mut economy, bot), [&out[..], &back, &done].concat());

    economy.give(bot, economy.find("ada").unwrap(), "cap").unwrap();
    economy.teleport(bot, at(1, 1)).unwrap();
    economy.set_wetness(bot, 1.0).unwrap();
    assert_eq!(
        events_of(&mut economy, bot),
        ["hat_changed", "stopped", "home_changed", "wetness_changed", "fuel_changed"]
    );
}

#[test]
fn a_position_can_be_read_between_ticks() {
    let mut economy = world(HOME);
    economy.spawn(at(10, 0), "log").unwrap();
    economy.advance(60);
    let (before, robot) = (economy.hash(), economy.robots().next().unwrap());
    assert_eq!(robot.at_fraction(0.6).to_array(), [5.05, 0.0, 0.0]);
    assert_eq!(economy.hash(), before);
}

/// The save of a robot in mid-walk, with one value replaced, loaded into the economy that it is of.
fn load_edited(
    pointer: &str,
    value: serde_json::Value,
) -> Result<haulcraft::Economy, haulcraft::SaveError> {
    let mut economy = world(HOME);
    economy.spawn(at(10, 0), "log").unwrap();
    economy.advance(30);
    let mut json: serde_json::Value = serde_json::from_str(&economy.save().to_json()).unwrap();
    *json.pointer_mut(pointer).unwrap() = value;
    economy.load(&haulcraft::Save::read(json.to_string().as_bytes())?).map(|_| economy)
}

#[test]
fn a_saved_robot_that_both_walks_and_waits_is_refused() {
    let error =
        load_edited("/state/robots/robots/objects/0/task/errand/until", 1.into()).unwrap_err();
    assert_eq!(error.to_string(), "the save is damaged: a robot both walks and waits");
}

#[test]
fn a_saved_robot_of_an_unknown_kind_stops_even_under_the_same_content() {
    let mut economy = load_edited("/state/robots/robots/templates/0/kind", "ore".into()).unwrap();
    let (bot, before) = (economy.find("bot").unwrap(), economy.hash());
    economy.load(&economy.save()).unwrap();
    assert_eq!((economy.why_idle(bot), economy.hash()), (Ok(haulcraft::Idleness::Inert), before));
}
