//! Matches robots with work, the most urgent and closest pair first.
//!
//! Every possible pair has a robot that is searching, or work that is a lead. Each of those puts
//! its best pair on one heap. A claim only ever makes other pairs worse, so one that has gone
//! stale is searched again only when it comes up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use super::search::{Urgency, Work};
use super::{Robots, Task};
use crate::base::{ContainerId, GroundId, ObjectId, RobotId};
use crate::content::def::Role;
use crate::inventory::Store;
use crate::world::Area;

/// However small `dispatch_per_tick` is, this many leads are weighed against one another.
const LEADS_AT_ONCE: usize = 2048;

/// Who proposed a pair, and proposes again when it is used or stale.
#[derive(Clone)]
enum Proposer {
    /// Robots that would all find the same, oldest first: a range of `Round::seekers`.
    Seekers(Range<usize>),
    Lead(u64, ObjectId),
}

struct Pair {
    proposer: Proposer,
    robot: RobotId,
    work: Work,
    /// The value of `Robots::serial` when it was found.
    serial: u64,
}

#[derive(Default)]
struct Round {
    seekers: Vec<RobotId>,
    pairs: Vec<Option<Pair>>,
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
        self.routine = None;
        if !self.edits.is_empty() {
            self.apply_edits(store);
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
        let mut round = Round::default();
        let mut looked_at = self.take_leads(store, &mut round);
        looked_at += self.take_seekers(store, &mut round);
        while let Some(Reverse((.., index))) = round.heap.pop() {
            let Some(pair) = round.pairs[index].take() else { continue };
            let mut proposer = pair.proposer.clone();
            match &mut proposer {
                _ if !self.is_fresh(store, &pair) => {}
                Proposer::Seekers(group) => {
                    group.start += 1;
                    self.begin(store, pair.robot, pair.work);
                }
                Proposer::Lead(born, lead) if self.searches_left(store) == 0 => {
                    self.leads.insert((*born, *lead));
                    continue;
                }
                Proposer::Lead(..) => {
                    self.count_search(store);
                    // Leads that have not been weighed yet may hold nearer work.
                    let nearer = if self.leads.is_empty() {
                        None
                    } else {
                        self.search(store, pair.robot).work()
                    };
                    self.begin(store, pair.robot, nearer.unwrap_or(pair.work));
                }
            }
            self.propose(store, &mut round, proposer);
        }
        looked_at
    }

    fn take_leads(&mut self, store: &mut Store, round: &mut Round) -> u64 {
        let most = LEADS_AT_ONCE.max(store.world.content.dispatch_per_tick as usize);
        let mut taken = 0;
        while round.heap.len() < most
            && let Some((born, lead)) = self.leads.pop_first()
        {
            taken += 1;
            if let Some(id) = lead.typed() {
                self.spread(store, id);
            }
            self.propose(store, round, Proposer::Lead(born, lead));
        }
        taken
    }

    /// Takes as many waiting robots as may search. Those with cargo need no match, and go first.
    fn take_seekers(&mut self, store: &mut Store, round: &mut Round) -> u64 {
        let (mut taken, mut loaded) = (0, Vec::new());
        while self.searches_left(store) > 0
            && let Some(entry @ Reverse((since, _, id))) = self.seekers.pop()
        {
            while self.seekers.peek() == Some(&entry) {
                self.seekers.pop();
            }
            if let Some(robot) = self.all.get(id).filter(|robot| robot.task == Task::Seeking(since))
            {
                if robot.is_loaded(store) { &mut loaded } else { &mut round.seekers }.push(id);
                self.count_search(store);
                taken += 1;
            }
        }
        loaded.into_iter().for_each(|id| self.deliver_cargo(store, id));
        self.warm_for_searches(store, &round.seekers);
        round.seekers.sort_by_cached_key(|id| {
            (self.all[*id].home, self.all[*id].at(store), self.all[*id].born)
        });
        let mut start = 0;
        while let Some(&first) = round.seekers.get(start) {
            let alike = round.seekers[start + 1..]
                .iter()
                .take_while(|other| self.would_find_the_same(store, first, **other));
            let group = start..start + 1 + alike.count();
            start = group.end;
            self.propose(store, round, Proposer::Seekers(group));
        }
        taken
    }

    fn would_find_the_same(&self, store: &Store, a: RobotId, b: RobotId) -> bool {
        let (a, b) = (&self.all[a], &self.all[b]);
        let patient = |busy_since: u64| busy_since + a.spec.patience > store.world.now;
        (a.home, a.team, a.at(store)) == (b.home, b.team, b.at(store))
            && (Arc::ptr_eq(&a.spec, &b.spec) || a.spec.source == b.spec.source)
            && !matches!(a.spec.navigation, crate::content::Navigation::Installed(_))
            && (a.busy_since == b.busy_since || (patient(a.busy_since) && patient(b.busy_since)))
            && a.shunned.is_empty()
            && b.shunned.is_empty()
    }

