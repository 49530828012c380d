use serde_json::{Value, json};

use crate::fixture::{Pack, shapeless};

fn mill() -> Pack {
    Pack::new()
        .bytes("META-INF/neoforge.mods.toml", "[[mods]]\nmodId = \"mill\" # required\n")
        .file("data/other/tags/item/grain.json", json!({ "values": ["rye", "oats"] }))
        .tag("feed", json!({ "values": ["oats", "hay"] }))
}

fn on_condition(key: &str, conditions: Value) -> Value {
    let mut recipe = shapeless(json!(["a"]), "b");
    recipe[key] = conditions;
    recipe
}

#[test]
fn each_loaders_conditions_are_decided_from_the_packs() {
    let loaded = |id: &str| json!({ "type": "forge:mod_loaded", "modid": id });
    let fabric = |kind: &str, values: Value| json!([{ "condition": format!("fabric:{kind}"), "values": values }]);
    let cases = [
        ("conditions", json!([loaded("mill")]), true),
        ("conditions", json!([loaded("mill"), loaded("other")]), false),
        ("forge:condition", json!({ "type": "forge:not", "value": loaded("other") }), true),
        (
            "conditions",
            json!([{ "type": "forge:or", "values": [loaded("other"), loaded("mill")] }]),
            true,
        ),
        (
            "conditions",
            json!([{ "type": "forge:and", "values": [loaded("other"), { "type": "x:y" }] }]),
            false,
        ),
        ("conditions", json!([{ "type": "forge:item_exists", "item": "other:cog" }]), false),
        ("neoforge:conditions", json!([{ "type": "neoforge:never" }]), false),
        (
            "neoforge:conditions",
            json!([{ "type": "neoforge:registered", "value": "mill:cog" }]),
            true,
        ),
        ("neoforge:conditions", json!([{ "type": "neoforge:tag_empty", "tag": "c:tin" }]), true),
        (
            "neoforge:conditions",
            json!([{ "type": "neoforge:tag_empty", "tag": "other:grain" }]),
            false,
        ),
        ("fabric:load_conditions", fabric("all_mods_loaded", json!(["mill", "other"])), false),
        ("fabric:load_conditions", fabric("any_mods_loaded", json!(["mill", "other"])), true),
        ("fabric:load_conditions", fabric("tags_populated", json!(["c:tin"])), false),
    ];
    for (key, conditions, holds) in cases {
        let seen = mill().recipe("it", on_condition(key, conditions.clone())).import();
        assert_eq!(seen.recipe_names() == ["it"], holds, "{conditions}");
        if !holds {
            seen.assert_left_out("it", "load conditions");
        }
    }
}

#[test]
fn a_condition_that_cannot_be_decided_is_assumed_and_reported() {
    let seen = mill()
        .recipe("it", on_condition("conditions", json!([{ "type": "mill:setting" }])))
        .import();
    assert_eq!(seen.recipe_names(), ["it"]);
    seen.assert_changed("it", "only the game can decide");
}

#[test]
fn a_conditional_recipe_is_its_first_option_that_holds() {
    let option = |condition: &str, input: &str| json!({ "conditions": [{ "type": condition }], "recipe": shapeless(json!([input]), "b") });
    let options =
        [option("forge:false", "x"), option("forge:true", "y"), option("forge:true", "z")];
    let seen =
        mill().recipe("it", json!({ "type": "forge:conditional", "recipes": options })).import();
    assert_eq!(seen.recipe("it")["inputs"], json!(["1 y"]));
}

#[test]
fn a_recipe_needs_each_ingredient_to_match_something() {
    let seen = mill()
        .tag("nothing", json!({ "values": [] }))
        .recipe("undefined", shapeless(json!(["lonely", "#c:tin"]), "b"))
        .recipe("empty", shapeless(json!(["#nothing"]), "b"))
        .recipe("either", shapeless(json!([["#c:tin", "a"]]), "b"))
        .recipe("coded", shapeless(json!([{ "type": "forge:nbt", "item": "a" }]), "b"))
        .import();
    seen.assert_left_out("undefined", "no pack defines the tag #c:tin");
    seen.assert_left_out("empty", "#nothing has no items");
    seen.assert_left_out("coded", "forge:nbt");
    assert_eq!(seen.recipe("either")["inputs"], json!(["1 a"]));
    seen.assert_changed("either", "alternative is dropped");
    assert!(seen.content["items"].get("lonely").is_none());
}

#[test]
fn unions_differences_and_intersections_are_worked_out() {
    let ingredients = json!([
        { "neoforge:ingredient_type": "neoforge:compound", "children": ["a", "#feed"] },
        { "type": "forge:difference", "base": { "tag": "other:grain" }, "subtracted": { "tag": "feed" } },
        { "fabric:type": "fabric:all", "ingredients": ["#other:grain", "#feed"] },
    ]);
    let seen = mill().recipe("it", shapeless(ingredients, "b")).import();
    assert_eq!(seen.recipe("it")["inputs"], json!(["1 a|#feed", "1 rye", "1 oats"]));
}
