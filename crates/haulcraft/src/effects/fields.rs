//! Reading a kind's own fields, with each problem noted where it was written.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::Condition;
use crate::base::{Data, Fixed, Name, NameKind, Order, Ticks, Value, nearest};
use crate::content::def::{Amount, List, Named};
use crate::content::{Checker, Selection};

/// Makes a kind's code from its fields.
pub(super) type Builder<T> = Arc<dyn Fn(&mut Fields<'_, '_>) -> Box<T> + Send + Sync>;

/// The fields of one effect or decorator, as its kind reads them at load.
///
/// No method fails. A field that is missing or wrong is reported with its place and read as a
/// default, and the content then does not load. So is a field that the kind never asks for.
pub struct Fields<'a, 'c> {
    pub(super) cx: &'a mut Checker<'c>,
    pub(super) conditions: &'a Named<Builder<dyn Condition>>,
    data: &'a Data,
    asked: Vec<String>,
    missing: Vec<String>,
    /// The effects that it runs, which must not lead back to it.
    pub(super) runs: Vec<Name>,
    /// Whether it needs health if all of `runs` do.
    pub(super) inherits_need: bool,
}

/// Keys ignore case and separators here, as they do in the rest of a file.
pub(super) fn same_key(a: &str, b: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = char> {
        key.chars().filter(|c| !" _-".contains(*c)).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

impl<'a, 'c> Fields<'a, 'c> {
    pub(super) fn new(
        cx: &'a mut Checker<'c>,
        conditions: &'a Named<Builder<dyn Condition>>,
        data: &'a Data,
    ) -> Self {
        let (asked, missing, runs) = (Vec::new(), Vec::new(), Vec::new());
        Self { cx, conditions, data, asked, missing, runs, inherits_need: false }
    }

    pub(super) fn find(&mut self, key: &str) -> Option<&'a Value> {
        self.asked.push(key.into());
        let respelt = || self.data.iter().find(|(own, _)| same_key(own, key)).map(|entry| entry.1);
        self.data.get(key).or_else(respelt)
    }

    /// Whether the field is given.
    pub fn has(&mut self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// Reads a field that may be left out: `fields.optional("seconds", Fields::ticks)`.
    pub fn optional<T>(&mut self, key: &str, read: impl FnOnce(&mut Self, &str) -> T) -> Option<T> {
        self.has(key).then(|| read(self, key))
    }

    /// Reports that a field is wrong.
    pub fn error(&mut self, key: &str, message: impl Into<String>) {
        self.cx.at(key, |cx| cx.error(message));
    }

    /// A field as any type that serde reads; `None` if it is missing or wrong.
    pub fn value<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let Some(value) = self.find(key) else {
            self.missing.push(key.into());
            return None;
        };
        self.cx.at(key, |cx| cx.ok(value.check()))?;
        let read = serde_json::to_value(value).and_then(serde_json::from_value);
        read.map_err(|why| {
            let why = why.to_string().replace("expected f64", "expected a number");
            self.error(key, format!("`{key}` cannot be read: {why}"));
        })
        .ok()
    }

    /// A number from 0 up.
    pub fn number(&mut self, key: &str) -> Fixed {
        let value = self.value(key);
        self.cx.number(key, value).unwrap_or_default()
    }

    /// A number from 0 to 1.
    pub fn fraction(&mut self, key: &str) -> Fixed {
        let value = self.value(key);
        self.cx.fraction(key, value).unwrap_or_default()
    }

    /// Seconds, as the nearest tick.
    pub fn ticks(&mut self, key: &str) -> Ticks {
        let seconds = self.number(key);
        self.cx.content.ticks_of(seconds)
    }

    /// Text that is not blank, without its surrounding spaces.
    pub fn text(&mut self, key: &str) -> String {
        let Some(text) = self.value::<String>(key) else { return String::new() };
        if text.trim().is_empty() {
            self.error(key, format!("`{key}` may not be blank"));
        }
        text.trim().into()
    }

    /// Amounts of items, ready to be added or removed.
    pub fn items(&mut self, key: &str) -> Vec<Selection> {
        let amounts = self.value::<List<Amount>>(key);
        self.cx.list(key, &amounts, Checker::goods)
    }

    /// The names of effects to [`run`](super::EffectContext::run). None may lead back to this one.
    pub fn effects(&mut self, key: &str) -> Vec<Name> {
        let names = self.effect_names(key);
        self.runs.extend(names.iter().cloned());
        names
    }

    pub(super) fn effect_names(&mut self, key: &str) -> Vec<Name> {
        let names = self.value::<List<Name>>(key);
        self.cx.list(key, &names, |cx, name| {
            cx.named(NameKind::Effect, &cx.content.def.effects, name).map(|_| name.clone())
        })
    }

    /// One of a few words, or the first of them if the field is left out.
    pub(super) fn choice<T: Copy>(&mut self, key: &str, words: &[(&str, T)]) -> T {
        let Some(word) = self.optional(key, Self::value::<Name>).flatten() else {
            return words[0].1;
        };
        let found = words.iter().find(|(known, _)| word == *known);
        if found.is_none() {
            let all: Vec<_> = words.iter().map(|(known, _)| *known).collect();
            self.error(key, format!("`{key}` is one of {}, not {word:?}", all.join(", ")));
        }
        found.unwrap_or(&words[0]).1
    }

    /// Reports the fields that were never asked for, and those that are missing. `shared` are the
    /// keys of every effect, or of every decorator.
    pub(super) fn finish(mut self, kind: &Name, shared: &[&str]) -> (Vec<Name>, bool) {
        self.asked.order();
        self.asked.dedup();
        for key in self.data.keys() {
            if self.asked.iter().any(|asked| same_key(asked, key)) {
                continue;
            }
            let known = || self.asked.iter().map(String::as_str).chain(shared.iter().copied());
            let advice = match nearest(&Name::new(key), known()) {
                Some(near) => {
                    self.missing.retain(|missing| near != missing.as_str());
                    format!("did you mean {near:?}?")
                }
                None => format!("expected one of: {}", known().collect::<Vec<_>>().join(", ")),
            };
            self.cx.at(key.as_str(), |cx| cx.error(format!("{kind} has no key {key:?}; {advice}")));
        }
        for key in &self.missing {
            self.cx.error(format!("{kind} needs `{key}`"));
        }
        (self.runs, self.inherits_need)
    }
}

impl std::fmt::Debug for Fields<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Fields").field(self.data).finish()
    }
}
