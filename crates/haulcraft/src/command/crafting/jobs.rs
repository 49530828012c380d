//! Verbs, queries and the `expect` row of jobs.

use serde::Deserialize;
use serde_json::json;

use crate::base::{ErrorCode, JobId, Ref, Result};
use crate::command::{Findings, Json, Number, ObjectRef, Outcome, Question, Row, Verb};
use crate::crafting::JobView;
use crate::economy::Economy;
use crate::world::events::JobState;

/// Declares verbs that take a job and nothing else.
macro_rules! on_a_job {
    ($($(#[$doc:meta])* $name:ident => $method:ident,)*) => {$(
        fields! {
            $(#[$doc])*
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

fn describe(economy: &Economy, job: JobView<'_>) -> Json {
    let seconds = |ticks: Option<_>| ticks.map(|ticks| economy.content().seconds(ticks));
    json!({
        "id": job.id(),
        "name": economy.label(job.id()),
        "user": job.user(),
        "vars": job.vars(),
        "recipe": job.recipe(),
        "crafter": job.crafter(),
        "bench": job.bench(),
        "station": job.station(),
        "state": job.state(),
        "reason": job.reason(),
        "error": job.error(),
        "count": job.count(),
        "done": job.done(),
        "progress": job.progress(),
        "unit_seconds_left": seconds(job.unit_ticks_left()),
        "seconds_left": seconds(job.ticks_left()),
        "escrow": Json::from_iter(job.escrow().map(|stack| economy.stack_json(stack))),
    })
}

fields! {
    /// `job`: one job's state, progress, time left and escrow.
    GetJob {
        /// The job.
        job: Ref<JobId>,
    }
}

impl Question for GetJob {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(describe(economy, economy.job(economy.resolve(&self.job)?)?))
    }
}

fields! {
    /// `jobs`: a list of every job that can be read.
    GetJobs {} optional {
        /// Only this actor's or bench's that have not ended, in the order of the queue.
        of: ObjectRef,
    }
}

impl Question for GetJobs {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let describe = |job| describe(economy, job);
        Ok(match &self.of {
            Some(owner) => economy.jobs_of(owner.resolve(economy)?).map(describe).collect(),
            None => economy.jobs().map(describe).collect(),
        })
    }
}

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
