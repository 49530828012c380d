//! Moving a job on: finished units, power and fuel, and the timer for what comes next.

use super::delivery::Handover;
use super::watch::{Signals, Waiter};
use super::{BenchState, Crafting, Job, WhenFull};
use crate::base::{Cause, Error, ErrorCode, Fixed, JobId, Phase, Result, Ticks, Timer, limits};
use crate::inventory::Store;
use crate::world::events::JobState;

/// With fewer units ready than this, each is a delivery of its own.
const MANY: u64 = 64;
/// The most units in one delivery if each must be rolled for, or wears a tool.
const ROLLED: u64 = 1024;

impl Job {
    /// How many units lack only their delivery.
    fn ready(&self) -> u64 {
        self.work.checked_div(self.unit_work()).map_or(self.left(), |units| units.min(self.left()))
    }

    pub(super) fn timer(&self, id: JobId) -> Timer {
        Timer { phase: Phase::Crafting, born: self.born, detail: 0, object: id.into() }
    }
}

impl Crafting {
    /// Does all that a running or blocked job can do now. If that is nothing, nothing changes.
    pub(super) fn drive(&mut self, store: &mut Store, id: JobId) {
        let (now, job) = (store.world.now, &mut self.jobs[id]);
        (job.work, job.since) = (job.work_at(now), now);
        if job.is_stalled() && self.waits_for_a_place(store, id) {
            return;
        }
        let job = &self.jobs[id];
        // Work that is done needs no power to be handed over, but a unit that takes none does.
        // A worker who has been there is not called back each time that there may be room.
        let stops = |error: Error| !(job.is_stuck() && error.code() == ErrorCode::NoWorker);
        let halted = job.unit_work() == 0 && self.power(store, id).is_err_and(stops);
        if !halted && !self.deliver_ready(store, id) {
            return;
        }
        match self.power(store, id).and_then(|()| self.stoke(store, id)) {
            Ok(()) => {
                if self.jobs[id].state != JobState::Running {
                    self.set_state(store, id, JobState::Running, None);
                }
                self.run(store, id);
            }
            Err(error) => {
                self.stall(store, id, error);
            }
        }
    }

    /// Blocks a job until its bench can run.
    fn stall(&mut self, store: &mut Store, id: JobId, error: Error) {
        let mut signals = Signals::default();
        if let Some(bench) = self.jobs[id].site.bench {
            signals.object(bench);
            self.benches[bench].wait_for_fuel(store, bench, &mut signals);
        }
        self.block(store, id, error, signals);
    }

    /// Lines a stalled job up for the places that it gave up, if only those keep it from running.
    fn waits_for_a_place(&mut self, store: &mut Store, id: JobId) -> bool {
        let job = &self.jobs[id];
        let (ticket, Some(bench)) = (self.queue.ticket(id, job.rank, &job.site), job.site.bench)
        else {
            return false;
        };
        let own = &self.benches[bench];
        if self.queue.may_return(ticket) || !(own.can_run(store, bench) && own.is_manned()) {
            return false;
        }
        let label = store.world.directory.label(bench);
        let cause = match job.reason {
            Some(ErrorCode::NoFuel) => Cause::NoFuel { bench: label },
            Some(ErrorCode::NoWorker) => Cause::NoWorker { bench: label },
            _ => Cause::NoPower { bench: label },
        };
        let error = Error::from(cause)
            .context(format_args!("waiting for a place under a cap, which it gave up"));
        self.stall(store, id, error);
        self.jobs[id].is_returning = true;
        self.queue.set_returning(ticket, true);
        true
    }

    /// Delivers the units that are ready, and says whether the job can go on.
    fn deliver_ready(&mut self, store: &mut Store, id: JobId) -> bool {
        let (widest, mut stride) = (self.widest_delivery(store, id), 1_u64);
        for _ in 0..limits::DELIVERIES_PER_TICK {
            let ready = self.jobs[id].ready();
            let units = stride.min(ready).min(widest);
            if units == 0 {
                break;
            }
            match self.deliver(store, id, units, Handover::Store) {
                Ok(()) => stride = units.saturating_mul(2),
                Err(_) if units > 1 => stride = units / 2,
                Err(error) => {
                    if !self.overflow(store, id, ready.min(widest), error) {
                        return false;
                    }
                }
            }
        }
        let over = self.jobs[id].left() == 0;
        if over {
            self.end(store, id, JobState::Completed, None);
        }
        !over
    }

