//! Commands that name things, and so need no look at the state. Each card is a few that belong
//! together, such as the inputs of a craft and then the craft.

use serde_json::{Value as Json, json};

use super::content::{EFFECTS, ITEMS, RECIPES, STATIONS, amount, item, modifier, selection};
use super::dice::{Dice, with};
use super::objects::{self, ACTORS, BENCHES, CHESTS, JAM, KINDS, PICKUPS, ROBOTS, reference};
use crate::seams::SWITCHES;

pub type Suit = fn(&Dice, &Json) -> Vec<Json>;

pub const SUITS: [Suit; 9] =
    [inventory, stacks, crafts, requests, jobs, effects, robots, lifecycle, litter];

/// No seed is without these.
pub const STAPLES: [Suit; 3] = [lifecycle, litter, crafts];

fn add(to: &str, items: Json) -> Json {
    json!({ "do": "add", "to": to, "items": items, "partial": true })
}

fn clear(container: &str) -> Json {
    let items = Vec::from_iter(
        ITEMS.iter().flat_map(|names| names.split(' ')).map(|item| format!("99 {item}")),
    );
    json!({ "do": "remove", "from": container, "items": items, "partial": true })
}

/// Some of what it takes for a recipe to be accepted, with `source` as its container.
fn prepare(dice: &Dice, recipe: &Json, bench: &str, source: &str) -> Vec<Json> {
    let refit = source.starts_with(bench) && recipe.get("station").is_some();
    let steps = [
        (25, Some(clear(source))),
        (
            80,
            refit.then(
                || json!({ "do": "configure", "bench": bench, "station": recipe["station"] }),
            ),
        ),
        (85, Some(add(source, supplies(recipe)))),
    ];
    steps.into_iter().filter_map(|(chance, step)| step.filter(|_| dice.percent(chance))).collect()
}

fn hand(actor: &str, item: &str) -> Json {
    add(&format!("{actor}.backpack"), item.into())
}

fn litter(dice: &Dice, _: &Json) -> Vec<Json> {
    let spawn = json!({ "do": "spawn", "items": [amount(dice)], "loot": dice.maybe(5, "chest") });
    vec![with(spawn, objects::place(dice))]
}

fn inventory(dice: &Dice, _: &Json) -> Vec<Json> {
    if dice.percent(6) {
        return vec![clear(&reference(dice))];
    }
    let steps = |count| dice.list(count, count, || transfer(dice));
    vec![if dice.percent(8) { json!({ "do": "all", "steps": steps(3) }) } else { transfer(dice) }]
}

fn transfer(dice: &Dice) -> Json {
    let (a, b, partial) = (reference(dice), reference(dice), dice.percent(65));
    let some = || dice.list(1, 2, || if dice.percent(50) { selection(dice) } else { amount(dice) });
    match dice.range(0, 19) {
        0..=4 => {
            let items = dice.list(1, 2, || amount(dice));
            json!({ "do": "add", "to": a, "items": items, "partial": partial })
        }
        5..=8 => json!({ "do": "remove", "from": [a, b], "items": some(), "partial": partial }),
        9..=12 => json!({ "do": "move", "from": a, "to": b, "items": some(), "partial": partial }),
        13 => json!({ "do": "take_all", "from": a, "to": b }),
        14 | 15 => {
            let (a_slot, b_slot) = (dice.range(0, 3), dice.range(0, 3));
            json!({ "do": "swap", "a": a, "a_slot": a_slot, "b": b, "b_slot": b_slot })
        }
        16 => {
            let overflow = dice.word("refuse drop");
            json!({ "do": "resize", "container": a, "slots": dice.range(1, 10), "overflow": overflow })
        }
        17 => json!({ "do": "sort", "container": a }),
        18 => json!({ "do": "move_actor", "actor": dice.word(ACTORS), "to": dice.point() }),
        _ => json!({ "do": "pay", "from": "ann", "to": "bob", "currency": "gold", "amount": 3 }),
    }
}

fn stacks(dice: &Dice, _: &Json) -> Vec<Json> {
    let stack = json!({ "container": reference(dice), "slot": dice.range(0, 3) });
    vec![on_stack(dice, stack, reference(dice).into())]
}

