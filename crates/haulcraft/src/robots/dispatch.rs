//! Matches robots with work, the most urgent and closest pair first.
//!
//! Every possible pair has a robot that is searching, or work that is a lead. Each of those puts
//! its best pair on one heap. A claim only ever makes other pairs worse, so one that has gone
//! stale is searched again only when it comes up.
//!
//! In a crowd, though, one claim can make every other pair stale. So once many have been, a stale
//! pair is followed to a robot and a stack that are each other's best, and those are matched at
//! once: the heap would have come to the same pair.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::gathering::Gathering;
use super::search::{Choice, Floor, Urgency, Work};
use super::{Duty, Robots, Task};
use crate::base::{ContainerId, GroundId, ObjectId, Position, RobotId};
use crate::inventory::Store;
use crate::world::Area;

/// However small `dispatch_per_tick` is, this many leads are weighed against one another.
const LEADS_AT_ONCE: usize = 2048;
/// This many stale pairs in one round show a crowd.
const STALE_PAIRS: u32 = 256;

/// This many groups of seekers on one spot share one search.
const GATHERED: usize = 3;

/// Who proposed a pair, and proposes again when it is used or stale.
#[derive(Clone, Copy)]
enum Proposer {
    /// Robots that would all find the same, oldest first: from and to a place in `Round::seekers`.
    Seekers(usize, usize),
    /// Robots of different homes on one spot: a place in `Round::gatherings`.
    Gathering(usize),
    Lead(u64, ObjectId),
}

#[derive(Clone)]
struct Seeker {
    home: Position,
    at: Position,
    born: u64,
    id: RobotId,
    /// Until it is given work or parked.
    free: bool,
}

#[derive(Clone)]
struct Pair {
    robot: RobotId,
    /// The robot's place in `Round::seekers`, unless it is parked.
    seeker: Option<usize>,
    work: Choice,
    /// The value of `Logistics::serial` when it was found.
    serial: u64,
}

/// The long searches of the floor that have found nothing since the last claim was made.
#[derive(Clone, Default)]
struct Fruitless {
    /// The value of `Logistics::serial` at that claim.
    serial: u64,
    count: u32,
    /// Where a scout has then found no work on the floor.
    bare: Option<Area>,
}

/// Empty between rounds, and kept for its allocations.
#[derive(Clone, Default)]
pub(super) struct Round {
    /// In the order of their homes.
    seekers: Vec<Seeker>,
    /// No seeker's radius is larger.
    widest: u32,
    /// The groups of seekers that would find the same, as ranges of `seekers`.
    groups: Vec<(usize, usize)>,
    gatherings: Vec<Gathering>,
    fruitless: Fruitless,
    pairs: Vec<(Proposer, Option<Pair>)>,
    /// By urgency and the robot's age: places in `pairs`.
    heap: BinaryHeap<Reverse<(Urgency, u64, usize)>>,
}

impl Robots {
    /// Whether robots or leads are waiting for the next tick's searches.
    #[inline]
    pub fn has_backlog(&self) -> bool {
        !self.seekers.is_empty() || !self.leads.is_empty()
    }

    /// Starts what woken work can start, and says how much was looked at.
    #[inline]
    pub fn dispatch(&mut self, store: &mut Store) -> u64 {
        if !self.edits.is_empty() {
            self.apply_edits(store);
            self.logistics.wake_everything();
            self.reach_changed = true;
            return 1;
        }
        if self.has_backlog() && self.searches_left(store) > 0 { self.round(store) } else { 0 }
    }

    fn searches_left(&self, store: &Store) -> u32 {
        let used = if self.searched.0 == store.world.now { self.searched.1 } else { 0 };
        store.world.content.dispatch_per_tick.saturating_sub(used)
    }

    fn count_search(&mut self, store: &Store) {
        self.searched = (
            store.world.now,
            store.world.content.dispatch_per_tick - self.searches_left(store) + 1,
        );
    }

