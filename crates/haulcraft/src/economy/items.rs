//! Containers, the ground and wallets.

use std::slice::from_ref;

use super::Economy;
use crate::base::{
    ActorId, ContainerId, Data, GroundId, Locate, Order, Position, Result, Stack, Ticks,
    length_from_f64,
};
use crate::content::{Select, Selection};
use crate::inventory::{
    ContainerView, GroundView, Ledger, Overflow, Slot, Spot, Store, Target, Transaction,
};
use crate::world::Area;

/// Gives `Economy` methods of `Transaction`, each as a transaction of its own.
macro_rules! as_transactions {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        #[doc = concat!("[`Transaction::", stringify!($name), "`], by itself.")]
        #[inline]
        pub fn $name(&mut self, $($argument: $kind),*) -> Result<$result> {
            let result = Transaction { store: &mut self.store }.$name($($argument),*);
            self.commit();
            result
        }
    )*};
}

impl Economy {
    /// Runs `change` as one transaction: if it returns an error, nothing of it remains, not even
    /// its events.
    pub fn transaction<T, E>(
        &mut self,
        change: impl FnOnce(&mut Transaction<'_>) -> Result<T, E>,
    ) -> Result<T, E> {
        let result = Transaction { store: &mut self.store }.transaction(change);
        self.commit();
        result
    }

    /// Runs `change`, takes all of it back, and returns what it returned: "would this work?"
    pub fn dry_run<T>(&mut self, change: impl FnOnce(&mut Transaction<'_>) -> T) -> T {
        let result = Transaction { store: &mut self.store }.dry_run(change);
        // A refused call changed nothing, but the timers that it set are left behind and must not
        // pile up.
        self.commit();
        result
    }

    /// [`Transaction::add`], by itself.
    #[inline]
    pub fn add(&mut self, to: ContainerId, what: impl Select) -> Result<()> {
        self.add_selected(to, &what.select(self.content())?)
    }

    fn add_selected(&mut self, to: ContainerId, what: &Selection) -> Result<()> {
        match what.only_item().and_then(|item| self.store.add_for_good(to, item, what.count)) {
            Some(change) => self.commit_only(change),
            None => self.the_long_way(|store| store.add(to, from_ref(what), false))?,
        }
        Ok(())
    }

    /// [`Transaction::remove`], by itself.
    #[inline]
    pub fn remove(&mut self, from: ContainerId, what: impl Select) -> Result<()> {
        self.remove_selected(from, &what.select(self.content())?)
    }

    fn remove_selected(&mut self, from: ContainerId, what: &Selection) -> Result<()> {
        match what.only_item().and_then(|item| self.store.remove_for_good(from, item, what.count)) {
            Some(change) => self.commit_only(change),
            None => self.the_long_way(|store| store.remove(&[from], from_ref(what), false))?,
        }
        Ok(())
    }

    /// Kept out of line, so that the short way needs few registers and little stack.
    #[inline(never)]
    fn the_long_way(&mut self, change: impl FnOnce(&mut Store) -> Result<u64>) -> Result<()> {
        self.call(|parts| change(parts.store)).map(drop)
    }

    as_transactions! {
        add_partial(to: ContainerId, what: impl Select) -> u64;
        remove_partial(from: ContainerId, what: impl Select) -> u64;
        move_items(from: ContainerId, to: ContainerId, what: impl Select) -> ();
        move_partial(from: ContainerId, to: ContainerId, what: impl Select) -> u64;
        take_all(from: ContainerId, to: ContainerId) -> u64;
        spawn(at: impl Locate, what: impl Select) -> Vec<GroundId>;
        move_stack(from: impl Into<Spot>, to: impl Into<Target>, count: Option<u64>) -> ();
        remove_stack(from: impl Into<Spot>, count: Option<u64>) -> ();
        quick_transfer(from: impl Into<Spot>, to: ContainerId) -> u64;
        split(from: Slot, count: u64) -> Slot;
        merge(from: impl Into<Spot>, onto: Slot) -> u64;
        swap(a: Slot, b: Slot) -> ();
        sort(container: ContainerId) -> ();
        resize(container: ContainerId, slots: u32, overflow: Overflow) -> ();
        set_durability(stack: impl Into<Spot>, durability: u32) -> ();
        set_data(stack: impl Into<Spot>, data: Data) -> ();
        credit(actor: ActorId, currency: &str, amount: u64) -> ();
        debit(actor: ActorId, currency: &str, amount: u64) -> ();
        pay(from: ActorId, to: ActorId, currency: &str, amount: u64) -> ();
        set_health(actor: ActorId, health: f64) -> ();
        move_actor(actor: ActorId, to: impl Locate) -> ();
    }

    /// A container, to read.
    #[inline]
    pub fn container(&self, id: ContainerId) -> Result<ContainerView<'_>> {
        self.store.view_container(id)
    }

    /// Every container: in the world, on actors, benches and robots, and inside items.
    pub fn containers(&self) -> impl Iterator<Item = ContainerView<'_>> {
        self.store.containers.handles().map(|id| ContainerView::new(&self.store, id))
    }

