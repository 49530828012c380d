//! Ranks, outlets and `refill_below`, and the readings of many containers.

use haulcraft::ContainerId;
use haulcraft::scenario::Scenario;

use crate::{at, count, deliveries, play, world};

const BOT: &str = "robots.bot.kind = 'quick'";

fn stores(containers: &str) -> String {
    let lines = containers.lines().map(|line| format!("\ncontainers.{}", line.trim()));
    BOT.to_owned() + &String::from_iter(lines)
}

#[test]
fn a_load_goes_to_the_highest_rank_with_room_before_a_nearer_store_that_holds_it() {
    play(
        &stores(
            "plain = { at = [1, 0], role = 'storage', holds = 'log' }
             low = { at = [1, 1], role = 'storage', rank = -1 }
             good = { at = [5, 0], role = 'storage', rank = 1, slots = 1 }
             best = { at = [9, 0], role = 'storage', rank = 2, slots = 1 }",
        ),
        r#"spawn at = [0, 1], items = "50 log"
           wait 60
           expect container = "best", holds = "20 log"
           expect container = "good", holds = "20 log"
           expect container = "plain", holds = "11 log"
           expect container = "low", holds = []"#,
    );
}

#[test]
fn equal_ranks_and_stores_without_a_rank_are_left_alone() {
    let economy = play(
        &stores(
            "a = { role = 'storage', rank = 3, holds = '5 log', accepts = 'log' }
             b = { at = [2, 0], role = 'storage', rank = 3, holds = '7 log' }
             plain = { at = [4, 0], role = 'storage', holds = '9 stone', accepts = 'stone' }",
        ),
        "configure container = 'plain', accepts = 'log'\nwait 600",
    );
    assert_eq!(deliveries(&economy), 0);
}

#[test]
fn goods_move_up_whenever_room_appears_but_a_store_keeps_what_it_wants() {
    play(
        &stores(
            "low = { role = 'storage', rank = 0, holds = '30 log', wants = '4 log' }
             high = { at = [6, 0], role = 'storage', rank = 1, slots = 1, holds = '20 stone' }",
        ),
        r#"wait 60
           expect robot = "bot", deliveries = 0
           remove from = "high", items = "20 stone"
           wait 60
           expect container = "high", holds = "20 log"
           remove from = "high", items = "15 log"
           wait 60
           expect container = "low", holds = "4 log"
           add to = "low", items = "3 log"
           wait 60
           expect container = "high", holds = "14 log"
           configure container = "low", rank = 2
           wait 60
           expect container = "low", holds = "18 log""#,
    );
}

#[test]
fn only_the_stacks_that_a_filter_bans_are_evicted() {
    play(
        &stores(
            "rack = { role = 'storage', rank = 5, holds = ['sword', { item = 'sword', durability = 7 }] }
             dump = { at = [3, 0], role = 'storage', rank = -5 }",
        ),
        r#"configure container = "rack", accepts = [{ item = "sword", durability = 7 }]
           wait 60
           expect container = "rack", holds = [{ item = "sword", durability = 7 }]
           expect robot = "bot", deliveries = 1"#,
    );
}

#[test]
fn an_outlet_serves_wants_first_keeps_its_own_and_empties_into_storage_alone() {
    play(
        &stores(
            "out = { role = 'outlet', holds = '15 log', wants = '2 log' }
             hungry = { at = [9, 0], role = 'private', wants = '5 log' }
             chest = { at = [1, 0], holds = 'log' }",
        ),
        r#"wait 60
           expect container = "hungry", holds = "5 log"
           expect container = "out", holds = "10 log"
           create container = "store", at = [3, 0], role = "storage"
           wait 60
           expect container = "store", holds = "8 log"
           expect robot = "bot", deliveries = 2"#,
    );
}

#[test]
fn endless_hauling_starves_neither_a_far_outlet_nor_a_move_up() {
    let economy = play(
        &(stores(
            "near = { role = 'outlet' }
             far = { at = [9, 0], role = 'outlet', holds = 'stick' }
             low = { at = [0, 9], role = 'storage', rank = -1, holds = 'kit', accepts = 'kit' }
             store = { at = [2, 0], role = 'storage', slots = 999 }",
        ) + "\nbenches.mine = { input = {}, output = 'near' }
             recipes.dig = { seconds = 0.02, outputs = 'stone' }"),
        "keep bench = 'mine', recipe = 'dig', repeat = true\nwait 45",
    );
    assert_eq!([count(&economy, "store", "stick"), count(&economy, "store", "kit")], [1, 1]);
    assert!(count(&economy, "near", "stone") > 0);
}

#[test]
fn a_want_is_topped_up_only_once_it_falls_under_its_mark_and_then_to_the_full() {
    let economy = play(
        &stores(
            "depot = { at = [5, 0], role = 'provider', holds = '200 log' }
             box = { role = 'private', wants = '60 log', refill_below = 0.5, holds = '30 log' }",
        ),
        r#"wait 60
           expect container = "box", holds = "30 log"
           remove from = "box", items = "log"
           wait 60
           expect container = "box", holds = "60 log"
           expect robot = "bot", deliveries = 2
           remove from = "box", items = "30 log"
           wait 60
           expect robot = "bot", deliveries = 2"#,
    );
    let why = economy.why_wanting(economy.find::<ContainerId>("box").unwrap()).unwrap();
    assert_eq!(why.to_string(), "it has all that it wants");
}

#[test]
fn a_bench_never_waits_for_a_buffer_to_fall_under_its_mark() {
    for (wants, supply) in [("", 2), ("wants = '15 log',", 0)] {
        play(
            &format!(
                "{BOT}
                 recipes.beam = {{ seconds = 5, inputs = '10 log', outputs = 'kit' }}
                 containers.depot = {{ at = [5, 0], role = 'provider', holds = '23 log' }}
                 benches.saw = {{ input = {{ {wants} refill_below = 0.1, holds = '7 log' }}, output = {{}} }}"
            ),
            &format!(
                "keep bench = 'saw', recipe = 'beam', repeat = true, supply = {supply}
                 wait 120
                 expect total = '3 kit'"
            ),
        );
    }
}

#[test]
fn containers_are_listed_by_distance_and_counted_together() {
    let economy = world(
        "containers.far = { at = [9, 0], holds = '4 log' }
         containers.near = { at = [1, 0], holds = ['25 log', '2 stick'] }
         benches.saw = { at = [2, 0], input = { holds = 'stick' } }
         actors.ann.containers.backpack = { wants = 'log', holds = 'log' }",
    );
    let near: Vec<_> = economy.containers_near(at(0, 0), 5.0).map(|found| found.id()).collect();
    assert_eq!(near, ["near", "saw.input"].map(|name| economy.find::<ContainerId>(name).unwrap()));
    assert_eq!(economy.count_in([near[0], near[1], near[0]], "#wood").unwrap(), 28);
    let id = |name| economy.content().item(name).unwrap().id();
    assert_eq!(economy.container(near[0]).unwrap().totals(), [(id("log"), 25), (id("stick"), 2)]);
}

#[test]
fn a_priority_on_storage_that_wants_nothing_is_pointed_to_rank() {
    let scenario =
        Scenario::from_toml("containers.shelf = { role = 'storage', priority = 2 }").unwrap();
    let warnings = format!("{:?}", scenario.warnings());
    assert!(warnings.contains("use `rank`"), "{warnings}");
}
