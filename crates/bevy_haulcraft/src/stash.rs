//! Routes that last as long as a component.

use std::collections::BTreeMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use haulcraft::seams::{CraftContext, OutputRouter, SeamError, SeamToken};
use haulcraft::{ContainerId, Item, Name};
use serde::{Deserialize, Serialize};

use crate::Haulcraft;

/// Sends what is crafted at each station to a container, for as long as it is on an entity.
///
/// It is a router, installed when the component is inserted: the newest is asked first, and for a
/// station that it lacks, the next one is. Stashes may go in any order, and whatever routed before
/// them is still there.
///
/// As with any router, a save that was made while it was present loads only while one of the same
/// name is.
#[derive(Component, Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(opaque, no_auto_register, Component, Clone, Debug, Serialize, Deserialize)]
#[component(immutable, on_insert = install, on_discard = uninstall)]
#[must_use]
pub struct StationStash {
    name: Name,
    routes: BTreeMap<Name, Name>,
}

impl StationStash {
    /// With no routes. The name is its router's.
    pub fn named(name: impl Into<Name>) -> Self {
        Self { name: name.into(), routes: BTreeMap::new() }
    }

    /// Routes a station tag to the crafter's container of that name, else to the world's.
    pub fn route(mut self, station: impl Into<Name>, container: impl Into<Name>) -> Self {
        self.routes.insert(station.into(), container.into());
        self
    }
}

struct Router(BTreeMap<Name, Name>);

impl OutputRouter for Router {
    fn route(
        &self,
        craft: CraftContext<'_>,
        _: &Item,
    ) -> Result<Option<haulcraft::Ref<ContainerId>>, SeamError> {
        Ok(craft.station().and_then(|station| self.0.get(station)).cloned().map(Into::into))
    }
}

#[derive(Resource, Default)]
pub(crate) struct Installed(EntityHashMap<SeamToken>);

fn install(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(stash) = world.get::<StationStash>(entity).cloned() else { return };
    let Some(mut economy) = world.get_resource_mut::<Haulcraft>() else {
        return log::error!("the stash {:?} routes nothing: add HaulcraftPlugin first", stash.name);
    };
    let token = economy.install_router(stash.name, Router(stash.routes));
    world.resource_mut::<Installed>().0.insert(entity, token);
}

fn uninstall(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let token = world.get_resource_mut::<Installed>().and_then(|mut all| all.0.remove(&entity));
    if let (Some(token), Some(mut economy)) = (token, world.get_resource_mut::<Haulcraft>()) {
        economy.uninstall(token);
    }
}
