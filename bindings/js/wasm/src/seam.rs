//! Seams whose code is JavaScript's. Rust holds only a key to it, so that the collector can free a
//! function that mentions its own economy.

use std::cell::OnceCell;
use std::sync::Arc;

use haulcraft_bridge::{Call, Code};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::thrown::Thrown;

#[wasm_bindgen]
extern "C" {
    /// Finds the function behind a key, and runs it.
    pub type Dispatcher;

    /// Gives the answer as JSON, or throws the reason why there is none.
    #[wasm_bindgen(method, catch)]
    fn ask(
        this: &Dispatcher,
        key: f64,
        ask: &str,
        request: &mut dyn FnMut(String, String) -> Result<String, JsValue>,
    ) -> Result<Option<String>, JsValue>;
}

thread_local! {
    static DISPATCHER: OnceCell<Dispatcher> = const { OnceCell::new() };
}

/// Must be called before the first seam is made. Later calls do nothing.
#[wasm_bindgen]
pub fn set_dispatcher(dispatcher: Dispatcher) {
    DISPATCHER.with(|cell| _ = cell.set(dispatcher));
}

pub fn code(key: f64) -> Code {
    Arc::new(move |call| {
        DISPATCHER.with(|cell| match cell.get() {
            Some(dispatcher) => run(dispatcher, key, call),
            None => call.fail("no dispatcher is set"),
        });
    })
}

fn run(dispatcher: &Dispatcher, key: f64, call: &mut Call<'_, '_>) {
    let ask = call.ask.word();
    let mut request = |word: String, arguments: String| match call.request(&word, &arguments) {
        Ok(result) => Ok(result.to_string()),
        Err(fault) => Err(Thrown::from(fault).into()),
    };
    match dispatcher.ask(key, ask, &mut request) {
        Ok(None) => {}
        Ok(Some(answer)) => {
            if call.answer_with(&answer).is_err() {
                call.fail("its answer cannot be read");
            }
        }
        Err(why) => call.fail(&why.as_string().unwrap_or_else(|| "it threw".into())),
    }
}
