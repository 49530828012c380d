//! The quick set.

use haulcraft::Command;
use haulcraft::files::{Loader, MemoryFiles};
use haulcraft::scenario::{Options, Scenario};
use haulcraft_sim::{Settings, Tally, simulate};

fn play(seeds: std::ops::Range<u64>, settings: Settings) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        if let (_, Some(failure)) = simulate(seed, settings, &mut tally) {
            panic!("{failure}\nfor a scenario file: cargo run -p haulcraft-sim -- --seed {seed}");
        }
    }
    tally
}

#[test]
fn random_economies_keep_every_guarantee() {
    let tally = play(0..12, Settings::QUICK);
    assert!(tally.stores > 50 && tally.units > 50 && tally.reloads > 50, "{tally:?}");
}

#[test]
fn every_verb_is_carried_out() {
    let tally = play(100..130, Settings { steps: 2000, check_every: 1000, reload_every: 1000 });
    let is_done = |verb: &&str| tally.verbs.get(verb).is_some_and(|[done, _]| *done > 0);
    let missing = Vec::from_iter(Command::WORDS.iter().copied().filter(|verb| !is_done(verb)));
    // A subscription changes no state; the twin has another one throughout.
    assert_eq!(missing, ["subscribe"]);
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
