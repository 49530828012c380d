//! Rows of cells, whatever kind of file they came from.

use std::ops::Range;

use crate::tree::Node;

#[derive(Clone, Default)]
pub(in crate::files) enum Kind {
    #[default]
    Text,
    /// A number that the file holds as one, so its text has a point for a decimal mark.
    Number,
    /// Its quote is never closed.
    Unclosed,
    /// A formula that gave an error, which is its text.
    Failed,
    /// A formula that was saved without its value.
    #[cfg(feature = "workbooks")]
    Unsaved,
    /// A list or an object in a record.
    Nested(Box<Node>),
}

impl Kind {
    /// Of a cell that is given as text, as a failed formula is in CSV.
    pub fn of_text(text: &str) -> Self {
        let errors =
            ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];
        if errors.contains(&text) { Self::Failed } else { Self::Text }
    }
}

#[derive(Clone)]
pub(in crate::files) struct Field {
    /// Without quotes and surrounding spaces.
    pub text: String,
    pub bytes: Range<usize>,
    pub column: usize,
    pub kind: Kind,
}

impl Field {
    /// Why it has no value, if it is a formula without one.
    pub fn formula_fault(&self) -> Option<String> {
        match self.kind {
            Kind::Failed => Some(format!("this cell's formula failed with {}", self.text)),
            #[cfg(feature = "workbooks")]
            Kind::Unsaved => Some(
                "this cell's formula has no saved value until a spreadsheet program saves it"
                    .into(),
            ),
            _ => None,
        }
    }
}

/// A row's cells that are not empty.
#[derive(Clone, Default)]
pub(in crate::files) struct Row {
    pub fields: Vec<Field>,
    /// How many cells it has, the empty ones too.
    pub width: usize,
}

impl Row {
    pub fn get(&self, column: usize) -> Option<&Field> {
        self.fields.iter().find(|field| field.column == column)
    }
}
