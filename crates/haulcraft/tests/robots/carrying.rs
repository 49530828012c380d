use haulcraft::Value;

use super::{at, play};

const HOME: &str = r#"
    robots.bot = { kind = "pet", fuel = 40 }
    actors.ada = { at = [1, 2], team = "red", containers.bag = { slots = 2 } }
    containers.chest = { at = [7, 0], role = "private" }"#;

#[test]
fn the_item_shows_its_robot_and_never_stacks() {
    let economy = play(
        HOME,
        r#"
        add to = "ada.bag", items = "folded"
        lift robot = "bot", actor = "ada"
        lift robot = "bot", actor = "ada", error = "wrong_state"
        expect container = "ada.bag", holds = "2 folded", stacks = 2
        expect robot = "bot", status = "carried", solid = false, at = [1, 2]"#,
    );
    let item = economy.container(economy.find("ada.bag").unwrap()).unwrap().stack(1).unwrap();
    assert_eq!(item.robot(), economy.find("bot").ok());
    assert_eq!((&item.data()["fuel"], &item.data()["look"]), (&Value::Int(40), &"low".into()));
}

#[test]
fn lifting_needs_room_for_the_item() {
    play(
        HOME,
        r#"
        add to = "ada.bag", items = "40 log"
        lift robot = "bot", actor = "ada", error = "no_space""#,
    );
}

#[test]
fn neither_a_craft_nor_a_robot_takes_a_carried_robot() {
    play(
        HOME,
        r#"
        lift robot = "bot", actor = "ada"
        craft actor = "ada", recipe = "scrap", error = "missing_items"
        move from = "ada.bag", to = "chest", items = "folded"
        configure container = "chest", role = "provider"
        create container = "site", wants = "folded"
        create robot = "other", kind = "quick"
        wait 20
        expect container = "site", holds = []
        expect robot = "bot", status = "carried", at = [7, 0]"#,
    );
}

#[test]
fn a_carried_robot_that_falls_is_set_down() {
    for fall in
        [r#"destroy actor = "ada""#, r#"move_stack stack = "ada.bag/0", dropped_by = "ada""#]
    {
        play(
            HOME,
            &format!(
                r#"
            lift robot = "bot", actor = "ada"
            {fall}
            expect robot = "bot", status = "idle", home = [1, 2], fuel = 40
            expect total = "0 folded""#
            ),
        );
    }
}

#[test]
fn a_robot_with_no_item_goes_where_its_lifter_does() {
    play(
        HOME,
        r#"
        create robot = "plain", kind = "quick"
        lift robot = "plain", actor = "ada"
        move_actor actor = "ada", to = [9, 9]
        expect container = "ada.bag", holds = []
        destroy actor = "ada"
        expect robot = "plain", status = "idle", at = [9, 9]"#,
    );
}

#[test]
fn the_robot_and_its_item_go_together() {
    for end in [r#"destroy robot = "bot""#, r#"remove from = "ada.bag", items = "folded""#] {
        let economy = play(
            HOME,
            &format!("lift robot = \"bot\", actor = \"ada\"\n{end}\nexpect total = \"0 folded\""),
        );
        assert_eq!(economy.robots().count(), 0);
    }
}

#[test]
fn deploying_turns_the_item_back_and_a_broken_robot_stays_broken() {
    play(
        HOME,
        r#"
        drown robot = "bot", to = [0, 0]
        set_down robot = "bot", to = [1, 1], error = "wrong_state"
        lift robot = "bot", actor = "ada"
        deploy actor = "ada", item = "folded", to = [3, 3]
        expect robot = "bot", status = "broken", home = [3, 3]
        expect total = "0 folded""#,
    );
}

#[test]
fn a_fresh_item_deploys_as_a_new_robot_of_the_deployers_team() {
    let economy = play(
        HOME,
        r#"
        add to = "ada.bag", items = ["2 folded", "log"]
        deploy actor = "ada", item = "log", to = [3, 3], error = "not_usable"
        deploy actor = "ada", item = "folded", to = [3, 3], robot = "bot", error = "name_taken"
        deploy actor = "ada", item = "folded", to = [3, 3], space = "cave", error = "out_of_reach"
        deploy actor = "ada", item = "folded", to = [3, 3], robot = "pup"
        expect robot = "pup", fuel = 100
        expect total = "folded""#,
    );
    let pup = economy.robot(economy.find("pup").unwrap()).unwrap();
    assert_eq!((pup.home(), economy.team_name(pup.team()).unwrap().as_str()), (at(3, 3), "red"));
}

#[test]
fn nothing_is_done_to_a_robot_from_another_space() {
    play(
        HOME,
        r#"
        teleport robot = "bot", to = [1, 2], space = "cave"
        lift robot = "bot", actor = "ada", error = "out_of_reach"
        repair robot = "bot", actor = "ada", error = "out_of_reach""#,
    );
}

#[test]
fn deploy_with_a_name_never_deploys_a_robot_of_another() {
    play(
        "actors.ann.containers.backpack = {}
        robots = { alpha.kind = 'pet', beta = { kind = 'pet', at = [50, 0] } }",
        "lift robot = 'alpha', actor = 'ann'
        deploy actor = 'ann', item = 'folded', robot = 'beta', error = 'wrong_state'
        deploy actor = 'ann', item = 'folded', robot = 'gamma', error = 'wrong_state'
        expect robot = 'alpha', status = 'carried'
        deploy actor = 'ann', item = 'folded', robot = 'alpha'
        expect robot = 'alpha', status = 'idle'",
    );
}
