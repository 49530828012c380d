//! The content that every importer builds.

use std::collections::{BTreeMap, BTreeSet};

use crate::report::Findings;
use crate::{Report, render};

/// Imported content and its report. The same input always gives the same text.
#[derive(Debug, Clone)]
pub struct Import {
    book: Book,
    report: Report,
}

impl Import {
    pub(crate) fn new(book: Book, findings: Findings) -> Self {
        let report = findings.finish(book.items.len(), book.recipes.len());
        Self { book, report }
    }

    /// The content file as TOML.
    pub fn to_toml(&self) -> String {
        render::toml(&self.book)
    }

    /// The content file as JSON.
    pub fn to_json(&self) -> String {
        render::json(&self.book)
    }

    /// What was not carried over, and why.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Book {
    /// What the content was imported from, for the heading.
    pub source: &'static str,
    pub items: BTreeMap<String, Item>,
    /// Each machine's speed. Its name is also its station.
    pub machines: BTreeMap<String, f64>,
    pub recipes: BTreeMap<String, Recipe>,
    pub bonuses: Vec<Bonus>,
}

/// A factor on what one recipe makes at one station.
#[derive(Debug, Clone)]
pub(crate) struct Bonus {
    pub station: String,
    pub recipe: String,
    pub output: f64,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Item {
    pub name: Option<String>,
    pub stack: u32,
    pub durability: Option<u32>,
    pub remainder: Option<String>,
    pub raw: bool,
    pub tags: BTreeSet<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Recipe {
    pub stations: Vec<String>,
    pub seconds: f64,
    pub inputs: Vec<Amount>,
    pub outputs: Vec<Amount>,
    pub plan: Plan,
}

/// Whether the planner may choose a recipe.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Plan {
    #[default]
    Freely,
    Avoid,
    Never,
}

#[derive(Debug, Clone)]
pub(crate) struct Amount {
    /// An item; in an input also `#tag` or `a|b`.
    pub item: String,
    pub count: u32,
    pub chance: Option<f64>,
    pub keeps: Option<String>,
    /// The potion that its stacks hold, in their data.
    pub potion: Option<String>,
}

impl Amount {
    pub(crate) fn new(count: u32, item: impl Into<String>) -> Self {
        Self { item: item.into(), count, chance: None, keeps: None, potion: None }
    }
}
