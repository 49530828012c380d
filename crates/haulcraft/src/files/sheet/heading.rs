//! What a heading says: a field in a designer's words, maybe with a number and a unit.

use crate::files::sections::Section;
use crate::files::spelling::{SYNONYMS, known, nearest};

const NOTES: &[&str] = &["note", "notes", "comment", "comments", "remarks", "description"];

/// What a column may say of the amount on its left, with the key and the headings for it.
const DETAILS: &[(&str, &[&str])] =
    &[("count", &["count", "qty", "quantity", "amount"]), ("chance", &["chance"])];

/// `Ingredient 2` or `Time (min)`, taken apart.
#[derive(Clone, Copy)]
pub(super) struct Heading<'a> {
    pub words: &'a str,
    pub number: Option<&'a str>,
    pub unit: Option<&'a str>,
}

impl<'a> Heading<'a> {
    pub fn of(text: &'a str) -> Self {
        let bracketed =
            text.strip_suffix([')', ']', '）']).and_then(|it| it.rsplit_once(['(', '[', '（']));
        let (rest, unit) = match bracketed.or_else(|| Some((text.strip_suffix('%')?, "%"))) {
            Some((rest, unit)) => (rest.trim_end(), Some(unit.trim())),
            None => (text, None),
        };
        let words = rest.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = Some(&rest[words.len()..]).filter(|digits| !digits.is_empty());
        Self { words: words.trim_end_matches([' ', '#', '_', '.', ':']), number, unit }
    }

    /// The field that its words are a synonym of.
    pub fn synonym(&self, section: &Section) -> Option<&'static str> {
        let mut rows = SYNONYMS.iter().filter(|(table, ..)| *table == section.key);
        rows.find(|(_, _, words)| known(self.words, words).is_some()).map(|(_, field, _)| *field)
    }

    /// The field that it names, in either way.
    pub fn field(&self, section: &Section) -> Option<&'static str> {
        known(self.words, section.fields).or_else(|| self.synonym(section))
    }

    /// The field that it is a near miss of, in any of that field's spellings, and whether it is a
    /// slip of the pen and not just a longer or shorter heading.
    pub fn near_field(&self, section: &Section) -> Option<(&'static str, bool)> {
        let key = self.words.split('.').next().unwrap_or_default();
        let synonyms = SYNONYMS.iter().filter(|(table, ..)| *table == section.key);
        let words = synonyms.flat_map(|(.., words)| *words).chain(section.fields);
        let near = nearest(key, words.copied())?;
        // Never suggest `props`: `Drops` is one letter from it, and an unknown column goes there
        // anyway.
        if near == "props" && key == self.words {
            return None;
        }
        let is_slip = strsim::osa_distance(&key.to_lowercase(), near) <= 1;
        Some((Heading::of(near).field(section)?, is_slip))
    }

    /// The amount's key that it ends in, even without a space before it: `InputItem1Qty`.
    pub fn near_detail(&self) -> Option<&'static str> {
        let words = self.words.to_lowercase();
        let ends_in = |all: &[&str]| all.iter().any(|word| words.ends_with(word));
        DETAILS.iter().find(|(_, all)| ends_in(all)).map(|(key, _)| *key)
    }

    /// Whether it is for people only, as `Designer's notes` is.
    pub fn is_note(&self) -> bool {
        known(self.last_word().1, NOTES).is_some()
    }

    /// The amount's key that `Qty` or `Input 2 Count` gives, and what it says of that amount.
    pub fn detail(&self) -> Option<(&'static str, Self)> {
        let (before, last) = self.last_word();
        let (key, _) = DETAILS.iter().find(|(_, words)| known(last, words).is_some())?;
        let owner = Self::of(before);
        Some((key, Self { number: self.number.or(owner.number), ..owner }))
    }

    fn last_word(&self) -> (&'a str, &'a str) {
        self.words.rsplit_once([' ', '_']).unwrap_or(("", self.words))
    }
}
