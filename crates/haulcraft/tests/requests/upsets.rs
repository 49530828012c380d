//! A plan that no longer holds.

use haulcraft::command::Command;
use haulcraft::{Container, JobState, Request, Role};

use super::{base, count, play, world};

#[test]
fn what_a_player_takes_is_made_again_from_what_is_left() {
    play(
        r#"actors.ann.containers.bag.holds = ["2 iron", "4 copper"]"#,
        r#"
        request actor = "ann", items = "2 circuit", job = "r"
        wait 1.5
        remove from = "ann.bag", items = "2 cable"
        wait 4.5
        expect job = "r", state = "completed"
        expect container = "ann.bag", holds = "2 circuit""#,
    );
}

#[test]
fn it_is_blocked_if_it_cannot_plan_again_and_goes_on_when_it_can() {
    play(
        &base(r#""8 iron_ore""#),
        r#"
        request items = "4 gear", to = "out", job = "r"
        remove from = "store", items = "iron_ore"
        wait 60
        expect job = "r", state = "blocked", reason = "missing_items"
        add to = "store", items = "iron"
        wait 90
        expect container = "out", holds = "4 gear""#,
    );
}

#[test]
fn whenever_a_bench_a_store_or_a_robot_goes_it_finishes_with_what_fell() {
    let upsets = [
        r#"{"do": "destroy", "bench": "f1"}"#,
        r#"{"do": "destroy", "bench": "asm"}"#,
        r#"{"do": "destroy", "container": "store"}"#,
        r#"{"do": "destroy", "robot": "a"}"#,
        r#"{"do": "teleport", "robot": "b", "to": [-3, 3]}"#,
        r#"{"do": "configure", "bench": "f2", "speed": 0}"#,
        r#"{"do": "configure", "bench": "f1", "station": "loom"}"#,
    ];
    let mut economy = world(&base(r#""8 iron_ore""#));
    let id = economy.request(Request::of("4 gear").to("out")).unwrap();
    while economy.job(id).unwrap().state() == JobState::Running {
        for upset in upsets {
            let mut other = economy.clone();
            other.execute(&Command::from_json(upset).unwrap()).unwrap();
            other.advance(12_000);
            other.audit().unwrap();
            let job = other.job(id).unwrap();
            assert_eq!(
                count(&other, "out", "gear"),
                4,
                "{upset} at {}: {:?}",
                economy.now(),
                job.error()
            );
        }
        economy.advance(83);
    }
}

#[test]
fn without_its_last_bench_or_recipe_it_waits_for_another() {
    play(
        &format!(
            "{}items.chip = {{}}\nrecipes.chip = {{ locked = true, seconds = 1, inputs = \"gear\", outputs = \"chip\" }}",
            base(r#""2 iron_ore""#)
        ),
        r#"
        learn of = { bench = "asm" }, recipe = "chip"
        request items = "chip", to = "out", job = "r"
        unlearn of = { bench = "asm" }, recipe = "chip"
        wait 60
        expect job = "r", state = "blocked", reason = "missing_items"
        learn of = { bench = "f1" }, recipe = "chip"
        wait 60
        expect container = "out", holds = "chip""#,
    );
}

#[test]
fn what_spoils_is_replaced() {
    play(
        &format!(
            "{}items.fish = {{ spoils = {{ seconds = 20 }} }}\nitems.stew = {{}}\nrecipes.stew = {{ seconds = 1, inputs = \"fish\", outputs = \"stew\" }}",
            base(r#""fish""#)
        ),
        r#"
        request items = "stew", to = "out", job = "r"
        pause job = "r"
        wait 30
        resume job = "r"
        expect job = "r", state = "blocked", reason = "missing_items"
        add to = "store", items = "fish"
        wait 30
        expect container = "out", holds = "stew""#,
    );
}

#[test]
fn it_fails_without_its_container_and_is_cancelled_with_its_actor() {
    play(
        &format!("{}actors.ann.containers.bag.holds = \"4 iron\"", base(r#""2 iron_ore""#)),
        r#"
        request items = "gear", to = "out", job = "base"
        request items = "2 gear", actor = "ann", job = "hands"
        wait 0.5
        destroy container = "out"
        destroy actor = "ann"
        wait 0.1
        expect job = "base", state = "failed", reason = "stale_handle"
        expect job = "hands", state = "cancelled"
        request items = "3 gear", to = "store", job = "again"
        wait 90
        expect job = "again", state = "completed""#,
    );
}

#[test]
fn nothing_is_thrown_out_of_an_actors_container_for_a_magnet_to_pull_back() {
    crate::play(
        r#"
        robots.a = {}
        actors.ann = { magnet = 3, containers.pack = { slots = 1, role = "provider", holds = "coal" } }
        benches.asm = { station = "assembler", input = "ann.pack", output = {} }
        containers.out.role = "private"
        containers.depot = { role = "provider", holds = "2 iron" }
        "#,
        r#"request items = "gear", to = "out", job = "r"
           wait 60
           expect job = "r", state = "blocked", reason = "no_space"
           remove from = "ann.pack", items = "coal"
           wait 60
           expect job = "r", state = "completed""#,
    );
}

#[test]
fn a_request_is_blocked_while_its_only_robot_is_walled_in_away_from_home() {
    let economy = play(
        r#"
        robots.a = { at = [0, 0], speed = 2, pickup_seconds = 1 }
        benches.asm = { kind = "assembler", at = [1, 0] }
        containers.out = { at = [0, 0], role = "private" }
        containers.store = { at = [2, 0], role = "storage", holds = "2 iron" }"#,
        r#"spawn items = "coal", at = [4, 0]
           wait 2
           set_map rows = ["...@."]
           request items = "gear", to = "out", job = "r"
           wait 9
           expect job = "r", state = "blocked", reason = "out_of_reach"
           set_map rows = ["....."]
           wait 30
           expect job = "r", state = "completed""#,
    );
    assert_eq!(super::count(&economy, "out", "gear"), 1);
}

#[test]
fn what_an_output_wants_is_not_carried_out_and_in_again() {
    let economy = play(
        r#"
        robots.a = {}
        benches.asm = { input = {}, output = { slots = 1, wants = "coal", holds = "coal" } }
        containers.out.role = "private"
        containers.store = { at = [2, 0], role = "storage", holds = "2 iron" }"#,
        r#"request items = "gear", to = "out", job = "r"
           wait 20
           expect job = "r", state = "blocked", reason = "no_space"
           expect robot = "a", status = "idle""#,
    );
    assert_eq!(economy.robots().map(|robot| robot.deliveries()).sum::<u64>(), 1);
}

#[test]
fn items_in_a_bench_that_has_left_for_another_space_are_given_up() {
    play(
        r#"
        robots.a = {}
        benches.asm = { kind = "assembler", at = [1, 0] }
        containers.out.role = "private"
        containers.near = { role = "storage", holds = "iron" }
        containers.far = { at = [9, 0], role = "storage", holds = "iron" }"#,
        r#"request items = "gear", to = "out", job = "r"
           wait 1
           expect container = "asm.input", holds = "iron"
           destroy robot = "a"
           configure bench = "asm", at = [1, 0], space = "cave"
           wait 5
           expect job = "r", state = "blocked""#,
    );
}

#[test]
fn a_bench_whose_link_is_broken_costs_a_review_no_look_at_other_names() {
    let allocations = |chests: u32| {
        let mut economy = world(&format!(
            "{}containers.bin = {{}}\nbenches.odd = {{ input = \"bin\", output = \"bin\" }}",
            base("")
        ));
        let run = |economy: &mut haulcraft::Economy, command: &str| {
            economy.execute(&Command::from_json(command).unwrap()).unwrap();
        };
        run(&mut economy, r#"{"do": "destroy", "container": "bin"}"#);
        for chest in 0..chests {
            let name = format!("chest{chest}");
            economy.spawn_container(Container::named(name).role(Role::Private)).unwrap();
        }
        let id = economy.request(Request::of("gear").to("out").wait()).unwrap();
        economy.advance(600);
        let counted = allocation_counter::measure(|| {
            run(&mut economy, r#"{"do": "configure", "bench": "f1", "speed": 2}"#);
            economy.advance(600);
        });
        assert_eq!(economy.job(id).unwrap().state(), JobState::Blocked);
        counted.count_total
    };
    assert_eq!(allocations(0), allocations(500));
}

#[test]
fn a_waiting_request_finds_the_way_that_a_new_station_opens_with_the_same_stock() {
    let forge = r#"recipes.cast = { station = "forge", seconds = 1, inputs = "copper_ore", outputs = "gear" }"#;
    play(
        &format!("{}{forge}", base(r#""copper_ore""#)),
        r#"
        request items = "gear", to = "out", wait = true, job = "r"
        configure bench = "f1", speed = 2
        wait 5
        configure bench = "f1", speed = 3
        wait 5
        expect job = "r", state = "blocked", reason = "missing_items"
        configure bench = "f2", station = "forge"
        wait 30
        expect container = "out", holds = "gear""#,
    );
}

#[test]
fn it_is_blocked_once_its_craft_is_stuck_in_the_queue_of_a_bench_that_it_has_given_up() {
    play(
        r#"recipes.slow = { seconds = 60, outputs = "cable" }
        robots.a = {}
        benches.asm = { at = [2, 2], input = {}, output = {} }
        containers.out = { at = [0, -3], role = "private" }
        containers.store = { at = [3, 0], role = "storage", holds = "2 iron" }"#,
        r#"
        request items = "gear", to = "out", job = "r"
        craft bench = "asm", recipe = "slow"
        wait 30
        configure container = "asm.output", accepts = "coal"
        wait 60
        expect job = "r", state = "blocked", reason = "not_accepted""#,
    );
}
