//! The rules of `docs/supply.md`. Every script is also played in slices, with reloads.

use haulcraft::scenario::{Options, Scenario, Series};
use haulcraft::{ContainerId, Economy};

use crate::{count, deliveries, play};

const SHOP: &str = r##"
items.ore = { stack = 10, weight = 1 }
items.coal = { stack = 10, weight = 1, fuel = 10 }
items.gear = { stack = 10 }
items.bar = {}
items.gate = {}
items.clock = {}
items.slag = { stack = 2 }
items.hammer = { stack = 1 }
items.milk = { stack = 5, remainder = "jar" }
items.jar = { stack = 1 }
recipes.bar = { seconds = 1, inputs = ["2 ore", "coal"], outputs = "bar" }
recipes.gear = { seconds = 1, inputs = "ore", outputs = "gear" }
recipes.gate = { seconds = 1, inputs = "4 ore", tools = "hammer", outputs = "gate" }
recipes.clock = { seconds = 1, inputs = "3 gear", outputs = "clock" }
recipes.smelt = { seconds = 1, inputs = "ore", outputs = ["bar", "slag"] }
recipes.cheese = { seconds = 1, inputs = "milk", outputs = "bar" }
recipes.fence = { seconds = 1, inputs = ["2 #wood", "log"], outputs = "gate" }
recipes.forged = { station = "forge", seconds = 1, inputs = "ore", outputs = "bar" }
robots.bot = { kind = "hauler", at = [2, 0] }
"##;

fn shop(world: &str, steps: &str) -> Economy {
    play(&format!("{SHOP}\n{world}"), steps)
}

fn depot(holds: &str) -> String {
    format!("containers.depot = {{ at = [4, 0], role = 'provider', holds = [{holds}] }}")
}

fn total(economy: &Economy, item: &str) -> u64 {
    economy.total(item).unwrap()
}

fn wants(economy: &Economy, container: &str) -> Vec<(String, u64)> {
    let wants = economy.container(economy.find(container).unwrap()).unwrap().wants();
    wants
        .iter()
        .map(|want| (economy.content()[want.items()[0]].name().to_string(), want.count()))
        .collect()
}

fn why(economy: &Economy, container: &str) -> String {
    economy.why_wanting(economy.find::<ContainerId>(container).unwrap()).unwrap().to_string()
}

const A: &str = "benches.a = { input = {}, output = {} }";
const B: &str = "benches.b = { at = [1, 0], input = {}, output = {} }";

#[test]
fn demand_shows_among_the_wants_at_once_and_moves_with_the_input() {
    let world = format!("{A}\ncontainers.hopper = {{ wants = 'stone' }}");
    let keep = "keep bench = 'a', recipe = 'bar', count = 1, supply = 3";
    let asked = [("ore".into(), 6), ("coal".into(), 3)];
    assert_eq!(wants(&shop(&world, keep), "a.input"), asked);

    let moved = shop(&world, &format!("{keep}\nconfigure bench = 'a', input = 'hopper'"));
    assert_eq!(wants(&moved, "hopper"), [&[("stone".into(), 1)][..], &asked].concat());
    let ended = shop(&world, &format!("{keep}\nkeep bench = 'a', recipe = 'bar', count = 0"));
    assert_eq!(wants(&ended, "a.input"), []);
}

#[test]
fn an_order_asks_while_it_is_met_but_not_for_a_wrong_station() {
    let world = format!(
        "benches.a = {{ station = 'forge', input = {{}}, output = {{ holds = 'bar' }} }}\n{}",
        depot("'9 ore'")
    );
    let keep = "keep bench = 'a', recipe = 'forged', count = 1, supply = 2";
    assert_eq!(count(&shop(&world, &format!("{keep}\nwait 60")), "a.input", "ore"), 2);
    let changed =
        shop(&world, &format!("{keep}\nconfigure bench = 'a', station = 'loom'\nwait 60"));
    assert_eq!((count(&changed, "a.input", "ore"), wants(&changed, "a.input")), (0, vec![]));
}

