//! What a robot should do next. Searching changes nothing.

use std::cell::Cell;
use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Duty, RobotState, Robots};
use crate::base::{
    BenchId, ContainerId, GroundId, ItemId, ObjectId, Position, RobotId, Stack, Team, Ticks,
};
use crate::content::def::Role;
use crate::content::{Navigation, Selection};
use crate::inventory::{Depot, Lying, Store};
use crate::logistics::{EVICTED, End, Logistics, Shelf, Want};
use crate::world::{Area, Rank, SpatialIndex};

/// How many answers a search keeps to use again.
const REMEMBERED: usize = 32;

/// After this many stacks that have no place, the floor is searched item by item.
const REFUSALS: u32 = 24;

/// Which work goes first: the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Urgency {
    pub class: Class,
    pub priority: Reverse<i32>,
    /// When it began to wait, if that was long enough ago to count.
    pub since: Ticks,
    /// Squared, from the robot to the items.
    pub distance: u64,
    /// Squared, from the robot's home to a container that wants them.
    pub delivery: u64,
    /// Of the ground stack, or of the container that wants.
    pub born: u64,
    /// Tells one container's wants and chores apart.
    pub line: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    /// Possible for longer than the robot's patience.
    Overdue,
    /// Working at a staffed bench.
    Shift,
    Floor,
    Want,
    /// Emptying an outlet, or a store of what it no longer accepts.
    Eviction,
    /// Moving goods to a higher rank.
    Rank,
}

#[derive(Clone, Debug)]
pub(super) struct Work {
    pub urgency: Urgency,
    pub from: ObjectId,
    pub load: Stack,
    pub to: Destination,
    pub duty: Duty,
}

/// What a robot takes up.
#[derive(Clone, Debug)]
pub(super) enum Choice {
    Haul(Work),
    Shift(Urgency, BenchId),
}

