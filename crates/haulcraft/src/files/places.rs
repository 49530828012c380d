//! Finds where a validation problem was written, and whether it only follows from a reading error.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::fault::Fault;
use super::sections;
use super::spelling::same_word;
use crate::base::fold;
use crate::content::PathStep;
use crate::tree::{Node, Span, TableEntry, Value};
use crate::{Cause, Name, Problem};

/// The sections of content and world, as they were read.
#[derive(Debug)]
pub(super) struct Places {
    root: Node,
    /// For each section, where its names are.
    names: Vec<OnceLock<FxHashMap<Name, usize>>>,
}

/// How far a path leads.
struct Found<'a> {
    node: &'a Node,
    span: Span,
    steps: usize,
}

impl Places {
    pub fn new(sections: Vec<TableEntry>) -> Self {
        let names = sections.iter().map(|_| OnceLock::new()).collect();
        Self { root: Node::new(Span::default(), Value::Table(sections)), names }
    }

    pub fn fault(&self, problem: &Problem) -> Fault {
        Fault {
            help: problem.help(),
            severity: problem.severity(),
            ..Fault::new(self.find(&problem.path).span, problem.message())
        }
    }

    /// The problems that would remain if the faults found in reading were put right.
    pub fn independent<'a>(
        &'a self,
        problems: &'a [Problem],
        lost: &[Node],
    ) -> impl Iterator<Item = &'a Problem> + use<'a> {
        let mut words = FxHashSet::default();
        for node in lost.iter() {
            dropped_words(node, true, &mut words);
        }
        dropped_words(&self.root, false, &mut words);
        problems.iter().filter(move |problem| match problem.error.cause() {
            Cause::Unknown { name, .. } => !words.contains(name.trim_start_matches('#')),
            _ => !has_dropped(self.find(&problem.path).node),
        })
    }

    /// A field that an object lacks may come from its kind, and is then placed there.
    fn find(&self, path: &[PathStep]) -> Found<'_> {
        let found = self.follow(path);
        if let ([PathStep::Key(section), _, _, ..], 2) = (path, found.steps)
            && let Some(section) = sections::find(section)
            && let Some(kind) = found.node.get("kind").and_then(Node::text)
        {
            let kinds = format!("{}_kinds", section.singular());
            let inherited =
                self.follow(&[&[kinds.as_str().into(), kind.into()], &path[2..]].concat());
            if inherited.steps > 2 {
                return inherited;
            }
        }
        found
    }

    fn follow(&self, path: &[PathStep]) -> Found<'_> {
        let mut found = Found { node: &self.root, span: self.root.span, steps: 0 };
        for step in path {
            let next = match step {
                PathStep::Index(index) => found.node.elements().nth(*index).map(|n| (n, n.span)),
                PathStep::Key(key) => self.entry(&found, key).map(|entry| {
                    // A whole definition is best shown by its name.
                    let is_table = matches!(entry.node.value, Value::Table(_));
                    (&entry.node, if is_table { entry.key_span } else { entry.node.span })
                }),
            };
            let Some((node, span)) = next else { break };
            found = Found { node, span, steps: found.steps + 1 };
        }
        found
    }

    fn entry<'a>(&'a self, table: &Found<'a>, key: &Name) -> Option<&'a TableEntry> {
        let entries = table.node.all_entries();
        let section = self.root.children().position(|section| std::ptr::eq(section, table.node));
        let by_name = match section {
            Some(section) => {
                let index =
                    || entries.iter().zip(0..).map(|(e, at)| (Name::new(&e.key), at)).collect();
                self.names[section].get_or_init(index).get(key).map(|at| &entries[*at])
            }
            None => table.node.entries().find(|entry| fold(&entry.key) == key.as_str()),
        };
        by_name.or_else(|| table.node.entries().find(|entry| same_word(&entry.key, key)))
    }
}

fn has_dropped(node: &Node) -> bool {
    node.dropped || node.children().any(has_dropped)
}

/// Every key and text in the dropped parts of a tree: any of them may have defined a name.
fn dropped_words(node: &Node, is_dropped: bool, words: &mut FxHashSet<Name>) {
    let is_dropped = is_dropped || node.dropped;
    if is_dropped {
        words.extend(node.text().map(Name::new));
    }
    let entries = node.all_entries().iter().filter(|entry| is_dropped || entry.node.dropped);
    words.extend(entries.map(|entry| Name::new(&entry.key)));
    for child in node.children() {
        dropped_words(child, is_dropped, words);
    }
}