#[test]
fn one_item_does_not_count_for_two_lines() {
    let economy = shop(
        &format!("{A}\n{}", depot("'3 log'")),
        "keep bench = 'a', recipe = 'fence', count = 1, supply = 1\nwait 60",
    );
    assert_eq!(total(&economy, "gate"), 1);
}

#[test]
fn room_is_left_for_the_rest_of_a_unit_by_slots_weight_and_limits() {
    for (input, most) in [("slots = 2", 10), ("max_weight = 7", 6), ("limits = '5 ore'", 5)] {
        let world = format!(
            "benches.a = {{ input = {{ {input} }}, output = {{}} }}\n{}",
            depot("'40 ore'")
        );
        let keep = "keep bench = 'a', recipe = 'bar', count = 3, supply = 20\nwait 60";
        assert_eq!(count(&shop(&world, keep), "a.input", "ore"), most, "{input}");
        let fed = shop(&world, &format!("{keep}\nadd to = 'depot', items = '3 coal'\nwait 120"));
        assert_eq!(total(&fed, "bar"), 3, "{input}");
    }
}

#[test]
fn stock_from_the_floor_leaves_that_room_too() {
    let world = "benches.a = { input = { slots = 3, role = 'storage' }, output = {} }\nground = { at = [3, 0], items = '60 stone' }";
    let economy = shop(world, "keep bench = 'a', recipe = 'bar', count = 1, supply = 1\nwait 60");
    assert_eq!(count(&economy, "a.input", "stone"), 20);
}

#[test]
fn the_turn_goes_to_the_order_that_has_waited_longest_and_can_be_had() {
    let world = format!(
        "benches.a = {{ input = {{ slots = 1 }}, output = {{}} }}\n{}",
        depot("'9 milk', '9 ore'")
    );
    let orders = ["clock", "gear", "cheese"]
        .map(|recipe| format!("keep bench = 'a', recipe = '{recipe}', count = 2, supply = 1"));
    let mut economy = shop(&world, &orders.join("\n"));
    let mut made = Vec::new();
    while made.len() < 4 && economy.now() < 6000 {
        let before = [total(&economy, "gear"), total(&economy, "bar")];
        economy.advance(1);
        made.extend(
            ["gear", "bar"]
                .into_iter()
                .zip(before)
                .filter(|(item, before)| total(&economy, item) > *before)
                .map(|(item, _)| item),
        );
    }
    assert_eq!(made, ["gear", "bar", "gear", "bar"]);
}

#[test]
fn plain_stacks_go_first_from_containers_and_from_the_floor() {
    const NAMED: &str = "{ item = 'ore', data = { name = 'first find' } }";
    let far = "containers.mine = { at = [12, 0], role = 'provider', holds = 'ore' }";
    for near in [depot(NAMED), format!("ground = {{ at = [3, 0], items = {NAMED} }}")] {
        let economy = shop(
            &format!("containers.site = {{ wants = 'ore', role = 'private' }}\n{far}\n{near}"),
            "wait 60",
        );
        assert_eq!(
            [count(&economy, "site", "ore"), count(&economy, "mine", "ore")],
            [1, 0],
            "{near}"
        );
    }
    let economy = shop(&format!("containers.site.wants = 'ore'\n{}", depot(NAMED)), "wait 60");
    assert_eq!(count(&economy, "site", "ore"), 1);
}

#[test]
fn a_stack_that_was_passed_over_is_fetched_as_soon_as_the_better_one_is_claimed() {
    // The plain ore goes to the same want, or to a more urgent one.
    for rival in ["", "create container = 'altar', role = 'private', wants = 'ore', priority = 5"] {
        let economy = shop(
            &format!(
                "robots.other = {{ kind = 'hauler', at = [3, 1] }}\n{}
                ground = {{ at = [0, 6], items = {{ item = 'ore', data = {{ grade = 2 }} }} }}",
                depot("'ore'")
            ),
            &format!(
                "wait 1
                {rival}
                create container = 'site', role = 'private', wants = '2 ore'
                wait 0.1"
            ),
        );
        assert!(economy.robots().all(|robot| robot.destination().is_some()), "{rival}");
    }
}

