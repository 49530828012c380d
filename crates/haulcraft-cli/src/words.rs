//! Files, items and amounts as they are typed on a command line.

use std::path::Path;

use haulcraft::{Content, Select};

/// The words that name files, and the rest.
pub fn files_first(words: &[String]) -> (&[String], &[String]) {
    let is_file =
        |word: &&String| Path::new(word).extension().is_some() && Path::new(word).is_file();
    words.split_at(words.iter().take_while(is_file).count())
}

/// An amount with keys in the place of display names. One that two items share is left as it is.
pub fn keyed(content: &Content, amount: &str) -> String {
    if amount.select(content).is_ok() {
        return amount.into();
    }
    let key = |name: &str| content.item_by_title(name).map_or(name, |it| it.name()).to_owned();
    let keys = |names: &str| Vec::from_iter(names.split('|').map(key)).join("|");
    match amount.trim().split_once(' ') {
        Some((count, names)) if count.parse::<u64>().is_ok() => format!("{count} {}", keys(names)),
        _ => keys(amount),
    }
}

/// Joins words into counts and names, so that `8 torch` and `2x Iron Sword` need no quotes.
pub fn goals(content: &Content, words: &[String]) -> Vec<(Option<String>, String)> {
    let count_in = |word: &str| {
        let count = word.strip_suffix(['x', '×']).unwrap_or(word);
        let is_number = count.starts_with(|c: char| c.is_ascii_digit() || c == '.')
            && count.parse::<f64>().is_ok();
        (is_number && content.item_id(word).is_err()).then(|| count.to_owned())
    };
    let parted = words.iter().flat_map(|word| match word.split_once(' ') {
        Some((count, name)) if count_in(count).is_some() && content.item_id(word).is_err() => {
            vec![count, name]
        }
        _ => vec![word.as_str()],
    });
    let parted = Vec::from_iter(parted);
    let (mut words, mut goals) = (&parted[..], Vec::new());
    let name_of = |words: &[&str]| keyed(content, &words.join(" "));
    let is_known = |words: &[&str]| name_of(words).select(content).is_ok();
    while let [first, after @ ..] = words {
        let count = count_in(first).filter(|_| !after.is_empty());
        let rest = if count.is_some() { after } else { words };
        let name = 1 + rest[1..].iter().take_while(|word| count_in(word).is_none()).count();
        // If no run of words is known, all up to the next count may be one misspelt name.
        let length = (1..=rest.len()).rev().find(|length| is_known(&rest[..*length]));
        let length = length.unwrap_or_else(|| {
            (1..name).find(|start| is_known(&rest[*start..name])).unwrap_or(name)
        });
        goals.push((count, name_of(&rest[..length])));
        words = &rest[length..];
    }
    goals
}
