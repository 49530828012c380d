//! Lets a file name an item by its display name. Past here, only keys are known.

use rustc_hash::FxHashMap;

use crate::base::{Name, fold};
use crate::content::def::Amount;
use crate::tree::{Node, TableEntry, Value, same_word};

/// The keys whose texts are items or amounts.
const ITEMS: &[&str] = &[
    "accepts",
    "ground",
    "holds",
    "inputs",
    "into",
    "item",
    "items",
    "keeps",
    "limits",
    "outputs",
    "remainder",
    "repair_with",
    "tools",
    "total",
    "wants",
];
/// The keys under which texts are the host's own, or are old names.
const FOREIGN: &[&str] = &[
    "props",
    "data",
    "value",
    "renames",
    "decorators",
    "effect_kinds",
    "decorator_kinds",
    "condition_kinds",
];

/// Keys by display name. A display name that is also a key, or that two items share, has none.
pub(super) struct Titles(FxHashMap<Name, Option<Name>>);

impl Titles {
    pub fn of(content: &Node) -> Self {
        let items = || content.get("items").into_iter().flat_map(Node::entries);
        let mut keys = FxHashMap::default();
        for TableEntry { key, node, .. } in items() {
            let title = match node.get("name").map(|name| &name.value) {
                Some(Value::Text(text)) => text,
                Some(Value::Cell(cell)) => &cell.text,
                _ => continue,
            };
            let known = keys.entry(Name::new(title)).and_modify(|shared| *shared = None);
            known.or_insert_with(|| Some(Name::new(key)));
        }
        if !keys.is_empty() {
            for item in items() {
                keys.remove(&*fold(&item.key));
            }
        }
        Self(keys)
    }

    /// Puts keys in the place of display names.
    pub fn replace(&self, sections: &mut Node) {
        if !self.0.is_empty() {
            self.visit(&mut sections.value, false);
        }
    }

    fn visit(&self, value: &mut Value, is_amount: bool) {
        match value {
            Value::Text(text) if is_amount => self.rewrite(text),
            Value::Cell(cell) if is_amount => {
                self.rewrite(&mut cell.text);
                if let Ok(typed) = &mut cell.typed {
                    self.visit(typed, true);
                }
            }
            Value::List(nodes) => {
                for node in nodes {
                    self.visit(&mut node.value, is_amount);
                }
            }
            Value::Table(entries) => {
                for TableEntry { key, node, .. } in entries {
                    let is_among = |words: &[&str]| words.iter().any(|word| same_word(key, word));
                    if same_word(key, "effects") {
                        self.visit_effects(node);
                    } else if !is_among(FOREIGN) {
                        self.visit(&mut node.value, is_among(ITEMS));
                    }
                }
            }
            _ => {}
        }
    }

    /// Of the kinds of effect only `give` takes items. Another's fields may be the host's.
    fn visit_effects(&self, effects: &mut Node) {
        let Value::Table(entries) = &mut effects.value else { return };
        for TableEntry { node, .. } in entries {
            if matches!(node.get("kind"), Some(Node { value: Value::Text(kind), .. }) if same_word(kind, "give"))
            {
                self.visit(&mut node.value, false);
            }
        }
    }

    fn rewrite(&self, text: &mut Box<str>) {
        let key = |name: &str| self.0.get(&*fold(name))?.as_deref();
        let (count, names) = Amount::split(text);
        if names.split('|').any(|name| key(name).is_some()) {
            let names = Vec::from_iter(names.split('|').map(|name| key(name).unwrap_or(name)));
            let count = count.map_or(String::new(), |count| format!("{count} "));
            *text = (count + &names.join("|")).into();
        }
    }
}
