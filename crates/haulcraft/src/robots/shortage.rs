//! "Why does this container not get what it wants?"

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use super::{Robots, Task};
use crate::base::{BenchId, ContainerId, Name, ObjectId, Position, Result, RobotId, Stack};
use crate::content::Selection;
use crate::inventory::Store;
use crate::logistics::Chore;
use crate::world::Area;

/// How many of the items in a full container its text names.
const NAMED: usize = 4;

described! {
    /// Why a container has less of an `item` than it wants.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
    #[serde(tag = "why", rename_all = "snake_case")]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text names its fields")]
    pub enum Shortage {
        /// It has all that it wants.
        Stocked,
        /// It is in the circle of no robot that may see it, or is inside a robot or an item.
        #[non_exhaustive]
        OutOfRange { item: Name },
        /// In the circles of its robots there is none on the ground, and none that can be spared.
        #[non_exhaustive]
        NoSupply { item: Name },
        /// It has no unclaimed room for what there is, or refuses it. If it is full, `full_of` has
        /// the items in it.
        #[non_exhaustive]
        NoRoom { item: Name, full_of: Vec<Name> },
        /// There is no way to it, or to the supply.
        #[non_exhaustive]
        NoPath { item: Name },
        /// This `robot`, shown as `name`, could bring some, but is busy.
        #[non_exhaustive]
        Waiting { item: Name, robot: RobotId, name: Name },
        /// All that it lacks is on its way, the `item` with this `robot`, shown as `name`.
        #[non_exhaustive]
        Coming { item: Name, robot: RobotId, name: Name },
        /// All that there is in range is in the input or the escrow of this `bench`, shown as `name`.
        #[non_exhaustive]
        Held { item: Name, bench: BenchId, name: Name },
        /// There is some to spare, but none of its robots has that in its circle. The nearest is in
        /// the `place` so named.
        #[non_exhaustive]
        TooFar { item: Name, place: Name },
        /// Robots have it in their circles, but all are broken, switched off, inert or stopped by a navigator.
        #[non_exhaustive]
        NoRobot { item: Name },
        /// There is some and it would fit, but it comes only as part of a whole unit that can be had.
        #[non_exhaustive]
        NoUnit { item: Name },
        /// It wants an item or a tag that the content has lost.
        #[non_exhaustive]
        UnknownItem { item: Name },
        /// There is some, but one weighs more than the `max_weight` of each of its robots.
        #[non_exhaustive]
        TooHeavy { item: Name },
    }
}

/// How near one robot is to serving a want.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    NoSupply,
    TooHeavy,
    NoUnit,
    NoRoom,
    NoPath,
    Waiting,
}

impl Robots {
    pub fn why_wanting(&self, store: &Store, id: ContainerId) -> Result<Shortage> {
        let (content, container) = (&store.world.content, store.containers.find(id)?);
        let incoming = self.logistics.incoming(id);
        let Some(want) = self.logistics.first_lacking(store, id, incoming) else {
            if let Some(item) = container.spec.lost_wants.first() {
                return Ok(Shortage::UnknownItem { item: item.clone() });
            }
            let want = self.logistics.first_lacking(store, id, &[]);
            return Ok(want
                .and_then(|want| self.coming(store, id, want))
                .unwrap_or(Shortage::Stocked));
        };
        let covering = self.all.iter().filter(|(_, robot)| {
            store.depot(id).is_some_and(|depot| robot.team.sees(depot.team))
                && robot.area().contains(container.at)
                && !matches!(robot.task, Task::Carried(_))
        });
        let (able, unable): (Vec<_>, Vec<_>) = covering.partition(|(_, robot)| robot.is_able());
        let stages = able.iter().map(|(robot, state)| {
            (self.stage(store, *robot, id, want), Reverse(state.born), *robot)
        });
        let item = want.label(content);
        Ok(match stages.max() {
            None if unable.is_empty() => Shortage::OutOfRange { item },
            None => Shortage::NoRobot { item },
            Some((Stage::NoSupply, ..)) => {
                let areas: Vec<_> = able.iter().map(|(_, robot)| robot.area()).collect();
                let elsewhere = self
                    .coming(store, id, want)
                    .or_else(|| self.elsewhere(store, id, want, &areas));
                elsewhere.unwrap_or(Shortage::NoSupply { item })
            }
            Some((Stage::TooHeavy, ..)) => Shortage::TooHeavy { item },
            Some((Stage::NoUnit, ..)) => Shortage::NoUnit { item },
            Some((Stage::NoRoom, ..)) => {
                Shortage::NoRoom { item, full_of: full_of(store, id, want) }
            }
            Some((Stage::NoPath, ..)) => Shortage::NoPath { item },
            Some((Stage::Waiting, _, robot)) => self.coming(store, id, want).unwrap_or_else(|| {
                Shortage::Waiting { item, robot, name: store.world.directory.label(robot) }
            }),
        })
    }

    /// The oldest robot that is bringing some of a want.
    fn coming(&self, store: &Store, id: ContainerId, want: &Selection) -> Option<Shortage> {
        let content = &store.world.content;
        let brings = |robot: &RobotId| {
            let errand = self.all[*robot].errand().filter(|errand| errand.to == id);
            errand.is_some_and(|errand| errand.loads.iter().any(|load| want.matches(content, load)))
        };
        let robots = self.logistics.claims_on(id)?.robots.iter().copied();
        let robot = robots.filter(brings).min_by_key(|robot| self.all[*robot].born)?;
        Some(Shortage::Coming {
            item: want.label(content),
            robot,
            name: store.world.directory.label(robot),
        })
    }

