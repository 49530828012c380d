//! Writes a book as TOML or JSON. The layout is our own because the serialisers cannot be told to
//! keep an item or an amount on one line.

use crate::book::{Amount, Bonus, Book, Item, Plan, Recipe};

/// A recipe's list that is longer than this gets a line for each entry.
const LONG_LIST: usize = 100;

type Fields = Vec<(&'static str, Value)>;

enum Value {
    /// A string, number or boolean, spelled as both syntaxes take it.
    Plain(String),
    List(Vec<Value>),
    Table(Fields),
}

#[derive(Clone, Copy)]
enum Syntax {
    Toml,
    Json,
}

pub(crate) fn toml(book: &Book) -> String {
    let mut out = format!("# Imported from {} by `haulcraft import`.\n", book.source);
    let [items, machines, (_, recipes)] = sections(book);
    for (section, entries) in [items, machines] {
        if !entries.is_empty() {
            out += &format!("\n[{section}]\n");
        }
        for (name, fields) in entries {
            out += &format!("{} = {}\n", key(name), Value::Table(fields).inline(Syntax::Toml));
        }
    }
    for (name, fields) in recipes {
        out += &format!("\n[recipes.{}]\n", key(name));
        for (field, value) in fields {
            out += &format!("{field} = {}\n", value.wrapped());
        }
    }
    for bonus in &book.bonuses {
        out += "\n[[modifiers]]\n";
        for (field, value) in modifier(bonus) {
            out += &format!("{field} = {}\n", value.wrapped());
        }
    }
    out
}

pub(crate) fn json(book: &Book) -> String {
    let entry = |(name, fields): (&str, Fields)| {
        format!("    {}: {}", quote(name), Value::Table(fields).inline(Syntax::Json))
    };
    let mut sections: Vec<String> = sections(book)
        .into_iter()
        .filter(|(_, entries)| !entries.is_empty())
        .map(|(section, entries)| {
            let lines: Vec<String> = entries.into_iter().map(entry).collect();
            format!("  \"{section}\": {{\n{}\n  }}", lines.join(",\n"))
        })
        .collect();
    if !book.bonuses.is_empty() {
        let row = |bonus| format!("    {}", Value::Table(modifier(bonus)).inline(Syntax::Json));
        let rows: Vec<String> = book.bonuses.iter().map(row).collect();
        sections.push(format!("  \"modifiers\": [\n{}\n  ]", rows.join(",\n")));
    }
    format!("{{\n{}\n}}\n", sections.join(",\n"))
}

fn sections(book: &Book) -> [(&'static str, Vec<(&str, Fields)>); 3] {
    let machine = |name: &str, speed| vec![("station", string(name)), ("speed", decimal(speed))];
    [
        ("items", book.items.iter().map(|(name, it)| (&**name, item(it))).collect()),
        ("bench_kinds", book.machines.iter().map(|(n, &s)| (&**n, machine(n, s))).collect()),
        ("recipes", book.recipes.iter().map(|(name, it)| (&**name, recipe(it))).collect()),
    ]
}

fn item(item: &Item) -> Fields {
    present([
        ("name", item.name.as_deref().map(string)),
        ("stack", (item.durability.is_none() || item.stack != 1).then(|| plain(item.stack))),
        ("durability", item.durability.map(plain)),
        ("remainder", item.remainder.as_deref().map(string)),
        ("raw", item.raw.then(|| plain(true))),
        ("tags", list(item.tags.iter().map(|tag| string(tag)))),
    ])
}

fn recipe(recipe: &Recipe) -> Fields {
    let plan = match recipe.plan {
        Plan::Freely => None,
        Plan::Avoid => Some("avoid"),
        Plan::Never => Some("never"),
    };
    present([
        ("station", list(recipe.stations.iter().map(|station| string(station)))),
        ("seconds", (recipe.seconds > 0.0).then(|| decimal(recipe.seconds))),
        ("inputs", list(recipe.inputs.iter().map(amount))),
        ("outputs", list(recipe.outputs.iter().map(amount))),
        ("plan", plan.map(string)),
    ])
}

fn amount(amount: &Amount) -> Value {
    if amount.chance.is_none() && amount.keeps.is_none() && amount.potion.is_none() {
        return string(&format!("{} {}", amount.count, amount.item));
    }
    Value::Table(present([
        ("item", Some(string(&amount.item))),
        ("count", (amount.count != 1).then(|| plain(amount.count))),
        ("chance", amount.chance.map(decimal)),
        ("keeps", amount.keeps.as_deref().map(string)),
        ("data", amount.potion.as_deref().map(|it| Value::Table(vec![("potion", string(it))]))),
    ]))
}

fn modifier(bonus: &Bonus) -> Fields {
    let Bonus { station, recipe, output } = bonus;
    vec![("station", string(station)), ("recipe", string(recipe)), ("output", decimal(*output))]
}

fn present<const N: usize>(fields: [(&'static str, Option<Value>); N]) -> Fields {
    fields.into_iter().filter_map(|(field, value)| Some((field, value?))).collect()
}

fn list(values: impl Iterator<Item = Value>) -> Option<Value> {
    let values: Vec<Value> = values.collect();
    (!values.is_empty()).then_some(Value::List(values))
}

fn plain(value: impl ToString) -> Value {
    Value::Plain(value.to_string())
}

/// Content has six decimals.
fn decimal(number: f64) -> Value {
    plain(format!("{number:.6}").trim_end_matches('0').trim_end_matches('.'))
}

fn string(text: &str) -> Value {
    Value::Plain(quote(text))
}

/// A JSON string is a TOML string too, once DEL is escaped.
fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7F}', "\\u007F")
}

fn key(name: &str) -> String {
    let bare = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    if !name.is_empty() && name.bytes().all(bare) { name.to_owned() } else { quote(name) }
}

impl Value {
    fn inline(&self, syntax: Syntax) -> String {
        match self {
            Self::Plain(text) => text.clone(),
            Self::List(values) => {
                let values: Vec<String> = values.iter().map(|value| value.inline(syntax)).collect();
                format!("[{}]", values.join(", "))
            }
            Self::Table(fields) => {
                let field = |(field, value): &(&str, Value)| match syntax {
                    Syntax::Toml => format!("{field} = {}", value.inline(syntax)),
                    Syntax::Json => format!("\"{field}\": {}", value.inline(syntax)),
                };
                format!("{{ {} }}", fields.iter().map(field).collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn wrapped(&self) -> String {
        let inline = self.inline(Syntax::Toml);
        match self {
            Self::List(values) if values.len() > 1 && inline.len() > LONG_LIST => {
                let line = |value: &Value| format!("  {},\n", value.inline(Syntax::Toml));
                format!("[\n{}]", values.iter().map(line).collect::<String>())
            }
            _ => inline,
        }
    }
}
