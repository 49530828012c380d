//! A job's life: acceptance into escrow, the host's say, and its end.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::plan::Plan;
use super::preflight::{check_count, refused};
use super::site::in_reach;
use super::watch::Waiter;
use super::{Carry, Craft, Crafting, Scene, Site, Terms, WhenFull};
use crate::base::{
    ActorId, Cause, ContainerId, Error, ErrorCode, Fixed, JobId, Name, ObjectId, Order, Position,
    Ref, Result, Rng, Stack, Ticks, limits,
};
use crate::inventory::{Slot, Store};
use crate::world::events::JobState;
use crate::world::{Change, CooldownKey, EventKind, Topic};

/// For how long an ended job can be read.
const KEPT_SECONDS: u64 = 600;

/// A stack in escrow, and where it goes back to.
#[derive(Clone, Debug)]
pub(crate) struct Held {
    pub stack: Stack,
    pub from: ContainerId,
}

impl Held {
    /// Returns it to where it came from, or else lays it on the ground `at` the job's place.
    pub(super) fn give_back(self, store: &mut Store, at: Position) {
        match in_reach(store, self.from, at) {
            Ok(_) => store.put_or_lay(self.from, self.stack, at.into()),
            Err(_) => store.lay(self.stack, at),
        }
    }

    /// Takes the first `count` items off a line.
    pub(super) fn split_front(line: &mut VecDeque<Self>, mut count: u64) -> SmallVec<[Self; 2]> {
        let mut front = SmallVec::new();
        while count > 0
            && let Some(first) = line.front_mut()
        {
            let taken = count.min(first.stack.count);
            front.push(Self { stack: first.stack.with_count(taken), from: first.from });
            (first.stack.count, count) = (first.stack.count - taken, count - taken);
            if first.stack.count == 0 {
                line.pop_front();
            }
        }
        front
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub born: u64,
    /// Its place in the queue: its age, unless it was reordered.
    pub rank: u64,
    /// Once it has ended, the site's recipe, crafter and bench may no longer exist.
    pub site: Site,
    pub recipe: Name,
    pub state: JobState,
    /// Why it is blocked, or failed.
    pub reason: Option<ErrorCode>,
    /// The same in full. It is not saved.
    pub error: Option<Error>,
    pub count: u64,
    pub done: u64,
    pub to: Option<Ref<ContainerId>>,
    pub when_full: WhenFull,
    /// Whether a stock order started it.
    pub ordered: bool,
    /// Whether it stands for a request, which `requests` moves on. Its site then has no recipe.
    pub is_request: bool,
    /// The request that started it.
    pub part_of: Option<JobId>,
    pub terms: Terms,
    /// Every roll of the job is a function of this.
    pub seed: u64,
    /// Unless it is at a bench, which keeps the fractions itself.
    pub carry: Carry,
    /// For each input line, then each tool line, in the order of use.
    pub escrow: Vec<VecDeque<Held>>,
    /// Millionths of a tick, done on the next unit by `since`. Once it has ended, `since` is when.
    pub work: u64,
    pub since: Ticks,
    /// The work that it gains each tick; 0 unless it is running.
    pub pace: u64,
    pub due: Option<Ticks>,
    /// Whether it is stalled, could run again, and waits for a place. This is not saved.
    pub is_returning: bool,
}

impl Job {
    pub fn has_ended(&self) -> bool {
        self.state.has_ended()
    }

    /// Whether it takes a place under the caps.
    pub fn is_active(&self) -> bool {
        matches!(self.state, JobState::Running | JobState::Blocked)
    }

    /// Whether it is blocked for its bench's sake. It then holds a place only at that bench.
    pub fn is_stalled(&self) -> bool {
        self.state == JobState::Blocked
            && matches!(
                self.reason,
                Some(
                    ErrorCode::NoPower | ErrorCode::NoFuel | ErrorCode::NoWorker | ErrorCode::Inert
                )
            )
    }

    /// Whether it is blocked and holds its places under all the caps.
    pub(super) fn is_stuck(&self) -> bool {
        self.state == JobState::Blocked && !self.is_stalled()
    }

    pub fn left(&self) -> u64 {
        self.count - self.done
    }

    /// The work that one unit takes.
    pub fn unit_work(&self) -> u64 {
        self.terms.ticks.saturating_mul(Fixed::SCALE)
    }

    pub fn work_at(&self, now: Ticks) -> u64 {
        self.work.saturating_add(self.pace.saturating_mul(now.saturating_sub(self.since)))
    }

    /// Gives its crafter the price of so many units back.
    pub(super) fn repay(&self, store: &mut Store, units: u64) {
        let Some(crafter) = self.site.crafter.filter(|id| store.world.actors.contains(*id)) else {
            return;
        };
        for (currency, price) in &self.terms.cost {
            let balance = store.world.actors[crafter].balance(currency);
            let balance = balance.saturating_add(price.saturating_mul(units));
            store.world.set_balance(crafter, currency, balance.min(limits::COUNT));
        }
    }

