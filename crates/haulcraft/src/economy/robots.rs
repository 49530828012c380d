//! Robots and maps.

use super::Economy;
use crate::base::{
    ActorId, ContainerId, Error, GroundId, Locate, Name, Position, Result, RobotId, Space, Team,
};
use crate::content::Select;
use crate::content::def::{MapDef, Robot};
use crate::grid::GridMap;
use crate::inventory::Spot;
use crate::robots::{Gift, Hindrance, Idleness, RobotView, Shortage};

impl Economy {
    /// Creates a robot at its home. It looks for work when time next advances.
    pub fn spawn_robot(&mut self, robot: Robot) -> Result<RobotId> {
        self.call(|parts| parts.robots.create(parts.store, &robot, Position::default(), Team::NONE))
    }

    /// Changes the fields that `changes` gives. A new `at` is a new home, to which it walks.
    ///
    /// If only `navigation` changes, its errand goes on from where it is: switch a `host` robot to
    /// `grid` when its area unloads, and back when it loads.
    pub fn configure_robot(&mut self, id: RobotId, changes: Robot) -> Result<()> {
        self.call(|parts| parts.robots.configure(parts.store, id, &changes))
    }

    /// A robot, to read.
    pub fn robot(&self, id: RobotId) -> Result<RobotView<'_>> {
        self.robots.view(&self.store, id)
    }

    /// Every robot.
    pub fn robots(&self) -> impl Iterator<Item = RobotView<'_>> {
        self.robots.views(&self.store)
    }

    /// Where to draw every robot that is in `space`, a [`Clock::fraction`](crate::Clock::fraction)
    /// into the next tick, in the order of [`robots`](Self::robots).
    ///
    /// It is quicker than [`RobotView::at_fraction`] on each, since it does not round to
    /// thousandths. So draw with it, and decide nothing by it.
    #[inline]
    pub fn robot_positions(
        &self,
        space: Space,
        fraction: f64,
    ) -> impl Iterator<Item = (RobotId, [f32; 3])> {
        self.robots.positions(&self.store, space, fraction)
    }

    /// Spends one of the actor's `repair_with` and fills the robot's fuel; `not_needed` if it is
    /// full. A kind with no `repair_with` is repaired for nothing.
    pub fn repair(&mut self, robot: RobotId, actor: ActorId) -> Result<()> {
        self.call(|parts| parts.robots.repair(parts.store, robot, actor))
    }

    /// Offers the robot one of an actor's items. It takes what equips on the `head`.
    pub fn give(&mut self, robot: RobotId, actor: ActorId, item: impl Select) -> Result<Gift> {
        let item = item.select(self.content())?;
        self.call(|parts| parts.robots.give(parts.store, robot, actor, &item))
    }

    /// Ends the robot's errand and carries it: as its `item` in the actor's main container, if
    /// there are both. Its cargo, then its hat, go to the actor or else the ground.
    pub fn lift(&mut self, robot: RobotId, actor: impl Into<Option<ActorId>>) -> Result<()> {
        self.call(|parts| parts.robots.lift(parts.store, robot, actor.into()))
    }

    /// Stands a carried robot at a new home.
    pub fn set_down(&mut self, robot: RobotId, at: impl Locate) -> Result<()> {
        self.call(|parts| parts.robots.set_down(parts.store, robot, at.locate()?))
    }

    /// Turns one of an actor's items back into its robot, or a freshly crafted one into a new robot
    /// with that `name` and of the actor's team.
    pub fn deploy(
        &mut self,
        actor: ActorId,
        item: impl Select,
        at: impl Locate,
        name: Option<&str>,
    ) -> Result<RobotId> {
        let item = item.select(self.content())?;
        self.call(|parts| {
            parts.robots.deploy(parts.store, actor, &item, at.locate()?, name.map(Name::new))
        })
    }

    /// Stands the robot at a new home, with its cargo, and has it plan again.
    pub fn teleport(&mut self, robot: RobotId, to: impl Locate) -> Result<()> {
        self.call(|parts| parts.robots.teleport(parts.store, robot, to.locate()?))
    }

    /// Drops the robot's cargo and hat where it is, and puts it `ashore`: wet and out of fuel.
    pub fn drown(&mut self, robot: RobotId, ashore: impl Locate) -> Result<()> {
        self.call(|parts| parts.robots.drown(parts.store, robot, ashore.locate()?))
    }

    /// Sets how wet the robot is, from 0 to 1.
    pub fn set_wetness(&mut self, robot: RobotId, wetness: f64) -> Result<()> {
        self.call(|parts| parts.robots.set_wetness(parts.store, robot, wetness))
    }

    /// Mutes the cues of a robot that is off screen. Nothing else differs, not even the hash.
    pub fn set_asleep(&mut self, robot: RobotId, asleep: bool) -> Result<()> {
        self.robots.all.find(robot)?;
        self.robots.all[robot].asleep = asleep;
        self.store.world.configured(robot);
        Ok(())
    }

    /// Keeps a ground stack from robots, or lets them have it again.
    pub fn set_forbidden(&mut self, stack: GroundId, forbidden: bool) -> Result<()> {
        self.store.peek(Spot::Ground(stack))?;
        self.call(|parts| {
            parts.store.edit_ground(stack, |ground| ground.forbidden = forbidden);
            Ok(())
        })
    }

    /// Tells where the host has walked a host-driven robot to.
    pub fn report_position(&mut self, robot: RobotId, at: impl Locate) -> Result<()> {
        self.call(|parts| parts.robots.report_position(parts.store, robot, at.locate()?))
    }

    /// Tells that a host-driven robot has reached the goal of its walk.
    pub fn report_arrival(&mut self, robot: RobotId) -> Result<()> {
        self.call(|parts| parts.robots.report_arrival(parts.store, robot))
    }

    /// Tells that a host-driven robot cannot get there. It plans again, and leaves that goal alone
    /// for its `patience`.
    pub fn report_failure(&mut self, robot: RobotId) -> Result<()> {
        self.call(|parts| parts.robots.report_failure(parts.store, robot))
    }

    /// Why a ground stack has not been cleared. This looks at every robot.
    pub fn why_lying(&self, stack: GroundId) -> Result<Hindrance> {
        self.robots.why_lying(&self.store, stack)
    }

    /// Why a robot is on no errand.
    pub fn why_idle(&self, robot: RobotId) -> Result<Idleness> {
        self.robots.why_idle(&self.store, robot)
    }

    /// Why a container lacks the first of its `wants` that is short. This looks at every robot.
    pub fn why_wanting(&self, container: ContainerId) -> Result<Shortage> {
        self.robots.why_wanting(&self.store, container)
    }

    /// The map of a space.
    pub fn map(&self, space: Space) -> Option<&GridMap> {
        self.robots.maps.get(&space)
    }

    /// Gives a space a map, or with `None` makes it open ground.
    pub fn set_map(&mut self, space: Space, map: Option<GridMap>) -> Result<()> {
        self.store.world.check_position(Position::default().in_space(space))?;
        self.robots.set_map(&mut self.store, space, map);
        Ok(())
    }

    /// Builds or removes the wall in the cell at a position. Robots re-plan before time moves.
    pub fn set_cell(&mut self, at: impl Locate, blocked: bool) -> Result<()> {
        self.call(|parts| parts.robots.set_cell(parts.store, at.locate()?, blocked))
    }

    pub(crate) fn load_map(&mut self, def: &MapDef) -> Result<()> {
        let rows = def
            .rows
            .as_ref()
            .ok_or_else(|| Error::invalid("a map needs `rows`, or a loader to read its `file`"))?;
        let map = GridMap::from_rows(rows).map_err(|error| Error::invalid(error.to_string()))?;
        let space = self.space(def.space.as_deref().unwrap_or_default());
        self.set_map(space, Some(map))
    }
}
