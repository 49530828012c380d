//! From names to handles, spaces and teams, and back.

use super::Economy;
use crate::base::{
    ActorId, BenchId, Cause, ContainerId, Error, JobId, Name, ObjectId, PickupId, Ref, Result,
    RobotId, Space, Team,
};

/// A kind of handle that [`Economy::find`] can look up by name.
pub trait Lookup: Copy + Into<ObjectId> + sealed::Find {}

mod sealed {
    pub trait Find: Sized {
        fn find(economy: &super::Economy, name: &str) -> super::Result<Self>;
    }
}

macro_rules! by_name {
    ($($id:ty),*) => {$(
        impl Lookup for $id {}
        impl sealed::Find for $id {
            fn find(economy: &Economy, name: &str) -> Result<Self> {
                economy.store.world.directory.find(name)
            }
        }
    )*};
}

by_name!(ActorId, BenchId, RobotId, PickupId, JobId);

impl Lookup for ContainerId {}
impl sealed::Find for ContainerId {
    fn find(economy: &Economy, reference: &str) -> Result<Self> {
        economy.store.find_container(reference, None, &|_| true)
    }
}

impl Economy {
    /// The handle of the actor, bench, robot, pickup or job of that name, or of the container
    /// behind a reference such as `player.backpack/0`. A miss gives the nearest name.
    pub fn find<H: Lookup>(&self, name: &str) -> Result<H> {
        H::find(self, name).map_err(|error| self.with_namesake(error, name))
    }

    /// Says so if a name that was missed belongs to an object of another kind.
    fn with_namesake(&self, error: Error, name: &str) -> Error {
        let directory = &self.store.world.directory;
        let other = [
            directory.get::<ActorId>(name).map(|_| "an actor"),
            directory.get::<BenchId>(name).map(|_| "a bench"),
            directory.get::<RobotId>(name).map(|_| "a robot"),
            directory.get::<PickupId>(name).map(|_| "a pickup"),
            directory.get::<ContainerId>(name).map(|_| "a container"),
        ];
        match (error.cause(), other.into_iter().flatten().next()) {
            (cause @ Cause::Unknown { .. }, Some(kind)) => {
                let wording = format!("{cause}: that is {kind}");
                error.worded(wording)
            }
            _ => error,
        }
    }

    /// The handle behind a handle or a name.
    pub(crate) fn resolve<H: Lookup>(&self, reference: &Ref<H>) -> Result<H> {
        match reference {
            Ref::Id(id) => Ok(*id),
            Ref::Name(name) => self.find(name),
        }
    }

    /// An object's name or container reference, or failing that its handle, for messages.
    pub fn label(&self, id: impl Into<ObjectId>) -> Name {
        let id = id.into();
        id.typed().map_or_else(|| self.store.world.directory.label(id), |id| self.store.label(id))
    }

    /// The space of that name, for positions. The first use of a name creates it, which is a change
    /// of state: peers must do it in the same order. It stays valid, even while it is empty, until
    /// it is [released](Self::release_space).
    pub fn space(&mut self, name: &str) -> Space {
        let space = self.store.world.space(&name.into());
        self.store.world.labels.set_held(space.0, true);
        self.commit();
        space
    }

    /// Lets the economy forget a [`space`](Self::space) once nothing is in it, for a game that
    /// makes spaces without end. This is a change of state too.
    pub fn release_space(&mut self, space: Space) {
        self.store.world.labels.set_held(space.0, false);
    }

    /// The space of that name, if anything has used it.
    pub fn find_space(&self, name: &str) -> Option<Space> {
        self.store.world.label_number(&name.into()).map(Space)
    }

    /// The name of a space other than the main one.
    pub fn space_name(&self, space: Space) -> Option<&Name> {
        self.store.world.label(space.0)
    }

    /// The name of a team.
    pub fn team_name(&self, team: Team) -> Option<&Name> {
        self.store.world.label(team.0)
    }
}
