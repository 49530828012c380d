use haulcraft::scenario::{Options, Scenario};

use super::play;

const BOT: &str = r#"robots.bot = { kind = "hauler" }"#;

fn with_bot(world: &str) -> String {
    format!("{BOT}\n{world}")
}

#[test]
fn a_want_beats_a_holder_beats_any_storage() {
    let world = r#"
        containers.spare = { at = [1, 0], role = "storage" }
        containers.pile = { at = [2, 0], slots = 1, holds = "15 log" }
        containers.site = { at = [9, 0], role = "private", wants = "4 log" }
        ground = { at = [5, 0], items = "20 log" }"#;
    play(
        &with_bot(world),
        r#"
        wait 5
        expect container = "site", holds = "4 log"
        wait 30
        expect container = "site", holds = "4 log"
        expect container = "pile", holds = "20 log"
        expect container = "spare", holds = "11 log""#,
    );
}

#[test]
fn of_equal_destinations_the_nearest_to_home_wins_and_then_the_oldest() {
    let world = r#"
        containers.a_far = { at = [9, 0], role = "storage" }
        containers.b_near = { at = [0, 2], role = "storage" }
        containers.c_near = { at = [2, 0], role = "storage" }
        ground = { at = [10, 0], items = "log" }"#;
    play(&with_bot(world), "wait 20\nexpect container = \"b_near\", holds = \"log\"");
}

#[test]
fn providers_private_and_actors_containers_are_filled_only_for_their_wants() {
    let world = r#"
        containers.mine = { role = "provider", holds = "log" }
        containers.safe = { role = "private", holds = "log" }
        containers.beyond = { at = [15.1, 0], role = "storage" }
        actors.ada.containers.bag = { role = "storage", holds = "log" }
        ground = { at = [3, 0], items = "5 log" }"#;
    play(
        &with_bot(world),
        r#"
        wait 20
        expect robot = "bot", distance = 0
        configure container = "ada.bag", wants = "3 log"
        wait 20
        expect container = "ada.bag", holds = "3 log"
        expect ground = "3 log""#,
    );
}

#[test]
fn wants_are_filled_from_providers_before_nearer_storage() {
    let world = r#"
        containers.store = { at = [1, 0], role = "storage", holds = "9 log" }
        containers.mine = { at = [9, 0], role = "provider", holds = "4 stick" }
        containers.pile = { holds = "9 log" }
        containers.site = { at = [0, 5], role = "private", wants = "6 #wood" }"#;
    play(
        &with_bot(world),
        r#"
        wait 60
        expect container = "site", holds = ["4 stick", "2 log"]
        expect container = "store", holds = "7 log"
        expect container = "pile", holds = "9 log""#,
    );
}

#[test]
fn only_what_a_container_holds_beyond_its_own_wants_is_taken() {
    let world = r#"
        containers.left = { at = [-5, 0], role = "storage", wants = "10 log", holds = "13 log" }
        containers.right = { at = [5, 0], wants = "10 log", priority = 9 }"#;
    play(
        &with_bot(world),
        r#"
        wait 60
        expect container = "left", holds = "10 log"
        expect container = "right", holds = "3 log"
        expect robot = "bot", deliveries = 1"#,
    );
}

#[test]
fn the_higher_priority_gets_scarce_supply_however_long_both_have_waited() {
    let world = r#"
        containers.mine = { role = "provider" }
        containers.low = { at = [1, 0], wants = "40 log" }
        containers.high = { at = [9, 0], wants = "40 log", priority = 1 }"#;
    play(
        &with_bot(world),
        r#"
        wait 100
        add to = "mine", items = "40 log"
        wait 60
        expect container = "high", holds = "40 log""#,
    );
}

