//! `haulcraft check`.

use haulcraft::scenario::{Options, Scenario};

use crate::failure::Failure;
use crate::terminal::{self, Output, counted};
use crate::{disk, run};

#[derive(clap::Args)]
pub struct Arguments {
    /// Content, worlds or scenarios, each checked by itself with its includes
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Another file for each to include
    #[arg(long, value_name = "FILE")]
    content: Vec<String>,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let mut result = Ok(());
    for file in &arguments.files {
        match check(file, &arguments.content) {
            Ok(summary) => {
                let mut output = Output::new();
                output.line(format_args!("{file}: ok ({summary})"));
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

fn check(file: &str, content: &[String]) -> Result<String, Failure> {
    let scenario = Scenario::load(&disk::loader(content), file)?;
    terminal::diagnostics(scenario.warnings());
    scenario.start(Options::new().topics([])).map_err(run::cannot_start)?;
    let (document, content) = (scenario.document(), scenario.content());
    let lints = content.lint_with(document.world());
    lints.iter().for_each(|lint| terminal::diagnostic(&document.locate(lint)));
    let warnings = scenario.warnings().len() + lints.len();
    let mut counts =
        vec![counted(content.items().len(), "item"), counted(content.recipes().len(), "recipe")];
    let optional = [(scenario.steps().len(), "step"), (warnings, "warning")];
    counts.extend(optional.iter().filter(|(n, _)| *n > 0).map(|(n, noun)| counted(*n, noun)));
    Ok(counts.join(", "))
}
