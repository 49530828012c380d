//! Playing a script.

use super::script::{Action, Step};
use super::{Options, Scenario, StepResult};
use crate::base::{Error, Name, Ticks, limits};
use crate::command::{Command, Expectation, Findings};
use crate::economy::Economy;
use crate::files::Diagnostic;
use crate::inventory::AuditError;
use crate::save::{LoadReport, Save, SaveError};
use crate::world::events::{Event, EventKind, Topic};

/// A wait hands its events over whenever this many are queued.
const BATCH: usize = 4096;
/// While nothing happens, saves differ only in their clock. After this many, reloads grow rarer.
const QUIET_RELOADS: u64 = 64;

/// Why a scenario could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The world cannot be built, as when a chest cannot hold its `holds`.
    #[error(transparent)]
    World(Box<Diagnostic>),
    /// The save cannot be loaded.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The starting state fails the audit.
    #[error(transparent)]
    Audit(#[from] AuditError),
}

impl Scenario {
    /// Builds the world, lets woken work settle, and audits it.
    ///
    /// # Errors
    /// If the world cannot be built.
    pub fn start(&self, options: Options) -> Result<Run, StartError> {
        let mut run = Run::empty(self, options);
        let built = run.economy.populate(self.document().world());
        built.map_err(|problem| StartError::World(self.document().locate(&problem).into()))?;
        run.settle()?;
        Ok(run)
    }

    /// Starts the script from its first step, with a save in place of the world.
    ///
    /// # Errors
    /// If the save cannot be loaded.
    pub fn start_from(
        &self,
        save: &Save,
        options: Options,
    ) -> Result<(Run, LoadReport), StartError> {
        let mut run = Run::empty(self, options);
        let report = run.economy.load(save)?;
        run.settle()?;
        Ok((run, report))
    }
}

/// A scenario in play. A clone is a snapshot to go back to.
///
/// Each way of going on takes an observer, which is shown every event with the economy as it is
/// soon after.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) scenario: Scenario,
    pub(super) economy: Economy,
    pub(super) results: Vec<StepResult>,
    options: Options,
    /// The ticks left of a wait that has begun.
    waiting: Option<Ticks>,
    /// Since the last step that expected cues.
    cues: Vec<Name>,
    failed: usize,
}

type Observer<'a> = &'a mut dyn FnMut(&Economy, &Event);

/// Why a step did not simply pass.
enum Setback {
    Refused(Error),
    Failed(String),
}

impl Run {
    fn empty(scenario: &Scenario, options: Options) -> Self {
        let seed = options.seed.unwrap_or(scenario.seed());
        let mut economy = Economy::with_seed(scenario.content().clone(), seed);
        economy.subscribe(options.topics.iter().copied().chain([Topic::Cues]));
        economy.set_event_capacity(usize::MAX);
        let (scenario, results, cues) = (scenario.clone(), Vec::new(), Vec::new());
        Self { scenario, economy, results, options, waiting: None, cues, failed: 0 }
    }

    /// The scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The economy as it is now.
    pub fn economy(&self) -> &Economy {
        &self.economy
    }

    /// The economy, to install seams in, or to change between steps.
    pub fn economy_mut(&mut self) -> &mut Economy {
        &mut self.economy
    }

    /// How each finished step went.
    pub fn results(&self) -> &[StepResult] {
        &self.results
    }

    /// Whether no step has failed so far.
    pub fn is_ok(&self) -> bool {
        self.failed == 0
    }

    /// The step that is under way or next, unless the script is over or a failure stopped it.
    pub fn next_step(&self) -> Option<&Step> {
        let goes_on = self.is_ok() || self.options.keep_going;
        if goes_on { self.scenario.steps().get(self.results.len()) } else { None }
    }

    /// Shows the events that are waiting, such as those of building the world, and runs nothing.
    pub fn observe(&mut self, mut observer: impl FnMut(&Economy, &Event)) {
        self.hand_over(&mut observer);
    }

    /// Runs the next step to its end, if there is one.
    pub fn step(&mut self, mut observer: impl FnMut(&Economy, &Event)) -> Option<&StepResult> {
        self.step_until(Ticks::MAX, &mut observer).then(|| self.results.last()).flatten()
    }

    /// Runs steps until `ticks` have passed, stopping in the middle of a wait if need be, and says
    /// whether any steps are left.
    pub fn play(&mut self, ticks: Ticks, mut observer: impl FnMut(&Economy, &Event)) -> bool {
        let until = self.economy.now().saturating_add(ticks);
        while self.step_until(until, &mut observer) {}
        self.next_step().is_some()
    }

    /// Runs all the steps that are left.
    pub fn finish(&mut self, observer: impl FnMut(&Economy, &Event)) {
        self.play(Ticks::MAX, observer);
    }

    /// Says whether a step was finished.
    pub(super) fn step_until(&mut self, until: Ticks, observer: Observer<'_>) -> bool {
        self.hand_over(observer);
        if self.next_step().is_none() {
            return false;
        }
        let (scenario, index) = (self.scenario.clone(), self.results.len());
        let step = &scenario.steps()[index];
        let before = step.error.map(|_| self.economy.hash());
        let acted = self.act(&step.action, until, observer);
        if acted.is_ok() && self.waiting.is_some() {
            return false;
        }
        self.waiting = None;
        let error =
            if let Err(Setback::Refused(error)) = &acted { Some(error.code()) } else { None };
        let mut verdict = self.judge(step, acted, before);
        // An `expect` changes nothing, so the audit before it still holds.
        if step.word() != "expect"
            && let Err(audit) = self.settle()
        {
            verdict = Err(audit.to_string());
        }
        self.hand_over(observer);
        let ok = verdict.is_ok();
        let line = (!ok).then(|| scenario.document().location(&step.place).line());
        self.failed += usize::from(!ok);
        self.results.push(StepResult {
            index,
            ok,
            error,
            message: verdict.unwrap_or_else(Some),
            line,
        });
        true
    }

