//! A played script as a recording.

use super::Run;
use super::script::Action;
use crate::base::Ticks;
use crate::command::Command;
use crate::economy::Economy;
use crate::replay::{Recorder, Recording};

impl Run {
    /// Records the finished steps by playing them again from `start`, a clone of the economy from
    /// before the first. Checks are at least `check_every` apart.
    pub fn record(&self, mut start: Economy, check_every: Ticks) -> Recording {
        start.subscribe([]);
        let mut recorder = Recorder::start(&start).check_every(check_every);
        let steps = self.scenario.steps().iter().zip(&self.results);
        for (step, _) in steps.filter(|(_, result)| result.error.is_none()) {
            let Action::Command(command) = &step.action else { continue };
            if let Command::Wait(wait) = &**command {
                let ticks = wait.length(start.content()).unwrap_or(0);
                recorder.advance(&mut start, ticks);
            } else if recorder.execute(&mut start, command).is_ok() {
                recorder.advance(&mut start, 0);
            }
        }
        recorder.finish(&self.economy)
    }
}
