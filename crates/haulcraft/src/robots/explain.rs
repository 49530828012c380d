//! "Why is this item still lying here?" and "why is this robot idle?"

use std::fmt;

use serde::Serialize;

use super::{Robots, Task};
use crate::base::{ContainerId, ErrorCode, GroundId, JobId, Name, Result, RobotId};
use crate::inventory::Store;

described! {
    /// Why a ground stack has not been cleared.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
    #[serde(tag = "why", rename_all = "snake_case")]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text names its fields")]
    pub enum Hindrance {
        /// Its item is tagged `no_haul`.
        NoHaul,
        /// The host keeps it from robots.
        Forbidden,
        /// It is in the circle of no robot that may see it.
        OutOfRange,
        /// No container in range has unclaimed room for it and a role or want that takes it.
        NoDestination,
        /// A container's rule failed with this `message`.
        #[non_exhaustive]
        SeamFailed { message: String },
        /// There is no way to it, or to a container that would take it.
        NoPath,
        /// This `robot`, shown as `name`, could clear it, but is busy or out of action.
        #[non_exhaustive]
        Waiting { robot: RobotId, name: Name },
        /// This `robot`, shown as `name`, is coming for it.
        #[non_exhaustive]
        Claimed { robot: RobotId, name: Name },
        /// One of it weighs more than the `max_weight` of each robot in range.
        TooHeavy,
        /// The request `job`, shown as `name`, has reserved it.
        #[non_exhaustive]
        Reserved { job: JobId, name: Name },
    }
}

described! {
    /// Why a robot is on no errand.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
    #[serde(tag = "why", rename_all = "snake_case")]
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's text names its fields")]
    pub enum Idleness {
        /// It is on one, or works at a bench.
        Working,
        /// It is out of fuel.
        Broken,
        /// It has been lifted.
        Carried,
        /// It is charging, or going home to.
        Charging,
        /// It must charge, and has no way home.
        NoWayHome,
        /// The host has disabled it.
        Disabled,
        /// The content no longer has its kind.
        Inert,
        /// Its navigator failed with this `message`.
        #[non_exhaustive]
        SeamFailed { message: String },
        /// It searches when time next advances, or when `dispatch_per_tick` lets it.
        WaitingToSearch,
        /// It cannot clear the nearest `stack` in its circle, of that `item`, for this `hindrance`.
        #[non_exhaustive]
        Hindered { stack: GroundId, item: Name, hindrance: Hindrance },
        /// A `container`, shown as `name`, wants an `item` that it can fetch from nowhere.
        #[non_exhaustive]
        NoSupply { container: ContainerId, name: Name, item: Name },
        /// Its floor is clear, and nothing is wanted.
        NothingToDo,
    }
}

impl Hindrance {
    /// How near the stack is to being cleared.
    fn stage(&self) -> u8 {
        match self {
            Self::NoHaul | Self::Forbidden | Self::Reserved { .. } | Self::OutOfRange => 0,
            Self::TooHeavy => 1,
            Self::NoDestination => 2,
            Self::SeamFailed { .. } => 3,
            Self::NoPath => 4,
            Self::Waiting { .. } | Self::Claimed { .. } => 5,
        }
    }
}

impl Robots {
    pub fn why_lying(&self, store: &Store, id: GroundId) -> Result<Hindrance> {
        store.ground.find(id)?;
        let each = self.all.iter().map(|(robot, state)| {
            (self.hindrance(store, robot, id), std::cmp::Reverse(state.born))
        });
        let nearest = each
            .max_by_key(|(hindrance, born)| (hindrance.stage(), *born))
            .map(|(hindrance, _)| hindrance);
        Ok(own_hindrance(store, id).or(nearest).unwrap_or(Hindrance::OutOfRange))
    }

    /// What keeps one robot from a stack.
    fn hindrance(&self, store: &Store, id: RobotId, stack: GroundId) -> Hindrance {
        let (robot, ground) = (&self.all[id], &store.ground[stack]);
        if !robot.area().contains(ground.at)
            || !robot.team.sees(ground.team)
            || matches!(robot.task, Task::Carried(_))
        {
            return Hindrance::OutOfRange;
        }
        if !robot.can_lift(store, &ground.stack) {
            return Hindrance::TooHeavy;
        }
        let search = self.search(store, id);
        if search.gets_to(stack, ground.at) && search.destination(&ground.stack).is_some() {
            return Hindrance::Waiting { robot: id, name: store.world.directory.label(id) };
        } else if search.flying().destination(&ground.stack).is_some() {
            return Hindrance::NoPath;
        }
        let failing = store.depots.nearest(robot.area(), robot.home, |entry| {
            store
                .room(entry.value.id, &ground.stack, &[])
                .err()
                .filter(|error| error.code() == ErrorCode::SeamFailed)
        });
        failing.map_or(Hindrance::NoDestination, |(_, error)| Hindrance::SeamFailed {
            message: error.to_string(),
        })
    }

