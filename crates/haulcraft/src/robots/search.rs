//! What a robot should do next. Searching changes nothing.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::{Errand, RobotState, Robots};
use crate::base::{ContainerId, GroundId, ObjectId, Position, RobotId, Stack, Team, Ticks};
use crate::content::def::Role;
use crate::content::{Navigation, Selection};
use crate::inventory::{Depot, Store};
use crate::world::Area;

/// How many answers a search keeps to use again.
const REMEMBERED: usize = 32;

/// With no more containers than this short of a want, going through all beats the spatial index.
const FEW_WAITING: usize = 16;

/// Which work goes first: the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Urgency {
    class: Class,
    priority: Reverse<i32>,
    /// When it began to wait, if that was long enough ago to count.
    since: Ticks,
    /// Squared, from the robot to the items.
    distance: u64,
    /// Squared, from the robot's home to a container that wants them.
    delivery: u64,
    /// Of the ground stack, or of the container that wants.
    born: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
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
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Destination {
    pub id: ContainerId,
    /// How many it will take.
    pub room: u64,
    /// The priority of its want, if it was chosen for one.
    pub wanted: Option<i32>,
}

/// One end of a delivery between containers.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub depot: Depot,
    pub at: Position,
}

/// A search on behalf of one robot, or of a *scout*: any robot that could work in a wide area.
/// What a scout cannot do, no robot within its area can.
pub(super) struct Search<'a> {
    robots: &'a Robots,
    store: &'a Store,
    robot: Option<(RobotId, &'a RobotState)>,
    at: Position,
    area: Area,
    /// Whether walls are to be ignored, to find out if they are the cause.
    flying: bool,
}

impl Robots {
    #[inline]
    pub(super) fn search<'a>(&'a self, store: &'a Store, id: RobotId) -> Search<'a> {
        let robot = &self.all[id];
        Search {
            robots: self,
            store,
            robot: Some((id, robot)),
            at: robot.at(store),
            area: robot.area(),
            flying: false,
        }
    }

    pub(super) fn scout<'a>(&'a self, store: &'a Store, area: Area) -> Search<'a> {
        Search { robots: self, store, robot: None, at: area.centre, area, flying: true }
    }
}

