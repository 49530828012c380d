//! Tells logistics what each bench's orders need, and how they stand.
//!
//! A post is worked out from the bench alone. Whatever could change it wakes the bench's
//! `Waiter::Post`, so that a load, which posts every bench anew, comes to the same.

use std::sync::Arc;

use smallvec::SmallVec;

use super::order::{Order, Outlook};
use super::plan::Plan;
use super::watch::{Signals, Waiter};
use super::{BenchState, Crafting, Job, JobState};
use crate::base::{BenchId, ContainerId, ErrorCode, JobId, Order as _, Stack};
use crate::content::def::Role;
use crate::content::{Content, Recipe, Selection};
use crate::inventory::Store;
use crate::logistics::{Bill, Escrow, Kinds, Logistics, Objection, Post, Stage, add_kind};

/// What a unit puts out if every chance comes up. With `most`, also the remainders that only some of
/// a line's items leave.
fn goods_of(content: &Content, recipe: &Recipe, most: bool) -> Kinds {
    let mut goods = Kinds::new();
    for output in &recipe.outputs {
        for stack in output.selection.samples(content) {
            add_kind(&mut goods, stack);
        }
    }
    for line in &recipe.inputs {
        if (most || line.items().len() == 1)
            && let Some(remainder) = line.items().iter().find_map(|item| content[*item].remainder)
        {
            add_kind(&mut goods, Stack::plain(remainder, line.count));
        }
    }
    goods
}

/// Something at a bench that has a bill.
#[derive(Clone, Copy)]
enum Billed<'a> {
    /// With its recipe, its lines, and for how many units robots keep it supplied.
    Order(&'a Order, &'a Recipe, &'a Arc<[Selection]>, u64),
    /// One that no order started, and that waits for room.
    Job(JobId, &'a Job),
}

impl Billed<'_> {
    /// Whether a bill is its own, in all that `Logistics::update` cannot change.
    fn has(self, bill: &Bill) -> bool {
        match self {
            Self::Order(order, _, lines, supply) => {
                (order.born, supply) == (bill.born, bill.supply)
                    && (Arc::ptr_eq(lines, &bill.lines) || *lines == bill.lines)
            }
            Self::Job(_, job) => job.born == bill.born,
        }
    }
}

impl Job {
    /// Whether it has finished a unit that it cannot hand over.
    pub fn waits_for_room(&self) -> bool {
        self.is_stuck() && self.reason != Some(ErrorCode::SeamFailed)
    }
}

impl Crafting {
    /// Has a bench's post looked at again once crafting has settled.
    #[inline]
    pub(super) fn review_post(&mut self, id: BenchId) {
        let entry = (self.benches[id].born, id);
        if self.watch.posts.first() != Some(&entry) {
            self.watch.posts.insert(entry);
        }
    }

    /// Posts the next bench that has changed, if there is one.
    #[inline(always)]
    pub fn post_next(&mut self, store: &mut Store, logistics: &mut Logistics) -> bool {
        let is_idle = self.watch.posts.is_empty()
            && self.watch.stirred.is_empty()
            && self.watch.finished.is_empty()
            && self.just_ended.is_empty()
            && !logistics.staffing.has_changed();
        !is_idle && self.post_first(store, logistics)
    }

    fn post_first(&mut self, store: &mut Store, logistics: &mut Logistics) -> bool {
        self.schedule_expiries(store);
        if !self.watch.finished.is_empty() {
            logistics.staffing.finished.append(&mut self.watch.finished);
        }
        while let Some(id) = self.watch.stirred.pop() {
            if self.benches.get(id).is_some_and(|bench| bench.is_posted) {
                self.review_post(id);
            }
        }
        let Some((born, id)) = self.watch.posts.pop_first() else {
            return self.take_crew(store, logistics);
        };
        if self.benches.contains(id) {
            if !self.post_running_unit(store, logistics, id) {
                self.post(store, logistics, id);
            }
        } else {
            self.watch.forget(Waiter::Post(born, id));
            logistics.set_cold(store, id, None);
            logistics.post(store, id, None);
            logistics.set_units(store, id, None);
            self.post_workplace(store, logistics, (born, id));
        }
        true
    }

