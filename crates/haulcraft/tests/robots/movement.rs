use haulcraft::seams::{Navigator, SeamError, Trip, Way};
use haulcraft::{Economy, ErrorCode, Idleness, Robot, RobotStatus};

use super::{at, play, world};

const ROOM: &str = r#"
    robots.bot = { kind = "quick", speed = 1 }
    containers.chest = { role = "storage" }
    map.rows = [".......", ".......", "......."]"#;

#[test]
fn a_diagonal_costs_root_two_and_cuts_no_corner() {
    play(
        ROOM,
        r#"
        spawn at = [2, 2], items = "log"
        wait 20
        expect robot = "bot", distance = 5.657
        set_cell at = [1, 0], blocked = true
        set_cell at = [9, 0], blocked = true, error = "invalid"
        spawn at = [1, 1], items = "log"
        wait 20
        expect robot = "bot", distance = 9.657"#,
    );
}

#[test]
fn a_new_wall_is_walked_around_from_where_the_robot_is() {
    play(
        ROOM,
        r#"
        spawn at = [6, 0], items = "log"
        wait 2
        set_cell at = [3, 0], blocked = true
        set_cell at = [3, 1], blocked = true
        wait 3
        expect robot = "bot", at = [3, 2]
        wait 30
        expect robot = "bot", deliveries = 1"#,
    );
}

#[test]
fn a_wall_that_comes_down_shortens_the_walk() {
    play(
        ROOM,
        r#"
        set_cell at = [3, 0], blocked = true
        set_cell at = [3, 1], blocked = true
        spawn at = [6, 0], items = "log"
        set_cell at = [3, 0], blocked = false
        wait 6
        expect robot = "bot", at = [6, 0]"#,
    );
}

#[test]
fn a_robot_that_is_walled_off_puts_its_cargo_down_and_goes_home_when_it_can() {
    play(
        ROOM,
        r#"
        spawn at = [6, 0], items = "log"
        wait 7
        set_cell at = [3, 0], blocked = true
        set_cell at = [3, 1], blocked = true
        set_cell at = [3, 2], blocked = true
        wait 20
        expect robot = "bot", status = "idle", at = [5, 0]
        expect ground = "log"
        set_cell at = [3, 2], blocked = false
        wait 20
        expect robot = "bot", deliveries = 1, at = [0, 0]"#,
    );
}

#[test]
fn a_straight_robot_flies_over_walls() {
    play(
        ROOM,
        r##"
        set_map rows = ".#."
        configure robot = "bot", navigation = "straight"
        spawn at = [2, 0], items = "log"
        wait 4
        expect robot = "bot", deliveries = 1"##,
    );
}

#[test]
fn no_walk_touches_a_wall_whatever_is_built_meanwhile() {
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let rows = ["\"............\""; 12].join(",");
        let mut economy = world(&format!(
            "map.rows = [{rows}]\ncontainers.chest = {{ role = \"storage\", slots = 999 }}"
        ));
        let bot = economy.spawn_robot(Robot::new().kind("quick").radius(20)).unwrap();
        let cell = |economy: &Economy| {
            let [x, y, _] = economy.robot(bot).unwrap().at().to_array();
            [x, y].map(|c| (c + 0.5).floor() as i32)
        };
        for _ in 0..150 {
            let mut place = || [random.i32(1..12), random.i32(1..12)];
            let (wall, [x, y]) = (place(), place());
            if wall != cell(&economy) {
                economy.set_cell(at(wall[0], wall[1]), random.u8(..3) == 0).unwrap();
            }
            economy
                .spawn(
                    haulcraft::Position::new([f64::from(x) + 0.3, f64::from(y) - 0.4]).unwrap(),
                    "20 log",
                )
                .unwrap();
            for _ in 0..20 {
                economy.advance(1);
                assert!(
                    economy.map(Default::default()).unwrap().is_floor(cell(&economy)),
                    "seed {seed}"
                );
            }
        }
        assert!(economy.robot(bot).unwrap().deliveries() > 5);
    }
}

const HOSTED: &str = r#"
    robots.bot = { kind = "hauler", navigation = "host", patience = 10 }
    containers.chest = { role = "storage" }
    ground = { at = [10, 0], items = "log" }"#;

#[test]
fn a_host_driven_robot_moves_only_as_the_host_reports() {
    play(
        HOSTED,
        r#"
        wait 60
        expect robot = "bot", status = "working", at = [0, 0]
        report_position robot = "bot", to = [10, 4]
        report_arrival robot = "bot"
        report_arrival robot = "bot", error = "wrong_state"
        wait 1
        expect container = "bot.cargo", holds = "log"
        report_arrival robot = "bot"
        wait 1
        expect robot = "bot", deliveries = 1, distance = 24.77"#,
    );
}

#[test]
fn a_goal_that_the_host_fails_to_reach_is_left_alone_for_a_while() {
    play(
        HOSTED,
        r#"
        report_failure robot = "bot"
        wait 9.9
        expect robot = "bot", status = "idle"
        wait 0.1
        expect robot = "bot", status = "working""#,
    );
}

