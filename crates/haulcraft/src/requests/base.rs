//! A request that a base makes: which bench does what next, and starting that.

use std::cmp::Reverse;

use super::crew::{Member, could_hold, stacks_for};
use super::ledger::Ledger;
use super::review::Findings;
use super::state::{Part, RequestState, Stint, count_for};
use super::stock::Pile;
use super::{Works, Yard};
use crate::base::{BenchId, ContainerId, Fixed, ObjectId, Order, Stack, Ticks};
use crate::logistics::{End, Kinds, Stage, add_kind, last_passing, take_kind};
use crate::world::events::JobState;

/// For how long after its own last unit a request leaves a bench to an order that is to be supplied.
const PATIENCE_SECONDS: u64 = 120;

/// How soon a bench would get to a unit. The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Good,
    /// A player's crafts fill its places, and they may be for any number of units.
    Taken,
    /// It has no power, no fuel or nobody to staff it.
    Stopped,
}

impl Yard<'_> {
    fn prospect(self, id: BenchId) -> Prospect {
        let Some(bench) = self.crafting.benches.get(id).filter(|it| it.can_run(self.store, id))
        else {
            return Prospect::Stopped;
        };
        let active =
            bench.running.iter().chain(&bench.blocked).map(|(_, job)| &self.crafting.jobs[*job]);
        let players = active.filter(|job| !job.ordered && job.part_of.is_none()).count();
        if players >= bench.cap as usize { Prospect::Taken } else { Prospect::Good }
    }

    fn is_idle(self, id: BenchId) -> bool {
        let bench = self.crafting.benches.get(id);
        bench.is_some_and(|bench| bench.running.len() + bench.blocked.len() < bench.cap as usize)
    }

    /// Since when each order at an input has waited that would start a unit, were it brought one.
    fn hungry_orders(self, input: ContainerId) -> impl Iterator<Item = Ticks> {
        let logistics = &self.robots.logistics;
        logistics.benches_at(input).flat_map(move |bench| {
            let post = logistics.post_of(bench);
            let holds_lots = post
                .and_then(|it| it.output)
                .is_some_and(|it| !self.store.reserved.at(it).is_empty());
            post.into_iter().flat_map(|post| post.bills.iter().enumerate()).filter_map(
                move |(place, bill)| {
                    let unit = self.robots.unit_for(self.store, bench, place)?;
                    // What a request has left in the output is put aside for the order.
                    let would_start = holds_lots
                        || self.crafting.objection(self.store, bench, bill.born, &unit).is_none();
                    would_start.then_some(bill.since)
                },
            )
        })
    }
}

impl RequestState {
    pub(super) fn work_the_base(
        &mut self,
        works: &mut Works<'_>,
        mut ledger: Ledger,
        is_paused: bool,
        findings: &mut Findings,
    ) {
        if is_paused {
            ledger.affordable.fill(0);
        } else {
            self.leave_stopped_benches(works, findings);
            self.tend_parts(works, findings);
            if !self.missing.is_empty() {
                self.drop_stints();
            } else if !findings.has_acted {
                let lots = works.store.reserved.of(self.id);
                while let Some(stint) = self.next_stint(works.yard(), &ledger, &lots, findings) {
                    self.stints.retain(|other| other.bench != stint.bench);
                    self.stints.push(stint);
                    works.crafting.serve_bench(stint.bench);
                    ledger = Ledger::of(self, &lots);
                }
                self.start_stints(works, findings);
            }
        }
        if !findings.has_acted {
            self.call_robots(works, &ledger, findings);
        }
    }

    /// Takes work away from benches that cannot run, where another can.
    fn leave_stopped_benches(&mut self, works: &mut Works<'_>, findings: &mut Findings) {
        let yard = works.yard();
        for stint in self.stints.iter_mut().filter(|stint| stint.units > 0) {
            let is_good = |id: &BenchId| yard.prospect(*id) == Prospect::Good;
            if !is_good(&stint.bench) && self.steps[stint.step].benches.iter().any(is_good) {
                (stint.step, stint.units) = (0, 0);
                findings.has_acted = true;
            }
        }
        let is_better_off = |part: &&Part| {
            let job = &yard.crafting.jobs[part.job];
            let Some(id) = job.site.bench else { return false };
            let bench = &yard.crafting.benches[id];
            let is_held_up = match job.state {
                JobState::Queued => yard.prospect(id) != Prospect::Good,
                _ => job.is_stalled() && yard.prospect(id) == Prospect::Stopped,
            };
            let is_fuel_coming = || {
                let firebox = yard.linked(id, &bench.fuel);
                bench.speed != Fixed::ZERO
                    && firebox.is_some_and(|id| !yard.robots.logistics.incoming(id).is_empty())
            };
            let is_free = |other: &BenchId| {
                *other != id && yard.prospect(*other) == Prospect::Good && yard.is_idle(*other)
            };
            is_held_up && !is_fuel_coming() && self.steps[part.step].benches.iter().any(is_free)
        };
        if let Some(part) = self.parts.iter().find(is_better_off) {
            findings.has_acted |= works.crafting.cancel(works.store, part.job).is_ok();
        }
    }