    /// Where there is some of a want that the robots which work in `areas` may not fetch.
    fn elsewhere(
        &self,
        store: &Store,
        to: ContainerId,
        want: &Selection,
        areas: &[Area],
    ) -> Option<Shortage> {
        let (content, own) = (&store.world.content, &store.containers[to]);
        let (item, in_range) =
            (want.label(content), |at| areas.iter().any(|area| area.contains(at)));
        if let Some(bench) = self.logistics.holder(store, to, want, in_range) {
            return Some(Shortage::Held { item, bench, name: store.world.directory.label(bench) });
        }
        let scout = self.scout(store, Area { centre: own.at, radius: u32::MAX });
        let stocked = scout.nearest_source(want, u64::MAX, |from| {
            let is_far = !in_range(from.at) && from.depot.id != to;
            scout.spare(from.depot.id, want, |_| is_far.then(|| store.label(from.depot.id)))
        });
        let mut lying = store.ground.iter().filter(|(id, ground)| {
            let is_far = ground.at.space == own.at.space && !in_range(ground.at);
            is_far && store.lying_of(*id).is_haulable() && want.matches(content, &ground.stack)
        });
        let place = stocked
            .map(|(_, place)| place)
            .or_else(|| lying.next().map(|_| "the ground".into()))?;
        Some(Shortage::TooFar { item, place })
    }

    fn stage(&self, store: &Store, id: RobotId, to: ContainerId, want: &Selection) -> Stage {
        let (robot, search) = (&self.all[id], self.search(store, id));
        let mut best = Stage::NoSupply;
        let mut weigh = |from: ObjectId, at: Position, stack: &Stack| {
            let is_open = || search.gets_to(from, at) && search.gets_to(to, store.position(to));
            best = best.max(match search.room_in(to, stack, true) {
                _ if !robot.can_lift(store, stack) => Stage::TooHeavy,
                0 if self.logistics.unclaimed_room(store, to, stack) > 0 => Stage::NoUnit,
                0 => Stage::NoRoom,
                _ if is_open() => Stage::Waiting,
                _ => Stage::NoPath,
            });
        };
        for pile in want.items().iter().filter_map(|item| store.piles.of(*item)) {
            pile.each(robot.area(), |entry| {
                let (id, ground) = (entry.value.id, &store.ground[entry.value.id]);
                if store.lying_of(id).is_haulable()
                    && robot.team.sees(ground.team)
                    && store.unreserved(id.into(), &ground.stack) > 0
                    && want.matches(&store.world.content, &ground.stack)
                {
                    weigh(id.into(), ground.at, &ground.stack);
                }
            });
        }
        search.nearest_source(want, u64::MAX, |from| {
            let id = from.depot.id;
            if id == to || !robot.team.sees(from.depot.team) {
                return None;
            }
            search.spare(id, want, |stack| {
                weigh(id.into(), from.at, &stack);
                None::<()>
            })
        });
        for chore in self.logistics.chores_at(to) {
            if let Chore::Borrow(lender, load) = chore
                && let Some(at) = store.containers.get(*lender).map(|lender| lender.at)
                && robot.area().contains(at)
                && want.matches(&store.world.content, load)
            {
                weigh((*lender).into(), at, load);
            }
        }
        best
    }
}

/// The items that take up a container's room, unless it would refuse the want even when empty.
fn full_of(store: &Store, id: ContainerId, want: &Selection) -> Vec<Name> {
    let (content, container) = (&store.world.content, &store.containers[id]);
    let mut names = Vec::new();
    if want.samples(content).any(|stack| container.spec.accepts(content, &stack)) {
        for (_, stack) in container.slots.iter() {
            if !names.contains(&content[stack.item].name) {
                names.push(content[stack.item].name.clone());
            }
        }
    }
    names
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stocked => f.write_str("it has all that it wants"),
            Self::OutOfRange { item } => {
                write!(f, "it wants {item}, but is out of every robot's range")
            }
            Self::NoSupply { item } => {
                write!(f, "it wants {item}, but none in range can be spared")
            }
            Self::NoRoom { item, full_of } if full_of.is_empty() => {
                write!(f, "it wants {item}, but has no room for it")
            }
            Self::NoRoom { item, full_of } => {
                let named: Vec<&str> = full_of.iter().take(NAMED).map(|name| &**name).collect();
                let more = if full_of.len() > NAMED { " and more" } else { "" };
                write!(f, "it wants {item}, but is full of {}{more}", named.join(", "))
            }
            Self::NoPath { item } => write!(f, "it wants {item}, but there is no path"),
            Self::Waiting { item, name, .. } => write!(f, "it waits for {name} to bring {item}"),
            Self::Coming { item, name, .. } => {
                write!(f, "the {item} that it wants is on its way with {name}")
            }
            Self::Held { item, name, .. } => write!(f, "it wants {item}, which {name} holds"),
            Self::TooFar { item, place } => {
                write!(
                    f,
                    "it wants {item}, but the nearest, at {place}, is out of its robots' range"
                )
            }
            Self::NoRobot { item } => write!(f, "it wants {item}, but none of its robots can work"),
            Self::NoUnit { item } => {
                write!(f, "it wants {item}, but its room is kept for a whole unit")
            }
            Self::TooHeavy { item } => write!(f, "it wants {item}, which is too heavy to carry"),
            Self::UnknownItem { item } => write!(f, "it wants {item}, which the content lacks"),
        }
    }
}
