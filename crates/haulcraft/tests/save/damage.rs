//! A save that is cut short, damaged or newer is refused with its cause.

use haulcraft::{Economy, Save, SaveError};
use serde_json::{Value, json};

use crate::edited;
use crate::game::{GAME, played};

fn small() -> Save {
    played("items.ore = {}\ncontainers.chest = { at = [-1.5, 0], holds = '7 ore' }").save()
}

#[test]
fn every_truncation_of_either_form_is_called_that() {
    for bytes in [small().to_bytes(), small().to_json().into_bytes()] {
        for length in 0..bytes.len() {
            assert_eq!(
                Save::read(&bytes[..length]).unwrap_err(),
                SaveError::Truncated,
                "at {length}"
            );
        }
    }
}

#[test]
fn every_flipped_bit_of_the_binary_form_is_refused() {
    let bytes = small().to_bytes();
    for (index, bit) in (0..bytes.len()).flat_map(|index| (0..8).map(move |bit| (index, bit))) {
        let mut flipped = bytes.clone();
        flipped[index] ^= 1 << bit;
        let error = Save::read(&flipped).unwrap_err();
        let fits = match index {
            0..5 => error == SaveError::NotASave,
            5..12 => matches!(error, SaveError::Newer { .. } | SaveError::Damaged { .. }),
            20..28 if error == SaveError::Truncated => true,
            _ => error.to_string().contains("checksum"),
        };
        assert!(fits, "byte {index}, bit {bit}: {error}");
    }
}

