//! A request as a job: its refusals, its states, its view and its events.

use haulcraft::command::{Command, Query};
use haulcraft::{Cause, ErrorCode, EventKind, JobState, Request};
use serde_json::json;

use super::{base, count, job, listed, play, steps, world};

#[test]
fn too_little_is_refused_with_every_raw_shortfall_and_changes_nothing() {
    let mut economy = world(&base(r#""1 iron_ore", "2 copper_ore""#));
    let before = economy.hash();
    let error = economy.request(Request::of("4 circuit").to("out")).unwrap_err();
    assert_eq!(error.code(), ErrorCode::MissingItems);
    assert_eq!(error.to_string(), "cannot request 4 circuit: it lacks 4 copper_ore, 3 iron_ore");
    let Cause::Shortfall { item, wanted, available, missing, .. } = error.cause() else { panic!() };
    assert_eq!((item.as_str(), *wanted, *available), ("copper_ore", 6, 2));
    assert_eq!(listed(missing), ["4 copper_ore", "3 iron_ore"]);
    assert_eq!(economy.hash(), before);
}

#[test]
fn a_request_that_makes_no_sense_is_refused() {
    let mut economy = world(&base(""));
    let refusals = [
        (Request::of("gear"), ErrorCode::Invalid),
        (Request::of("0 gear").to("out"), ErrorCode::Invalid),
        (Request::of("gear").to("out").at("furnace"), ErrorCode::Invalid),
        (Request::of("gear").to("out").within(f64::NAN), ErrorCode::Invalid),
        (Request::of("gaer").to("out"), ErrorCode::UnknownItem),
        (Request::of("gear").to("uot"), ErrorCode::UnknownContainer),
        (Request::of("gear").to("a.cargo"), ErrorCode::WrongState),
        (Request::of("9007199254740991 gear").to("out").wait(), ErrorCode::LimitExceeded),
    ];
    for (request, code) in refusals {
        assert_eq!(economy.request(request.clone()).unwrap_err().code(), code, "{request:?}");
    }
}

#[test]
fn one_that_may_wait_is_blocked_until_the_items_appear_wherever_they_do() {
    play(
        &base(r#""1 iron_ore""#),
        r#"
        request items = "2 gear", to = "out", wait = true, job = "r"
        expect job = "r", state = "blocked", reason = "missing_items"
        add to = "store", items = "iron_ore"
        wait 0.1
        expect job = "r", state = "blocked", reason = "missing_items"
        spawn at = [5, -5], items = "2 iron_ore"
        wait 0.1
        expect job = "r", state = "running"
        wait 60
        expect container = "out", holds = "2 gear""#,
    );
}

#[test]
fn one_that_waits_takes_another_way_that_opens() {
    play(
        &base(""),
        r#"
        request items = "gear", to = "out", wait = true, job = "r"
        wait 5
        add to = "store", items = "2 iron"
        wait 30
        expect job = "r", state = "completed""#,
    );
}

#[test]
fn a_dry_run_gives_the_plan_without_starting_it() {
    let economy = world(&base(r#""2 iron_ore", "9 copper_ore""#));
    let plan = economy.plan_request(&Request::of("4 circuit").to("out")).unwrap();
    assert_eq!(steps(&plan), ["6 cable", "4 circuit", "6 copper", "4 iron"]);
    assert_eq!(listed(&plan.reserved), ["6 copper_ore", "2 iron_ore"]);
    assert_eq!((listed(&plan.missing), plan.seconds), (vec!["2 iron_ore".into()], 40.0));
    assert_eq!(plan.refusal.unwrap().code(), ErrorCode::MissingItems);
    let query = Query::from_json(r#"{"get": "request_plan", "items": "4 circuit", "to": "out"}"#);
    assert_eq!(economy.query(&query.unwrap()).unwrap()["missing"], json!({ "iron_ore": 2 }));
}

#[test]
fn its_view_lists_each_step_with_what_is_done_under_way_and_missing() {
    let economy = play(
        r#"actors.ann.containers.bag.holds = ["2 iron", "3 copper"]"#,
        "request actor = \"ann\", items = \"2 circuit\", job = \"r\"\nwait 1.5",
    );
    let view = economy.query(&Query::from_json(r#"{"get": "job", "job": "r"}"#).unwrap()).unwrap();
    assert_eq!(
        view["plan"]["steps"],
        json!([
            { "recipe": "cable", "times": 3, "done": 1, "under_way": 2, "missing": {}, "benches": [] },
            { "recipe": "circuit", "times": 2, "done": 0, "under_way": 0, "missing": { "cable": 4 }, "benches": [] },
        ])
    );
    assert_eq!(view["plan"]["reserved"], json!({ "cable": 2, "iron": 2 }));
    let parts = Vec::from_iter(economy.jobs().filter_map(|job| job.part_of()));
    assert_eq!(parts, [job(&economy, "r")]);
}

#[test]
fn it_runs_from_first_haul_to_last_with_rising_progress_and_tells_of_that() {
    let mut economy = world(&base(r#""4 iron_ore", "6 copper_ore""#));
    let id = economy.request(Request::of("4 circuit").to("out")).unwrap();
    let (mut progress, mut told) = (0.0, Vec::new());
    for _ in 0..600 {
        economy.advance(20);
        let now = economy.job(id).unwrap().progress();
        assert!(now >= progress);
        progress = now;
        for event in economy.drain_events().filter(|event| event.object() == Some(id.into())) {
            match event.kind() {
                EventKind::JobAccepted { recipe, count, .. } => {
                    told.push(format!("{count} {recipe}"))
                }
                EventKind::JobChanged { state, .. } => told.push(state.to_string()),
                EventKind::JobProgressed { done: 4, .. } => told.push("all".into()),
                _ => {}
            }
        }
    }
    assert_eq!(told, ["4 circuit", "running", "all", "completed"]);
    assert_eq!(
        steps(&economy.plan_of(id).unwrap()),
        ["6 cable", "4 circuit", "6 copper", "4 iron"]
    );
    economy.advance(600 * 60);
    assert_eq!(economy.plan_of(id).unwrap_err().code(), ErrorCode::StaleHandle);
}

#[test]
fn pausing_holds_its_crafts_and_keeps_its_reservations() {
    let mut economy = play(
        &base(r#""8 iron_ore""#),
        "request items = \"4 gear\", to = \"out\", job = \"r\"\nwait 8\npause job = \"r\"",
    );
    let id = job(&economy, "r");
    let progress = economy.job(id).unwrap().progress();
    economy.advance(6000);
    let view = economy.job(id).unwrap();
    assert!(progress > 0.0);
    assert_eq!((view.state(), view.progress()), (JobState::Paused, progress));
    assert!(economy.request(Request::of("iron").to("out")).is_err());
    let part = economy.jobs().find(|job| job.part_of().is_some()).unwrap().id();
    assert_eq!(economy.resume_job(part).unwrap_err().code(), ErrorCode::WrongState);
    economy.resume_job(id).unwrap();
    assert_eq!(economy.job(id).unwrap().state(), JobState::Running);
    economy.advance(6000);
    assert_eq!(count(&economy, "out", "gear"), 4);
}

#[test]
fn cancelling_at_any_moment_frees_everything_and_loses_nothing() {
    let mut economy = world(&base(r#""8 iron_ore""#));
    let id = economy.request(Request::of("4 gear").to("out")).unwrap();
    while economy.job(id).unwrap().state() == JobState::Running {
        let mut other = economy.clone();
        other.cancel_job(id).unwrap();
        other.audit().unwrap();
        let left = 4 - other.total("gear").unwrap();
        assert_eq!(other.total("iron_ore|iron").unwrap(), 2 * left);
        if left > 0 {
            let again = format!(r#"{{"do": "request", "items": "{left} gear", "to": "out"}}"#);
            other.execute(&Command::from_json(&again).unwrap()).unwrap();
            other.advance(6000);
            assert_eq!(other.total("gear").unwrap(), 4);
        }
        economy.advance(71);
    }
}

#[test]
fn it_is_queued_while_its_only_craft_waits_under_a_cap() {
    play(
        "crafting.cap = 1\nactors.ann.containers.bag.holds = \"4 iron\"",
        r#"
        craft actor = "ann", recipe = "gear"
        request actor = "ann", items = "gear", job = "r"
        expect job = "r", state = "queued"
        wait 1.5
        expect job = "r", state = "running", progress = 0.5"#,
    );
}

#[test]
fn a_request_that_waits_or_is_done_costs_nothing() {
    let mut economy = play(
        &base(r#""2 iron_ore""#),
        r#"
        request items = "gear", to = "out"
        request items = "circuit", to = "out", wait = true
        wait 700"#,
    );
    economy.advance(0);
    assert_eq!(economy.advance(1_000_000).work(), 0);
}

#[test]
fn a_loop_of_instant_crafts_is_spread_over_ticks() {
    let mut economy = world(
        r#"
        items.mould = {}
        recipes.cast = { inputs = ["mould", "iron_ore"], outputs = ["coal", "mould"] }
        actors.ann.containers.bag = { slots = 40, holds = ["mould", "600 iron_ore"] }"#,
    );
    let id = economy.request(Request::of("600 coal").by(economy.find("ann").unwrap())).unwrap();
    assert_eq!(economy.job(id).unwrap().done(), u64::from(haulcraft::limits::REQUEST_BURST));
    economy.advance(2);
    assert_eq!(economy.job(id).unwrap().state(), JobState::Completed);
}