    /// The containers within `radius` of a position, nearest first: those that stand in the world
    /// or belong to a bench.
    pub fn containers_near(
        &self,
        centre: Position,
        radius: f64,
    ) -> impl Iterator<Item = ContainerView<'_>> {
        let mut near = Vec::new();
        self.store.depots.each(Area { centre, radius: length_from_f64(radius) }, |entry| {
            if !self.store.containers[entry.value.id].is_actors() {
                let distance = centre.squared(entry.position(centre.space));
                near.push((distance, entry.born, entry.value.id));
            }
        });
        near.order();
        near.into_iter().map(|(.., id)| ContainerView::new(&self.store, id))
    }

    /// How many that match are directly in these containers, each counted once. Any count in
    /// `what` is ignored.
    pub fn count_in(
        &self,
        containers: impl IntoIterator<Item = ContainerId>,
        what: impl Select,
    ) -> Result<u64> {
        let (selection, mut ids) = (what.select(self.content())?, Vec::from_iter(containers));
        ids.order();
        ids.dedup();
        let mut sum = 0_u64;
        for id in ids {
            sum = sum.saturating_add(self.container(id)?.count(&selection)?);
        }
        Ok(sum)
    }

    /// A stack on the ground, to read.
    pub fn ground_stack(&self, id: GroundId) -> Result<GroundView<'_>> {
        self.store.view_ground(id)
    }

    /// Every stack on the ground.
    pub fn ground(&self) -> impl Iterator<Item = GroundView<'_>> {
        self.store.ground.handles().filter_map(|id| self.store.view_ground(id).ok())
    }

    /// The stacks on the ground within `radius` of a position, nearest first.
    pub fn ground_near(
        &self,
        centre: Position,
        radius: f64,
    ) -> impl Iterator<Item = GroundView<'_>> {
        let mut near = Vec::new();
        self.store.lying.each(Area { centre, radius: length_from_f64(radius) }, |entry| {
            near.push((centre.squared(entry.position(centre.space)), entry.born, entry.value.id));
        });
        near.order();
        near.into_iter().filter_map(|(.., id)| self.store.view_ground(id).ok())
    }

    /// The ticks until a perishable stack spoils, if it stays where it was read from.
    pub fn spoils_in(&self, stack: &Stack) -> Option<Ticks> {
        self.store.spoils_at(stack).map(|due| due.saturating_sub(self.now()))
    }

    /// How many of each item exist, and why they entered and left.
    pub fn ledger(&self) -> &Ledger {
        &self.store.ledger
    }

    /// How many that match exist anywhere: in containers, on the ground, in cargo and in escrow.
    /// Any count in `what` is ignored.
    pub fn total(&self, what: impl Select) -> Result<u64> {
        let (content, store) = (self.content(), &self.store);
        let selection = what.select(content)?;
        if selection.is_by_item() {
            return Ok(selection
                .items()
                .iter()
                .map(|item| store.ledger.total(*item))
                .fold(0, u64::saturating_add));
        }
        let held = store
            .containers
            .iter()
            .map(|(_, container)| container.slots.count(content, &selection));
        let loose =
            store.ground.iter().map(|(_, ground)| &ground.stack).chain(self.crafting.escrow());
        let loose =
            loose.filter(|stack| selection.matches(content, stack)).map(|stack| stack.count);
        Ok(held.chain(loose).fold(0, u64::saturating_add))
    }
}
