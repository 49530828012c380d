//! The top-level keys of a file. They are learnt from the definition types, so that a key which is
//! added there is read, merged and patched with no change here.

use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use super::de::{keys_of, read_clean, table_of};
use super::spelling::known;
use crate::content::def::{ContentDef, WorldDef};
use crate::tree::{Node, Span, TableEntry, Value};

/// Effects and decorators take any key, for their kind, so they cannot be asked for theirs.
const EFFECT_FIELDS: &[&str] = &[
    "kind",
    "cooldown",
    "cooldown_group",
    "needs_health",
    "decorators",
    "amount",
    "seconds",
    "every",
    "stacking",
    "items",
    "wallet",
    "to",
    "name",
    "effects",
    "loot",
    "space",
    "stat",
    "add",
    "multiply",
    "max_stacks",
];
const DECORATOR_FIELDS: &[&str] = &["kind", "priority", "needs_health", "health_below", "has_tag"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Content,
    World,
    Script,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// Definitions by name: `[items.X]`.
    Named,
    /// Rows: `[[routes]]`.
    List,
    /// One value or one table: `[crafting]`.
    Single,
}

#[derive(Debug)]
pub(super) struct Section {
    pub key: &'static str,
    pub role: Role,
    pub shape: Shape,
    /// The keys of one definition, row or table.
    pub fields: &'static [&'static str],
}

impl Section {
    fn of<T: DeserializeOwned>(key: &'static str, role: Role) -> Self {
        let takes =
            |value| read_clean::<T>(&table_of(key, Node::new(Span::default(), value))).is_some();
        let direct = keys_of::<T>(|probe| table_of(key, probe));
        let (shape, fields) = if takes(Value::List(Vec::new())) {
            (Shape::List, direct)
        } else if !direct.is_empty() || !takes(Value::Table(Vec::new())) {
            (Shape::Single, direct)
        } else if key == "effects" {
            (Shape::Named, EFFECT_FIELDS)
        } else {
            (Shape::Named, keys_of::<T>(|probe| table_of(key, table_of("x", probe))))
        };
        Self { key, role, shape, fields }
    }

    /// The key of one of its things: `robot_kind`.
    pub fn singular(&self) -> &'static str {
        match self.key {
            "benches" => "bench",
            key => key.strip_suffix('s').unwrap_or(key),
        }
    }

    /// One of its things in a sentence: `robot kind`.
    pub fn noun(&self) -> String {
        self.singular().replace('_', " ")
    }

    /// The fields by which a patch picks rows.
    pub fn row_keys(&self) -> Vec<&'static str> {
        let keys = ["station", "recipe", "item", "at", "space"];
        keys.into_iter().filter(|key| self.fields.contains(key)).collect()
    }
}

pub(super) fn all() -> &'static [Section] {
    fn of<T: DeserializeOwned>(role: Role) -> impl Iterator<Item = Section> {
        keys_of::<T>(|probe| probe).iter().map(move |key| Section::of::<T>(key, role))
    }
    static ALL: OnceLock<Vec<Section>> = OnceLock::new();
    ALL.get_or_init(|| {
        let script =
            Section { key: "script", role: Role::Script, shape: Shape::Single, fields: &[] };
        of::<ContentDef>(Role::Content).chain(of::<WorldDef>(Role::World)).chain([script]).collect()
    })
}

pub(super) fn find(key: &str) -> Option<&'static Section> {
    all().iter().find(|section| section.key == key)
}

/// Whether what is under this key is the host's own, and so kept exactly as it is written.
pub(super) fn is_free_data(key: &str) -> bool {
    key.eq_ignore_ascii_case("props") || key.eq_ignore_ascii_case("data")
}

/// Gives the keys of effects and decorators their valid spelling. Serde would take `Cooldown` for
/// one of the kind's own fields.
pub(super) fn respell_effects(content: &mut Node) {
    fn entries(table: &mut Node) -> &mut [TableEntry] {
        if let Value::Table(entries) = &mut table.value { entries } else { &mut [] }
    }
    fn respell(node: &mut Node, fields: &[&str]) {
        if let Value::List(nodes) = &mut node.value {
            for node in nodes.iter_mut() {
                respell(node, fields);
            }
        }
        for entry in entries(node) {
            if let Some(field) = known(&entry.key, fields) {
                entry.key = field.into();
            }
            if &*entry.key == "decorators" {
                respell(&mut entry.node, DECORATOR_FIELDS);
            }
        }
    }
    for section in entries(content).iter_mut().filter(|section| &*section.key == "effects") {
        for effect in entries(&mut section.node) {
            respell(&mut effect.node, EFFECT_FIELDS);
        }
    }
}