    fn round(&mut self, store: &mut Store) -> u64 {
        let (mut round, mut stale) = (self.round.take().unwrap_or_default(), 0);
        let mut looked_at = self.take_leads(store, &mut round);
        looked_at += self.take_seekers(store, &mut round);
        while let Some(Reverse((.., index))) = round.heap.pop() {
            let (proposer, pair) = (round.pairs[index].0, round.pairs[index].1.take());
            if let Proposer::Lead(born, lead) = proposer
                && self.searches_left(store) == 0
            {
                self.leads.insert((born, lead));
                continue;
            }
            if let Some(mut pair) = pair.filter(|pair| self.is_fresh(store, &round, pair)) {
                // Leads that have not been weighed yet may hold nearer work.
                if pair.seeker.is_none() && !self.leads.is_empty() {
                    pair.work = self.search(store, pair.robot).choice().unwrap_or(pair.work);
                }
                self.assign(store, &mut round, pair);
            } else if stale < STALE_PAIRS {
                stale += 1;
            } else {
                let Some(pair) = self.best_pair(store, &mut round, proposer) else { continue };
                let pair = self.mutual(store, &round, pair);
                self.assign(store, &mut round, pair);
            }
            self.propose(store, &mut round, proposer, index);
        }
        round.seekers.clear();
        round.pairs.clear();
        round.groups.clear();
        round.gatherings.clear();
        (round.widest, round.fruitless) = (0, Fruitless::default());
        self.round = Some(round);
        looked_at
    }

    fn assign(&mut self, store: &mut Store, round: &mut Round, pair: Pair) {
        match pair.seeker {
            Some(place) => round.seekers[place].free = false,
            None => self.count_search(store),
        }
        self.take_up(store, pair.robot, pair.work);
    }

    #[inline]
    fn take_up(&mut self, store: &mut Store, id: RobotId, choice: Choice) {
        match choice {
            Choice::Haul(work) => self.begin(store, id, work),
            Choice::Shift(_, bench) => self.begin_shift(store, id, bench),
        }
    }

    fn take_leads(&mut self, store: &mut Store, round: &mut Round) -> u64 {
        let most = LEADS_AT_ONCE.max(store.world.content.dispatch_per_tick as usize);
        let mut taken = 0;
        while round.heap.len() < most
            && let Some((born, lead)) = self.leads.pop_first()
        {
            taken += 1;
            self.spread(store, lead);
            self.propose(store, round, Proposer::Lead(born, lead), round.pairs.len());
        }
        taken
    }

    /// Takes as many waiting robots as may search. Those with cargo need no match, and go first.
    fn take_seekers(&mut self, store: &mut Store, round: &mut Round) -> u64 {
        let (mut taken, mut loaded) = (0, Vec::new());
        while self.searches_left(store) > 0
            && let Some(entry @ Reverse((since, born, id))) = self.seekers.pop()
        {
            while self.seekers.peek() == Some(&entry) {
                self.seekers.pop();
            }
            let Some(robot) = self.all.get(id) else { continue };
            if !matches!(robot.task, Task::Seeking(own) if own == since) {
                continue;
            }
            if robot.is_loaded(store) {
                loaded.push(id);
            } else {
                let (home, at) = (robot.home, robot.at(store));
                round.seekers.push(Seeker { home, at, born, id, free: true });
                round.widest = round.widest.max(robot.spec.radius);
            }
            self.count_search(store);
            taken += 1;
        }
        for id in loaded {
            self.deliver_cargo(store, id);
        }
        // A robot that is alone in its round needs no match either.
        if round.heap.is_empty()
            && let [Seeker { id, .. }] = round.seekers[..]
        {
            match self.search(store, id).choice() {
                Some(choice) => self.take_up(store, id, choice),
                None => self.park(store, id),
            }
            return taken;
        }
        round.seekers.sort_unstable_by_key(|seeker| (seeker.home, seeker.at, seeker.born));
        let mut start = 0;
        while let [first, rest @ ..] = &round.seekers[start..] {
            let alike = rest.iter().take_while(|other| {
                (first.home, first.at) == (other.home, other.at)
                    && self.are_alike(store, first, other)
            });
            let end = start + 1 + alike.count();
            round.groups.push((start, end));
            start = end;
        }
        self.gather(store, round);
        for place in 0..round.groups.len() {
            let (start, end) = round.groups[place];
            if start < end {
                self.propose(store, round, Proposer::Seekers(start, end), round.pairs.len());
            }
        }
        for place in 0..round.gatherings.len() {
            self.propose(store, round, Proposer::Gathering(place), round.pairs.len());
        }
        taken
    }

