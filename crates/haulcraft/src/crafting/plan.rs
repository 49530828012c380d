//! A request, looked up once, and the checks on a batch of any size.

use smallvec::SmallVec;

use super::matching::{Flow, Shares};
use super::pool::Pool;
use super::site::Sources;
use super::yields::{Carry, Run};
use super::{Craft, CraftVerdict, Scene, Terms, tools};
use crate::base::{Cause, ContainerId, Error, Fixed, ItemId, Result, Stack, limits};
use crate::inventory::{Forecast, Leaving, Rule};
use crate::logistics::Counts;

/// The stacks that a batch takes.
pub(super) struct Batch {
    pub units: u64,
    pub inputs: Shares,
    pub tools: Shares,
}

pub(super) type Coming = SmallVec<[(ContainerId, Stack); 2]>;

/// A rule that a container would break.
pub(super) struct Breach {
    pub container: ContainerId,
    pub rule: Rule,
    pub error: Error,
}

pub(super) struct Plan<'a> {
    pub scene: Scene<'a>,
    pub request: &'a Craft,
    pub terms: Terms,
    pub pool: Pool,
    /// Where each output and each remainder that may arise goes.
    destinations: SmallVec<[(ItemId, Result<ContainerId>); 2]>,
    /// How many of `destinations` a batch of any size needs.
    needed: usize,
    /// The most that the validators allow, and the refusal of more.
    vetoed: Option<(u64, Error)>,
}

impl<'a> Plan<'a> {
    /// With `units`, the plan is good only for batches up to that size.
    pub fn new(scene: Scene<'a>, request: &'a Craft, units: Option<u64>) -> Result<Self> {
        let (content, recipe) = (scene.content(), scene.recipe());
        let sources = scene.sources(request)?;
        let mut plan = Self {
            scene,
            request,
            terms: scene.terms()?,
            pool: Pool::default(),
            destinations: SmallVec::new(),
            needed: 0,
            vetoed: vetoed(scene),
        };
        for output in &recipe.outputs {
            plan.resolve(Some(output.item));
        }
        for line in recipe.inputs.iter().filter(|line| line.items().len() == 1) {
            plan.resolve(content[line.items()[0]].remainder);
        }
        plan.needed = plan.destinations.len();
        let possible = recipe.inputs.iter().flat_map(|line| line.items());
        for item in possible {
            plan.resolve(content[*item].remainder);
        }
        let mut busy = Sources::new();
        for to in plan.destinations.iter().flat_map(|(_, to)| to) {
            busy.push(*to);
        }
        plan.pool.gather(scene, request, &sources, &busy, units)?;
        Ok(plan)
    }

    fn resolve(&mut self, item: Option<ItemId>) {
        if let Some(item) = item.filter(|item| self.destinations.iter().all(|to| to.0 != *item)) {
            self.destinations.push((item, self.scene.destination(self.request.to.as_ref(), item)));
        }
    }

    pub fn destination(&self, item: ItemId) -> Result<ContainerId> {
        match self.destinations.iter().find(|(other, _)| *other == item) {
            Some((_, destination)) => destination.clone(),
            None => self.scene.destination(self.request.to.as_ref(), item),
        }
    }

    /// What each line takes for `units`. The tools' lines take nothing here.
    pub fn demand(&self, units: u64) -> Counts {
        let recipe = self.scene.recipe();
        let mut demand = Counts::from_elem(0, recipe.inputs.len() + recipe.tools.len());
        for (count, line) in demand.iter_mut().zip(&recipe.inputs) {
            *count = line.count.saturating_mul(units);
        }
        demand
    }

    /// Every check but room, in order. If a batch passes, so does a smaller one.
    pub fn stock(&self, units: u64) -> Result<Batch> {
        let (content, recipe) = (self.scene.content(), self.scene.recipe());
        self.destinations[..self.needed].iter().try_for_each(|(_, to)| to.clone().map(drop))?;
        let demand = self.demand(units);
        let mut flow = Flow::of(&self.pool, &demand, &[]);
        let mut lacking = recipe.lines().zip(&demand).zip(flow.short());
        if let Some(((line, &wanted), short)) = lacking.find(|(_, short)| **short > 0) {
            let (item, available) = (line.label(content), wanted - short);
            return Err(Cause::MissingItems { item, wanted, available }.into());
        }
        let mut tools = Shares::new();
        if !recipe.tools.is_empty() {
            let reserved;
            (tools, reserved) = tools::choose(content, recipe, &self.pool, &demand, units)?;
            flow = Flow::of(&self.pool, &demand, &reserved);
        }
        let inputs = flow.shares();
        for share in &inputs {
            let remainder = content[self.pool.stacks[share.stack].stack.item].remainder;
            remainder.map(|item| self.destination(item)).transpose()?;
        }
        for (currency, price) in &self.terms.cost {
            let (wanted, available) = (price.saturating_mul(units), self.balance(currency));
            if wanted > available {
                let currency = currency.clone();
                return Err(Cause::CannotAfford { currency, wanted, available }.into());
            }
        }
        match &self.vetoed {
            Some((most, refusal)) if units > *most => Err(refusal.clone()),
            _ if units > self.countable() => Err(Error::limit("a batch's outputs", limits::COUNT)),
            _ => Ok(Batch { units, inputs, tools }),
        }
    }