#[test]
fn a_newer_save_is_called_that_whatever_else_it_holds() {
    let error = Save::read(br#"{ "haulcraft_save": 3, "unheard_of": [] }"#).unwrap_err();
    assert!(matches!(error, SaveError::Newer { version: 3, newest: 2, .. }), "{error}");
}

#[test]
fn other_files_are_not_taken_for_saves() {
    for text in ["items.ore = {}", "{}", "[1]", r#"{ "items": {} }"#] {
        assert_eq!(Save::read(text.as_bytes()).unwrap_err(), SaveError::NotASave);
    }
}

#[test]
fn a_key_that_is_missing_unknown_doubled_or_of_another_type_is_named() {
    let json = small().to_json();
    for (written, damaged, cause) in [
        (r#""count": 7"#, r#""durability": 7"#, "missing field `count`"),
        (r#""count": 7"#, r#""cuont": 7"#, "unknown field `cuont`"),
        (r#""count": 7"#, r#""count": 7, "count": 7"#, "duplicate field `count`"),
        (r#""count": 7"#, r#""count": null"#, "invalid type: null"),
        (r#""objects":"#, r#""digest": 1, "objects":"#, "unknown field `digest`"),
        (r#""seed": ""#, r#""seed": "x"#, "is no 64-bit number"),
        (r#""templates": ["#, r#""templates": [{ "fields": { "slotz": 1 } },"#, "`slotz`"),
    ] {
        let error = Save::read(json.replace(written, damaged).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(" at line "), "{cause}: {error}");
    }
}

#[test]
fn the_keys_of_a_save_may_come_in_any_order() {
    let by_spelling: Value = serde_json::from_str(&small().to_json()).unwrap();
    let read = Save::read(by_spelling.to_string().as_bytes()).unwrap();
    assert_eq!(read.to_json(), small().to_json());
}

#[test]
fn what_an_editor_does_to_json_is_accepted_or_named() {
    let json = small().to_json();
    let windows = format!("\u{feff}{}\r\n", json.replace('\n', "\r\n"));
    assert_eq!(Save::read(windows.as_bytes()).unwrap().to_json(), json);
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Save::read(&wide).unwrap().to_json(), json);
    let mut garbled = json.replacen("chest", "ch?st", 1).into_bytes();
    let at = garbled.iter().position(|byte| *byte == b'?').unwrap();
    garbled[at] = 0xE9;
    assert!(Save::read(&garbled).unwrap_err().to_string().contains("not valid UTF-8"));
}

#[test]
fn loading_runs_the_audit_and_a_refusal_changes_nothing() {
    let forged = small().to_json().replace("\"count\": 7", "\"count\": 8");
    let mut economy = played(GAME);
    let before = economy.hash();
    let error = economy.load(&Save::read(forged.as_bytes()).unwrap()).unwrap_err();
    assert!(error.to_string().contains("there are 8 ore, and the ledger says 7"), "{error}");
    assert_eq!((economy.hash(), economy.drain_events().len()), (before, 0));
}

#[test]
fn an_object_that_is_older_than_the_first_is_refused() {
    let forged = small().to_json().replace("\"born\": 1", "\"born\": 0");
    let error = Economy::new(edited(&[])).load(&Save::read(forged.as_bytes()).unwrap());
    assert!(error.unwrap_err().to_string().contains("age is out of range"));
}

fn pointers(value: &Value, path: &str, all: &mut Vec<String>) {
    let mut enter = |key: &dyn std::fmt::Display, value| {
        all.push(format!("{path}/{key}"));
        pointers(value, &format!("{path}/{key}"), all);
    };
    match value {
        Value::Array(list) => list.iter().enumerate().for_each(|(key, value)| enter(&key, value)),
        Value::Object(map) => map.iter().for_each(|(key, value)| enter(key, value)),
        _ => {}
    }
}

fn damaged(value: &Value, dice: &mut fastrand::Rng) -> Value {
    let mut value = value.clone();
    match &mut value {
        Value::Number(number) => {
            let near = number.as_u64().unwrap_or(3);
            let others = [
                0,
                1,
                near.wrapping_add(1),
                near.wrapping_sub(1),
                999_999_999,
                u32::MAX.into(),
                1 << 48,
                u64::MAX,
            ];
            json!(dice.choice(others))
        }
        Value::String(_) => {
            json!(dice.choice(["", "ore", "pouch", "running", "parked", "charging"]))
        }
        Value::Array(list) if !list.is_empty() => {
            let one = list.remove(dice.usize(..list.len()));
            list.extend(dice.bool().then(|| [one.clone(), one]).into_iter().flatten());
            value
        }
        Value::Object(map) if !map.is_empty() => {
            let key = map.keys().nth(dice.usize(..map.len())).unwrap().clone();
            map.remove(&key);
            value
        }
        _ => Value::Null,
    }
}

/// `HAULCRAFT_DAMAGE=20000` tries that many.
#[test]
fn hand_damaged_json_is_refused_or_plays_on_soundly_and_never_panics() {
    let tries = std::env::var("HAULCRAFT_DAMAGE").map_or(400, |tries| tries.parse().unwrap());
    let whole: Value = serde_json::from_str(&played(GAME).save().to_json()).unwrap();
    let (content, mut all) = (edited(&[]), Vec::new());
    pointers(&whole, "", &mut all);
    let (mut dice, mut refused, mut faults) = (fastrand::Rng::with_seed(1), 0, Vec::new());
    for _ in 0..tries {
        let (mut file, path) = (whole.clone(), dice.choice(&all).unwrap());
        let new = damaged(whole.pointer(path).unwrap(), &mut dice);
        *file.pointer_mut(path).unwrap() = new.clone();
        let loads = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let mut economy = Economy::new(content.clone());
            let loaded =
                Save::read(file.to_string().as_bytes()).and_then(|save| economy.load(&save));
            if loaded.is_ok() {
                economy.advance_within(900, 2000);
                economy.audit().unwrap();
            }
            loaded.is_ok()
        }));
        match loads {
            Ok(loads) => refused += usize::from(!loads),
            Err(_) => faults.push(format!("{path} = {:.80}", new.to_string())),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(refused > tries / 3, "only {refused} were refused");
}

/// A save with that many containers, each with `count` ore in `slot` of a million.
fn crafted(containers: u64, slot: u32, count: u64) -> (Economy, Vec<u8>) {
    let economy = played("items.ore = { stack = 1 }\ncontainers.chest = { slots = 1000000 }");
    let mut file: Value = serde_json::from_str(&economy.save().to_json()).unwrap();
    let objects = &mut file["state"]["containers"]["objects"];
    let first = objects[0]["id"].as_u64().unwrap();
    let stacks = json!({ slot.to_string(): { "item": "ore", "count": count } });
    *objects = (0..containers)
        .map(|n| json!({ "id": first + n, "born": n + 1, "template": 0, "stacks": stacks }))
        .collect();
    file["state"]["world"]["births"] = containers.into();
    file["ledger"] = json!({ "ore": { "added": { "entered": containers * count } } });
    (economy, file.to_string().into_bytes())
}

#[test]
fn empty_slots_before_a_stack_take_no_memory() {
    let (mut economy, bytes) = crafted(1000, 999_999, 1);
    let load = || drop(economy.load(&Save::read(&bytes).unwrap()).unwrap());
    let most = allocation_counter::measure(load).bytes_max;
    assert!(most < 10_000_000, "{most}");
    assert_eq!(economy.total("ore").unwrap(), 1000);
}

#[test]
fn overflow_past_the_limit_of_one_load_falls_as_piles_and_none_is_lost() {
    let (mut economy, bytes) = crafted(50, 0, 1 << 40);
    economy.load(&Save::read(&bytes).unwrap()).unwrap();
    let stored = economy.containers().flat_map(|each| each.stacks()).count() as u64;
    assert_eq!(stored, haulcraft::limits::STACKS_PER_LOAD + 2 * 50);
    assert_eq!(
        (economy.ground().count(), crate::lying(&economy, "ore")),
        (50, (50 << 40) - stored)
    );
}
