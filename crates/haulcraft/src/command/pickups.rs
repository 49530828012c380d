//! Verbs, queries and the `expect` row of pickups and loot.

use serde::Deserialize;

use super::effects::check_item;
use super::{Findings, Number, Outcome, Part, Question, Row, Verb};
use super::{PlacedAnswer, SelectionAnswer};
use crate::base::{
    ActorId, ContainerId, Error, GroundId, Name, NameKind, PickupId, Ref, Result, Ticks,
};
use crate::content::def::Amount;
use crate::content::def::Trigger;
use crate::content::{Checker, Select};
use crate::economy::Economy;
use crate::effects::{PickupView, Taking};
use crate::inventory::Transaction;

impl From<Taking> for Outcome {
    fn from(taking: Taking) -> Self {
        match taking {
            Taking::Taken => Self::Done,
            Taking::HoldingUntil(tick) => Self::HoldingUntil(tick),
        }
    }
}

pub(super) fn check_loot(cx: &mut Checker<'_>, loot: &Name) {
    cx.at("loot", |cx| cx.named(NameKind::Loot, &cx.content.def.loot, loot));
}

fields! {
    /// `pick_up`: takes from the ground and gives the count, or takes or holds a placed pickup.
    PickUp -> Option<u64> {
        /// Who.
        actor: Ref<ActorId>,
    } optional {
        /// The actor's nearest ground stack of this, at any distance.
        item: Amount,
        /// Or this ground stack.
        stack: GroundId,
        /// Or this placed pickup.
        pickup: Ref<PickupId>,
    }
}

const ONE_THING: &str = "`pick_up` takes one of `item`, `stack` and `pickup`";

impl Verb for PickUp {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let actor = economy.resolve(&self.actor)?;
        match (&self.item, self.stack, &self.pickup) {
            (Some(item), None, None) => economy.pick_up(actor, item).map(Outcome::Count),
            (None, Some(stack), None) => economy.pick_up_stack(actor, stack).map(Outcome::Count),
            (None, None, Some(pickup)) => {
                economy.take_pickup(actor, economy.resolve(pickup)?).map(Into::into)
            }
            _ => Err(Error::invalid(ONE_THING)),
        }
    }

    fn check(&self, cx: &mut Checker<'_>) {
        let given = [self.item.is_some(), self.stack.is_some(), self.pickup.is_some()];
        cx.require(given.into_iter().filter(|given| *given).count() == 1, ONE_THING);
        check_item(cx, &self.item);
    }
}

fields! {
    /// `release`: lets go of a `hold` pickup, and gives whether the actor was holding it.
    Release -> bool {
        /// Who.
        actor: Ref<ActorId>,
    } optional {
        /// The pickup. Default: all that the actor is holding.
        pickup: Ref<PickupId>,
        /// Or a ground item, as for `pick_up`. Such a one is taken at once, so it is never held.
        item: Amount,
    }
}

impl Verb for Release {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let actor = economy.resolve(&self.actor)?;
        match (&self.pickup, &self.item) {
            (Some(pickup), None) => economy.release_pickup(actor, economy.resolve(pickup)?),
            (None, Some(item)) => item.select(economy.content()).map(|_| false),
            (None, None) => economy.release_pickup(actor, None),
            _ => Err(Error::invalid("`release` takes one of `item` and `pickup`")),
        }
        .map(Outcome::Accepted)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check_item(cx, &self.item);
    }
}

fields! {
    /// `touch_pickup`: takes or holds a pickup that the host's own physics says the actor touches.
    TouchPickup -> Option<Ticks> {
        /// Who.
        actor: Ref<ActorId>,
        /// The pickup.
        pickup: Ref<PickupId>,
    }
}

impl Verb for TouchPickup {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let (actor, pickup) = (economy.resolve(&self.actor)?, economy.resolve(&self.pickup)?);
        economy.touch_pickup(actor, pickup).map(Into::into)
    }
}

