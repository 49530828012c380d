//! Random choices, mostly as JSON. An absent key is written as `null`, and dropped by [`tidy`].

use std::cell::RefCell;

use serde_json::{Value as Json, json};

/// Shared by reference, so that one roll can be the argument of another.
pub struct Dice(RefCell<fastrand::Rng>);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed).into())
    }

    /// Both ends included.
    pub fn range(&self, low: u64, high: u64) -> u64 {
        self.0.borrow_mut().u64(low..=high)
    }

    pub fn percent(&self, chance: u64) -> bool {
        self.range(1, 100) <= chance
    }

    pub fn index(&self, len: usize) -> usize {
        self.range(0, len.saturating_sub(1) as u64) as usize
    }

    pub fn pick<T: Clone>(&self, choices: &[T]) -> T {
        choices[self.index(choices.len())].clone()
    }

    /// One of the words of a text.
    pub fn word(&self, words: &'static str) -> &'static str {
        self.among(words.split(' ')).unwrap_or_default()
    }

    pub fn among<T>(&self, choices: impl Iterator<Item = T>) -> Option<T> {
        let mut choices = Vec::from_iter(choices);
        (!choices.is_empty()).then(|| choices.swap_remove(self.index(choices.len())))
    }

    pub fn maybe(&self, chance: u64, value: impl Into<Json>) -> Json {
        if self.percent(chance) { value.into() } else { Json::Null }
    }

    pub fn list(&self, low: u64, high: u64, element: impl Fn() -> Json) -> Json {
        (0..self.range(low, high)).map(|_| element()).collect()
    }

    /// From a twentieth of a second up to `most`.
    pub fn seconds(&self, most: u64) -> f64 {
        self.range(1, most * 20) as f64 / 20.0
    }

    /// On a small field, so that things meet, and often on whole cells, so that distances tie.
    pub fn point(&self) -> Json {
        match self.range(0, 9) {
            0 => json!([self.seconds(9), self.seconds(9)]),
            1 => json!([self.range(0, 2), self.range(0, 2), self.range(0, 1)]),
            _ => json!([self.range(0, 9), self.range(0, 9)]),
        }
    }
}

pub fn tidy(mut value: Json) -> Json {
    match &mut value {
        Json::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(|field| *field = tidy(field.take()));
        }
        Json::Array(list) => {
            list.retain(|element| !element.is_null());
            list.iter_mut().for_each(|element| *element = tidy(element.take()));
        }
        _ => {}
    }
    value
}

/// The keys of both tables; the second's win.
pub fn with(mut table: Json, more: Json) -> Json {
    if let (Some(table), Json::Object(more)) = (table.as_object_mut(), more) {
        table.extend(more);
    }
    table
}
