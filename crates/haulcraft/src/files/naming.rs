//! The other ways in which a recipe may name an item: by its display name, and as `item:count`.
//! An item's key always goes first, so neither changes what a valid file means.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::{Fault, Faults, listed};
use super::spelling::{known, same_word};
use crate::tree::{Node, TableEntry, Value, quoted};
use crate::{Amount, Name};

/// The items of a document, before they are checked.
#[derive(Default)]
pub(super) struct Items {
    /// Those that could be taken for `tag:count`, each with its `#`.
    tags: FxHashSet<Name>,
    keys: FxHashSet<Name>,
    by_title: FxHashMap<Name, Vec<Name>>,
}

impl Items {
    pub fn of(content: &Node) -> Self {
        let mut items = Self::default();
        for item in content.get("items").into_iter().flat_map(Node::entries) {
            let key = Name::new(&item.key);
            if let Some(title) = item.node.get("name").and_then(Node::text) {
                items.by_title.entry(Name::new(title)).or_default().push(key.clone());
            }
            items.keys.insert(key);
            let tags = item.node.get("tags").into_iter().flat_map(Node::elements);
            for tag in tags.filter_map(Node::text).filter(|tag| tag.contains(':')) {
                items.tags.insert(format!("#{}", tag.trim_start_matches('#')).into());
            }
        }
        items
    }

    pub fn knows(&self, name: &str) -> bool {
        let name = Name::new(name);
        self.keys.contains(&name) || self.by_title.contains_key(&name)
    }

    /// An amount with keys for display names, or why it has none.
    fn with_keys(&self, amount: &str) -> Result<String, String> {
        let names = Amount::split(amount.trim_start()).1;
        let mut choices = Vec::new();
        for choice in names.split('|') {
            let name = Name::new(choice);
            choices.push(match self.by_title.get(&name).map(Vec::as_slice) {
                _ if self.keys.contains(&name) || name.starts_with('#') => choice,
                None => choice,
                Some([key]) => key.as_str(),
                Some(keys) => {
                    let keys = listed(keys.iter().map(Name::as_str));
                    return Err(format!("{} is the name of several items: {keys}", quoted(choice)));
                }
            });
        }
        Ok(format!("{}{}", &amount[..amount.len() - names.len()], choices.join("|")))
    }

    /// `ore:2` as `2 ore`.
    fn with_count_first(&self, amount: &str) -> Option<String> {
        let (name, count) = amount.rsplit_once(':')?;
        let count = count.trim().parse::<u64>().ok()?;
        let last_choice = Amount::split(amount).1.rsplit('|').next()?;
        (!self.knows(last_choice) && !self.tags.contains(&Name::new(last_choice)))
            .then(|| format!("{count} {}", name.trim()))
    }

    fn resolve(&self, node: &mut Node, faults: &mut Faults) {
        let mut text = match &mut node.value {
            Value::List(nodes) => {
                for node in nodes {
                    self.resolve(node, faults);
                }
                return;
            }
            Value::Table(_) => {
                for entry in entries_named(node, &["item", "keeps"]) {
                    self.resolve(&mut entry.node, faults);
                }
                return;
            }
            Value::Text(text) if !self.by_title.is_empty() => text.to_string(),
            Value::Cell(cell) => self.with_count_first(&cell.text).unwrap_or(cell.text.to_string()),
            _ => return,
        };
        match self.with_keys(&text) {
            Ok(with_keys) => text = with_keys,
            Err(message) => {
                faults.push(
                    Fault::new(node.span, message).help("name the one that is meant by its id"),
                );
                node.dropped = true;
            }
        }
        if node.text() != Some(&text) {
            node.value = Value::Text(text.into());
        }
    }
}

fn entries_named<'a>(
    table: &'a mut Node,
    keys: &'a [&str],
) -> impl Iterator<Item = &'a mut TableEntry> {
    table.entries_mut().filter(|entry| known(&entry.key, keys).is_some())
}

/// Rewrites the amounts of all recipes to the form that content takes.
pub(super) fn resolve(content: &mut Node, faults: &mut Faults) {
    let items = Items::of(content);
    for recipes in content.entries_mut().filter(|entry| same_word(&entry.key, "recipes")) {
        for recipe in recipes.node.entries_mut() {
            for amounts in entries_named(&mut recipe.node, &["inputs", "tools", "outputs"]) {
                items.resolve(&mut amounts.node, faults);
            }
        }
    }
}
