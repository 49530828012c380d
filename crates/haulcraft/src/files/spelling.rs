//! How the key or keyword that was meant is found.

use crate::tree::letters;
pub(super) use crate::tree::{known, same_word};

/// Other words for a field, by table. They may head a sheet's column; elsewhere they are hints.
pub(super) const SYNONYMS: &[(&str, &str, &[&str])] = &[
    ("items", "name", &["item name", "display name"]),
    ("items", "stack", &["max stack", "stack size", "max stack size"]),
    ("items", "tags", &["tag"]),
    ("items", "price", &["buy price"]),
    ("items", "value", &["sell price"]),
    ("recipes", "station", &["workstation", "bench", "workbench", "building", "machine"]),
    ("recipes", "seconds", &["time", "craft time", "crafting time", "duration"]),
    ("recipes", "inputs", &["input", "ingredient", "ingredients", "material", "materials"]),
    ("recipes", "tools", &["tool"]),
    ("recipes", "outputs", &["output", "result", "results", "product", "products", "item"]),
];

/// The known word that `word` is most likely a slip for.
pub(super) fn nearest<'a>(word: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = letters(word).take(200).collect();
    let length = word.chars().count();
    let distance = |known: &'a str| {
        let plain: String = letters(known).take(200).collect();
        let slips = strsim::osa_distance(&word, &plain);
        let (short, long) =
            if word.len() < plain.len() { (&word, &plain) } else { (&plain, &word) };
        let part = short.len() >= 4 && (long.starts_with(short) || long.ends_with(short));
        (slips <= (length / 3).max(1) || part).then_some((slips, known))
    };
    words.into_iter().filter_map(distance).min().map(|(_, known)| known)
}

/// Help for a word that is not known: the nearest, or else all of them.
pub(super) fn advice(word: &str, words: &[&str]) -> String {
    let synonym = || {
        let mut rows = SYNONYMS.iter().filter(|(_, field, _)| words.contains(field));
        rows.find(|(.., others)| known(word, others).is_some()).map(|(_, field, _)| *field)
    };
    match nearest(word, words.iter().copied()).or_else(synonym) {
        Some(near) => format!("did you mean \"{near}\"?"),
        None if words.is_empty() => "nothing is expected here".into(),
        None => format!("expected one of: {}", words.join(", ")),
    }
}
