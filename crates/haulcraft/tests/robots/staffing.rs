//! Staffed benches, and the robots that work at them.

use haulcraft::{BenchId, Economy, RobotId};

use crate::{count, play};

const SHOP: &str = "
recipes.dig = { station = 'pit', seconds = 10, outputs = 'stone' }
recipes.carve = { station = 'pit', seconds = 10, inputs = 'log', tools = 'sword', outputs = 'kit' }
bench_kinds.pit = { station = 'pit', staffed = true, input = {}, output = {} }
benches.pit = { kind = 'pit', at = [5, 0] }
robot_kinds.digger = { works = 'pit', speed = 5 }
";

fn shop(more: &str, steps: &str) -> Economy {
    play(&format!("{SHOP}\n{more}"), steps)
}

#[test]
fn a_staffed_bench_works_only_once_its_worker_is_there_and_at_that_ones_pace() {
    let economy = shop(
        "robots.mule = {}",
        r#"craft bench = "pit", recipe = "dig", count = 2, job = "j"
           wait 20
           expect job = "j", state = "blocked", reason = "no_worker", progress = 0
           create robot = "ann", kind = "digger", work_speed = 2
           wait 0.9
           expect job = "j", reason = "no_worker"
           wait 2.6
           expect job = "j", state = "running", progress = 0.5, seconds_left = 7.5
           expect robot = "ann", status = "working", at = [5, 0]"#,
    );
    let ann = economy.robot(economy.find("ann").unwrap()).unwrap();
    assert_eq!(ann.workplace(), economy.find::<BenchId>("pit").ok());
}

#[test]
fn work_ends_with_its_progress_kept_when_the_worker_is_disabled_lifted_or_broken() {
    for mishap in [
        "configure robot = 'ann', enabled = false",
        "lift robot = 'ann'",
        "configure robot = 'ann', fuel = 0",
        "destroy robot = 'ann'",
    ] {
        shop(
            "robots.ann = { kind = 'digger', fuel = 100 }",
            &format!(
                "craft bench = 'pit', recipe = 'dig', job = 'j'
                 wait 5
                 {mishap}
                 wait 60
                 expect job = 'j', state = 'blocked', reason = 'no_worker', progress = 0.4
                 create robot = 'bob', kind = 'digger', at = [5, 0]
                 wait 6
                 expect job = 'j', state = 'completed'"
            ),
        );
    }
}

#[test]
fn working_burns_fuel_and_one_bench_takes_one_worker() {
    shop(
        "robots = { ann = { kind = 'digger', fuel = 8, at = [5, 0] }, bob = { kind = 'digger' } }",
        r#"craft bench = "pit", recipe = "dig", job = "j"
           wait 7
           expect robot = "ann", fuel = 1
           expect robot = "bob", status = "idle", distance = 0
           wait 4
           expect robot = "ann", status = "broken"
           expect job = "j", state = "completed""#,
    );
}

#[test]
fn a_job_without_a_worker_yields_its_place_under_a_cap() {
    shop(
        "crafting.cap = 1\nbenches.drill = { station = 'pit', input = {}, output = {} }",
        r#"craft bench = "pit", recipe = "dig"
           craft bench = "drill", recipe = "dig", job = "j"
           wait 10
           expect job = "j", state = "completed""#,
    );
}

#[test]
fn no_worker_stands_waiting_for_a_place_that_a_blocked_job_holds() {
    shop(
        "crafting.cap = 1
         robots.ann.kind = 'digger'
         benches.drill = { station = 'pit', input = {}, output = { slots = 1, holds = 'log' } }",
        r#"craft bench = "pit", recipe = "dig", job = "j"
           craft bench = "drill", recipe = "dig", wait_for_room = true
           wait 20
           expect robot = "ann", status = "idle"
           remove from = "drill.output", items = "log"
           wait 11
           expect job = "j", state = "completed""#,
    );
}

