//! `[patch]`: changes to what earlier files define.

use super::fault::{Fault, Faults};
use super::merge::{self, Merged, Part};
use super::sections::{self, Section, Shape};
use super::spelling::{nearest, same_word};
use crate::Name;
use crate::tree::{Node, TableEntry, Value, quoted};

/// A change to one definition, row or setting.
pub(super) struct Patch {
    section: &'static Section,
    change: TableEntry,
}

/// The patches in a file's `patch` table.
pub(super) fn split(mut table: TableEntry, faults: &mut Faults) -> Vec<Patch> {
    let mut patches = Vec::new();
    if !merge::is_table(&table, faults) {
        return patches;
    }
    let keys: Vec<&str> = sections::all().iter().map(|section| section.key).collect();
    merge::respell(&mut table.node, &keys, faults);
    for entry in table.node.into_entries() {
        let Some(section) = sections::find(&entry.key) else { continue };
        let row = |node: Node| TableEntry::new(section.key, node.span, node);
        let changes = match section.shape {
            Shape::Single => vec![entry],
            Shape::List => entry.node.into_elements().into_iter().map(row).collect(),
            Shape::Named if merge::is_table(&entry, faults) => entry.node.into_entries(),
            Shape::Named => continue,
        };
        for change in changes {
            if section.shape == Shape::Single || merge::is_table(&change, faults) {
                patches.push(Patch { section, change });
            }
        }
    }
    patches
}

impl Patch {
    /// Gives the patch back if what it changes is not defined.
    pub fn apply(self, merged: &mut Merged, faults: &mut Faults) -> Option<Self> {
        if self.section.shape == Shape::Single && merged.part(self.section).is_none() {
            // A setting that no file gives still has its default to change.
            let blank = Node::new(self.change.node.span, Value::Table(Vec::new()));
            let blank = TableEntry::new(self.section.key, self.change.key_span, blank);
            merged.add(self.section, blank, faults);
        }
        let Some(part) = merged.part(self.section) else { return Some(self) };
        let targets = self.targets(part);
        if targets.is_empty() {
            return Some(self);
        }
        let Self { section, mut change } = self;
        let remove = take_removal(&mut change.node, faults);
        if remove {
            part.index.remove(&Name::new(&change.key));
        }
        for target in targets {
            let target = match section.shape {
                Shape::Single => Some(&mut part.entry.node),
                _ => part.entry.node.child_mut(target),
            };
            match target {
                Some(target) if remove => target.dropped = true,
                Some(target) => overlay(target, change.node.clone(), section.fields, faults),
                None => {}
            }
        }
        if remove && section.shape == Shape::Single {
            merged.parts.retain(|part| part.section.key != section.key);
        }
        None
    }

    fn targets(&self, part: &Part) -> Vec<usize> {
        match self.section.shape {
            Shape::Single => vec![0],
            Shape::Named => Vec::from_iter(part.index.get(&Name::new(&self.change.key)).copied()),
            Shape::List => {
                let agrees = |row: &Node, key| is_same(row.get(key), self.change.node.get(key));
                let keys = self.section.row_keys();
                let is_target =
                    |row: &Node| !row.dropped && keys.iter().all(|key| agrees(row, key));
                let rows = part.entry.node.children().enumerate();
                rows.filter(|(_, row)| is_target(row)).map(|(index, _)| index).collect()
            }
        }
    }

    /// The error for a patch that never found its target.
    pub fn into_fault(self, merged: &mut Merged, advise: bool) -> Fault {
        let Self { section, change } = &self;
        if section.shape == Shape::List {
            let keys = section.row_keys().join(", ");
            let message = format!("no earlier row of {} matches this patch", section.key);
            return Fault::new(change.key_span, message)
                .help(format!("rows are matched by: {keys}"));
        }
        let (noun, name) = (section.noun(), quoted(&change.key));
        let message = format!("cannot patch the {noun} {name}, which is not defined before this");
        let fault = Fault::new(change.key_span, message);
        if !advise {
            return fault;
        }
        let Some(part) = merged.part(section) else { return fault };
        let all = part.entry.node.all_entries();
        let wanted = Name::new(&change.key);
        match all.iter().rfind(|entry| Name::new(&entry.key) == wanted) {
            Some(entry) if entry.node.dropped => fault.help("an earlier patch has removed it"),
            Some(entry) => {
                Fault { related: Some((entry.key_span, "it is defined later")), ..fault }
                    .help("include the file that defines it first")
            }
            None => {
                match nearest(&change.key, part.entry.node.entries().map(|entry| &*entry.key)) {
                    Some(near) => fault.help(format!("did you mean {}?", quoted(near))),
                    None => fault,
                }
            }
        }
    }
}

fn is_same(a: Option<&Node>, b: Option<&Node>) -> bool {
    let (Some(a), Some(b)) = (a, b) else { return a.is_none() && b.is_none() };
    match (a.text(), b.text()) {
        (Some(a), Some(b)) => Name::new(a) == Name::new(b),
        _ => {
            let numbers = super::de::read_clean::<Vec<f64>>;
            numbers(a).is_some_and(|a| Some(a) == numbers(b))
        }
    }
}

fn take_removal(change: &mut Node, faults: &mut Faults) -> bool {
    let Some(TableEntry { node, .. }) = change.take("remove") else { return false };
    let Value::Bool(remove) = node.value else {
        let message = format!("\"remove\" must be true or false, but it is {}", node.describe());
        faults.push(Fault::new(node.span, message).help("to drop fields, list them in \"unset\""));
        return false;
    };
    remove
}

/// Tables are changed key by key; any other value, a list too, is replaced. `fields` are the keys
/// that the target could have, where they are known.
fn overlay(target: &mut Node, mut change: Node, fields: &[&str], faults: &mut Faults) {
    let (Value::Table(entries), Value::Table(_)) = (&mut target.value, &change.value) else {
        *target = change;
        return;
    };
    let find = |entries: &[TableEntry], key: &str| {
        let name = Name::new(key);
        let exact = entries.iter().position(|entry| *entry.key == *key);
        let folded = || entries.iter().position(|entry| Name::new(&entry.key) == name);
        let field = || entries.iter().position(|e| !fields.is_empty() && same_word(&e.key, key));
        exact.or_else(folded).or_else(field)
    };
    for key in change.take("unset").into_iter().flat_map(|unset| unset.node.into_elements()) {
        let text = key.text().unwrap_or_default();
        if let Some(index) = find(entries, text) {
            entries.remove(index);
        } else if !fields.iter().any(|field| same_word(field, text)) {
            let keys = entries.iter().map(|entry| &*entry.key).chain(fields.iter().copied());
            let help = nearest(text, keys).map(|near| format!("did you mean {}?", quoted(near)));
            let message = format!("cannot unset {}, which is not a key here", key.describe());
            faults.push(Fault { help, ..Fault::new(key.span, message) });
        }
    }
    for mut entry in change.into_entries() {
        let remove =
            matches!(entry.node.value, Value::Null) || take_removal(&mut entry.node, faults);
        match (find(entries, &entry.key), remove) {
            (Some(index), true) => drop(entries.remove(index)),
            (Some(index), false) => overlay(&mut entries[index].node, entry.node, &[], faults),
            (None, true) if matches!(entry.node.value, Value::Null) => {}
            (None, true) => {
                let message = format!("cannot remove {}, which is not there", quoted(&entry.key));
                faults.push(Fault::new(entry.key_span, message));
            }
            (None, false) => entries.push(entry),
        }
    }
}
