//! A save takes no more memory than it may, and every save that is written is read.

use allocation_counter::measure;
use haulcraft::save::Export;
use haulcraft::{Container, Data, Economy, Save, SaveError, Value, limits};
use serde_json::json;

use crate::game::played;
use crate::{content, count, reloaded};

const CHEST: &str = "items.ore = {}\ncontainers.chest = { slots = 1000000, holds = 'ore' }";

/// The binary form of any text, with any stated size.
fn packed(json: &[u8], stated: usize) -> Vec<u8> {
    let body = miniz_oxide::deflate::compress_to_vec(json, 6);
    let mut bytes = played(CHEST).save().to_bytes()[..12].to_vec();
    bytes.extend([stated, body.len()].iter().flat_map(|size| (*size as u64).to_le_bytes()));
    bytes.extend(body);
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// A save in which the value at `pointer` is `around` with its `@` as `count` of `unit`. Each
/// `%` in that is its number.
fn stuffed([pointer, around, unit]: [&str; 3], count: usize) -> Vec<u8> {
    let mut file: serde_json::Value =
        serde_json::from_str(&played(CHEST).save().to_json()).unwrap();
    *file.pointer_mut(pointer).unwrap() = json!("here");
    let units = Vec::from_iter((0..count).map(|number| unit.replace('%', &number.to_string())));
    file.to_string().replace("\"here\"", &around.replace('@', &units.join(","))).into_bytes()
}

const SMALL_MAPS: [&str; 3] = ["/state/world/vars", r#"{"a":[@]}"#, r#"{"a":1}"#];

#[test]
fn a_save_that_unpacks_past_its_stated_size_is_refused_with_none_of_it_kept() {
    let bytes = packed(&vec![b' '; 4_000_001], 4_000_000);
    let read = || assert!(Save::read(&bytes).unwrap_err().to_string().contains("stated size"));
    assert!(measure(read).bytes_max < 200_000);
}

#[test]
fn a_tiny_file_of_very_many_values_is_refused_before_any_is_made() {
    let json = stuffed(SMALL_MAPS, 200_000);
    let bytes = packed(&json, json.len());
    let read = || {
        let error = Save::read(&bytes).unwrap_err();
        assert!(matches!(error, SaveError::TooLarge { limit: limits::SAVE_MEMORY, .. }), "{error}");
    };
    assert!(measure(read).bytes_max < 200_000);
}

#[test]
fn whatever_a_save_is_full_of_it_loads_within_the_hosts_bound_or_is_refused() {
    const BOUND: u64 = 4_000_000;
    let (vars, template) = ("/state/world/vars", "/state/containers/templates/0/fields");
    let stacks = "/state/containers/objects/0/stacks";
    let shapes = [
        SMALL_MAPS,
        [vars, r#"{"a":[@]}"#, r#"{"":{"":{"":{"":{"":"a"}}}}}"#],
        [vars, r#"{"a":[@]}"#, "[[[[[1]]]]]"],
        [vars, "{@}", r#""%":"a""#],
        [stacks, r#"{"0":{"item":"ore","count":1,"data":{"a":[@]}}}"#, r#"{"a":1}"#],
        [stacks, "{@}", r#""1%00":{"item":"ore","count":1,"data":{"a":%}}"#],
        [template, r#"{"accepts":[@]}"#, r#""old""#],
        [template, r#"{"wants":[@]}"#, r#""gone""#],
        ["/state/containers/templates", "[@]", r#"{"slots":1}"#],
        ["/state/crafting/recipes", "{@}", r#""%":{}"#],
        ["/state/world/labels", "[@]", r#""%""#],
        ["/ledger", "{@}", r#""%":{}"#],
    ];
    // A rename makes the load take one more copy.
    let renaming = content("items.ore = {}\nrenames.items.old = 'ore'");
    for shape in shapes {
        let fits = |count| {
            let (bytes, mut economy) = (stuffed(shape, count), Economy::new(renaming.clone()));
            let mut loaded = Ok(());
            let load = || {
                let save = Save::read_within(&bytes, BOUND);
                loaded = save.and_then(|save| economy.load(&save)).map(drop);
            };
            let most = measure(load).bytes_max;
            assert!(most <= BOUND, "{count} of {shape:?} take {most}");
            !matches!(loaded, Err(SaveError::TooLarge { limit: BOUND, .. }))
        };
        let counts = std::iter::successors(Some(200), |count| Some(count + count / 3));
        assert!(counts.take_while(|count| fits(*count)).count() > 0, "{shape:?}");
    }
}

#[test]
fn a_host_can_bound_an_export_too() {
    let mut economy = played(CHEST);
    let chest: haulcraft::ContainerId = economy.find("chest").unwrap();
    let bytes = economy.export([chest]).unwrap().to_bytes();
    assert!(matches!(Export::read_within(&bytes, 10_000), Err(SaveError::TooLarge { .. })));
    assert!(Export::read_within(&bytes, 1_000_000).is_ok());
}

#[test]
fn a_state_that_would_pack_too_tightly_to_be_read_is_written_so_that_it_is() {
    let mut economy = played(CHEST);
    economy.set_var(None, "a", vec![Value::Map(Data::new()); 100_000]).unwrap();
    assert_eq!(reloaded(&economy, economy.content().clone()).0.hash(), economy.hash());
}

#[test]
fn containers_that_are_drained_to_their_last_slots_save_and_load() {
    let mut economy = Economy::new(content("items.ore = {}"));
    for _ in 0..12 {
        let silo = economy.spawn_container(Container::new().slots(1_000_000).holds("ore")).unwrap();
        economy.swap(silo.slot(0), silo.slot(999_999)).unwrap();
    }
    assert_eq!(reloaded(&economy, economy.content().clone()).0.hash(), economy.hash());
}

#[test]
fn stacks_far_out_in_a_loaded_container_behave_as_any_others() {
    let mut dense =
        played("items.ore.stack = 3\ncontainers.chest = { slots = 4000, holds = '9 ore' }");
    let chest: haulcraft::ContainerId = dense.find("chest").unwrap();
    for (from, to) in [(0, 3999), (1, 700), (2, 701)] {
        dense.swap(chest.slot(from), chest.slot(to)).unwrap();
    }
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let (mut sparse, _) = reloaded(&dense, dense.content().clone());
        for _ in 0..8 {
            let (verb, amount, slots) =
                (dice.u8(..4), dice.u64(1..9), [dice.u32(..6), dice.u32(698..704)]);
            let play = |economy: &mut Economy| match verb {
                0 => economy.add(chest, ("ore", amount)).is_ok(),
                1 => economy.remove(chest, ("ore", amount)).is_ok(),
                _ => economy.swap(chest.slot(slots[0]), chest.slot(slots[1])).is_ok(),
            };
            assert_eq!((play(&mut sparse), sparse.hash()), (play(&mut dense), dense.hash()));
            sparse.audit().unwrap();
        }
    }
    let (mut sparse, _) = reloaded(&dense, dense.content().clone());
    sparse.add_partial(chest, "99999 ore").unwrap();
    assert_eq!(count(&sparse, "chest", "ore"), 12_000);
    sparse.audit().unwrap();
}
