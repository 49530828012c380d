//! "Why does this container not get what it wants?"

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use super::{Robots, Task};
use crate::base::{ContainerId, Name, ObjectId, Position, Result, RobotId, Stack};
use crate::content::Selection;
use crate::content::def::Role;
use crate::inventory::Store;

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
        /// It has no unclaimed room for what there is, or refuses it.
        #[non_exhaustive]
        NoRoom { item: Name },
        /// There is no way to it, or to the supply.
        #[non_exhaustive]
        NoPath { item: Name },
        /// This `robot`, shown as `name`, could bring some, but is busy or out of action.
        #[non_exhaustive]
        Waiting { item: Name, robot: RobotId, name: Name },
        /// All that it lacks is on its way.
        #[non_exhaustive]
        Coming { item: Name },
        /// It wants an item or a tag that the content has lost.
        #[non_exhaustive]
        UnknownItem { item: Name },
    }
}

/// How near one robot is to serving a want.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    NoSupply,
    NoRoom,
    NoPath,
    Waiting,
}

impl Robots {
    pub fn why_wanting(&self, store: &Store, id: ContainerId) -> Result<Shortage> {
        let (content, container) = (&store.world.content, store.containers.find(id)?);
        let wants = || container.spec.wants.iter();
        let Some(want) = wants().find(|want| self.shortfall(store, id, want) > 0) else {
            if let Some(item) = container.spec.lost_wants.first() {
                return Ok(Shortage::UnknownItem { item: item.clone() });
            }
            let short = wants().find(|want| container.slots.count(content, want) < want.count);
            return Ok(short
                .map_or(Shortage::Stocked, |want| Shortage::Coming { item: want.label(content) }));
        };
        let covering = self.all.iter().filter(|(_, robot)| {
            container.depot(id).is_some_and(|depot| robot.team.sees(depot.team))
                && robot.area().contains(container.at)
                && !matches!(robot.task, Task::Carried(_))
        });
        let nearest = covering
            .map(|(robot, state)| (self.stage(store, robot, id, want), Reverse(state.born), robot))
            .max();
        let item = want.label(content);
        Ok(match nearest {
            None => Shortage::OutOfRange { item },
            Some((Stage::NoSupply, ..)) => Shortage::NoSupply { item },
            Some((Stage::NoRoom, ..)) => Shortage::NoRoom { item },
            Some((Stage::NoPath, ..)) => Shortage::NoPath { item },
            Some((Stage::Waiting, _, robot)) => {
                Shortage::Waiting { item, robot, name: store.world.directory.label(robot) }
            }
        })
    }

    fn stage(&self, store: &Store, id: RobotId, to: ContainerId, want: &Selection) -> Stage {
        let (robot, search) = (&self.all[id], self.search(store, id));
        let mut best = Stage::NoSupply;
        let mut weigh = |from: ObjectId, at: Position, stack: &Stack| {
            let is_open = || search.gets_to(from, at) && search.gets_to(to, store.position(to));
            best = best.max(match self.unclaimed_room(store, to, stack) {
                0 => Stage::NoRoom,
                _ if is_open() => Stage::Waiting,
                _ => Stage::NoPath,
            });
        };
        store.lying.each(robot.area(), |entry| {
            let (lying, ground) = (entry.value, &store.ground[entry.value.id]);
            if lying.is_haulable()
                && robot.team.sees(ground.team)
                && want.matches(&store.world.content, &ground.stack)
            {
                weigh(lying.id.into(), ground.at, &ground.stack);
            }
        });
        store.depots.each(robot.area(), |entry| {
            let (depot, at) = (entry.value, entry.position(robot.home.space));
            if matches!(depot.role, Role::Provider | Role::Storage)
                && depot.id != to
                && robot.team.sees(depot.team)
            {
                search.spare(depot.id, want, |stack| {
                    weigh(depot.id.into(), at, &stack);
                    None::<()>
                });
            }
        });
        best
    }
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
            Self::NoRoom { item } => write!(f, "it wants {item}, but has no room for it"),
            Self::NoPath { item } => write!(f, "it wants {item}, but there is no path"),
            Self::Waiting { item, name, .. } => write!(f, "it waits for {name} to bring {item}"),
            Self::Coming { item } => write!(f, "the {item} that it wants is on its way"),
            Self::UnknownItem { item } => write!(f, "it wants {item}, which the content lacks"),
        }
    }
}
