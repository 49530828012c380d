//! A player gets round no rule, takes nobody's turn or name, and cannot make a command long.

use haulcraft::command::WithinReach;
use haulcraft::{Container, Economy, ErrorCode, JobId, limits};

use crate::authority::{assert_allowed, assert_denied, send};
use crate::{economy_with, read, run};

fn workshop() -> Economy {
    economy_with(
        "[recipes.slow]\nseconds = 9\noutputs = 'log'
        [recipes.rare]\ninputs = 'ore'\noutputs = 'log'\ncooldown = 60
        [recipes.blades]\noutputs = '4 sword'
        [benches]
        table = { input.holds = '9 ore', output = {} }
        forge = { station = 'forge', input.holds = '9 ore', output = {} }",
    )
}

#[test]
fn naming_a_station_does_not_make_a_bench_one() {
    let craft = "do = 'craft', actor = 'ada', recipe = 'sword', station = 'forge', bench =";
    assert_denied(&workshop(), &[&format!("{craft} 'table'")]);
    assert_allowed(&workshop(), &[&format!("{craft} 'forge'")]);
}

#[test]
fn a_recipe_with_a_cooldown_is_made_only_by_ones_actor() {
    let denied = [
        "do = 'craft', bench = 'table', recipe = 'rare'",
        "do = 'keep', bench = 'table', recipe = 'rare', count = 5",
    ];
    assert_denied(&workshop(), &denied);
    let allowed = [
        "do = 'craft', bench = 'table', recipe = 'rare', actor = 'ada'",
        "do = 'craft', bench = 'table', recipe = 'slow'",
        "do = 'keep', bench = 'table', recipe = 'rare', count = 0",
    ];
    assert_allowed(&workshop(), &allowed);
}

#[test]
fn an_order_is_supplied_by_no_other_teams_robots() {
    let order = "do = 'keep', bench = 'forge', recipe = 'sword', count = 5";
    let (mut economy, supplied) = (workshop(), &format!("{order}, supply = 500"));
    assert_allowed(&economy, &[supplied]);
    run(&mut economy, "do = 'create', robot = 'theirs', team = 'red', at = [9, 9]");
    assert_denied(&economy, &[supplied]);
    assert_allowed(&economy, &[order]);
    run(&mut economy, "do = 'configure', actor = 'ada', team = 'blue'");
    assert_denied(&economy, &[supplied]);
    run(&mut economy, "do = 'configure', bench = 'forge', team = 'blue'");
    assert_allowed(&economy, &[supplied]);
}

#[test]
fn a_name_is_taken_only_from_what_is_ones_own() {
    let mut economy = workshop();
    run(&mut economy, "do = 'craft', actor = 'bo', recipe = 'slow', job = 'his'");
    run(&mut economy, "do = 'craft', actor = 'ada', recipe = 'slow', job = 'hers'");
    run(&mut economy, "do = 'create', robot = 'spy', at = [50, 0]");
    let craft = |name| format!("do = 'craft', actor = 'ada', recipe = 'slow', job = '{name}'");
    assert_denied(
        &economy,
        &[&craft("his"), "do = 'deploy', actor = 'ada', item = 'ore', robot = 'spy'"],
    );
    assert_allowed(&economy, &[&craft("hers"), &craft("new")]);
}

#[test]
fn a_job_overtakes_only_ones_own_and_may_let_any_pass() {
    let mut economy = workshop();
    for (actor, job) in
        [("bo", "running"), ("bo", "b1"), ("ada", "a1"), ("ada", "a2"), ("bo", "b2")]
    {
        let fields = format!("actor = '{actor}', job = '{job}'");
        run(&mut economy, &format!("do = 'craft', bench = 'table', recipe = 'slow', {fields}"));
    }
    let reorder = |job, place| format!("do = 'reorder', job = '{job}', place = {place}");
    assert_denied(&economy, &[&reorder("a1", 0), &reorder("a2", 0), &reorder("b2", 9)]);
    assert_allowed(&economy, &[&reorder("a2", 1), &reorder("a1", 1), &reorder("a1", 9)]);
}

