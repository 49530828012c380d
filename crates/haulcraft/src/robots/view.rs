//! A robot, to read and to draw.

use super::hat::shows_light;
use super::{RobotState, Robots, Task};
use crate::base::{
    BenchId, ContainerId, Data, Fixed, ItemId, Name, ObjectId, Position, Result, RobotId, Stack,
    Team, UNIT,
};
use crate::content::Section;
use crate::inventory::{Store, object_view};
use crate::world::events::{RobotStatus, Walk};

/// A robot, to read.
#[derive(Clone, Copy)]
pub struct RobotView<'a> {
    robots: &'a Robots,
    store: &'a Store,
    id: RobotId,
    state: &'a RobotState,
}

crate::base::debug_by_getters!(RobotView: id, name, status, at);

impl Robots {
    pub fn view<'a>(&'a self, store: &'a Store, id: RobotId) -> Result<RobotView<'a>> {
        Ok(RobotView { robots: self, store, id, state: self.all.find(id)? })
    }

    pub fn views<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = RobotView<'a>> {
        self.all.iter().map(move |(id, state)| RobotView { robots: self, store, id, state })
    }
}

impl<'a> RobotView<'a> {
    object_view!(RobotId);

    /// Its kind.
    pub fn kind(&self) -> Option<&'a Name> {
        self.state.spec.source.kind.as_ref()
    }

    /// Its team.
    pub fn team(&self) -> Team {
        self.state.team
    }

    /// What it is doing.
    pub fn status(&self) -> RobotStatus {
        self.state.status(self.store)
    }

    /// Where it is on this tick.
    #[inline]
    pub fn at(&self) -> Position {
        self.at_fraction(0.0)
    }

    /// Where to draw it, a [`Clock::fraction`](crate::Clock::fraction) into the next tick.
    #[inline]
    pub fn at_fraction(&self, fraction: f64) -> Position {
        match self.state.walk() {
            Some(walk) => walk.position(
                self.store.world.now,
                fraction,
                self.store.world.content.ticks_per_second,
            ),
            None => self.robots.position(self.store, self.id),
        }
    }

    /// The walk that it is on.
    pub fn walk(&self) -> Option<&'a Walk> {
        self.state.walk_under_way(self.store)
    }

    /// The centre of its work circle.
    pub fn home(&self) -> Position {
        self.state.home
    }

    /// The radius of its work circle.
    pub fn radius(&self) -> f64 {
        f64::from(self.state.spec.radius) / f64::from(UNIT)
    }

    /// The seconds of work that it has left, unless its fuel is endless.
    pub fn fuel(&self) -> Option<Fixed> {
        self.state.fuel_seconds(self.store)
    }

    /// Its fuel as a fraction of a full tank, for a gauge.
    pub fn fuel_fraction(&self) -> f64 {
        self.state.fuel_at(self.store.world.now) as f64 / self.state.spec.full() as f64
    }

    fn in_force(&self) -> &'a Section {
        self.state.section(self.store.world.now)
    }

    /// The fuel section in force, counted from the fullest.
    pub fn section(&self) -> u32 {
        self.state.section_index(self.store.world.now) as u32
    }

    /// Its section's speed, in units a second.
    pub fn speed(&self) -> Fixed {
        self.in_force().speed
    }

    /// Its section's mass.
    pub fn mass(&self) -> Fixed {
        self.in_force().mass
    }

    /// Its section's look.
    pub fn look(&self) -> &'a str {
        &self.in_force().look
    }

    /// What its section appends to its sounds' names.
    pub fn voice(&self) -> &'a str {
        &self.in_force().voice
    }

    /// Whether its light is on.
    pub fn light(&self) -> bool {
        self.state.is_loaded(self.store) && shows_light(self.store, self.wearing())
    }

    /// Whether things should collide with it: not while it is broken or carried.
    pub fn is_solid(&self) -> bool {
        !matches!(self.state.task, Task::Broken | Task::Carried(_))
    }

    /// From 0 to 1.
    pub fn wetness(&self) -> Fixed {
        self.state.seldom.wetness
    }

    /// Whether it is off screen, and so makes no cues.
    pub fn is_asleep(&self) -> bool {
        self.state.asleep
    }

    /// Whether it may go on errands.
    pub fn is_enabled(&self) -> bool {
        self.state.enabled
    }

    /// `grid`, `straight`, `host`, or an installed navigator's name.
    pub fn navigation(&self) -> Name {
        self.state.spec.navigation.name()
    }

    /// The container that holds its load.
    pub fn cargo(&self) -> ContainerId {
        self.state.cargo
    }

    /// The container that holds its hat.
    pub fn hat(&self) -> ContainerId {
        self.state.hat
    }

    /// The hat that it wears.
    pub fn wearing(&self) -> Option<ItemId> {
        self.state.worn(self.store)
    }

    /// The container that its item is in, or else the actor that carries it.
    pub fn carrier(&self) -> Option<ObjectId> {
        let Task::Carried(lifter) = self.state.task else { return None };
        self.store
            .carriers
            .get(&self.id)
            .map(|container| (*container).into())
            .or(lifter.map(Into::into))
    }

    /// The ground stack or container that it is fetching from.
    pub fn source(&self) -> Option<ObjectId> {
        self.state.errand()?.from
    }

    /// The container that its errand ends at.
    pub fn destination(&self) -> Option<ContainerId> {
        Some(self.state.errand()?.to)
    }

    /// The station tags of the staffed benches that it works at.
    pub fn works(&self) -> &'a [Name] {
        &self.state.spec.works
    }

    /// Its factor on the pace of those benches.
    pub fn work_speed(&self) -> Fixed {
        self.state.spec.work_speed
    }

    /// The staffed bench that it works at, or while it has a [`walk`](Self::walk) is going to.
    pub fn workplace(&self) -> Option<BenchId> {
        Some(self.state.shift()?.bench)
    }

    /// What its errand is for. While it has a [`source`](Self::source), the last is still there.
    pub fn loads(&self) -> &'a [Stack] {
        self.state.errand().map_or(&[], |errand| &errand.loads)
    }

    /// How many times it has stored a load.
    pub fn deliveries(&self) -> u64 {
        self.state.deliveries
    }

    /// All that it has walked.
    pub fn distance(&self) -> f64 {
        self.state.walked(self.store) as f64 / Fixed::SCALE as f64
    }

    /// Its kind's tags.
    pub fn tags(&self) -> &'a [Name] {
        &self.state.spec.tags
    }

    /// Its kind's free data.
    pub fn props(&self) -> &'a Data {
        &self.state.spec.props
    }
}
