//! `haulcraft plan`.

use std::path::Path;

use clap::ValueEnum;
use haulcraft::planner::{Plan, Planner};
use haulcraft::{Content, Select};

use crate::disk;
use crate::failure::Failure;
use crate::terminal::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The content; more files may follow it
    file: String,
    /// What to end up with, such as piston, "8 torch" or "4 #planks"
    #[arg(required = true, value_name = "AMOUNT")]
    goals: Vec<String>,
    /// Something in stock, such as "3 oak_log"
    #[arg(long, value_name = "AMOUNT")]
    have: Vec<String>,
    /// An item or #tag that is never crafted
    #[arg(long, value_name = "ITEM")]
    raw: Vec<String>,
    /// A recipe to use in place of its rivals
    #[arg(long, value_name = "RECIPE")]
    prefer: Vec<String>,
    /// Another file to include
    #[arg(long, value_name = "FILE")]
    content: Vec<String>,
    #[command(flatten)]
    reading: disk::Reading,
    /// The bound on the search, in arithmetic steps
    #[arg(long, value_name = "STEPS", default_value_t = Planner::DEFAULT_WORK)]
    work: u64,
    /// How to print the plan
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A tree with a shopping list
    Text,
    /// Crafts and totals, for a program
    Json,
    /// A flowchart
    Mermaid,
    /// Rows for a spreadsheet
    Csv,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let is_file =
        |word: &&String| Path::new(word).extension().is_some() && Path::new(word).is_file();
    let (more, words) =
        arguments.goals.split_at(arguments.goals.iter().take_while(is_file).count());
    if words.is_empty() {
        return Err(Failure::input("after the files, say what to plan for, such as: 2 sword"));
    }
    let document =
        arguments.reading.loader(&[more, &arguments.content].concat()).load(&arguments.file)?;
    terminal::diagnostics(document.warnings());
    let (content, goals) = (document.content(), goals(document.content(), words));
    let mut plan = plan(content, &goals, arguments).map_err(Failure::input)?;
    let format = if arguments.json { Format::Json } else { arguments.format };
    // Who asks by display names is answered in them. Programs and spreadsheets get the keys.
    let is_by_title = goals.iter().any(|goal| with_key(content, goal) != *goal);
    if is_by_title && matches!(format, Format::Text | Format::Mermaid) {
        plan = plan.with_titles(content);
    }
    let mut output = Output::new();
    match format {
        Format::Text => output.lines(&plan),
        Format::Json => output.json(&serde_json::to_value(&plan).map_err(Failure::input)?),
        Format::Mermaid => output.lines(plan.to_mermaid()),
        Format::Csv => output.lines(plan.to_csv()),
    }
    output.finish()?;
    if !plan.is_complete() {
        terminal::note(
            "warning: the search did not finish; a larger --work may find a better plan",
        );
    }
    Ok(())
}

fn plan(content: &Content, goals: &[String], arguments: &Arguments) -> haulcraft::Result<Plan> {
    let mut planner = content.planner().work(arguments.work);
    let keyed = |amount: &String| with_key(content, amount);
    planner = goals.iter().map(keyed).fold(planner, Planner::goal);
    planner = arguments.have.iter().map(keyed).fold(planner, Planner::have);
    planner = arguments.raw.iter().map(keyed).fold(planner, Planner::raw);
    arguments.prefer.iter().map(String::as_str).fold(planner, Planner::prefer).plan()
}

/// An amount such as `4 Oak Plank`, with the item's key in place of its display name.
pub fn with_key(content: &Content, amount: &str) -> String {
    if amount.select(content).is_ok() {
        return amount.into();
    }
    let key = |title| content.item_by_title(title).map(|item| item.name().to_string());
    let counted = || {
        let (count, title) = amount.split_once(' ')?;
        Some(format!("{} {}", count.parse::<u64>().ok()?, key(title)?))
    };
    key(amount).or_else(counted).unwrap_or_else(|| amount.into())
}

/// Joins words into amounts, so that `8 torch` and `2x Iron Sword` need no quotes.
fn goals(content: &Content, mut words: &[String]) -> Vec<String> {
    let mut goals = Vec::new();
    let is_known = |words: &[String]| with_key(content, &words.join(" ")).select(content).is_ok();
    let count_in = |word: &String| {
        let count = word.strip_suffix(['x', '×']).unwrap_or(word).parse::<u64>();
        count.ok().filter(|_| content.item_id(word).is_err())
    };
    while let [first, after @ ..] = words {
        let count = count_in(first).filter(|_| !after.is_empty());
        let rest = if count.is_some() { after } else { words };
        let name = 1 + rest[1..].iter().take_while(|word| count_in(word).is_none()).count();
        // If no run of words is known, all up to the next count may be one misspelt name.
        let length = (1..=rest.len()).rev().find(|length| is_known(&rest[..*length]));
        let length = length.unwrap_or_else(|| {
            (1..name).find(|start| is_known(&rest[*start..name])).unwrap_or(name)
        });
        let name = rest[..length].join(" ");
        goals.push(count.map_or_else(|| name.clone(), |count| format!("{count} {name}")));
        words = &rest[length..];
    }
    goals
}
