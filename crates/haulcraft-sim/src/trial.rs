//! Two economies that play one case and must agree.
//!
//! The plain one gets every command, and the auditor reads its events. Its twin queues no events,
//! never sees a command that was refused, waits in slices and is reloaded. So one comparison of
//! hashes covers every refusal, slice and reload before it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use haulcraft::command::WithinReach;
use haulcraft::seams::SeamToken;
use haulcraft::{ActorId, Command, Content, Economy, Error, ErrorCode, Ticks, Topic};
use serde_json::Value as Json;

use crate::case::{Case, Mode, Step};
use crate::check::books::Books;
use crate::check::replicas::Replicas;
use crate::check::rights::{REACH, Rights};
use crate::check::{exports, liveness, saves};
use crate::failure::{Failure, Verdict};
use crate::seams;

/// Far longer than any generated backlog takes.
const WIND_DOWN_SECONDS: u64 = 100_000;

pub(crate) struct Trial<'a> {
    case: &'a Case,
    pub plain: Economy,
    twin: Economy,
    tokens: [Vec<SeamToken>; 2],
    pub books: Books,
    replicas: Replicas,
    /// The steps between two passes over the whole state.
    check_every: usize,
    /// From this step on, every step is followed by one.
    pub watch_from: usize,
    /// Each step that was begun, and its refusal.
    pub played: Vec<(Step, Option<ErrorCode>)>,
    pub comparisons: u64,
}

fn compile(content: &Json) -> Verdict<Content> {
    Content::from_json(&content.to_string()).map_err(|error| Failure::of("content", error))
}

/// Makes a panic a failure like any other.
pub(crate) fn guarded(play: impl FnOnce() -> Verdict) -> Verdict {
    catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        Err(Failure::of("panic", text.or(payload.downcast_ref().copied()).unwrap_or_default()))
    })
}

/// The steps that a case plays until it fails or is over, those of winding down included.
pub(crate) fn transcript(case: &Case) -> Vec<(Step, Option<ErrorCode>)> {
    let Ok(mut trial) = Trial::new(case, 1) else { return Vec::new() };
    // Whether it fails makes no difference to what was played.
    let _ = trial.replay();
    trial.played
}

impl<'a> Trial<'a> {
    pub fn new(case: &'a Case, check_every: usize) -> Verdict<Self> {
        let mut plain = Economy::with_seed(compile(&case.content)?, case.seed);
        if case.mode == Mode::Clients {
            plain.install_authority("reach", WithinReach::new(REACH));
        }
        let mut twin = plain.clone();
        plain.subscribe(Topic::ALL.iter().copied());
        plain.set_event_capacity(usize::MAX);
        twin.subscribe([]);
        let (tokens, books, played) = Default::default();
        Ok(Self {
            case,
            plain,
            twin,
            tokens,
            books,
            replicas: Replicas::default(),
            check_every,
            watch_from: usize::MAX,
            played,
            comparisons: 0,
        })
    }

    /// Plays the case's own steps, and finishes.
    pub fn replay(&mut self) -> Verdict {
        guarded(|| {
            self.case.steps.iter().try_for_each(|step| self.step(step.clone()))?;
            self.finish()
        })
    }

    /// Like `replay`, without the long wind-down.
    pub fn replay_steps(&mut self) -> Verdict {
        guarded(|| {
            self.case.steps.iter().try_for_each(|step| self.step(step.clone()))?;
            self.check()
        })
    }

    pub fn step(&mut self, step: Step) -> Verdict {
        self.played.push((step.clone(), None));
        match step {
            Step::Do(command) => self.command(&command, None)?,
            Step::Send { sender, command } => match self.plain.find(sender) {
                Ok(sender) => self.command(&command, Some(sender))?,
                Err(error) => self.note_refusal(&error),
            },
            Step::Update(content) => {
                saves::update(&mut self.plain, &mut self.twin, &compile(&content)?)?;
                self.take_events("update")?;
            }
            // What the content lacks is reported by every load.
            Step::Reload { binary } if self.case.mode == Mode::Updates => {
                saves::load_own_save(&mut self.twin, binary)?;
            }
            Step::Wait { ticks, slice } => self.wait(ticks, slice)?,
            Step::Reload { binary } => saves::reload(&mut self.twin, binary)?,
            Step::Seams => {
                seams::toggle(&mut self.plain, &mut self.tokens[0]);
                seams::toggle(&mut self.twin, &mut self.tokens[1]);
                self.take_events("seams")?;
            }
        }
        if self.case.settles {
            self.wait(0, 1)?;
        }
        let played = self.played.len();
        if played >= self.watch_from || played.is_multiple_of(self.check_every) {
            self.check()
        } else {
            Ok(())
        }
    }

