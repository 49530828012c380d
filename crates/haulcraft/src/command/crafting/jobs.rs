//! Verbs, queries and the `expect` row of jobs.

use serde::Deserialize;

use crate::base::{ActorId, BenchId, Data, Error, ErrorCode, JobId, Name, Ref, Result};
use crate::command::StackAnswer;
use crate::command::{Findings, Number, ObjectRef, Outcome, Question, Row, Verb};
use crate::crafting::JobView;
use crate::economy::Economy;
use crate::requests::RequestPlan;
use crate::world::events::JobState;

/// Declares verbs that take a job and nothing else.
macro_rules! on_a_job {
    ($($(#[doc = $doc:literal])* $name:ident => $method:ident,)*) => {$(
        fields! {
            $(#[doc = $doc])*
            $name {
                /// The job.
                job: Ref<JobId>,
            }
        }

        impl Verb for $name {
            fn run(&self, economy: &mut Economy) -> Result<Outcome> {
                economy.$method(economy.resolve(&self.job)?).map(Into::into)
            }
        }
    )*};
}

on_a_job! {
    /// `cancel`: ends a job, and refunds its unfinished units.
    Cancel => cancel_job,
    /// `pause`: holds a job with its progress.
    Pause => pause_job,
    /// `resume`: puts a paused job back in the queue.
    Resume => resume_job,
}

fields! {
    /// `reorder`: moves a queued or paused job among those of its bench, else its crafter.
    Reorder {
        /// The job.
        job: Ref<JobId>,
        /// Its new place, counted from 0.
        place: usize = usize,
    }
}

impl Verb for Reorder {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.reorder_job(economy.resolve(&self.job)?, self.place).map(Into::into)
    }
}

answer! {
    /// A crafting job.
    JobAnswer(economy: &Economy, job: JobView<'_>) {
        /// Its handle.
        id: JobId = job.id(),
        /// Its name, or its number if it has none.
        name: Name = economy.label(job.id()),
        /// The host's saved number for it.
        user: u64 = job.user(),
        /// Its saved values.
        vars: &Data = job.vars(),
        /// What it crafts.
        recipe: &Name = job.recipe(),
        /// Who ordered it, if anyone.
        crafter: Option<ActorId> = job.crafter(),
        /// Its bench, if any.
        bench: Option<BenchId> = job.bench(),
        /// Its station tag, if any.
        station: Option<&Name> = job.station(),
        /// Where it is in its life.
        state: JobState = job.state(),
        /// The code of `error`.
        reason: Option<ErrorCode> = job.reason(),
        /// Why it is blocked or has failed, if so.
        error: Option<&Error> = job.error(),
        /// How many units it is for.
        count: u64 = job.count(),
        /// How many it has delivered.
        done: u64 = job.done(),
        /// Of the present unit, or of all the crafts of a request, from 0 to 1.
        progress: f64 = job.progress(),
        /// The time that the present unit needs at its present pace, if it has one.
        unit_seconds_left: Option<f64> =
            job.unit_ticks_left().map(|ticks| economy.content().seconds(ticks)),
        /// The same for all of its units.
        seconds_left: Option<f64> = job.ticks_left().map(|ticks| economy.content().seconds(ticks)),
        /// What it holds for its unfinished units.
        escrow: Vec<StackAnswer> = job.escrow().map(|stack| StackAnswer::of(economy, stack)).collect(),
        /// The request that started it, if any.
        part_of: Option<JobId> = job.part_of(),
        /// If it is a request, its steps and what it has reserved and lacks.
        plan: Option<RequestPlan> = job.is_request().then(|| economy.plan_of(job.id()).ok()).flatten(),
    }
}

fields! {
    /// `job`: one job's state, progress, time left and escrow.
    GetJob -> JobAnswer {
        /// The job.
        job: Ref<JobId>,
    }
}

impl Question for GetJob {
    fn answer(&self, economy: &Economy) -> Result<JobAnswer> {
        Ok(JobAnswer::of(economy, economy.job(economy.resolve(&self.job)?)?))
    }
}

fields! {
    /// `jobs`: a list of every job that can be read.
    GetJobs -> Vec<JobAnswer> {} optional {
        /// Only this actor's or bench's that have not ended, in the order of the queue.
        of: ObjectRef,
    }
}

impl Question for GetJobs {
    fn answer(&self, economy: &Economy) -> Result<Vec<JobAnswer>> {
        let describe = |job| JobAnswer::of(economy, job);
        Ok(match &self.of {
            Some(owner) => economy.jobs_of(owner.resolve(economy)?).map(describe).collect(),
            None => economy.jobs().map(describe).collect(),
        })
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectJob {
        job: Ref<JobId>,
        state: Option<JobState>,
        done: Option<Number>,
        reason: Option<ErrorCode>,
        progress: Option<Number>,
        seconds_left: Option<Number>,
    }
}

impl Row for ExpectJob {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let job = economy.job(economy.resolve(&self.job)?)?;
        findings.equal("state", &self.state, job.state());
        findings.count("done", &self.done, job.done());
        findings.equal_if_any("reason", &self.reason, job.reason());
        findings.number("progress", &self.progress, job.progress());
        let left = job.ticks_left().map(|ticks| economy.content().seconds(ticks));
        findings.number_if_any("seconds_left", &self.seconds_left, left);
        Ok(())
    }
}
