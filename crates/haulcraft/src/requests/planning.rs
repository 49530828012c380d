//! Planning from what there is, at first and whenever the plan no longer holds.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::answers::{Answers, Question};
use super::crew::{Crew, bulk};
use super::ledger::{Ledger, narrow};
use super::state::{RequestState, Step, yielded};
use super::stock::Pile;
use super::{Works, Yard};
use crate::base::{Cause, Error, Fixed, Name, ObjectId, Order, Result, Stack};
use crate::content::def::Planning;
use crate::content::{Content, Recipe, RecipeId, Selection};
use crate::logistics::{Kinds, add_kind, count_alike, take_kind};
use crate::planner::{Pick, Run, Schedule};

/// How often a plan is made again because no bench can hold a unit of the items that it picked.
const RETRIES: usize = 8;

/// A request as it would be with a new plan.
pub(super) struct Draft {
    pub request: RequestState,
    pub lots: Vec<Pile>,
    /// The money that its new steps take, by currency.
    pub cost: BTreeMap<Name, u64>,
}

/// Something that a plan may count on.
struct Offer {
    /// None for what a craft under way will give.
    place: Option<ObjectId>,
    stack: Stack,
    is_own: bool,
}

/// What earlier tries at a plan have shown that no bench can hold.
#[derive(Default)]
struct Bans {
    recipes: Vec<RecipeId>,
    /// Lines of recipes, each with the items that are left to it. A later entry replaces an earlier.
    lines: Vec<(RecipeId, usize, Selection)>,
}

impl RequestState {
    /// Plans all that is left to do. Crafts under way go on, and are counted on.
    /// `yielded` is what other requests would give up to it, which is used last.
    pub(super) fn draft(
        &self,
        yard: Yard<'_>,
        yielded: &[Pile],
        answers: &mut Answers,
    ) -> Result<Draft> {
        let crew = Crew::of(yard, self);
        let (mut offers, mut banned) = (self.offers(&crew), Bans::default());
        for (place, stack) in yielded.iter().cloned() {
            offers.push(Offer { place: Some(place), stack, is_own: false });
        }
        let mut retries = RETRIES;
        loop {
            let (schedule, factors) = self.schedule(&crew, &offers, &banned, answers)?;
            let (mut steps, mut cost, mut unfit) = (Vec::new(), BTreeMap::new(), false);
            for (run, factor) in schedule.runs.into_iter().zip(factors) {
                let mut step = Step::of(&yard.store.world.content, run, factor);
                let (benches, terms) = crew.for_step(&step);
                if terms.is_none() && retries > 0 {
                    self.avoid(yard, &step, &mut offers, &mut banned);
                    unfit = true;
                }
                let terms = terms.unwrap_or_default();
                for (currency, price) in terms.cost {
                    let sum: &mut u64 = cost.entry(currency).or_default();
                    *sum = sum.saturating_add(price.saturating_mul(step.times));
                }
                (step.benches, step.ticks) = (benches, terms.ticks);
                steps.push(step);
            }
            if unfit {
                retries -= 1;
                continue;
            }
            let mut request = self.with_steps(steps);
            request.missing = schedule.missing;
            request.add_deliveries(&offers);
            let lots = request.choose_lots(&yard.store.world.content, schedule.uses, &offers);
            let mut misfits = request.misfits(yard, &lots);
            if misfits.is_empty() || retries == 0 {
                return Ok(Draft { request, lots, cost });
            }
            for offer in offers.iter_mut().rev() {
                offer.stack.count -= take_kind(&mut misfits, &offer.stack);
            }
            retries -= 1;
        }
    }

    /// What is coming, then its own lots, then the stock.
    fn offers(&self, crew: &Crew<'_>) -> Vec<Offer> {
        let Yard { store, crafting, .. } = crew.yard;
        let mut coming = Kinds::new();
        for (place, step) in self.steps.iter().enumerate() {
            let started = step.done + self.under_way(place);
            for &(item, rate) in &step.gives {
                let count = narrow(yielded(rate, started) - yielded(rate, step.done));
                add_kind(&mut coming, Stack::plain(item, count));
            }
        }
        for job in self.parts.iter().filter_map(|part| crafting.jobs.get(part.job)) {
            let inputs = store.world.content[job.site.recipe].inputs.len();
            for tool in job.escrow.iter().skip(inputs).flatten() {
                add_kind(&mut coming, tool.stack.clone());
            }
        }
        let coming = coming.into_iter().map(|stack| Offer { place: None, stack, is_own: true });
        let mut own = store.reserved.of(self.id);
        own.retain(|lot| self.base().is_none_or(|to| crew.can_use(to, lot)));
        let offer = |(place, stack), is_own| Offer { place: Some(place), stack, is_own };
        let stock = self.stock(crew, &self.ingredients).into_iter().map(|pile| offer(pile, false));
        coming.chain(own.into_iter().map(|lot| offer(lot, true))).chain(stock).collect()
    }

