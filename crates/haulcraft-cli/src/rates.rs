//! `haulcraft rates`.

use std::path::PathBuf;

use clap::ValueEnum;
use haulcraft::Content;
use haulcraft::planner::Rates;

use crate::balance::{Choices, amounts, figure};
use crate::failure::Failure;
use crate::plan::Format;
use crate::table::Table;
use crate::terminal::{self, Output};
use crate::{disk, words};

#[derive(clap::Args)]
pub struct Arguments {
    /// The content; more files may follow it
    file: String,
    /// What to make in each period, such as "300 circuit" or "7.5 Iron Sword"
    #[arg(required = true, value_name = "AMOUNT")]
    goals: Vec<String>,
    #[command(flatten)]
    choices: Choices,
    /// The period of every rate
    #[arg(long, value_enum, default_value_t = Period::Minute)]
    per: Period,
    /// Write a scenario with these benches, whose script expects the rate
    #[arg(long, value_name = "FILE.toml")]
    world: Option<PathBuf>,
    /// How to print the rates
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Period {
    Second,
    Minute,
    Hour,
}

impl Period {
    fn seconds_and_words(self) -> (f64, &'static str) {
        match self {
            Self::Second => (1.0, "a second"),
            Self::Minute => (60.0, "a minute"),
            Self::Hour => (3600.0, "an hour"),
        }
    }
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let (more, goals) = words::files_first(&arguments.goals);
    if goals.is_empty() {
        return Err(Failure::input("after the files, say what to make, such as: 30 sword"));
    }
    let mut files = [more, &arguments.choices.content].concat();
    let document = arguments.choices.reading.loader(&files).load(&arguments.file)?;
    terminal::diagnostics(document.warnings());
    let (content, (seconds, period)) = (document.content(), arguments.per.seconds_and_words());
    let mut balancer = arguments.choices.balancer(content).per(seconds);
    for (count, item) in words::goals(content, goals) {
        balancer = balancer.goal(item, count.and_then(|it| it.parse().ok()).unwrap_or(1.0));
    }
    let rates = balancer.rates().map_err(Failure::input)?;
    if let Some(path) = &arguments.world {
        if !disk::has_extension(path, "toml") {
            let name = path.display();
            return Err(Failure::input(format!("cannot write {name}: its name must end in .toml")));
        }
        disk::spare_inputs(document.files(), [path])?;
        let world = rates.to_world().map_err(Failure::input)?;
        files.insert(0, arguments.file.clone());
        disk::write(
            path,
            (arguments.choices.reading.include_line(&files, path) + &world).as_bytes(),
        )?;
    }
    let mut output = Output::new();
    match if arguments.json { Format::Json } else { arguments.format } {
        Format::Text => print(content, &rates, period, &mut output),
        Format::Json => output.json(&serde_json::to_value(&rates).map_err(Failure::input)?),
        Format::Mermaid => output.lines(rates.to_mermaid()),
        Format::Csv => output.lines(rates.to_csv()),
    }
    output.finish()?;
    for choice in &rates.unfollowed {
        terminal::note(format_args!("warning: not followed: --{choice}"));
    }
    Ok(())
}

fn print(content: &Content, rates: &Rates, period: &str, output: &mut Output) {
    output.line(format_args!("To make {} {period}:", amounts(content, &rates.goals)));
    let rows = rates.recipes.iter().map(|(name, rate)| {
        let place = rate.kind.as_ref().or(rate.station.as_ref());
        let place = place.map_or("anywhere", |it| content.title_of(it));
        let made = amounts(content, &rate.outputs);
        vec![figure(rate.benches), place.into(), made, figure(rate.crafts), name.to_string()]
    });
    Table::whole(["BENCHES", "AT", "MAKING", "CRAFTS", "RECIPE"].map(String::from).into(), rows)
        .print(output);
    for (heading, flows) in [("Raw", &rates.raw), ("Surplus", &rates.surplus)] {
        if !flows.is_empty() {
            output.lines(format_args!("\n{heading}, {period}"));
        }
        for (item, rate) in flows {
            output.line(format_args!("  {} {}", figure(*rate), content.title_of(item)));
        }
    }
}
