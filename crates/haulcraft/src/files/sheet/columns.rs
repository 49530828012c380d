//! What each column of a sheet is for.

use super::cell::{Form, Target, seconds_in};
use super::header::name_column;
use super::heading::Heading;
use super::rows::{Field, Row};
use crate::files::fault::Fault;
use crate::files::layout::{Layout, Mapping};
use crate::files::sections::{Section, is_free_data};
use crate::files::spelling::{advice, known, same_word};
use crate::files::syntax::Input;
use crate::files::texts::column_letters;
use crate::tree::{Span, quoted};

pub(super) enum Column {
    Name,
    /// For people only.
    Ignored,
    /// Its heading is not understood.
    Faulty(Fault),
    Field(Target),
    /// The studio's own, which is kept in `props`.
    Own(Target),
    /// The count or the chance of the amount in another column.
    Detail {
        of: usize,
        target: Target,
    },
}

/// By place in the row, with `None` where there is no heading.
pub(super) type Columns = Vec<Option<Column>>;

/// `header` is `written` with the column map applied.
pub(super) fn read(
    section: &Section,
    written: &Row,
    header: &Row,
    layout: &Layout,
    input: &Input<'_>,
) -> Columns {
    let name = name_column(section, header);
    let mut columns: Columns = std::iter::repeat_with(|| None).take(header.width).collect();
    for (field, written) in header.fields.iter().zip(&written.fields) {
        let (span, mapping) = (input.span(field.bytes.clone()), layout.mapping(&written.text));
        let written = Heading::of(&written.text);
        let reader =
            HeadingReader { section, header, earlier: &columns, field, written, mapping, span };
        let column = if Some(field.column) == name { Ok(Column::Name) } else { reader.column() };
        columns[field.column] = Some(column.unwrap_or_else(Column::Faulty));
    }
    columns
}

/// What to map a heading to that is not understood, for a person to check.
pub(super) fn guess(section: &Section, text: &str) -> String {
    let heading = Heading::of(text);
    let near = heading.near_field(section).map(|(field, _)| field);
    let detail = if section.key == "recipes" { heading.near_detail() } else { None };
    if let Some(field) = near.filter(|field| Form::of(section, &[(*field).into()]).is_amounts()) {
        // With its number, a count finds its items wherever the columns stand.
        let number = text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
        return Vec::from_iter([Some(field), number, detail].into_iter().flatten()).join(" ");
    }
    match detail.or(near) {
        Some(field) => field.into(),
        None if section.fields.contains(&"props") => format!("props.{}", text.replace('.', "")),
        None => String::new(),
    }
}

struct HeadingReader<'a> {
    section: &'a Section,
    header: &'a Row,
    earlier: &'a Columns,
    field: &'a Field,
    /// The heading as the sheet has it.
    written: Heading<'a>,
    mapping: Option<&'a Mapping>,
    span: Span,
}

