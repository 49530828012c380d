//! What all objects share: creating and destroying them, their names, spaces, teams and vars.

use super::Economy;
use crate::base::{
    ActorId, BenchId, Cause, ContainerId, Data, JobId, Name, ObjectId, ObjectKind, PickupId, Ref,
    Result, RobotId, Space, Team, Value,
};
use crate::content::def::{Actor, Container, WorldDef};
use crate::content::{PathStep, Problem, Severity};
use crate::inventory::{ActorView, Overflow};

/// A kind of handle that can be looked up by name.
pub trait Lookup: Copy + Into<ObjectId> + sealed::Sealed {
    #[doc(hidden)]
    fn find(economy: &Economy, name: &str) -> Result<Self>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! by_name {
    ($($id:ty),*) => {$(
        impl sealed::Sealed for $id {}
        impl Lookup for $id {
            fn find(economy: &Economy, name: &str) -> Result<Self> {
                economy.store.world.directory.find(name)
            }
        }
    )*};
}

by_name!(ActorId, BenchId, RobotId, PickupId, JobId);

impl sealed::Sealed for ContainerId {}
impl Lookup for ContainerId {
    fn find(economy: &Economy, reference: &str) -> Result<Self> {
        economy.store.find_container(reference, None, |_| true)
    }
}

impl Economy {
    /// The handle of the actor, bench, robot, pickup or job of that name, or of the container
    /// behind a reference such as `player.backpack/0`. A miss gives the nearest name.
    pub fn find<H: Lookup>(&self, name: &str) -> Result<H> {
        H::find(self, name)
    }

    /// The handle behind a handle or a name.
    pub(crate) fn resolve<H: Lookup>(&self, reference: &Ref<H>) -> Result<H> {
        match reference {
            Ref::Id(id) => Ok(*id),
            Ref::Name(name) => self.find(name),
        }
    }

    /// Whether the object behind a handle still exists.
    pub fn exists(&self, id: impl Into<ObjectId>) -> bool {
        let id = id.into();
        self.store
            .has(id)
            .unwrap_or_else(|| self.crafting.has(id) || self.effects.has(id) || self.robots.has(id))
    }

    fn existing(&self, id: impl Into<ObjectId>) -> Result<ObjectId> {
        let object = id.into();
        if self.exists(object) { Ok(object) } else { Err(Cause::StaleHandle { object }.into()) }
    }

    /// An object's name or container reference, or failing that its handle, for messages.
    pub fn label(&self, id: impl Into<ObjectId>) -> Name {
        let id = id.into();
        id.typed().map_or_else(|| self.store.world.directory.label(id), |id| self.store.label(id))
    }

    /// The host's saved number on an object; 0 unless it was set.
    pub fn user(&self, id: impl Into<ObjectId>) -> u64 {
        self.store.world.directory.of(id).user
    }

    /// Sets the host's saved number on an object.
    pub fn set_user(&mut self, id: impl Into<ObjectId>, user: u64) -> Result<()> {
        let id = self.existing(id)?;
        self.call(|parts| {
            parts.store.world.configured(id);
            parts.store.world.describe(id, &None, Some(user))
        })
    }

    /// The saved values of an object, or with `None` of the economy.
    pub fn vars(&self, owner: Option<ObjectId>) -> &Data {
        self.store.world.vars(owner)
    }

    /// Sets, or with `None` removes, a saved value of an object or of the economy. This is where
    /// a seam keeps what it must remember, so blocked work is tried again.
    pub fn set_var(
        &mut self,
        owner: Option<ObjectId>,
        key: &str,
        value: Option<Value>,
    ) -> Result<()> {
        owner.map(|id| self.existing(id)).transpose()?;
        self.call(|parts| parts.store.world.set_var(owner, key, value))
    }

    /// The space of that name, for positions. The first use of a name creates it, which is a change
    /// of state: peers must do it in the same order.
    pub fn space(&mut self, name: &str) -> Space {
        let space = self.store.world.space(&name.into());
        self.commit();
        space
    }

    /// The name of a space other than the main one.
    pub fn space_name(&self, space: Space) -> Option<&Name> {
        self.store.world.label(space.0)
    }

    /// The name of a team.
    pub fn team_name(&self, team: Team) -> Option<&Name> {
        self.store.world.label(team.0)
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
        each!(benches, spawn_bench);
        each!(pickups, spawn_pickup);
        for (index, ground) in world.ground.iter().enumerate() {
            next.call(|parts| parts.store.spawn_ground(ground))
                .map_err(at(vec!["ground".into(), index.into()]))?;
        }
        *self = next;
        Ok(())
    }
}
