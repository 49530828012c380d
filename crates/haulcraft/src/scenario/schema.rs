//! The JSON Schema of a whole file, with its script.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::script::verbs;
use crate::base::ErrorCode;
use crate::command::{Command, Create, Expectation, ObjectRef};
use crate::files::{keys_beside, schema_with_script};

/// A JSON Schema (draft 7) for TOML and JSON files, with which an editor completes and checks keys.
///
/// It knows each key in its usual spelling only. It does not look inside patches, and of a
/// script's steps it knows each verb's keys but not their types.
pub fn json_schema() -> Value {
    let by_verb = verbs().map(|verb| {
        let keys = ["do", "error"].into_iter().chain(keys_of(verb));
        let properties = Map::from_iter(keys.map(|key| (key.into(), json!({}))));
        json!({
            "if": { "properties": { "do": { "const": verb } }, "required": ["do"] },
            "then": { "properties": properties, "additionalProperties": false },
        })
    });
    let step = json!({
        "type": "object",
        "required": ["do"],
        "properties": {
            "do": { "enum": Value::from_iter(verbs()) },
            "error": {
                "description": "The step passes only if it is refused with this code.",
                "enum": Value::from_iter(ErrorCode::ALL.iter().map(|code| code.as_str())),
            },
        },
        "allOf": Value::from_iter(by_verb),
    });
    let reference = json!({ "$ref": "#/definitions/Step" });
    let mut schema = schema_with_script(json!({
        "type": "object",
        "properties": {
            "seed": { "type": "integer", "minimum": 0 },
            "steps": { "anyOf": [{ "type": "array", "items": reference }, reference] },
        },
        "additionalProperties": false,
    }));
    schema["definitions"]["Step"] = step;
    schema
}

fn keys_of(verb: &'static str) -> Vec<&'static str> {
    let tag = ("do", verb);
    match verb {
        "reload" => Vec::new(),
        "expect" => {
            let rows = by_subject::<Expectation>(&[], Expectation::SUBJECTS);
            // The row for a recipe is `max` and the keys of a craft.
            [rows, keys_of("craft"), vec!["max", "cues"]].concat()
        }
        "create" | "configure" => by_subject::<Command>(&[tag], Create::KEYS),
        "destroy" => ObjectRef::KEYS.to_vec(),
        _ => keys_beside::<Command>(&[tag]).to_vec(),
    }
}

/// The keys of a table whose shape goes by which one of `subjects` it has.
fn by_subject<T: DeserializeOwned>(
    given: &[(&str, &str)],
    subjects: &[&'static str],
) -> Vec<&'static str> {
    let keys = |subject| keys_beside::<T>(&[given, &[(subject, "x")]].concat());
    subjects.iter().flat_map(|subject| keys(*subject)).chain(subjects).copied().collect()
}
