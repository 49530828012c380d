//! Recording, and finding where a replay differs.

use haulcraft::command::WithinReach;
use haulcraft::replay::{Divergence, Recorder, Recording, ReplayError};
use haulcraft::scenario::{Options, Scenario};
use haulcraft::{Economy, ErrorCode};
use serde_json::json;

use crate::fixture::{GAME, command, played, random_command};

const SMITHY: &str = "
    items = { ore = {}, ingot = {} }
    recipes.ingot = { seconds = 2, inputs = 'ore', outputs = 'ingot' }
    actors.ann.containers.backpack.holds = '5 ore'";

fn replayed(text: &str, like: &Economy) -> Result<u64, ReplayError> {
    let mut economy = Economy::new(like.content().clone());
    Recording::read(text.as_bytes())?.replay(&mut economy).map(|()| economy.hash())
}

fn divergence(text: &str, like: &Economy) -> Divergence {
    match replayed(text, like) {
        Err(ReplayError::Diverged(divergence)) => *divergence,
        other => panic!("{other:?}"),
    }
}

/// Smelts three ore from tick 30, while `meddle` goes round the recorder on tick 200.
fn smelting(check_every: u64, meddle: impl FnOnce(&mut Economy)) -> (String, Economy) {
    let mut economy = played(SMITHY);
    let mut recorder = Recorder::start(&economy).check_every(check_every);
    recorder.advance(&mut economy, 30);
    let craft = json!({ "do": "craft", "actor": "ann", "recipe": "ingot", "count": 3 });
    recorder.execute(&mut economy, &command(craft)).unwrap();
    recorder.advance(&mut economy, 170);
    meddle(&mut economy);
    recorder.advance(&mut economy, 1000);
    (recorder.finish(&economy).to_text(), economy)
}

#[test]
fn random_play_replays_to_the_same_hash_and_recording_changes_nothing() {
    for seed in 0..3 {
        let (mut dice, mut economy) = (fastrand::Rng::with_seed(seed), played(GAME));
        let (mut recorder, mut unrecorded) = (Recorder::start(&economy), economy.clone());
        for _ in 0..50 {
            let (command, ticks) = (random_command(&mut dice), dice.u64(..3) * 10);
            let outcome = recorder.execute(&mut economy, &command);
            assert_eq!(outcome.is_ok(), unrecorded.execute(&command).is_ok());
            if dice.bool() {
                recorder.advance(&mut economy, ticks);
                unrecorded.advance(ticks);
            }
        }
        assert_eq!(
            replayed(&recorder.finish(&economy).to_text(), &economy).unwrap(),
            unrecorded.hash()
        );
    }
}

#[test]
fn a_scenario_is_recorded_however_it_was_played() {
    let scenario = Scenario::from_toml(GAME).unwrap();
    let mut run = scenario.start(Options::new().slice(21).reload_every(100)).unwrap();
    let start = run.economy().clone();
    run.finish(|_, _| {});
    let text = run.record(start, 0).to_text();
    assert_eq!(replayed(&text, run.economy()).unwrap(), run.economy().hash());
}

#[test]
fn a_replay_names_the_first_tick_and_the_part_that_differ() {
    let sneak = |e: &mut Economy| e.add(e.find("ann.backpack").unwrap(), "ore").unwrap();
    let (text, economy) = smelting(0, sneak);
    let found = divergence(&text, &economy);
    assert_eq!(
        (found.tick(), found.agreed(), found.parts()),
        (270, Some(150), &["containers".to_owned()][..])
    );
    assert!(text.lines().nth(found.line() - 1).unwrap().contains("\"tick\":270"));

    let (text, economy) = smelting(0, |_| {});
    let found = divergence(&text.replace("\"count\":3", "\"count\":2"), &economy).to_string();
    assert!(found.contains("on tick 30, after `craft`, in: containers, crafting"), "{found}");
}

#[test]
fn fewer_checks_give_a_shorter_recording_that_still_replays() {
    let [(all, _), (few, economy)] = [0, 500].map(|every| smelting(every, |_| {}));
    assert!(few.lines().count() < all.lines().count());
    assert_eq!(replayed(&few, &economy).unwrap(), economy.hash());
}

#[test]
fn a_command_that_is_now_refused_is_a_divergence() {
    let (text, economy) = smelting(0, |_| {});
    let found = divergence(&text.replace("\"count\":3", "\"count\":9"), &economy);
    assert_eq!((found.tick(), found.refusal().unwrap().code()), (30, ErrorCode::MissingItems));
}

#[test]
fn a_clients_command_is_recorded_with_its_sender_unless_it_is_refused() {
    let mut economy = played(SMITHY);
    economy.install_authority("reach", WithinReach::new(2.0));
    let (ann, mut recorder) = (economy.find("ann").unwrap(), Recorder::start(&economy));
    let forged = command(json!({ "do": "add", "to": "ann.backpack", "items": "ingot" }));
    recorder.execute_as(&mut economy, ann, &forged).unwrap_err();
    let honest = command(json!({ "do": "craft", "actor": "ann", "recipe": "ingot" }));
    recorder.execute_as(&mut economy, ann, &honest).unwrap();
    let recording = recorder.finish(&economy);
    assert_eq!(Vec::from_iter(recording.commands()), [(0, Some(ann), &honest)]);
    assert_eq!(replayed(&recording.to_text(), &economy).unwrap(), economy.hash());
}

#[test]
fn other_content_and_other_rules_are_refused() {
    let (text, economy) = smelting(0, |_| {});
    let other = played(&SMITHY.replace("seconds = 2", "seconds = 3"));
    assert!(matches!(replayed(&text, &other), Err(ReplayError::OtherContent { .. })));
    let rules = format!("\"rules\":{}", haulcraft::save::RULES_VERSION);
    let error = replayed(&text.replace(&rules, "\"rules\":999"), &economy);
    assert!(matches!(error, Err(ReplayError::OtherRules { recorded: 999, .. })));
}

#[test]
fn a_recording_that_is_cut_anywhere_or_damaged_is_refused_with_its_line() {
    let (text, economy) = smelting(0, |_| {});
    for length in text.find('\n').unwrap()..text.len() - 1 {
        let error = Recording::read(&text.as_bytes()[..length]).unwrap_err().to_string();
        assert!(error.contains("cut short"), "at {length}: {error}");
    }
    let error = replayed(&text.replace("\"craft\"", "\"carft\""), &economy).unwrap_err();
    assert!(matches!(error, ReplayError::Unreadable { line: 5, .. }), "{error}");
    assert!(matches!(replayed(SMITHY, &economy), Err(ReplayError::NotARecording)));
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    assert_eq!(replayed(&windows, &economy).unwrap(), economy.hash());
}
