//! Queries about content.

use super::Question;
use super::answer::ByName;
use crate::base::{Data, Fixed, ItemId, Name, Result, Ticks};
use crate::content::{Content, Item, Output, Recipe, Selection, Tool};
use crate::economy::Economy;

answer! {
    /// An amount, with the items that it stands for.
    SelectionAnswer(content: &Content, selection: &Selection) {
        /// The item, `#tag` or choice, as it was written.
        item: Name = selection.label(content),
        /// The items that will do.
        items: Vec<&Name> = selection.items().iter().map(|id| content[*id].name()).collect(),
        /// How many.
        count: u64 = selection.count(),
        /// The durability that they must have, if any.
        durability: Option<u32> = selection.durability(),
        /// The data that they must have, if any.
        data: Option<&Data> = selection.data(),
    }
}

impl SelectionAnswer {
    pub(super) fn all(content: &Content, selections: &[Selection]) -> Vec<Self> {
        selections.iter().map(|selection| Self::of(content, selection)).collect()
    }
}

answer! {
    /// How an item perishes.
    SpoilingAnswer(content: &Content, ticks: Ticks, into: Option<ItemId>) {
        /// Its life.
        seconds: f64 = content.seconds(ticks),
        /// The item that it turns into, if any.
        into: Option<&Name> = into.map(|id| content[id].name()),
    }
}

answer! {
    /// An item's definition, with defaults filled in.
    ItemAnswer(content: &Content, item: &Item) {
        /// What commands and events call it.
        name: &Name = item.name(),
        /// Its place among the content's items, from 0.
        index: usize = item.id().index(),
        /// What a player is shown.
        title: &str = item.title(),
        /// The most in a slot.
        stack: u32 = item.max_stack(),
        /// The weight of one.
        weight: Fixed = item.weight(),
        /// Its tags.
        tags: &[Name] = item.tags(),
        /// The durability of a new one, if it has any.
        durability: Option<u32> = item.durability(),
        /// The cells that it covers in a grid, each as `[x, y]`.
        cells: &[[u32; 2]] = item.cells(0),
        /// The equipment slot that it fits, if any.
        equip: Option<&Name> = item.equip(),
        /// The item that crafting with it leaves behind, if any.
        remainder: Option<&Name> = item.remainder().map(|id| content[id].name()),
        /// The effect of using it, if any.
        on_use: Option<&Name> = item.on_use(),
        /// The effect that lasts while it is worn, if any.
        on_equip: Option<&Name> = item.on_equip(),
        /// The effect that is applied instead of storing it, if any.
        on_pickup: Option<&Name> = item.on_pickup(),
        /// How it perishes, if it does.
        spoils: Option<SpoilingAnswer> =
            item.spoils.map(|(ticks, into)| SpoilingAnswer::of(content, ticks, into)),
        /// The seconds that it burns for, if it does.
        fuel: Option<f64> = item.fuel.map(|ticks| content.seconds(ticks)),
        /// What one costs to buy, if that is stated.
        price: Option<Fixed> = item.price(),
        /// What one sells for, if that is stated.
        value: Option<Fixed> = item.value(),
        /// Free data for the host.
        props: &Data = item.props(),
        /// Whether it stands in for an item of a save that the content lacks.
        placeholder: bool = item.is_placeholder(),
    }
}

answer! {
    /// What a recipe needs and gives back.
    ToolAnswer(content: &Content, tool: &Tool) {
        ..SelectionAnswer = SelectionAnswer::of(content, tool.selection()),
        /// The durability that each unit costs.
        wear: u32 = tool.wear(),
    }
}

answer! {
    /// Something that a recipe makes.
    OutputAnswer(content: &Content, output: &Output) {
        /// What.
        item: &Name = content[output.item()].name(),
        /// How many.
        count: u64 = output.count(),
        /// Its probability.
        chance: Fixed = output.chance(),
    }
}

