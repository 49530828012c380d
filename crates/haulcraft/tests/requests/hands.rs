//! Requests that an actor crafts.

use haulcraft::{ErrorCode, Request};

use super::{listed, play, steps, world};

const ANN: &str = r#"actors.ann.containers.bag.holds = ["4 iron", "6 copper"]"#;

#[test]
fn each_craft_starts_on_the_tick_that_the_last_ends() {
    play(
        ANN,
        r#"
        request actor = "ann", items = "2 circuit", job = "r"
        expect job = "r", state = "running", seconds_left = 5, progress = 0
        wait 2.5
        expect job = "r", seconds_left = 2.5, progress = 0.5
        wait 2.48
        expect job = "r", state = "running", done = 1
        wait 0.02
        expect job = "r", state = "completed"
        expect container = "ann.bag", holds = ["2 circuit", "2 iron", "3 copper"]"#,
    );
}

#[test]
fn an_actors_requests_queue_behind_one_another_and_can_be_reordered() {
    play(
        ANN,
        r#"
        request actor = "ann", items = "2 circuit", job = "first"
        request actor = "ann", items = "6 cable", job = "second"
        request actor = "ann", items = "gear", job = "third"
        reorder job = "third", place = 0
        wait 4
        expect job = "second", state = "queued", progress = 0
        expect job = "third", state = "queued", progress = 0
        wait 2
        expect job = "third", state = "completed"
        expect job = "second", state = "running", progress = 0
        wait 3
        expect container = "ann.bag", holds = ["2 circuit", "6 cable", "gear"]"#,
    );
}

#[test]
fn one_that_is_paused_or_lacks_items_holds_up_no_other() {
    play(
        ANN,
        r#"
        request actor = "ann", items = "9 gear", wait = true, job = "short"
        request actor = "ann", items = "4 cable", job = "paused"
        request actor = "ann", items = "4 cable", job = "last"
        wait 0.5
        pause job = "paused"
        wait 1
        resume job = "paused"
        expect job = "paused", state = "queued", progress = 0.25
        wait 1
        expect job = "last", state = "completed"
        wait 1.5
        expect job = "paused", state = "completed"
        expect job = "short", state = "blocked", reason = "missing_items""#,
    );
}

#[test]
fn it_plans_from_all_the_actors_containers_or_from_and_within() {
    let economy = world(
        r#"
        actors.ann.containers = { bag.holds = "1 iron", belt.holds = "2 iron" }
        containers.near = { at = [2, 0], holds = "4 iron" }
        containers.safe = { at = [2, 0], role = "private", holds = "8 iron" }
        containers.far = { at = [9, 0], holds = "16 iron" }"#,
    );
    let request = || Request::of("99 gear").by(economy.find("ann").unwrap());
    let reserved = |request: Request| listed(&economy.plan_request(&request).unwrap().reserved);
    assert_eq!(reserved(request()), ["3 iron"]);
    assert_eq!(reserved(request().within(3.0)), ["7 iron"]);
    assert_eq!(reserved(request().from("belt").from("far")), ["18 iron"]);
}

#[test]
fn it_uses_only_the_recipes_that_the_actor_may_craft() {
    let mut economy = world(
        r#"
        recipes.stamp = { locked = true, inputs = "iron_ore", outputs = "gear" }
        recipes.master = { level = 5, inputs = "iron_ore", outputs = "9 gear" }
        actors.ann.containers.bag.holds = "2 iron_ore""#,
    );
    let ann = economy.find("ann").unwrap();
    let request = Request::of("gear").by(ann);
    assert_eq!(listed(&economy.plan_request(&request).unwrap().missing), ["2 iron"]);
    assert_eq!(
        steps(&economy.plan_request(&request.clone().at("furnace")).unwrap()),
        ["1 gear", "2 iron"]
    );
    economy.learn(ann, "stamp").unwrap();
    assert_eq!(steps(&economy.plan_request(&request).unwrap()), ["1 stamp"]);
}

#[test]
fn with_a_container_too_the_goal_goes_there() {
    play(
        &format!("{ANN}\ncontainers.chest = {{}}"),
        r#"
        request actor = "ann", items = ["1 circuit", "1 cable"], to = "chest", job = "r"
        wait 3
        expect job = "r", state = "completed"
        expect container = "chest", holds = ["circuit", "cable"]"#,
    );
}

#[test]
fn a_small_bag_is_worked_in_batches_that_fit() {
    play(
        r#"
        items.wire = { stack = 4 }
        items.coil = {}
        recipes.wire = { seconds = 1, inputs = "copper", outputs = "2 wire" }
        recipes.coil = { seconds = 1, inputs = "4 wire", outputs = "coil" }
        actors.ann.containers.bag = { slots = 3, holds = "10 copper" }"#,
        r#"
        request actor = "ann", items = "5 coil", job = "r"
        wait 15
        expect container = "ann.bag", holds = "5 coil""#,
    );
}

#[test]
fn prices_must_be_affordable_and_cooldowns_are_waited_out() {
    let shop = r#"
        items.key = {}
        recipes.key = { cost = { gold = 3 }, cooldown = 10, inputs = "iron", outputs = "key" }
        actors.ann = { wallet = { gold = 7 }, containers.bag.holds = "9 iron" }"#;
    let mut economy = world(shop);
    let request = Request::of("3 key").by(economy.find("ann").unwrap());
    assert_eq!(economy.request(request).unwrap_err().code(), ErrorCode::CannotAfford);
    play(
        shop,
        r#"
        craft actor = "ann", recipe = "key"
        request actor = "ann", items = "key", job = "r"
        wait 9.9
        expect job = "r", state = "blocked", reason = "cooldown"
        wait 0.1
        expect job = "r", state = "completed""#,
    );
}

#[test]
fn what_is_worn_is_not_used_up() {
    let economy = world(
        r#"
        items.helm = { stack = 1, equip = "head" }
        recipes.melt = { inputs = "helm", outputs = "2 iron" }
        actors.ann.containers = { bag = {}, body = { equip = "head", holds = "helm" } }"#,
    );
    let request = Request::of("gear").by(economy.find("ann").unwrap());
    assert!(economy.plan_request(&request).unwrap().refusal.is_some());
    assert!(economy.plan_request(&request.from("body")).unwrap().refusal.is_none());
}
