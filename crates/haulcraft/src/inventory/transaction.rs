//! The public face of a transaction.

use super::{ActorView, ContainerView, Direction, GroundView, Overflow, Slot, Spot, Store, Target};
use crate::base::{
    ActorId, ContainerId, Data, Error, GroundId, Locate, Name, ObjectId, Position, Result, Team,
    Ticks, Value,
};
use crate::content::def::{GroundDef, listed};
use crate::content::{Content, Select};
use crate::world::events::Reason;

/// Changes to containers, the ground, wallets and health that all happen or none does.
///
/// Each method is itself all or nothing, so a refusal can be caught and something else tried.
/// Every way into a container obeys the same rules, and is refused by the first that it breaks:
/// `not_accepted`, `over_limit`, `too_heavy`, `no_space`. A handle whose object is gone is
/// `stale_handle`, and a name that the content lacks is `unknown_item`.
///
/// [`Economy`](crate::Economy) has each of these changes as a method too.
pub struct Transaction<'a> {
    pub(crate) store: &'a mut Store,
}

crate::base::debug_by_getters!(Transaction: now);

impl Store {
    /// Brings new items onto the ground, and returns the stacks that hold them.
    pub fn spawn_ground(&mut self, def: &GroundDef) -> Result<Vec<GroundId>> {
        let at = self.world.position(def.at, &def.space, Position::default())?;
        let team = self.world.team(&def.team, Team::NONE);
        let mut stacks = Vec::new();
        for amount in listed(&def.items) {
            let stack = self.mint(&amount.select(&self.world.content)?, Reason::Added)?;
            stacks.extend(self.lay_as(stack, at.into(), |ground| ground.team = team));
        }
        Ok(stacks)
    }
}