    /// The auditor keeps its books under one content, and replicas follow the events in its place.
    fn take_events(&mut self, verb: &'static str) -> Verdict {
        match self.case.mode {
            Mode::Host => return self.books.enter(&mut self.plain, verb),
            Mode::Updates => self.plain.drain_events().for_each(drop),
            Mode::Clients => self.replicas.events.extend(self.plain.drain_events()),
        }
        Ok(())
    }

    fn note_refusal(&mut self, error: &Error) {
        if let Some((_, code)) = self.played.last_mut() {
            *code = Some(error.code());
        }
    }

    fn command(&mut self, command: &Command, sender: Option<ActorId>) -> Verdict {
        let verb = command.word();
        let run = |economy: &mut Economy| match sender {
            Some(sender) => economy.execute_as(sender, command),
            None => economy.execute(command),
        };
        let rights = sender.map(|sender| Rights::of(&self.plain, sender));
        let result = run(&mut self.plain);
        if let Some(rights) = rights {
            rights.judge(&self.plain, command, &result)?;
        }
        match result {
            Ok(outcome) => {
                let twins = run(&mut self.twin);
                let same = twins.as_ref().is_ok_and(|twins| *twins == outcome);
                ensure!(same, "twin", "`{verb}` gave {outcome:?} against {twins:?}");
                self.take_events(verb)
            }
            Err(error) => {
                self.note_refusal(&error);
                let event = self.plain.drain_events().next();
                ensure!(event.is_none(), "refusal", "a refused `{verb}` raised {event:?}");
                Ok(())
            }
        }
    }

    fn wait(&mut self, ticks: Ticks, slice: Ticks) -> Verdict {
        self.plain.advance(ticks);
        let mut left = ticks;
        loop {
            // An odd slice is cut further, by a budget of work.
            let budget = if slice % 2 == 1 { 2 + slice % 7 } else { u64::MAX };
            left -= self.twin.advance_within(left.min(slice), budget).ticks();
            if left == 0 {
                return self.take_events("wait");
            }
        }
    }

    /// All that takes a pass over the whole state.
    fn check(&mut self) -> Verdict {
        self.comparisons += 1;
        match self.case.mode {
            Mode::Host => self.books.compare(&self.plain)?,
            Mode::Updates => {}
            Mode::Clients => self.replicas.compare(&self.plain)?,
        }
        let settled =
            self.case.settles || matches!(self.played.last(), Some((Step::Wait { .. }, _)));
        if settled && self.case.mode != Mode::Updates {
            liveness::nothing_stalls(&self.plain, &self.case.content)?;
        }
        saves::agree(&self.plain, &self.twin)?;
        // The library's own audit comes last: it sees indexes that no user can.
        self.plain.audit().map_err(|error| Failure::of("audit", error))
    }

    /// Tries an export and other content on copies, then stops all commands and waits for the work to be done.
    pub fn finish(&mut self) -> Verdict {
        self.check()?;
        if self.case.mode != Mode::Host {
            return Ok(());
        }
        exports::round_trip(&self.plain, &self.books, self.case)?;
        let before = self.plain.clone();
        liveness::winding_down(&self.plain).into_iter().try_for_each(|step| self.step(step))?;
        let ticks = WIND_DOWN_SECONDS * u64::from(self.plain.content().ticks_per_second());
        self.step(Step::Wait { ticks, slice: ticks })?;
        liveness::all_is_done(&self.plain)?;
        self.check()?;
        saves::hot_reload(&before, compile(&self.case.next_content)?)
    }
}
