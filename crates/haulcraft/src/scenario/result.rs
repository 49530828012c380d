//! How one step went.

use serde::Serialize;

use crate::base::ErrorCode;

/// How one step went. It serialises as `ok`, and `error`, `message` and `line` where they apply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StepResult {
    #[serde(skip)]
    pub(super) index: usize,
    pub(super) ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<ErrorCode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) message: Option<String>,
    /// Only of a step that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<usize>,
}

impl StepResult {
    /// The step's place in the script, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Whether it passed. A refusal that the step expects does.
    pub fn is_ok(&self) -> bool {
        self.ok
    }

    /// Its line, if it failed.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The code that it was refused with, expected or not.
    pub fn error(&self) -> Option<ErrorCode> {
        self.error
    }

    /// Why it failed, or the text of the refusal that it expected.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }
}
