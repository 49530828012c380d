//! Recording all that a host does to an economy.

use haulcraft::replay::Recorder;
use haulcraft::{ActorId, Advanced, Command, Economy, Outcome, Ticks};

use crate::Result;

/// The way of every command and every advance into one economy, which records them while it is on.
#[derive(Clone, Debug, Default)]
pub struct Tape(Option<Recorder>);

impl Tape {
    /// Begins a recording, which leaves at least `check_every` ticks between its checks.
    pub fn start(&mut self, economy: &Economy, check_every: Ticks) -> Result {
        self.check_is_off("another recording")?;
        self.0 = Some(Recorder::start(economy).check_every(check_every));
        Ok(())
    }

    /// Ends the recording, and gives its text.
    pub fn finish(&mut self, economy: &Economy) -> Result<String> {
        let recorder = self.0.take().ok_or_else(|| "nothing is being recorded".to_owned())?;
        Ok(recorder.finish(economy).to_text())
    }

    /// Refuses a change that is no command, and so would spoil a recording.
    pub fn check_is_off(&self, change: &str) -> Result {
        match self.0 {
            Some(_) => Err(format!("finish the recording before {change}").into()),
            None => Ok(()),
        }
    }

    /// Carries out the host's own command, or a client's.
    pub fn execute(
        &mut self,
        economy: &mut Economy,
        sender: Option<ActorId>,
        command: &Command,
    ) -> haulcraft::Result<Outcome> {
        match (&mut self.0, sender) {
            (None, None) => economy.execute(command),
            (None, Some(sender)) => economy.execute_as(sender, command),
            (Some(recorder), None) => recorder.execute(economy, command),
            (Some(recorder), Some(sender)) => recorder.execute_as(economy, sender, command),
        }
    }

    /// Lets time pass, within a budget of work if there is one.
    pub fn advance(
        &mut self,
        economy: &mut Economy,
        ticks: Ticks,
        budget: Option<u64>,
    ) -> Advanced {
        let advance = |economy: &mut Economy| match budget {
            Some(budget) => economy.advance_within(ticks, budget),
            None => economy.advance(ticks),
        };
        match &mut self.0 {
            Some(recorder) => recorder.advance_by(economy, advance),
            None => advance(economy),
        }
    }
}