#[test]
fn the_dead_do_nothing_but_let_go_and_use_an_item_on_themselves() {
    let mut economy = workshop();
    run(&mut economy, "do = 'add', to = 'ada.bag', items = 'potion'");
    run(&mut economy, "do = 'damage', actor = 'bo', amount = 9");
    let commands = [
        "do = 'craft', actor = 'ada', recipe = 'slow'",
        "do = 'craft', bench = 'table', recipe = 'slow'",
        "do = 'take_all', from = 'near', to = 'ada.bag'",
        "do = 'use', actor = 'ada', item = 'potion', target = 'bo'",
    ];
    assert_allowed(&economy, &commands);
    run(&mut economy, "do = 'set_health', actor = 'ada', health = 0");
    assert_denied(&economy, &commands);
    assert_allowed(&economy, &["do = 'release', actor = 'ada'"]);
    let refusal = send(&economy, "do = 'use', actor = 'ada', item = 'potion'").unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::Dead);
}

#[test]
fn a_command_may_reach_each_limit_and_not_pass_it_though_the_hosts_may() {
    fn list(entry: &str, count: usize) -> String {
        vec![entry; count].join(", ")
    }
    fn steps(count: usize) -> String {
        format!("do = 'all', steps = [{}]", list("{ do = 'sort', container = 'near' }", count))
    }
    let craft = "do = 'craft', actor = 'ada', recipe = 'blades', wait_for_room = true";
    let commands: [(&dyn Fn(usize) -> String, usize); 6] = [
        (&steps, limits::CLIENT_STEPS),
        (
            &|count| format!("do = 'all', steps = [{{ {} }}]", steps(count - 1)),
            limits::CLIENT_STEPS,
        ),
        (
            &|count| format!("{craft}, from = [{}]", list("'near'", count - 2)),
            limits::CLIENT_MENTIONS,
        ),
        (&|count| format!("{craft}, job = '{}'", "a".repeat(count)), limits::CLIENT_NAME),
        (&|count| format!("{craft}, count = {count}"), limits::CLIENT_STACKS as usize / 4),
        (
            &|count| format!("{craft}, when_full = 'drop', count = {count}"),
            limits::CLIENT_DROPS as usize / 4,
        ),
    ];
    for (command, limit) in commands {
        assert_allowed(&workshop(), &[&command(limit)]);
        let past = command(limit + 1);
        assert_eq!(send(&workshop(), &past).unwrap_err().code(), ErrorCode::LimitExceeded);
        run(&mut workshop(), &past);
    }
}

#[test]
fn a_players_largest_batch_is_within_the_limit() {
    let mut economy = workshop();
    economy.install_authority("reach", WithinReach::new(2.0));
    let mut units = |fields: &str| {
        let craft = read(&format!("do = 'craft', actor = 'ada', count = 'max', {fields}"));
        let job = economy.execute_as(economy.find("ada").unwrap(), &craft).unwrap();
        economy.job(job.id::<JobId>().unwrap()).unwrap().count()
    };
    assert_eq!(units("recipe = 'rare'"), 5);
    assert_eq!(units("recipe = 'blades', when_full = 'drop', wait_for_room = true"), 64);
    assert!(economy.ground().count() <= 2 + limits::CLIENT_DROPS as usize);
}

#[test]
fn a_misspelt_name_costs_the_same_however_many_names_there_are() {
    let cost = |chests, fields| {
        let mut economy = workshop();
        economy.install_authority("reach", WithinReach::new(2.0));
        for number in 0..chests {
            economy.spawn_container(Container::named(format!("chest{number}"))).unwrap();
            run(&mut economy, &format!("do = 'create', actor = 'chest{number}'"));
        }
        let (ada, command) = (economy.find("ada").unwrap(), read(fields));
        let send = || drop(economy.execute_as(ada, &command).unwrap_err());
        allocation_counter::measure(send).count_total
    };
    for fields in [
        "do = 'sort', container = 'chest'",
        "do = 'split', stack = 'chest/0', count = 1",
        "do = 'release', actor = 'chest'",
    ] {
        assert_eq!(cost(50, fields), cost(0, fields), "{fields}");
    }
}

#[test]
fn a_route_that_leads_nowhere_suggests_no_name_to_a_client() {
    let mut economy = workshop();
    run(&mut economy, "do = 'set_route', station = 'forge', container = 'fat'");
    run(&mut economy, "do = 'create', bench = 'anvil', station = 'forge'");
    let craft = "do = 'craft', actor = 'ada', recipe = 'sword', bench = 'anvil'";
    assert!(economy.execute(&read(craft)).unwrap_err().to_string().contains("\"far\""));
    let refusal = send(&economy, craft).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::UnknownContainer);
    assert!(!refusal.to_string().contains("far"), "{refusal}");
}