#[test]
fn an_errand_goes_on_by_estimate_when_its_area_unloads() {
    play(
        HOSTED,
        r#"
        report_position robot = "bot", to = [5, 0]
        configure robot = "bot", navigation = "grid"
        wait 3
        expect robot = "bot", at = [5, 0], light = true
        configure robot = "bot", navigation = "host"
        wait 9
        expect robot = "bot", at = [5, 0], status = "working""#,
    );
}

/// Goes by way of [0, 5], unless the var `broken` is set.
struct Detour;

impl Navigator for Detour {
    fn way(&self, trip: &Trip<'_>) -> Result<Way, SeamError> {
        if trip.vars().contains_key("broken") {
            Err("no mesh".into())
        } else {
            Ok(Way::Via(vec![at(0, 5)]))
        }
    }
}

#[test]
fn a_failing_navigator_blocks_its_robot_until_a_var_changes() {
    let mut economy = world(&HOSTED.replace("\"host\"", "\"detour\"").replace("[10, 0]", "[0, 1]"));
    let bot = economy.find("bot").unwrap();
    economy.set_var(None, "broken", true).unwrap();
    economy.install_navigator("detour", Detour);
    economy.advance(600);
    let why = economy.why_idle(bot).unwrap();
    assert!(
        matches!(why, Idleness::SeamFailed { .. })
            && why.to_string().contains("\"detour\" failed: no mesh"),
        "{why}"
    );
    assert_eq!(economy.ground().next().unwrap().claimed_by(), None);

    economy.remove_var(None, "broken").unwrap();
    economy.advance(600);
    let robot = economy.robot(bot).unwrap();
    assert_eq!(
        (robot.status(), robot.deliveries(), robot.distance()),
        (RobotStatus::Idle, 1, 18.0)
    );
    assert_eq!(economy.report_failure(bot).unwrap_err().code(), ErrorCode::WrongState);
}

#[test]
fn the_bulk_positions_are_each_robots_own_in_that_space() {
    let mut economy = world(&format!(
        r#"{ROOM}
        robots.crow = {{ kind = "quick", speed = 1, at = [0, 2], navigation = "straight" }}
        robots.cargo = {{ kind = "quick", at = [1, 1] }}
        robots.miner = {{ kind = "quick", at = [1, 1], space = "cave" }}
        actors.ann = {{ at = [2, 2], containers.backpack = {{}} }}
        ground = [{{ at = [6, 1], items = "log" }}, {{ at = [5, 2], items = "log" }}]"#
    ));
    let (cargo, ann) = (economy.find("cargo").unwrap(), economy.find("ann").unwrap());
    economy.lift(cargo, Some(ann)).unwrap();
    economy.move_actor(ann, at(4, 0)).unwrap();
    let (cave, mut corners) = (economy.find_space("cave").unwrap(), 0);
    for fraction in [0.0, 0.4, 1.0, 7.0, -1.0, f64::NAN].repeat(20) {
        economy.advance(7);
        for (space, count) in [(haulcraft::Space::MAIN, 3), (cave, 1)] {
            let drawn = Vec::from_iter(economy.robot_positions(space, fraction));
            assert_eq!(drawn.len(), count);
            for (id, drawn) in drawn {
                let robot = economy.robot(id).unwrap();
                let own = robot.at_fraction(fraction);
                let error =
                    (0..3).map(|axis| (own.to_array()[axis] - f64::from(drawn[axis])).abs());
                assert!(
                    own.space() == space && error.sum::<f64>() < 0.002,
                    "{drawn:?} is not {own}"
                );
                corners += robot.walk().map_or(0, |walk| walk.path().count() - 2);
            }
        }
    }
    assert!(corners > 0);
}

#[test]
fn robots_are_drawn_as_they_come_and_go() {
    let mut economy = world(
        r#"robots.old = { kind = "quick", at = [1, 1] }
        actors.ann = { at = [2, 2], containers.backpack = {} }"#,
    );
    let drawn = |economy: &Economy| {
        economy.audit().unwrap();
        Vec::from_iter(economy.robot_positions(haulcraft::Space::MAIN, 0.0))
    };
    let (old, ann) = (economy.find("old").unwrap(), economy.find("ann").unwrap());
    assert_eq!(drawn(&economy), [(old, [1.0, 1.0, 0.0])]);
    let second = economy.spawn_robot(Robot::new().kind("quick").at([5, 0])).unwrap();
    economy.lift(old, Some(ann)).unwrap();
    assert_eq!(drawn(&economy), [(old, [2.0, 2.0, 0.0]), (second, [5.0, 0.0, 0.0])]);
    economy.set_down(old, at(3, 0)).unwrap();
    assert_eq!(drawn(&economy)[0], (old, [3.0, 0.0, 0.0]));
    economy.destroy(old).unwrap();
    assert_eq!(drawn(&economy), [(second, [5.0, 0.0, 0.0])]);
    let third = economy.spawn_robot(Robot::new().kind("quick").at([7, 0])).unwrap();
    assert_eq!(drawn(&economy), [(third, [7.0, 0.0, 0.0]), (second, [5.0, 0.0, 0.0])]);
    assert_eq!(drawn(&economy.clone()), drawn(&economy));
}
