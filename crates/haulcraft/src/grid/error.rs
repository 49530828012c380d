//! Why a map could not be made.

use std::fmt;

use super::GridMap;

/// Why text, rows or a size do not make a [`GridMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapError {
    line: Option<usize>,
    cause: Cause,
}

impl MapError {
    /// The line at fault, counted from 1: a line of the text for [`GridMap::parse`], a position
    /// in the list for [`GridMap::from_rows`]. `None` when the fault is the size of the whole map.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line, for a caller that reports the place in its own way.
    pub fn cause(&self) -> String {
        self.cause.to_string()
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for MapError {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the {side} must be a whole number from 1 to {}, not {found}", GridMap::MAX_SIDE)]
    Size { side: &'static str, found: String },
    #[error("expected \"type octile\", \"height N\", \"width N\" or \"map\", found {0}")]
    Header(String),
    #[error("the map type must be \"octile\", not {0}")]
    Type(String),
    #[error("the {0} is given twice")]
    Repeated(&'static str),
    #[error("the header has no \"{0}\" line")]
    Missing(&'static str),
    #[error("row {row} (counted from 0) has {found} cells, but the map is {width} wide")]
    RowLength { row: usize, found: usize, width: usize },
    #[error("row {row} (counted from 0) is missing: the map is {height} high")]
    MissingRow { row: usize, height: usize },
    #[error("row {height} (counted from 0) is one too many: the map is {height} high")]
    ExtraRow { height: usize },
}

impl Cause {
    pub(super) fn at(self, line: usize) -> MapError {
        MapError { line: Some(line), cause: self }
    }
}

impl From<Cause> for MapError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}
