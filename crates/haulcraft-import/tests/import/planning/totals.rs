//! Plans whose totals are known from the games themselves.

use std::collections::BTreeMap;

use haulcraft::Content;
use haulcraft::planner::Plan;
use serde_json::Value;

use super::games::game;
use crate::fixture::shared;

fn plan(content: &Content, goal: &str, stock: &[&str], raw: &[&str]) -> Plan {
    let planner = stock.iter().fold(content.planner().goal(goal), |it, held| it.have(held));
    let plan = raw.iter().fold(planner, |it, item| it.raw(item)).plan().unwrap();
    assert!(plan.is_complete(), "{plan}");
    plan
}

fn missing(plan: &Plan) -> String {
    let amounts = plan.missing().iter().map(|(item, count)| format!("{count} {item}"));
    amounts.collect::<Vec<_>>().join(", ")
}

#[test]
fn minecraft_is_planned_from_logs_and_ore() {
    let Some(content) = game("minecraft") else { return };
    for (goal, wanted) in [
        ("anvil", "31 iron_ore"),
        ("iron_nugget", "1 iron_ore"),
        ("diamond_pickaxe", "3 diamond, 1 oak_log"),
        ("3 spruce_fence", "2 spruce_log"),
        ("cake", "1 egg, 3 milk_bucket, 2 sugar_cane, 3 wheat"),
        ("netherite_ingot", "4 ancient_debris, 4 gold_ore"),
    ] {
        assert_eq!(missing(&plan(&content, goal, &[], &[])), wanted);
    }
}

#[test]
fn minecraft_is_planned_from_what_is_in_stock() {
    let Some(content) = game("minecraft") else { return };
    let piston =
        plan(&content, "piston", &["oak_log", "4 cobblestone", "raw_iron", "redstone"], &[]);
    assert_eq!(missing(&piston), "");
    assert_eq!(*piston.leftover(), BTreeMap::from([("oak_planks".into(), 1)]));

    let anvil = plan(&content, "anvil", &["iron_block", "5 raw_iron", "iron_pickaxe"], &[]);
    assert_eq!(missing(&anvil), "17 raw_iron");
    assert!(anvil.steps().iter().all(|step| !step.recipe().contains("nugget")), "{anvil}");
    assert_eq!(missing(&plan(&content, "8 torch", &["coal_block", "birch_log"], &[])), "");
}

#[test]
fn factorio_totals_are_the_well_known_ones() {
    let raw = ["iron-plate", "copper-plate", "plastic-bar", "sulfuric-acid"];
    for content in ["1.1", "2.0"].into_iter().filter_map(game) {
        for (goal, wanted) in [
            ("2 electronic-circuit", "3 copper-plate, 2 iron-plate"),
            ("advanced-circuit", "5 copper-plate, 2 iron-plate, 2 plastic-bar"),
            ("processing-unit", "40 copper-plate, 24 iron-plate, 4 plastic-bar, 5 sulfuric-acid"),
            ("4 logistic-science-pack", "6 copper-plate, 22 iron-plate"),
            ("lab", "15 copper-plate, 36 iron-plate"),
        ] {
            assert_eq!(missing(&plan(&content, goal, &[], &raw)), wanted);
        }
    }
}

#[test]
fn space_age_is_planned_from_the_home_planet_where_it_can_be() {
    let Some(content) = game("spa") else { return };
    let plan = plan(&content, "1000 processing-unit", &[], &[]);
    let raw: Vec<_> = plan.missing().keys().collect();
    assert_eq!(raw, [&"coal", &"copper-ore", &"crude-oil", &"iron-ore", &"water"]);
}

/// The wiki stops at different items for different goals, so each goal takes its own as raw.
#[test]
fn factorio_totals_agree_with_the_wiki() {
    const CRAFTS: f64 = 1200.0;
    for (set, version) in [("1.1", "1.1.110"), ("2.0", "2.0.65")] {
        let path = shared(&format!("factorio-wiki/wiki-recipes-{version}.json"));
        let Some((content, path)) = game(set).zip(path) else { return };
        let wiki: BTreeMap<String, Value> =
            serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let amounts = |lines: &Value| -> Option<BTreeMap<String, u64>> {
            let lines = lines.as_array()?.iter().filter(|line| line[0] != "Time");
            let amount = |line: &Value| {
                let item = content.items().iter().find(|item| line[0] == item.title())?;
                Some((item.name().to_string(), (line[1].as_f64()? * CRAFTS).round() as u64))
            };
            lines.map(amount).collect()
        };
        let (mut compared, mut differing) = (0, Vec::new());
        for (title, page) in &wiki {
            let one = serde_json::json!([[title, 1]]);
            let sides =
                amounts(page.get("recipe-output").unwrap_or(&one)).zip(amounts(&page["total-raw"]));
            let Some((outputs, total)) = sides else { continue };
            let [(item, count)] = Vec::from_iter(&outputs)[..] else { continue };
            // A process that is not named after its product is one of several ways.
            if content.recipe(item).is_err() || amounts(&one).is_none() {
                continue;
            }
            let raw: Vec<_> = total.keys().map(String::as_str).collect();
            let plan = plan(&content, &format!("{count} {item}"), &[], &raw);
            let found = plan.missing().iter().map(|(item, count)| (item.to_string(), *count));
            compared += 1;
            if found.collect::<BTreeMap<_, _>>() != total {
                differing.push(format!("{title}: {total:?}, but {}", missing(&plan)));
            }
        }
        eprintln!("{set}: {compared} totals compared");
        assert!(compared > 150 && differing.is_empty(), "{compared} compared: {differing:#?}");
    }
}

#[test]
fn the_lints_are_few_on_real_games() {
    for (name, most) in [("minecraft", 2), ("1.1", 1), ("2.0", 1), ("spa", 5)] {
        let Some(content) = game(name) else { return };
        let warnings: Vec<_> = content.lint().iter().map(ToString::to_string).collect();
        assert!(warnings.len() <= most, "{name}: {warnings:#?}");
    }
}
