//! Actors: where they are, their health and their wallets.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{Change, Cooldown, EventKind, Topic, Undo, World};
use crate::base::{
    ActorId, Cause, ContainerId, Error, Fixed, Name, NameKind, Position, Result, Rng, Team, limits,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct ActorState {
    pub born: u64,
    pub kind: Option<Name>,
    pub at: Position,
    pub team: Team,
    pub health: Option<Health>,
    pub level: u32,
    pub tags: Vec<Name>,
    /// No balance is 0.
    pub wallet: BTreeMap<Name, u64>,
    /// The name of its main container, if it gave one.
    pub main: Option<Name>,
    /// In stored steps; 0 for none.
    pub magnet: u32,
    pub rng: Rng,
    /// Sorted by key. Each ends after the present tick.
    pub cooldowns: SmallVec<[Cooldown; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Health {
    pub now: Fixed,
    pub max: Fixed,
}

impl ActorState {
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.health.is_some_and(|health| health.now == Fixed::ZERO)
    }

    pub fn balance(&self, currency: &Name) -> u64 {
        self.wallet.get(currency).copied().unwrap_or(0)
    }

    pub(super) fn write_balance(&mut self, currency: Name, balance: u64) {
        match balance {
            0 => self.wallet.remove(&currency),
            _ => self.wallet.insert(currency, balance),
        };
    }
}

impl World {
    pub fn insert_actor(&mut self, actor: ActorState) -> ActorId {
        let id = self.actors.insert(actor);
        self.undo.push(Undo::ActorInserted(id));
        self.created(id);
        id
    }

    pub fn remove_actor(&mut self, id: ActorId) {
        if let Some(actor) = self.actors.remove(id) {
            self.destroyed(id, actor.at);
            self.undo.push(Undo::ActorRemoved(id, Box::new(actor)));
        }
    }

    /// For a rare change: the whole actor is copied for the undo log.
    pub fn edit_actor(&mut self, id: ActorId) -> &mut ActorState {
        self.undo.push(Undo::Actor(id, Box::new(self.actors[id].clone())));
        self.changes.push(Change::Actor(id));
        &mut self.actors[id]
    }

    /// Moves the actor alone; `Store::move_actor` takes its containers along.
    pub fn place_actor(&mut self, id: ActorId, to: Position) {
        let from = std::mem::replace(&mut self.actors[id].at, to);
        self.undo.push(Undo::ActorAt(id, from));
        self.emit(Topic::Actors, id, || EventKind::Moved { to });
        self.changes.push(Change::ActorMoved(id));
    }

    /// The container that its pickups and crafts use.
    pub fn main_container(&self, id: ActorId) -> Result<ContainerId> {
        let parts = &self.directory.of(id).parts;
        let name = match (&self.actors.find(id)?.main, &parts[..]) {
            (Some(main), _) => main.as_str(),
            (None, [(_, only)]) => return Ok(*only),
            (None, _) => "backpack",
        };
        self.directory.part(id, name).ok_or_else(|| {
            Error::unknown(NameKind::Container, name, parts.iter().map(|(name, _)| name.as_str()))
                .context(format_args!("{} has no main container", self.directory.label(id)))
        })
    }

    /// Keeps `health.now` between 0 and the maximum.
    pub fn set_health(&mut self, id: ActorId, health: Health) {
        let health = Health { now: health.now.clamp(Fixed::ZERO, health.max), ..health };
        let old = self.actors[id].health.replace(health);
        if old != Some(health) {
            crate::base::append(&mut self.undo, || Undo::Health(id, old));
            let change = health.now - old.map_or(Fixed::ZERO, |old| old.now);
            self.emit(Topic::Actors, id, || EventKind::HealthChanged {
                health: health.now,
                max_health: health.max,
                change,
            });
            self.changes.push(Change::Actor(id));
        }
    }

    pub fn set_balance(&mut self, id: ActorId, currency: &Name, balance: u64) {
        let old = self.actors[id].balance(currency);
        if old != balance {
            self.actors[id].write_balance(currency.clone(), balance);
            self.undo.push(Undo::Balance(id, currency.clone(), old));
            self.emit(Topic::Actors, id, || EventKind::WalletChanged {
                currency: currency.clone(),
                balance,
            });
            self.changes.push(Change::Actor(id));
        }
    }

    pub fn credit(&mut self, id: ActorId, currency: &Name, sum: u64) -> Result<()> {
        let balance = self.actors.find(id)?.balance(currency).saturating_add(sum);
        if balance > limits::COUNT {
            return Err(Error::limit("a balance", limits::COUNT));
        }
        self.set_balance(id, currency, balance);
        Ok(())
    }

    pub fn debit(&mut self, id: ActorId, currency: &Name, wanted: u64) -> Result<()> {
        let available = self.actors.find(id)?.balance(currency);
        let short = || Cause::CannotAfford { currency: currency.clone(), wanted, available };
        self.set_balance(id, currency, available.checked_sub(wanted).ok_or_else(short)?);
        Ok(())
    }

    /// The random stream of an actor, or of the economy. Draws are undone with the transaction.
    pub fn rng(&mut self, actor: Option<ActorId>) -> &mut Rng {
        let rng = match actor {
            Some(id) => &mut self.actors[id].rng,
            None => &mut self.rng,
        };
        self.undo.push(Undo::Rng(actor, *rng));
        rng
    }
}
