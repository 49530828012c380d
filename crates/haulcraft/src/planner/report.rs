//! From the chosen steps to a [`Plan`].

use super::book::{Book, GOAL, WHOLE, factor, narrow};
use super::order::{defer_contested, is_contested};
use super::plan::{Counts, Plan, PlanFlow, PlanSource, PlanStep};
use super::pool::{Good, Pool};
use super::replay::{Handled, Replay, replay};
use super::step::{Change, Step};
use crate::base::{Error, Fixed, ItemId, Name, Result, SortedMap, limits};
use crate::content::Recipe;
use crate::content::def::Amount;

pub(super) fn report(book: &Book<'_>, steps: Vec<Step>, complete: bool) -> Result<Plan> {
    let too_many = || Error::limit("a count in a plan", limits::COUNT);
    let Replay { uses, missing, overflowed, .. } = replay(book, &steps);
    if overflowed || steps.last().is_none_or(|last| last.rule != GOAL) {
        return Err(too_many());
    }
    let mut supplies = uses.clone();
    supplies.add_all(&missing);
    let steps = defer_contested(book, &supplies, steps);
    let mut report = Report {
        book,
        state: Replay::new(book, supplies),
        plan: Plan { complete, ..Plan::default() },
        lots: SortedMap::new(),
    };
    for (pool, source) in [(&missing, PlanSource::Missing), (&uses, PlanSource::Stock)] {
        for (good, count) in pool.iter() {
            report.give(good, source, count);
        }
    }
    for (index, step) in steps.iter().enumerate() {
        let contested = is_contested(book, &report.state, step, steps[index + 1..].iter());
        report.add(report.state.settle(step).unwrap_or_else(|| step.clone()), contested);
    }
    let mut plan = report.finish(&uses, missing);
    plan.unfollowed = super::choices::unfollowed(book, &plan);
    for item in plan.flows.iter().map(|flow| &flow.item).chain(plan.leftover.keys()) {
        plan.titles.insert(item.clone(), book.content.title_of(item).into());
    }
    let totals = [&plan.goals, &plan.uses, &plan.missing, &plan.leftover, &plan.cost];
    let in_range = totals.iter().flat_map(|it| it.values()).all(|&count| count <= limits::COUNT);
    if in_range { Ok(plan) } else { Err(too_many()) }
}

/// Runs the steps once more, as an economy would: with all supplies there from the start.
struct Report<'a> {
    book: &'a Book<'a>,
    state: Replay<'a>,
    plan: Plan,
    /// By item, where what is held came from. The last is taken first.
    lots: SortedMap<ItemId, Vec<(PlanSource, u64)>>,
}

