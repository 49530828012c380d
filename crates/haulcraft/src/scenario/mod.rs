//! Scripts that play an economy and check the result.
//!
//! ```
//! use haulcraft::scenario::{Options, Scenario};
//!
//! let scenario = Scenario::from_toml(r#"
//!     items.ore = { stack = 10 }
//!     containers.chest = { slots = 1 }
//!
//!     [script]
//!     steps = [
//!       { do = "add", to = "chest", items = "11 ore", error = "no_space" },
//!       { do = "add", to = "chest", items = "11 ore", partial = true },
//!       { do = "expect", container = "chest", holds = "10 ore" },
//!     ]
//! "#)?;
//! let mut run = scenario.start(Options::new())?;
//! run.finish(|economy, event| println!("{}", economy.event_text(event)));
//! assert!(run.is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draft;
mod lint;
mod options;
mod record;
mod result;
mod run;
#[cfg(feature = "schema")]
mod schema;
mod script;
mod series;
mod summary;

use std::fmt;
use std::sync::Arc;

pub use self::options::Options;
pub use self::result::StepResult;
pub use self::run::{Run, StartError};
#[cfg(feature = "schema")]
pub use self::schema::json_schema;
use self::script::Script;
pub use self::script::Step;
pub use self::series::{Activity, Bottleneck, Series, Stock, Usage};
use crate::content::Content;
use crate::files::{Diagnostic, Diagnostics, Document, Loader, Location, MemoryFiles};

/// Content, a starting world and a script, all checked. Cheap to clone.
#[derive(Clone)]
pub struct Scenario(Arc<Loaded>);

struct Loaded {
    document: Document,
    script: Script,
    warnings: Diagnostics,
}

impl Scenario {
    /// Loads the file at `path`. One without a script has no steps.
    ///
    /// # Errors
    /// Every error in content, world and script, with the warnings.
    pub fn load(loader: &Loader<'_>, path: &str) -> Result<Self, Diagnostics> {
        Self::try_from(loader.load_leniently(path, None)?)
    }

    /// Loads `contents` as if they were the file at `path`.
    ///
    /// # Errors
    /// Every error in content, world and script, with the warnings.
    pub fn load_from(
        loader: &Loader<'_>,
        path: &str,
        contents: impl AsRef<[u8]>,
    ) -> Result<Self, Diagnostics> {
        Self::try_from(loader.load_leniently(path, Some(contents.as_ref()))?)
    }

    /// Reads one TOML text that includes nothing.
    ///
    /// # Errors
    /// Every error in content, world and script, with the warnings.
    pub fn from_toml(text: &str) -> Result<Self, Diagnostics> {
        Self::load_from(&Loader::new(MemoryFiles::new()), "scenario.toml", text)
    }

    /// The content and the world, as they were loaded.
    pub fn document(&self) -> &Document {
        &self.0.document
    }

    /// The content.
    pub fn content(&self) -> &Content {
        self.0.document.content()
    }

    /// What is allowed, but may not do what was meant, in the script too.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.warnings
    }

    /// The script's seed. Default 0.
    pub fn seed(&self) -> u64 {
        self.0.script.seed
    }

    /// The script's steps.
    pub fn steps(&self) -> &[Step] {
        &self.0.script.steps
    }

    /// Where one of its steps is written.
    pub fn location(&self, index: usize) -> Option<Location> {
        self.steps().get(index).map(|step| self.document().location(&step.place))
    }

    /// Why a step failed, with its file, line and snippet; nothing if it passed.
    pub fn explain(&self, result: &StepResult) -> Option<Diagnostic> {
        if result.ok {
            return None;
        }
        let node = &self.steps().get(result.index)?.place;
        let text = result.message.as_ref()?;
        let (message, help) = text.split_once("\n  help: ").unwrap_or((text, ""));
        let message = format!("step {} failed: {message}", result.index + 1);
        let diagnostic = self.document().error_at(node, message);
        Some(if help.is_empty() { diagnostic } else { diagnostic.with_help(help) })
    }
}

/// Checks the document's script.
impl TryFrom<Document> for Scenario {
    type Error = Diagnostics;
    fn try_from(document: Document) -> Result<Self, Diagnostics> {
        let (script, warnings) = Script::read(&document);
        if document.is_faulty() || warnings.errors().next().is_some() {
            return Err(warnings);
        }
        Ok(Self(Arc::new(Loaded { document, script, warnings })))
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Scenario");
        shown.field("document", self.document()).field("steps", &self.steps().len()).finish()
    }
}
