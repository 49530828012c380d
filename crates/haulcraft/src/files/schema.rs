//! The JSON Schema of content and worlds.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::content::def::{ContentDef, List, WorldDef};

/// The schema of a file, given that of its `[script]`.
pub(crate) fn schema_with_script(script: Value) -> Value {
    let generator = &mut SchemaSettings::draft07().into_generator();
    let mut properties = properties_of::<ContentDef>(generator);
    properties.extend(properties_of::<WorldDef>(generator));
    let sections: Vec<String> = properties.keys().cloned().chain(["script".into()]).collect();
    let own = [
        ("$schema", json!({ "type": "string" })),
        ("include", generator.subschema_for::<List<String>>().to_value()),
        ("patch", json!({ "type": "object", "propertyNames": { "enum": sections } })),
        ("script", script),
    ];
    properties.extend(own.map(|(key, schema)| (key.to_owned(), schema)));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Haulcraft file",
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
        "definitions": generator.take_definitions(true),
    })
}

fn properties_of<T: JsonSchema>(generator: &mut SchemaGenerator) -> Map<String, Value> {
    match T::json_schema(generator).remove("properties") {
        Some(Value::Object(properties)) => properties,
        _ => Map::new(),
    }
}
