//! Where files come from. The library opens none itself.

use std::io::{self, Read};

use crate::base::SortedMap;

/// Opens the files that a [`Loader`](super::Loader) asks for. A closure will do, which gives bytes,
/// text or an [`OpenFile`]:
///
/// ```no_run
/// use haulcraft::files::Loader;
///
/// let economy = Loader::new(|path: &str| std::fs::read(path)).load("game.toml")?.start(7)?;
/// # Ok::<(), haulcraft::files::Diagnostics>(())
/// ```
///
/// A file may name any path, so a host that loads strangers' mods should refuse here those that
/// leave its folder.
pub trait FileSource {
    /// Opens a file. An included file's path is already joined, with `/`, to its includer's folder.
    fn open(&self, path: &str) -> io::Result<OpenFile<'_>>;
}

impl<F: Fn(&str) -> io::Result<T>, T: Into<OpenFile<'static>>> FileSource for F {
    fn open(&self, path: &str) -> io::Result<OpenFile<'_>> {
        self(path).map(Into::into)
    }
}

/// A file that a [`FileSource`] has opened.
pub struct OpenFile<'a> {
    /// Without one, its path tells it from others.
    identity: Option<String>,
    pub(super) reader: Box<dyn Read + 'a>,
}

impl<'a> OpenFile<'a> {
    /// `identity` is the same by whatever path the file is reached, so that it is read once.
    /// No more is taken from `reader` than the limit on a file's size, and one byte.
    pub fn new(identity: impl Into<String>, reader: impl Read + 'a) -> Self {
        Self { identity: Some(identity.into()), reader: Box::new(reader) }
    }

    pub(super) fn identity(&self, path: &str) -> String {
        self.identity.clone().unwrap_or_else(|| shortest(path))
    }
}

impl From<Vec<u8>> for OpenFile<'_> {
    fn from(contents: Vec<u8>) -> Self {
        Self { identity: None, reader: Box::new(io::Cursor::new(contents)) }
    }
}

impl From<String> for OpenFile<'_> {
    fn from(contents: String) -> Self {
        contents.into_bytes().into()
    }
}

impl std::fmt::Debug for OpenFile<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OpenFile").field("identity", &self.identity).finish_non_exhaustive()
    }
}

/// Files held in memory: for embedded content, the browser and tests.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(SortedMap<String, Vec<u8>>);

impl MemoryFiles {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at that path.
    #[must_use]
    pub fn with(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(shortest(path), contents.into());
        self
    }
}

impl FileSource for MemoryFiles {
    fn open(&self, path: &str) -> io::Result<OpenFile<'_>> {
        let (path, bytes) = self.0.get_key_value(&shortest(path)).ok_or_else(|| {
            io::Error::new(io::ErrorKind::NotFound, "it is not among the files that were given")
        })?;
        Ok(OpenFile::new(path, bytes.as_slice()))
    }
}

/// The path of a file that `includer` names. `..` is left for the source, which may know of links.
pub(super) fn beside(includer: &str, path: &str) -> String {
    let path = path.trim().replace('\\', "/");
    let is_absolute = path.starts_with('/') || path.get(1..3) == Some(":/");
    match includer.rfind(['/', '\\']) {
        Some(end) if !is_absolute => format!("{}{path}", &includer[..=end]),
        _ => path,
    }
}

/// A path without the `.` and `..` that can be worked out.
pub(super) fn shortest(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            "" if parts.iter().any(|part| !part.is_empty()) => {}
            ".." if parts.last().is_some_and(|last| !matches!(*last, "" | "..")) => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
