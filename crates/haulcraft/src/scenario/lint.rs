//! Finding a scenario's mistakes without playing it.

use super::script::{Action, Step};
use super::{Options, Scenario};
use crate::base::{Cause, Error, Name, NameKind};
use crate::command::{Command, Expectation, Findings};
use crate::economy::Economy;
use crate::files::Diagnostic;

/// Past this many, the rest of the script is not looked at.
const MOST: usize = 100;

impl Scenario {
    /// What `haulcraft check` adds to the [warnings](Self::warnings): the content's lints, and
    /// steps that name an object which is not there, or a bench of the wrong station.
    ///
    /// They are no errors, since a save or the host may bring what is missing.
    pub fn lints(&self) -> Vec<Diagnostic> {
        let document = self.document();
        let of_content = self.content().lint_with(document.world());
        of_content.iter().map(|lint| document.locate(lint)).chain(self.doomed_steps()).collect()
    }

    /// Tries the steps without their waits, for the refusals that no time would cure.
    fn doomed_steps(&self) -> Vec<Diagnostic> {
        let Ok(mut run) = self.start(Options::new().topics([])) else { return Vec::new() };
        // The names of objects that a step would have made, had it not been refused for coming too
        // early.
        let mut unmade = Vec::new();
        let steps = self.steps().iter().filter(|step| step.error.is_none());
        let doomed = steps.filter_map(|step| {
            let error = attempt(step, &mut run.economy).err()?;
            let is_doomed = is_lasting(&error, &unmade);
            unmade.extend(step.command().and_then(name_given));
            let message = || format!("this step will be refused: {}", error.cause());
            is_doomed.then(|| self.document().warning_at(&step.place, message(), error.help()))
        });
        doomed.take(MOST).collect()
    }
}

fn attempt(step: &Step, economy: &mut Economy) -> Result<(), Error> {
    economy.drain_events().for_each(drop);
    match &step.action {
        Action::Command(command) if matches!(**command, Command::Wait(_)) => Ok(()),
        Action::Command(command) => economy.execute(command).map(drop),
        Action::Expect(Expectation(row)) => row.compare(economy, &mut Findings::default()),
        Action::Reload | Action::Cues(_) => Ok(()),
    }
}

fn is_lasting(error: &Error, unmade: &[Name]) -> bool {
    match error.cause() {
        // A container inside a slot comes and goes with its item.
        Cause::Unknown { kind, name, .. } if *kind != NameKind::Ground && !name.contains('/') => {
            !unmade.iter().any(|made| name.split('.').next() == Some(made.as_str()))
        }
        cause => matches!(cause, Cause::WrongStation { .. }),
    }
}

fn name_given(command: &Command) -> Option<Name> {
    match command {
        Command::Craft(craft) => craft.job.clone(),
        Command::Deploy(deploy) => deploy.robot.clone(),
        Command::Create(create) => create.name().cloned(),
        _ => None,
    }
}
