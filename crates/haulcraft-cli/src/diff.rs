//! `haulcraft diff`.

use std::collections::BTreeSet;

use haulcraft::command::GetContent;
use haulcraft::planner::{Costs, ItemCost};
use haulcraft::{Content, Economy, Name};
use serde_json::{Value, json};

use crate::balance::{Choices, figure};
use crate::failure::Failure;
use crate::terminal::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The content as it was
    old: String,
    /// The content as it is
    new: String,
    #[command(flatten)]
    choices: Choices,
    /// Print the changes as JSON
    #[arg(long)]
    json: bool,
}

struct Version {
    content: Content,
    definitions: Value,
    costs: Costs,
}

/// A definition or one of its fields. Where it is absent, it is null.
struct Change {
    path: Vec<String>,
    old: Value,
    new: Value,
}

/// An item whose cost has changed.
struct Consequence<'a> {
    item: &'a Name,
    rows: [&'a ItemCost; 2],
    /// What it is, what it was and what it has become.
    figures: Vec<(String, [Option<f64>; 2])>,
    because: Vec<String>,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let old = Version::load(&arguments.old, &arguments.choices)?;
    let new = Version::load(&arguments.new, &arguments.choices)?;
    let mut changes = Vec::new();
    compare(&[], &old.definitions, &new.definitions, &mut changes);
    let consequences = new.costs.items.iter().filter_map(|(item, row)| {
        let rows = [old.costs.items.get(item)?, row];
        let figures = changed_figures(&new.content, rows);
        let is_cause = |change: &&Change| change.bears_on(item, rows, &new.content);
        let because = || changes.iter().filter(is_cause).map(|it| it.path.join(".")).collect();
        (!figures.is_empty()).then(|| Consequence { item, rows, figures, because: because() })
    });
    let consequences = Vec::from_iter(consequences);
    let mut output = Output::new();
    if arguments.json {
        let changes = changes
            .iter()
            .map(|it| json!({ "path": it.path.join("."), "old": it.old, "new": it.new }));
        let costs = consequences.iter().map(|Consequence { item, rows, because, .. }| {
            (item.as_str(), json!({ "old": rows[0], "new": rows[1], "because": because }))
        });
        output.json(
            &json!({ "changes": Value::from_iter(changes), "costs": Value::from_iter(costs) }),
        );
    } else {
        print(&new.content, &changes, &consequences, &mut output);
    }
    output.finish()
}

impl Version {
    fn load(file: &str, choices: &Choices) -> Result<Self, Failure> {
        let document = choices.reading.loader(&choices.content).load(file)?;
        terminal::diagnostics(document.warnings());
        let content = document.content().clone();
        let refuse = |error| Failure::input(format_args!("{file}: {error}"));
        let mut answer =
            Economy::new(content.clone()).query(&GetContent::new().into()).map_err(refuse)?;
        let costs = choices.costs(&content).map_err(refuse)?;
        let mut definitions = answer["definitions"].take();
        respell_amounts(&mut definitions);
        Ok(Self { content, definitions, costs })
    }
}

/// Writes each recipe's plain amounts in one way, so that `1 ore` is no change from `ore`.
fn respell_amounts(definitions: &mut Value) {
    let recipes = definitions.get_mut("recipes").and_then(Value::as_object_mut);
    let recipes =
        recipes.into_iter().flat_map(|all| all.values_mut()).filter_map(Value::as_object_mut);
    let lists =
        recipes.flatten().filter(|(key, _)| ["inputs", "tools", "outputs"].contains(&key.as_str()));
    for amount in lists.filter_map(|(_, list)| list.as_array_mut()).flatten() {
        if let (Some(item), Some(count), Some(2)) = (
            amount["item"].as_str(),
            amount["count"].as_u64(),
            amount.as_object().map(|it| it.len()),
        ) {
            *amount = format!("{count} {item}").into();
        }
        if let Some(item) = amount.as_str().and_then(|text| text.strip_prefix("1 ")) {
            *amount = item.into();
        }
    }
}

