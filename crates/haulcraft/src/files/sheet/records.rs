//! A JSON list or map of records, as a sheet with a column for each key.

use super::header::{self, ROW_NAME};
use super::rows::{Field, Kind, Row};
use super::{Origin, Sheet};
use crate::files::fault::Fault;
use crate::files::layout::Layout;
use crate::files::limits;
use crate::files::spelling::{advice, same_word};
use crate::files::syntax::Input;
use crate::tree::{Node, Span, TableEntry, Value, quoted};

pub(in crate::files) fn from_records(
    root: &Node,
    path: &str,
    layout: &Layout,
    input: &mut Input<'_>,
) -> Option<Sheet> {
    let records = match &layout.sheet {
        Some(key) => root.get(key).or_else(|| {
            let keys = Vec::from_iter(root.entries().take(limits::LISTED).map(|entry| &*entry.key));
            let message = format!("this file has no key {}", quoted(key));
            input.fail(Fault::new(layout.at.unwrap_or(root.span), message).help(advice(key, &keys)))
        })?,
        None => root,
    };
    if !matches!(records.value, Value::List(_) | Value::Table(_)) {
        let message =
            format!("records must be a list or a map, but this is {}", records.describe());
        return input.fail(Fault::new(records.span, message));
    }
    let mut builder = Builder { layout, header: Row::default(), row: Row::default() };
    let mut rows = vec![Row::default()];
    for (index, record) in records.children().enumerate() {
        let named = records.all_entries().get(index);
        if !record.is_table() {
            return input.fail(no_record(record, named));
        }
        if let Some(TableEntry { key, key_span, .. }) = named {
            builder.add(ROW_NAME, *key_span, &Node::new(*key_span, Value::Text(key.clone())));
        }
        for entry in record.entries() {
            builder.add(&entry.key, entry.key_span, &entry.node);
        }
        rows.push(std::mem::take(&mut builder.row));
    }
    rows[0] = builder.header;
    let header = header::find(&rows[..1], layout.sheet.as_deref().unwrap_or(path), layout);
    Some(Sheet { rows, header, origin: Origin::Records })
}

fn no_record(node: &Node, entry: Option<&TableEntry>) -> Fault {
    let message = format!("a record must be an object, but this is {}", node.describe());
    let help = entry.map(|entry| match node.value {
        Value::List(_) => {
            format!("to read this list, add sheet = {} to the include", quoted(&entry.key))
        }
        _ => "if the records are under one key, name it with `sheet` in the include".into(),
    });
    Fault { help, ..Fault::new(node.span, message) }
}

struct Builder<'a> {
    layout: &'a Layout,
    header: Row,
    row: Row,
}

impl Builder<'_> {
    fn add(&mut self, heading: &str, heading_at: Span, node: &Node) {
        let inner = |key: &str| format!("{heading}.{key}");
        let is_mapped_inside = |mapping: &crate::files::layout::Mapping| {
            mapping.heading.rsplit_once('.').is_some_and(|(outer, _)| {
                same_word(outer, heading) || outer.starts_with(&inner(""))
            })
        };
        let (text, kind) = match &node.value {
            Value::Bool(value) => (value.to_string(), Kind::Text),
            Value::Int(value) => (value.to_string(), Kind::Number),
            Value::Float(value) => (value.to_string(), Kind::Number),
            Value::Text(text) => (text.trim().into(), Kind::Text),
            // A map that names a key inside an object makes a column of each of its keys.
            Value::Table(entries) if self.layout.columns.iter().any(is_mapped_inside) => {
                for entry in entries {
                    self.add(&inner(&entry.key), entry.key_span, &entry.node);
                }
                return;
            }
            Value::Null => (String::new(), Kind::Text),
            _ => (node.describe(), Kind::Nested(Box::new(self.renamed(heading, node)))),
        };
        let column = self.column(heading, heading_at);
        if !text.is_empty() {
            self.row.fields.push(Field { text, bytes: bytes(node.span), column, kind });
        }
    }

    /// A list whose objects have the keys that the map gives, as in `"parts.qty" = "count"`.
    fn renamed(&self, heading: &str, list: &Node) -> Node {
        let mut list = list.clone();
        if let Value::List(objects) = &mut list.value {
            for entry in objects.iter_mut().flat_map(Node::entries_mut) {
                if let Some(mapping) = self.layout.mapping(&format!("{heading}.{}", entry.key)) {
                    entry.key = mapping.field.as_str().into();
                }
            }
            for object in objects {
                if let Value::Table(entries) = &mut object.value {
                    entries.retain(|entry| !entry.key.is_empty());
                }
            }
        }
        list
    }

    /// One heading past the limit is kept, so that the sheet is refused for it.
    fn column(&mut self, heading: &str, at: Span) -> usize {
        let headings = &mut self.header.fields;
        let column =
            headings.iter().position(|field| field.text == heading).unwrap_or(headings.len());
        if column == headings.len() && column <= limits::HEADINGS {
            headings.push(Field {
                text: heading.into(),
                bytes: bytes(at),
                column,
                kind: Kind::Text,
            });
            self.header.width = headings.len();
        }
        column
    }
}

fn bytes(span: Span) -> std::ops::Range<usize> {
    span.start as usize..span.end as usize
}
