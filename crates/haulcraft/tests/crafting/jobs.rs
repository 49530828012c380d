//! A job from its checks to its end.

use haulcraft::{ActorId, ContainerId, Craft, Economy, ErrorCode, JobId, JobState};

use crate::{economy, play, wait};

#[test]
fn checks_come_in_their_stated_order() {
    play(
        "recipes.all = { station = 'forge', level = 1, locked = true, inputs = 'ore', tools = 'hammer', cost.gold = 1, outputs = 'slag' }
         containers.shut.slots = 0
         actors.p.containers.backpack = { holds = [] }
         script.steps = [
           { do = 'craft', recipe = 'all', actor = 'p', to = 'nowhere', error = 'wrong_station' },
           { do = 'craft', recipe = 'all', actor = 'p', station = 'forge', error = 'level_too_low' },
           { do = 'configure', actor = 'p', level = 1 },
           { do = 'craft', recipe = 'all', actor = 'p', station = 'forge', error = 'not_learned' },
           { do = 'learn', of.actor = 'p', recipe = 'all' },
           { do = 'reload' },
           { do = 'craft', recipe = 'all', actor = 'p', station = 'forge', to = 'x', error = 'unknown_container' },
           { do = 'craft', recipe = 'all', actor = 'p', station = 'forge', to = 'shut', error = 'missing_items' },
           { do = 'add', to = 'p.backpack', items = 'ore' },
           { do = 'craft', recipe = 'all', actor = 'p', station = 'forge', to = 'shut', error = 'missing_tool' },
           { do = 'add', to = 'p.backpack', items = 'hammer' },
           { do = 'craft', recipe = 'all', actor = 'p', station = 'forge', to = 'shut', error = 'cannot_afford' },
           { do = 'credit', actor = 'p', currency = 'gold', amount = 1 },
           { do = 'craft', recipe = 'all', actor = 'p', station = 'forge', to = 'shut', error = 'no_space' },
         ]",
    );
}

#[test]
fn a_refund_is_the_very_stacks_to_where_they_came_from() {
    play(
        "containers.chest.holds = { item = 'log', count = 2, data.rare = true }
         actors.p.containers.backpack = { holds = '2 log' }
         script.steps = [
           { do = 'craft', recipe = 'stick', actor = 'p', from = ['chest', 'backpack'], count = 4, job = 'j' },
           { do = 'wait', seconds = 1.5 },
           { do = 'cancel', job = 'j' },
           { do = 'expect', container = 'chest', holds = { item = 'log', count = 2, data.rare = true } },
           { do = 'expect', container = 'p.backpack', holds = ['log', '4 stick'] },
         ]",
    );
}

#[test]
fn escrow_does_not_age() {
    play(
        "items.fish.spoils.seconds = 10
         recipes.dry = { seconds = 100, inputs = 'fish', outputs = 'slag' }
         actors.p.containers.backpack = { holds = 'fish' }
         script.steps = [
           { do = 'wait', seconds = 4 },
           { do = 'craft', recipe = 'dry', actor = 'p', job = 'j' },
           { do = 'wait', seconds = 20 },
           { do = 'cancel', job = 'j' },
           { do = 'wait', seconds = 5.9 },
           { do = 'expect', total = 'fish' },
           { do = 'wait', seconds = 0.1 },
           { do = 'expect', total = '0 fish' },
         ]",
    );
}

#[test]
fn destroying_the_crafter_or_the_bench_drops_the_escrow() {
    play(
        "benches.b = {}
         actors.p.containers.backpack = { holds = '5 log' }
         script.steps = [
           { do = 'craft', recipe = 'stick', actor = 'p', bench = 'b', count = 2, job = 'j' },
           { do = 'craft', recipe = 'stick', actor = 'p', count = 3, job = 'k' },
           { do = 'destroy', bench = 'b' },
           { do = 'expect', ground = '2 log' },
           { do = 'destroy', actor = 'p' },
           { do = 'wait', seconds = 2 },
           { do = 'expect', ground = '5 log' },
           { do = 'expect', job = 'j', state = 'cancelled' },
           { do = 'expect', job = 'k', state = 'cancelled' },
         ]",
    );
}

