//! Why a call failed.

use std::fmt::Display;

use haulcraft::replay::ReplayError;
use haulcraft::{Error, SaveError};
use serde_json::{Value as Json, json};

/// What a call gives, or why it changed nothing.
pub type Result<T = ()> = std::result::Result<T, Fault>;

/// Why a call failed. Each language has its own way to tell these apart.
#[derive(Debug)]
pub enum Fault {
    /// A mistake in the caller's code.
    Mistake(String),
    /// The rules refuse it.
    Refused(Error),
    /// A save or an export cannot be loaded.
    Save(SaveError),
    /// A recording or an update cannot be used: its `code`, `message` and own fields.
    Unusable(Json),
}

impl Fault {
    pub(crate) fn unusable(code: &str, why: &dyn Display, mut fields: Json) -> Self {
        fields["code"] = code.into();
        fields["message"] = why.to_string().into();
        Self::Unusable(fields)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<SaveError> for Fault {
    fn from(error: SaveError) -> Self {
        Self::Save(error)
    }
}

impl From<ReplayError> for Fault {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::Save(error) => Self::Save(error),
            ReplayError::Diverged(found) => Self::unusable("diverged", &found, json!(found)),
            other => Self::unusable("bad_recording", &other, json!({})),
        }
    }
}

impl From<String> for Fault {
    fn from(why: String) -> Self {
        Self::Mistake(why)
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        // Most callers pass a table, so a place in its JSON would mean nothing to them.
        let place = format!(" at line {} column {}", error.line(), error.column());
        Self::Mistake(error.to_string().trim_end_matches(&place).into())
    }
}
