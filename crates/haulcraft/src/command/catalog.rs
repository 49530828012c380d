//! Queries about content.

use serde_json::json;

use super::{Json, Question};
use crate::base::{Name, Result};
use crate::content::{Content, Item, Recipe, Selection};
use crate::economy::Economy;

/// An amount as `item` (as it was written), the `items` that will do, and `count`.
pub(super) fn selection(content: &Content, selection: &Selection) -> Json {
    json!({
        "item": selection.label(content),
        "items": Vec::from_iter(selection.items().iter().map(|id| content[*id].name())),
        "count": selection.count(),
        "durability": selection.durability(),
        "data": selection.data(),
    })
}

fn item(content: &Content, item: &Item) -> Json {
    let spoils = item.spoils.map(|(ticks, into)| {
        json!({ "seconds": content.seconds(ticks), "into": into.map(|id| content[id].name()) })
    });
    json!({
        "name": item.name(),
        "index": item.id().index(),
        "title": item.title(),
        "stack": item.max_stack(),
        "weight": item.weight(),
        "tags": item.tags(),
        "durability": item.durability(),
        "cells": item.cells(0),
        "equip": item.equip(),
        "remainder": item.remainder().map(|id| content[id].name()),
        "on_use": item.on_use(),
        "on_pickup": item.on_pickup,
        "spoils": spoils,
        "fuel": item.fuel.map(|ticks| content.seconds(ticks)),
        "props": item.props(),
        "placeholder": item.is_placeholder(),
    })
}

fn recipe(content: &Content, recipe: &Recipe) -> Json {
    let tools = recipe.tools().iter().map(|tool| {
        let mut written = selection(content, tool.selection());
        written["wear"] = tool.wear().into();
        written
    });
    let outputs = recipe.outputs().iter().map(|output| {
        let item = content[output.item()].name();
        json!({ "item": item, "count": output.count(), "chance": output.chance() })
    });
    json!({
        "name": recipe.name(),
        "stations": recipe.stations(),
        "seconds": recipe.seconds(),
        "inputs": Json::from_iter(recipe.inputs().iter().map(|input| selection(content, input))),
        "tools": Json::from_iter(tools),
        "outputs": Json::from_iter(outputs),
        "cost": Json::from_iter(recipe.cost().iter().map(|(name, sum)| (name.as_str(), *sum))),
        "level": recipe.level(),
        "locked": recipe.is_locked(),
    })
}

fields! {
    /// `content`: the `fingerprint` in hexadecimal, `ticks_per_second`, and all `definitions` as
    /// they were written.
    GetContent {}
}

impl Question for GetContent {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let content = economy.content();
        Ok(json!({
            "fingerprint": format!("{:016x}", content.fingerprint()),
            "ticks_per_second": content.ticks_per_second(),
            "definitions": content.def,
        }))
    }
}

fields! {
    /// `item`: one item's definition, with defaults filled in.
    GetItem {
        /// Its name.
        item: Name,
    }
}

impl Question for GetItem {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let content = economy.content();
        Ok(item(content, &content[content.item_id(&self.item)?]))
    }
}

fields! {
    /// `items`: a list of items' definitions.
    GetItems {} optional {
        /// Only those with this tag.
        tag: Name,
    }
}

impl Question for GetItems {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        let content = economy.content();
        let wanted = |item: &&Item| self.tag.as_ref().is_none_or(|tag| item.has_tag(tag));
        Ok(content.items().iter().filter(wanted).map(|found| item(content, found)).collect())
    }
}

fields! {
    /// `recipe`: one recipe's definition, with defaults filled in.
    GetRecipe {
        /// Its name.
        recipe: Name,
    }
}

impl Question for GetRecipe {
    fn answer(&self, economy: &Economy) -> Result<Json> {
        Ok(recipe(economy.content(), economy.content().recipe(&self.recipe)?))
    }
}

fields! {
    /// `recipes`: a list of recipes' definitions.
    GetRecipes {} optional {
        /// Only those that can be made at this station.
        station: Name,
        /// Only those with this item among their outputs.
        making: Name,
        /// Only those that can take this item as an input or a tool.
        using: Name,
    }
}

impl Question for GetRecipes {
    fn answer(&self, economy: &Economy) -> Result<Json> {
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
        Ok(found.into_iter().map(|found| recipe(content, found)).collect())
    }
}
