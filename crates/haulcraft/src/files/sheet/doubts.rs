//! Warns of what a sheet leaves out, and of what it may not mean.

use super::cell::Form;
use super::columns::Column;
use super::headed::Headed;
use super::rows::{Field, Row};
use super::table::Found;
use crate::Name;
use crate::files::fault::{Fault, Faults, listed};
use crate::files::limits;
use crate::files::naming::Items;
use crate::files::syntax::Input;
use crate::tree::{Node, Span, TableEntry, quoted};

/// What sheets say that can be judged only once all files are read.
#[derive(Default)]
pub(in crate::files) struct Mentions {
    /// Each station, where it is first named.
    stations: Vec<(Name, Span)>,
    costs: Vec<Cost>,
}

/// A column of sums with their currencies.
struct Cost {
    heading: Span,
    currencies: Vec<Name>,
    /// Help that maps it to inputs.
    include: String,
}

pub(super) fn report(
    sheet: &Headed<'_>,
    rows: &[Row],
    found: &Found,
    input: &mut Input<'_>,
    mentions: &mut Mentions,
) {
    commented_columns(sheet, rows, input);
    commented_rows(sheet, rows, input);
    left_out_cells(found, input.faults);
    if sheet.section.key == "recipes" {
        blanks(found, "seconds", "no time, so it is made at once", input.faults);
        blanks(found, "inputs", "no inputs, so it is made from nothing", input.faults);
        no_inputs(sheet, input);
        mentions.add(sheet, found);
    }
}

fn is_numeric(field: &Field) -> bool {
    field.text.starts_with(|c: char| c.is_ascii_digit())
}

/// `# Needed` above numbers is more likely a count than a comment. A bare `#` numbers the rows.
fn commented_columns(sheet: &Headed<'_>, rows: &[Row], input: &mut Input<'_>) {
    let looks_like_data = |heading: &&Field| {
        let filled = rows.iter().filter(|row| !sheet.is_filler(row));
        let mut cells = filled.filter_map(|row| row.get(heading.column)).peekable();
        heading
            .text
            .strip_prefix('#')
            .is_some_and(|rest| !rest.is_empty() && !rest.starts_with('#'))
            && !sheet.is_mapped(heading)
            && cells.peek().is_some()
            && cells.all(is_numeric)
    };
    let headings = Vec::from_iter(sheet.written.fields.iter().filter(looks_like_data));
    let Some(first) = headings.first() else { return };
    let names = || headings.iter().map(|heading| heading.text.as_str());
    let message = format!("# leaves out these columns, which hold numbers: {}", listed(names()));
    let fault = Fault::warning(input.span(first.bytes.clone()), message)
        .help("map each to its field, such as \"count\", or to \"\" to silence this")
        .more_help(&sheet.include(&Vec::from_iter(names().map(|name| (name, String::new())))));
    input.faults.push(fault);
}

/// A comment looks like data if a later cell holds a number, or if it fills every column.
fn commented_rows(sheet: &Headed<'_>, rows: &[Row], input: &mut Input<'_>) {
    let looks_like_data = |row: &&Row| {
        let [first, later @ ..] = &row.fields[..] else { return false };
        let is_full = !later.is_empty() && row.fields.len() == sheet.written.fields.len();
        let is_prose = first.text.starts_with("# ");
        sheet.is_comment(row)
            && !first.text.starts_with("##")
            && (later.iter().any(is_numeric) || is_full && !is_prose)
    };
    let firsts = Vec::from_iter(rows.iter().filter(looks_like_data).map(|row| &row.fields[0]));
    let Some(first) = firsts.first() else { return };
    let names = listed(firsts.iter().map(|field| field.text.as_str()));
    let message = format!("# leaves out these rows, which look like data: {names}");
    let fault = Fault::warning(input.span(first.bytes.clone()), message);
    input.faults.push(match sheet.written.get(0).filter(|heading| heading.text.starts_with('#')) {
        Some(heading) => fault
            .help("to read them, leave out their first column by name")
            .more_help(&sheet.include(&[(&heading.text, String::new())])),
        None => fault.help("begin a row with ## to leave it out without this warning"),
    });
}

/// One warning for each reason.
fn left_out_cells(found: &Found, faults: &mut Faults) {
    let mut told = Vec::new();
    for &(span, reason) in &found.left_out {
        if told.contains(&reason) {
            continue;
        }
        told.push(reason);
        let others = match found.left_out.iter().filter(|(_, other)| *other == reason).count() - 1 {
            0 => String::new(),
            others => format!(", like {others} more"),
        };
        faults.push(Fault::warning(span, format!("this cell is left out{others}: {reason}")));
    }
}

