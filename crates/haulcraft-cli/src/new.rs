//! `haulcraft new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::disk;
use crate::failure::Failure;
use crate::terminal::{self, Output};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to make; .toml is added to a name without an extension
    #[arg(default_value = "economy.toml")]
    file: PathBuf,
    /// Spreadsheets or other content to make a world and a script for
    #[arg(long, value_name = "FILE", num_args = 1..)]
    content: Vec<String>,
    #[command(flatten)]
    reading: disk::Reading,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let mut path = arguments.file.clone();
    if path.extension().is_none() {
        path.set_extension("toml");
    }
    let name = path.display();
    let refuse =
        |why: &dyn std::fmt::Display| Failure::input(format!("cannot write {name}: {why}"));
    if !disk::has_extension(&path, "toml") {
        return Err(refuse(&"its name must end in .toml; spreadsheets go after --content"));
    }
    let text = match &arguments.content[..] {
        [] => include_str!("starter.toml").into(),
        files => draft(&arguments.reading, files, &path)?,
    };
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => refuse(&"it exists already; give another name"),
        _ => refuse(&error),
    })?;
    if let Err(error) = file.write_all(text.as_bytes()) {
        // Half a file would be in the way of the next try.
        let _ = fs::remove_file(&path);
        return Err(refuse(&error));
    }
    let mut output = Output::new();
    output.line(format_args!("wrote {name}; play it with: haulcraft run {name}"));
    output.finish()
}

/// A file for `path` that includes `files`, and puts their recipes to work.
fn draft(reading: &disk::Reading, files: &[String], path: &Path) -> Result<String, Failure> {
    let scenario = reading.load_together(files)?;
    terminal::diagnostics(scenario.warnings());
    let why = "there is nothing to play: no recipe here makes an item that no other recipe uses";
    let draft = scenario.draft().ok_or_else(|| Failure::input(why))?;
    Ok(reading.include_line(files, path) + &draft)
}