#[test]
fn a_store_takes_back_what_was_cleared_from_it_once_that_is_in_nobodys_way() {
    let store = "containers.store = { role = 'storage', slots = 1, holds = 'jar', wants = 'milk' }";
    shop(
        &format!("{store}\n{}", depot("'milk'")),
        "wait 30
        remove from = 'store', items = 'milk'
        wait 30
        expect container = 'store', holds = []
        request items = 'hammer', to = 'store', wait = true
        configure container = 'store', wants = []
        wait 30
        expect container = 'store', holds = 'jar'",
    );
}

#[test]
fn a_save_loads_while_waste_is_in_the_way_of_a_refill_that_has_passed_its_mark() {
    shop(
        "containers.churn = { at = [500, 0], slots = 2, holds = 'jar', wants = '10 milk', refill_below = 0.2 }",
        "add to = 'churn', items = '5 milk'
        wait 5
        expect container = 'churn', holds = ['jar', '5 milk']",
    );
}

/// `a` lacks coal for its bars, and `b` needs four ore and a hammer.
fn lending(a: &str, more: &str) -> Economy {
    let world = format!(
        "benches.a = {{ output = {{}}, {a} }}\nbenches.b = {{ at = [1, 0], input.holds = 'hammer', output = {{}}, team = 'red' }}\n{more}"
    );
    shop(
        &world,
        "configure robot = 'bot', team = 'red'
        keep bench = 'a', recipe = 'bar', count = 9, supply = 2
        keep bench = 'b', recipe = 'gate', count = 1, supply = 1
        wait 300",
    )
}

#[test]
fn a_loan_is_made_only_for_a_whole_unit_and_within_a_team() {
    assert_eq!(total(&lending("team = 'red', input.holds = '4 ore'", ""), "gate"), 1);
    for a in [
        "team = 'red', input.holds = '3 ore'",
        "input.holds = '4 ore'",
        "team = 'red', input = { holds = '4 ore', wants = 'ore' }",
    ] {
        assert_eq!(deliveries(&lending(a, "")), 0, "{a}");
    }
}

#[test]
fn a_loan_is_the_last_resort_and_may_top_up_what_is_in_store() {
    let a = "team = 'red', input.holds = '4 ore'";
    for (stored, left) in [(4, 4), (1, 1)] {
        let economy = lending(a, &depot(&format!("'{stored} ore'")));
        assert_eq!([total(&economy, "gate"), count(&economy, "a.input", "ore")], [1, left]);
    }
}

#[test]
fn a_loan_is_gathered_from_several_lenders() {
    let lenders = ["a", "c", "d"]
        .map(|name| format!("benches.{name} = {{ input.holds = 'gear', output.holds = 'clock' }}"));
    let orders = ["a", "c", "d", "b"]
        .map(|name| format!("keep bench = '{name}', recipe = 'clock', count = 1, supply = 1"));
    let economy =
        shop(&format!("{}\n{B}", lenders.join("\n")), &format!("{}\nwait 120", orders.join("\n")));
    assert_eq!((count(&economy, "b.output", "clock"), deliveries(&economy)), (1, 3));
}

#[test]
fn nothing_is_lent_to_a_bench_whose_goods_have_no_room_until_they_have() {
    let world = "benches.a = { input.holds = 'ore', output.holds = 'gear' }\nbenches.b = { input = {}, output = { slots = 1, holds = 'stone' } }";
    let steps = "keep bench = 'a', recipe = 'gear', count = 1, supply = 1\nkeep bench = 'b', recipe = 'gear', count = 1, supply = 1\nwait 60";
    assert_eq!(deliveries(&shop(world, steps)), 0);
    let freed =
        shop(world, &format!("{steps}\nremove from = 'b.output', items = 'stone'\nwait 60"));
    assert_eq!(count(&freed, "b.output", "gear"), 1);
}

