//! A line on the terminal that says how far long work has come.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use haulcraft::Command;
use haulcraft::scenario::Scenario;

/// Work that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);

pub struct Progress {
    /// When the line is next drawn. Where nobody watches, never.
    due: Option<Instant>,
    whole: f64,
    /// What is counted, such as `s played`.
    unit: &'static str,
}

impl Progress {
    pub fn new(whole: f64, unit: &'static str) -> Self {
        let due = io::stderr().is_terminal().then(|| Instant::now() + PATIENCE);
        Self { due, whole, unit }
    }

    /// Of the seconds that a script waits for.
    pub fn of(scenario: &Scenario) -> Self {
        let waits = scenario.steps().iter().filter_map(|step| match step.command()? {
            Command::Wait(wait) => {
                wait.seconds.or(wait.ticks.map(|ticks| scenario.content().seconds(ticks)))
            }
            _ => None,
        });
        Self::new(waits.sum(), "s played")
    }

    /// The cursor goes back to the line's start, so whatever is printed next replaces it.
    pub fn show(&mut self, done: f64) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            self.due = Some(Instant::now() + INTERVAL);
            let _ = write!(anstream::stderr(), "{done:.0} of {:.0} {}\r", self.whole, self.unit);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.due.is_some() {
            let _ = write!(io::stderr(), "{:44}\r", "");
        }
    }
}