fields! {
    /// `add_loot`: rolls a loot table into a container, and gives the count.
    AddLoot -> u64 {
        /// The container.
        to: Ref<ContainerId>,
        /// The table.
        loot: Name,
    }
}

impl Part for AddLoot {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.add_loot(tx.store.resolve(&self.to)?, &self.loot).map(Outcome::Count)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check_loot(cx, &self.loot);
    }
}

answer! {
    /// An actor's hold on a pickup.
    HoldAnswer(actor: ActorId, progress: f64) {
        /// Who.
        actor: ActorId = actor,
        /// From 0 to 1.
        progress: f64 = progress,
    }
}

answer! {
    /// A placed pickup.
    PickupAnswer(economy: &Economy, pickup: PickupView<'_>) {
        ..PlacedAnswer = PlacedAnswer::of(economy, pickup.id().into(), pickup.at(), pickup.team()),
        /// Its handle.
        id: PickupId = pickup.id(),
        /// Its kind, if any.
        kind: Option<&Name> = pickup.kind(),
        /// Its reach.
        radius: f64 = pickup.radius(),
        /// What sets it off.
        trigger: Trigger = pickup.trigger(),
        /// The effect that it applies, if any.
        effect: Option<&Name> = pickup.effect(),
        /// The items that it gives.
        items: Vec<SelectionAnswer> = SelectionAnswer::all(economy.content(), pickup.items()),
        /// The loot table that it rolls, if any.
        loot: Option<&Name> = pickup.loot(),
        /// Whether it has been taken, and is not back.
        gone: bool = pickup.is_gone(),
        /// Whether the content no longer has what it needs.
        inert: bool = pickup.is_inert(),
        /// The seconds until it is back, if it is away for a time.
        respawns_in: Option<f64> = pickup.respawns_in().map(|ticks| economy.content().seconds(ticks)),
        /// Who is holding it.
        holds: Vec<HoldAnswer> =
            pickup.holds().map(|(actor, done)| HoldAnswer::of(actor, done)).collect(),
    }
}

fields! {
    /// `pickup`: one placed pickup's rules, whether it is `gone`, and who `holds` it.
    GetPickup -> PickupAnswer {
        /// The pickup.
        pickup: Ref<PickupId>,
    }
}

impl Question for GetPickup {
    fn answer(&self, economy: &Economy) -> Result<PickupAnswer> {
        Ok(PickupAnswer::of(economy, economy.pickup(economy.resolve(&self.pickup)?)?))
    }
}

fields! {
    /// `pickups`: a list of placed pickups.
    GetPickups -> Vec<PickupAnswer> {} optional {
        /// Only those that this actor could take from where it stands, nearest first.
        actor: Ref<ActorId>,
    }
}

impl Question for GetPickups {
    fn answer(&self, economy: &Economy) -> Result<Vec<PickupAnswer>> {
        let Some(actor) = &self.actor else {
            return Ok(economy.pickups().map(|pickup| PickupAnswer::of(economy, pickup)).collect());
        };
        let near = economy.pickups_in_reach(economy.resolve(actor)?)?;
        near.into_iter().map(|id| Ok(PickupAnswer::of(economy, economy.pickup(id)?))).collect()
    }
}

described! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    pub(crate) struct ExpectPickup {
        pickup: Ref<PickupId>,
        gone: Option<bool>,
        respawns_in: Option<Number>,
        /// Of the hold that began first, or 0.
        progress: Option<Number>,
    }
}

impl Row for ExpectPickup {
    fn compare(&self, economy: &mut Economy, findings: &mut Findings) -> Result<()> {
        let pickup = economy.pickup(economy.resolve(&self.pickup)?)?;
        findings.equal("gone", &self.gone, pickup.is_gone());
        let seconds = pickup.respawns_in().map(|ticks| economy.content().seconds(ticks));
        findings.number_if_any("respawns_in", &self.respawns_in, seconds);
        let progress = pickup.holds().next().map_or(0.0, |(_, done)| done);
        findings.number("progress", &self.progress, progress);
        Ok(())
    }
}