    fn widest_delivery(&self, store: &Store, id: JobId) -> u64 {
        let job = &self.jobs[id];
        if job.ready() < MANY || self.seams.modifiers.names().next().is_some() {
            return 1;
        }
        let recipe = &store.world.content[job.site.recipe];
        let wears = recipe.tools.iter().any(|tool| tool.wear > 0);
        if wears || recipe.has_chance() { ROLLED } else { u64::MAX }
    }

    /// Follows `when_full` for a unit that cannot be delivered. Says whether the job can go on.
    fn overflow(&mut self, store: &mut Store, id: JobId, most: u64, mut error: Error) -> bool {
        match self.jobs[id].when_full {
            _ if error.code() == ErrorCode::SeamFailed => {}
            WhenFull::Wait => {}
            WhenFull::Fail => {
                self.end(store, id, JobState::Failed, Some(error));
                return false;
            }
            WhenFull::Drop => {
                let units = self.alike_units(store, id).min(most);
                match self.deliver(store, id, units, Handover::Drop) {
                    Ok(()) => return true,
                    Err(failure) => error = failure,
                }
            }
        }
        let signals = self.delivery_signals(store, id, &error);
        self.block(store, id, error, signals);
        false
    }

    fn block(&mut self, store: &mut Store, id: JobId, error: Error, signals: Signals) {
        self.set_state(store, id, JobState::Blocked, Some(error));
        self.watch.wait(Waiter::Job(self.jobs[id].rank, id), signals);
    }

    fn power(&self, store: &Store, id: JobId) -> Result<()> {
        let job = &self.jobs[id];
        let Some(id) = job.site.bench else { return Ok(()) };
        let (own, label) = (&self.benches[id], || store.world.directory.label(id));
        own.check_alive(store, id)?;
        if own.speed == Fixed::ZERO {
            Err(Cause::NoPower { bench: label() }.into())
        } else if own.is_manned() {
            Ok(())
        } else if job.unit_work() == 0 || own.has_fuel(store, id) {
            Err(Cause::NoWorker { bench: label() }.into())
        } else {
            // A worker would be called in vain, and may be needed to fetch the fuel.
            Err(Cause::NoFuel { bench: label() }.into())
        }
    }

    /// Lights the bench's next fuel if the job has work to do and nothing burns.
    fn stoke(&mut self, store: &mut Store, id: JobId) -> Result<()> {
        let job = &self.jobs[id];
        match job.site.bench {
            Some(bench) if job.ready() == 0 => self.keep_burning(store, bench),
            _ => Ok(()),
        }
    }

    /// Lets a running job gain work until its unit is finished or its bench's fuel is spent.
    pub(super) fn run(&mut self, store: &mut Store, id: JobId) {
        let (now, job) = (store.world.now, &mut self.jobs[id]);
        let bench = job.site.bench.map(|bench| &self.benches[bench]);
        job.pace = bench.map_or(Fixed::ONE, BenchState::pace).magnitude();
        let ticks = job.unit_work().saturating_sub(job.work).div_ceil(job.pace.max(1));
        let burning = bench.filter(|bench| bench.fuel.is_some()).map(|bench| bench.burn_at(now));
        let ticks = ticks.min(burning.unwrap_or(Ticks::MAX)).max(1);
        self.set_due(store, id, now.saturating_add(ticks));
    }

    pub(super) fn set_due(&mut self, store: &mut Store, id: JobId, due: Ticks) {
        let job = &mut self.jobs[id];
        if job.due.replace(due) != Some(due) {
            store.world.schedule(due, job.timer(id));
        }
    }
}
