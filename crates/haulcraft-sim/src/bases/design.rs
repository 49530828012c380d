//! Draws a base, with just enough in store for its goal however the work is ordered.

use std::collections::BTreeMap;

use crate::generate::Dice;

/// How long a piece of fuel burns. Every recipe's time divides it, so no fire dies in mid-unit.
pub(super) const BURN: u64 = 6;

#[derive(Clone, Default)]
pub(super) struct Item {
    pub stack: u64,
    pub weight: u64,
    pub tags: Vec<String>,
    pub perishes: bool,
    pub has_remainder: bool,
    /// How many the base starts with.
    pub supply: u64,
}

/// One of a recipe's inputs.
#[derive(Clone)]
pub(super) struct Line {
    /// An item of which there is enough for this line.
    pub item: String,
    pub count: u64,
    /// A tag of that item, if the line asks for that instead.
    pub tag: Option<String>,
}

#[derive(Clone)]
pub(super) struct Recipe {
    pub product: String,
    pub yields: u64,
    pub seconds: u64,
    pub lines: Vec<Line>,
    pub tools: Vec<String>,
    /// The percent chance of a piece of slag.
    pub slag: u64,
    pub bench: usize,
    /// The order's.
    pub count: u64,
    pub supply: u64,
    /// Whether nothing takes its product, so that its order must end up met.
    pub is_goal: bool,
}

/// A world with stock orders that can all be met.
pub struct Base {
    pub(super) seed: u64,
    pub(super) items: BTreeMap<String, Item>,
    pub(super) recipes: Vec<Recipe>,
    /// For each bench, whether it burns fuel.
    pub(super) furnaces: Vec<bool>,
}

/// A base in the making.
struct Designer {
    dice: Dice,
    base: Base,
    /// The raw items that several recipes may use, and the parts that have yet to get a recipe.
    shared: Vec<String>,
    parts: Vec<String>,
    tools: Vec<String>,
}

impl Base {
    /// The base of a seed.
    pub fn new(seed: u64) -> Self {
        let dice = Dice::new(seed);
        let furnaces = (0..dice.range(1, 5)).map(|_| dice.percent(25)).collect();
        let base = Self { seed, items: BTreeMap::new(), recipes: Vec::new(), furnaces };
        let mut designer =
            Designer { dice, base, shared: Vec::new(), parts: Vec::new(), tools: Vec::new() };
        designer.draw();
        designer.base
    }

    /// What must have been made in the end: each item and how many.
    pub(super) fn goal(&self) -> impl Iterator<Item = (&str, u64)> {
        self.recipes
            .iter()
            .filter(|recipe| recipe.is_goal)
            .map(|recipe| (&*recipe.product, recipe.count))
    }
}

impl Designer {
    fn draw(&mut self) {
        for _ in 0..self.dice.range(0, 2) {
            let tool = self.item("tool");
            self.base
                .items
                .insert(tool.clone(), Item { stack: 1, weight: 1, supply: 1, ..Item::default() });
            self.tools.push(tool);
        }
        for _ in 0..self.dice.range(1, 4) {
            let raw = self.item("raw");
            let (perishes, has_remainder) = (self.dice.percent(15), self.dice.percent(15));
            let tags = ["wood", "fibre"]
                .into_iter()
                .filter(|_| self.dice.percent(45))
                .map(String::from)
                .collect();
            self.base.items.entry(raw.clone()).and_modify(|item| {
                *item = Item { tags, perishes, has_remainder, ..item.clone() };
            });
            self.shared.push(raw);
        }
        for _ in 0..self.dice.range(1, 3) {
            let (product, units) = (self.item("goal"), self.dice.range(1, 5));
            self.recipe(product, units, true);
        }
        // A part gets its recipe only once all that uses it is known.
        while !self.parts.is_empty() {
            let part = self.parts.remove(0);
            let needed =
                self.base.items.get_mut(&part).map_or(0, |item| std::mem::take(&mut item.supply));
            self.recipe(part, needed, false);
        }
        self.allow_for_tags();
    }

    fn item(&mut self, sort: &str) -> String {
        let name = format!("{sort}{}", self.base.items.len());
        let (stack, weight) = (self.dice.pick(&[1, 2, 3, 5, 10, 50]), self.dice.range(1, 4));
        self.base.items.insert(name.clone(), Item { stack, weight, ..Item::default() });
        name
    }

    /// Adds a recipe that will make so many units of a goal, or so many of a part.
    fn recipe(&mut self, product: String, amount: u64, is_goal: bool) {
        let yields = self.dice.pick(&[1, 1, 2, 3]);
        let units = if is_goal { amount } else { amount.div_ceil(yields) };
        // A part's own raw item is what stops it from being made out of what others need.
        let mut items: Vec<_> = (!is_goal).then(|| self.item("own")).into_iter().collect();
        for _ in 0..self.dice.range(is_goal.into(), 3) {
            let has_room = self.base.recipes.len() + self.parts.len() < 6 && units <= 12;
            if has_room && self.dice.percent(30) {
                let part = self.item("part");
                self.parts.push(part);
            }
            let from_parts = units <= 12 && !self.parts.is_empty() && self.dice.percent(55);
            items.push(self.dice.pick(if from_parts { &self.parts } else { &self.shared }));
        }
        let mut lines = Vec::<Line>::new();
        for item in items {
            let (count, tags) = (self.dice.range(1, 3), &self.base.items[&item].tags);
            let tag = self.dice.among(tags.iter().cloned()).filter(|_| self.dice.percent(60));
            let is_new = |line: &Line| line.tag != tag || (tag.is_none() && line.item != item);
            if lines.iter().all(is_new) {
                self.base.items.entry(item.clone()).and_modify(|item| item.supply += count * units);
                lines.push(Line { item, count, tag });
            }
        }
        self.parts.retain(|part| self.base.items[part].supply > 0);
        self.base.recipes.push(Recipe {
            product,
            yields,
            seconds: self.dice.pick(&[1, 2, 3, BURN]),
            lines,
            tools: self.tools.iter().filter(|_| self.dice.percent(60)).cloned().collect(),
            slag: self.dice.pick(&[0, 0, 0, 50, 100]),
            bench: self.dice.index(self.base.furnaces.len()),
            count: if is_goal { units * yields } else { self.dice.range(1, 4) },
            supply: self.dice.range(1, 4),
            is_goal,
        });
    }

    /// A tag's line may take any of its items, so each that something counts on gets that much more.
    fn allow_for_tags(&mut self) {
        let needed = self.base.items.clone();
        for recipe in &self.base.recipes {
            let own = recipe.lines.first().map_or(0, |line| needed[&line.item].supply / line.count);
            let units = if recipe.is_goal { recipe.count / recipe.yields } else { own };
            for (line, tag) in
                recipe.lines.iter().filter_map(|line| Some((line, line.tag.as_ref()?)))
            {
                let others = self
                    .base
                    .items
                    .iter_mut()
                    .filter(|(name, item)| **name != line.item && item.tags.contains(tag));
                for (name, item) in others {
                    item.supply += if needed[name].supply > 0 {
                        line.count * units
                    } else {
                        self.dice.range(0, 2)
                    };
                }
            }
        }
    }
}
