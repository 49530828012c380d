//! Content and worlds from TOML, JSON and spreadsheets, with errors that show their line.
//!
//! Start with [`Loader`], or with [`Content::from_toml`](crate::Content::from_toml) for one text.

mod de;
mod diagnostic;
mod document;
mod encoding;
mod fault;
mod includes;
mod layout;
mod limits;
mod loader;
mod map;
mod merge;
mod naming;
mod patch;
mod places;
mod sections;
mod sheet;
mod source;
mod spelling;
mod syntax;
mod texts;
mod titles;
#[cfg(feature = "workbooks")]
mod workbook;

pub use diagnostic::{Diagnostic, Diagnostics, Location};
pub use document::Document;
pub use loader::Loader;
pub use source::{FileSource, MemoryFiles, OpenFile};