impl Report<'_> {
    fn add(&mut self, mut step: Step, contested: bool) {
        let changes = step.changes(self.book);
        let Some(recipe) = self.book.rules[step.rule].recipe else {
            self.state.run(&step);
            for change in changes {
                let name = self.name(change.good);
                tally(&mut self.plan.goals, name, change.taken);
                self.draw(change.good, change.taken, None, false);
            }
            return;
        };
        let mut left = step.times;
        while left > 0 {
            step.times = left;
            let batch;
            (step.times, batch) = self.phase(&step, &changes);
            left -= step.times;
            let handled = self.state.run(&step);
            let index = self.open_step(recipe, &step, batch, contested);
            self.fill_step(index, step.times, &changes, &handled);
            self.charge(recipe, index, step.times);
        }
    }

    /// How many of the step's units to list together, and how many of those one job may hold.
    /// Where a seed multiplies, a new phase with larger jobs begins each time that it has doubled.
    fn phase(&self, step: &Step, changes: &[Change]) -> (u64, u64) {
        let (mut units, mut batch) = (step.times, step.times);
        for change in changes.iter().filter(|change| change.taken > 0 && change.rate >= WHOLE) {
            let held = self.state.held(change.good);
            let spare = held.saturating_sub(change.loss().saturating_mul(step.times));
            let tools = self.book.rules[step.rule].tool_lines();
            if tools.iter().any(|line| line.accepts(change.good)) {
                return (step.times, 1);
            }
            let most = (spare / (change.taken - change.loss())).max(1);
            let doubled = (u128::from(held) * WHOLE).checked_div(change.gain()).map(narrow);
            if most < batch || (most == batch && doubled.is_none()) {
                (units, batch) =
                    (doubled.map_or(step.times, |it| it.clamp(most, step.times)), most);
            }
        }
        (units, batch.min(units))
    }

    /// The index of the listed step that these units join: the last, if one job can hold both.
    fn open_step(&mut self, recipe: &Recipe, step: &Step, batch: u64, contested: bool) -> usize {
        let rule = &self.book.rules[step.rule];
        let joins = !rule.feeds_itself && rule.tool_lines().is_empty() && !rule.fractional;
        match self.plan.steps.last_mut().filter(|last| joins && last.recipe == recipe.name) {
            Some(last) => {
                last.times = last.times.saturating_add(step.times);
                last.batch = last.times;
                last.contested |= contested;
            }
            None => self.plan.steps.push(PlanStep {
                recipe: recipe.name.clone(),
                title: super::recipe_title(self.book.content, recipe),
                times: step.times,
                batch,
                station: recipe.stations.first().cloned(),
                seconds: 0.0,
                inputs: Counts::new(),
                tools: Counts::new(),
                outputs: Counts::new(),
                contested,
            }),
        }
        self.plan.steps.len() - 1
    }

    fn fill_step(&mut self, index: usize, times: u64, changes: &[Change], handled: &Handled) {
        for change in changes {
            let name = self.name(change.good);
            let listed = &mut self.plan.steps[index];
            tally(&mut listed.inputs, name.clone(), change.taken.saturating_mul(times));
            tally(&mut listed.outputs, name, narrow(change.rate * u128::from(times) / WHOLE));
            self.draw(change.good, change.before(times), Some(index), false);
        }
        let mut lent = Vec::new();
        for (good, count) in handled.taken.iter() {
            let name = self.name(good);
            tally(&mut self.plan.steps[index].tools, name, count);
            lent.extend(
                self.draw(good, count, Some(index), true).map(|source| (good.item, source)),
            );
        }
        for (good, count) in handled.returned.iter() {
            let lender = lent.iter().rfind(|(item, _)| *item == good.item);
            self.give(good, lender.map_or(PlanSource::Missing, |(_, source)| *source), count);
        }
        for change in changes {
            self.give(change.good, PlanSource::Step(index), change.after(times));
        }
    }

    fn charge(&mut self, recipe: &Recipe, index: usize, times: u64) {
        let content = self.book.content;
        let each: Fixed = recipe.seconds * factor(content, recipe, |modifier| modifier.time);
        let seconds = (u128::from(each.magnitude()) * u128::from(times)) as f64 / WHOLE as f64;
        self.plan.steps[index].seconds += seconds;
        let station = recipe.stations.first().cloned().unwrap_or_default();
        *self.plan.seconds.entry(station).or_default() += seconds;
        let markup = u128::from(factor(content, recipe, |modifier| modifier.cost).magnitude());
        for (currency, price) in &recipe.cost {
            let each = narrow((u128::from(*price) * markup).div_ceil(WHOLE));
            tally(&mut self.plan.cost, currency.clone(), each.saturating_mul(times));
        }
    }

    fn give(&mut self, good: Good, source: PlanSource, count: u64) {
        if count > 0 {
            self.lots.entry(good.item).or_default().push((source, count));
        }
    }

    /// Notes the flows that bring `count` of the good, and gives the source of the last.
    fn draw(
        &mut self,
        good: Good,
        mut lacking: u64,
        to: Option<usize>,
        tool: bool,
    ) -> Option<PlanSource> {
        let item = self.name(good);
        let lots = self.lots.entry(good.item).or_default();
        let mut last = None;
        while let Some((from, held)) = lots.pop_if(|_| lacking > 0) {
            let count = held.min(lacking);
            lacking -= count;
            lots.extend((held > count).then_some((from, held - count)));
            let mut into_step = self.plan.flows.iter_mut().rev().take_while(|flow| flow.to == to);
            match into_step.find(|it| (&it.item, it.from, it.tool) == (&item, from, tool)) {
                Some(flow) => flow.count = flow.count.saturating_add(count),
                None => {
                    self.plan.flows.push(PlanFlow { item: item.clone(), count, from, to, tool })
                }
            }
            last = Some(from);
        }
        last
    }

    fn finish(self, uses: &Pool, mut missing: Pool) -> Plan {
        // Tools can be picked in another order when all are there from the start.
        missing.add_all(&self.state.missing);
        Plan {
            uses: self.counts(uses),
            missing: self.counts(&missing),
            leftover: self.counts(&self.state.clone().into_pool()),
            stocked_amounts: self.amounts(uses),
            missing_amounts: self.amounts(&missing),
            complete: self.plan.complete && self.state.missing.is_empty(),
            ..self.plan
        }
    }

    fn name(&self, good: Good) -> Name {
        self.book.content[good.item].name.clone()
    }

    fn counts(&self, pool: &Pool) -> Counts {
        let mut counts = Counts::new();
        for (good, count) in pool.iter() {
            tally(&mut counts, self.name(good), count);
        }
        counts
    }

    fn amounts(&self, pool: &Pool) -> Vec<Amount> {
        let amount = |(good, count): (Good, u64)| Amount {
            durability: Some(good.durability)
                .filter(|&it| it != self.book.plain(good.item).durability),
            data: (good.data > 0).then(|| self.book.data[good.data].clone()),
            ..Amount::of(self.name(good)).count(count)
        };
        pool.iter().map(amount).collect()
    }
}

fn tally(counts: &mut Counts, name: Name, count: u64) {
    if count > 0 {
        let sum = counts.entry(name).or_default();
        *sum = sum.saturating_add(count);
    }
}
