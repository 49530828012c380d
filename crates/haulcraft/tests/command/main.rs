//! Commands, queries, events as JSON, and authorities.

#![cfg(feature = "files")]

mod authority;
mod clients;
mod newcomers;
mod queries;
mod verbs;
mod writing;

use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Command, Economy, ErrorCode, Outcome, Query};
use serde_json::Value;

const WORLD: &str = r##"
ground = [{ at = [1, 0], items = "3 ore" }, { at = [50, 0], items = "2 log" }]

[items]
ore = { stack = 10, weight = 2, tags = "rock" }
log = { stack = 10 }
sword = { durability = 100 }
pouch = { container = { slots = 2 } }
potion = { on_use = "heal" }

[effects]
heal = { kind = "heal", amount = 5, cooldown = 10 }

[recipes]
sword = { station = "forge", seconds = 2, inputs = "2 #rock", outputs = "sword" }

[actors]
ada = { health = 50, wallet = { gold = 10 }, containers.bag.holds = ["5 ore", "pouch", "sword"] }
bo = { at = [1, 0], health = 50, containers.bag.holds = ["4 log", "pouch"] }

[containers]
near = { at = [2, 0], slots = 2, holds = "6 ore" }
far = { at = [2.001, 0], holds = ["6 ore", "pouch"] }
reds = { team = "red", holds = "ore" }
below = { space = "cave", holds = "ore" }
"##;

fn economy_with(more: &str) -> Economy {
    let scenario = Scenario::from_toml(&format!("{WORLD}\n{more}")).unwrap();
    let mut economy = scenario.start(Options::new()).unwrap().economy().clone();
    economy.drain_events().for_each(drop);
    economy
}

fn economy() -> Economy {
    economy_with("")
}

/// Reads the inside of a TOML inline table.
fn read<T: serde::de::DeserializeOwned>(fields: &str) -> T {
    let table: toml::Table = format!("it = {{ {fields} }}").parse().unwrap();
    serde_json::from_value(serde_json::json!(table["it"])).unwrap()
}

fn run(economy: &mut Economy, fields: &str) -> Outcome {
    economy.execute(&read::<Command>(fields)).unwrap()
}

/// The code of a refusal that changed nothing.
fn refusal(economy: &mut Economy, fields: &str) -> ErrorCode {
    let before = economy.hash();
    let code = economy.execute(&read::<Command>(fields)).unwrap_err().code();
    assert_eq!(economy.hash(), before, "{fields}");
    code
}

fn ask(economy: &Economy, fields: &str) -> Value {
    economy.query(&read::<Query>(fields)).unwrap()
}

fn holds(economy: &Economy, container: &str) -> Value {
    ask(economy, &format!("get = 'container', container = '{container}'"))["holds"].take()
}