#[test]
fn an_instant_unit_that_waits_for_room_needs_no_fuel_and_does_not_call_its_worker_again() {
    shop(
        "recipes.snap = { station = 'pit', outputs = 'stone' }\nrobots.ann.kind = 'digger'",
        r#"configure bench = "pit", output = { slots = 1, holds = "log" }, fuel = {}
           craft bench = "pit", recipe = "snap", wait_for_room = true, job = "j"
           wait 20
           expect job = "j", reason = "no_space"
           expect robot = "ann", status = "idle", distance = 10
           remove from = "pit.output", items = "log"
           expect job = "j", state = "completed""#,
    );
}

#[test]
fn a_bench_that_nobody_can_staff_lends_its_tool() {
    shop(
        "robots.mule = {}
         benches.drill = { station = 'pit', input = { holds = 'log' }, output = {} }",
        r#"add to = "pit.input", items = ["log", "sword"]
           keep bench = "pit", recipe = "carve", times = 1, supply = 1
           wait 10
           keep bench = "drill", recipe = "carve", times = 1, supply = 1
           wait 60
           expect container = "drill.output", holds = "kit"
           create robot = "ann", kind = "digger"
           wait 60
           expect container = "pit.output", holds = "kit""#,
    );
}

#[test]
fn a_lone_colonist_starves_neither_a_crowded_floor_nor_any_bench() {
    let economy = shop(
        "robots.ann.kind = 'digger'
         benches.other = { kind = 'pit', at = [-9, 0] }
         containers.store = { at = [0, 9], role = 'storage', slots = 999 }",
        r#"spawn at = [0, -9], items = "4000 log"
           keep bench = "pit", recipe = "dig", repeat = true
           keep bench = "other", recipe = "dig", repeat = true
           wait 600"#,
    );
    let made = ["pit.output", "other.output"].map(|output| count(&economy, output, "stone"));
    assert!(made.iter().all(|made| *made >= 10), "{made:?}");
    assert!((400..4000).contains(&count(&economy, "store", "log")));
}

#[test]
fn with_nothing_to_haul_a_worker_changes_benches_between_units() {
    let economy = shop(
        "robots.ann.kind = 'digger'\nbenches.other = { kind = 'pit', at = [-5, 0] }",
        r#"keep bench = "pit", recipe = "dig", repeat = true
           keep bench = "other", recipe = "dig", repeat = true
           wait 127"#,
    );
    let made = ["pit.output", "other.output"].map(|output| count(&economy, output, "stone"));
    assert_eq!(made, [6, 6]);
}

#[test]
fn a_cold_bench_calls_for_fuel_before_it_calls_for_a_worker() {
    shop(
        "items.coal.fuel = 4
         robots.ann.kind = 'digger'
         containers.depot.role = 'provider'",
        r#"configure bench = "pit", fuel = { wants = "coal" }
           craft bench = "pit", recipe = "dig", job = "j"
           wait 10
           expect job = "j", reason = "no_fuel"
           expect robot = "ann", distance = 0
           add to = "depot", items = "3 coal"
           wait 30
           expect job = "j", state = "completed""#,
    );
}

#[test]
fn a_worker_follows_a_moved_bench_and_a_wall_that_opens() {
    shop(
        "robots.ann.kind = 'digger'\nmap.rows = ['...#....']",
        r#"craft bench = "pit", recipe = "dig", job = "j"
           wait 10
           expect robot = "ann", status = "idle"
           set_cell at = [3, 0], blocked = false
           wait 5
           configure bench = "pit", at = [7, 0]
           expect job = "j", reason = "no_worker", progress = 0.4
           wait 7
           expect job = "j", state = "completed""#,
    );
}

#[test]
fn a_host_can_walk_a_worker_to_its_bench_or_fail_to() {
    let mut economy = shop(
        "robots.ann = { kind = 'digger', navigation = 'host' }",
        "craft bench = 'pit', recipe = 'dig'\nwait 60",
    );
    let ann: RobotId = economy.find("ann").unwrap();
    economy.report_failure(ann).unwrap();
    economy.advance(60);
    assert_eq!(economy.robot(ann).unwrap().workplace(), None);
    economy.advance(1800);
    economy.report_arrival(ann).unwrap();
    economy.advance(600);
    assert_eq!(count(&economy, "pit.output", "stone"), 1);
}
