//! Inputs whose slots are not all alike, for stock orders and for requests.

use haulcraft::Idleness;

use super::play;

/// Has a kit of three parts made in every order of their arrival, by one robot and by three.
fn make_kit(input: &str, parts: [&str; 3]) {
    let order = r#"keep bench = "asm", recipe = "kit", count = 1, supply = 1, times = 1"#;
    let request = r#"request items = "kit", to = "out""#;
    for distances in [[1, 3, 5], [1, 5, 3], [3, 1, 5], [3, 5, 1], [5, 1, 3], [5, 3, 1]] {
        for robots in ["a = {}", "a = {}, b = {}, c = {}"] {
            let mut world = format!(
                r#"items.kit = {{}}
                   recipes.kit = {{ inputs = ["p0", "p1", "p2"], outputs = "kit" }}
                   robots = {{ {robots} }}
                   benches.asm = {{ input = {input}, output = {{}} }}
                   containers.out.role = "private"
                "#
            );
            for (part, (item, x)) in parts.iter().zip(distances).enumerate() {
                world += &format!(
                    r#"items.p{part} = {{ {item} }}
                       containers.s{part} = {{ at = [{x}, 0], role = "storage", holds = "p{part}" }}
                    "#
                );
            }
            for start in [order, request] {
                // No robot may keep claiming room that it is then refused.
                let early = play(&world, &format!("{start}\nwait 0.1"));
                let mut reasons = early.robots().map(|robot| early.why_idle(robot.id()).unwrap());
                assert!(reasons.all(|why| why != Idleness::WaitingToSearch), "{world}");
                play(&world, &format!("{start}\nwait 30\nexpect total = \"kit\""));
            }
        }
    }
}

#[test]
fn shapes_fill_a_grid_in_whatever_order_they_come() {
    make_kit("{ grid = [3, 2] }", ["", "", "size = [2, 2]"]);
    make_kit("{ grid = [3, 2] }", ["", "size = [2, 1]", "size = [3, 1]"]);
}

#[test]
fn an_ingredient_leaves_the_only_slot_that_takes_another() {
    make_kit(r#"{ slots = 3, slot_accepts = { 1 = ["p0", "p1"], 2 = ["p0"] } }"#, [""; 3]);
}

#[test]
fn what_is_cleared_from_an_output_that_is_also_storage_stays_out_until_the_goods_are_in() {
    for second in ["", "robots.b = { at = [9, 9] }"] {
        play(
            &format!(
                r#"robots.a = {{}}
                {second}
                containers.out = {{ at = [0, -3], role = "private" }}
                containers.shelf = {{ at = [2, 0], role = "storage", slots = 2, holds = ["coal", "cable"] }}
                benches.saw = {{ at = [2, 2], station = "saw", input = {{}}, output = "shelf" }}
                containers.mine = {{ at = [4, 0], role = "provider", holds = "iron" }}
                recipes.halves = {{ station = "saw", seconds = 1, inputs = "iron", outputs = ["gear", "copper"] }}"#
            ),
            r#"
            request items = "gear", to = "out", job = "r"
            wait 60
            expect job = "r", state = "completed"
            expect robot = "a", status = "idle""#,
        );
    }
}

#[test]
fn a_want_brings_nothing_that_would_take_the_place_of_a_shape_which_a_request_needs() {
    // With two robots, the frame is on its way while the other stands by the cable.
    for robots in ["a = {}", "a.radius = 3, b.at = [5, 0]"] {
        let economy = play(
            &format!(
                r#"items.frame = {{ size = [2, 2] }}
                recipes.fit = {{ inputs = "frame", outputs = "gear" }}
                robots = {{ {robots} }}
                benches.asm = {{ input = {{ grid = [3, 2], wants = ["coal", "cable"] }}, output = {{}} }}
                containers.near = {{ role = "storage", holds = ["coal", "cable"] }}
                containers.far = {{ at = [9, 0], role = "storage", holds = "frame" }}
                containers.out.role = "private""#
            ),
            r#"
            request items = "gear", to = "out"
            wait 30
            expect container = "out", holds = "gear"
            expect container = "asm.input", holds = ["coal", "cable"]"#,
        );
        // Both wants are filled before the request is made, so the cable goes out and comes back.
        assert_eq!(economy.robots().map(|robot| robot.deliveries()).sum::<u64>(), 6, "{robots}");
    }
}
