//! Places and words one error, and changes the tree so that the next reading gets past it.
//!
//! Serde buffers a tagged enum, so its errors arrive at the whole table. The key or the value that
//! they name is then looked for inside.

use std::collections::VecDeque;

use super::error::{Cause, Error};
use crate::files::fault::Fault;
use crate::files::spelling::{advice, known, nearest, same_word};
use crate::files::tree::{Entry, Node, Span, Value, quoted};

type Words = &'static [&'static str];

/// `None` if nothing is to be reported: the spelling was a valid one, or the error only follows
/// from an earlier one. `guessed` holds the values whose misspelt key was taken as the nearest.
pub(super) fn mend(root: &mut Node, error: Error, guessed: &mut Vec<Span>) -> Option<Fault> {
    let (cause, mut path) = error.into_parts();
    let inner = culprit(at(root, &path), &cause);
    path.extend(inner);
    let (subject, heading) = subject(root, &path);
    let node = at(root, &path);
    let follows = guessed.contains(&node.span) || node.children().any(|child| child.dropped);
    let fault = match cause {
        Cause::UnknownKey(key, keys) => return unknown_key(node, &key, keys, guessed),
        Cause::UnknownWord(word, words) => return unknown_word(node, &subject, &word, words),
        Cause::KeyTwice(key) => return key_twice(node, key),
        Cause::MissingKey(key) => return missing_key(node, key, heading, guessed),
        Cause::Mismatch(..) if retype(node) => return None,
        Cause::Mismatch(wanted, found) => mismatch(node, &subject, &wanted, found),
        Cause::NoTable(keys) => mismatch(node, &subject, "a table", None)
            .help(format!("its keys are: {}", keys.join(", "))),
        Cause::Length(wanted) => mismatch(node, &subject, &wanted, None),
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

/// The path from `node` to the value that an error is about, where it can be told.
fn culprit(node: &Node, cause: &Cause) -> Vec<usize> {
    let only = |mut paths: Vec<Vec<usize>>| paths.pop().filter(|_| paths.is_empty());
    let found = match cause {
        Cause::UnknownKey(key, _) => {
            search(node, 1, |table| table.entries().any(|entry| *entry.key == **key)).pop()
        }
        Cause::UnknownWord(word, _) => search(node, 1, |value| value.text() == Some(word)).pop(),
        Cause::Mismatch(_, Some(found)) if !is_like(&node.value, found) => {
            only(search(node, 2, |value| is_like(&value.value, found)))
        }
        Cause::Other(message) if !node.all_entries().is_empty() => only(search(node, 2, |value| {
            value.text().is_some_and(|text| message.contains(&format!("{text:?}")))
        })),
        _ => None,
    };
    found.unwrap_or_default()
}

/// Paths to the first `most` values that pass a test, the shallowest first.
fn search(node: &Node, most: usize, test: impl Fn(&Node) -> bool) -> Vec<Vec<usize>> {
    let (mut queue, mut found) = (VecDeque::from([(node, Vec::new())]), Vec::new());
    while let Some((node, path)) = queue.pop_front() {
        if test(node) {
            found.push(path.clone());
            if found.len() == most {
                break;
            }
        }
        let children = node.children().enumerate().filter(|(_, child)| !child.dropped);
        queue.extend(children.map(|(index, child)| (child, [&path[..], &[index]].concat())));
    }
    found
}

fn is_like(value: &Value, found: &Value) -> bool {
    match (value, found) {
        (Value::Cell(cell), _) => cell.typed.as_ref().is_ok_and(|typed| is_like(typed, found)),
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::Float(a), Value::Float(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::List(_), Value::List(_)) | (Value::Table(_), Value::Table(_)) => true,
        _ => false,
    }
}

fn entries_mut(node: &mut Node) -> impl Iterator<Item = &mut Entry> {
    let all = if let Value::Table(all) = &mut node.value { all.as_mut_slice() } else { &mut [] };
    all.iter_mut().filter(|entry| !entry.node.dropped)
}

fn unknown_key(table: &mut Node, key: &str, keys: Words, guessed: &mut Vec<Span>) -> Option<Fault> {
    let unused = |near: &&str| table.all_entries().iter().all(|e| !same_word(&e.key, near));
    let guess = nearest(key, keys.iter().copied()).filter(unused);
    let is_count_by_item =
        guess.is_none() && keys.starts_with(&["item", "count"]) && unused(&"item");
    let fault =
        |span| Fault::new(span, format!("unknown key {}", quoted(key))).help(advice(key, keys));
    let Some(entry) = entries_mut(table).find(|entry| *entry.key == *key) else {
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
    // Reading on under the likely key finds the faults beneath it, and spares a "missing" one.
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
    let mut twins = entries_mut(table).filter(|entry| same_word(&entry.key, key));
    if let (Some(first), Some(second)) = (twins.next(), twins.next()) {
        second.node.dropped = true;
        return Some(Fault::twice("the key", key, first.key_span, second.key_span));
    }
    drop(twins);
    table.dropped = true;
    Some(Fault::new(table.span, format!("the key {key:?} is given twice, under two names")))
}

fn missing_key(table: &mut Node, key: &str, heading: Span, guessed: &[Span]) -> Option<Fault> {
    let respelt = |entry: &&mut Entry| *entry.key != *key && same_word(&entry.key, key);
    if let Some(entry) = entries_mut(table).find(respelt) {
        entry.key = key.into();
        return None;
    }
    table.dropped = true;
    let was_dropped = |entry: &Entry| entry.node.dropped && same_word(&entry.key, key);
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

fn mismatch(node: &Node, subject: &str, wanted: &str, found: Option<Value>) -> Fault {
    if let Some(found) = found.filter(|found| !is_like(&node.value, found))
        && node.children().next().is_some()
    {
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
