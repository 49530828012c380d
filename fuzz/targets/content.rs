//! Any bytes, as TOML, JSON or a spreadsheet, are refused with diagnostics or give a sound world.

#![no_main]

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario, StartError};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loader = Loader::new(MemoryFiles::new().with("items.csv", bytes));
    let loaded = match bytes.first() {
        Some(b'{') => Scenario::load_from(&loader, "a.json", bytes),
        Some(b'i' | b'"') => Scenario::load_from(&loader, "a.toml", "include = 'items.csv'"),
        _ => Scenario::load_from(&loader, "a.toml", bytes),
    };
    match loaded.map(|scenario| scenario.start(Options::new())) {
        Ok(Ok(mut run)) => haulcraft_fuzz::check(run.economy_mut()),
        Ok(Err(StartError::Audit(error))) => panic!("{error}"),
        Ok(Err(error)) => assert!(!error.to_string().is_empty()),
        Err(diagnostics) => assert!(!diagnostics.to_string().is_empty()),
    }
});