/// Warns of the recipes that lack a field which others have.
fn blanks(found: &Found, key: &str, outcome: &str, faults: &mut Faults) {
    let has_it =
        |entry: &TableEntry| entry.node.all_entries().iter().any(|field| *field.key == *key);
    if !found.entries.iter().any(has_it) {
        return;
    }
    let is_blank = |(index, entry): &(usize, &TableEntry)| {
        !has_it(entry) && !found.dashes.contains(&(*index, key.into()))
    };
    let mut blank = found.entries.iter().enumerate().filter(is_blank).map(|(_, entry)| entry);
    let Some(first) = blank.next() else { return };
    let mut message = format!("the recipe {} has {outcome}", quoted(&first.key));
    let others = listed(blank.map(|entry| &*entry.key));
    if !others.is_empty() {
        message = format!("{message}; the same goes for {others}");
    }
    faults.push(
        Fault::warning(first.key_span, message).help("if that is meant, put a dash in the cell"),
    );
}

/// Without a column of inputs, one of those that went into `props` may well be it.
fn no_inputs(sheet: &Headed<'_>, input: &mut Input<'_>) {
    let may_be_inputs = |(_, column): (&Field, &Column)| match column {
        Column::Field(target) => target.keys == ["inputs"],
        other => matches!(other, Column::Faulty(_)),
    };
    let own = sheet.headings().find(|(_, column)| matches!(column, Column::Own(_)));
    if let (Some((heading, _)), false) = (own, sheet.headings().any(may_be_inputs)) {
        let message = "no column is read as inputs, so these recipes are made from nothing";
        let fault = Fault::warning(input.span(heading.bytes.clone()), message)
            .help("if one of these columns holds them, map it to \"inputs\"")
            .more_help(&sheet.include(&sheet.guesses()));
        input.faults.push(fault);
    }
}

impl Mentions {
    fn add(&mut self, sheet: &Headed<'_>, recipes: &Found) {
        let fields = |key| recipes.entries.iter().filter_map(move |recipe| recipe.node.get(key));
        for node in fields("station").flat_map(Node::elements) {
            let name = Name::new(node.text().unwrap_or_default());
            let has_room = self.stations.len() < limits::COMPARED_STATIONS;
            if has_room && self.stations.iter().all(|(other, _)| *other != name) {
                self.stations.push((name, node.span));
            }
        }
        for (heading, column) in sheet.headings().filter(|(heading, _)| !sheet.is_mapped(heading)) {
            if let Column::Field(target) = column
                && target.form == Form::Money
            {
                let sums = fields("cost").flat_map(Node::entries);
                self.costs.push(Cost {
                    heading: target.heading,
                    currencies: sums.map(|sum| Name::new(&sum.key)).collect(),
                    include: sheet.include(&[(&heading.text, "inputs".into())]),
                });
            }
        }
    }

    pub fn report(&self, content: &Node, faults: &mut Faults) {
        for (index, (name, span)) in self.stations.iter().enumerate() {
            let mut earlier = self.stations[..index].iter();
            if let Some((other, at)) = earlier.find(|(other, _)| differ_by_a_slip(name, other)) {
                let (name, other) = (quoted(name), quoted(other));
                let message =
                    format!("the stations {name} and {other} are two, but differ by a slip");
                let related = Some((*at, "the other is named here"));
                faults.push(Fault { related, ..Fault::warning(*span, message) });
            }
        }
        if self.costs.is_empty() {
            return;
        }
        let items = Items::of(content);
        for cost in &self.costs {
            let names = cost.currencies.iter().map(Name::as_str).filter(|name| items.knows(name));
            let names = listed(crate::base::SortedSet::from_iter(names).iter().copied());
            if !names.is_empty() {
                let message =
                    format!("these currencies are also items, and may be meant as inputs: {names}");
                let fault = Fault::warning(cost.heading, message)
                    .help("map this column to \"inputs\", or to \"cost\" to silence this")
                    .more_help(&cost.include);
                faults.push(fault);
            }
        }
    }
}

/// Whether two names are one keystroke apart, and not two of a series: `lab 2`, `anvil ii`.
fn differ_by_a_slip(a: &str, b: &str) -> bool {
    fn series(name: &str) -> Option<&str> {
        let (stem, last) = name.rsplit_once([' ', '_', '-'])?;
        (last.len() <= 3 && last.chars().all(char::is_alphanumeric)).then_some(stem)
    }
    let digits = |name: &str| String::from_iter(name.matches(char::is_numeric));
    let lengths = [a, b].map(|name| name.chars().count());
    lengths.iter().all(|length| (4..=64).contains(length))
        && digits(a) == digits(b)
        && (series(a).is_none() || series(a) != series(b))
        && strsim::osa_distance(a, b) == 1
}
