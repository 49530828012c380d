//! Benches, jobs, preflight and routing.

mod bench;
mod census;
mod delivery;
mod job;
mod largest;
mod matching;
mod modifier;
mod order;
mod parts;
mod plain;
mod plan;
mod pool;
mod posting;
mod preflight;
mod progress;
mod queue;
mod request;
mod routing;
mod seams;
mod site;
mod spoiling;
mod staffing;
mod stock_order;
mod tools;
mod view;
mod watch;
mod yields;

pub(crate) use self::bench::BenchState;
pub(crate) use self::job::{Held, Job};
pub use self::modifier::Factors;
pub(crate) use self::modifier::{Perks, Terms};
pub(crate) use self::order::Order;
pub(crate) use self::parts::Whole;
pub(crate) use self::pool::Bound;
pub use self::preflight::{Need, Preflight, Product};
use self::queue::Queue;
pub use self::request::{Craft, WhenFull};
pub(crate) use self::routing::{RouteTable, routes_changed};
pub(crate) use self::seams::CraftSeams;
pub use self::seams::{
    CraftContext, CraftModifier, CraftValidator, CraftVerdict, Finished, OutputRouter,
};
pub(crate) use self::site::{Scene, Site, find_container};
pub use self::stock_order::StockOrder;
pub use self::view::{BenchView, JobView};
use self::watch::{Waiter, Watch};
pub(crate) use self::yields::Carry;
use crate::base::{
    Arena, BenchId, JobId, ObjectId, ObjectKind, SortedMap, SortedSet, Stack, Timer,
};
use crate::content::Content;
use crate::inventory::{Audit, Store};
use crate::world::Change;
use crate::world::events::JobState;

/// The jobs that have not ended, by crafter and by bench, with their ages.
type Owned = SortedSet<(ObjectId, u64, JobId)>;

#[derive(Clone)]
pub(crate) struct Crafting {
    /// Not state: a load keeps them.
    pub seams: CraftSeams,
    pub benches: Arena<BenchId, BenchState>,
    pub jobs: Arena<JobId, Job>,
    pub routes: RouteTable,
    /// By actor or bench. None is empty.
    pub perks: SortedMap<ObjectId, Perks>,
    // The rest follows from the above.
    owned: Owned,
    queue: Queue,
    watch: Watch,
    census: census::Census,
    /// The staffed benches that have been posted, with their ages.
    staffed: SortedSet<(u64, BenchId)>,
    /// The units of orders that have just ended, and have no timer for their expiry yet.
    just_ended: Vec<JobId>,
}

impl Crafting {
    pub fn new(content: &Content) -> Self {
        Self {
            seams: CraftSeams::default(),
            benches: Arena::default(),
            jobs: Arena::default(),
            routes: RouteTable::of(&content.routes),
            perks: SortedMap::new(),
            owned: Owned::new(),
            queue: Queue::new(content),
            watch: Watch::default(),
            census: census::Census::default(),
            staffed: SortedSet::new(),
            just_ended: Vec::new(),
        }
    }

    /// Marks what a committed change may have woken.
    #[inline(always)]
    pub fn notice(&mut self, store: &mut Store, change: Change) {
        if !self.watch.is_idle() {
            self.watch.notice(store, change);
        }
        if !self.census.is_empty() {
            self.notice_stock(store, change);
        }
        if let Change::Destroyed(id, at) = change
            && id.kind() == ObjectKind::Actor
        {
            self.abandon(store, id, at);
        }
    }

    /// Settles one piece of woken work, and says whether there was any: a blocked job, else a
    /// queued one, else a stock order.
    #[inline(always)]
    pub fn step(&mut self, store: &mut Store) -> bool {
        (!self.watch.woken.is_empty() || self.queue.next().is_some()) && self.step_first(store)
    }

    fn step_first(&mut self, store: &mut Store) -> bool {
        match (self.watch.woken.first().copied(), self.queue.next()) {
            (None | Some(Waiter::Post(..)), None) => return false,
            (Some(Waiter::Job(_, id)), _) => {
                let turn = self.watch.pop();
                self.drive(store, id);
                if let Some(turn) = turn {
                    self.watch.end_turn(store, turn);
                }
            }
            (_, Some(id)) => self.start(store, id),
            (Some(Waiter::Order(born, bench)), None) => {
                self.watch.pop();
                self.serve(store, bench, born);
            }
        }
        true
    }

    pub fn fire(&mut self, store: &mut Store, timer: Timer) {
        if let Some(id) = timer.object.typed::<JobId>() {
            if timer.detail == spoiling::SPOILING {
                return self.spoil_escrow(store, id);
            }
            match self.jobs.get(id).filter(|job| job.due == Some(store.world.now)) {
                Some(job) if job.has_ended() => self.forget(store, id),
                Some(job) if job.is_request => {
                    self.jobs[id].due = None;
                    store.world.changes.push(Change::Job(id));
                }
                Some(_) => self.drive(store, id),
                None => {}
            }
        } else if let Some(id) = timer.object.typed().filter(|id| self.benches.contains(*id)) {
            self.watch.wake(Waiter::Order(timer.born, id));
        }
    }

