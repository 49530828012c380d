//! Prints the table of `docs/performance.md`. Arguments choose groups of rows by name.
//!
//! Both sides of a ratio run in this process on the same work, and their results must be equal.

mod bad_days;
mod colony;
mod inventory;
mod paths;
mod per_tick_loop;
mod plans;
mod requests;
mod robots;
mod scene;
mod shared_base;
mod state;
mod table;
mod through_c;
mod timing;

use std::path::PathBuf;
use std::process::ExitCode;

use table::Table;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Group = (&'static str, fn(&Table) -> Result);

const GROUPS: &[Group] = &[
    ("inventory", inventory::run),
    ("loop", robots::beside_a_loop),
    ("scale", robots::scale),
    ("idle", robots::idle),
    ("frame", robots::frame),
    ("offline", state::offline),
    ("paths", paths::run),
    ("effect", state::effect),
    ("snapshot", state::snapshot),
    ("hash", state::hash),
    ("export", state::export),
    ("memory", state::memory),
    ("plans", plans::run),
    ("requests", requests::run),
    ("bad-days", bad_days::run),
    ("maps", bad_days::maps),
    ("growth", bad_days::growth),
    ("shared-base", shared_base::run),
    ("colony", colony::run),
];

/// A folder of other games' data, which is no part of this repository.
fn data(folder: &str) -> Option<PathBuf> {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let path = std::env::var_os("HAULCRAFT_DATA").map_or_else(beside, PathBuf::from).join(folder);
    if !path.is_dir() {
        eprintln!("skipped: there is no {folder} folder in HAULCRAFT_DATA");
    }
    path.is_dir().then_some(path)
}

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<_> = GROUPS.iter().map(|(name, _)| *name).collect();
    if chosen.iter().any(|name| !names.contains(&name.as_str())) {
        eprintln!("usage: haulcraft-bench [GROUP]...\ngroups: {}", names.join(", "));
        return ExitCode::from(2);
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; run it with --release");
    }
    let table = Table::new();
    for (name, run) in
        GROUPS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|c| c == name))
    {
        table.begin(name);
        if let Err(error) = run(&table) {
            eprintln!("{name}: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
