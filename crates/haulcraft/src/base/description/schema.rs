//! A description as JSON Schema (draft 7).

use serde_json::{Map, Value as Json, json};

use super::{Declaration, Field, Shape, Type};

/// Writes schemas that refer to named types by this path and their name.
#[derive(Clone, Copy)]
pub(crate) struct Schemas<'a>(pub &'a str);

impl Schemas<'_> {
    /// All that the schema of `kind` may refer to, by name.
    pub fn definitions(self, kind: Type) -> Map<String, Json> {
        let all = kind.declarations();
        all.iter().map(|each| (each.name.into(), self.declared(each))).collect()
    }

    pub fn of(self, kind: Type) -> Json {
        match kind {
            Type::Any => json!({ "type": ["boolean", "number", "string", "array", "object"] }),
            Type::Flag => json!({ "type": "boolean" }),
            Type::Text => json!({ "type": "string" }),
            Type::Word(word) => json!({ "const": word }),
            Type::Number => json!({ "type": "number" }),
            Type::Whole(min, u64::MAX) => json!({ "type": "integer", "minimum": min }),
            Type::Whole(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
            Type::Handle(_) => json!({ "type": "integer", "minimum": 1 }),
            Type::Ref(_) => json!({ "type": ["string", "integer"] }),
            Type::Nullable(inner) => nullable(self.of(*inner)),
            Type::List(inner) => json!({ "type": "array", "items": self.of(*inner) }),
            Type::OneOrList(inner) => {
                json!({ "anyOf": [self.of(Type::List(inner)), self.of(*inner)] })
            }
            Type::Array(inner, min, max) => {
                json!({ "type": "array", "items": self.of(*inner), "minItems": min, "maxItems": max })
            }
            Type::Table(inner) => {
                json!({ "type": "object", "additionalProperties": self.of(*inner) })
            }
            Type::Either(forms) => any_of(forms.iter().map(|form| self.of(*form))),
            Type::Named(declare) => json!({ "$ref": format!("{}{}", self.0, declare().name) }),
        }
    }

    pub fn declared(self, declaration: &Declaration) -> Json {
        self.beside(declaration, &Map::new())
    }

    /// The schema of a table that also has the keys of `others`.
    pub fn beside(self, declaration: &Declaration, others: &Map<String, Json>) -> Json {
        let schema = match &declaration.shape {
            Shape::Alias(kind) => self.of(*kind),
            Shape::Record { open, .. } => self.record(&declaration.fields(), *open, others),
            Shape::Words(cases) => any_of(
                cases
                    .iter()
                    .map(|case| json!({ "const": case.word, "description": case.declaration.doc })),
            ),
            Shape::Keyed(cases) => {
                any_of(cases.iter().map(|case| self.beside(&case.declaration, others)))
            }
            // With `if`, an editor reports what is wrong in the one case that was meant.
            Shape::Tagged(tag, cases) => {
                let mut others = others.clone();
                let words = Json::from_iter(cases.iter().map(|case| case.word.as_str()));
                let mut properties = others.clone();
                properties.insert((*tag).into(), json!({ "enum": words }));
                others.insert((*tag).into(), json!({}));
                let by_word = cases.iter().map(|case| {
                    json!({
                        "if": { "properties": { *tag: { "const": case.word } }, "required": [tag] },
                        "then": self.beside(&case.declaration, &others),
                    })
                });
                let by_word = Json::from_iter(by_word);
                json!({ "type": "object", "required": [tag], "properties": properties, "allOf": by_word })
            }
        };
        documented(schema, &declaration.doc)
    }

    fn record(self, fields: &[Field], open: bool, others: &Map<String, Json>) -> Json {
        let mut properties = others.clone();
        for field in fields {
            // A field that is null is absent.
            let schema = self.of(field.kind);
            let mut schema = if field.required { schema } else { nullable(schema) };
            if let Some(default) = field.default_value() {
                schema["default"] = default;
            }
            properties.insert(field.name.clone(), documented(schema, &field.doc));
        }
        let required =
            fields.iter().filter(|field| field.required).map(|field| field.name.as_str());
        json!({
            "type": "object",
            "properties": properties,
            "required": Json::from_iter(required),
            "additionalProperties": open,
        })
    }
}

fn any_of(forms: impl Iterator<Item = Json>) -> Json {
    json!({ "anyOf": Json::from_iter(forms) })
}

fn nullable(mut schema: Json) -> Json {
    match schema.get_mut("type") {
        Some(Json::Array(types)) => types.push("null".into()),
        Some(one) => *one = json!([one, "null"]),
        None => return json!({ "anyOf": [schema, { "type": "null" }] }),
    }
    schema
}

fn documented(mut schema: Json, doc: &str) -> Json {
    if !doc.is_empty() {
        // Draft 7 ignores whatever stands beside a `$ref`.
        if schema.get("$ref").is_some() {
            schema = json!({ "allOf": [schema] });
        }
        schema["description"] = doc.into();
    }
    schema
}

/// The schema of `kind` for a host's own `schemars` generator, which gains what it refers to.
pub(crate) fn for_schemars(
    kind: Type,
    generator: &mut schemars::SchemaGenerator,
) -> schemars::Schema {
    let path = generator.settings().definitions_path.trim_matches(['#', '/']);
    let path = format!("#/{path}/{PREFIX}");
    let schemas = Schemas(&path);
    let own = kind.declaration().map_or_else(|| schemas.of(kind), |own| schemas.declared(&own));
    for (name, schema) in schemas.definitions(kind) {
        generator.definitions_mut().insert(format!("{PREFIX}{name}"), schema);
    }
    own.try_into().unwrap_or_default()
}

/// Keeps what is put among a host's definitions apart from its own.
const PREFIX: &str = "haulcraft.";
