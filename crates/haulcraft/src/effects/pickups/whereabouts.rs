//! An index of actors by place, which also remembers where each one has moved from.

use rustc_hash::FxHashMap;

use crate::base::{ActorId, Position};
use crate::world::{Located, SpatialIndex, World};

impl Located for ActorId {}

/// Where each actor was last seen.
#[derive(Clone, Default)]
pub(super) struct Whereabouts {
    seen: FxHashMap<ActorId, (Position, u64)>,
    pub index: SpatialIndex<ActorId>,
}

impl Whereabouts {
    pub fn of(world: &World) -> Self {
        let mut all = Self::default();
        for id in world.actors.handles() {
            all.update(world, id);
        }
        all
    }

    /// Notes where the actor is, or that it is gone, and tells where it was.
    pub fn update(&mut self, world: &World, id: ActorId) -> Option<Position> {
        let was = self.seen.remove(&id);
        if let Some((at, born)) = was {
            self.index.remove(at, born);
        }
        if let Some(actor) = world.actors.get(id) {
            self.seen.insert(id, (actor.at, actor.born));
            self.index.insert(actor.at, actor.born, id);
        }
        was.map(|(at, _)| at)
    }

    pub fn describes(&self, world: &World) -> bool {
        self.index.len() == world.actors.len()
            && world
                .actors
                .iter()
                .all(|(id, actor)| self.index.get(actor.at, actor.born) == Some(id))
    }
}
