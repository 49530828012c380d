//! Speed, fuel, fractions and stock orders.

use haulcraft::StockOrder;

use crate::{count, economy, play, wait};

#[test]
fn work_is_kept_across_changes_of_speed() {
    play(
        "benches.b = { station = 'forge', input.holds = '40 ore', output = {} }
         script.steps = [
           { do = 'craft', recipe = 'ingot', bench = 'b', job = 'j' },
           { do = 'wait', seconds = 0.5 },
           { do = 'configure', bench = 'b', speed = 0 },
           { do = 'wait', seconds = 9 },
           { do = 'expect', job = 'j', state = 'blocked', reason = 'no_power', progress = 0.25 },
           { do = 'configure', bench = 'b', speed = 3 },
           { do = 'expect', job = 'j', state = 'running', seconds_left = 0.5 },
           { do = 'wait', seconds = 0.5 },
           { do = 'expect', job = 'j', state = 'completed' },
         ]",
    );
}

#[test]
fn parts_of_a_tick_are_not_lost_between_units() {
    play(
        "benches.b = { station = 'forge', input.holds = '40 ore', output = {}, speed = 0.7 }
         script.steps = [
           { do = 'craft', recipe = 'ingot', bench = 'b', count = 7, job = 'j' },
           { do = 'wait', seconds = 19.98 },
           { do = 'expect', job = 'j', done = 6 },
           { do = 'wait', seconds = 0.02 },
           { do = 'expect', job = 'j', done = 7 },
         ]",
    );
}

#[test]
fn a_fuel_that_is_shorter_than_a_tick_burns_for_one() {
    play(
        "items.straw = { fuel = 0.001 }
         benches.b = { station = 'forge', input.holds = '2 ore', output = {}, fuel.holds = '130 straw' }
         script.steps = [
           { do = 'craft', recipe = 'ingot', bench = 'b' },
           { do = 'wait', seconds = 2 },
           { do = 'expect', container = 'b.output', holds = 'ingot' },
           { do = 'expect', container = 'b.fuel', holds = '10 straw' },
         ]",
    );
}

#[test]
fn fuel_is_lit_only_if_work_remains_and_burns_only_while_working() {
    play(
        "benches.b = { station = 'forge', input.holds = '40 ore', output = {}, fuel.holds = '3 coal' }
         script.steps = [
           { do = 'craft', recipe = 'ingot', bench = 'b', count = 2 },
           { do = 'wait', seconds = 30 },
           { do = 'craft', recipe = 'ingot', bench = 'b', count = 3 },
           { do = 'wait', seconds = 30 },
           { do = 'expect', container = 'b.output', holds = '5 ingot' },
           { do = 'expect', container = 'b.fuel', holds = 'coal' },
         ]",
    );
}

#[test]
fn one_fire_serves_all_of_a_benchs_jobs() {
    play(
        "benches.b = { station = 'forge', input.holds = '40 ore', output = {}, cap = 2, fuel.holds = 'coal' }
         script.steps = [
           { do = 'craft', recipe = 'ingot', bench = 'b', count = 5, job = 'j' },
           { do = 'wait', seconds = 1 },
           { do = 'craft', recipe = 'ingot', bench = 'b', count = 5, job = 'k' },
           { do = 'wait', seconds = 30 },
           { do = 'expect', job = 'j', reason = 'no_fuel', done = 2, progress = 0.5 },
           { do = 'expect', job = 'k', reason = 'no_fuel', done = 2, progress = 0 },
         ]",
    );
}

#[test]
fn fractions_carry_from_job_to_job_at_a_bench() {
    play(
        "modifiers = [{ output = 1.5 }]
         benches.b = { station = 'forge', input.holds = '40 ore', output = {} }
         script.steps = [
           { do = 'craft', recipe = 'ingot', bench = 'b' },
           { do = 'craft', recipe = 'ingot', bench = 'b' },
           { do = 'wait', seconds = 2 },
           { do = 'expect', container = 'b.output', holds = 'ingot' },
           { do = 'wait', seconds = 2 },
           { do = 'expect', container = 'b.output', holds = '3 ingot' },
         ]",
    );
}

#[test]
fn a_bench_finds_its_chest_again_when_it_is_rebuilt() {
    play(
        "containers.tray = {}
         benches.b = { station = 'forge', input.holds = '2 ore', output = 'tray' }
         script.steps = [
           { do = 'craft', recipe = 'ingot', bench = 'b', job = 'j' },
           { do = 'destroy', container = 'tray' },
           { do = 'wait', seconds = 3 },
           { do = 'expect', job = 'j', reason = 'unknown_container' },
           { do = 'create', container = 'tray' },
           { do = 'expect', container = 'tray', holds = 'ingot' },
         ]",
    );
}

