//! The quick set.

use haulcraft::Command;
use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario};
use haulcraft_sim::{Base, Mode, Settings, Tally, shrink, simulate};

fn play(seeds: std::ops::Range<u64>, settings: Settings) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        if let (case, Some(failure)) = simulate(seed, settings, &mut tally) {
            let steps = case.steps();
            let (case, failure) = shrink(case, failure);
            panic!("seed {seed} failed after {steps} steps: {failure}\n{}", case.scenario());
        }
    }
    tally
}

#[test]
fn random_economies_keep_every_guarantee() {
    let tally = play(0..6, Settings::QUICK);
    assert!(tally.stores > 20 && tally.units > 20 && tally.reloads > 20, "{tally:?}");
}

/// Base 30 needs three parts at a time from an order that keeps one. In 63 remainders stop a loan,
/// in 634 few ways to make up a unit fit, and in 1320 two lines lack in turn.
#[test]
fn productive_bases_finish_their_orders_and_fall_quiet() {
    for seed in (0..32).chain([63, 634, 1320]) {
        let base = Base::new(seed);
        if let Err((fit, failure)) = base.check() {
            panic!("base {seed} failed, {fit:?}: {failure}\n{}", base.scenario(fit));
        }
    }
}

#[test]
fn a_hot_reload_that_shortens_a_robots_wait_leaves_a_state_that_reloads() {
    play(201..202, Settings::QUICK);
}

#[test]
fn an_order_whose_station_comes_back_is_posted_as_a_load_would_post_it() {
    play(380..381, Settings { mode: Mode::Clients, ..Settings::QUICK });
}

#[test]
fn play_goes_on_and_saves_under_one_change_of_content_after_another() {
    let tally = play(0..4, Settings { mode: Mode::Updates, ..Settings::QUICK });
    assert!(tally.updates > 10 && tally.reloads > 20, "{tally:?}");
}

#[test]
fn no_player_changes_takes_or_learns_what_is_not_theirs() {
    let tally = play(0..6, Settings { mode: Mode::Clients, ..Settings::QUICK });
    assert!(tally.sent.iter().all(|count| *count > 20), "{tally:?}");
}

#[test]
fn every_verb_is_played() {
    let tally = play(
        100..112,
        Settings { steps: 900, check_every: 300, reload_every: 300, ..Settings::QUICK },
    );
    let missing = Command::WORDS.iter().copied().filter(|verb| !tally.verbs.contains_key(verb));
    // A subscription changes no state; the twin has another one throughout.
    assert_eq!(Vec::from_iter(missing), ["subscribe"]);
    let never_done = Vec::from_iter(tally.verbs.iter().filter(|(_, [done, _])| *done == 0));
    assert!(never_done.len() <= 4, "always refused: {never_done:?}");
}

#[test]
fn a_seed_always_plays_the_same() {
    let settings = Settings { steps: 60, ..Settings::QUICK };
    let scenario = |seed| simulate(seed, settings, &mut Tally::default()).0.scenario();
    assert_eq!(scenario(1), scenario(1));
    assert_ne!(scenario(1), scenario(2));
}

#[test]
fn a_case_plays_as_a_scenario_file() {
    let settings = Settings { steps: 80, ..Settings::QUICK };
    let cases = (0..).map(|seed| simulate(seed, settings, &mut Tally::default()).0);
    for case in cases.filter(|case| case.beyond_scenarios().is_empty()).take(2) {
        let scenario =
            Scenario::load_from(&Loader::new(MemoryFiles::new()), "case.json", case.scenario());
        let mut run = scenario.unwrap().start(Options::new()).unwrap();
        run.finish(|_, _| {});
        assert!(run.is_ok(), "{:?}", run.results().last());
        assert!(run.results().len() > case.steps());
    }
}

/// At 7 ticks a second, its coal burns for a twentieth of a second.
#[test]
fn a_fuel_that_is_shorter_than_a_tick_stalls_no_job() {
    let scenario = simulate(21926, Settings { steps: 0, ..Settings::LONG }, &mut Tally::default())
        .0
        .scenario();
    let content: serde_json::Value = serde_json::from_str(&scenario).unwrap();
    assert_eq!(
        (&content["ticks_per_second"], &content["items"]["coal"]["fuel"]),
        (&7.into(), &0.05.into())
    );
    play(21926..21927, Settings::LONG);
}
