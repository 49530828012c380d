//! What each column of a sheet is for.

use super::cell::{Form, seconds_in};
use super::header::name_column;
use super::heading::Heading;
use super::rows::{Field, Row};
use crate::files::fault::Fault;
use crate::files::limits;
use crate::files::sections::{Section, is_free_data};
use crate::files::spelling::{known, nearest, same_word};
use crate::files::syntax::Input;
use crate::tree::{Span, quoted};

pub(super) enum Column {
    Name,
    /// For people only.
    Ignored,
    /// Already reported.
    Faulty,
    Field(Target),
    /// The count or the chance of the amount in an earlier column.
    Detail {
        of: usize,
        target: Target,
    },
}

/// Where a column's values go, and how they are read.
pub(super) struct Target {
    pub keys: Vec<String>,
    pub heading: Span,
    pub form: Form,
    /// What the heading's unit multiplies a bare number by.
    pub scale: f64,
}

/// By place in the row, with `None` where there is no heading.
pub(super) type Columns = Vec<Option<Column>>;

pub(super) fn read(section: &Section, header: &Row, input: &mut Input<'_>) -> Option<Columns> {
    let name = name_column(section, header);
    let mut columns: Columns = std::iter::repeat_with(|| None).take(header.width).collect();
    for field in &header.fields {
        let span = input.span(field.bytes.clone());
        if field.text.split('.').count() > limits::NESTING {
            return input.fail(Fault::too_deep(span));
        }
        let reader = Reader { section, header, earlier: &columns, field, span };
        let column = if Some(field.column) == name { Ok(Column::Name) } else { reader.column() };
        columns[field.column] = Some(column.unwrap_or_else(|fault| {
            input.faults.push(fault);
            Column::Faulty
        }));
    }
    Some(columns)
}

struct Reader<'a> {
    section: &'a Section,
    header: &'a Row,
    earlier: &'a Columns,
    field: &'a Field,
    span: Span,
}

impl Reader<'_> {
    fn column(&self) -> Result<Column, Fault> {
        let (text, heading) = (&self.field.text, Heading::of(&self.field.text));
        let split = |text: &str| Vec::from_iter(text.split('.').map(|key| key.trim().to_owned()));
        let written = split(text);
        if text.starts_with('#') || heading.is_note() && written.len() == 1 {
            return Ok(Column::Ignored);
        }
        let is_known = |keys: &[String]| known(&keys[0], self.section.fields).is_some();
        let (keys, unit) = match heading.field(self.section) {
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
            _ if self.is_slip(&written[0]) => (written, None),
            _ => return Err(self.unknown()),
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
            Some(Column::Field(target)) => Some(target),
            _ => None,
        })
    }

    fn target(&self, mut keys: Vec<String>, unit: Option<&str>) -> Result<Target, Fault> {
        let mut form = self.form(&keys);
        let is_weight = keys.last().is_some_and(|key| key.to_lowercase().ends_with("weight"));
        let scale = match (unit, form) {
            (None, _) => Some(1.0),
            (Some(unit), Form::Seconds) => seconds_in(unit),
            (Some(currency), Form::Money) => {
                keys.push(currency.into());
                form = Form::Plain;
                Some(1.0)
            }
            (Some("%"), Form::Plain) => Some(0.01),
            // Weights are only compared with one another.
            (Some(_), _) => is_weight.then_some(1.0),
        };
        let scale = scale.ok_or_else(|| {
            let message = format!("unknown unit {}", quoted(unit.unwrap_or_default()));
            Fault::new(self.span, message).help(match form {
                Form::Seconds => "a time may be in ms, s, min or h",
                _ => "this column takes none: take it out of the heading",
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
        match of.filter(agrees) {
            Some(of) => Ok(Column::Detail { of, target: self.target(vec![key.into()], unit)? }),
            None if self.section.key == "recipes" => {
                let message = format!("{} follows no column of items", quoted(&self.field.text));
                let help = format!("put it just right of the input or output whose {key} it is");
                Err(Fault::new(self.span, message).help(help))
            }
            None => Err(self.unknown()),
        }
    }

    /// Whether it is near a field that has no column. It is then reported as any misspelt key is.
    fn is_slip(&self, key: &str) -> bool {
        let is_taken = |near| {
            let mut headings = self.header.fields.iter().map(|field| Heading::of(&field.text));
            headings.any(|heading| heading.field(self.section) == Some(near))
        };
        nearest(key, self.section.fields.iter().copied()).is_some_and(|near| !is_taken(near))
    }

    fn unknown(&self) -> Fault {
        let text = &self.field.text;
        let leave_out = quoted(&format!("# {text}"));
        let keep = match self.section.fields.contains(&"props") {
            true => format!(" {} to keep it for the game,", quoted(&format!("props.{text}"))),
            false => String::new(),
        };
        let fields = self.section.fields.join(", ");
        Fault::new(self.span, format!("unknown column {}", quoted(text)))
            .help(format!("head it {leave_out} to leave it out,{keep} or with one of: {fields}"))
    }
}

fn is_same(a: &[String], b: &[String]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_word(a, b))
}
