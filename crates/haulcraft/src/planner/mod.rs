//! What a goal takes, and what is missing: a pure function of the content.
//!
//! A plan starts as a *draft* along each item's cheapest loop-free *route*. If the draft lacks
//! something, an *exact* search looks for a way that the stock allows. Whichever is chosen is
//! *replayed*, and every number in the [`Plan`] comes from that replay, so a poor choice can make
//! a plan wasteful but never wrong.

#[cfg(feature = "balance")]
mod balance;
mod book;
mod breeding;
mod choices;
mod draft;
mod exact;
mod graph;
mod lint;
mod order;
mod plan;
mod pool;
mod render;
mod replay;
mod report;
mod routes;
mod schedule;
mod simplex;
mod step;
mod work;
#[cfg(feature = "files")]
pub(crate) mod writing;

#[cfg(feature = "balance")]
pub use self::balance::{Balancer, Costs, ItemCost, Rates, RecipeRate};
#[cfg(feature = "files")]
pub(crate) use self::book::salvages;
use self::book::{Book, Request};

use self::exact::Verdict;
pub use self::plan::{Plan, PlanFlow, PlanSource, PlanStep, Unfollowed};
pub(crate) use self::schedule::{Pick, Run, Schedule, Usable, ingredients, schedule};
use crate::base::{Error, Result};
use crate::content::def::Planning;
use crate::content::{Content, Recipe, RecipeId, Select};

/// A question for the planner. [`Content::planner`] starts one.
///
/// ```
/// # use haulcraft::defs::{ContentDef, ItemDef, RecipeDef};
/// let content = ContentDef::new()
///     .item("log", ItemDef::new())
///     .item("plank", ItemDef::new())
///     .recipe("saw", RecipeDef::new().inputs("log").outputs("4 plank"))
///     .build()?;
///
/// let plan = content.planner().goal("10 plank").have("log").plan()?;
/// assert_eq!(plan.missing()["log"], 2);
/// assert_eq!(plan.leftover()["plank"], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Planner<'a> {
    content: &'a Content,
    request: Request,
    work: u64,
    /// The first bad argument, which [`plan`](Self::plan) reports.
    refusal: Option<Error>,
}

impl Content {
    /// Starts a question for the planner.
    pub fn planner(&self) -> Planner<'_> {
        let work = Planner::DEFAULT_WORK;
        Planner { content: self, request: Request::default(), work, refusal: None }
    }
}

impl Planner<'_> {
    /// The bound on the search, unless [`work`](Self::work) sets another.
    pub const DEFAULT_WORK: u64 = 20_000_000;

    /// Adds something to end up with, such as `"2 piston"` or `"8 #planks"`.
    pub fn goal(mut self, amount: impl Select) -> Self {
        let goal = self.accept(amount.select(self.content));
        self.request.goals.extend(goal.filter(|goal| goal.count > 0));
        self
    }

    /// Adds to the stock that the plan may draw on.
    pub fn have(mut self, amount: impl Select) -> Self {
        let content = self.content;
        let held = amount.select(content).and_then(|held| held.item(content).map(|_| held));
        let held = self.accept(held);
        self.request.stock.extend(held);
        self
    }

    /// Never crafts this item, or the items of this `#tag`: what the stock lacks is missing.
    pub fn raw(mut self, item: impl Select) -> Self {
        if let Some(raw) = self.accept(item.select(self.content)) {
            self.request.raw.extend(raw.items().iter().copied());
        }
        self
    }

    /// Makes the recipe's outputs with it rather than with a rival, unless that would loop, or
    /// only a rival gets by on the stock.
    pub fn prefer(mut self, recipe: &str) -> Self {
        let recipe = self.accept(preferable(self.content, recipe));
        self.request.preferred.extend(recipe);
        self
    }

    /// Bounds the search for a way that the stock allows. It counts arithmetic steps, never time,
    /// so a plan is the same on every machine. Even 0 gives a plan that can be run.
    pub fn work(mut self, steps: u64) -> Self {
        self.work = steps;
        self
    }

    /// Answers the question.
    ///
    /// # Errors
    /// `unknown_item`, `unknown_recipe` or `invalid` for the first bad argument; `limit_exceeded`
    /// if a count in the plan would pass [`limits::COUNT`](crate::limits::COUNT).
    pub fn plan(&self) -> Result<Plan> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        let mut book = Book::new(self.content, &self.request);
        book.rules.extend(breeding::pairs(&book));
        let (steps, complete) = choose(&book, self.work);
        report::report(&book, steps, complete)
    }

    fn accept<T>(&mut self, argument: Result<T>) -> Option<T> {
        argument.map_err(|error| _ = self.refusal.get_or_insert(error)).ok()
    }
}

/// The steps of the best plan that `work` finds, and whether the search finished.
fn choose(book: &Book<'_>, work: u64) -> (Vec<step::Step>, bool) {
    let (routes, draft) = draft::best_draft(book);
    if replay::replay(book, &draft).is_self_sufficient() {
        return (draft, true);
    }
    match exact::search(book, &routes, work) {
        Verdict::Way(steps) => (order::straighten(book, &routes, steps), true),
        verdict => {
            let thrifty = exact::economise(book, &routes, &draft, work);
            (thrifty.unwrap_or(draft), matches!(verdict, Verdict::NoWay))
        }
    }
}

fn preferable(content: &Content, recipe: &str) -> Result<RecipeId> {
    let recipe = content.recipe(recipe)?;
    if recipe.plan == Planning::Never {
        let why = "it is marked `plan = \"never\"`";
        return Err(Error::invalid(format!("{:?} cannot be preferred: {why}", recipe.name)));
    }
    Ok(recipe.id)
}

/// A recipe by its product, and by its own name too if that is another: `Plank by saw`.
fn recipe_title(content: &Content, recipe: &Recipe) -> String {
    match recipe.outputs.first().map(|output| &content[output.item]) {
        Some(product) if product.name == recipe.name => product.title().into(),
        Some(product) => format!("{} by {}", product.title(), recipe.name),
        None => recipe.name.to_string(),
    }
}
