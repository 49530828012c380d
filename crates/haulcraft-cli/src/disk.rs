//! Reading and writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use haulcraft::Save;
use haulcraft::files::{Loader, OpenFile};
use haulcraft::scenario::Scenario;
use serde_json::Value;

use crate::failure::Failure;

/// The options of every subcommand that loads content.
#[derive(clap::Args)]
pub struct Reading {
    /// The encoding of CSV and TSV files, such as windows-1251 or shift_jis
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
}

impl Reading {
    /// A loader of real files, with `content` as more includes.
    pub fn loader(&self, content: &[String]) -> Loader<'static> {
        let source = |path: &str| {
            let file = open(Path::new(path))?;
            let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
            Ok(OpenFile::new(real.to_string_lossy(), file))
        };
        let loader = content.iter().fold(Loader::new(source), Loader::content);
        match &self.encoding {
            Some(encoding) => loader.encoding(encoding),
            None => loader,
        }
    }

    /// The head of a TOML file at `path` that includes `files`.
    pub fn include_line(&self, files: &[String], path: &Path) -> String {
        let includes = files.iter().map(|file| {
            let home = fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?;
            pathdiff::diff_paths(fs::canonicalize(file).ok()?, home)?.to_str().map(String::from)
        });
        let quoted = includes.zip(files).map(|(relative, file)| {
            let path = Value::from(relative.as_ref().unwrap_or(file).replace('\\', "/"));
            match self.encoding.as_deref().filter(|_| is_sheet(file)) {
                Some(encoding) => {
                    format!("{{ file = {path}, encoding = {} }}", Value::from(encoding))
                }
                None => path.to_string(),
            }
        });
        format!("include = [{}]\n\n", Vec::from_iter(quoted).join(", "))
    }

    /// Loads the last of some files, as if it included the others.
    pub fn load_together(&self, files: &[String]) -> Result<Scenario, Failure> {
        let (last, others) =
            files.split_last().ok_or_else(|| Failure::input("no file was given"))?;
        Ok(Scenario::load(&self.loader(others), last)?)
    }
}

/// Opens a file, or says in plain words why not.
fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() {
        return Err(io::Error::other("it is a folder: name the files in it"));
    }
    File::open(path).map_err(|error| match error.kind() {
        kind @ io::ErrorKind::NotFound => {
            let hint = namesake(path).map(|name| format!("; did you mean {name:?}?"));
            io::Error::new(kind, format!("there is no such file{}", hint.unwrap_or_default()))
        }
        _ => error,
    })
}

/// A file beside `path` whose name differs only in letter case or extension.
fn namesake(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok()?;
    let stem = |path: &Path| Some(path.file_stem()?.to_str()?.to_lowercase());
    let others = fs::read_dir(path.parent()?).ok()?.flatten().map(|entry| entry.path());
    let same = others.filter(|other| *other != path && stem(other) == stem(&path)).min()?;
    Some(same.file_name()?.to_string_lossy().into())
}

/// Refuses to write over a file that is also read: a slip there would cost somebody's work.
pub fn spare_inputs(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Failure> {
    let inputs = Vec::from_iter(inputs.into_iter().flat_map(fs::canonicalize));
    for output in outputs {
        if fs::canonicalize(&output).is_ok_and(|real| real.is_file() && inputs.contains(&real)) {
            let name = output.as_ref().display();
            return Err(Failure::input(format_args!("cannot write {name}: it is also an input")));
        }
    }
    Ok(())
}

pub fn is_workbook(path: impl AsRef<Path>) -> bool {
    ["xlsx", "xlsm", "ods"].iter().any(|extension| has_extension(path.as_ref(), extension))
}

pub fn is_sheet(path: impl AsRef<Path>) -> bool {
    ["csv", "tsv", "tab", "txt"].iter().any(|extension| has_extension(path.as_ref(), extension))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Reads a save or a recording, unless it is past the limit.
pub fn read_save(path: &Path) -> io::Result<Vec<u8>> {
    let (file, limit) = (open(path)?, haulcraft::limits::SAVE_BYTES);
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
