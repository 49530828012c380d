//! Content that loads, but is probably not what its author meant.

mod free_loops;
mod levels;
mod stations;
mod stuck;

use serde::Serialize;
use serde_json::Value as Json;

use crate::base::{Error, Name};
use crate::content::def::WorldDef;
use crate::content::{Content, Item, Problem, Select, Severity};

/// The most names that one message lists.
const MOST_NAMED: usize = 8;
/// With more idle items than this, they share one warning.
const MOST_IDLE: usize = 12;

impl Content {
    /// Warns of items that nothing makes or uses, recipes that can never run or that open before
    /// their ingredients, routes for no station, and loops that make items or money from nothing.
    pub fn lint(&self) -> Vec<Problem> {
        self.lint_with(&WorldDef::default())
    }

    /// As [`lint`](Self::lint), knowing that the items in a starting world exist.
    pub fn lint_with(&self, world: &WorldDef) -> Vec<Problem> {
        let def = &self.def;
        let mut found = vec![false; self.items().len()];
        let kinds = (&def.container_kinds, &def.bench_kinds, &def.actor_kinds, &def.pickup_kinds);
        self.mark_named(&(world, &def.effects, kinds), &["holds", "items", "item"], &mut found);
        let mut named = found.clone();
        let keys = ["item", "repair_with", "wants", "accepts", "limits"];
        self.mark_named(&(world, kinds, &def.robot_kinds, &def.routes), &keys, &mut named);

        let mut problems = self.idle_items(named);
        problems.extend(stuck::stuck_recipes(self, &found));
        problems.extend(stations::unknown_stations(self, world));
        problems.extend(levels::early_recipes(self, &found));
        problems.extend(free_loops::free_loops(self));
        problems
    }

    /// Marks the items that amounts under any of these keys name, at any depth.
    fn mark_named(&self, definitions: &impl Serialize, keys: &[&str], marks: &mut [bool]) {
        let written = crate::base::json::to_value(definitions);
        let mut open = vec![(&written, false)];
        while let Some((value, is_amount)) = open.pop() {
            match value {
                Json::Array(values) => open.extend(values.iter().map(|it| (it, is_amount))),
                Json::Object(fields) => {
                    open.extend(fields.iter().map(|(key, it)| (it, keys.contains(&key.as_str()))));
                }
                Json::String(text) if is_amount => {
                    let amount = text.select(self);
                    for it in amount.iter().flat_map(|it| it.items()) {
                        marks[it.index()] = true;
                    }
                }
                _ => {}
            }
        }
    }

    fn idle_items(&self, mut named: Vec<bool>) -> Vec<Problem> {
        for item in self.items() {
            let becomes = item.remainder.into_iter().chain(item.spoils.and_then(|(_, into)| into));
            for other in becomes {
                named[other.index()] = true;
            }
        }
        let is_idle = |item: &&Item| {
            let has_use = item.on_use.is_some()
                || item.on_pickup.is_some()
                || item.fuel.is_some()
                || item.equip.is_some()
                || item.container.is_some();
            !(has_use || item.placeholder || named[item.id.index()])
                && self.recipes_making(item.id).chain(self.recipes_using(item.id)).next().is_none()
        };
        let idle: Vec<&Name> = self.items().iter().filter(is_idle).map(Item::name).collect();
        if idle.len() > MOST_IDLE {
            let message = format!("nothing makes or uses {} items: {}", idle.len(), list(&idle));
            return vec![warning("items", idle[0], message)];
        }
        let warn = |name: &Name| warning("items", name, format!("nothing makes or uses {name:?}"));
        idle.into_iter().map(warn).collect()
    }
}

pub(super) fn warning(table: &str, name: &Name, message: String) -> Problem {
    let path = vec![table.into(), name.into()];
    Problem { severity: Severity::Warning, path, error: Error::invalid(message) }
}

/// `"a", "b" and 3 more`.
pub(super) fn list(names: &[&Name]) -> String {
    let mut words: Vec<_> = names.iter().take(MOST_NAMED).map(|name| format!("{name:?}")).collect();
    if names.len() > MOST_NAMED {
        words.push(format!("{} more", names.len() - MOST_NAMED));
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
