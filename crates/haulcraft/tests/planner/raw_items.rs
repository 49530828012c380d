//! What is named as missing when nothing is in stock.

use haulcraft::defs::{ItemDef, Planning};

use crate::shorthand::{book, counts, crafts, def, missing, plan, recipe};

const IRON: [&str; 5] = [
    "block: 9 ingot -> block",
    "unblock: block -> 9 ingot",
    "nuggets: ingot -> 9 nugget",
    "fuse: 9 nugget -> ingot",
    "anvil: 3 block + 4 ingot -> anvil",
];

#[test]
fn a_loop_is_entered_where_something_feeds_it() {
    let content = book(&[&IRON[..], &["smelt: ore -> ingot"]].concat());
    let plan = plan(&content, "anvil", &[]);
    assert_eq!([counts(plan.missing()), crafts(&plan)], ["31 ore", "31 smelt, 3 block, 1 anvil"]);
}

#[test]
fn of_a_loop_that_nothing_feeds_the_ingot_is_raw() {
    assert_eq!(missing(&book(&IRON), "anvil", &[]), "31 ingot");
    assert_eq!(missing(&book(&IRON), "10 nugget", &[]), "2 ingot");
    assert_eq!(missing(&book(&IRON[..2]), "block", &[]), "9 ingot");
    let recycled = book(&["cart: 2 ingot + wheel -> cart", "scrap: cart -> ingot"]);
    assert_eq!(missing(&recycled, "cart", &[]), "2 ingot, 1 wheel");
}

#[test]
fn gear_is_melted_down_only_if_it_is_in_stock() {
    let recipes =
        ["melt: mail -> 5 ingot", "recast: mail + coal -> 5 ingot", "smelt: 2 ore -> ingot"];
    let content = def(&recipes).item("mail", ItemDef::new().durability(9)).build().unwrap();
    assert_eq!(missing(&content, "5 ingot", &[]), "10 ore");
    assert_eq!(missing(&content, "6 ingot", &["mail"]), "2 ore");
}

#[test]
fn a_dearer_input_wins_if_it_goes_further() {
    let content = book(&["a: 2 reed -> stick", "b: 5 log -> beam", "c: beam -> 10 stick"]);
    assert_eq!(missing(&content, "20 stick", &[]), "10 log");
}

#[test]
fn a_seed_is_grown_rather_than_gathered() {
    let content = book(&["grow: 2 egg + feed -> 3 egg"]);
    assert_eq!(missing(&content, "2 egg", &[]), "2 egg");
    let plan = plan(&content, "1000000000000 egg", &[]);
    assert_eq!(counts(plan.missing()), "2 egg, 999999999998 feed");
    assert!(plan.steps().iter().map(|step| step.batches().count()).sum::<usize>() < 200);
}

#[test]
fn a_pair_of_recipes_breeds_from_a_costly_first_one() {
    let content =
        book(&["clone: 50 gene -> hen", "lay: 2 hen + corn -> 5 egg", "hatch: egg -> hen"]);
    assert_eq!(missing(&content, "hen", &[]), "50 gene");
    assert_eq!(missing(&content, "3000002 hen", &[]), "1000000 corn, 100 gene");
}

#[test]
fn a_loop_that_makes_items_from_nothing_is_not_exploited_for_raw_items() {
    let content =
        book(&["smelt: ore -> ingot", "pack: 8 ingot -> block", "open: block -> 9 ingot"]);
    assert_eq!(crafts(&plan(&content, "99 ingot", &[])), "99 smelt");
}

#[test]
fn the_callers_raw_item_is_never_crafted_but_the_contents_is_from_stock() {
    let content = book(&IRON);
    let plan = content.planner().goal("anvil").raw("ingot").have("9 block").plan().unwrap();
    assert_eq!((counts(plan.missing()), plan.is_complete()), ("4 ingot".into(), true));

    let coal =
        def(&["char: 2 log -> coal"]).item("coal", ItemDef::new().raw(true)).build().unwrap();
    assert_eq!(missing(&coal, "3 coal", &[]), "3 coal");
    assert_eq!(missing(&coal, "3 coal", &["4 log"]), "1 coal");
}

#[test]
fn an_avoided_recipe_runs_only_on_stock_and_a_banned_one_never() {
    let recipes = ["smelt: 2 ore -> ingot", "sort: scrap -> ingot"];
    let with =
        |plan| def(&recipes).recipe("sort", recipe(recipes[1]).1.plan(plan)).build().unwrap();
    assert_eq!(missing(&with(Planning::Avoid), "3 ingot", &[]), "6 ore");
    assert_eq!(missing(&with(Planning::Avoid), "3 ingot", &["2 scrap"]), "2 ore");
    assert_eq!(missing(&with(Planning::Never), "3 ingot", &["3 scrap"]), "6 ore");
    let preferring = |hint| with(hint).planner().goal("ingot").prefer("sort").plan();
    assert_eq!(counts(preferring(Planning::Avoid).unwrap().missing()), "1 scrap");
    assert!(preferring(Planning::Never).unwrap_err().to_string().contains("cannot be preferred"));
}

#[test]
fn a_preferred_recipe_wins_unless_it_loops() {
    let content = book(&[&IRON[..], &["smelt: ore -> ingot", "leach: 5 sand -> ingot"]].concat());
    let with = |recipe| content.planner().goal("ingot").prefer(recipe).plan().unwrap();
    assert_eq!(counts(with("leach").missing()), "5 sand");
    assert_eq!(crafts(&with("unblock")), "1 smelt");
}
