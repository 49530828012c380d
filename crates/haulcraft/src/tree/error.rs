//! Serde's errors, kept as data so that they can be placed, worded and mended.

use std::cell::RefCell;
use std::fmt;

use serde::de::{self, Expected, Unexpected};

use super::{Value, Words};

#[derive(Debug)]
pub(crate) enum Cause {
    UnknownKey(String, Words),
    UnknownWord(String, Words),
    MissingKey(&'static str),
    KeyTwice(&'static str),
    /// What was wanted, in serde's words, and what was found, without anything inside it.
    WrongType(String, Value),
    /// As `WrongType`, for a value of the right type that is out of range.
    WrongValue(String, Value),
    /// A plain value stands where a table with these keys must.
    NoTable(Words),
    /// What was wanted, and the length of the list that was found.
    Length(String, usize),
    Other(String),
}

impl Cause {
    /// The same fault as another format's error.
    pub fn to<E: de::Error>(&self) -> E {
        match self {
            Self::UnknownKey(key, keys) => E::unknown_field(key, keys),
            Self::UnknownWord(word, words) => E::unknown_variant(word, words),
            Self::MissingKey(key) => E::missing_field(key),
            Self::KeyTwice(key) => E::duplicate_field(key),
            Self::WrongType(wanted, found) => E::invalid_type(found.unexpected(), &&**wanted),
            Self::WrongValue(wanted, found) => E::invalid_value(found.unexpected(), &&**wanted),
            Self::NoTable(_) => E::custom("expected a table"),
            Self::Length(wanted, length) => E::invalid_length(*length, &&**wanted),
            Self::Other(message) => E::custom(message),
        }
    }
}

/// The way from a table or a list to one of its values. Dropped values do not count.
#[derive(Debug)]
pub(crate) enum Step {
    Key(Box<str>),
    Index(usize),
}

/// The steps to a faulty value, the innermost first.
#[derive(Debug, Default, thiserror::Error)]
#[error("at {:?}", .0.borrow())]
struct Trail(RefCell<Vec<Step>>);

/// The one error of the reader. It is a pointer, so that the many results that hold it stay small.
#[derive(Debug)]
pub(crate) struct ReadError(Box<(Cause, Trail)>);

impl ReadError {
    #[inline(never)]
    pub fn at_key(self, key: &str) -> Self {
        self.0.1.0.borrow_mut().push(Step::Key(key.into()));
        self
    }

    #[inline(never)]
    pub fn at_index(self, index: usize) -> Self {
        self.0.1.0.borrow_mut().push(Step::Index(index));
        self
    }

    pub fn cause(&self) -> &Cause {
        &self.0.0
    }

    /// The cause, and the steps from the root inwards.
    pub fn into_parts(self) -> (Cause, Vec<Step>) {
        let (cause, trail) = *self.0;
        let mut steps = trail.0.into_inner();
        steps.reverse();
        (cause, steps)
    }

    /// As the error of the format that the tree was buffered from. If that is this reader again,
    /// which generic code can only tell by the new error's `source`, the place is handed on too.
    pub fn pass_on<E: de::Error>(self) -> E {
        let outer: E = self.cause().to();
        if let Some(Trail(steps)) = outer.source().and_then(|source| source.downcast_ref()) {
            steps.swap(&self.0.1.0);
        }
        outer
    }
}

impl From<Cause> for ReadError {
    #[inline(never)]
    fn from(cause: Cause) -> Self {
        Self(Box::new((cause, Trail::default())))
    }
}

impl Value {
    pub(super) fn unexpected(&self) -> Unexpected<'_> {
        match self {
            Self::Null => Unexpected::Unit,
            Self::Bool(value) => Unexpected::Bool(*value),
            Self::Int(value) => match (u64::try_from(*value), i64::try_from(*value)) {
                (Ok(value), _) => Unexpected::Unsigned(value),
                (_, Ok(value)) => Unexpected::Signed(value),
                _ => Unexpected::Float(*value as f64),
            },
            Self::Float(value) => Unexpected::Float(*value),
            Self::Text(text) => Unexpected::Str(text),
            Self::Cell(cell) => Unexpected::Str(&cell.text),
            Self::List(_) => Unexpected::Seq,
            Self::Table(_) => Unexpected::Map,
        }
    }

    fn found(found: Unexpected<'_>) -> Self {
        match found {
            Unexpected::Bool(value) => Self::Bool(value),
            Unexpected::Unsigned(value) => Self::Int(value.into()),
            Unexpected::Signed(value) => Self::Int(value.into()),
            Unexpected::Float(value) => Self::Float(value),
            Unexpected::Str(text) => Self::Text(text.into()),
            Unexpected::Seq => Self::List(Vec::new()),
            Unexpected::Map => Self::Table(Vec::new()),
            _ => Self::Null,
        }
    }
}

impl de::Error for ReadError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Cause::Other(message.to_string()).into()
    }

    fn invalid_type(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Cause::WrongType(wanted.to_string(), Value::found(found)).into()
    }

    fn invalid_value(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Cause::WrongValue(wanted.to_string(), Value::found(found)).into()
    }

    fn invalid_length(length: usize, wanted: &dyn Expected) -> Self {
        Cause::Length(wanted.to_string(), length).into()
    }

    fn unknown_variant(word: &str, words: Words) -> Self {
        Cause::UnknownWord(word.into(), words).into()
    }

    #[inline(never)]
    fn unknown_field(key: &str, keys: Words) -> Self {
        Cause::UnknownKey(key.into(), keys).into()
    }

    #[inline(never)]
    fn missing_field(key: &'static str) -> Self {
        Cause::MissingKey(key).into()
    }

    #[inline(never)]
    fn duplicate_field(key: &'static str) -> Self {
        Cause::KeyTwice(key).into()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause().to::<de::value::Error>().fmt(f)
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.0.1)
    }
}
