use serde_json::{Value, json};

use crate::fixture::{Seen, data_set};

fn row(id: &str, inputs: Value, outputs: Value, flags: &[&str]) -> Value {
    json!({ "id": id, "time": 1, "producers": [format!("{id}-machine")], "in": inputs, "out": outputs, "flags": flags })
}

fn rows(recipes: &[Value]) -> Seen {
    data_set(json!({ "items": [], "recipes": recipes }))
}

/// Seconds, inputs and outputs.
fn scaled(inputs: Value, outputs: Value) -> Value {
    let seen = rows(&[row("it", inputs, outputs, &[])]);
    let recipe = seen.recipe("it");
    json!([recipe["seconds"], recipe["inputs"], recipe["outputs"]])
}

#[test]
fn ids_are_kept_and_producers_are_stations() {
    let seen = data_set(json!({
        "items": [
            { "id": "tin-cog", "name": "Tin \"cog\"", "category": "parts", "stack": "50", "technology": null },
            { "id": "oil" },
            { "id": "lathe", "stack": 1, "machine": { "speed": "3/4" } },
            { "id": "belt", "stack": 1, "machine": {} },
        ],
        "recipes": [{ "id": "Cog 1", "time": "1/2", "producers": ["lathe", "hand"], "in": { "oil": 2 }, "out": { "tin-cog": 1 } }],
    }));
    let expected = r#"# Imported from a FactorioLab data set by `haulcraft import`.

[items]
belt = { stack = 1 }
lathe = { stack = 1 }
oil = { stack = 4294967295 }
tin-cog = { name = "Tin \"cog\"", stack = 50, tags = ["parts"] }

[bench_kinds]
belt = { station = "belt", speed = 1 }
lathe = { station = "lathe", speed = 0.75 }

[recipes."Cog 1"]
station = ["lathe", "hand"]
seconds = 0.5
inputs = ["2 oil"]
outputs = ["1 tin-cog"]
"#;
    assert_eq!(seen.import.to_toml(), expected);
}

#[test]
fn a_modest_factor_makes_everything_whole() {
    assert_eq!(
        scaled(json!({ "a": 1 }), json!({ "b": 1.2000000000000002 })),
        json!([5, ["5 a"], ["6 b"]])
    );
    assert_eq!(
        scaled(json!({ "a": "1/3" }), json!({ "b": "1 1/2" })),
        json!([6, ["2 a"], ["9 b"]])
    );
    assert_eq!(
        scaled(json!({ "a": "10" }), json!({ "b": 0.10000000149 })),
        json!([10, ["100 a"], ["1 b"]])
    );
}

#[test]
fn a_rare_product_is_scaled_until_one_is_certain() {
    let outputs =
        json!(["1 b", { "item": "b", "chance": 0.001 }, "141 c", { "item": "c", "chance": 0.999 }]);
    assert_eq!(
        scaled(json!({ "a": 10 }), json!({ "b": 0.007, "c": 0.993 })),
        json!([143, ["1430 a"], outputs])
    );
}

#[test]
fn a_product_too_rare_to_scale_is_left_to_chance() {
    let outputs = json!(["1 b", { "item": "c", "chance": 0.00002 }]);
    assert_eq!(
        scaled(json!({ "a": 1 }), json!({ "b": 1, "c": 0.00002 })),
        json!([1, ["1 a"], outputs])
    );
}

#[test]
fn an_input_is_always_made_whole() {
    assert_eq!(
        scaled(json!({ "a": 0.001 }), json!({ "b": 1 })),
        json!([1000, ["1 a"], ["1000 b"]])
    );
    let seen = rows(&[row("it", json!({ "a": 0.33333 }), json!({ "b": 1 }), &[])]);
    assert_eq!(seen.recipe("it")["outputs"], json!(["3 b"]));
    seen.assert_changed("it", "rounded");
    seen.assert_changed("it x3", "multiplied");
}

#[test]
fn a_catalyst_is_counted_once() {
    let mut enrich = row("it", json!({ "a": 40, "b": 5 }), json!({ "a": 41 }), &[]);
    enrich["catalyst"] = json!({ "a": 40 });
    let seen = rows(&[enrich]);
    assert_eq!(seen.recipe("it")["inputs"], json!(["40 a", "5 b"]));
    assert_eq!(seen.recipe("it")["outputs"], json!(["41 a"]));
}

#[test]
fn zeros_vanish_and_negative_amounts_change_sides() {
    assert_eq!(scaled(json!({ "a": 1, "b": 0, "c": -2 }), json!({})), json!([1, ["1 a"], ["2 c"]]));
    assert_eq!(scaled(json!({ "a": 1 }), json!({ "b": 0 })), json!([1, ["1 a"], null]));
}

#[test]
fn a_row_that_cannot_be_carried_over_is_named() {
    let seen = rows(&[
        row("study", json!({ "a": 1 }), json!({ "study": 1 }), &["technology"]),
        row("idle", json!({}), json!({ "a": 0 }), &[]),
        row("vague", json!({ "a": "1/0" }), json!({}), &[]),
        row("huge", json!({ "a": 5e9 }), json!({}), &[]),
        row("trace", json!({ "a": 1e-7 }), json!({}), &[]),
    ]);
    seen.assert_left_out("study", "research");
    seen.assert_left_out("idle", "neither takes nor gives");
    seen.assert_left_out("vague", "\"1/0\"");
    seen.assert_left_out("huge", "4,294,967,295");
    seen.assert_left_out("trace", "too small");
    assert_eq!(seen.content, json!({}));
}

