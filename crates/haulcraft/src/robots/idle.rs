//! Finds the parked robots whose circles cover a place.

use smallvec::SmallVec;

use super::{Motion, RobotState};
use crate::base::{Position, RobotId};
use crate::world::{Area, Entry, Located, Rank, SpatialIndex};

/// Packed, it fills the gap in an entry of the index.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(4))]
struct Parked {
    id: RobotId,
    radius: u32,
}

impl Located for Parked {
    /// Wider cells are fewer, and every robot may be in one.
    const CELL_BITS: u32 = 16;
}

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

/// The robot's work circle, in the space of `like`.
#[inline]
fn circle(entry: &Entry<Parked>, like: Position) -> Area {
    Area { centre: entry.position(like.space), radius: entry.value.radius }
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

    /// An area that holds the circle of every robot that covers `place`.
    pub fn reach(&self, place: Position) -> Area {
        let used = self
            .classes
            .iter()
            .filter(|class| !class.at_home.is_empty() || !class.astray.is_empty());
        let widest = used.map(|class| class.widest).max().unwrap_or(0);
        Area { centre: place, radius: widest.saturating_mul(2).saturating_add(1) }
    }

    /// Whether any robot's circle holds `place`.
    pub fn covers(&self, place: Position) -> bool {
        self.classes.iter().any(|class| {
            let area = Area { centre: place, radius: class.widest };
            let covers = |entry: &Entry<Parked>| circle(entry, place).contains(place).then_some(());
            [&class.at_home, &class.astray]
                .iter()
                .any(|index| index.nearest(area, place, covers).is_some())
        })
    }

    /// The robots that cover `place` and are not at home.
    pub fn astray_covering(&self, place: Position) -> Vec<RobotId> {
        let mut robots = Vec::new();
        for class in &self.classes {
            class.astray.each(Area { centre: place, radius: class.widest }, |entry| {
                robots.extend(circle(entry, place).contains(place).then_some(entry.value.id));
            });
        }
        robots
    }

    /// Visits each robot whose circle comes within `margin` of `place`, with that circle.
    pub fn covering(&self, place: Position, margin: u32, mut visit: impl FnMut(RobotId, Area)) {
        for class in &self.classes {
            for index in [&class.at_home, &class.astray] {
                index.each(
                    Area { centre: place, radius: class.widest.saturating_add(margin) },
                    |entry| {
                        let circle = circle(entry, place);
                        if circle.centre.within(circle.radius.saturating_add(margin), place) {
                            visit(entry.value.id, circle);
                        }
                    },
                );
            }
        }
    }

    /// Of the robots that cover both places and that `accept` makes something of, the nearest to
    /// `from`, and the oldest on a tie.
    pub fn nearest<R>(
        &self,
        from: Position,
        to: Position,
        locate: impl Fn(RobotId) -> Position,
        mut accept: impl FnMut(RobotId) -> Option<R>,
    ) -> Option<R> {
        let covers = |entry: &Entry<Parked>| {
            circle(entry, from).contains(from) && circle(entry, from).contains(to)
        };
        let (mut bound, mut best): (Rank, _) = ((0, u64::MAX, u64::MAX), None);
        let mut astray = SmallVec::<[_; 16]>::new();
        for class in &self.classes {
            let area = Area { centre: to, radius: class.widest };
            let covering = bound.min((0, u64::from(class.widest).pow(2), u64::MAX));
            let at_home = class.at_home.nearest_under(covering, area, from, |entry| {
                covers(entry).then(|| accept(entry.value.id))?
            });
            if let Some((rank, found)) = at_home {
                (bound, best) = (rank, Some(found));
            }
            class.astray.each(area, |entry| {
                if covers(entry)
                    && let rank = (0, from.squared(locate(entry.value.id)), entry.born)
                    && rank < bound
                {
                    astray.push((rank, entry.value.id));
                }
            });
        }
        astray.sort_unstable();
        let mut nearer = astray.into_iter().take_while(|(rank, _)| *rank < bound);
        nearer.find_map(|(_, robot)| accept(robot)).or(best)
    }
}
