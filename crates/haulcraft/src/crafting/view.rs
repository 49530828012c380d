//! Read-only views of jobs and benches.

use super::{BenchState, Crafting, Job, Order, StockOrder};
use crate::base::{
    ActorId, BenchId, ContainerId, Error, ErrorCode, Fixed, JobId, Name, Position, Ref, Result,
    Stack, Team, Ticks,
};
use crate::inventory::{Store, object_view};
use crate::world::events::JobState;

/// A crafting job, to read.
#[derive(Clone, Copy)]
pub struct JobView<'a> {
    store: &'a Store,
    id: JobId,
    job: &'a Job,
    speed: Fixed,
    /// A request's progress and the ticks that it has left.
    pub(crate) overall: Option<(f64, Option<Ticks>)>,
}

crate::base::debug_by_getters!(JobView: id, recipe, state, reason, done, count);

impl<'a> JobView<'a> {
    object_view!(JobId);

    /// Whether it is a [request](crate::Economy::request) rather than a craft.
    pub fn is_request(&self) -> bool {
        self.job.is_request
    }

    /// The request that started it.
    pub fn part_of(&self) -> Option<JobId> {
        self.job.part_of
    }

    /// The name of its recipe. A request's is the last of its first plan, and blank without one.
    pub fn recipe(&self) -> &'a Name {
        &self.job.recipe
    }

    /// Its crafter, unless a bench works by itself.
    pub fn crafter(&self) -> Option<ActorId> {
        self.job.site.crafter
    }

    /// Its bench.
    pub fn bench(&self) -> Option<BenchId> {
        self.job.site.bench
    }

    /// Its station tag.
    pub fn station(&self) -> Option<&'a Name> {
        self.job.site.station.as_ref()
    }

    /// Where it is in its life.
    pub fn state(&self) -> JobState {
        self.job.state
    }

    /// Why it is blocked, or why it failed.
    pub fn reason(&self) -> Option<ErrorCode> {
        self.job.reason
    }

    /// The reason in full. A save keeps only the code: after a load, a blocked job has this again
    /// once time advances, and a failed one does not.
    pub fn error(&self) -> Option<&'a Error> {
        self.job.error.as_ref()
    }

    /// How many units it was accepted for. A request counts the items that it asks for.
    pub fn count(&self) -> u64 {
        self.job.count
    }

    /// How many units it has delivered.
    pub fn done(&self) -> u64 {
        self.job.done
    }

    /// How far the present unit is, from 0 to 1. For a request, how far all its crafts are.
    pub fn progress(&self) -> f64 {
        if let Some((progress, _)) = self.overall {
            return progress;
        }
        match self.job.unit_work() {
            0 => f64::from(self.job.is_active() || self.job.state == JobState::Completed),
            whole => (self.job.work_at(self.store.world.now) as f64 / whole as f64).min(1.0),
        }
    }

    /// The ticks of work left on the present unit, at the present speed. None once it has ended,
    /// at speed 0, and while it has no worker.
    pub fn unit_ticks_left(&self) -> Option<Ticks> {
        self.ticks_for(1)
    }

    /// Like [`unit_ticks_left`](Self::unit_ticks_left), for all its units.
    pub fn ticks_left(&self) -> Option<Ticks> {
        self.ticks_for(self.job.left())
    }

    fn ticks_for(&self, units: u64) -> Option<Ticks> {
        if let Some((_, left)) = self.overall {
            return left;
        }
        let whole = u128::from(self.job.unit_work()) * u128::from(units);
        let left = whole.saturating_sub(self.job.work_at(self.store.world.now).into());
        (!self.job.has_ended() && self.speed > Fixed::ZERO).then(|| {
            Ticks::try_from(left.div_ceil(self.speed.magnitude().into())).unwrap_or(Ticks::MAX)
        })
    }

    /// The inputs of its unfinished units, then its tools.
    pub fn escrow(&self) -> impl Iterator<Item = &'a Stack> + use<'a> {
        self.job.escrow.iter().flatten().map(|held| &held.stack)
    }
}

