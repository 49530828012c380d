//! A client's replica, with names in place of ids and coordinates in whole units.

use haulcraft::replica::{Replica, Seen, Update};
use haulcraft::{ItemId, ObjectId, Position, RobotId, Space, Stack, Ticks, Walk};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::json::{holds, parse, stack, table};
use crate::{Fault, Result};

/// What one client may see of a server's economy.
#[derive(Debug, Default)]
pub struct Mirror(Replica);

impl Mirror {
    /// Takes a feed's next update. It gives the server's `tick` and `ticks_per_second`, whether it
    /// was a `snapshot`, its `events`, and the objects that were sent `whole` or are `gone`.
    pub fn apply(&mut self, update: &str) -> Result<Json> {
        let update = parse(update).and_then(|json| Update::deserialize(&json)).map_err(|why| {
            Fault::unusable("bad_update", &format_args!("cannot read the update: {why}"), json!({}))
        })?;
        self.0.apply(&update).map_err(|why| Fault::unusable("out_of_order", &why, json!({})))?;
        let events = update.events().iter().map(|event| self.spelt(json!(event)));
        Ok(json!({
            "tick": update.tick(),
            "ticks_per_second": self.0.ticks_per_second(),
            "snapshot": update.is_snapshot(),
            "events": Json::from_iter(events),
            "whole": Vec::from_iter(update.sent_whole()),
            "gone": update.gone(),
        }))
    }

    /// One object, or null if it is out of sight; without an `id`, a list of all. Robots and gauges
    /// are as they will be `ticks` after the last update.
    pub fn read(&self, id: Option<ObjectId>, ticks: f64) -> Result<Json> {
        if !(ticks >= 0.0 && ticks.is_finite()) {
            return Err(format!("`ticks` must be a number from 0 up, not {ticks}").into());
        }
        Ok(match id {
            Some(id) => self.0.object(id).map_or(Json::Null, |seen| self.object(id, seen, ticks)),
            None => self.0.objects().map(|(id, seen)| self.object(id, seen, ticks)).collect(),
        })
    }

    fn object(&self, id: ObjectId, seen: &Seen, ticks: f64) -> Json {
        // A body is written as a table whose one key is the kind of object.
        let mut body = json!(seen.body);
        let (kind, body) = body.as_object_mut().and_then(|one| one.iter_mut().next()).unzip();
        let mut object = self.spelt(body.map_or(Json::Null, Json::take));
        let containers = seen.containers.iter().map(|(name, id)| (name.as_str(), json!(id)));
        object["id"] = json!(id);
        object["type"] = json!(kind);
        object["name"] = json!(seen.name);
        object["user"] = json!(seen.user);
        object["open"] = json!(seen.open);
        object["vars"] = json!(seen.vars);
        object["containers"] = table(containers);
        let robot = RobotId::from_bits(id.to_bits());
        if let Some(at) = robot.and_then(|robot| self.0.robot_position(robot, ticks)) {
            object["at"] = json!(at.to_array());
        }
        if let Some(gauge) = self.0.gauge(id).map(|gauge| gauge.after(ticks as Ticks)) {
            object["gauge"] = json!({ "ticks": gauge.ticks(), "fraction": gauge.fraction() });
        }
        object
    }

    /// Rewrites the fields of an event or a body by what their keys say that they are.
    fn spelt(&self, mut written: Json) -> Json {
        let mut more = Map::new();
        for (key, value) in written.as_object_mut().into_iter().flatten() {
            match key.as_str() {
                "item" | "hat" if let Ok(item) = ItemId::deserialize(&*value) => {
                    *value = json!(self.0.item_name(item));
                }
                "at" | "to" | "from" | "home" if let Ok(at) = Position::deserialize(&*value) => {
                    *value = json!(at.to_array());
                    if at.space() != Space::MAIN {
                        more.insert("space".into(), json!(at.space()));
                    }
                }
                "walk" if let Ok(walk) = Walk::deserialize(&*value) => {
                    *value = json!({ "path": Vec::from_iter(walk.path().map(Position::to_array)) });
                }
                "stack" if value.is_object() => *value = self.stack(value),
                "stacks" if let Some(slots) = value.as_object() => {
                    let stacks = self.stacks(slots);
                    more.insert("holds".into(), holds(&stacks));
                    *value = stacks.into();
                }
                _ => {}
            }
        }
        for (key, value) in more {
            written[key] = value;
        }
        written
    }

    fn stack(&self, written: &Json) -> Json {
        let Ok(read) = Stack::deserialize(written) else { return Json::Null };
        let item = self.0.item_name(read.item()).map(|name| name.as_str());
        // A replica has no content, so it knows a durability only once some of it is used.
        stack(&read, item, u32::deserialize(&written["extra"]["durability"]).ok())
    }

    /// A table of pairs of a stack and its turns, as a list in the order of the slots.
    fn stacks(&self, slots: &Map<String, Json>) -> Vec<Json> {
        let mut stacks = std::collections::BTreeMap::new();
        for (slot, pair) in slots {
            let (slot, mut stack) = (slot.parse::<u64>().unwrap_or(0), self.stack(&pair[0]));
            stack["slot"] = slot.into();
            stack["turns"] = pair[1].clone();
            stacks.insert(slot, stack);
        }
        stacks.into_values().collect()
    }
}
