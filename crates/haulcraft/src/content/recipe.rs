use super::def::{Amount, ModifierDef, Planning, RecipeDef, Route, listed};
use super::{Checker, Content, Selection};
use crate::base::{Data, Fixed, ItemId, Name, NameKind, SortedMap, Ticks, Value, fold, limits};

/// A recipe of one [`Content`](super::Content), and meaningless with any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RecipeId(pub u32);

impl RecipeId {
    /// Its place among the content's recipes, which are in the order of their names.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A validated recipe.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) id: RecipeId,
    pub(crate) name: Name,
    pub(crate) stations: Vec<Name>,
    /// As written, since modifiers apply before rounding to ticks.
    pub(crate) seconds: Fixed,
    pub(crate) inputs: Vec<Selection>,
    pub(crate) tools: Vec<Tool>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) cost: Vec<(Name, u64)>,
    pub(crate) level: u32,
    pub(crate) cooldown: Ticks,
    pub(crate) locked: bool,
    pub(crate) plan: Planning,
    pub(crate) props: Data,
}

/// Something that a recipe needs and gives back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tool {
    pub(crate) selection: Selection,
    pub(crate) wear: u32,
}

/// Something that a recipe makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub(crate) item: ItemId,
    pub(crate) selection: Selection,
    pub(crate) chance: Fixed,
    /// The input line that it inherits from.
    pub(crate) keeps: Option<usize>,
}

impl Recipe {
    pub(super) fn compile(cx: &mut Checker<'_>, name: &Name, def: &RecipeDef) -> Self {
        let id = cx.content.recipe_ids[name];
        let empty = listed(&def.inputs).is_empty() && listed(&def.outputs).is_empty();
        cx.require(!empty, "a recipe needs `inputs` or `outputs`");
        let inputs = cx.list("inputs", &def.inputs, |cx, amount| line(cx, amount, &[]));
        let tools = cx.list("tools", &def.tools, |cx, amount| {
            Some(Tool { selection: line(cx, amount, &["wear"])?, wear: amount.wear.unwrap_or(0) })
        });
        let outputs = cx.list("outputs", &def.outputs, |cx, amount| {
            let selection = line(cx, amount, &["chance", "keeps"])?;
            let keeps = amount.keeps.clone().filter(|keeps| *keeps != Value::Bool(false));
            Some(Output {
                item: cx.ok(selection.item(cx.content))?,
                selection,
                chance: cx.fraction("chance", amount.chance).unwrap_or(Fixed::ONE),
                keeps: cx.field("keeps", &keeps, |cx, keeps| kept_line(cx, keeps, &inputs)),
            })
        });
        let cost = def.cost.clone().unwrap_or_default().0;
        cx.table("cost", &cost, |cx, _, price| {
            cx.require(*price <= limits::COUNT, "the price is too high")
        });
        Self {
            id,
            name: name.clone(),
            stations: listed(&def.station).iter().filter(|tag| !tag.is_empty()).cloned().collect(),
            seconds: cx.number("seconds", def.seconds).unwrap_or_default(),
            inputs,
            tools,
            outputs,
            cost: cost.into_iter().filter(|(_, price)| *price > 0).collect(),
            level: def.level.unwrap_or(0),
            cooldown: cx.ticks("cooldown", def.cooldown).unwrap_or(0),
            locked: def.locked.unwrap_or(false),
            plan: def.plan.unwrap_or_default(),
            props: cx.data("props", &def.props),
        }
    }

    /// Its key.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// The station tags at which it is made; empty if any will do.
    pub fn stations(&self) -> &[Name] {
        &self.stations
    }

    /// The time for one unit, before modifiers.
    pub fn seconds(&self) -> Fixed {
        self.seconds
    }

    /// What one unit uses up.
    pub fn inputs(&self) -> &[Selection] {
        &self.inputs
    }

    /// What it needs and gives back.
    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    /// What one unit makes.
    pub fn outputs(&self) -> &[Output] {
        &self.outputs
    }

    /// The price of one unit, by currency.
    pub fn cost(&self) -> &[(Name, u64)] {
        &self.cost
    }

    /// The lowest level that may craft it.
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The ticks after which one crafter may order it again.
    pub fn cooldown(&self) -> Ticks {
        self.cooldown
    }

    /// Whether a crafter must learn it first.
    pub fn is_locked(&self) -> bool {
        self.locked
    }

    /// Free data for the host.
    pub fn props(&self) -> &Data {
        &self.props
    }

