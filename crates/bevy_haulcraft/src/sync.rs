//! From entities to the economy.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::DVec3;
use haulcraft::{
    Bench, Container, Economy, Error, ObjectId, ObjectKind, Pickup, Position, RobotId,
};

use crate::component::Spawn;
use crate::link::{Identity, Link, Released};
use crate::place::Places;
use crate::{Definition, Haul, Haulcraft, Linked, Refused};

type Defined<D> =
    (Entity, Ref<'static, Haul<D>>, Option<&'static Linked<<D as Definition>::Id>>, Has<Disabled>);

/// Creates the objects of new definitions, and configures those of changed ones.
pub(crate) fn create<D: Spawn>(
    mut economy: ResMut<Haulcraft>,
    mut commands: Commands,
    mut refusals: MessageWriter<Refused>,
    mut edition: Local<u64>,
    mut waiting: Local<EntityHashSet>,
    definitions: Query<Defined<D>>,
    places: Places,
) {
    let has_new_content = std::mem::replace(&mut *edition, economy.edition) != economy.edition;
    // Change detection forgets what happened while an entity was disabled, so those are listed.
    let waited = std::mem::take(&mut *waiting);
    for (entity, haul, linked, is_disabled) in &definitions {
        let is_due = haul.is_changed() || has_new_content || waited.contains(&entity);
        if !is_due {
            continue;
        }
        // A `Linked` that came with a scene is another entity's, or another run's.
        let linked = linked.filter(|linked| {
            economy.links.get(&linked.0.into()).is_some_and(|link| link.entity == entity)
        });
        let result = match linked {
            Some(linked) if haul.is_changed() => haul.0.clone().configure(&mut economy, linked.0),
            Some(_) => continue,
            None if is_disabled => {
                waiting.insert(entity);
                continue;
            }
            None => {
                let at = places.point(entity).unwrap_or_default();
                haul.0.clone().spawn(&mut economy, at.to_array().into()).map(|id| {
                    link(&mut economy, id.into(), entity, at);
                    commands.entity(entity).try_insert(Linked(id));
                })
            }
        };
        if let Err(error) = result {
            refusals.write(Refused::logged(entity, error));
        }
    }
}

pub(crate) fn link(economy: &mut Haulcraft, id: ObjectId, entity: Entity, entity_at: DVec3) {
    if let Some(object_at) = economy.position(id) {
        let identity = Identity::of(economy, id);
        economy.links.insert(id, Link { entity, identity, object_at, entity_at });
    }
}

/// Destroys the objects whose entities or components have gone.
pub(crate) fn release(
    mut economy: ResMut<Haulcraft>,
    mut released: ResMut<Released>,
    mut refusals: MessageWriter<Refused>,
) {
    for (id, entity) in released.0.drain(..) {
        // After a load, the handle may be another entity's.
        if economy.links.get(&id).is_some_and(|link| link.entity == entity) {
            economy.links.remove(&id);
            if let Err(error) = economy.destroy(id) {
                refusals.write(Refused::logged(entity, error));
            }
        }
    }
}

/// Moves the objects whose entities have moved.
pub(crate) fn follow_entities(
    mut economy: ResMut<Haulcraft>,
    mut places: Places,
    mut refusals: MessageWriter<Refused>,
) {
    let Haulcraft { economy, links, .. } = &mut *economy;
    for (&id, link) in links {
        let Some(point) = places.point(link.entity).filter(|point| *point != link.entity_at) else {
            continue;
        };
        if is_parked_by_host(economy, id) {
            link.entity_at = point;
            continue;
        }
        let moved = Position::new(point.to_array()).and_then(|to| {
            let to = to.in_space(link.object_at.space());
            if to != link.object_at {
                relocate(economy, id, to)?;
            }
            Ok(to)
        });
        match moved {
            Ok(to) => (link.object_at, link.entity_at) = (to, point),
            Err(error) => {
                link.entity_at = places.put(link.entity, link.object_at).unwrap_or(point);
                refusals.write(Refused::logged(link.entity, error));
            }
        }
    }
}

/// The economy takes no report of a host-driven robot between walks, when physics may nudge it.
fn is_parked_by_host(economy: &Economy, id: ObjectId) -> bool {
    let robot = RobotId::from_bits(id.to_bits()).and_then(|id| economy.robot(id).ok());
    robot.is_some_and(|robot| robot.walk().is_none() && robot.navigation() == "host")
}

fn relocate(economy: &mut Economy, id: ObjectId, to: Position) -> Result<(), Error> {
    match id.kind() {
        ObjectKind::Actor => economy.move_actor(id.try_into()?, to),
        ObjectKind::Bench => economy.configure_bench(id.try_into()?, Bench::new().at(to)),
        ObjectKind::Pickup => economy.configure_pickup(id.try_into()?, Pickup::new().at(to)),
        ObjectKind::Robot => {
            let robot = RobotId::try_from(id)?;
            if economy.robot(robot)?.navigation() == "host" {
                economy.report_position(robot, to)
            } else {
                economy.teleport(robot, to)
            }
        }
        _ => economy.configure_container(id.try_into()?, Container::new().at(to)),
    }
}
