//! Taking a placed pickup, holding it, and its return.

use super::{Hold, PickupState, Pickups};
use crate::base::{ActorId, Cause, Handle, PickupId, Result, Ticks};
use crate::content::def::Trigger;
use crate::effects::Scope;
use crate::effects::chain::Occasion;
use crate::effects::items::out_of_reach;
use crate::effects::kinds::share_a_tag;
use crate::world::{ActorState, EventKind, Topic, World};

/// What came of reaching for a placed pickup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Taking {
    /// The actor has it.
    Taken,
    /// The actor is holding it, and gets it on this tick unless it leaves or lets go.
    HoldingUntil(Ticks),
}

impl PickupState {
    /// Whether a hold can go on.
    pub fn can_be_held(&self, world: &World, hold: &Hold) -> bool {
        let actor = &world.actors[hold.actor];
        self.spec.trigger == Trigger::Hold
            && self.reaches(actor, hold.reported)
            && self.admits(actor)
    }

    /// Nothing reaches across spaces, even if the host has `reported` a touch.
    fn reaches(&self, actor: &ActorState, reported: bool) -> bool {
        self.area().contains(actor.at) || reported && actor.at.space == self.at.space
    }

    /// Whether the actor's team and tags let it take this.
    pub(super) fn admits(&self, actor: &ActorState) -> bool {
        let only = &self.spec.only;
        actor.team.sees(self.team) && (only.is_empty() || share_a_tag(&actor.tags, only))
    }
}

impl Pickups {
    /// Takes the pickup, or begins to hold it. With `reported`, the host vouches for the reach.
    pub fn take(
        &mut self,
        scope: &mut Scope<'_>,
        actor: ActorId,
        id: PickupId,
        reported: bool,
    ) -> Result<Taking> {
        let world = &mut scope.store.world;
        let (taker, pickup) = (world.actors.find(actor)?, self.all.find(id)?);
        let label = || world.directory.label(id);
        if pickup.spec.is_inert {
            let source = &pickup.spec.source;
            let kind = source.kind.clone().or(source.effect.clone()).unwrap_or_else(label);
            return Err(Cause::Inert { object: label(), kind }.into());
        } else if pickup.is_gone {
            return Err(Cause::Gone { what: label() }.into());
        } else if !pickup.reaches(taker, reported) {
            return Err(out_of_reach(world, id, taker.at, pickup.at));
        } else if !pickup.admits(taker) {
            let why = format!("{} is not for {}", label(), world.directory.label(actor));
            return Err(Cause::NotAllowed { why }.into());
        }
        if pickup.spec.trigger != Trigger::Hold || pickup.spec.hold == 0 {
            self.give(scope, actor, id)?;
            return Ok(Taking::Taken);
        }
        if let Some(hold) = pickup.holds.iter().find(|hold| hold.actor == actor) {
            return Ok(Taking::HoldingUntil(hold.until));
        }
        let (since, until) = (world.now, world.now + pickup.spec.hold);
        pickup.schedule(world, id, until);
        self.all[id].holds.push(Hold { actor, since, until, reported });
        self.holding.insert((actor, id));
        world.emit(Topic::Pickups, id, || EventKind::HoldStarted { actor, until });
        Ok(Taking::HoldingUntil(until))
    }

    fn give(&mut self, scope: &mut Scope<'_>, actor: ActorId, id: PickupId) -> Result<()> {
        let pickup = &self.all[id];
        let mut scope = Scope { stream: Some(pickup.rng), ..scope.reborrow() };
        scope.atomically(|scope| {
            let mut haul = pickup.spec.items.clone();
            if let Some(table) = &pickup.spec.loot {
                scope.book.loot.roll(table, scope.rng(None), &mut haul)?;
            }
            let chain =
                pickup.spec.effect.as_ref().map(|name| scope.book.chain(name)).transpose()?;
            let occasion = Occasion { pickup: Some(id), ..Occasion::new(Some(actor), None) };
            if let Some(chain) = chain {
                scope.admit(chain, &occasion)?;
                scope.run(chain, &occasion)?;
            }
            scope.hand_over(actor, (id, pickup.at), &haul)
        })?;
        let (world, pickup) = (&mut scope.store.world, &mut self.all[id]);
        pickup.rng = scope.stream.unwrap_or(pickup.rng);
        let back_at = pickup.spec.respawn.map(|ticks| world.now + ticks);
        world.emit(Topic::Pickups, id, || EventKind::PickupTaken { actor, back_at });
        if back_at == Some(world.now) {
            world.emit(Topic::Pickups, id, || EventKind::PickupRespawned);
            return Ok(());
        }
        (pickup.is_gone, pickup.back_at) = (true, back_at);
        back_at.inspect(|due| pickup.schedule(world, id, *due));
        self.cancel_holds(world, id);
        Ok(())
    }

    /// A refusal here has no caller to go to, so it is an event.
    pub(super) fn give_or_report(&mut self, scope: &mut Scope<'_>, actor: ActorId, id: PickupId) {
        if let Err(error) = self.give(scope, actor, id) {
            scope.store.world.emit(Topic::Pickups, id, || EventKind::PickupRefused {
                actor,
                reason: error.code(),
                message: error.to_string(),
            });
        }
    }

    pub(in crate::effects) fn fire(&mut self, scope: &mut Scope<'_>, id: PickupId) {
        let Some(pickup) = self.all.get_mut(id) else { return };
        let now = scope.store.world.now;
        if pickup.back_at.is_some_and(|due| due <= now) {
            (pickup.is_gone, pickup.back_at) = (false, None);
            scope.store.world.emit(Topic::Pickups, id, || EventKind::PickupRespawned);
            self.offer(scope, id, None);
        }
        while let Some(&Hold { actor, .. }) = self.all[id].holds.iter().find(|h| h.until <= now) {
            self.forget_hold(actor, id);
            self.give_or_report(scope, actor, id);
        }
    }

    /// The pickups that the actor is holding.
    pub fn held_by(&self, actor: ActorId) -> Vec<PickupId> {
        let from = self.holding.range((actor, PickupId::from_parts(0, 0))..);
        from.take_while(|(holder, _)| *holder == actor).map(|(_, id)| *id).collect()
    }

    fn forget_hold(&mut self, actor: ActorId, id: PickupId) -> bool {
        self.all[id].holds.retain(|hold| hold.actor != actor);
        self.holding.remove(&(actor, id))
    }

    /// Cancels a hold, and says whether there was one.
    pub fn release(&mut self, world: &mut World, actor: ActorId, id: PickupId) -> bool {
        let was_holding = self.forget_hold(actor, id);
        if was_holding {
            world.emit(Topic::Pickups, id, || EventKind::HoldCancelled { actor });
        }
        was_holding
    }

    pub(super) fn cancel_holds(&mut self, world: &mut World, id: PickupId) {
        for hold in std::mem::take(&mut self.all[id].holds) {
            self.release(world, hold.actor, id);
        }
    }
}
