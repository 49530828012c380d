use std::collections::BTreeSet;

use haulcraft::Content;
use haulcraft::files::json_schema;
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
    let amount = &schema["definitions"]["Amount"]["anyOf"][1];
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