/// Something done to one stack, perhaps with the container `to`.
pub fn on_stack(dice: &Dice, stack: Json, to: Json) -> Json {
    let count = dice.maybe(25, dice.range(1, 3));
    let verb = match dice.range(0, 15) {
        0..=2 => json!({ "do": "move_stack", "to": to, "count": count }),
        3 => {
            json!({ "do": "move_stack", "to": to, "slot": dice.range(0, 4), "turns": dice.maybe(20, 1) })
        }
        4 => json!({ "do": "move_stack", "at": dice.point(), "count": count }),
        5 => json!({ "do": "move_stack", "dropped_by": dice.word(ACTORS) }),
        6..=9 => json!({ "do": "remove_stack", "count": count }),
        10 => json!({ "do": "quick_transfer", "to": to }),
        11 => json!({ "do": "split", "count": dice.range(1, 2) }),
        12 => json!({ "do": "merge", "onto": { "container": to, "slot": dice.range(0, 2) } }),
        13 => json!({ "do": "set_durability", "durability": dice.range(0, 3) }),
        14 => json!({ "do": "set_data", "data": { "grade": dice.maybe(60, 1) } }),
        _ => json!({ "do": "use", "actor": dice.word(ACTORS) }),
    };
    with(verb, json!({ "stack": stack }))
}

/// Enough for three units of a recipe.
fn supplies(recipe: &Json) -> Json {
    let lines = recipe["inputs"].as_array().into_iter().flatten().filter_map(Json::as_str);
    let items =
        lines.map(|line| line.replace("#ore", "iron").replace("#wood", "log").replace("|log", ""));
    let tool = recipe.get("tools").map(|_| "pick".to_owned());
    let items = Vec::from_iter(items);
    tool.into_iter().chain(items.iter().cycle().take(3 * items.len()).cloned()).collect()
}

fn crafts(dice: &Dice, content: &Json) -> Vec<Json> {
    let (name, actor, bench) = (dice.word(RECIPES), dice.word(ACTORS), dice.word(BENCHES));
    let recipe = &content["recipes"][name];
    let (site, source) = match dice.percent(50) {
        true => {
            (json!({ "bench": bench, "actor": dice.maybe(60, actor) }), format!("{bench}.input"))
        }
        false => {
            (json!({ "actor": actor, "station": recipe["station"] }), format!("{actor}.backpack"))
        }
    };
    let slot = || format!("{source}/{}", dice.range(0, 2));
    let craft = json!({
        "do": "craft",
        "recipe": name,
        "count": if dice.percent(20) { "max".into() } else { Json::from(dice.range(1, 3)) },
        "from": dice.maybe(15, json!([source, reference(dice)])),
        "within": dice.maybe(10, 5),
        "pin": dice.maybe(4, slot()),
        "protect": dice.maybe(4, slot()),
        "to": dice.maybe(25, reference(dice)),
        "when_full": dice.maybe(50, dice.word("wait drop fail")),
        "wait_for_room": dice.percent(50),
        "job": dice.maybe(50, dice.word("j0 j1")),
    });
    [prepare(dice, recipe, bench, &source), vec![with(craft, site)]].concat()
}

/// A request for what a recipe makes, mostly with the means for that, and perhaps for more.
fn requests(dice: &Dice, content: &Json) -> Vec<Json> {
    let (name, actor, bench) = (dice.word(RECIPES), dice.word(ACTORS), dice.word(BENCHES));
    let recipe = &content["recipes"][name];
    let goal = json!({ "item": recipe["outputs"][0]["item"], "count": dice.range(1, 4) });
    let request = json!({
    "do": "request",
    "items": [goal, dice.maybe(15, selection(dice))],
    "within": dice.maybe(10, 5),
    "wait": dice.percent(30),
    "job": dice.maybe(50, dice.word("j0 j1")),
    });
    if dice.percent(40) {
        let by_hand = json!({
        "actor": actor,
        "station": recipe["station"],
        "from": dice.maybe(10, json!(["backpack", reference(dice)])),
        "to": dice.maybe(20, reference(dice)),
        });
        return vec![add(&format!("{actor}.backpack"), supplies(recipe)), with(request, by_hand)];
    }
    let to = if dice.percent(70) { dice.word(CHESTS).into() } else { reference(dice) };
    vec![
        json!({ "do": "configure", "bench": bench, "station": recipe["station"] }),
        json!({ "do": "spawn", "items": supplies(recipe), "at": dice.point() }),
        with(request, json!({ "to": to })),
    ]
}

