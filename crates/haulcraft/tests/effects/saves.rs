use haulcraft::save::AdjustmentKind;
use haulcraft::{Content, Economy, Save, Target};
use serde_json::Value;

use super::{Game, at};

const CONTENT: &str = r#"
    items = { herb.stack = 5, ore = {}, heart.on_pickup = "heal" }
    loot.bits.entries = [{ item = "herb", count = [1, 4] }, { item = "heart" }]
    pickup_kinds.bush = { loot = "bits", respawn = 0.7 }
    [effects]
    heal = { kind = "heal", amount = 1, cooldown = 0.9 }
    regen = { kind = "regen", amount = 1, every = 0.5, seconds = 4, stacking = "extend" }
    ward = { kind = "shield", amount = 3, seconds = 6 }
    haste = { kind = "buff", stat = "speed", add = -1, multiply = 2, seconds = 3 }
    hit = { kind = "damage", amount = 2, decorators = { kind = "conditional", chance = 0.5 } }
    aura = { kind = "cue", name = "c", decorators = { kind = "persistent_vfx", name = "A", seconds = 2 } }
    feast = { kind = "composite", effects = ["regen", "ward", "haste", "aura"] }
    east = { kind = "teleport", to = [12, 0] }
    west = { kind = "teleport", to = [9, 0] }
"#;

const WORLD: &str = r#"
    [actors]
    ada = { health = 10, max_health = 900, magnet = 2, containers.pack = { slots = 2, holds = "3 herb" } }
    bo = { health = 50, magnet = 4, containers.pack.slots = 3 }
    [pickups]
    patch = { kind = "bush", at = [3, 0] }
    vein = { at = [6, 0], items = "ore", effect = "ward", trigger = "hold", hold_seconds = 2, respawn = 1 }
    in = { at = [9, 0], effect = "east", respawn = 0 }
    out = { at = [12, 0], effect = "west", respawn = 0.3 }
"#;

/// With something of every kind under way.
fn busy() -> Game {
    let mut game = Game::new(&format!("{CONTENT}{WORLD}"));
    game.cast("feast", "ada");
    game.apply("aura", None, None).unwrap();
    game.walk("bo", 3.0);
    game.walk("ada", 6.0);
    assert_eq!(game.take("ada", "vein"), "ok");
    game.wait(0.5);
    game.spawn(at(5.0), "ore").unwrap();
    game.walk("bo", 3.5);
    game
}

fn act(game: &mut Game, mut dice: fastrand::Rng) {
    let (name, x) = (["ada", "bo"][dice.usize(..2)], f64::from(dice.u8(..5)) * 3.0);
    let (actor, pack) = (game.id(name), game.find(&format!("{name}.pack")).unwrap());
    match dice.u8(..8) {
        0 | 1 => game.walk(name, x),
        2 => _ = game.cast(["feast", "hit", "heal"][dice.usize(..3)], name),
        3 => _ = game.take(name, "vein"),
        4 => _ = game.spawn_loot(at(x), "bits"),
        5 => _ = game.remove_partial(pack, "9 herb"),
        6 => _ = game.move_stack(pack.slot(0), Target::DroppedBy(actor), None),
        _ => _ = game.dispel(actor, Some("regen")),
    }
}

#[test]
fn slicing_and_reloading_change_neither_state_nor_events() {
    for seed in 0..6 {
        let (mut plain, mut reloaded, mut dice) = (busy(), busy(), fastrand::Rng::with_seed(seed));
        for _ in 0..60 {
            let (action, ticks) = (dice.fork(), dice.u64(..70));
            act(&mut plain, action.clone());
            act(&mut reloaded, action);
            plain.advance(ticks);
            for slice in [ticks / 3, ticks - ticks / 3] {
                let (hash, save) = (reloaded.hash(), reloaded.save().to_json());
                assert!(reloaded.load(&Save::read(save.as_bytes()).unwrap()).unwrap().is_empty());
                assert_eq!(reloaded.hash(), hash);
                reloaded.advance(slice);
            }
            assert_eq!(plain.hash(), reloaded.hash(), "seed {seed}");
            let mut events = reloaded.events();
            events.retain(|event| *event != haulcraft::EventKind::Loaded);
            assert_eq!(plain.events(), events);
        }
    }
}

