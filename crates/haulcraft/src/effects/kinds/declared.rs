//! `[effect_kinds.X]`, `[decorator_kinds.X]` and `[condition_kinds.X]`: kinds whose code is the
//! host's, or nowhere.

use std::sync::Arc;

use super::cues::Beside;
use crate::base::{Data, Name, SeamError, SortedMap, Value, fold, inserted};
use crate::content::Checker;
use crate::content::def::Named;
use crate::effects::fields::same_key;
use crate::effects::{Condition, Decorator, Effect, EffectContext, Fields, Registry};
use crate::world::{EventKind, Topic};

#[derive(Clone)]
pub(in crate::effects) struct Declared {
    kind: Name,
    needs_health: Option<bool>,
    fields: SortedMap<String, Field>,
}

#[derive(Clone)]
enum Field {
    /// What it must be, in words and as a test.
    Typed(&'static str, fn(&Value) -> bool),
    Default(Value),
}

impl Field {
    const ANY: Self = Self::Typed("anything", |_| true);

    /// A word for a type is that type; any other value is a default.
    fn of(value: &Value) -> Self {
        match &*fold(value.as_str().unwrap_or_default()) {
            "number" | "float" | "decimal" | "seconds" | "fraction" => {
                Self::Typed("a number", |value| value.as_f64().is_some())
            }
            "int" | "integer" => Self::Typed("a whole number", |value| value.as_i64().is_some()),
            "text" | "string" | "str" | "name" => Self::Typed("text", |v| v.as_str().is_some()),
            "bool" | "boolean" => Self::Typed("true or false", |value| value.as_bool().is_some()),
            "table" | "map" => Self::Typed("a table", |value| matches!(value, Value::Map(_))),
            // One value will do for a list.
            "any" | "list" | "array" | "position" | "item" | "items" | "amount" => Self::ANY,
            _ => Self::Default(value.clone()),
        }
    }
}

impl Declared {
    pub fn table(cx: &mut Checker<'_>, key: &str, kinds: &Named<Data>) -> Named<Self> {
        let each =
            cx.table(key, kinds, |cx, kind, data| (kind.clone(), Self::read(cx, kind, data)));
        each.into_iter().collect()
    }

    fn read(cx: &mut Checker<'_>, kind: &Name, data: &Data) -> Self {
        let mut declared =
            Self { kind: kind.clone(), needs_health: None, fields: SortedMap::new() };
        for (key, value) in data {
            cx.at(key.as_str(), |cx| {
                cx.ok(value.check());
                if same_key(key, "needs_health") {
                    declared.needs_health = value.as_bool();
                    cx.require(value.as_bool().is_some(), "`needs_health` is true or false");
                } else if same_key(key, "fields") {
                    declared.add(cx, value);
                } else {
                    declared.fields.insert(key.clone(), Field::of(value));
                }
            });
        }
        declared
    }

    fn add(&mut self, cx: &mut Checker<'_>, fields: &Value) {
        match fields {
            Value::Text(name) => drop(self.fields.insert(name.clone(), Field::ANY)),
            Value::List(list) => {
                for field in list.iter() {
                    self.add(cx, field);
                }
            }
            Value::Map(table) => {
                self.fields
                    .extend(table.iter().map(|(key, value)| (key.clone(), Field::of(value))));
            }
            _ => cx.error("`fields` is a list of names, or a table of defaults or types"),
        }
    }

    pub fn needs_health(&self) -> Option<bool> {
        self.needs_health
    }

    pub fn with_defaults(&self, given: &Data) -> Data {
        let mut data = given.clone();
        for (key, field) in &self.fields {
            if let Field::Default(value) = field
                && !given.keys().any(|own| same_key(own, key))
            {
                data.insert(key.clone(), value.clone());
            }
        }
        data
    }

    /// Makes its fields known, and checks their types.
    pub fn check(&self, fields: &mut Fields<'_, '_>) {
        for (key, field) in &self.fields {
            let Some(value) = fields.find(key) else { continue };
            fields.cx.at(key.as_str(), |cx| cx.ok(value.check()));
            if let Field::Typed(wanted, fits) = field
                && !fits(value)
            {
                fields.error(key, format!("`{key}` must be {wanted}, not {value}"));
            }
        }
    }

    fn announcement(&self, fields: &mut Fields<'_, '_>) -> Announce {
        let given =
            self.fields.keys().filter_map(|key| Some((key.clone(), fields.find(key)?.clone())));
        Announce {
            kind: self.kind.clone(),
            fields: Arc::new(inserted(given)),
            needs_health: self.needs_health == Some(true),
        }
    }

    pub fn effect(&self, fields: &mut Fields<'_, '_>) -> Box<dyn Effect> {
        Box::new(self.announcement(fields))
    }

    pub fn decorator(&self, fields: &mut Fields<'_, '_>) -> Box<dyn Decorator> {
        let action = self.announcement(fields);
        // A kind's own `when` may hold anything.
        Box::new(match action.fields.get("when") {
            Some(when) => Beside { before: when.as_str() == Some("before"), action },
            None => Beside::read(action, fields),
        })
    }

    /// Has the registry's condition of this name check the declared fields, or adds a stand-in.
    pub fn register_condition(&self, registry: &mut Registry) {
        let (mut declared, code) = (self.clone(), registry.conditions.get(&self.kind).cloned());
        // A condition's name is also one of its keys.
        if !declared.fields.keys().any(|key| same_key(key, &self.kind)) {
            declared.fields.insert(self.kind.to_string(), Field::ANY);
        }
        let build = move |fields: &mut Fields<'_, '_>| -> Box<dyn Condition> {
            declared.check(fields);
            match &code {
                Some(build) => build(fields),
                None => Box::new(declared.announcement(fields)),
            }
        };
        registry.conditions.insert(self.kind.clone(), Arc::new(build));
    }
}

/// Stands in for code by telling the host.
struct Announce {
    kind: Name,
    fields: Arc<Data>,
    needs_health: bool,
}

impl Effect for Announce {
    fn apply(&self, context: &mut EffectContext<'_>) -> Result<(), SeamError> {
        let (chain, user) = (context.chain, context.user());
        context.emit(Topic::Effects, || EventKind::HostEffect {
            effect: chain.name.clone(),
            kind: self.kind.clone(),
            fields: self.fields.clone(),
            user,
        });
        Ok(())
    }

    fn needs_health(&self) -> bool {
        self.needs_health
    }
}

impl Condition for Announce {
    fn holds(&self, context: &mut EffectContext<'_>) -> Result<bool, SeamError> {
        self.apply(context).map(|()| true)
    }
}
