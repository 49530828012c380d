//! The names of the world's objects, and random fields for each kind.

use serde_json::{Value as Json, json};

use super::content::{EFFECTS, STATIONS, amount, item, selection};
use super::dice::{Dice, with};

pub const CHESTS: &str = "c0 c1 c2 c3 c4";
/// The chest in which jobs are made to wait for room.
pub const JAM: &str = "jam";
pub const ACTORS: &str = "ann bob";
pub const BENCHES: &str = "b0 b1";
pub const ROBOTS: &str = "x0 x1 x2";
pub const PICKUPS: &str = "p0 p1";
pub const KINDS: [(&str, &str); 5] = [
    ("container", CHESTS),
    ("actor", ACTORS),
    ("bench", BENCHES),
    ("robot", ROBOTS),
    ("pickup", PICKUPS),
];

/// Any container: in the world, an actor's, a bench's, a robot's, or the inside of an item.
pub fn reference(dice: &Dice) -> String {
    match dice.range(0, 19) {
        0..=8 => dice.word(CHESTS).into(),
        9..=13 => format!("{}.{}", dice.word(ACTORS), dice.word("backpack backpack backpack belt")),
        14..=17 => format!("{}.{}", dice.word(BENCHES), dice.word("input output")),
        18 => format!("{}.{}", dice.word(ROBOTS), dice.word("cargo cargo hat")),
        _ => format!("{}/{}", dice.word("c0 ann.backpack"), dice.range(0, 1)),
    }
}

pub fn place(dice: &Dice) -> Json {
    json!({
        "at": dice.point(),
        "space": dice.maybe(3, "cave"),
        "team": dice.maybe(10, dice.word("red blue")),
    })
}

pub fn container(dice: &Dice) -> Json {
    let shape = match dice.range(0, 11) {
        0 | 1 => json!({ "grid": [dice.range(2, 4), dice.range(2, 4)] }),
        2 => json!({ "slots": dice.range(2, 5), "slot_accepts": { "0": "#ore", "1": item(dice) } }),
        _ => json!({ "slots": dice.range(1, 10) }),
    };
    let rules = json!({
        "max_weight": dice.maybe(20, dice.range(5, 60)),
        "accepts": dice.maybe(10, json!(["#ore", "#wood", item(dice), item(dice)])),
        "limits": dice.maybe(15, selection(dice)),
        "spoil_rate": dice.maybe(15, dice.pick(&[0.0, 0.3, 2.0])),
        "role": dice.maybe(75, dice.word("storage storage storage storage provider private outlet")),
        "wants": dice.maybe(30, dice.list(1, 2, || selection(dice))),
        "priority": dice.maybe(20, dice.range(0, 2)),
        "rules": dice.maybe(6, "picky"),
        "rank": dice.maybe(40, dice.pick(&[-1, 0, 1, 2])),
        "refill_below": dice.maybe(20, dice.pick(&[0.0, 0.3, 0.6])),
    });
    with(shape, rules)
}

fn actor(dice: &Dice) -> Json {
    let belt =
        if dice.percent(40) { json!({ "equip": ["head", "hand"] }) } else { container(dice) };
    json!({
        "health": dice.maybe(85, dice.range(20, 100)),
        "level": dice.maybe(70, 1),
        "tags": dice.maybe(50, "hero"),
        "wallet": { "gold": dice.range(0, 200) },
        "magnet": dice.maybe(25, dice.seconds(4)),
        "containers": { "backpack": container(dice), "belt": dice.maybe(80, belt) },
    })
}

fn bench(dice: &Dice) -> Json {
    let link = || if dice.percent(25) { reference(dice).into() } else { container(dice) };
    let fire = json!({ "slots": 2, "wants": dice.maybe(70, "3 coal") });
    let parts = match dice.percent(30) {
        true => json!({ "kind": "mill" }),
        false => json!({ "station": dice.word(STATIONS), "input": link(), "output": link() }),
    };
    let pace = json!({
        "fuel": dice.maybe(30, fire),
        "cap": dice.maybe(40, dice.range(1, 3)),
        "staffed": dice.maybe(35, dice.percent(80)),
        "speed": dice.maybe(30, dice.pick(&[0.0, 0.3, 1.0, 2.5])),
    });
    with(parts, pace)
}

fn robot(dice: &Dice) -> Json {
    json!({
        "kind": dice.word("hauler hauler drone"),
        "navigation": dice.maybe(30, dice.word("grid grid straight host maze")),
        "enabled": dice.maybe(40, dice.percent(85)),
        "slots": dice.maybe(15, dice.range(1, 3)),
        "radius": dice.maybe(15, dice.range(3, 15)),
        "fuel": dice.maybe(15, dice.seconds(30)),
    })
}

fn pickup(dice: &Dice) -> Json {
    let gift = match dice.range(0, 3) {
        0 | 1 => json!({ "effect": dice.word(EFFECTS) }),
        2 => json!({ "items": [amount(dice)] }),
        _ => json!({ "loot": "chest" }),
    };
    let trigger = match dice.word("contact press hold") {
        "hold" => json!({ "trigger": "hold", "hold_seconds": dice.seconds(2) }),
        trigger => json!({ "trigger": trigger }),
    };
    let reach = json!({
        "radius": dice.range(1, 7),
        "respawn": dice.maybe(85, 0.5 + dice.seconds(6)),
        "has_tag": dice.maybe(15, "hero"),
    });
    with(with(gift, trigger), reach)
}

/// All the fields of a new object of that kind.
pub fn fields(dice: &Dice, kind: &str) -> Json {
    let own = match kind {
        "container" if dice.percent(15) => json!({ "kind": "crate" }),
        "container" => container(dice),
        "actor" => actor(dice),
        "bench" => bench(dice),
        "robot" => robot(dice),
        _ => pickup(dice),
    };
    with(own, place(dice))
}

pub fn create(dice: &Dice, kind: &str, name: &str) -> Json {
    with(fields(dice, kind), json!({ "do": "create", kind: name }))
}

/// A few of the fields of an object.
pub fn configure(dice: &Dice, kind: &str, object: Json) -> Json {
    let mut changes = fields(dice, kind);
    changes.as_object_mut().into_iter().for_each(|all| all.retain(|_, _| dice.percent(35)));
    with(changes, json!({ "do": "configure", kind: object }))
}

pub fn map(dice: &Dice) -> Json {
    let walls = dice.range(5, 30);
    let row = || String::from_iter((0..10).map(|_| if dice.percent(walls) { '@' } else { '.' }));
    json!({ "do": "set_map", "rows": dice.maybe(60, dice.list(10, 10, || row().into())) })
}
