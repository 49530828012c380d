//! Makes a failing case small: drops steps and keys for as long as the same check fails.

use serde_json::Value as Json;

use crate::case::{Case, Step};
use crate::failure::Failure;
use crate::trial::Trial;

/// The steps that may be played in all. It bounds the time that shrinking takes.
const BUDGET: usize = 1_500_000;
/// What loading content and finishing cost, in steps.
const OVERHEAD: usize = 500;

struct Shrinker {
    case: Case,
    failure: Failure,
    spent: usize,
    /// Whether it fails only in the wind-down, which costs more than all the steps.
    winds_down: bool,
}

/// Cuts a case that failed a sampled check off at the first step after which a check fails.
pub fn pinpoint(mut case: Case, failure: Failure, check_every: usize) -> (Case, Failure) {
    let Ok(mut trial) = Trial::new(&case, usize::MAX) else { return (case, failure) };
    trial.watch_from = case.steps.len().saturating_sub(1) / check_every * check_every;
    let (verdict, played) = (trial.replay(), trial.played.len());
    let Err(first) = verdict else { return (case, failure) };
    case.steps.truncate(played);
    (case, first)
}

/// A smaller case that fails the same check, and how it fails.
pub fn shrink(case: Case, failure: Failure) -> (Case, Failure) {
    let mut shrinker = Shrinker { case, failure, spent: 0, winds_down: false };
    shrinker.winds_down = !shrinker.attempt(|_| {});
    shrinker.drop_steps();
    shrinker.attempt(|case| case.settles = true);
    shrinker.drop_steps();
    shrinker.drop_fields();
    shrinker.drop_content();
    shrinker.drop_steps();
    (shrinker.case, shrinker.failure)
}

/// The JSON pointer of each key in a value, down to `depth`. A table comes before its keys.
fn pointers(value: &Json, depth: usize) -> Vec<String> {
    let fields = value.as_object().into_iter().flatten().filter(|_| depth > 0);
    let below = |field| std::iter::once(String::new()).chain(pointers(field, depth - 1));
    fields.flat_map(|(key, field)| below(field).map(move |rest| format!("/{key}{rest}"))).collect()
}

fn without(value: &Json, pointer: &str) -> Option<Json> {
    let (mut value, (table, key)) = (value.clone(), pointer.rsplit_once('/')?);
    value.pointer_mut(table)?.as_object_mut()?.remove(key)?;
    Some(value)
}

impl Shrinker {
    /// Keeps the edit if the case still fails, and says whether it does.
    fn attempt(&mut self, edit: impl FnOnce(&mut Case)) -> bool {
        if self.spent > BUDGET {
            return false;
        }
        let mut case = self.case.clone();
        edit(&mut case);
        self.spent += OVERHEAD;
        let Ok(mut trial) = Trial::new(&case, usize::MAX) else { return false };
        let verdict = if self.winds_down { trial.replay() } else { trial.replay_steps() };
        let played = trial.played.len();
        self.spent += played;
        let Some(failure) = verdict.err().filter(|found| found.check == self.failure.check) else {
            return false;
        };
        case.steps.truncate(played);
        (self.case, self.failure) = (case, failure);
        true
    }

    fn drop_steps(&mut self) {
        let mut width = self.case.steps.len().div_ceil(2);
        while width > 0 {
            let (mut end, mut dropped) = (self.case.steps.len(), false);
            while end > 0 {
                let start = end.saturating_sub(width);
                dropped |= self.attempt(|case| drop(case.steps.drain(start..end)));
                end = start.min(self.case.steps.len());
            }
            if !(dropped && width == 1) {
                width /= 2;
            }
        }
    }

    fn drop_fields(&mut self) {
        for index in 0..self.case.steps.len() {
            let written = |case: &Case| match case.steps.get(index) {
                Some(Step::Do(command)) => serde_json::to_value(&**command).unwrap_or_default(),
                _ => Json::Null,
            };
            for pointer in pointers(&written(&self.case), 3) {
                let simpler = without(&written(&self.case), &pointer);
                if let Some(command) = simpler.and_then(|json| serde_json::from_value(json).ok()) {
                    self.attempt(|case| case.steps[index] = Step::Do(std::rc::Rc::new(command)));
                }
            }
        }
    }

    /// Twice, since an item can go only after the recipes that name it.
    fn drop_content(&mut self) {
        for depth in [2, 3] {
            for pointer in pointers(&self.case.content, depth) {
                if let Some(content) = without(&self.case.content, &pointer) {
                    self.attempt(|case| case.content = content);
                }
            }
        }
    }
}
