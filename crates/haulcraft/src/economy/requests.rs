//! Requests: items that are made along with all their parts.

use super::Economy;
use crate::base::{Cause, JobId, Result};
use crate::requests::{Request, RequestPlan, Requests, Works, Yard};
use crate::world::Change;
use crate::world::events::JobState;

impl Economy {
    /// Plans a request, reserves what that takes, and starts on it. It is a job, so it is read,
    /// paused, resumed and cancelled as a craft is.
    ///
    /// ```
    /// # use haulcraft::defs::{ContentDef, ItemDef, RecipeDef};
    /// # use haulcraft::prelude::*;
    /// # let content = ContentDef::new()
    /// #     .item("log", ItemDef::new())
    /// #     .item("plank", ItemDef::new())
    /// #     .item("stick", ItemDef::new())
    /// #     .recipe("plank", RecipeDef::new().inputs("log").outputs("4 plank").seconds(1))
    /// #     .recipe("stick", RecipeDef::new().inputs("2 plank").outputs("4 stick").seconds(1))
    /// #     .build()?;
    /// # let mut economy = Economy::new(content);
    /// let ann = economy.spawn_actor(Actor::named("ann").container("bag", Container::new().holds("log")))?;
    /// let job = economy.request(Request::of("8 stick").by(ann))?;
    /// economy.advance(3 * 60);
    /// assert_eq!(economy.job(job)?.state(), JobState::Completed);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless it may [`wait`](Request::wait): `missing_items`, with every raw shortfall, and
    /// `cannot_afford`. Also `invalid`, `limit_exceeded` and those of unknown names.
    pub fn request(&mut self, request: Request) -> Result<JobId> {
        let (requests, mut works) = self.works();
        let id = requests.accept(&mut works, &request)?;
        self.set_going(id);
        Ok(id)
    }

    /// A dry run: the plan that [`request`](Self::request) would start on, and whether it would.
    ///
    /// # Errors
    /// Only if there is no plan to give. That there is too little is in the answer.
    pub fn plan_request(&self, request: &Request) -> Result<RequestPlan> {
        self.yard().dry_run(request)
    }

    /// The steps of a request that was accepted, and how far each has come.
    ///
    /// # Errors
    /// `stale_handle`, or `wrong_state` for a job that is no request.
    pub fn plan_of(&self, job: JobId) -> Result<RequestPlan> {
        self.crafting.jobs.find(job)?;
        let no_request =
            || Cause::WrongState { object: self.label(job), why: "is no request" }.into();
        self.requests.plan_of(self.yard(), job).ok_or_else(no_request)
    }

    /// Whether a job that is to be paused or resumed is a request. A part of one is refused.
    pub(super) fn is_request(&self, id: JobId) -> Result<bool> {
        let job = self.crafting.live(id)?;
        if job.part_of.is_some() {
            let why = "is part of a request: pause or resume that";
            return Err(Cause::WrongState { object: self.label(id), why }.into());
        }
        Ok(job.is_request)
    }

    pub(super) fn pause_request(&mut self, id: JobId) -> Result<()> {
        let (requests, mut works) = self.works();
        requests.pause(&mut works, id);
        self.set_going(id);
        Ok(())
    }

    pub(super) fn resume_request(&mut self, id: JobId) -> Result<()> {
        if self.crafting.jobs[id].state == JobState::Paused {
            let (requests, mut works) = self.works();
            requests.resume(&mut works, id);
            self.set_going(id);
        }
        Ok(())
    }

    /// Has one request do all that it can now, so that the caller reads its true state.
    fn set_going(&mut self, id: JobId) {
        loop {
            self.commit();
            let (requests, mut works) = self.works();
            if !requests.hasten(&mut works, id) {
                return Requests::announce_queued(&mut works, id);
            }
        }
    }

    #[inline]
    pub(super) fn step_requests(&mut self) -> bool {
        let (requests, mut works) = self.works();
        !requests.is_empty() && requests.step(&mut works)
    }

    #[inline(never)]
    pub(super) fn tell_requests(&mut self, change: Change) {
        let (requests, mut works) = self.works();
        requests.notice(&mut works, change);
    }

    #[inline]
    pub(crate) fn works(&mut self) -> (&mut Requests, Works<'_>) {
        let Self { store, crafting, robots, requests, .. } = self;
        (requests, Works { store, crafting, robots })
    }

    pub(crate) fn yard(&self) -> Yard<'_> {
        Yard { store: &self.store, crafting: &self.crafting, robots: &self.robots }
    }
}