    /// Moves the groups that stand on one spot into gatherings, and leaves them empty.
    fn gather(&self, store: &Store, round: &mut Round) {
        let Round { seekers, groups, gatherings, .. } = round;
        if groups.len() < GATHERED || store.lying.is_empty() {
            return;
        }
        let spots =
            groups.iter().enumerate().map(|(place, (start, _))| (seekers[*start].at, place));
        let mut spots = Vec::from_iter(spots);
        spots.sort_unstable();
        for spot in spots.chunk_by(|a, b| a.0 == b.0).filter(|spot| spot.len() >= GATHERED) {
            let first = &seekers[groups[spot[0].1].0];
            if !self.search(store, first.id).puts_floor_first() {
                continue;
            }
            let mut gathering = Gathering::new(first.at);
            for (_, place) in spot {
                let (start, end) = groups[*place];
                if self.are_alike(store, first, &seekers[start]) {
                    let ages = seekers[start..end].iter().map(|seeker| seeker.born);
                    gathering.join((start, end), self.all[seekers[start].id].area(), ages);
                    groups[*place] = (start, start);
                }
            }
            gatherings.push(gathering);
        }
    }

    /// Whether they differ in nothing that decides a search, but for where they are and live.
    fn are_alike(&self, store: &Store, a: &Seeker, b: &Seeker) -> bool {
        let (a, b) = (&self.all[a.id], &self.all[b.id]);
        let patient = |busy_since: u64| busy_since + a.spec.patience > store.world.now;
        a.team == b.team
            && (Arc::ptr_eq(&a.spec, &b.spec) || a.spec.source == b.spec.source)
            && !matches!(a.spec.navigation, crate::content::Navigation::Installed(_))
            && (a.busy_since == b.busy_since || (patient(a.busy_since) && patient(b.busy_since)))
            && a.seldom.shunned.is_empty()
            && b.seldom.shunned.is_empty()
            && (a.seldom.left_shift, a.seldom.moved_up) == (b.seldom.left_shift, b.seldom.moved_up)
    }

    /// Puts the proposer's best pair on the heap, and at `index` in the pairs.
    fn propose(&mut self, store: &mut Store, round: &mut Round, proposer: Proposer, index: usize) {
        let Some(pair) = self.best_pair(store, round, proposer) else { return };
        round.heap.push(Reverse((pair.work.urgency(), self.all[pair.robot].born, index)));
        let proposer = match (proposer, pair.seeker) {
            (Proposer::Seekers(_, end), Some(first_free)) => Proposer::Seekers(first_free, end),
            _ => proposer,
        };
        match round.pairs.get_mut(index) {
            Some(place) => *place = (proposer, Some(pair)),
            None => round.pairs.push((proposer, Some(pair))),
        }
    }

    /// Seekers that find nothing are parked.
    #[inline]
    fn best_pair(
        &mut self,
        store: &mut Store,
        round: &mut Round,
        proposer: Proposer,
    ) -> Option<Pair> {
        let (start, end) = match proposer {
            Proposer::Seekers(start, end) => (start, end),
            Proposer::Gathering(place) => return self.gathered_pair(store, round, place),
            Proposer::Lead(_, lead) => {
                let (robot, work) = self.robot_for(store, lead)?;
                return Some(Pair { robot, seeker: None, work, serial: self.logistics.serial() });
            }
        };
        let first = (start..end).find(|place| round.seekers[*place].free)?;
        let robot = round.seekers[first].id;
        if let Some(work) = self.choice_of(store, &mut round.fruitless, robot) {
            return Some(Pair {
                robot,
                seeker: Some(first),
                work,
                serial: self.logistics.serial(),
            });
        }
        for seeker in round.seekers[first..end].iter_mut().filter(|seeker| seeker.free) {
            seeker.free = false;
            self.park(store, seeker.id);
        }
        None
    }

    /// The gathering's oldest free robot with the first stack. If that is no pair, its groups
    /// propose for themselves from now on.
    fn gathered_pair(
        &mut self,
        store: &mut Store,
        round: &mut Round,
        place: usize,
    ) -> Option<Pair> {
        let Round { seekers, gatherings, .. } = round;
        let gathering = &mut gatherings[place];
        let first = gathering.oldest(|place| seekers[place].free)?;
        let robot = seekers[first].id;
        if let Some(work) = gathering.first_work(&self.search(store, robot)) {
            let (work, serial) = (Choice::Haul(work), self.logistics.serial());
            return Some(Pair { robot, seeker: Some(first), work, serial });
        }
        for (start, end) in std::mem::take(&mut gathering.groups) {
            self.propose(store, round, Proposer::Seekers(start, end), round.pairs.len());
        }
        None
    }