#[test]
fn what_the_content_lacks_is_reported_and_a_pickup_comes_back_to_life() {
    let mut game = busy();
    let (ada, patch) = (game.id("ada"), game.spot("patch"));
    let report = game
        .set_content(Content::from_toml("items = { herb = {}, ore = {}, heart = {} }").unwrap())
        .unwrap();
    for part in ["patch is kept, inert", "there is no effect \"regen\"", "a hold on vein"] {
        assert!(report.to_string().contains(part), "{part} is not in {report}");
    }
    game.wait(9.0);
    assert_eq!((game.take("bo", "patch"), game.timed_effects(ada).unwrap().len()), ("inert", 0));
    game.set_content(Content::from_toml(CONTENT).unwrap()).unwrap();
    assert!(!game.pickup(patch).unwrap().is_inert());
    assert_eq!(game.take("bo", "patch"), "ok");
}

#[test]
fn renamed_effects_keep_running_and_keep_their_pickups() {
    let mut game = busy();
    let text = format!("renames.effects.ward = 'guard'\n{}", CONTENT.replace("ward", "guard"));
    let report = game.set_content(Content::from_toml(&text).unwrap()).unwrap();
    assert!(report.iter().all(|line| line.kind() == AdjustmentKind::Renamed), "{report}");
    assert_eq!(game.time_left(game.id("ada"), "guard"), Ok(330));
    assert_eq!(game.pickup(game.spot("vein")).unwrap().effect().unwrap(), &"guard");
}

#[test]
fn another_tick_rate_keeps_every_time_in_seconds() {
    let (mut same, mut slow) = (busy(), busy());
    let content = Content::from_toml(&format!("ticks_per_second = 10\n{CONTENT}")).unwrap();
    assert_eq!(slow.set_content(content).unwrap()[0].kind(), AdjustmentKind::Rescaled);
    let seen = |game: &Game| {
        let (ada, seconds) = (game.id("ada"), |ticks| game.content().seconds(ticks));
        let back = ["patch", "vein"]
            .map(|p| game.pickup(game.spot(p)).unwrap().respawns_in().map(seconds));
        (game.health("ada"), seconds(game.time_left(ada, "feast").unwrap()), back)
    };
    for _ in 0..50 {
        same.wait(0.1);
        slow.wait(0.1);
        assert_eq!(seen(&same), seen(&slow));
    }
}

fn leaves(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(map) => map.iter().for_each(|(k, v)| leaves(v, format!("{path}/{k}"), found)),
        Value::Array(list) => {
            list.iter().zip(0..).for_each(|(v, i)| leaves(v, format!("{path}/{i}"), found))
        }
        _ => found.push(path),
    }
}

#[test]
fn a_damaged_save_is_refused_or_plays_on_without_a_panic() {
    let game = busy();
    let whole: Value = serde_json::from_str(&game.save().to_json()).unwrap();
    let mut paths = Vec::new();
    leaves(&whole["state"]["effects"], "/state/effects".into(), &mut paths);
    let stranger = game.id("bo").to_bits() + 7;
    let mut outcomes = [0, 0];
    for path in &paths {
        for bad in
            [Value::Null, 0.into(), (-1).into(), u64::MAX.into(), stranger.into(), "x".into()]
        {
            let mut damaged = whole.clone();
            *damaged.pointer_mut(path).unwrap() = bad;
            let mut economy = Economy::new(game.content().clone());
            let save = Save::read(damaged.to_string().as_bytes());
            let loads = save.is_ok_and(|save| economy.load(&save).is_ok());
            outcomes[usize::from(loads)] += 1;
            economy.advance(200);
            economy.audit().unwrap_or_else(|error| panic!("{path}: {error}"));
        }
    }
    assert!(outcomes[0] > 200 && outcomes[1] > 20, "{outcomes:?}");
}
