//! Stock orders, which start a job of one unit whenever stock is low.

use std::sync::Arc;

use super::plan::{Coming, Plan};
use super::watch::{Signal, Signals, Waiter};
use super::{Bound, Craft, Crafting, Site, StockOrder};
use crate::base::{BenchId, Error, ErrorCode, ItemId, JobId, Phase, Result, Ticks, Timer, limits};
use crate::content::{Content, RecipeId, Selection};
use crate::inventory::Store;
use crate::world::events::JobState;
use crate::world::{Change, EventKind, Topic};

/// An order whose lines name more items than this waits for a gain of any item.
const FEW_ITEMS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Order {
    pub born: u64,
    /// The request for one unit.
    pub unit: Arc<Craft>,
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
    /// Whether it rests until the stock has fallen to its `resume_at`.
    pub is_met: bool,

    // The rest is for `posting`, and is not saved.
    /// None if the content has lost it.
    recipe: Option<RecipeId>,
    /// What a unit takes: its inputs as far as `only` allows them, then its tools. None if the
    /// recipe is lost, or `only` leaves nothing for one of its inputs.
    pub lines: Option<Arc<[Selection]>>,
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
    pub fn new(content: &Content, born: u64, terms: StockOrder, job: Option<JobId>) -> Self {
        let only = terms.allowed(content).0.map(Arc::from);
        let unit = Craft { only, bound: Bound::Unreserved, ..Craft::of(&terms.recipe) };
        Self {
            born,
            recipe: content.recipe(&terms.recipe).ok().map(|recipe| recipe.id),
            lines: lines_of(content, &unit),
            unit: Arc::new(unit),
            terms,
            job,
            rested_at: 0,
            since: 0,
            has_yielded: false,
            is_met: false,
            has_started: false,
            outlook: None,
        }
    }

    /// Takes new terms, and keeps its place and its unit under way.
    fn amend(&mut self, content: &Content, terms: StockOrder) {
        let goal = |terms: &StockOrder| (terms.count, terms.within, terms.resume_at);
        self.is_met &= goal(&terms) == goal(&self.terms);
        let Self { unit, lines, terms, .. } = Self::new(content, self.born, terms, None);
        (self.unit, self.lines, self.terms) = (unit, lines, terms);
    }

    /// Whether so much `stock` leaves it nothing to do.
    pub(super) fn is_met_by(&self, stock: u64) -> bool {
        let rests = self.is_met && self.terms.resume_at.is_some_and(|mark| stock > mark);
        rests || self.terms.count.is_some_and(|count| stock >= count)
    }

    pub(super) fn waiter(&self, bench: BenchId) -> Waiter {
        Waiter::Order(self.born, bench)
    }

    pub(super) fn timer(&self, bench: BenchId) -> Timer {
        Timer { phase: Phase::Crafting, born: self.born, detail: 0, object: bench.into() }
    }

    /// The tick on which it may start a unit again, if that is not now.
    pub(super) fn resting_until(&self, now: Ticks) -> Option<Ticks> {
        let due = (self.rested_at + 1).saturating_sub(limits::ORDER_BURST);
        (due > now).then_some(due)
    }
}

fn lines_of(content: &Content, unit: &Craft) -> Option<Arc<[Selection]>> {
    let recipe = content.recipe(&unit.recipe).ok()?;
    let lines = recipe.lines().enumerate().map(|(place, line)| match &unit.only {
        Some(only) if place < recipe.inputs.len() => line.among(content, only),
        _ => Some(line.clone()),
    });
    lines.collect::<Option<Vec<_>>>().map(Arc::from)
}

