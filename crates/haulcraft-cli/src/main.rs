//! The `haulcraft` command. Each subcommand has a file of its own.

mod balance;
mod check;
mod costs;
mod diff;
mod disk;
mod editors;
mod failure;
mod import;
mod new;
mod plan;
mod progress;
mod rates;
mod replay;
mod report;
mod run;
mod table;
mod terminal;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Runs, checks, plans and imports item economies.
#[derive(Parser)]
#[command(name = "haulcraft", version)]
#[command(
    after_help = "Exit status: 0 when done, 1 if a step failed or a replay differs, 2 for invalid input or usage."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scenario, and show what happened and what is where
    Run(run::Arguments),
    /// Run a recording again, and say where it first differs
    Replay(replay::Arguments),
    /// Check content, worlds and scripts without playing them
    Check(check::Arguments),
    /// Work out the crafts for a goal, and what is missing
    Plan(plan::Arguments),
    /// Work out the benches and raw items that make so much a minute
    Rates(rates::Arguments),
    /// List what one of each item costs in raw items, time and money
    Costs(costs::Arguments),
    /// Show what changed in the content, and whose costs changed because of it
    Diff(diff::Arguments),
    /// Turn another game's recipes into content
    #[command(subcommand)]
    Import(import::Arguments),
    /// Write a commented starter file, or a world and a script for your spreadsheets
    New(new::Arguments),
    /// Print the JSON Schema of the file format, for editors
    Schema,
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Run(arguments) => run::main(&arguments),
        Command::Replay(arguments) => replay::main(&arguments),
        Command::Check(arguments) => check::main(&arguments),
        Command::Plan(arguments) => plan::main(&arguments),
        Command::Rates(arguments) => rates::main(&arguments),
        Command::Costs(arguments) => costs::main(&arguments),
        Command::Diff(arguments) => diff::main(&arguments),
        Command::Import(arguments) => import::main(&arguments),
        Command::New(arguments) => new::main(&arguments),
        Command::Schema => editors::schema(),
        Command::Completions { shell } => editors::completions(shell, Arguments::command()),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