/// A bench, to read.
#[derive(Clone, Copy)]
pub struct BenchView<'a> {
    store: &'a Store,
    crafting: &'a Crafting,
    id: BenchId,
    bench: &'a BenchState,
}

crate::base::debug_by_getters!(BenchView: id, name, station, jobs);

impl<'a> BenchView<'a> {
    object_view!(BenchId);

    /// The kind that it was made from.
    pub fn kind(&self) -> Option<&'a Name> {
        self.bench.kind.as_ref()
    }

    /// Whether it does nothing because the content has lost its kind.
    pub fn is_inert(&self) -> bool {
        self.bench.inert
    }

    /// Where it is.
    pub fn at(&self) -> Position {
        self.bench.at
    }

    /// Its team.
    pub fn team(&self) -> Team {
        self.bench.team
    }

    /// Its station tag.
    pub fn station(&self) -> Option<&'a Name> {
        self.bench.station.as_ref()
    }

    /// The most jobs that it runs at once.
    pub fn cap(&self) -> u32 {
        self.bench.cap
    }

    /// The factor on its pace.
    pub fn speed(&self) -> Fixed {
        self.bench.speed
    }

    /// Whether it works only while a robot stands at it.
    pub fn is_staffed(&self) -> bool {
        self.bench.is_staffed
    }

    /// The container that its inputs come from, if it has one and that exists.
    pub fn input(&self) -> Option<ContainerId> {
        self.linked(&self.bench.input)
    }

    /// The container that its outputs go to, if it has one and that exists.
    pub fn output(&self) -> Option<ContainerId> {
        self.linked(&self.bench.output)
    }

    /// The container that it burns from, if it has one and that exists.
    pub fn fuel(&self) -> Option<ContainerId> {
        self.linked(&self.bench.fuel)
    }

    fn linked(&self, link: &Option<Ref<ContainerId>>) -> Option<ContainerId> {
        self.bench.linked(self.store, self.id, link.as_ref()?)
    }

    /// The ticks of work that the lit fuel has left in it.
    pub fn burn_ticks_left(&self) -> Ticks {
        self.bench.burn_at(self.store.world.now)
    }

    /// The containers that it brought, by name.
    pub fn containers(&self) -> &'a [(Name, ContainerId)] {
        &self.store.world.directory.of(self.id).parts
    }

    /// Its jobs that have not ended, in the order of the queue.
    pub fn jobs(&self) -> Vec<JobId> {
        self.crafting.jobs_of(self.id.into())
    }

    /// Its stock orders, oldest first.
    pub fn orders(&self) -> impl Iterator<Item = &'a StockOrder> + use<'a> {
        self.bench.orders.iter().map(|order| &order.terms)
    }

    pub(crate) fn order(&self, recipe: &str) -> Option<&'a Order> {
        self.bench.orders.iter().find(|order| order.terms.recipe == recipe)
    }

    /// The stock that its order for a recipe counts, if it has such an order and an output.
    pub fn stock(&self, recipe: &str) -> Option<u64> {
        let order = self.order(recipe)?;
        let site = self.crafting.unit_site(self.id, order)?;
        self.crafting.stock(self.store, self.id, &site, order).ok()?
    }

    /// Whether its order for a recipe has all its stock, or rests until that falls to `resume_at`.
    pub fn is_met(&self, recipe: &str) -> bool {
        let found = self.order(recipe).zip(self.stock(recipe));
        found.is_some_and(|(order, stock)| order.is_met_by(stock))
    }
}

impl Crafting {
    pub fn view_job<'a>(&'a self, store: &'a Store, id: JobId) -> Result<JobView<'a>> {
        let job = self.jobs.find(id)?;
        let bench = job.site.bench.and_then(|bench| self.benches.get(bench));
        Ok(JobView {
            store,
            id,
            job,
            overall: None,
            speed: bench.map_or(Fixed::ONE, BenchState::pace),
        })
    }

    pub fn view_bench<'a>(&'a self, store: &'a Store, id: BenchId) -> Result<BenchView<'a>> {
        Ok(BenchView { store, crafting: self, id, bench: self.benches.find(id)? })
    }
}