#[test]
fn the_floor_goes_before_wants_until_a_want_has_waited_too_long() {
    let world = r#"
        containers.heap = { role = "storage", accepts = "stone", slots = 99 }
        containers.mine = { at = [1, 0], role = "provider" }
        containers.site = { at = [2, 0], role = "private", wants = "log" }"#;
    let rain = "spawn at = [5, 0], items = \"20 stone\"\nwait 3\n";
    let steps = format!(
        "spawn at = [5, 0], items = \"40 stone\"\nadd to = \"mine\", items = \"log\"\n{}expect container = \"site\", holds = []\n{}expect container = \"site\", holds = \"log\"",
        rain.repeat(9),
        rain.repeat(4),
    );
    play(&with_bot(world), &steps);
}

#[test]
fn a_low_priority_is_served_in_the_end_while_a_high_one_never_has_enough() {
    let world = r#"
        containers.mine = { role = "provider", slots = 99, holds = "1900 log" }
        containers.low = { at = [9, 0], wants = "log" }
        containers.high = { at = [1, 0], slots = 99, wants = "1900 log", priority = 1 }"#;
    play(
        &with_bot(world),
        r#"
        wait 29
        expect container = "low", holds = []
        wait 10
        expect container = "low", holds = "log""#,
    );
}

#[test]
fn a_far_stack_is_cleared_in_the_end_while_nearer_ones_keep_falling() {
    let world = r#"
        containers.chest = { role = "storage", slots = 99 }
        ground = [{ at = [1, 0], items = "40 log" }, { at = [14, 0], items = "stone" }]"#;
    let rain = "spawn at = [1, 0], items = \"20 log\"\nwait 2\n";
    let steps = format!(
        "{}expect robot = \"bot\", distance = {{ max = 30 }}\n{}",
        rain.repeat(14),
        rain.repeat(7)
    );
    let economy = play(&with_bot(world), &steps);
    assert_eq!(economy.container(economy.find("chest").unwrap()).unwrap().count("stone"), Ok(1));
}

