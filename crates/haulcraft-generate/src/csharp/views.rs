//! A class for each answer and each kind of event, whose properties read its JSON.

use haulcraft::description::{Declaration, EVENT, Field, QUERY, Shape, Type};
use heck::ToUpperCamelCase;

use super::{block, doc_of, handle, is_enum, summary, whole};
use crate::protocol::{self, cases};

/// The records that are written by hand, or are read as another.
const NOT_GENERATED: [&str; 5] = ["Refusal", "Why", "Event", "Tool", "Output"];

pub fn answers() -> String {
    let answers = cases(QUERY).into_iter().map(|query| protocol::answer(&query));
    let mut records = protocol::declarations(answers.chain([EVENT]));
    records.retain(|each| {
        matches!(each.shape, Shape::Record { .. })
            && !NOT_GENERATED.contains(&&*protocol::name(each))
    });
    records.iter().map(answer).collect()
}

fn answer(declaration: &Declaration) -> String {
    let (name, mut fields) = (name(declaration), declaration.fields());
    let (mut sort, mut base) = ("sealed", "Answer");
    if name == "ObjectView" {
        // Each kind of object has an `Id` of its own type.
        fields.retain(|field| field.name != "id");
        sort = "abstract";
    } else if let Shape::Record { base: Some(inherited), fields: own, .. } = &declaration.shape
        && reading("", *inherited, "").0 == "ObjectView"
    {
        (base, fields) = ("ObjectView", own.clone());
    }
    class(&declaration.doc, sort, &name, base, &fields, "")
}

pub fn events() -> String {
    let (mut classes, mut arms, mut common) = (String::new(), String::new(), Vec::new());
    for case in cases(EVENT) {
        let Shape::Record { base: Some(base), fields, .. } = &case.declaration.shape else {
            unreachable!("every event has the common fields")
        };
        common = base.declaration().map_or(Vec::new(), |base| base.fields());
        let name = format!("{}Event", case.word.to_upper_camel_case());
        classes += &class(&case.declaration.doc, "sealed", &name, "EventView", fields, "");
        arms += &format!("    {:?} => new {name}(json),\n", case.word);
    }
    let reader = format!(
        "internal static EventView Of(JsonValue json) => json[\"event\"].AsString() switch\n\
         {{\n{arms}    _ => new EventView(json),\n}};\n"
    );
    let doc = "An event with all of its fields. Its class tells its kind.";
    class(doc, "", "EventView", "Answer", &common, &reader) + &classes
}

fn class(doc: &str, sort: &str, name: &str, base: &str, fields: &[Field], more: &str) -> String {
    let mut members = format!("internal {name}(JsonValue fields) : base(fields) {{ }}\n\n");
    for field in fields {
        let json = format!("Fields[{:?}]", field.name);
        let (kind, read) = match field.kind {
            // A list that is null is empty, unless that would mean something else.
            Type::Nullable(list @ Type::List(_)) if field.name != "accepts" => {
                reading(&field.name, *list, &json)
            }
            Type::Nullable(kind) => optional(&field.name, *kind, &json),
            kind if field.required => reading(&field.name, kind, &json),
            kind => optional(&field.name, kind, &json),
        };
        // `Fields` is the whole answer.
        let key = if field.name == "fields" { "data" } else { &field.name };
        let (doc, property) = (summary(&doc_of(field)), key.to_upper_camel_case());
        members += &format!("{doc}public {kind} {property} => {read};\n\n");
    }
    let sort = format!("public {sort}");
    let head = format!("\n{}{} partial class {name} : {base}", summary(doc), sort.trim_end());
    block(&head, &(members + more))
}

fn name(declaration: &Declaration) -> String {
    match protocol::name(declaration).as_str() {
        "Placed" => "ObjectView".into(),
        "SlotStack" => "StackView".into(),
        "Stack" => "LooseStackView".into(),
        "Selection" | "Tool" | "Output" => "Amount".into(),
        name @ ("Craftable" | "Preflight" | "Need" | "StockOrder" | "Refusal") => name.into(),
        name if name.starts_with("Why") => "Why".into(),
        name => format!("{name}View"),
    }
}

/// Like `reading`, where the JSON may be null. A handle or free data has its own way to say none.
fn optional(key: &str, kind: Type, json: &str) -> (String, String) {
    let (name, read) = reading(key, kind, json);
    match kind {
        Type::Any | Type::Table(Type::Any) => (name, read),
        Type::Handle(_) => (name, format!("{json}.IsNull ? default : {read}")),
        _ => (format!("{name}?"), format!("{json}.IsNull ? null : {read}")),
    }
}

/// The type of a value, and the expression that reads one from `json`.
pub fn reading(key: &str, kind: Type, json: &str) -> (String, String) {
    let by = |name: &str, method: &str| (name.to_owned(), format!("{json}.{method}()"));
    // A lambda's parameter may not have the name of one around it.
    let each = if json.starts_with("each") { format!("{json}1") } else { "each".into() };
    match kind {
        Type::Any | Type::Table(Type::Any) => ("JsonValue".into(), json.into()),
        Type::Flag => by("bool", "AsBool"),
        Type::Text => by("string", "AsString"),
        Type::Number => by("double", "AsDouble"),
        Type::Whole(..) => match whole(key, kind) {
            "int" => ("int".into(), format!("(int){json}.AsLong()")),
            "ulong" => by("ulong", "AsULong"),
            _ => by("long", "AsLong"),
        },
        Type::Handle(kind) => (handle(kind), format!("({}){json}.AsId()", handle(kind))),
        Type::Nullable(list @ Type::List(_)) => reading(key, *list, json),
        Type::Nullable(inner) => optional(key, *inner, json),
        Type::Array(Type::Whole(..), 2, 2) => {
            ("(int X, int Y)".into(), format!("((int){json}[0].AsLong(), (int){json}[1].AsLong())"))
        }
        Type::List(inner) => {
            let (name, read) = reading(key, *inner, &each);
            (format!("IReadOnlyList<{name}>"), format!("{json}.Map({each} => {read})"))
        }
        Type::Table(inner) => {
            let (name, read) = reading(key, *inner, &each);
            let table = format!("IReadOnlyDictionary<string, {name}>");
            (table, format!("{json}.MapFields({each} => {read})"))
        }
        Type::Named(declare) => named(&declare(), json),
        _ => unimplemented!("{kind:?} in a C# answer"),
    }
}

fn named(declaration: &Declaration, json: &str) -> (String, String) {
    let own = declaration.name;
    match declaration.shape {
        _ if own == "Position" => (own.into(), format!("Place({json})")),
        _ if is_enum(declaration) => (own.into(), format!("Words.Read<{own}>({json})")),
        Shape::Words(_) => ("string".into(), format!("{json}.AsString()")),
        Shape::Alias(_) | Shape::Keyed(_) => ("JsonValue".into(), json.into()),
        _ => (name(declaration), format!("new {}({json})", name(declaration))),
    }
}
