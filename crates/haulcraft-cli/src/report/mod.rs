//! What `haulcraft run` writes for a designer: a page of charts, and the series as CSV.

mod chart;
mod comparison;
mod csv;
mod html;
mod page;

use std::path::{Path, PathBuf};

use haulcraft::Content;
use haulcraft::scenario::Series;

use crate::disk;
use crate::failure::Failure;
use crate::table::Table;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Write charts, the bottleneck and the timeline as one HTML file
    #[arg(long, value_name = "FILE.html", value_parser = |path: &str| output(path, &["html", "htm"]))]
    report: Option<PathBuf>,
    /// Write stock, throughput and use over time as CSV
    #[arg(long, value_name = "FILE.csv", value_parser = |path: &str| output(path, &["csv"]))]
    csv: Option<PathBuf>,
}

/// `--report game.toml` is a slip that would cost the scenario, so it takes a fitting name to
/// replace a file.
fn output(path: &str, extensions: &[&str]) -> Result<PathBuf, String> {
    let path = Path::new(path);
    let fits = extensions.iter().any(|extension| disk::has_extension(path, extension));
    match path.is_file() && !fits {
        true => Err(format!("that file exists, and its name does not end in .{}", extensions[0])),
        false => Ok(path.into()),
    }
}

/// All that is told of one run.
pub struct Report<'a> {
    pub title: &'a str,
    pub verdict: String,
    pub is_ok: bool,
    pub failures: Vec<String>,
    pub content: &'a Content,
    pub series: &'a Series,
    /// Times and lines.
    pub timeline: &'a [[String; 2]],
    pub tables: Vec<Table>,
    /// What `--seeds` found, in a line and a table.
    pub spread: Option<(String, Table)>,
}

/// All that is told of the runs of `--vary`.
pub struct Comparison<'a> {
    pub setting: &'a str,
    pub values: &'a [String],
    /// For each item, how many were made with each value.
    pub made: Vec<(&'a str, Vec<u64>)>,
    pub table: Table,
}

impl Arguments {
    pub fn write_comparison(&self, runs: &Comparison<'_>) -> Result<(), Failure> {
        let Some(path) = &self.report else { return Ok(()) };
        disk::write(path, comparison::render(runs).as_bytes())
    }

    pub fn is_wanted(&self) -> bool {
        self.paths().next().is_some()
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.report.iter().chain(&self.csv)
    }

    pub fn write(&self, report: &Report<'_>) -> Result<(), Failure> {
        if let Some(path) = &self.report {
            disk::write(path, page::render(report).as_bytes())?;
        }
        if let Some(path) = &self.csv {
            disk::write(path, csv::render(report.series).as_bytes())?;
        }
        Ok(())
    }
}