impl HeadingReader<'_> {
    fn column(&self) -> Result<Column, Fault> {
        let (text, heading) = (&self.field.text, Heading::of(&self.field.text));
        let split = |text: &str| Vec::from_iter(text.split('.').map(|key| key.trim().to_owned()));
        let written = split(text);
        if text.starts_with('#') || heading.is_note() && written.len() == 1 {
            return Ok(Column::Ignored);
        }
        let is_known = |keys: &[String]| known(&keys[0], self.section.fields).is_some();
        let (keys, unit) = match heading.field(self.section) {
            // A translation: `Name (RU)`.
            Some("name") if heading.unit.is_some() => return self.own(),
            Some(field) if heading.number.is_none() || self.form(&[field.into()]).is_amounts() => {
                (vec![field.into()], heading.unit)
            }
            _ if written.iter().any(|key| is_free_data(key)) => (written, None),
            _ if is_known(&written) && heading.number.is_none() => {
                (split(heading.words), heading.unit)
            }
            // An effect takes any key, for its kind.
            _ if is_known(&written) || self.section.key == "effects" => (written, None),
            _ if let Some((key, owner)) = heading.detail() => {
                return self.detail(key, owner, heading.unit);
            }
            _ if self.is_near_miss(heading) => {
                let near = guess(self.section, text);
                return Err(self.unknown().help(format!("did you mean {near:?}?")));
            }
            _ => return self.own(),
        };
        let target = self.target(keys, unit)?;
        match self.fields().find(|other| is_same(&other.keys, &target.keys)) {
            Some(first) if !target.form.is_amounts() => {
                Err(Fault::twice("the column", text, first.heading, self.span))
            }
            _ => Ok(Column::Field(target)),
        }
    }

    fn form(&self, keys: &[String]) -> Form {
        Form::of(self.section, keys)
    }

    fn fields(&self) -> impl Iterator<Item = &Target> {
        self.earlier.iter().filter_map(|column| match column {
            Some(Column::Field(target) | Column::Own(target)) => Some(target),
            _ => None,
        })
    }

    fn target(&self, mut keys: Vec<String>, unit: Option<&str>) -> Result<Target, Fault> {
        let mut form = self.form(&keys);
        let ends_in =
            |word: &&str| keys.last().is_some_and(|key| key.to_lowercase().ends_with(word));
        let takes_any_unit = ["weight", "price", "value"].iter().any(ends_in);
        // `Dauer (min)` is in minutes, whatever it is mapped to.
        let kept = self.written.unit.filter(|unit| match form {
            Form::Seconds => seconds_in(unit).is_some(),
            _ => form == Form::Money,
        });
        let scale = match (unit.or(kept), form) {
            (None, _) => Some(1.0),
            (Some(unit), Form::Seconds) => seconds_in(unit),
            (Some(currency), Form::Money) => {
                keys.push(currency.into());
                form = Form::Plain;
                Some(1.0)
            }
            (Some("%"), Form::Plain) => Some(0.01),
            // Weights and prices are only compared with one another.
            (Some(_), _) => takes_any_unit.then_some(1.0),
        };
        let scale = scale.ok_or_else(|| {
            let message = format!("unknown unit {}", quoted(unit.unwrap_or_default()));
            Fault::new(self.span, message).help(match form {
                Form::Seconds => "a time may be in ms, s, min or h",
                _ => "this column takes none",
            })
        })?;
        Ok(Target { keys, heading: self.span, form, scale })
    }

    /// A count or a chance is of the amount on its left, if its heading says nothing else.
    fn detail(&self, key: &str, owner: Heading<'_>, unit: Option<&str>) -> Result<Column, Fault> {
        let left = self.field.column.checked_sub(1);
        let of = left.and_then(|left| match self.earlier[left].as_ref()? {
            Column::Field(target) if target.form.is_amounts() => Some(left),
            Column::Detail { of, target } if target.keys != [key] => Some(*of),
            _ => None,
        });
        let agrees = |of: &usize| {
            self.header.get(*of).map(|field| Heading::of(&field.text)).is_some_and(|amount| {
                (owner.number.is_none() || owner.number == amount.number)
                    && (owner.words.is_empty()
                        || owner.field(self.section) == amount.field(self.section))
            })
        };
        // A column map may also name an amount that stands elsewhere: `input 2 count`.
        let named = || {
            let is_amounts = |field: &&Field| {
                let key = Heading::of(&field.text).field(self.section);
                key.is_some_and(|key| self.form(&[key.into()]).is_amounts())
            };
            let amounts = self.header.fields.iter().filter(is_amounts).map(|field| field.column);
            match Vec::from_iter(amounts.filter(agrees))[..] {
                [only] if self.mapping.is_some() => Some(only),
                _ => None,
            }
        };
        match of.filter(agrees).or_else(named) {
            Some(of) => Ok(Column::Detail { of, target: self.target(vec![key.into()], unit)? }),
            None if self.section.key == "recipes" => {
                let message = format!("{} follows no column of items", quoted(&self.field.text));
                let help = format!(
                    "map it and its items to a pair such as \"input 1 {key}\" and \"input 1\""
                );
                Err(Fault::new(self.span, message).help(help))
            }
            None => self.own(),
        }
    }

    /// Whether it may be meant for a field: one that has no column yet, or may have several.
    fn is_near_miss(&self, heading: Heading<'_>) -> bool {
        let Some((near, is_slip)) = heading.near_field(self.section) else { return false };
        let mut headings = self.header.fields.iter().map(|field| Heading::of(&field.text));
        let is_taken = headings.any(|heading| heading.field(self.section) == Some(near));
        !is_taken || is_slip && self.form(&[near.into()]).is_amounts()
    }

    /// A column that is no field goes into `props`, if the table has them.
    fn own(&self) -> Result<Column, Fault> {
        if self.mapping.is_some() || !self.section.fields.contains(&"props") {
            return Err(self.unknown().help(advice(&self.field.text, self.section.fields)));
        }
        let mut keys = vec!["props".into(), self.field.text.clone()];
        if self.fields().any(|other| is_same(&other.keys, &keys)) {
            keys[1] = format!("{} ({})", keys[1], column_letters(self.field.column));
        }
        Ok(Column::Own(Target { keys, heading: self.span, form: Form::Plain, scale: 1.0 }))
    }

    fn unknown(&self) -> Fault {
        let text = quoted(&self.field.text);
        match self.mapping {
            Some(mapping) => {
                Fault::new(mapping.field_at, format!("{} have no field {text}", self.section.key))
            }
            None => Fault::new(self.span, format!("unknown column {text}")),
        }
    }
}

fn is_same(a: &[String], b: &[String]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_word(a, b))
}
