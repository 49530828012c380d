use std::collections::BTreeMap;
use std::fs;

use haulcraft_import::{Minecraft, factoriolab};
use serde_json::{Value, json};

use crate::fixture::{Seen, shared};

#[test]
fn every_vanilla_recipe_is_imported_or_named() {
    let Some(pack) = shared("minecraft") else { return };
    let seen =
        Seen::new(Minecraft::new().pack(&pack).items(pack.join("items.json")).import().unwrap());
    let report = seen.import.report();
    assert_eq!((report.recipes(), report.left_out_count()), (1536, 49));
    assert!(report.left_out().iter().all(|finding| finding.message().contains("the game's code")));
    assert_eq!(
        seen.recipe("cake")["inputs"],
        json!(["3 milk_bucket", "2 sugar", "1 #eggs", "3 wheat"])
    );
    assert_eq!(seen.item("iron_pickaxe")["durability"], 250);
    assert_eq!(seen.item("raw_iron")["raw"], true);
    assert_eq!(seen.recipe("iron_ingot_from_nuggets")["plan"], "avoid");
    assert!(seen.recipe("iron_nugget")["plan"].is_null());
}

/// What a list of amounts comes to on average.
fn expected(lines: &Value) -> BTreeMap<&str, f64> {
    let mut sums = BTreeMap::new();
    for line in lines.as_array().into_iter().flatten() {
        let (item, amount) = match line.as_str().and_then(|line| line.split_once(' ')) {
            Some((count, item)) => (item, count.parse().unwrap()),
            None => (line["item"].as_str().unwrap(), line["chance"].as_f64().unwrap()),
        };
        *sums.entry(item).or_default() += amount;
    }
    sums
}

fn keeps_every_yield(set: &str) {
    let Some(path) = shared(&format!("factoriolab/{set}.json")) else { return };
    let seen = Seen::new(factoriolab(&path).unwrap());
    let source: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let rows = source["recipes"].as_array().unwrap();
    let flagged = |row: &Value, flag: &str| {
        row["flags"].as_array().is_some_and(|all| all.contains(&json!(flag)))
    };
    let research = rows.iter().filter(|row| flagged(row, "technology")).count();
    let report = seen.import.report();
    assert_eq!((report.recipes(), report.left_out_count()), (rows.len() - research, research));

    let number =
        |value: &Value| value.as_f64().unwrap_or_else(|| value.as_str().unwrap().parse().unwrap());
    for row in rows.iter().filter(|row| !flagged(row, "technology") && !flagged(row, "burn")) {
        let recipe = seen.recipe(row["id"].as_str().unwrap());
        let factor = (number(&recipe["seconds"]) / number(&row["time"])).round();
        for (theirs, ours) in [("in", "inputs"), ("out", "outputs")] {
            let (theirs, ours) = (row[theirs].as_object().unwrap(), expected(&recipe[ours]));
            assert_eq!(theirs.len(), ours.len(), "{row}");
            for (item, amount) in theirs {
                assert!(
                    (ours[&**item] - number(amount) * factor).abs() <= 1e-6,
                    "{row} became {recipe}"
                );
                let returned = row["in"].get(item).is_some();
                assert!(returned || ours[&**item] >= 1.0, "{item} is left to luck in {recipe}");
            }
        }
    }
}

#[test]
fn factorio_keeps_every_yield() {
    ["1.1", "2.0", "spa"].into_iter().for_each(keeps_every_yield);
}

#[test]
fn pyanodons_keeps_every_yield() {
    keeps_every_yield("pysalf");
}
