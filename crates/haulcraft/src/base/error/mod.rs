mod cause;
mod code;

use std::fmt;

use serde::{Serialize, Serializer};

pub use self::cause::Cause;
pub use self::code::{ErrorCode, NameKind};
use super::{Name, nearest};

/// The result of a call that may be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refusal. The call that returned it changed nothing.
///
/// It serialises as `code`, `message` and the fields of its [`Cause`].
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    held: Held,
}

/// In place, so that a refusal on every frame, such as a cooldown, allocates nothing.
#[cfg(not(target_family = "wasm"))]
type Held = Refusal;
/// WebAssembly has long code for a copy, and every `?` would make one.
#[cfg(target_family = "wasm")]
type Held = Box<Refusal>;

#[derive(Clone, PartialEq, Eq)]
struct Refusal {
    cause: Cause,
    words: Option<Box<Words>>,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Words {
    context: Option<Box<str>>,
    /// What is said in place of the cause's own text.
    wording: Option<Box<str>>,
    /// Set only where the code is known and its cause is not.
    code: Option<ErrorCode>,
}

impl Error {
    /// The stable word for it.
    pub fn code(&self) -> ErrorCode {
        self.held
            .words
            .as_ref()
            .and_then(|words| words.code)
            .unwrap_or_else(|| self.held.cause.code())
    }

    /// Its cause, with the numbers.
    pub fn cause(&self) -> &Cause {
        &self.held.cause
    }

    /// A refusal of the host's own, for a transaction or a custom effect: `rejected`.
    pub fn rejected(by: &str, why: impl Into<String>) -> Self {
        Cause::Rejected { seam: by.into(), why: why.into() }.into()
    }

    pub(crate) fn invalid(why: impl Into<String>) -> Self {
        Cause::Invalid { why: why.into() }.into()
    }

    /// Stands for the reason of a job that was just loaded, of which a save keeps only the code.
    pub(crate) fn recalled(job: Name, code: ErrorCode) -> Self {
        let wording = Some(format!("{job} is blocked, as {code}").into());
        let words = Words { context: None, wording, code: Some(code) };
        let cause = Cause::WrongState { object: job, why: "is blocked" };
        Self { held: Held::from(Refusal { cause, words: Some(Box::new(words)) }) }
    }

    pub(crate) fn limit(what: &'static str, limit: u64) -> Self {
        Cause::LimitExceeded { what, limit }.into()
    }

    pub(crate) fn unknown<'a>(
        kind: NameKind,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let name = Name::new(name);
        Cause::Unknown { kind, nearest: nearest(&name, known), name }.into()
    }

    /// Puts what was being done, such as "cannot craft 2 sword", before the message.
    pub(crate) fn context(mut self, context: impl fmt::Display) -> Self {
        let words = self.held.words.get_or_insert_default();
        words.context = Some(match &words.context {
            Some(inner) => format!("{context}: {inner}").into(),
            None => context.to_string().into(),
        });
        self
    }

    /// Says the cause in other words, where the caller knows more about it.
    pub(crate) fn worded(mut self, wording: String) -> Self {
        self.held.words.get_or_insert_default().wording = Some(wording.into());
        self
    }

    /// Without a suggestion of an object's name, which a client may have no right to know.
    pub(crate) fn naming_no_other_object(mut self) -> Self {
        use NameKind::{Effect, Item, Kind, Loot, Recipe, Tag};
        if let Cause::Unknown { kind, nearest, .. } = &mut self.held.cause
            && !matches!(kind, Item | Tag | Recipe | Effect | Loot | Kind)
        {
            *nearest = None;
        }
        self
    }

    /// The advice that follows the message.
    pub(crate) fn help(&self) -> Option<String> {
        match &self.held.cause {
            Cause::Unknown { nearest: Some(name), .. } => Some(format!("did you mean {name:?}?")),
            _ => None,
        }
    }
}

impl From<Cause> for Error {
    #[cold]
    fn from(cause: Cause) -> Self {
        Self { held: Held::from(Refusal { cause, words: None }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.held.words.as_deref();
        if let Some(context) = words.and_then(|words| words.context.as_ref()) {
            write!(f, "{context}: ")?;
        }
        match words.and_then(|words| words.wording.as_ref()) {
            Some(wording) => f.write_str(wording)?,
            None => write!(f, "{}", self.held.cause)?,
        }
        self.help().map_or(Ok(()), |help| write!(f, "\n  help: {help}"))
    }
}

/// The code and the message, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self}", self.code())
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            code: ErrorCode,
            message: String,
            #[serde(flatten)]
            cause: &'a Cause,
        }
        Written { code: self.code(), message: self.to_string(), cause: &self.held.cause }
            .serialize(serializer)
    }
}
