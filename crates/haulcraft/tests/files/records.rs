//! JSON lists and maps of records, as game engines keep them.

use crate::columns::ITEMS;
use crate::{assert_errors, assert_means, load};

#[test]
fn a_list_or_a_map_of_records_is_a_sheet() {
    let plain = "items.ore = { stack = 5, weight = 1.125, tags = ['a'], props.drops = [{ n = 1 }] }
        items.total.weight = 2";
    let ore =
        r#""maxStack": 5, "weight": 1.125, "tags": ["a"], "drops": [{ "n": 1 }], "icon": null"#;
    let list = format!(r#"[{{ "id": "ore", {ore} }}, {{ "weight": "2", "id": "total" }}]"#);
    assert_means(load(&[("items.json", &list)]), plain);
    for (keys, json) in [
        ("table = 'items'", format!(r#"{{ "ore": {{ {ore} }}, "total": {{ "weight": 2 }} }}"#)),
        ("sheet = 'items'", format!(r#"{{ "version": 3, "items": {list} }}"#)),
    ] {
        let main = format!("include = {{ file = 'db.json', {keys} }}");
        assert_means(load(&[("main.toml", &main), ("db.json", &json)]), plain);
    }
}

#[test]
fn a_map_reaches_into_a_records_objects_and_lists() {
    let json = r#"[{ "id": "r", "parts": [{ "ref": "ore", "qty": 2, "slot": 0 }], "tools": { "coal": 3 },
        "makes": { "qty": 4, "ref": "ingot" } }]"#;
    let main = format!(
        "{ITEMS}\n[[include]]\nfile = 'db.json'\ntable = 'recipes'\n[include.columns]
        parts = 'inputs'\n'parts.ref' = 'item'\n'parts.qty' = 'count'\n'parts.slot' = ''
        'makes.ref' = 'outputs'\n'makes.qty' = 'output count'"
    );
    let plain = "[recipes.r]\ninputs = { item = 'ore', count = 2 }
        tools = { item = 'coal', count = 3 }\noutputs = { item = 'ingot', count = 4 }";
    assert_means(load(&[("main.toml", &main), ("db.json", json)]), &format!("{ITEMS}\n{plain}"));
}

#[test]
fn a_fault_in_records_names_its_line() {
    for (keys, json, only) in [
        (
            "",
            "[{ \"id\": \"a\" },\n{ \"id\": \"b\", \"stack\": 1.5 }]",
            "items.json:2: \"stack\" must be",
        ),
        ("", "[{ \"id\": \"a\" },\n{ \"stack\": 1 }]", "items.json:2: this row names no item"),
        ("", "[\n3]", "items.json:2: a record must be an object"),
        ("table = 'items'", "{ \"all\": [] }", "add sheet = \"all\""),
        ("sheet = 'al'", "{ \"all\": [] }", "main.toml:1: *no key \"al\"*did you mean \"all\"?"),
    ] {
        let main = format!("include = {{ file = 'items.json', {keys} }}");
        assert_errors(&[("main.toml", &main), ("items.json", json)], &[only]);
    }
}

#[test]
fn an_empty_list_that_is_described_defines_nothing() {
    let main = "include = { file = 'db.json', table = 'recipes' }\nitems.a = {}";
    assert_means(load(&[("main.toml", main), ("db.json", "[]")]), "items.a = {}");
}
