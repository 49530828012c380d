//! Building the native library.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::{Result, source};

/// What Cargo prints when it is run in the repository. Its progress and errors go to the user.
fn cargo(words: &[&str]) -> Result<String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = cargo.args(words).current_dir(source("")).stderr(Stdio::inherit()).output();
    let output = output.map_err(|why| format!("cannot run cargo: {why}"))?;
    if !output.status.success() {
        return Err("the library did not build. Another target needs `rustup target add` and a \
                    linker for it; or build it elsewhere, and name it with --library"
            .into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The target of this computer.
pub fn own_target() -> Result<String> {
    let about = cargo(&["-vV"])?;
    let target = about.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(target.ok_or("cargo does not name this computer's target: give --target")?.into())
}

/// Builds `haulcraft-ffi`, and gives the path of its file of that name.
pub fn build(target: Option<&str>, profile: &str, name: &str) -> Result<PathBuf> {
    let mut words = vec!["build", "--package=haulcraft-ffi", "--lib", "--profile", profile];
    words.push("--message-format=json-render-diagnostics");
    if let Some(target) = target {
        words.extend(["--target", target]);
    }
    for line in cargo(&words)?.lines() {
        let message: Value = serde_json::from_str(line).unwrap_or_default();
        for file in message["filenames"].as_array().into_iter().flatten() {
            let path = PathBuf::from(file.as_str().unwrap_or_default());
            if path.ends_with(name) {
                return Ok(path);
            }
        }
    }
    Err(format!("cargo built no {name} for that target"))
}
