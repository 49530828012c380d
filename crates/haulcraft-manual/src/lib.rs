//! The manual's pages, so that `cargo test` runs their examples.

mod blocks;

use std::fs;
use std::path::{Path, PathBuf};

pub use blocks::{all_blocks, blocks};

/// The repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A file, by its path from the root.
pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap().replace("\r\n", "\n")
}

/// The files under a folder that have this extension, by their paths from the root.
pub fn files(folder: &str, extension: &str) -> Vec<String> {
    let entries = fs::read_dir(root().join(folder)).unwrap().map(Result::unwrap);
    let each = entries.flat_map(|entry| {
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() { files(&path, extension) } else { vec![path] }
    });
    each.filter(|path| path.ends_with(extension)).collect()
}

/// Every page of the manual.
pub fn pages() -> Vec<String> {
    [files("docs", ".md"), vec!["README.md".into(), "CONTRIBUTING.md".into()]].concat()
}

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../../", $path))]
        pub mod $name {}
    )*};
}

pages! {
    readme = "README.md",
    balancing = "docs/balancing.md",
    commands = "docs/commands.md",
    crafting = "docs/crafting.md",
    effects = "docs/effects.md",
    events = "docs/events.md",
    files = "docs/files.md",
    inventory = "docs/inventory.md",
    multiplayer = "docs/multiplayer.md",
    planning = "docs/planning.md",
    recipes = "docs/recipes.md",
    reports = "docs/reports.md",
    requests = "docs/requests.md",
    robots = "docs/robots.md",
    routing = "docs/routing.md",
    saves = "docs/saves.md",
    scenarios = "docs/scenarios.md",
    supply = "docs/supply.md",
    colonies = "docs/colonies.md",
}