#[test]
fn an_order_waits_for_inputs_and_ends_at_zero() {
    play(
        "benches.b = { station = 'forge', input = {}, output = {} }
         script.steps = [
           { do = 'keep', bench = 'b', recipe = 'ingot', repeat = true },
           { do = 'wait', seconds = 5 },
           { do = 'add', to = 'b.input', items = '10 ore' },
           { do = 'wait', seconds = 3 },
           { do = 'keep', bench = 'b', recipe = 'ingot', count = 0 },
           { do = 'wait', seconds = 20 },
           { do = 'expect', container = 'b.output', holds = '2 ingot' },
         ]",
    );
}

#[test]
fn an_order_placed_again_counts_its_unit_under_way() {
    play(
        "benches.b = { station = 'forge', input.holds = '40 ore', output = {}, cap = 2 }
         script.steps = [
           { do = 'keep', bench = 'b', recipe = 'ingot', count = 1 },
           { do = 'keep', bench = 'b', recipe = 'ingot', count = 0 },
           { do = 'keep', bench = 'b', recipe = 'ingot', count = 1 },
           { do = 'wait', seconds = 9 },
           { do = 'expect', container = 'b.output', holds = 'ingot' },
         ]",
    );
}

#[test]
fn an_instant_order_has_a_burst_then_one_unit_a_tick() {
    let mut economy =
        economy("items.dust.stack = 1000000\nrecipes.dust.outputs = 'dust'\nbenches.b.output = {}");
    economy.keep(economy.find("b").unwrap(), StockOrder::repeat("dust")).unwrap();
    wait(&mut economy, 0.0);
    assert_eq!(count(&economy, "b.output", "dust"), 10_000);
    economy.load(&economy.save()).unwrap();
    wait(&mut economy, 2.0);
    assert_eq!(count(&economy, "b.output", "dust"), 10_120);
}

#[test]
fn robots_supply_an_order_and_stop_when_it_ends() {
    play(
        "robot_kinds.helper = {}
         robots.r.kind = 'helper'
         containers.store = { role = 'storage', holds = '20 ore' }
         benches.b = { station = 'forge', input = {}, output = {} }
         script.steps = [
           { do = 'keep', bench = 'b', recipe = 'ingot', count = 3, supply = 2 },
           { do = 'wait', seconds = 30 },
           { do = 'expect', container = 'b.output', holds = '3 ingot' },
           { do = 'expect', container = 'b.input', holds = '4 ore' },
           { do = 'keep', bench = 'b', recipe = 'ingot', count = 0 },
           { do = 'remove', from = 'b.input', items = '4 ore' },
           { do = 'wait', seconds = 9 },
           { do = 'expect', container = 'b.input', holds = [] },
         ]",
    );
}

#[test]
fn a_bench_may_go_right_after_its_order_has_ended() {
    let mut economy = economy("benches.b = { input.holds = 'log', output = {} }");
    let bench = economy.find("b").unwrap();
    economy.keep(bench, StockOrder::of("stick", 4)).unwrap();
    economy.keep(bench, StockOrder::of("stick", 0)).unwrap();
    economy.destroy(bench).unwrap();
    wait(&mut economy, 2.0);
    assert_eq!((economy.total("log").unwrap(), economy.total("stick").unwrap()), (1, 0));
}

#[test]
fn a_full_station_holds_up_no_other_at_a_bench_whose_tag_has_changed() {
    play(
        "stations.forge.cap = 1
         benches.b = { station = 'forge', cap = 2, input.holds = ['4 ore', 'log'], output = {} }
         script.steps = [
           { do = 'craft', recipe = 'ingot', bench = 'b' },
           { do = 'craft', recipe = 'ingot', bench = 'b', job = 'second' },
           { do = 'configure', bench = 'b', station = 'loom' },
           { do = 'craft', recipe = 'stick', bench = 'b', job = 'third' },
           { do = 'expect', job = 'second', state = 'queued' },
           { do = 'expect', job = 'third', state = 'running' },
           { do = 'wait', seconds = 4 },
           { do = 'expect', container = 'b.output', holds = ['2 ingot', '4 stick'] },
         ]",
    );
}
