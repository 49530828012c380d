//! `haulcraft replay`.

use std::path::{Path, PathBuf};

use haulcraft::Economy;
use haulcraft::replay::{Recording, ReplayError};
use haulcraft::scenario::Scenario;
use serde_json::json;

use crate::disk;
use crate::failure::Failure;
use crate::terminal::{Output, counted};

#[derive(clap::Args)]
pub struct Arguments {
    /// The content or scenario that it was recorded under: .toml or .json
    file: String,
    /// The recording, from `haulcraft run` or a game's `Recorder`
    recording: PathBuf,
    /// Another file to include
    #[arg(long, value_name = "FILE")]
    content: Vec<String>,
    #[command(flatten)]
    reading: disk::Reading,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write a save of where it ends or first differs: JSON if its name ends in .json, else binary
    #[arg(long, value_name = "SAVE")]
    save: Option<PathBuf>,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let refuse = |why: &dyn std::fmt::Display| {
        Failure::input(format_args!("cannot replay {}: {why}", arguments.recording.display()))
    };
    let bytes = disk::read_save(&arguments.recording).map_err(|error| refuse(&error))?;
    let recording = Recording::read(&bytes).map_err(|error| refuse(&error))?;
    let scenario = Scenario::load(&arguments.reading.loader(&arguments.content), &arguments.file)?;
    let inputs = scenario.document().files().map(Path::new).chain([&*arguments.recording]);
    disk::spare_inputs(inputs, &arguments.save)?;
    let mut economy = Economy::new(scenario.content().clone());
    economy.subscribe([]);
    let divergence = match recording.replay(&mut economy) {
        Ok(()) => None,
        Err(ReplayError::Diverged(divergence)) => Some(divergence),
        Err(error) => return Err(refuse(&error)),
    };

    let (commands, checks) = (recording.commands().count(), recording.checks());
    let (tick, hash) = (economy.now(), format!("{:016x}", economy.hash()));
    let mut output = Output::new();
    match &divergence {
        _ if arguments.json => output.json(&json!({
            "ok": divergence.is_none(), "tick": tick, "hash": hash,
            "commands": commands, "checks": checks, "divergence": divergence,
        })),
        Some(divergence) => output.line(format!("FAILED: {divergence}")),
        None => output.line(format!(
            "ok: {} replayed and {} passed, up to tick {tick}; state hash {hash}",
            counted(commands, "command"),
            counted(checks, "check"),
        )),
    }
    let written = output.finish();
    arguments.save.iter().try_for_each(|path| disk::write_save(path, &economy.save()))?;
    written.and(if divergence.is_none() { Ok(()) } else { Err(Failure::Step) })
}
