//! Advancing time: timers, and the settling of woken work.

use super::Economy;
use crate::base::{Phase, Ticks, Timer, Timers, limits};

/// How many stale timers are put up with, beyond one for each live one.
pub(super) const SPARE_TIMERS: usize = 4096;

described! {
    /// How far an advance came.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
    pub struct Advanced {
        ticks: Ticks,
        left: Ticks,
        work: u64,
        dropped_events: u64,
    }
}

impl Advanced {
    /// The ticks that passed.
    pub fn ticks(&self) -> Ticks {
        self.ticks
    }

    /// The ticks that did not, because the budget, the event queue or time itself ran out.
    pub fn left(&self) -> Ticks {
        self.left
    }

    /// The work done: timers fired, jobs looked at and searches made.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// How many events found the queue full.
    pub fn dropped_events(&self) -> u64 {
        self.dropped_events
    }
}

impl Economy {
    /// Settles woken work, then lets `ticks` pass, the last included. The cost is that of what
    /// happens, and the result does not depend on how time is sliced.
    #[inline]
    pub fn advance(&mut self, ticks: Ticks) -> Advanced {
        self.run(ticks, |_, _| false)
    }

    /// Like [`advance`](Self::advance), but stops after the tick on which `budget` work is done or
    /// the event queue is full. Call it again with what is [`left`](Advanced::left).
    ///
    /// No event is dropped: the last tick may take the queue past its capacity.
    pub fn advance_within(&mut self, ticks: Ticks, budget: u64) -> Advanced {
        let capacity = std::mem::replace(&mut self.store.world.events.capacity, usize::MAX);
        let advanced = self.run(ticks, |economy, work| {
            work >= budget.max(1) || economy.store.world.events.len() >= capacity.max(1)
        });
        self.store.world.events.capacity = capacity;
        advanced
    }

    /// Like `advance`, but stops after the first tick on which anything happens.
    pub(crate) fn advance_to_work(&mut self, ticks: Ticks) -> Advanced {
        self.run(ticks, |_, work| work > 0)
    }

    #[inline]
    fn run(&mut self, ticks: Ticks, stop: impl Fn(&Self, u64) -> bool) -> Advanced {
        let (start, dropped) = (self.now(), self.store.world.events.dropped());
        let end = start.saturating_add(ticks).min(limits::TICK);
        let mut work = self.settle();
        while self.now() < end && !stop(self, work) {
            let next = if self.robots.has_backlog() {
                self.now() + 1
            } else {
                self.store.world.timers.earliest()
            };
            self.store.world.now = next.min(end);
            work += self.settle();
        }
        let passed = self.now() - start;
        Advanced {
            ticks: passed,
            left: ticks - passed,
            work,
            dropped_events: self.store.world.events.dropped() - dropped,
        }
    }

    /// Runs all that is due or woken on the present tick, until nothing more starts.
    #[inline]
    fn settle(&mut self) -> u64 {
        let mut work = 0;
        loop {
            let done = if self.store.world.timers.earliest() <= self.now() {
                self.fire_timers()
            } else if self.effects.step(&mut self.store)
                || self.crafting.step(&mut self.store)
                || self.plan_supply()
                || self.step_requests()
            {
                1
            } else {
                match self.robots.dispatch(&mut self.store) {
                    0 => return work,
                    searches => searches,
                }
            };
            work += done;
            self.commit_changes();
        }
    }

    /// Takes one step in what lies between crafting and robots, and says whether there was one.
    #[inline(always)]
    fn plan_supply(&mut self) -> bool {
        self.crafting.post_next(&mut self.store, &mut self.robots.logistics)
            || (self.robots.logistics.has_woken() && self.judge_next())
            || self.robots.take_news(&mut self.store)
    }

    /// Acts on the verdict on one woken order, and says whether there was one.
    fn judge_next(&mut self) -> bool {
        let Self { store, crafting, robots, .. } = self;
        let Some(mut verdict) = robots.next_verdict(store) else { return false };
        if let Some((bench, order, picks)) = verdict.proposal()
            && let Some(objection) = crafting.objection(store, bench, order, picks)
        {
            verdict.veto(objection);
        }
        if let Some(job) = robots.logistics.apply(store, verdict) {
            crafting.refund(store, job);
        }
        true
    }

    fn fire_timers(&mut self) -> u64 {
        self.store.world.timers.take(self.store.world.now, &mut self.due);
        let count = self.due.len();
        for index in 0..count {
            self.fire(self.due[index]);
            self.commit_changes();
            self.robots.end_timer();
        }
        self.due.clear();
        count as u64
    }

    fn fire(&mut self, timer: Timer) {
        let store = &mut self.store;
        // A rolled-back object's handle is given out again, so a timer also checks its object's
        // `born`.
        if timer.born > 0 && store.born(timer.object).is_some_and(|born| born != timer.born) {
            return;
        }
        match timer.phase {
            Phase::Spoiling => store.fire_spoiling(timer),
            Phase::Ground => {
                if let Some(ground) = timer.object.typed() {
                    store.fire_expiry(ground);
                }
            }
            Phase::Cooldowns => {
                if let Some(actor) = timer.object.typed() {
                    store.world.clear_cooldowns(actor, store.world.now);
                }
            }
            Phase::Effects | Phase::Pickups => self.effects.fire(store, timer),
            Phase::Crafting => self.crafting.fire(store, timer),
            Phase::Robots => self.robots.fire(store, timer),
        }
    }

    /// Sets the timers anew from the objects: after a load, and to be rid of stale ones.
    pub(crate) fn rebuild_timers(&mut self) {
        let store = &mut self.store;
        store.world.timers = Timers::default();
        store.schedule_all_spoiling();
        for id in Vec::from_iter(store.ground.handles()) {
            store.schedule_expiry(id);
        }
        store.world.schedule_cooldowns();
        self.crafting.schedule_all(store);
        self.effects.schedule_all(store);
        self.robots.schedule_all(store);
        // A rebuild visits every object. Allowing one more stale timer for each keeps its cost
        // constant per timer set.
        let slots = store.containers.iter().map(|(_, each)| 1 + each.slots.occupied() as usize);
        self.timer_limit =
            2 * store.world.timers.len() + slots.sum::<usize>() + store.ground.len() + SPARE_TIMERS;
    }
}
