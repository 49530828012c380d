//! Effect chains, timed effects and placed pickups.

use crate::content::def::ContentDef;
use crate::content::{Content, Problems};

impl ContentDef {
    /// Validates the definitions.
    ///
    /// # Errors
    /// Every problem that was found.
    pub fn build(self) -> Result<Content, Problems> {
        let (content, problems) = self.build_leniently();
        if problems.has_errors() { Err(problems) } else { Ok(content) }
    }

    /// Content that has every name even if there are errors, so that checking can go on.
    pub(crate) fn build_leniently(self) -> (Content, Problems) {
        Content::compile(self, |_| ())
    }
}
