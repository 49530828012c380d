//! Random content. The names are fixed and the rules behind them are not, so that any command fits
//! any content, and any content is a hot reload of any other.

use serde_json::{Value as Json, json};

use super::dice::{Dice, tidy, with};
use super::objects;

pub const RECIPES: &str = "r0 r1 r2 r3 r4 r5";
pub const EFFECTS: &str = "e0 e1 e2 e3 e4 e5 combo";
pub const STATIONS: &str = "forge forge loom";
const BULK: &str = "iron copper coal log plank milk berry";
/// No recipe uses these up, so instant recipes, which make only these, form no loop.
const PRODUCTS: &str = "gear pick cap pouch droid potion";
const ODDMENTS: &str = "heart rot bucket crown satchel";
pub const ITEMS: [&str; 3] = [BULK, PRODUCTS, ODDMENTS];

pub fn item(dice: &Dice) -> &'static str {
    match dice.range(0, 9) {
        0..=5 => dice.word(BULK),
        6..=8 => dice.word(PRODUCTS),
        _ => dice.word(ODDMENTS),
    }
}

/// Some of one item.
pub fn amount(dice: &Dice) -> Json {
    let item = item(dice);
    let count = dice.range(1, if BULK.contains(item) { 12 } else { 2 });
    match dice.range(0, 11) {
        0 => json!({ "item": item, "count": count, "data": { "grade": dice.range(1, 2) } }),
        1 => json!({ "item": "pick", "durability": dice.range(1, 3) }),
        _ => format!("{count} {item}").into(),
    }
}

/// Some of an item, a tag or alternatives.
pub fn selection(dice: &Dice) -> Json {
    let what = if dice.percent(30) { dice.word("#ore #wood coal|log") } else { dice.word(BULK) };
    format!("{} {what}", dice.range(1, 4)).into()
}

pub fn content(dice: &Dice) -> Json {
    let named = |names: &str, make: &dyn Fn() -> Json| {
        Json::from_iter(names.split(' ').map(|name| (name, make())))
    };
    let combo = json!({ "kind": "composite", "effects": ["e0", dice.word("e1 e2 e3")] });
    tidy(json!({
        "ticks_per_second": dice.pick(&[7, 20, 60]),
        "dispatch_per_tick": dice.maybe(25, dice.range(1, 2)),
        "items": items(dice),
        "recipes": named(RECIPES, &|| recipe(dice)),
        "crafting": {
            "cap": dice.maybe(25, dice.range(2, 5)),
            "oldest_first": dice.maybe(30, true),
            "escrow_ages": dice.maybe(30, true),
        },
        "stations": { "forge": { "cap": dice.maybe(40, dice.range(1, 3)) } },
        "routes": [dice.maybe(50, json!({ "station": "forge", "container": dice.word("belt c0") }))],
        "modifiers": dice.list(0, 1, || modifier(dice)),
        "effects": with(named("e0 e1 e2 e3 e4 e5", &|| effect(dice)), json!({ "combo": combo })),
        "loot": { "chest": {
            "rolls": [1, 2],
            "entries": dice.list(1, 3, || json!({ "item": item(dice), "count": [1, 3] })),
        } },
        "container_kinds": { "crate": objects::container(dice) },
        "bench_kinds": { "mill": {
            "station": dice.word(STATIONS),
            "containers": { "input": { "slots": dice.range(2, 6) }, "output": objects::container(dice) },
        } },
        "robot_kinds": {
            "hauler": with(robot_kind(dice), json!({ "item": "droid" })),
            "drone": robot_kind(dice),
        },
        "ground_rules": {
            "merge_radius": dice.maybe(40, dice.seconds(3)),
            "expire_seconds": dice.maybe(30, dice.seconds(60)),
        },
    }))
}

