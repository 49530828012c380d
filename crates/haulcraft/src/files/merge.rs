//! Joins the definitions of many files into one tree.

use rustc_hash::FxHashMap;

use super::fault::{Fault, Faults};
use super::sections::{self, Section, Shape};
use super::spelling::{advice, known, nearest};
use crate::Name;
use crate::tree::{Node, TableEntry, Value, quoted};

/// One section, as far as the files read so far define it.
pub(super) struct Part {
    pub section: &'static Section,
    pub entry: TableEntry,
    /// Where each name is among a named section's entries.
    pub index: FxHashMap<Name, usize>,
}

#[derive(Default)]
pub(super) struct Merged {
    pub parts: Vec<Part>,
    /// What could not be given a place. Names that it may have defined are not reported as unknown.
    pub lost: Vec<Node>,
}

/// Gives a table's keys their valid spelling, and reports those that have none.
pub(super) fn respell(table: &mut Node, keys: &[&str], faults: &mut Faults) {
    let Value::Table(entries) = &mut table.value else { return };
    for entry in entries {
        if faults.is_cut_short() {
            entry.node.dropped = true;
            continue;
        }
        let valid = known(&entry.key, keys);
        if valid.is_none() {
            let message = format!("unknown key {}", quoted(&entry.key));
            faults.push(Fault::new(entry.key_span, message).help(advice(&entry.key, keys)));
        }
        match valid.or_else(|| nearest(&entry.key, keys.iter().copied())) {
            Some(key) => entry.key = key.into(),
            None => entry.node.dropped = true,
        }
    }
}

/// Reports keys that differ in letter case only. Parsers have seen to those that do not differ.
fn report_twins(node: &mut Node, faults: &mut Faults) {
    let is_plain = |key: &str| key.bytes().all(|b| b.is_ascii_graphic() && !b.is_ascii_uppercase());
    match &mut node.value {
        Value::List(nodes) => {
            for node in nodes.iter_mut() {
                report_twins(node, faults);
            }
        }
        Value::Table(entries) => {
            let mut seen = FxHashMap::default();
            let may_clash = entries.len() > 1 && !entries.iter().all(|entry| is_plain(&entry.key));
            for (index, TableEntry { key, key_span, node }) in entries.iter_mut().enumerate() {
                if may_clash {
                    let first = *seen.entry(Name::new(key)).or_insert((index, *key_span));
                    if first.0 != index {
                        faults.push(Fault::twice("the key", key, first.1, *key_span));
                        node.dropped = true;
                    }
                }
                if !sections::is_free_data(key) {
                    report_twins(node, faults);
                }
            }
        }
        _ => {}
    }
}

/// Whether a section's value is a table; if not, that is reported.
pub(super) fn is_table(entry: &TableEntry, faults: &mut Faults) -> bool {
    if matches!(entry.node.value, Value::Table(_)) {
        return true;
    }
    let (key, found) = (quoted(&entry.key), entry.node.describe());
    let mut fault =
        Fault::new(entry.node.span, format!("{key} must be a table, but it is {found}"));
    if sections::find(&entry.key).is_some_and(|section| section.shape == Shape::Named) {
        fault = fault.help(format!("each has its name for a key, as in [{}.NAME]", entry.key));
    }
    faults.push(fault);
    false
}

impl Merged {
    pub fn part(&mut self, section: &Section) -> Option<&mut Part> {
        self.parts.iter_mut().find(|part| part.section.key == section.key)
    }

    /// Adds one section of one file.
    pub fn add(&mut self, section: &'static Section, mut entry: TableEntry, faults: &mut Faults) {
        if matches!(entry.node.value, Value::Null) {
            return;
        }
        if section.shape == Shape::Named && !is_table(&entry, faults) {
            return self.lost.push(entry.node);
        }
        if section.shape != Shape::Named {
            report_twins(&mut entry.node, faults);
        }
        let known = self.parts.iter().position(|part| part.section.key == section.key);
        let at = known.unwrap_or_else(|| {
            let value = match section.shape {
                Shape::Named => Value::Table(Vec::new()),
                Shape::List => Value::List(Vec::new()),
                Shape::Single => Value::Null,
            };
            let entry =
                TableEntry::new(section.key, entry.key_span, Node::new(entry.node.span, value));
            self.parts.push(Part { section, entry, index: FxHashMap::default() });
            self.parts.len() - 1
        });
        let part = &mut self.parts[at];
        match (section.shape, &mut part.entry.node.value) {
            (Shape::Named, _) => part.define(entry.node, faults),
            (Shape::List, Value::List(rows)) => rows.extend(entry.node.into_elements()),
            _ => part.set(entry, faults),
        }
    }

    /// The sections of one role, as a table.
    pub fn take(&mut self, role: sections::Role) -> Node {
        let parts = self.parts.extract_if(.., |part| part.section.role == role);
        let mut entries: Vec<TableEntry> = parts.map(|part| part.entry).collect();
        // What a patch has removed is gone, not faulty.
        for entry in &mut entries {
            match &mut entry.node.value {
                Value::Table(named) => named.retain(|entry| !entry.node.dropped),
                Value::List(rows) => rows.retain(|row| !row.dropped),
                _ => {}
            }
        }
        Node::new(Default::default(), Value::Table(entries))
    }
}

impl Part {
    fn define(&mut self, table: Node, faults: &mut Faults) {
        let (Value::Table(all), Value::Table(new)) = (&mut self.entry.node.value, table.value)
        else {
            return;
        };
        for mut entry in new {
            let at = *self.index.entry(Name::new(&entry.key)).or_insert(all.len());
            let Some(first) = all.get(at) else {
                report_twins(&mut entry.node, faults);
                all.push(entry);
                continue;
            };
            let noun = format!("the {}", self.section.noun());
            let fault = Fault::twice(&noun, &entry.key, first.key_span, entry.key_span);
            faults.push(if first.key != entry.key {
                fault.help("names ignore letter case, Unicode form and surrounding spaces")
            } else if first.key_span.file != entry.key_span.file {
                fault.help(format!("to change it, use [patch.{}.{}]", self.section.key, entry.key))
            } else {
                fault
            });
        }
    }

    /// Files may repeat a setting if they agree, and may each set other keys of one.
    fn set(&mut self, new: TableEntry, faults: &mut Faults) {
        let old = &mut self.entry;
        if matches!(old.node.value, Value::Null) {
            *old = new;
        } else if self.section.role == sections::Role::Script {
            let fault =
                Fault::warning(old.key_span, "this script is not run: a later file has its own");
            let related = Some((new.key_span, "this one is run"));
            faults.push(Fault { related, ..fault });
            *old = new;
        } else {
            agree(old, new, self.section.role == sections::Role::Content, faults);
        }
    }
}

fn agree(old: &mut TableEntry, new: TableEntry, may_join: bool, faults: &mut Faults) {
    match (&mut old.node.value, new.node.value) {
        (Value::Int(a), Value::Int(b)) if *a == b => {}
        (Value::Table(all), Value::Table(more)) if may_join => {
            let mut index: FxHashMap<Name, usize> =
                all.iter().enumerate().map(|(at, entry)| (Name::new(&entry.key), at)).collect();
            for entry in more {
                let at = *index.entry(Name::new(&entry.key)).or_insert(all.len());
                match all.get_mut(at) {
                    Some(first) => agree(first, entry, true, faults),
                    None => all.push(entry),
                }
            }
        }
        _ => faults.push(
            Fault::twice("the key", &new.key, old.key_span, new.key_span)
                .help("to change an earlier file's value, set it under [patch]"),
        ),
    }
}
