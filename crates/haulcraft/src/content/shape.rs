use super::Checker;
use super::def::Size;
use crate::base::{Order, limits};

/// The cells that an item covers in a grid, in one orientation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// Column and row, in reading order. The first is the anchor: the stack's slot.
    pub cells: Vec<[u32; 2]>,
    pub size: [u32; 2],
}

impl Shape {
    /// Moves `cells` into the corner.
    fn new(mut cells: Vec<[u32; 2]>) -> Self {
        let least = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        for [x, y] in cells.iter_mut() {
            (*x, *y) = (*x - least[0], *y - least[1]);
        }
        cells.order_by_key(|[x, y]| (*y, *x));
        let size = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0));
        Self { cells, size }
    }

    /// The shape after 0 to 3 quarter turns clockwise.
    pub fn turns(cells: Vec<[u32; 2]>) -> [Self; 4] {
        let mut next = Self::new(cells);
        std::array::from_fn(|_| {
            let turned = next.cells.iter().map(|[x, y]| [next.size[1] - 1 - y, *x]).collect();
            std::mem::replace(&mut next, Self::new(turned))
        })
    }

    /// The slots that it covers with its anchor at `slot`, unless it would stick out.
    pub fn slots(
        &self,
        [width, height]: [u32; 2],
        slot: u32,
    ) -> Option<impl Iterator<Item = u32> + Clone> {
        let (left, top) = ((slot % width).checked_sub(self.cells[0][0])?, slot / width);
        let inside = left + self.size[0] <= width && top + self.size[1] <= height;
        inside.then(|| self.cells.iter().map(move |[x, y]| (top + y) * width + left + x))
    }
}

pub(super) fn cells(cx: &mut Checker<'_>, size: &Size) -> Option<Vec<[u32; 2]>> {
    let side = limits::GRID_SIDE;
    let too_large = format!("a size may be {side} cells a side at most");
    let mut cells = Vec::new();
    match size {
        Size::Rectangle([width, height]) => {
            cx.require(*width <= side && *height <= side, &too_large)?;
            cells.extend((0..*height).flat_map(|y| (0..*width).map(move |x| [x, y])));
        }
        Size::Rows(rows) => {
            let fits = |length: usize| length <= side as usize;
            cx.require(fits(rows.len()) && rows.iter().all(|row| fits(row.len())), &too_large)?;
            let drawn = rows.iter().all(|row| row.bytes().all(|cell| b"#. ".contains(&cell)));
            cx.require(drawn, "a shape's rows are made of `#` and `.`")?;
            for (row, y) in rows.iter().zip(0..) {
                cells.extend(row.match_indices('#').map(|(x, _)| [x as u32, y]));
            }
        }
    }
    cx.require(!cells.is_empty(), "a size must cover at least one cell")?;
    Some(cells)
}
