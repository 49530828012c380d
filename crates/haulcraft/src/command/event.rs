//! Events for readers that do not know the content's ids.

use serde::Deserialize;
use serde_json::json;

use super::Json;
use crate::base::{Fixed, ItemId, Name, ObjectId, Position, Space, Stack, Ticks};
use crate::economy::Economy;
use crate::world::events::{Event, Walk};

answer! {
    /// What every event has, beside the fields of its kind.
    EventAnswer(economy: &Economy, event: &Event) {
        /// When it happened.
        tick: Ticks = event.tick,
        /// The same in seconds.
        seconds: f64 = economy.content().seconds(event.tick),
    } optional {
        /// What it happened to, if to any one object.
        object: ObjectId = event.object,
        /// The name of `object`.
        label: Name = event.object.map(|object| economy.label(object)),
    }
}

answer! {
    /// One walk at one speed.
    WalkAnswer(economy: &Economy, walk: &Walk) {
        /// Its start, each corner and its goal.
        path: Vec<[f64; 3]> = walk.path().map(Position::to_array).collect(),
        /// The length of its whole path.
        length: f64 = walk.length(),
        /// How much of that was behind it at `start`.
        covered: f64 = walk.covered as f64 / Fixed::SCALE as f64,
        /// The tick on which it began at this speed.
        start: Ticks = walk.start,
        /// Units a second; 0 while the host does the walking.
        speed: Fixed = walk.speed,
        /// The tick on which it arrives, unless the host decides that.
        arrival: Option<Ticks> = walk.arrival(economy.content().ticks_per_second()),
    }
}

describe!(Walk => Declaration::of::<WalkAnswer>());

// Each kind, with the changes that `spell_out` makes to its keys.
describe!(Event => {
    let kinds = Declaration::of::<crate::world::events::EventKind>().extending::<EventAnswer>();
    let mut cases = kinds.cases().to_vec();
    for case in &mut cases {
        let Shape::Record { fields, .. } = &mut case.declaration.shape else { continue };
        let is_placed = |field: &Field| match field.kind.declaration() {
            Some(kind) => ["Position", "WalkAnswer"].contains(&kind.name),
            None => field.name == "space",
        };
        if fields.iter().any(is_placed) {
            fields.retain(|field| field.name != "space");
            fields.push(Field::new(&written!(#[doc = "Unless it is the main one."] space: Name), false));
        }
        fields.retain(|field| field.name != "seconds");
    }
    Declaration::new("Event", "Something that happened.", Shape::Tagged("event", cases))
});

impl Economy {
    /// An event with names in place of ids: `tick`, `seconds`, `event`, the handle of its `object`
    /// and that object's `label`, and the fields of its kind. A position is `[x, y, z]`, with
    /// `space` beside it outside the main one.
    pub fn event_json(&self, event: &Event) -> Json {
        let mut written = json!(event);
        self.spell_out(&mut written);
        for (key, value) in EventAnswer::of(self, event).0.0 {
            written[key] = value;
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
                "walk" if let Ok(walk) = Walk::deserialize(&*value) => {
                    *value = WalkAnswer::of(self, &walk).into();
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
