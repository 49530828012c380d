//! `haulcraft costs`.

use clap::ValueEnum;

use crate::balance::{Choices, amounts, figure};
use crate::failure::Failure;
use crate::table::Table;
use crate::terminal::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The content
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    #[command(flatten)]
    choices: Choices,
    /// Taken as by `rates`; the cost of one unit is the same in any period
    #[arg(long, value_parser = ["second", "minute", "hour"])]
    per: Option<String>,
    /// How to print the costs
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A table
    Text,
    /// For a program
    Json,
    /// Rows for a spreadsheet, with a column for each raw item
    Csv,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let (file, more) = (&arguments.files[0], &arguments.files[1..]);
    let document = arguments
        .choices
        .reading
        .loader(&[more, &arguments.choices.content].concat())
        .load(file)?;
    terminal::diagnostics(document.warnings());
    let content = document.content();
    let costs = arguments.choices.costs(content).map_err(Failure::input)?;
    let mut output = Output::new();
    match if arguments.json { Format::Json } else { arguments.format } {
        Format::Json => output.json(&serde_json::to_value(&costs).map_err(Failure::input)?),
        Format::Csv => output.lines(costs.to_csv()),
        Format::Text => {
            output.line("For one of each item, in steady production:");
            let rows = costs.items.iter().map(|(item, row)| {
                let [cost, profit] =
                    [row.cost, row.profit].map(|it| it.map_or(String::new(), figure));
                let level = if row.level > 0 { row.level.to_string() } else { String::new() };
                let (title, raw) = (content.title_of(item).into(), amounts(content, &row.raw));
                vec![title, figure(row.seconds), level, cost, profit, raw]
            });
            let heading = ["ITEM", "SECONDS", "LEVEL", "COST", "PROFIT", "RAW"];
            Table::whole(heading.map(String::from).into(), rows).print(&mut output);
        }
    }
    output.finish()
}
