//! A pack's filters, which hide files of the packs below, and the bound on their work.

use std::collections::BTreeMap;

use regex_lite::{Regex, RegexBuilder};

/// The work that all filters may do: each pattern's size times each text's length.
const MAX_WORK: u64 = 4_000_000_000;
/// The most bytes in a compiled pattern.
const MAX_SIZE: usize = 1 << 16;

/// What is left of the work that filters may do.
pub(super) struct Effort(u64);

/// The filters need more work than they may do.
pub(super) struct Spent;

impl Effort {
    pub fn new() -> Self {
        Self(MAX_WORK)
    }

    fn spend(&mut self, size: usize, length: usize) -> Result<(), Spent> {
        self.0 = self.0.checked_sub(size as u64 * (length as u64 + 1)).ok_or(Spent)?;
        Ok(())
    }
}

pub(super) struct Pattern {
    regex: Regex,
    /// At least its compiled size, which is what a match may cost for each letter.
    size: usize,
    /// Text that every match has. Most patterns are a file's name, and this rules them out at once.
    needed: String,
}

impl Pattern {
    pub fn new(text: &str) -> Result<Self, regex_lite::Error> {
        // The crate does not tell a pattern's size, only whether it is within a limit.
        let mut size = 256;
        let regex = loop {
            match RegexBuilder::new(text).size_limit(size).build() {
                Ok(regex) => break regex,
                Err(error) if size >= MAX_SIZE => return Err(error),
                Err(_) => size *= 2,
            }
        };
        let parts = text.replace(".*", ".").replace("\\.", ".");
        let is_plain = parts.chars().all(|c| c.is_ascii_alphanumeric() || "_-/:.".contains(c));
        let longest = parts.split('.').max_by_key(|part| part.len()).filter(|_| is_plain);
        Ok(Self { regex, size, needed: longest.unwrap_or_default().to_owned() })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// As in the game, a pattern may match any part of the text.
    fn matches(&self, text: &str, effort: &mut Effort) -> Result<bool, Spent> {
        effort.spend(2, text.len())?;
        if !text.contains(&self.needed) {
            return Ok(false);
        }
        if self.needed == self.regex.as_str() {
            return Ok(true);
        }
        effort.spend(self.size, text.len())?;
        Ok(self.regex.is_match(text))
    }
}

pub(super) struct Filter {
    pub namespace: Pattern,
    pub path: Pattern,
}

/// One pack's filters, at work.
pub(super) struct Sieve<'a> {
    filters: &'a [Filter],
    effort: &'a mut Effort,
    /// The paths that are hidden in each namespace that was met.
    paths: BTreeMap<String, Vec<&'a Pattern>>,
}

impl<'a> Sieve<'a> {
    pub fn new(filters: &'a [Filter], effort: &'a mut Effort) -> Self {
        Self { filters, effort, paths: BTreeMap::new() }
    }

    pub fn blocks(&mut self, namespace: &str, path: &str) -> Result<bool, Spent> {
        if !self.paths.contains_key(namespace) {
            let mut paths = Vec::new();
            for filter in self.filters {
                if filter.namespace.matches(namespace, self.effort)? {
                    paths.push(&filter.path);
                }
            }
            self.paths.insert(namespace.to_owned(), paths);
        }
        for pattern in &self.paths[namespace] {
            if pattern.matches(path, self.effort)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
