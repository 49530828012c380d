//! A plan as JSON, text, Mermaid and CSV.

use haulcraft::defs::{ContentDef, ItemDef, RecipeDef};
use haulcraft::planner::Plan;
use serde_json::json;

use crate::shorthand::{book, def, plan, recipe};

fn pick() -> Plan {
    let recipes =
        ["saw: log -> 4 plank", "split: 2 plank -> 4 stick", "pick: 3 plank + 2 stick -> pick"];
    let saw = recipe(recipes[0]).1.station("mill").seconds(1.5);
    plan(&def(&recipes).recipe("saw", saw).build().unwrap(), "pick", &["log"])
}

fn hostile(name: &str) -> Plan {
    let recipe = RecipeDef::new().station(name).seconds(1).inputs(name).outputs("loot");
    let content = ContentDef::new().item(name, ItemDef::new()).item("loot", ItemDef::new());
    plan(&content.recipe(name, recipe.cost([(name, 1)])).build().unwrap(), "loot", &[])
}

#[test]
fn json_lists_crafts_and_totals() {
    let json = serde_json::to_value(pick()).unwrap();
    let craft = |recipe, times| json!({ "recipe": recipe, "times": times });
    assert_eq!(json["crafts"], json!([craft("saw", 2), craft("split", 1), craft("pick", 1)]));
    assert_eq!([&json["uses"], &json["missing"]], [&json!({ "log": 1 }); 2]);
    assert_eq!(json["leftover"], json!({ "plank": 3, "stick": 2 }));
    assert_eq!((&json["complete"], &json["seconds"]["mill"]), (&json!(true), &json!(3.0)));
}

#[test]
fn json_lists_each_batch_unless_there_are_too_many() {
    let content = book(&["cast: mould + ingot -> mould + gear"]);
    let crafts = |goal| serde_json::to_value(plan(&content, goal, &[])).unwrap()["crafts"].take();
    let one = json!({ "recipe": "cast", "times": 1 });
    assert_eq!(crafts("2 gear"), json!([one, one]));
    assert_eq!(crafts("99999 gear"), json!([{ "recipe": "cast", "times": 99999, "batch": 1 }]));
}

#[test]
fn text_is_a_tree_with_a_shopping_list() {
    let expected = "\
1 pick (step 3: 1 x pick)
├─ 3 plank (step 1: 2 x plank by saw)
│  ├─ 1 log (in stock)
│  └─ 1 log (missing)
└─ 2 stick (step 2: 1 x stick by split)
   └─ 2 plank (step 1)

Steps
  1. 2 x plank by saw at mill
  2. 1 x stick by split
  3. 1 x pick

From stock
  1 log

Left over
  3 plank
  2 stick

Time, at speed 1
  3 s at mill

Missing
  1 log
";
    assert_eq!(pick().to_string(), expected);
}

#[test]
fn mermaid_has_an_arrow_for_each_flow() {
    let chart = pick().to_mermaid();
    assert_eq!(chart.matches("-->").count(), pick().flows().len());
    for line in ["missing0 -->|\"1 log\"| step0", "step2 -->|\"1 pick\"| goal0"] {
        assert!(chart.contains(line), "{chart}");
    }
}

#[test]
fn csv_has_a_row_for_each_craft_and_total() {
    let csv = pick().to_csv();
    assert!(
        csv.starts_with("kind,name,count,station,seconds\ngoal,pick,1,,\ncraft,saw,2,mill,3\n")
    );
    assert!(csv.contains("\nmissing,log,1,,\n") && csv.ends_with("station,,,mill,3\n"), "{csv}");
}

#[test]
fn a_name_stays_text_in_every_format() {
    let chart = hostile("<script>\"]`x`&amp;\n%%").to_mermaid();
    assert!(chart.contains("#60;script#62;#34;#93;#96;x#96;#38;amp#59;#92;n#37;#37;"), "{chart}");
    assert!(!chart.contains(['<', '`', '&', '%']), "{chart}");

    for start in ["=", "+", "-", "@"] {
        let csv = hostile(&format!("{start}sum(\"a\",1)")).to_csv();
        assert_eq!(csv.matches(&format!(",\"'{start}sum(\"\"a\"\",1)\",")).count(), 5, "{csv}");
    }
    assert!(!hostile("a\u{1b}[2jb").to_string().contains('\u{1b}'));
}