#[test]
fn stacks_that_lay_long_with_nowhere_to_go_are_still_taken_nearest_first() {
    play(
        &with_bot(r#"ground = { at = [10, 0], items = "stone" }"#),
        r#"
        wait 50
        spawn at = [0, 5], items = "log"
        wait 50
        create container = "chest", role = "storage"
        wait 4
        expect container = "chest", holds = "log""#,
    );
}

#[test]
fn several_cargo_slots_carry_one_item_in_all_its_forms() {
    let world = r#"
        robots.bot = { kind = "hauler", slots = 3 }
        containers.chest = { role = "storage" }
        ground = [
          { at = [2, 0], items = [{ item = "sword", durability = 5 }, "log"] },
          { at = [4, 0], items = "3 sword" },
        ]"#;
    play(
        world,
        r#"
        wait 6
        expect container = "chest", holds = "3 sword"
        expect robot = "bot", deliveries = 1"#,
    );
}

#[test]
fn loads_on_the_way_count_against_slots_and_weight() {
    let world = r#"
        robots = { a = { kind = "hauler" }, b = { kind = "hauler" }, c = { kind = "hauler" } }
        containers.chest = { role = "storage", slots = 2, max_weight = 15 }
        ground = [{ at = [2, 0], items = "9 stone" }, { at = [3, 0], items = "log" }, { at = [4, 0], items = "stick" }]"#;
    play(
        world,
        r#"
        wait 30
        expect container = "chest", holds = ["3 stone", "log"]
        expect robot = "c", distance = 0"#,
    );
}

#[test]
fn a_robot_whose_room_is_filled_turns_to_another_chest_at_once() {
    let world = r#"
        containers.near = { role = "storage", slots = 1 }
        containers.far = { at = [12, 0], role = "storage" }
        ground = { at = [10, 0], items = "log" }"#;
    play(
        &with_bot(world),
        r#"
        wait 4
        add to = "near", items = "stone"
        wait 2.4
        expect container = "far", holds = "log""#,
    );
}

#[test]
fn a_want_that_the_player_fills_or_a_supply_that_they_take_ends_the_errand() {
    let world = r#"
        containers.mine = { at = [10, 0], role = "provider", holds = "5 log" }
        containers.site = { role = "private", wants = "5 log" }"#;
    for upset in [
        r#"add to = "site", items = "5 log""#,
        r#"remove from = "mine", items = "5 log""#,
        r#"destroy container = "site""#,
    ] {
        play(
            &with_bot(world),
            &format!(
                "wait 1\n{upset}\nwait 20\nexpect robot = \"bot\", deliveries = 0, distance = 10"
            ),
        );
    }
}

#[test]
fn a_claim_is_freed_however_the_errand_ends() {
    let world = r#"
        robots = { a = { kind = "pet", at = [5, 0] }, b = { kind = "hauler" } }
        containers.chest = { role = "storage", slots = 1 }
        ground = { at = [15, 0], items = "20 log" }"#;
    let endings = [
        r#"destroy robot = "a""#,
        r#"lift robot = "a""#,
        r#"teleport robot = "a", to = [99, 0]"#,
        r#"drown robot = "a", to = [0, 0]"#,
        r#"configure robot = "a", enabled = false"#,
        r#"configure robot = "a", fuel = 0"#,
        r#"configure robot = "a", radius = 1"#,
    ];
    for ending in endings {
        play(world, &format!("wait 1\n{ending}\nwait 8\nexpect robot = \"b\", deliveries = 1"));
    }
}

#[test]
fn a_forbidden_stack_is_left_until_it_is_allowed() {
    let world = r#"
        containers.chest = { role = "storage" }
        ground = { at = [10, 0], items = ["log", "relic"] }"#;
    play(
        &with_bot(world),
        r#"
        wait 1
        forbid at = [10, 0]
        wait 20
        expect robot = "bot", deliveries = 0, distance = 10
        forbid at = [10, 0], forbidden = false
        wait 20
        expect ground = "relic""#,
    );
}

#[test]
fn robots_keep_to_their_team_and_their_space() {
    let world = r#"
        robots.bot = { kind = "hauler", team = "red" }
        containers.blue = { role = "storage", team = "blue" }
        containers.cave = { role = "storage", space = "cave" }
        containers.free = { at = [3, 0], role = "storage" }
        ground = [{ items = "log" }, { items = "stone", team = "blue" }, { items = "stick", space = "cave" }]"#;
    play(
        world,
        r#"
        wait 30
        expect container = "free", holds = "log"
        expect ground = ["stone", "stick"]"#,
    );
}

#[test]
fn cargo_that_spoils_into_something_unwanted_is_put_down_where_the_robot_is() {
    let world = r#"
        containers.tank = { role = "storage", accepts = "fish" }
        ground = { at = [7.5, 0], items = "fish" }"#;
    let economy = play(&with_bot(world), "wait 20\nexpect ground = \"bones\"");
    assert_eq!(economy.ground().next().unwrap().at(), super::at(5, 0));
}

#[test]
fn a_pouch_is_hauled_with_what_is_in_it() {
    let world = r#"
        containers.chest = { role = "storage" }
        containers.shelf = { at = [5, 0], role = "private", holds = "pouch" }"#;
    play(
        &with_bot(world),
        r#"
        add to = "shelf/0", items = "3 stone"
        destroy container = "shelf"
        wait 10
        expect container = "chest/0", holds = "3 stone""#,
    );
}

#[test]
fn the_chain_example_makes_in_a_day_what_arithmetic_predicts() {
    let scenario = Scenario::from_toml(include_str!("../../../../examples/chain.toml")).unwrap();
    let mut run = scenario.start(Options::new()).unwrap();
    run.finish(|_, _| {});
    assert!(run.is_ok(), "{:?}", run.results().last());
    let economy = run.economy();
    assert_eq!(economy.now(), 86_400 * 60);
    // The assembler, at 60 s a unit, is the slowest stage, and starts within the first minute.
    assert_eq!(economy.total("engine"), Ok(86_400 / 60 - 1));
}
