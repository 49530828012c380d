//! The life of an actor, which is also that of its containers.

use super::Store;
use crate::base::{ActorId, Error, Fixed, ObjectKind, Position, Result, length_from_f64};
use crate::content::Checker;
use crate::content::def::Actor;
use crate::world::{ActorState, Health};

impl Store {
    pub fn create_actor(&mut self, def: &Actor) -> Result<ActorId> {
        let def = Checker::strict(&self.world.content, |cx| def.resolve(cx))?;
        let born = self.world.birth();
        let rng = self.world.stream_for(ObjectKind::Actor, &def.name, born);
        let id = self.world.insert_actor(ActorState { born, rng, ..ActorState::default() });
        self.apply_actor(id, &def)?;
        Ok(id)
    }

    /// Changes the fields that `def` gives. Its containers are configured or added by name.
    pub fn configure_actor(&mut self, id: ActorId, def: &Actor) -> Result<()> {
        self.world.actors.find(id)?;
        let def = Checker::strict(&self.world.content, |cx| def.resolve(cx))?;
        self.world.configured(id);
        self.apply_actor(id, &def)
    }

    fn apply_actor(&mut self, id: ActorId, def: &Actor) -> Result<()> {
        self.world.describe(id, &def.name, def.user)?;
        let ActorState { at, team, health, .. } = self.world.actors[id];
        let (at, team) =
            (self.world.position(def.at, &def.space, at)?, self.world.team(&def.team, team));
        let actor = self.world.edit_actor(id);
        actor.team = team;
        actor.kind = def.kind.clone().or(actor.kind.take());
        actor.main = def.main.clone().or(actor.main.take());
        actor.level = def.level.unwrap_or(actor.level);
        actor.magnet = def.magnet.map_or(actor.magnet, length_from_f64);
        if let Some(tags) = &def.tags {
            actor.tags = tags.to_vec();
        }
        let [now, max] = [def.health, def.max_health].map(|value| value.and_then(Fixed::from_f64));
        if let Some(max) = max.or(health.map(|health| health.max)).or(now) {
            let now = now.or(health.map(|health| health.now)).unwrap_or(max);
            self.world.set_health(id, Health { now, max });
        }
        for (currency, balance) in def.wallet.iter().flat_map(|wallet| &wallet.0) {
            self.world.set_balance(id, currency, *balance);
        }
        for (name, container) in def.containers.iter().flat_map(|containers| &containers.0) {
            self.set_part(id.into(), name, container, at, team)?;
        }
        if def.main.is_some() {
            self.world.main_container(id)?;
        }
        self.move_actor(id, at)
    }

    /// A jump: it takes its containers along.
    pub fn move_actor(&mut self, id: ActorId, to: Position) -> Result<()> {
        let team = self.world.actors.find(id)?.team;
        self.world.check_position(to)?;
        self.world.place_actor(id, to);
        self.place_parts(id.into(), to, team);
        Ok(())
    }

    /// Sets the health of an actor that has any, kept between 0 and its maximum.
    pub fn set_health(&mut self, id: ActorId, health: f64) -> Result<()> {
        let Some(old) = self.world.actors.find(id)?.health else {
            let refusal =
                Error::from(crate::base::Cause::NotDamageable { effect: "set_health".into() });
            return Err(refusal.context(self.world.directory.label(id)));
        };
        let now = Fixed::argument(health.clamp(0.0, old.max.to_f64()), "health")?;
        self.world.set_health(id, Health { now, ..old });
        Ok(())
    }

    /// What it held falls to the ground.
    pub fn destroy_actor(&mut self, id: ActorId) -> Result<()> {
        self.world.actors.find(id)?;
        self.destroy_parts(id.into());
        self.world.remove_actor(id);
        Ok(())
    }
}
