//! Stock orders, what an actor or a bench has learned or gained, and queries of benches.

use serde_json::json;

use super::check_recipe;
use crate::base::{BenchId, Error, Name, Ref, Result};
use crate::command::{Batch, Json, ObjectRef, Outcome, Question, Verb};
use crate::content::def::ModifierDef;
use crate::content::{Checker, ModifierSpec};
use crate::crafting::{BenchView, StockOrder};
use crate::economy::Economy;

fields! {
    /// `keep`: places, replaces or ends a bench's stock order. It takes `count` or `repeat`.
    Keep {
        /// The bench.
        bench: Ref<BenchId>,
        /// The recipe.
        recipe: Name,
    } optional {
        /// How many of its first output to keep in the bench's `output`. 0 ends the order, and
        /// `"max"` is the same as `repeat`.
        count: Batch,
        /// Crafts without limit.
        repeat: bool,
        /// The bench's `input` wants the tools, and the inputs of this many units, from robots.
        supply: u32 = u32,
    }
}

impl Keep {
    fn order(&self) -> Result<StockOrder> {
        let order = match (self.count, self.repeat.unwrap_or(false)) {
            (Some(Batch::Units(count)), false) => StockOrder::of(&self.recipe, count),
            (None, true) | (Some(Batch::Max), _) => StockOrder::repeat(&self.recipe),
            _ => return Err(Error::invalid("`keep` takes either `count` or `repeat = true`")),
        };
        Ok(order.supply(self.supply.unwrap_or(0)))
    }
}

impl Verb for Keep {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.keep(economy.resolve(&self.bench)?, self.order()?).map(Into::into)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check_recipe(cx, Some(&self.recipe));
        cx.ok(self.order().map(drop));
    }
}

fields! {
    /// `set_modifier`: puts a modifier on an actor or a bench, or takes it off.
    SetModifier {
        /// The actor or bench.
        of: ObjectRef,
        /// The modifier's name on it.
        name: Name,
    } optional {
        /// Its filters and factors. Without them, it is taken off.
        modifier: ModifierDef,
    }
}

impl Verb for SetModifier {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        let owner = self.of.resolve(economy)?;
        economy.set_modifier(owner, &self.name, self.modifier.clone()).map(Into::into)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        cx.field("modifier", &self.modifier, |cx, def| Some(ModifierSpec::compile(cx, def)));
    }
}

/// Declares verbs that take an actor or a bench, and a recipe.
macro_rules! on_a_recipe {
    ($($(#[$doc:meta])* $name:ident => $method:ident,)*) => {$(
        fields! {
            $(#[$doc])*
            $name {
                /// The actor or bench.
                of: ObjectRef,
                /// The recipe.
                recipe: Name,
            }
        }

        impl Verb for $name {
            fn run(&self, economy: &mut Economy) -> Result<Outcome> {
                economy.$method(self.of.resolve(economy)?, &self.recipe).map(Into::into)
            }

            fn check(&self, cx: &mut Checker<'_>) {
                check_recipe(cx, Some(&self.recipe));
            }
        }
    )*};
}

on_a_recipe! {
    /// `learn`: lets an actor, or anyone at a bench, craft a `locked` recipe.
    Learn => learn,
    /// `unlearn`: takes back what `learn` gave.
    Unlearn => unlearn,
}

fields! {
    /// `perks`: the `learned` recipes and the `modifiers` of an actor or a bench.
    GetPerks {
        /// The actor or bench.
        of: ObjectRef,
    }
}

impl Question for GetPerks {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let owner = self.of.resolve(economy)?;
        let modifiers = economy.modifiers(owner).map(|(name, def)| (name.as_str(), json!(def)));
        Ok(json!({
            "learned": Vec::from_iter(economy.learned(owner)),
            "modifiers": Json::from_iter(modifiers),
        }))
    }
}

fn describe(economy: &Economy, bench: BenchView<'_>) -> Json {
    let containers = bench.containers().iter().map(|(name, id)| (name.as_str(), json!(id)));
    let fields = json!({
        "kind": bench.kind(),
        "inert": bench.is_inert(),
        "station": bench.station(),
        "cap": bench.cap(),
        "speed": bench.speed(),
        "input": bench.input(),
        "output": bench.output(),
        "fuel": bench.fuel(),
        "burn_seconds_left": economy.content().seconds(bench.burn_ticks_left()),
        "containers": Json::from_iter(containers),
        "jobs": bench.jobs(),
        "orders": Vec::from_iter(bench.orders()),
    });
    economy.object_json(bench.id(), bench.at(), bench.team(), fields)
}

fields! {
    /// `bench`: one bench's settings, fire, containers, jobs and stock orders.
    GetBench {
        /// The bench.
        bench: Ref<BenchId>,
    }
}

impl Question for GetBench {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(describe(economy, economy.bench(economy.resolve(&self.bench)?)?))
    }
}

fields! {
    /// `benches`: a list of every bench.
    GetBenches {}
}

impl Question for GetBenches {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(economy.benches().map(|bench| describe(economy, bench)).collect())
    }
}
