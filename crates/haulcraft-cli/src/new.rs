//! `haulcraft new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use crate::disk;
use crate::failure::Failure;
use crate::terminal::Output;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to make; .toml is added to a name without an extension
    #[arg(default_value = "economy.toml")]
    file: PathBuf,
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
        return Err(refuse(&"the starter is TOML, so its name must end in .toml"));
    }
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => refuse(&"it exists already; give another name"),
        _ => refuse(&error),
    })?;
    if let Err(error) = file.write_all(include_bytes!("starter.toml")) {
        // Half a file would be in the way of the next try.
        let _ = fs::remove_file(&path);
        return Err(refuse(&error));
    }
    let mut output = Output::new();
    output.line(format_args!("wrote {name}; play it with: haulcraft run {name}"));
    output.finish()
}
