//! Turns a file's bytes into text, or says why they are none.

use encoding_rs::{Encoding, WINDOWS_1252};

use super::fault::Fault;
use crate::Decoded;
use crate::tree::{Span, quoted};

/// The encoding of this name, or what is wrong with the name.
pub(super) fn named(name: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| format!("unknown encoding {}: some known ones are {EXAMPLES}", quoted(name)))
}

const EXAMPLES: &str = "windows-1252, windows-1251, shift_jis, gbk and euc-kr";

/// The text of file number `file`, with an error or a warning about it. Only a spreadsheet falls
/// back on Windows-1252: TOML and JSON are Unicode by definition.
pub(super) fn decode(
    bytes: &[u8],
    stated: Option<&'static Encoding>,
    is_sheet: bool,
    file: u32,
) -> (String, Option<Fault>) {
    const SAVE: &str = "save the file as UTF-8";
    let refuse = |message: &str, help| {
        (String::new(), Some(Fault::new(Span::new(file, 0..0), message).help(help)))
    };
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let help = "save a workbook as .xlsx or .ods, or each sheet as CSV";
        return refuse("this is a workbook or an archive, not text", help);
    }
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return refuse("this file is in UTF-32", SAVE);
    }
    let mut decoded = match stated {
        Some(encoding) => Decoded::in_encoding(bytes, encoding),
        None => Decoded::from_bytes(bytes),
    };
    let is_assumed = is_sheet
        && stated.is_none()
        && decoded.malformed_at.is_some()
        && decoded.encoding == "UTF-8";
    if is_assumed {
        decoded = Decoded::in_encoding(bytes, WINDOWS_1252);
    }
    if decoded.text.contains('\0') {
        return refuse("this file holds zero bytes, so it is not text", SAVE);
    }
    let text = tidy(&decoded.text);
    let fault = match decoded.malformed_at {
        Some(at) => {
            let message = format!("this is not valid {}", decoded.encoding);
            let help =
                if stated.is_some() { "state the encoding that it was saved in" } else { SAVE };
            Some(Fault::new(Span::new(file, at..at + 1), message).help(help))
        }
        None if is_assumed => assumption(&text, file),
        None => None,
    };
    (text, fault)
}

/// Shows the first cell that Windows-1252 may have garbled.
fn assumption(text: &str, file: u32) -> Option<Fault> {
    const BOUNDS: [char; 6] = [',', ';', '\t', '"', '\r', '\n'];
    let at = text.find(|c: char| !c.is_ascii())?;
    let start = text[..at].rfind(BOUNDS).map_or(0, |bound| bound + 1);
    let end = text[at..].find(BOUNDS).map_or(text.len(), |length| at + length);
    let name = quoted(&text[start..end]);
    let message = format!("this sheet is not UTF-8; read as Windows-1252, this is {name}");
    let help = format!(
        "state its encoding with --encoding, or with `encoding` in its include: some are {EXAMPLES}"
    );
    Some(Fault::warning(Span::new(file, start..end), message).help(help))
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
