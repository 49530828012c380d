//! Why a recording could not be read, or did not replay.

use std::fmt;

use crate::base::{Error, Ticks};
use crate::save::SaveError;

/// Why a recording could not be read, or did not replay.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum ReplayError {
    /// It is some other kind of file.
    #[error("this is not a Haulcraft recording")]
    NotARecording,
    /// A `line` is wrong or missing, as `why` tells.
    #[error("line {line} of the recording cannot be read: {why}")]
    #[non_exhaustive]
    Unreadable { line: usize, why: String },
    /// It was `recorded` under one [version of the rules](crate::save::RULES_VERSION), and this library
    /// has the one `found`.
    #[error(
        "it was recorded under version {recorded} of the rules, and this Haulcraft has version {found}"
    )]
    #[non_exhaustive]
    OtherRules { recorded: u32, found: u32 },
    /// It was `recorded` under one content fingerprint, and the economy has the one `found`.
    #[error(
        "it was recorded under other content: its fingerprint is {recorded}, and this one's is {found}"
    )]
    #[non_exhaustive]
    OtherContent { recorded: String, found: String },
    /// Its start cannot be loaded.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// It went another way.
    #[error("{0}")]
    Diverged(Box<Divergence>),
}

/// The first place at which a replay differs from its recording.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Divergence {
    pub(super) tick: Ticks,
    pub(super) agreed: Option<Ticks>,
    pub(super) parts: Vec<String>,
    pub(super) after: Option<&'static str>,
    pub(super) refusal: Option<Error>,
    pub(super) line: usize,
}

impl Divergence {
    /// The tick on which the difference showed.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// The tick of the last check that agreed.
    pub fn agreed(&self) -> Option<Ticks> {
        self.agreed
    }

    /// The [parts](crate::Economy::part_hashes) that differ; none if a command was refused.
    pub fn parts(&self) -> &[String] {
        &self.parts
    }

    /// The refusal of a command that was accepted when it was recorded.
    pub fn refusal(&self) -> Option<&Error> {
        self.refusal.as_ref()
    }

    /// The line of the recording's text, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the replay differs on tick {}", self.tick)?;
        match (&self.refusal, self.after) {
            (Some(refusal), word) => {
                write!(f, ", where `{}` is now refused: {refusal}", word.unwrap_or_default())?
            }
            (None, Some(word)) => write!(f, ", after `{word}`, in: {}", self.parts.join(", "))?,
            (None, None) => write!(f, ", in: {}", self.parts.join(", "))?,
        }
        write!(f, " (line {} of the recording", self.line)?;
        if let Some(tick) = self.agreed {
            write!(f, "; it last agreed on tick {tick}")?;
        }
        f.write_str(")")
    }
}
