//! Any bytes are refused as a save, or load into a sound economy.
//!
//! Random bytes seldom pass the checksum or the schema, so an input is also read as edits to a
//! real save: two bytes choose a value in it, and a third what that becomes.

#![no_main]

use haulcraft::Save;
use serde_json::{Value, json};

thread_local! {
    static REAL: (Value, Vec<String>, Vec<u8>) = {
        let save = haulcraft_fuzz::busy().save();
        let json = serde_json::from_str(&save.to_json()).unwrap();
        let pointers = pointers(&json);
        (json, pointers, save.to_bytes())
    };
}

fn pointers(value: &Value) -> Vec<String> {
    let fields = value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
    let elements = value.as_array().into_iter().flatten().enumerate();
    let children = fields.chain(elements.map(|(index, value)| (index.to_string(), value)));
    let below = |(key, value): (String, &Value)| {
        pointers(value).into_iter().chain([String::new()]).map(move |rest| format!("/{key}{rest}"))
    };
    children.flat_map(below).collect()
}

fn replacement(old: &Value, choice: u8, other: Option<&Value>) -> Value {
    const NUMBERS: [u64; 8] = [0, 1, 2, 1 << 31, u32::MAX as u64, 1 << 48, 1 << 63, u64::MAX];
    match (choice, old) {
        (0..8, _) => NUMBERS[usize::from(choice)].into(),
        (8..16, Value::Number(old)) => {
            old.as_u64().unwrap_or(0).wrapping_add_signed(i64::from(choice) - 12).into()
        }
        (8..12, Value::Array(list)) => list.iter().chain(list.first()).cloned().collect(),
        (12..16, Value::Array(list)) => list.iter().skip(1).cloned().collect(),
        (8..16, Value::Bool(old)) => (!old).into(),
        (8..24, _) => {
            json!([null, -1, 0.5, "", "ore", [], {}, i32::MIN])[usize::from(choice % 8)].take()
        }
        _ => other.cloned().unwrap_or_default(),
    }
}

fn edited(real: &Value, pointers: &[String], edits: &[u8]) -> Vec<u8> {
    let mut json = real.clone();
    for &[low, high, choice] in edits.as_chunks().0.iter().take(4) {
        let index = usize::from(u16::from_le_bytes([low, high]));
        let other = real.pointer(&pointers[(index + usize::from(choice / 32)) % pointers.len()]);
        if let Some(value) = json.pointer_mut(&pointers[index % pointers.len()]) {
            *value = replacement(value, choice % 32, other);
        }
    }
    json.to_string().into_bytes()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = REAL.with(|(real, pointers, binary)| match bytes {
        [0, raw @ ..] => raw.to_vec(),
        [1, kept, tail @ ..] => [&binary[..usize::from(*kept).min(binary.len())], tail].concat(),
        edits => edited(real, pointers, edits),
    });
    let mut economy = haulcraft_fuzz::busy();
    match Save::read(&input).and_then(|save| economy.load(&save)) {
        Ok(_) => haulcraft_fuzz::check(&mut economy),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
