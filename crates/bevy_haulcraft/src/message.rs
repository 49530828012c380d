//! What the plugin tells the app.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use haulcraft::save::LoadReport;
use haulcraft::{Error, Event, Name};

/// One of the economy's events, to which it dereferences. They come in the order that they happened.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct EconomyEvent {
    /// The [entity](crate::Haulcraft::entity) of its object, which may since have been despawned.
    pub entity: Option<Entity>,
    /// What happened, when and to what.
    pub event: Event,
}

impl std::ops::Deref for EconomyEvent {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

/// Something to play or show. Each is also an [`EconomyEvent`].
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// On whom.
    pub entity: Option<Entity>,
    /// Such as `sound` or `vfx`.
    pub kind: Name,
    /// Such as `gulp` or `sparks`.
    pub name: Arc<str>,
}

/// The economy refused an entity's definition or its new place. This is also logged.
///
/// A definition is tried again when it or the content changes. An entity that went where its
/// object cannot go is put back.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Refused {
    /// The entity.
    pub entity: Entity,
    /// Why.
    pub error: Error,
}

impl Refused {
    pub(crate) fn logged(entity: Entity, error: Error) -> Self {
        log::warn!("Haulcraft refused entity {entity}: {error}");
        Self { entity, error }
    }
}

/// The content asset was loaded or reloaded, and is now in force.
///
/// A file with errors is Bevy's `AssetLoadFailedEvent` instead, and the old content stays.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ContentApplied {
    /// What had to be adjusted to fit it.
    pub report: LoadReport,
}
