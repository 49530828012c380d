//! Refuses a workbook that is too large, before its cells take any memory.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use crate::files::limits;

pub(super) fn damaged(cause: impl Display) -> String {
    format!("it is damaged, or not the workbook that its name says: {cause}")
}

pub(super) fn too_many_cells() -> String {
    format!("it has more cells than the limit of {}", limits::WORKBOOK_CELLS)
}

pub(super) fn too_large() -> String {
    format!("unpacked, it is larger than the limit of {} MiB", limits::UNPACKED_BYTES >> 20)
}

pub(super) fn check(bytes: &[u8]) -> Result<(), String> {
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err("it has a password, or is an old .xls: save it as .xlsx without one".into());
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // The sizes that an archive states may be false, so its files are unpacked and counted.
    let mut left = limits::UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut file.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}
