//! JSON Schema for the definitions that read more than one form.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Amount, BenchContainer, Container, List, Table};
use crate::base::{Data, Point, Value};

impl<T: JsonSchema> JsonSchema for List<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("List_of_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [{ "type": "array", "items": one }, one] })
    }
}

impl<T: JsonSchema> JsonSchema for Table<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Table_of_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    }
}

impl JsonSchema for Amount {
    fn schema_name() -> Cow<'static, str> {
        "Amount".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Such as \"2 iron_ore\", \"3 #planks\" or \"coal|charcoal\", or a table.",
            "anyOf": [{ "type": "string" }, {
                "type": "object",
                "properties": {
                    "item": { "type": "string" },
                    "count": generator.subschema_for::<Option<u64>>(),
                    "durability": generator.subschema_for::<Option<u32>>(),
                    "data": generator.subschema_for::<Option<Data>>(),
                    "chance": { "type": ["number", "null"], "minimum": 0, "maximum": 1 },
                    "wear": generator.subschema_for::<Option<u32>>(),
                    "keeps": { "type": ["string", "integer", "boolean", "null"] },
                },
                "required": ["item"],
                "additionalProperties": false,
            }],
        })
    }
}

impl JsonSchema for BenchContainer {
    fn schema_name() -> Cow<'static, str> {
        "BenchContainer".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A container reference, or the fields of a container of the bench's own.",
            "anyOf": [{ "type": ["string", "integer"] }, generator.subschema_for::<Container>()],
        })
    }
}

impl JsonSchema for Point {
    fn schema_name() -> Cow<'static, str> {
        "Point".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "[x, y] or [x, y, z].",
            "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3,
        })
    }
}

impl JsonSchema for Value {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["boolean", "number", "string", "array", "object"] })
    }
}