answer! {
    /// A recipe's definition, with defaults filled in.
    RecipeAnswer(content: &Content, recipe: &Recipe) {
        /// What commands and events call it.
        name: &Name = recipe.name(),
        /// The station tags that it is made at, or none for anywhere.
        stations: &[Name] = recipe.stations(),
        /// The time for one unit.
        seconds: Fixed = recipe.seconds(),
        /// What one unit uses up.
        inputs: Vec<SelectionAnswer> = SelectionAnswer::all(content, recipe.inputs()),
        /// What it needs and gives back.
        tools: Vec<ToolAnswer> =
            recipe.tools().iter().map(|tool| ToolAnswer::of(content, tool)).collect(),
        /// What one unit makes.
        outputs: Vec<OutputAnswer> =
            recipe.outputs().iter().map(|output| OutputAnswer::of(content, output)).collect(),
        /// Its price, by currency.
        cost: ByName<u64> = recipe.cost().iter().cloned().collect(),
        /// The lowest level that may craft it.
        level: u32 = recipe.level(),
        /// Whether a crafter must learn it first.
        locked: bool = recipe.is_locked(),
        /// Free data for the host.
        props: &Data = recipe.props(),
    }
}

answer! {
    /// The content as a whole.
    ContentAnswer(content: &Content) {
        /// Its hash, as 16 hexadecimal digits.
        fingerprint: String = format!("{:016x}", content.fingerprint()),
        /// The tick rate.
        ticks_per_second: u32 = content.ticks_per_second(),
        /// All of it, as it was written.
        definitions: AsWritten = AsWritten(crate::base::json::to_value(&content.def)),
    }
}

/// Definitions as free data, so that a binding's answers need no types for them.
#[derive(serde::Serialize)]
struct AsWritten(super::Json);

#[cfg(feature = "schema")]
impl crate::base::description::Describe for AsWritten {
    const TYPE: crate::base::description::Type = Data::TYPE;
}

fields! {
    /// `content`: the `fingerprint` in hexadecimal, `ticks_per_second`, and all `definitions` as
    /// they were written.
    GetContent -> ContentAnswer {}
}

impl Question for GetContent {
    fn answer(&self, economy: &Economy) -> Result<ContentAnswer> {
        Ok(ContentAnswer::of(economy.content()))
    }
}

fields! {
    /// `item`: one item's definition, with defaults filled in.
    GetItem -> ItemAnswer {
        /// Its name.
        item: Name,
    }
}

impl Question for GetItem {
    fn answer(&self, economy: &Economy) -> Result<ItemAnswer> {
        let content = economy.content();
        Ok(ItemAnswer::of(content, &content[content.item_id(&self.item)?]))
    }
}

fields! {
    /// `items`: a list of items' definitions.
    GetItems -> Vec<ItemAnswer> {} optional {
        /// Only those with this tag.
        tag: Name,
    }
}

impl Question for GetItems {
    fn answer(&self, economy: &Economy) -> Result<Vec<ItemAnswer>> {
        let content = economy.content();
        let wanted = |item: &&Item| self.tag.as_ref().is_none_or(|tag| item.has_tag(tag));
        Ok(content
            .items()
            .iter()
            .filter(wanted)
            .map(|found| ItemAnswer::of(content, found))
            .collect())
    }
}

fields! {
    /// `recipe`: one recipe's definition, with defaults filled in.
    GetRecipe -> RecipeAnswer {
        /// Its name.
        recipe: Name,
    }
}

impl Question for GetRecipe {
    fn answer(&self, economy: &Economy) -> Result<RecipeAnswer> {
        Ok(RecipeAnswer::of(economy.content(), economy.content().recipe(&self.recipe)?))
    }
}

fields! {
    /// `recipes`: a list of recipes' definitions.
    GetRecipes -> Vec<RecipeAnswer> {} optional {
        /// Only those that can be made at this station.
        station: Name,
        /// Only those with this item among their outputs.
        making: Name,
        /// Only those that can take this item as an input or a tool.
        using: Name,
    }
}

impl Question for GetRecipes {
    fn answer(&self, economy: &Economy) -> Result<Vec<RecipeAnswer>> {
        let content = economy.content();
        let mut found = Vec::from_iter(content.recipes());
        if let Some(station) = &self.station {
            found.retain(|r| r.stations().is_empty() || r.stations().contains(station));
        }
        if let Some(item) = &self.making {
            let makers = Vec::from_iter(content.recipes_making(content.item_id(item)?));
            found.retain(|recipe| makers.iter().any(|maker| maker.id == recipe.id));
        }
        if let Some(item) = &self.using {
            let users = Vec::from_iter(content.recipes_using(content.item_id(item)?));
            found.retain(|recipe| users.iter().any(|user| user.id == recipe.id));
        }
        Ok(found.into_iter().map(|found| RecipeAnswer::of(content, found)).collect())
    }
}
