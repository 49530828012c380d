//! Standard output and standard error. Users' text reaches them only as text.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use haulcraft::files::{Diagnostic, Diagnostics};

use crate::failure::Failure;

/// Whether a terminal would obey the character, or reorder the line for it.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, keep: impl Fn(char) -> bool, escape: impl Fn(char) -> String) -> String {
    let mut clean = String::with_capacity(text.len());
    for c in text.chars() {
        if is_control(c) && !keep(c) { clean.push_str(&escape(c)) } else { clean.push(c) }
    }
    clean
}

/// `text` on one line, with control characters spelt out.
pub fn plain(text: impl Display) -> String {
    escaped(&text.to_string(), |_| false, |c| c.escape_default().to_string())
}

fn plain_lines(text: impl Display) -> String {
    escaped(&text.to_string(), |c| c == '\n', |c| c.escape_default().to_string())
}

/// Writes a message to standard error. If that is closed, there is nobody to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", plain_lines(message));
}

pub fn diagnostic(diagnostic: &Diagnostic) {
    let text = diagnostic.to_string();
    // Colours are control characters too, so they go only with text that has none of its own.
    if plain_lines(&text) == text {
        let _ = writeln!(anstream::stderr(), "{}\n", diagnostic.to_colored_string());
    } else {
        note(format_args!("{text}\n"));
    }
}

pub fn diagnostics(diagnostics: &Diagnostics) {
    diagnostics.iter().for_each(diagnostic);
    if diagnostics.is_cut_short() {
        note("note: there may be more errors than these");
    }
}

/// "1 step", "2 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Standard output. After a failed write it takes no more, and [`finish`](Self::finish) tells.
pub struct Output {
    writer: BufWriter<StdoutLock<'static>>,
    result: io::Result<()>,
}

impl Output {
    pub fn new() -> Self {
        Self { writer: BufWriter::new(io::stdout().lock()), result: Ok(()) }
    }

    fn write(&mut self, text: &str) {
        if self.result.is_ok() {
            self.result = writeln!(self.writer, "{text}");
        }
    }

    pub fn line(&mut self, text: impl Display) {
        self.write(&plain(text));
    }

    /// Text of several lines.
    pub fn lines(&mut self, text: impl Display) {
        self.write(plain_lines(text).trim_end());
    }

    pub fn json(&mut self, value: &serde_json::Value) {
        let escape = |c| format!("\\u{:04x}", u32::from(c));
        self.write(&escaped(&format!("{value:#}"), |c| c == '\n', escape));
    }

    /// A reader that has left, such as `head`, is no failure.
    pub fn finish(mut self) -> Result<(), Failure> {
        match self.result.and_then(|()| self.writer.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Failure::input(format_args!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }
}
