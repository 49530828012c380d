//! Takes the cells out of `.xlsx` and `.ods`, as the text that a sheet's reader expects.

use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use rustc_hash::FxHashSet;

use super::Tab;
use super::size::{damaged, too_many_cells};
use super::survey::{Place, survey};
use crate::base::Order;
use crate::files::limits;
use crate::files::sheet::rows::{Field, Kind, Row};

/// The sheets that hold anything, or why the workbook cannot be read.
pub(super) fn read(bytes: &[u8], is_ods: bool) -> Result<Vec<Tab>, String> {
    let mut tabs = Tabs::default();
    if is_ods { tabs.read_ods(bytes) } else { tabs.read_xlsx(bytes) }?;
    Ok(tabs.done)
}

#[derive(Default)]
struct Tabs {
    done: Vec<Tab>,
    /// The cells of the sheet that is being read.
    cells: Vec<(Place, String, Kind)>,
    /// Cells and bytes of text in all the sheets so far.
    count: usize,
    bytes: usize,
}

impl Tabs {
    fn read_xlsx(&mut self, bytes: &[u8]) -> Result<(), String> {
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        for sheet in book.sheets_metadata().to_vec() {
            if sheet.typ != SheetType::WorkSheet {
                continue;
            }
            let mut formulas = FxHashSet::default();
            let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
                if cell.formula.is_some() {
                    formulas.insert(cell.pos);
                }
            }
            drop(reader);
            let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
            while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
                let format = reader.styles().get(style).and_then(|it| it.number_format.as_ref());
                let is_percent = format.is_some_and(|format| shows_percent(&format.format_code));
                let (place, value) = (cell.get_position(), cell.get_value().clone().into());
                self.add(place, &value, formulas.contains(&place), is_percent)?;
            }
            self.finish(&sheet)?;
        }
        Ok(())
    }

    fn read_ods(&mut self, bytes: &[u8]) -> Result<(), String> {
        let surveys = survey(bytes)?;
        let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
        for (sheet, survey) in book.sheets_metadata().to_vec().into_iter().zip(surveys) {
            let values = book.worksheet_range(&sheet.name).map_err(damaged)?;
            let (top, left) = values.start().unwrap_or_default();
            for (row, column, value) in values.used_cells() {
                let place = (top + row as u32, left + column as u32);
                self.add(place, value, false, survey.percentages.contains(&place))?;
            }
            for place in survey.unsaved {
                self.add(place, &Data::Empty, true, false)?;
            }
            self.finish(&sheet)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        place: Place,
        value: &Data,
        is_formula: bool,
        is_percent: bool,
    ) -> Result<(), String> {
        let (text, kind) = match value {
            Data::Empty if is_formula => ("=".into(), Kind::Unsaved),
            Data::Empty => return Ok(()),
            Data::Float(number) if is_percent => {
                (format!("{}%", shown(number * 100.0)), Kind::Number)
            }
            Data::Float(number) => (shown(*number), Kind::Number),
            Data::Int(number) => (number.to_string(), Kind::Number),
            Data::Error(error) => (error.to_string(), Kind::Failed),
            Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
                let seconds = (time.as_f64() * 86_400.0).round() as u64;
                let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
                (format!("{hours}:{minutes:02}:{:02}", seconds % 60), Kind::Text)
            }
            Data::DateTime(time) => {
                let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
                let date = format!("{year}-{month:02}-{day:02}");
                match (hour, minute, second) {
                    (0, 0, 0) => (date, Kind::Text),
                    _ => (format!("{date}T{hour:02}:{minute:02}:{second:02}"), Kind::Text),
                }
            }
            other => {
                let text = other.to_string().trim().to_owned();
                let kind = Kind::of_text(&text);
                (text, kind)
            }
        };
        if text.is_empty() {
            return Ok(());
        }
        self.count += 1;
        if self.count > limits::WORKBOOK_CELLS {
            return Err(too_many_cells());
        }
        self.spend(text.len())?;
        self.cells.push((place, text, kind));
        Ok(())
    }

    /// One long text may stand in many cells, so a small file can hold much of it.
    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            return Err(format!("as text, its sheets are larger than the limit of {limit} MiB"));
        }
        Ok(())
    }

    /// Lays the cells out in rows, and as a text with a line for each row and a tab after each cell.
    fn finish(&mut self, sheet: &calamine::Sheet) -> Result<(), String> {
        let mut cells = std::mem::take(&mut self.cells);
        cells.order_by_key(|(place, ..)| *place);
        let is_hidden = sheet.visible != SheetVisible::Visible;
        let mut tab = Tab { name: sheet.name.clone(), is_hidden, ..Tab::default() };
        let (mut line, mut tabs) = (0, 0);
        for ((row, column), text, kind) in cells {
            let (row, column) = (row as usize, column as usize);
            if row > line || tab.rows.is_empty() {
                // One empty row stands for any gap.
                let new = if row > line + 1 { 2 } else { 1 };
                tab.rows.resize_with(tab.rows.len() + new, Row::default);
                tabs = 0;
            }
            self.spend((row - line).saturating_add(column - tabs))?;
            tab.text.extend(std::iter::repeat_n('\n', row - line));
            tab.text.extend(std::iter::repeat_n('\t', column - tabs));
            (line, tabs) = (row, column);
            let start = tab.text.len();
            tab.text.push_str(&text.replace(['\t', '\r', '\n'], " "));
            if let Some(last) = tab.rows.last_mut() {
                last.width = column + 1;
                last.fields.push(Field { text, bytes: start..tab.text.len(), column, kind });
            }
        }
        if !tab.rows.is_empty() {
            self.done.push(tab);
        }
        Ok(())
    }
}

/// A number to the 15 digits that a spreadsheet shows, so that `=0.1*30` is a whole 3.
fn shown(number: f64) -> String {
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
}

/// Whether a number format multiplies by 100. A `%` in quotes or after a backslash does not.
fn shows_percent(format: &str) -> bool {
    format.replace("\\%", "").split('"').step_by(2).any(|unquoted| unquoted.contains('%'))
}
