//! `haulcraft check`.

use haulcraft::Severity;
use haulcraft::scenario::Options;

use crate::failure::Failure;
use crate::terminal::{self, Output, counted};
use crate::{disk, run};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files, each checked by itself with its includes; spreadsheets are checked together
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Another file for each to include
    #[arg(long, value_name = "FILE")]
    content: Vec<String>,
    #[command(flatten)]
    reading: disk::Reading,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let mut result = Ok(());
    // A spreadsheet can include nothing, so recipes would never find their items.
    let (sheets, others): (Vec<_>, Vec<_>) = arguments
        .files
        .iter()
        .cloned()
        .partition(|file| disk::is_sheet(file) || disk::is_workbook(file));
    let together = Some(&sheets[..]).filter(|sheets| !sheets.is_empty());
    for files in others.chunks(1).chain(together) {
        match check(&arguments.reading, &[&arguments.content, files].concat()) {
            Ok(summary) => {
                let mut output = Output::new();
                output.line(format_args!("{}: ok ({summary})", files.join(", ")));
                output.finish()?;
            }
            Err(failure) => {
                failure.report();
                result = Err(Failure::Reported);
            }
        }
    }
    result
}

fn check(reading: &disk::Reading, files: &[String]) -> Result<String, Failure> {
    let scenario = reading.load_together(files)?;
    terminal::diagnostics(scenario.warnings());
    scenario.start(Options::new().topics([])).map_err(run::cannot_start)?;
    let (content, mut lints) = (scenario.content(), scenario.lints());
    match content.balancer().profits() {
        Ok(profits) => lints.extend(profits.iter().map(|it| scenario.document().locate(it))),
        Err(error) => terminal::note(format_args!("warning: profits are not checked: {error}")),
    }
    lints.iter().for_each(terminal::diagnostic);
    let warnings = scenario.warnings().iter().filter(|it| it.severity() == Severity::Warning);
    let warnings = warnings.count() + lints.len();
    let mut counts =
        vec![counted(content.items().len(), "item"), counted(content.recipes().len(), "recipe")];
    let optional = [(scenario.steps().len(), "step"), (warnings, "warning")];
    counts.extend(optional.iter().filter(|(n, _)| *n > 0).map(|(n, noun)| counted(*n, noun)));
    Ok(counts.join(", "))
}
