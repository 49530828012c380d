//! What went wrong.

use std::fmt;

/// A broken guarantee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The check that failed. Shrinking keeps it the same.
    pub check: &'static str,
    /// What it found.
    pub detail: String,
}

pub(crate) type Verdict<T = ()> = Result<T, Failure>;

impl Failure {
    pub(crate) fn of(check: &'static str, detail: impl ToString) -> Self {
        Self { check, detail: detail.to_string() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.check, self.detail)
    }
}

impl std::error::Error for Failure {}

/// Fails the named check, with a formatted detail, unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $check:literal, $($detail:tt)*) => {
        if !$holds {
            return Err($crate::failure::Failure::of($check, format!($($detail)*)));
        }
    };
}