    pub fn balance(&self, currency: &crate::base::Name) -> u64 {
        let actors = &self.scene.store.world.actors;
        self.scene.site.crafter.map_or(0, |id| actors[id].balance(currency))
    }

    /// The most units whose outputs are within the limit on a count.
    fn countable(&self) -> u64 {
        let factor = self.terms.output.magnitude().div_ceil(Fixed::SCALE).max(1);
        let outputs = self.scene.recipe().outputs.iter();
        limits::COUNT
            / outputs.map(|output| output.count().saturating_mul(factor)).fold(1, u64::max)
    }

    /// No larger batch passes `stock`.
    pub fn ceiling(&self) -> u64 {
        let inputs = self.scene.recipe().inputs.iter().enumerate();
        let by_items = inputs.map(|(index, line)| self.pool.supply(index) / line.count);
        let by_cost =
            self.terms.cost.iter().map(|(currency, price)| self.balance(currency) / price);
        let vetoed = self.vetoed.as_ref().map(|(most, _)| *most);
        by_items.chain(by_cost).chain(vetoed).fold(self.countable(), u64::min)
    }

    /// Every check, in order.
    pub fn check(&self, units: u64) -> Result<Batch> {
        let batch = self.stock(units)?;
        if !self.request.wait_for_room
            && let Some(breach) = self.breach(&self.leaving(&batch), &self.coming(&batch))
        {
            return Err(breach.error);
        }
        Ok(batch)
    }

    /// The inputs, by slot. Tools are not among them, since they come back.
    pub fn leaving(&self, batch: &Batch) -> SmallVec<[Leaving; 4]> {
        let mut leaving = SmallVec::new();
        for shares in batch.inputs.chunk_by(|a, b| a.stack == b.stack) {
            let candidate = &self.pool.stacks[shares[0].stack];
            leaving.push(Leaving {
                container: candidate.slot.container(),
                slot: candidate.slot.index(),
                stack: candidate.stack.with_count(shares.iter().map(|share| share.count).sum()),
                of: candidate.of,
            });
        }
        leaving
    }

    /// The batch's certain outputs and remainders, and where each goes.
    pub fn coming(&self, batch: &Batch) -> Coming {
        let mut inputs = SmallVec::<[_; 4]>::new();
        for share in &batch.inputs {
            inputs.push((share.line, self.pool.stacks[share.stack].stack.with_count(share.count)));
        }
        self.coming_of(batch.units, &inputs)
    }

    /// Whether no validator refuses a unit, and every output has somewhere to go.
    pub fn is_allowed(&self) -> bool {
        self.vetoed.as_ref().is_none_or(|(most, _)| *most > 0)
            && self.destinations[..self.needed].iter().all(|(_, to)| to.is_ok())
    }

    /// Like `coming`, for units made of these stacks, each with its line.
    pub fn coming_of(&self, units: u64, inputs: &[(usize, Stack)]) -> Coming {
        let (store, recipe, factor) = (self.scene.store, self.scene.recipe(), self.terms.output);
        let run = Run { store, recipe, units: 0..units, inputs, factor, seed: None };
        let mut coming = Coming::new();
        for stack in run.outputs(&mut self.carry()).into_iter().chain(run.remainders()) {
            match coming.iter_mut().find(|(_, other)| other.stacks_with(&stack)) {
                Some((_, other)) => other.count = other.count.saturating_add(stack.count),
                None => {
                    if let Ok(to) = self.destination(stack.item) {
                        coming.push((to, stack));
                    }
                }
            }
        }
        coming
    }

    /// The fractions that the bench owes from earlier jobs.
    pub fn carry(&self) -> Carry {
        let owed = self.scene.bench().and_then(|bench| bench.carry.get(&self.scene.recipe().name));
        owed.cloned().unwrap_or_default()
    }

    /// The first rule that is broken if `coming` arrives once `leaving` has left.
    pub fn breach(&self, leaving: &[Leaving], coming: &Coming) -> Option<Breach> {
        let forecast = Forecast { store: self.scene.store, leaving, coming };
        let mut judged = Sources::new();
        for &(container, _) in coming {
            if judged.contains(&container) {
                continue;
            }
            judged.push(container);
            for &rule in forecast.rules(container) {
                if let Err(error) = forecast.check(container, rule) {
                    return Some(Breach { container, rule, error });
                }
            }
        }
        None
    }
}

pub(super) fn vetoed(scene: Scene<'_>) -> Option<(u64, Error)> {
    let verdicts = scene.crafting.seams.validators.iter().filter_map(|(name, validator)| {
        match validator.validate(scene.context()) {
            Ok(CraftVerdict::Allow) => None,
            Ok(CraftVerdict::AtMost(most, why)) => Some((most, Error::rejected(name, why))),
            Ok(CraftVerdict::Refuse(why)) => Some((0, Error::rejected(name, why))),
            Err(error) => Some((0, Error::seam(name, error))),
        }
    });
    verdicts.min_by_key(|(most, _)| *most)
}
