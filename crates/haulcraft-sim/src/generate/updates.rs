//! Content updates: other rules, items that change their sort, and names that go or are renamed.

use haulcraft::Content;
use serde_json::{Value as Json, json};

use super::content::{ITEMS, content};
use super::dice::Dice;

/// The names that an update may change, by their table of `renames`.
const NAMES: [(&str, &str); 6] = [
    ("items", "plank berry pouch droid coal iron cap"),
    ("tags", "wood"),
    ("recipes", "r0 r1"),
    ("effects", "e0 e4"),
    ("kinds", "crate mill hauler drone"),
    ("stations", "loom"),
];

/// Content that any other may be updated to.
pub fn update(dice: &Dice) -> Json {
    let is_valid = |content: &Json| Content::from_json(&content.to_string()).is_ok();
    let mut next = content(dice);
    for _ in 0..dice.range(0, 6) {
        let changed = with_another_sort(dice, &next);
        if is_valid(&changed) {
            next = changed;
        }
    }
    let renamed = with_other_names(dice, &next);
    if is_valid(&renamed) { renamed } else { next }
}

/// Makes an item what another is, such as a container, a tool or food. It keeps its tags.
fn with_another_sort(dice: &Dice, content: &Json) -> Json {
    let [item, model] = [(); 2].map(|()| dice.word(dice.pick(&ITEMS)));
    let (mut content, mut sort) = (content.clone(), content["items"][model].clone());
    sort["tags"] = content["items"][item].get("tags").cloned().unwrap_or(json!([]));
    content["items"][item] = sort;
    content
}

/// Each name has two spellings. The content has one, and may say that the other is renamed to it.
fn with_other_names(dice: &Dice, content: &Json) -> Json {
    let (mut text, mut renames) = (content.to_string(), json!({}));
    for (table, names) in NAMES {
        for name in names.split(' ') {
            let (mut old, mut new) = (format!("{name}_2"), name.to_owned());
            if dice.percent(15) {
                std::mem::swap(&mut old, &mut new);
                text = respelt(&text, &old, &new);
            }
            if dice.percent(50) && text.contains(&new) {
                renames[table][old] = new.into();
            }
        }
    }
    let mut content: Json = serde_json::from_str(&text).unwrap_or_default();
    content["renames"] = renames;
    content
}

/// Replaces a whole word, but not the key `"cap"` of a number.
fn respelt(text: &str, old: &str, new: &str) -> String {
    let mut result = String::new();
    let mut rest = text;
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        rest = &rest[piece.len()..];
        let is_number = rest.strip_prefix(':').is_some_and(|v| v.starts_with(char::is_numeric));
        match piece.strip_prefix(old) {
            Some(end) if end.len() == 1 && !is_number => result.extend([new, end]),
            _ => result.push_str(piece),
        }
    }
    result
}