    /// The first tick on which an ended job is gone.
    pub fn expiry(&self, ticks_per_second: u32) -> Ticks {
        self.since + KEPT_SECONDS * u64::from(ticks_per_second) + 1
    }
}

/// A checked batch, with nothing borrowed.
#[derive(Debug, PartialEq)]
pub(super) struct Accepted {
    pub units: u64,
    pub terms: Terms,
    pub takes: SmallVec<[Take; 4]>,
}

/// What goes into escrow from one slot, for one line.
#[derive(Debug, PartialEq)]
pub(super) struct Take {
    pub line: usize,
    pub slot: Slot,
    pub count: u64,
}

impl Crafting {
    pub fn craft(
        &mut self,
        store: &mut Store,
        crafter: Option<ActorId>,
        request: &Craft,
    ) -> Result<JobId> {
        let refuse =
            |error, station: Option<&Name>| refused(error, request, request.count, station);
        let site = (store.world.content.recipe(&request.recipe))
            .and_then(|recipe| self.site(store, crafter, request, recipe.id))
            .map_err(|error| refuse(error, request.station.as_ref()))?;
        let id = (self.accept(store, &site, request))
            .map_err(|error| refuse(error, site.station.as_ref()))?;
        self.enqueue(store, id);
        Ok(id)
    }

    /// Checks a request and takes its escrow. The job is paused until it is enqueued.
    pub(super) fn accept(
        &mut self,
        store: &mut Store,
        site: &Site,
        request: &Craft,
    ) -> Result<JobId> {
        let Accepted { units, terms, takes } = self.check(store, site, request)?;
        let content = store.world.content.clone();
        let recipe = &content[site.recipe];
        if let Some(crafter) = site.crafter {
            for (currency, price) in &terms.cost {
                store.world.debit(crafter, currency, price * units)?;
            }
            let key = CooldownKey::Recipe(recipe.name.clone());
            store.world.set_cooldown(crafter, &key, recipe.cooldown);
        }
        let born = store.world.birth();
        let job = Job {
            born,
            rank: born,
            site: site.clone(),
            recipe: recipe.name.clone(),
            state: JobState::Paused,
            reason: None,
            error: None,
            count: units,
            done: 0,
            to: request.to.clone(),
            when_full: request.when_full,
            ordered: false,
            is_request: false,
            part_of: None,
            terms,
            seed: self.draw_seed(store, site),
            carry: Carry::new(),
            escrow: take_escrow(store, recipe.inputs.len() + recipe.tools.len(), &takes),
            work: 0,
            since: store.world.now,
            pace: 0,
            due: None,
            is_returning: false,
        };
        let id = self.jobs.insert(job);
        self.jobs[id].schedule_spoiling(store, id);
        self.recount(store, id);
        self.owned.extend(site.owners().map(|owner| (owner, born, id)));
        name_job(store, id, request.label.as_ref());
        store.world.emit(Topic::Crafting, id, || EventKind::JobAccepted {
            recipe: recipe.name.clone(),
            count: units,
            crafter: site.crafter,
            bench: site.bench,
        });
        Ok(id)
    }

    pub(super) fn check(&self, store: &Store, site: &Site, request: &Craft) -> Result<Accepted> {
        let scene = self.scene(store, site);
        request.count.map_or(Ok(()), check_count)?;
        scene.admit()?;
        let Some(unit) = scene.plain_unit(request) else { return planned(scene, request) };
        debug_assert!(planned(scene, request).is_ok_and(|planned| planned == unit));
        Ok(unit)
    }

    /// From the bench's stream, else the crafter's.
    fn draw_seed(&mut self, store: &mut Store, site: &Site) -> u64 {
        let rng: &mut Rng = match site.bench {
            Some(bench) => &mut self.benches[bench].rng,
            None => store.world.rng(site.crafter),
        };
        rng.below(u64::MAX)
    }

    /// Starts a paused job if the caps allow and no older one is next, and else queues it.
    pub(super) fn enqueue(&mut self, store: &mut Store, id: JobId) {
        let job = &self.jobs[id];
        if self.queue.is_open(self.queue.ticket(id, job.rank, &job.site)) {
            self.start(store, id);
        } else {
            self.set_state(store, id, JobState::Queued, None);
        }
    }

    pub(super) fn start(&mut self, store: &mut Store, id: JobId) {
        self.set_state(store, id, JobState::Running, None);
        self.drive(store, id);
    }