impl Search<'_> {
    pub fn flying(self) -> Self {
        Self { flying: true, ..self }
    }

    #[inline]
    fn sees(&self, team: Team) -> bool {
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

    #[inline]
    fn may_haul(&self, stack: &Stack) -> bool {
        !self.store.world.content[stack.item].no_haul && stack.robot().is_none()
    }

    /// How many like `stack` the robot can still carry.
    #[inline]
    fn capacity(&self, stack: &Stack) -> u64 {
        self.robot
            .map_or(u64::MAX, |(_, robot)| self.store.room(robot.cargo, stack, &[]).unwrap_or(0))
    }

    /// How many like `stack` may be brought to the container, for its wants or else as stock.
    #[inline]
    pub fn room_in(&self, id: ContainerId, stack: &Stack, wanted: bool) -> u64 {
        let most = if wanted { self.robots.wanted(self.store, id, stack) } else { u64::MAX };
        if most == 0 { 0 } else { most.min(self.robots.unclaimed_room(self.store, id, stack)) }
    }

    /// The best container for `stack`: one that wants it, one that holds it, any storage.
    pub fn destination(&self, stack: &Stack) -> Option<Destination> {
        if !self.may_haul(stack) {
            return None;
        }
        let mut any_storage = false;
        let holding = |role: Role, id: ContainerId| {
            any_storage |= role == Role::Storage;
            matches!(role, Role::Match | Role::Storage)
                && self.store.containers[id].slots.total(stack.item) > 0
        };
        let wanting = (!self.robots.waiting.is_empty()).then(|| self.wanting(stack)).flatten();
        let found = wanting.or_else(|| self.nearest_store(stack, holding));
        found.or_else(|| {
            any_storage
                .then(|| self.nearest_store(stack, |role, _| role == Role::Storage))
                .flatten()
        })
    }

    /// Visits each container in the area that is seen and has a want that is short, in no order,
    /// with its age and since when each want has waited.
    #[inline]
    fn each_waiting(&self, mut visit: impl FnMut(End, u64, &[Option<Ticks>])) {
        let (waiting, space) = (&self.robots.waiting, self.area.centre.space);
        // Going through a table also costs a little for the room that it once needed.
        if waiting.len().max(waiting.capacity() / 16) > FEW_WAITING {
            return self.store.requesters.each(self.area, |entry| {
                let end = End { depot: entry.value, at: entry.position(space) };
                if let Some(since) =
                    waiting.get(&end.depot.id).filter(|_| self.sees(end.depot.team))
                {
                    visit(end, entry.born, since);
                }
            });
        }
        for (id, since) in waiting {
            if let Some(container) = self.store.containers.get(*id)
                && self.area.contains(container.at)
                && let Some(depot) = container.depot(*id).filter(|depot| self.sees(depot.team))
            {
                visit(End { depot, at: container.at }, container.born, since);
            }
        }
    }

    fn wanting(&self, stack: &Stack) -> Option<Destination> {
        let (mut best, home) = (None, self.area.centre);
        self.each_waiting(|End { depot: Depot { id, .. }, at }, born, _| {
            let priority = self.store.containers[id].spec.priority;
            let rank = (Reverse(priority), home.squared(at), born);
            if best.as_ref().is_none_or(|(other, _)| rank < *other)
                && let room @ 1.. = self.room_in(id, stack, true)
                && self.gets_to(id, at)
            {
                best = Some((rank, Destination { id, room, wanted: Some(priority) }));
            }
        });
        best.map(|(_, destination)| destination)
    }

    fn nearest_store(
        &self,
        stack: &Stack,
        mut suits: impl FnMut(Role, ContainerId) -> bool,
    ) -> Option<Destination> {
        let home = self.area.centre;
        let found = self.store.depots.nearest(self.area, home, |entry| {
            let id = entry.value.id;
            let room = (self.sees(entry.value.team) && suits(entry.value.role, id))
                .then(|| self.room_in(id, stack, false))?;
            (room > 0 && self.gets_to(id, entry.position(home.space))).then_some(Destination {
                id,
                room,
                wanted: None,
            })
        });
        found.map(|(_, destination)| destination)
    }

    /// Since when work that has waited from `since` has been possible, if that makes it overdue.
    #[inline]
    fn overdue(&self, since: Ticks) -> Option<Ticks> {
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
        let to = (self.sees(ground.team) && self.gets_to(id, ground.at))
            .then(|| destination(&ground.stack))??;
        let count = ground.stack.count.min(to.room).min(self.capacity(&ground.stack));
        let (class, priority, since) = match self.overdue(ground.since) {
            Some(since) => (Class::Overdue, to.wanted.unwrap_or(0), since),
            None => (Class::Floor, 0, 0),
        };
        let (distance, born) = (self.at.squared(ground.at), ground.born);
        let urgency =
            Urgency { class, priority: Reverse(priority), since, distance, delivery: 0, born };
        (count > 0).then(|| Work {
            urgency,
            from: id.into(),
            load: ground.stack.with_count(count),
            to,
        })
    }

    fn floor_work(&self) -> Option<Work> {
        // A floor holds many stacks of few items, and most are plain.
        let mut known = SmallVec::<[(Stack, Option<Destination>); 4]>::new();
        let class = |since| self.overdue(since).unwrap_or(Ticks::MAX);
        let found = self.store.lying.best(self.area, self.at, class, |entry| {
            self.clearing(entry.value.id, |stack| {
                known
                    .iter()
                    .find(|(other, _)| other.stacks_with(stack))
                    .map(|(_, to)| *to)
                    .unwrap_or_else(|| {
                        let to = self.destination(stack);
                        if known.len() < REMEMBERED {
                            known.push((stack.clone(), to));
                        }
                        to
                    })
            })
        });
        found.map(|(_, work)| work)
    }

    /// The most urgent want that can be filled from another container, if it goes before `rival`.
    pub fn want_work(&self, rival: Option<Work>) -> Option<Work> {
        let (mut best, home, now) = (rival, self.area.centre, self.store.world.now);
        // Many containers want the same few things.
        let mut supplies = SmallVec::<[(Selection, Option<(u64, End)>); 4]>::new();
        let mut nearest_supply = |want: &Selection| {
            let what = want.with_count(0);
            supplies
                .iter()
                .find(|(other, _)| *other == what)
                .map(|(_, supply)| *supply)
                .unwrap_or_else(|| {
                    let supply = self.nearest_supply(want);
                    if supplies.len() < REMEMBERED {
                        supplies.push((what, supply));
                    }
                    supply
                })
        };
        self.each_waiting(|End { depot: Depot { id, .. }, at }, born, waiting| {
            let spec = &self.store.containers[id].spec;
            for (want, since) in spec.wants.iter().zip(waiting) {
                let Some(since) = *since else { continue };
                // Where supply is scarce nothing is possible for long, and the wants take turns.
                let long = self.robot.is_some_and(|(_, robot)| since + robot.spec.patience <= now);
                let (class, since) = self
                    .overdue(since)
                    .map_or((Class::Want, if long { since } else { Ticks::MAX }), |since| {
                        (Class::Overdue, since)
                    });
                let (priority, delivery) = (Reverse(spec.priority), home.squared(at));
                let at_best = Urgency { class, priority, since, distance: 0, delivery, born };
                let contends = |urgency| best.as_ref().is_none_or(|best| urgency < best.urgency);
                if contends(at_best)
                    && let Some((distance, nearest)) = nearest_supply(want)
                    && contends(Urgency { distance, ..at_best })
                    && self.gets_to(id, at)
                    && let Some(work) = self.supplying(id, want, at_best, nearest)
                    && contends(work.urgency)
                {
                    best = Some(work);
                }
            }
        });
        best
    }

    /// The first that `take` makes of the stacks in a container that could be fetched for a want,
    /// each with how many the container can spare.
    #[inline]
    pub fn spare<R>(
        &self,
        from: ContainerId,
        want: &Selection,
        mut take: impl FnMut(Stack) -> Option<R>,
    ) -> Option<R> {
        let slots = &self.store.containers[from].slots;
        slots.next_holding(want, 0)?;
        let kinds = slots.kinds(&self.store.world.content, want);
        kinds.filter(|stack| self.may_haul(stack)).find_map(|stack| {
            let count = u64::try_from(self.robots.surplus(self.store, from, &stack)).ok()?;
            (count > 0).then(|| take(Stack { count, ..stack }))?
        })
    }

    /// The nearest container that can spare any of a want, and the squared distance to it.
    fn nearest_supply(&self, want: &Selection) -> Option<(u64, End)> {
        let found = self.store.depots.best(
            self.area,
            self.at,
            |_| 0,
            |entry| {
                let end = || End { depot: entry.value, at: entry.position(self.at.space) };
                self.spare(entry.value.id, want, |_| Some(end()))
            },
        );
        found.map(|((_, distance, _), end)| (distance, end))
    }

    /// What could be brought from one container for another's want, and the room for it there.
    #[inline]
    fn load_for(
        &self,
        from: ContainerId,
        to: ContainerId,
        want: &Selection,
    ) -> Option<(Stack, u64)> {
        self.spare(from, want, |stack| {
            let short = self.robots.shortfall(self.store, to, want);
            let room = short.min(self.robots.unclaimed_room(self.store, to, &stack));
            let count = stack.count.min(room).min(self.capacity(&stack));
            (count > 0).then_some((Stack { count, ..stack }, room))
        })
    }

    /// Whether a provider or storage has anything for another container's wants. The robot's circle
    /// is not looked at.
    pub fn can_supply(&self, from: End, to: End) -> bool {
        let (source, id) = (from.depot.id, to.depot.id);
        let Some(waiting) = self.robots.waiting.get(&id).filter(|_| source != id) else {
            return false;
        };
        let mut wants = self.store.containers[id].spec.wants.iter().zip(waiting);
        wants.any(|(want, since)| since.is_some() && self.load_for(source, id, want).is_some())
            && [from, to]
                .iter()
                .all(|end| self.sees(end.depot.team) && self.gets_to(end.depot.id, end.at))
    }

    /// Fetching for a want from the nearest provider that can spare some, else the nearest storage.
    /// No supply is nearer than `nearest`.
    fn supplying(
        &self,
        to: ContainerId,
        want: &Selection,
        urgency: Urgency,
        nearest: End,
    ) -> Option<Work> {
        let fetch = |role: Role, End { depot, at }: End| {
            let suits = depot.role == role && depot.id != to && self.sees(depot.team);
            let (load, room) = suits.then(|| self.load_for(depot.id, to, want))??;
            let to = Destination { id: to, room, wanted: Some(urgency.priority.0) };
            let urgency = Urgency { distance: self.at.squared(at), ..urgency };
            self.gets_to(depot.id, at).then(|| Work { urgency, from: depot.id.into(), load, to })
        };
        [Role::Provider, Role::Storage].into_iter().find_map(|role| {
            fetch(role, nearest).or_else(|| {
                let found = self.store.depots.best(
                    self.area,
                    self.at,
                    |_| 0,
                    |entry| {
                        fetch(role, End { depot: entry.value, at: entry.position(self.at.space) })
                    },
                );
                found.map(|(_, work)| work)
            })
        })
    }

    /// The best work for a robot with no cargo.
    #[inline]
    pub fn work(&self) -> Option<Work> {
        let floor = self.floor_work();
        if self.robots.waiting.is_empty() { floor } else { self.want_work(floor) }
    }

    /// The nearest ground stack to add to an errand's load, and how much of it.
    pub fn top_up(&self, errand: &Errand) -> Option<(GroundId, Stack)> {
        let first = errand.loads.first()?;
        let cargo = &self.store.containers[self.robot?.1.cargo];
        if cargo.slots.total(first.item)
            >= u64::from(cargo.spec.slots) * u64::from(self.store.world.content[first.item].stack)
        {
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
        let found = self.store.lying.best(
            self.area,
            self.at,
            |_| 0,
            |entry| {
                let id = Some(entry.value).filter(|lying| lying.item == first.item)?.id;
                let stack = &self.store.ground[id].stack;
                if refused.is_some_and(|refused| refused.stacks_with(stack)) {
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