    /// Work for one more bench. Idle benches go first, and the step that is least far along.
    fn next_stint(
        &self,
        yard: Yard<'_>,
        ledger: &Ledger,
        lots: &[Pile],
        findings: &mut Findings,
    ) -> Option<Stint> {
        let is_ready =
            |step: &usize| ledger.affordable[*step] > 0 && self.steps[*step].recipe.is_some();
        let mut ready = Vec::from_iter((0..self.steps.len()).filter(is_ready));
        ready.order_by_key(|&step| {
            let times = u128::from(self.steps[step].times);
            (((times - u128::from(self.open(step))) << 32) / times, Reverse(step))
        });
        let stint_at = |bench| self.stints.iter().find(|stint| stint.bench == bench);
        for wants_idle in [true, false] {
            for &step in &ready {
                let benches = &self.steps[step].benches;
                let mut best = None;
                for &bench in benches {
                    let own = stint_at(bench);
                    if own.is_some_and(|own| own.units > 0) || yard.is_idle(bench) != wants_idle {
                        continue;
                    }
                    let best = *best
                        .get_or_insert_with(|| benches.iter().map(|it| yard.prospect(*it)).min());
                    if Some(yard.prospect(bench)) != best {
                        continue;
                    }
                    let Some(member) = yard.member(bench) else { continue };
                    // Shares shrink towards the end, so that no bench is left with a long tail.
                    let share = self.open(step).div_ceil(2 * benches.len() as u64);
                    let most = share.min(ledger.affordable[step]);
                    let stint =
                        Stint { bench, step, units: most, last: own.and_then(|own| own.last) };
                    let units = self.units_for(yard, member, stint, lots, findings);
                    if units > 0 {
                        return Some(Stint { units, ..stint });
                    }
                }
            }
        }
        None
    }

    /// How many of a stint's units its bench can be given now.
    fn units_for(
        &self,
        yard: Yard<'_>,
        member: Member,
        stint: Stint,
        lots: &[Pile],
        findings: &mut Findings,
    ) -> u64 {
        let (store, step, mut most) = (yard.store, &self.steps[stint.step], stint.units);
        let (Some(input), false) = (member.input, step.picks.is_empty()) else { return most };
        let mut calls = yard.robots.logistics.calls_at(input).iter();
        if let Some(rival) = calls.find(|call| call.by != self.id && !call.needs.is_empty()) {
            // Only an older one's word is taken, or two could each say that the other goes on.
            let is_running =
                yard.crafting.jobs.get(rival.by).is_some_and(|job| job.state == JobState::Running);
            findings.goes_on |= is_running && rival.born < self.born;
            findings.is_queued = true;
            return 0;
        }
        let (now, second) = (store.world.now, Ticks::from(store.world.content.ticks_per_second));
        for since in yard.hungry_orders(input) {
            if stint
                .last
                .is_some_and(|last| since <= last && now < last + PATIENCE_SECONDS * second)
            {
                // Nothing tells of an order whose supply has run out meanwhile.
                findings.look_again((now / second + 1) * second);
                findings.goes_on = true;
                return 0;
            }
            most = 1;
        }
        let post = yard.robots.logistics.post_of(member.id);
        if post.is_some_and(|post| post.bills.iter().any(|bill| bill.stage == Stage::Working)) {
            most = 1;
        }
        for need in stacks_for(step, 1) {
            let (mut near, wanted) = (0_u64, need.count.saturating_mul(most));
            for lot in lots.iter().filter(|(_, lot)| lot.item == need.item) {
                if near < wanted && yard.can_bring(lot, input) {
                    near = near.saturating_add(lot.1.count);
                }
            }
            if near < need.count {
                findings.flaw.get_or_insert_with(|| yard.out_of_reach(&need, input));
                return 0;
            }
            if step.picks.iter().any(|pick| pick.item == need.item && !pick.is_tool) {
                most = most.min(near / need.count);
            }
        }
        self.units_that_fit(yard, input, Stint { units: most, ..stint }, lots)
    }

    /// As many as fit beside what is there. Failing that, as many as would once the input was
    /// cleared, but only one if it is also a store.
    fn units_that_fit(
        &self,
        yard: Yard<'_>,
        input: ContainerId,
        stint: Stint,
        lots: &[Pile],
    ) -> u64 {
        let store = yard.store;
        let others = self.needs_at(yard, input);
        let needs = |units| {
            let mut needs = others.clone();
            for stack in stacks_for(&self.steps[stint.step], units) {
                add_kind(&mut needs, stack);
            }
            needs
        };
        let fits_now = |units| {
            let mut lacking = needs(units);
            for (_, lot) in lots.iter().filter(|(place, _)| *place == ObjectId::from(input)) {
                take_kind(&mut lacking, &Stack::plain(lot.item, lot.count));
            }
            store.would_fit(input, &[], &lacking)
        };
        match last_passing(0, stint.units, fits_now) {
            0 => {
                let is_store = End::of(store, input).is_some_and(End::is_source);
                let most = if is_store { 1 } else { stint.units };
                last_passing(0, most, |units| could_hold(store, input, &needs(units)))
            }
            units => units,
        }
    }

