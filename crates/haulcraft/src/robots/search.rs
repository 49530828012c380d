//! What a robot should do next. Searching changes nothing.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Duty, Errand, RobotState, Robots};
use crate::base::{ContainerId, GroundId, ObjectId, Position, RobotId, Stack, Team, Ticks};
use crate::content::Navigation;
use crate::content::def::Role;
use crate::inventory::{Lying, Store};
use crate::logistics::{Logistics, Shelf, Want};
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
    Floor,
    Want,
}

#[derive(Clone, Debug)]
pub(super) struct Work {
    pub urgency: Urgency,
    pub from: ObjectId,
    pub load: Stack,
    pub to: Destination,
    pub duty: Duty,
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
pub(super) struct Search<'a> {
    robots: &'a Robots,
    pub logistics: &'a Logistics,
    pub store: &'a Store,
    pub robot: Option<(RobotId, &'a RobotState)>,
    pub at: Position,
    pub area: Area,
    /// Whether walls are to be ignored, to find out if they are the cause.
    flying: bool,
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
        }
    }

    pub(super) fn scout<'a>(&'a self, store: &'a Store, area: Area) -> Search<'a> {
        let logistics = &self.logistics;
        Search { robots: self, logistics, store, robot: None, at: area.centre, area, flying: true }
    }
}

