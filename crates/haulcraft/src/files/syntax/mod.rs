//! Reads TOML and JSON into the tree.

pub(super) mod json;
pub(super) mod toml;

use super::fault::{Fault, Faults};
use super::limits;
use crate::tree::Span;

/// One file's text, and what its reader shares with the rest of the document.
pub(super) struct Input<'a> {
    pub file: u32,
    pub text: &'a str,
    pub faults: &'a mut Faults,
    /// Tokens read so far in the whole document.
    pub tokens: &'a mut usize,
}

impl Input<'_> {
    pub fn span(&self, bytes: std::ops::Range<usize>) -> Span {
        Span::new(self.file, bytes)
    }

    /// Counts tokens against the limit. `None` once it is passed.
    pub fn spend(&mut self, tokens: usize, at: usize) -> Option<()> {
        *self.tokens += tokens;
        if *self.tokens <= limits::TOKENS {
            return Some(());
        }
        let limit = limits::TOKENS;
        let message = format!("the files hold more than the limit of {limit} words and marks");
        self.fail(Fault::new(self.span(at..at), message))
    }

    pub fn fail<T>(&mut self, fault: Fault) -> Option<T> {
        self.faults.push(fault);
        None
    }

    /// A syntax error. What word processors put into text is hard to see, so it is named.
    fn syntax_fault(&self, span: Span, message: String) -> Fault {
        let at = self.text.floor_char_boundary(span.start as usize);
        let before = self.text[..at].chars().rev().take(200).take_while(|c| *c != '\n');
        let after = self.text[at..].chars().take(200).take_while(|c| *c != '\n');
        let help = after.chain(before).find_map(|c| match c {
            '“' | '”' | '„' | '‘' | '’' => {
                Some("this line has curly quotes: use straight ones")
            }
            '\u{a0}' | '\u{202f}' | '\u{200b}' | '\u{feff}' | '\u{3000}' => {
                Some("this line has a no-break or invisible space: use a plain one")
            }
            '−' | '–' => Some("this line has a dash: a minus is written -"),
            _ => None,
        });
        Fault { help: help.map(String::from), ..Fault::new(span, message) }
    }
}
