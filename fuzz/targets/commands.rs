//! Any commands and queries, one JSON text a line, leave a sound economy, and refusals leave no trace.

#![no_main]

use haulcraft::Command;
use haulcraft::command::WithinReach;

const DONOR: &str = concat!(
    include_str!("../seeds/commands/actors.jsonl"),
    include_str!("../seeds/commands/crafting.jsonl"),
    include_str!("../seeds/commands/effects.jsonl"),
    include_str!("../seeds/commands/items.jsonl"),
    include_str!("../seeds/commands/jobs.jsonl"),
    include_str!("../seeds/commands/lifecycle.jsonl"),
    include_str!("../seeds/commands/queries.jsonl"),
    include_str!("../seeds/commands/robots.jsonl"),
    include_str!("../seeds/commands/stacks.jsonl"),
    include_str!("../seeds/commands/walking.jsonl"),
);

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    haulcraft_fuzz::mutate(data, size, most, seed, DONOR)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut economy = haulcraft_fuzz::busy();
    economy.install_authority("reach", WithinReach::new(50.0));
    let player = economy.actors().next().unwrap().id();
    // It is given only the commands that were carried out.
    let mut twin = economy.clone();
    let mut ran = false;
    for line in text.lines().take(24) {
        if let Ok(query) = serde_json::from_str(line) {
            let _ = economy.query(&query);
        }
        let command = match serde_json::from_str(line) {
            Ok(Command::Wait(wait)) => wait.budget(haulcraft_fuzz::BUDGET).into(),
            Ok(command) => command,
            Err(_) => continue,
        };
        ran = true;
        // What a player may not send, the host does.
        if let Ok(outcome) = economy.execute_as(player, &command) {
            assert_eq!(twin.execute_as(player, &command).unwrap(), outcome);
            continue;
        }
        match economy.execute(&command) {
            Ok(outcome) => assert_eq!(twin.execute(&command).unwrap(), outcome),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
    if ran {
        assert_eq!(economy.part_hashes(), twin.part_hashes());
        haulcraft_fuzz::check(&mut economy);
        if text.len().is_multiple_of(8) {
            haulcraft_fuzz::round_trip(&mut economy, text.len() / 8);
        }
        haulcraft_fuzz::tear_down(&mut economy);
    }
});
