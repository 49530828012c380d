//! The files of a folder, zip or jar, read within limits.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use zip::ZipArchive;

use crate::Error;
use crate::text::{MIB, Text, folded, over_limit};

/// The most that one recipe, tag or metadata file may hold.
const MAX_FILE: u64 = MIB;

/// The most that those files may hold in all packs together.
pub(super) const MAX_TOTAL: u64 = 128 * MIB;

/// The most that an archive's list of files may take up.
const MAX_LISTING: u64 = 16 * MIB;

const MAX_FILES: usize = 250_000;
const MAX_DEPTH: usize = 32;

pub(super) struct Source {
    path: PathBuf,
    archive: Option<ZipArchive<Metered>>,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub(super) struct Entry {
    /// From the pack's root, in lower case, with `/`.
    pub key: String,
    /// As the source spells it.
    path: PathBuf,
    index: usize,
}

/// A file's bytes, and its name for messages.
pub(super) struct Loaded {
    file: String,
    bytes: Vec<u8>,
}

impl Loaded {
    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn text(&self) -> Result<Text, Error> {
        Text::decode(&self.file, &self.bytes)
    }
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut source = Self { path: path.to_owned(), archive: None, entries: Vec::new() };
        if path.is_dir() {
            source.list_folder(Path::new(""), &mut 0)?;
        } else {
            source.list_archive()?;
        }
        // macOS leaves `._x.json` beside each file that it zips.
        source.entries.retain(|entry| !entry.key.split('/').any(|part| part.starts_with("._")));
        source.entries.sort_by(|a, b| (&a.key, &a.path).cmp(&(&b.key, &b.path)));
        source.enter_wrapper();
        Ok(source)
    }

    fn add(&mut self, path: PathBuf, index: usize) {
        let key = folded(&path.to_string_lossy()).replace('\\', "/");
        let key = key.trim_start_matches("./").trim_start_matches('/').to_owned();
        self.entries.push(Entry { key, path, index });
    }

    fn list_folder(&mut self, inner: &Path, seen: &mut usize) -> Result<(), Error> {
        let folder = self.path.join(inner);
        if inner.components().count() > MAX_DEPTH {
            let cause =
                format!("folders nest deeper than the limit of {MAX_DEPTH}, or a link loops");
            return Err(Error::new(folder.display(), cause));
        }
        for child in fs::read_dir(&folder).map_err(|error| unreadable(&folder, error))? {
            let child = child.map_err(|error| unreadable(&folder, error))?;
            *seen += 1;
            if *seen > MAX_FILES {
                return Err(self.too_many_files());
            }
            let path = inner.join(child.file_name());
            if !child.path().is_dir() {
                self.add(path, 0);
            } else if child.file_name() != ".git" {
                self.list_folder(&path, seen)?;
            }
        }
        Ok(())
    }

    fn list_archive(&mut self) -> Result<(), Error> {
        let file = File::open(&self.path).map_err(|error| unreadable(&self.path, error))?;
        let left = Rc::new(Cell::new(MAX_LISTING));
        let opened = ZipArchive::new(Metered { file: BufReader::new(file), left: left.clone() });
        let archive = opened.map_err(|error| {
            let cause = match left.get() {
                0 => format!(
                    "is no zip, or its list of files is over the limit of {} MiB",
                    MAX_LISTING / MIB
                ),
                _ => format!("is neither a folder nor a whole zip or jar ({error})"),
            };
            Error::new(self.path.display(), cause)
        })?;
        left.set(u64::MAX);
        if archive.len() > MAX_FILES {
            return Err(self.too_many_files());
        }
        for index in 0..archive.len() {
            if let Some(name) = archive.name_for_index(index) {
                let name = name.map_err(|error| unreadable(&self.path, error))?;
                self.add(PathBuf::from(&*name), index);
            }
        }
        self.archive = Some(archive);
        Ok(())
    }

    fn too_many_files(&self) -> Error {
        Error::new(self.path.display(), format!("holds more than the limit of {MAX_FILES} files"))
    }

