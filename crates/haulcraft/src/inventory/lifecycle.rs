//! Creating, configuring and destroying containers.

use std::sync::Arc;

use super::{ContainerState, Overflow, Place, Store, Undo};
use crate::base::{Cause, ContainerId, Name, ObjectId, ObjectKind, Order, Position, Result, Team};
use crate::content::def::{Container, listed};
use crate::content::{Checker, ContainerSpec, Select};
use crate::world::Change;

impl Store {
    /// The validated rules of `def`, shared with recent containers that have the same.
    pub fn container_spec(&mut self, def: &Container) -> Result<Arc<ContainerSpec>> {
        let source = def.template();
        self.specs.share(
            |spec| spec.source == source,
            || Checker::strict(&self.world.content, |cx| ContainerSpec::compile(cx, &source)),
        )
    }

    pub fn insert_container(
        &mut self,
        spec: Arc<ContainerSpec>,
        owner: Option<ObjectId>,
        at: Position,
        team: Team,
    ) -> ContainerId {
        let id =
            self.containers.insert(ContainerState::new(self.world.birth(), spec, owner, at, team));
        self.link_container(id);
        self.undo.push(Undo::ContainerInserted(id));
        self.world.created(id);
        self.world.changes.push(Change::Container(id));
        id
    }

    /// Creates a container that stands in the world.
    pub fn create_container(&mut self, def: &Container) -> Result<ContainerId> {
        let (spec, full) = (self.container_spec(def)?, self.world.content.container_def(def));
        let at = self.world.position(full.at, &full.space, Position::default())?;
        let team = self.world.team(&full.team, Team::NONE);
        let id = self.insert_container(spec, None, at, team);
        self.world.describe(id, &def.name, full.user)?;
        self.stock(id, &full)?;
        Ok(id)
    }

    /// Creates an actor's or a bench's container of that name, or configures the one that it has.
    pub fn set_part(
        &mut self,
        owner: ObjectId,
        name: &Name,
        def: &Container,
        at: Position,
        team: Team,
    ) -> Result<ContainerId> {
        if let Some(id) = self.world.directory.part(owner, name) {
            self.configure_container(id, def, Overflow::Refuse)?;
            return Ok(id);
        }
        let (spec, full) = (self.container_spec(def)?, self.world.content.container_def(def));
        let id = self.insert_container(spec, Some(owner), at, team);
        self.world.describe(id, &None, full.user)?;
        self.world.edit_details(owner, |details| {
            details.parts.push((name.clone(), id));
            details.parts.order();
        });
        self.stock(id, &full)?;
        Ok(id)
    }

    fn stock(&mut self, id: ContainerId, def: &Container) -> Result<()> {
        let holds = listed(&def.holds).iter().map(|amount| amount.select(&self.world.content));
        self.add(id, &holds.collect::<Result<Vec<_>>>()?, false).map(drop)
    }

    /// Changes the fields that `def` gives, and adds its `holds`.
    pub fn configure_container(
        &mut self,
        id: ContainerId,
        def: &Container,
        overflow: Overflow,
    ) -> Result<()> {
        let container = self.open(id)?;
        let (at, team, source) = (container.at, container.team, container.spec.source.clone());
        if def.at.is_some() || def.space.is_some() || def.team.is_some() || def.name.is_some() {
            self.check_free_standing(
                id,
                "belongs to another object, which decides its name, place and team",
            )?;
            let (at, team) =
                (self.world.position(def.at, &def.space, at)?, self.world.team(&def.team, team));
            self.place_container(id, at, team);
        }
        if def.template() != Container::new() {
            if self.containers[id].owner.is_some_and(|owner| owner.kind() == ObjectKind::Robot) {
                self.check_free_standing(id, "is a robot's, which decides its rules")?;
            }
            let spec = self.container_spec(&source.merged(def.template()))?;
            self.set_spec(id, spec, overflow)?;
        }
        self.world.describe(id, &def.name, def.user)?;
        // A job may be waiting for a container of the new name.
        self.world.changes.extend(def.name.as_ref().map(|_| Change::Container(id)));
        self.world.configured(id);
        self.stock(id, def)
    }

    fn check_free_standing(&self, id: ContainerId, why: &'static str) -> Result<()> {
        match self.containers[id].owner {
            Some(_) => Err(Cause::WrongState { object: self.label(id), why }.into()),
            None => Ok(()),
        }
    }

    pub fn place_container(&mut self, id: ContainerId, at: Position, team: Team) {
        let container = &self.containers[id];
        if (container.at, container.team) != (at, team) {
            self.undo.push(Undo::Placed(id, container.at, container.team));
            self.write_container(id, |container| (container.at, container.team) = (at, team));
            self.world.changes.push(Change::Container(id));
        }
    }

    /// Takes an actor's or a bench's containers along to where it now is.
    pub fn place_parts(&mut self, owner: ObjectId, at: Position, team: Team) {
        for index in 0..self.world.directory.of(owner).parts.len() {
            self.place_container(self.world.directory.of(owner).parts[index].1, at, team);
        }
    }

    /// Destroys an actor's or a bench's containers. What they held falls to the ground.
    pub fn destroy_parts(&mut self, owner: ObjectId) {
        for (_, id) in self.world.directory.of(owner).parts.clone() {
            self.dismantle(id, id.into());
        }
    }

    /// Destroys a caller's container. What it held falls to the ground.
    pub fn destroy_container(&mut self, id: ContainerId) -> Result<()> {
        match self.containers.find(id)?.owner {
            Some(owner) if matches!(owner.kind(), ObjectKind::Actor | ObjectKind::Bench) => {
                self.world
                    .edit_details(owner, |details| details.parts.retain(|(_, part)| *part != id));
                self.world.configured(owner);
            }
            _ => self.check_free_standing(
                id,
                "is part of an item or a robot, and goes only with that",
            )?,
        }
        self.dismantle(id, id.into());
        Ok(())
    }

    /// Destroys any container, and lets what it held fall at `place`.
    pub fn dismantle(&mut self, id: ContainerId, place: Place) {
        let at = match place {
            Place::At(at) => at,
            Place::By(other) => self.position(other),
        };
        self.spill(id, place);
        self.unlink_container(id);
        if let Some(container) = self.containers.remove(id) {
            self.undo.push(Undo::ContainerRemoved(id, Box::new(container)));
            self.world.destroyed(id, at);
        }
    }

    /// Lets all that a container holds fall at `place`.
    pub fn spill(&mut self, id: ContainerId, place: Place) {
        for stack in self.empty_out(id) {
            self.lay(stack, place);
        }
    }
}
