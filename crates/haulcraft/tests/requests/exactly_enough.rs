//! Exactly enough is enough, in a base and by hand.

use super::{BASE, play};

/// The stock makes the goal, both ways.
fn is_enough(content: &str, stock: &str, goal: &str) {
    let roomy = "benches.shop = { at = [5, 5], input = { slots = 4 }, output = { slots = 3 } }";
    let places = [
        (
            format!(
                "{BASE}{roomy}\ncontainers.store = {{ at = [3, 0], role = \"storage\", holds = [{stock}] }}"
            ),
            "to = \"out\"",
        ),
        (format!("actors.ann.containers.bag.holds = [{stock}]"), "actor = \"ann\""),
    ];
    for (world, by) in places {
        let steps = format!(
            "request items = \"{goal}\", {by}, job = \"r\"\nwait 300\nexpect job = \"r\", state = \"completed\""
        );
        play(&format!("{world}\n{content}"), &steps);
    }
}

#[test]
fn a_tag_does_not_take_what_another_step_needs() {
    let content = r##"
        items.ash = { tags = "plank" }
        items.oak = { tags = "plank" }
        items.yew = { tags = "plank" }
        items.stick = {}
        items.bow = {}
        recipes.stick = { seconds = 1, inputs = "2 #plank", outputs = "stick" }
        recipes.bow = { seconds = 1, inputs = ["2 stick", "ash", "yew"], outputs = "bow" }"##;
    is_enough(content, r#""2 ash", "8 oak", "2 yew""#, "2 bow");
}

#[test]
fn a_catalyst_is_used_again_and_used_up_last() {
    let content = r#"
        items.mould = {}
        items.bell = {}
        items.tower = {}
        items.scrap = {}
        recipes.bell = { seconds = 1, inputs = ["mould", "copper"], outputs = ["bell", "mould"] }
        recipes.scrap = { seconds = 1, inputs = "mould", outputs = "scrap" }
        recipes.tower = { seconds = 1, inputs = ["3 bell", "scrap"], outputs = "tower" }"#;
    is_enough(content, r#""mould", "3 copper""#, "tower");
}

#[test]
fn a_remainder_is_filled_again() {
    let content = r#"
        items.pail = { stack = 1 }
        items.milk = { stack = 1, remainder = "pail" }
        items.hay = {}
        items.cheese = {}
        recipes.milk = { seconds = 1, inputs = ["pail", "hay"], outputs = "milk" }
        recipes.cheese = { seconds = 1, inputs = "milk", outputs = "cheese" }"#;
    is_enough(content, r#""pail", "4 hay""#, "4 cheese");
}

#[test]
fn by_products_are_used_where_they_are_needed_and_are_in_nobodys_way() {
    let content = r#"
        items.oil = {}
        items.tar = {}
        items.gas = {}
        items.slag = { stack = 1 }
        items.road = {}
        recipes.refine = { seconds = 1, inputs = "oil", outputs = ["gas", "tar", "slag"] }
        recipes.crack = { seconds = 1, inputs = "tar", outputs = "gas" }
        recipes.road = { seconds = 1, inputs = "4 gas", outputs = "road" }"#;
    is_enough(content, r#""6 oil""#, "3 road");
}

#[test]
fn tools_are_worn_out_and_replaced() {
    let content = r#"
        items.saw = { durability = 3 }
        items.board = {}
        recipes.saw = { seconds = 1, inputs = "iron", outputs = "saw" }
        recipes.board = { seconds = 1, inputs = "coal", tools = { item = "saw", wear = 1 }, outputs = "board" }"#;
    is_enough(content, r#"{ item = "saw", durability = 2 }, "2 iron", "8 coal""#, "8 board");
}

#[test]
fn stock_of_the_goal_serves_as_a_seed_and_is_left_over() {
    let content = r#"
        items.seed = {}
        recipes.sow = { seconds = 1, inputs = ["seed", "coal"], outputs = "2 seed" }"#;
    is_enough(content, r#""seed", "5 coal""#, "5 seed");
}

#[test]
fn fractions_of_an_output_are_not_lost_between_benches() {
    let content = r#"modifiers = [{ recipe = "gear", output = 1.5 }]"#;
    is_enough(content, r#""12 iron""#, "9 gear");
}

#[test]
fn a_line_that_asks_for_data_gets_just_that() {
    let content = r#"
        items.gem = {}
        items.ring = {}
        items.dust = {}
        recipes.dust = { seconds = 1, inputs = "gem", outputs = "dust" }
        recipes.ring = { seconds = 1, inputs = ["dust", { item = "gem", data = { cut = true } }], outputs = "ring" }"#;
    is_enough(content, r#"{ item = "2 gem", data = { cut = true } }, "2 gem""#, "2 ring");
}

#[test]
fn a_tag_is_filled_with_what_the_input_can_hold() {
    play(
        r##"
        items.ash = { tags = "plank", stack = 1 }
        items.oak = { tags = "plank" }
        recipes.char = { station = "furnace", inputs = "2 #plank", outputs = "coal" }
        robots.a = {}
        benches.f.kind = "furnace"
        containers.out.role = "private"
        containers.store = { role = "storage", holds = ["4 ash", "4 oak"] }"##,
        "request items = \"2 coal\", to = \"out\"\nwait 60\nexpect container = \"out\", holds = \"2 coal\"",
    );
}

#[test]
fn a_unit_is_not_mixed_where_no_input_could_hold_the_mix() {
    play(
        r##"
        items.ash = { tags = "plank" }
        items.oak = { tags = "plank" }
        recipes.char = { station = "furnace", inputs = "2 #plank", outputs = "coal" }
        robots.a = {}
        benches.f.kind = "furnace"
        containers.out.role = "private"
        containers.store = { role = "storage", holds = ["3 ash", "4 oak"] }"##,
        "request items = \"3 coal\", to = \"out\"\nwait 60\nexpect container = \"out\", holds = \"3 coal\"",
    );
}

/// A furnace of one slot, which chars three planks at a time.
fn charring(more: &str, stock: &str) -> String {
    format!(
        r##"
        items.ash = {{ tags = "plank" }}
        items.oak = {{ tags = "plank" }}
        recipes.char = {{ station = "furnace", inputs = "3 #plank", outputs = "coal" }}
        robots.a = {{}}
        benches.f.kind = "furnace"
        containers.out.role = "private"
        containers.store = {{ role = "storage", holds = [{stock}] }}
        {more}"##
    )
}

#[test]
fn a_marked_item_is_left_out_of_a_unit_that_must_be_one_stack() {
    play(
        &charring("", r#""2 ash", { item = "ash", data = { mark = 1 } }, "3 oak""#),
        "request items = \"coal\", to = \"out\"\nwait 60\nexpect container = \"out\", holds = \"coal\"",
    );
}

#[test]
fn items_that_no_input_could_hold_together_are_too_few() {
    play(
        &charring("", r#""2 ash", { item = "ash", data = { mark = 1 } }"#),
        r#"request items = "coal", to = "out", error = "missing_items""#,
    );
}

#[test]
fn each_unit_is_of_one_kind_where_it_must_be() {
    let near = r#"containers.near = { role = "storage", holds = ["ash", { item = "2 ash", data = { mark = 1 } }] }
        containers.far = { at = [5, 0], role = "storage", holds = ["2 ash", { item = "ash", data = { mark = 1 } }] }"#;
    play(
        &charring(near, ""),
        "request items = \"2 coal\", to = \"out\"\nwait 90\nexpect container = \"out\", holds = \"2 coal\"",
    );
}

#[test]
fn odd_items_go_to_the_bench_that_has_room_for_them() {
    let shop = r#"recipes.frame = { station = "shop", inputs = "3 ash", outputs = "gear" }
        benches.shop = { station = "shop", at = [5, 0], input = {}, output = {} }"#;
    play(
        &charring(shop, r#""5 ash", { item = "ash", data = { mark = 1 } }"#),
        r#"request items = ["gear", "coal"], to = "out"
           wait 90
           expect container = "out", holds = ["gear", "coal"]"#,
    );
}

#[test]
fn part_stacks_that_keep_an_ingredient_out_are_merged() {
    play(
        r#"
        items.peg = { stack = 3 }
        recipes.pegged = { inputs = ["2 peg", "iron"], outputs = "gear" }
        robots.a = {}
        benches.asm = { kind = "assembler", at = [3, 0] }
        containers.out.role = "private"
        containers.store = { role = "storage", holds = "iron" }"#,
        r#"add to = "asm.input", items = "4 peg"
           remove_stack stack = { container = "asm.input", slot = 0 }, count = 2
           keep bench = "asm", recipe = "cable", count = 1, supply = 1
           request items = "gear", to = "out"
           wait 20
           expect container = "out", holds = "gear"
           expect robot = "a", status = "idle""#,
    );
}
