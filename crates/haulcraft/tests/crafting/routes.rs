//! Where outputs go, and what a name can mean.

use crate::play;

#[test]
fn the_most_specific_route_wins_and_an_actors_own_come_first() {
    play(
        "recipes.both = { outputs = ['ingot', 'slag'] }
         containers = { a = {}, b = {}, c = {}, d = {}, e = {} }
         routes = [
         { station = 's', container = 'a' },
         { station = 's', container = 'b', recipe = 'both' },
         { station = 's', container = 'c', item = 'slag' },
         ]
         actors.p.containers.backpack = { holds = [] }
         script.steps = [
           { do = 'craft', recipe = 'both', actor = 'p', station = 's' },
           { do = 'expect', container = 'b', holds = 'ingot' },
           { do = 'expect', container = 'c', holds = 'slag' },
           { do = 'set_route', station = 's', container = 'd', item = 'slag', recipe = 'both' },
           { do = 'craft', recipe = 'both', actor = 'p', station = 's' },
           { do = 'expect', container = 'd', holds = 'slag' },
           { do = 'set_route', station = 's', container = 'e', actor = 'p' },
           { do = 'reload' },
           { do = 'craft', recipe = 'both', actor = 'p', station = 's' },
           { do = 'expect', container = 'e', holds = ['ingot', 'slag'] },
           { do = 'clear_routes' },
           { do = 'reload' },
           { do = 'expect', routes = 0 },
         ]",
    );
}

#[test]
fn a_remainder_is_routed_by_its_own_item() {
    play(
        "recipes.curd = { inputs = 'milk', outputs = 'slag' }
         containers.sink = {}
         routes = [{ station = 's', container = 'sink', item = 'bucket' }]
         actors.p.containers.backpack = { holds = '2 milk' }
         script.steps = [
           { do = 'craft', recipe = 'curd', actor = 'p', station = 's', count = 2 },
           { do = 'expect', container = 'sink', holds = '2 bucket' },
           { do = 'expect', container = 'p.backpack', holds = '2 slag' },
         ]",
    );
}

#[test]
fn names_reach_neither_other_teams_nor_other_spaces() {
    play(
        "containers = { red.team = 'red', blue.team = 'blue', cave.space = 'cave' }
         benches = { theirs.team = 'blue', deep.space = 'cave' }
         actors.p = { team = 'red', containers.backpack.holds = '9 log' }
         script.steps = [
           { do = 'craft', recipe = 'stick', actor = 'p', to = 'blue', error = 'unknown_container' },
           { do = 'craft', recipe = 'stick', actor = 'p', to = 'cave', error = 'unknown_container' },
           { do = 'craft', recipe = 'stick', actor = 'p', bench = 'theirs', error = 'unknown_bench' },
           { do = 'craft', recipe = 'stick', actor = 'p', bench = 'deep', error = 'out_of_reach' },
           { do = 'craft', recipe = 'stick', actor = 'p', to = 'red', job = 'j' },
           { do = 'move_actor', actor = 'p', to = [0, 0], space = 'cave' },
           { do = 'wait', seconds = 2 },
           { do = 'expect', job = 'j', reason = 'unknown_container' },
           { do = 'move_actor', actor = 'p', to = [0, 0], space = '' },
           { do = 'expect', container = 'red', holds = '4 stick' },
         ]",
    );
}
