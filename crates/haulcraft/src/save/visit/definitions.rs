//! The names inside the definitions that a save keeps as a content file would write them.

use super::{Defined, Visit, Visitor};
use crate::base::{Name, Value, fold};
use crate::content::def::{Amount, Container, ModifierDef, Pickup, RecipeDef, Robot, Route};

/// Visits each item and tag in a text such as `2 coal | #fuel`. Gives the new text if one of them
/// changed, with all else spelt as it was.
pub(super) fn visit_choice(v: &mut dyn Visitor, text: &str) -> Option<String> {
    let names = Amount::split(text).1;
    let mut choices = Vec::new();
    for choice in names.split('|') {
        let (of, old) = match choice.trim().strip_prefix('#') {
            Some(tag) => (Defined::Tag, tag.trim()),
            None => (Defined::Item, choice.trim()),
        };
        let mut name = Name::new(old);
        v.name(of, &mut name);
        let end = choice.trim_end().len();
        choices.push(format!("{}{name}{}", &choice[..end - old.len()], &choice[end..]));
    }
    let new = format!("{}{}", &text[..text.len() - names.len()], choices.join("|"));
    (new != text).then_some(new)
}

impl Visit for Amount {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { item, keeps, count: _, durability: _, data: _, chance: _, wear: _ } = self;
        if let Some(new) = visit_choice(v, item) {
            *item = new.into();
        }
        if let Some(Value::Text(input)) = keeps
            && let Some(new) = visit_choice(v, &fold(input))
        {
            *input = new;
        }
    }
}

impl Visit for Container {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            kind,
            accepts,
            slot_accepts,
            limits,
            holds,
            wants,
            name: _,
            at: _,
            space: _,
            team: _,
            user: _,
            slots: _,
            grid: _,
            equip: _,
            max_weight: _,
            rules: _,
            spoil_rate: _,
            role: _,
            priority: _,
            unset: _,
            rank: _,
            refill_below: _,
        } = self;
        v.optional_name(Defined::Kind, kind);
        for amounts in [accepts, limits, holds, wants] {
            amounts.visit(v);
        }
        if let Some(filters) = slot_accepts {
            filters.0.visit(v);
        }
    }
}

impl Visit for Robot {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            kind,
            item,
            repair_with,
            works,
            name: _,
            at: _,
            space: _,
            team: _,
            user: _,
            fuel: _,
            enabled: _,
            slots: _,
            radius: _,
            speed: _,
            pickup_seconds: _,
            store_seconds: _,
            sections: _,
            recharge: _,
            patience: _,
            navigation: _,
            tags: _,
            props: _,
            work_speed: _,
            mixed: _,
            max_weight: _,
            shortest_trip: _,
        } = self;
        v.optional_name(Defined::Kind, kind);
        v.optional_name(Defined::Item, item);
        v.optional_name(Defined::Item, repair_with);
        for tag in works.iter_mut().flat_map(|tags| &mut tags.0) {
            v.name(Defined::Station, tag);
        }
    }
}

impl Visit for Pickup {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            kind,
            effect,
            items,
            name: _,
            at: _,
            space: _,
            team: _,
            user: _,
            loot: _,
            has_tag: _,
            trigger: _,
            hold_seconds: _,
            radius: _,
            respawn: _,
        } = self;
        v.optional_name(Defined::Kind, kind);
        v.optional_name(Defined::Effect, effect);
        items.visit(v);
    }
}

impl Visit for RecipeDef {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self {
            station,
            inputs,
            tools,
            outputs,
            seconds: _,
            cost: _,
            level: _,
            cooldown: _,
            locked: _,
            plan: _,
            props: _,
        } = self;
        for tag in station.iter_mut().flat_map(|tags| &mut tags.0) {
            v.name(Defined::Station, tag);
        }
        for amounts in [inputs, tools, outputs] {
            amounts.visit(v);
        }
    }
}

impl Visit for Route {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { station, recipe, item, container: _ } = self;
        v.optional_name(Defined::Station, station);
        v.optional_name(Defined::Recipe, recipe);
        v.optional_name(Defined::Item, item);
    }
}

impl Visit for ModifierDef {
    fn visit(&mut self, v: &mut dyn Visitor) {
        let Self { station, recipe, time: _, cost: _, output: _ } = self;
        v.optional_name(Defined::Station, station);
        v.optional_name(Defined::Recipe, recipe);
    }
}