/// Why an order starts nothing.
enum Idle {
    Stocked,
    Yielded,
    /// It will start one when it is next served, unless a higher order goes first.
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
        let (recipe, is_over) = (terms.recipe.clone(), terms.is_over());
        let priority = place.map_or(i32::MIN, |place| bench.orders[place].terms.precedence());
        let count = if is_over { Some(0) } else { terms.count };
        let waiter = match place {
            Some(place) if is_over => Some(bench.orders.remove(place).waiter(id)),
            None if is_over => store.world.content.recipe(&recipe).map(|_| None)?,
            _ => {
                let checked = self.check_order(store, id, &terms);
                checked.and_then(|()| terms.allowed(&store.world.content).1).map_err(|error| {
                    let bench = store.world.directory.label(id);
                    error.context(format_args!("cannot keep {recipe} at {bench}"))
                })?;
                let place = place.unwrap_or_else(|| {
                    let is_own =
                        |job: &JobId| self.jobs[*job].ordered && self.jobs[*job].recipe == recipe;
                    let job = self.jobs_of(id.into()).into_iter().find(is_own);
                    let born = store.world.birth();
                    let order = Order::new(&store.world.content, born, terms.clone(), job);
                    bench.orders.push(Order { since: store.world.now, ..order });
                    bench.orders.len() - 1
                });
                bench.is_served |= terms.supply > 0;
                bench.orders[place].amend(&store.world.content, terms);
                Some(bench.orders[place].waiter(id))
            }
        };
        self.benches[id] = bench;
        if let Some(waiter) = waiter {
            self.watch.wake(waiter);
        }
        self.orders_changed(store, id, priority);
        store.world.changes.push(Change::Bench);
        store.world.emit(Topic::Crafting, id, || EventKind::OrderChanged { recipe, count });
        Ok(())
    }

    /// After an order that had this `priority` has changed or ended.
    fn orders_changed(&mut self, store: &Store, id: BenchId, priority: i32) {
        // The post may now depend on more than it did.
        self.watch.wake(Waiter::Post(self.benches[id].born, id));
        self.wake_lower(id, priority);
        self.count_for(store, id);
    }

    /// After a job that an order started has ended. An order with `times` may end with it.
    pub(super) fn unit_ended(&mut self, store: &mut Store, id: BenchId, job: JobId) {
        let orders = &mut self.benches[id].orders;
        let Some(place) = orders.iter().position(|order| order.job == Some(job)) else { return };
        let order = &mut orders[place];
        let priority = order.terms.precedence();
        if self.jobs[job].state == JobState::Completed {
            order.terms.times = order.terms.times.map(|times| times - 1);
        } else {
            // It may have been met only by counting on this unit.
            order.is_met = false;
        }
        if order.terms.is_over() {
            let (order, count) = (orders.remove(place), Some(0));
            self.watch.forget(order.waiter(id));
            self.orders_changed(store, id, priority);
            let recipe = order.terms.recipe;
            store.world.emit(Topic::Crafting, id, || EventKind::OrderChanged { recipe, count });
        } else {
            self.watch.wake(order.waiter(id));
            self.wake_lower(id, priority);
        }
    }

    /// Wakes the orders that may have waited for one of this `priority`.
    fn wake_lower(&mut self, id: BenchId, priority: i32) {
        let orders = &self.benches[id].orders;
        for order in orders.iter().filter(|order| order.terms.precedence() < priority) {
            self.watch.wake(order.waiter(id));
        }
    }

    /// Whether a higher order of the bench has a unit under way, or can start one.
    fn is_outranked(&self, store: &Store, id: BenchId, order: &Order) -> bool {
        let orders = self.benches[id].orders.iter();
        orders.filter(|other| other.terms.precedence() > order.terms.precedence()).any(|other| {
            let can_start = |site: Site| self.check_unit(store, id, &site, other).is_ok();
            self.unit_under_way(other).is_some()
                || other.resting_until(store.world.now).is_some()
                || self.unit_site(id, other).is_some_and(can_start)
        })
    }

    /// Where an order's units are made, unless the content has lost its recipe.
    #[inline]
    pub(super) fn unit_site(&self, bench: BenchId, order: &Order) -> Option<Site> {
        Some(self.bench_site(bench, order.recipe?))
    }

    #[inline]
    fn bench_site(&self, bench: BenchId, recipe: RecipeId) -> Site {
        let station = self.benches[bench].station.clone();
        Site { recipe, crafter: None, bench: Some(bench), station }
    }

    pub fn check_order(&self, store: &Store, id: BenchId, terms: &StockOrder) -> Result<()> {
        let site = self.bench_site(id, store.world.content.recipe(&terms.recipe)?.id);
        let scene = self.scene(store, &site);
        scene.check_station()?;
        scene.check_needs_no_crafter()?;
        if terms.count.is_some() && scene.recipe().outputs.is_empty() {
            return Err(Error::invalid("the recipe has no output to keep in stock"));
        }
        terms.check()?;
        scene.sources(&Craft::anything())?;
        let output = self.benches[id].output.as_ref();
        output.map_or_else(|| scene.main("output"), |link| scene.find_link(link)).map(drop)
    }

    /// Starts the order's next unit, or waits for what it lacks.
    pub(super) fn serve(&mut self, store: &mut Store, id: BenchId, born: u64) {
        // An order may have ended, and its bench gone, since it was woken.
        let (now, Some(bench)) = (store.world.now, self.benches.get(id)) else { return };
        let Some(place) = bench.orders.iter().position(|order| order.born == born) else { return };
        self.note_met(store, id, place);
        let order = &self.benches[id].orders[place];
        if self.unit_under_way(order).is_some() {
            return;
        }
        if let Some(due) = order.resting_until(now) {
            store.world.schedule(due, order.timer(id));
            return self.set_outlook(id, place, None);
        }
        // An order for a recipe that the content has lost sleeps until a load brings it back.
        let Some(site) = self.unit_site(id, order) else { return };
        let (unit, previous) = (order.unit.clone(), order.job);
        let accepted = if self.is_outranked(store, id, order) {
            self.check_unit(store, id, &site, order).and(Err(Idle::Due))
        } else {
            self.check_stock(store, id, &site, order).and_then(|()| {
                store.atomically(|store| self.accept(store, &site, &unit)).map_err(Idle::Refused)
            })
        };
        match accepted {
            Ok(job) => {
                if let Some(previous) = previous {
                    self.forget(store, previous);
                }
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
                self.wake_lower(id, self.benches[id].orders[place].terms.precedence());
            }
        }
    }

    /// Notes whether an order with a `resume_at` rests. One that counts only its output hears of
    /// changes there only between units, so only then may it look.
    fn note_met(&mut self, store: &Store, id: BenchId, place: usize) {
        let order = &self.benches[id].orders[place];
        if order.terms.resume_at.is_none() {
            return;
        }
        let is_between_units =
            self.unit_under_way(order).is_none() && order.resting_until(store.world.now).is_none();
        if (is_between_units || order.terms.within.is_some())
            && let Some(site) = self.unit_site(id, order)
            && let Ok(Some(stock)) = self.stock(store, id, &site, order)
        {
            self.benches[id].orders[place].is_met = order.is_met_by(stock);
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
        let Some(site) = self.unit_site(id, order) else { return };
        let idle = self.check_unit(store, id, &site, order).err().unwrap_or(Idle::Due);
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

    /// Whether the order could start a unit, were it the bench's only one.
    fn check_unit(
        &self,
        store: &Store,
        id: BenchId,
        site: &Site,
        order: &Order,
    ) -> Result<(), Idle> {
        self.check_stock(store, id, site, order)?;
        self.check(store, site, &order.unit).map(drop).map_err(Idle::Refused)
    }

    /// How much the order counts of its recipe's first output, if that has any.
    pub(super) fn stock(
        &self,
        store: &Store,
        id: BenchId,
        site: &Site,
        order: &Order,
    ) -> Result<Option<u64>> {
        let scene = self.scene(store, site);
        let link = self.benches[id].output.as_ref();
        let output = link.map_or_else(|| scene.main("output"), |link| scene.find_link(link))?;
        let Some(first) = scene.recipe().outputs.first() else { return Ok(None) };
        Ok(match order.terms.within {
            Some(_) => self.census.stock(first.item, order.born),
            None => Some(store.containers[output].slots.total(first.item)),
        })
    }

    fn check_stock(
        &self,
        store: &Store,
        id: BenchId,
        site: &Site,
        order: &Order,
    ) -> Result<(), Idle> {
        let stock = self.stock(store, id, site, order).map_err(Idle::Refused)?;
        match order.terms.count {
            Some(_) if stock.is_none_or(|stock| order.is_met_by(stock)) => Err(Idle::Stocked),
            _ if order.has_yielded && !self.benches[id].can_run(store, id) => Err(Idle::Yielded),
            _ => Ok(()),
        }
    }

    fn order_signals(&self, store: &Store, id: BenchId, site: &Site, idle: &Idle) -> Signals {
        let (bench, mut signals) = (&self.benches[id], Signals::default());
        signals.object(id);
        let [input, output] = [&bench.input, &bench.output].map(|link| {
            let found = bench.linked(store, id, link.as_ref()?);
            signals.meaning(store, link.as_ref()?, found);
            found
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
                if let Some(input) = input {
                    if is_narrow {
                        for item in items() {
                            signals.add(Signal::Arrived(input, *item));
                        }
                    } else {
                        signals.add(Signal::Gained(input));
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
                if let Some(id) = input {
                    signals.room(store, id, true);
                }
                if let Some(id) = output {
                    signals.room(store, id, false);
                }
            }
        }
        signals
    }
}
