//! `haulcraft plan`.

use clap::ValueEnum;
use haulcraft::{Content, Plan, Planner};

use crate::disk;
use crate::failure::Failure;
use crate::terminal::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The content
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
    let document = disk::loader(&arguments.content).load(&arguments.file)?;
    terminal::diagnostics(document.warnings());
    let plan = plan(document.content(), arguments).map_err(Failure::input)?;
    let format = if arguments.json { Format::Json } else { arguments.format };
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

fn plan(content: &Content, arguments: &Arguments) -> haulcraft::Result<Plan> {
    let mut planner = content.planner().work(arguments.work);
    planner = goals(content, &arguments.goals).into_iter().fold(planner, Planner::goal);
    planner = arguments.have.iter().fold(planner, Planner::have);
    planner = arguments.raw.iter().fold(planner, Planner::raw);
    arguments.prefer.iter().map(String::as_str).fold(planner, Planner::prefer).plan()
}

/// Joins a count to the word after it, so that `8 torch` needs no quotes.
fn goals(content: &Content, words: &[String]) -> Vec<String> {
    let mut goals: Vec<String> = Vec::new();
    for word in words {
        let is_count =
            |last: &&mut String| last.parse::<u64>().is_ok() && content.item_id(last).is_err();
        match goals.last_mut().filter(is_count) {
            Some(count) => *count += &format!(" {word}"),
            None => goals.push(word.clone()),
        }
    }
    goals
}
