//! Verbs, queries and the `expect` row of actors.

use serde::Deserialize;

use super::PlacedAnswer;
use super::answer::ByName;
use super::{Findings, Number, Outcome, Part, Question, Row, Where};
use crate::base::{ActorId, ContainerId, Fixed, Name, Point, Ref, Result, Ticks};
use crate::content::Checker;
use crate::content::def::Table;
use crate::economy::Economy;
use crate::inventory::{ActorView, Store, Transaction};
use crate::world::CooldownKey;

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

answer! {
    /// A cooldown that is running. It is for one of `effect`, `group` and `recipe`.
    CooldownAnswer(economy: &Economy, key: &CooldownKey, ticks: Ticks) {
        /// How long it has to run.
        seconds_left: f64 = economy.content().seconds(ticks),
    } optional {
        /// The effect that it is for.
        effect: &Name = matches!(key, CooldownKey::Effect(_)).then_some(key.name()),
        /// The group that it is for.
        group: &Name = matches!(key, CooldownKey::Group(_)).then_some(key.name()),
        /// The recipe that it is for.
        recipe: &Name = matches!(key, CooldownKey::Recipe(_)).then_some(key.name()),
    }
}

answer! {
    /// An actor.
    ActorAnswer(economy: &Economy, actor: ActorView<'_>) {
        ..PlacedAnswer = PlacedAnswer::of(economy, actor.id().into(), actor.at(), actor.team()),
        /// Its handle.
        id: ActorId = actor.id(),
        /// Its health, unless it cannot be damaged.
        health: Option<Fixed> = actor.health(),
        /// The most that it can have.
        max_health: Option<Fixed> = actor.max_health(),
        /// Its level.
        level: u32 = actor.level(),
        /// Its tags.
        tags: &[Name] = actor.tags(),
        /// Its money, by currency.
        wallet: ByName<u64> = actor.wallet().collect(),
        /// Its containers, by name.
        containers: ByName<ContainerId> = actor.containers().iter().cloned().collect(),
        /// The container that pickups and crafts use, if any.
        main: Option<ContainerId> = actor.main().ok(),
        /// What it must wait for.
        cooldowns: Vec<CooldownAnswer> =
            actor.cooldowns().map(|(key, ticks)| CooldownAnswer::of(economy, key, ticks)).collect(),
    }
}

fields! {
    /// `actor`: one actor's place, health, wallet, containers and cooldowns.
    GetActor -> ActorAnswer {
        /// The actor.
        actor: Ref<ActorId>,
    }
}

impl Question for GetActor {
    fn answer(&self, economy: &Economy) -> Result<ActorAnswer> {
        Ok(ActorAnswer::of(economy, economy.actor(economy.resolve(&self.actor)?)?))
    }
}

fields! {
    /// `actors`: a list of every actor.
    GetActors -> Vec<ActorAnswer> {}
}

impl Question for GetActors {
    fn answer(&self, economy: &Economy) -> Result<Vec<ActorAnswer>> {
        Ok(economy.actors().map(|actor| ActorAnswer::of(economy, actor)).collect())
    }
}

described! {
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
            Some(wallet) if wallet.0.is_empty() => {
                for (currency, sum) in actor.wallet() {
                    findings.count(currency, &Some(0.into()), sum);
                }
            }
            Some(wallet) => {
                for (currency, sum) in &wallet.0 {
                    findings.count(currency, &Some(*sum), actor.balance(currency));
                }
            }
            None => {}
        }
        Ok(())
    }
}
