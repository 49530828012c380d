//! The manual's reference tables. A page asks for one with `<!-- generated: WHAT -->`, and it
//! stands from there to `<!-- end -->`.

use haulcraft::description::{
    COMMAND, CONTENT, Case, Declaration, EVENT, Field, QUERY, Shape, Type, WORLD,
};

use crate::protocol::{self, cases};
use crate::{Output, join, read};

const PAGES: [&str; 3] = ["docs/events.md", "docs/files.md", "docs/reference.md"];
const START: &str = "<!-- generated: ";
const END: &str = "<!-- end -->";

pub fn pages() -> Vec<Output> {
    Vec::from_iter(PAGES.map(|path| (path.into(), fill(&read(path)))))
}

fn fill(page: &str) -> String {
    let mut parts = page.split(START);
    let mut text = String::from_iter(parts.next());
    for part in parts {
        let (what, rest) = part.split_once(" -->").expect("a marker ends on its line");
        let (_, after) = rest.split_once(END).unwrap_or_else(|| panic!("`{what}` has no {END}"));
        text += &format!("{START}{what} -->\n\n{}\n\n{END}{after}", generated(what).trim());
    }
    text
}

fn generated(what: &str) -> String {
    match what {
        "verbs" => cases(COMMAND).iter().map(|verb| call(verb, "Gives")).collect(),
        "queries" => cases(QUERY).iter().map(|query| call(query, "Answers")).collect(),
        "types" => types().iter().map(section).collect(),
        "events" => by_word("event", &cases(EVENT)),
        name => {
            let all = protocol::declarations([CONTENT, WORLD]);
            let found = all.iter().find(|each| each.name == name);
            let fields = found.unwrap_or_else(|| panic!("no definition is called {name}")).fields();
            let rows = fields.iter().map(|field| [format!("`{}`", field.name), field.doc.clone()]);
            table(["Key", "Meaning"], rows)
        }
    }
}

/// Those that verbs, queries, answers and events are made of.
fn types() -> Vec<Declaration> {
    let mut all = [protocol::sent(), protocol::received()].concat();
    all.retain(|each| page_of(each).is_none());
    all.sort_by_key(protocol::name);
    all
}

/// Where a type is described, if not on the reference page.
fn page_of(declaration: &Declaration) -> Option<&'static str> {
    match declaration.name {
        "Command" => Some("#verbs"),
        "Event" | "EventAnswer" => Some("events.md"),
        "ErrorCode" => Some("errors.md"),
        _ => None,
    }
}

fn call(case: &Case, gives: &str) -> String {
    let Declaration { doc, gives: kind, .. } = &case.declaration;
    let gives = kind.map_or(String::new(), |kind| format!(" {gives}: {}.", of(kind)));
    format!("### `{}`\n\n{doc}{gives}\n\n{}", case.word, body(&case.declaration))
}

fn section(declaration: &Declaration) -> String {
    format!("### {}\n\n{}\n\n{}", protocol::name(declaration), declaration.doc, body(declaration))
}

fn body(declaration: &Declaration) -> String {
    match &declaration.shape {
        Shape::Alias(kind) => format!("Written as: {}.\n\n", of(*kind)),
        Shape::Record { base, fields, .. } => {
            let base = base.map(|base| format!("It has the fields of {}.\n\n", of(base)));
            let row = |field: &Field| [key(field), of(field.kind), field.doc.clone()];
            base.unwrap_or_default() + &table(["Field", "Type", "Meaning"], fields.iter().map(row))
        }
        Shape::Words(cases) => {
            let row = |case: &Case| [format!("`{}`", case.word), case.declaration.doc.clone()];
            table(["Word", "Meaning"], cases.iter().map(row))
        }
        Shape::Tagged(tag, cases) => by_word(tag, cases),
        _ => {
            let row = |case: &Case| [own_fields(&case.declaration, true)];
            table(["One of"], declaration.cases().iter().map(row))
        }
    }
}

fn by_word(tag: &str, cases: &[Case]) -> String {
    let row = |Case { word, declaration, .. }: &Case| {
        [format!("`{word}`"), own_fields(declaration, false), declaration.doc.clone()]
    };
    table([&format!("`{tag}`"), "Fields", "Meaning"], cases.iter().map(row))
}

fn own_fields(declaration: &Declaration, in_full: bool) -> String {
    let Shape::Record { base, fields, .. } = &declaration.shape else { return String::new() };
    if !in_full {
        return join(fields.iter().map(key), ", ");
    }
    let own = fields.iter().map(|field| format!("{}: {}", key(field), of(field.kind)));
    join(own.chain(base.map(|base| format!("with the fields of {}", of(base)))), ", ")
}

fn key(field: &Field) -> String {
    if field.required { format!("`{}`", field.name) } else { format!("(`{}`)", field.name) }
}

/// Nothing, if it has no rows.
fn table<const N: usize>(heads: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let cells = |row: [String; N]| row.map(|cell| cell.replace('|', "\\|")).join(" | ");
    let rows = String::from_iter(rows.map(|row| format!("| {} |\n", cells(row))));
    if rows.is_empty() {
        return rows;
    }
    format!("| {} |\n{}|\n{rows}\n", heads.join(" | "), "|---".repeat(N))
}

fn of(kind: Type) -> String {
    match kind {
        Type::Any => "any".into(),
        Type::Flag => "true or false".into(),
        Type::Text => "text".into(),
        Type::Word(word) => format!("`{word}`"),
        Type::Number => "number".into(),
        Type::Whole(..) => "whole number".into(),
        Type::Handle(None) => "handle".into(),
        Type::Handle(Some(kind)) => format!("{kind} handle"),
        Type::Ref(kind) => kind.to_string(),
        Type::Nullable(inner) => format!("{} or null", of(*inner)),
        Type::List(inner) | Type::OneOrList(inner) => format!("list of {}", of(*inner)),
        Type::Array(inner, min, max) if min == max => format!("{min} × {}", of(*inner)),
        Type::Array(inner, min, max) => format!("{min} to {max} × {}", of(*inner)),
        Type::Table(inner) => format!("table of {}", of(*inner)),
        Type::Either(forms) => join(forms.iter().map(|form| of(*form)), " or "),
        Type::Named(declare) => {
            let name = protocol::name(&declare());
            let anchor = format!("#{}", name.to_lowercase());
            format!("[{name}]({})", page_of(&declare()).unwrap_or(&anchor))
        }
        _ => unimplemented!("{kind:?} in the manual"),
    }
}
