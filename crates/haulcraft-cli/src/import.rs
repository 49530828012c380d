//! `haulcraft import`.

use std::path::{Path, PathBuf};

use haulcraft_import::{Import, Minecraft, factoriolab};

use crate::disk;
use crate::failure::Failure;
use crate::terminal::{self, Output};

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Recipes and tags from Minecraft: Java Edition data packs, 1.13 and later
    Minecraft {
        /// Folders, zips or jars, lowest first
        #[arg(required = true, value_name = "PACK")]
        packs: Vec<PathBuf>,
        /// A list of items with their stack sizes and durability
        #[arg(long, value_name = "FILE")]
        items: Option<PathBuf>,
        /// The game's data pack format, which chooses among a pack's overlays
        #[arg(long, value_name = "NUMBER")]
        pack_format: Option<u32>,
        #[command(flatten)]
        target: Target,
    },
    /// Items and recipes from a FactorioLab data set
    Factoriolab {
        /// The data set
        #[arg(value_name = "DATA.json")]
        data: PathBuf,
        #[command(flatten)]
        target: Target,
    },
}

#[derive(clap::Args)]
pub struct Target {
    /// The content file to write: .toml or .json
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Name everything that was changed or left out, not only the first few
    #[arg(long)]
    verbose: bool,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let (Arguments::Minecraft { target, .. } | Arguments::Factoriolab { target, .. }) = arguments;
    let render = renderer(&target.output)?;
    let import = match arguments {
        Arguments::Minecraft { packs, items, pack_format, .. } => {
            disk::spare_inputs(items, [&target.output])?;
            let importer = packs.iter().fold(Minecraft::new(), Minecraft::pack);
            let importer = items.iter().fold(importer, Minecraft::items);
            pack_format.iter().copied().fold(importer, Minecraft::pack_format).import()
        }
        Arguments::Factoriolab { data, .. } => {
            disk::spare_inputs([data], [&target.output])?;
            factoriolab(data)
        }
    };
    let import = import.map_err(Failure::input)?;
    disk::write(&target.output, render(&import).as_bytes())?;

    let report = import.report();
    let text = if target.verbose { format!("{report:#}") } else { report.to_string() };
    let (result, warnings) = text.split_once('\n').unwrap_or((&text, ""));
    if !warnings.trim().is_empty() {
        terminal::note(format_args!("{}\n", warnings.trim()));
    }
    let mut output = Output::new();
    output.line(format_args!("{result} Wrote {}.", target.output.display()));
    output.finish()
}

fn renderer(output: &Path) -> Result<fn(&Import) -> String, Failure> {
    if disk::has_extension(output, "toml") {
        Ok(Import::to_toml)
    } else if disk::has_extension(output, "json") {
        Ok(Import::to_json)
    } else {
        Err(Failure::input(format_args!("{} must end in .toml or .json", output.display())))
    }
}
