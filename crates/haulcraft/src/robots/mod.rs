//! Storage robots.
//!
//! Nothing here polls. A robot that has searched and found nothing is *parked*, and from then on
//! there is no work for it except through a *lead*: a ground stack, a container or a staffed bench
//! that has changed since. `wake` turns changes into leads, `dispatch` matches robots with work, and `errand`
//! carries that out by timers.
//!
//! Robots have no undo log. A call does all that can fail first, in the store, and then changes
//! the robot.

mod audit;
mod carrying;
mod choosing;
mod claims;
mod consignment;
mod dispatch;
mod drawing;
mod errand;
mod explain;
mod fleet;
mod fuel;
mod gathering;
mod hat;
mod idle;
mod leads;
mod lifecycle;
mod loading;
mod maps;
mod navigation;
mod prospects;
mod robot;
mod search;
mod seldom;
mod shift;
mod shortage;
mod sorting;
mod supply;
mod view;
mod wake;
mod walking;
mod warm;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use self::dispatch::Round;
pub use self::explain::{Hindrance, Idleness};
use self::fleet::Fleet;
pub use self::hat::Gift;
use self::idle::IdleIndex;
pub(crate) use self::lifecycle::cargo_def;
pub(crate) use self::maps::MapEdit;
pub use self::navigation::{HostDriven, Navigator, ShortestPath, StraightLine, Trip, Way};
pub(crate) use self::robot::{Duty, Errand, Motion, RobotState, Task};
pub(crate) use self::seldom::Traits;
pub(crate) use self::shift::Shift;
pub use self::shortage::Shortage;
pub use self::view::RobotView;
use self::wake::OwnDoing;
use crate::base::{
    ActorId, Arena, Handle, JobId, ObjectId, Recent, RobotId, Seams, SortedMap, SortedSet, Space,
    Ticks,
};
use crate::content::RobotSpec;
use crate::grid::{GridMap, Scratch};
use crate::logistics::Logistics;

#[derive(Clone, Default)]
pub(crate) struct Robots {
    pub all: Arena<RobotId, RobotState>,
    pub maps: SortedMap<Space, GridMap>,
    /// How each map has changed since work last settled.
    pub edits: SortedMap<Space, MapEdit>,
    /// Ground stacks and containers that may hold work for a parked robot, by age.
    pub leads: BTreeSet<(u64, ObjectId)>,
    pub logistics: Logistics,
    /// A tick, and how many robots have searched on it.
    pub searched: (Ticks, u32),
    /// Not state: a load keeps them.
    pub navigators: Seams<dyn Navigator>,

    /// Whether robots may go other ways than when requests last asked.
    pub reach_changed: bool,

    // The rest is derived from the robots.
    fleet: Fleet,
    figures: drawing::Figures,
    idle: IdleIndex,
    /// Robots that wait to search, longest first. An entry that its robot contradicts is stale.
    seekers: BinaryHeap<Reverse<(Ticks, u64, RobotId)>>,
    blocked: SortedSet<RobotId>,
    /// Robots that an actor carries other than as an item.
    lifted: SortedSet<(ActorId, RobotId)>,
    /// By request, the robots whose errands are for it. Each list is sorted, and none is empty.
    consigned: FxHashMap<JobId, Vec<RobotId>>,
    own_doing: OwnDoing,
    /// Recently compiled kinds, so that robots which are alike share them.
    specs: Recent<RobotSpec>,
    round: Option<Box<Round>>,
    scratch: Scratch,
}

impl Robots {
    /// The robots that an actor carries other than as items.
    pub fn lifted_by(&self, actor: ActorId) -> impl Iterator<Item = RobotId> {
        let from = self.lifted.range((actor, RobotId::from_parts(0, 0))..);
        from.take_while(move |(lifter, _)| *lifter == actor).map(|(_, id)| *id)
    }

    pub fn has(&self, id: ObjectId) -> bool {
        id.typed().is_some_and(|id| self.all.contains(id))
    }
}
