//! `haulcraft plan`.

use clap::ValueEnum;
use haulcraft::Content;
use haulcraft::planner::{Plan, Planner};

use crate::disk;
use crate::failure::Failure;
use crate::terminal::{self, Output};
use crate::words::{files_first, goals, keyed};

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
pub enum Format {
    /// For reading
    Text,
    /// For a program
    Json,
    /// A flowchart
    Mermaid,
    /// Rows for a spreadsheet
    Csv,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let (more, words) = files_first(&arguments.goals);
    if words.is_empty() {
        return Err(Failure::input("after the files, say what to plan for, such as: 2 sword"));
    }
    let document =
        arguments.reading.loader(&[more, &arguments.content].concat()).load(&arguments.file)?;
    terminal::diagnostics(document.warnings());
    let plan = plan(document.content(), words, arguments).map_err(Failure::input)?;
    let format = if arguments.json { Format::Json } else { arguments.format };
    let mut output = Output::new();
    match format {
        Format::Text => output.lines(&plan),
        Format::Json => output.json(&serde_json::to_value(&plan).map_err(Failure::input)?),
        Format::Mermaid => output.lines(plan.to_mermaid()),
        Format::Csv => output.lines(plan.to_csv()),
    }
    output.finish()?;
    for choice in plan.unfollowed().iter().filter(|_| format != Format::Text) {
        terminal::note(format_args!("warning: not followed: --{choice}"));
    }
    if !plan.is_complete() {
        terminal::note(
            "warning: the search did not finish; a larger --work may find a better plan",
        );
    }
    Ok(())
}

fn plan(content: &Content, words: &[String], arguments: &Arguments) -> haulcraft::Result<Plan> {
    let mut planner = content.planner().work(arguments.work);
    for (count, item) in goals(content, words) {
        planner = planner.goal(count.map_or_else(|| item.clone(), |it| format!("{it} {item}")));
    }
    planner = arguments.have.iter().map(|it| keyed(content, it)).fold(planner, Planner::have);
    planner = arguments.raw.iter().map(|it| keyed(content, it)).fold(planner, Planner::raw);
    arguments.prefer.iter().map(String::as_str).fold(planner, Planner::prefer).plan()
}
