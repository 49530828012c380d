//! How a robot gets from one place to another.

use crate::base::{Data, Position, RobotId, SeamError, UNIT};
use crate::grid::{Cell, GridMap, Scratch};

/// Finds robots their ways. Like every seam, it may depend only on its arguments.
pub trait Navigator: Send + Sync {
    /// The way to go.
    ///
    /// # Errors
    /// The robot stands still, as `seam_failed`, until a var or the installed seams change.
    fn way(&self, trip: &Trip<'_>) -> Result<Way, SeamError>;

    /// Whether there is a way. This is asked of every candidate for work, so make it quick.
    ///
    /// # Errors
    /// It counts as a yes, and [`way`](Self::way) has the last word.
    fn reaches(&self, trip: &Trip<'_>) -> Result<bool, SeamError> {
        Ok(self.way(trip)? != Way::NoPath)
    }
}

/// A navigator's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// In straight lines through these corners, of which there may be none.
    Via(Vec<Position>),
    /// The host walks the robot, and reports its arrival or failure.
    HostDriven,
    /// There is no way.
    NoPath,
}

/// What a navigator is asked. Both ends are in one space.
pub struct Trip<'a> {
    pub(super) robot: RobotId,
    pub(super) from: Position,
    pub(super) to: Position,
    pub(super) map: Option<&'a GridMap>,
    pub(super) vars: &'a Data,
    pub(super) scratch: std::cell::Cell<Option<&'a mut Scratch>>,
}

crate::base::debug_by_getters!(Trip: robot, from, to);

impl<'a> Trip<'a> {
    /// Who is to go.
    pub fn robot(&self) -> RobotId {
        self.robot
    }

    /// From where.
    pub fn from(&self) -> Position {
        self.from
    }

    /// To where.
    pub fn to(&self) -> Position {
        self.to
    }

    /// The map of that space, if it has one.
    pub fn map(&self) -> Option<&'a GridMap> {
        self.map
    }

    /// The economy's own saved values.
    pub fn vars(&self) -> &'a Data {
        self.vars
    }
}

/// Straight there, over any wall: `navigation = "straight"`.
#[derive(Clone, Copy, Debug, Default)]
pub struct StraightLine;

impl Navigator for StraightLine {
    fn way(&self, _: &Trip<'_>) -> Result<Way, SeamError> {
        Ok(Way::Via(Vec::new()))
    }
}

/// The host's own navigation: `navigation = "host"`.
#[derive(Clone, Copy, Debug, Default)]
pub struct HostDriven;

impl Navigator for HostDriven {
    fn way(&self, _: &Trip<'_>) -> Result<Way, SeamError> {
        Ok(Way::HostDriven)
    }
}

/// Shortest paths on the space's map, or straight where it has none: the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShortestPath;

impl Navigator for ShortestPath {
    fn way(&self, trip: &Trip<'_>) -> Result<Way, SeamError> {
        let Some(map) = trip.map else { return StraightLine.way(trip) };
        let (own, goal) = (cell_of(trip.from), cell_of(trip.to));
        let path = first_floor(map, trip).and_then(|start| match trip.scratch.take() {
            Some(scratch) => map.path_with(scratch, start, goal),
            None => map.path(start, goal),
        });
        // A line from anywhere in a leg's first cell to anywhere in its last stays on the floor,
        // so the centres of the two ends' cells are left out.
        Ok(path.map_or(Way::NoPath, |path| {
            let corners = path.corners().iter().filter(|cell| **cell != own && **cell != goal);
            Way::Via(corners.map(|cell| centre_of(*cell, trip.from)).collect())
        }))
    }

    fn reaches(&self, trip: &Trip<'_>) -> Result<bool, SeamError> {
        Ok(trip.map.is_none_or(|map| first_floor(map, trip).is_some()))
    }
}

/// The cell from which a path leads to the goal: the robot's own, or if a wall was built on top of
/// it, the nearest beside that.
fn first_floor(map: &GridMap, trip: &Trip<'_>) -> Option<Cell> {
    let (own @ [x, y], goal) = (cell_of(trip.from), cell_of(trip.to));
    if map.is_floor(own) {
        return map.connected(own, goal).then_some(own);
    }
    let beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
        .into_iter()
        .filter(|cell| map.is_floor(*cell));
    beside
        .min_by_key(|cell| trip.from.squared(centre_of(*cell, trip.from)))
        .filter(|cell| map.connected(*cell, goal))
}

/// Whole coordinates are the centres of cells.
pub(super) fn cell_of(at: Position) -> Cell {
    [at.xyz[0], at.xyz[1]].map(|c| (c + UNIT / 2).div_euclid(UNIT))
}

/// The centre of a cell, in the space and at the height of `like`.
pub(super) fn centre_of([x, y]: Cell, like: Position) -> Position {
    Position { space: like.space, xyz: [x * UNIT, y * UNIT, like.xyz[2]] }
}