/// Content for a hot reload: other rules, and some names gone.
pub fn successor(dice: &Dice) -> Json {
    let names = "plank berry pick pouch droid coal r0 r1 e0 e4 chest crate mill hauler drone";
    let gone = names.split(' ').filter(|_| dice.percent(12));
    let text =
        gone.fold(content(dice).to_string(), |text, name| text.replace(name, &format!("{name}_2")));
    // Keys such as `on_pickup` must stay as they are.
    serde_json::from_str(&text.replace("pick_2up", "pickup")).unwrap_or_default()
}

fn items(dice: &Dice) -> Json {
    let sized = |more: Json| {
        let size = dice.pick(&[json!([1, 2]), json!([2, 2]), json!(["##", "#."])]);
        with(
            json!({ "weight": dice.maybe(70, dice.seconds(2)), "size": dice.maybe(25, size) }),
            more,
        )
    };
    let bulk = |more| sized(with(json!({ "stack": dice.pick(&[1, 3, 5, 10, 20, 99]) }), more));
    let spoils = |into| dice.maybe(70, json!({ "seconds": dice.seconds(40), "into": into }));
    let worn = || dice.maybe(40, dice.word(EFFECTS));
    let inside = || {
        json!({
            "slots": dice.range(1, 4),
            "max_weight": dice.maybe(30, dice.range(2, 20)),
            "spoil_rate": dice.maybe(30, dice.pick(&[0.0, 0.5, 2.0])),
        })
    };
    json!({
        "iron": bulk(json!({ "tags": "ore" })),
        "copper": bulk(json!({ "tags": ["ore", dice.maybe(20, "no_haul")] })),
        "coal": bulk(json!({ "fuel": dice.seconds(8), "remainder": dice.maybe(20, "rot") })),
        "log": bulk(json!({ "tags": "wood", "fuel": dice.maybe(50, dice.seconds(2)) })),
        "plank": bulk(json!({ "tags": "wood" })),
        "milk": bulk(json!({ "remainder": "bucket", "spoils": spoils(dice.maybe(70, "berry")) })),
        "berry": bulk(json!({ "spoils": spoils(dice.maybe(70, "rot")), "on_use": dice.word(EFFECTS) })),
        "rot": bulk(json!({})),
        "bucket": bulk(json!({})),
        "gear": bulk(json!({})),
        "potion": bulk(json!({ "on_use": dice.word(EFFECTS) })),
        "heart": bulk(json!({ "on_pickup": dice.word(EFFECTS) })),
        "pick": sized(json!({ "durability": dice.range(3, 9), "equip": "hand", "on_equip": worn() })),
        "cap": sized(json!({ "stack": dice.range(1, 2), "equip": "head", "on_equip": worn() })),
        "crown": sized(json!({ "equip": "head", "tags": "open_top", "spoils": spoils("cap".into()) })),
        "pouch": sized(json!({ "container": inside(), "equip": dice.maybe(30, "head") })),
        "satchel": sized(json!({ "container": inside(), "spoils": spoils("rot".into()) })),
        "droid": sized(json!({ "stack": dice.range(1, 3) })),
    })
}

fn recipe(dice: &Dice) -> Json {
    let instant = dice.percent(25);
    let output = || {
        let item = if instant { dice.word(PRODUCTS) } else { item(dice) };
        json!({ "item": item, "count": dice.range(1, 3), "chance": dice.maybe(20, 0.5) })
    };
    let tool = json!({ "item": "pick", "wear": dice.range(0, 3) });
    let mut recipe = json!({
        "station": dice.maybe(50, dice.word(STATIONS)),
        "seconds": if instant { 0.0 } else { 0.5 + dice.seconds(4) },
        "inputs": dice.list(1, 2, || selection(dice)),
        "tools": dice.maybe(25, json!([tool])),
        "outputs": dice.list(1, 2, output),
        "cost": dice.maybe(30, json!({ "gold": dice.range(1, 5) })),
        "level": dice.maybe(10, 1),
        "cooldown": dice.maybe(15, dice.seconds(5)),
        "locked": dice.maybe(10, true),
    });
    if !instant && dice.percent(15) {
        recipe["inputs"] = json!([dice.word("pouch pouch satchel pick berry"), selection(dice)]);
        recipe["outputs"] = json!([{ "item": dice.word("satchel pouch pick"), "keeps": true }]);
    }
    recipe
}