    /// A seeker's search. Once two have gone through a littered floor in vain, a scout does so for
    /// all who are around them.
    #[inline]
    fn choice_of(&self, store: &Store, fruitless: &mut Fruitless, id: RobotId) -> Option<Choice> {
        let search = self.search(store, id);
        if fruitless.serial != self.logistics.serial() {
            *fruitless = Fruitless { serial: self.logistics.serial(), count: 0, bare: None };
        } else if fruitless.bare.is_some_and(|bare| bare.encloses(search.area)) {
            search.floor.set(Floor::Bare);
        }
        let choice = search.choice();
        if choice.is_none() && search.floor.get() == Floor::Littered {
            fruitless.count += 1;
            let around = Area { radius: search.area.radius.saturating_mul(2), ..search.area };
            if fruitless.count > 1
                && fruitless.count.is_power_of_two()
                && self.scout(store, around).floor_work().is_none()
            {
                fruitless.bare = Some(around);
            }
        }
        choice
    }

    /// Whether nothing that the pair counts on has been taken since it was found.
    fn is_fresh(&self, store: &Store, round: &Round, pair: &Pair) -> bool {
        let untouched = |id: ContainerId| {
            self.logistics.claims_on(id).is_none_or(|claims| claims.serial <= pair.serial)
        };
        let free = match pair.seeker {
            Some(place) => round.seekers[place].free,
            None => self.all[pair.robot].is_parked(),
        };
        let Work { from, to, load, duty, .. } = match &pair.work {
            Choice::Haul(work) => work,
            Choice::Shift(_, bench) => {
                return free && self.logistics.staffing.opening(*bench).is_some();
            }
        };
        let Some(ground) = from.typed::<GroundId>() else {
            let is_spared = |from| {
                untouched(from)
                    || (*duty == Duty::Haul
                        && self.logistics.surplus(store, from, load) >= load.count.into())
            };
            return free && from.typed().is_some_and(is_spared) && untouched(to.id);
        };
        let room = || self.search(store, pair.robot).room_in(to.id, load, to.wanted.is_some());
        free && store.ground.get(ground).is_some_and(|ground| ground.claimed_by.is_none())
            && (untouched(to.id) || room() >= load.count)
    }

    /// Goes from a robot to its best work and from a stack to its best robot, until they agree.
    fn mutual(&self, store: &Store, round: &Round, mut pair: Pair) -> Pair {
        if pair.seeker.is_none() {
            pair.work = self.search(store, pair.robot).choice().unwrap_or(pair.work);
        }
        while let Some(rival) = self.rival(store, round, &pair) {
            let own = self.search(store, rival.robot).choice();
            match own.filter(|own| own.urgency() < rival.work.urgency()) {
                Some(work) => pair = Pair { work, ..rival },
                None => return rival,
            }
        }
        pair
    }

    /// The free robot that goes first for the pair's ground stack, unless that is the pair's own.
    fn rival(&self, store: &Store, round: &Round, pair: &Pair) -> Option<Pair> {
        let Choice::Haul(work) = &pair.work else { return None };
        let stack = work.from.typed::<GroundId>()?;
        let (at, own) = (store.ground[stack].at, &self.all[pair.robot]);
        let column = |place: Position| (place.space, i64::from(place.xyz[0]));
        let [start, end] = [-i64::from(round.widest), i64::from(round.widest) + 1].map(|offset| {
            let edge = (at.space, column(at).1 + offset);
            round.seekers.partition_point(|seeker| column(seeker.home) < edge)
        });
        let bound = (own.at(store).squared(at), own.born);
        let mut nearer = Vec::from_iter((start..end).filter_map(|place| {
            let seeker = &round.seekers[place];
            if !seeker.free {
                return None;
            }
            let rank = (seeker.at.squared(at), seeker.born);
            (rank < bound).then_some((rank, place))
        }));
        nearer.sort_unstable();
        let rank = |pair: &Pair| (pair.work.urgency(), self.all[pair.robot].born);
        let seeking = nearer.into_iter().find_map(|(_, place)| {
            let robot = round.seekers[place].id;
            let search = self.all[robot].area().contains(at).then(|| self.search(store, robot))?;
            let work = Choice::Haul(search.clearing(stack, |stack| search.destination(stack))?);
            Some(Pair { robot, seeker: Some(place), work, serial: self.logistics.serial() })
        });
        let parked = (self.searches_left(store) > 0)
            .then(|| self.robot_for(store, stack.into()))
            .flatten()
            .map(|(robot, work)| Pair {
                robot,
                seeker: None,
                work,
                serial: self.logistics.serial(),
            });
        seeking.into_iter().chain(parked).filter(|rival| rank(rival) < rank(pair)).min_by_key(rank)
    }

    fn park(&mut self, store: &mut Store, id: RobotId) {
        self.go_home(store, id);
        if matches!(self.all[id].task, Task::Seeking(_)) {
            self.set_task(store, id, Task::Parked);
        }
        self.refresh(store, id);
    }
}
