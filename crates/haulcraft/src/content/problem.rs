use std::fmt;

use serde::Serialize;

use crate::base::{Error, Name};

/// Whether a problem stops content from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// Nothing is wrong: it says how a file was read.
    Note = -1,
    /// It loads, but may not do what was meant.
    Warning,
    /// It does not load.
    Error,
}

/// One step of the way from the top of a file to a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PathStep {
    Key(Name),
    Index(usize),
}

impl From<&str> for PathStep {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<&Name> for PathStep {
    fn from(key: &Name) -> Self {
        Self::Key(key.clone())
    }
}

impl From<usize> for PathStep {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Something wrong with a definition, and where among the definitions it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) severity: Severity,
    pub(crate) path: Vec<PathStep>,
    /// As a call would be refused for it.
    pub(crate) error: Error,
}

impl Problem {
    /// Whether it stops the content from loading.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> String {
        self.error.cause().to_string()
    }

    /// Advice, such as the nearest valid name.
    pub fn help(&self) -> Option<String> {
        self.error.help()
    }

    /// Where it is, such as `recipes.sword.inputs[1]`.
    pub fn path(&self) -> String {
        let steps = self.path.iter().map(|step| match step {
            PathStep::Key(key) => format!(".{key}"),
            PathStep::Index(index) => format!("[{index}]"),
        });
        steps.collect::<String>().trim_start_matches('.').to_owned()
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        match problem.path() {
            path if path.is_empty() => problem.error,
            path => problem.error.context(path),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::from(self.clone()).fmt(f)
    }
}

/// All that validation found, warnings included.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Problems(pub(crate) Vec<Problem>);

impl Problems {
    /// Whether any of them is an error.
    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|problem| problem.severity == Severity::Error)
    }

    /// The first error, as the refusal of a call.
    pub(crate) fn into_result(self) -> Result<(), Error> {
        let first = self.0.into_iter().find(|problem| problem.severity == Severity::Error);
        first.map_or(Ok(()), |problem| Err(problem.into()))
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];
    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problem {}

impl std::error::Error for Problems {}

/// As its text, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
