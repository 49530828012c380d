//! Turns a file's bytes into text, however an editor or a spreadsheet saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Bytes that are not text.
pub(super) struct Unreadable {
    /// What can be read, for a snippet.
    pub text: String,
    pub at: usize,
    pub message: String,
    pub help: &'static str,
}

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// Only a spreadsheet falls back on Windows-1252: TOML and JSON are Unicode by definition.
pub(super) fn decode(bytes: &[u8], is_sheet: bool) -> Result<String, Unreadable> {
    let refuse = |message: &str, help| {
        Err(Unreadable { text: String::new(), at: 0, message: message.into(), help })
    };
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return refuse("this is a workbook or an archive, not text", "save each sheet as CSV");
    }
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return refuse("this file is in UTF-32", SAVE_AS_UTF8);
    }
    let marked = Encoding::for_bom(bytes);
    let (encoding, mark) = marked.unwrap_or_else(|| (unmarked(bytes), 0));
    let (mut text, mut malformed) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if malformed && is_sheet && marked.is_none() && encoding == UTF_8 && !has_utf8_letters(&text) {
        (text, malformed) = WINDOWS_1252.decode_without_bom_handling(bytes);
    }
    if text.contains('\0') {
        return refuse("this file holds zero bytes, so it is not text", SAVE_AS_UTF8);
    }
    let text = tidy(&text);
    if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let message = format!("this is not valid {}", encoding.name());
        return Err(Unreadable { text, at, message, help: SAVE_AS_UTF8 });
    }
    Ok(text)
}

/// A file that mixes two encodings would have half of its accents garbled by either.
fn has_utf8_letters(lossy: &str) -> bool {
    lossy.chars().any(|c| ('\u{c0}'..='\u{17f}').contains(&c))
}

/// UTF-16 without a mark shows in the zero half of each ASCII character.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(4096)];
    let zeros = |from| head.iter().skip(from).step_by(2).filter(|byte| **byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if (even + odd) * 16 <= head.len() => UTF_8,
        (even, odd) if even > odd => UTF_16BE,
        _ => UTF_16LE,
    }
}

/// Drops byte order marks and DOS's end mark, and makes a lone carriage return a line break.
pub(super) fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let mut pieces = text.split('\r');
    let mut tidy = String::with_capacity(text.len());
    tidy.extend(pieces.next());
    for piece in pieces {
        tidy.push(if piece.starts_with('\n') { '\r' } else { '\n' });
        tidy.push_str(piece);
    }
    tidy
}
