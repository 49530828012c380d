//! Staffed benches, and the robots that work at them.
//!
//! Crafting says which benches need a worker, and learns of each bench's [`Crew`]. Robots say who
//! could work where and who does, and learn of the benches that call for them.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Logistics;
use crate::base::{BenchId, Fixed, Name, ObjectId, Position, RobotId, SortedSet, Team, Ticks};
use crate::world::{Area, Located, SpatialIndex};

/// Who there is to work at a staffed bench.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Crew {
    /// No robot could, so the bench lends what it holds, as one without power does.
    #[default]
    Nobody,
    /// Some robot could, but none stands there.
    Away,
    /// One does, with this `work_speed`.
    AtWork(Fixed),
}

/// All that logistics knows of a staffed bench.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Workplace {
    pub born: u64,
    pub at: Position,
    pub team: Team,
    pub station: Option<Name>,
    /// Whether it has a job that runs, or that lacks only a worker.
    pub has_work: bool,
    pub is_running: bool,
}

/// A staffed bench in a spatial index.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Staffed(pub BenchId);

impl Located for Staffed {
    const CELL_BITS: u32 = 17;
}

#[derive(Clone)]
struct Site {
    place: Workplace,
    /// Whether some robot could work there.
    is_covered: bool,
    /// Since when it has had work that no robot has claimed. This is saved.
    open_since: Option<Ticks>,
}

#[derive(Clone, Default)]
pub(crate) struct Staffing {
    sites: FxHashMap<BenchId, Site>,
    places: SpatialIndex<Staffed>,
    /// The sites that have an `open_since`.
    openings: SpatialIndex<Staffed>,
    /// The robot that has claimed each bench, and its speed once it is there.
    workers: FxHashMap<BenchId, (RobotId, Option<Fixed>)>,
    /// The sites of which it is not known whether they are still covered.
    doubtful: FxHashSet<BenchId>,
    /// For crafting: the benches whose crews may have changed, by age.
    changed: SortedSet<(u64, BenchId)>,
    /// For robots: the benches that may need a worker, or no longer need theirs.
    pub calls: Vec<BenchId>,
    /// For robots: the benches that have just finished a unit.
    pub finished: Vec<BenchId>,
}

impl Staffing {
    pub fn workplace(&self, bench: BenchId) -> Option<&Workplace> {
        self.sites.get(&bench).map(|site| &site.place)
    }

    /// Takes a bench's news. One that is new counts as `covered` until robots have looked.
    pub fn post(&mut self, now: Ticks, bench: BenchId, new: Option<Workplace>, covered: bool) {
        if self.workplace(bench) == new.as_ref() {
            return;
        }
        let old = self.sites.remove(&bench);
        if let Some(Site { place, .. }) = &old {
            self.places.remove(place.at, place.born);
            self.openings.remove(place.at, place.born);
        }
        self.calls.push(bench);
        let Some(place) = new else { return };
        let is_same_place = old.as_ref().is_some_and(|Site { place: old, .. }| {
            (old.at, old.team, &old.station) == (place.at, place.team, &place.station)
        });
        if !is_same_place {
            self.doubtful.insert(bench);
        }
        self.places.insert(place.at, place.born, Staffed(bench));
        let (is_covered, open_since) =
            old.map_or((covered, None), |old| (old.is_covered, old.open_since));
        self.sites.insert(bench, Site { place, is_covered, open_since });
        self.review(now, bench);
    }

    /// After a site or its worker has changed.
    fn review(&mut self, now: Ticks, bench: BenchId) {
        let Some(site) = self.sites.get_mut(&bench) else { return };
        let Workplace { at, born, has_work, .. } = site.place;
        self.openings.remove(at, born);
        if has_work && !self.workers.contains_key(&bench) {
            site.open_since.get_or_insert(now);
            self.openings.insert(at, born, Staffed(bench));
        } else {
            site.open_since = None;
        }
        self.changed.insert((born, bench));
    }

    /// The robot that has claimed a bench.
    pub fn worker(&self, bench: BenchId) -> Option<RobotId> {
        self.workers.get(&bench).map(|(robot, _)| *robot)
    }

    /// A robot claims a bench, or with a `speed` begins to work there.
    pub fn man(&mut self, now: Ticks, bench: BenchId, robot: RobotId, speed: Option<Fixed>) {
        self.workers.insert(bench, (robot, speed));
        self.review(now, bench);
    }

    pub fn unman(&mut self, now: Ticks, bench: BenchId, robot: RobotId) {
        if self.worker(bench) == Some(robot) {
            self.workers.remove(&bench);
            self.review(now, bench);
            self.calls.push(bench);
        }
    }

    /// The benches with work that no robot has claimed.
    #[inline]
    pub fn openings(&self) -> &SpatialIndex<Staffed> {
        &self.openings
    }

    /// A bench with such work, and since when it has had it.
    pub fn opening(&self, bench: BenchId) -> Option<(&Workplace, Ticks)> {
        let site = self.sites.get(&bench)?;
        Some((&site.place, site.open_since?))
    }

    pub fn crew(&self, bench: BenchId) -> Option<Crew> {
        let site = self.sites.get(&bench)?;
        Some(match self.workers.get(&bench) {
            Some((_, Some(speed))) => Crew::AtWork(*speed),
            None if !site.is_covered => Crew::Nobody,
            _ => Crew::Away,
        })
    }

    #[inline]
    pub fn has_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The oldest bench whose crew may have changed.
    #[inline]
    pub fn next_changed(&mut self) -> Option<BenchId> {
        self.changed.pop_first().map(|(_, bench)| bench)
    }

    /// The robots that work in an area, or without one anywhere, can do more or less than before.
    pub fn doubt(&mut self, area: Option<Area>) {
        match area {
            Some(area) => self.places.each(area, |entry| {
                self.doubtful.insert(entry.value.0);
            }),
            None => self.doubtful.extend(self.sites.keys()),
        }
    }

    #[inline]
    pub fn has_doubts(&self) -> bool {
        !self.doubtful.is_empty()
    }

    /// The benches that robots must answer for with `set_covered`, in no order.
    pub fn take_doubts(&mut self) -> Vec<BenchId> {
        self.doubtful.drain().collect()
    }

    pub fn set_covered(&mut self, bench: BenchId, is_covered: bool) {
        if let Some(site) = self.sites.get_mut(&bench)
            && site.is_covered != is_covered
        {
            site.is_covered = is_covered;
            self.changed.insert((site.place.born, bench));
        }
    }

    /// How many benches robots have claimed.
    pub fn claimed(&self) -> usize {
        self.workers.len()
    }
}

impl Logistics {
    /// Since when each bench has waited for a worker, in no order.
    pub fn unmanned(&self) -> impl Iterator<Item = (ObjectId, Ticks)> {
        let sites = self.staffing.sites.iter();
        sites.filter_map(|(bench, site)| Some(((*bench).into(), site.open_since?)))
    }

    /// Takes up what `unmanned` gave.
    pub fn restore_unmanned(&mut self, bench: ObjectId, since: Ticks) {
        if let Some(site) = bench.typed().and_then(|bench| self.staffing.sites.get_mut(&bench))
            && site.open_since.is_some()
        {
            site.open_since = Some(since);
        }
    }
}
