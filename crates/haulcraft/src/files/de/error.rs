//! Serde's errors, kept as data so that they can be placed, worded and mended.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use crate::files::tree::Value;

#[derive(Debug)]
pub(super) enum Cause {
    UnknownKey(String, &'static [&'static str]),
    UnknownWord(String, &'static [&'static str]),
    MissingKey(&'static str),
    KeyTwice(&'static str),
    /// What was wanted, and the plain value that was found, if it was one.
    Mismatch(String, Option<Value>),
    /// A plain value stands where a table with these keys must.
    NoTable(&'static [&'static str]),
    Length(String),
    Other(String),
}

#[derive(Debug)]
pub(super) struct Error {
    cause: Box<Cause>,
    /// Children's indexes, from the faulty value outwards.
    path: Vec<usize>,
}

impl Error {
    pub fn wanted(what: impl Into<String>) -> Self {
        Cause::Mismatch(what.into(), None).into()
    }

    pub fn inside(mut self, index: usize) -> Self {
        self.path.push(index);
        self
    }

    /// The cause, and the path from the root inwards.
    pub fn into_parts(mut self) -> (Cause, Vec<usize>) {
        self.path.reverse();
        (*self.cause, self.path)
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { cause: Box::new(cause), path: Vec::new() }
    }
}

/// Rust's names for types, in a designer's words.
fn in_plain_words(expected: &dyn Expected) -> String {
    let expected = expected.to_string();
    let whole = |min: i128, max: i128| format!("a whole number from {min} to {max}");
    match expected.as_str() {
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
        "a string" | "string or map" | "variant identifier" => "text".into(),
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

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Cause::Other(message.to_string()).into()
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(value) => Some(Value::Bool(value)),
            Unexpected::Unsigned(value) => Some(Value::Int(value.into())),
            Unexpected::Signed(value) => Some(Value::Int(value.into())),
            Unexpected::Float(value) => Some(Value::Float(value)),
            Unexpected::Str(text) => Some(Value::Text(text.into())),
            Unexpected::Seq => Some(Value::List(Vec::new())),
            Unexpected::Map => Some(Value::Table(Vec::new())),
            _ => None,
        };
        Cause::Mismatch(in_plain_words(expected), found).into()
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Cause::Length(in_plain_words(expected)).into()
    }

    fn unknown_variant(word: &str, words: &'static [&'static str]) -> Self {
        Cause::UnknownWord(word.into(), words).into()
    }

    fn unknown_field(key: &str, keys: &'static [&'static str]) -> Self {
        Cause::UnknownKey(key.into(), keys).into()
    }

    fn missing_field(key: &'static str) -> Self {
        Cause::MissingKey(key).into()
    }

    fn duplicate_field(key: &'static str) -> Self {
        Cause::KeyTwice(key).into()
    }
}

/// A type that wraps an inner error in its own shows this text.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.cause {
            Cause::UnknownKey(key, _) => write!(f, "unknown key {key:?}"),
            Cause::UnknownWord(word, _) => write!(f, "unknown value {word:?}"),
            Cause::MissingKey(key) => write!(f, "the key {key:?} is missing"),
            Cause::KeyTwice(key) => write!(f, "the key {key:?} is defined twice"),
            Cause::Mismatch(wanted, _) | Cause::Length(wanted) => write!(f, "expected {wanted}"),
            Cause::NoTable(_) => f.write_str("expected a table"),
            Cause::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}
