//! One recipe file, of any version, as a recipe.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::conditions::{Conditions, each};
use super::id;
use crate::book::{Amount, Recipe};
use crate::text::whole_number;

const TICKS_PER_SECOND: f64 = 20.0;

const UNDECIDED: &str = "has a load condition that only the game can decide: taken to hold";

/// Why a recipe is left out.
pub(super) struct Refusal {
    pub cause: String,
    /// If the file is at fault, a string in it that shows where.
    pub near: Option<String>,
}

impl Refusal {
    pub fn because(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), near: None }
    }

    pub fn invalid(near: &str, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), near: Some(near.to_owned()) }
    }
}

pub(super) struct Reader<'a> {
    pub conditions: Conditions<'a>,
    /// Whether smoking and blasting take half of their stated time.
    pub cooks_fast: bool,
    /// What the recipe loses on the way.
    pub notes: Vec<&'static str>,
    /// How many alternatives all recipes have had so far.
    pub alternatives: &'a Cell<usize>,
}

impl Reader<'_> {
    pub fn recipe(&mut self, json: &Value) -> Result<Recipe, Refusal> {
        match self.conditions.allow(json) {
            Some(true) => {}
            Some(false) => return Err(switched_off()),
            None => self.notes.push(UNDECIDED),
        }
        if json.as_object().is_some_and(serde_json::Map::is_empty) {
            return Err(Refusal::because("switched off by an empty file"));
        }
        let kind = json["type"]
            .as_str()
            .ok_or_else(|| Refusal::invalid("type", "a recipe needs a `type`"))?;
        let kind = id::name(kind).map_err(|cause| Refusal::invalid(kind, cause))?;
        let mut recipe = match &*kind {
            "forge:conditional" | "neoforge:conditional" => return self.first_allowed(json),
            "crafting_shaped" => plain(self.shaped(json)?, self.result(json)?),
            "crafting_shapeless" => plain(self.shapeless(json)?, self.result(json)?),
            "crafting_transmute" => self.transmute(json)?,
            "smelting" => self.cooking(json, 200)?,
            "blasting" | "smoking" => self.fast_cooking(json)?,
            "campfire_cooking" => self.cooking(json, 100)?,
            "brewing" => self.brewing(json)?,
            "stonecutting" => plain(vec![self.one(json, "ingredient")?], self.result(json)?),
            "smithing" | "smithing_transform" => self.smithing(json)?,
            _ => return Err(unsupported(&kind)),
        };
        recipe.stations =
            vec![if kind.starts_with("crafting_") { "crafting".to_owned() } else { kind }];
        Ok(recipe)
    }

    fn first_allowed(&mut self, json: &Value) -> Result<Recipe, Refusal> {
        let mut options =
            each(&json["recipes"]).map(|option| (option, self.conditions.allow(option)));
        let (option, allowed) =
            options.find(|(_, allowed)| *allowed != Some(false)).ok_or_else(switched_off)?;
        if allowed.is_none() {
            self.notes.push(UNDECIDED);
        }
        self.recipe(option.get("recipe").unwrap_or(option))
    }

    fn one(&mut self, json: &Value, key: &str) -> Result<Amount, Refusal> {
        Ok(Amount::new(1, self.ingredient(key, &json[key])?))
    }

    fn shaped(&mut self, json: &Value) -> Result<Vec<Amount>, Refusal> {
        let rows: Option<String> = each(&json["pattern"]).map(Value::as_str).collect();
        let cells = rows.unwrap_or_default().replace(' ', "");
        if cells.is_empty() {
            return Err(Refusal::invalid(
                "pattern",
                "`pattern` needs rows of text with at least one symbol",
            ));
        }
        let mut counts = BTreeMap::new();
        cells.chars().for_each(|symbol| *counts.entry(symbol).or_insert(0) += 1);
        let mut inputs = Vec::new();
        for (symbol, count) in cells.chars().filter_map(|symbol| counts.remove_entry(&symbol)) {
            let Some(value) = json["key"].get(symbol.to_string()) else {
                return Err(Refusal::invalid(
                    "pattern",
                    format!("the pattern's {symbol:?} is not in `key`"),
                ));
            };
            add(&mut inputs, Amount::new(count, self.ingredient("key", value)?))?;
        }
        self.notes.push("the shape is dropped: only the amounts count");
        Ok(inputs)
    }

    fn shapeless(&mut self, json: &Value) -> Result<Vec<Amount>, Refusal> {
        let mut inputs = Vec::new();
        for value in each(&json["ingredients"]) {
            add(&mut inputs, Amount::new(1, self.ingredient("ingredients", value)?))?;
        }
        if inputs.is_empty() {
            return Err(Refusal::invalid("ingredients", "`ingredients` needs at least one entry"));
        }
        Ok(inputs)
    }

    fn cooking(&mut self, json: &Value, default_ticks: u32) -> Result<Recipe, Refusal> {
        if json.get("experience").is_some_and(|points| points.as_f64() != Some(0.0)) {
            self.notes.push("experience is dropped");
        }
        let seconds =
            f64::from(whole(json, "cookingtime", 0)?.unwrap_or(default_ticks)) / TICKS_PER_SECOND;
        Ok(Recipe { seconds, ..plain(vec![self.one(json, "ingredient")?], self.result(json)?) })
    }

    fn fast_cooking(&mut self, json: &Value) -> Result<Recipe, Refusal> {
        let mut recipe = self.cooking(json, 100)?;
        if self.cooks_fast && json.get("cookingtime").is_some() {
            self.notes.push("the stated time is halved, as fuel does in a smoker or blast furnace");
            recipe.seconds =
                ((recipe.seconds * TICKS_PER_SECOND).round() / 2.0).ceil() / TICKS_PER_SECOND;
        }
        Ok(recipe)
    }

    fn transmute(&mut self, json: &Value) -> Result<Recipe, Refusal> {
        if json["result"].is_object() && result_id(&json["result"]).is_none() {
            return Err(Refusal::because("a transmute that only changes an item's data"));
        }
        let (input, mut material) = (self.one(json, "input")?, self.one(json, "material")?);
        let range = &json["material_count"];
        let least = if range.is_object() {
            whole(range, "min", 1)
        } else {
            whole(json, "material_count", 1)
        };
        material.count = least?.unwrap_or(1);
        if range.is_object() && range["max"] != material.count {
            self.notes.push("takes a range of materials: the least is used");
        }
        let mut output = Amount { keeps: Some(input.item.clone()), ..self.result(json)? };
        if json["add_material_count_to_result"] == true {
            output.count = output.count.saturating_add(material.count);
        }
        Ok(plain(vec![input, material], output))
    }

    fn smithing(&mut self, json: &Value) -> Result<Recipe, Refusal> {
        let base = self.one(json, "base")?;
        let output = Amount { keeps: Some(base.item.clone()), ..self.result(json)? };
        let mut inputs = vec![base];
        // An unused slot is absent, or in older versions an empty list.
        for key in ["addition", "template"].into_iter().filter(|key| each(&json[key]).len() > 0) {
            inputs.push(self.one(json, key)?);
        }
        Ok(plain(inputs, output))
    }

    fn result(&mut self, json: &Value) -> Result<Amount, Refusal> {
        let result = &json["result"];
        let id = result_id(result)
            .ok_or_else(|| Refusal::invalid("result", "`result` needs an item's id"))?;
        let item = id::name(id).map_err(|cause| Refusal::invalid(id, cause))?;
        if item == "air" {
            return Err(Refusal::because("switched off by a result of air"));
        }
        if result.get("components").or(result.get("nbt")).is_some() {
            self.notes.push("the result's components are dropped");
        }
        // Older stonecutting has the count beside a bare result.
        let count = whole(if result.is_string() { json } else { result }, "count", 1)?;
        Ok(Amount::new(count.unwrap_or(1), item))
    }
}

