//! What an output keeps of its input, and which recipes a bench can keep in stock.

use crate::play;

#[test]
fn an_output_that_keeps_an_input_has_the_durability_that_it_states() {
    for durability in [100, 60] {
        play(&format!(
            "recipes.fix.inputs = 'sword'
            recipes.fix.outputs = {{ item = 'sword', keeps = 'sword', durability = {durability} }}
            actors.ann.containers.backpack.holds = {{ item = 'sword', durability = 10, data.edge = 3 }}
            script.steps = [
              {{ do = 'craft', actor = 'ann', recipe = 'fix' }},
              {{ do = 'expect', total = {{ item = 'sword', durability = {durability}, data.edge = 3 }} }},
            ]"
        ));
    }
}

#[test]
fn a_stock_order_is_refused_for_what_only_a_crafter_has() {
    play(
        "recipes.dear = { inputs = 'log', outputs = 'stick', cost.gold = 2 }
        recipes.hard = { inputs = 'log', outputs = 'stick', level = 1 }
        benches.saw = { input.holds = 'log', output = {} }
        script.steps = [
          { do = 'keep', bench = 'saw', recipe = 'dear', count = 1, error = 'cannot_afford' },
          { do = 'keep', bench = 'saw', recipe = 'hard', count = 1, error = 'level_too_low' },
          { do = 'set_modifier', of.bench = 'saw', name = 'free', modifier.cost = 0 },
          { do = 'keep', bench = 'saw', recipe = 'dear', count = 1 },
          { do = 'expect', container = 'saw.output', holds = 'stick' },
        ]",
    );
}