    /// Posts every bench, as a load must before it takes up the turns.
    pub fn post_all(&mut self, store: &mut Store, logistics: &mut Logistics) {
        let mut benches: Vec<_> = self.benches.iter().map(|(id, bench)| (bench.born, id)).collect();
        benches.order();
        for (_, id) in benches {
            self.post(store, logistics, id);
        }
    }

    /// The short way for the commonest post: that of a simple bench whose one order has a unit
    /// running, when nothing else about it has changed. Says whether this is one.
    fn post_running_unit(&mut self, store: &Store, logistics: &mut Logistics, id: BenchId) -> bool {
        let bench = &self.benches[id];
        let ([order], Some(post)) = (&bench.orders[..], logistics.post_of(id)) else {
            return false;
        };
        let ([bill], Some(job)) = (&post.bills[..], order.job.and_then(|job| self.jobs.get(job)))
        else {
            return false;
        };
        let is_simple = job.state == JobState::Running
            && bill.born == order.born
            && order.terms.times.is_none()
            && store.world.content[job.site.recipe].cost.is_empty()
            && bench.fuel.is_none()
            && !bench.is_staffed
            && bench.blocked.is_empty()
            && self.watch.is_waiting(Waiter::Post(bench.born, id));
        if is_simple {
            let standing =
                (Stage::Working, order.since, Escrow { has_tools: true, ..Escrow::default() });
            let started = std::mem::take(&mut self.benches[id].orders[0].has_started);
            logistics.update(store, (id, 0), standing, started);
        }
        is_simple
    }

    fn post(&mut self, store: &mut Store, logistics: &mut Logistics, id: BenchId) {
        if !self.watch.is_waiting(Waiter::Post(self.benches[id].born, id)) {
            self.benches[id].note_own(store, id);
        }
        let (content, bench) = (store.world.content.clone(), &self.benches[id]);
        let find = |link: &Option<_>| bench.linked(store, id, link.as_ref()?);
        let (input, output) = (find(&bench.input), find(&bench.output));
        let is_source = |id: &ContainerId| {
            matches!(store.containers[*id].spec.role, Role::Provider | Role::Storage | Role::Outlet)
        };
        let lazy_input = input.filter(|id| store.containers[*id].spec.refill_below.is_some());
        let input = if bench.is_served { input } else { None };
        let output = output.filter(is_source);
        if input.is_some() || output.is_some() {
            for place in 0..bench.orders.len() {
                self.look_out(store, id, place);
            }
        }
        let (bench, billed) = (&self.benches[id], self.billed(store, &content, id));
        let (waiter, is_watched) = (
            Waiter::Post(bench.born, id),
            bench.is_served || !bench.orders.is_empty() || !billed.is_empty(),
        );
        let is_posted = input.is_some() || (output.is_some() && !billed.is_empty());
        let is_same = logistics.post_of(id).is_some_and(|post| {
            (post.team, post.input, post.output) == (bench.team, input, output)
                && post.bills.len() == billed.len()
                && billed.iter().zip(&post.bills).all(|(billed, bill)| billed.has(bill))
        });
        let is_stopped = input.is_some() && self.is_stopped(store, id);
        let standing =
            |store: &Store, billed| self.standing(store, id, billed, [input, output], is_stopped);
        if is_posted && is_same {
            for (place, billed) in billed.iter().enumerate() {
                let started = matches!(billed, Billed::Order(order, ..) if order.has_started);
                logistics.update(store, (id, place), standing(store, *billed), started);
            }
        } else {
            for order in bench.orders.iter().filter(|order| order.has_started) {
                logistics.unit_started(store, id, order.born);
            }
            let bills =
                billed.iter().map(|billed| bill(&content, *billed, standing(store, *billed)));
            let post = is_posted.then(|| Post {
                born: bench.born,
                team: bench.team,
                input,
                output,
                bills: bills.collect(),
            });
            logistics.post(store, id, post);
        }
        let units = billed.iter().filter_map(|billed| match billed {
            Billed::Order(_, _, lines, _) => Some(Arc::clone(lines)),
            Billed::Job(..) => None,
        });
        let units = lazy_input.map(|input| (input, Vec::from_iter(units)));
        logistics.set_units(store, id, units.filter(|(_, units)| !units.is_empty()));
        drop(billed);
        logistics.set_cold(store, id, is_stopped.then(|| self.cold_firebox(store, id)).flatten());
        if !is_watched {
            self.watch.forget(waiter);
        } else if !self.watch.is_waiting(waiter) {
            self.watch.wait(waiter, bench.post_signals(store, id));
        }
        self.post_workplace(store, logistics, (self.benches[id].born, id));
        let bench = &mut self.benches[id];
        bench.is_posted = is_posted;
        for order in &mut bench.orders {
            order.has_started = false;
        }
    }

