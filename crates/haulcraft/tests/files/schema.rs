use std::collections::BTreeSet;

use haulcraft::Content;
use haulcraft::description::{CONTENT, WORLD};
use haulcraft::scenario::json_schema;
use serde_json::Value;

/// The keys that the reader offers in place of the unknown one in `text`.
fn offered(text: &str) -> BTreeSet<String> {
    let report = Content::from_toml(text).unwrap_err();
    let keys = report[0].help().unwrap().strip_prefix("expected one of: ").unwrap();
    keys.split(", ").map(String::from).collect()
}

fn keys(schema: &Value) -> BTreeSet<String> {
    let keys = schema["properties"].as_object().unwrap().keys();
    keys.filter(|key| *key != "$schema").cloned().collect()
}

#[test]
fn the_schema_has_the_keys_that_the_reader_takes() {
    let schema = json_schema();
    assert_eq!(keys(&schema), offered("zzzz = 1"));
    let amount = &schema["definitions"]["AmountTable"];
    assert_eq!(keys(amount), offered("items.a = {}\nground.items = { item = 'a', zzzz = 1 }"));
}

#[test]
fn every_reference_in_the_schema_resolves() {
    let schema = json_schema();
    let text = schema.to_string();
    let references: Vec<_> = text.split("\"$ref\":\"#").skip(1).collect();
    assert!(!references.is_empty());
    for rest in references {
        assert!(schema.pointer(rest.split('"').next().unwrap()).is_some(), "{rest:.40}");
    }
}

fn step_keys(schema: &Value, verb: &str) -> BTreeSet<String> {
    let rules = schema["definitions"]["Step"]["allOf"].as_array().unwrap();
    let rule = rules.iter().find(|it| it["if"]["properties"]["do"]["const"] == verb).unwrap();
    match rule["then"]["anyOf"].as_array() {
        Some(forms) => forms.iter().flat_map(keys).collect(),
        None => keys(&rule["then"]),
    }
}

#[test]
fn the_schema_has_each_verbs_keys() {
    let schema = json_schema();
    assert_eq!(Vec::from_iter(step_keys(&schema, "sort")), ["container", "do", "error"]);
    for (verb, key) in [
        ("create", "station"),
        ("configure", "wants"),
        ("destroy", "robot"),
        ("expect", "holds"),
        ("expect", "max"),
        ("expect", "wetness"),
        ("all", "steps"),
    ] {
        assert!(step_keys(&schema, verb).contains(key), "{verb} lacks {key}");
    }
    for verb in haulcraft::Command::WORDS.iter().filter(|verb| **verb != "subscribe") {
        assert!(step_keys(&schema, verb).len() > 2 || *verb == "reset_routes", "{verb}");
    }
}

#[test]
fn the_manual_names_every_key_of_a_definition_and_of_a_step() {
    let schema = json_schema();
    let words = |pages: &[&str]| {
        let spans = pages
            .iter()
            .flat_map(|page| page.lines().flat_map(|it| it.split('`').skip(1).step_by(2)));
        let words = spans.flat_map(|span| span.split(|c: char| !c.is_alphanumeric() && c != '_'));
        BTreeSet::from_iter(words.map(String::from))
    };
    let files = include_str!("../../../../docs/files.md");
    let scenarios = include_str!("../../../../docs/scenarios.md");
    let commands = include_str!("../../../../docs/reference.md");

    let definitions = schema["definitions"].as_object().unwrap().iter();
    let of_files = [CONTENT.declarations(), WORLD.declarations()].concat();
    let tables = definitions.filter(|(name, it)| {
        of_files.iter().any(|each| each.name == *name) && it["properties"].is_object()
    });
    let defined = BTreeSet::from_iter(tables.flat_map(|(_, it)| keys(it)).chain(keys(&schema)));
    assert_eq!(&defined - &words(&[files]), BTreeSet::new(), "docs/files.md lacks these");

    let of_expect = &step_keys(&schema, "expect") - &step_keys(&schema, "craft");
    assert_eq!(&of_expect - &words(&[scenarios]), BTreeSet::new(), "docs/scenarios.md lacks these");
    let verbs = schema["definitions"]["Step"]["properties"]["do"]["enum"].as_array().unwrap();
    let of_steps = verbs.iter().flat_map(|verb| step_keys(&schema, verb.as_str().unwrap()));
    let lacking = &BTreeSet::from_iter(of_steps) - &words(&[files, scenarios, commands]);
    assert_eq!(lacking, BTreeSet::new(), "docs/reference.md lacks these");
}
