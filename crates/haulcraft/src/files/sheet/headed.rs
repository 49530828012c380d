//! A sheet once its header is known: the faults of its columns, and the definitions in its rows.

use super::cell::CellReader;
use super::columns::{self, Column, Columns};
use super::header::{self, Header};
use super::heading::Heading;
use super::number::Marks;
use super::rows::{Field, Kind, Row};
use super::table::{Found, Table};
use super::{Origin, Sheet};
use crate::files::fault::{Fault, listed};
use crate::files::layout::Layout;
use crate::files::sections::{Section, Shape};
use crate::files::spelling::known;
use crate::files::syntax::Input;

pub(super) const MAP_IT: &str = "map each heading to a field, to \"props.NAME\" to keep it for the game, or \
                      to \"\" to leave it out";

/// A sheet whose header and table are known.
pub(super) struct Headed<'a> {
    pub section: &'static Section,
    /// The header as the file has it.
    pub written: &'a Row,
    pub columns: Columns,
    pub layout: &'a Layout,
    pub sheet: &'a Sheet,
}

impl Headed<'_> {
    /// Each heading as it is written, with what its column is for.
    pub fn headings(&self) -> impl Iterator<Item = (&Field, &Column)> {
        let fields = self.written.fields.iter();
        fields.filter_map(|field| Some((field, self.columns[field.column].as_ref()?)))
    }

    pub fn is_mapped(&self, heading: &Field) -> bool {
        self.layout.mapping(&heading.text).is_some()
    }

    /// A line of help with an `include` that maps these headings too.
    pub fn include(&self, more: &[(&str, String)]) -> String {
        self.sheet.include(self.layout, self.section, false, more)
    }

    /// A guess for each heading that is no field.
    pub fn guesses(&self) -> Vec<(&str, String)> {
        let mut guesses = Vec::new();
        for (heading, column) in self.headings().filter(|(heading, _)| !self.is_mapped(heading)) {
            let field = match column {
                Column::Faulty(_) => columns::guess(self.section, &heading.text),
                Column::Own(_) => format!("props.{}", heading.text.replace('.', "")),
                _ => continue,
            };
            guesses.push((heading.text.as_str(), field));
        }
        guesses
    }

    pub fn check_table(&self, found: &Header, header: &Row, input: &mut Input<'_>) -> Option<()> {
        let (section, first) = (self.section, &self.written.fields[0]);
        let (span, mut guesses) = (input.span(first.bytes.clone()), self.guesses());
        let is_product = |field: &Field| Heading::of(&field.text).field(section) == Some("outputs");
        let has_names =
            header::name_column(section, header).is_some() || header.fields.iter().any(is_product);
        let fault = if let Some(second) = found.sections.get(1) {
            let message = format!("this sheet could hold {} or {}", section.key, second.key);
            Fault::new(span, message).help(format!("say which table it holds, and {MAP_IT}"))
        } else if section.shape == Shape::Named && !has_names {
            guesses.insert(0, (&first.text, "id".into()));
            let message = format!("this sheet of {} has no column for their names", section.key);
            Fault::new(span, message).help("map the heading of their names to \"id\"")
        } else {
            return Some(());
        };
        input.fail(fault.more_help(&self.include(&guesses)))
    }

    /// Reports the headings at fault, the last with an include to paste, and notes the own ones.
    pub fn report_columns(&self, input: &mut Input<'_>) {
        let (mut faults, mut own) = (Vec::new(), Vec::new());
        for (heading, column) in self.headings() {
            match column {
                Column::Faulty(fault) => faults.push(fault.clone()),
                Column::Own(_) => own.push(heading),
                _ => {}
            }
        }
        if let Some(last) = faults.pop() {
            faults.push(last.more_help(MAP_IT).more_help(&self.include(&self.guesses())));
        } else if let Some(first) = own.first() {
            let headings = listed(own.iter().map(|heading| heading.text.as_str()));
            let message = format!("these columns are kept for the game, in `props`: {headings}");
            faults.push(Fault::note(input.span(first.bytes.clone()), message));
        }
        for fault in faults {
            input.faults.push(fault);
        }
    }

    /// Whether `#` or a Markdown fence begins a row. In a column that is mapped, they are data.
    pub fn is_comment(&self, row: &Row) -> bool {
        let Some(first) = row.get(0).filter(|first| matches!(first.kind, Kind::Text)) else {
            return false;
        };
        let is_data = matches!(self.sheet.origin, Origin::Records)
            || self.written.get(0).is_some_and(|it| it.text.starts_with('#') && self.is_mapped(it));
        !is_data && (first.text.starts_with("```") || first.text.starts_with('#'))
    }

    /// An empty row, a comment, or the header again.
    pub fn is_filler(&self, row: &Row) -> bool {
        let is_heading = |(a, b): (&Field, &Field)| a.column == b.column && a.text == b.text;
        row.fields.is_empty()
            || self.is_comment(row)
            || row.fields.len() == self.written.fields.len()
                && row.fields.iter().zip(&self.written.fields).all(is_heading)
    }

    /// The rows above a last one whose name, or first cell if it has none, calls it a total.
    pub fn without_total<'r>(&self, rows: &'r [Row], input: &mut Input<'_>) -> &'r [Row] {
        let Some(last) = rows.iter().rposition(|row| !self.is_filler(row)) else { return rows };
        let is_name =
            |field: &&Field| matches!(self.columns.get(field.column), Some(Some(Column::Name)));
        let word = rows[last].fields.iter().find(is_name).unwrap_or(&rows[last].fields[0]);
        let words = ["total", "totals", "grand total", "sum"];
        if self.section.shape != Shape::Named
            || matches!(self.sheet.origin, Origin::Records)
            || known(word.text.trim_end_matches(':'), &words).is_none()
        {
            return rows;
        }
        let message = "this last row is taken for a total, and left out";
        let help = "begin it with ## to silence this, or move it up if it is a definition";
        input.faults.push(Fault::warning(input.span(word.bytes.clone()), message).help(help));
        &rows[..last]
    }

    fn cell_reader(&self, rows: &[Row]) -> CellReader {
        let mut marks = Marks::default();
        for field in rows.iter().filter(|row| !self.is_filler(row)).flat_map(|row| &row.fields) {
            if let Some(Some(Column::Field(target) | Column::Detail { target, .. })) =
                self.columns.get(field.column)
                && !target.form.is_list()
                && matches!(field.kind, Kind::Text)
            {
                marks.observe(&field.text);
            }
        }
        let delimiter =
            if let Origin::Text { delimiter } = self.sheet.origin { delimiter } else { 0 };
        CellReader { marks, delimiter }
    }

    pub fn definitions(&self, rows: &[Row], input: &mut Input<'_>) -> Option<Found> {
        let section = self.section;
        // A heading that is at fault may be meant for the outputs.
        let may_be_outputs = |(_, column): (&Field, &Column)| match column {
            Column::Field(target) => {
                known(&target.keys[0], section.fields).is_none_or(|it| it == "outputs")
            }
            other => matches!(other, Column::Faulty(_)),
        };
        let mut table = Table {
            section,
            columns: &self.columns,
            cells: self.cell_reader(rows),
            origin: &self.sheet.origin,
            makes_its_name: section.key == "recipes" && !self.headings().any(may_be_outputs),
            joins: self.layout.joins,
            found: Found::default(),
        };
        for row in rows {
            let is_filler = self.is_filler(row);
            if !is_filler {
                table.add(row, input);
            }
            if is_filler || matches!(self.sheet.origin, Origin::Records) {
                table.found.open = None;
            }
            if input.faults.is_cut_short() {
                return None;
            }
        }
        let found = table.found;
        if let (Some((second, first)), "recipes") = (found.repeated, section.key) {
            // The merge finds this fault again, and that report is then dropped as a repeat.
            let (first, second) = (&found.entries[first], &found.entries[second]);
            let fault = Fault::twice("the recipe", &second.key, first.key_span, second.key_span)
                .help("if its rows are one recipe with an ingredient in each, ask to join them")
                .more_help(&self.sheet.include(self.layout, section, true, &[]));
            input.faults.push(fault);
        }
        Some(found)
    }
}
