//! Faults as they are found, before they are given lines and snippets.

use rustc_hash::FxHashSet;

use super::limits;
use crate::Severity;
use crate::base::Order;
use crate::tree::{Span, quoted};

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    /// A second place that matters, and what it is.
    pub related: Option<(Span, &'static str)>,
    pub severity: Severity,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None, related: None, severity: Severity::Error }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::new(span, message) }
    }

    pub fn note(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::new(span, message) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn twice(what: &str, name: &str, first: Span, second: Span) -> Self {
        let related = Some((first, "first defined here"));
        Self { related, ..Self::new(second, format!("{what} {} is defined twice", quoted(name))) }
    }

    pub fn too_deep(span: Span) -> Self {
        let limit = limits::NESTING;
        Self::new(span, format!("tables and lists are nested deeper than the limit of {limit}"))
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds a line to its help.
    pub fn more_help(self, more: &str) -> Self {
        let help = self.help.as_ref().map_or(more.into(), |help| format!("{help}\n{more}"));
        self.help(help)
    }
}

/// The faults of one report. The same fault at the same place counts once: a spreadsheet's
/// misspelt heading is met again in every row.
#[derive(Debug, Default)]
pub(super) struct Faults {
    list: Vec<Fault>,
    seen: FxHashSet<(Span, String)>,
    errors: usize,
    cut_short: bool,
}

impl Faults {
    pub fn push(&mut self, fault: Fault) {
        if fault.is_error() && self.errors >= limits::ERRORS {
            self.cut_short = true;
        } else if self.seen.insert((fault.span, fault.message.clone())) {
            self.errors += usize::from(fault.is_error());
            self.list.push(fault);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0 || self.cut_short
    }

    /// Notes that the search for faults was given up.
    pub fn cut_short(&mut self) {
        self.cut_short = true;
    }

    pub fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    /// The faults in the order of the files and of their lines.
    pub fn into_sorted(mut self) -> Vec<Fault> {
        self.list.order_by_key(|fault| (fault.span.file, fault.span.start));
        self.list
    }
}

/// The first few of some names, for a message.
pub(super) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown = Vec::from_iter(names.by_ref().take(limits::LISTED).map(quoted)).join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
