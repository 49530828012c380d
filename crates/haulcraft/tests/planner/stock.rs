//! Choosing by what is in stock.

use haulcraft::Content;
use haulcraft::defs::ItemDef;

use crate::shorthand::{book, counts, crafts, def, missing, plan};

fn woods() -> Content {
    let recipes = [
        "oak: oak_log -> 4 oak",
        "spruce: spruce_log -> 4 spruce",
        "stick: 2 oak|spruce -> 4 stick",
        "fence: 4 spruce + 2 stick -> fence",
        "door: 2 spruce -> door",
        "hut: door + stick -> hut",
        "chest: 8 oak|spruce + nail -> chest",
    ];
    book(&recipes)
}

#[test]
fn a_tag_is_filled_from_a_mix_of_what_is_in_stock() {
    let plan = plan(&woods(), "chest", &["spruce_log", "4 oak", "nail"]);
    assert_eq!([counts(plan.missing()), crafts(&plan)], ["", "1 spruce, 1 chest"]);
    assert_eq!(counts(plan.steps()[1].inputs()), "1 nail, 4 oak, 4 spruce");
}

#[test]
fn stock_is_used_even_if_something_else_is_missing() {
    assert_eq!(missing(&woods(), "chest", &["spruce_log"]), "1 nail, 1 spruce_log");
    let rivals = book(&["a: 2 coal + ore -> ingot", "b: 3 peat + ore -> ingot"]);
    assert_eq!(missing(&rivals, "ingot", &["3 peat"]), "1 ore");
    assert_eq!(missing(&rivals, "100 ingot", &["6 peat"]), "196 coal, 100 ore");
}

#[test]
fn a_tag_takes_the_item_that_the_plan_needs_anyway() {
    assert_eq!(missing(&woods(), "fence", &[]), "2 spruce_log");
}

#[test]
fn a_tag_waits_until_it_can_rob_no_later_step() {
    let content = woods();
    for goals in [["stick", "door"], ["door", "stick"]] {
        let planner = content.planner().goal(goals[0]).goal(goals[1]);
        let plan = planner.have("2 spruce").have("2 oak").plan().unwrap();
        assert_eq!(crafts(&plan), "1 door, 1 stick");
        assert!(plan.steps().iter().all(|step| !step.is_contested()));
    }
}

#[test]
fn a_tag_that_cannot_wait_is_marked_as_contested() {
    let plan = plan(&woods(), "fence", &["4 spruce", "2 oak"]);
    assert_eq!(counts(plan.missing()), "");
    assert!(plan.steps()[0].is_contested());
    assert_eq!(counts(plan.steps()[0].inputs()), "2 oak");
}

#[test]
fn rivals_share_a_huge_order() {
    let content = book(&["a: 2 coal -> 3 heat", "b: 3 peat -> 2 heat"]);
    let stock = ["2000000000000 coal", "3000000000000 peat"];
    assert_eq!(missing(&content, "5000000000000 heat", &stock), "");
    assert_eq!(missing(&content, "5000000000001 heat", &stock), "2 coal");
}

#[test]
fn a_block_is_opened_and_never_packed_again() {
    let content =
        book(&["pack: 9 ingot -> block", "open: block -> 9 ingot", "smelt: ore -> ingot"]);
    assert_eq!(crafts(&plan(&content, "5 ingot", &["2 block"])), "1 open");
    let plan = plan(&content, "20 ingot", &["2 block"]);
    assert_eq!([counts(plan.uses()), counts(plan.missing())], ["2 block", "2 ore"]);
    assert!(!crafts(&plan).contains("pack"));
}

#[test]
fn a_seed_is_multiplied_before_it_is_spent() {
    let recipes = ["sow: seed + water -> plant", "reap: plant -> 3 seed", "press: 4 seed -> oil"];
    let content = book(&recipes);
    assert_eq!(missing(&content, "1000000 oil", &["seed", "2000000 water"]), "");
    assert_ne!(missing(&content, "1000000 oil", &["2000000 water"]), "");
}

#[test]
fn a_tool_does_its_work_before_it_is_used_up() {
    let content =
        book(&["cut: log + axe~0 -> plank", "melt: axe -> ingot", "box: plank + ingot -> box"]);
    assert_eq!(crafts(&plan(&content, "box", &["axe", "log"])), "1 cut, 1 melt, 1 box");
}

#[test]
fn the_last_point_of_durability_is_saved_for_the_hardest_job() {
    let recipes =
        ["tap: hammer~1 -> nail", "bash: hammer~9 -> plate", "box: 2 nail + plate -> box"];
    let content = def(&recipes).item("hammer", ItemDef::new().durability(3)).build().unwrap();
    assert_eq!(crafts(&plan(&content, "box", &["hammer"])), "2 tap, 1 bash, 1 box");
}

#[test]
fn a_search_that_hits_its_bound_says_so_and_still_gives_a_plan() {
    let content = book(&["a: coal -> heat", "b: 2 peat -> heat"]);
    let plan = content.planner().goal("heat").have("2 peat").work(0).plan().unwrap();
    assert_eq!((plan.is_complete(), counts(plan.missing())), (false, "1 coal".into()));
    assert!(plan.to_string().contains("bound"));
}
