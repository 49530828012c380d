//! The load conditions of Forge, NeoForge and Fabric. `None` is a condition that only the running
//! game could decide, such as a mod's own setting.

use serde_json::Value;

use super::tags::Tags;
use super::{Game, id};

const KEYS: [&str; 5] = [
    "conditions",
    "forge:condition",
    "forge:conditions",
    "neoforge:conditions",
    "fabric:load_conditions",
];

pub(super) struct Conditions<'a> {
    pub game: &'a Game,
    pub tags: &'a Tags,
}

impl Conditions<'_> {
    /// Whether all of a recipe's conditions hold.
    pub fn allow(&self, recipe: &Value) -> Option<bool> {
        all(KEYS.iter().flat_map(|key| each(&recipe[key])).map(|condition| self.holds(condition)))
    }

    fn holds(&self, condition: &Value) -> Option<bool> {
        let kind = condition["type"].as_str().or(condition["condition"].as_str())?;
        let ("forge" | "neoforge" | "fabric", kind) = kind.split_once(':')? else { return None };
        let values = || each(&condition["values"]);
        let name = |value: &Value| id::name(value.as_str()?.trim_start_matches('#')).ok();
        let loaded = |value: &Value| Some(self.game.mods.contains(&name(value)?));
        let exists = |value: &Value| Some(self.game.has_item(&name(value)?));
        let filled = |value: &Value| Some(self.tags.members(&name(value)?).is_ok());
        let of_items =
            condition.get("registry").is_none_or(|it| name(it).is_some_and(|it| it == "item"));
        match kind {
            "true" | "always" => Some(true),
            "false" | "never" => Some(false),
            "not" => self.holds(&condition["value"]).map(|holds| !holds),
            "and" => all(values().map(|inner| self.holds(inner))),
            "or" => any(values().map(|inner| self.holds(inner))),
            "mod_loaded" => loaded(&condition["modid"]),
            "all_mods_loaded" => all(values().map(loaded)),
            "any_mod_loaded" | "any_mods_loaded" => any(values().map(loaded)),
            "item_exists" => exists(&condition["item"]),
            "registered" if of_items => exists(&condition["value"]),
            "registry_contains" if of_items => all(values().map(exists)),
            "tag_empty" if of_items => filled(&condition["tag"]).map(|filled| !filled),
            "tags_populated" | "item_tags_populated" if of_items => all(values().map(filled)),
            _ => None,
        }
    }
}

/// A list's entries, or a single value.
pub(super) fn each(value: &Value) -> std::slice::Iter<'_, Value> {
    match value {
        Value::Null => [].iter(),
        Value::Array(values) => values.iter(),
        single => std::slice::from_ref(single).iter(),
    }
}

fn all(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(true);
    for answer in answers {
        match answer {
            Some(false) => return Some(false),
            None => result = None,
            Some(true) => {}
        }
    }
    result
}

fn any(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    all(answers.map(|answer| answer.map(|holds| !holds))).map(|none| !none)
}
