//! Commands and queries from JSON text, with a newcomer's slips explained.

use std::fmt;

use serde::de::{self, DeserializeOwned};

use super::keyed::replay;
use super::{Command, Query};
use crate::base::{Error, Result, fold, nearest};

impl Command {
    /// Reads one from JSON.
    ///
    /// # Errors
    /// `invalid`, with the nearest spelling of a verb or key that does not exist.
    pub fn from_json(text: &str) -> Result<Self> {
        read(text, "command")
    }
}

impl Query {
    /// Reads one from JSON.
    ///
    /// # Errors
    /// `invalid`, with the nearest spelling of a word or key that does not exist.
    pub fn from_json(text: &str) -> Result<Self> {
        read(text, "query")
    }
}

fn read<T: DeserializeOwned>(text: &str, what: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        // Only a text that was refused pays for the second reading, which knows the valid words.
        let slip = serde_json::from_str(text).ok().and_then(|json| replay::<T, Slip>(json).err());
        let why = slip.map_or_else(|| error.to_string(), |slip| slip.0);
        Error::invalid(why).context(format_args!("cannot read the {what}"))
    })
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
