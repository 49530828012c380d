//! Statuses, the last error, and the guard that every call runs in.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use haulcraft_bridge::Fault;
use serde_json::json;

use crate::text::c_string;

/// How a call ended.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum hc_status {
    /// It was done.
    HC_OK = 0,
    /// The game's rules refuse it. hc_last_error_code() is a word such as "no_space".
    HC_REFUSED = 1,
    /// A pointer is NULL.
    HC_NULL_ARGUMENT = 2,
    /// An argument makes no sense, such as JSON that is no command.
    HC_INVALID_ARGUMENT = 3,
    /// A loader, content, economy, replica or call is gone, or never was one.
    HC_STALE = 4,
    /// The files have errors, which hc_last_error() shows with their lines, and
    /// hc_last_error_json() lists as `diagnostics`.
    HC_BAD_CONTENT = 5,
    /// The save cannot be loaded. hc_last_error_json() has a `reason`, such as "newer" or "damaged".
    HC_BAD_SAVE = 6,
    /// A callback called the economy that is calling it.
    HC_REENTRANT = 7,
    /// Another thread is using it.
    HC_BUSY = 8,
    /// A fault in the library. The economy that it happened in can only be freed.
    HC_PANICKED = 9,
}

impl hc_status {
    fn word(self) -> &'static str {
        match self {
            Self::HC_OK => "",
            Self::HC_REFUSED => "refused",
            Self::HC_NULL_ARGUMENT => "null_argument",
            Self::HC_INVALID_ARGUMENT => "invalid_argument",
            Self::HC_STALE => "stale",
            Self::HC_BAD_CONTENT => "bad_content",
            Self::HC_BAD_SAVE => "bad_save",
            Self::HC_REENTRANT => "reentrant",
            Self::HC_BUSY => "busy",
            Self::HC_PANICKED => "panicked",
        }
    }

    pub(crate) fn because(self, why: impl Display) -> Failure {
        self.with_fields(why, json!({}))
    }

    pub(crate) fn with_fields(self, why: impl Display, mut fields: serde_json::Value) -> Failure {
        let (code, message) = (self.word(), why.to_string());
        (fields["code"], fields["message"]) = (json!(code), json!(message));
        Failure::new(self, code, &message, &fields)
    }
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    status: hc_status,
    code: CString,
    message: CString,
    json: CString,
}

impl Failure {
    fn new(status: hc_status, code: &str, message: &str, json: &serde_json::Value) -> Self {
        let [code, message, json] = [code, message, &json.to_string()].map(c_string);
        Self { status, code, message, json }
    }
}

impl From<haulcraft::Error> for Failure {
    fn from(error: haulcraft::Error) -> Self {
        Self::new(hc_status::HC_REFUSED, error.code().as_str(), &error.to_string(), &json!(error))
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Mistake(why) => hc_status::HC_INVALID_ARGUMENT.because(why),
            Fault::Refused(error) => error.into(),
            Fault::Save(error) => error.into(),
            Fault::Unusable(fields) => {
                let text = |key: &str| fields[key].as_str().unwrap_or_default();
                Self::new(hc_status::HC_REFUSED, text("code"), text("message"), &fields)
            }
        }
    }
}

thread_local! {
    static LAST: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Runs the body of an exported function, so that no panic leaves it.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> hc_status {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return hc_status::HC_OK,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let why = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            hc_status::HC_PANICKED.because(format_args!("a fault in Haulcraft: {why}"))
        }
    };
    let status = failure.status;
    // A C++ destructor may call after this thread's storage has gone; it still gets the status.
    let _ = LAST.try_with(|last| last.replace(Some(failure)));
    status
}

fn last(part: fn(&Failure) -> &CString) -> *const c_char {
    let found = LAST.try_with(|last| last.borrow().as_ref().map(|failure| part(failure).as_ptr()));
    found.ok().flatten().unwrap_or(c"".as_ptr())
}

/// Why this thread's last failed call failed, or "". It lasts until its next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn hc_last_error() -> *const c_char {
    last(|failure| &failure.message)
}

/// The stable word for that failure: a refusal's code, or else the status, as in "bad_save".
#[unsafe(no_mangle)]
pub extern "C" fn hc_last_error_code() -> *const c_char {
    last(|failure| &failure.code)
}

/// That failure as JSON: `code`, `message`, and a refusal's own fields, such as `available`.
#[unsafe(no_mangle)]
pub extern "C" fn hc_last_error_json() -> *const c_char {
    last(|failure| &failure.json)
}
