//! Benches, jobs, and what crafters have learned or gained.

use super::Economy;
use crate::base::{ActorId, BenchId, JobId, Name, ObjectId, Result};
use crate::content::Recipe;
use crate::content::def::{Bench, ModifierDef};
use crate::crafting::{BenchView, Craft, JobView, Preflight, StockOrder};

impl Economy {
    /// Accepts a job, and takes its inputs, tools and cost into escrow. The crafter is an actor,
    /// or `None` at a bench that works by itself. A recipe of no time delivers within the call.
    ///
    /// # Errors
    /// The first of `wrong_station`, `level_too_low`, `not_learned`, `cooldown`,
    /// `unknown_container`, `missing_items`, `missing_tool`, `cannot_afford`, a validator's
    /// `rejected`, and the refusals of a container that has no room.
    pub fn craft(&mut self, crafter: impl Into<Option<ActorId>>, request: Craft) -> Result<JobId> {
        self.call(|parts| parts.crafting.craft(parts.store, crafter.into(), &request))
    }

    /// What [`craft`](Self::craft) would do with a request, and the largest batch.
    ///
    /// # Errors
    /// Only if the recipe, crafter or bench is unknown or out of reach. Any other refusal is in
    /// the answer.
    pub fn preflight(
        &self,
        crafter: impl Into<Option<ActorId>>,
        request: &Craft,
    ) -> Result<Preflight> {
        self.crafting.preflight(&self.store, crafter.into(), request)
    }

    /// Every recipe that could be crafted now with the rest of `request`, such as
    /// `Craft::anything().at("forge")`, and the largest batch of each.
    pub fn craftable(
        &self,
        crafter: impl Into<Option<ActorId>>,
        request: &Craft,
    ) -> Result<Vec<(&Recipe, u64)>> {
        self.crafting.craftable(&self.store, crafter.into(), request)
    }

    /// Ends a job, and refunds its unfinished units to where they came from, else to the ground.
    pub fn cancel_job(&mut self, job: JobId) -> Result<()> {
        self.call(|parts| parts.crafting.cancel(parts.store, job))
    }

    /// Holds a job with its progress, and frees its place under the caps. A craft that is part
    /// of a request is `wrong_state`: it is paused and resumed with that.
    pub fn pause_job(&mut self, job: JobId) -> Result<()> {
        if self.is_request(job)? {
            return self.pause_request(job);
        }
        self.call(|parts| parts.crafting.pause(parts.store, job))
    }

    /// Puts a paused job back in its place in the queue.
    pub fn resume_job(&mut self, job: JobId) -> Result<()> {
        if self.is_request(job)? {
            return self.resume_request(job);
        }
        self.call(|parts| parts.crafting.resume(parts.store, job))
    }

    /// Moves a queued or paused job to `place`, counted from 0, among those of its bench, or if
    /// it has none, among its crafter's that have none. One that has started is `wrong_state`.
    pub fn reorder_job(&mut self, job: JobId, place: usize) -> Result<()> {
        self.call(|parts| parts.crafting.reorder(parts.store, job, place))
    }

    /// A job, to read. One that has ended can be read for ten minutes more.
    pub fn job(&self, id: JobId) -> Result<JobView<'_>> {
        let mut view = self.crafting.view_job(&self.store, id)?;
        if view.is_request() {
            view.overall = self.requests.overall(self.yard(), id);
        }
        Ok(view)
    }

    /// Every job that can be read.
    pub fn jobs(&self) -> impl Iterator<Item = JobView<'_>> {
        self.crafting.jobs.handles().filter_map(|id| self.job(id).ok())
    }

    /// The jobs of an actor or a bench that have not ended, in the order of the queue.
    pub fn jobs_of(&self, owner: impl Into<ObjectId>) -> impl Iterator<Item = JobView<'_>> {
        self.crafting.jobs_of(owner.into()).into_iter().filter_map(|id| self.job(id).ok())
    }

    /// Creates a bench and the containers that it brings.
    pub fn spawn_bench(&mut self, bench: Bench) -> Result<BenchId> {
        self.call(|parts| parts.crafting.create_bench(parts.store, &bench))
    }

    /// Changes the fields that `changes` gives. A blank `input`, `output` or `fuel` unlinks it.
    /// Jobs keep their work and their station tag.
    pub fn configure_bench(&mut self, id: BenchId, changes: Bench) -> Result<()> {
        self.call(|parts| parts.crafting.configure_bench(parts.store, id, &changes))
    }

    /// Sets the factor on a bench's pace. At 0 its jobs are blocked with `no_power`.
    pub fn set_bench_speed(&mut self, id: BenchId, speed: f64) -> Result<()> {
        self.configure_bench(id, Bench::new().speed(speed))
    }

    /// A bench, to read.
    pub fn bench(&self, id: BenchId) -> Result<BenchView<'_>> {
        self.crafting.view_bench(&self.store, id)
    }

    /// Every bench.
    pub fn benches(&self) -> impl Iterator<Item = BenchView<'_>> {
        self.crafting.benches.handles().filter_map(|id| self.bench(id).ok())
    }

    /// Places or replaces a bench's stock order for one recipe. A count of 0 ends it, and a unit
    /// that is under way is still finished.
    pub fn keep(&mut self, bench: BenchId, order: StockOrder) -> Result<()> {
        self.call(|parts| parts.crafting.keep(parts.store, bench, order))
    }

    /// Puts a modifier on an actor or a bench under a name, or with `None` takes it off. Jobs
    /// that were already accepted keep their factors.
    pub fn set_modifier(
        &mut self,
        owner: impl Into<ObjectId>,
        name: impl Into<Name>,
        modifier: impl Into<Option<ModifierDef>>,
    ) -> Result<()> {
        let (owner, name, def) = (owner.into(), name.into(), modifier.into());
        self.call(|parts| parts.crafting.set_modifier(parts.store, owner, name, def.as_ref()))
    }

    /// The modifiers on an actor or a bench, by name.
    pub fn modifiers(
        &self,
        owner: impl Into<ObjectId>,
    ) -> impl Iterator<Item = (&Name, ModifierDef)> {
        let perks = self.crafting.perks.get(&owner.into()).into_iter();
        perks.flat_map(|perks| &perks.modifiers).map(|(name, spec)| (name, spec.def()))
    }

    /// Lets an actor craft a `locked` recipe. If a bench learns it, anyone can craft it there.
    pub fn learn(&mut self, owner: impl Into<ObjectId>, recipe: &str) -> Result<()> {
        self.call(|parts| parts.crafting.set_learned(parts.store, owner.into(), recipe, true))
    }

    /// Takes back what [`learn`](Self::learn) gave. Jobs that were already accepted go on.
    pub fn unlearn(&mut self, owner: impl Into<ObjectId>, recipe: &str) -> Result<()> {
        self.call(|parts| parts.crafting.set_learned(parts.store, owner.into(), recipe, false))
    }

    /// The recipes that an actor or a bench has learned, by name.
    pub fn learned(&self, owner: impl Into<ObjectId>) -> impl Iterator<Item = &Name> {
        self.crafting.perks.get(&owner.into()).into_iter().flat_map(|perks| &perks.learned)
    }
}