#[test]
fn an_ended_job_can_be_read_for_ten_minutes() {
    let mut economy = economy("benches.b = { input.holds = 'log', output = {} }");
    let job = economy.craft(None, Craft::of("stick").bench("b")).unwrap();
    wait(&mut economy, 601.0);
    economy.load(&economy.save()).unwrap();
    assert_eq!(economy.pause_job(job).unwrap_err().code(), ErrorCode::JobEnded);
    economy.advance(1);
    assert_eq!(economy.pause_job(job).unwrap_err().code(), ErrorCode::StaleHandle);
}

#[test]
fn a_label_moves_to_the_newer_job() {
    play(
        "actors.p.containers.backpack = { holds = '3 log' }
         script.steps = [
           { do = 'craft', recipe = 'stick', actor = 'p', job = 'j' },
           { do = 'craft', recipe = 'stick', actor = 'p', count = 2, job = 'j' },
           { do = 'cancel', job = 'j' },
           { do = 'expect', container = 'p.backpack', holds = '2 log' },
         ]",
    );
}

#[test]
fn a_blocked_job_keeps_its_place_under_the_global_cap() {
    play(
        "crafting.cap = 1
         containers.tray.slots = 0
         actors.p.containers.backpack = { holds = '3 log' }
         script.steps = [
           { do = 'craft', recipe = 'stick', actor = 'p', to = 'tray', wait_for_room = true, job = 'a' },
           { do = 'craft', recipe = 'stick', actor = 'p', job = 'b' },
           { do = 'craft', recipe = 'stick', actor = 'p', job = 'c' },
           { do = 'wait', seconds = 5 },
           { do = 'expect', job = 'b', state = 'queued' },
           { do = 'reorder', job = 'a', place = 1, error = 'wrong_state' },
           { do = 'reorder', job = 'c', place = 0 },
           { do = 'resize', container = 'tray', slots = 1 },
           { do = 'wait', seconds = 1 },
           { do = 'expect', job = 'c', state = 'completed' },
           { do = 'expect', job = 'b', state = 'running', progress = 0 },
         ]",
    );
}

#[test]
fn room_freed_in_an_enclosing_container_wakes_a_job() {
    play(
        "actors.p.containers.backpack = { holds = ['pouch', '2 stone'], max_weight = 10 }
         containers.pile.holds = '2 ore'
         script.steps = [
           { do = 'craft', recipe = 'ingot', actor = 'p', station = 'forge', from = 'pile', to = 'backpack/0', wait_for_room = true, job = 'j' },
           { do = 'wait', seconds = 3 },
           { do = 'expect', job = 'j', state = 'blocked', reason = 'too_heavy' },
           { do = 'remove', from = 'p.backpack', items = 'stone' },
           { do = 'expect', container = 'p.backpack/0', holds = 'ingot' },
         ]",
    );
}

#[test]
fn a_chance_is_not_rolled_again_while_blocked() {
    play(
        "recipes.sift = { seconds = 1, inputs = 'log', outputs = { item = 'slag', chance = 0.5 } }
         containers.tray.accepts = 'ore'
         actors.p.containers.backpack = { holds = '20 log' }
         script.steps = [
           { do = 'craft', recipe = 'sift', actor = 'p', to = 'tray', count = 20, job = 'j' },
           { do = 'wait', seconds = 20 },
           { do = 'set_var', key = 'poke', value = 1 },
           { do = 'reload' },
           { do = 'set_var', key = 'poke', value = 1 },
           { do = 'reload' },
           { do = 'set_var', key = 'poke', value = 1 },
           { do = 'reload' },
           { do = 'expect', job = 'j', state = 'blocked', reason = 'not_accepted' },
           { do = 'configure', container = 'tray', accepts = 'slag' },
           { do = 'expect', container = 'tray', holds = 'slag' },
         ]",
    );
}

#[test]
fn modifiers_multiply_are_fixed_at_acceptance_and_round_cost_up() {
    play(
        "recipes.buy = { seconds = 4, cost.gold = 3, outputs = 'slag' }
         modifiers = [{ time = 0.5 }]
         actors.p = { wallet.gold = 10, containers.backpack = {} }
         script.steps = [
           { do = 'set_modifier', of.actor = 'p', name = 'skill', modifier = { time = 0.5, cost = 0.5 } },
           { do = 'reload' },
           { do = 'craft', recipe = 'buy', actor = 'p', count = 2, job = 'j' },
           { do = 'set_modifier', of.actor = 'p', name = 'skill' },
           { do = 'expect', actor = 'p', wallet.gold = 6 },
           { do = 'wait', seconds = 2 },
           { do = 'expect', job = 'j', state = 'completed' },
           { do = 'expect', recipe = 'buy', actor = 'p', max = 2 },
         ]",
    );
}

