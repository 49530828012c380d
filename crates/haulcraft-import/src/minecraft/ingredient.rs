//! Every spelling of an ingredient, as one input line.

use std::collections::BTreeSet;

use serde_json::Value;

use super::conditions::each;
use super::id::{self, Choice};
use super::recipe::{Reader, Refusal};

/// The most alternatives in all recipes, counting a tag's items wherever they are worked out.
pub(super) const MAX_ALTERNATIVES: usize = 1_000_000;

impl Reader<'_> {
    fn count_alternatives(&self, more: usize) -> Result<(), Refusal> {
        self.alternatives.set(self.alternatives.get() + more);
        if self.alternatives.get() > MAX_ALTERNATIVES {
            return Err(Refusal::because("too many alternatives"));
        }
        Ok(())
    }

    /// The ingredient under the key `near` as an input's text: `a`, `#tag` or `a|b|#tag`.
    pub(super) fn ingredient(&mut self, near: &str, value: &Value) -> Result<String, Refusal> {
        let mut usable = Vec::new();
        let mut seen = BTreeSet::new();
        let mut fault = None;
        for choice in
            self.choices(near, value)?.into_iter().filter(|choice| seen.insert(choice.clone()))
        {
            match choice {
                Choice::Item(item) if item == "air" => {}
                Choice::Item(item) => usable.push(item),
                Choice::Tag(tag) => match self.conditions.tags.members(&tag) {
                    Ok(_) => usable.push(format!("#{tag}")),
                    Err(reason) => fault = fault.or(Some(reason)),
                },
            }
        }
        if usable.is_empty() {
            return Err(Refusal::because(
                fault.as_deref().unwrap_or("an ingredient matches no item"),
            ));
        }
        if fault.is_some() {
            self.notes.push("an alternative is dropped: its tag is undefined or empty");
        }
        Ok(usable.join("|"))
    }

    fn choices(&self, near: &str, value: &Value) -> Result<Vec<Choice>, Refusal> {
        self.count_alternatives(1)?;
        let kind = ["neoforge:ingredient_type", "fabric:type", "type"]
            .iter()
            .find_map(|key| value[key].as_str());
        let (id, choice) = match (value, kind) {
            (Value::String(id), _) => (&**id, Choice::parse(id)),
            (Value::Array(_), _) => return self.union(near, value),
            (_, Some(kind)) if !matches!(kind, "item" | "minecraft:item") => {
                return self.custom(near, kind, value);
            }
            _ => match (value["item"].as_str(), value["tag"].as_str()) {
                (Some(id), _) => (id, id::name(id).map(Choice::Item)),
                (_, Some(id)) => (id, id::name(id.trim_start_matches('#')).map(Choice::Tag)),
                _ => {
                    return Err(Refusal::invalid(
                        near,
                        format!("`{near}` needs an item, a tag or a list of them"),
                    ));
                }
            },
        };
        Ok(vec![choice.map_err(|cause| Refusal::invalid(id, cause))?])
    }

    fn union(&self, near: &str, list: &Value) -> Result<Vec<Choice>, Refusal> {
        let lists = each(list).map(|value| self.choices(near, value));
        Ok(lists.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The loaders' own ingredients. Set operations have no form in content, so they are worked out.
    fn custom(&self, near: &str, kind: &str, value: &Value) -> Result<Vec<Choice>, Refusal> {
        let children = value.get("children").unwrap_or(&value["ingredients"]);
        let items = match kind {
            "forge:compound" | "neoforge:compound" | "fabric:any" => {
                return self.union(near, children);
            }
            "forge:difference" | "neoforge:difference" | "fabric:difference" => {
                &self.items(near, &value["base"])? - &self.items(near, &value["subtracted"])?
            }
            "forge:intersection" | "neoforge:intersection" | "fabric:all" => {
                let sets = each(children).map(|child| self.items(near, child));
                sets.reduce(|a, b| Ok(&a? & &b?)).transpose()?.unwrap_or_default()
            }
            _ => {
                return Err(Refusal::because(format!(
                    "an ingredient of the type {kind} needs the mod's code"
                )));
            }
        };
        Ok(items.into_iter().map(Choice::Item).collect())
    }

    fn items(&self, near: &str, value: &Value) -> Result<BTreeSet<String>, Refusal> {
        let mut items = BTreeSet::new();
        let choices = self.choices(near, value)?;
        self.count_alternatives(choices.len())?;
        for choice in choices.into_iter().collect::<BTreeSet<_>>() {
            match choice {
                Choice::Item(item) => _ = items.insert(item),
                Choice::Tag(tag) => {
                    let Ok(members) = self.conditions.tags.members(&tag) else { continue };
                    self.count_alternatives(members.len())?;
                    items.extend(members.iter().map(|item| item.to_string()));
                }
            }
        }
        Ok(items)
    }
}
