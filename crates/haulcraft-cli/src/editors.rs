//! `haulcraft schema` and `haulcraft completions`, for editors and shells.

use clap_complete::Shell;

use crate::failure::Failure;
use crate::terminal::Output;

pub fn schema() -> Result<(), Failure> {
    let mut output = Output::new();
    output.json(&haulcraft::scenario::json_schema());
    output.finish()
}

pub fn completions(shell: Shell, mut command: clap::Command) -> Result<(), Failure> {
    // Through a buffer, since the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "haulcraft", &mut script);
    let mut output = Output::new();
    output.lines(String::from_utf8_lossy(&script));
    output.finish()
}