    /// Puts the proposer's best pair on the heap. Robots that find nothing are parked.
    fn propose(&mut self, store: &mut Store, round: &mut Round, proposer: Proposer) {
        let found = match &proposer {
            Proposer::Seekers(group) => {
                let group = &round.seekers[group.clone()];
                let found =
                    group.first().and_then(|id| Some((*id, self.search(store, *id).work()?)));
                group.iter().filter(|_| found.is_none()).for_each(|id| self.park(store, *id));
                found
            }
            Proposer::Lead(_, lead) => match (lead.typed(), lead.typed()) {
                (Some(ground), _) => self.robot_for_stack(store, ground),
                (_, container) => container.and_then(|id| self.robot_for_wants(store, id)),
            },
        };
        if let Some((robot, work)) = found {
            round.heap.push(Reverse((work.urgency, self.all[robot].born, round.pairs.len())));
            round.pairs.push(Some(Pair { proposer, robot, work, serial: self.serial }));
        }
    }

    /// Whether nothing that the pair counts on has been taken since it was found.
    fn is_fresh(&self, store: &Store, pair: &Pair) -> bool {
        let untouched = |id: ContainerId| {
            self.claims.get(&id).is_none_or(|claims| claims.serial <= pair.serial)
        };
        let source = match pair.work.from.typed::<GroundId>() {
            Some(id) => store.ground.get(id).is_some_and(|ground| {
                ground.claimed_by.is_none() && ground.stack.count >= pair.work.load.count
            }),
            None => pair.work.from.typed().is_some_and(untouched),
        };
        let free = matches!(pair.proposer, Proposer::Seekers(_))
            || self.all[pair.robot].task == Task::Parked;
        source && free && untouched(pair.work.to.id)
    }

    /// The nearest parked robot that can clear the stack.
    fn robot_for_stack(&self, store: &Store, id: GroundId) -> Option<(RobotId, Work)> {
        let ground = store.ground.get(id).filter(|_| store.lying_of(id).haulable)?;
        let mut storable = None;
        self.idle.nearest(
            ground.at,
            ground.at,
            |robot| self.all[robot].at(store),
            |robot| {
                let search = (storable != Some(false)).then(|| self.search(store, robot))?;
                let work = search.clearing(id, |stack| search.destination(stack));
                if work.is_none() && storable.is_none() {
                    let around =
                        Area { centre: ground.at, radius: self.idle.widest().saturating_mul(2) };
                    storable = Some(self.scout(store, around).destination(&ground.stack).is_some());
                }
                Some((robot, work?))
            },
        )
    }

    /// The parked robots that cover a container, and an area that holds all their circles.
    fn around(&self, store: &Store, id: ContainerId) -> Option<(Vec<RobotId>, Area)> {
        let container = store.containers.get(id)?;
        let (mut robots, mut radius) = (Vec::new(), 0);
        self.idle.covering(container.at, 0, |robot, circle| {
            robots.push(robot);
            let offset = (circle.centre.squared(container.at) as f64).sqrt() as u32 + 1;
            radius = circle.radius.saturating_add(offset).max(radius);
        });
        (!robots.is_empty()).then_some((robots, Area { centre: container.at, radius }))
    }

    /// A parked robot that covers the container and can fill a want, nearest to the supply.
    fn robot_for_wants(&self, store: &Store, id: ContainerId) -> Option<(RobotId, Work)> {
        let (_, area) = (!self.waiting.is_empty()).then(|| self.around(store, id))??;
        let supply = store.position(self.scout(store, area).want_work(None)?.from.typed()?);
        let locate = |robot: RobotId| self.all[robot].at(store);
        self.idle.nearest(area.centre, supply, locate, |robot| {
            Some((robot, self.search(store, robot).want_work(None)?))
        })
    }

    /// A container may have room for stacks that had none. They become leads, or the robots
    /// around it search: whichever are fewer.
    fn spread(&mut self, store: &mut Store, id: ContainerId) {
        let Some((robots, area)) = self.around(store, id) else { return };
        let Some(depot) = store.containers[id].depot(id) else { return };
        let (scout, slots) = (self.scout(store, area), &store.containers[id].slots);
        let wants = self.waiting.contains_key(&id);
        let (mut stacks, mut full) = (Vec::new(), None);
        store.lying.each(area, |entry| {
            let stocks = || {
                depot.role == Role::Storage
                    || (depot.role == Role::Match && slots.total(entry.value.item) > 0)
            };
            if !entry.value.haulable || stacks.len() > robots.len() || !(wants || stocks()) {
                return;
            }
            let stack = &store.ground[entry.value.id].stack;
            if full.is_some_and(|full| stack.stacks_with(full)) {
                return;
            }
            match scout.room_in(id, stack, !stocks()) {
                0 => full = Some(stack),
                _ => stacks.push((entry.born, entry.value.id.into())),
            }
        });
        if stacks.len() > robots.len() {
            self.replan_all(store, robots);
        } else {
            self.leads.extend(stacks);
        }
    }

    fn park(&mut self, store: &mut Store, id: RobotId) {
        self.go_home(store, id);
        if matches!(self.all[id].task, Task::Seeking(_)) {
            self.set_task(store, id, Task::Parked);
        }
        self.refresh(store, id);
    }
}