fn compare(path: &[String], old: &Value, new: &Value, changes: &mut Vec<Change>) {
    // A section that one side lacks is as good as empty.
    let is_table = |value: &Value| value.is_object() || value.is_null() && path.len() < 2;
    if is_table(old) && is_table(new) {
        let keys = [old, new].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys());
        for key in BTreeSet::from_iter(keys) {
            compare(&[path, std::slice::from_ref(key)].concat(), &old[key], &new[key], changes);
        }
    } else if old != new {
        changes.push(Change { path: path.into(), old: old.clone(), new: new.clone() });
    }
}

impl Change {
    /// Whether it is about something on an item's old or new way.
    fn bears_on(&self, item: &Name, rows: [&ItemCost; 2], content: &Content) -> bool {
        let recipes = || rows.iter().flat_map(|row| &row.recipes);
        let defined = || recipes().filter_map(|name| content.recipe(name).ok());
        match &Vec::from_iter(self.path.iter().map(String::as_str))[..] {
            ["recipes", name, ..] => recipes().any(|it| it == name),
            ["items", name, "value"] => item == name,
            ["items", name, "price"] => rows.iter().any(|row| row.raw.contains_key(*name)),
            ["items", name, "raw" | "remainder" | "tags" | "durability"] | ["items", name] => {
                let users =
                    content.item_id(name).into_iter().flat_map(|it| content.recipes_using(it));
                item == name
                    || rows.iter().any(|row| row.raw.contains_key(*name))
                    || users.into_iter().any(|user| recipes().any(|it| it == user.name()))
            }
            ["bench_kinds", name, ..] => {
                let kinds = rows.iter().flat_map(|row| &row.kinds);
                kinds.chain(defined().flat_map(|it| it.stations().first())).any(|it| it == name)
            }
            ["modifiers"] => recipes().next().is_some(),
            _ => false,
        }
    }
}

fn changed_figures(content: &Content, rows: [&ItemCost; 2]) -> Vec<(String, [Option<f64>; 2])> {
    let raw = BTreeSet::from_iter(rows.iter().flat_map(|row| row.raw.keys()));
    let raw = raw.into_iter().map(|item| {
        (content.title_of(item), rows.map(|row| Some(row.raw.get(item).copied().unwrap_or(0.0))))
    });
    let others = [
        ("seconds", rows.map(|row| Some(row.seconds))),
        ("level", rows.map(|row| Some(row.level.into()))),
        ("cost", rows.map(|row| row.cost)),
        ("profit", rows.map(|row| row.profit)),
    ];
    let changed = raw.chain(others).filter(|(_, pair)| match pair {
        [Some(old), Some(new)] => (old - new).abs() > 1e-6 * old.abs().max(new.abs()),
        [old, new] => old != new,
    });
    changed.map(|(what, pair)| (what.into(), pair)).collect()
}

fn print(content: &Content, changes: &[Change], costs: &[Consequence<'_>], output: &mut Output) {
    output.line(if changes.is_empty() { "The content is the same." } else { "Changes" });
    let shown =
        |value: &Value| value.as_f64().map_or_else(|| value.to_string(), |it| it.to_string());
    for Change { path, old, new } in changes {
        let what = match (old, new) {
            (Value::Null, new) => format!("added, as {}", shown(new)),
            (old, Value::Null) => format!("removed; it was {}", shown(old)),
            (old, new) => format!("{} -> {}", shown(old), shown(new)),
        };
        output.line(format_args!("  {}: {what}", path.join(".")));
    }
    if !changes.is_empty() {
        output.lines(if costs.is_empty() { "\nNo item's cost has changed." } else { "\nCosts" });
    }
    for Consequence { item, figures, because, .. } in costs {
        let figures = figures.iter().map(|(what, pair)| {
            let [old, new] = pair.map(|number| number.map_or("none".into(), figure));
            format!("{what} {old} -> {new}")
        });
        let cause = match &because[..] {
            [] => "a change to a rival way".into(),
            paths => paths.join(", "),
        };
        let (title, figures) = (content.title_of(item), Vec::from_iter(figures).join(", "));
        output.line(format_args!("  {title}: {figures} (because of {cause})"));
    }
}
