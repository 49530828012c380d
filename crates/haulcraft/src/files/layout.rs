//! One entry of `include`: a file, and what its includer says about how to read it.

use encoding_rs::Encoding;
use serde::Deserialize;

use super::fault::{Fault, Faults};
use super::merge::is_table;
use super::sections::{self, Section, Shape};
use super::spelling::{advice, known, same_word};
use super::{de, encoding};
use crate::Name;
use crate::tree::{Node, Span, Value, quoted};

/// An include that is written as a table, less its `columns`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Include {
    file: String,
    sheet: Option<String>,
    table: Option<String>,
    encoding: Option<String>,
    join: Option<bool>,
    /// Taken out before, but named here so that a slip for it gets advice.
    #[serde(rename = "columns")]
    _columns: Option<serde::de::IgnoredAny>,
}

/// One entry of a column map.
#[derive(Clone)]
pub(super) struct Mapping {
    pub heading: String,
    folded: Name,
    pub heading_at: Span,
    /// Any heading that would be understood, or nothing to leave the column out.
    pub field: String,
    pub field_at: Span,
}

#[derive(Clone, Default)]
pub(super) struct Layout {
    /// As it was written.
    pub file: String,
    /// Where it was written, unless the host gave it.
    pub at: Option<Span>,
    pub sheet: Option<String>,
    pub table: Option<&'static Section>,
    pub encoding: Option<&'static Encoding>,
    pub joins: bool,
    pub columns: Vec<Mapping>,
}

impl Layout {
    pub fn of_file(path: &str) -> Self {
        Self { file: path.into(), ..Self::default() }
    }

    /// `None` once its faults are reported.
    pub fn read(mut node: Node, faults: &mut Faults) -> Option<Self> {
        if !node.is_table() {
            let file = de::read(&mut node, faults)?;
            return Some(Self { file, at: Some(node.span), ..Self::default() });
        }
        let columns = read_columns(&mut node, faults);
        let include: Include = de::read(&mut node, faults)?;
        let at = |key| node.get(key).map_or(node.span, |value| value.span);
        let table = include.table.map(|word| table(&word, at("table")));
        let encoding = include.encoding.map(|name| {
            encoding::named(&name).map_err(|message| Fault::new(at("encoding"), message))
        });
        let table = table.transpose().map_err(|fault| faults.push(fault));
        let encoding = encoding.transpose().map_err(|fault| faults.push(fault));
        Some(Self {
            file: include.file,
            at: Some(at("file")),
            sheet: include.sheet,
            table: table.ok()?,
            encoding: encoding.ok()?,
            joins: include.join.unwrap_or(false),
            columns: columns?,
        })
    }

    /// Whether it says anything that only rows and columns can have.
    pub fn describes_rows(&self) -> bool {
        self.sheet.is_some() || self.table.is_some() || self.joins || !self.columns.is_empty()
    }

    pub fn mapping(&self, heading: &str) -> Option<&Mapping> {
        let exact = self.columns.iter().find(|mapping| mapping.heading == heading);
        if exact.is_some() || self.columns.is_empty() {
            return exact;
        }
        let heading = Name::new(heading);
        self.columns.iter().find(|mapping| same_word(&mapping.folded, &heading))
    }

    /// Itself as a TOML table to paste, with `more` columns.
    pub fn written(
        &self,
        sheet: Option<&str>,
        table: &str,
        joins: bool,
        more: &[(&str, String)],
    ) -> String {
        // JSON's escapes are all TOML's too.
        let pair = |key: &str, value: &str| format!("{key} = {}", serde_json::Value::from(value));
        let mut keys = vec![pair("file", &self.file)];
        keys.extend(sheet.or(self.sheet.as_deref()).map(|sheet| pair("sheet", sheet)));
        keys.push(pair("table", table));
        keys.extend(self.encoding.map(|encoding| pair("encoding", encoding.name())));
        if joins || self.joins {
            keys.push("join = true".into());
        }
        let mut columns: Vec<(&str, &str)> = Vec::new();
        let old = self.columns.iter().map(|mapping| (&*mapping.heading, &mapping.field));
        for (heading, field) in more.iter().map(|(heading, field)| (*heading, field)).chain(old) {
            if !columns.iter().any(|(other, _)| same_word(other, heading)) {
                columns.push((heading, field));
            }
        }
        if !columns.is_empty() {
            let pairs = columns.iter().map(|(heading, field)| {
                pair(&serde_json::Value::from(*heading).to_string(), field)
            });
            keys.push(format!("columns = {{ {} }}", Vec::from_iter(pairs).join(", ")));
        }
        format!("{{ {} }}", keys.join(", "))
    }
}

fn table(word: &str, at: Span) -> Result<&'static Section, Fault> {
    let tables = sections::all().iter().filter(|section| section.shape != Shape::Single);
    let keys = Vec::from_iter(tables.map(|section| section.key));
    known(word, &keys).and_then(sections::find).ok_or_else(|| {
        Fault::new(at, format!("unknown table {}", quoted(word))).help(advice(word, &keys))
    })
}

/// Takes `columns` out of an include. Each mapping keeps its place, for later messages.
fn read_columns(include: &mut Node, faults: &mut Faults) -> Option<Vec<Mapping>> {
    let Some(columns) = include.take("columns") else { return Some(Vec::new()) };
    if !is_table(&columns, faults) {
        return None;
    }
    let limit = super::limits::HEADINGS;
    if let Some(extra) = columns.node.all_entries().get(limit) {
        let message = format!("there are more columns than the limit of {limit}");
        faults.push(Fault::new(extra.key_span, message));
        return None;
    }
    let mut mappings = Vec::new();
    for entry in columns.node.entries() {
        let field = match &entry.node.value {
            Value::Text(field) => field.trim().into(),
            Value::Null | Value::Bool(false) => String::new(),
            _ => {
                let message = format!("{} must map to a field, or to \"\"", quoted(&entry.key));
                let help = "write a field in quotes, and so too a heading that holds a dot";
                faults.push(Fault::new(entry.node.span, message).help(help));
                return None;
            }
        };
        let (heading, heading_at) = (entry.key.trim().into(), entry.key_span);
        mappings.push(Mapping {
            folded: Name::new(&entry.key),
            heading,
            heading_at,
            field,
            field_at: entry.node.span,
        });
    }
    Some(mappings)
}
