//! `run --record` and `replay`.

use crate::Folder;

const GAME: &str = "
items = { ore = {}, ingot = {} }
recipes.ingot = { seconds = 2, inputs = 'ore', outputs = 'ingot' }
actors.ann.containers.backpack.holds = '5 ore'
script.steps = [
  { do = 'wait', seconds = 1 },
  { do = 'craft', actor = 'ann', recipe = 'ingot', count = 9, error = 'missing_items' },
  { do = 'craft', actor = 'ann', recipe = 'ingot', count = 3 },
  { do = 'wait', seconds = 10 },
]";

/// With the hash that the recorded run ended on.
fn recorded() -> (Folder, serde_json::Value) {
    let slower = GAME.replace("seconds = 2", "seconds = 3");
    let folder = Folder::with(&[("game.toml", GAME), ("slower.toml", &slower)]);
    let hash = folder.run("run game.toml --json --record game.jsonl").json()["hash"].clone();
    (folder, hash)
}

#[test]
fn a_recorded_run_replays_to_its_hash() {
    let (folder, hash) = recorded();
    let ran = folder.run("replay game.toml game.jsonl --json");
    assert_eq!((ran.status, &ran.json()["hash"], &ran.json()["commands"]), (0, &hash, &1.into()));
}

#[test]
fn a_replay_that_differs_names_the_tick_and_the_parts_and_can_be_saved_there() {
    let (folder, _) = recorded();
    let text = std::fs::read_to_string(folder.path("game.jsonl")).unwrap();
    std::fs::write(folder.path("game.jsonl"), text.replace("\"count\":3", "\"count\":2")).unwrap();
    let ran = folder.run("replay game.toml game.jsonl --save there.json");
    assert_eq!(ran.status, 1);
    assert!(ran.out.contains("on tick 60, after `craft`, in: containers, crafting"), "{ran:?}");
    let there = haulcraft::Save::read(&std::fs::read(folder.path("there.json")).unwrap());
    assert_eq!(there.unwrap().tick(), 60);
}

#[test]
fn other_content_and_other_files_are_refused() {
    let (folder, _) = recorded();
    for (line, cause) in [
        ("replay slower.toml game.jsonl", "other content"),
        ("replay game.toml slower.toml", "not a Haulcraft recording"),
        ("replay game.toml absent.jsonl", "cannot replay absent.jsonl"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}
