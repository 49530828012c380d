//! Steady production: how many benches make a rate, and what one of each item costs.
//!
//! Recipes become *processes* with average flows. The *sources* say which items are gathered and
//! which processes may run, and a linear *program* then finds how often each does. This decides no
//! state, so it works in floating point.

mod costs;
mod large;
mod process;
mod program;
mod rates;
mod sources;
mod world;

pub use self::costs::{Costs, ItemCost};
pub use self::rates::{Rates, RecipeRate};
use crate::base::{Error, ItemId, Name, NameKind, Result, SortedSet, limits};
use crate::content::def::Planning;
use crate::content::{Content, RecipeId, Select, Selection};

/// A question about steady production. [`Content::balancer`] starts one.
///
/// ```
/// let content = haulcraft::Content::from_toml(r#"
///     items = { ore = {}, ingot = {} }
///     recipes.ingot = { seconds = 4, inputs = "2 ore", outputs = "ingot" }
/// "#)?;
/// let rates = content.balancer().goal("ingot", 30.0).rates()?;
/// assert_eq!(rates.recipes["ingot"].benches, 2.0);
/// assert_eq!(rates.raw["ore"], 60.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Balancer<'a> {
    content: &'a Content,
    goals: Vec<(Selection, f64)>,
    /// The seconds that rates are given in.
    period: f64,
    raw: SortedSet<ItemId>,
    free: SortedSet<ItemId>,
    preferred: SortedSet<RecipeId>,
    avoided: SortedSet<RecipeId>,
    /// Kinds of bench, or stations, in the order of preference.
    benches: Vec<Name>,
    /// The first bad argument.
    refusal: Option<Error>,
}

impl Content {
    /// Starts a question about steady production. It needs the feature `balance`.
    pub fn balancer(&self) -> Balancer<'_> {
        Balancer {
            content: self,
            goals: Vec::new(),
            period: 60.0,
            raw: SortedSet::new(),
            free: SortedSet::new(),
            preferred: SortedSet::new(),
            avoided: SortedSet::new(),
            benches: Vec::new(),
            refusal: None,
        }
    }
}

impl Balancer<'_> {
    /// Asks for `rate` times an amount, such as `"ingot"` or `"#planks"`, in each period.
    pub fn goal(mut self, amount: impl Select, rate: f64) -> Self {
        let goal = amount.select(self.content).and_then(|goal| {
            let rate = positive(rate * goal.count as f64, "a rate")?;
            Ok((goal, rate))
        });
        let goal = self.accept(goal);
        self.goals.extend(goal);
        self
    }

    /// The period of every rate, in seconds. Default 60.
    pub fn per(mut self, seconds: f64) -> Self {
        self.period = self.accept(positive(seconds, "a period")).unwrap_or(self.period);
        self
    }

    /// Never crafts this item, or the items of this `#tag`.
    pub fn raw(mut self, item: impl Select) -> Self {
        if let Some(raw) = self.accept(item.select(self.content)) {
            self.raw.extend(raw.items().iter().copied());
        }
        self
    }

    /// As [`raw`](Self::raw), and it costs nothing.
    pub fn free(mut self, item: impl Select) -> Self {
        if let Some(free) = self.accept(item.select(self.content)) {
            self.free.extend(free.items().iter().copied());
        }
        self.raw(item)
    }

    /// Uses this recipe's rivals only where nothing else will do.
    pub fn prefer(mut self, recipe: &str) -> Self {
        let recipe = self.accept(super::preferable(self.content, recipe));
        self.preferred.extend(recipe);
        self
    }

    /// Uses this recipe only where nothing else will do.
    pub fn avoid(mut self, recipe: &str) -> Self {
        let recipe = self.accept(self.content.recipe(recipe).map(|recipe| recipe.id));
        self.avoided.extend(recipe);
        self
    }

    /// Uses this kind of bench, or this station, where a recipe has a choice. The first wins.
    pub fn bench(mut self, kind: &str) -> Self {
        let content = self.content;
        let stations = || content.recipes().iter().flat_map(|recipe| &recipe.stations);
        let known = || content.def.bench_kinds.keys().chain(stations());
        let name = Name::new(kind);
        // A machine is often an item too, and known by that item's display name.
        let titled = content.items().iter().filter(|item| Name::new(item.title()) == name);
        let mut meant = std::iter::once(&name).chain(titled.map(|item| &item.name));
        let found = meant.find(|meant| known().any(|known| known == *meant)).cloned();
        let unknown = || Error::unknown(NameKind::Kind, kind, known().map(Name::as_str));
        let found = self.accept(found.ok_or_else(unknown));
        self.benches.extend(found);
        self
    }

    fn check(&self) -> Result<()> {
        if let Some(both) = self.preferred.iter().find(|recipe| self.avoided.contains(recipe)) {
            let name = &self.content[*both].name;
            return Err(Error::invalid(format!("{name:?} is both preferred and avoided")));
        }
        self.refusal.clone().map_or(Ok(()), Err)
    }

    fn is_avoided(&self, recipe: RecipeId) -> bool {
        let is_marked = self.content[recipe].plan == Planning::Avoid;
        !self.preferred.contains(&recipe) && (is_marked || self.avoided.contains(&recipe))
    }

    fn accept<T>(&mut self, argument: Result<T>) -> Option<T> {
        argument.map_err(|error| _ = self.refusal.get_or_insert(error)).ok()
    }
}

fn positive(number: f64, what: &str) -> Result<f64> {
    if number > 0.0 && number <= limits::NUMBER {
        return Ok(number);
    }
    Err(Error::invalid(format!("{what} must be above 0, and at most {}", limits::NUMBER)))
}

/// To nine digits, without the solver's noise.
fn tidy(number: f64) -> f64 {
    format!("{number:.8e}").parse::<f64>().map_or(number, |tidy| tidy + 0.0)
}