/// Fills a small chest, and sends jobs there that must wait in line for its room.
pub fn jam(dice: &Dice, content: &Json) -> Vec<Json> {
    let mut steps = vec![
        json!({ "do": "create", "container": JAM, "slots": dice.range(1, 2) }),
        add(JAM, "999 bucket".into()),
    ];
    for actor in ACTORS.split(' ') {
        let name = dice.word(RECIPES);
        let recipe = &content["recipes"][name];
        let backpack = format!("{actor}.backpack");
        let craft = json!({
            "do": "craft",
            "recipe": name,
            "actor": actor,
            "station": recipe["station"],
            "count": dice.range(1, 3),
            "to": JAM,
            "wait_for_room": true,
        });
        steps.extend([clear(&backpack), add(&backpack, supplies(recipe)), craft]);
    }
    steps
}

fn jobs(dice: &Dice, content: &Json) -> Vec<Json> {
    let (recipe, actor, bench) = (dice.word(RECIPES), dice.word(ACTORS), dice.word(BENCHES));
    let of = if dice.percent(50) { json!({ "actor": actor }) } else { json!({ "bench": bench }) };
    let order = json!({
        "do": "keep",
        "bench": bench,
        "recipe": recipe,
        "supply": dice.maybe(50, 2),
        "times": dice.maybe(20, dice.range(1, 4)),
        "priority": dice.maybe(25, dice.pick(&[-1, 1])),
        "only": dice.maybe(12, json!(["#ore", "log", "coal", dice.word("milk berry plank")])),
    });
    let counting = json!({
        "within": dice.maybe(35, dice.pick(&[3, 20])),
        "resume_at": dice.maybe(30, dice.range(0, 2)),
    });
    let order = with(order, counting);
    vec![match dice.range(0, 19) {
        0..=3 => {
            json!({ "do": dice.word("cancel cancel pause resume"), "job": dice.word("j0 j1") })
        }
        4..=6 => with(order, json!({ "count": dice.pick(&[0, 0, 3, 12]) })),
        7 => {
            let steps =
                prepare(dice, &content["recipes"][recipe], bench, &format!("{bench}.input"));
            return [
                steps,
                vec![with(order, json!({ "count": dice.pick(&[json!("max"), json!(6)]) }))],
            ]
            .concat();
        }
        8 => {
            json!({ "do": "set_modifier", "of": of, "name": "skill", "modifier": dice.maybe(60, modifier(dice)) })
        }
        9 => json!({ "do": dice.word("learn learn unlearn"), "of": of, "recipe": recipe }),
        10..=12 => json!({
            "do": "set_route",
            "station": dice.word(STATIONS),
            "container": dice.pick(&["", "belt", "nowhere", dice.word(CHESTS), &reference(dice)]),
            "recipe": dice.maybe(20, recipe),
            "item": dice.maybe(20, item(dice)),
            "actor": dice.maybe(20, actor),
        }),
        13 => json!({ "do": "clear_routes", "actor": dice.maybe(30, actor) }),
        14 => json!({ "do": "reset_routes" }),
        15 | 16 => {
            json!({ "do": "configure", "bench": bench, "speed": dice.pick(&[0.0, 0.7, 1.0, 3.0]) })
        }
        17 => add(&format!("{bench}.fuel"), "2 coal".into()),
        _ => {
            json!({ "do": dice.word("credit credit debit"), "actor": actor, "currency": "gold", "amount": 40 })
        }
    }]
}

