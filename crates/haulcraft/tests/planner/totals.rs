//! What a plan adds up to.

use haulcraft::defs::{ItemDef, ModifierDef, RecipeDef};
use haulcraft::{Amount, ErrorCode, limits};

use crate::shorthand::{book, counts, crafts, def, missing, plan, recipe};

const WOOD: [&str; 3] =
    ["saw: log -> 4 plank", "split: 2 plank -> 4 stick", "pick: 3 plank + 2 stick -> pick"];

#[test]
fn each_recipe_is_rounded_up_once() {
    let plan = plan(&book(&WOOD), "2 pick", &["log"]);
    assert_eq!(crafts(&plan), "2 saw, 1 split, 2 pick");
    assert_eq!([plan.uses(), plan.missing(), plan.leftover()].map(counts), ["1 log", "1 log", ""]);
}

#[test]
fn goals_add_up_and_a_goal_is_not_used_up_by_another() {
    let content = book(&WOOD);
    let plan = content.planner().goal("pick").goal("3 plank").goal("0 log").goal("pick").plan();
    let plan = plan.unwrap();
    assert_eq!([plan.goals(), plan.missing()].map(counts), ["2 pick, 3 plank", "3 log"]);
    assert_eq!(counts(plan.leftover()), "1 plank");
}

#[test]
fn a_goal_in_stock_takes_no_crafts_and_untouched_stock_is_not_left_over() {
    let plan = plan(&book(&WOOD), "2 pick", &["3 pick", "9 log"]);
    assert_eq!([crafts(&plan), counts(plan.uses()), counts(plan.leftover())], ["", "2 pick", ""]);
}

#[test]
fn a_by_product_is_used_before_more_is_made() {
    let content = book(&[
        "smelt: ore -> ingot + slag",
        "crush: stone -> slag",
        "brick: 2 slag -> brick",
        "kiln: 2 brick + 3 ingot -> kiln",
    ]);
    let plan = content.planner().goal("kiln").prefer("crush").plan().unwrap();
    assert_eq!(counts(plan.missing()), "3 ore, 1 stone");
}

#[test]
fn one_recipe_serves_all_its_outputs() {
    let content = book(&["refine: 10 oil -> 2 tar + 3 gas", "road: 4 tar + 9 gas -> road"]);
    let plan = plan(&content, "road", &[]);
    assert_eq!([crafts(&plan), counts(plan.leftover())], ["3 refine, 1 road", "2 tar"]);
}

#[test]
fn a_catalyst_is_needed_once_and_ordered_a_batch_at_a_time() {
    let content = book(&[
        "mould: 5 clay -> mould",
        "gear: mould + ingot -> mould + gear",
        "rod: mould + ingot -> mould + rod",
        "clock: 3 gear + rod -> clock",
    ]);
    let plan = plan(&content, "clock", &[]);
    assert_eq!([plan.missing(), plan.leftover()].map(counts), ["5 clay, 4 ingot", "1 mould"]);
    let gears = plan.steps().iter().find(|step| *step.recipe() == "gear").unwrap();
    assert_eq!(gears.batches().collect::<Vec<_>>(), [1, 1, 1]);
}

#[test]
fn a_tool_is_replaced_as_often_as_it_breaks() {
    let content = def(&["hammer: 2 stone -> hammer", "sword: ingot + hammer~2 -> sword"]);
    let content = content.item("hammer", ItemDef::new().durability(5)).build().unwrap();
    let plan = plan(&content, "7 sword", &[]);
    assert_eq!([plan.missing(), plan.leftover()].map(counts), ["7 ingot, 6 stone", "1 hammer"]);
    assert_eq!(counts(plan.steps()[1].tools()), "3 hammer");
    assert_eq!(
        missing(&content, "3000000000000 sword", &[]),
        "3000000000000 ingot, 2000000000000 stone"
    );

    let worn = content.planner().goal("2 sword").have(Amount::of("hammer").durability(2));
    assert_eq!(counts(worn.plan().unwrap().missing()), "2 ingot, 2 stone");
}

#[test]
fn a_remainder_is_filled_again_rather_than_made_again() {
    let content =
        def(&["pail: 3 ingot -> pail", "milk: pail + hay -> milk", "cake: 3 milk -> cake"]);
    let content = content.item("milk", ItemDef::new().remainder("pail")).build().unwrap();
    assert_eq!(missing(&content, "5 cake", &[]), "15 hay, 9 ingot");
    assert_eq!(missing(&content, "50 cake", &["3 pail", "150 hay"]), "");
}

