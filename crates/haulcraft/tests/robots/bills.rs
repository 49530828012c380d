//! The terms of `keep` beyond a count: `times`, `within`, `resume_at`, `priority` and `only`.

use haulcraft::{BenchId, Economy, ErrorCode, StockOrder};

use crate::{count, play, world};

const SHOP: &str = "
items.axe = { stack = 1, tags = 'wood' }
recipes.kit = { seconds = 2, inputs = '2 #wood', outputs = 'kit' }
recipes.cap = { seconds = 2, inputs = 'stone', tools = 'axe', outputs = 'cap' }
recipes.dig = { seconds = 2, outputs = 'stone' }
benches.shop = { input = {}, output = {}, cap = 2 }
";

fn shop(more: &str, steps: &str) -> Economy {
    play(&format!("{SHOP}\n{more}"), steps)
}

#[test]
fn an_order_with_times_ends_after_those_units_and_has_no_more_fetched() {
    let economy = shop(
        "robots.bot = {}\ncontainers.depot = { at = [4, 0], role = 'provider', holds = '40 log' }",
        r#"keep bench = "shop", recipe = "kit", times = 7, supply = 3
           wait 120
           expect container = "depot", holds = "26 log"
           expect container = "shop.output", holds = "7 kit""#,
    );
    assert_eq!(economy.benches().next().unwrap().orders().count(), 0);
}

#[test]
fn a_cancelled_unit_is_not_one_of_the_times() {
    let mut economy = shop("", "keep bench = 'shop', recipe = 'dig', times = 2\nwait 3");
    let job = economy.benches().next().unwrap().jobs()[0];
    economy.cancel_job(job).unwrap();
    economy.advance(6000);
    assert_eq!(count(&economy, "shop.output", "stone"), 2);
}

#[test]
fn within_counts_containers_and_the_ground_but_not_actors_other_teams_or_what_is_far() {
    let economy = shop(
        "containers.near = { at = [3, 0], role = 'private', holds = '3 stone' }
         containers.far = { at = [30, 0], holds = '9 stone' }
         containers.theirs = { team = 'red', holds = '9 stone' }
         actors.ann.containers.backpack.holds = '9 stone'
         ground = [{ at = [0, 4], items = '2 stone' }, { at = [0, 40], items = '9 stone' }]",
        r#"keep bench = "shop", recipe = "dig", count = 10, within = 10
           wait 60
           expect container = "shop.output", holds = "5 stone"
           configure container = "near", at = [20, 0]
           wait 60
           expect container = "shop.output", holds = "8 stone"
           configure bench = "shop", at = [25, 0]
           remove from = "shop.output", items = "8 stone"
           wait 60
           expect container = "shop.output", holds = []"#,
    );
    let bench = economy.benches().next().unwrap();
    assert_eq!((bench.stock("dig"), bench.is_met("dig")), (Some(12), true));
}

#[test]
fn within_counts_a_batch_that_another_bench_has_under_way() {
    shop(
        "benches.slow = { input = {}, output = {}, speed = 0.01 }",
        r#"craft bench = "slow", recipe = "dig", count = 6, job = "batch"
           keep bench = "shop", recipe = "dig", count = 10, within = 10
           wait 60
           expect total = "4 stone"
           cancel job = "batch"
           wait 60
           expect total = "10 stone""#,
    );
}

#[test]
fn a_met_order_rests_until_its_output_has_fallen_to_resume_at() {
    shop(
        "",
        r#"keep bench = "shop", recipe = "dig", count = 6, resume_at = 2
           wait 60
           remove from = "shop.output", items = "3 stone"
           wait 60
           expect total = "3 stone"
           remove from = "shop.output", items = "stone"
           wait 60
           expect total = "6 stone""#,
    );
}

#[test]
fn an_order_that_was_met_by_a_unit_that_is_called_off_does_not_rest() {
    let mut economy = shop(
        "",
        r#"keep bench = "shop", recipe = "dig", count = 3, resume_at = 1, within = 5
           wait 5
           expect total = "2 stone""#,
    );
    let unit = economy.jobs().find(|job| !job.state().has_ended()).unwrap().id();
    economy.cancel_job(unit).unwrap();
    economy.advance(600);
    assert_eq!(count(&economy, "shop.output", "stone"), 3);
}

#[test]
fn a_lower_order_starts_only_while_a_higher_one_can_do_nothing() {
    shop(
        "",
        r#"add to = "shop.input", items = "4 log"
           keep bench = "shop", recipe = "dig", repeat = true
           keep bench = "shop", recipe = "kit", repeat = true, priority = 1
           wait 1
           expect total = "0 kit"
           wait 1.5
           add to = "shop.input", items = "2 log"
           expect total = ["1 kit", "1 stone"]
           wait 3.5
           expect total = ["3 kit", "1 stone"]
           wait 4
           expect total = ["3 kit", "3 stone"]"#,
    );
}

#[test]
fn only_narrows_what_is_fetched_and_used_but_leaves_tools_alone() {
    shop(
        "robots.bot = {}
         containers.depot = { at = [4, 0], role = 'provider', holds = ['9 log', '5 stick', 'axe', 'stone'] }",
        r#"keep bench = "shop", recipe = "kit", repeat = true, supply = 2, only = "stick"
           keep bench = "shop", recipe = "cap", times = 1, supply = 1, only = "stone"
           wait 120
           expect container = "depot", holds = "9 log"
           expect container = "shop.output", holds = ["2 kit", "cap"]"#,
    );
}

#[test]
fn terms_that_contradict_each_other_or_name_nothing_are_refused() {
    let mut economy = world(SHOP);
    let (bench, before) = (economy.find::<BenchId>("shop").unwrap(), economy.hash());
    for (order, code) in [
        (StockOrder::of("dig", 5).resume_at(5), ErrorCode::Invalid),
        (StockOrder::repeat("dig").resume_at(1), ErrorCode::Invalid),
        (StockOrder::repeat("dig").within(9.0), ErrorCode::Invalid),
        (StockOrder::of("dig", 5).within(f64::NAN), ErrorCode::Invalid),
        (StockOrder::of("kit", 5).only(["lgo"]), ErrorCode::UnknownItem),
    ] {
        assert_eq!(economy.keep(bench, order.clone()).unwrap_err().code(), code, "{order:?}");
    }
    assert_eq!(economy.hash(), before);
}
