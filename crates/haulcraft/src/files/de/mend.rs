//! Places and words one error, and changes the tree so that the next reading gets past it.

use crate::files::fault::Fault;
use crate::files::spelling::{advice, known, nearest, same_word};
use crate::tree::{Cause, Node, ReadError, Span, Step, TableEntry, Value, Words, quoted};

/// `None` if nothing is to be reported: the spelling was a valid one, or the error only follows
/// from an earlier one. `guessed` holds the values whose misspelt key was taken as the nearest.
pub(super) fn mend(root: &mut Node, error: ReadError, guessed: &mut Vec<Span>) -> Option<Fault> {
    let (cause, steps) = error.into_parts();
    let path = follow(root, &steps);
    let (subject, heading) = subject(root, &path);
    let node = at(root, &path);
    let follows = guessed.contains(&node.span) || node.children().any(|child| child.dropped);
    let fault = match cause {
        Cause::UnknownKey(key, keys) => return unknown_key(node, &key, keys, guessed),
        Cause::UnknownWord(word, words) => return unknown_word(node, &subject, &word, words),
        Cause::KeyTwice(key) => return key_twice(node, key),
        Cause::MissingKey(key) => return missing_key(node, key, heading, guessed),
        Cause::WrongType(..) | Cause::WrongValue(..) if retype(node) => return None,
        Cause::WrongType(wanted, found) | Cause::WrongValue(wanted, found) => {
            mismatch(node, &subject, &in_plain_words(&wanted), found)
        }
        Cause::NoTable(keys) => mismatch(node, &subject, "a table", Value::Null)
            .help(format!("its keys are: {}", keys.join(", "))),
        Cause::Length(wanted, _) => mismatch(node, &subject, &in_plain_words(&wanted), Value::Null),
        Cause::Other(message) => Fault::new(node.span, message),
    };
    node.dropped = true;
    (!follows).then_some(fault)
}

fn at<'a>(node: &'a mut Node, path: &[usize]) -> &'a mut Node {
    match path.split_first() {
        Some((index, rest)) if node.child_mut(*index).is_some() => {
            at(node.child_mut(*index).expect("it was there just now"), rest)
        }
        _ => node,
    }
}

/// What a message calls the value at `path`, and the place of its key, or else its own.
fn subject(mut node: &Node, path: &[usize]) -> (String, Span) {
    let (mut key, mut subject, mut heading) = (None, String::from("this"), node.span);
    for &index in path {
        if let Some(entry) = node.all_entries().get(index) {
            (key, subject, heading) = (Some(&entry.key), quoted(&entry.key), entry.key_span);
            node = &entry.node;
        } else if let Some(element) = node.children().nth(index) {
            subject = key.map_or(subject, |key| format!("an entry of {}", quoted(key)));
            (node, heading) = (element, element.span);
        }
    }
    (subject, heading)
}

/// The indexes of the children that `steps` lead through, as far as they can be followed.
fn follow(mut node: &Node, steps: &[Step]) -> Vec<usize> {
    let mut path = Vec::new();
    for step in steps {
        let mut live = node.children().enumerate().filter(|(_, child)| !child.dropped);
        let next = match (step, &node.value) {
            (Step::Index(index), Value::List(_)) => live.nth(*index),
            (Step::Key(key), Value::Table(all)) => live.find(|(index, _)| all[*index].key == *key),
            _ => None,
        };
        let Some((index, child)) = next else { break };
        path.push(index);
        node = child;
    }
    path
}

fn unknown_key(table: &mut Node, key: &str, keys: Words, guessed: &mut Vec<Span>) -> Option<Fault> {
    let unused = |near: &&str| table.all_entries().iter().all(|e| !same_word(&e.key, near));
    let guess = nearest(key, keys.iter().copied()).filter(unused);
    let is_count_by_item =
        guess.is_none() && keys.starts_with(&["item", "count"]) && unused(&"item");
    let fault =
        |span| Fault::new(span, format!("unknown key {}", quoted(key))).help(advice(key, keys));
    let Some(entry) = table.entries_mut().find(|entry| *entry.key == *key) else {
        table.dropped = true;
        return Some(fault(table.span));
    };
    if let Some(valid) = known(key, keys).filter(|valid| *valid != key) {
        entry.key = valid.into();
        return None;
    }
    if is_count_by_item && let Value::Int(count) = entry.node.value {
        let amount = quoted(&format!("{count} {key}"));
        let fault = fault(entry.key_span).help(format!("write amounts as a list: [{amount}]"));
        table.dropped = true;
        return Some(fault);
    }
    // Go on as if the likely key had been written. That finds the faults inside its value, and
    // avoids a second error that says the key is missing.
    match guess {
        Some(guess) => {
            entry.key = guess.into();
            guessed.push(entry.node.span);
        }
        None => entry.node.dropped = true,
    }
    Some(fault(entry.key_span))
}