impl Choice {
    #[inline]
    pub fn urgency(&self) -> Urgency {
        match self {
            Self::Haul(Work { urgency, .. }) | Self::Shift(urgency, _) => *urgency,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Destination {
    pub id: ContainerId,
    /// How many it will take.
    pub room: u64,
    /// The priority of its want, if it was chosen for one.
    pub wanted: Option<i32>,
}

/// A search on behalf of one robot, or of a *scout*: any robot that could work in a wide area.
/// What a scout cannot do, no robot within its area can.
#[derive(Clone)]
pub(super) struct Search<'a> {
    pub robots: &'a Robots,
    pub logistics: &'a Logistics,
    pub store: &'a Store,
    pub robot: Option<(RobotId, &'a RobotState)>,
    pub at: Position,
    pub area: Area,
    /// Whether walls are to be ignored, to find out if they are the cause.
    flying: bool,
    /// Whether it passes a stack over for a want while a better one can be had: a plain one, or one
    /// that spoils sooner. A scout never does.
    pub is_picky: bool,
    /// What is known of the floor in its area.
    pub floor: Cell<Floor>,
}

/// What a search knows of the floor, beforehand or afterwards.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Floor {
    Unknown,
    /// Many stacks there have no place, which made the search a long one.
    Littered,
    /// It holds no work.
    Bare,
}

impl Robots {
    #[inline]
    pub(super) fn search<'a>(&'a self, store: &'a Store, id: RobotId) -> Search<'a> {
        let robot = &self.all[id];
        Search {
            robots: self,
            logistics: &self.logistics,
            store,
            robot: Some((id, robot)),
            at: robot.at(store),
            area: robot.area(),
            flying: false,
            is_picky: true,
            floor: Cell::new(Floor::Unknown),
        }
    }

    pub(super) fn scout<'a>(&'a self, store: &'a Store, area: Area) -> Search<'a> {
        let logistics = &self.logistics;
        Search {
            robots: self,
            logistics,
            store,
            robot: None,
            at: area.centre,
            area,
            flying: true,
            is_picky: false,
            floor: Cell::new(Floor::Unknown),
        }
    }
}

impl Search<'_> {
    pub fn flying(self) -> Self {
        Self { flying: true, ..self }
    }

    pub fn taking_any(self) -> Self {
        Self { is_picky: false, ..self }
    }

    #[inline]
    pub fn sees(&self, team: Team) -> bool {
        self.robot.is_none_or(|(_, robot)| robot.team.sees(team))
    }

    #[inline]
    pub fn gets_to(&self, target: impl Into<ObjectId>, at: Position) -> bool {
        if self.flying {
            return true;
        }
        let Some((id, robot)) = self.robot else { return true };
        let target = target.into();
        let in_the_open = self.robots.maps.is_empty()
            && !matches!(robot.spec.navigation, Navigation::Installed(_));
        robot.seldom.shunned.iter().all(|(shunned, _)| *shunned != target)
            && (in_the_open || self.robots.reaches(self.store, id, self.at, at))
    }

    /// How many like `stack` the robot can still carry.
    #[inline]
    pub fn capacity(&self, stack: &Stack) -> u64 {
        self.robot
            .map_or(u64::MAX, |(_, robot)| self.store.room(robot.cargo, stack, &[]).unwrap_or(0))
    }

    /// How many like `stack` may be brought to the container, for its wants or else as stock.
    #[inline]
    pub fn room_in(&self, id: ContainerId, stack: &Stack, wanted: bool) -> u64 {
        let most = match wanted {
            true => self.logistics.wanted(self.store, id, stack),
            false if self.logistics.was_cleared(id, stack.item) => 0,
            false => u64::MAX,
        };
        if most == 0 { 0 } else { self.logistics.intake(self.store, id, stack, most) }
    }

    /// The best container for `stack`: one that wants it, one that holds it, any storage.
    #[inline]
    pub fn destination(&self, stack: &Stack) -> Option<Destination> {
        self.destination_but(stack, None)
    }

    /// The best but for one.
    pub fn destination_but(&self, stack: &Stack, but: Option<ContainerId>) -> Option<Destination> {
        if !self.store.may_haul(stack) {
            return None;
        }
        if self.logistics.has_wants()
            && let Some(want) = self.wanting(stack, but)
        {
            return Some(want);
        }
        self.best_store(stack, EVICTED, |depot| Some(depot.id) != but)
    }

    /// Of the `match` and `storage` containers that suit and have room, one of the highest rank
    /// `above` a level.
    #[inline]
    pub fn best_store(
        &self,
        stack: &Stack,
        above: i32,
        suits: impl Fn(Depot) -> bool,
    ) -> Option<Destination> {
        let logistics = self.logistics;
        if logistics.vacant().is_empty() && logistics.open_for(stack.item).next().is_none() {
            return None;
        }
        let at_rank = |rank: i16| {
            let holds = |depot: Depot| depot.rank == rank && suits(depot);
            let holders = logistics.keepers(stack.item);
            let holder = holders.and_then(|holders| self.nearest_store(holders, stack, holds));
            let is_free = |depot: Depot| depot.role == Role::Storage && holds(depot);
            let found = holder.or_else(|| {
                let vacant = logistics.vacant_at(rank, stack.item);
                let each = vacant.filter_map(|stores| self.nearest_store(stores, stack, is_free));
                each.min_by_key(|(rank, _)| *rank)
            });
            found.map(|(_, destination)| destination)
        };
        let ranks = logistics.ranks().with_room(stack.item);
        ranks.into_iter().take_while(|rank| i32::from(*rank) > above).find_map(at_rank)
    }

    /// A container as a place to keep `stack` in, if the robot can bring any there.
    #[inline]
    pub fn stock_in(&self, End { depot, at }: End, stack: &Stack) -> Option<Destination> {
        let room = if self.sees(depot.team) { self.room_in(depot.id, stack, false) } else { 0 };
        let is_open = room > 0 && self.gets_to(depot.id, at);
        is_open.then_some(Destination { id: depot.id, room, wanted: None })
    }

    /// A container as one that wants `stack`, if the robot should bring it there.
    pub fn want_in(&self, to: End, stack: &Stack) -> Option<Destination> {
        let mut wants = self.logistics.wants_at(to.depot.id);
        wants.find_map(|(sort, want)| {
            self.for_want(want, self.logistics.selection(sort), to.at, stack)
        })
    }

    /// The container of a want, if some like `stack` may be brought for that.
    #[inline]
    pub fn room_for_want(&self, want: &Want, stack: &Stack) -> Option<Destination> {
        let room = self.room_in(want.container, stack, true);
        (room > 0).then_some(Destination { id: want.container, room, wanted: Some(want.priority) })
    }

    /// The container of a want, which is `at` a place, unless the robot cannot bring `stack` there
    /// or could bring a better one: a plain one, or one that spoils sooner.
    fn for_want(
        &self,
        want: &Want,
        selection: &Selection,
        at: Position,
        stack: &Stack,
    ) -> Option<Destination> {
        if !(self.sees(want.team) && selection.matches(&self.store.world.content, stack)) {
            return None;
        }
        let to = self.room_for_want(want, stack)?;
        let goes_last = self.is_picky && !self.store.is_plain(stack);
        let is_best = self.gets_to(want.container, at)
            && !(goes_last && self.has_plain_for(want, selection))
            && !self.has_older_for(want, selection, stack);
        is_best.then_some(to)
    }

    pub fn wanting(&self, stack: &Stack, but: Option<ContainerId>) -> Option<Destination> {
        let (home, content) = (self.area.centre, &self.store.world.content);
        let found = self.logistics.wants_of(stack.item).filter_map(|(sort, wants)| {
            let selection = self.logistics.selection(sort);
            if !selection.matches(content, stack) {
                return None;
            }
            wants.iter().find_map(|(priority, wants)| {
                let (rank, to) = wants.nearest(self.area, home, |entry| {
                    let want = &entry.value;
                    if Some(want.container) == but {
                        return None;
                    }
                    self.for_want(want, selection, entry.position(home.space), stack)
                })?;
                Some(((Reverse(*priority), rank), to))
            })
        });
        found.min_by_key(|(rank, _)| *rank).map(|(_, destination)| destination)
    }

    #[inline]
    fn nearest_store(
        &self,
        stores: &SpatialIndex<Shelf>,
        stack: &Stack,
        suits: impl Fn(Depot) -> bool,
    ) -> Option<(Rank, Destination)> {
        let home = self.area.centre;
        stores.nearest(self.area, home, |entry| {
            let Shelf(depot) = entry.value;
            let end = End { depot, at: entry.position(home.space) };
            if suits(depot) { self.stock_in(end, stack) } else { None }
        })
    }

    /// `find`, asked once for each kind: a floor holds many stacks of few items.
    #[inline]
    pub fn remembering(
        &self,
        find: impl Fn(&Stack) -> Option<Destination>,
    ) -> impl FnMut(&Stack) -> Option<Destination> {
        let mut known = SmallVec::<[(Stack, Option<Destination>); 4]>::new();
        move |stack| {
            if let Some((_, to)) = known.iter().find(|(other, _)| other.stacks_with(stack)) {
                return *to;
            }
            let to = find(stack);
            if known.len() < REMEMBERED && !self.store.goes_by_age(stack) {
                known.push((stack.clone(), to));
            }
            to
        }
    }

    /// Since when work that has waited from `since` has been possible, if that makes it overdue.
    #[inline]
    pub fn overdue(&self, since: Ticks) -> Option<Ticks> {
        let (_, robot) = self.robot.filter(|(_, robot)| !robot.is_parked())?;
        Some(since.max(robot.busy_since))
            .filter(|since| since.saturating_add(robot.spec.patience) <= self.store.world.now)
    }

    /// The work of clearing one ground stack, if the robot can do it.
    #[inline]
    pub fn clearing(
        &self,
        id: GroundId,
        destination: impl FnOnce(&Stack) -> Option<Destination>,
    ) -> Option<Work> {
        let ground = &self.store.ground[id];
        let to =
            (ground.claimed_by.is_none() && self.sees(ground.team) && self.gets_to(id, ground.at))
                .then(|| destination(&ground.stack))??;
        let free = ground.stack.count.saturating_sub(self.store.reserved.count(id, &ground.stack));
        let count = free.min(to.room).min(self.capacity(&ground.stack));
        let (class, priority, since) = match self.overdue(ground.since) {
            Some(since) => (Class::Overdue, to.wanted.unwrap_or(0), since),
            None => (Class::Floor, 0, 0),
        };
        let (distance, born) = (self.at.squared(ground.at), ground.born);
        let urgency = Urgency {
            class,
            priority: Reverse(priority),
            since,
            distance,
            delivery: 0,
            born,
            line: 0,
        };
        (count > 0).then(|| Work {
            urgency,
            from: id.into(),
            load: ground.stack.with_count(count),
            to,
            duty: Duty::Haul,
        })
    }

    /// The best work among some of the floor. It gives up after `most` stacks that have no place.
    fn best_lying(
        &self,
        lying: &SpatialIndex<Lying>,
        mut most: u32,
    ) -> Option<(Rank, Option<Work>)> {
        let mut destination = self.remembering(|stack| self.destination(stack));
        let class = |since| self.overdue(since).unwrap_or(Ticks::MAX);
        let found = lying.best(self.area, self.at, class, |entry| {
            let work =
                if most > 0 { self.clearing(entry.value.id, &mut destination) } else { None };
            most = most.saturating_sub(work.is_none().into());
            // After too many failures, accept any entry just to end the search. Its work is dropped
            // below.
            (work.is_some() || most == 0).then_some(work)
        });
        found.map(|(rank, work)| (rank, if most > 0 { work } else { None }))
    }

    /// The best work among the stacks of one item.
    fn best_of_item(&self, item: ItemId) -> Option<(Rank, Option<Work>)> {
        let pile = self.store.piles.of(item)?;
        if self.store.piles.are_alike(item) {
            // If one of them has no place, none has.
            let (_, id) = pile.nearest(self.area, self.at, |entry| Some(entry.value.id))?;
            let stack = &self.store.ground[id].stack;
            if !self.store.goes_by_age(stack) {
                self.destination(stack)?;
            }
        }
        self.best_lying(pile, u32::MAX)
    }

    /// Both ways of searching find the same work: the first is quick where most stacks have a
    /// place, and the second where few have.
    pub fn floor_work(&self) -> Option<Work> {
        if self.store.lying.is_empty() || self.floor.get() == Floor::Bare {
            return None;
        }
        if self.store.piles.has_marked() {
            // Each such stack needs a search for a destination, so the best is tried by itself.
            let class = |since| self.overdue(since).unwrap_or(Ticks::MAX);
            let (_, best) =
                self.store.lying.best(self.area, self.at, class, |entry| Some(entry.value.id))?;
            if let Some(work) = self.clearing(best, |stack| self.destination(stack)) {
                return Some(work);
            }
        }
        if let (_, Some(work)) = self.best_lying(&self.store.lying, REFUSALS)? {
            return Some(work);
        }
        self.floor.set(Floor::Littered);
        let Some(mut items) = self.logistics.storable(self.store, self.area) else {
            return self.best_lying(&self.store.lying, u32::MAX)?.1;
        };
        items.extend(self.logistics.wanted_items());
        items.sort_unstable();
        items.dedup();
        items
            .into_iter()
            .filter_map(|item| self.best_of_item(item))
            .min_by_key(|(rank, _)| *rank)?
            .1
    }

    /// The best haul or shift for a robot with no cargo.
    #[inline]
    pub fn choice(&self) -> Option<Choice> {
        let shift = self.best_shift();
        // Only an overdue haul goes before a shift.
        let may_haul = shift.is_none_or(|(urgency, _)| {
            urgency.class != Class::Overdue && self.overdue(0).is_some()
        });
        match (may_haul.then(|| self.work()).flatten(), shift) {
            (Some(work), Some((urgency, _))) if work.urgency < urgency => Some(Choice::Haul(work)),
            (_, Some((urgency, bench))) => Some(Choice::Shift(urgency, bench)),
            (work, None) => work.map(Choice::Haul),
        }
    }

    /// The best haul for a robot with no cargo.
    #[inline]
    pub fn work(&self) -> Option<Work> {
        let floor = self.floor_work();
        if self.logistics.is_quiet() { floor } else { self.want_work(floor) }
    }
}
