use haulcraft::scenario::{Options, Scenario, StartError};

use crate::{FIRST_LINE, failure, load};

#[test]
fn each_slip_in_a_step_has_its_line_and_the_nearest_spelling() {
    let slips = [
        ("do = 'expcet', ground = []", "expect"),
        ("do = 'add', to = 'chest', itmes = 'ore'", "items"),
        ("do = 'add', to = 'chest', items = ['ore', '2 oer']", "ore"),
        ("do = 'wait', seconds = 1, error = 'no_spcae'", "no_space"),
        ("do = 'all', steps = [{ do = 'remove', from = 'chest', items = '#rokc' }]", "rock"),
        ("do = 'create', container = 'box', slost = 2", "slots"),
        ("do = 'create', contaner = 'box', slots = 2", "container"),
        ("do = 'create', actor = 'bo', containers.bag.holds = 'swrod'", "sword"),
        ("do = 'configure', container = 'chest', wants = 'fihs'", "fish"),
        ("do = 'configure', container = 'chest', role = 'storgae'", "storage"),
        ("do = 'destroy', actro = 'ada'", "actor"),
        ("do = 'expect', container = 'chest', hodls = []", "holds"),
        ("do = 'expect', totla = []", "total"),
        ("do = 'expect', ground = { item = 'ore', count = { mni = 1 } }", "min"),
        ("do = 'expect', total = 'swords'", "sword"),
    ];
    let report = load(&slips.map(|(step, _)| step)).unwrap_err();
    let found =
        Vec::from_iter(report.iter().map(|d| (d.line(), d.help().unwrap_or("").to_owned())));
    let expected = (FIRST_LINE..)
        .zip(slips)
        .map(|(line, (_, word))| (line, format!("did you mean {word:?}?")));
    assert_eq!(found, Vec::from_iter(expected), "{report}");
}

#[test]
fn a_step_that_could_never_run_is_a_load_error() {
    for step in [
        "to = 'chest'",
        "do = 3",
        "do = 'wait'",
        "do = 'wait', seconds = -1",
        "do = 'wait', seconds = 1e300",
        "do = 'reload', now = true",
        "do = 'subscribe', topics = []",
        "do = 'add', to = 'chest', items = '1.5 ore'",
        "do = 'add', to = 'chest', items = '#rock'",
        "do = 'all', steps = [{ do = 'destroy', actor = 'ada' }]",
        "do = 'create', slots = 2",
        "do = 'expect'",
        "do = 'expect', ground = [], total = []",
        "do = 'expect', actor = 'ada', health = {}",
        "do = 'expect', actor = 'ada', health = { min = 2, max = 1 }",
        "do = 'expect', actor = 'ada', at = [1]",
    ] {
        let lines = load(&[step]).map_err(|report| Vec::from_iter(report.iter().map(|d| d.line())));
        assert_eq!(lines.err(), Some(vec![FIRST_LINE]), "{step}");
    }
}

#[test]
fn errors_in_content_and_script_come_in_one_report() {
    let text = "items.ore = { stak = 1 }\nitems.log = 3\n[script]\nsede = 1\nsteps = [\n\
        { do = 'spawn', items = 'log' },\n{ do = 'spawn', items = 'oer' }]";
    let report = Scenario::from_toml(text).unwrap_err();
    // Line 6 names an item that is only missing because of line 2.
    assert_eq!(Vec::from_iter(report.iter().map(|d| d.line())), [1, 2, 4, 7], "{report}");
}

#[test]
fn a_step_may_expect_the_very_error_that_its_name_is() {
    assert_eq!(failure(&["do = 'spawn', items = 'gold', error = 'unknown_item'"]), None);
    assert_eq!(failure(&["do = 'wait', seconds = -1, error = 'invalid'"]), None);
    assert!(load(&["do = 'spawn', items = 'gold', error = 'no_space'"]).is_err());
}

#[test]
fn keys_and_keywords_ignore_case() {
    let steps = [
        "Do = 'Create', Container = 'Box', Slots = 1.0, Role = 'Storage'",
        "DO = 'ADD', To = 'box', Items = '11 Ore', Error = 'No Space'",
        "do = 'Expect', Container = 'BOX', Holds = []",
    ];
    assert_eq!(failure(&steps), None);
}

#[test]
fn a_world_that_cannot_be_built_names_its_line() {
    let text = "items.ore = { stack = 1 }\ncontainers.box = { slots = 1, holds = '2 ore' }";
    match Scenario::from_toml(text).unwrap().start(Options::new()) {
        Err(StartError::World(diagnostic)) => assert_eq!(diagnostic.line(), 2),
        other => panic!("{other:?}"),
    }
}

fn step_lints(steps: &[&str]) -> Vec<(usize, String)> {
    let lints = load(steps).unwrap().lints().into_iter().filter(|it| it.line() >= FIRST_LINE);
    lints.map(|it| (it.line() - FIRST_LINE, it.help().unwrap_or_default().into())).collect()
}

#[test]
fn a_misspelt_object_in_a_step_is_a_lint() {
    let lints = step_lints(&[
        "do = 'wait', seconds = 1000000",
        "do = 'sort', container = 'chets'",
        "do = 'create', container = 'crate'",
        "do = 'expect', container = 'crat', holds = []",
        "do = 'move', from = 'crate', to = 'ada.bga', items = 'ore'",
    ]);
    let meant = [(1, "chest"), (3, "crate"), (4, "ada.bag")];
    assert_eq!(lints, meant.map(|(step, name)| (step, format!("did you mean {name:?}?"))));
}

#[test]
fn a_step_that_only_needs_its_wait_or_expects_its_refusal_is_no_lint() {
    let text = "items = { ore = {}, ingot = {}, sword = {} }
        recipes.ingot = { seconds = 1, inputs = 'ore', outputs = 'ingot' }
        recipes.sword = { seconds = 1, inputs = 'ingot', outputs = 'sword' }
        actors.ada.containers.bag.holds = 'ore'
        script.steps = [
          { do = 'craft', actor = 'ada', recipe = 'ingot' },
          { do = 'wait', seconds = 1 },
          { do = 'craft', actor = 'ada', recipe = 'sword', job = 'second' },
          { do = 'cancel', job = 'second' },
          { do = 'sort', container = 'nothing', error = 'unknown_container' },
        ]";
    assert_eq!(Scenario::from_toml(text).unwrap().lints(), []);
}
