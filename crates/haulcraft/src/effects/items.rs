//! Using items, and picking them up from the ground.

use super::Scope;
use super::chain::Occasion;
use crate::base::{ActorId, Cause, Error, Fixed, GroundId, ObjectId, PickupId, Position};
use crate::base::{Result, limits};
use crate::content::Selection;
use crate::inventory::{Slot, Spot};
use crate::world::events::Reason;
use crate::world::{EventKind, Topic, World};

pub(super) fn out_of_reach(
    world: &World,
    what: impl Into<ObjectId>,
    from: Position,
    to: Position,
) -> Error {
    let distance = from.distance(to).and_then(Fixed::from_f64);
    Cause::OutOfReach { what: world.directory.label(what), distance }.into()
}

impl Scope<'_> {
    /// The lowest slot with such an item in the actor's main container, else in its others.
    pub fn slot_with(&self, actor: ActorId, item: &Selection) -> Result<Slot> {
        let (store, world) = (&*self.store, &self.store.world);
        world.actors.find(actor)?;
        let parts = &world.directory.of(actor).parts;
        let main = world.actors[actor].main.as_deref().unwrap_or("backpack");
        let others = parts.iter().map(|(_, id)| *id);
        let found = world.directory.part(actor, main).into_iter().chain(others).find_map(|id| {
            let (slot, _) = store.containers[id].slots.matching(&world.content, item).next()?;
            Some(id.slot(slot))
        });
        found.ok_or_else(|| {
            Cause::MissingItems { item: item.label(&world.content), wanted: 1, available: 0 }.into()
        })
    }

    /// Spends one of the slot's item and applies its `on_use`.
    pub fn use_slot(&mut self, user: ActorId, slot: Slot, target: Option<ActorId>) -> Result<()> {
        let world = &self.store.world;
        let from = world.actors.find(user)?.at;
        if let Some(target) = target
            && let to = world.actors.find(target)?.at
            && to.space != from.space
        {
            return Err(out_of_reach(world, target, from, to));
        }
        let stack = self.store.peek(slot.into())?;
        let item = &world.content[stack.item];
        let (Some(effect), None) = (&item.on_use, stack.robot()) else {
            let refusal = crate::base::Error::from(Cause::NotUsable { item: item.name.clone() });
            return Err(match item.on_use {
                Some(_) => refusal.worded(format!("that {} is a robot: deploy it", item.name)),
                None => refusal.worded(format!("{} has no `on_use` effect", item.name)),
            });
        };
        let chain = self.book.chain(effect)?;
        let mut occasion = Occasion { slot: Some(slot), ..Occasion::new(Some(user), target) };
        self.admit(chain, &occasion)?;
        self.store.world.emit(Topic::Effects, user, || EventKind::ItemUsed { item: stack.item });
        self.spend(slot.into(), &mut occasion)?;
        self.run(chain, &occasion)
    }

    /// The item goes before its chain runs, so that a gift can take the room that it leaves.
    fn spend(&mut self, from: Spot, occasion: &mut Occasion) -> Result<()> {
        let (stack, place) = self.store.take_spot(from, Some(1))?;
        occasion.item = Some(stack.clone());
        self.store.discard(stack, Reason::Consumed, place);
        Ok(())
    }

    /// Takes what fits of a ground stack, or applies as many as are not refused. Says how many;
    /// if none, the error says why.
    pub fn pick_up(&mut self, actor: ActorId, id: GroundId) -> Result<u64> {
        let from = self.store.world.actors.find(actor)?.at;
        let item = self.store.peek(id.into())?.item;
        let at = self.store.ground[id].at;
        if at.space != from.space {
            return Err(out_of_reach(&self.store.world, id, from, at));
        }
        let count = if self.store.world.content[item].on_pickup.is_some() {
            self.one_by_one(self.store.ground[id].stack.count, |scope| scope.absorb(actor, id))?
        } else {
            let main = self.store.world.main_container(actor)?;
            self.store.quick_transfer(id.into(), main)?
        };
        self.store.world.emit(Topic::Pickups, actor, || EventKind::PickedUp { item, count, at });
        Ok(count)
    }

    fn absorb(&mut self, actor: ActorId, id: GroundId) -> Result<()> {
        let item = self.store.peek(id.into())?.item;
        let effect = self.store.world.content[item].on_pickup.as_deref().unwrap_or_default();
        let chain = self.book.chain(effect)?;
        let mut occasion = Occasion::new(Some(actor), None);
        self.admit(chain, &occasion)?;
        self.spend(id.into(), &mut occasion)?;
        self.run(chain, &occasion)
    }

    /// Repeats `once` until it is refused, and says how often it worked. Only a refusal of the
    /// first is an error.
    fn one_by_one(&mut self, most: u64, once: impl Fn(&mut Self) -> Result<()>) -> Result<u64> {
        let most = most.min(limits::EFFECT_STEPS);
        for done in 0..most {
            if let Err(error) = self.atomically(&once) {
                return if done == 0 { Err(error) } else { Ok(done) };
            }
        }
        Ok(most)
    }

    /// Hands over a placed pickup's items: all that are stored must fit, and those with
    /// `on_pickup` are applied as from the ground, where the rest of them then falls.
    pub(super) fn hand_over(
        &mut self,
        actor: ActorId,
        (pickup, at): (PickupId, Position),
        items: &[Selection],
    ) -> Result<()> {
        let content = self.store.world.content.clone();
        let effect_of = |items: &Selection| content[items.items()[0]].on_pickup.as_ref();
        let stored = items.iter().filter(|items| effect_of(items).is_none());
        let stored: super::loot::Haul = stored.cloned().collect();
        if !stored.is_empty() {
            let main = self.store.world.main_container(actor)?;
            self.store.add(main, &stored, false)?;
        }
        let (mut any, mut refusal) = (!stored.is_empty(), None);
        for (items, effect) in items.iter().filter_map(|items| Some((items, effect_of(items)?))) {
            let chain = self.book.chain(effect)?;
            let stack = self.store.mint(items, Reason::Added)?;
            let (item, pickup) = (Some(stack.with_count(1)), Some(pickup));
            let occasion = Occasion { item, pickup, ..Occasion::new(Some(actor), None) };
            let applied = self.one_by_one(stack.count, |scope| {
                scope.admit(chain, &occasion)?;
                scope.store.discard(stack.with_count(1), Reason::Consumed, at);
                scope.run(chain, &occasion)
            });
            let count = applied.map_err(|error| refusal.get_or_insert(error)).unwrap_or(0);
            any |= count > 0;
            self.store.lay(stack.with_count(stack.count - count), at);
        }
        match refusal {
            Some(refusal) if !any => Err(refusal),
            _ => Ok(()),
        }
    }
}