impl Search<'_> {
    pub fn flying(self) -> Self {
        Self { flying: true, ..self }
    }

    #[inline]
    pub fn sees(&self, team: Team) -> bool {
        self.robot.is_none_or(|(_, robot)| robot.team.sees(team))
    }

    #[inline]
    pub fn gets_to(&self, target: impl Into<ObjectId>, at: Position) -> bool {
        let Some((id, robot)) = self.robot.filter(|_| !self.flying) else { return true };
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
        let vacant = self.logistics.vacant();
        let has_room = !vacant.is_empty() || self.logistics.open_for(stack.item).next().is_some();
        let holding = self.logistics.keepers(stack.item).filter(|_| has_room);
        (self.logistics.has_wants().then(|| self.wanting(stack, but)).flatten())
            .or_else(|| self.nearest_store(holding?, stack, but, |_| true))
            .or_else(|| self.nearest_store(vacant, stack, but, |role| role == Role::Storage))
    }

    /// The container of a want, if some like `stack` may be brought for that.
    #[inline]
    pub fn room_for_want(&self, want: &Want, stack: &Stack) -> Option<Destination> {
        let room = self.room_in(want.container, stack, true);
        (room > 0).then_some(Destination { id: want.container, room, wanted: Some(want.priority) })
    }

    fn wanting(&self, stack: &Stack, but: Option<ContainerId>) -> Option<Destination> {
        let (home, content) = (self.area.centre, &self.store.world.content);
        let goes_last = self.robot.is_some() && !self.store.is_plain(stack);
        let found = self.logistics.wants_of(stack.item).filter_map(|(sort, wants)| {
            let selection =
                Some(self.logistics.selection(sort)).filter(|of| of.matches(content, stack))?;
            wants.best(
                self.area,
                home,
                |rank| rank,
                |entry| {
                    let want = Some(entry.value)
                        .filter(|want| Some(want.container) != but && self.sees(want.team))?;
                    self.room_for_want(&want, stack).filter(|_| {
                        self.gets_to(want.container, entry.position(home.space))
                            && !(goes_last && self.has_plain_for(&want, selection))
                    })
                },
            )
        });
        found.min_by_key(|(rank, _)| *rank).map(|(_, destination)| destination)
    }

    #[inline]
    fn nearest_store(
        &self,
        stores: &SpatialIndex<Shelf>,
        stack: &Stack,
        but: Option<ContainerId>,
        suits: impl Fn(Role) -> bool,
    ) -> Option<Destination> {
        let home = self.area.centre;
        let found = stores.nearest(self.area, home, |entry| {
            let Shelf(depot) = entry.value;
            let suits = suits(depot.role) && Some(depot.id) != but && self.sees(depot.team);
            let room = suits.then(|| self.room_in(depot.id, stack, false))?;
            let is_open = room > 0 && self.gets_to(depot.id, entry.position(home.space));
            is_open.then_some(Destination { id: depot.id, room, wanted: None })
        });
        found.map(|(_, destination)| destination)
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
        let count = ground.stack.count.min(to.room).min(self.capacity(&ground.stack));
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
        // A floor holds many stacks of few items, and most are plain.
        let mut known = SmallVec::<[(Stack, Option<Destination>); 4]>::new();
        let mut destination = |stack: &Stack| {
            if let Some((_, to)) = known.iter().find(|(other, _)| other.stacks_with(stack)) {
                return *to;
            }
            let to = self.destination(stack);
            if known.len() < REMEMBERED {
                known.push((stack.clone(), to));
            }
            to
        };
        let class = |since| self.overdue(since).unwrap_or(Ticks::MAX);
        let found = lying.best(self.area, self.at, class, |entry| {
            let work =
                (most > 0).then(|| self.clearing(entry.value.id, &mut destination)).flatten();
            most = most.saturating_sub(work.is_none().into());
            // Once it has given up it takes anything, which ends the search soonest.
            (work.is_some() || most == 0).then_some(work)
        });
        found.map(|(rank, work)| (rank, work.filter(|_| most > 0)))
    }

    /// Both ways of searching find the same work: the first is quick where most stacks have a
    /// place, and the second where few have.
    fn floor_work(&self) -> Option<Work> {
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
        let Some(mut items) = self.logistics.storable(self.store, self.area) else {
            return self.best_lying(&self.store.lying, u32::MAX)?.1;
        };
        items.extend(self.logistics.wanted_items());
        items.sort_unstable();
        items.dedup();
        let piles = items.into_iter().filter_map(|item| self.store.piles.of(item));
        piles.filter_map(|pile| self.best_lying(pile, u32::MAX)).min_by_key(|(rank, _)| *rank)?.1
    }

    /// The best work for a robot with no cargo.
    #[inline]
    pub fn work(&self) -> Option<Work> {
        let floor = self.floor_work();
        if self.logistics.is_quiet() { floor } else { self.want_work(floor) }
    }

    /// The nearest ground stack to add to an errand's load, and how much of it.
    pub fn top_up(&self, errand: &Errand) -> Option<(GroundId, Stack)> {
        let first = errand.loads.first().filter(|_| errand.duty == Duty::Haul)?;
        let cargo = &self.store.containers[self.robot?.1.cargo];
        let full = self.store.world.content[first.item].stack;
        let may_grow = |(_, stack): (u32, Stack)| {
            stack.item == first.item
                && stack.count < full.into()
                && self.store.piles.may_have_like(&stack)
        };
        if cargo.vacant_slots() == 0 && !cargo.slots.iter().any(may_grow) {
            return None;
        }
        let to = |stack: &Stack| {
            Some(Destination {
                id: errand.to,
                room: self.room_in(errand.to, stack, errand.wanted),
                wanted: None,
            })
        };
        let mut refused: Option<&Stack> = None;
        let found = self.store.piles.of(first.item)?.best(
            self.area,
            self.at,
            |_| 0,
            |entry| {
                let (id, stack) = (entry.value.id, &self.store.ground[entry.value.id].stack);
                // A stack with data is not taken along for a want that plain ones may fill.
                let is_second_best =
                    errand.wanted && !self.store.is_plain(stack) && self.store.is_plain(first);
                let has_no_slot =
                    cargo.vacant_slots() == 0 && cargo.slots.top_up_room(stack, full) == 0;
                if has_no_slot
                    || is_second_best
                    || refused.is_some_and(|refused| refused.stacks_with(stack))
                {
                    return None;
                }
                let to = |stack_too: &Stack| {
                    to(stack_too)
                        .inspect(|to| refused = refused.or(Some(stack).filter(|_| to.room == 0)))
                };
                self.clearing(id, to).map(|work| (id, work.load))
            },
        );
        found.map(|(_, found)| found)
    }
}