fn unknown_word(node: &mut Node, subject: &str, word: &str, words: Words) -> Option<Fault> {
    let valid = known(word, words);
    match valid.or_else(|| nearest(word, words.iter().copied())) {
        Some(meant) if meant != word && node.text() == Some(word) => {
            node.value = Value::Text(meant.into());
            if valid.is_some() {
                return None;
            }
        }
        _ => node.dropped = true,
    }
    let message = format!("unknown value {} for {subject}", quoted(word));
    Some(Fault::new(node.span, message).help(advice(word, words)))
}

fn key_twice(table: &mut Node, key: &str) -> Option<Fault> {
    let mut twins = table.entries_mut().filter(|entry| same_word(&entry.key, key));
    if let (Some(first), Some(second)) = (twins.next(), twins.next()) {
        second.node.dropped = true;
        return Some(Fault::twice("the key", key, first.key_span, second.key_span));
    }
    drop(twins);
    table.dropped = true;
    Some(Fault::new(table.span, format!("the key {key:?} is given twice, under two names")))
}

fn missing_key(table: &mut Node, key: &str, heading: Span, guessed: &[Span]) -> Option<Fault> {
    let respelt = |entry: &&mut TableEntry| *entry.key != *key && same_word(&entry.key, key);
    if let Some(entry) = table.entries_mut().find(respelt) {
        entry.key = key.into();
        return None;
    }
    table.dropped = true;
    let was_dropped = |entry: &TableEntry| entry.node.dropped && same_word(&entry.key, key);
    if guessed.contains(&table.span) || table.all_entries().iter().any(was_dropped) {
        return None;
    }
    // Among short keys, a near one is more likely another key than a slip: `to` and `do`.
    let keys = table.entries().map(|entry| &*entry.key);
    let near = nearest(key, keys.filter(|other| *other != key && other.len() > 2));
    let help = near.map(|near| format!("did you mean {key:?} by {}?", quoted(near)));
    Some(Fault { help, ..Fault::new(heading, format!("the key {key:?} is missing")) })
}

/// Tries a value as the other thing that it can be: a cell as text, and `5.0` as `5`.
fn retype(node: &mut Node) -> bool {
    match &mut node.value {
        Value::Cell(cell) if !matches!(cell.typed, Ok(Value::Text(_))) => {
            cell.typed = Ok(Value::Text(cell.text.clone()));
        }
        Value::Float(value) if value.fract() == 0.0 && value.abs() < 9e15 => {
            node.value = Value::Int(*value as i128);
        }
        _ => return false,
    }
    true
}

/// Rust's names for types, in a designer's words.
fn in_plain_words(expected: &str) -> String {
    let whole = |min: i128, max: i128| format!("a whole number from {min} to {max}");
    match expected {
        "u8" => whole(0, u8::MAX.into()),
        "u16" => whole(0, u16::MAX.into()),
        "u32" => whole(0, u32::MAX.into()),
        "u64" | "usize" => whole(0, u64::MAX.into()),
        "i8" => whole(i8::MIN.into(), i8::MAX.into()),
        "i16" => whole(i16::MIN.into(), i16::MAX.into()),
        "i32" => whole(i32::MIN.into(), i32::MAX.into()),
        "i64" | "isize" => whole(i64::MIN.into(), i64::MAX.into()),
        "f32" | "f64" => "a number".into(),
        "a boolean" => "true or false".into(),
        "a string" | "variant identifier" => "text".into(),
        other if other.starts_with("enum ") => "text".into(),
        "a sequence" => "a list".into(),
        "a map" => "a table".into(),
        other if other.starts_with("struct ") || other.starts_with("internally tagged") => {
            "a table".into()
        }
        other => {
            other.replace("an array of length", "a list of").replace("a tuple of size", "a list of")
        }
    }
}

fn mismatch(node: &Node, subject: &str, wanted: &str, found: Value) -> Fault {
    // A fault in a step that is written as a list cannot be followed further than to that list.
    let is_plain = !matches!(found, Value::Null | Value::List(_) | Value::Table(_));
    if is_plain && node.children().next().is_some() {
        let found = Node::new(node.span, found).describe();
        return Fault::new(node.span, format!("{subject} has {found} where {wanted} must be"));
    }
    let help = match &node.value {
        Value::Text(text) if wanted.contains("number") && text.trim().parse::<f64>().is_ok() => {
            Some("write a number without quotes")
        }
        Value::Text(text)
            if wanted == "true or false" && known(text, &["true", "false"]).is_some() =>
        {
            Some("write it without quotes")
        }
        Value::Int(_) | Value::Float(_) | Value::Bool(_)
            if wanted == "text" || wanted == "a name" =>
        {
            Some("put it in quotes")
        }
        _ => None,
    };
    let message = format!("{subject} must be {wanted}, but it is {}", node.describe());
    Fault { help: help.map(String::from), ..Fault::new(node.span, message) }
}
