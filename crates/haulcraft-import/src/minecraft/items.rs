//! What packs do not say about items: sizes from an item list, and facts from the game's code.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::id;
use crate::Error;
use crate::book::Item;
use crate::text::{Text, whole_number};

const DEFAULT_STACK: u32 = 64;

/// What an item leaves in the crafting grid.
pub(super) fn remainder(item: &str) -> Option<&'static str> {
    match item {
        "water_bucket" | "lava_bucket" | "milk_bucket" => Some("bucket"),
        "honey_bottle" | "dragon_breath" => Some("glass_bottle"),
        _ => None,
    }
}

/// One item in either form: components under its name, or minecraft-data's entry in a list.
#[derive(Deserialize, Default)]
#[serde(default, expecting = "an item: an object")]
struct Listed {
    name: Option<String>,
    #[serde(rename = "displayName")]
    display_name: Option<String>,
    #[serde(rename = "stackSize", alias = "minecraft:max_stack_size", alias = "max_stack_size")]
    #[serde(deserialize_with = "size")]
    stack: Option<u32>,
    #[serde(rename = "maxDurability", alias = "minecraft:max_damage", alias = "max_damage")]
    #[serde(deserialize_with = "size")]
    durability: Option<u32>,
    components: Option<Box<Listed>>,
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    let whole = |value: Value| {
        whole_number(&value)
            .ok_or_else(|| de::Error::custom(format!("{value} is not a whole number")))
    };
    Option::deserialize(deserializer)?.map(whole).transpose()
}

#[derive(Default)]
pub(super) struct ItemList {
    items: BTreeMap<String, Item>,
    namespaces: BTreeSet<String>,
}

impl ItemList {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = Text::read(path)?;
        let listed: Vec<(Option<String>, Listed)> = if text.as_str().trim_start().starts_with('[') {
            text.json::<Vec<Listed>>()?.into_iter().map(|item| (item.name.clone(), item)).collect()
        } else {
            let by_name: BTreeMap<String, Listed> = text.json()?;
            by_name.into_iter().map(|(name, item)| (Some(name), item)).collect()
        };
        let mut list = Self::default();
        let mut any_size = false;
        for (index, (id, listed)) in listed.into_iter().enumerate() {
            let nameless =
                || Error::new(path.display(), format!("item {} has no `name`", index + 1));
            let id = id.ok_or_else(nameless)?;
            let name = id::name(&id).map_err(|cause| text.error_near(&id, cause))?;
            let sizes = listed.components.as_deref().unwrap_or(&listed);
            any_size |= sizes.stack.or(sizes.durability).is_some();
            let durability = sizes.durability.filter(|&uses| uses > 0);
            let default = if durability.is_some() { 1 } else { DEFAULT_STACK };
            let stack = sizes.stack.filter(|&stack| stack > 0).unwrap_or(default);
            list.namespaces.insert(id::namespace(&name).to_owned());
            list.items.insert(
                name,
                Item { name: listed.display_name, stack, durability, ..Item::default() },
            );
        }
        if !any_size {
            let cause = "is not an item list: no item has `stackSize` or the component `minecraft:max_stack_size`";
            return Err(Error::new(path.display(), cause));
        }
        list.items.remove("air");
        Ok(list)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.items.keys()
    }

    pub fn has(&self, name: &str) -> bool {
        self.items.contains_key(name)
    }

    /// Whether the list has the items of this one's namespace, so that absence means something.
    pub fn covers(&self, name: &str) -> bool {
        self.namespaces.contains(id::namespace(name))
    }

    pub fn describe(&self, name: &str) -> Item {
        let unlisted = || Item { stack: DEFAULT_STACK, ..Item::default() };
        let item = self.items.get(name).cloned().unwrap_or_else(unlisted);
        Item { remainder: remainder(name).map(str::to_owned), ..item }
    }
}
