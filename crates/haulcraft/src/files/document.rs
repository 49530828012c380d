//! What a file and its includes come to.

use serde::de::DeserializeOwned;

use super::diagnostic::{Diagnostic, Diagnostics, Location};
use super::fault::{Fault, Faults};
use super::places::Places;
use super::spelling::{advice, known};
use super::texts::Texts;
use crate::base::Order;
use crate::content::PathStep;
use crate::content::def::WorldDef;
use crate::tree::{Node, quoted};
use crate::{Cause, Content, Economy, Problem};

/// A file with all that it includes: validated content, a checked world, and maybe a script.
pub struct Document {
    pub(super) content: Content,
    pub(super) world: WorldDef,
    pub(super) script: Option<Node>,
    pub(super) warnings: Diagnostics,
    pub(super) places: Places,
    pub(super) texts: Texts,
    /// What was left out for a fault, and may have defined names.
    pub(super) lost: Vec<Node>,
}

impl Document {
    /// An economy with the content and the starting world, whose luck comes from `seed`.
    ///
    /// ```
    /// use haulcraft::files::Document;
    ///
    /// let text = "items.ore = {}\ncontainers.chest.holds = '3 ore'";
    /// let economy = Document::from_toml(text)?.start(7)?;
    /// assert_eq!(economy.total("ore")?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the world cannot be built, as when a chest cannot hold its `holds`.
    pub fn start(&self, seed: u64) -> Result<Economy, Diagnostics> {
        let mut economy = Economy::with_seed(self.content.clone(), seed);
        economy.populate(&self.world).map_err(|problem| self.locate(&problem))?;
        economy.advance(0);
        Ok(economy)
    }

    /// The content.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The starting world. It is empty if the files define none.
    pub fn world(&self) -> &WorldDef {
        &self.world
    }

    /// What is allowed, but may not do what was meant, and notes on how spreadsheets were read.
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
impl Document {
    pub(crate) fn script(&self) -> Option<&Node> {
        self.script.as_ref()
    }

    pub(crate) fn is_faulty(&self) -> bool {
        self.warnings.errors().next().is_some() || self.warnings.is_cut_short()
    }

    /// Reads a node, or gives all that is wrong with it.
    pub(crate) fn read<T: DeserializeOwned>(&self, node: &Node) -> Result<T, Diagnostics> {
        if let Some(clean) = super::de::read_clean(node) {
            return Ok(clean);
        }
        let mut faults = Faults::default();
        match super::de::read(&mut node.clone(), &mut faults) {
            Some(value) if !faults.has_errors() => Ok(value),
            _ if !faults.has_errors() => Err(self.error_at(node, "this cannot be read").into()),
            _ => Err(self.texts.report(faults)),
        }
    }

    /// The one of `words` that a value of `key` is a way to write.
    pub(crate) fn keyword(
        &self,
        key: &str,
        node: &Node,
        words: &[&'static str],
    ) -> Result<&'static str, Diagnostics> {
        let word: String = self.read(node)?;
        known(&word, words).ok_or_else(|| {
            let message = format!("unknown value {} for {key:?}", quoted(&word));
            self.error_at(node, message).with_help(advice(&word, words)).into()
        })
    }

    /// Places problems whose paths start at `node`, but for those that follow from another error.
    pub(crate) fn locate_in(&self, node: &Node, problems: &[Problem]) -> Vec<Diagnostic> {
        let follows = |problem: &&Problem| {
            self.is_faulty()
                && matches!(problem.error.cause(), Cause::Unknown { .. })
                && self.places.independent(std::slice::from_ref(problem), &self.lost).count() == 0
        };
        let place = |problem: &Problem| {
            let inner = problem.path.iter().try_fold(node, |node, step| match step {
                PathStep::Key(key) => node.get(key).ok_or(node),
                PathStep::Index(index) => node.elements().nth(*index).ok_or(node),
            });
            let (Ok(inner) | Err(inner)) = inner;
            self.texts.diagnostic(Fault { span: inner.span, ..self.places.fault(problem) })
        };
        problems.iter().filter(|problem| !follows(problem)).map(place).collect()
    }

    /// The document's own report with `more`, in the order of files and lines.
    pub(crate) fn report_with(&self, more: Vec<Diagnostic>, is_cut_short: bool) -> Diagnostics {
        let mut all = Vec::new();
        for diagnostic in self.warnings[..].iter().chain(&more) {
            let file = self.files().position(|file| file == diagnostic.file());
            all.push(((file, diagnostic.location.span().start), diagnostic));
        }
        all.order_by_key(|(place, _)| *place);
        let mut report = Diagnostics::from_iter(all.into_iter().map(|(_, found)| found.clone()));
        report.cut_short = is_cut_short || self.warnings.is_cut_short();
        report
    }

    pub(crate) fn error_at(&self, node: &Node, message: impl Into<String>) -> Diagnostic {
        self.texts.diagnostic(Fault::new(node.span, message))
    }

    pub(crate) fn warning_at(
        &self,
        node: &Node,
        message: String,
        help: Option<String>,
    ) -> Diagnostic {
        self.texts.diagnostic(Fault { help, ..Fault::warning(node.span, message) })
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
    use crate::command::Command;
    use crate::files::{Diagnostics, Loader, MemoryFiles};

    fn read(step: &str) -> Result<Command, Diagnostics> {
        let text = format!("[[script.steps]]\n{step}");
        let document = Loader::new(MemoryFiles::new()).load_from("a.toml", text)?;
        let steps = document.script().and_then(|script| script.get("steps")).unwrap();
        document.read(steps.elements().next().unwrap())
    }

    #[test]
    fn a_buffered_step_is_as_forgiving_as_any_table() {
        let step = read("Do = 'Re size'\nCONTAINER = 'a'\nslots = 2.0").unwrap();
        assert_eq!(
            step,
            Command::from_json(r#"{"do": "resize", "container": "a", "slots": 2}"#).unwrap()
        );
    }

    #[test]
    fn each_fault_in_a_buffered_step_has_its_own_line() {
        let report =
            read("do = 'remvoe'\nform = 'a'\npartial = 'x'\nitems = { item = 'a', cuont = 1 }");
        let report = report.unwrap_err();
        let found: Vec<_> = report.iter().map(|d| (d.line(), d.help())).collect();
        let expected = [
            (2, Some(r#"did you mean "remove"?"#)),
            (3, Some(r#"did you mean "from"?"#)),
            (4, None),
            (5, Some(r#"did you mean "count"?"#)),
        ];
        assert_eq!(found, expected, "{report}");
    }
}
