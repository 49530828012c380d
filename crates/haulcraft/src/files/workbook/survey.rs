//! A first pass over `.ods`, for what `calamine` does not tell, and to bound its memory.
//!
//! The format writes equal rows and cells once, with a count, and each sheet is read into a full
//! rectangle. So the rectangles are counted here, and the bytes as if they were written out.

use std::io::{BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;

use super::size::{damaged, too_large, too_many_cells};
use crate::files::limits;

/// A row and a column, from 0.
pub(super) type Place = (u32, u32);

/// The cells of one sheet that need more than their value.
#[derive(Default)]
pub(super) struct Survey {
    pub percentages: FxHashSet<Place>,
    /// Formulas with neither a value nor a text. One that gives `""` has an empty text.
    pub unsaved: FxHashSet<Place>,
}

/// A survey of each sheet, in their order.
pub(super) fn survey(bytes: &[u8]) -> Result<Vec<Survey>, String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let content = BufReader::new(archive.by_name("content.xml").map_err(damaged)?);
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let (mut walk, mut bytes) = (Walk::default(), 0);
    loop {
        buffer.clear();
        let start = reader.buffer_position();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => walk.enter(&tag)?,
            Event::Eof => return Ok(walk.sheets),
            _ => {}
        }
        bytes += (reader.buffer_position() - start) * walk.filled.len() as u64;
        if bytes > limits::UNPACKED_BYTES as u64 {
            return Err(too_large());
        }
    }
}

#[derive(Default)]
struct Walk {
    sheets: Vec<Survey>,
    /// The rows that the present row stands for, and the next column in it.
    rows: std::ops::Range<u32>,
    column: u32,
    /// The width of the present sheet's rectangle and its cells, and the cells of those before it.
    width: u32,
    area: u64,
    earlier_area: u64,
    /// Where the present cell stands, unless it is empty.
    filled: Vec<Place>,
    lacks_value: bool,
}

impl Walk {
    fn enter(&mut self, tag: &BytesStart<'_>) -> Result<(), String> {
        match tag.name().as_ref() {
            "table:table" => {
                self.sheets.push(Survey::default());
                self.earlier_area += self.area;
                (self.rows, self.width, self.area) = (0..0, 0, 0);
            }
            "table:table-row" => {
                let count = repeats(tag, "table:number-rows-repeated");
                self.rows = self.rows.end..self.rows.end.saturating_add(count);
                self.column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => return self.cell(tag),
            "text:p" if std::mem::take(&mut self.lacks_value) => {
                if let Some(sheet) = self.sheets.last_mut() {
                    for place in &self.filled {
                        sheet.unsaved.remove(place);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn cell(&mut self, tag: &BytesStart<'_>) -> Result<(), String> {
        let count = repeats(tag, "table:number-columns-repeated");
        let columns = self.column..self.column.saturating_add(count);
        self.column = columns.end;
        self.filled.clear();
        let (mut has_value, mut is_formula, mut is_percentage) = (false, false, false);
        for attribute in tag.attributes().flatten() {
            let key = attribute.key.as_ref();
            has_value |= key.starts_with("office:");
            is_formula |= key == "table:formula";
            is_percentage |= key == "office:value-type" && attribute.value == "percentage";
        }
        let (Some(sheet), true) = (self.sheets.last_mut(), has_value || is_formula) else {
            return Ok(());
        };
        self.width = self.width.max(columns.end);
        self.area = u64::from(self.width) * u64::from(self.rows.end);
        if self.earlier_area.saturating_add(self.area) > limits::WORKBOOK_CELLS as u64 {
            return Err(too_many_cells());
        }
        for row in self.rows.clone() {
            self.filled.extend(columns.clone().map(|column| (row, column)));
        }
        self.lacks_value = !has_value;
        if is_percentage {
            sheet.percentages.extend(&self.filled);
        } else if self.lacks_value {
            sheet.unsaved.extend(&self.filled);
        }
        Ok(())
    }
}

fn repeats(tag: &BytesStart<'_>, key: &str) -> u32 {
    let stated = tag.try_get_attribute(key).ok().flatten();
    stated.map_or(1, |count| count.value.parse().unwrap_or(u32::MAX)).max(1)
}
