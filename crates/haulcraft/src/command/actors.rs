//! Verbs, queries and the `expect` row of actors.

use serde::Deserialize;
use serde_json::json;

use super::{Findings, Json, Number, Outcome, Part, Question, Row, Where};
use crate::base::{ActorId, Name, Point, Ref, Result};
use crate::content::Checker;
use crate::content::def::Table;
use crate::economy::Economy;
use crate::inventory::{ActorView, Store, Transaction};

pub(super) fn resolve(store: &Store, actor: &Ref<ActorId>) -> Result<ActorId> {
    match actor {
        Ref::Id(id) => Ok(*id),
        Ref::Name(name) => store.world.directory.find(name),
    }
}

fields! {
    /// `move_actor`: puts an actor, with its containers, somewhere else.
    MoveActor {
        /// The actor.
        actor: Ref<ActorId>,
        /// Where.
        to: Point,
    } optional {
        /// In which space; blank for the main one. Default: the one that it is in.
        space: Name,
    }
}

impl Part for MoveActor {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let actor = resolve(tx.store, &self.actor)?;
        let from = tx.actor(actor)?.at();
        let to = tx.store.world.position(Some(self.to), &self.space, from)?;
        tx.move_actor(actor, to).map(Into::into)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.point("to", Some(self.to));
    }
}

fields! {
    /// `set_health`: sets an actor's health, kept between 0 and its maximum.
    SetHealth {
        /// The actor.
        actor: Ref<ActorId>,
        /// Its health.
        health: f64,
    }
}

impl Part for SetHealth {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.set_health(resolve(tx.store, &self.actor)?, self.health).map(Into::into)
    }
}

fields! {
    /// `credit`: adds to an actor's wallet.
    Credit {
        /// The actor.
        actor: Ref<ActorId>,
        /// The currency.
        currency: Name,
        /// How much.
        amount: u64 = u64,
    }
}

impl Part for Credit {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.credit(resolve(tx.store, &self.actor)?, &self.currency, self.amount).map(Into::into)
    }
}

fields! {
    /// `debit`: takes from an actor's wallet.
    Debit {
        /// The actor.
        actor: Ref<ActorId>,
        /// The currency.
        currency: Name,
        /// How much.
        amount: u64 = u64,
    }
}

impl Part for Debit {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.debit(resolve(tx.store, &self.actor)?, &self.currency, self.amount).map(Into::into)
    }
}

fields! {
    /// `pay`: moves money from one wallet to another.
    Pay {
        /// Who pays.
        from: Ref<ActorId>,
        /// Who is paid.
        to: Ref<ActorId>,
        /// The currency.
        currency: Name,
        /// How much.
        amount: u64 = u64,
    }
}

impl Part for Pay {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let (from, to) = (resolve(tx.store, &self.from)?, resolve(tx.store, &self.to)?);
        tx.pay(from, to, &self.currency, self.amount).map(Into::into)
    }
}

fn describe(economy: &Economy, actor: ActorView<'_>) -> Json {
    let cooldowns = actor.cooldowns().map(|(key, ticks)| {
        let mut cooldown = json!(key);
        cooldown["seconds_left"] = economy.content().seconds(ticks).into();
        cooldown
    });
    let fields = json!({
        "health": actor.health(),
        "max_health": actor.max_health(),
        "level": actor.level(),
        "tags": actor.tags(),
        "wallet": Json::from_iter(actor.wallet().map(|(name, sum)| (name.as_str(), sum))),
        "containers":
            Json::from_iter(actor.containers().iter().map(|(name, id)| (name.as_str(), json!(id)))),
        "main": actor.main().ok(),
        "cooldowns": Json::from_iter(cooldowns),
    });
    economy.object_json(actor.id(), actor.at(), actor.team(), fields)
}

fields! {
    /// `actor`: one actor's place, health, wallet, containers and cooldowns.
    GetActor {
        /// The actor.
        actor: Ref<ActorId>,
    }
}

impl Question for GetActor {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(describe(economy, economy.actor(economy.resolve(&self.actor)?)?))
    }
}

fields! {
    /// `actors`: a list of every actor.
    GetActors {}
}

impl Question for GetActors {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(economy.actors().map(|actor| describe(economy, actor)).collect())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExpectActor {
    actor: Ref<ActorId>,
    health: Option<Number>,
    max_health: Option<Number>,
    shield: Option<Number>,
    level: Option<Number>,
    wallet: Option<Table<Number>>,
    at: Option<Where>,
    space: Option<Name>,
}

impl Row for ExpectActor {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let actor = economy.actor(economy.resolve(&self.actor)?)?;
        findings.number_if_any("health", &self.health, actor.health());
        findings.number_if_any("max_health", &self.max_health, actor.max_health());
        findings.number("shield", &self.shield, economy.shield(actor.id())?);
        findings.number("level", &self.level, actor.level());
        findings.position("at", &self.at, actor.at());
        let space = economy.space_name(actor.at().space()).cloned().unwrap_or_default();
        findings.equal("space", &self.space, space);
        match &self.wallet {
            Some(wallet) if wallet.0.is_empty() => actor
                .wallet()
                .for_each(|(currency, sum)| findings.count(currency, &Some(0.into()), sum)),
            Some(wallet) => wallet.0.iter().for_each(|(currency, sum)| {
                findings.count(currency, &Some(*sum), actor.balance(currency));
            }),
            None => {}
        }
        Ok(())
    }
}
