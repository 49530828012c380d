//! The JSON Schema of a whole file.

use serde_json::{Map, Value, json};

use super::script::verbs;
use crate::base::ErrorCode;
use crate::base::description::schema::Schemas;
use crate::base::description::{Case, Declaration, Describe, Shape, Type};
use crate::command::{Command, Expectation};
use crate::content::def::{ContentDef, WorldDef};

const SCHEMAS: Schemas<'_> = Schemas("#/definitions/");

/// A JSON Schema (draft 7) for TOML and JSON files, with which an editor completes and checks keys.
///
/// It knows each key in its usual spelling only, and does not look inside patches.
pub fn json_schema() -> Value {
    let mut properties = Map::new();
    for part in [Declaration::of::<ContentDef>(), Declaration::of::<WorldDef>()] {
        if let Value::Object(keys) = SCHEMAS.declared(&part)["properties"].take() {
            properties.extend(keys);
        }
    }
    let sections = Value::from_iter(properties.keys().map(String::as_str).chain(["script"]));
    let step = json!({ "$ref": "#/definitions/Step" });
    let script = json!({
        "type": "object",
        "properties": {
            "seed": SCHEMAS.of(u64::TYPE),
            "steps": { "anyOf": [{ "type": "array", "items": step }, step] },
        },
        "additionalProperties": false,
    });
    let own = [
        ("$schema", SCHEMAS.of(Type::Text)),
        ("include", include_schema()),
        ("patch", json!({ "type": "object", "propertyNames": { "enum": sections } })),
        ("script", script),
    ];
    properties.extend(own.map(|(key, schema)| (key.to_owned(), schema)));

    let used = Type::Either(&[ContentDef::TYPE, WorldDef::TYPE, Command::TYPE, Expectation::TYPE]);
    let mut definitions = SCHEMAS.definitions(used);
    definitions.insert("Step".into(), step_schema());
    // These definitions are written out in full above, so nothing refers to them by name.
    for name in ["ContentDef", "WorldDef", "Expectation"] {
        definitions.remove(name);
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Haulcraft file",
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
        "definitions": definitions,
    })
}

fn include_schema() -> Value {
    let text = |description: &str| json!({ "type": "string", "description": description });
    let described = json!({
        "type": "object",
        "properties": {
            "file": text("Its path, relative to this file."),
            "sheet": text("The sheet of a workbook, or the key of a JSON file that holds records."),
            "table": text("What its rows are, such as `items` or `recipes`."),
            "encoding": text("Its encoding, such as `windows-1251` or `shift_jis`."),
            "join": { "type": "boolean", "description": "Rows of one name are one definition." },
            "columns": {
                "type": "object",
                "description": "From its headings to fields, or to \"\" to leave a column out.",
                "additionalProperties": { "type": ["string", "boolean", "null"] },
            },
        },
        "required": ["file"],
        "additionalProperties": false,
    });
    let one = json!({ "anyOf": [{ "type": "string" }, described] });
    json!({ "anyOf": [{ "type": "array", "items": one }, one] })
}

fn step_schema() -> Value {
    let nothing = Shape::Record { base: None, fields: Vec::new(), open: false };
    let reload = Declaration::new("Reload", "Saves the economy and loads it again.", nothing);
    let mut cases = Declaration::of::<Command>().cases().to_vec();
    cases.extend([
        Case::new("expect", Declaration::of::<Expectation>()),
        Case::new("reload", reload),
    ]);
    cases.retain(|case| verbs().any(|verb| verb == case.word));
    let error = json!({
        "description": "The step passes only if it is refused with this code.",
        "enum": Value::from_iter(ErrorCode::ALL.iter().map(|code| code.as_str())),
    });
    let step = Declaration::new("Step", "One step of a script.", Shape::Tagged("do", cases));
    SCHEMAS.beside(&step, &Map::from_iter([("error".into(), error)]))
}
