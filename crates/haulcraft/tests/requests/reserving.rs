//! Whom a reservation binds.

use haulcraft::Request;

use super::{BASE, base, play, world};

#[test]
fn robots_leave_what_is_reserved_and_take_the_rest() {
    play(
        &format!(
            "{}containers.site = {{ role = \"private\", wants = \"99 iron_ore\" }}",
            base(r#""10 iron_ore""#)
        ),
        r#"
        wait 0.2
        request items = "4 gear", to = "out", job = "r"
        pause job = "r"
        wait 30
        expect container = "site", holds = "2 iron_ore"
        cancel job = "r"
        wait 30
        expect container = "site", holds = "10 iron_ore""#,
    );
}

#[test]
fn a_reserved_stack_on_the_ground_is_left_lying_and_says_so() {
    let mut economy =
        world(&format!("{}ground = {{ at = [5, -5], items = \"5 iron_ore\" }}", base("")));
    let id = economy.request(Request::of("3 iron").to("out").named("r")).unwrap();
    economy.pause_job(id).unwrap();
    economy.advance(1200);
    let lying = economy.ground().next().unwrap();
    assert_eq!(lying.stack().count(), 3);
    assert_eq!(economy.why_lying(lying.id()).unwrap().to_string(), "it is reserved for r");
}

#[test]
fn an_order_leaves_what_is_reserved_in_its_own_input() {
    play(
        r#"
        containers.chest = { role = "storage", holds = "5 iron_ore" }
        benches.f = { station = "furnace", input = "chest", output = {} }
        actors.ann.containers.bag = {}"#,
        r#"
        request actor = "ann", items = ["3 iron", "copper"], station = "furnace", from = "chest", wait = true, job = "r"
        keep bench = "f", recipe = "iron", repeat = true
        wait 60
        expect container = "f.output", holds = "2 iron"
        cancel job = "r"
        wait 60
        expect container = "f.output", holds = "5 iron""#,
    );
}

#[test]
fn what_it_has_made_is_reserved_against_orders_and_other_requests() {
    play(
        &base(r#""2 iron_ore", "3 copper_ore""#),
        r#"
        request items = "2 circuit", to = "out", job = "r"
        keep bench = "asm", recipe = "gear", repeat = true, supply = 3
        wait 12
        request items = "gear", to = "out", error = "missing_items"
        wait 120
        expect total = ["2 circuit", "0 gear"]"#,
    );
}

#[test]
fn many_requests_share_few_benches_and_all_finish() {
    play(
        &format!(
            "{BASE}containers.mine = {{ at = [3, 0], role = \"provider\", holds = [\"13 iron_ore\", \"9 copper_ore\"] }}"
        ),
        r#"
        request items = "4 circuit", to = "out"
        request items = "3 gear", to = "out"
        request items = "6 cable", to = "out"
        request items = "3 iron", to = "out"
        request items = "iron", to = "out", error = "missing_items"
        wait 300
        expect container = "out", holds = ["4 circuit", "3 gear", "6 cable", "3 iron"]"#,
    );
}

#[test]
fn a_player_is_not_bound_and_the_youngest_request_bears_the_loss() {
    play(
        &base(r#""4 iron_ore""#),
        r#"
        request items = "gear", to = "out", job = "old"
        request items = "gear", to = "out", job = "young"
        remove from = "store", items = "iron_ore"
        wait 60
        expect job = "old", state = "completed"
        expect job = "young", state = "blocked", reason = "missing_items""#,
    );
}

#[test]
fn of_two_that_wait_the_younger_gives_up_what_lets_the_older_go_on() {
    let hands = r#"actors.ann.containers.bag.holds = ["2 iron_ore", "iron"]"#;
    let stock = base(r#""2 iron_ore", "iron""#);
    for (world, by, from) in [
        (stock.as_str(), r#"to = "out""#, "store"),
        (hands, r#"actor = "ann", station = "furnace""#, "ann.bag"),
    ] {
        play(
            world,
            &format!(
                r#"request items = "gear", {by}, job = "old"
                   pause job = "old"
                   request items = "circuit", {by}, wait = true, job = "young"
                   remove from = "{from}", items = "iron"
                   resume job = "old"
                   wait 90
                   expect job = "old", state = "completed"
                   expect job = "young", state = "blocked""#
            ),
        );
    }
}

#[test]
fn an_older_request_does_not_count_on_what_a_younger_has_just_lost() {
    let mut economy = play(
        &base(r#""4 iron""#),
        r#"request items = "gear", to = "out", job = "old"
           pause job = "old"
           request items = "2 gear", to = "out", wait = true, job = "young""#,
    );
    let (store, old) = (economy.find("store").unwrap(), economy.find("old").unwrap());
    economy.remove(store, "4 iron").unwrap();
    economy.resume_job(old).unwrap();
    assert_eq!(economy.job(old).unwrap().reason(), Some(haulcraft::ErrorCode::MissingItems));
}

#[test]
fn an_older_request_does_not_count_on_a_younger_ones_chest_that_has_just_gone() {
    let mut economy = play(
        r#"actors.ann.containers.bag = {}
           containers.chest.holds = ["2 iron", "2 copper"]"#,
        r#"request actor = "ann", from = ["chest"], items = "circuit", job = "old"
           pause job = "old"
           request actor = "ann", from = ["chest"], items = "3 gear", wait = true, job = "young""#,
    );
    let chest: haulcraft::ContainerId = economy.find("chest").unwrap();
    let old = economy.find("old").unwrap();
    economy.destroy(chest).unwrap();
    economy.resume_job(old).unwrap();
    // It runs until the cables that it had started are made.
    economy.advance(300);
    economy.audit().unwrap();
    assert_eq!(economy.job(old).unwrap().reason(), Some(haulcraft::ErrorCode::MissingItems));
}
