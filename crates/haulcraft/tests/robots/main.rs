//! Robots, rule by rule.

#![cfg(feature = "files")]

mod bills;
mod carrying;
mod character;
mod choosing;
mod dispatch;
mod explaining;
mod logistics;
mod movement;
mod sorting;
mod staffing;
mod supplying;

use haulcraft::scenario::{Options, Run, Scenario};
use haulcraft::{Economy, EventKind, Position, RobotId};

const CONTENT: &str = r#"
items.log = { stack = 20, tags = "wood" }
items.stick = { stack = 20, tags = "wood" }
items.stone = { stack = 20, weight = 5 }
items.sword = { durability = 100 }
items.relic = { tags = "no_haul" }
items.fish = { spoils = { seconds = 3, into = "bones" } }
items.bones = {}
items.cap = { stack = 1, equip = "head" }
items.kit = {}
items.folded = { stack = 5 }
items.pouch = { container = { slots = 2 } }
recipes.scrap = { inputs = "folded", outputs = "stone" }
robot_kinds.hauler = { pickup_seconds = 1, store_seconds = 1 }
robot_kinds.quick = {}
[robot_kinds.pet]
fuel = 100
item = "folded"
repair_with = "kit"
sections = [
  { from = 0.5, speed = 5, mass = 9, look = "full" },
  { from = 0, speed = 2, mass = 3, look = "low", voice = "_low" },
]
"#;

fn start(world: &str, steps: &str, options: Options) -> Run {
    let lines = steps.lines().map(str::trim).filter(|line| !line.is_empty());
    let steps = String::from_iter(lines.map(|line| match line.strip_prefix("wait ") {
        Some(seconds) => format!("{{ do = \"wait\", seconds = {seconds} }},\n"),
        None => {
            let (verb, fields) = line.split_once(' ').unwrap();
            format!("{{ do = \"{verb}\", {fields} }},\n")
        }
    }));
    let text = format!("{world}\n{CONTENT}\n[script]\nsteps = [\n{steps}]");
    let scenario = Scenario::from_toml(&text).unwrap_or_else(|error| panic!("{error}"));
    let mut run = scenario.start(options).unwrap();
    run.finish(|_, _| {});
    if let Some(failed) = run.results().iter().find(|result| !result.is_ok()) {
        panic!("{}", run.scenario().explain(failed).unwrap());
    }
    run
}

/// Plays steps written as `verb fields`, which must pass, and must give the same state in small
/// slices and across reloads.
fn play(world: &str, steps: &str) -> Economy {
    let plain = start(world, steps, Options::new());
    let disturbed = start(world, steps, Options::new().slice(7).reload_every(97));
    assert_eq!(plain.economy().part_hashes(), disturbed.economy().part_hashes());
    plain.economy().clone()
}

/// The world, before any work has started.
fn world(world: &str) -> Economy {
    let scenario = Scenario::from_toml(&format!("{world}\n{CONTENT}")).unwrap();
    let mut economy = Economy::new(scenario.content().clone());
    economy.populate(scenario.document().world()).unwrap();
    economy.drain_events().for_each(drop);
    economy
}

fn at(x: i32, y: i32) -> Position {
    Position::new([x, y]).unwrap()
}

fn count(economy: &Economy, container: &str, item: &str) -> u64 {
    economy.container(economy.find(container).unwrap()).unwrap().count(item).unwrap()
}

fn deliveries(economy: &Economy) -> u64 {
    economy.robots().map(|robot| robot.deliveries()).sum()
}

/// The names of the robot's events since the last drain.
fn events_of(economy: &mut Economy, robot: RobotId) -> Vec<String> {
    let events = economy.drain_events().filter(|event| event.object() == Some(robot.into()));
    let name = |kind: &EventKind| {
        serde_json::to_value(kind).unwrap()["event"].as_str().unwrap().to_owned()
    };
    events.map(|event| name(event.kind())).collect()
}
