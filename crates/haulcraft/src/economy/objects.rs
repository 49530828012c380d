//! Creating and destroying objects, one by one or as a world.

use super::Economy;
use crate::base::{ActorId, Cause, ContainerId, ObjectId, ObjectKind, Result};
use crate::content::def::{Actor, Bench, Container, WorldDef};
use crate::content::{PathStep, Problem, Severity};
use crate::inventory::{ActorView, Overflow};

impl Economy {
    /// Whether the object behind a handle still exists.
    pub fn exists(&self, id: impl Into<ObjectId>) -> bool {
        let id = id.into();
        self.store
            .has(id)
            .unwrap_or_else(|| self.crafting.has(id) || self.effects.has(id) || self.robots.has(id))
    }

    pub(super) fn existing(&self, id: impl Into<ObjectId>) -> Result<ObjectId> {
        let object = id.into();
        if self.exists(object) { Ok(object) } else { Err(Cause::StaleHandle { object }.into()) }
    }

    /// Creates a container that stands in the world.
    pub fn spawn_container(&mut self, container: Container) -> Result<ContainerId> {
        self.call(|parts| parts.store.create_container(&container))
    }

    /// Changes the fields that `changes` gives, and adds its `holds`. What the container holds
    /// may stay even if it could no longer enter; too few slots for it are `no_space`.
    pub fn configure_container(&mut self, id: ContainerId, changes: Container) -> Result<()> {
        self.call(|parts| parts.store.configure_container(id, &changes, Overflow::Refuse))
    }

    /// Creates an actor and its containers.
    pub fn spawn_actor(&mut self, actor: Actor) -> Result<ActorId> {
        self.call(|parts| parts.store.create_actor(&actor))
    }

    /// Changes the fields that `changes` gives. Containers and currencies are set by name.
    pub fn configure_actor(&mut self, id: ActorId, changes: Actor) -> Result<()> {
        self.call(|parts| parts.store.configure_actor(id, &changes))
    }

    /// An actor, to read.
    pub fn actor(&self, id: ActorId) -> Result<ActorView<'_>> {
        self.store.view_actor(id)
    }

    /// Every actor.
    pub fn actors(&self) -> impl Iterator<Item = ActorView<'_>> {
        self.store.world.actors.handles().filter_map(|id| self.store.view_actor(id).ok())
    }

    /// Destroys a container, actor, bench, robot or pickup. What it held falls to the ground, and
    /// so does the escrow of its jobs.
    pub fn destroy(&mut self, id: impl Into<ObjectId>) -> Result<()> {
        let id = self.existing(id)?;
        self.call(|parts| match id.kind() {
            ObjectKind::Container => parts.store.destroy_container(id.try_into()?),
            ObjectKind::Actor => parts.store.destroy_actor(id.try_into()?),
            ObjectKind::Bench => parts.crafting.destroy_bench(parts.store, id.try_into()?),
            ObjectKind::Pickup => {
                parts.effects.pickups.destroy(&mut parts.store.world, id.try_into()?)
            }
            ObjectKind::Robot => parts.robots.destroy(parts.store, id.try_into()?),
            ObjectKind::Ground | ObjectKind::Job => {
                let why = "cannot be destroyed: remove a stack, and cancel a job";
                Err(Cause::WrongState { object: parts.store.world.directory.label(id), why }.into())
            }
        })
    }

    /// Creates all of a starting world, or none of it. Named things are created in the order of
    /// their names, which is then the order of their age.
    pub fn populate(&mut self, world: &WorldDef) -> Result<(), Problem> {
        let mut next = self.clone();
        let at =
            |path: Vec<PathStep>| move |error| Problem { severity: Severity::Error, path, error };
        macro_rules! each {
            ($table:ident, $spawn:ident) => {
                for (name, def) in &world.$table {
                    let mut def = def.clone();
                    def.name = Some(name.clone());
                    next.$spawn(def).map_err(at(vec![stringify!($table).into(), name.into()]))?;
                }
            };
        }
        if let Some(map) = &world.map {
            next.load_map(map).map_err(at(vec!["map".into()]))?;
        }
        each!(containers, spawn_container);
        each!(actors, spawn_actor);
        each!(robots, spawn_robot);
        for (first, def) in &world.benches {
            for name in def.names(first) {
                next.spawn_bench(Bench { name: Some(name), ..def.single() })
                    .map_err(at(vec!["benches".into(), first.into()]))?;
            }
        }
        each!(pickups, spawn_pickup);
        for (index, ground) in world.ground.iter().enumerate() {
            next.call(|parts| parts.store.spawn_ground(ground))
                .map_err(at(vec!["ground".into(), index.into()]))?;
        }
        *self = next;
        Ok(())
    }
}
