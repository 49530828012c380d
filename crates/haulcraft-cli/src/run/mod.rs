//! `haulcraft run`.

mod firsts;
mod spread;
mod tables;
mod timeline;
mod vary;
mod watch;

use std::num::NonZero;
use std::path::{Path, PathBuf};

use haulcraft::scenario::{Options, Run, Scenario, StartError};
use haulcraft::{Save, Topic};

use self::spread::Spread;
use crate::disk;
use crate::failure::Failure;
use crate::report;
use crate::terminal::{self, Output, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// The scenario: .toml or .json
    file: String,
    /// Another file to include
    #[arg(long, value_name = "FILE")]
    content: Vec<String>,
    #[command(flatten)]
    reading: disk::Reading,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print every event, in place of the short timeline
    #[arg(long)]
    events: bool,
    /// Go on after a failed step
    #[arg(long)]
    keep_going: bool,
    /// Slice every wait into steps this long; the result is the same
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    step: Option<f64>,
    /// Save and reload this often during waits; the result is the same
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    reload_every: Option<f64>,
    /// Use this seed in place of the script's
    #[arg(long, value_name = "N", conflicts_with = "load")]
    seed: Option<u64>,
    /// Start from a save, in place of the file's world
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Write a save at the end: JSON if its name ends in .json, else binary
    #[arg(long, value_name = "SAVE")]
    save: Option<PathBuf>,
    /// Write the commands and the state's hashes, for `haulcraft replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Record hashes no more often than this, in place of whenever anything happens
    #[arg(long, value_name = "SECONDS", value_parser = duration, requires = "record")]
    check_every: Option<f64>,
    #[command(flatten)]
    reports: report::Arguments,
    /// Play on this many seeds, and show the spread of each item's total at the end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    #[arg(conflicts_with_all = ["load", "save", "record", "events"])]
    seeds: Option<u64>,
    /// Play once for each value of a setting, such as recipes.ingot.seconds=2,4,6
    #[arg(long, value_name = "KEY=VALUES", value_parser = vary::Variation::parse)]
    #[arg(conflicts_with_all = ["load", "save", "record", "events", "seeds", "csv"])]
    vary: Option<vary::Variation>,
    /// The threads for --seeds, by default one a core; the result is the same
    #[arg(long, value_name = "N", requires = "seeds")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn duration(text: &str) -> Result<f64, String> {
    let most = haulcraft::limits::NUMBER;
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= most);
    seconds.ok_or_else(|| format!("it must be a number of seconds above 0, and at most {most}"))
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let scenario = Scenario::load(&arguments.reading.loader(&arguments.content), &arguments.file)?;
    terminal::diagnostics(scenario.warnings());
    let outputs = arguments.reports.paths().chain(&arguments.save).chain(&arguments.record);
    disk::spare_inputs(scenario.document().files(), outputs)?;
    if let Some(variation) = &arguments.vary {
        return vary::main(variation, scenario.content(), arguments);
    }
    if let Some(runs) = arguments.seeds {
        return many_seeds(&scenario, runs, arguments);
    }
    let mut run = start(&scenario, arguments)?;
    let to_record = arguments.record.as_ref().map(|path| (path, run.economy().clone()));
    let mut output = Output::new();
    let played = watch::play(&mut run, arguments, (!arguments.json).then_some(&mut output));
    if arguments.json {
        let mut summary = run.summary();
        if !played.firsts.is_empty() {
            summary["first_made"] = played.firsts.json(scenario.content());
        }
        if arguments.events {
            summary["events"] = played.events.clone().into();
        }
        output.json(&summary);
    } else {
        tables::all(run.economy()).iter().for_each(|table| table.print(&mut output));
        played.firsts.table(scenario.content()).print(&mut output);
        output.line("");
        if let Some(worst) = played.watched.as_ref().and_then(|(series, _)| series.bottleneck()) {
            output.line(format_args!("bottleneck: {worst}"));
        } else if run.economy().now() > 0
            && run.economy().benches().any(|it| it.orders().next().is_some())
        {
            output.line(
                "bottleneck: none. The orders were met, or no bench is mostly busy or held up.",
            );
        }
        output.line(verdict(&run));
    }
    let written = output.finish();
    explain_failures(&run);
    if disk::is_sheet(&arguments.file) {
        terminal::note("note: `haulcraft new --content SHEET...` writes a script for spreadsheets");
    }
    if let Some(path) = &arguments.save {
        save(&run, path, arguments.keep_going)?;
    }
    if let Some((path, start)) = to_record {
        let spacing = scenario.content().ticks(arguments.check_every.unwrap_or(0.0));
        let recording = run.record(start, spacing.map_err(Failure::input)?);
        disk::write(path, recording.to_text().as_bytes())?;
    }
    watch::write_reports(&run, &played, None, arguments)?;
    written.and(if run.is_ok() { Ok(()) } else { Err(Failure::Step) })
}

