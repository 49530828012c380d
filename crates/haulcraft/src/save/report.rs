//! What a load has to say: why it refused, or what it adjusted.

use std::fmt;

use serde::Serialize;

use crate::base::{Name, ObjectKind};

/// Why a save was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum SaveError {
    /// It is some other kind of file.
    #[error("this is not a Haulcraft save")]
    NotASave,
    /// It ends too early.
    #[error("the save is cut short")]
    Truncated,
    /// Its checksum, its syntax or its contents are wrong, as `why` tells.
    #[error("the save is damaged: {why}")]
    #[non_exhaustive]
    Damaged { why: String },
    /// Its `version` is newer than the `newest` that this library reads.
    #[error(
        "the save is of version {version}, and this Haulcraft reads up to {newest}: use a newer one"
    )]
    #[non_exhaustive]
    Newer { version: u32, newest: u32 },
    /// It would take more than `limit` bytes of memory.
    #[error("the save is larger than the limit of {limit} bytes")]
    #[non_exhaustive]
    TooLarge { limit: u64 },
    /// Never given: the empty slots between a container's stacks have no `limit`.
    #[error(
        "the save's containers have more than the limit of {limit} empty slots between their stacks"
    )]
    #[non_exhaustive]
    TooSparse { limit: u64 },
    /// A seam of that `kind` and `name` was installed when it was made, and is not now.
    #[error("the save needs the {kind} {name:?}: install it before loading")]
    #[non_exhaustive]
    MissingSeam { kind: String, name: Name },
    /// It is an export, where a save was expected.
    #[error("this is an export of some objects, not a save: import it")]
    AnExport,
    /// It is a save, where an export was expected.
    #[error("this is a save of a whole economy, not an export: load it")]
    NotAnExport,
    /// An import brings an object of a `kind` whose `name` another has here.
    #[error("there is already one {kind} called {name:?}: rename one of the two")]
    #[non_exhaustive]
    NameTaken { kind: ObjectKind, name: Name },
}

impl SaveError {
    /// A stable word for it, such as `newer`, which other languages are given.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::NotASave | Self::AnExport => "not_a_save",
            Self::NotAnExport => "not_an_export",
            Self::Truncated => "truncated",
            Self::Damaged { .. } => "damaged",
            Self::Newer { .. } => "newer",
            Self::TooLarge { .. } | Self::TooSparse { .. } => "too_large",
            Self::MissingSeam { .. } => "missing_seam",
            Self::NameTaken { .. } => "name_taken",
        }
    }

    pub(super) fn damaged(why: impl Into<String>) -> Self {
        Self::Damaged { why: why.into() }
    }
}

/// A way in which a save did not fit the content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AdjustmentKind {
    /// The content renames something.
    Renamed,
    /// An unknown item is kept as an inert placeholder.
    Placeholder,
    /// Items that no longer fit fell to the ground.
    Overflow,
    /// A job of an unknown or changed recipe was refunded.
    Refunded,
    /// An object of an unknown kind is kept, inert.
    Inert,
    /// Times were rescaled to another tick rate.
    Rescaled,
    /// A setting, order or effect names what the content lacks, and has no force.
    Ignored,
    /// An item's full durability has changed.
    Durability,
}

/// One thing that a load had to adjust.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Adjustment {
    pub(super) kind: AdjustmentKind,
    pub(super) message: String,
}

impl Adjustment {
    /// Of what kind.
    pub fn kind(&self) -> AdjustmentKind {
        self.kind
    }

    /// What, in words.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// All that a load had to adjust; nothing, under the content that the save was made with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct LoadReport(pub(super) Vec<Adjustment>);

impl std::ops::Deref for LoadReport {
    type Target = [Adjustment];
    fn deref(&self) -> &[Adjustment] {
        &self.0
    }
}

/// A line for each adjustment.
impl fmt::Display for LoadReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Adjustment::message).collect::<Vec<_>>().join("\n"))
    }
}
