//! From the economy to entities and messages.

use std::collections::HashMap;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use haulcraft::{Event, EventKind, ObjectId, RobotId};

use crate::component::{attach, retire};
use crate::link::{Identity, Released};
use crate::place::Places;
use crate::sync::link;
use crate::{Cue, EconomyEvent, Haulcraft, Linked};

/// All that it takes to make entities match their objects.
#[derive(SystemParam)]
pub(crate) struct Mirror<'w, 's> {
    economy: ResMut<'w, Haulcraft>,
    released: ResMut<'w, Released>,
    places: Places<'w, 's>,
    commands: Commands<'w, 's>,
}

impl Mirror<'_, '_> {
    /// Gives an object an entity, if it should have one and has none.
    fn adopt(&mut self, id: ObjectId) {
        if self.economy.links.contains_key(&id) {
            return;
        }
        let Some(at) = self.economy.position(id) else { return };
        let (transform, point) = self.places.fresh(at);
        let mut entity = self.commands.spawn(transform);
        attach(&mut entity, id);
        link(&mut self.economy, id, entity.id(), point);
    }

    /// Moves an object's entity, if the object has moved since they last agreed.
    fn follow(&mut self, id: ObjectId) {
        let Some(at) = self.economy.position(id) else { return };
        if let Some(link) = self.economy.links.get_mut(&id).filter(|link| link.object_at != at) {
            link.object_at = at;
            link.entity_at = self.places.put(link.entity, at).unwrap_or(link.entity_at);
        }
    }

    fn dismiss(&mut self, id: ObjectId, entity: Entity) {
        let leave = move |entity: EntityWorldMut| retire(entity, id.kind());
        if let Ok(mut entity) = self.commands.get_entity(entity) {
            entity.queue_silenced(leave);
        }
    }

    /// Brings one object's entity up to date, whatever has become of the object.
    fn refresh(&mut self, id: ObjectId) {
        if !self.economy.exists(id) {
            if let Some(link) = self.economy.links.remove(&id) {
                self.dismiss(id, link.entity);
            }
            return;
        }
        self.adopt(id);
        self.follow(id);
        let Haulcraft { economy, links, .. } = &mut *self.economy;
        if let Some(link) = links.get_mut(&id) {
            link.identity = Identity::of(economy, id);
        }
    }

    /// Events were lost, but handles mean what they meant.
    fn refresh_all(&mut self) {
        let known = self.economy.links.keys().copied();
        for id in known.chain(self.economy.objects()).collect::<Vec<_>>() {
            self.refresh(id);
        }
    }

    /// The state was replaced: each entity goes to the object of its identity, or goes.
    fn relink(&mut self) {
        let mut old = std::mem::take(&mut self.economy.links);
        for (id, entity) in self.released.0.drain(..) {
            if old.get(&id).is_some_and(|link| link.entity == entity) {
                old.remove(&id);
            }
        }
        let objects: Vec<_> = self.economy.objects().collect();
        let by_identity: HashMap<_, _> =
            objects.iter().map(|&id| (Identity::of(&self.economy, id), id)).collect();
        let mut unmatched = Vec::new();
        for (was, old) in old {
            let id = by_identity.get(&old.identity).copied();
            let Some((id, at)) = id.and_then(|id| Some((id, self.economy.position(id)?))) else {
                unmatched.push((was, old.entity));
                continue;
            };
            let point = self.places.put(old.entity, at).unwrap_or(old.entity_at);
            link(&mut self.economy, id, old.entity, point);
            if let Some(mut entity) =
                self.commands.get_entity(old.entity).ok().filter(|_| id != was)
            {
                attach(&mut entity, id);
            }
        }
        for (id, entity) in unmatched {
            self.dismiss(id, entity);
        }
        for id in objects {
            self.adopt(id);
        }
    }

    /// Acts on an event, and returns the entity that it is about.
    fn absorb(&mut self, event: &Event) -> Option<Entity> {
        if matches!(event.kind(), EventKind::Overflow { .. }) {
            self.refresh_all();
        }
        let id = event.object()?;
        match event.kind() {
            EventKind::Created => self.adopt(id),
            EventKind::Moved { .. } => self.follow(id),
            EventKind::Configured if self.economy.exists(id) => self.refresh(id),
            EventKind::Destroyed { .. } => {
                let entity = self.economy.entity(id);
                self.refresh(id);
                return entity;
            }
            _ => {}
        }
        self.economy.entity(id)
    }
}

/// Drains the economy's events into messages, and acts on those that concern entities.
pub(crate) fn publish(
    mut mirror: Mirror,
    mut events: MessageWriter<EconomyEvent>,
    mut cues: MessageWriter<Cue>,
    mut drained: Local<Vec<Event>>,
) {
    drained.extend(mirror.economy.drain_events());
    let last_load = drained.iter().rposition(|event| matches!(event.kind(), EventKind::Loaded));
    for (index, event) in drained.drain(..).enumerate() {
        let entity = match last_load {
            // Its handle is of a state that is gone, so only the old links can read it.
            Some(load) if index < load => {
                event.object().and_then(|id| Some(mirror.economy.links.get(&id)?.entity))
            }
            Some(load) if index == load => {
                mirror.relink();
                None
            }
            _ => mirror.absorb(&event),
        };
        if let EventKind::Cue { kind, name, .. } = event.kind() {
            cues.write(Cue { entity, kind: kind.clone(), name: name.clone() });
        }
        events.write(EconomyEvent { entity, event });
    }
}

/// A walk is one event however long it is, so robots are read on every frame.
pub(crate) fn follow_robots(mut mirror: Mirror, robots: Query<&Linked<RobotId>, Allow<Disabled>>) {
    for robot in &robots {
        mirror.follow(robot.0.into());
    }
}
