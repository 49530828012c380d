//! What is taken and from where: `mixed`, `max_weight`, `shortest_trip`, `oldest_first` and
//! `escrow_ages`.

use haulcraft::ContainerId;

use crate::play;

const KITCHEN: &str = "
items.beef = { stack = 10, tags = 'meat', spoils = { seconds = 100, into = 'bones' } }
items.pork = { stack = 10, tags = 'meat', spoils = { seconds = 300, into = 'bones' } }
recipes.stew = { seconds = 10, inputs = ['2 #meat', 'log'], outputs = 'kit', cost = { gold = 3 } }
";

#[test]
fn a_mixed_load_is_only_of_items_that_belong_in_one_place() {
    play(
        "robots.bot = { slots = 4, mixed = true }
         containers.store.role = 'storage'
         containers.quarry = { at = [0, 3], role = 'storage', rank = 1, accepts = 'stone' }
         ground = [{ at = [8, 0], items = 'log' }, { at = [9, 0], items = ['stone', 'kit'] }]",
        r#"wait 60
           expect container = "store", holds = ["log", "kit"]
           expect container = "quarry", holds = "stone"
           expect robot = "bot", deliveries = 2"#,
    );
}

#[test]
fn a_mixed_load_fills_several_wants_or_empties_an_outlet_in_one_trip() {
    play(
        "robots.bot = { slots = 3, mixed = true }
         containers.a = { at = [8, 0], role = 'provider', holds = ['9 log', '9 kit'] }
         containers.b = { at = [9, 0], role = 'storage', holds = '9 stone' }
         containers.site = { role = 'private', wants = ['2 log', '3 stone', '4 kit'] }",
        r#"wait 60
           expect container = "site", holds = ["2 log", "3 stone", "4 kit"]
           expect robot = "bot", deliveries = 1
           configure container = "a", role = "outlet"
           wait 60
           expect container = "a", holds = []
           expect robot = "bot", deliveries = 2"#,
    );
}

#[test]
fn a_load_stays_within_max_weight_and_what_is_too_heavy_is_said_to_be() {
    let economy = play(
        "robots.bot.max_weight = 12
         containers.store = { role = 'storage', wants = '9 stone' }
         ground = [{ at = [5, 0], items = '6 stone' }]",
        r#"wait 60
           expect robot = "bot", deliveries = 3
           configure robot = "bot", max_weight = 4
           spawn at = [5, 0], items = "stone"
           wait 60"#,
    );
    let lying = economy.ground().next().unwrap().id();
    assert_eq!(economy.why_lying(lying).unwrap().to_string(), "it is too heavy to carry");
    let why = economy.why_wanting(economy.find::<ContainerId>("store").unwrap()).unwrap();
    assert_eq!(why.to_string(), "it wants stone, which is too heavy to carry");
}

#[test]
fn the_shortest_trip_is_of_the_whole_errand_and_takes_storage_before_a_farther_provider() {
    for (is_on, source) in [(true, "on_the_way"), (false, "depot")] {
        play(
            &format!(
                "robots.bot = {{ at = [2, 0], shortest_trip = {is_on} }}
                 map.rows = ['............', '###########.', '............']
                 containers.behind_wall = {{ at = [2, 2], role = 'storage', holds = 'log' }}
                 containers.depot = {{ at = [0, 0], role = 'provider', holds = 'log' }}
                 containers.on_the_way = {{ at = [7, 0], role = 'storage', holds = 'log' }}
                 containers.site = {{ at = [9, 0], role = 'private', wants = 'log' }}"
            ),
            &format!("wait 60\nexpect container = '{source}', holds = []"),
        );
    }
}

#[test]
fn the_shortest_trip_never_beats_a_higher_rank_and_begins_on_this_side_of_a_wall() {
    play(
        "robots.bot.shortest_trip = true
         map.rows = ['............', '###########.', '............']
         containers.near = { at = [4, 0], role = 'storage' }
         containers.best = { at = [9, 0], role = 'storage', rank = 1 }
         ground = [{ at = [0, 2], items = 'stone' }, { at = [3, 0], items = 'log' }]",
        r#"wait 3
           expect ground = "stone"
           wait 60
           expect container = "best", holds = ["stone", "log"]"#,
    );
}

#[test]
fn with_oldest_first_a_craft_takes_what_spoils_first_across_containers_and_items() {
    for (is_on, left) in [(true, "pork"), (false, "beef")] {
        play(
            &format!(
                "{KITCHEN}
                 crafting.oldest_first = {is_on}
                 containers.larder.holds = '2 beef'
                 actors.ann = {{ wallet.gold = 9, containers.backpack.holds = ['2 pork', 'log'] }}"
            ),
            &format!(
                "craft actor = 'ann', recipe = 'stew', from = ['backpack', 'larder']
                 wait 10
                 expect total = '2 {left}'"
            ),
        );
    }
}

#[test]
fn with_oldest_first_a_want_gets_the_oldest_of_each_store_and_not_what_is_fresh_on_the_ground() {
    play(
        &format!(
            "{KITCHEN}
             crafting.oldest_first = true
             robots.bot.slots = 2
             containers.a = {{ at = [9, 0], role = 'storage', holds = '3 beef' }}
             containers.b = {{ at = [0, 9], role = 'storage' }}
             containers.pot = {{ role = 'private', spoil_rate = 0 }}"
        ),
        r#"wait 20
           add to = "b", items = "4 beef"
           wait 20
           add to = "a", items = "5 pork"
           spawn at = [1, 0], items = "6 pork"
           configure container = "pot", wants = "7 #meat"
           wait 90
           expect container = "pot", holds = "7 beef"
           expect total = "0 bones""#,
    );
}

#[test]
fn with_escrow_ages_a_spoilt_unit_is_refunded_as_what_it_became_and_the_rest_goes_on() {
    play(
        &format!(
            "{KITCHEN}
             crafting.escrow_ages = true
             actors.ann = {{ wallet.gold = 9, containers.backpack.holds = ['3 beef', '3 pork', '3 log'] }}"
        ),
        r#"craft actor = "ann", recipe = "stew", count = 3, job = "j"
           wait 5
           pause job = "j"
           wait 100
           expect container = "ann.backpack", holds = ["3 bones", "pork", "2 log"]
           expect actor = "ann", wallet = { gold = 6 }
           expect job = "j", state = "paused", progress = 0
           resume job = "j"
           wait 10
           expect job = "j", state = "completed", done = 1"#,
    );
}

#[test]
fn a_job_whose_inputs_have_all_spoilt_fails_and_says_so() {
    for (is_on, end) in
        [(true, "state = 'failed', reason = 'spoiled'"), (false, "state = 'paused'")]
    {
        play(
            &format!(
                "{KITCHEN}
                 crafting.escrow_ages = {is_on}
                 actors.ann = {{ wallet.gold = 3, containers.backpack.holds = ['2 beef', 'log'] }}"
            ),
            &format!(
                "craft actor = 'ann', recipe = 'stew', job = 'j'
                 pause job = 'j'
                 wait 100
                 expect job = 'j', {end}
                 expect total = 'log'"
            ),
        );
    }
}
