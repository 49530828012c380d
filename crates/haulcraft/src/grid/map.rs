//! The map itself: its cells, edits and questions.

use std::fmt;
use std::iter::repeat_n;
use std::sync::Arc;

use super::floor::Floor;
use super::regions::Regions;
use super::{Cell, GridPath, MapError, Scratch, parse, search};

/// A rectangle of floor and wall cells. Everything outside it is wall.
///
/// A walker steps in eight directions. A diagonal step is √2 long, and needs floor on both sides:
/// it never cuts a corner. Clones share their memory until one of them is edited.
///
/// ```
/// use haulcraft::grid::GridMap;
///
/// let mut map = GridMap::from_rows(&[
///     ".#.",
///     ".#.",
///     "...",
/// ])?;
/// let path = map.path([0, 0], [2, 0]).unwrap();
/// assert_eq!(path.corners(), [[0, 0], [0, 2], [2, 2], [2, 0]]);
/// assert_eq!(path.length(), 6.0);
///
/// map.set_cell([1, 2], true);
/// assert!(!map.connected([0, 0], [2, 0]));
/// # Ok::<(), haulcraft::grid::MapError>(())
/// ```
#[derive(Clone)]
pub struct GridMap {
    floor: Arc<Floor>,
    regions: Arc<Regions>,
}

impl GridMap {
    /// The greatest width and the greatest height, in cells.
    pub const MAX_SIDE: u32 = 4096;

    /// Makes a map from rows of characters, row 0 first. `.`, `G` and `S` are floor, and any other
    /// character is a wall, a space too.
    ///
    /// # Errors
    /// If the rows differ in length, or a side is 0 or longer than [`Self::MAX_SIDE`].
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, MapError> {
        parse::rows(rows).map(Self::new)
    }

    /// Reads the text of a Moving AI `.map` file: the lines `type octile`, `height N`, `width N`
    /// and `map`, then rows as for [`Self::from_rows`].
    ///
    /// A byte order mark, the kind of line ending, the header's letter case, blank lines and
    /// stray spaces around a line make no difference.
    ///
    /// # Errors
    /// If the header is malformed, the rows do not match it, or a side is 0 or longer than
    /// [`Self::MAX_SIDE`].
    pub fn parse(text: &str) -> Result<Self, MapError> {
        parse::moving_ai(text).map(Self::new)
    }

    /// Makes a map that is all floor.
    ///
    /// # Errors
    /// If a side is 0 or longer than [`Self::MAX_SIDE`].
    pub fn open(width: u32, height: u32) -> Result<Self, MapError> {
        let width = parse::side("width", width as usize)?;
        let height = parse::side("height", height as usize)?;
        Ok(Self::new(Floor::new(width, repeat_n(repeat_n(true, width), height))))
    }

    fn new(floor: Floor) -> Self {
        Self { regions: Arc::new(Regions::new(&floor)), floor: Arc::new(floor) }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.floor.width() as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.floor.height() as u32
    }

    /// Whether the cell is inside the map, be it floor or wall.
    pub fn contains(&self, [x, y]: Cell) -> bool {
        (0..self.floor.width()).contains(&x) && (0..self.floor.height()).contains(&y)
    }

    /// Whether a walker can stand on the cell.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.contains(cell) && self.floor.get(cell)
    }

    /// Makes a cell wall (`true`) or floor (`false`), and returns whether that changed it.
    /// A cell outside the map never changes.
    ///
    /// Most edits take constant time. One that joins or splits regions costs about the area of
    /// the smaller side, and one that breaks a loop costs a flood that reaches around the loop.
    pub fn set_cell(&mut self, cell: Cell, blocked: bool) -> bool {
        if !self.contains(cell) || self.floor.get(cell) != blocked {
            return false;
        }
        Arc::make_mut(&mut self.floor).flip(cell);
        let regions = Arc::make_mut(&mut self.regions);
        if blocked {
            regions.block(cell);
        } else {
            regions.open(cell);
        }
        true
    }

    /// The cells as text, `.` for floor and `@` for wall. [`Self::from_rows`] makes an equal map
    /// from them.
    pub fn rows(&self) -> Vec<String> {
        let symbol = |cell| if self.floor.get(cell) { '.' } else { '@' };
        let row = |y| (0..self.floor.width()).map(|x| symbol([x, y])).collect();
        (0..self.floor.height()).map(row).collect()
    }

    /// The cells, 64 at a time. Equal maps give equal bits.
    pub(crate) fn floor_bits(&self) -> impl Iterator<Item = u64> {
        self.floor.bits()
    }

    /// Whether both cells are floor and a path joins them. This takes constant time.
    pub fn connected(&self, a: Cell, b: Cell) -> bool {
        self.regions.connected(a, b)
    }

    /// A shortest path, or `None`, without a search, if the cells are not
    /// [connected](Self::connected).
    ///
    /// The choice among equally short paths depends only on the present cells and the two ends.
    /// It is the same on every platform, whatever edits led to the map.
    pub fn path(&self, from: Cell, to: Cell) -> Option<GridPath> {
        self.path_with(&mut Scratch::default(), from, to)
    }

    /// The same as [`Self::path`], in buffers that the caller keeps between searches.
    pub(crate) fn path_with(
        &self,
        scratch: &mut Scratch,
        from: Cell,
        to: Cell,
    ) -> Option<GridPath> {
        if !self.connected(from, to) {
            return None;
        }
        search::find(&self.floor, scratch, from, to)
    }

    /// Whether a purely straight or purely diagonal leg can be walked: all its cells are floor,
    /// both ends included, and it cuts no corner. A leg at any other angle is never clear.
    pub fn is_clear(&self, from: Cell, to: Cell) -> bool {
        self.is_floor(from) && self.is_floor(to) && self.floor.is_clear(from, to)
    }
}

/// Maps are equal when they have the same size and the same floor.
impl PartialEq for GridMap {
    fn eq(&self, other: &Self) -> bool {
        self.floor == other.floor
    }
}

impl Eq for GridMap {}

impl fmt::Debug for GridMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_struct("GridMap");
        map.field("width", &self.width()).field("height", &self.height());
        // The cells of a large map would bury whatever is printed around them.
        if self.width() * self.height() > 64 * 64 {
            return map.finish_non_exhaustive();
        }
        map.field("rows", &self.rows()).finish()
    }
}
