//! Any bytes, as TOML, JSON or a spreadsheet, are refused with diagnostics or give a sound world.

#![no_main]

use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario, StartError};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let donor = if seed.is_multiple_of(4) { haulcraft_fuzz::GAME } else { haulcraft_fuzz::WORLD };
    haulcraft_fuzz::mutate(data, size, most, seed, donor)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loader = Loader::new(MemoryFiles::new().with("items.csv", bytes));
    let loaded = match bytes.first() {
        Some(b'{') => Scenario::load_from(&loader, "a.json", bytes),
        Some(b'i' | b'"') => Scenario::load_from(&loader, "a.toml", "include = 'items.csv'"),
        _ => Scenario::load_from(&loader, "a.toml", bytes),
    };
    match loaded.map(|scenario| scenario.start(Options::new())) {
        Ok(Ok(mut run)) => {
            run.play(60, |_, _| {});
            haulcraft_fuzz::check(run.economy_mut());
            // Any two contents are a hot reload.
            let mut other = haulcraft_fuzz::busy();
            other.set_content(run.economy().content().clone()).unwrap();
            haulcraft_fuzz::check(&mut other);
        }
        Ok(Err(StartError::Audit(error))) => panic!("{error}"),
        Ok(Err(error)) => assert!(!error.to_string().is_empty()),
        Err(diagnostics) => assert!(!diagnostics.to_string().is_empty()),
    }
});
