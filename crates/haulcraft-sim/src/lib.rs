//! Plays random economies from seeds, and checks Haulcraft's guarantees from outside.
//!
//! [`simulate`] plays one seed, and [`shrink`] makes a failure small enough to read.

#[macro_use]
mod failure;

mod bases;
mod case;
mod check;
mod generate;
mod seams;
mod shrink;
mod trial;

use std::collections::BTreeMap;

pub use self::bases::{Base, Fit};
use self::case::Step;
pub use self::case::{Case, Mode};
pub use self::failure::Failure;
use self::generate::Generator;
pub use self::shrink::{pinpoint, shrink};
use self::trial::{Trial, guarded};

/// How long a seed is played, and how often the costly checks run. A failure is repeated by the
/// same seed under the same settings.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The steps of each seed, before it winds down.
    pub steps: usize,
    /// The steps from one pass over the whole state to the next: books, hashes and liveness.
    pub check_every: usize,
    /// About how many steps lie between two reloads.
    pub reload_every: u64,
    /// Who sends the commands, and whether the content changes.
    pub mode: Mode,
}

impl Settings {
    /// Short seeds, closely watched.
    pub const QUICK: Self =
        Self { steps: 600, check_every: 25, reload_every: 40, mode: Mode::Host };
    /// Long seeds, with sampled checks.
    pub const LONG: Self =
        Self { steps: 20_000, check_every: 2_000, reload_every: 2_000, mode: Mode::Host };
}

/// What has been played.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// By verb: how many commands were done, and how many refused. A wait is a command.
    pub verbs: BTreeMap<&'static str, [u64; 2]>,
    /// Reloads of the twin.
    pub reloads: u64,
    /// Changes of content.
    pub updates: u64,
    /// Players' commands: how many were done, and how many refused.
    pub sent: [u64; 2],
    /// Passes over the whole state.
    pub comparisons: u64,
    /// Loads that robots stored.
    pub stores: u64,
    /// Units that jobs delivered.
    pub units: u64,
}

impl Tally {
    /// All commands, each counted once, though the twin runs most of them too.
    pub fn commands(&self) -> u64 {
        self.verbs.values().flatten().sum()
    }

    fn add(&mut self, trial: &Trial<'_>) {
        for (step, refusal) in &trial.played {
            let verb = match step {
                Step::Do(command) => command.word(),
                Step::Send { command, .. } => {
                    self.sent[usize::from(refusal.is_some())] += 1;
                    command.word()
                }
                Step::Update(_) => {
                    self.updates += 1;
                    continue;
                }
                Step::Wait { .. } => "wait",
                Step::Reload { .. } | Step::Seams => {
                    self.reloads += u64::from(matches!(step, Step::Reload { .. }));
                    continue;
                }
            };
            self.verbs.entry(verb).or_default()[usize::from(refusal.is_some())] += 1;
        }
        self.comparisons += trial.comparisons;
        self.stores += trial.books.stores;
        self.units += trial.books.units;
    }
}

/// Plays one seed, and returns what was played with its failure, if it has one.
pub fn simulate(seed: u64, settings: Settings, tally: &mut Tally) -> (Case, Option<Failure>) {
    let cards = (settings.steps / 30).max(200);
    let (mut generator, mut case) =
        Generator::new(seed, cards, settings.reload_every, settings.mode);
    let mut trial = match Trial::new(&case, settings.check_every) {
        Ok(trial) => trial,
        Err(failure) => return (case, Some(failure)),
    };
    let verdict = guarded(|| {
        (0..settings.steps).try_for_each(|_| trial.step(generator.step(&trial.plain)))?;
        trial.finish()
    });
    tally.add(&trial);
    let steps = trial.played.into_iter().take(settings.steps).map(|(step, _)| step).collect();
    case.steps = steps;
    (case, verdict.err())
}
