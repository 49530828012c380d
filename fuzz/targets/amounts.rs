//! Any amount, as text or as a table, adds exactly what it reports, and can be removed again.

#![no_main]

use haulcraft::command::{Add, Remove};
use haulcraft::{Amount, Economy};

fn held(economy: &Economy) -> u64 {
    economy.containers().flat_map(|each| each.stacks()).map(|(_, stack)| stack.count()).sum()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let amount = serde_json::from_str(text).unwrap_or_else(|_| Amount::of(text));
    let mut economy = haulcraft_fuzz::busy();
    let before = held(&economy);
    match economy.execute(&Add::new("chest", vec![amount.clone()]).partial(true).into()) {
        Ok(added) => {
            assert_eq!(Some(held(&economy) - before), added.count());
            let remove = Remove::new("chest", vec![amount]).partial(true);
            assert!(economy.execute(&remove.into()).unwrap().count() >= added.count());
            economy.audit().unwrap();
        }
        Err(error) => {
            assert!(!error.to_string().is_empty());
            assert_eq!(held(&economy), before);
        }
    }
});
