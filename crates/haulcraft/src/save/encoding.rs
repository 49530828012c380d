//! The two forms of a save. The binary one is the JSON, deflated, behind a checked header, so that
//! there is one schema and one migration for both.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::reader::ensure;
use super::{Save, SaveError, footprint};
use crate::base::{Decoded, json};

pub(super) const VERSION: u32 = 2;
/// The line ending shows up a transfer that took the file for text.
const MAGIC: &[u8; 8] = b"\x89HAUL\r\n\x1a";

impl Save {
    /// As readable JSON.
    pub fn to_json(&self) -> String {
        json::to_lines(&self.0)
    }

    /// In the compact binary form, which has a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let json = json::to_bytes(&self.0);
        let mut packed = compress_to_vec(&json, 2);
        // `read` refuses a tiny file that takes much memory, so such a save is not made tiny.
        if footprint::of(&json) > footprint::allowed(packed.len()) {
            packed = compress_to_vec(&json, 0);
        }
        let mut bytes = MAGIC.to_vec();
        bytes.extend(VERSION.to_le_bytes());
        bytes.extend((json.len() as u64).to_le_bytes());
        bytes.extend((packed.len() as u64).to_le_bytes());
        bytes.extend(packed);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Reads either form. It reads all that this library writes, but no file that would take more
    /// memory than 256 MB and more than 10,000 times its own size.
    ///
    /// # Errors
    /// With the cause, if it is no save, or is cut short, damaged, too large or newer.
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        Self::read_within(bytes, footprint::allowed(bytes.len()))
    }

    /// Like [`read`](Self::read), for a save that may take at most `memory` bytes to read and
    /// load. The estimate errs high, and leaves out the content and the economy that is replaced.
    ///
    /// # Errors
    /// As `read`.
    pub fn read_within(bytes: &[u8], memory: u64) -> Result<Self, SaveError> {
        let save = decode(bytes, memory)?;
        if save.0.export.is_none() { Ok(save) } else { Err(SaveError::AnExport) }
    }

    /// As JSON on one line.
    pub(crate) fn to_line(&self) -> String {
        json::to_line(&self.0)
    }
}

/// Reads a save or an export.
pub(super) fn decode(bytes: &[u8], memory: u64) -> Result<Save, SaveError> {
    if bytes.starts_with(MAGIC) {
        parse(&unpack(bytes, memory)?)
    } else if MAGIC.starts_with(bytes) {
        Err(SaveError::Truncated)
    } else if bytes.starts_with(&MAGIC[..5]) {
        Err(SaveError::damaged("its line endings were converted, as if it were text"))
    } else {
        check_size(footprint::of(bytes), memory)?;
        let decoded = Decoded::from_bytes(bytes);
        let save = parse(decoded.text.as_bytes())?;
        match decoded.malformed_at {
            Some(_) => Err(SaveError::damaged(format!("it is not valid {}", decoded.encoding))),
            None => Ok(save),
        }
    }
}

fn check_size(needed: u64, limit: u64) -> Result<(), SaveError> {
    if needed > limit { Err(SaveError::TooLarge { limit }) } else { Ok(()) }
}

fn check_version(version: u32) -> Result<(), SaveError> {
    match version {
        0 => Err(SaveError::damaged("there is no version 0")),
        1..=VERSION => Ok(()),
        _ => Err(SaveError::Newer { version, newest: VERSION }),
    }
}

fn unpack(bytes: &[u8], memory: u64) -> Result<Vec<u8>, SaveError> {
    fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], SaveError> {
        let (head, tail) = rest.split_first_chunk().ok_or(SaveError::Truncated)?;
        *rest = tail;
        Ok(*head)
    }
    let mut rest = &bytes[MAGIC.len()..];
    check_version(u32::from_le_bytes(take(&mut rest)?))?;
    let unpacked = u64::from_le_bytes(take(&mut rest)?);
    let length = usize::try_from(u64::from_le_bytes(take(&mut rest)?)).unwrap_or(usize::MAX);
    let (packed, mut rest) = rest.split_at_checked(length).ok_or(SaveError::Truncated)?;
    let checksum = u64::from_le_bytes(take(&mut rest)?);
    if !rest.is_empty() || checksum != xxh3_64(&bytes[..bytes.len() - 8]) {
        return Err(SaveError::damaged("its checksum does not match"));
    }
    check_size(unpacked.saturating_mul(footprint::PER_BYTE), memory)?;
    survey(packed, unpacked, memory)?;
    decompress_to_vec_with_limit(packed, usize::try_from(unpacked).unwrap_or(usize::MAX))
        .map_err(|error| SaveError::damaged(error.to_string()))
}

/// Unpacks a piece at a time and keeps none, to refuse what is too large before it takes memory.
fn survey(mut packed: &[u8], stated: u64, memory: u64) -> Result<(), SaveError> {
    let (mut state, mut piece) = (InflateState::new_boxed(DataFormat::Raw), vec![0; 1 << 15]);
    let (mut length, mut needed) = (0, 0);
    loop {
        let step = inflate(&mut state, packed, &mut piece, MZFlush::None);
        let status = step.status.map_err(|_| SaveError::damaged("it cannot be unpacked"))?;
        packed = &packed[step.bytes_consumed..];
        length += step.bytes_written as u64;
        needed += footprint::of(&piece[..step.bytes_written]);
        ensure(length <= stated, "it unpacks to more than its stated size")?;
        check_size(needed, memory)?;
        if status == MZStatus::StreamEnd {
            return Ok(());
        }
    }
}

fn parse(json: &[u8]) -> Result<Save, SaveError> {
    #[derive(Deserialize)]
    struct Header {
        haulcraft_save: Option<u32>,
    }
    let error = match serde_json::from_slice(json).map(Save) {
        Ok(mut save) => {
            check_version(save.0.haulcraft_save)?;
            super::migrate::migrate(&mut save.0);
            return Ok(save);
        }
        Err(error) => error,
    };
    // The likelier causes come first: another kind of file, or a version with another schema.
    match serde_json::from_slice::<Header>(json) {
        _ if !json.trim_ascii_start().starts_with(b"{") => return Err(SaveError::NotASave),
        Ok(header) => check_version(header.haulcraft_save.ok_or(SaveError::NotASave)?)?,
        Err(other) if other.is_eof() || error.is_eof() => return Err(SaveError::Truncated),
        Err(_) => {}
    }
    Err(SaveError::damaged(error.to_string()))
}
