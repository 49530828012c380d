//! Brewing recipes, which are data from 26.3 on. A potion's kind is kept in its stack's data.

use serde_json::Value;

use super::conditions::each;
use super::id;
use super::recipe::{Reader, Refusal};
use crate::book::{Amount, Recipe};

/// A brewing stand works for 400 ticks, on three bottles with one reagent.
const SECONDS: f64 = 20.0;
const BOTTLES: u32 = 3;

impl Reader<'_> {
    pub(super) fn brewing(&mut self, json: &Value) -> Result<Recipe, Refusal> {
        let inputs = vec![self.slot(json, "input", BOTTLES)?, self.slot(json, "reagent", 1)?];
        let output = &json["output"];
        let id = output.as_str().or(output["id"].as_str());
        let id = id.ok_or_else(|| Refusal::invalid("output", "`output` needs an item's id"))?;
        let item = id::name(id).map_err(|cause| Refusal::invalid(id, cause))?;
        let components = &output["components"];
        let contents = components.get("minecraft:potion_contents");
        let contents = contents.unwrap_or(&components["potion_contents"]);
        let potion = contents.as_str().or(contents["potion"].as_str()).map(potion).transpose()?;
        self.notes.push("brews three bottles at once, and its fuel is dropped");
        let outputs = vec![Amount { potion, ..Amount::new(BOTTLES, item) }];
        Ok(Recipe { seconds: SECONDS, inputs, outputs, ..Recipe::default() })
    }

    fn slot(&mut self, json: &Value, key: &str, count: u32) -> Result<Amount, Refusal> {
        let amount = Amount::new(count, self.ingredient(key, &json[key]["item"])?);
        let Some(contents) = json[key].get("potion_contents") else { return Ok(amount) };
        let potions = Vec::from_iter(each(&contents["potions"]).filter_map(Value::as_str));
        match potions[..] {
            [only] if !only.starts_with('#') && contents.get("effects").is_none() => {
                Ok(Amount { potion: Some(potion(only)?), ..amount })
            }
            _ => Err(Refusal::because("brews from a choice of potions, or by their effects")),
        }
    }
}

fn potion(id: &str) -> Result<String, Refusal> {
    id::name(id).map_err(|cause| Refusal::invalid(id, cause))
}
