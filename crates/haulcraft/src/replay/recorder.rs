//! Making a recording.

use super::{Record, Recording, fingerprint, parts};
use crate::base::{ActorId, Result, Ticks};
use crate::command::{Command, Outcome};
use crate::economy::{Advanced, Economy};

/// Records the commands and waits that go through it. A change that goes round it shows in the
/// replay as a divergence at the next check.
///
/// It checks the state after each command and on each tick on which anything happens, so a replay
/// names the very tick. Each check costs a [`hash`](Economy::hash); a large economy should
/// [check less often](Self::check_every).
#[derive(Clone, Debug)]
#[must_use]
pub struct Recorder {
    recording: Recording,
    spacing: Ticks,
    checked: Ticks,
}

impl Recorder {
    /// Begins with the economy as it is.
    pub fn start(economy: &Economy) -> Self {
        let recording =
            Recording { content: fingerprint(economy), start: economy.save(), entries: Vec::new() };
        let mut recorder = Self { recording, spacing: 0, checked: 0 };
        recorder.check(economy);
        recorder
    }

    /// Leaves at least this long between checks.
    pub fn check_every(self, ticks: Ticks) -> Self {
        Self { spacing: ticks, ..self }
    }

    /// [`Economy::execute`], recorded unless it is refused.
    pub fn execute(&mut self, economy: &mut Economy, command: &Command) -> Result<Outcome> {
        self.record(economy, None, command)
    }

    /// [`Economy::execute_as`], recorded with its sender unless it is refused.
    pub fn execute_as(
        &mut self,
        economy: &mut Economy,
        sender: ActorId,
        command: &Command,
    ) -> Result<Outcome> {
        self.record(economy, Some(sender), command)
    }

    fn record(
        &mut self,
        economy: &mut Economy,
        sender: Option<ActorId>,
        command: &Command,
    ) -> Result<Outcome> {
        let tick = economy.now();
        let outcome = match sender {
            Some(sender) => economy.execute_as(sender, command)?,
            None => economy.execute(command)?,
        };
        let command = Box::new(command.clone());
        self.recording.entries.push(Record::Execute { tick, sender, command });
        self.check_if_due(economy);
        Ok(outcome)
    }

    /// [`Economy::advance`], recorded.
    pub fn advance(&mut self, economy: &mut Economy, ticks: Ticks) {
        let mut left = ticks;
        loop {
            let quiet = self.checked.saturating_add(self.spacing).saturating_sub(economy.now());
            let step = self.advance_by(economy, |economy| match quiet {
                0 => economy.advance_to_work(left),
                _ => economy.advance(quiet.min(left)),
            });
            left -= step.ticks();
            if left == 0 || (step.ticks(), step.work()) == (0, 0) {
                return;
            }
        }
    }

    /// Records one call that lets time pass, such as [`Economy::advance_within`]. The state is
    /// checked only at its end.
    pub fn advance_by(
        &mut self,
        economy: &mut Economy,
        advance: impl FnOnce(&mut Economy) -> Advanced,
    ) -> Advanced {
        let step = advance(economy);
        self.note_advance(step.ticks());
        if step.work() > 0 {
            self.check_if_due(economy);
        }
        step
    }

    fn note_advance(&mut self, ticks: Ticks) {
        match self.recording.entries.last_mut() {
            Some(Record::Advance(earlier)) => *earlier += ticks,
            _ => self.recording.entries.push(Record::Advance(ticks)),
        }
    }

    fn check_if_due(&mut self, economy: &Economy) {
        if economy.now().saturating_sub(self.checked) >= self.spacing {
            self.check(economy);
        }
    }

    /// Records the state's hashes now.
    pub fn check(&mut self, economy: &Economy) {
        self.checked = economy.now();
        self.recording.entries.push(Record::Check { tick: self.checked, parts: parts(economy) });
    }

    /// Ends with a last check. To write out what there is so far, finish a clone.
    pub fn finish(mut self, economy: &Economy) -> Recording {
        self.check(economy);
        self.recording
    }
}
