//! Annotations for the Lua language server.

use haulcraft::description::{COMMAND, Case, Declaration, QUERY, Shape, Type};
use heck::ToUpperCamelCase;

use crate::protocol::{self, cases};
use crate::{NOTICE, Output, join};

pub fn annotations() -> Output {
    let mut text = format!("---@meta\n-- {NOTICE}\n");
    let mut types = [protocol::sent(), protocol::received()].concat();
    // The module declares these itself.
    types.retain(|each| !["Refusal", "EventAnswer"].contains(&each.name));
    text.extend(types.iter().map(|each| declare(&name(each), each, "")));

    text += "\n---@class haulcraft.Economy\nlocal Economy = {}\n";
    for verb in cases(COMMAND) {
        let gives = match verb.declaration.gives {
            Some(Type::Nullable(kind)) => format!("{}|true", of(*kind)),
            Some(kind) => of(kind),
            None => "true".into(),
        };
        text += &method("execute", "verb", &verb, &gives);
    }
    for query in cases(QUERY) {
        text += &method("query", "what", &query, &of(protocol::answer(&query)));
    }
    ("bindings/lua/haulcraft/types.lua".into(), text)
}

/// The signature of `execute` or `query` for one word.
fn method(method: &str, first: &str, case: &Case, gives: &str) -> String {
    let (word, declaration) = (&case.word, &case.declaration);
    let fields = format!("haulcraft.{method}.{word}");
    let is_needed =
        !declaration.cases().is_empty() || declaration.fields().iter().any(|field| field.required);
    let mark = if is_needed { "" } else { "?" };
    format!(
        "{}\n--- {}\n---@param {first} {word:?}\n---@param fields{mark} {fields}\n\
         ---@return {gives}|nil\n---@return haulcraft.Refusal?\n\
         function Economy:{method}({first}, fields) end\n",
        declare(&fields, declaration, ""),
        declaration.doc,
    )
}

/// A class or an alias. A class begins with the line `first`.
fn declare(name: &str, declaration: &Declaration, first: &str) -> String {
    let doc = format!("\n--- {}", declaration.doc).trim_end().to_owned();
    let doc = if declaration.doc.is_empty() { String::new() } else { doc };
    let forms = |forms: Vec<String>| format!("{doc}\n---@alias {name}\n{}", forms.concat());
    match &declaration.shape {
        Shape::Alias(kind) => format!("{doc}\n---@alias {name} {}\n", of(*kind)),
        Shape::Words(cases) => forms(Vec::from_iter(
            cases.iter().map(|case| format!("---| {:?} # {}\n", case.word, case.declaration.doc)),
        )),
        Shape::Record { base, fields, .. } => {
            let base = base.map_or(String::new(), |base| format!(": {}", of(base)));
            let fields = fields.iter().map(|field| {
                // JSON's null is nil.
                let (mark, kind) = match field.kind {
                    Type::Nullable(kind) => ("?", *kind),
                    kind => (if field.required { "" } else { "?" }, kind),
                };
                let line = format!("---@field {}{mark} {} # {}", field.name, of(kind), field.doc);
                line.trim_end_matches([' ', '#']).to_owned() + "\n"
            });
            format!("{doc}\n---@class {name}{base}\n{first}{}", String::from_iter(fields))
        }
        shape => {
            let own = |case: &Case| format!("{name}.{}", case.word.to_upper_camel_case());
            let cases = declaration.cases().iter();
            let classes = cases.clone().map(|case| {
                let first = match shape {
                    Shape::Tagged(tag, _) => format!("---@field {tag} {:?}\n", case.word),
                    _ => String::new(),
                };
                declare(&own(case), &case.declaration, &first)
            });
            String::from_iter(classes)
                + &forms(Vec::from_iter(cases.map(|case| format!("---| {}\n", own(case)))))
        }
    }
}

/// Under `haulcraft.data`, since `haulcraft.Robot` and the like are what a frame reads.
fn name(declaration: &Declaration) -> String {
    match declaration.name {
        "Refusal" => "haulcraft.Refusal".into(),
        "EventAnswer" => "haulcraft.Event".into(),
        "Command" => "table<string, any>".into(),
        _ => format!("haulcraft.data.{}", protocol::name(declaration)),
    }
}

fn of(kind: Type) -> String {
    let list = |inner: &Type| match of(*inner) {
        each if each.contains('|') => format!("({each})[]"),
        each => format!("{each}[]"),
    };
    match kind {
        Type::Any => "any".into(),
        Type::Flag => "boolean".into(),
        Type::Text => "string".into(),
        Type::Word(word) => format!("{word:?}"),
        Type::Number => "number".into(),
        Type::Whole(..) => "integer".into(),
        Type::Handle(_) => "haulcraft.ObjectId".into(),
        Type::Ref(_) => "haulcraft.Ref".into(),
        Type::Nullable(inner) => format!("{}|nil", of(*inner)),
        Type::List(inner) | Type::Array(inner, ..) => list(inner),
        Type::OneOrList(inner) => format!("{}|{}", of(*inner), list(inner)),
        Type::Table(inner) => format!("table<string, {}>", of(*inner)),
        Type::Either(forms) => join(forms.iter().map(|form| of(*form)), "|"),
        Type::Named(declare) => name(&declare()),
        _ => unimplemented!("{kind:?} in Lua"),
    }
}