#[test]
fn a_cold_unit_is_refunded_for_a_loan_unless_work_has_begun() {
    let world = format!("benches.a = {{ input.holds = ['4 ore', 'hammer'], output = {{}} }}\n{B}");
    for (worked, at_b) in [("0", 1), ("0.5", 0)] {
        let start = if worked == "0" { "configure bench = 'a', speed = 0" } else { "" };
        let steps = format!(
            "{start}\nkeep bench = 'a', recipe = 'gate', count = 1, supply = 1\nwait {worked}\nconfigure bench = 'a', speed = 0
            keep bench = 'b', recipe = 'gate', count = 1, supply = 1\nwait 60"
        );
        assert_eq!(count(&shop(&world, &steps), "b.output", "gate"), at_b);
    }
}

#[test]
fn fuel_that_is_also_an_ingredient_is_lent_to_a_cold_firebox() {
    let world =
        "benches.a = { input.holds = ['4 ore', '5 coal'], output = {}, fuel.wants = '3 coal' }";
    let economy = shop(world, "keep bench = 'a', recipe = 'bar', count = 2, supply = 5\nwait 60");
    assert_eq!((total(&economy, "bar"), deliveries(&economy)), (2, 1));
}

#[test]
fn a_cold_bench_borrows_fuel_from_the_team_that_it_joins() {
    let world = "benches.a = { input.holds = 'ore', output = {}, fuel.wants = 'coal' }
        benches.b = { team = 'red', input.holds = 'coal', output = {} }";
    let steps = "configure robot = 'bot', team = 'red'
        keep bench = 'a', recipe = 'gear', count = 1, supply = 1
        keep bench = 'b', recipe = 'bar', count = 1, supply = 1
        wait 30";
    assert_eq!(total(&shop(world, steps), "gear"), 0);
    let joined = shop(world, &format!("{steps}\nconfigure bench = 'a', team = 'red'\nwait 30"));
    assert_eq!(total(&joined, "gear"), 1);
}

#[test]
fn only_what_keeps_a_unit_out_is_cleared_and_it_stays_out() {
    let bench = "benches.a = { input = { slots = 3, role = 'storage', holds = ['stone', 'log', 'kit'] }, output = {} }";
    let steps = "keep bench = 'a', recipe = 'gear', count = 1, supply = 1\nwait 120";
    assert_eq!(shop(bench, steps).ground().count(), 0, "no unit can be had");
    let economy = shop(&format!("{bench}\n{}", depot("'ore'")), steps);
    assert_eq!((total(&economy, "gear"), economy.ground().count()), (1, 1));
    assert_eq!(["log", "kit"].map(|item| count(&economy, "a.input", item)), [1, 1]);
}

#[test]
fn waste_is_cleared_from_a_chest_that_it_blocks_but_not_from_an_actor() {
    for (holder, name, jars) in [
        ("containers.site = { slots = 1, wants = 'milk', holds = 'jar' }", "site", 0),
        ("containers.site = { slots = 2, wants = 'milk', holds = 'jar' }", "site", 1),
        ("actors.ann.containers.bag = { slots = 1, wants = 'milk', holds = 'jar' }", "ann.bag", 1),
    ] {
        assert_eq!(
            count(&shop(&format!("{holder}\n{}", depot("'milk'")), "wait 60"), name, "jar"),
            jars,
            "{holder}"
        );
    }
}

#[test]
fn a_by_product_waits_for_a_container_and_the_product_stays() {
    let world = "benches.a = { input.holds = '6 ore', output.slots = 2 }";
    let steps = "keep bench = 'a', recipe = 'smelt', count = 6\nwait 60";
    let stuck = shop(world, steps);
    assert_eq!((total(&stuck, "bar"), stuck.ground().count()), (2, 0));
    let economy =
        shop(world, &format!("{steps}\ncreate container = 'store', role = 'storage'\nwait 120"));
    assert_eq!([count(&economy, "a.output", "bar"), count(&economy, "store", "slag")], [6, 4]);
}

#[test]
fn a_by_product_that_blocks_a_job_is_cleared_too() {
    let world = "benches.a = { input.holds = '6 ore', output.slots = 2 }\ncontainers.store.role = 'storage'";
    let economy = shop(
        world,
        "craft bench = 'a', recipe = 'smelt', count = 6, wait_for_room = true\nwait 120",
    );
    assert_eq!(count(&economy, "a.output", "bar"), 6);
}

