//! A recording as JSON Lines: a header, the save that it starts from, then one entry on each line.

use serde::{Deserialize, Serialize};

use super::{Recording, ReplayError};
use crate::base::{Decoded, json, limits};
use crate::save::{RULES_VERSION, Save, SaveError};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    haulcraft_recording: u32,
    rules: u32,
    content: String,
    /// How many follow, so that a file which is cut between two lines is not taken for whole.
    entries: usize,
}

/// The line that an entry is written on.
pub(super) fn line_of(entry: usize) -> usize {
    entry + 3
}

fn unreadable(line: usize, why: impl Into<String>) -> ReplayError {
    ReplayError::Unreadable { line, why: why.into() }
}

impl Recording {
    /// As JSON Lines.
    pub fn to_text(&self) -> String {
        let header = Header {
            haulcraft_recording: VERSION,
            rules: RULES_VERSION,
            content: self.content.clone(),
            entries: self.entries.len(),
        };
        let entries = self.entries.iter().map(json::to_line);
        let lines = [json::to_line(&header), self.start.to_line()];
        lines.into_iter().chain(entries).map(|line| line + "\n").collect()
    }

    /// Reads what [`to_text`](Self::to_text) wrote.
    ///
    /// # Errors
    /// With the line and the cause, if it is cut short, damaged or newer, or was made under
    /// another [version of the rules](RULES_VERSION).
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        if bytes.len() as u64 > limits::SAVE_BYTES {
            return Err(SaveError::TooLarge { limit: limits::SAVE_BYTES }.into());
        }
        let decoded = Decoded::from_bytes(bytes);
        let lines = (1..).zip(decoded.text.split('\n').map(str::as_bytes));
        let mut lines = lines.filter(|(_, line)| !line.trim_ascii().is_empty());
        let header = read_header(lines.next().unwrap_or_default().1)?;
        let (number, start) = lines.next().ok_or_else(|| unreadable(2, "it is cut short"))?;
        if let Some(line) = decoded.malformed_line() {
            return Err(unreadable(line, format!("it is not valid {}", decoded.encoding)));
        }
        let start = Save::read(start).map_err(|error| unreadable(number, error.to_string()))?;
        let entries = lines.map(|(number, line)| {
            serde_json::from_slice(line).map_err(|error| unreadable(number, cause(&error)))
        });
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        if entries.len() != header.entries {
            let (found, wanted) = (entries.len(), header.entries);
            let cut = if found < wanted { "it is cut short: " } else { "" };
            let why = format!("{cut}there are {found} entries, and its header says {wanted}");
            return Err(unreadable(line_of(found.min(wanted)), why));
        }
        Ok(Self { content: header.content, start, entries })
    }
}

fn read_header(line: &[u8]) -> Result<Header, ReplayError> {
    #[derive(Deserialize)]
    struct Version {
        haulcraft_recording: u32,
    }
    let Version { haulcraft_recording: version } =
        serde_json::from_slice(line).map_err(|_| ReplayError::NotARecording)?;
    if version != VERSION {
        let why = format!("it is of version {version}, and this Haulcraft reads {VERSION}");
        return Err(unreadable(1, why));
    }
    let header: Header =
        serde_json::from_slice(line).map_err(|error| unreadable(1, cause(&error)))?;
    match header.rules {
        RULES_VERSION => Ok(header),
        recorded => Err(ReplayError::OtherRules { recorded, found: RULES_VERSION }),
    }
}

/// Each line is parsed by itself, so the parser's own line number would always be 1.
fn cause(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "it is cut short".into();
    }
    error.to_string().replace(" at line 1 column ", " at column ")
}