    /// The one place where a job's state changes, and with it the caps' counts and the bench's fire.
    /// The job stands still until it is driven.
    pub(super) fn set_state(
        &mut self,
        store: &mut Store,
        id: JobId,
        state: JobState,
        error: Option<Error>,
    ) {
        let (now, job) = (store.world.now, &mut self.jobs[id]);
        let (old, was_active, was_stalled) = (job.state, job.is_active(), job.is_stalled());
        let (was_stuck, reason) = (job.is_stuck(), error.as_ref().map(Error::code));
        if (old, job.reason) != (state, reason) {
            let message = || error.as_ref().map(Error::to_string);
            store.world.emit(Topic::Crafting, id, || EventKind::JobChanged {
                state,
                reason,
                message: message(),
            });
            let is_served = |bench| self.benches[bench].is_served;
            let is_in_the_way = job.site.bench.is_some_and(is_served);
            if job.part_of.is_some() || is_in_the_way || (job.is_request && state.has_ended()) {
                store.world.changes.push(Change::Job(id));
            }
        }
        (job.work, job.since, job.pace, job.due) = (job.work_at(now), now, 0, None);
        (job.state, job.reason, job.error) = (state, reason, error);
        if job.is_request {
            return;
        }
        if old == JobState::Blocked {
            self.watch.forget(Waiter::Job(job.rank, id));
        }
        let ticket = self.queue.ticket(id, job.rank, &job.site);
        if (old == JobState::Queued) != (state == JobState::Queued) {
            self.queue.set_waiting(ticket, state == JobState::Queued);
        }
        if std::mem::take(&mut job.is_returning) {
            self.queue.set_returning(ticket, false);
        }
        if was_stalled {
            self.queue.set_sharing(ticket, true);
        }
        if was_active != job.is_active() {
            self.queue.set_active(ticket, job.is_active());
        }
        if job.is_stalled() {
            self.queue.set_sharing(ticket, false);
        }
        let (bench, born) = (job.site.bench, job.born);
        if was_stuck != job.is_stuck() && self.queue.set_stuck(ticket, job.is_stuck()) {
            self.clog_changed(store);
        }
        if let Some(bench) = bench {
            let running = [old, state].map(|state| state == JobState::Running);
            let (own, is_blocked) = (&mut self.benches[bench], state == JobState::Blocked);
            own.note_job((born, id), running, now);
            if is_blocked {
                own.blocked.insert((born, id));
            } else if old == JobState::Blocked {
                own.blocked.remove(&(born, id));
            }
            if own.is_posted || own.is_staffed || is_blocked {
                self.review_post(bench);
            }
        }
    }

    pub fn live(&self, id: JobId) -> Result<&Job> {
        let job = self.jobs.find(id)?;
        if job.has_ended() { Err(Cause::JobEnded { job: id }.into()) } else { Ok(job) }
    }

    pub fn pause(&mut self, store: &mut Store, id: JobId) -> Result<()> {
        self.live(id)?;
        self.set_state(store, id, JobState::Paused, None);
        Ok(())
    }

    pub fn resume(&mut self, store: &mut Store, id: JobId) -> Result<()> {
        if self.live(id)?.state == JobState::Paused {
            self.enqueue(store, id);
        }
        Ok(())
    }

    pub fn cancel(&mut self, store: &mut Store, id: JobId) -> Result<()> {
        self.live(id)?;
        self.end(store, id, JobState::Cancelled, None);
        Ok(())
    }

    /// Moves a waiting job to `place` among the queued and paused jobs of its bench, or if it has
    /// none, of its crafter. They swap places in the whole queue among themselves.
    pub fn reorder(&mut self, store: &mut Store, id: JobId, place: usize) -> Result<()> {
        let job = self.live(id)?;
        if job.is_active() {
            let object = store.world.directory.label(id);
            return Err(Cause::WrongState { object, why: "has started: pause it first" }.into());
        }
        let mut line = self.line_of(job);
        let ranks: Vec<_> = line.iter().map(|id| self.jobs[*id].rank).collect();
        line.retain(|other| *other != id);
        line.insert(place.min(line.len()), id);
        for (id, rank) in line.into_iter().zip(ranks) {
            let job = &mut self.jobs[id];
            let old = std::mem::replace(&mut job.rank, rank);
            if job.is_request {
                store.world.changes.push(Change::Job(id));
            } else if old != rank && job.state == JobState::Queued {
                self.queue.set_waiting(self.queue.ticket(id, old, &job.site), false);
                self.queue.set_waiting(self.queue.ticket(id, rank, &job.site), true);
            }
        }
        store.world.emit(Topic::Crafting, id, || EventKind::JobReordered);
        Ok(())
    }

    /// The queued and paused jobs that `job` is reordered among, in their order.
    pub fn line_of(&self, job: &Job) -> Vec<JobId> {
        let owner = job.site.owners().next();
        let mut line = owner.map(|owner| self.jobs_of(owner)).unwrap_or_default();
        line.retain(|id| {
            !self.jobs[*id].is_active() && self.jobs[*id].site.bench == job.site.bench
        });
        line
    }

