//! Reads cells from rows of characters and from Moving AI `.map` text.

use super::GridMap;
use super::error::{Cause, MapError};
use super::floor::Floor;

/// Checks a width or a height against the limits.
pub(super) fn side(side: &'static str, cells: usize) -> Result<usize, Cause> {
    if (1..=GridMap::MAX_SIDE as usize).contains(&cells) {
        Ok(cells)
    } else {
        Err(Cause::Size { side, found: cells.to_string() })
    }
}

pub(super) fn rows(rows: &[impl AsRef<str>]) -> Result<Floor, MapError> {
    side("height", rows.len())?;
    let width = side("width", rows[0].as_ref().chars().count()).map_err(|cause| cause.at(1))?;
    for (row, text) in rows.iter().enumerate() {
        let found = text.as_ref().chars().count();
        if found != width {
            return Err(Cause::RowLength { row, found, width }.at(row + 1));
        }
    }
    Ok(cells(width, rows))
}

pub(super) fn moving_ai(text: &str) -> Result<Floor, MapError> {
    let mut lines = Lines { rest: text.trim_start_matches('\u{feff}'), read: 0, number: 1 };
    let (width, height) = header(&mut lines).map_err(|cause| cause.at(lines.number))?;
    let rows = body(&mut lines, width, height)?;
    Ok(cells(width, &rows))
}

fn cells(width: usize, rows: &[impl AsRef<str>]) -> Floor {
    let rows = rows.iter().map(|row| row.as_ref().chars().map(|c| matches!(c, '.' | 'G' | 'S')));
    Floor::new(width, rows)
}

/// Reads up to the `map` line, and returns the width and the height.
fn header(lines: &mut Lines) -> Result<(usize, usize), Cause> {
    let (mut width, mut height) = (None, None);
    loop {
        let line = lines.next().ok_or(Cause::Missing("map"))?.trim();
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let value = value.trim_start();
        let is = |word: &str| key.eq_ignore_ascii_case(word);
        if is("width") {
            set_side(&mut width, "width", value)?;
        } else if is("height") {
            set_side(&mut height, "height", value)?;
        } else if is("type") {
            if !value.eq_ignore_ascii_case("octile") {
                return Err(Cause::Type(quoted(value)));
            }
        } else if is("map") && value.is_empty() {
            return Ok((
                width.ok_or(Cause::Missing("width"))?,
                height.ok_or(Cause::Missing("height"))?,
            ));
        } else {
            return Err(Cause::Header(quoted(line)));
        }
    }
}

fn set_side(slot: &mut Option<usize>, name: &'static str, value: &str) -> Result<(), Cause> {
    let cells = value.parse().map_err(|_| Cause::Size { side: name, found: quoted(value) })?;
    match slot.replace(side(name, cells)?) {
        Some(_) => Err(Cause::Repeated(name)),
        None => Ok(()),
    }
}

fn body<'a>(lines: &mut Lines<'a>, width: usize, height: usize) -> Result<Vec<&'a str>, MapError> {
    let mut rows = Vec::with_capacity(height);
    for row in 0..height {
        let Some(line) = lines.next() else {
            return Err(Cause::MissingRow { row, height }.at(lines.number + 1));
        };
        // Spaces at the ends are stray, unless the row needs them to be whole: then they are walls.
        let found = line.trim().chars().count();
        if found == width {
            rows.push(line.trim());
        } else if line.chars().count() == width {
            rows.push(line);
        } else {
            return Err(Cause::RowLength { row, found, width }.at(lines.number));
        }
    }
    match lines.next() {
        Some(_) => Err(Cause::ExtraRow { height }.at(lines.number)),
        None => Ok(rows),
    }
}

/// The start of the user's text, short enough for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(32) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The lines that are not blank, whether they end in LF, CRLF or CR.
struct Lines<'a> {
    rest: &'a str,
    /// How many lines have been read, blank ones included.
    read: usize,
    /// The number of the last line returned.
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let end = self.rest.find(['\r', '\n']).unwrap_or(self.rest.len());
            let (line, rest) = self.rest.split_at(end);
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
            self.read += 1;
            if !line.trim().is_empty() {
                self.number = self.read;
                return Some(line);
            }
        }
        None
    }
}
