use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

const WIDTH: usize = 100;

/// How many names of a change are shown, unless all are asked for.
const SAMPLE: usize = 5;

/// A longer list of recipes that were left out is counted, with a sample.
const LONG: usize = 50;

/// What an import holds, what it left out and what it changed.
///
/// `{}` names the first few of each change, and of each long list of recipes that were left out;
/// `{:#}` names all.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Report {
    items: usize,
    recipes: usize,
    left_out: Vec<Finding>,
    changes: Vec<Finding>,
}

/// Things that one reason applies to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    message: String,
    names: Vec<String>,
}

impl Report {
    /// How many items the content has.
    pub fn items(&self) -> usize {
        self.items
    }

    /// How many recipes the content has.
    pub fn recipes(&self) -> usize {
        self.recipes
    }

    /// The recipes that are not in the content, each under one reason.
    pub fn left_out(&self) -> &[Finding] {
        &self.left_out
    }

    /// How many recipes are not in the content.
    pub fn left_out_count(&self) -> usize {
        self.left_out.iter().map(|finding| finding.names.len()).sum()
    }

    /// Everything else that differs from the source: what was scaled, renamed, assumed or dropped.
    pub fn changes(&self) -> &[Finding] {
        &self.changes
    }
}

impl Finding {
    /// What happened and why, with file and line if a file is at fault.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The recipes, items or tags concerned, sorted.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// How many names of recipes that were left out to show.
    fn shown(&self, f: &fmt::Formatter<'_>) -> usize {
        if f.alternate() || self.names.len() <= LONG { usize::MAX } else { SAMPLE }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, most: usize) -> fmt::Result {
        write!(f, "\n  {} ({})", printable(&self.message), self.names.len())?;
        let mut column = WIDTH;
        for (index, name) in self.names.iter().take(most).enumerate() {
            if column + name.len() + 2 > WIDTH {
                f.write_str("\n     ")?;
                column = 5;
            }
            let comma = if index + 1 < self.names.len() { "," } else { "" };
            write!(f, " {}{comma}", printable(name))?;
            column += name.len() + 2;
        }
        if self.names.len() > most {
            write!(f, " and {} more", self.names.len() - most)?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Imported {} and {}.", count(self.items, "item"), count(self.recipes, "recipe"))?;
        if !self.left_out.is_empty() {
            write!(f, "\n\nLeft out {}:", count(self.left_out_count(), "recipe"))?;
            self.left_out.iter().try_for_each(|finding| finding.write(f, finding.shown(f)))?;
        }
        if !self.changes.is_empty() {
            f.write_str("\n\nChanged on the way:")?;
            let most = if f.alternate() { usize::MAX } else { SAMPLE };
            self.changes.iter().try_for_each(|finding| finding.write(f, most))?;
        }
        Ok(())
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Names come from other people's files, and must not steer a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// A report in the making.
#[derive(Default)]
pub(crate) struct Findings {
    left_out: BTreeMap<String, Vec<String>>,
    changes: BTreeMap<String, Vec<String>>,
}

impl Findings {
    pub(crate) fn leave_out(&mut self, recipe: &str, reason: impl Into<String>) {
        self.left_out.entry(reason.into()).or_default().push(recipe.to_owned());
    }

    pub(crate) fn change(&mut self, name: &str, reason: impl Into<String>) {
        self.changes.entry(reason.into()).or_default().push(name.to_owned());
    }

    pub(crate) fn finish(self, items: usize, recipes: usize) -> Report {
        let sorted = |(message, mut names): (String, Vec<String>)| {
            names.sort();
            Finding { message, names }
        };
        let left_out = self.left_out.into_iter().map(sorted).collect();
        let mut changes: Vec<Finding> = self.changes.into_iter().map(sorted).collect();
        changes.iter_mut().for_each(|finding| finding.names.dedup());
        Report { items, recipes, left_out, changes }
    }
}
