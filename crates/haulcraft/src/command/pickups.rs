//! Verbs, queries and the `expect` row of pickups and loot.

use serde::Deserialize;
use serde_json::json;

use super::catalog::selection;
use super::effects::check_item;
use super::{Findings, Json, Number, Outcome, Part, Question, Row, Verb};
use crate::base::{ActorId, ContainerId, Error, GroundId, Name, NameKind, PickupId, Ref, Result};
use crate::content::def::Amount;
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
    PickUp {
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
    Release {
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
    TouchPickup {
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
    AddLoot {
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

fn describe(economy: &Economy, pickup: PickupView<'_>) -> Json {
    let content = economy.content();
    let holds = pickup.holds().map(|(actor, done)| json!({ "actor": actor, "progress": done }));
    let fields = json!({
        "kind": pickup.kind(),
        "radius": pickup.radius(),
        "trigger": pickup.trigger(),
        "effect": pickup.effect(),
        "items": Json::from_iter(pickup.items().iter().map(|items| selection(content, items))),
        "loot": pickup.loot(),
        "gone": pickup.is_gone(),
        "inert": pickup.is_inert(),
        "respawns_in": pickup.respawns_in().map(|ticks| content.seconds(ticks)),
        "holds": Json::from_iter(holds),
    });
    economy.object_json(pickup.id(), pickup.at(), pickup.team(), fields)
}

fields! {
    /// `pickup`: one placed pickup's rules, whether it is `gone`, and who `holds` it.
    GetPickup {
        /// The pickup.
        pickup: Ref<PickupId>,
    }
}

impl Question for GetPickup {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(describe(economy, economy.pickup(economy.resolve(&self.pickup)?)?))
    }
}

fields! {
    /// `pickups`: a list of placed pickups.
    GetPickups {} optional {
        /// Only those that this actor could take from where it stands, nearest first.
        actor: Ref<ActorId>,
    }
}

impl Question for GetPickups {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let Some(actor) = &self.actor else {
            return Ok(economy.pickups().map(|pickup| describe(economy, pickup)).collect());
        };
        let near = economy.pickups_in_reach(economy.resolve(actor)?)?;
        near.into_iter().map(|id| Ok(describe(economy, economy.pickup(id)?))).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExpectPickup {
    pickup: Ref<PickupId>,
    gone: Option<bool>,
    respawns_in: Option<Number>,
    /// Of the hold that began first, or 0.
    progress: Option<Number>,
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
