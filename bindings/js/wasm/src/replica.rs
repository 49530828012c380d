//! A client's replica.

use haulcraft_bridge::Mirror;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::numbers::handle;
use crate::thrown::Result;

/// What one client may see of a server's economy.
#[wasm_bindgen]
#[derive(Default)]
pub struct Client(Mirror);

#[wasm_bindgen]
impl Client {
    /// An empty one.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a feed's next update, and tells what it brought.
    pub fn apply(&mut self, update: &str) -> Result<String> {
        Ok(self.0.apply(update)?.to_string())
    }

    /// One object, or all.
    pub fn read(&self, id: Option<f64>, ticks: f64) -> Result<String> {
        Ok(self.0.read(id.map(handle).transpose()?, ticks)?.to_string())
    }
}
