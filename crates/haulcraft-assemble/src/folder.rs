//! Writing into the game's folder, with errors that name the file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{Result, source};

pub const LICENCES: [&str; 2] = ["LICENSE-MIT", "LICENSE-APACHE"];

/// A folder that is made when something is first put in it.
pub struct Folder(PathBuf);

fn cannot(verb: &str, path: &Path) -> impl Fn(io::Error) -> String {
    move |why| format!("cannot {verb} {}: {why}", path.display())
}

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self(path.into())
    }

    pub fn join(&self, inner: &str) -> Self {
        Self(self.0.join(inner))
    }

    /// The old file is replaced and not written over, since an editor may have it loaded.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result {
        let (path, draft) = (self.0.join(name), self.0.join(format!("{name}.tmp")));
        let folder = path.parent().unwrap_or(&self.0);
        fs::create_dir_all(folder).map_err(cannot("make", folder))?;
        let written = fs::write(&draft, contents).and_then(|()| fs::rename(&draft, &path));
        if written.is_err() {
            fs::remove_file(&draft).ok();
        }
        written.map_err(cannot("write", &path))
    }

    pub fn copy(&self, from: &Path, name: &str) -> Result {
        self.write(name, fs::read(from).map_err(cannot("read", from))?)
    }

    /// Copies the files that lie directly in a folder, if their names are wanted.
    pub fn copy_all(&self, from: &Path, is_wanted: impl Fn(&str) -> bool) -> Result {
        for entry in fs::read_dir(from).map_err(cannot("read", from))? {
            let entry = entry.map_err(cannot("read", from))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if entry.path().is_file() && is_wanted(&name) {
                self.copy(&entry.path(), &name)?;
            }
        }
        Ok(())
    }

    pub fn add_licences(&self) -> Result {
        LICENCES.iter().try_for_each(|name| self.copy(&source(name), name))
    }
}
