//! The stock that each order with a `within` counts, kept up to date as items move.
//!
//! It follows from the containers, the ground and the jobs, and is not saved.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::watch::Waiter;
use super::{Crafting, Order};
use crate::base::{
    BenchId, ContainerId, GroundId, ItemId, JobId, ObjectId, ObjectKind, Position, Team,
    length_from_f64,
};
use crate::inventory::{Audit, Store};
use crate::world::{Area, Change};

/// So many of one item, in a container, on the ground or under way in a job.
#[derive(Clone, Copy, PartialEq)]
struct Holding {
    at: Position,
    team: Team,
    count: u64,
}

/// An order that counts an item.
#[derive(Clone)]
struct Counter {
    bench: BenchId,
    born: u64,
    area: Area,
    team: Team,
    /// The order starts or stops as the stock comes to one of these, or falls under it.
    marks: [u128; 2],
    stock: u128,
}

impl Counter {
    fn share(&self, holding: Option<Holding>) -> u128 {
        match holding {
            Some(Holding { at, team, count }) if self.area.contains(at) && self.team.sees(team) => {
                count.into()
            }
            _ => 0,
        }
    }
}

#[derive(Clone, Default)]
struct Counted {
    holdings: FxHashMap<ObjectId, Holding>,
    /// Never empty.
    counters: Vec<Counter>,
}

#[derive(Clone, Default)]
pub(super) struct Census(FxHashMap<ItemId, Counted>);

impl Census {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The stock of an item that the order of that age counts.
    pub fn stock(&self, item: ItemId, order: u64) -> Option<u64> {
        let counter = self.0.get(&item)?.counters.iter().find(|counter| counter.born == order)?;
        Some(counter.stock.try_into().unwrap_or(u64::MAX))
    }
}

fn in_container(store: &Store, id: ContainerId, item: ItemId) -> Option<Holding> {
    let container = store.containers.get(id)?;
    let is_counted = match container.owner.map(ObjectId::kind) {
        None | Some(ObjectKind::Bench) => true,
        // A robot's containers are at its home. Its hat is worn, and is no stock.
        Some(ObjectKind::Robot) => container.spec.equip.is_empty(),
        _ => false,
    };
    let (at, team, count) = (container.at, container.team, container.slots.total(item));
    is_counted.then_some(Holding { at, team, count })
}

fn on_the_ground(store: &Store, id: GroundId, item: ItemId) -> Option<Holding> {
    let ground = store.ground.get(id).filter(|ground| ground.stack.item == item)?;
    Some(Holding { at: ground.at, team: ground.team, count: ground.stack.count })
}

impl Crafting {
    /// What a job's unfinished units make if every chance comes up.
    fn under_way(&self, store: &Store, id: JobId, item: ItemId) -> Option<Holding> {
        let job = self.jobs.get(id).filter(|job| !job.has_ended())?;
        let bench = self.benches.get(job.site.bench?)?;
        let outputs = &store.world.content[job.site.recipe].outputs;
        let each = outputs.iter().filter(|output| output.item == item).map(|output| output.count());
        let whole = each.fold(0, u64::saturating_add).saturating_mul(job.left());
        Some(Holding { at: bench.at, team: bench.team, count: job.terms.output.of(whole) })
    }

    fn holding(&self, store: &Store, holder: ObjectId, item: ItemId) -> Option<Holding> {
        let holding = match holder.kind() {
            ObjectKind::Container => in_container(store, holder.typed()?, item),
            ObjectKind::Job => self.under_way(store, holder.typed()?, item),
            _ => on_the_ground(store, holder.typed()?, item),
        };
        holding.filter(|holding| holding.count > 0)
    }

    fn all_holdings(&self, store: &Store, item: ItemId) -> FxHashMap<ObjectId, Holding> {
        let holders = (store.containers.handles().map(ObjectId::from))
            .chain(store.ground.handles().map(ObjectId::from))
            .chain(self.jobs.handles().map(ObjectId::from));
        holders.filter_map(|holder| Some((holder, self.holding(store, holder, item)?))).collect()
    }

