//! Turns ids, which may be any text, into names that content accepts.

use std::collections::{HashMap, HashSet};

use crate::report::Findings;
use crate::text::{folded, normal};

#[derive(Default)]
pub(super) struct Names {
    by_id: HashMap<String, String>,
    /// In lower case, since content ignores case.
    taken: HashSet<String>,
    /// The last suffix given to each clashing name.
    suffixes: HashMap<String, u32>,
}

impl Names {
    /// The same name for every mention of an id.
    pub fn of(&mut self, id: &str, findings: &mut Findings) -> String {
        if let Some(name) = self.by_id.get(id) {
            return name.clone();
        }
        let name = self.fresh(id, findings);
        self.by_id.insert(id.to_owned(), name.clone());
        name
    }

    /// A name that nothing else has, even if the id was seen before.
    pub fn fresh(&mut self, id: &str, findings: &mut Findings) -> String {
        let base = legal(id);
        let mut name = base.clone();
        while !self.taken.insert(folded(&name)) {
            let suffix = self.suffixes.entry(folded(&base)).or_insert(1);
            *suffix += 1;
            name = format!("{base}_{suffix}");
        }
        if name != id {
            findings
                .change(&format!("{id} -> {name}"), "renamed: the id is taken, or no legal name");
        }
        name
    }
}

/// Replaces what would read as alternatives, a tag or a count.
pub(super) fn legal(id: &str) -> String {
    let name = normal(id).trim().replace(|c: char| c == '|' || c.is_control(), "_");
    if let Some(rest) = name.strip_prefix('#') {
        return format!("_{rest}");
    }
    let numeric = |word: &str| word.chars().all(|c| c.is_ascii_digit() || "+-.,".contains(c));
    match name.split_once(char::is_whitespace) {
        Some((first, _)) if numeric(first) => name.replace(char::is_whitespace, "_"),
        _ if name.is_empty() => "_".to_owned(),
        _ => name,
    }
}
