//! Reads a sheet from its header down, and says how to describe one that is not understood.

use super::columns::{self};
use super::doubts::{self, Mentions};
use super::headed::{Headed, MAP_IT};
use super::header::{self};
use super::rows::{Field, Row};
use super::{Origin, Sheet};
use crate::files::de::table_of;
use crate::files::fault::Fault;
use crate::files::layout::Layout;
use crate::files::limits;
use crate::files::sections::{self, Section, Shape};
use crate::files::spelling::{advice, known};
use crate::files::syntax::Input;
use crate::tree::{Node, Value, quoted};

impl Sheet {
    /// Its definitions under their table's key. `None` if it cannot be read at all.
    pub(in crate::files) fn read(
        &self,
        layout: &Layout,
        input: &mut Input<'_>,
        mentions: &mut Mentions,
    ) -> Option<Node> {
        let Some(found) = &self.header else {
            // A game may well have no recipes yet.
            if matches!(self.origin, Origin::Records) && self.rows.len() == 1 {
                return Some(Node::new(input.span(0..0), Value::Table(Vec::new())));
            }
            return input.fail(self.headless(layout, input));
        };
        let written = &self.rows[found.index];
        let header = header::mapped(written, layout);
        check_headings(written, &header, layout, input)?;
        let section = found.sections[0];
        let columns = columns::read(section, written, &header, layout, input);
        let headed = Headed { section, written, columns, layout, sheet: self };
        headed.check_table(found, &header, input)?;
        headed.report_columns(input);

        let rows = &self.rows[found.index + 1..];
        let found = headed.definitions(headed.without_total(rows, input), input)?;
        doubts::report(&headed, rows, &found, input, mentions);
        let value = match section.shape {
            Shape::List => Value::List(found.entries.into_iter().map(|entry| entry.node).collect()),
            _ => Value::Table(found.entries),
        };
        Some(table_of(section.key, Node::new(input.span(written.fields[0].bytes.clone()), value)))
    }

    /// The error for a sheet with no known heading. Its first widest row is offered as the header.
    pub(in crate::files) fn headless(&self, layout: &Layout, input: &Input<'_>) -> Fault {
        let filled = self.rows.iter().filter(|row| !row.fields.is_empty());
        let widest = filled
            .take(header::ROWS_SEARCHED)
            .min_by_key(|row| std::cmp::Reverse(row.fields.len()));
        let fields = widest.map_or(&[][..], |row| &row.fields);
        let (Some(first), Some(section)) =
            (fields.first(), layout.table.or(sections::find("items")))
        else {
            return Fault::new(input.span(0..0), "this sheet has no header row: it is empty");
        };
        let mut more = vec![(first.text.as_str(), "id".into())];
        for field in fields.iter().take(limits::HEADINGS).skip(1) {
            more.push((&field.text, columns::guess(section, &field.text)));
        }
        Fault::new(
            input.span(first.bytes.clone()),
            "this sheet has no header row that is understood",
        )
        .help(format!("say which table it holds, and {MAP_IT}"))
        .more_help(&self.include(layout, section, false, &more))
    }

    /// A line of help with an `include` that describes this sheet.
    pub(super) fn include(
        &self,
        layout: &Layout,
        section: &Section,
        joins: bool,
        more: &[(&str, String)],
    ) -> String {
        let sheet = self.origin.sheet();
        let mut entries = layout.written(sheet, section.key, joins, more);
        if sheet.is_some() && !layout.describes_rows() {
            // The workbook's other sheets are still wanted.
            entries = format!("{}, {entries}", serde_json::Value::from(layout.file.as_str()));
        }
        format!("in a TOML file: include = [{entries}]")
    }
}

/// Checks the limits, and that the column map fits the sheet.
fn check_headings(
    written: &Row,
    header: &Row,
    layout: &Layout,
    input: &mut Input<'_>,
) -> Option<()> {
    if let Some(extra) = written.fields.get(limits::HEADINGS) {
        let message = format!("there are more headings than the limit of {}", limits::HEADINGS);
        return input.fail(Fault::new(input.span(extra.bytes.clone()), message));
    }
    let is_too_deep = |field: &&Field| field.text.split('.').count() > limits::NESTING;
    if let Some(field) = header.fields.iter().find(is_too_deep) {
        return input.fail(Fault::too_deep(input.span(field.bytes.clone())));
    }
    let headings = Vec::from_iter(written.fields.iter().map(|field| field.text.as_str()));
    let used = Vec::from_iter(headings.iter().filter_map(|heading| layout.mapping(heading)));
    for mapping in &layout.columns {
        // A dotted heading may rename the keys inside a record's list.
        let outer = mapping.heading.split('.').next().unwrap_or_default();
        let is_used = used.iter().any(|used| used.heading == mapping.heading);
        if !is_used && known(outer, &headings).is_none() {
            let message = format!("this file has no column {}", quoted(&mapping.heading));
            let help = advice(&mapping.heading, &headings);
            input.faults.push(Fault::new(mapping.heading_at, message).help(help));
        }
    }
    Some(())
}
