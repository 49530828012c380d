//! The components that tie an entity to an object.

use std::fmt::Debug;
use std::ops::Deref;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::{Reflect, ReflectDeserialize, ReflectSerialize, TypePath};
use bevy_transform::components::Transform;
use haulcraft::{
    Actor, ActorId, Bench, BenchId, Container, ContainerId, Economy, Error, ObjectId, ObjectKind,
    Pickup, PickupId, Point, Robot, RobotId,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::link::Released;

/// Makes its entity an object of the economy, created from a definition at the entity's place.
///
/// The entity gets a [`Linked`] once the object exists, or there is a [`Refused`](crate::Refused).
/// Changing the definition configures the object with it. Removing the component, or despawning
/// the entity, destroys the object, and what that held falls to the ground. A robot's home is
/// where its entity starts. A `Disabled` entity gets its object once it is enabled.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(opaque, type_path = false, Component, Clone, Debug, Serialize, Deserialize)]
#[reflect(where Self: TypePath + Serialize + DeserializeOwned, D: Debug)]
#[component(on_remove = unlink::<D>)]
#[require(Transform)]
pub struct Haul<D: Definition>(pub D);

/// The handle of its entity's object, such as `Linked<RobotId>`.
///
/// An object that no [`Haul`] made, because it comes from a file, a save or a call, is given an
/// entity with this and a `Transform`. Observe `Add` to give that entity its looks.
///
/// A copy on another entity links nothing: with a [`Haul`], that entity gets an object of its own.
#[derive(Component, Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(opaque, type_path = false, Component, Clone, Debug, Serialize, Deserialize)]
#[reflect(where Self: TypePath, H: Debug + Serialize + DeserializeOwned)]
#[serde(transparent)]
#[component(immutable, on_insert = hold_on::<H>, on_discard = let_go::<H>, clone_behavior = Ignore)]
pub struct Linked<H: Copy + Into<ObjectId> + Send + Sync + 'static>(pub(crate) H);

impl<H: Copy + Into<ObjectId> + Send + Sync + 'static> Linked<H> {
    /// The handle. Read it anew after a load.
    pub fn id(&self) -> H {
        self.0
    }
}

impl<H: Copy + Into<ObjectId> + Send + Sync + 'static> Deref for Linked<H> {
    type Target = H;

    fn deref(&self) -> &H {
        &self.0
    }
}

fn unlink<D: Definition>(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<Linked<D::Id>>();
}

fn let_go<H>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext)
where
    H: Copy + Into<ObjectId> + Send + Sync + 'static,
{
    let id = world.get::<Linked<H>>(entity).map(|linked| linked.0.into());
    if let (Some(id), Some(mut released)) = (id, world.get_resource_mut::<Released>()) {
        released.0.push((id, entity));
    }
}

/// Putting the same handle in again, as a rollback does, is not letting go of it.
fn hold_on<H>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext)
where
    H: Copy + Into<ObjectId> + Send + Sync + 'static,
{
    let id = world.get::<Linked<H>>(entity).map(|linked| linked.0.into());
    if let (Some(id), Some(mut released)) = (id, world.get_resource_mut::<Released>()) {
        // What this insertion discarded is at the end.
        let own = released.0.iter().rev().take_while(|(_, other)| *other == entity);
        if let Some(back) = own.map(|(other, _)| *other).position(|other| other == id) {
            let index = released.0.len() - 1 - back;
            released.0.remove(index);
        }
    }
}

/// What a [`Haul`] can hold: an [`Actor`], [`Container`], [`Bench`], [`Pickup`] or [`Robot`].
pub trait Definition: sealed::Sealed + Clone + Send + Sync + 'static {
    /// The handle of what it creates.
    type Id: Copy + Into<ObjectId> + Send + Sync + 'static;
}

/// The economy's calls for one kind of definition.
pub(crate) trait Spawn: Definition {
    fn spawn(self, economy: &mut Economy, at: Point) -> Result<Self::Id, Error>;

    fn configure(self, economy: &mut Economy, id: Self::Id) -> Result<(), Error>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! definitions {
    ($($def:ident, $id:ident, $spawn:ident, $configure:ident;)*) => {
        $(
            impl sealed::Sealed for $def {}

            impl Definition for $def {
                type Id = $id;
            }

            impl Spawn for $def {
                fn spawn(self, economy: &mut Economy, at: Point) -> Result<$id, Error> {
                    economy.$spawn(self.at(at))
                }

                fn configure(self, economy: &mut Economy, id: $id) -> Result<(), Error> {
                    economy.$configure(id, self)
                }
            }
        )*

        /// Gives an entity the [`Linked`] of whatever kind `id` is.
        pub(crate) fn attach(entity: &mut EntityCommands, id: ObjectId) {
            $(if let Ok(id) = $id::try_from(id) {
                entity.try_insert(Linked(id));
            })*
        }

        /// Takes one kind's components off an entity, and despawns it unless it has another's.
        pub(crate) fn retire(mut entity: EntityWorldMut, kind: ObjectKind) {
            let mut others = false;
            $(others |= kind != ObjectKind::$def && entity.contains::<Linked<$id>>();)*
            if !others {
                return entity.despawn();
            }
            $(if kind == ObjectKind::$def {
                entity.remove::<(Haul<$def>, Linked<$id>)>();
            })*
        }
    };
}

definitions! {
    Actor, ActorId, spawn_actor, configure_actor;
    Container, ContainerId, spawn_container, configure_container;
    Bench, BenchId, spawn_bench, configure_bench;
    Pickup, PickupId, spawn_pickup, configure_pickup;
    Robot, RobotId, spawn_robot, configure_robot;
}
