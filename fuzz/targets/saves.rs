//! Any bytes are refused as a save, or load into a sound economy.
//!
//! Random bytes seldom pass the checksum or the schema, so most inputs are read as edits to a real
//! save or export: two bytes choose a value in it, and two more what that becomes.

#![no_main]

use haulcraft::save::Export;
use haulcraft::{Economy, Save};
use serde_json::{Value, json};

struct Real {
    /// What it is loaded or imported into.
    economy: Economy,
    json: Value,
    pointers: Vec<String>,
}

impl Real {
    fn new(economy: Economy, json: &str) -> Self {
        let json = serde_json::from_str(json).unwrap();
        Self { economy, pointers: pointers(&json), json }
    }
}

thread_local! {
    static REAL: [Real; 3] = {
        let (small, large) = (haulcraft_fuzz::busy(), haulcraft_fuzz::played(haulcraft_fuzz::GAME));
        let mut rest = small.clone();
        let leaving = small.actors().map(|each| haulcraft::ObjectId::from(each.id()))
            .chain(small.benches().map(|each| each.id().into()))
            .chain(small.robots().map(|each| each.id().into()))
            .chain(small.pickups().map(|each| each.id().into()));
        let export = rest.export(leaving).unwrap();
        let whole = |economy: Economy| Real::new(economy.clone(), &economy.save().to_json());
        [whole(small), whole(large), Real::new(rest, &export.to_json())]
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

/// One of the values under the same key as that at `pointer`, or in a list under it.
fn relative<'a>(real: &'a Real, pointer: &str, choice: u8) -> Option<&'a Value> {
    fn key(pointer: &str) -> Option<&str> {
        pointer.rsplit('/').find(|part| part.parse::<u32>().is_err())
    }
    let all = Vec::from_iter(real.pointers.iter().filter(|other| key(other) == key(pointer)));
    real.json.pointer(all[usize::from(choice) % all.len()])
}

fn replacement(old: &Value, how: u8, choice: u8, other: &Value) -> Value {
    const NUMBERS: [u64; 12] = [
        0,
        1,
        2,
        999_999,
        1 << 31,
        u32::MAX as u64,
        1 << 48,
        (1 << 53) - 1,
        1 << 62,
        u64::MAX >> 1,
        1 << 63,
        u64::MAX,
    ];
    let choice = usize::from(choice);
    match (how % 8, old) {
        (0..3, Value::Number(_)) => NUMBERS[choice % NUMBERS.len()].into(),
        (3 | 4, Value::Number(old)) => {
            json!(old.as_i64().unwrap_or(0).wrapping_add(choice as i64 % 9 - 4))
        }
        (0..5, Value::Bool(old)) => (!old).into(),
        (0 | 1, Value::Array(list)) => list.iter().chain(list.get(choice % 4)).cloned().collect(),
        (2..5, Value::Array(list)) if !list.is_empty() => {
            let mut list = list.clone();
            list.remove(choice % list.len());
            list.into()
        }
        (0 | 1, Value::Object(fields)) if !fields.is_empty() => {
            let gone = fields.keys().nth(choice % fields.len());
            fields
                .iter()
                .filter(|(key, _)| Some(*key) != gone)
                .map(|(k, v)| (k, v.clone()))
                .collect()
        }
        // It gains the fields that only the other has.
        (2..5, Value::Object(fields)) => {
            let both = other.as_object().into_iter().flatten().chain(fields);
            both.map(|(key, value)| (key, value.clone())).collect()
        }
        (5, _) => json!([
            null,
            -1,
            0.5,
            "",
            "ore",
            [],
            {},
            i32::MIN,
            1e9,
            "parked",
            "charging",
            "returning",
            "blocked",
            "running",
            "done",
            "pouch"
        ])[choice % 16]
            .take(),
        _ => other.clone(),
    }
}

fn edited(real: &Real, edits: &[u8]) -> Vec<u8> {
    let mut json = real.json.clone();
    for &[low, high, how, choice] in edits.as_chunks().0.iter().take(4) {
        let pointer =
            &real.pointers[usize::from(u16::from_le_bytes([low, high])) % real.pointers.len()];
        if let (Some(value), Some(other)) =
            (json.pointer_mut(pointer), relative(real, pointer, choice))
        {
            *value = replacement(value, how, choice, other);
        }
    }
    json.to_string().into_bytes()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&form, rest)) = bytes.split_first() else { return };
    let (mut economy, input) = REAL.with(|reals| {
        let real = &reals[[0, 0, 1, 2][usize::from(form % 4)]];
        let input = match (form, rest) {
            (0, raw) => raw.to_vec(),
            (1, [kept, tail @ ..]) => {
                [&real.economy.save().to_bytes()[..usize::from(*kept)], tail].concat()
            }
            _ => edited(real, rest),
        };
        (real.economy.clone(), input)
    });
    let loaded = match form % 4 {
        3 => Export::read(&input).and_then(|export| economy.import(&export)).map(drop),
        _ => Save::read(&input).and_then(|save| economy.load(&save)).map(drop),
    };
    match loaded {
        Ok(()) if form & 4 == 0 => haulcraft_fuzz::check(&mut economy),
        Ok(()) => haulcraft_fuzz::tear_down(&mut economy),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
