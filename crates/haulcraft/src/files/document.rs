//! What a file and its includes come to.

use serde::de::DeserializeOwned;

use super::diagnostic::{Diagnostic, Diagnostics, Location};
use super::fault::{Fault, Faults};
use super::places::Places;
use super::texts::Texts;
use super::tree::Node;
use crate::{Content, Problem, WorldDef};

/// A file with all that it includes: validated content, a checked world, and maybe a script.
pub struct Document {
    pub(super) content: Content,
    pub(super) world: WorldDef,
    pub(super) script: Option<Node>,
    pub(super) warnings: Diagnostics,
    pub(super) places: Places,
    pub(super) texts: Texts,
}

impl Document {
    /// The content.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The starting world. It is empty if the files define none.
    pub fn world(&self) -> &WorldDef {
        &self.world
    }

    /// Whether there is a `[script]`.
    pub fn has_script(&self) -> bool {
        self.script.is_some()
    }

    /// What is allowed, but may not do what was meant.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// The paths of the files that were read, maps too: those to watch for a reload.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.texts.names()
    }

    /// Gives a problem with this content or world, such as a lint, its file, line and snippet.
    pub fn locate(&self, problem: &Problem) -> Diagnostic {
        self.texts.diagnostic(self.places.fault(problem))
    }
}

/// For reading the script, which is kept as it was written.
#[allow(dead_code, reason = "the scenario runner is their one user")]
impl Document {
    pub(crate) fn script(&self) -> Option<&Node> {
        self.script.as_ref()
    }

    /// Reads a node, or gives all that is wrong with it.
    pub(crate) fn read<T: DeserializeOwned>(&self, node: &Node) -> Result<T, Diagnostics> {
        if let Some(clean) = super::de::read_clean(node) {
            return Ok(clean);
        }
        let mut faults = Faults::default();
        match super::de::read(&mut node.clone(), &mut faults) {
            Some(value) if !faults.has_errors() => Ok(value),
            _ => Err(self.texts.report(faults)),
        }
    }

    pub(crate) fn error_at(&self, node: &Node, message: impl Into<String>) -> Diagnostic {
        self.texts.diagnostic(Fault::new(node.span, message))
    }

    pub(crate) fn warning_at(&self, node: &Node, message: impl Into<String>) -> Diagnostic {
        self.texts.diagnostic(Fault { is_warning: true, ..Fault::new(node.span, message) })
    }

    pub(crate) fn location(&self, node: &Node) -> Location {
        self.texts.location(node.span)
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Document")
            .field("files", &Vec::from_iter(self.files()))
            .finish_non_exhaustive()
    }
}
