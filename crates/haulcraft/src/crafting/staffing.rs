//! Staffed benches: what they tell logistics, and what they make of their crews.

use super::{BenchState, Crafting, Job};
use crate::base::{BenchId, ErrorCode, Fixed, JobId};
use crate::inventory::Store;
use crate::logistics::{Crew, Logistics, Workplace};
use crate::world::Change;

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
    /// Whether a job would wait for a place under a cap that only blocked jobs hold.
    pub fn is_behind_a_clog(&self, id: JobId) -> bool {
        let job = &self.jobs[id];
        self.queue.is_clogged(self.queue.ticket(id, job.rank, &job.site))
    }

    /// After a cap has become clogged, or is no longer.
    pub(super) fn clog_changed(&mut self, store: &mut Store) {
        for &(born, id) in &self.staffed {
            self.watch.posts.insert((born, id));
            let blocked = self.benches.get(id).into_iter().flat_map(|bench| bench.blocked.iter());
            let parts = blocked.filter(|(_, job)| self.jobs[*job].part_of.is_some());
            store.world.changes.extend(parts.map(|(_, job)| Change::Job(*job)));
        }
    }

    /// Tells logistics whether a bench needs a worker.
    pub(super) fn post_workplace(
        &mut self,
        store: &Store,
        logistics: &mut Logistics,
        (born, id): (u64, BenchId),
    ) {
        let now = store.world.now;
        let Some(bench) = self.benches.get(id).filter(|bench| bench.is_staffed) else {
            self.staffed.remove(&(born, id));
            return logistics.staffing.post(now, id, None, false);
        };
        // Under a clogged cap a worker would stand there for ever, waiting for a place.
        let could_run =
            |&(_, job): &(u64, JobId)| self.jobs[job].lacks_worker() && !self.is_behind_a_clog(job);
        let is_running = !bench.running.is_empty();
        let has_work = is_running || bench.blocked.iter().any(could_run);
        let (at, team, station) = (bench.at, bench.team, bench.station.clone());
        let workplace = Workplace { born, at, team, station, has_work, is_running };
        logistics.staffing.post(now, id, Some(workplace), bench.has_crew());
        self.staffed.insert((born, id));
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
