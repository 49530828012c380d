//! What the reader refuses. `docs/files.md` states the same numbers.

/// Bytes in one file. The largest map fits.
pub(super) const FILE_BYTES: usize = 20 << 20;
/// Bytes in all the files of one document.
pub(super) const DOCUMENT_BYTES: usize = 40 << 20;
/// Words, marks and spreadsheet cells in one document. They, not bytes, decide the memory needed.
pub(super) const TOKENS: usize = 4_000_000;
/// Files in one document.
pub(super) const FILES: usize = 4096;
/// Files that include one another in a chain.
pub(super) const INCLUDE_DEPTH: usize = 64;
/// Tables and lists inside one another.
pub(super) const NESTING: usize = 64;
/// Errors in one report.
pub(super) const ERRORS: usize = 1000;
/// Values that are read again to find further faults after the first.
pub(super) const REREADS: usize = 5_000_000;
/// A cell takes as much memory as a key and a value with their marks.
pub(super) const TOKENS_PER_CELL: usize = 4;
/// Columns in a spreadsheet: as many as Excel has.
pub(super) const COLUMNS: usize = 16_384;
/// Columns with a heading in a spreadsheet.
pub(super) const HEADINGS: usize = 256;
/// Patches without a target that get advice, which costs a pass over all names.
pub(super) const ADVISED_PATCHES: usize = 20;
/// Names that one message lists.
pub(super) const LISTED: usize = 20;
/// Stations in spreadsheets that are compared with one another for slips.
pub(super) const COMPARED_STATIONS: usize = 256;
/// Bytes in a workbook once it is unpacked.
#[cfg(feature = "workbooks")]
pub(super) const UNPACKED_BYTES: usize = 100 << 20;
/// Cells in one workbook.
#[cfg(feature = "workbooks")]
pub(super) const WORKBOOK_CELLS: usize = TOKENS / TOKENS_PER_CELL;
