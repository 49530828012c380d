//! Which entity stands for which object.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_math::DVec3;
use haulcraft::{Economy, Name, ObjectId, ObjectKind, Position};

/// One object's entity, and where each of the two was when they last agreed. Both places are kept
/// because neither converts to the other exactly, and rounding must not pass for movement.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub entity: Entity,
    pub identity: Identity,
    pub object_at: Position,
    pub entity_at: DVec3,
}

/// What tells an object from others across a load, in which handles may have other meanings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    kind: ObjectKind,
    /// Its name, or failing that its handle.
    label: Name,
}

impl Identity {
    pub fn of(economy: &Economy, id: ObjectId) -> Self {
        Self { kind: id.kind(), label: economy.label(id) }
    }
}

/// Ordered, so that the economy hears of a frame's changes in the same order on every run.
pub(crate) type Links = BTreeMap<ObjectId, Link>;

/// Objects whose entity has let go of them since the last sync.
#[derive(Resource, Default)]
pub(crate) struct Released(pub Vec<(ObjectId, Entity)>);
