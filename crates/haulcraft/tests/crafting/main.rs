//! Crafting and routing.
#![cfg(feature = "files")]

mod benches;
mod first_craft;
mod jobs;
mod keeping;
mod largest;
mod matching;
mod routes;
mod saves;
mod seams;

use haulcraft::Economy;
use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario};

const KIT: &str = r#"
[items]
ore = { stack = 10, weight = 2 }
ingot = { stack = 10, weight = 1 }
slag = { stack = 10 }
coal = { fuel = 5 }
log = { stack = 20 }
stick = { stack = 20 }
stone = { stack = 20, weight = 5 }
oak = { stack = 20, tags = ["planks"] }
pine = { stack = 20, tags = ["planks"] }
sword = { durability = 100 }
hammer = { durability = 3, tags = ["tool"] }
bucket = { stack = 16 }
milk = { stack = 1, remainder = "bucket" }
pouch = { container = { slots = 2 } }

[recipes]
ingot = { station = "forge", seconds = 2, inputs = ["2 ore"], outputs = ["ingot"] }
stick = { seconds = 1, inputs = ["log"], outputs = ["4 stick"] }
"#;

/// The content and world of `text`, on top of the kit.
fn economy(text: &str) -> Economy {
    let files = MemoryFiles::new().with("kit.toml", KIT).with("case.toml", text);
    let document = Loader::new(files).content("kit.toml").load("case.toml").unwrap();
    let mut economy = Economy::new(document.content().clone());
    economy.populate(document.world()).unwrap();
    economy
}

/// How many of `item` are in the container behind a reference.
#[track_caller]
fn count(economy: &Economy, container: &str, item: &str) -> u64 {
    economy.container(economy.find(container).unwrap()).unwrap().count(item).unwrap()
}

#[track_caller]
fn wait(economy: &mut Economy, seconds: f64) {
    economy.advance(economy.content().ticks(seconds).unwrap());
    economy.audit().unwrap();
}

/// Plays a scenario to its end, and gives its hash.
#[track_caller]
fn finish(scenario: &Scenario, options: Options) -> u64 {
    let mut run = scenario.start(options).unwrap();
    run.finish(|_, _| {});
    let failures = run.results().iter().filter_map(|result| scenario.explain(result));
    assert!(run.is_ok(), "{}", String::from_iter(failures.map(|failure| failure.to_string())));
    run.economy().hash()
}

/// Plays the script of `text` on top of the kit: whole, in slices, and with reloads.
#[track_caller]
fn play(text: &str) {
    let files = MemoryFiles::new().with("kit.toml", KIT).with("case.toml", text);
    let scenario = Scenario::load(&Loader::new(files).content("kit.toml"), "case.toml")
        .unwrap_or_else(|report| panic!("{report}"));
    let hash = finish(&scenario, Options::new());
    assert_eq!(finish(&scenario, Options::new().slice(21)), hash);
    assert_eq!(finish(&scenario, Options::new().reload_every(31)), hash);
}
