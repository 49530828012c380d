//! The one place where bytes become text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A file's bytes as text, as the library reads every file. It is for tools that read other formats.
///
/// ```
/// let decoded = haulcraft::Decoded::from_bytes(b"\xFF\xFEo\0r\0e\0");
/// assert_eq!((&*decoded.text, decoded.encoding), ("ore", "UTF-16LE"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, without a byte order mark.
    pub text: Cow<'a, str>,
    /// The name of the encoding that it was read in.
    pub encoding: &'static str,
    /// Where in `text` the first U+FFFD is, if some bytes are not valid in that encoding.
    pub malformed_at: Option<usize>,
}

impl<'a> Decoded<'a> {
    /// Reads UTF-8 or UTF-16.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        // UTF-16 without a mark shows in the zero half of each ASCII character.
        let head = &bytes[..bytes.len().min(4096)];
        let zeros = |from| head.iter().skip(from).step_by(2).filter(|byte| **byte == 0).count();
        let encoding = match (zeros(0), zeros(1)) {
            (even, odd) if even.abs_diff(odd) * 16 <= head.len() => UTF_8,
            (even, odd) if even > odd => UTF_16BE,
            _ => UTF_16LE,
        };
        Self::in_encoding(bytes, encoding)
    }

    /// A byte order mark overrules `encoding`.
    pub(crate) fn in_encoding(bytes: &'a [u8], encoding: &'static Encoding) -> Self {
        let (text, encoding, is_malformed) = encoding.decode(bytes);
        let malformed_at = is_malformed.then(|| text.find('\u{fffd}').unwrap_or(0));
        Self { text, encoding: encoding.name(), malformed_at }
    }

    /// The line, from 1, on which the first bytes that are not valid stand.
    pub fn malformed_line(&self) -> Option<usize> {
        Some(self.text[..self.malformed_at?].split('\n').count())
    }
}