    /// The stints whose benches take from a container, as places in `stints`.
    pub(super) fn stints_at(&self, yard: Yard<'_>, input: ContainerId) -> Vec<usize> {
        let takes_there = |place: &usize| {
            let stint = self.stints[*place];
            stint.units > 0 && yard.member(stint.bench).is_some_and(|it| it.input == Some(input))
        };
        (0..self.stints.len()).filter(takes_there).collect()
    }

    /// All that those stints take.
    pub(super) fn needs_at(&self, yard: Yard<'_>, input: ContainerId) -> Kinds {
        let mut needs = Kinds::new();
        for Stint { step, units, .. } in
            self.stints_at(yard, input).into_iter().map(|it| self.stints[it])
        {
            for stack in stacks_for(&self.steps[step], units) {
                add_kind(&mut needs, stack);
            }
        }
        needs
    }

    /// Starts the units whose inputs have arrived.
    fn start_stints(&mut self, works: &mut Works<'_>, findings: &mut Findings) {
        let now = works.store.world.now;
        for place in 0..self.stints.len() {
            let Stint { bench, step, units, .. } = self.stints[place];
            let Some((count, lots)) = self.arrived(works.yard(), self.stints[place]) else {
                continue;
            };
            if !self.has_breath(now) {
                findings.goes_on = true;
                return findings.look_again(now + 1);
            }
            let (yard, Some(recipe)) = (works.yard(), self.steps[step].recipe) else { continue };
            let site = yard.site(self, recipe, Some(bench));
            let craft =
                |units| self.craft(&yard.store.world.content, step, units, &lots).wait_for_room();
            // A tool may not last for them all, and a validator may allow fewer.
            let is_accepted =
                |units| yard.crafting.check_part(yard.store, &site, &craft(units)).is_ok();
            let count = last_passing(1, count, is_accepted);
            let craft = craft(count);
            match works.crafting.start_part(works.store, self.id, &site, &craft) {
                Ok(job) => {
                    self.note_start(now, Part { job, step, counted: 0, left: count });
                    // The rest of a stint has no tools until this craft gives them back.
                    let (step, units) = match units - count {
                        left if left > 0 && !self.steps[step].has_tools() => (step, left),
                        _ => (0, 0),
                    };
                    self.stints[place] = Stint { bench, step, units, last: Some(now) };
                    findings.has_acted = true;
                }
                Err(error) => drop(findings.flaw.get_or_insert(error)),
            }
        }
    }

    /// How many units of a stint are to be started now, if any, and the lots in its input.
    fn arrived(&self, yard: Yard<'_>, stint: Stint) -> Option<(u64, Vec<Pile>)> {
        if stint.units == 0 {
            return None;
        }
        let bench = yard.crafting.benches.get(stint.bench)?;
        let is_here = |part: &&Part| yard.crafting.jobs[part.job].site.bench == Some(stint.bench);
        if self.parts.iter().filter(is_here).count() >= (bench.cap as usize).max(1) {
            return None;
        }
        let (store, step, mut lots) = (yard.store, &self.steps[stint.step], Vec::new());
        if let Some(input) = yard.linked(stint.bench, &bench.input).map(ObjectId::from) {
            for lot in store.reserved.at(input).iter().filter(|lot| lot.job == self.id) {
                let count = yard.robots.unfetched(store, self.id, input, &lot.stack);
                lots.push((input, lot.stack.with_count(count)));
            }
        }
        let is_there = |units| {
            step.picks.iter().all(|pick| {
                let line = self.line(&store.world.content, step, pick);
                let there = |suits: &dyn Fn(&Stack) -> bool| {
                    let alike = lots.iter().filter(|(_, lot)| lot.item == pick.item && suits(lot));
                    alike.fold(0, |sum: u64, (_, lot)| sum.saturating_add(lot.count))
                };
                let all = step.picks.iter().filter(|other| other.item == pick.item);
                there(&|lot| line.matches(&store.world.content, lot)) >= count_for(pick, units)
                    && there(&|_| true)
                        >= all.fold(0, |sum: u64, it| sum.saturating_add(count_for(it, units)))
            })
        };
        let mut units = last_passing(0, stint.units, is_there);
        if step.has_tools() && units < stint.units {
            return None;
        }
        // One unit at a time lets an order's unit in between, and fills every place at the bench.
        if !bench.orders.is_empty() || bench.cap > 1 {
            units = units.min(1);
        }
        (units > 0).then_some((units, lots))
    }
}
