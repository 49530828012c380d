//! How a scenario is run.

use crate::base::Ticks;
use crate::world::events::Topic;

/// How a scenario is run. Only the seed changes what happens in it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) seed: Option<u64>,
    pub(super) slice: Option<Ticks>,
    pub(super) reload_every: Option<Ticks>,
    pub(super) keep_going: bool,
    pub(super) topics: Vec<Topic>,
}

impl Default for Options {
    fn default() -> Self {
        let topics = Topic::ALL.iter().copied().filter(|topic| *topic != Topic::Ledger).collect();
        Self { seed: None, slice: None, reload_every: None, keep_going: false, topics }
    }
}

impl Options {
    /// The script's own seed, whole waits, and a stop at the first failed step.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this seed in place of the script's.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Slices every wait into advances of this length, at least one tick.
    pub fn slice(self, ticks: Ticks) -> Self {
        Self { slice: Some(ticks.max(1)), ..self }
    }

    /// Saves and reloads whenever a wait reaches a multiple of this time, at least one tick.
    pub fn reload_every(self, ticks: Ticks) -> Self {
        Self { reload_every: Some(ticks.max(1)), ..self }
    }

    /// Whether to go on after a failed step.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// The topics of the events that the observer sees, besides cues. Fewer are quicker.
    /// Default: all but the ledger.
    pub fn topics(self, topics: impl IntoIterator<Item = Topic>) -> Self {
        Self { topics: topics.into_iter().collect(), ..self }
    }
}
