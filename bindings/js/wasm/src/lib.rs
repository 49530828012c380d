//! The WebAssembly half of the `haulcraft` npm package. JSON goes in and out, and what is drawn
//! every frame comes as arrays of numbers. The TypeScript in `../src` is the public interface.

#[cfg(feature = "tools")]
mod balance;
mod frame;
mod numbers;
mod replica;
mod scenario;
mod seam;
mod series;
mod simulation;
mod thrown;

use haulcraft::{Command, Query};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// The library's `version`, and the words of its `commands` and `queries`.
#[wasm_bindgen]
pub fn about() -> String {
    let version = env!("CARGO_PKG_VERSION");
    json!({ "version": version, "commands": Command::WORDS, "queries": Query::WORDS }).to_string()
}

/// The objects in an export, and the links that it cut.
#[wasm_bindgen]
pub fn describe_export(export: &[u8], memory: Option<f64>) -> thrown::Result<String> {
    let export = haulcraft_bridge::read_export(export, numbers::memory(memory)?)?;
    Ok(haulcraft_bridge::describe_export(&export).to_string())
}