#[test]
fn an_instant_million_is_delivered_within_the_call() {
    play(
        "items = { sand.stack = 4000000, glass.stack = 4000000, gem.stack = 4000000 }
         recipes.melt = { inputs = 'sand', outputs = ['2 glass', { item = 'gem', chance = 0.25 }] }
         actors.p.containers.backpack = { holds = '1000000 sand' }
         script.steps = [
           { do = 'craft', recipe = 'melt', actor = 'p', count = 'max' },
           { do = 'expect', total = ['0 sand', '2000000 glass', { item = 'gem', count = { min = 248000, max = 252000 } }] },
         ]",
    );
}

#[test]
fn a_large_instant_batch_fills_its_container_to_the_last_unit() {
    play(
        "recipes.dig.outputs = '3 slag'
         actors.p.containers.backpack = { holds = [], slots = 100 }
         script.steps = [
           { do = 'craft', recipe = 'dig', actor = 'p', count = 5000, wait_for_room = true, job = 'j' },
           { do = 'expect', job = 'j', state = 'blocked', done = 333 },
           { do = 'craft', recipe = 'dig', actor = 'p', count = 1000, wait_for_room = true, when_full = 'drop' },
           { do = 'expect', ground = '3000 slag' },
         ]",
    );
}

/// A full tray with 200 jobs blocked on it, oldest first: ingots and sticks by turns.
fn crowded_tray() -> (Economy, ContainerId, Vec<JobId>) {
    let mut economy = economy(
        "containers.tray = { slots = 2, holds = ['10 ingot', '20 stick'] }
         actors.p.containers.backpack = { slots = 30, holds = ['200 ore', '100 log'] }",
    );
    let crafter: ActorId = economy.find("p").unwrap();
    let jobs = (0..200).map(|index| {
        let request = Craft::of(["ingot", "stick"][index % 2]).at("forge");
        economy.craft(crafter, request.to("tray").wait_for_room()).unwrap()
    });
    let jobs = jobs.collect();
    wait(&mut economy, 3.0);
    let tray = economy.find("tray").unwrap();
    (economy, tray, jobs)
}

fn completed(economy: &Economy, jobs: &[JobId]) -> Vec<usize> {
    let is_done = |job| economy.job(job).unwrap().state() == JobState::Completed;
    (0..jobs.len()).filter(|index| is_done(jobs[*index])).collect()
}

#[test]
fn freed_room_wakes_only_the_jobs_that_it_could_serve() {
    let (mut economy, tray, jobs) = crowded_tray();
    economy.remove(tray, "3 ingot").unwrap();
    assert_eq!(economy.advance(0).work(), 3);
    assert_eq!(completed(&economy, &jobs), [0, 2, 4]);
}

#[test]
fn freed_room_passes_over_a_job_that_is_stopped_before_it_takes_it() {
    let (mut economy, tray, jobs) = crowded_tray();
    economy.remove(tray, "2 ingot").unwrap();
    economy.cancel_job(jobs[0]).unwrap();
    economy.pause_job(jobs[2]).unwrap();
    wait(&mut economy, 0.0);
    assert_eq!(completed(&economy, &jobs), [4, 6]);
}

#[test]
fn freed_room_goes_to_the_same_jobs_as_after_a_load_that_wakes_them_all() {
    let (mut economy, tray, jobs) = crowded_tray();
    for freed in ["3 stick", "stick", "10 ingot", "20 stick", "9 stick", "ingot"] {
        economy.remove_partial(tray, freed).unwrap();
        let mut loaded = economy.clone();
        loaded.load(&economy.save()).unwrap();
        wait(&mut economy, 1.0);
        wait(&mut loaded, 1.0);
        assert_eq!(economy.hash(), loaded.hash(), "after {freed}");
    }
    assert!(completed(&economy, &jobs).len() > 15);
}