    /// Sets every timer that the jobs and benches need.
    pub fn schedule_all(&self, store: &mut Store) {
        for (id, job) in self.jobs.iter() {
            if let Some(due) = job.due {
                store.world.schedule(due, job.timer(id));
            }
            job.schedule_spoiling(store, id);
        }
        for (id, bench) in self.benches.iter() {
            for order in &bench.orders {
                // An order whose rest ends on this very tick may not have had its timer fire yet.
                let due = order.resting_until(store.world.now.saturating_sub(1));
                if let Some(due) = due {
                    store.world.schedule(due, order.timer(id));
                }
            }
        }
    }

    /// Derives all that is not state from the benches and jobs, and wakes all that waits.
    pub fn rebuild(&mut self, store: &mut Store) {
        (self.queue, self.owned) = self.indexes(&store.world.content);
        for (id, bench) in self.benches.iter() {
            for order in &bench.orders {
                self.watch.wake(order.waiter(id));
            }
        }
        let counts = |(id, bench): (BenchId, &BenchState)| {
            bench.orders.iter().any(|order| order.terms.within.is_some()).then_some(id)
        };
        for id in self.benches.iter().filter_map(counts).collect::<Vec<_>>() {
            self.count_for(store, id);
        }
        for id in self.jobs.handles().collect::<Vec<_>>() {
            self.take_up(store, id);
        }
    }

    /// Takes up a job that was imported into an economy which is under way.
    pub fn adopt(&mut self, store: &mut Store, id: JobId) {
        if index_job(&mut self.queue, &mut self.owned, id, &self.jobs[id]) {
            self.clog_changed(store);
        }
        self.jobs[id].schedule_spoiling(store, id);
        self.recount(store, id);
        self.take_up(store, id);
    }

    /// Sets a loaded job going, or waiting.
    fn take_up(&mut self, store: &mut Store, id: JobId) {
        let job = &self.jobs[id];
        match job.state {
            state if job.is_request && !state.has_ended() => {}
            JobState::Running => {
                if let Some(bench) = job.site.bench {
                    self.benches[bench].note_job((job.born, id), [false, true], store.world.now);
                }
                self.run(store, id);
            }
            JobState::Blocked => {
                self.watch.wake(Waiter::Job(job.rank, id));
                if let Some(bench) = job.site.bench {
                    self.benches[bench].blocked.insert((job.born, id));
                }
            }
            JobState::Queued | JobState::Paused => {}
            _ => {
                let expiry = job.expiry(store.world.content.ticks_per_second);
                self.set_due(store, id, expiry.max(store.world.now));
            }
        }
    }

    fn indexes(&self, content: &Content) -> (Queue, Owned) {
        let (mut queue, mut owned) = (Queue::new(content), Owned::new());
        for (id, bench) in self.benches.iter() {
            queue.set_cap(id, bench.cap);
        }
        for (id, job) in self.jobs.iter() {
            index_job(&mut queue, &mut owned, id, job);
        }
        (queue, owned)
    }

    /// Whether the bench or job exists.
    pub fn has(&self, id: ObjectId) -> bool {
        id.typed().is_some_and(|id| self.benches.contains(id))
            || id.typed().is_some_and(|id| self.jobs.contains(id))
    }

    pub fn escrow(&self) -> impl Iterator<Item = &Stack> {
        self.jobs.iter().flat_map(|(_, job)| job.escrow.iter().flatten().map(|held| &held.stack))
    }

    pub fn audit(&self, audit: &mut Audit<'_>) {
        for stack in self.escrow() {
            audit.count(stack, None);
        }
        self.audit_census(audit);
        let world = &audit.store.world;
        let (queue, owned) = self.indexes(&world.content);
        audit.check(queue == self.queue && owned == self.owned, || {
            "the crafting queue does not match the jobs".into()
        });
        for (id, job) in self.jobs.iter().filter(|(_, job)| !job.has_ended() && !job.is_request) {
            let inputs = world.content[job.site.recipe].inputs.iter().zip(&job.escrow);
            let exact = inputs.into_iter().all(|(line, held)| {
                let held: u128 = held.iter().map(|held| u128::from(held.stack.count)).sum();
                held == u128::from(line.count) * u128::from(job.left())
            });
            audit.check(exact, || {
                format!("{id:?} does not hold the inputs of its unfinished units")
            });
            let attended = match job.state {
                JobState::Running => job.due.is_some(),
                JobState::Blocked => self.watch.knows(Waiter::Job(job.rank, id)),
                _ => true,
            };
            audit.check(attended, || format!("nothing would ever wake {id:?}"));
        }
    }
}

/// Enters a job in the indexes, and says whether that has clogged a cap.
fn index_job(queue: &mut Queue, owned: &mut Owned, id: JobId, job: &Job) -> bool {
    if job.has_ended() {
        return false;
    }
    owned.extend(job.site.owners().map(|owner| (owner, job.born, id)));
    if job.is_request {
        return false;
    }
    let ticket = queue.ticket(id, job.rank, &job.site);
    if job.is_active() {
        queue.set_active(ticket, true);
        if job.is_stalled() {
            queue.set_sharing(ticket, false);
            queue.set_returning(ticket, job.is_returning);
        }
    } else if job.state == JobState::Queued {
        queue.set_waiting(ticket, true);
    }
    job.is_stuck() && queue.set_stuck(ticket, true)
}