    /// Its inputs, then its tools.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &Selection> {
        self.inputs.iter().chain(self.tools.iter().map(|tool| &tool.selection))
    }

    /// Whether a job of `def` would be a job of this. Who may order it is no part of that.
    pub(crate) fn works_like(&self, content: &Content, def: &RecipeDef) -> bool {
        Checker::strict(content, |cx| Self::compile(cx, &self.name, def)).is_ok_and(|old| {
            (&old.stations, old.seconds, &old.cost) == (&self.stations, self.seconds, &self.cost)
                && (&old.inputs, &old.tools, &old.outputs)
                    == (&self.inputs, &self.tools, &self.outputs)
        })
    }

    pub(crate) fn has_chance(&self) -> bool {
        self.outputs.iter().any(|output| output.chance < Fixed::ONE)
    }
}

impl Tool {
    /// Which items will do, and how many at once.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The durability that each unit costs.
    pub fn wear(&self) -> u32 {
        self.wear
    }
}

impl Output {
    /// What.
    pub fn item(&self) -> ItemId {
        self.item
    }

    /// How many.
    pub fn count(&self) -> u64 {
        self.selection.count
    }

    /// The probability.
    pub fn chance(&self) -> Fixed {
        self.chance
    }
}

fn line(cx: &mut Checker<'_>, amount: &Amount, allowed: &[&str]) -> Option<Selection> {
    let selection = cx.selection_with(amount, allowed)?;
    let in_range = (1..=u64::from(u32::MAX)).contains(&selection.count);
    cx.require(in_range, "a count in a recipe is from 1 to 4294967295")?;
    Some(selection)
}

fn kept_line(cx: &mut Checker<'_>, keeps: &Value, inputs: &[Selection]) -> Option<usize> {
    let content = cx.content;
    let found = match keeps {
        Value::Bool(_) => Some(0),
        Value::Int(index) => usize::try_from(*index).ok(),
        Value::Text(text) => {
            let text = fold(text);
            let name = Amount::split(&text).1;
            let item = content.find_item(name, 0).ok();
            let written = inputs.iter().position(|line| line.label(content) == name);
            written.or_else(|| {
                inputs.iter().position(|line| item.is_some_and(|item| line.includes(item)))
            })
        }
        _ => None,
    };
    let found = found.filter(|index| *index < inputs.len());
    cx.require(
        found.is_some(),
        &format!("`keeps` must name one of the inputs, and {keeps} does not"),
    );
    found
}

/// Validated factors on crafting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ModifierSpec {
    pub station: Option<Name>,
    pub recipe: Option<Name>,
    pub time: Fixed,
    pub cost: Fixed,
    pub output: Fixed,
}

impl ModifierSpec {
    pub fn compile(cx: &mut Checker<'_>, def: &ModifierDef) -> Self {
        cx.field("recipe", &def.recipe, recipe_name);
        Self {
            station: def.station.clone().filter(|tag| !tag.is_empty()),
            recipe: def.recipe.clone(),
            time: cx.number("time", def.time).unwrap_or(Fixed::ONE),
            cost: cx.number("cost", def.cost).unwrap_or(Fixed::ONE),
            output: cx.number("output", def.output).unwrap_or(Fixed::ONE),
        }
    }

    pub fn applies(&self, station: Option<&Name>, recipe: &Name) -> bool {
        self.station.as_ref().is_none_or(|own| Some(own) == station)
            && self.recipe.as_ref().is_none_or(|own| own == recipe)
    }

    /// As it would be written.
    pub fn def(&self) -> ModifierDef {
        let factor = |factor: Fixed| (factor != Fixed::ONE).then(|| factor.to_f64());
        ModifierDef {
            station: self.station.clone(),
            recipe: self.recipe.clone(),
            time: factor(self.time),
            cost: factor(self.cost),
            output: factor(self.output),
        }
    }
}

pub(crate) fn recipe_name(cx: &mut Checker<'_>, name: &Name) -> Option<RecipeId> {
    cx.named(NameKind::Recipe, &cx.content.recipe_ids, name).copied()
}

/// The authored rows that count, each with a station and a container.
pub(super) fn routes(cx: &mut Checker<'_>, rows: &[Route]) -> Vec<Route> {
    let mut first_rows = SortedMap::new();
    let mut number = 0;
    cx.entries("routes", rows, |cx, row| {
        number += 1;
        cx.field("recipe", &row.recipe, recipe_name);
        cx.field("item", &row.item, Checker::item);
        for (key, name) in [("station", &row.station), ("container", &row.container)] {
            if name.as_ref().is_none_or(|name| name.is_empty()) {
                cx.warn(format!("route {number} is dropped: its {key} is blank"));
                return None;
            }
        }
        let key = (row.station.clone(), row.recipe.clone(), row.item.clone());
        let first = *first_rows.entry(key).or_insert(number);
        if first != number {
            cx.warn(format!(
                "route {number} is dropped: route {first} is for the same things, and wins"
            ));
        }
        (first == number).then(|| row.clone())
    })
}

impl Content {
    /// The recipe of that name, with no time spent on a suggestion if there is none.
    pub(crate) fn known_recipe(&self, name: &Name) -> Option<&Recipe> {
        self.recipe_ids.get(name).map(|id| &self[*id])
    }
}