    /// People zip the pack's folder as often as its contents.
    fn enter_wrapper(&mut self) {
        if self.entries.iter().any(|entry| marks_root(&entry.key)) {
            return;
        }
        let mut wrappers = self.entries.iter().filter_map(|entry| {
            let (folder, rest) = entry.key.split_once('/')?;
            (folder != "__macosx" && marks_root(rest)).then_some(folder)
        });
        let Some(wrapper) = wrappers.next() else { return };
        if wrappers.all(|other| other == wrapper) {
            let prefix = format!("{wrapper}/");
            self.entries.retain(|entry| entry.key.starts_with(&prefix));
            self.entries.iter_mut().for_each(|entry| entry.key.replace_range(..prefix.len(), ""));
        }
    }

    pub fn load_named(&mut self, key: &str, budget: &mut u64) -> Result<Option<Text>, Error> {
        let entry = self.entries.iter().find(|entry| entry.key == key).cloned();
        self.load(entry.as_slice(), budget)?.first().map(Loaded::text).transpose()
    }

    /// Checks every stated size before it unpacks anything, and believes none of them afterwards.
    pub fn load(&mut self, entries: &[Entry], budget: &mut u64) -> Result<Vec<Loaded>, Error> {
        let mut sizes = Vec::with_capacity(entries.len());
        for entry in entries {
            let (size, stored) = self.sizes(entry).map_err(|error| self.fault(entry, error))?;
            if size.max(stored) > MAX_FILE {
                return Err(over_limit(&self.describe(entry), MAX_FILE));
            }
            *budget = budget.checked_sub(size.max(stored)).ok_or_else(|| {
                let cause =
                    format!("recipes and tags unpack to over the limit of {} MiB", MAX_TOTAL / MIB);
                Error::new(self.path.display(), cause)
            })?;
            sizes.push(size);
        }
        let load = |(entry, size)| {
            let bytes = self.bytes(entry, size).map_err(|error| self.fault(entry, error))?;
            Ok(Loaded { file: self.describe(entry), bytes })
        };
        entries.iter().zip(sizes).map(load).collect()
    }

    /// Unpacked, and as stored.
    fn sizes(&self, entry: &Entry) -> io::Result<(u64, u64)> {
        if let Some(archive) = &self.archive {
            let file = archive.by_index_data(entry.index)?;
            return Ok((file.size(), file.compressed_size()));
        }
        let metadata = fs::metadata(self.path.join(&entry.path))?;
        // Opening a named pipe would wait for ever.
        if metadata.is_file() {
            Ok((metadata.len(), 0))
        } else {
            Err(io::Error::other("not a plain file"))
        }
    }

    fn bytes(&mut self, entry: &Entry, size: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(size as usize + 1);
        match &mut self.archive {
            Some(archive) => {
                archive.by_index(entry.index)?.take(size + 1).read_to_end(&mut bytes)?
            }
            None => {
                File::open(self.path.join(&entry.path))?.take(size + 1).read_to_end(&mut bytes)?
            }
        };
        if bytes.len() as u64 > size {
            return Err(io::Error::other("it holds more than its stated size"));
        }
        Ok(bytes)
    }

    fn describe(&self, entry: &Entry) -> String {
        format!("{}/{}", self.path.components().as_path().display(), entry.path.display())
    }

    fn fault(&self, entry: &Entry, error: io::Error) -> Error {
        unreadable(Path::new(&self.describe(entry)), error)
    }
}

/// Whether a file at this path shows that the folder above it is a pack or a mod.
pub(super) fn marks_root(key: &str) -> bool {
    key.starts_with("data/") || key == "pack.mcmeta" || super::metadata::MOD_FILES.contains(&key)
}

fn unreadable(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::new(path.display(), format!("cannot be read: {error}"))
}

/// A file that fails once `left` bytes are read, since `zip` keeps its whole listing in memory.
struct Metered {
    file: BufReader<File>,
    left: Rc<Cell<u64>>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left.get() == 0 {
            return Err(io::Error::other("over the limit"));
        }
        let count = self.file.read(buffer)?;
        self.left.set(self.left.get().saturating_sub(count as u64));
        Ok(count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