#[test]
fn parts_are_put_aside_when_a_unit_takes_more_than_their_order_keeps() {
    let world = format!("benches.a = {{ input.slots = 1, output = {{}} }}\n{}", depot("'20 ore'"));
    let economy = shop(
        &world,
        "keep bench = 'a', recipe = 'gear', count = 1, supply = 1\nkeep bench = 'a', recipe = 'clock', count = 2, supply = 1\nwait 600",
    );
    assert_eq!(total(&economy, "clock"), 2);
    assert!(total(&economy, "gear") <= 3, "no more are made than one more unit would take");
}

#[test]
fn a_cold_job_gives_up_its_shared_place_and_takes_the_next_one_free() {
    for cap in ["crafting.cap = 1", "stations.forge.cap = 1"] {
        let benches = ["a", "b", "c"].map(|name| {
            format!(
                "benches.{name} = {{ station = 'forge', input.holds = '5 ore', output = {{}} }}"
            )
        });
        let steps = "configure bench = 'a', speed = 0
            craft bench = 'a', recipe = 'forged', job = 'cold'
            craft bench = 'b', recipe = 'forged', count = 2, job = 'warm'
            craft bench = 'c', recipe = 'forged', job = 'late'
            configure bench = 'a', speed = 1
            wait 1.5
            expect job = 'cold', state = 'blocked'
            expect job = 'warm', state = 'running'
            wait 1
            expect job = 'cold', state = 'running'
            expect job = 'late', state = 'queued'
            wait 5";
        assert_eq!(total(&shop(&format!("{cap}\n{}", benches.join("\n")), steps), "bar"), 4);
    }
}

#[test]
fn a_starved_input_names_the_real_cause() {
    let keep = "keep bench = 'a', recipe = 'gate', count = 1, supply = 1\nwait 60";
    let with = |input: &str, more: &str| {
        format!("benches.a = {{ input = {{ {input} }}, output = {{}} }}\n{more}")
    };
    let holder = "benches.b = { input.holds = '3 ore', output = {} }";
    let far = "containers.mine = { at = [90, 0], role = 'provider', holds = 'ore' }";
    for (world, steps, expected) in [
        (
            with("slots = 2, holds = ['stone', 'log']", &depot("'4 ore'")),
            "",
            "it wants ore, but is full of stone, log",
        ),
        (
            with("", holder),
            "keep bench = 'b', recipe = 'bar', count = 1, supply = 2",
            "it wants ore, which b holds",
        ),
        (with("", far), "", "it wants ore, but the nearest, at mine, is out of its robots' range"),
        (
            with("", &depot("'4 ore'")),
            "configure robot = 'bot', enabled = false",
            "it wants ore, but none of its robots can work",
        ),
        (with("holds = '4 ore'", ""), "", "it wants hammer, but none in range can be spared"),
    ] {
        assert_eq!(why(&shop(&world, &format!("{steps}\n{keep}")), "a.input"), expected);
    }
}

#[test]
fn the_bottleneck_says_what_clogs_an_input() {
    let text = format!(
        "{SHOP}\n{}\nbenches.a = {{ input = {{ slots = 1, holds = 'relic' }}, output = {{}} }}
        script.steps = [
          {{ do = 'keep', bench = 'a', recipe = 'gear', count = 5, supply = 1 }},
          {{ do = 'wait', seconds = 60 }},
        ]\n{}",
        depot("'9 ore'"),
        crate::CONTENT
    );
    let mut run = Scenario::from_toml(&text).unwrap().start(Options::new()).unwrap();
    let mut series = Series::new(run.economy());
    series.finish(&mut run, |_, _| {});
    let message = series.bottleneck().unwrap().to_string();
    assert!(message.ends_with("it wants ore, but is full of relic."), "{message}");
}

#[test]
fn a_stack_with_data_is_not_passed_over_for_a_plain_one_that_robots_may_not_haul() {
    shop(
        "containers.shrine = { role = 'private', wants = 'relic|ore' }",
        r#"spawn at = [3, 0], items = ["relic", { item = "ore", data = { grade = 2 } }]
           wait 20
           expect container = "shrine", holds = "ore""#,
    );
}
