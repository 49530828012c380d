//! When each item was first made.

use std::collections::HashMap;

use haulcraft::{Content, Event, EventKind, ItemId, Ticks};
use serde_json::Value;

use super::tables::short;
use crate::table::Table;

#[derive(Default)]
pub struct Firsts(HashMap<ItemId, Ticks>);

impl Firsts {
    pub fn note(&mut self, event: &Event) {
        if let EventKind::Crafted { item, .. } = event.kind() {
            self.0.entry(*item).or_insert(event.tick());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Seconds by item.
    pub fn json(&self, content: &Content) -> Value {
        self.0
            .iter()
            .map(|(item, at)| (content[*item].name().as_str(), content.seconds(*at)))
            .collect()
    }

    /// The earliest first.
    pub fn table(&self, content: &Content) -> Table {
        let mut firsts = Vec::from_iter(self.0.iter().map(|(item, tick)| (*tick, *item)));
        firsts.sort_unstable();
        Table::new(["ITEM", "FIRST MADE"], firsts, |(tick, item)| {
            [content[item].title().into(), format!("{} s", short(content.seconds(tick)))]
        })
    }
}
