//! A method for each verb and query: its required fields in order, then its optional ones.

use haulcraft::description::{COMMAND, Case, Field, QUERY, Shape, Type};
use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::definitions::setting;
use super::views::reading;
use super::{block, doc_of, summary, xml};
use crate::protocol::{self, cases};
use crate::{join, read};

const KEYWORDS: [&str; 4] = ["base", "using", "event", "object"];

pub fn verbs() -> String {
    let methods = not_in("Command.Idioms", COMMAND).into_iter().map(|verb| {
        let (parameters, mut body) = call(&verb, "");
        let mut gives = "Command".to_owned();
        // An outcome that has a value only at times is left to `Command.Raw`.
        if let Some(kind) = verb.declaration.gives.filter(|kind| !matches!(kind, Type::Nullable(_)))
        {
            let (name, read) = reading("", kind, "json");
            gives += &format!("<{name}>");
            body += &format!(".Giving(json => {read})");
        }
        method(&verb, &gives, &parameters, &body)
    });
    block("public partial class Command", &String::from_iter(methods))
}

pub fn queries() -> String {
    let methods = not_in("Query", QUERY).into_iter().map(|query| {
        let (name, read) = reading("", protocol::answer(&query), "json");
        let (parameters, body) = call(&query, &format!(", json => {read}"));
        method(&query, &format!("Query<{name}>"), &parameters, &body)
    });
    block("public static partial class Query", &String::from_iter(methods))
}

/// The cases that have no method in a hand-written file, where overloads say some of them better.
fn not_in(file: &str, kind: Type) -> Vec<Case> {
    let by_hand = read(&format!("bindings/csharp/com.haulcraft.economy/Runtime/{file}.cs"));
    let heads = Vec::from_iter(by_hand.lines().filter(|line| line.contains("public static")));
    let mut cases = cases(kind);
    cases.retain(|case| {
        let name = format!(" {}(", case.word.to_upper_camel_case());
        !heads.iter().any(|head| head.contains(&name))
    });
    cases
}

fn method(case: &Case, gives: &str, parameters: &str, body: &str) -> String {
    let mut text = summary(&case.declaration.doc);
    for field in own_fields(case) {
        let name = field.name.to_lower_camel_case();
        text += &format!("/// <param name={name:?}>{}</param>\n", xml(&doc_of(&field)));
    }
    let name = case.word.to_upper_camel_case();
    text + &format!("public static {gives} {name}({parameters}) =>\n    {body};\n\n")
}

fn is_point(field: &Field) -> bool {
    field.kind.declaration().is_some_and(|kind| kind.name == "Point")
}

/// A `Position` holds its space.
fn own_fields(case: &Case) -> Vec<Field> {
    let mut fields = case.declaration.fields();
    if fields.iter().any(is_point) {
        fields.retain(|field| field.name != "space");
    }
    fields.sort_by_key(|field| !field.required);
    fields
}

/// Its parameters, and the expression that makes it of them.
fn call(case: &Case, reader: &str) -> (String, String) {
    let (mut parameters, mut pairs, mut placed) = (Vec::new(), String::new(), String::new());
    for field in own_fields(case) {
        let (key, mut name) = (&field.name, field.name.to_lower_camel_case());
        if KEYWORDS.contains(&&*name) {
            name.insert(0, '@');
        }
        let mut kind = "Position?".to_owned();
        if is_point(&field) {
            placed += &format!(".Placed({key:?}, {name})");
        } else {
            let value;
            (kind, value) = setting(key, field.kind, &name);
            pairs += &format!(", ({key:?}, {value})");
        }
        parameters.push(parameter(&field, &kind, &name));
    }
    (join(parameters, ", "), format!("Of({:?}{reader}{pairs}){placed}", case.word))
}

fn parameter(field: &Field, kind: &str, name: &str) -> String {
    let bare = kind.trim_end_matches('?');
    let shape = field.kind.declaration().map(|declaration| declaration.shape);
    match (field.kind, shape, field.default_value()) {
        _ if field.required => format!("{bare} {name}"),
        (Type::Flag, _, default) => format!("bool {name} = {}", default.unwrap_or(false.into())),
        (_, Some(Shape::Words(_)), Some(word)) => {
            let value = word.as_str().unwrap_or_default().to_upper_camel_case();
            format!("{bare} {name} = {bare}.{value}")
        }
        _ if kind == bare => format!("{kind} {name} = default"),
        _ => format!("{kind} {name} = null"),
    }
}
