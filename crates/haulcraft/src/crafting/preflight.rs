//! What a craft would do, told before it is asked for.

use serde::Serialize;

use super::matching::Flow;
use super::plan::Plan;
use super::{Craft, Crafting, Scene};
use crate::base::{ActorId, ContainerId, Error, Fixed, ItemId, Name, Result, Ticks};
use crate::content::Recipe;
use crate::inventory::Store;

/// All that a crafting screen shows about one request.
///
/// Lines, outputs and cost are for the count that was asked for: with [`Craft::max`] the largest
/// batch, or one unit if there is none. They are empty if the sources cannot be found.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Preflight {
    /// The count that the rest is about.
    pub count: u64,
    /// Why `craft` would refuse the request, if it would.
    pub refusal: Option<Error>,
    /// The largest count that `craft` would accept, or 0. A smaller one may still lack room.
    pub max: u64,
    /// Why one more than `max` would be refused.
    pub limit: Option<Error>,
    /// The recipe's inputs, in its order.
    pub inputs: Vec<Need>,
    /// The recipe's tools, in its order, whatever their wear.
    pub tools: Vec<Need>,
    /// The price, by currency.
    pub cost: Vec<Need>,
    /// The recipe's outputs, in its order, then the remainders.
    pub outputs: Vec<Product>,
    /// The ticks that one unit takes at speed 1, after modifiers.
    pub unit_ticks: Ticks,
}

described! {
    /// One line of what a batch needs.
    #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
    #[non_exhaustive]
    pub struct Need {
        /// The item, tag, alternatives or currency, as the recipe writes it.
        pub name: Name,
        /// How many the batch needs.
        pub wanted: u64,
        /// How many are there, including any that other lines need too.
        pub available: u64,
        /// How many are lacking once the lines have shared out what is there.
        pub short: u64,
    }
}

/// Something that a batch makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Product {
    /// What.
    pub item: ItemId,
    /// How many, if every roll succeeds.
    pub count: u64,
    /// The probability of each unit's share.
    pub chance: Fixed,
    /// Where it would go; none if that container cannot be found.
    pub container: Option<ContainerId>,
}

impl Crafting {
    pub fn preflight(
        &self,
        store: &Store,
        crafter: Option<ActorId>,
        request: &Craft,
    ) -> Result<Preflight> {
        let recipe = store.world.content.recipe(&request.recipe)?;
        let site = self.site(store, crafter, request, recipe.id)?;
        let scene = self.scene(store, &site);
        let plan = Plan::new(scene, request, None);
        let admitted = scene.admit().and(plan.as_ref().map_err(Error::clone));
        let refusal = |units| {
            let checked =
                check_count(units).and(admitted.clone()).and_then(|plan| plan.check(units));
            checked.err().map(|error| refused(error, request, Some(units), site.station.as_ref()))
        };
        let max = admitted.as_ref().map_or(0, |plan| plan.largest());
        let count = request.count.unwrap_or(max.max(1));
        let (refusal, limit) = (refusal(count), refusal(max + 1));
        let mut preflight = Preflight { count, refusal, max, limit, ..Preflight::default() };
        if let Ok(plan) = &plan {
            plan.describe(&mut preflight);
        }
        Ok(preflight)
    }

    /// Each recipe that has a largest batch, with that.
    pub fn craftable<'a>(
        &self,
        store: &'a Store,
        crafter: Option<ActorId>,
        request: &Craft,
    ) -> Result<Vec<(&'a Recipe, u64)>> {
        let largest = |scene: Scene<'_>| {
            let plan = scene.admit().and_then(|()| Plan::new(scene, request, None));
            plan.map_or(0, |plan| plan.largest())
        };
        let mut found = Vec::new();
        for recipe in store.world.content.recipes() {
            let site = self.site(store, crafter, request, recipe.id)?;
            found.extend(Some((recipe, largest(self.scene(store, &site)))).filter(|row| row.1 > 0));
        }
        Ok(found)
    }
}

impl Plan<'_> {
    fn describe(&self, preflight: &mut Preflight) {
        let (content, recipe, units) = (self.scene.content(), self.scene.recipe(), preflight.count);
        let mut demand = self.demand(units);
        let inputs = Flow::of(&self.pool, &demand, &[]);
        for (line, tool) in (recipe.inputs.len()..).zip(&recipe.tools) {
            demand[line] = tool.selection.count;
        }
        let all = Flow::of(&self.pool, &demand, &[]);
        let needs = recipe.lines().enumerate().map(|(line, selection)| Need {
            name: selection.label(content),
            wanted: demand[line],
            available: self.pool.supply(line),
            short: if line < recipe.inputs.len() {
                inputs.short()[line]
            } else {
                all.short()[line]
            },
        });
        preflight.inputs = needs.collect();
        preflight.tools = preflight.inputs.split_off(recipe.inputs.len());
        for (currency, price) in &self.terms.cost {
            let (wanted, available) = (price.saturating_mul(units), self.balance(currency));
            let short = wanted.saturating_sub(available);
            preflight.cost.push(Need { name: currency.clone(), wanted, available, short });
        }
        preflight.unit_ticks = self.terms.ticks;

        let product = |item, count, chance| Product {
            item,
            count,
            chance,
            container: self.destination(item).ok(),
        };
        let mut carry = self.carry();
        for (index, output) in recipe.outputs.iter().enumerate() {
            let whole = output.count().saturating_mul(units);
            let count = super::yields::multiplied(whole, self.terms.output, index, &mut carry);
            preflight.outputs.push(product(output.item, count, output.chance));
        }
        for share in inputs.shares() {
            let input = &content[self.pool.stacks[share.stack].stack.item];
            let Some(item) = input.remainder else { continue };
            match preflight.outputs[recipe.outputs.len()..].iter_mut().find(|row| row.item == item)
            {
                Some(row) => row.count += share.count,
                None => preflight.outputs.push(product(item, share.count, Fixed::ONE)),
            }
        }
    }
}

pub(super) fn check_count(units: u64) -> Result<()> {
    if units == 0 { Err(Error::invalid("a craft's count is at least 1")) } else { Ok(()) }
}

/// Says what was being crafted.
pub(super) fn refused(
    error: Error,
    request: &Craft,
    units: Option<u64>,
    station: Option<&Name>,
) -> Error {
    let count = units.map_or("any".into(), |units| units.to_string());
    let place = station.map(|station| format!(" at {station}")).unwrap_or_default();
    error.context(format_args!("cannot craft {count} {}{place}", request.recipe))
}
