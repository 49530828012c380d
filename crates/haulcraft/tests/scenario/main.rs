//! Loading and playing scripts.

#![cfg(feature = "files")]

mod expecting;
mod loading;
mod playing;
mod series;

use haulcraft::files::Diagnostics;
use haulcraft::scenario::{Options, Run, Scenario};

/// The script's first step is on the line after this.
const HEAD: &str = r#"items.ore = { stack = 10, tags = "rock" }
items.fish = { spoils = { seconds = 2, into = "ore" } }
items.sword = { durability = 100 }
containers.chest = { slots = 4, holds = ["12 ore", "sword", { item = "sword", durability = 7 }] }
actors.ada = { at = [1, 2], health = 50, wallet = { gold = 3 }, containers.bag = {} }
effects.ding = { kind = "cue", name = "Ding" }
[script]
steps = ["#;
const FIRST_LINE: usize = 9;

fn load(steps: &[&str]) -> Result<Scenario, Diagnostics> {
    let steps = String::from_iter(steps.iter().map(|step| format!("{{ {step} }},\n")));
    Scenario::from_toml(&format!("{HEAD}\n{steps}]"))
}

fn play(steps: &[&str], options: Options) -> Run {
    let mut run = load(steps).unwrap().start(options).unwrap();
    run.finish(|_, _| {});
    run
}

/// Why the last step failed, if it did. The ones before it must pass.
fn failure(steps: &[&str]) -> Option<String> {
    let run = play(steps, Options::new());
    assert_eq!(run.results().len(), steps.len(), "{:?}", run.results().last());
    let last = run.results().last().unwrap();
    (!last.is_ok()).then(|| last.message().unwrap().to_owned())
}
