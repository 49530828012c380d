//! Maps, and re-planning when they change.

use smallvec::SmallVec;

use super::navigation::{cell_of, centre_of};
use super::warm::BATCH;
use super::{RobotState, Robots, Task};
use crate::base::{Error, Fixed, Position, Result, RobotId, Space, UNIT};
use crate::content::Navigation;
use crate::grid::{Cell, GridMap};
use crate::inventory::Store;
use crate::world::events::Walk;
use crate::world::{EventKind, Topic};

/// How far a map's changes may reach. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MapEdit {
    /// Some ways may be cut.
    Blocked,
    /// Some ways may be shorter.
    Opened,
    /// Some places may be in reach that were not.
    Joined,
}

impl Robots {
    pub fn set_map(&mut self, store: &mut Store, space: Space, map: Option<GridMap>) {
        match map {
            Some(map) => self.maps.insert(space, map),
            None => self.maps.remove(&space),
        };
        store.world.events.push(Topic::Objects, store.world.now, None, || EventKind::MapChanged {
            space,
            cell: None,
            blocked: false,
        });
        self.note_edit(space, MapEdit::Joined);
    }

    pub fn set_cell(&mut self, store: &mut Store, at: Position, blocked: bool) -> Result<()> {
        let cell @ [x, y] = cell_of(at);
        let map =
            self.maps.get_mut(&at.space).ok_or_else(|| Error::invalid("that space has no map"))?;
        if !map.contains(cell) {
            return Err(Error::invalid(format!(
                "{at} is outside the map of {} by {}",
                map.width(),
                map.height()
            )));
        }
        let beside: SmallVec<[Cell; 4]> = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
            .into_iter()
            .filter(|cell| map.is_floor(*cell))
            .collect();
        let apart = beside.iter().any(|other| !map.connected(beside[0], *other));
        if !map.set_cell(cell, blocked) {
            return Ok(());
        }
        let changed = EventKind::MapChanged { space: at.space, cell: Some(cell), blocked };
        store.world.events.push(Topic::Objects, store.world.now, None, || changed);
        self.note_edit(
            at.space,
            if blocked {
                MapEdit::Blocked
            } else if apart {
                MapEdit::Joined
            } else {
                MapEdit::Opened
            },
        );
        if !blocked {
            // What lay in the wall is now in reach.
            let mut near = Vec::new();
            self.idle.covering(centre_of(cell, at), 2 * UNIT as u32, |id, _| near.push(id));
            self.replan_all(store, near);
        }
        Ok(())
    }

    fn note_edit(&mut self, space: Space, edit: MapEdit) {
        if !self.all.is_empty() {
            let noted = self.edits.entry(space).or_insert(edit);
            *noted = edit.max(*noted);
        }
    }

    /// One pass over the robots for all the cells that changed since work last settled.
    pub(super) fn apply_edits(&mut self, store: &mut Store) {
        let edits = std::mem::take(&mut self.edits);
        let (all, mut upset) = (Vec::from_iter(self.all.handles()), Vec::new());
        for batch in all.chunks(BATCH) {
            self.warm_for_ways(store, batch.iter().copied());
            upset.extend(batch.iter().filter_map(|id| {
                let robot = &self.all[*id];
                let edit = edits.get(&robot.home.space)?;
                self.is_upset_by(store, *id, robot, *edit).then_some((robot.born, *id))
            }));
        }
        upset.sort_unstable();
        for batch in upset.chunks(BATCH) {
            self.warm_for_steps(store, batch.iter().map(|(_, id)| *id));
            for (_, id) in batch {
                self.halt(store, *id);
                self.replan(store, *id);
            }
        }
    }

    fn is_upset_by(&self, store: &Store, id: RobotId, robot: &RobotState, edit: MapEdit) -> bool {
        let at = robot.at(store);
        match (&robot.spec.navigation, &robot.task, robot.walk_under_way(store)) {
            (Navigation::Straight | Navigation::Host, ..)
            | (_, Task::Broken | Task::Carried(_) | Task::Charging, _) => false,
            (Navigation::Installed(_), _, walk) => walk.is_some() || !robot.is_working(),
            (_, Task::Parked, _) if edit == MapEdit::Joined => true,
            (_, Task::Errand(errand), _)
                if !self.reaches(store, id, at, store.position(errand.to)) =>
            {
                true
            }
            (_, Task::Shift(shift), _) if !self.reaches(store, id, at, shift.at) => true,
            (_, _, Some(walk)) => {
                let covered =
                    walk.covered_by(store.world.now, store.world.content.ticks_per_second);
                let cut = self.maps.get(&at.space).is_some_and(|map| is_cut(map, walk, covered));
                cut || (edit >= MapEdit::Opened
                    && is_roundabout(walk, covered, self.maps.contains_key(&at.space)))
            }
            (_, Task::Errand(_) | Task::Shift(_), None) => false,
            (_, _, None) => at != robot.home && edit >= MapEdit::Opened,
        }
    }
}

/// Whether a wall is on a leg that has not been left behind.
fn is_cut(map: &GridMap, walk: &Walk, covered: u64) -> bool {
    let cells = || walk.path().skip(walk.corners_passed(covered)).map(cell_of);
    cells().zip(cells().skip(1)).any(|(from, to)| !map.is_clear(from, to))
}

/// Whether the rest of the walk is longer than it would be with no walls at all.
fn is_roundabout(walk: &Walk, covered: u64, on_grid: bool) -> bool {
    let at = walk.at(covered);
    let [dx, dy] = [0, 1].map(|axis| {
        u64::from(at.xyz[axis].abs_diff(walk.to.xyz[axis])) * (Fixed::SCALE / UNIT as u64)
    });
    let shortest = dx.max(dy) + Fixed::from_millionths(414_214).of(dx.min(dy));
    let slack = Fixed::SCALE / 100;
    walk.length - covered > shortest + slack || (!on_grid && walk.via.is_some())
}
