//! A designer who has spreadsheets and nothing else.

use serde_json::json;

use crate::{Folder, Ran, root};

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

#[test]
fn a_plan_that_is_asked_by_display_names_answers_in_them() {
    let folder = Folder::with(&[]);
    std::fs::copy(root().join("examples/smithy.xlsx"), folder.path("a.xlsx")).unwrap();
    let ran = folder.run("plan a.xlsx 2 Iron Sword --have Log");
    assert!(ran.out.to_lowercase().ends_with("missing\n  12 iron ore\n  6 coal\n"), "{ran:?}");
    assert_eq!(folder.run("plan a.xlsx 4 Plank --json").json()["missing"], json!({ "itm_003": 1 }));
    assert_eq!(folder.run("check a.xlsx").out, "a.xlsx: ok (7 items, 3 recipes, 3 warnings)\n");
}

#[test]
fn new_writes_down_the_encoding_that_it_was_given() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.path("items.csv"), b"item\n\xf0\n\xf1").unwrap();
    std::fs::write(folder.path("recipes.csv"), b"result,time,input\n\xf1,1,\xf0").unwrap();
    folder.run("new --encoding windows-1251 --content items.csv recipes.csv");
    let ran = folder.run("plan economy.toml с --json");
    assert_eq!((&ran.json()["missing"], &*ran.err), (&json!({ "р": 1 }), ""));
}

/// Sheets in the forms that studios keep them in. They live beside the repository.
#[test]
fn studios_sheets_give_their_right_results() {
    let homes = ["cases", "next"].map(|home| root().join("../shared").join(home).join("sheets"));
    let Some(home) = homes.iter().find(|home| home.exists()) else {
        return eprintln!("skipped: {} is absent", homes[0].display());
    };
    let folder = Folder::with(&[]);
    for file in home.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
    }
    // The line, its exit status, and what its output holds.
    let expect = |line: &str, status, parts: &[&str]| {
        let ran = folder.run(line);
        let holds = |part: &&str| ran.out.contains(part) || ran.err.contains(part);
        assert!(ran.status == status && parts.iter().all(holds), "{line}: {ran:?}");
        ran
    };
    let paste = |ran: Ran| {
        let include = ran.err.split("in a TOML file: ").nth(1).unwrap().lines().next().unwrap();
        std::fs::write(folder.path("map.toml"), include).unwrap();
    };
    let unread = r#"not read: "README", "Stations", "Gathering""#;
    expect("plan studio.xlsx 4 Plank", 0, &["Missing\n  1 Log\n", unread]);
    for (name, encoding, goal, missing) in [
        ("cp1251", "windows-1251", "Слиток", "Missing\n  2 руда"),
        ("sjis", "shift_jis", "ポーション", "Missing\n  2 鉄鉱石"),
    ] {
        let files = format!("{name}_items.csv {name}_recipes.csv");
        let garbled = folder.run(&format!("check {files}")).err;
        assert!(garbled.starts_with("warning") && garbled.contains("--encoding"), "{garbled}");
        expect(&format!("plan {files} {goal} --encoding {encoding}"), 0, &[missing]);
    }
    expect("check lang_items.csv", 0, &["`props`: \"Name (RU)\""]);
    let sword = "Missing\n  1 coal\n  3 ingot\n";
    expect("plan items.csv colon_recipes.csv sword", 0, &[sword, "`props`: \"name\", \"xp\""]);
    paste(expect("check DT_Items.csv DT_Recipes.csv", 2, &[]));
    expect("plan DT_Items.csv map.toml 2 ingot", 0, &["4 s at forge", "Missing\n  3 Ore\n"]);
    paste(expect("check items.csv long_recipes.csv", 2, &["join"]));
    expect("plan items.csv map.toml sword", 0, &[sword]);
    expect("check items.csv hashqty_recipes.csv", 0, &[r##"numbers: "# Made", "# Needed""##]);
    expect("check items.csv rownum_recipes.csv", 0, &[r##"data: "#1", "#2""##]);
    expect("check items.csv costitems_recipes.csv", 0, &[r#"as inputs: "coal", "ingot""#]);
    let blanks =
        ["\"ingot\" has no time", "\"sword\" has no inputs", "\"furnace.\" and \"furnace\""];
    expect("check items.csv blank_cells_recipes.csv", 0, &blanks);
    expect("import factoriolab foundry.json -o foundry.toml", 0, &["use of water"]);
    expect("plan foundry.toml 3 plate", 0, &["Missing\n  2 ore\n"]);
}