    /// Also gives the factor on the outputs of each run.
    fn schedule(
        &self,
        crew: &Crew<'_>,
        offers: &[Offer],
        banned: &Bans,
        answers: &mut Answers,
    ) -> Result<(Schedule, Vec<Fixed>)> {
        let (content, crafting) = (&crew.yard.store.world.content, crew.yard.crafting);
        // Stock of a goal can serve as a seed, so it is offered, and asked for on top.
        let mut goals = self.selections.clone();
        for (goal, own) in goals.iter_mut().zip(&self.goals) {
            goal.count = goal.count.saturating_sub(own.delivered).saturating_add(own.borrowed);
        }
        let mut stock = Kinds::new();
        for offer in offers {
            add_kind(&mut stock, offer.stack.clone());
            if let Some(goal) = self.goal_of(content, &offer.stack)
                && !offer.is_own
            {
                goals[goal].count = goals[goal].count.saturating_add(offer.stack.count);
            }
        }
        goals.retain(|goal| goal.count > 0);
        let may_differ = !content.modifiers.is_empty()
            || crafting.perks.values().any(|perks| !perks.modifiers.is_empty())
            || crafting.seams.modifiers.names().next().is_some();
        // Every bench can work on the least factor. The best is counted on only if it must be.
        let (counts_on_best, differs) = (Cell::new(false), Cell::new(false));
        let usable = |recipe: &Recipe| {
            let recipe = &content[recipe.id];
            if banned.recipes.contains(&recipe.id) {
                return None;
            }
            let mut factors = crew.offers(recipe).flatten().map(|terms| terms.output);
            let first = factors.next()?;
            if !may_differ {
                return Some(first);
            }
            let (least, best) = factors.fold((first, first), |(a, b), it| (a.min(it), b.max(it)));
            differs.set(differs.get() || least != best);
            Some(if counts_on_best.get() { best } else { least })
        };
        let question = Question { goals, stock: stock.into_vec(), narrowed: banned.lines.clone() };
        let mut plan = || answers.schedule(content, &question, &usable);
        let mut schedule = plan()?;
        if !schedule.missing.is_empty() && differs.get() {
            counts_on_best.set(true);
            schedule = plan()?;
        }
        let factors =
            schedule.runs.iter().map(|run| usable(&content[run.recipe]).unwrap_or(Fixed::ONE));
        let factors = factors.collect();
        Ok((schedule, factors))
    }

    /// With these in place of the units that have not started. A step that goes on keeps its past.
    fn with_steps(&self, mut new: Vec<Step>) -> Self {
        let (mut request, mut past, mut moves) = (self.clone(), Vec::new(), Vec::new());
        request.drop_stints();
        for (place, old) in self.steps.iter().enumerate() {
            let started = old.done + self.under_way(place);
            let goes_on = |step: &Step| {
                (&step.name, &step.picks, &step.gives) == (&old.name, &old.picks, &old.gives)
            };
            moves.push(match new.iter().position(goes_on) {
                _ if old.recipe.is_none() || started == 0 => Err(0),
                Some(heir) => {
                    new[heir].times = new[heir].times.saturating_add(started);
                    new[heir].done += old.done;
                    Ok(heir)
                }
                None => {
                    past.push(Step { times: started, ..old.clone() });
                    Err(past.len() - 1)
                }
            });
        }
        for part in &mut request.parts {
            part.step = moves[part.step].map_or_else(|place| place, |heir| past.len() + heir);
        }
        past.append(&mut new);
        request.steps = past;
        request
    }

    /// Meets each goal with the items that the steps leave over.
    fn add_deliveries(&mut self, offers: &[Offer]) {
        let mut ledger = Ledger::of(self, &[]);
        let own = offers.iter().filter(|offer| offer.is_own && offer.place.is_some());
        for stack in own.map(|offer| &offer.stack).chain(&self.missing) {
            ledger.row(stack.item).free += i128::from(stack.count);
        }
        let mut goals = Vec::from_iter(0..self.goals.len());
        goals.order_by_key(|goal| self.selections[*goal].items().len());
        for goal in goals {
            let items = self.selections[goal].items();
            let mut left = self.selections[goal].count.saturating_sub(self.goals[goal].delivered);
            for (place, &item) in items.iter().enumerate() {
                let row = ledger.row(item);
                let over = narrow(row.free + row.coming + row.gain);
                let times = if place + 1 == items.len() { left } else { over.min(left) };
                if times > 0 {
                    row.gain -= i128::from(times);
                    left -= times;
                    let pick = Pick { line: goal, item, count: 1, is_tool: false };
                    self.steps.push(Step::delivery(pick, times));
                }
            }
        }
    }

