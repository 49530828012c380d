//! A designer who has spreadsheets and nothing else.

use serde_json::json;

use crate::Folder;

pub const ITEMS: &str = "Item Name,Max Stack\nIron Ore,50\nIron Ingot,20\nPlank,50\nIron Sword,1";
pub const RECIPES: &str = "Result,Station,Time,Ingredients,Cost,Level
Iron Ingot,Furnace,8,2x Iron Ore
Iron Sword,Anvil,10,3x Iron Ingot + Plank,5 gold,2";

fn sheets() -> Folder {
    Folder::with(&[("items.csv", ITEMS), ("recipes.csv", RECIPES), ("tests/.keep", "")])
}

#[test]
fn sheets_are_checked_together() {
    let ran = sheets().run("check recipes.csv items.csv");
    assert_eq!((&*ran.out, &*ran.err), ("recipes.csv, items.csv: ok (4 items, 2 recipes)\n", ""));
}

#[test]
fn a_plan_takes_several_files_and_names_without_quotes() {
    let ran = sheets().run("plan items.csv recipes.csv 2x Iron Sword Iron Ingot 3 Plank --json");
    assert_eq!(ran.json()["missing"], json!({ "iron ore": 14, "plank": 5 }));
    let ran = sheets().run("plan items.csv recipes.csv Iron Swrod");
    assert!(ran.err.contains("did you mean \"iron sword\"?"), "{ran:?}");
    assert!(sheets().run("plan items.csv recipes.csv").err.contains("say what to plan for"));
}

#[test]
fn new_writes_a_script_for_sheets_that_shows_their_bottleneck() {
    let folder = sheets();
    assert_eq!(folder.run("new tests/game.toml --content items.csv recipes.csv").status, 0);
    assert_eq!(folder.run("check tests/game.toml").err, "");
    let ran = folder.run("run tests/game.toml");
    assert!(ran.out.contains("bottleneck: furnace is busy making iron ingot"), "{ran:?}");

    let ran = folder.run("new empty.toml --content items.csv");
    assert!(ran.err.contains("nothing to play") && !folder.path("empty.toml").exists(), "{ran:?}");
}

#[test]
fn no_output_replaces_a_file_that_is_read() {
    let folder = sheets();
    folder.run("new --content items.csv recipes.csv");
    for option in ["--csv ./items.csv", "--save items.csv", "--record economy.toml"] {
        let ran = folder.run(&format!("run economy.toml {option}"));
        assert!(ran.status == 2 && ran.err.contains("it is also an input"), "{ran:?}");
    }
    assert_eq!(std::fs::read_to_string(folder.path("items.csv")).unwrap(), ITEMS);
}

#[test]
fn a_file_that_cannot_be_opened_says_why_in_plain_words() {
    assert!(sheets().run("check Items.tsv").err.contains("did you mean \"items.csv\"?"));
    assert!(sheets().run("check tests").err.contains("it is a folder"));
}
