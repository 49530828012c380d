//! `[map]`: reads its file into rows, and checks its rows.

use super::fault::Fault;
use super::includes::Reading;
use crate::content::def::{List, MapDef};
use crate::grid::GridMap;
use crate::tree::{Node, Span};

/// Leaves `map` with rows and no file. `node` is where it was written.
pub(super) fn resolve(map: &mut MapDef, node: &Node, reading: &mut Reading<'_>) {
    let span_of = |key| node.get(key).map_or(node.span, |value| value.span);
    let fault = match (map.file.take(), &map.rows) {
        (Some(path), None) => {
            map.rows = read(&path, span_of("file"), reading).map(|grid| List(grid.rows()));
            return;
        }
        _ if node.children().any(|child| child.dropped) => return,
        (None, Some(rows)) => {
            let Err(error) = GridMap::from_rows(rows) else { return };
            let row = error.line().and_then(|line| node.get("rows")?.elements().nth(line - 1));
            Fault::new(row.map_or(span_of("rows"), |row| row.span), error.cause())
        }
        (Some(_), Some(_)) => Fault::new(span_of("file"), "a map has `file` or `rows`, not both"),
        (None, None) => Fault::new(node.span, "a map needs `file` or `rows`"),
    };
    reading.faults.push(fault);
}

fn read(path: &str, named_at: Span, reading: &mut Reading<'_>) -> Option<GridMap> {
    let path = reading.beside(named_at, path);
    let open = reading.open(&path, Some(named_at))?;
    let file = reading.text(&path, open.reader, None, false, Some(named_at))?;
    let text = reading.texts.text(file);
    let error = match GridMap::parse(text) {
        Ok(grid) => return Some(grid),
        Err(error) => error,
    };
    let lines_before = error.line().unwrap_or(1).saturating_sub(1);
    let start: usize = text.split_inclusive('\n').take(lines_before).map(str::len).sum();
    let length = text[start..].lines().next().map_or(0, str::len);
    reading.faults.push(Fault::new(Span::new(file, start..start + length), error.cause()));
    None
}
