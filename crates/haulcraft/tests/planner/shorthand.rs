//! Recipe books in a line each, and plans as short texts.

use std::collections::{BTreeMap, BTreeSet};

use haulcraft::defs::{ContentDef, ItemDef, RecipeDef};
use haulcraft::planner::Plan;
use haulcraft::{Amount, Content, Name};

/// Reads `name: 2 ore + coal -> ingot`. An input that ends in `~N` is a tool with that wear, and
/// an output that ends in `?` has a chance of a half. Every item named is defined.
pub fn def(recipes: &[&str]) -> ContentDef {
    let mut def = ContentDef::new();
    let mut items = BTreeSet::new();
    for line in recipes {
        let (name, recipe) = recipe(line);
        def = def.recipe(name, recipe);
        let words = line.split_once(':').unwrap().1.split([' ', '|', '~', '?']);
        items.extend(words.filter(|word| word.starts_with(char::is_alphabetic)));
    }
    items.into_iter().fold(def, |def, item| def.item(item, ItemDef::new()))
}

pub fn recipe(line: &str) -> (&str, RecipeDef) {
    let (name, sides) = line.split_once(':').unwrap();
    let (left, right) = sides.split_once("->").unwrap();
    let amounts = |side: &str| -> Vec<String> {
        side.split('+').map(|it| it.trim().to_owned()).filter(|it| !it.is_empty()).collect()
    };
    let (tools, inputs): (Vec<_>, Vec<_>) =
        amounts(left).into_iter().partition(|it| it.contains('~'));
    let tools = tools.iter().map(|it| it.split_once('~').unwrap());
    let tools = tools.map(|(item, wear)| Amount::of(item).wear(wear.parse().unwrap()));
    let outputs = amounts(right).into_iter().map(|it| match it.strip_suffix('?') {
        Some(item) => Amount::of(item).chance(0.5),
        None => Amount::of(it),
    });
    let recipe = RecipeDef::new().inputs(inputs).tools(tools.collect::<Vec<_>>());
    (name, recipe.outputs(outputs.collect::<Vec<_>>()))
}

pub fn book(recipes: &[&str]) -> Content {
    def(recipes).build().unwrap()
}

/// A plan whose search finished.
#[track_caller]
pub fn plan(content: &Content, goal: &str, stock: &[&str]) -> Plan {
    let planner = stock.iter().fold(content.planner().goal(goal), |it, held| it.have(held));
    let plan = planner.plan().unwrap();
    assert!(plan.is_complete(), "{plan}");
    plan
}

/// `2 log, 1 ore`.
pub fn counts(counts: &BTreeMap<Name, u64>) -> String {
    counts.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}

pub fn missing(content: &Content, goal: &str, stock: &[&str]) -> String {
    counts(plan(content, goal, stock).missing())
}

/// `2 saw, 1 nail`.
pub fn crafts(plan: &Plan) -> String {
    let steps = plan.steps().iter().map(|step| format!("{} {}", step.times(), step.recipe()));
    steps.collect::<Vec<_>>().join(", ")
}
