use haulcraft::scenario::{Options, Run, Scenario};
use haulcraft::{ErrorCode, EventKind};
use serde_json::json;

use crate::{FIRST_LINE, failure, load, play};

const TOO_MUCH: &str = "do = 'add', to = 'chest', items = '9 ore'";
const AGEING: [&str; 4] = [
    "do = 'add', to = 'ada.bag', items = '2 fish'",
    "do = 'wait', seconds = 1.1",
    "do = 'spawn', items = 'fish'",
    "do = 'wait', seconds = 3",
];

#[test]
fn a_refusal_passes_only_with_its_own_code() {
    assert_eq!(failure(&[&format!("{TOO_MUCH}, error = 'no_space'")]), None);
    let why = |step: &str| failure(&[step]).unwrap();
    assert!(why(TOO_MUCH).starts_with("refused as no_space: "));
    let other = why(&format!("{TOO_MUCH}, error = 'too_heavy'"));
    assert!(other.starts_with("expected a refusal as too_heavy, but it was no_space"), "{other}");
    let done = why(&format!("{TOO_MUCH}, partial = true, error = 'no_space'"));
    assert_eq!(done, "expected a refusal as no_space, but it was done");
}

#[test]
fn a_failure_stops_the_script_unless_it_keeps_going() {
    let steps = [TOO_MUCH, "do = 'wait', seconds = 1"];
    let passed = |run: &Run| Vec::from_iter(run.results().iter().map(|result| result.is_ok()));
    assert_eq!(passed(&play(&steps, Options::new())), [false]);
    let run = play(&steps, Options::new().keep_going(true));
    assert_eq!((passed(&run), run.is_ok()), (vec![false, true], false));
    assert_eq!(run.results()[0].error(), Some(ErrorCode::NoSpace));
}

#[test]
fn a_failure_is_explained_at_its_line() {
    let run = play(&["do = 'reload'", "do = 'sort', container = 'chets'"], Options::new());
    assert!(run.scenario().explain(&run.results()[0]).is_none());
    let why = run.scenario().explain(&run.results()[1]).unwrap();
    assert_eq!((why.line(), why.help()), (FIRST_LINE + 1, Some("did you mean \"chest\"?")));
}

#[test]
fn slicing_and_reloading_change_neither_the_state_nor_the_events() {
    let trace = |options: Options| {
        let (mut run, mut events) = (load(&AGEING).unwrap().start(options).unwrap(), Vec::new());
        run.finish(|_, event| events.push(event.clone()));
        (run.summary(), events)
    };
    let plain = trace(Options::new());
    assert_eq!(plain.0["ground"], json!({ "ore": 1 }));
    for options in [
        Options::new().slice(0),
        Options::new().reload_every(30),
        Options::new().slice(21).reload_every(8),
    ] {
        assert_eq!(trace(options), plain);
    }
}

#[test]
fn reload_every_does_reload() {
    // A load moves every container's revision on, and nothing else touches the chest.
    let revision = |options| {
        let economy = play(&AGEING, options).economy().clone();
        economy.container(economy.find("chest").unwrap()).unwrap().revision()
    };
    assert_eq!(revision(Options::new().reload_every(60)), revision(Options::new()) + 4);
}

#[test]
fn play_stops_in_the_middle_of_a_wait_and_a_clone_goes_on_from_there() {
    let mut run = load(&AGEING).unwrap().start(Options::new()).unwrap();
    assert!(run.play(100, |_, _| {}));
    assert_eq!((run.economy().now(), run.results().len()), (100, 3));
    let mut copy = run.clone();
    while run.play(7, |_, _| {}) {}
    assert!(copy.step(|_, _| {}).is_some() && copy.step(|_, _| {}).is_none());
    let whole = play(&AGEING, Options::new()).summary();
    assert_eq!([run.summary(), copy.summary()], [whole.clone(), whole]);
}

#[test]
fn no_event_is_lost_however_many_a_step_raises() {
    let text = "items.fish = { stack = 1, spoils = { seconds = 1 } }\n[script]\nsteps = [\
        { do = 'create', container = 'hold', slots = 70000, holds = '70000 fish' }, { do = 'wait', seconds = 1e9 }]";
    let (mut run, mut slots) =
        (Scenario::from_toml(text).unwrap().start(Options::new()).unwrap(), 0);
    run.finish(|_, event| {
        slots += u32::from(matches!(event.kind(), EventKind::SlotChanged { .. }))
    });
    assert_eq!((slots, run.is_ok(), run.economy().now()), (140_000, true, 60_000_000_000));
}

#[test]
fn a_save_replaces_the_world_and_the_script_starts_over() {
    let scenario =
        load(&["do = 'remove', from = 'chest', items = '5 ore'", "do = 'wait', seconds = 1"])
            .unwrap();
    let mut first = scenario.start(Options::new()).unwrap();
    first.finish(|_, _| {});
    let (mut second, _) = scenario.start_from(&first.economy().save(), Options::new()).unwrap();
    second.finish(|_, _| {});
    let summary = second.summary();
    assert_eq!(
        (&summary["seconds"], &summary["containers"]["chest"]["ore"]),
        (&json!(2.0), &json!(2))
    );
}