    /// Finds what the plan `uses` among the offers.
    fn choose_lots(
        &mut self,
        content: &Content,
        mut uses: Vec<Stack>,
        offers: &[Offer],
    ) -> Vec<Pile> {
        // The planner was asked for all the stock of a goal, but only a seed is needed of that.
        let mut ledger = Ledger::of(self, &[]);
        for kind in &self.missing {
            ledger.row(kind.item).free += i128::from(kind.count);
        }
        let mut lots = Vec::new();
        for Offer { place, stack, is_own } in offers {
            // The planner does not tell one empty bag from another.
            let mut kind = stack.clone();
            kind.edit(|extra| extra.contents = None);
            let mut count = take_kind(&mut uses, &kind);
            let Some(place) = place else { continue };
            let row = ledger.row(stack.item);
            if let Some(goal) = self.goal_of(content, stack)
                && !is_own
            {
                count = count.min(row.short());
                self.goals[goal].borrowed = self.goals[goal].borrowed.saturating_add(count);
            }
            row.free += i128::from(count);
            if count > 0 {
                lots.push((*place, stack.with_count(count)));
            }
        }
        lots
    }

    /// Takes up a draft's plan, and changes its lots to the draft's.
    pub(super) fn adopt(&mut self, works: &mut Works<'_>, Draft { request, mut lots, .. }: Draft) {
        *self = Self { id: self.id, born: self.born, is_stale: false, has_news: false, ..request };
        for (place, mut old) in works.store.reserved.of(self.id) {
            for (_, new) in lots.iter_mut().filter(|(other, _)| *other == place) {
                new.count -= take_kind(std::slice::from_mut(&mut old), new);
            }
            works.store.release(self.id, place, &old);
        }
        for (place, new) in lots {
            works.store.reserve(self.id, place, &new);
        }
    }

    /// The refusal for all that it lacks, given its lots.
    pub(super) fn shortfall(&self, yard: Yard<'_>, lots: &[Pile]) -> Option<Error> {
        let (content, first) = (&yard.store.world.content, self.missing.first()?);
        let missing = Box::new(super::view::by_name(content, &self.missing));
        let held = Vec::from_iter(lots.iter().map(|(_, lot)| lot.clone()));
        let (item, available) = (content[first.item].name.clone(), count_alike(&held, first));
        let wanted = available.saturating_add(first.count);
        let cause = Cause::Shortfall { item, wanted, available, missing };
        let mut wording = cause.to_string();
        let crew = Crew::of(yard, self);
        for kind in self.missing.iter().filter(|kind| !content[kind.item].raw) {
            let recipes =
                content.recipes_making(kind.item).filter(|it| it.plan == Planning::Normal);
            let objections: Option<Vec<_>> = recipes.map(|recipe| crew.objection(recipe)).collect();
            if let Some(objection) = objections.as_deref().and_then(<[_]>::first) {
                wording += &format!("; {} cannot be made: {objection}", content[kind.item].name);
            }
        }
        Some(Error::from(cause).worded(wording))
    }

    /// Keeps the next plan from a step that no bench can hold: from the odd items that make its
    /// unit a mix, else from its bulkiest choice for a tag, else from its recipe.
    fn avoid(&self, yard: Yard<'_>, step: &Step, offers: &mut [Offer], banned: &mut Bans) {
        let (content, Some(recipe)) = (&yard.store.world.content, step.recipe) else { return };
        let is_mixed =
            |pick: &&Pick| step.picks.iter().filter(|it| it.line == pick.line).count() > 1;
        let is_stocked = |pick: &&Pick| {
            offers.iter().any(|offer| offer.stack.item == pick.item && offer.stack.count > 0)
        };
        if let Some(&odd) = step.picks.iter().filter(is_mixed).find(is_stocked) {
            let mut left = odd.count;
            for offer in offers.iter_mut().rev().filter(|offer| offer.stack.item == odd.item) {
                let count = offer.stack.count.min(left);
                offer.stack.count -= count;
                left -= count;
            }
            return;
        }
        let without = |pick: &Pick| {
            let narrowed =
                banned.lines.iter().rfind(|(id, line, _)| (*id, *line) == (recipe, pick.line));
            let line = narrowed.map_or(self.line(content, step, pick), |(.., line)| line);
            let others =
                Vec::from_iter(line.items().iter().copied().filter(|item| *item != pick.item));
            let bulk = |item| bulk(yard.store, &Stack::plain(item, pick.count));
            let lightest = others.iter().map(|item| bulk(*item)).min()?;
            let gain = [0, 1].map(|by| bulk(pick.item)[by].saturating_sub(lightest[by]));
            Some((gain, (recipe, pick.line, line.among(content, &others)?)))
        };
        match step.picks.iter().filter_map(without).max_by_key(|(gain, _)| *gain) {
            Some((_, line)) => banned.lines.push(line),
            None => banned.recipes.push(recipe),
        }
    }
}

impl Step {
    fn of(content: &Content, Run { recipe, times, picks, gives }: Run, factor: Fixed) -> Self {
        let (name, recipe) = (content[recipe].name.clone(), Some(recipe));
        Self { recipe, name, times, done: 0, picks, gives, ticks: 0, factor, benches: Vec::new() }
    }

    fn delivery(pick: Pick, times: u64) -> Self {
        Self {
            recipe: None,
            name: Name::default(),
            times,
            done: 0,
            picks: vec![pick],
            gives: Vec::new(),
            ticks: 0,
            factor: Fixed::ONE,
            benches: Vec::new(),
        }
    }
}
