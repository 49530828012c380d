//! Content and worlds from TOML, JSON and spreadsheets, with errors that show their line.
//!
//! Start with [`Loader`], or with [`Content::from_toml`](crate::Content::from_toml) for one text.

mod de;
mod diagnostic;
mod document;
mod encoding;
mod fault;
mod includes;
mod limits;
mod loader;
mod map;
mod merge;
mod patch;
mod places;
#[cfg(feature = "schema")]
mod schema;
mod sections;
mod sheet;
mod source;
mod spelling;
mod syntax;
mod texts;

#[cfg(feature = "schema")]
pub(crate) use de::keys_beside;
pub use diagnostic::{Diagnostic, Diagnostics, Location};
pub use document::Document;
pub use loader::Loader;
#[cfg(feature = "schema")]
pub(crate) use schema::schema_with_script;
pub use source::{FileSource, MemoryFiles, OpenFile};
