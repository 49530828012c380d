//! A game with a little of every feature, and random play on it.

use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Command, Economy, ObjectId};
use serde_json::{Value, json};

pub const GAME: &str = include_str!("golden/game.toml");

/// The economy at the end of a scenario's script, with no events waiting.
pub fn played(text: &str) -> Economy {
    let scenario = Scenario::from_toml(text).unwrap_or_else(|report| panic!("{report}"));
    let mut run = scenario.start(Options::new()).unwrap();
    run.finish(|_, _| {});
    assert!(run.is_ok(), "{:?}", run.results().last());
    run.economy().clone()
}

pub fn command(written: Value) -> Command {
    serde_json::from_value(written).unwrap()
}

/// Every object that is no part of another.
pub fn wholes(economy: &Economy) -> Vec<ObjectId> {
    let mut all: Vec<ObjectId> = economy.actors().map(|each| each.id().into()).collect();
    all.extend(
        economy
            .containers()
            .filter(|each| each.owner().is_none() && each.name().is_some())
            .map(|each| ObjectId::from(each.id())),
    );
    all.extend(economy.ground().map(|each| ObjectId::from(each.id())));
    all.extend(economy.benches().map(|each| ObjectId::from(each.id())));
    all.extend(economy.pickups().map(|each| ObjectId::from(each.id())));
    let free = economy.robots().filter(|each| each.status() != haulcraft::RobotStatus::Carried);
    all.extend(free.map(|each| ObjectId::from(each.id())));
    all
}

/// A command for [`GAME`], which may well be refused.
pub fn random_command(dice: &mut fastrand::Rng) -> Command {
    let mut pick =
        |words: &str| dice.choice(words.split(' ').collect::<Vec<_>>()).unwrap().to_owned();
    let item = pick("ore ingot coal log gem hammer sword cap berry pouch potion kit");
    let containers = "store rack locker fridge tin ann.backpack ann.worn ann.backpack/0 \
                      bob.backpack furnace.input furnace.output r1.cargo";
    let (from, to) = (pick(containers), pick(containers));
    let (actor, robot) = (pick("ann bob"), pick("r1 r2 r3 r4 d1"));
    let (recipe, effect) = (pick("sword coal jam kit"), pick("mend ward bless"));
    let (job, job_verb) = (pick("swords queued jam stuck paused"), pick("pause resume cancel"));
    let (at, some) = ([dice.u8(0..16), dice.u8(0..6)], dice.u8(1..6));
    let items = format!("{some} {item}");
    command(match dice.u8(0..32) {
        0 | 1 => json!({ "do": "add", "to": to, "items": items, "partial": true }),
        2 => json!({ "do": "remove", "from": from, "items": items, "partial": true }),
        3 => json!({ "do": "take_all", "from": from, "to": to }),
        4 => json!({ "do": "move", "from": from, "to": to, "items": item }),
        5 | 6 => json!({ "do": "spawn", "at": at, "items": items }),
        7..=10 => json!({ "do": "move_actor", "actor": actor, "to": at }),
        11 => json!({ "do": "pick_up", "actor": actor, "item": item }),
        12 => json!({ "do": "pick_up", "actor": actor, "pickup": "vein" }),
        13 => json!({ "do": "craft", "actor": actor, "recipe": recipe, "bench": "anvil" }),
        14 => json!({ "do": job_verb, "job": job }),
        15 => json!({ "do": "apply", "effect": effect, "target": actor }),
        16 => json!({ "do": "damage", "actor": actor, "amount": some }),
        17 => json!({ "do": "lift", "robot": robot, "actor": actor }),
        18 => json!({ "do": "teleport", "robot": robot, "to": at }),
        19 => json!({ "do": "repair", "robot": robot, "actor": actor }),
        20 => json!({ "do": "set_cell", "at": at, "blocked": dice.bool() }),
        21 => json!({ "do": "resize", "container": to, "slots": some, "overflow": "drop" }),
        22 => json!({ "do": "configure", "bench": "furnace", "speed": some % 3 }),
        23 => json!({ "do": "sort", "container": to }),
        24 => json!({ "do": "credit", "actor": actor, "currency": "gold", "amount": some }),
        25 if some == 1 => json!({ "do": "destroy", "container": to }),
        _ => json!({ "do": "wait", "seconds": f64::from(dice.u8(..)) / 100.0 }),
    })
}
