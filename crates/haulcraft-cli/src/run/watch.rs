//! Playing a run, and gathering what its output and reports need.

use std::path::Path;

use haulcraft::scenario::{Run, Series};
use haulcraft::{Economy, Event};

use super::firsts::Firsts;
use super::spread::Spread;
use super::{Arguments, tables, timeline, verdict};
use crate::failure::Failure;
use crate::progress::Progress;
use crate::report::Report;
use crate::terminal::Output;

/// The most lines of timeline that a report holds.
const REPORTED_LINES: usize = 2000;

/// What was gathered while a run played, as far as the arguments call for it.
pub struct Played {
    pub events: Vec<serde_json::Value>,
    pub firsts: Firsts,
    pub watched: Option<Watched>,
}

/// The series, and the timeline's times and lines.
type Watched = (Series, Vec<[String; 2]>);

/// Plays the whole script, and prints the timeline if given somewhere to.
pub fn play(run: &mut Run, arguments: &Arguments, mut output: Option<&mut Output>) -> Played {
    let (mut events, mut lines) = (Vec::new(), Vec::new());
    let is_watched = output.is_some() || arguments.reports.is_wanted();
    let mut series = is_watched.then(|| Series::new(run.economy()));
    let (mut firsts, mut progress) = (Firsts::default(), Progress::of(run.scenario()));
    let start = run.economy().now();
    let gather = |economy: &Economy, event: &Event| {
        firsts.note(event);
        progress.show(economy.content().seconds(event.tick().saturating_sub(start)));
        if arguments.json && arguments.events {
            events.push(economy.event_json(event));
        }
    };
    if !is_watched {
        run.finish(gather);
        return Played { events, firsts, watched: None };
    }
    let mut tell = |time: &str, text: &str| {
        output.iter_mut().for_each(|output| output.line(format_args!("{time:>9}  {text}")));
        match lines.len() {
            ..REPORTED_LINES => lines.push([time, text].map(String::from)),
            REPORTED_LINES => lines.push(["...", "the rest is left out"].map(String::from)),
            _ => {}
        }
    };
    timeline::play(run, series.as_mut(), arguments.events, &mut tell, gather);
    Played { events, firsts, watched: series.map(|series| (series, lines)) }
}

pub fn write_reports(
    run: &Run,
    played: &Played,
    spread: Option<&Spread>,
    arguments: &Arguments,
) -> Result<(), Failure> {
    const FAILURES: usize = 10;
    let watched = played.watched.as_ref().filter(|_| arguments.reports.is_wanted());
    let Some((series, timeline)) = watched else { return Ok(()) };
    let failed = run.results().iter().filter(|result| !result.is_ok()).take(FAILURES);
    let failures = failed.map(|result| {
        let why = result.message().unwrap_or_default().replace("\n ", ";");
        format!("Step {}: {why}", result.index() + 1)
    });
    // The page is passed around, so it does not say where the file is kept.
    let name = Path::new(&arguments.file).file_name().and_then(|name| name.to_str());
    let content = run.economy().content();
    let mut tables = tables::all(run.economy());
    tables.push(played.firsts.table(content));
    arguments.reports.write(&Report {
        title: name.unwrap_or(&arguments.file),
        verdict: verdict(run),
        is_ok: run.is_ok(),
        failures: failures.collect(),
        series,
        timeline,
        tables,
        content,
        spread: spread.map(|spread| (spread.verdict(), spread.table(content))),
    })
}
