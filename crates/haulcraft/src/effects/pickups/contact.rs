//! Who stands in which pickup.
//!
//! Every move is answered as it is committed, so who is inside a radius follows from positions
//! alone, and none of it is saved.

use super::Pickups;
use crate::base::{ActorId, Order, PickupId};
use crate::content::def::Trigger;
use crate::effects::Scope;
use crate::world::{Area, World};

impl Pickups {
    #[inline]
    pub(in crate::effects) fn is_watching(&self) -> bool {
        self.actors.is_some()
    }

    /// Cancels the holds that the actor has left, and fires the contacts that it has entered.
    pub(in crate::effects) fn actor_moved(&mut self, scope: &mut Scope<'_>, actor: ActorId) {
        let world = &mut scope.store.world;
        let was = self.actors.as_mut().and_then(|actors| actors.update(world, actor));
        let Some(at) = world.actors.get(actor).map(|actor| actor.at) else { return };
        for id in self.held_by(actor) {
            let pickup = &self.all[id];
            if pickup
                .holds
                .iter()
                .any(|hold| hold.actor == actor && !pickup.can_be_held(world, hold))
            {
                self.release(world, actor, id);
            }
        }
        let entered = self.index.covering(at, |id| {
            let pickup = &self.all[id];
            let ready = pickup.spec.trigger == Trigger::Contact && !pickup.is_gone;
            ready && !was.is_some_and(|was| pickup.area().contains(was))
        });
        for id in entered {
            self.contact(scope, actor, id);
        }
    }

    /// Offers a contact pickup to those who stand in it, oldest first, but for any in `except`.
    pub(super) fn offer(&mut self, scope: &mut Scope<'_>, id: PickupId, except: Option<Area>) {
        let pickup = &self.all[id];
        let (Some(actors), Trigger::Contact) = (&self.actors, pickup.spec.trigger) else { return };
        let mut inside = Vec::new();
        actors.index.each(pickup.area(), |entry| {
            if !except.is_some_and(|area| area.contains(entry.position(pickup.at.space))) {
                inside.push((entry.born, entry.value));
            }
        });
        inside.order();
        for (_, actor) in inside {
            self.contact(scope, actor, id);
        }
    }

    /// An earlier contact may have taken the pickup, or carried the actor away.
    fn contact(&mut self, scope: &mut Scope<'_>, actor: ActorId, id: PickupId) {
        let (pickup, state) = (&self.all[id], &scope.store.world.actors[actor]);
        if !pickup.is_gone && pickup.area().contains(state.at) && pickup.admits(state) {
            self.give_or_report(scope, actor, id);
        }
    }

    pub(in crate::effects) fn forget_actor(&mut self, world: &mut World, actor: ActorId) {
        self.place_actor(world, actor);
        for id in self.held_by(actor) {
            self.release(world, actor, id);
        }
    }

    /// Notes where an actor is, or that it is gone, and fires no contact.
    pub(in crate::effects) fn place_actor(&mut self, world: &World, actor: ActorId) {
        if let Some(actors) = &mut self.actors {
            actors.update(world, actor);
        }
    }

    /// The pickups that the actor could take from where it stands, nearest first.
    pub fn in_reach(&self, world: &World, actor: ActorId) -> Vec<PickupId> {
        let Some(actor) = world.actors.get(actor) else { return Vec::new() };
        self.index.covering(actor.at, |id| {
            let pickup = &self.all[id];
            !pickup.is_gone && !pickup.spec.is_inert && pickup.admits(actor)
        })
    }
}