#[test]
fn gathered_things_are_raw_and_never_conjured() {
    let seen = rows(&[
        row("mine", json!({ "acid": 1 }), json!({ "ore": 1 }), &["mining"]),
        row("pump", json!({}), json!({ "water": 9 }), &[]),
        json!({ "id": "older", "isMining": true, "in": { "acid": 1 }, "out": { "salt": 1 } }),
    ]);
    for (recipe, item) in [("mine", "ore"), ("pump", "water"), ("older", "salt")] {
        assert_eq!(
            (&seen.recipe(recipe)["plan"], &seen.item(item)["raw"]),
            (&json!("never"), &json!(true))
        );
    }
    assert!(seen.item("acid")["raw"].is_null());
}

#[test]
fn only_recycling_excluded_and_unpacking_rows_are_avoided() {
    let recipes = [
        row("wire", json!({ "plate": 1 }), json!({ "wire": 2 }), &[]),
        row("shred", json!({ "wire": 4 }), json!({ "plate": 1 }), &["recycling"]),
        row("alternate", json!({ "ore": 1 }), json!({ "wire": 9 }), &[]),
        row("pump", json!({}), json!({ "water": 9 }), &[]),
        row("boil", json!({ "water": 1 }), json!({ "steam": 10 }), &[]),
        row("condense", json!({ "steam": 10 }), json!({ "water": 1 }), &[]),
        row("fill", json!({ "water": 50, "barrel": 1 }), json!({ "full": 1 }), &[]),
        row("drain", json!({ "full": 1 }), json!({ "water": 50, "barrel": 1 }), &[]),
        row("cage", json!({ "hen": 1, "box": 1 }), json!({ "boxed": 1 }), &[]),
        row("breed", json!({ "egg": 1, "box": 1 }), json!({ "boxed": 1 }), &[]),
        row("uncage", json!({ "boxed": 1 }), json!({ "hen": 1, "box": 1 }), &[]),
    ];
    let seen = data_set(
        json!({ "items": [], "recipes": recipes, "defaults": { "excludedRecipes": ["alternate"] } }),
    );
    let avoided: Vec<_> = seen
        .recipe_names()
        .into_iter()
        .filter(|name| seen.recipe(name)["plan"] == "avoid")
        .collect();
    assert_eq!(avoided, ["alternate", "drain", "shred"]);
}

#[test]
fn burning_turns_one_fuel_into_one_residue_at_the_machines_power() {
    let seen = data_set(json!({
        "items": [{ "id": "cell", "fuel": { "value": 8000 } }, { "id": "burn-machine", "machine": { "usage": 40000 } }],
        "recipes": [
            row("cell", json!({ "ore": 1 }), json!({ "cell": 1 }), &[]),
            row("burn", json!({ "cell": 0 }), json!({ "spent": 0 }), &["burn"]),
        ],
    }));
    let expected = json!({ "station": ["burn-machine"], "seconds": 200, "inputs": ["1 cell"], "outputs": ["1 spent"] });
    assert_eq!(seen.recipe("burn"), &expected);
}

#[test]
fn ids_that_content_forbids_or_confuses_are_renamed() {
    let inputs = json!({ "#a": 1, "5 b": 1, "C": 1, "c": 1, "d|e": 1 });
    let seen =
        rows(&[row("it", inputs, json!({}), &[]), row("it", json!({ "c": 1 }), json!({}), &[])]);
    assert_eq!(seen.recipe("it")["inputs"], json!(["1 _a", "1 5_b", "1 C", "1 c_2", "1 d_e"]));
    assert_eq!(seen.recipe("it_2")["inputs"], json!(["1 c_2"]));
    seen.assert_changed("d|e -> d_e", "renamed");
}

#[test]
fn ids_are_compared_in_one_unicode_form() {
    let seen = rows(&[row("it", json!({ "e\u{301}": 1, "é": 1, "＃a": 1 }), json!({}), &[])]);
    assert_eq!(seen.recipe("it")["inputs"], json!(["1 é", "1 é_2", "1 _a"]));
}

#[test]
fn a_machines_own_productivity_is_kept_and_its_own_consumption_reported() {
    let machine = json!({ "speed": 1, "baseEffect": { "productivity": 0.5 }, "consumption": { "water": 60 } });
    let seen = data_set(json!({
        "items": [{ "id": "kiln", "machine": machine }],
        "recipes": [
            { "id": "tile", "producers": ["hand", "kiln"], "in": { "clay": 1 }, "out": { "tile": 1 } },
            { "id": "seed", "producers": ["kiln"], "in": { "seed": 1 }, "out": { "seed": 2 }, "catalyst": { "seed": 1 } },
        ],
    }));
    assert_eq!(
        seen.content["modifiers"],
        json!([{ "station": "kiln", "recipe": "tile", "output": 1.5 }])
    );
    seen.assert_changed("kiln", "use of water");
    seen.assert_changed("seed", "productivity is dropped");
}

#[test]
fn a_long_list_of_what_is_left_out_is_counted() {
    let research =
        |number| row(&format!("study-{number:03}"), json!({}), json!({}), &["technology"]);
    let seen = rows(&Vec::from_iter((0..200).map(research)));
    let report = seen.import.report();
    assert!(report.to_string().contains("study-004, and 195 more"), "{report}");
    assert!(format!("{report:#}").contains("study-199"));
}
