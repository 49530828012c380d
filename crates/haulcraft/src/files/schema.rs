//! The JSON Schema of a whole file.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::{Command, ContentDef, ErrorCode, List, WorldDef};

/// A JSON Schema (draft 7) for TOML and JSON files, with which an editor completes and checks keys.
///
/// It knows each key in its usual spelling only. It does not look inside patches, and of a
/// script's steps it knows `do` and `error`.
pub fn json_schema() -> Value {
    let generator = &mut SchemaSettings::draft07().into_generator();
    let mut properties = properties_of::<ContentDef>(generator);
    properties.extend(properties_of::<WorldDef>(generator));
    let sections: Vec<String> = properties.keys().cloned().chain(["script".into()]).collect();
    let own = [
        ("$schema", json!({ "type": "string" })),
        ("include", generator.subschema_for::<List<String>>().to_value()),
        ("patch", json!({ "type": "object", "propertyNames": { "enum": sections } })),
        ("script", script()),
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

fn script() -> Value {
    let commands = Command::WORDS.iter().copied().filter(|word| *word != "subscribe");
    let step = json!({
        "type": "object",
        "required": ["do"],
        "properties": {
            "do": { "enum": Value::from_iter(commands.chain(["expect", "reload"])) },
            "error": {
                "description": "The step passes only if it is refused with this code.",
                "enum": Value::from_iter(ErrorCode::ALL.iter().map(|code| code.as_str())),
            },
        },
    });
    json!({
        "type": "object",
        "properties": {
            "seed": { "type": "integer", "minimum": 0 },
            "steps": { "anyOf": [{ "type": "array", "items": step }, step] },
        },
        "additionalProperties": false,
    })
}

fn properties_of<T: JsonSchema>(generator: &mut SchemaGenerator) -> Map<String, Value> {
    match T::json_schema(generator).remove("properties") {
        Some(Value::Object(properties)) => properties,
        _ => Map::new(),
    }
}
