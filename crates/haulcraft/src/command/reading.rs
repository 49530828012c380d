//! Commands and queries from JSON text, with a newcomer's slips explained.

use std::fmt;

use serde::de;

use super::keyed::Read;
use super::{Command, Query};
use crate::base::{Error, Result, fold, json, nearest};
use crate::tree::Node;

impl Command {
    /// Reads one from JSON.
    ///
    /// # Errors
    /// `invalid`, with the nearest spelling of a verb or key that does not exist.
    pub fn from_json(text: &str) -> Result<Self> {
        read(text, "command", Self::read)
    }

    /// As JSON on one line, which [`from_json`](Self::from_json) reads.
    pub fn to_json(&self) -> String {
        json::to_line(self)
    }
}

impl Query {
    /// Reads one from JSON.
    ///
    /// # Errors
    /// `invalid`, with the nearest spelling of a word or key that does not exist.
    pub fn from_json(text: &str) -> Result<Self> {
        read(text, "query", Self::read)
    }
}

fn read<T>(text: &str, what: &str, from_tree: fn(Node) -> Read<T>) -> Result<T> {
    let why = match serde_json::from_slice(text.as_bytes()).map(from_tree) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.pass_on::<Slip>().0,
        Err(error) => error.to_string(),
    };
    Err(Error::invalid(why).context(format_args!("cannot read the {what}")))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Slip(String);

impl Slip {
    fn unknown(what: &str, written: &str, known: &[&str]) -> Self {
        let folded = fold(written);
        let same = known.iter().find(|word| **word == folded).map(|word| (*word).into());
        let help = match same.or_else(|| nearest(&folded, known.iter().copied())) {
            Some(word) => format!("did you mean {word:?}?"),
            None if known.is_empty() => "it takes no other keys".into(),
            None => format!("expected one of {}", known.join(", ")),
        };
        Self(format!("unknown {what} {written:?}\n  help: {help}"))
    }
}

impl de::Error for Slip {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }

    fn unknown_variant(word: &str, words: &'static [&'static str]) -> Self {
        Self::unknown("word", word, words)
    }

    fn unknown_field(key: &str, keys: &'static [&'static str]) -> Self {
        Self::unknown("key", key, keys)
    }
}
