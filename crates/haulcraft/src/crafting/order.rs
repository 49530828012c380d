//! Stock orders, which start a job of one unit whenever stock is low.

use super::plan::{Coming, Plan};
use super::watch::{Signal, Signals, Waiter};
use super::{Craft, Crafting, Site, StockOrder};
use crate::base::{BenchId, Error, ErrorCode, ItemId, JobId, Phase, Result, Ticks, Timer, limits};
use crate::content::Selection;
use crate::inventory::Store;
use crate::world::{EventKind, Topic};

/// An order whose lines name more items than this waits for a gain of any item.
const FEW_ITEMS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub born: u64,
    /// The request for one unit.
    pub unit: Craft,
    pub terms: StockOrder,
    /// Its latest job, which may have ended or be gone.
    pub job: Option<JobId>,
    /// Each unit that it starts moves this a tick further into the future, and it may be no more
    /// than `limits::ORDER_BURST` ahead. That is what stops instant recipes from spinning.
    pub rested_at: Ticks,
    /// When it last started a unit, or else was placed.
    pub since: Ticks,
    /// Whether its last unit was refunded for a loan. It then starts none until its bench can run.
    pub has_yielded: bool,

    // The rest is for `posting`, and is not saved.
    /// Whether it has started a unit since its bench was last posted.
    pub(super) has_started: bool,
    /// Why it started nothing when it last tried.
    pub(super) outlook: Option<Outlook>,
}

/// Why an order has no unit under way.
#[derive(Clone, Debug)]
pub(super) enum Outlook {
    Stocked,
    /// It lacks inputs or tools, or a bench that can run, or only its moment to start.
    Lacking,
    /// For another reason, with the goods that a unit would make if that is known.
    Refused(Coming),
}

impl Order {
    pub fn new(born: u64, terms: StockOrder, job: Option<JobId>, rested_at: Ticks) -> Self {
        let (unit, since) = (Craft::of(&terms.recipe), 0);
        Self {
            born,
            unit,
            terms,
            job,
            rested_at,
            since,
            has_yielded: false,
            has_started: false,
            outlook: None,
        }
    }

    pub(super) fn waiter(&self, bench: BenchId) -> Waiter {
        Waiter::Order(self.born, bench)
    }

    pub(super) fn timer(&self, bench: BenchId) -> Timer {
        Timer { phase: Phase::Crafting, born: self.born, detail: 0, object: bench.into() }
    }

    /// The tick on which it may start a unit again, if that is not now.
    pub(super) fn resting_until(&self, now: Ticks) -> Option<Ticks> {
        Some((self.rested_at + 1).saturating_sub(limits::ORDER_BURST)).filter(|due| *due > now)
    }
}

/// Why an order starts nothing.
enum Idle {
    Stocked,
    Yielded,
    /// It will start one when it is next served.
    Due,
    Refused(Error),
}

fn lacks_items(error: &Error) -> bool {
    matches!(error.code(), ErrorCode::MissingItems | ErrorCode::MissingTool)
}

impl Crafting {
    /// Places, changes or ends the bench's order for one recipe. A unit under way is finished.
    pub fn keep(&mut self, store: &mut Store, id: BenchId, terms: StockOrder) -> Result<()> {
        let mut bench = self.benches.find(id)?.clone();
        let place = bench.orders.iter().position(|order| order.terms.recipe == terms.recipe);
        let (recipe, count) = (terms.recipe.clone(), terms.count);
        let waiter = match place {
            Some(place) if count == Some(0) => Some(bench.orders.remove(place).waiter(id)),
            None if count == Some(0) => store.world.content.recipe(&recipe).map(|_| None)?,
            _ => {
                self.check_order(store, id, &terms).map_err(|error| {
                    let bench = store.world.directory.label(id);
                    error.context(format_args!("cannot keep {recipe} at {bench}"))
                })?;
                let place = place.unwrap_or_else(|| {
                    let is_own =
                        |job: &JobId| self.jobs[*job].ordered && self.jobs[*job].recipe == recipe;
                    let job = self.jobs_of(id.into()).into_iter().find(is_own);
                    let order = Order::new(store.world.birth(), terms.clone(), job, 0);
                    bench.orders.push(Order { since: store.world.now, ..order });
                    bench.orders.len() - 1
                });
                bench.is_served |= terms.supply > 0;
                bench.orders[place].terms = terms;
                Some(bench.orders[place].waiter(id))
            }
        };
        self.benches[id] = bench;
        // The post may now depend on more than it did.
        self.watch.wake(Waiter::Post(self.benches[id].born, id));
        waiter.into_iter().for_each(|waiter| self.watch.wake(waiter));
        store.world.emit(Topic::Crafting, id, || EventKind::OrderChanged { recipe, count });
        Ok(())
    }