    /// The orders that the bench could work on, and its other jobs that wait for room.
    fn billed<'a>(
        &'a self,
        store: &Store,
        content: &'a Content,
        id: BenchId,
    ) -> SmallVec<[Billed<'a>; 2]> {
        let bench = &self.benches[id];
        let mut billed = SmallVec::new();
        for order in &bench.orders {
            let (Some(site), Some(lines)) = (self.unit_site(id, order), &order.lines) else {
                continue;
            };
            let scene = self.scene(store, &site);
            if scene.check_station().is_err() || scene.check_needs_no_crafter().is_err() {
                continue;
            }
            let under_way = u64::from(self.unit_under_way(order).is_some());
            let to_start = order.terms.times.map_or(u64::MAX, |times| times - under_way);
            let supply = to_start.min(order.terms.supply.into());
            billed.push(Billed::Order(order, &content[site.recipe], lines, supply));
        }
        for &(_, job) in bench.blocked.iter() {
            let is_ordered = bench.orders.iter().any(|order| order.job == Some(job));
            if !is_ordered && self.jobs[job].waits_for_room() {
                billed.push(Billed::Job(job, &self.jobs[job]));
            }
        }
        billed
    }

    /// The bench's firebox, if a unit waits only for fuel there.
    fn cold_firebox(&self, store: &Store, id: BenchId) -> Option<ContainerId> {
        let bench = &self.benches[id];
        let lacks_fuel =
            |(_, job): &(u64, JobId)| self.jobs[*job].reason == Some(ErrorCode::NoFuel);
        let waits = bench.blocked.iter().any(lacks_fuel)
            || bench.orders.iter().any(|order| order.has_yielded);
        let is_cold = waits && bench.is_ready_but_for_fuel(store, id) && !bench.can_run(store, id);
        if is_cold { bench.linked(store, id, bench.fuel.as_ref()?) } else { None }
    }

    /// Whether a unit that the bench started now would make no progress.
    pub(super) fn is_stopped(&self, store: &Store, id: BenchId) -> bool {
        let bench = &self.benches[id];
        let stuck = bench.blocked.iter().filter(|(_, job)| !self.jobs[*job].lacks_worker());
        !bench.can_run(store, id) || stuck.count() >= bench.cap as usize
    }

    fn standing(
        &self,
        store: &Store,
        id: BenchId,
        billed: Billed<'_>,
        [input, output]: [Option<ContainerId>; 2],
        is_stopped: bool,
    ) -> (Stage, u64, Escrow) {
        let bound_for_output = |goods: &[(ContainerId, Stack)]| {
            let mut kinds = Kinds::new();
            for (_, stack) in goods.iter().filter(|(to, _)| Some(*to) == output) {
                add_kind(&mut kinds, stack.clone());
            }
            kinds
        };
        let of_job = |job_id: JobId, job: &Job| {
            let mut escrow = Escrow { has_tools: true, ..Escrow::default() };
            let is_waiting =
                job.state == JobState::Queued && is_stopped && !self.benches[id].can_run(store, id);
            // A unit that lacks only a worker who will come is as good as running.
            let is_awaited = job.lacks_worker() && self.benches[id].has_crew();
            let is_stalled = job.is_stalled() && !is_awaited;
            if job.waits_for_room() && output.is_some() {
                escrow.kept_out = bound_for_output(&self.next_goods(store, job_id));
            } else if job.ordered && job.work == 0 && (is_stalled || is_waiting) {
                let mut held = Kinds::new();
                for own in job.escrow.iter().flatten().filter(|held| Some(held.from) == input) {
                    add_kind(&mut held, own.stack.clone());
                }
                escrow.refund = Some(Box::new((job_id, held)));
            }
            let goes_on = job.state == JobState::Running
                || is_awaited
                || (job.state == JobState::Queued && !is_stopped);
            (if goes_on { Stage::Working } else { Stage::Stopped }, escrow)
        };
        let order = match billed {
            Billed::Order(order, ..) => order,
            Billed::Job(id, job) => return (Stage::Stopped, 0, of_job(id, job).1),
        };
        let (stage, escrow) = match self.unit_under_way(order) {
            Some(job) => of_job(job, &self.jobs[job]),
            None if order.resting_until(store.world.now).is_some() => {
                (Stage::Working, Escrow::default())
            }
            None => match &order.outlook {
                Some(Outlook::Stocked) => (Stage::Met, Escrow::default()),
                Some(Outlook::Refused(goods)) => (
                    Stage::Stopped,
                    Escrow { kept_out: bound_for_output(goods), ..Escrow::default() },
                ),
                _ if is_stopped => (Stage::Stopped, Escrow::default()),
                _ => (Stage::Ready, Escrow::default()),
            },
        };
        (stage, order.since, escrow)
    }

    /// Why an order would not start a unit even if robots brought it `picks`.
    pub fn objection(
        &self,
        store: &Store,
        id: BenchId,
        order: u64,
        picks: &[Stack],
    ) -> Option<Objection> {
        let bench = &self.benches[id];
        let order = bench.orders.iter().find(|other| other.born == order)?;
        let site = self.unit_site(id, order)?;
        let scene = self.scene(store, &site);
        let Some(plan) = Plan::new(scene, &order.unit, Some(1)).ok().filter(Plan::is_allowed)
        else {
            return Some(Objection::Rules);
        };
        let (mut left, mut inputs) = (Kinds::from(picks), SmallVec::<[_; 4]>::new());
        for (place, line) in scene.recipe().inputs.iter().enumerate() {
            let mut short = line.count;
            for pick in left.iter_mut().filter(|pick| line.matches(scene.content(), pick)) {
                let count = pick.count.min(short);
                (pick.count, short) = (pick.count - count, short - count);
                inputs.extend((count > 0).then(|| (place, pick.with_count(count))));
            }
        }
        // Goods that go back into the input take the room that the unit leaves there.
        let input = bench.input.as_ref().and_then(|link| bench.linked(store, id, link));
        let mut coming = plan.coming_of(1, &inputs);
        coming.retain(|(to, _)| Some(*to) != input);
        plan.breach(&[], &coming).map(|breach| Objection::Room(breach.container))
    }

    /// Ends a unit that has not begun, so that what it holds can be lent.
    pub fn refund(&mut self, store: &mut Store, job: JobId) {
        let orders =
            self.jobs[job].site.bench.into_iter().flat_map(|bench| &self.benches[bench].orders);
        let place = orders.into_iter().position(|order| order.job == Some(job));
        if let (Some(bench), Some(place)) = (self.jobs[job].site.bench, place) {
            self.benches[bench].orders[place].has_yielded = true;
        }
        self.end(store, job, JobState::Cancelled, None);
    }
}

fn bill(
    content: &Content,
    billed: Billed<'_>,
    (stage, since, escrow): (Stage, u64, Escrow),
) -> Bill {
    let (born, recipe, lines, supply): (_, _, Arc<[_]>, _) = match billed {
        Billed::Order(order, recipe, lines, supply) => (order.born, recipe, lines.clone(), supply),
        Billed::Job(_, job) => (job.born, &content[job.site.recipe], Arc::new([]), 0),
    };
    let inputs = recipe.inputs.len().min(lines.len());
    let (product, goods) = (
        recipe.outputs.first().map(|output| output.item),
        [true, false].map(|most| goods_of(content, recipe, most)),
    );
    Bill { born, lines, inputs, supply, product, goods, stage, since, escrow }
}

impl BenchState {
    fn post_signals(&self, store: &Store, id: BenchId) -> Signals {
        let mut signals = Signals::default();
        signals.object(id);
        for link in [&self.input, &self.output].into_iter().flatten() {
            signals.meaning(store, link, self.linked(store, id, link));
        }
        if self.is_served {
            self.wait_for_fuel(store, id, &mut signals);
        }
        signals
    }
}