    pub fn why_idle(&self, store: &Store, id: RobotId) -> Result<Idleness> {
        let robot = self.all.find(id)?;
        Ok(match &robot.task {
            Task::Errand(_) | Task::Shift(_) => Idleness::Working,
            Task::Broken => Idleness::Broken,
            Task::Carried(_) => Idleness::Carried,
            Task::Returning if robot.walk().is_none() => Idleness::NoWayHome,
            Task::Returning | Task::Charging => Idleness::Charging,
            Task::Resting if robot.spec.inert => Idleness::Inert,
            Task::Resting => Idleness::Disabled,
            Task::Blocked(message) => Idleness::SeamFailed { message: message.to_string() },
            Task::Seeking(_) => Idleness::WaitingToSearch,
            Task::Parked if self.search(store, id).choice().is_some() => Idleness::WaitingToSearch,
            Task::Parked => self.why_parked(store, id),
        })
    }

    fn why_parked(&self, store: &Store, id: RobotId) -> Idleness {
        let (robot, content) = (&self.all[id], &store.world.content);
        let lying = store.lying.nearest(robot.area(), robot.at(store), |entry| {
            robot.team.sees(store.ground[entry.value.id].team).then_some(entry.value)
        });
        if let Some((_, lying)) = lying {
            let hindrance = own_hindrance(store, lying.id)
                .unwrap_or_else(|| self.hindrance(store, id, lying.id));
            return Idleness::Hindered {
                stack: lying.id,
                item: content[lying.item].name.clone(),
                hindrance,
            };
        }
        let short = store.depots.nearest(robot.area(), robot.home, |entry| {
            if !robot.team.sees(entry.value.team) {
                return None;
            }
            let container = entry.value.id;
            let want = self.logistics.first_lacking(
                store,
                container,
                self.logistics.incoming(container),
            )?;
            Some(Idleness::NoSupply {
                container,
                name: store.label(container),
                item: want.label(content),
            })
        });
        short.map_or(Idleness::NothingToDo, |(_, idleness)| idleness)
    }
}

/// What keeps every robot from a stack.
fn own_hindrance(store: &Store, id: GroundId) -> Option<Hindrance> {
    let ground = &store.ground[id];
    match ground.claimed_by {
        Some(robot) => Some(Hindrance::Claimed { robot, name: store.world.directory.label(robot) }),
        None if store.world.content[ground.stack.item].no_haul => Some(Hindrance::NoHaul),
        None if ground.forbidden => Some(Hindrance::Forbidden),
        None if store.unreserved(id.into(), &ground.stack) == 0 => {
            let job = store.reserved.at(id).first()?.job;
            Some(Hindrance::Reserved { job, name: store.world.directory.label(job) })
        }
        None => None,
    }
}

impl fmt::Display for Hindrance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoHaul => f.write_str("robots do not haul it"),
            Self::Forbidden => f.write_str("it is forbidden"),
            Self::Reserved { name, .. } => write!(f, "it is reserved for {name}"),
            Self::OutOfRange => f.write_str("it is out of every robot's range"),
            Self::NoDestination => f.write_str("no container in range takes it"),
            Self::SeamFailed { message } => f.write_str(message),
            Self::NoPath => f.write_str("there is no path"),
            Self::TooHeavy => f.write_str("it is too heavy to carry"),
            Self::Waiting { name, .. } => write!(f, "it waits for {name}"),
            Self::Claimed { name, .. } => write!(f, "it is claimed by {name}"),
        }
    }
}

impl fmt::Display for Idleness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Working => f.write_str("it is working"),
            Self::Broken => f.write_str("it is out of fuel"),
            Self::Carried => f.write_str("it is being carried"),
            Self::Charging => f.write_str("it needs charging"),
            Self::NoWayHome => f.write_str("it needs charging, and has no way home"),
            Self::Disabled => f.write_str("it is disabled"),
            Self::Inert => f.write_str("the content no longer has its kind"),
            Self::SeamFailed { message } => f.write_str(message),
            Self::WaitingToSearch => f.write_str("it is about to search"),
            Self::Hindered { item, hindrance, .. } => {
                write!(f, "{item} lies in its circle, but {hindrance}")
            }
            Self::NoSupply { name, item, .. } => {
                write!(f, "{name} wants {item}, but none can be brought")
            }
            Self::NothingToDo => f.write_str("there is nothing to do"),
        }
    }
}
