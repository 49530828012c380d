//! The settings that a game gives to `create`, `configure` and `set_modifier`.

use haulcraft::description::{Declaration, Field, Shape, Type};
use heck::ToUpperCamelCase;

use super::{block, doc_of, summary, whole};
use crate::{join, protocol};

const OBJECTS: [&str; 5] = ["Container", "Actor", "Bench", "Robot", "Pickup"];
/// The keys that `ObjectDef` has for all of those.
const COMMON: [&str; 5] = ["kind", "at", "space", "team", "user"];
/// The records that `Amounts` and `StackRef` stand for.
const BY_HAND: [&str; 2] = ["AmountTable", "Slot"];

pub fn classes() -> String {
    let mut records = protocol::sent();
    records.retain(|each| {
        matches!(each.shape, Shape::Record { .. }) && !BY_HAND.contains(&&*protocol::name(each))
    });
    records.iter().map(class).collect()
}

fn class(declaration: &Declaration) -> String {
    let mut fields = declaration.fields();
    let (base, writer) = if OBJECTS.contains(&declaration.name) {
        fields.retain(|field| !COMMON.contains(&&*field.name));
        (" : ObjectDef", "private protected override JsonValue OwnFields")
    } else {
        ("", "internal JsonValue ToJson")
    };
    let mut members = String::from_iter(fields.iter().map(property));
    let pairs = fields.iter().map(|field| {
        let value = setting(&field.name, field.kind, &field.name.to_upper_camel_case()).1;
        format!("\n    ({:?}, {value})", field.name)
    });
    members += &format!("{writer}() => JsonValue.Table({});\n", join(pairs, ","));
    let (doc, name) = (summary(&declaration.doc), protocol::name(declaration));
    block(&format!("\n{doc}public sealed class {name}{base}"), &members)
}

fn property(field: &Field) -> String {
    let kind = setting(&field.name, field.kind, "").0;
    let access = match kind.strip_prefix("IDictionary") {
        Some(arguments) => format!("{{ get; }} = new Dictionary{arguments}();"),
        None => "{ get; set; }".into(),
    };
    let name = field.name.to_upper_camel_case();
    format!("{}public {kind} {name} {access}\n\n", summary(&doc_of(field)))
}

/// The type of something that may be left out, and the expression that makes JSON of `value`.
pub fn setting(key: &str, kind: Type, value: &str) -> (String, String) {
    let plain = |name: &str| (format!("{name}?"), value.to_owned());
    let wrapped = |name: &str| (name.to_owned(), format!("{value}.Value"));
    let name = |kind: Type| kind.declaration().map(|declaration| declaration.name);
    match kind {
        Type::Any | Type::Table(Type::Any) => plain("JsonValue"),
        Type::Flag => plain("bool"),
        Type::Text => plain("string"),
        Type::Number => plain("double"),
        Type::Whole(..) => plain(whole(key, kind)),
        Type::Handle(kind) => plain(&super::handle(kind)),
        Type::Ref(kind) | Type::OneOrList(&Type::Ref(kind)) => {
            wrapped(&format!("Ref<{}>", super::handle(Some(kind))))
        }
        Type::Array(Type::Whole(..), 2, 2) => (
            "(int Width, int Height)?".into(),
            format!("{value} is var (width, height) ? JsonValue.List(width, height) : null"),
        ),
        Type::OneOrList(inner) if name(*inner) == Some("Amount") => wrapped("Amounts"),
        Type::OneOrList(inner) => {
            let (each, written) = setting(key, *inner, "each");
            let list = format!("IReadOnlyList<{}>?", each.trim_end_matches('?'));
            (list, format!("JsonValue.ListOf({value}, each => {written})"))
        }
        Type::Table(inner) => {
            let (each, written) = setting(key, *inner, "each");
            let table = format!("IDictionary<string, {}>", each.trim_end_matches('?'));
            (table, format!("JsonValue.TableOf({value}, each => {written})"))
        }
        Type::Named(declare) => match declare() {
            Declaration { name: "Amount", .. } => plain("string"),
            Declaration { name: "BenchContainer", .. } => wrapped("Ref<ContainerId>"),
            Declaration { name: "ObjectRef", .. } => {
                ("ObjectId?".into(), format!("JsonValue.Owner({value})"))
            }
            Declaration { name: name @ ("Batch" | "StackRef"), .. } => wrapped(name),
            Declaration { name, shape: Shape::Words(_), .. } => {
                (format!("{name}?"), format!("Words.OfAny<{name}>({value})"))
            }
            record => (format!("{}?", protocol::name(&record)), format!("{value}?.ToJson()")),
        },
        _ => unimplemented!("{kind:?} as a setting in C#"),
    }
}