    fn recount_item(&mut self, store: &Store, holder: ObjectId, item: ItemId) {
        if !self.census.0.contains_key(&item) {
            return;
        }
        let new = self.holding(store, holder, item);
        let Some(counted) = self.census.0.get_mut(&item) else { return };
        let old = match new {
            Some(new) => counted.holdings.insert(holder, new),
            None => counted.holdings.remove(&holder),
        };
        if old == new {
            return;
        }
        for counter in &mut counted.counters {
            let was = counter.stock;
            counter.stock = was - counter.share(old) + counter.share(new);
            if counter.marks.iter().any(|mark| (was >= *mark) != (counter.stock >= *mark)) {
                self.watch.wake(Waiter::Order(counter.born, counter.bench));
            }
        }
    }

    /// After anything about a container, a ground stack or a job may have changed.
    #[inline]
    pub(super) fn recount(&mut self, store: &Store, holder: impl Into<ObjectId>) {
        if !self.census.is_empty() {
            let holder = holder.into();
            for item in self.census.0.keys().copied().collect::<SmallVec<[_; 16]>>() {
                self.recount_item(store, holder, item);
            }
        }
    }

    pub(super) fn notice_stock(&mut self, store: &Store, change: Change) {
        match change {
            Change::Gained(id, item) | Change::Lost(id, item) => {
                self.recount_item(store, id.into(), item);
            }
            Change::Lifted(id, item, _) => self.recount_item(store, id.into(), item),
            Change::Ground(id) | Change::ClaimVoided(id, _) => self.recount(store, id),
            Change::Container(id) => self.recount(store, id),
            Change::Destroyed(id, _) if id.kind() == ObjectKind::Container => {
                self.recount(store, id)
            }
            _ => {}
        }
    }

    /// The item that an order counts and how, unless it counts only its bench's output.
    fn counter_of(&self, store: &Store, id: BenchId, order: &Order) -> Option<(ItemId, Counter)> {
        let (bench, terms) = (&self.benches[id], &order.terms);
        let area = Area { centre: bench.at, radius: length_from_f64(terms.within?.to_f64()) };
        let item = store.world.content.recipe(&terms.recipe).ok()?.outputs.first()?.item;
        let count = terms.count?;
        let marks = [count, terms.resume_at.map_or(count, |mark| mark + 1)].map(u128::from);
        Some((
            item,
            Counter { bench: id, born: order.born, area, team: bench.team, marks, stock: 0 },
        ))
    }

    /// After a bench was moved or destroyed, or its orders changed.
    pub(super) fn count_for(&mut self, store: &Store, id: BenchId) {
        for counted in self.census.0.values_mut() {
            counted.counters.retain(|counter| counter.bench != id);
        }
        let orders = self.benches.get(id).into_iter().flat_map(|bench| &bench.orders);
        let counters: Vec<_> =
            orders.filter_map(|order| self.counter_of(store, id, order)).collect();
        for (item, mut counter) in counters {
            let mut counted = self.census.0.remove(&item).unwrap_or_else(|| Counted {
                holdings: self.all_holdings(store, item),
                counters: Vec::new(),
            });
            counter.stock = counted.holdings.values().map(|each| counter.share(Some(*each))).sum();
            self.watch.wake(Waiter::Order(counter.born, id));
            counted.counters.push(counter);
            self.census.0.insert(item, counted);
        }
        self.census.0.retain(|_, counted| !counted.counters.is_empty());
    }

    pub(super) fn audit_census(&self, audit: &mut Audit<'_>) {
        for (item, Counted { holdings, counters }) in &self.census.0 {
            let is_summed = |counter: &Counter| {
                counter.stock == holdings.values().map(|each| counter.share(Some(*each))).sum()
            };
            let is_true = *holdings == self.all_holdings(audit.store, *item)
                && counters.iter().all(is_summed);
            audit.check(is_true, || format!("the stock of {item:?} that orders count is stale"));
        }
    }
}
