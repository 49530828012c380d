//! Reading and writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use haulcraft::Save;
use haulcraft::files::{Loader, OpenFile};

use crate::failure::Failure;

/// A loader of real files, with `content` as more includes.
pub fn loader(content: &[String]) -> Loader<'static> {
    let open = |path: &str| {
        let file = File::open(path)?;
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        Ok(OpenFile::new(real.to_string_lossy(), file))
    };
    content.iter().fold(Loader::new(open), Loader::content)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Reads a save or a recording, unless it is past the limit.
pub fn read_save(path: &Path) -> io::Result<Vec<u8>> {
    let (file, limit) = (File::open(path)?, haulcraft::limits::SAVE_BYTES);
    if file.metadata()?.len() > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {limit} bytes")));
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Writes a save: JSON if the name ends in `.json`, else binary.
pub fn write_save(path: &Path, save: &Save) -> Result<(), Failure> {
    let is_json = has_extension(path, "json");
    write(path, &if is_json { save.to_json().into_bytes() } else { save.to_bytes() })
}

/// Writes a whole file, or leaves the old one as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes)
        .map_err(|error| Failure::input(format_args!("cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device must be written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Made as any new file is, since a temporary file's own permissions are its owner's alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}
