//! Placed pickups, picking up from the ground, and loot.

use super::Economy;
use crate::base::{ActorId, Cause, ContainerId, GroundId, Locate, PickupId, Result};
use crate::content::Select;
use crate::content::def::Pickup;
use crate::effects::{PickupView, Taking};

impl Economy {
    /// Picks up the actor's nearest ground stack of an item, at any distance in its space, as
    /// [`pick_up_stack`](Self::pick_up_stack) does. Any count in `item` is ignored.
    pub fn pick_up(&mut self, actor: ActorId, item: impl Select) -> Result<u64> {
        self.pick_up_stack(actor, self.nearest_stack(actor, item)?)
    }

    /// The nearest such stack that the actor's team can see, at any distance in its space.
    pub(crate) fn nearest_stack(&self, actor: ActorId, item: impl Select) -> Result<GroundId> {
        let (actor, content) = (self.store.world.actors.find(actor)?, self.content());
        let item = item.select(content)?;
        let found = self.store.nearest_ground(actor.at, |ground| {
            actor.team.sees(ground.team) && item.matches(content, &ground.stack)
        });
        found.ok_or_else(|| Cause::Gone { what: item.label(content) }.into())
    }

    /// Takes what fits of a ground stack into the actor's main container, and says how many. An
    /// item with `on_pickup` is applied instead, one by one until a refusal. The rest stays.
    ///
    /// # Errors
    /// `gone`, `out_of_reach` across spaces, or why not even one could be taken.
    pub fn pick_up_stack(&mut self, actor: ActorId, stack: GroundId) -> Result<u64> {
        self.affect(|scope| scope.pick_up(actor, stack))
    }

    /// Places a pickup. An actor who already stands in a `contact` one takes it.
    pub fn spawn_pickup(&mut self, pickup: Pickup) -> Result<PickupId> {
        self.call(|parts| {
            let (pickups, mut scope) = parts.effects.split(parts.store);
            pickups.create(&mut scope, &pickup)
        })
    }

    /// Changes the fields that `changes` gives. A pickup that is gone stays so until its time.
    pub fn configure_pickup(&mut self, id: PickupId, changes: Pickup) -> Result<()> {
        self.call(|parts| {
            let (pickups, mut scope) = parts.effects.split(parts.store);
            pickups.configure(&mut scope, id, &changes)
        })
    }

    /// Takes a placed pickup, or begins to hold a `hold` one. Holding it again changes nothing.
    ///
    /// # Errors
    /// `gone`, `out_of_reach`, `not_allowed` for the wrong team or tags, or the refusal of its
    /// effect or items. A refused pickup stays.
    pub fn take_pickup(&mut self, actor: ActorId, pickup: PickupId) -> Result<Taking> {
        self.reach_for(actor, pickup, false)
    }

    /// Like [`take_pickup`](Self::take_pickup), for a host whose own physics says that the two
    /// touch: distance is not checked, and only a release cancels a hold.
    pub fn touch_pickup(&mut self, actor: ActorId, pickup: PickupId) -> Result<Taking> {
        self.reach_for(actor, pickup, true)
    }

    fn reach_for(&mut self, actor: ActorId, pickup: PickupId, reported: bool) -> Result<Taking> {
        self.call(|parts| {
            let (pickups, mut scope) = parts.effects.split(parts.store);
            pickups.take(&mut scope, actor, pickup, reported)
        })
    }

    /// Lets go of a `hold` pickup, or with `None` of all, and says whether the actor was holding
    /// any.
    pub fn release_pickup(
        &mut self,
        actor: ActorId,
        pickup: impl Into<Option<PickupId>>,
    ) -> Result<bool> {
        let (world, pickups) = (&mut self.store.world, &mut self.effects.pickups);
        world.actors.find(actor)?;
        let held = match pickup.into() {
            Some(pickup) => pickups.all.find(pickup).map(|_| vec![pickup])?,
            None => pickups.held_by(actor),
        };
        Ok(held.into_iter().filter(|pickup| pickups.release(world, actor, *pickup)).count() > 0)
    }

    /// A placed pickup, to read.
    pub fn pickup(&self, id: PickupId) -> Result<PickupView<'_>> {
        self.effects.pickups.view(&self.store, id)
    }

    /// Every placed pickup, those that are gone included.
    pub fn pickups(&self) -> impl Iterator<Item = PickupView<'_>> {
        self.effects.pickups.all.handles().filter_map(|id| self.pickup(id).ok())
    }

    /// The pickups that an actor could take from where it stands, nearest first: what to prompt.
    pub fn pickups_in_reach(&self, actor: ActorId) -> Result<Vec<PickupId>> {
        self.store.world.actors.find(actor)?;
        Ok(self.effects.pickups.in_reach(&self.store.world, actor))
    }

    /// [`Transaction::add_loot`](crate::Transaction::add_loot), by itself.
    pub fn add_loot(&mut self, to: ContainerId, loot: &str) -> Result<u64> {
        self.transaction(|tx| tx.add_loot(to, loot))
    }

    /// [`Transaction::spawn_loot`](crate::Transaction::spawn_loot), by itself.
    pub fn spawn_loot(&mut self, at: impl Locate, loot: &str) -> Result<Vec<GroundId>> {
        self.transaction(|tx| tx.spawn_loot(at, loot))
    }
}