fn effects(dice: &Dice, _: &Json) -> Vec<Json> {
    let (actor, effect, other) = (dice.word(ACTORS), dice.word(EFFECTS), dice.maybe(40, "bob"));
    let command = match dice.range(0, 19) {
        0 | 1 => {
            let item = dice.word("potion berry");
            let drink = json!({ "do": "use", "actor": actor, "item": item, "target": other });
            return vec![hand(actor, item), drink];
        }
        2..=4 => {
            let user = dice.maybe(90, actor);
            return vec![json!({ "do": "apply", "effect": effect, "user": user, "target": other })];
        }
        5 => return vec![json!({ "do": "add_loot", "to": reference(dice), "loot": "chest" })],
        6 => json!({ "do": "damage", "amount": dice.range(1, 30) }),
        7 | 8 => json!({ "do": "set_health", "health": dice.range(0, 9) * 10 }),
        9 => json!({ "do": "dispel", "effect": dice.maybe(50, effect) }),
        10 => json!({ "do": "set_cooldown", "effect": effect, "seconds": dice.range(0, 3) }),
        11 => json!({ "do": "clear_cooldowns" }),
        12 | 13 => json!({ "do": "pick_up", "item": item(dice) }),
        14..=16 => {
            json!({ "do": dice.word("pick_up touch_pickup release"), "pickup": dice.word(PICKUPS) })
        }
        _ => {
            json!({ "do": "move_actor", "to": dice.point(), "space": dice.maybe(30, space(dice)) })
        }
    };
    vec![with(command, json!({ "actor": actor }))]
}

fn space(dice: &Dice) -> &'static str {
    if dice.percent(10) { "cave" } else { "" }
}

fn robots(dice: &Dice, _: &Json) -> Vec<Json> {
    let (robot, actor) = (dice.word(ROBOTS), dice.word(ACTORS));
    let on = |verb: &str, more| with(json!({ "do": verb, "robot": robot }), more);
    let to = json!({ "to": dice.point(), "space": dice.maybe(50, space(dice)) });
    match dice.range(0, 21) {
        0 | 1 => vec![on("lift", json!({ "actor": dice.maybe(80, actor) }))],
        2..=4 => vec![on(dice.word("set_down set_down teleport"), to)],
        5 => {
            let name = dice.maybe(50, robot);
            let deploy = json!({ "do": "deploy", "actor": actor, "item": "droid", "robot": name });
            vec![hand(actor, "droid"), with(deploy, json!({ "to": dice.maybe(70, dice.point()) }))]
        }
        6 => vec![on("drown", to)],
        7..=9 => vec![hand(actor, "gear"), on("repair", json!({ "actor": actor }))],
        10 => {
            let item = dice.word("cap crown pouch");
            vec![hand(actor, item), on("give", json!({ "actor": actor, "item": item }))]
        }
        11 => vec![on("set_wetness", json!({ "wetness": dice.pick(&[0.0, 0.0, 0.3, 1.0]) }))],
        12 => vec![on(dice.word("sleep wake"), Json::Null)],
        13 | 14 => vec![on(dice.word("report_arrival report_arrival report_failure"), Json::Null)],
        15 => vec![on("report_position", json!({ "to": dice.point() }))],
        16 => vec![json!({ "do": "forbid", "at": dice.point(), "forbidden": dice.percent(50) })],
        17 => vec![objects::map(dice)],
        _ => vec![json!({ "do": "set_cell", "at": dice.point(), "blocked": dice.percent(30) })],
    }
}

fn lifecycle(dice: &Dice, _: &Json) -> Vec<Json> {
    let (kind, names) = dice.pick(&KINDS);
    let name = dice.word(names);
    let destroy = json!({ "do": "destroy", kind: name });
    match dice.range(0, 13) {
        0 => vec![destroy],
        1 | 2 => vec![destroy, objects::create(dice, kind, name)],
        3..=7 => vec![objects::create(dice, kind, name)],
        8..=10 => vec![objects::configure(dice, kind, name.into())],
        11 => vec![json!({ "do": "set_user", "of": { kind: name }, "user": dice.range(0, 3) })],
        _ => vec![json!({
            "do": "set_var",
            "key": dice.pick(&SWITCHES),
            "value": dice.maybe(35, true),
            "of": dice.maybe(15, json!({ kind: name })),
        })],
    }
}
