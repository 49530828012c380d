//! The types of the npm package.

use haulcraft::description::{COMMAND, Case, Declaration, Field, QUERY, Shape, Type};

use crate::protocol::{self, cases};
use crate::{NOTICE, Output, indent, join};

/// What the package sends may be read-only, and what it receives is the caller's to change.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Sent,
    Received,
}

pub fn types() -> Output {
    let mut text = format!(
        "// {NOTICE}\n\
         import type {{ Command, Happening, Why }} from \"./messages.js\";\n\
         import type {{ Refusal }} from \"./errors.js\";\n\
         import type {{ Data, List, ObjectId, Ref, Value }} from \"./values.js\";\n"
    );
    let verbs = by_word(COMMAND, |verb| Way::Sent.shape(&verb.declaration));
    text += &format!("\n/** The fields of each verb. */\nexport interface Verbs {verbs}\n");
    let questions = by_word(QUERY, |query| {
        let answer = Way::Received.of(protocol::answer(query));
        format!("[{}, {answer}]", Way::Sent.shape(&query.declaration))
    });
    text += "\n/** The fields of each query, and its answer. */\n";
    text += &format!("export interface Questions {questions}\n");
    text.extend(protocol::sent().iter().map(|each| Way::Sent.declare(each)));
    let mut received = protocol::received();
    // These are written by hand, with more than the description has.
    received.retain(|each| !["Refusal", "WhyAnswer", "EventAnswer"].contains(&each.name));
    text.extend(received.iter().map(|each| Way::Received.declare(each)));
    ("bindings/js/src/protocol.ts".into(), text)
}

fn by_word(kind: Type, write: impl Fn(&Case) -> String) -> String {
    let member = |case: &Case| {
        format!("{}{}: {};\n", comment(&case.declaration.doc), case.word, write(case))
    };
    braces(&String::from_iter(cases(kind).iter().map(member)))
}

fn name(declaration: &Declaration) -> String {
    match declaration.name {
        "Event" => "EconomyEvent".into(),
        "EventAnswer" => "Happening".into(),
        _ => protocol::name(declaration),
    }
}

impl Way {
    fn declare(self, declaration: &Declaration) -> String {
        let (doc, name) = (comment(&declaration.doc), name(declaration));
        if let Shape::Record { base, fields, .. } = &declaration.shape {
            let base = base.map_or(String::new(), |base| format!(" extends {}", self.of(base)));
            return format!("\n{doc}export interface {name}{base} {}\n", self.record("", fields));
        }
        let shape = self.shape(declaration);
        let space = if shape.starts_with('\n') { "" } else { " " };
        format!("\n{doc}export type {name} ={space}{shape};\n")
    }

    fn shape(self, declaration: &Declaration) -> String {
        let case = |case: &Case| match declaration.shape {
            Shape::Words(_) => format!("{:?}", case.word),
            Shape::Tagged(tag, _) => {
                let doc = comment(&case.declaration.doc);
                let mut first = format!("{doc}{tag}: {:?};\n", case.word);
                // So that any outcome's `value` can be read.
                if declaration.name == "Outcome" && case.declaration.fields().is_empty() {
                    first += "value?: undefined;\n";
                }
                self.extended(&first, &case.declaration)
            }
            _ => self.extended("", &case.declaration),
        };
        match declaration.shape {
            Shape::Alias(kind) => self.of(kind),
            Shape::Record { .. } => self.extended("", declaration),
            _ => {
                let forms = declaration.cases().iter().map(|each| format!("| {}\n", case(each)));
                format!("\n{}", indent(&String::from_iter(forms), "  ").trim_end())
            }
        }
    }

    fn extended(self, first: &str, declaration: &Declaration) -> String {
        match &declaration.shape {
            Shape::Record { base: Some(base), fields, .. } => {
                format!("({} & {})", self.of(*base), self.record(first, fields))
            }
            _ => self.record(first, &declaration.fields()),
        }
    }

    fn record(self, first: &str, fields: &[Field]) -> String {
        let members = fields.iter().map(|field| {
            let mark = if field.required { "" } else { "?" };
            format!("{}{}{mark}: {};\n", comment(&field.doc), field.name, self.of(field.kind))
        });
        braces(&format!("{first}{}", String::from_iter(members)))
    }

    fn of(self, kind: Type) -> String {
        let readonly = if self == Self::Sent { "readonly " } else { "" };
        match kind {
            Type::Any => "Value".into(),
            Type::Flag => "boolean".into(),
            Type::Text => "string".into(),
            Type::Word(word) => format!("{word:?}"),
            Type::Number | Type::Whole(..) => "number".into(),
            Type::Handle(_) => "ObjectId".into(),
            Type::Ref(_) => "Ref".into(),
            Type::Nullable(inner) => format!("{} | null", self.of(*inner)),
            Type::List(inner) if self == Self::Sent => {
                format!("ReadonlyArray<{}>", self.of(*inner))
            }
            Type::List(inner) => format!("Array<{}>", self.of(*inner)),
            Type::OneOrList(inner) => format!("List<{}>", self.of(*inner)),
            Type::Array(inner, min, max) => {
                let each = |place| self.of(*inner) + if place < min { "" } else { "?" };
                format!("{readonly}[{}]", join((0..max).map(each), ", "))
            }
            Type::Table(Type::Any) => "Data".into(),
            Type::Table(inner) => format!("Record<string, {}>", self.of(*inner)),
            Type::Either(forms) => join(forms.iter().map(|form| self.of(*form)), " | "),
            Type::Named(declare) => name(&declare()),
            _ => unimplemented!("{kind:?} in TypeScript"),
        }
    }
}

fn braces(members: &str) -> String {
    if members.is_empty() { "{}".into() } else { format!("{{\n{}}}", indent(members, "  ")) }
}

fn comment(doc: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("/** {doc} */\n") }
}