    pub(super) fn order_site(
        &self,
        store: &Store,
        bench: BenchId,
        terms: &StockOrder,
    ) -> Result<Site> {
        let recipe = store.world.content.recipe(&terms.recipe)?.id;
        let station = self.benches[bench].station.clone();
        Ok(Site { recipe, crafter: None, bench: Some(bench), station })
    }

    pub fn check_order(&self, store: &Store, id: BenchId, terms: &StockOrder) -> Result<()> {
        let site = self.order_site(store, id, terms)?;
        let scene = self.scene(store, &site);
        scene.check_station()?;
        scene.check_needs_no_crafter()?;
        if terms.count.is_some() && scene.recipe().outputs.is_empty() {
            return Err(Error::invalid("the recipe has no output to keep in stock"));
        }
        if terms.count > Some(limits::COUNT) {
            return Err(Error::limit("a count", limits::COUNT));
        }
        scene.sources(&Craft::anything())?;
        let output = self.benches[id].output.as_ref();
        output.map_or_else(|| scene.main("output"), |link| scene.find_link(link)).map(drop)
    }

    /// Starts the order's next unit, or waits for what it lacks.
    pub(super) fn serve(&mut self, store: &mut Store, id: BenchId, born: u64) {
        // An order may have ended, and its bench gone, since it was woken.
        let (now, Some(bench)) = (store.world.now, self.benches.get(id)) else { return };
        let Some(place) = bench.orders.iter().position(|order| order.born == born) else { return };
        let order = &bench.orders[place];
        if self.unit_under_way(order).is_some() {
            return;
        }
        if let Some(due) = order.resting_until(now) {
            store.world.schedule(due, order.timer(id));
            return self.set_outlook(id, place, None);
        }
        // An order for a recipe that the content has lost sleeps until a load brings it back.
        let Ok(site) = self.order_site(store, id, &order.terms) else { return };
        let (unit, previous) = (order.unit.clone(), order.job);
        let accepted = (self.check_stock(store, id, &site, order)).and_then(|()| {
            store.atomically(|store| self.accept(store, &site, &unit)).map_err(Idle::Refused)
        });
        match accepted {
            Ok(job) => {
                previous.into_iter().for_each(|previous| self.forget(store, previous));
                let order = &mut self.benches[id].orders[place];
                (order.job, order.rested_at) = (Some(job), order.rested_at.max(now) + 1);
                (order.since, order.has_yielded, order.has_started) = (now, false, true);
                self.jobs[job].ordered = true;
                self.set_outlook(id, place, None);
                self.enqueue(store, job);
            }
            Err(idle) => {
                let signals = self.order_signals(store, id, &site, &idle);
                self.watch.wait(Waiter::Order(born, id), signals);
                let outlook =
                    self.benches[id].is_posted.then(|| self.outlook_of(store, &site, &unit, &idle));
                self.set_outlook(id, place, outlook);
            }
        }
    }

    pub(super) fn unit_under_way(&self, order: &Order) -> Option<JobId> {
        order.job.filter(|job| self.jobs.get(*job).is_some_and(|job| !job.has_ended()))
    }

    fn set_outlook(&mut self, id: BenchId, place: usize, outlook: Option<Outlook>) {
        self.benches[id].orders[place].outlook = outlook;
        if self.benches[id].is_posted {
            self.review_post(id);
        }
    }

