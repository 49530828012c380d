//! One scenario with each of several values for one setting.

use std::collections::{BTreeMap, BTreeSet};

use haulcraft::scenario::{Bottleneck, Scenario, Series};
use haulcraft::{Content, Name};
use serde_json::{Value, json};

use super::firsts::Firsts;
use super::{Arguments, cannot_start, explain_failures, options};
use crate::failure::Failure;
use crate::progress::Progress;
use crate::report::Comparison;
use crate::table::Table;
use crate::terminal::Output;

/// The most items that the table has a column for.
const COLUMNS: usize = 8;

/// `recipes.ingot.seconds=2,4,6`.
#[derive(Clone)]
pub struct Variation {
    path: String,
    values: Vec<String>,
}

struct Trial {
    value: String,
    is_ok: bool,
    made: BTreeMap<Name, u64>,
    first_made: Value,
    bottleneck: Option<Bottleneck>,
}

impl Variation {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (path, values) = text.split_once('=').unwrap_or((text, ""));
        let values = Vec::from_iter(values.split(',').map(|value| value.trim().to_owned()));
        if path.split('.').any(str::is_empty) || values.iter().any(String::is_empty) {
            return Err(
                "it must be a key and its values, such as recipes.ingot.seconds=2,4,6".into()
            );
        }
        Ok(Self { path: path.trim().into(), values })
    }

    /// The scenario, as if a file included it and patched in the value.
    fn load(&self, value: &str, arguments: &Arguments) -> Result<Scenario, Failure> {
        let patch = self.path.rsplit('.').fold(typed(value), |inner, key| json!({ key: inner }));
        let file = json!({ "include": arguments.file, "patch": patch });
        Ok(Scenario::load_from(
            &arguments.reading.loader(&arguments.content),
            "--vary.json",
            format!("{file:#}"),
        )?)
    }
}

/// A number or a truth value, or else text.
fn typed(value: &str) -> Value {
    let number = || value.parse::<f64>().ok().filter(|it| it.is_finite()).map(Value::from);
    serde_json::from_str(value).ok().or_else(number).unwrap_or_else(|| value.into())
}

pub fn main(
    variation: &Variation,
    content: &Content,
    arguments: &Arguments,
) -> Result<(), Failure> {
    // All are loaded first, so that a bad value does not come to light after the long runs.
    let scenarios = variation.values.iter().map(|value| variation.load(value, arguments));
    let scenarios = scenarios.collect::<Result<Vec<_>, _>>()?;
    let trials =
        variation.values.iter().zip(&scenarios).map(|(value, it)| play(value, it, arguments));
    let trials = trials.collect::<Result<Vec<_>, _>>()?;

    // Items that vary come first, and among them those that are made last.
    let counts = |item: &Name| {
        Vec::from_iter(trials.iter().map(|trial| trial.made.get(item).copied().unwrap_or(0)))
    };
    let mut items =
        Vec::from_iter(BTreeSet::from_iter(trials.iter().flat_map(|it| it.made.keys())));
    items.sort_by_cached_key(|item| {
        let is_level = counts(item).windows(2).all(|pair| pair[0] == pair[1]);
        let first = trials.iter().find_map(|trial| trial.first_made[item.as_str()].as_f64());
        (is_level, std::cmp::Reverse(first.map(f64::to_bits)))
    });
    let table = table(variation, &trials, &items[..items.len().min(COLUMNS)], content);
    let mut output = Output::new();
    if arguments.json {
        let runs = trials.iter().map(|trial| {
            json!({
                "value": typed(&trial.value), "ok": trial.is_ok, "made": trial.made,
                "first_made": trial.first_made, "bottleneck": trial.bottleneck,
            })
        });
        let ok = trials.iter().all(|trial| trial.is_ok);
        output.json(&json!({ "ok": ok, "vary": variation.path, "runs": Value::from_iter(runs) }));
    } else {
        output.line("How many of each item are made:");
        table.print(&mut output);
        if items.len() > COLUMNS {
            output
                .line(format_args!("... and {} more items; --json has all", items.len() - COLUMNS));
        }
    }
    let written = output.finish();
    arguments.reports.write_comparison(&Comparison {
        setting: &variation.path,
        values: &variation.values,
        made: items.iter().map(|item| (content.title_of(item), counts(item))).collect(),
        table,
    })?;
    written.and(if trials.iter().all(|trial| trial.is_ok) { Ok(()) } else { Err(Failure::Step) })
}

fn play(value: &str, scenario: &Scenario, arguments: &Arguments) -> Result<Trial, Failure> {
    let mut run = scenario.start(options(scenario, arguments)?).map_err(cannot_start)?;
    let (mut firsts, mut progress) = (Firsts::default(), Progress::of(scenario));
    let mut series = Series::new(run.economy());
    series.finish(&mut run, |economy, event| {
        firsts.note(event);
        progress.show(economy.content().seconds(event.tick()));
    });
    drop(progress);
    explain_failures(&run);
    let ledger = run.economy().ledger();
    let made = scenario.content().items().iter().filter_map(|item| {
        let count = ledger.entered(item.id(), haulcraft::Reason::Crafted);
        (count > 0).then(|| (item.name().clone(), count))
    });
    Ok(Trial {
        value: value.into(),
        is_ok: run.is_ok(),
        made: made.collect(),
        first_made: firsts.json(scenario.content()),
        bottleneck: series.bottleneck(),
    })
}

fn table(variation: &Variation, trials: &[Trial], items: &[&Name], content: &Content) -> Table {
    let mut heading = vec![variation.path.clone()];
    heading.extend(items.iter().map(|item| content.title_of(item).into()));
    heading.extend(["BOTTLENECK", "SCRIPT"].map(String::from));
    let rows = trials.iter().map(|trial| {
        let mut row = vec![trial.value.clone()];
        row.extend(items.iter().map(|item| trial.made.get(*item).unwrap_or(&0).to_string()));
        let bottleneck = trial.bottleneck.as_ref();
        row.push(
            bottleneck.map_or("none".into(), |it| format!("{} ({})", it.name(), it.activity())),
        );
        row.push(if trial.is_ok { "ok" } else { "FAILED" }.into());
        row
    });
    Table::whole(heading, rows)
}