impl Transaction<'_> {
    /// Runs a transaction inside this one. If it fails, only its own changes are taken back.
    pub fn transaction<T, E>(
        &mut self,
        change: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.store.atomically(|store| change(&mut Transaction { store }))
    }

    /// Runs `change`, takes all of it back, and returns what it returned.
    pub fn dry_run<T>(&mut self, change: impl FnOnce(&mut Transaction<'_>) -> T) -> T {
        self.store.dry_run(|store| change(&mut Transaction { store }))
    }

    /// The content.
    pub fn content(&self) -> &Content {
        &self.store.world.content
    }

    /// The present tick.
    pub fn now(&self) -> Ticks {
        self.store.world.now
    }

    /// A container, as it is so far.
    pub fn container(&self, id: ContainerId) -> Result<ContainerView<'_>> {
        self.store.view_container(id)
    }

    /// An actor, as it is so far.
    pub fn actor(&self, id: ActorId) -> Result<ActorView<'_>> {
        self.store.view_actor(id)
    }

    /// A ground stack, as it is so far.
    pub fn ground_stack(&self, id: GroundId) -> Result<GroundView<'_>> {
        self.store.view_ground(id)
    }

    /// The saved values of an object, or with `None` of the economy.
    pub fn vars(&self, owner: impl Into<Option<ObjectId>>) -> &Data {
        self.store.world.vars(owner.into())
    }

    /// Brings new items into a container: tops up equal stacks, then fills the lowest empty slots.
    #[inline]
    pub fn add(&mut self, to: ContainerId, what: impl Select) -> Result<()> {
        let what = what.select(self.content())?;
        if let Some(item) = what.only_item()
            && self.store.put_plain(to, item, what.count).is_some()
        {
            self.store.book(item, Direction::In, Reason::Added, what.count);
            return Ok(());
        }
        self.store.atomically(|store| store.add(to, &[what], false).map(drop))
    }

    /// Adds as many as fit, even none, and says how many.
    pub fn add_partial(&mut self, to: ContainerId, what: impl Select) -> Result<u64> {
        let items = [what.select(self.content())?];
        self.store.atomically(|store| store.add(to, &items, true))
    }

    /// Takes items out of the economy, lowest slots first; too few is `missing_items`. What a
    /// removed item contained falls to the ground.
    #[inline]
    pub fn remove(&mut self, from: ContainerId, what: impl Select) -> Result<()> {
        let what = what.select(self.content())?;
        if let Some(item) = what.only_item()
            && self.store.take_plain(from, item, what.count).is_some()
        {
            self.store.book(item, Direction::Out, Reason::Removed, what.count);
            return Ok(());
        }
        self.store.atomically(|store| store.remove(&[from], &[what], false).map(drop))
    }

    /// Removes as many as are there, even none, and says how many.
    pub fn remove_partial(&mut self, from: ContainerId, what: impl Select) -> Result<u64> {
        let items = [what.select(self.content())?];
        self.store.atomically(|store| store.remove(&[from], &items, true))
    }

    /// Moves items from one container to another, lowest slots first.
    pub fn move_items(
        &mut self,
        from: ContainerId,
        to: ContainerId,
        what: impl Select,
    ) -> Result<()> {
        let items = [what.select(self.content())?];
        self.store.atomically(|store| store.transfer(&[from], to, &items).map(drop))
    }

    /// Moves as many as are there and fit, even none, and says how many.
    pub fn move_partial(
        &mut self,
        from: ContainerId,
        to: ContainerId,
        what: impl Select,
    ) -> Result<u64> {
        let items = [what.select(self.content())?];
        self.store.atomically(|store| store.transfer_some(&[from], to, &items))
    }

    /// Moves all that fits from one container to another, and says how many items that was.
    pub fn take_all(&mut self, from: ContainerId, to: ContainerId) -> Result<u64> {
        self.store.open(to)?;
        let slots: Vec<_> = self.store.open(from)?.slots.iter().map(|(slot, _)| slot).collect();
        self.store.atomically(|store| {
            slots.into_iter().map(|slot| store.transfer_slot(from, slot, to, u64::MAX)).sum()
        })
    }

    /// Brings new items onto the ground, and returns the stacks that hold them.
    pub fn spawn(&mut self, at: impl Locate, what: impl Select) -> Result<Vec<GroundId>> {
        let at = at.locate()?;
        self.store.world.check_position(at)?;
        let stack = self.store.mint(&what.select(self.content())?, Reason::Added)?;
        Ok(self.store.lay_as(stack, at.into(), |_| {}).into_vec())
    }

    /// Moves `count` of one stack, or with `None` all of it: to a slot, a place in a grid, a
    /// container or the ground.
    pub fn move_stack(
        &mut self,
        from: impl Into<Spot>,
        to: impl Into<Target>,
        count: Option<u64>,
    ) -> Result<()> {
        self.store.atomically(|store| store.move_stack(from.into(), to.into(), count))
    }

    /// Takes `count` of one stack, or with `None` all of it, out of the economy.
    pub fn remove_stack(&mut self, from: impl Into<Spot>, count: Option<u64>) -> Result<()> {
        let (stack, place) = self.store.take_spot(from.into(), count)?;
        self.store.discard(stack, Reason::Removed, place);
        Ok(())
    }

    /// Moves as many of one stack as fit into a container, and says how many. If none does, the
    /// refusal says why.
    pub fn quick_transfer(&mut self, from: impl Into<Spot>, to: ContainerId) -> Result<u64> {
        self.store.atomically(|store| store.quick_transfer(from.into(), to))
    }

    /// Moves `count` of a stack into the first empty slot of its container, and returns that.
    pub fn split(&mut self, from: Slot, count: u64) -> Result<Slot> {
        self.store.atomically(|store| store.split(from, count))
    }

    /// Moves as many of a stack as fit onto an equal one, and says how many.
    pub fn merge(&mut self, from: impl Into<Spot>, onto: Slot) -> Result<u64> {
        self.store.atomically(|store| store.merge(from.into(), onto))
    }

    /// Exchanges two slots, either of which may be empty.
    pub fn swap(&mut self, a: Slot, b: Slot) -> Result<()> {
        self.store.atomically(|store| store.swap(a, b))
    }

    /// Merges equal stacks and orders them by item name, in a grid largest first. If that order
    /// would not fit, or the slots are for equipment, nothing moves.
    pub fn sort(&mut self, container: ContainerId) -> Result<()> {
        self.store.atomically(|store| store.sort(container))
    }

    /// Changes the number of slots. Shrinking packs the stacks towards slot 0.
    pub fn resize(&mut self, container: ContainerId, slots: u32, overflow: Overflow) -> Result<()> {
        self.store.atomically(|store| store.resize(container, slots, overflow))
    }

    /// Sets the durability of a whole stack. At 0 it breaks.
    pub fn set_durability(&mut self, stack: impl Into<Spot>, durability: u32) -> Result<()> {
        self.store.atomically(|store| store.set_durability(stack.into(), durability))
    }

    /// Replaces the data of a whole stack.
    pub fn set_data(&mut self, stack: impl Into<Spot>, data: Data) -> Result<()> {
        data.values().try_for_each(Value::check)?;
        self.store.atomically(|store| {
            store.edit_stack(stack.into(), |stack| stack.edit(|extra| extra.data = data))
        })
    }

    /// Adds to an actor's wallet.
    pub fn credit(&mut self, actor: ActorId, currency: &str, amount: u64) -> Result<()> {
        self.store.world.credit(actor, &Name::new(currency), amount)
    }

    /// Takes from an actor's wallet; too little is `cannot_afford`.
    pub fn debit(&mut self, actor: ActorId, currency: &str, amount: u64) -> Result<()> {
        self.store.world.debit(actor, &Name::new(currency), amount)
    }

    /// Moves money from one wallet to another.
    pub fn pay(&mut self, from: ActorId, to: ActorId, currency: &str, amount: u64) -> Result<()> {
        self.transaction(|tx| {
            tx.debit(from, currency, amount).and_then(|()| tx.credit(to, currency, amount))
        })
    }

    /// Sets an actor's health, kept between 0 and its maximum. One without any is
    /// `not_damageable`.
    pub fn set_health(&mut self, actor: ActorId, health: f64) -> Result<()> {
        self.store.set_health(actor, health)
    }

    /// Puts an actor, with its containers, somewhere else.
    pub fn move_actor(&mut self, actor: ActorId, to: impl Locate) -> Result<()> {
        self.store.move_actor(actor, to.locate()?)
    }

    /// Sets a saved value of an actor or a container, or with `None` of the economy.
    pub fn set_var(
        &mut self,
        owner: impl Into<Option<ObjectId>>,
        key: &str,
        value: impl Into<Value>,
    ) -> Result<()> {
        self.write_var(owner.into(), key, Some(value.into()))
    }

    /// Removes a value that [`set_var`](Self::set_var) saved, if it is there.
    pub fn remove_var(&mut self, owner: impl Into<Option<ObjectId>>, key: &str) -> Result<()> {
        self.write_var(owner.into(), key, None)
    }

    fn write_var(
        &mut self,
        owner: Option<ObjectId>,
        key: &str,
        value: Option<Value>,
    ) -> Result<()> {
        match owner.map(|object| (object, self.store.has(object))) {
            Some((object, Some(false))) => Err(crate::base::Cause::StaleHandle { object }.into()),
            Some((object, None)) => {
                Err(Error::invalid(format!("a transaction cannot reach {object}")))
            }
            _ => self.store.world.set_var(owner, key, value),
        }
    }
}
