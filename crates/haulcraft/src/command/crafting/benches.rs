//! Stock orders, what an actor or a bench has learned or gained, and queries of benches.

use super::check_recipe;
use crate::base::{BenchId, ContainerId, Error, Fixed, JobId, Name, ObjectId, Ref, Result};
use crate::command::PlacedAnswer;
use crate::command::answer::ByName;
use crate::command::{Batch, ObjectRef, Outcome, Question, Verb};
use crate::content::def::{List, ModifierDef};
use crate::content::{Checker, ModifierSpec};
use crate::crafting::{BenchView, StockOrder};
use crate::economy::Economy;

fields! {
    /// `keep`: places, replaces or ends a bench's stock order. It takes `count`, `repeat` or
    /// `times`.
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
        /// Makes this many units, and then ends.
        times: u64 = u64,
        /// `count` is of all that the team has within this distance of the bench.
        within: f64,
        /// Once it is met, it rests until the stock has fallen to this.
        resume_at: u64 = u64,
        /// While a higher one of the bench has a unit under way or can start one, it starts none.
        /// Default 0.
        priority: i32 = i32,
        /// Items and tags: it takes no other ingredient.
        only: List<Name>,
    }
}

impl Keep {
    fn order(&self) -> Result<StockOrder> {
        let mut order = match (self.count, self.repeat.unwrap_or(false)) {
            (Some(Batch::Units(count)), false) => StockOrder::of(&self.recipe, count),
            (None, true) | (Some(Batch::Max), _) => StockOrder::repeat(&self.recipe),
            (None, false) if self.times.is_some() => StockOrder::repeat(&self.recipe),
            _ => {
                let why = "`keep` takes either `count` or `repeat = true`, or else `times`";
                return Err(Error::invalid(why));
            }
        };
        (order.times, order.resume_at) = (self.times, self.resume_at);
        order.only = self.only.clone().map(|only| only.0);
        if let Some(distance) = self.within {
            order = order.within(distance);
        }
        let order = order.supply(self.supply.unwrap_or(0)).priority(self.priority.unwrap_or(0));
        order.check().map(|()| order)
    }
}

impl Verb for Keep {
    fn run(&self, economy: &mut Economy) -> Result<Outcome> {
        economy.keep(economy.resolve(&self.bench)?, self.order()?).map(Into::into)
    }

    fn check(&self, cx: &mut Checker<'_>) {
        check_recipe(cx, Some(&self.recipe));
        let Some(order) = cx.ok(self.order()) else { return };
        cx.at("only", |cx| {
            let (content, (allowed, outcome)) = (cx.content, order.allowed(cx.content));
            let allowed = cx.ok(outcome).and(allowed)?;
            let mut inputs = content.recipe(&self.recipe).ok()?.inputs.iter();
            let line = inputs.find(|line| line.among(content, &allowed).is_none())?.label(content);
            cx.warn(format!(
                "the order will make nothing: it takes {line}, which `only` leaves out"
            ));
            None::<()>
        });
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
    ($($(#[doc = $doc:literal])* $name:ident => $method:ident,)*) => {$(
        fields! {
            $(#[doc = $doc])*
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

answer! {
    /// What an actor or a bench has learned or gained.
    PerksAnswer(economy: &Economy, owner: ObjectId) {
        /// The locked recipes that it may craft.
        learned: Vec<&Name> = economy.learned(owner).collect(),
        /// Its modifiers, by name.
        modifiers: ByName<ModifierDef> = economy.modifiers(owner).collect(),
    }
}

fields! {
    /// `perks`: the `learned` recipes and the `modifiers` of an actor or a bench.
    GetPerks -> PerksAnswer {
        /// The actor or bench.
        of: ObjectRef,
    }
}

impl Question for GetPerks {
    fn answer(&self, economy: &Economy) -> Result<PerksAnswer> {
        Ok(PerksAnswer::of(economy, self.of.resolve(economy)?))
    }
}

answer! {
    /// A bench.
    BenchAnswer(economy: &Economy, bench: BenchView<'_>) {
        ..PlacedAnswer = PlacedAnswer::of(economy, bench.id().into(), bench.at(), bench.team()),
        /// Its handle.
        id: BenchId = bench.id(),
        /// Its kind, if any.
        kind: Option<&Name> = bench.kind(),
        /// Whether the content no longer has its kind.
        inert: bool = bench.is_inert(),
        /// Its station tag, if any.
        station: Option<&Name> = bench.station(),
        /// The most jobs at once.
        cap: u32 = bench.cap(),
        /// The factor on the pace of its jobs.
        speed: Fixed = bench.speed(),
        /// Whether it works only while a robot stands at it.
        staffed: bool = bench.is_staffed(),
        /// The container that it takes inputs from, if any.
        input: Option<ContainerId> = bench.input(),
        /// The container that it fills, if any.
        output: Option<ContainerId> = bench.output(),
        /// The container that it takes fuel from, if any.
        fuel: Option<ContainerId> = bench.fuel(),
        /// The seconds of work that the fuel it has lit is good for.
        burn_seconds_left: f64 = economy.content().seconds(bench.burn_ticks_left()),
        /// Its own containers, by name.
        containers: ByName<ContainerId> = bench.containers().iter().cloned().collect(),
        /// Its unfinished jobs, in order.
        jobs: Vec<JobId> = bench.jobs(),
        /// Its stock orders.
        orders: Vec<&StockOrder> = bench.orders().collect(),
        /// The stock that each order counts, by recipe.
        stock: ByName<u64> = bench.orders()
            .filter_map(|order| Some((order.recipe().clone(), bench.stock(order.recipe())?)))
            .collect(),
        /// The recipes whose orders are met, or rest until their `resume_at`.
        met: Vec<&Name> =
            bench.orders().map(StockOrder::recipe).filter(|recipe| bench.is_met(recipe)).collect(),
    }
}

fields! {
    /// `bench`: one bench's settings, fire, containers, jobs and stock orders.
    GetBench -> BenchAnswer {
        /// The bench.
        bench: Ref<BenchId>,
    }
}

impl Question for GetBench {
    fn answer(&self, economy: &Economy) -> Result<BenchAnswer> {
        Ok(BenchAnswer::of(economy, economy.bench(economy.resolve(&self.bench)?)?))
    }
}

fields! {
    /// `benches`: a list of every bench.
    GetBenches -> Vec<BenchAnswer> {}
}

impl Question for GetBenches {
    fn answer(&self, economy: &Economy) -> Result<Vec<BenchAnswer>> {
        Ok(economy.benches().map(|bench| BenchAnswer::of(economy, bench)).collect())
    }
}
