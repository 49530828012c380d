//! Requests: plans that are carried out, by a base or by an actor's hands.
//!
//! A request has *steps*, and *lots*: the items that it has reserved, each in a known place. Whenever
//! anything that it depends on changes it is *stirred*, and is then *reviewed* from the top: which
//! steps can go on, at which benches, and what must be carried where. A review that finds nothing new
//! changes nothing.
//!
//! Which requests are stirred is saved, so a load wakes none that would not have been.

mod answers;
mod asking;
mod base;
mod clearing;
mod crew;
mod hands;
mod hauls;
mod ledger;
mod life;
mod planning;
mod portions;
mod review;
mod state;
mod stock;
mod view;
mod watch;

use rustc_hash::FxHashMap;

use self::answers::Answers;
pub use self::asking::Request;
pub(crate) use self::state::{Goal, Part, RequestState, Step, Stint};
pub(crate) use self::view::Effort;
pub use self::view::{RequestPlan, RequestStep};
use crate::base::{JobId, ObjectId, SortedMap, SortedSet};
use crate::crafting::Crafting;
use crate::inventory::{Audit, Store};
use crate::robots::Robots;

#[derive(Clone, Default)]
pub(crate) struct Requests {
    /// Those whose jobs can be read, even if they have ended.
    pub all: SortedMap<JobId, Box<RequestState>>,
    /// Those that must see whether their lots are still there, with their ages.
    stirred: SortedSet<(u64, JobId)>,

    // The rest follows from the above, or is empty whenever work has settled.
    /// Those that have, and are to be reviewed.
    woken: SortedSet<(u64, JobId)>,
    /// Those of them that only a load has woken, whose reviews must be no news to robots.
    recalled: SortedSet<(u64, JobId)>,
    /// Those that have not ended.
    live: SortedSet<(u64, JobId)>,
    /// Those that lack items.
    short: SortedSet<(u64, JobId)>,
    /// The requests that each container, bench and actor concerns. No list is empty.
    watchers: FxHashMap<ObjectId, Vec<JobId>>,
    /// For each of those that lack items.
    answers: FxHashMap<JobId, Answers>,
}

/// The parts of an economy that a request reads.
#[derive(Clone, Copy)]
pub(crate) struct Yard<'a> {
    pub store: &'a Store,
    pub crafting: &'a Crafting,
    pub robots: &'a Robots,
}

/// The same, to change.
pub(crate) struct Works<'a> {
    pub store: &'a mut Store,
    pub crafting: &'a mut Crafting,
    pub robots: &'a mut Robots,
}

impl Works<'_> {
    pub fn yard(&self) -> Yard<'_> {
        Yard { store: self.store, crafting: self.crafting, robots: self.robots }
    }
}

impl Requests {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Those that have not ended, oldest first.
    pub fn live(&self) -> impl Iterator<Item = JobId> {
        self.live.iter().map(|(_, id)| *id)
    }

    /// Settles one stirred request, and says whether there was any. All find what they have lost
    /// before any plans, so that none takes what another has only dropped.
    pub fn step(&mut self, works: &mut Works<'_>) -> bool {
        self.heed_reach(works.robots);
        if let Some((born, id)) = self.stirred.pop_first() {
            if let Some(request) = self.all.get_mut(&id) {
                request.take_stock(works);
            }
            self.woken.insert((born, id));
            self.recalled.remove(&(born, id));
        } else if let Some((_, id)) = self.woken.pop_first() {
            self.review(works, id);
        } else {
            return false;
        }
        true
    }

    /// Reviews one request at once, if it is stirred, and says whether it was.
    pub fn hasten(&mut self, works: &mut Works<'_>, id: JobId) -> bool {
        self.heed_reach(works.robots);
        let Some(request) = self.all.get_mut(&id) else { return false };
        if !self.stirred.remove(&(request.born, id)) {
            return false;
        }
        self.recalled.remove(&(request.born, id));
        request.take_stock(works);
        self.review(works, id);
        true
    }

    pub fn audit(&self, yard: Yard<'_>, audit: &mut Audit<'_>) {
        let Yard { store, crafting, .. } = yard;
        let is_live = |id| {
            self.all.contains_key(&id) && crafting.jobs.get(id).is_some_and(|job| !job.has_ended())
        };
        for (id, job) in crafting.jobs.iter() {
            audit.check(job.is_request == self.all.contains_key(&id), || {
                format!("{id:?} is a request without a plan, or a craft with one")
            });
            if let Some(whole) = job.part_of
                && !job.has_ended()
            {
                let is_known =
                    is_live(whole) && self.all[&whole].parts.iter().any(|it| it.job == id);
                audit.check(is_known, || format!("{id:?} is part of no request"));
            }
        }
        for id in store.reserved.owners() {
            audit.check(is_live(id), || format!("{id:?} has reserved items, but is no request"));
        }
        for &(born, id) in &self.live {
            let is_due = self.stirred.contains(&(born, id));
            let mut lots = store.reserved.of(id).into_iter();
            let is_there = |(place, lot): (ObjectId, _)| {
                store.count_at(place, &lot) >= store.reserved.count_for(id, place, &lot)
            };
            audit.check(is_due || lots.all(is_there), || {
                format!("{id:?} counts on items that are gone")
            });
        }
    }
}
