//! What a base plans from, and how it does the work.

use haulcraft::{Economy, EventKind, JobState, Request};

use super::{BASE, base, count, job, listed, play, steps, world};

/// The bench, the recipe and the count of each craft that starts within so many seconds.
fn crafts(economy: &mut Economy, seconds: u64) -> Vec<(String, String, u64)> {
    let mut started = Vec::new();
    for _ in 0..seconds {
        economy.advance(60);
        for event in Vec::from_iter(economy.drain_events()) {
            if let EventKind::JobAccepted { recipe, bench: Some(bench), count, .. } = event.kind() {
                started.push((economy.label(*bench).to_string(), recipe.to_string(), *count));
            }
        }
    }
    started
}

#[test]
fn it_asks_for_that_many_more_whatever_the_stock_of_the_goal() {
    play(
        &base(r#""4 iron_ore", "9 gear""#),
        r#"
        add to = "out", items = "5 gear"
        request items = "3 gear", to = "out", error = "missing_items"
        request items = "2 gear", to = "out", job = "r"
        wait 60
        expect job = "r", state = "completed", done = 2, progress = 1
        expect container = "out", holds = "7 gear"
        expect container = "store", holds = "9 gear""#,
    );
}

#[test]
fn the_goal_ends_up_in_its_container_whatever_the_role() {
    let stock = r#"
        containers.pile = { at = [1, 1], role = "match" }
        containers.mine = { at = [1, 2], role = "provider" }
        actors.ann = { at = [-2, 0], containers.bag = {} }"#;
    for to in ["out", "store", "pile", "mine", "ann.bag", "asm.output", "f1.input"] {
        let economy = play(
            &format!("{}{stock}", base(r#""4 iron_ore""#)),
            &format!(
                "request items = \"2 gear\", to = \"{to}\", job = \"r\"\nwait 90\nexpect job = \"r\", state = \"completed\""
            ),
        );
        assert_eq!(count(&economy, to, "gear"), 2, "{to}");
    }
}

#[test]
fn it_plans_only_from_what_robots_may_take_in_its_space_team_and_range() {
    let economy = world(&format!(
        r#"{BASE}
        containers.store = {{ at = [3, 0], role = "storage", holds = "1 iron_ore" }}
        containers.mine = {{ at = [0, 9], role = "provider", holds = "2 iron_ore" }}
        containers.keeps = {{ at = [1, 0], role = "storage", holds = "104 iron_ore", wants = "100 iron_ore" }}
        ground = {{ at = [0, -4], items = "8 iron_ore" }}
        containers.safe = {{ role = "private", holds = "16 iron_ore" }}
        containers.theirs = {{ role = "storage", team = "red", holds = "32 iron_ore" }}
        containers.below = {{ role = "storage", space = "cave", holds = "64 iron_ore" }}
        containers.far = {{ at = [90, 0], role = "storage", holds = "128 iron_ore" }}"#
    ));
    let request = Request::of("500 iron").to("out");
    assert_eq!(listed(&economy.plan_request(&request).unwrap().reserved), ["15 iron_ore"]);
    assert_eq!(
        listed(&economy.plan_request(&request.within(7.0)).unwrap().reserved),
        ["13 iron_ore"]
    );
}

#[test]
fn it_uses_no_recipe_that_lacks_a_bench_or_is_locked() {
    let recipes = r#"
        recipes.cast = { station = "foundry", inputs = "iron_ore", outputs = "9 gear" }
        recipes.stamp = { locked = true, inputs = "iron_ore", outputs = "5 gear" }
        recipes.buy = { cost = { gold = 1 }, outputs = "gear" }"#;
    let mut economy = world(&format!("{}{recipes}", base(r#""10 iron_ore""#)));
    let request = Request::of("5 gear").to("out");
    assert_eq!(steps(&economy.plan_request(&request).unwrap()), ["5 gear", "10 iron"]);
    let assembler: haulcraft::BenchId = economy.find("asm").unwrap();
    economy.learn(assembler, "stamp").unwrap();
    let plan = economy.plan_request(&request).unwrap();
    assert_eq!(
        (steps(&plan), &plan.steps[0].benches[..]),
        (vec!["1 stamp".into()], &[assembler][..])
    );
}

#[test]
fn a_refusal_says_why_an_item_cannot_be_made() {
    let mut economy = world("containers.out = {}\nbenches.asm.kind = \"assembler\"");
    assert_eq!(
        economy.request(Request::of("gear").to("out")).unwrap_err().to_string(),
        "cannot request gear: it lacks 2 iron; iron cannot be made: no bench there has the station furnace"
    );
}

#[test]
fn a_recipe_without_a_station_runs_at_any_bench_that_can_hold_a_unit() {
    let economy = world(&base(r#""9 iron", "9 copper""#));
    let plan = economy.plan_request(&Request::of("2 circuit").to("out")).unwrap();
    let benches =
        |step: usize| Vec::from_iter(plan.steps[step].benches.iter().map(|id| economy.label(*id)));
    assert_eq!(benches(0), ["asm", "f1", "f2"]);
    assert_eq!(benches(1), ["asm"]);
}

#[test]
fn a_step_is_shared_and_starts_as_soon_as_its_inputs_exist() {
    let mut economy = world(&base(r#""20 iron_ore""#));
    economy.request(Request::of("10 gear").to("out")).unwrap();
    let started = crafts(&mut economy, 200);
    let smelted = |bench: &str| -> u64 {
        started
            .iter()
            .filter(|craft| craft.0 == bench && craft.1 == "iron")
            .map(|craft| craft.2)
            .sum()
    };
    assert!(smelted("f1") >= 7 && smelted("f2") >= 7, "{started:?}");
    let first_gear = started.iter().position(|craft| craft.1 == "gear").unwrap();
    assert!(first_gear < started.iter().rposition(|craft| craft.1 == "iron").unwrap());
    assert_eq!(count(&economy, "out", "gear"), 10);
}

#[test]
fn it_takes_turns_with_a_stock_order_at_an_input_of_one_slot() {
    let mut economy = play(
        r#"
        robots.a = {}
        benches.f = { kind = "furnace", at = [2, 2] }
        containers.out = { at = [0, -3], role = "private" }
        containers.sink = { at = [1, -3], role = "private", wants = "500 copper" }
        containers.store = { at = [3, 0], role = "storage", holds = ["6 iron_ore", "200 copper_ore"] }"#,
        r#"
        keep bench = "f", recipe = "copper", repeat = true, supply = 5
        wait 20
        request items = "6 iron", to = "out", job = "r""#,
    );
    economy.drain_events().for_each(drop);
    let order: String = crafts(&mut economy, 300).iter().map(|craft| &craft.1[..1]).collect();
    let shared = order.trim_end_matches('c');
    assert!(!shared.contains("iii") && !shared.contains("cccc"), "{order}");
    assert_eq!(count(&economy, "out", "iron"), 6);
    assert!(order.ends_with("cccc"), "{order}");
}

#[test]
fn a_bench_that_works_for_it_is_served() {
    play(
        r#"
        robots.a = {}
        benches.f = { kind = "furnace", at = [2, 2], fuel = { wants = "1 coal" } }
        containers.out = { at = [0, -3], role = "private" }
        containers.store = { at = [3, 0], role = "storage", holds = ["2 iron_ore", "coal"] }"#,
        r#"
        add to = "f.input", items = "7 cable"
        add to = "f.output", items = "3 gear"
        request items = "2 iron", to = "out", job = "r"
        wait 60
        expect job = "r", state = "completed"
        expect container = "store", holds = ["7 cable", "3 gear"]"#,
    );
}

#[test]
fn an_input_shows_what_a_request_is_bringing_among_its_wants() {
    let economy = play(&base(r#""1 iron_ore""#), r#"request items = "iron", to = "out""#);
    let input = economy.container(economy.find("f1.input").unwrap()).unwrap();
    let ore = economy.content().item("iron_ore").unwrap().id();
    assert_eq!(
        Vec::from_iter(input.wants().iter().map(|it| (it.items()[0], it.count()))),
        [(ore, 1)]
    );
}

#[test]
fn an_intermediate_that_blocks_an_output_goes_to_storage_else_the_ground_still_reserved() {
    for role in ["storage", "provider"] {
        let mut economy = world(&format!(
            r#"
            robots.a = {{}}
            benches.only = {{ kind = "furnace", at = [2, 2], input = {{ slots = 2 }} }}
            containers.out = {{ at = [0, -3], role = "private" }}
            containers.greedy = {{ at = [1, 2], role = "private", priority = 9, wants = ["99 iron", "99 copper", "99 cable"] }}
            containers.store = {{ at = [3, 0], role = "{role}", holds = ["2 iron_ore", "3 copper_ore"] }}"#
        ));
        economy.request(Request::of("2 circuit").to("out").named("r")).unwrap();
        let (mut was_stored, mut was_lying) = (false, false);
        for _ in 0..1200 {
            economy.advance(10);
            was_stored |=
                ["iron", "copper", "cable"].iter().any(|it| count(&economy, "store", it) > 0);
            was_lying |= economy.ground().next().is_some();
        }
        assert_eq!((was_stored, was_lying), (role == "storage", role == "provider"));
        assert_eq!(economy.job(job(&economy, "r")).unwrap().state(), JobState::Completed);
        assert_eq!(count(&economy, "out", "circuit"), 2);
    }
}

#[test]
fn a_full_container_blocks_it_until_there_is_room() {
    play(
        &format!(
            "{}containers.small = {{ slots = 1, role = \"private\", holds = \"coal\" }}",
            base(r#""4 iron_ore""#)
        ),
        r#"
        request items = "2 gear", to = "small", job = "r"
        wait 60
        expect job = "r", state = "blocked", reason = "no_space"
        remove from = "small", items = "coal"
        wait 20
        expect job = "r", state = "completed""#,
    );
}

#[test]
fn it_is_blocked_while_no_robot_can_work_or_no_bench_can_run() {
    play(
        &base(r#""2 iron_ore""#),
        r#"
        configure robot = "a", enabled = false
        configure robot = "b", enabled = false
        request items = "2 iron", to = "out", job = "r"
        expect job = "r", state = "blocked", reason = "out_of_reach"
        configure bench = "f1", speed = 0
        configure bench = "f2", speed = 0
        configure robot = "a", enabled = true
        wait 30
        expect job = "r", state = "blocked", reason = "no_power"
        configure bench = "f2", speed = 1
        wait 40
        expect job = "r", state = "completed""#,
    );
}

#[test]
fn benches_may_share_one_chest_for_input_output_and_delivery() {
    play(
        r#"
        containers.chest = { role = "storage", holds = ["4 iron_ore", "6 copper_ore"] }
        benches.f = { station = "furnace", input = "chest", output = "chest" }
        benches.g = { station = "furnace", input = "chest", output = "chest" }"#,
        r#"
        request items = "4 circuit", to = "chest", job = "r"
        wait 30
        expect job = "r", state = "completed"
        expect container = "chest", holds = "4 circuit""#,
    );
}

#[test]
fn a_lone_colonist_hauls_for_it_and_staffs_its_benches() {
    play(
        r#"
        robots.ada = {}
        benches.f = { kind = "furnace", at = [2, 2], staffed = true, output = { slots = 1, role = "outlet" } }
        containers.out = { at = [0, -3], role = "private" }
        containers.store = { at = [3, 0], role = "storage", holds = "4 iron_ore" }"#,
        r#"
        request items = "2 gear", to = "out", job = "r"
        wait 20
        expect job = "r", state = "blocked", reason = "no_worker"
        configure robot = "ada", works = "furnace"
        wait 0.1
        expect job = "r", state = "running"
        wait 90
        expect container = "out", holds = "2 gear""#,
    );
}

#[test]
fn several_goals_and_tags_are_met_even_where_one_is_part_of_another() {
    play(
        &base(r#""5 iron_ore""#),
        r#"
        request items = ["2 gear", "1 iron|copper"], to = "out", job = "r"
        wait 90
        expect job = "r", state = "completed", done = 3
        expect container = "out", holds = ["2 gear", "1 iron"]"#,
    );
}
