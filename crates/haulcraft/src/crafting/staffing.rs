//! Staffed benches: what they tell logistics, and what they make of their crews.

use super::{BenchState, Crafting, Job};
use crate::base::{BenchId, ErrorCode, Fixed};
use crate::inventory::Store;
use crate::logistics::{Crew, Logistics, Workplace};

impl Job {
    pub(super) fn lacks_worker(&self) -> bool {
        self.reason == Some(ErrorCode::NoWorker)
    }
}

impl BenchState {
    /// Whether it needs no worker, or some robot could be that.
    pub fn has_crew(&self) -> bool {
        !self.is_staffed || self.crew != Crew::Nobody
    }

    /// Whether it needs no worker, or has one at work.
    pub(super) fn is_manned(&self) -> bool {
        !self.is_staffed || matches!(self.crew, Crew::AtWork(_))
    }

    /// The work that each of its jobs gains in a tick.
    pub(super) fn pace(&self) -> Fixed {
        match self.crew {
            _ if !self.is_staffed || self.speed == Fixed::ZERO => self.speed,
            Crew::AtWork(speed) => (self.speed * speed).max(Fixed::from_millionths(1)),
            Crew::Nobody | Crew::Away => Fixed::ZERO,
        }
    }
}

impl Crafting {
    /// Tells logistics whether a bench needs a worker.
    pub(super) fn post_workplace(&self, store: &Store, logistics: &mut Logistics, id: BenchId) {
        let bench = self.benches.get(id).filter(|bench| bench.is_staffed);
        let workplace = bench.map(|bench| {
            let is_running = !bench.running.is_empty();
            let waits = bench.blocked.iter().any(|(_, job)| self.jobs[*job].lacks_worker());
            let (born, at, team, station) =
                (bench.born, bench.at, bench.team, bench.station.clone());
            Workplace { born, at, team, station, has_work: is_running || waits, is_running }
        });
        logistics.staffing.post(
            store.world.now,
            id,
            workplace,
            bench.is_some_and(BenchState::has_crew),
        );
    }

    /// Takes up the next change of crew, if there is one. Running jobs keep their progress.
    #[inline]
    pub(super) fn take_crew(&mut self, store: &mut Store, logistics: &mut Logistics) -> bool {
        let Some(id) = logistics.staffing.next_changed() else { return false };
        if let Some(crew) = logistics.staffing.crew(id)
            && let Some(bench) = self.benches.get_mut(id)
            && bench.is_staffed
            && bench.crew != crew
        {
            bench.crew = crew;
            for (_, job) in bench.running.clone() {
                self.drive(store, job);
            }
            self.watch.touch(id);
            self.review_post(id);
        }
        true
    }
}
