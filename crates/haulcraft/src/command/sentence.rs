//! Events as lines of text.

use super::Json;
use crate::base::{Fixed, ItemId, Stack};
use crate::economy::Economy;
use crate::world::events::{Event, EventKind};

/// At most two decimals.
fn short(number: impl Into<f64>) -> f64 {
    (number.into() * 100.0).round() / 100.0
}

impl Economy {
    /// An event in a line of English, for logs and tools. The wording may change; programs should
    /// read [`event_json`](Self::event_json). Objects are named as they are now.
    pub fn event_text(&self, event: &Event) -> String {
        let what = self.predicate(&event.kind).unwrap_or_else(|| self.fields_text(event));
        match event.object {
            Some(object) => format!("{} {what}", self.label(object)),
            None => what,
        }
    }

    fn item_text(&self, item: ItemId) -> &str {
        self.content().item(item).map_or("an unknown item", |item| item.title())
    }

    fn stack_text(&self, stack: &Option<Stack>) -> String {
        let text = |stack: &Stack| format!("{} {}", stack.count, self.item_text(stack.item));
        stack.as_ref().map_or_else(|| "nothing".into(), text)
    }

    fn predicate(&self, kind: &EventKind) -> Option<String> {
        use EventKind::*;
        let name = |item: &ItemId| self.item_text(*item);
        Some(match kind {
            Overflow { dropped } => format!("{dropped} events were lost to a full queue"),
            Loaded => "a save is loaded".into(),
            Created => "is created".into(),
            Configured => "is configured".into(),
            Destroyed { .. } => "is gone".into(),
            VarChanged { key, value: Some(value) } => format!("sets {key} to {value}"),
            VarChanged { key, value: None } => format!("unsets {key}"),

            SlotChanged { slot, stack, .. } => {
                format!("has {} in slot {slot}", self.stack_text(stack))
            }
            Resized { slots } => format!("has {slots} slots"),
            Equipped { slot, item } => format!("has {} on {slot}", name(item)),
            Unequipped { slot, item } => format!("no longer has {} on {slot}", name(item)),
            Spoiled { item, count } => format!("loses {count} {} to spoiling", name(item)),
            GroundChanged { at, stack: None } => format!("is gone from {at}"),
            GroundChanged { at, stack } => format!("is {} at {at}", self.stack_text(stack)),
            Entered { item, count, reason } => format!("{count} {} entered: {reason}", name(item)),
            Left { item, count, reason } => format!("{count} {} left: {reason}", name(item)),

            Moved { to } => format!("moves to {to}"),
            HealthChanged { health, max_health: max, change } => {
                format!("has {} of {} health ({:+})", short(*health), short(*max), short(*change))
            }
            WalletChanged { currency, balance } => format!("has {balance} {currency}"),
            CooldownChanged { key, until: Some(until) } => {
                let seconds = short(self.content().seconds(*until));
                format!("must wait for {} until {seconds} s", key.name())
            }
            CooldownChanged { key, until: None } => format!("is ready for {} again", key.name()),
            Cue { kind, name } => format!("cues {kind}:{name}"),
            EffectApplied { effect, .. } => format!("gets the effect {effect}"),
            ItemUsed { item } => format!("uses {}", name(item)),
            TimedStarted { effect, until: None } => format!("is under {effect}"),
            TimedStarted { effect, until: Some(until) } => {
                format!("is under {effect} until {} s", short(self.content().seconds(*until)))
            }
            TimedEnded { effect } => format!("is no longer under {effect}"),
            ShieldChanged { shield, .. } => format!("has {} shield", short(*shield)),
            PickedUp { item, count, .. } => format!("picks up {count} {}", name(item)),
            PickupTaken { actor, .. } => format!("is taken by {}", self.label(*actor)),
            PickupRespawned => "is back".into(),
            PickupRefused { actor, message, .. } => {
                format!("is refused to {}: {message}", self.label(*actor))
            }
            HoldStarted { actor, .. } => format!("is held by {}", self.label(*actor)),
            HoldCancelled { actor } => format!("is let go by {}", self.label(*actor)),

            JobAccepted { recipe, count, .. } => format!("is accepted: {count} {recipe}"),
            JobChanged { state, message: Some(why), .. } => {
                format!("is {state}: {}", why.replace("\n ", ";"))
            }
            JobChanged { state, .. } => format!("is {state}"),
            Crafted { item, count, container: Some(container) } => {
                format!("puts {count} {} in {}", name(item), self.label(*container))
            }
            Crafted { item, count, container: None } => format!("drops {count} {}", name(item)),
            JobProgressed { done } => format!("has {done} done"),
            JobShortened { count } => format!("is cut to {count}, since inputs have spoiled"),
            JobReordered => "is moved in the queue".into(),
            ToolBroke { item, count } => format!("wears out {count} {}", name(item)),
            FuelLit { item, .. } => format!("lights {}", name(item)),
            OrderChanged { recipe, count: Some(0) } => format!("no longer keeps {recipe}"),
            OrderChanged { recipe, count: Some(count) } => format!("keeps {count} {recipe}"),
            OrderChanged { recipe, count: None } => format!("repeats {recipe}"),
            RoutesChanged => "routes change".into(),
            Learned { recipe, known: true } => format!("learns {recipe}"),
            Learned { recipe, known: false } => format!("forgets {recipe}"),

            StatusChanged { status } => format!("is {status}"),
            SectionChanged { speed, look, .. } if look.is_empty() => format!("has speed {speed}"),
            SectionChanged { speed, look, .. } => format!("now looks {look:?}, with speed {speed}"),
            LightChanged { on } => format!("turns its light {}", if *on { "on" } else { "off" }),
            HatChanged { item } => format!("wears {}", item.as_ref().map_or("no hat", name)),
            HomeChanged { home, radius } => format!("works within {radius} of {home}"),
            FuelChanged { seconds, rate: Fixed::ZERO } => {
                format!("has {} s of fuel", short(*seconds))
            }
            FuelChanged { seconds, rate } => {
                format!("has {} s of fuel, {:+} a second", short(*seconds), short(*rate))
            }
            WetnessChanged { wetness } => format!("has wetness {wetness}"),
            Fetched { item, count, from } if from.kind() == crate::base::ObjectKind::Ground => {
                format!("picks up {count} {}", name(item))
            }
            Fetched { item, count, from } => {
                format!("takes {count} {} from {}", name(item), self.label(*from))
            }
            Stored { item, count, container } => {
                format!("stores {count} {} in {}", name(item), self.label(*container))
            }
            RobotBlocked { message } => format!("cannot move: {message}"),
            WalkStarted { walk } => format!("walks to {}", walk.goal()),
            Stopped { at } => format!("stops at {at}"),
            #[allow(unreachable_patterns, reason = "a kind without a sentence lists its fields")]
            _ => return None,
        })
    }

    fn fields_text(&self, event: &Event) -> String {
        let written = self.event_json(event);
        let plain = |value: &Json| value.as_str().map_or_else(|| value.to_string(), String::from);
        let fields = written.as_object().into_iter().flatten().filter(|(key, value)| {
            !value.is_null()
                && !["tick", "seconds", "object", "label", "event"].contains(&key.as_str())
        });
        let fields = fields.map(|(key, value)| format!(", {key} {}", plain(value)));
        plain(&written["event"]).replace('_', " ") + &String::from_iter(fields)
    }
}
