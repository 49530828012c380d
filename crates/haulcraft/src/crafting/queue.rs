//! Caps, and the jobs that wait under them.
//!
//! Gates form a tree: benches, stations, and one for all. A gate with a free place offers its
//! first job to the gate above, so the next job to start is found without a search.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Site;
use crate::base::{BenchId, JobId, Name, SortedMap, SortedSet};
use crate::content::Content;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    rank: u64,
    job: JobId,
    station: usize,
    bench: Option<BenchId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Gate {
    cap: Option<u32>,
    /// Running and blocked jobs.
    active: u32,
    /// Those of them that are blocked, and may stay so for ever.
    stuck: u32,
    waiting: SortedSet<Ticket>,
    /// What the gate above knows of `waiting`.
    offered: Option<Ticket>,
}

impl Gate {
    fn capped(cap: Option<u32>) -> Self {
        Self { cap, ..Self::default() }
    }

    #[inline]
    fn head(&self) -> Option<Ticket> {
        let is_full = self.cap.is_some_and(|cap| self.active >= cap);
        if is_full { None } else { self.waiting.first().copied() }
    }

    /// Whether a newcomer would take no older job's place.
    fn is_open(&self) -> bool {
        self.cap.is_none_or(|cap| self.active < cap && self.waiting.is_empty())
    }

    /// Whether only blocked jobs hold its places, so that none will free one by working.
    fn is_clogged(&self) -> bool {
        self.cap.is_some_and(|cap| self.stuck >= cap)
    }

    /// The offer to withdraw and the one to make, if they differ.
    fn renew_offer(&mut self) -> [Option<Ticket>; 2] {
        let new = self.head();
        let old = std::mem::replace(&mut self.offered, new);
        if old == new { [None, None] } else { [old, new] }
    }

    fn list(&mut self, ticket: Ticket, waits: bool) {
        if waits {
            self.waiting.insert(ticket)
        } else {
            self.waiting.remove(&ticket)
        };
    }
}

/// A bench's jobs may be of several stations, if its tag has changed. It offers the first of each,
/// so that a full station holds up no other.
#[derive(Clone, Debug, Default, PartialEq)]
struct BenchGate {
    cap: u32,
    active: u32,
    /// By station.
    waiting: SortedSet<(usize, Ticket)>,
    offered: SmallVec<[Ticket; 1]>,
}

impl BenchGate {
    fn is_open(&self) -> bool {
        self.active < self.cap && self.waiting.is_empty()
    }

