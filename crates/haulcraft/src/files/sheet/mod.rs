//! One table, with a row per thing and a column per field: CSV, a workbook's sheet, or JSON records.

mod cell;
mod columns;
mod csv;
mod doubts;
mod headed;
pub(super) mod header;
mod heading;
mod number;
mod reading;
mod records;
pub(super) mod rows;
mod table;

pub(super) use csv::from_csv;
pub(super) use doubts::Mentions;
use header::Header;
pub(super) use records::from_records;
use rows::Row;

pub(super) struct Sheet {
    pub rows: Vec<Row>,
    /// `None` if no row looks like one.
    pub header: Option<Header>,
    pub origin: Origin,
}

/// What kind of file a sheet is from.
pub(super) enum Origin {
    Text {
        delimiter: u8,
    },
    #[cfg(feature = "workbooks")]
    Workbook {
        sheet: String,
    },
    Records,
}

impl Origin {
    fn sheet(&self) -> Option<&str> {
        match self {
            #[cfg(feature = "workbooks")]
            Self::Workbook { sheet } => Some(sheet),
            _ => None,
        }
    }
}
