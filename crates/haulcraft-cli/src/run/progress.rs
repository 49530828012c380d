//! A line on the terminal that says how far a long run has come.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use haulcraft::Command;
use haulcraft::scenario::Scenario;

/// A run that is over sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);

pub struct Progress {
    /// When the line is next drawn. Where nobody watches, never.
    due: Option<Instant>,
    /// The seconds that the script waits for.
    whole: f64,
}

impl Progress {
    pub fn of(scenario: &Scenario) -> Self {
        let waits = scenario.steps().iter().filter_map(|step| match step.command()? {
            Command::Wait(wait) => {
                wait.seconds.or(wait.ticks.map(|ticks| scenario.content().seconds(ticks)))
            }
            _ => None,
        });
        let due = io::stderr().is_terminal().then(|| Instant::now() + PATIENCE);
        Self { due, whole: waits.sum() }
    }

    /// The cursor goes back to the line's start, so whatever is printed next replaces it.
    pub fn show(&mut self, seconds: f64) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            self.due = Some(Instant::now() + INTERVAL);
            let _ = write!(anstream::stderr(), "{seconds:.0} of {:.0} s played\r", self.whole);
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
