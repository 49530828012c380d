//! Stock orders, which start a job of one unit whenever stock is low.

use super::watch::{Signal, Signals, Waiter};
use super::{BenchState, Craft, Crafting, Site, StockOrder};
use crate::base::{BenchId, Error, ErrorCode, JobId, Phase, Result, Ticks, Timer, limits};
use crate::content::def::{Amount, Container, listed};
use crate::content::{Content, Selection};
use crate::inventory::{Overflow, Store};
use crate::world::{EventKind, Topic};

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
}

impl Order {
    pub fn new(born: u64, terms: StockOrder, job: Option<JobId>, rested_at: Ticks) -> Self {
        Self { born, unit: Craft::of(&terms.recipe), terms, job, rested_at }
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

impl BenchState {
    /// Brings the wants of its input container into line with its orders. Wants that the
    /// container has from elsewhere stay.
    pub fn resupply(&mut self, store: &mut Store, id: BenchId) -> Result<()> {
        if let Some((container, old)) = self.supplied.take()
            && store.open(container).is_ok()
        {
            let mut wants = listed(&store.containers[container].spec.source.wants).to_vec();
            let given = wants.len();
            for amount in &old {
                let place = wants.iter().rposition(|want| want == amount);
                place.into_iter().for_each(|place| drop(wants.remove(place)));
            }
            if wants.len() < given {
                store.configure_container(
                    container,
                    &Container::new().wants(wants),
                    Overflow::Refuse,
                )?;
            }
        }
        let needs = self.needs(&store.world.content);
        if let Some(link) = self.input.as_ref().filter(|_| !needs.is_empty())
            && let Ok(container) = self.find(store, id, link)
        {
            let source =
                store.world.content.container_def(&store.containers[container].spec.source);
            let wants = [listed(&source.wants), &needs].concat();
            store.configure_container(
                container,
                &Container::new().wants(wants),
                Overflow::Refuse,
            )?;
            self.supplied = Some((container, needs));
        }
        Ok(())
    }

    fn needs(&self, content: &Content) -> Vec<Amount> {
        let mut needs: Vec<(Selection, u64)> = Vec::new();
        for order in self.orders.iter().filter(|order| order.terms.supply > 0) {
            let Ok(recipe) = content.recipe(&order.terms.recipe) else { continue };
            let inputs =
                recipe.inputs.iter().map(|line| (line, line.count * u64::from(order.terms.supply)));
            let tools = recipe.tools.iter().map(|tool| (&tool.selection, tool.selection.count));
            for (line, count) in inputs.chain(tools) {
                match needs.iter_mut().find(|(other, _)| *other == line.with_count(0)) {
                    Some((_, sum)) => *sum = sum.saturating_add(count),
                    None => needs.push((line.with_count(0), count)),
                }
            }
        }
        let amounts = needs.into_iter().map(|(line, count)| Amount {
            durability: line.durability(),
            data: line.data().cloned(),
            ..Amount::of(line.label(content)).count(count.min(limits::COUNT))
        });
        amounts.collect()
    }
}

/// Why an order starts nothing.
enum Idle {
    Stocked,
    Refused(Error),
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
                    bench.orders.push(Order::new(store.world.birth(), terms.clone(), job, 0));
                    bench.orders.len() - 1
                });
                bench.orders[place].terms = terms;
                Some(bench.orders[place].waiter(id))
            }
        };
        bench.resupply(store, id)?;
        self.benches[id] = bench;
        waiter.into_iter().for_each(|waiter| self.watch.wake(waiter));
        store.world.emit(Topic::Crafting, id, || EventKind::OrderChanged { recipe, count });
        Ok(())
    }

    /// After a change of content, which may have changed what the orders need.
    pub fn resupply_all(&mut self, store: &mut Store) {
        for id in self.benches.handles().collect::<Vec<_>>() {
            let mut bench = self.benches[id].clone();
            if store.atomically(|store| bench.resupply(store, id)).is_ok() {
                self.benches[id] = bench;
            }
        }
    }

    fn order_site(&self, store: &Store, bench: BenchId, terms: &StockOrder) -> Result<Site> {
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
        if order.job.and_then(|job| self.jobs.get(job)).is_some_and(|job| !job.has_ended()) {
            return;
        }
        if let Some(due) = order.resting_until(now) {
            return store.world.schedule(due, order.timer(id));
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
                self.jobs[job].ordered = true;
                self.enqueue(store, job);
            }
            Err(idle) => {
                let signals = self.order_signals(store, id, &idle);
                self.watch.wait(Waiter::Order(born, id), signals);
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
            _ => Ok(()),
        }
    }

    fn order_signals(&self, store: &Store, id: BenchId, idle: &Idle) -> Signals {
        let (bench, mut signals) = (&self.benches[id], Signals::default());
        signals.object(id);
        let [input, output] = [&bench.input, &bench.output].map(|link| {
            let found = bench.find(store, id, link.as_ref()?);
            signals.meaning(store, link.as_ref()?, &found);
            found.ok()
        });
        let lacks = |error: &Error| {
            matches!(error.code(), ErrorCode::MissingItems | ErrorCode::MissingTool)
        };
        match idle {
            Idle::Stocked => output.into_iter().for_each(|id| signals.add(Signal::Lost(id))),
            Idle::Refused(error) if lacks(error) => {
                input.into_iter().for_each(|id| signals.add(Signal::Gained(id)));
            }
            Idle::Refused(_) => {
                signals.add(Signal::Seams);
                // Other inputs may leave other remainders, or free other room.
                input.into_iter().for_each(|id| signals.room(store, id, true));
                output.into_iter().for_each(|id| signals.room(store, id, false));
            }
        }
        signals
    }
}