    fn heads(&self) -> SmallVec<[Ticket; 1]> {
        let first = if self.active < self.cap { self.waiting.first() } else { None };
        let of_next_station = |(station, ticket): &&(usize, Ticket)| {
            self.waiting.range((station + 1, Ticket { rank: 0, ..*ticket })..).next()
        };
        std::iter::successors(first, of_next_station).map(|(_, ticket)| *ticket).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Queue {
    all: Gate,
    /// The first is for every job whose station has no cap.
    stations: Vec<Gate>,
    capped: SortedMap<Name, usize>,
    benches: FxHashMap<BenchId, BenchGate>,
}

impl Queue {
    pub fn new(content: &Content) -> Self {
        let caps = content.def.stations.values().map(|station| Gate::capped(station.cap));
        Self {
            all: Gate::capped(content.def.crafting.cap),
            stations: std::iter::once(Gate::default()).chain(caps).collect(),
            capped: content.def.stations.keys().cloned().zip(1..).collect(),
            benches: FxHashMap::default(),
        }
    }

    pub fn ticket(&self, job: JobId, rank: u64, site: &Site) -> Ticket {
        let station = site.station.as_ref().and_then(|tag| self.capped.get(tag));
        Ticket { rank, job, station: station.copied().unwrap_or(0), bench: site.bench }
    }

    /// The first waiting job that every cap lets start.
    #[inline]
    pub fn next(&self) -> Option<JobId> {
        self.all.head().map(|ticket| ticket.job)
    }

    /// Whether a job that is not waiting may start at once.
    pub fn is_open(&self, ticket: Ticket) -> bool {
        let bench = ticket.bench.and_then(|id| self.benches.get(&id));
        self.all.is_open()
            && self.stations[ticket.station].is_open()
            && bench.is_none_or(BenchGate::is_open)
    }

    pub fn set_cap(&mut self, bench: BenchId, cap: u32) {
        self.benches.entry(bench).or_default().cap = cap;
        self.renew_bench(bench);
    }

    /// For a bench that has no jobs left.
    pub fn remove_bench(&mut self, bench: BenchId) {
        self.benches.remove(&bench);
    }

    pub fn set_waiting(&mut self, ticket: Ticket, waits: bool) {
        match ticket.bench {
            Some(bench) => {
                let (waiting, entry) =
                    (&mut self.benches.entry(bench).or_default().waiting, (ticket.station, ticket));
                if waits {
                    waiting.insert(entry)
                } else {
                    waiting.remove(&entry)
                };
                self.renew_bench(bench);
            }
            None => {
                self.stations[ticket.station].list(ticket, waits);
                self.renew_station(ticket.station);
            }
        }
    }

    pub fn set_active(&mut self, ticket: Ticket, active: bool) {
        if let Some(bench) = ticket.bench {
            let jobs = &mut self.benches.entry(bench).or_default().active;
            *jobs = if active { *jobs + 1 } else { *jobs - 1 };
            self.renew_bench(bench);
        }
        self.set_sharing(ticket, active);
    }

    /// Takes or gives up a place under the caps that benches share: the station's and the global.
    pub fn set_sharing(&mut self, ticket: Ticket, shares: bool) {
        for jobs in [&mut self.all.active, &mut self.stations[ticket.station].active] {
            *jobs = if shares { *jobs + 1 } else { *jobs - 1 };
        }
        self.renew_station(ticket.station);
    }

    /// Notes that a job which holds those shared places is blocked, or no longer is. Says whether
    /// that has clogged either cap, or cleared it.
    pub fn set_stuck(&mut self, ticket: Ticket, is_stuck: bool) -> bool {
        let mut has_flipped = false;
        for gate in [&mut self.all, &mut self.stations[ticket.station]] {
            let was_clogged = gate.is_clogged();
            gate.stuck = if is_stuck { gate.stuck + 1 } else { gate.stuck - 1 };
            has_flipped |= gate.is_clogged() != was_clogged;
        }
        has_flipped
    }

    /// Whether a job would wait for a shared place that only blocked jobs hold.
    pub fn is_clogged(&self, ticket: Ticket) -> bool {
        self.all.is_clogged() || self.stations[ticket.station].is_clogged()
    }

    /// Whether a job that has its place at its bench could take those shared places at once.
    pub fn may_return(&self, ticket: Ticket) -> bool {
        self.all.is_open() && self.stations[ticket.station].is_open()
    }

    /// Lines such a job up for them, or takes it out of the line.
    pub fn set_returning(&mut self, ticket: Ticket, waits: bool) {
        self.stations[ticket.station].list(ticket, waits);
        self.renew_station(ticket.station);
    }

    fn renew_bench(&mut self, bench: BenchId) {
        let gate = self.benches.entry(bench).or_default();
        if gate.waiting.is_empty() && gate.offered.is_empty() {
            return;
        }
        let new = gate.heads();
        if new == gate.offered {
            return;
        }
        let old = std::mem::replace(&mut gate.offered, new.clone());
        for (offers, waits) in [(old, false), (new, true)] {
            for ticket in offers {
                self.stations[ticket.station].list(ticket, waits);
                self.renew_station(ticket.station);
            }
        }
    }

    #[inline]
    fn renew_station(&mut self, station: usize) {
        let gate = &self.stations[station];
        if gate.waiting.is_empty() && gate.offered.is_none() {
            return;
        }
        for (ticket, waits) in self.stations[station].renew_offer().into_iter().zip([false, true]) {
            if let Some(ticket) = ticket {
                self.all.list(ticket, waits);
            }
        }
    }
}