#[test]
fn luck_is_never_counted_on() {
    let content = book(&["sift: gravel -> sand + gem?", "ring: gem + sand -> ring"]);
    assert_eq!(missing(&content, "ring", &["99 gravel"]), "1 gem");
}

#[test]
fn time_money_and_yield_follow_the_modifiers() {
    let (name, saw) = recipe("saw: log -> 4 plank");
    let content = def(&WOOD)
        .recipe(name, saw.station("mill").seconds(3).cost([("gold", 5)]))
        .modifier(ModifierDef::new().station("mill").time(0.5).cost(0.5).output(1.125))
        .build()
        .unwrap();
    let plan = plan(&content, "18 plank", &[]);
    assert_eq!([plan.missing(), plan.cost()].map(counts), ["4 log", "12 gold"]);
    assert_eq!(plan.seconds()["mill"], 6.0);

    let halved = def(&["cut: gem -> jewel"]).modifier(ModifierDef::new().output(0.5));
    assert_eq!(missing(&halved.build().unwrap(), "3 jewel", &[]), "6 gem");
}

#[test]
fn a_huge_count_is_exact_and_one_past_the_limit_is_refused() {
    let content = book(&WOOD);
    assert_eq!(missing(&content, "1000000000000000 pick", &[]), "1000000000000000 log");
    let error = content.planner().goal(format!("{} pick", limits::COUNT)).plan().unwrap_err();
    assert_eq!(error.code(), ErrorCode::LimitExceeded);

    let tower: Vec<_> = (0..9).map(|n| format!("r{n}: 4000000000 a{n} -> a{}", n + 1)).collect();
    let tower = book(&tower.iter().map(String::as_str).collect::<Vec<_>>());
    for stock in ["0 a0", "99 a3"] {
        let error = tower.planner().goal("a9").have(stock).plan().unwrap_err();
        assert_eq!(error.code(), ErrorCode::LimitExceeded);
    }
}

#[test]
fn a_long_chain_does_not_overflow_the_stack() {
    let chain: Vec<_> = (0..5000).map(|n| format!("r{n}: a{n} -> a{}", n + 1)).collect();
    let content = book(&chain.iter().map(String::as_str).collect::<Vec<_>>());
    let plan = plan(&content, "a5000", &[]);
    assert_eq!((plan.steps().len(), counts(plan.missing())), (5000, "1 a0".into()));
    assert!(plan.to_string().lines().all(|line| line.chars().count() < 100));
}

#[test]
fn a_bad_argument_is_refused_with_the_nearest_name() {
    let content = book(&WOOD);
    let error = content.planner().goal("2 pik").plan().unwrap_err();
    assert!(error.to_string().contains("did you mean \"pick\""), "{error}");
    let code =
        |planner: haulcraft::planner::Planner<'_>| planner.goal("pick").plan().unwrap_err().code();
    assert_eq!(code(content.planner().prefer("sew")), ErrorCode::UnknownRecipe);
    assert_eq!(code(content.planner().raw("lag")), ErrorCode::UnknownItem);
    assert_eq!(code(content.planner().have("log|plank")), ErrorCode::Invalid);
}

#[test]
fn an_output_that_keeps_its_input_carries_the_data_to_the_next_step() {
    let signed = |item: &str| Amount::of(item).data("by", "ada");
    let gild = RecipeDef::new().inputs("ring").outputs([Amount::of("gilded").keeps("ring")]);
    let content = def(&["gild: ring -> gilded", "show: gilded -> fame", "sell: gilded -> coin"])
        .recipe("gild", gild)
        .recipe("show", RecipeDef::new().inputs([signed("gilded")]).outputs("fame"))
        .build()
        .unwrap();
    for (goal, wanted) in [("fame", "1 gild, 1 show"), ("coin", "1 gild, 1 sell")] {
        let plan = content.planner().goal(goal).have(signed("ring")).plan().unwrap();
        assert_eq!([crafts(&plan), counts(plan.missing())], [wanted, ""]);
    }
}

#[test]
fn a_line_with_data_takes_only_stacks_with_that_data() {
    let fine = |item: &str| Amount::of(item).data("grade", "fine");
    let content = def(&["polish: gem -> gem", "set: gem -> ring"])
        .recipe("polish", RecipeDef::new().inputs("2 gem").outputs([fine("gem")]))
        .recipe("set", RecipeDef::new().inputs([fine("gem")]).outputs("ring"))
        .build()
        .unwrap();
    assert_eq!(missing(&content, "ring", &["gem"]), "1 gem");
    assert_eq!(crafts(&content.planner().goal("ring").have(fine("gem")).plan().unwrap()), "1 set");
}