    fn act(
        &mut self,
        action: &Action,
        until: Ticks,
        observer: Observer<'_>,
    ) -> Result<(), Setback> {
        let mut findings = Findings::default();
        match action {
            Action::Command(command) if let Command::Wait(wait) = &**command => {
                let length = wait.length(self.economy.content()).map_err(Setback::Refused)?;
                self.wait(self.waiting.unwrap_or(length), until, observer)?;
            }
            Action::Command(command) => {
                drop(self.economy.execute(command).map_err(Setback::Refused)?)
            }
            Action::Reload => self.reload(|save| save.to_json().into_bytes())?,
            Action::Expect(Expectation(row)) => {
                row.compare(&mut self.economy, &mut findings).map_err(Setback::Refused)?;
            }
            Action::Cues(expected) => {
                let found = std::mem::take(&mut self.cues);
                if **expected != *found {
                    findings.differs(
                        "cues",
                        format_args!("{:?}", &**expected),
                        format_args!("{found:?}"),
                    );
                }
            }
        }
        if findings.0.is_empty() { Ok(()) } else { Err(Setback::Failed(findings.0.join("; "))) }
    }

    /// The text of an expected refusal, or why the step failed.
    fn judge(
        &self,
        step: &Step,
        acted: Result<(), Setback>,
        before: Option<u64>,
    ) -> Result<Option<String>, String> {
        match (step.error, acted) {
            (None, Ok(())) => Ok(None),
            (_, Err(Setback::Failed(why))) => Err(why),
            (None, Err(Setback::Refused(error))) => {
                Err(format!("refused as {}: {error}", error.code()))
            }
            (Some(code), Ok(())) => Err(format!("expected a refusal as {code}, but it was done")),
            (Some(code), Err(Setback::Refused(error))) if error.code() != code => {
                Err(format!("expected a refusal as {code}, but it was {}: {error}", error.code()))
            }
            (Some(code), Err(Setback::Refused(_))) if before != Some(self.economy.hash()) => {
                Err(format!("refused as {code}, but the state changed"))
            }
            (Some(_), Err(Setback::Refused(error))) => Ok(Some(error.to_string())),
        }
    }

    /// Waits for `left` ticks, or until a tick if that comes first.
    fn wait(&mut self, left: Ticks, until: Ticks, observer: Observer<'_>) -> Result<(), Setback> {
        let end = self.economy.now().checked_add(left).filter(|end| *end <= limits::TICK);
        let end = end.ok_or_else(|| Setback::Refused(Error::limit("ticks", limits::TICK)))?;
        let Options { slice, reload_every, .. } = self.options;
        // How many reloads have been due since anything last happened.
        let mut quiet = 0_u64;
        while let now = self.economy.now()
            && now < end.min(until)
        {
            let to_reload = reload_every.map(|every| every - now % every);
            let ticks =
                [slice, to_reload].into_iter().flatten().fold(end.min(until) - now, Ticks::min);
            self.economy.set_event_capacity(BATCH);
            let advanced = self.economy.advance_within(ticks, u64::MAX);
            self.economy.set_event_capacity(usize::MAX);
            self.hand_over(observer);
            let due = to_reload == Some(advanced.ticks());
            quiet = if advanced.work() > 0 { 0 } else { quiet } + u64::from(due);
            if due && (quiet <= QUIET_RELOADS || quiet.is_power_of_two()) {
                self.reload(Save::to_bytes)?;
                // The script asked for no reload, so the observer sees none.
                self.economy.for_each_event(|_, _| {});
                // A load wakes whatever waits, and that must not count as something happening.
                self.economy.advance(0);
            }
        }
        let left = end - self.economy.now();
        self.waiting = (left > 0).then_some(left);
        Ok(())
    }

    fn reload(&mut self, write: impl Fn(&Save) -> Vec<u8>) -> Result<(), Setback> {
        let before = self.economy.hash();
        let loaded = Save::read(&write(&self.economy.save())).and_then(|s| self.economy.load(&s));
        let why = match loaded.map(|_| self.economy.hash()) {
            Ok(after) if after == before => return Ok(()),
            Ok(after) => format!("the hash went from {before:016x} to {after:016x}"),
            Err(error) => error.to_string(),
        };
        let seconds = self.economy.content().seconds(self.economy.now());
        Err(Setback::Failed(format!("on reloading at {seconds} s, {why}")))
    }

    fn settle(&mut self) -> Result<(), AuditError> {
        self.economy.advance(0);
        self.economy.audit()
    }

    fn hand_over(&mut self, observer: Observer<'_>) {
        let keeps_cues = self.scenario.0.script.last_cues >= Some(self.results.len());
        for event in self.economy.drain_events() {
            if keeps_cues && let EventKind::Cue { kind, name, .. } = event.kind() {
                self.cues.push(format!("{kind}:{name}").into());
            }
            observer(&self.economy, &event);
        }
    }
}