fn options(scenario: &Scenario, arguments: &Arguments) -> Result<Options, Failure> {
    let ticks = |seconds| scenario.content().ticks(seconds).map_err(Failure::input);
    let topics = match (arguments.events, arguments.json && !arguments.reports.is_wanted()) {
        (true, _) => Topic::ALL,
        (false, true) => &[Topic::Crafting],
        (false, false) => timeline::TOPICS,
    };
    let mut options = Options::new()
        .keep_going(arguments.keep_going || arguments.seeds.is_some() || arguments.vary.is_some())
        .topics(topics.to_vec());
    if let Some(seconds) = arguments.step {
        options = options.slice(ticks(seconds)?);
    }
    if let Some(seconds) = arguments.reload_every {
        options = options.reload_every(ticks(seconds)?);
    }
    Ok(arguments.seed.into_iter().fold(options, Options::seed))
}

fn start(scenario: &Scenario, arguments: &Arguments) -> Result<Run, Failure> {
    let options = options(scenario, arguments)?;
    let Some(path) = &arguments.load else { return scenario.start(options).map_err(cannot_start) };
    let refuse = |why: &dyn std::fmt::Display| {
        Failure::input(format_args!("cannot load {}: {why}", path.display()))
    };
    let bytes = disk::read_save(path).map_err(|error| refuse(&error))?;
    let save = Save::read(&bytes).map_err(|error| refuse(&error))?;
    let (run, report) = scenario.start_from(&save, options).map_err(|error| refuse(&error))?;
    if !report.is_empty() {
        terminal::note(format_args!("warning: {} was adapted:\n{report}", path.display()));
    }
    Ok(run)
}

pub fn cannot_start(error: StartError) -> Failure {
    match error {
        StartError::World(diagnostic) => Failure::Files((*diagnostic).into()),
        other => Failure::input(other),
    }
}

fn many_seeds(scenario: &Scenario, runs: u64, arguments: &Arguments) -> Result<(), Failure> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = arguments.threads.map_or_else(cores, usize::from);
    let seeds = (arguments.seed.unwrap_or(scenario.seed()), runs);
    let spread = Spread::of(scenario, &options(scenario, arguments)?, seeds, threads);
    let spread = spread.map_err(cannot_start)?;
    let mut output = Output::new();
    if arguments.json {
        output.json(&spread.json());
    } else {
        output.line("How many of each item exist at the end:");
        spread.table(scenario.content()).print(&mut output);
        output.line("");
        output.line(spread.verdict());
    }
    let written = output.finish();
    if !spread.is_ok() {
        terminal::note("note: to see why a seed fails, give it as --seed, without --seeds");
    }
    if arguments.reports.is_wanted() {
        let mut run = start(scenario, arguments)?;
        let played = watch::play(&mut run, arguments, None);
        watch::write_reports(&run, &played, Some(&spread), arguments)?;
    }
    written.and(if spread.is_ok() { Ok(()) } else { Err(Failure::Step) })
}

fn explain_failures(run: &Run) {
    const MOST: usize = 100;
    let mut failed = run.results().iter().filter(|result| !result.is_ok());
    let first = failed.by_ref().take(MOST).filter_map(|result| run.scenario().explain(result));
    first.for_each(|failure| terminal::diagnostic(&failure));
    if let more @ 1.. = failed.count() {
        terminal::note(format_args!("note: {more} more failed; --json lists all"));
    }
}

fn verdict(run: &Run) -> String {
    let (economy, all) = (run.economy(), run.scenario().steps().len());
    let failed = run.results().iter().filter(|result| !result.is_ok()).count();
    let steps = match (failed, all - run.results().len()) {
        _ if all == 0 => "ok: there is no script to play".into(),
        (0, _) => format!("ok: {} passed", counted(all, "step")),
        (_, 0) => format!("FAILED: {failed} of {}", counted(all, "step")),
        (_, left) => format!("FAILED at step {} of {all}", all - left),
    };
    let seconds = tables::short(economy.content().seconds(economy.now()));
    format!("{steps}; {seconds} s of game time; state hash {:016x}", economy.hash())
}

fn save(run: &Run, path: &Path, keep_going: bool) -> Result<(), Failure> {
    // The file may be the one that was loaded, and half a script should not replace it.
    if !run.is_ok() && !keep_going {
        terminal::note(format_args!(
            "note: {} was not written, as a step failed; --keep-going writes it all the same",
            path.display()
        ));
        return Ok(());
    }
    disk::write_save(path, &run.economy().save())
}
