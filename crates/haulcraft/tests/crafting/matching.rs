//! Which stacks a craft takes.

use crate::play;

#[test]
fn lines_are_matched_as_a_whole_through_a_chain_of_swaps() {
    play(
        "recipes.mix = { inputs = ['ore|log', 'log|stone', 'ore'], outputs = 'slag' }
         actors.p.containers.backpack = { holds = ['2 ore', '2 log', '2 stone'] }
         script.steps = [
           { do = 'expect', recipe = 'mix', actor = 'p', max = 2 },
           { do = 'craft', recipe = 'mix', actor = 'p', count = 2 },
           { do = 'expect', container = 'p.backpack', holds = '2 slag' },
         ]",
    );
}

#[test]
fn a_line_without_data_takes_plain_stacks_first() {
    play(
        "actors.p.containers.backpack = { holds = [{ item = 'log', data.rare = true }, 'log'] }
         script.steps = [
           { do = 'craft', recipe = 'stick', actor = 'p' },
           { do = 'expect', container = 'p.backpack', holds = { item = 'log', data.rare = true } },
         ]",
    );
}

#[test]
fn pinned_stacks_go_first_and_protected_ones_never() {
    play(
        "recipes.burn = { inputs = '#planks', outputs = 'slag' }
         actors.p.containers.backpack = { holds = ['2 oak', '2 pine'] }
         script.steps = [
           { do = 'expect', recipe = 'burn', actor = 'p', protect = 'p.backpack/0', max = 2 },
           { do = 'craft', recipe = 'burn', actor = 'p', pin = 'p.backpack/1' },
           { do = 'expect', container = 'p.backpack', holds = ['2 oak', 'pine', 'slag'] },
           { do = 'craft', recipe = 'stick', actor = 'p', pin = 'p.backpack/1', error = 'invalid' },
         ]",
    );
}

#[test]
fn a_source_named_twice_counts_once() {
    play(
        "actors.p.containers.backpack = { holds = '3 log' }
         script.steps = [
           { do = 'expect', recipe = 'stick', actor = 'p', from = ['backpack', 'p.backpack'], max = 3 },
         ]",
    );
}

#[test]
fn inputs_within_a_distance_come_nearest_first_and_never_from_private_chests() {
    play(
        "actors.p.containers.backpack = { holds = 'log' }
         containers.a = { at = [4, 0], holds = '2 log' }
         containers.b = { at = [2, 0], holds = '2 log' }
         containers.far = { at = [6, 0], holds = '2 log' }
         containers.own = { role = 'private', holds = '2 log' }
         containers.red = { team = 'red', holds = '2 log' }
         script.steps = [
           { do = 'expect', recipe = 'stick', actor = 'p', within = 5, max = 5 },
           { do = 'craft', recipe = 'stick', actor = 'p', within = 5, count = 4 },
           { do = 'expect', container = 'a', holds = 'log' },
         ]",
    );
}

#[test]
fn an_input_leaves_the_tool_that_the_recipe_needs() {
    play(
        "recipes.melt = { inputs = 'hammer|sword', tools = 'hammer', outputs = 'slag' }
         actors.p.containers.backpack = { holds = ['hammer', 'sword'] }
         script.steps = [
           { do = 'craft', recipe = 'melt', actor = 'p', count = 2, error = 'missing_tool' },
           { do = 'craft', recipe = 'melt', actor = 'p' },
           { do = 'expect', container = 'p.backpack', holds = ['hammer', 'slag'] },
         ]",
    );
}

#[test]
fn a_spare_tool_takes_over_when_one_breaks() {
    play(
        "recipes.beat = { inputs = 'log', tools = { item = 'hammer', wear = 2 }, outputs = 'slag' }
         actors.p.containers.backpack = { holds = ['9 log', '2 hammer'] }
         script.steps = [
           { do = 'expect', recipe = 'beat', actor = 'p', max = 4 },
           { do = 'craft', recipe = 'beat', actor = 'p', count = 3 },
           { do = 'expect', container = 'p.backpack', holds = ['6 log', '3 slag', { item = 'hammer', durability = 1 }] },
         ]",
    );
}

#[test]
fn an_output_keeps_data_durability_and_contents() {
    play(
        "items.sack.container.slots = 1
         items.sabre.durability = 200
         recipes.sew = { inputs = 'pouch', outputs = { item = 'sack', keeps = 'pouch' } }
         recipes.hone = { inputs = 'sword', outputs = { item = 'sabre', keeps = 'sword' } }
         actors.p.containers.backpack = { holds = ['pouch', { item = 'sword', durability = 40, data.rune = 7 }] }
         script.steps = [
           { do = 'add', to = 'p.backpack/0', items = ['3 ore', 'log'] },
           { do = 'craft', recipe = 'sew', actor = 'p' },
           { do = 'expect', container = 'p.backpack/0', holds = '3 ore' },
           { do = 'expect', ground = 'log' },
           { do = 'craft', recipe = 'hone', actor = 'p' },
           { do = 'expect', total = { item = 'sabre', durability = 40, data.rune = 7 } },
         ]",
    );
}

#[test]
fn a_consumed_container_drops_its_contents() {
    play(
        "recipes.rip = { inputs = 'pouch', outputs = 'slag' }
         actors.p.containers.backpack = { holds = 'pouch' }
         script.steps = [
           { do = 'add', to = 'p.backpack/0', items = '3 ore' },
           { do = 'craft', recipe = 'rip', actor = 'p', to = 'backpack/0', error = 'missing_items' },
           { do = 'craft', recipe = 'rip', actor = 'p' },
           { do = 'expect', ground = '3 ore' },
         ]",
    );
}

#[test]
fn a_carried_robot_is_never_taken() {
    play(
        "items.bot.stack = 1
         robot_kinds.helper.item = 'bot'
         robots.r.kind = 'helper'
         recipes.scrap = { inputs = 'bot', outputs = 'slag' }
         actors.p.containers.backpack = { holds = [] }
         script.steps = [
           { do = 'lift', robot = 'r', actor = 'p' },
           { do = 'craft', recipe = 'scrap', actor = 'p', error = 'missing_items' },
         ]",
    );
}