pub fn modifier(dice: &Dice) -> Json {
    let factor = || dice.maybe(50, dice.pick(&[0.5, 0.75, 1.3, 2.0]));
    json!({ "recipe": dice.maybe(30, dice.word(RECIPES)), "time": factor(), "cost": factor(), "output": factor() })
}

fn effect(dice: &Dice) -> Json {
    let (size, seconds) = (dice.range(1, 30), dice.seconds(10));
    let lasting = json!({ "seconds": seconds, "stacking": dice.word("refresh extend stack") });
    let core = match dice.range(0, 9) {
        0 => json!({ "kind": "heal", "amount": size }),
        1 => json!({ "kind": "damage", "amount": size }),
        2 => with(lasting, json!({ "kind": "shield", "amount": size })),
        3 => with(lasting, json!({ "kind": "regen", "amount": size, "every": dice.seconds(2) })),
        4 => with(lasting, json!({ "kind": "buff", "stat": "speed", "multiply": 1.5 })),
        5 => json!({ "kind": "give", "items": dice.word(BULK), "loot": dice.maybe(30, "chest") }),
        // Gold is left to crafting, so that the auditor can account for every coin of it.
        6 => json!({ "kind": "currency", "wallet": { "gems": dice.pick(&[-2, 3]) } }),
        7 => json!({ "kind": "teleport", "to": dice.point(), "space": dice.maybe(10, "cave") }),
        8 => json!({ "kind": "dispel" }),
        _ => json!({ "kind": "cue", "name": "flash" }),
    };
    let decorator = || {
        let link = match dice.range(0, 4) {
            0 => json!({ "kind": "sound", "name": "ping", "when": dice.word("before after") }),
            1 => json!({ "kind": "persistent_vfx", "name": "glow", "seconds": dice.seconds(5) }),
            2 => json!({ "kind": "conditional", "chance": 0.5 }),
            3 => json!({ "kind": "conditional", "health_below": 0.8, "otherwise": "refuse" }),
            _ => json!({ "kind": "conditional", "has_tag": "hero" }),
        };
        with(link, json!({ "priority": dice.range(0, 2) }))
    };
    let rules = json!({
        "cooldown": dice.maybe(40, dice.seconds(5)),
        "needs_health": dice.maybe(20, false),
        "decorators": dice.list(0, 2, decorator),
    });
    with(core, rules)
}

fn robot_kind(dice: &Dice) -> Json {
    let kind = json!({
        "slots": dice.range(1, 3),
        "radius": dice.pick(&[4, 8, 15, 15]),
        "speed": 1.0 + dice.seconds(8),
        "pickup_seconds": dice.maybe(60, dice.seconds(1)),
        "store_seconds": dice.maybe(60, dice.seconds(1)),
        "patience": dice.maybe(60, dice.seconds(10)),
        "repair_with": dice.maybe(60, "gear"),
        "navigation": dice.maybe(20, "straight"),
        "works": dice.maybe(60, dice.pick(&[json!("forge"), json!(["forge", "loom"])])),
        "work_speed": dice.maybe(30, dice.pick(&[0.4, 3.0])),
        "mixed": dice.maybe(35, true),
        "max_weight": dice.maybe(20, dice.range(1, 12)),
        "shortest_trip": dice.maybe(30, true),
    });
    let tank = json!({
        "fuel": 2.0 + dice.seconds(60),
        "sections": dice.maybe(60, json!([
            { "from": 0.5, "speed": 6, "look": "bright" },
            { "from": 0, "speed": 2.5, "look": "dim", "voice": "low" },
        ])),
        "recharge": dice.maybe(50, json!({ "below": 0.3, "until": 0.9, "rate": 1.0 + dice.seconds(9) })),
    });
    with(kind, dice.maybe(60, tank))
}