    /// The jobs of an actor or a bench that have not ended, in the order of the queue.
    pub fn jobs_of(&self, owner: ObjectId) -> Vec<JobId> {
        let first = <JobId as crate::base::Handle>::from_parts(0, 0);
        let owned = self.owned.range((owner, 0, first)..).take_while(|entry| entry.0 == owner);
        let mut jobs: Vec<_> = owned.map(|entry| entry.2).collect();
        jobs.order_by_key(|id| self.jobs[*id].rank);
        jobs
    }

    /// Ends a job, and gives its escrow back to where it came from, else to the ground.
    pub fn end(&mut self, store: &mut Store, id: JobId, state: JobState, error: Option<Error>) {
        let at = self.scene(store, &self.jobs[id].site).at();
        for line in &mut std::mem::take(&mut self.jobs[id].escrow) {
            while let Some(held) = line.pop_front() {
                self.hand_to_whole(store, id, held.from, &held.stack);
                held.give_back(store, at);
            }
        }
        self.set_state(store, id, state, error);
        self.recount(store, id);
        let job = &mut self.jobs[id];
        job.repay(store, job.left());
        job.terms = Terms::default();
        (job.work, job.to, job.seed, job.carry) = (0, None, 0, Carry::new());
        for owner in job.site.owners() {
            self.owned.remove(&(owner, job.born, id));
        }
        let expiry = job.expiry(store.world.content.ticks_per_second);
        if job.ordered
            && let Some(bench) = job.site.bench
        {
            // The order's next unit mostly replaces it on this very tick, so its timer can wait.
            job.due = Some(expiry);
            self.just_ended.push(id);
            self.unit_ended(store, bench, id);
        } else {
            self.set_due(store, id, expiry);
        }
    }

    /// Sets the timers that `end` left out, for the jobs that are still there.
    pub(super) fn schedule_expiries(&mut self, store: &mut Store) {
        while let Some(id) = self.just_ended.pop() {
            if let Some(job @ Job { due: Some(due), .. }) = self.jobs.get(id) {
                store.world.schedule(*due, job.timer(id));
            }
        }
    }

    /// Cancels the jobs of an actor or a bench that is going, and lets their escrow fall: at the
    /// job's bench, else `at` the place where the owner was.
    pub(super) fn abandon(&mut self, store: &mut Store, owner: ObjectId, at: Position) {
        for id in self.jobs_of(owner) {
            let job = &mut self.jobs[id];
            let at = job.site.bench.map_or(at, |bench| self.benches[bench].at);
            for held in std::mem::take(&mut job.escrow).into_iter().flatten() {
                store.lay(held.stack, at);
            }
            self.end(store, id, JobState::Cancelled, None);
        }
        self.perks.remove(&owner);
    }

    /// Lets go of a job that has ended.
    pub fn forget(&mut self, store: &mut Store, id: JobId) {
        if let Some(job) = self.jobs.remove(id) {
            if job.is_request {
                store.world.changes.push(Change::Job(id));
            }
            store.world.forget_details(id.into());
        }
    }
}

fn planned(scene: Scene<'_>, request: &Craft) -> Result<Accepted> {
    let mut plan = Plan::new(scene, request, request.count)?;
    let batch = plan.check(request.count.unwrap_or_else(|| plan.largest().max(1)))?;
    let mut takes = SmallVec::new();
    for share in batch.inputs.iter().chain(&batch.tools) {
        let slot = plan.pool.stacks[share.stack].slot;
        takes.push(Take { line: share.line, slot, count: share.count });
    }
    Ok(Accepted { units: batch.units, terms: std::mem::take(&mut plan.terms), takes })
}

/// An older job of that name loses it.
pub(super) fn name_job(store: &mut Store, id: JobId, label: Option<&Name>) {
    let Some(label) = label else { return };
    if let Some(older) = store.world.directory.get::<JobId>(label) {
        store.world.edit_details(older, |details| details.name = None);
    }
    store.world.edit_details(id, |details| details.name = Some(label.clone()));
}

fn take_escrow(store: &mut Store, lines: usize, takes: &[Take]) -> Vec<VecDeque<Held>> {
    let mut escrow: Vec<VecDeque<Held>> = (0..lines).map(|_| VecDeque::with_capacity(1)).collect();
    for &Take { line, slot, count } in takes {
        let from = slot.container();
        let Some(mut stack) = store.take_slot(from, slot.index(), count) else { continue };
        store.freeze(&mut stack);
        match escrow[line].back_mut() {
            Some(last)
                if (last.from, last.stack.item, &last.stack.extra)
                    == (from, stack.item, &stack.extra) =>
            {
                last.stack.count += stack.count;
            }
            _ => escrow[line].push_back(Held { stack, from }),
        }
    }
    escrow
}
