//! Under the same content, a save gives the same hash and the same future.

use haulcraft::seams::ShortestPath;
use haulcraft::{ActorId, Economy, EventKind, RobotId, Save, SaveError};

use crate::game::{GAME, played, random_command};
use crate::{edited, reloaded};

#[test]
fn both_forms_restore_the_hash_the_ledger_and_the_very_same_save() {
    let economy = played(GAME);
    for bytes in [economy.save().to_json().into_bytes(), economy.save().to_bytes()] {
        let mut next = Economy::new(edited(&[]));
        assert!(next.load(&Save::read(&bytes).unwrap()).unwrap().is_empty());
        assert_eq!(next.part_hashes(), economy.part_hashes());
        assert_eq!(next.save().to_json(), economy.save().to_json());
    }
}

#[test]
fn a_save_after_any_command_gives_the_same_future_and_the_same_handles() {
    for seed in 0..4 {
        let (mut dice, mut straight) = (fastrand::Rng::with_seed(seed), played(GAME));
        let mut interrupted = straight.clone();
        for step in 0..80 {
            let command = random_command(&mut dice);
            let [one, other] = [&mut straight, &mut interrupted].map(|economy| {
                let outcome = economy.execute(&command).map_err(|error| error.code());
                (outcome.map(|outcome| outcome.id::<haulcraft::ObjectId>()), economy.part_hashes())
            });
            assert_eq!(one, other, "seed {seed}, step {step}: {command:?}");
            interrupted.load(&interrupted.save()).unwrap();
        }
    }
}

#[test]
fn a_stale_handle_stays_stale_across_a_load() {
    let mut economy = played(GAME);
    let bob: ActorId = economy.find("bob").unwrap();
    economy.destroy(bob).unwrap();
    let (mut next, _) = reloaded(&economy, edited(&[]));
    let new = next.spawn_actor(haulcraft::Actor::new()).unwrap();
    assert!(new != bob && !next.exists(bob));
}

#[test]
fn the_hash_ignores_events_sleep_and_the_ledgers_history() {
    let mut economy = played(GAME);
    let (before, fridge) = (economy.hash(), economy.find("fridge").unwrap());
    economy.set_asleep(economy.find::<RobotId>("r1").unwrap(), true).unwrap();
    economy.add(fridge, "gem").unwrap();
    assert_ne!(economy.hash(), before);
    economy.remove(fridge, "gem").unwrap();
    assert_eq!(economy.hash(), before);
}

#[test]
fn a_save_can_leave_cooldowns_out() {
    let mut economy = played(GAME);
    let ann = economy.find("ann").unwrap();
    assert_eq!(economy.actor(ann).unwrap().cooldowns().count(), 2);
    economy.load(&economy.save().without_cooldowns()).unwrap();
    assert_eq!(economy.actor(ann).unwrap().cooldowns().count(), 0);
}

#[test]
fn a_load_tells_the_host_to_read_everything_again() {
    let mut economy = played(GAME);
    let revision = |e: &Economy| e.container(e.find("store").unwrap()).unwrap().revision();
    let before = revision(&economy);
    economy.load(&economy.save()).unwrap();
    assert_ne!(revision(&economy), before);
    let events: Vec<_> = economy.drain_events().map(|event| event.kind().clone()).collect();
    assert_eq!(events, [EventKind::Loaded]);
}

#[test]
fn a_save_is_refused_until_its_seams_are_installed() {
    let mut economy = played(GAME);
    economy.install_navigator("tunnels", ShortestPath);
    let (save, mut next) = (economy.save(), Economy::new(edited(&[])));
    let before = next.hash();
    let error = next.load(&save).unwrap_err();
    assert!(matches!(&error, SaveError::MissingSeam { name, .. } if *name == "tunnels"), "{error}");
    assert_eq!(next.hash(), before);
    next.install_navigator("tunnels", ShortestPath);
    next.load(&save).unwrap();
    assert_eq!(next.hash(), economy.hash());
}

#[test]
fn a_save_survives_a_tool_that_reads_every_number_as_a_float() {
    fn rounded(value: &mut serde_json::Value) {
        match value {
            serde_json::Value::Array(list) => list.iter_mut().for_each(rounded),
            serde_json::Value::Object(fields) => fields.values_mut().for_each(rounded),
            _ => *value = value.as_u64().map_or(value.take(), |whole| (whole as f64 as u64).into()),
        }
    }
    let mut economy = played(GAME);
    let (hash, mut file) =
        (economy.hash(), serde_json::from_str(&economy.save().to_json()).unwrap());
    rounded(&mut file);
    economy.load(&Save::read(file.to_string().as_bytes()).unwrap()).unwrap();
    assert_eq!(economy.hash(), hash);
}

#[test]
fn two_states_hash_alike_exactly_if_they_save_alike() {
    let (mut dice, mut economy) = (fastrand::Rng::with_seed(9), played(GAME));
    let mut hashes = std::collections::BTreeMap::new();
    for _ in 0..150 {
        economy.execute(&random_command(&mut dice)).ok();
        let save: serde_json::Value = serde_json::from_str(&economy.save().to_json()).unwrap();
        for (part, hash) in economy.part_hashes() {
            let saved = (part, save["state"][part].to_string());
            assert_eq!(*hashes.entry(saved).or_insert((part, hash)), (part, hash));
        }
    }
    let distinct = std::collections::BTreeSet::from_iter(hashes.values());
    assert!(distinct.len() == hashes.len() && hashes.len() > 100);
}

#[test]
fn every_cell_of_a_map_and_its_size_count_in_the_hash() {
    use haulcraft::grid::GridMap;
    let hash = |map: GridMap| {
        let mut economy = Economy::new(edited(&[]));
        economy.set_map(haulcraft::Space::MAIN, Some(map)).unwrap();
        economy.hash()
    };
    let walled = (0..140).map(|cell| {
        let mut map = GridMap::open(70, 2).unwrap();
        map.set_cell([cell % 70, cell / 70], true);
        map
    });
    let solid = ["#", "##"].map(|row| GridMap::from_rows(&[row]).unwrap());
    assert_eq!(std::collections::BTreeSet::from_iter(walled.chain(solid).map(hash)).len(), 142);
}
