//! Finds the parked robots whose circles cover a place.

use super::{Motion, RobotState};
use crate::base::{Position, RobotId};
use crate::world::{Area, Located, SpatialIndex};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Parked {
    id: RobotId,
    radius: u32,
}

impl Located for Parked {}

/// Robots of about one radius, by their homes, so that one with a huge circle does not widen the
/// search for all.
#[derive(Clone, Debug, Default)]
struct Class {
    bits: u32,
    widest: u32,
    /// These are just where the index has them, so it can find the nearest by itself.
    at_home: SpatialIndex<Parked>,
    astray: SpatialIndex<Parked>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct IdleIndex {
    classes: Vec<Class>,
    len: usize,
}

fn is_at_home(robot: &RobotState) -> bool {
    matches!(robot.motion, Motion::Standing(at) if at == robot.home)
}

impl IdleIndex {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn index_for(&mut self, robot: &RobotState) -> &mut SpatialIndex<Parked> {
        let bits = robot.spec.radius.leading_zeros();
        let found = self.classes.iter().position(|class| class.bits == bits).unwrap_or_else(|| {
            self.classes.push(Class { bits, ..Class::default() });
            self.classes.len() - 1
        });
        let class = &mut self.classes[found];
        class.widest = class.widest.max(robot.spec.radius);
        if is_at_home(robot) { &mut class.at_home } else { &mut class.astray }
    }

    pub fn insert(&mut self, id: RobotId, robot: &RobotState) {
        self.index_for(robot).insert(
            robot.home,
            robot.born,
            Parked { id, radius: robot.spec.radius },
        );
        self.len += 1;
    }

    pub fn remove(&mut self, robot: &RobotState) {
        self.len -= usize::from(self.index_for(robot).remove(robot.home, robot.born).is_some());
    }

    pub fn contains(&self, id: RobotId, robot: &RobotState) -> bool {
        let indexes = self
            .classes
            .iter()
            .map(|class| if is_at_home(robot) { &class.at_home } else { &class.astray });
        indexes
            .filter_map(|index| index.get(robot.home, robot.born))
            .eq([Parked { id, radius: robot.spec.radius }])
    }

    /// No parked robot's radius is larger.
    pub fn widest(&self) -> u32 {
        let used = self
            .classes
            .iter()
            .filter(|class| !class.at_home.is_empty() || !class.astray.is_empty());
        used.map(|class| class.widest).max().unwrap_or(0)
    }

    /// Visits each robot whose circle comes within `margin` of `place`, with that circle.
    pub fn covering(&self, place: Position, margin: u32, mut visit: impl FnMut(RobotId, Area)) {
        for class in &self.classes {
            for index in [&class.at_home, &class.astray] {
                index.each(
                    Area { centre: place, radius: class.widest.saturating_add(margin) },
                    |entry| {
                        let circle = Area {
                            centre: entry.position(place.space),
                            radius: entry.value.radius,
                        };
                        if circle.centre.within(circle.radius.saturating_add(margin), place) {
                            visit(entry.value.id, circle);
                        }
                    },
                );
            }
        }
    }

    /// Of the robots that cover `place` and that `accept` makes something of, the nearest to
    /// `from`, and the oldest on a tie.
    pub fn nearest<R>(
        &self,
        place: Position,
        from: Position,
        locate: impl Fn(RobotId) -> Position,
        mut accept: impl FnMut(RobotId) -> Option<R>,
    ) -> Option<R> {
        let mut best: Option<((u64, u64), R)> = None;
        for class in &self.classes {
            let area = Area { centre: place, radius: class.widest };
            let beats = |best: &Option<((u64, u64), R)>, rank| {
                best.as_ref().is_none_or(|(other, _)| rank < *other)
            };
            let at_home = class.at_home.nearest(area, from, |entry| {
                let home = entry.position(place.space);
                let contends = home.within(entry.value.radius, place)
                    && beats(&best, (from.squared(home), entry.born));
                contends.then(|| accept(entry.value.id)).flatten()
            });
            best = at_home.map(|((_, distance, born), found)| ((distance, born), found)).or(best);
            class.astray.each(area, |entry| {
                if entry.position(place.space).within(entry.value.radius, place)
                    && let rank = (from.squared(locate(entry.value.id)), entry.born)
                    && beats(&best, rank)
                    && let Some(found) = accept(entry.value.id)
                {
                    best = Some((rank, found));
                }
            });
        }
        best.map(|(_, found)| found)
    }
}
