//! The ways in which people write one key, keyword or truth value.

pub(crate) fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|c| !c.is_whitespace() && !"_-".contains(*c)).flat_map(char::to_lowercase)
}

/// Whether two keys or keywords are one: `max_weight`, `Max Weight` and `maxWeight` are.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    match (a.bytes().next(), b.bytes().next()) {
        (Some(x), Some(y))
            if x.is_ascii_alphanumeric()
                && y.is_ascii_alphanumeric()
                && !x.eq_ignore_ascii_case(&y) =>
        {
            false
        }
        _ => a.eq_ignore_ascii_case(b) || letters(a).eq(letters(b)),
    }
}

/// The known word that `word` is a way to write.
pub(crate) fn known<'a>(word: &str, words: &[&'a str]) -> Option<&'a str> {
    let exact = words.iter().find(|known| **known == word);
    exact.or_else(|| words.iter().find(|known| same_word(known, word))).copied()
}

/// How spreadsheets and people write a truth value, where a field wants one.
pub(super) fn yes_or_no(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "1" | "wahr" | "vrai" | "verdadero" | "vero" => Some(true),
        "false" | "no" | "n" | "0" | "falsch" | "faux" | "falso" => Some(false),
        _ => None,
    }
}
