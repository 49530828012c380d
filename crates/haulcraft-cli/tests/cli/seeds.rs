use std::collections::BTreeMap;

use serde_json::json;

use crate::Folder;

const MINE: &str = r#"
items = { rock = {}, gem = {} }
recipes.dig = { outputs = ["rock", { item = "gem", chance = 0.25 }] }
actors.ada.containers.bag = {}
script.seed = 5
script.steps = [
  { do = "craft", actor = "ada", recipe = "dig", count = 4 },
]"#;

#[test]
fn the_spread_is_the_same_on_any_number_of_threads() {
    let folder = Folder::with(&[("a.toml", MINE)]);
    for flags in ["", "--json"] {
        let run = |n| folder.run(&format!("run a.toml --seeds 300 --threads {n} {flags}")).out;
        assert!(run(1).contains("gem"));
        assert_eq!(run(1), run(7));
    }
    let items = &folder.run("run a.toml --seeds 300 --json").json()["items"];
    assert_eq!(items["rock"]["histogram"], json!([[4, 300]]));
    // Four draws at a quarter: a mean of 1, a deviation of 0.866, and none in 31.6% of runs.
    for (key, expected, within) in [("mean", 1.0, 0.2), ("sd", 0.866, 0.15), ("any", 0.684, 0.1)] {
        assert!((items["gem"][key].as_f64().unwrap() - expected).abs() < within, "{items}");
    }
    assert_eq!(["min", "p5", "median"].map(|key| items["gem"][key].clone()), [0, 0, 1]);
}

#[test]
fn each_seed_ends_as_it_does_alone_and_failures_are_named() {
    let text = MINE.replace("\n]", "\n{ do = 'expect', total = '0 gem' }]");
    let folder = Folder::with(&[("a.toml", &text)]);
    let (mut histogram, mut failed) = (BTreeMap::<u64, u64>::new(), Vec::new());
    for seed in 5..13 {
        let alone = folder.run(&format!("run a.toml --seed {seed} --json")).json();
        let gems = alone["containers"]["ada.bag"]["gem"].as_u64().unwrap_or(0);
        *histogram.entry(gems).or_default() += 1;
        failed.extend((gems > 0).then_some(seed));
    }
    let ran = folder.run("run a.toml --seeds 8 --json");
    assert_eq!(ran.json()["items"]["gem"]["histogram"], json!(Vec::from_iter(histogram)));
    assert_eq!((ran.status, &ran.json()["failed_seeds"]), (1, &json!(failed)));
}

#[test]
fn seeds_that_make_no_sense_are_refused() {
    let folder = Folder::with(&[("a.toml", MINE)]);
    for flags in ["--seeds 0", "--seeds 1000001", "--seeds 2 --save s", "--threads 2"] {
        assert_eq!(folder.run(&format!("run a.toml {flags}")).status, 2, "{flags}");
    }
}
