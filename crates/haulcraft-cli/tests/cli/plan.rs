use serde_json::{Value, json};

use crate::{Folder, root};

const WOOD: &str = r#"
items = { log = {}, plank = {}, stick = {} }
recipes.plank = { inputs = "log", outputs = "4 plank" }
recipes.stick = { inputs = "2 plank", outputs = "4 stick" }
"#;

fn plan(folder: &Folder, arguments: &str) -> Value {
    let ran = folder.run(&format!("plan a.toml {arguments} --json"));
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.json()
}

/// A folder with `a.toml` imported from real data, where that is at hand.
fn imported(kind: &str, source: &str, items: Option<&str>) -> Option<Folder> {
    let data = root().join("../shared/data");
    if !data.is_dir() {
        eprintln!("skipped: there is no {}", data.display());
        return None;
    }
    let path = |name: &str| data.join(name).to_str().unwrap().to_owned();
    let (source, items, folder) = (path(source), items.map(path), Folder::with(&[]));
    let mut arguments = vec!["import", kind, &source, "-o", "a.toml"];
    arguments.extend(items.iter().flat_map(|items| ["--items", items]));
    assert_eq!(folder.run_with(&arguments).status, 0);
    Some(folder)
}

#[test]
fn json_lists_crafts_in_order_and_what_is_used_missing_and_left() {
    let folder = Folder::with(&[("a.toml", WOOD)]);
    let found = plan(&folder, "9 stick --have log");
    let crafts = found["crafts"].as_array().unwrap().iter();
    let crafts = Value::from_iter(crafts.map(|craft| json!([craft["recipe"], craft["times"]])));
    assert_eq!(crafts, json!([["plank", 2], ["stick", 3]]));
    assert_eq!(
        json!(["uses", "missing", "leftover", "complete"].map(|key| &found[key])),
        json!([{ "log": 1 }, { "log": 1 }, { "plank": 2, "stick": 3 }, true])
    );
    assert_eq!(plan(&folder, "stick --raw plank")["missing"], json!({ "plank": 2 }));
}

#[test]
fn an_unknown_name_is_refused_with_the_nearest() {
    let folder = Folder::with(&[("a.toml", WOOD)]);
    for flags in ["stikc", "log --have stikc", "log --raw stikc", "log --prefer stikc"] {
        let ran = folder.run(&format!("plan a.toml {flags} --json"));
        assert_eq!((ran.status, &*ran.out), (2, ""), "{flags}");
        assert!(ran.err.contains("did you mean \"stick\"?"), "{ran:?}");
    }
}

#[test]
fn every_format_names_what_is_missing() {
    let folder = Folder::with(&[("a.toml", WOOD)]);
    for (format, part) in [("text", "1 log"), ("csv", "missing,log,1"), ("mermaid", "flowchart")] {
        let out = folder.run(&format!("plan a.toml stick --format {format}")).out;
        assert!(out.contains(part) && out.contains("log"), "{out}");
    }
}

#[test]
fn minecraft_plans_are_what_a_player_would_do() {
    let Some(folder) = imported("minecraft", "minecraft", Some("minecraft/items.json")) else {
        return;
    };
    let missing = plan(&folder, "anvil")["missing"].take();
    let irons = ["raw_iron", "iron_ore", "deepslate_iron_ore"];
    assert!(irons.iter().any(|iron| missing == json!({ *iron: 31 })), "{missing}");

    let stock = "--have oak_log --have raw_iron --have redstone";
    let piston = plan(&folder, &format!("piston {stock}{}", " --have cobblestone".repeat(4)));
    assert_eq!(piston["missing"], json!({}));
    assert_eq!(piston["leftover"], json!({ "oak_planks": 1 }));
}

#[test]
fn factorio_plans_match_the_wikis_total_raw() {
    let Some(folder) = imported("factoriolab", "factoriolab/2.0.json", None) else { return };
    let raw = "--raw iron-plate --raw copper-plate --raw plastic-bar --raw sulfuric-acid";
    let unit =
        json!({ "iron-plate": 24, "copper-plate": 40, "plastic-bar": 4, "sulfuric-acid": 5 });
    for (goal, missing) in [
        ("2 electronic-circuit", json!({ "iron-plate": 2, "copper-plate": 3 })),
        ("advanced-circuit", json!({ "iron-plate": 2, "copper-plate": 5, "plastic-bar": 2 })),
        ("processing-unit", unit),
        ("4 logistic-science-pack", json!({ "iron-plate": 22, "copper-plate": 6 })),
        ("lab", json!({ "iron-plate": 36, "copper-plate": 15 })),
    ] {
        assert_eq!(plan(&folder, &format!("{goal} {raw}"))["missing"], missing, "{goal}");
    }
}