    /// Notes what `serve` would find, unless that is known, and listens for what would change it.
    /// Orders are served only as time moves on, and posts must be true between commands too.
    pub(super) fn look_out(&mut self, store: &Store, id: BenchId, place: usize) {
        let order = &self.benches[id].orders[place];
        let is_known = order.outlook.is_some() && self.watch.is_waiting(order.waiter(id));
        if is_known
            || self.unit_under_way(order).is_some()
            || order.resting_until(store.world.now).is_some()
        {
            return;
        }
        let Ok(site) = self.order_site(store, id, &order.terms) else { return };
        let checked = (self.check_stock(store, id, &site, order))
            .and_then(|()| self.check(store, &site, &order.unit).map_err(Idle::Refused));
        let idle = checked.err().unwrap_or(Idle::Due);
        let (outlook, waiter) =
            (self.outlook_of(store, &site, &order.unit, &idle), order.waiter(id));
        self.watch.wait(waiter, self.order_signals(store, id, &site, &idle));
        self.benches[id].orders[place].outlook = Some(outlook);
    }

    fn outlook_of(&self, store: &Store, site: &Site, unit: &Craft, idle: &Idle) -> Outlook {
        match idle {
            Idle::Stocked => Outlook::Stocked,
            Idle::Yielded | Idle::Due => Outlook::Lacking,
            Idle::Refused(error) if lacks_items(error) => Outlook::Lacking,
            Idle::Refused(_) => {
                let plan = Plan::new(self.scene(store, site), unit, Some(1));
                Outlook::Refused(
                    plan.and_then(|plan| Ok(plan.coming(&plan.stock(1)?))).unwrap_or_default(),
                )
            }
        }
    }

    fn check_stock(
        &self,
        store: &Store,
        id: BenchId,
        site: &Site,
        order: &Order,
    ) -> Result<(), Idle> {
        let scene = self.scene(store, site);
        let link = self.benches[id].output.as_ref();
        let output = link.map_or_else(|| scene.main("output"), |link| scene.find_link(link));
        let slots = &store.containers[output.map_err(Idle::Refused)?].slots;
        let stock = scene.recipe().outputs.first().map(|first| slots.total(first.item));
        match order.terms.count {
            Some(wanted) if stock.is_none_or(|stock| stock >= wanted) => Err(Idle::Stocked),
            _ if order.has_yielded && !self.benches[id].can_run(store, id) => Err(Idle::Yielded),
            _ => Ok(()),
        }
    }

    fn order_signals(&self, store: &Store, id: BenchId, site: &Site, idle: &Idle) -> Signals {
        let (bench, mut signals) = (&self.benches[id], Signals::default());
        signals.object(id);
        let [input, output] = [&bench.input, &bench.output].map(|link| {
            let found = bench.find(store, id, link.as_ref()?);
            signals.meaning(store, link.as_ref()?, &found);
            found.ok()
        });
        let recipe = &store.world.content[site.recipe];
        // Logistics must also hear of an order that becomes met while it waits for something else.
        if let (Some(output), Some(product)) = (output, recipe.outputs.first()) {
            signals.add(Signal::Item(output, product.item));
        }
        match idle {
            Idle::Stocked => {}
            Idle::Yielded => bench.wait_for_fuel(store, id, &mut signals),
            Idle::Refused(error) if lacks_items(error) => {
                let items = || recipe.lines().flat_map(Selection::items);
                // A gain inside an item may make that item one that a craft would take.
                let is_bag = |item: &ItemId| store.world.content[*item].container.is_some();
                let is_narrow = items().count() <= FEW_ITEMS && !items().any(is_bag);
                for input in input.into_iter() {
                    match is_narrow {
                        true => items().for_each(|item| signals.add(Signal::Arrived(input, *item))),
                        false => signals.add(Signal::Gained(input)),
                    }
                }
                if bench.is_served {
                    let asks_seams = self.seams.validators.names().next().is_some();
                    signals.add(if asks_seams { Signal::Seams } else { Signal::Routes });
                }
            }
            Idle::Refused(_) | Idle::Due => {
                signals.add(Signal::Seams);
                // Other inputs may leave other remainders, or free other room.
                input.into_iter().for_each(|id| signals.room(store, id, true));
                output.into_iter().for_each(|id| signals.room(store, id, false));
            }
        }
        signals
    }
}
