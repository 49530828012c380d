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

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use crate::files::{Diagnostics, Loader, MemoryFiles};
    use crate::{Amount, List};

    /// Tagged as a script's steps are, so that serde buffers it.
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
    enum Step {
        PickUp { actor: String, count: u32, items: Option<List<Amount>> },
    }

    fn read(step: &str) -> Result<Step, Diagnostics> {
        let text = format!("[[script.steps]]\n{step}");
        let document = Loader::new(MemoryFiles::new()).load_from("a.toml", text)?;
        let steps = document.script().and_then(|script| script.get("steps")).unwrap();
        document.read(steps.elements().next().unwrap())
    }

    #[test]
    fn a_buffered_step_is_as_forgiving_as_any_table() {
        let step = read("Do = 'Pick Up'\nACTOR = 'a'\ncount = 2.0").unwrap();
        assert_eq!(step, Step::PickUp { actor: "a".into(), count: 2, items: None });
    }

    #[test]
    fn each_fault_in_a_buffered_step_has_its_own_line() {
        let report =
            read("do = 'pick_pu'\nactr = 'a'\ncount = 'x'\nitems = { item = 'a', cuont = 1 }");
        let report = report.unwrap_err();
        let found: Vec<_> = report.iter().map(|d| (d.line(), d.help())).collect();
        let expected = [
            (2, Some(r#"did you mean "pick_up"?"#)),
            (3, Some(r#"did you mean "actor"?"#)),
            (4, None),
            (5, Some(r#"did you mean "count"?"#)),
        ];
        assert_eq!(found, expected, "{report}");
    }
}
