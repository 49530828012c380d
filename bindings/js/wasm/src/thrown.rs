//! Errors on their way to JavaScript, which gets each as a string of JSON.

use std::fmt::Display;

use haulcraft::files::Diagnostic;
use haulcraft::scenario::StartError;
use haulcraft::{ErrorCode, SaveError};
use haulcraft_bridge::Fault;
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Thrown>;

/// Has a `code` and a `message`, or `diagnostics` and a `message`.
pub struct Thrown(Value);

impl Thrown {
    pub fn new(code: ErrorCode, message: impl Display) -> Self {
        Self(json!({ "code": code, "message": message.to_string() }))
    }

    pub fn in_files(diagnostics: &[Diagnostic], message: impl Display) -> Self {
        Self(json!({ "diagnostics": diagnostics, "message": message.to_string() }))
    }
}

impl From<haulcraft::Error> for Thrown {
    fn from(error: haulcraft::Error) -> Self {
        Self(json!(error))
    }
}

impl From<serde_json::Error> for Thrown {
    fn from(error: serde_json::Error) -> Self {
        Fault::from(error).into()
    }
}

impl From<Fault> for Thrown {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Mistake(why) => Self::new(ErrorCode::Invalid, why),
            Fault::Refused(error) => error.into(),
            Fault::Save(error) => error.into(),
            Fault::Unusable(fields) => Self(fields),
        }
    }
}

impl From<SaveError> for Thrown {
    fn from(error: SaveError) -> Self {
        Self(json!({ "code": "bad_save", "reason": error.reason(), "message": error.to_string() }))
    }
}

impl From<StartError> for Thrown {
    fn from(error: StartError) -> Self {
        match error {
            StartError::World(found) => Self::in_files(std::slice::from_ref(&found), &found),
            other => Self::new(ErrorCode::Invalid, other),
        }
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0.to_string().into()
    }
}
