//! Requests, rule by rule.

#![cfg(feature = "files")]

mod bases;
mod clients;
mod exactly_enough;
mod hands;
mod jobs;
mod packing;
mod reserving;
mod saves;
mod upsets;

use haulcraft::scenario::{Options, Run, Scenario};
use haulcraft::{Economy, JobId, RequestPlan};

/// A circuit takes 1 iron ore and 1.5 copper ore.
const CONTENT: &str = r#"
items.iron_ore = {}
items.copper_ore = {}
items.iron = {}
items.copper = {}
items.cable = {}
items.circuit = {}
items.gear = {}
items.coal = { fuel = 20 }
recipes.iron = { station = "furnace", seconds = 3, inputs = "iron_ore", outputs = "iron" }
recipes.copper = { station = "furnace", seconds = 3, inputs = "copper_ore", outputs = "copper" }
recipes.cable = { seconds = 1, inputs = "copper", outputs = "2 cable" }
recipes.circuit = { seconds = 1, inputs = ["iron", "3 cable"], outputs = "circuit" }
recipes.gear = { seconds = 1, inputs = "2 iron", outputs = "gear" }
bench_kinds.furnace = { station = "furnace", input = { slots = 1 }, output = { slots = 1 } }
bench_kinds.assembler = { station = "assembler", input = { slots = 2 }, output = { slots = 1 } }
"#;

/// Two robots, two furnaces, an assembler and a container to deliver to.
const BASE: &str = r#"
robots = { a = {}, b = {} }
benches.f1 = { kind = "furnace", at = [2, 2] }
benches.f2 = { kind = "furnace", at = [4, 2] }
benches.asm = { kind = "assembler", at = [6, 2] }
containers.out = { at = [0, -3], role = "private" }
"#;

/// The base, with a store that holds these.
fn base(stock: &str) -> String {
    format!("{BASE}containers.store = {{ at = [3, 0], role = \"storage\", holds = [{stock}] }}\n")
}

fn start(world: &str, steps: &str, options: Options) -> Run {
    let lines = steps.lines().map(str::trim).filter(|line| !line.is_empty());
    let steps = String::from_iter(lines.map(|line| match line.split_once(' ').unwrap() {
        ("wait", seconds) => format!("{{ do = \"wait\", seconds = {seconds} }},\n"),
        (verb, fields) => format!("{{ do = \"{verb}\", {fields} }},\n"),
    }));
    let text = format!("{world}\n{CONTENT}\n[script]\nsteps = [\n{steps}]");
    let scenario = Scenario::from_toml(&text).unwrap_or_else(|error| panic!("{error}"));
    let mut run = scenario.start(options).unwrap();
    run.finish(|_, _| {});
    if let Some(failed) = run.results().iter().find(|result| !result.is_ok()) {
        let economy = run.economy();
        for job in economy.jobs().filter(|job| job.is_request()) {
            eprintln!("{job:?} {:?}\n{:?}", job.error(), economy.plan_of(job.id()));
        }
        panic!("{}", run.scenario().explain(failed).unwrap());
    }
    run.economy().audit().unwrap();
    run
}

/// Plays steps written as `verb fields`, which must pass, and must give the same state in small
/// slices and across reloads.
fn play(world: &str, steps: &str) -> Economy {
    let plain = start(world, steps, Options::new());
    let disturbed = start(world, steps, Options::new().slice(37).reload_every(293));
    assert_eq!(plain.economy().part_hashes(), disturbed.economy().part_hashes());
    plain.economy().clone()
}

fn world(world: &str) -> Economy {
    start(world, "", Options::new()).economy().clone()
}

fn job(economy: &Economy, name: &str) -> JobId {
    economy.find(name).unwrap()
}

fn count(economy: &Economy, container: &str, item: &str) -> u64 {
    economy.container(economy.find(container).unwrap()).unwrap().count(item).unwrap()
}

/// Each step as `times recipe`, in the order of the recipes' names.
fn steps(plan: &RequestPlan) -> Vec<String> {
    let mut steps = Vec::from_iter(plan.steps.iter().map(|step| (&step.recipe, step.times)));
    steps.sort();
    steps.into_iter().map(|(recipe, times)| format!("{times} {recipe}")).collect()
}

fn listed(counts: &std::collections::BTreeMap<haulcraft::Name, u64>) -> Vec<String> {
    counts.iter().map(|(item, count)| format!("{count} {item}")).collect()
}