fn result_id(result: &Value) -> Option<&str> {
    result.as_str().or(result["id"].as_str()).or(result["item"].as_str())
}

fn plain(inputs: Vec<Amount>, output: Amount) -> Recipe {
    Recipe { inputs, outputs: vec![output], ..Recipe::default() }
}

/// Adds to the line of the same ingredient, if there is one.
fn add(inputs: &mut Vec<Amount>, amount: Amount) -> Result<(), Refusal> {
    const MAX_LINES: usize = 256;
    match inputs.iter().position(|line| line.item == amount.item) {
        Some(line) => inputs[line].count += amount.count,
        None if inputs.len() < MAX_LINES => inputs.push(amount),
        None => {
            return Err(Refusal::because(format!(
                "it has more than {MAX_LINES} different ingredients"
            )));
        }
    }
    Ok(())
}

fn whole(object: &Value, key: &str, least: u32) -> Result<Option<u32>, Refusal> {
    let Some(value) = object.get(key) else { return Ok(None) };
    match whole_number(value) {
        Some(number) if number >= least => Ok(Some(number)),
        _ => Err(Refusal::invalid(
            key,
            format!("`{key}` must be a whole number from {least}, not {value}"),
        )),
    }
}

fn switched_off() -> Refusal {
    Refusal::because("its load conditions are not met by these packs")
}

fn unsupported(kind: &str) -> Refusal {
    let special = matches!(
        kind,
        "smithing_trim" | "crafting_dye" | "crafting_imbue" | "crafting_decorated_pot"
    );
    Refusal::because(if special || kind.starts_with("crafting_special_") {
        format!("{kind}: the game's code works out the result from the inputs' data")
    } else if kind.contains(':') {
        format!("{kind}: a mod's own recipe type")
    } else {
        format!("{kind}: not a known recipe type")
    })
}
