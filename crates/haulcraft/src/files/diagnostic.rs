//! Errors and warnings with their place in a file.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::Severity;

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    pub(super) file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cell: Option<String>,
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) end_line: usize,
    pub(super) end_column: usize,
    pub(super) span: Range<usize>,
    /// The line, or the part of a long one around the place.
    #[serde(skip)]
    pub(super) excerpt: String,
    #[serde(skip)]
    pub(super) marked: Range<usize>,
}

impl Location {
    /// The file's path, as it was reached from the one that was loaded.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// In a workbook, the sheet and the cell: `Items!C4`.
    pub fn cell(&self) -> Option<&str> {
        self.cell.as_deref()
    }

    /// The line, or a workbook's row, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line and column just past the last character.
    pub fn end(&self) -> (usize, usize) {
        (self.end_line, self.end_column)
    }

    /// The bytes in the file's text, taken as UTF-8 without a byte order mark.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    fn show<'a>(&'a self, group: Group<'a>, kind: AnnotationKind) -> Group<'a> {
        if self.excerpt.is_empty() {
            let origin = Origin::path(&self.file).line(self.line).char_column(self.column);
            return group.element(origin);
        }
        let snippet = Snippet::source(&self.excerpt).path(&self.file).line_start(self.line);
        group.element(snippet.annotation(kind.span(self.marked.clone())))
    }

    /// The renderer counts columns from the excerpt's start, which may be in mid-line.
    fn correct_column(&self, rendered: String) -> String {
        let counted = self.excerpt[..self.marked.start].chars().count() + 1;
        if counted == self.column && self.cell.is_none() {
            return rendered;
        }
        rendered.replacen(
            &format!("{}:{}:{counted}\n", self.file, self.line),
            &format!("{self}\n"),
            1,
        )
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cell {
            Some(cell) => write!(f, "{}:{cell}", self.file),
            None => write!(f, "{}:{}:{}", self.file, self.line, self.column),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Related {
    pub message: &'static str,
    #[serde(flatten)]
    pub location: Location,
}

/// One error or warning. `Display` shows it with a snippet; serialised, it suits an editor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub(super) severity: Severity,
    pub(super) message: String,
    pub(super) help: Option<String>,
    #[serde(flatten)]
    pub(super) location: Box<Location>,
    pub(super) related: Option<Box<Related>>,
}

impl Diagnostic {
    /// Whether it is an error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it, such as the nearest valid spelling.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Where it is.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The file that it is in.
    pub fn file(&self) -> &str {
        &self.location.file
    }

    /// The line that it is on, from 1.
    pub fn line(&self) -> usize {
        self.location.line
    }

    /// A second place that matters, such as the first of two definitions.
    pub fn related(&self) -> Option<&Location> {
        self.related.as_ref().map(|related| &related.location)
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The text that `Display` gives, in a terminal's colours.
    pub fn to_colored_string(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let title = Group::with_title(level.primary_title(&self.message));
        let mut main = self.location.show(title, AnnotationKind::Primary);
        if let Some(help) = &self.help {
            main = main.element(Level::HELP.message(help));
        }
        let mut groups = vec![main];
        if let Some(related) = &self.related {
            let title = Group::with_title(Level::NOTE.secondary_title(related.message));
            groups.push(related.location.show(title, AnnotationKind::Context));
        }
        let locations = std::iter::once(self.location()).chain(self.related());
        locations.fold(renderer.render(&groups), |text, location| location.correct_column(text))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

/// Everything that was found wrong in one reading. It derefs to a slice of [`Diagnostic`].
#[derive(Clone, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    #[serde(skip)]
    pub(super) cut_short: bool,
}

impl Diagnostics {
    /// The errors, without the warnings.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Whether there were so many errors that the reader stopped looking for more.
    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.list
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::from_iter([diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self { list: diagnostics.into_iter().collect(), cut_short: false }
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n\n" })?;
        }
        if self.cut_short {
            f.write_str("\n\nnote: there may be more errors than these")?;
        }
        Ok(())
    }
}

/// The same as `Display`, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
