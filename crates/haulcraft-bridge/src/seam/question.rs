//! What a seam is shown. It is written only if the host reads it.

use haulcraft::command::Touch;
use haulcraft::seams::{CraftContext, EffectContext};
use haulcraft::{ActorView, ContainerView, Content, Fixed, Item, Stack};
use serde_json::{Value as Json, json};

use super::{Call, Subject};
use crate::json::holds;

impl Call<'_, '_> {
    /// The question, as a table.
    pub fn question(&mut self) -> Json {
        match &mut self.subject {
            Subject::Craft(context, item) => craft(context, *item),
            Subject::Output(output, data) => {
                let mut question = craft(output, Some(output.item()));
                let inputs = output.inputs().iter().map(|input| stack(output.content(), input));
                question["inputs"] = inputs.collect();
                question["roll"] = json!(output.roll());
                question["data"] = json!(data);
                question
            }
            Subject::Entry(view, entering) => {
                json!({ "container": container(*view), "stack": stack(view.content(), entering) })
            }
            Subject::Trip(trip) => json!({
                "robot": trip.robot(),
                "from": trip.from().to_array(),
                "to": trip.to().to_array(),
                "space": trip.from().space(),
            }),
            Subject::Command(economy, sender, command) => {
                let touches = command.touches(economy).ok();
                let touches = touches.map(|all| Json::from_iter(all.into_iter().map(touch)));
                // By way of its text, so that the writing of every verb is not compiled twice.
                let command = crate::json::parse(&command.to_json()).unwrap_or_default();
                json!({ "sender": sender, "command": command, "touches": touches })
            }
            Subject::Effect(context, fields) => effect(context, fields),
        }
    }

    /// The saved values that the seam may depend on, by their owner.
    pub fn vars(&mut self) -> Json {
        let of_craft = |craft: &CraftContext<'_>| {
            json!({
                "economy": craft.vars(),
                "crafter": craft.crafter_vars(),
                "bench": craft.bench_vars(),
            })
        };
        match &mut self.subject {
            Subject::Craft(craft, _) => of_craft(craft),
            Subject::Output(output, _) => of_craft(output),
            Subject::Entry(view, _) => {
                json!({ "economy": view.economy_vars(), "container": view.vars() })
            }
            Subject::Trip(trip) => json!({ "economy": trip.vars() }),
            Subject::Command(economy, sender, _) => json!({
                "economy": economy.vars(None),
                "sender": economy.actor(*sender).ok().map(|sender| sender.vars()),
            }),
            Subject::Effect(context, _) => json!({
                "economy": context.transaction().vars(None),
                "target": context.target_view().map(|target| target.vars()),
                "item": context.item().map(Stack::data),
            }),
        }
    }
}

fn craft(craft: &CraftContext<'_>, item: Option<&Item>) -> Json {
    json!({
        "recipe": craft.recipe().name(),
        "station": craft.station(),
        "crafter": craft.crafter(),
        "bench": craft.bench(),
        "item": item.map(Item::name),
        "tags": item.map(Item::tags),
    })
}

fn effect(context: &mut EffectContext<'_>, fields: &Json) -> Json {
    let spent = context.item().map(Stack::item);
    let item = spent.map(|item| context.transaction().content()[item].name().clone());
    let target = context.target_view();
    json!({
        "name": context.effect(),
        "fields": fields,
        "user": context.user(),
        "target": context.target(),
        "health": target.and_then(|target| target.health()).map_or(0.0, Fixed::to_f64),
        "max_health": target.and_then(|target| target.max_health()).map_or(0.0, Fixed::to_f64),
        "item": item,
        "pickup": context.pickup(),
    })
}

fn touch(touch: Touch) -> Json {
    match touch {
        Touch::Acts(actor) => json!({ "acts": actor }),
        Touch::Addresses(actor) => json!({ "addresses": actor }),
        Touch::Uses(object) => json!({ "uses": object }),
        Touch::Place(at) => json!({ "place": at.to_array() }),
        _ => json!({}),
    }
}

fn stack(content: &Content, stack: &Stack) -> Json {
    let item = &content[stack.item()];
    let mut written = crate::json::stack(stack, Some(item.name()), content.durability(stack));
    written["tags"] = json!(item.tags());
    written
}

pub(super) fn container(view: ContainerView<'_>) -> Json {
    let stacks = Vec::from_iter(view.stacks().map(|(slot, held)| {
        let mut written = stack(view.content(), &held);
        written["slot"] = slot.into();
        written
    }));
    json!({
        "id": view.id(),
        "name": view.name(),
        "kind": view.kind(),
        "owner": view.owner(),
        "slots": view.slots(),
        "weight": view.weight(),
        "holds": holds(&stacks),
        "stacks": stacks,
        "vars": view.vars(),
    })
}

pub(super) fn actor(view: ActorView<'_>) -> Json {
    let containers = view.containers().iter().map(|(name, id)| (name.as_str(), json!(id)));
    json!({
        "id": view.id(),
        "name": view.name(),
        "at": view.at().to_array(),
        "health": view.health(),
        "max_health": view.max_health(),
        "level": view.level(),
        "tags": view.tags(),
        "wallet": crate::json::table(view.wallet().map(|(name, sum)| (name.as_str(), json!(sum)))),
        "containers": crate::json::table(containers),
        "main": view.main().ok(),
        "vars": view.vars(),
    })
}
