//! Reads a file as text, and as JSON.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use haulcraft::Decoded;
use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

use crate::Error;

pub(crate) const MIB: u64 = 1 << 20;

/// The most that a data set or an item list may hold.
const MAX_DOCUMENT: u64 = 32 * MIB;

/// A decoded file.
pub(crate) struct Text {
    file: String,
    text: String,
}

impl Text {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let file = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|opened| opened.take(MAX_DOCUMENT + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::new(&file, format!("cannot be read: {error}")))?;
        if bytes.len() as u64 > MAX_DOCUMENT {
            return Err(over_limit(&file, MAX_DOCUMENT));
        }
        Self::decode(&file, &bytes)
    }

    /// Takes UTF-8 and UTF-16, each with or without a byte order mark.
    pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        let decoded = Decoded::from_bytes(bytes);
        if let Some(line) = decoded.malformed_line() {
            let cause = "is neither UTF-8 nor UTF-16; save it as UTF-8";
            return Err(Error::new(file, cause).at(Some(line)));
        }
        // 0x1A is the end-of-file mark that old Windows tools append.
        let text =
            decoded.text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}').to_owned();
        Ok(Self { file: file.to_owned(), text })
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn json<T: DeserializeOwned>(&self) -> Result<T, Error> {
        if self.text.trim().is_empty() {
            return Err(Error::new(&self.file, "is empty"));
        }
        serde_json::from_str(&self.text).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause = if error.is_data() {
                format!("{cause} (column {})", error.column())
            } else {
                let found = self.excerpt(error.line(), error.column());
                format!("not valid JSON: {cause} (column {}, at {found:?})", error.column())
            };
            Error::new(&self.file, cause).at(Some(error.line()))
        })
    }

    /// A little of the text from a place on, which shows a comment or a `NaN` for what it is.
    fn excerpt(&self, line: usize, column: usize) -> String {
        let line = self.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        line[line.floor_char_boundary(column.saturating_sub(1))..].chars().take(20).collect()
    }

    /// An error on the first line that holds the JSON string `near`, else on the first line.
    pub(crate) fn error_near(&self, near: &str, cause: impl std::fmt::Display) -> Error {
        let offset = self.text.find(&format!("\"{near}\"")).unwrap_or(0);
        Error::new(&self.file, cause).at(Some(self.text[..offset].split('\n').count()))
    }
}

/// One form for each accent and width, as content has. It can uncover a `|` or a `#`.
pub(crate) fn normal(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfkc().collect() }
}

/// What content compares names by.
pub(crate) fn folded(text: &str) -> String {
    normal(&normal(text).to_lowercase())
}

/// `2`, `2.0` or `"2"`.
pub(crate) fn whole_number(value: &serde_json::Value) -> Option<u32> {
    let number: f64 = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (f64::from(number as u32) == number).then_some(number as u32)
}

pub(crate) fn over_limit(file: &str, limit: u64) -> Error {
    Error::new(file, format!("is larger than the limit of {} MiB", limit / MIB))
}
