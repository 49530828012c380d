//! Events for readers that do not know the content's ids.

use serde::Deserialize;
use serde_json::json;

use super::Json;
use crate::base::{ItemId, Position, Space, Stack};
use crate::economy::Economy;
use crate::world::events::Event;

impl Economy {
    /// An event with names in place of ids: `tick`, `seconds`, `event`, the handle of its `object`
    /// and that object's `label`, and the fields of its kind. A position is `[x, y, z]`, with
    /// `space` beside it outside the main one.
    pub fn event_json(&self, event: &Event) -> Json {
        let mut written = json!(event);
        self.spell_out(&mut written);
        written["seconds"] = self.content().seconds(event.tick).into();
        if let Some(object) = event.object {
            written["label"] = json!(self.label(object));
        }
        written
    }

    /// Replaces ids by what their keys say that they are, so that a new kind of event needs no code.
    fn spell_out(&self, written: &mut Json) {
        let content = self.content();
        let mut space = None;
        for (key, value) in written.as_object_mut().into_iter().flatten() {
            match key.as_str() {
                "item" if let Ok(id) = ItemId::deserialize(&*value) => {
                    *value = json!(content.item(id).ok().map(|item| item.name()));
                }
                "space" if let Ok(id) = Space::deserialize(&*value) => space = self.space_name(id),
                "stack" if let Ok(stack) = Stack::deserialize(&*value) => {
                    *value = self.stack_json(&stack);
                }
                "at" | "to" | "from" | "home" if let Ok(at) = Position::deserialize(&*value) => {
                    *value = json!(at.to_array());
                    space = self.space_name(at.space());
                }
                "walk" if let Ok(walk) = crate::world::events::Walk::deserialize(&*value) => {
                    *value = json!({
                        "path": Vec::from_iter(walk.path().map(Position::to_array)),
                        "length": walk.length(),
                        "covered": walk.covered as f64 / crate::base::Fixed::SCALE as f64,
                        "start": walk.start,
                        "speed": walk.speed,
                        "arrival": walk.arrival(content.ticks_per_second()),
                    });
                    space = self.space_name(walk.goal().space());
                }
                _ => {}
            }
        }
        match space {
            Some(space) => written["space"] = json!(space),
            None => drop(written.as_object_mut().map(|fields| fields.remove("space"))),
        }
    }
}
