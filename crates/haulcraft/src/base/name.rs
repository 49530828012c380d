use std::borrow::{Borrow, Cow};
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A name without its letter case, Unicode form and surrounding spaces. Cheap to clone.
///
/// ```
/// assert_eq!(haulcraft::Name::new(" Forge "), haulcraft::Name::new("forge"));
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Name(Arc<str>);

impl Name {
    /// Folds `text` into a name.
    pub fn new(text: &str) -> Self {
        Self(fold(text).into())
    }

    /// The folded text.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether one is a clone of the other, which is known without reading the text.
    #[inline]
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The text that a [`Name`] would hold. Allocates nothing for plain lower case.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    let is_bare = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
    let bytes = text.as_bytes();
    let text = if is_bare(bytes.first()) && is_bare(bytes.last()) { text } else { text.trim() };
    if text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(text);
    }
    let lower = text.nfkc().collect::<String>().to_lowercase();
    // Both steps can uncover a space or a new composition, and folding twice must change nothing.
    Cow::Owned(lower.nfkc().collect::<String>().trim().to_owned())
}

/// The candidate that `name` is most likely a misspelling of. Ties go to the first by spelling.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<Name> {
    nearest_among(name, &mut candidates.into_iter())
}

/// Apart from `nearest`, so that it is not compiled again for each caller.
fn nearest_among(name: &str, candidates: &mut dyn Iterator<Item = &str>) -> Option<Name> {
    const LONGEST: usize = 200;
    let length = name.chars().count();
    if length > LONGEST {
        return None;
    }
    let tolerance = (length / 2).max(2);
    let distance = |other: &str| {
        let is_near = other.chars().count().abs_diff(length) <= tolerance;
        let slips = is_near.then(|| strsim::osa_distance(name, other));
        // One word of a longer name, as "sword" is of "iron sword", is as good as two slips.
        let is_word = other.split([' ', '_']).any(|word| word == name);
        slips.filter(|slips| *slips <= tolerance).into_iter().chain(is_word.then_some(2)).min()
    };
    candidates
        .filter(|other| *other != name)
        .filter_map(|other| Some((distance(other)?, other)))
        .min()
        .map(|(_, other)| Name::new(other))
}

impl Deref for Name {
    type Target = str;
    #[inline]
    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    #[inline]
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl From<&Name> for Name {
    fn from(name: &Name) -> Self {
        name.clone()
    }
}

impl PartialEq<str> for Name {
    fn eq(&self, other: &str) -> bool {
        *self.0 == *fold(other)
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
