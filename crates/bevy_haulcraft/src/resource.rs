//! The economy as a resource.

use std::ops::{Deref, DerefMut};

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_time::Time;
use haulcraft::save::LoadReport;
use haulcraft::{
    BenchId, Clock, ContainerId, Content, Economy, JobId, ObjectId, Position, RobotId, SaveError,
};

use crate::link::Links;

/// The app's [`Economy`], to which it dereferences.
///
/// Until a content asset has loaded, its content is empty and no time passes: see
/// [`content_ready`]. The plugin drains its events, and needs the topics `Objects` and `Actors`.
///
/// A clone is a snapshot, which can be put back.
// It has no `ReflectResource`, or a scene that takes every resource would try to write it.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(opaque, no_auto_register, Clone, Debug)]
pub struct Haulcraft {
    pub(crate) economy: Economy,
    pub(crate) links: Links,
    /// How many times it has been given content.
    pub(crate) edition: u64,
    clock: Clock,
    clock_rate: u32,
}

impl Haulcraft {
    pub(crate) fn new(content: Option<Content>, seed: u64) -> Self {
        let edition = u64::from(content.is_some());
        let content =
            content.unwrap_or_else(|| Content::from_toml("").expect("empty content is valid"));
        let clock_rate = content.ticks_per_second();
        let economy = Economy::with_seed(content, seed);
        Self {
            economy,
            links: Links::default(),
            edition,
            clock: Clock::new(clock_rate),
            clock_rate,
        }
    }

    /// Whether it has its content.
    pub fn is_ready(&self) -> bool {
        self.edition > 0
    }

    /// [`Economy::set_content`]. Components that the old content refused are tried again.
    pub fn set_content(&mut self, content: Content) -> Result<LoadReport, SaveError> {
        let report = self.economy.set_content(content)?;
        self.edition += 1;
        Ok(report)
    }

    /// The entity of an object. A container that has an owner gives that owner's, and a job its
    /// bench's, else its crafter's.
    pub fn entity(&self, id: impl Into<ObjectId>) -> Option<Entity> {
        let id = id.into();
        self.links.get(&id).map(|link| link.entity).or_else(|| self.entity(self.owner(id)?))
    }

    /// How far this frame is into the next tick, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.clock.fraction()
    }

    fn owner(&self, id: ObjectId) -> Option<ObjectId> {
        if let Some(container) = ContainerId::from_bits(id.to_bits()) {
            return self.container(container).ok()?.owner();
        }
        let job = self.job(JobId::from_bits(id.to_bits())?).ok()?;
        job.bench().map(ObjectId::from).or(job.crafter().map(ObjectId::from))
    }

    /// Where to draw an object, if it is one that has an entity of its own.
    pub(crate) fn position(&self, id: ObjectId) -> Option<Position> {
        use haulcraft::ObjectKind::{Actor, Bench, Container, Pickup, Robot};

        match id.kind() {
            Actor => Some(self.actor(id.try_into().ok()?).ok()?.at()),
            Bench => Some(self.bench(BenchId::try_from(id).ok()?).ok()?.at()),
            Pickup => Some(self.pickup(id.try_into().ok()?).ok()?.at()),
            Robot => {
                Some(self.robot(RobotId::try_from(id).ok()?).ok()?.at_fraction(self.fraction()))
            }
            Container => {
                let container = self.container(id.try_into().ok()?).ok()?;
                container.owner().is_none().then(|| container.at())
            }
            _ => None,
        }
    }

    /// Every object that might have an entity of its own.
    pub(crate) fn objects(&self) -> impl Iterator<Item = ObjectId> {
        (self.containers().map(|view| view.id().into()))
            .chain(self.actors().map(|view| view.id().into()))
            .chain(self.robots().map(|view| view.id().into()))
            .chain(self.benches().map(|view| view.id().into()))
            .chain(self.pickups().map(|view| view.id().into()))
    }
}

/// For a rollback that brings despawned entities back under new ids.
impl MapEntities for Haulcraft {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        for link in self.links.values_mut() {
            link.entity = mapper.get_mapped(link.entity);
        }
    }
}

impl Deref for Haulcraft {
    type Target = Economy;

    fn deref(&self) -> &Economy {
        &self.economy
    }
}

impl DerefMut for Haulcraft {
    fn deref_mut(&mut self) -> &mut Economy {
        &mut self.economy
    }
}

/// A run condition: the economy has its content.
pub fn content_ready(economy: Res<Haulcraft>) -> bool {
    economy.is_ready()
}

pub(crate) fn advance(mut economy: ResMut<Haulcraft>, time: Res<Time>) {
    let rate = economy.content().ticks_per_second();
    if rate != economy.clock_rate {
        (economy.clock, economy.clock_rate) = (Clock::new(rate), rate);
    }
    let ticks = economy.clock.ticks(time.delta());
    economy.advance(ticks);
}
