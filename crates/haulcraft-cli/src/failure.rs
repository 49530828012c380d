//! Why a subcommand did not succeed.

use std::fmt::Display;
use std::process::ExitCode;

use haulcraft::files::Diagnostics;

use crate::terminal;

pub enum Failure {
    /// A step failed, and that has been said.
    Step,
    /// Files are at fault, and that has been said.
    Reported,
    /// Files are at fault.
    Files(Diagnostics),
    /// Any other input is at fault, or the output cannot be written.
    Input(String),
}

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    /// Says what is still to be said, and gives the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            Self::Step => return ExitCode::from(1),
            Self::Reported => {}
            Self::Files(diagnostics) => terminal::diagnostics(&diagnostics),
            Self::Input(message) => terminal::note(format_args!("error: {message}")),
        }
        ExitCode::from(2)
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Files(diagnostics)
    }
}
