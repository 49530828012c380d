//! Finds the parked robots whose circles cover a place.

use super::{Motion, RobotState};
use crate::base::{Position, RobotId, Ticks};
use crate::world::{Area, Entry, Located, Rank, SpatialIndex};

/// Packed, it fills the gap in an entry of the index.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
struct Parked<W: Copy = ()> {
    id: RobotId,
    radius: u32,
    way: W,
}

/// Roughly where a robot is on its way home, which is quick to work out. It only rules robots out,
/// so its floats decide nothing.
#[derive(Clone, Copy, Debug)]
struct Way {
    end: [i32; 2],
    /// In stored steps a tick, until the tick whose low bits are `arrival`.
    velocity: [f32; 2],
    arrival: u32,
    /// It is never further than this from where those put it.
    slack: f32,
}

/// Far more than the relative error of a few `f32` operations.
const ROUNDING: f32 = 1e-5;

impl Way {
    fn of(motion: &Motion, ticks_per_second: u32) -> Self {
        let walk = match motion {
            Motion::Standing(at) => return Self::around(&mut std::iter::once(*at)),
            Motion::Walking(walk) => walk,
        };
        match walk.arrival(ticks_per_second) {
            Some(arrival) if walk.via.is_none() && arrival - walk.start < 1 << 30 => {
                let pace = walk.speed.magnitude() as f32 / ticks_per_second as f32;
                let part = pace / walk.length.max(1) as f32;
                let [x, y] = [0, 1].map(|axis| (walk.to.xyz[axis] - walk.from.xyz[axis]) as f32);
                // It arrives at some moment of its last tick.
                let slack = (x.abs() + y.abs()) * (part + ROUNDING) * (1.0 + ROUNDING) + 2.0;
                let end = [walk.to.xyz[0], walk.to.xyz[1]];
                Self { end, velocity: [x * part, y * part], arrival: arrival as u32, slack }
            }
            _ => Self::around(&mut walk.path()),
        }
    }

    /// Anywhere in the rectangle that holds some places.
    fn around(places: &mut dyn Iterator<Item = Position>) -> Self {
        let (mut low, mut high) = ([i32::MAX; 2], [i32::MIN; 2]);
        for at in places {
            low = [0, 1].map(|axis| low[axis].min(at.xyz[axis]));
            high = [0, 1].map(|axis| high[axis].max(at.xyz[axis]));
        }
        let [x, y] = [0, 1].map(|axis| (high[axis] - low[axis]) as f32 / 2.0);
        let end = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        let slack = (x * x + y * y).sqrt() * (1.0 + ROUNDING) + 2.0;
        Self { end, velocity: [0.0; 2], arrival: 0, slack }
    }

    /// False only if the robot is further than `distance` from a place.
    #[inline]
    fn may_be_within(self, distance: f32, of: Position, now: Ticks) -> bool {
        let ticks = (self.arrival.wrapping_sub(now as u32) as i32).max(0) as f32;
        let gap =
            |axis: usize| (self.end[axis] - of.xyz[axis]) as f32 - self.velocity[axis] * ticks;
        gap(0) * gap(0) + gap(1) * gap(1) <= (distance + self.slack) * (distance + self.slack)
    }
}

impl Located for Parked {
    /// Wider cells are fewer, and every robot may be in one.
    const CELL_BITS: u32 = 16;
}

impl Located for Parked<Way> {
    const CELL_BITS: u32 = 16;
    /// Their homes say little of where they are, so a search reads them all, and is quickest in
    /// long lists.
    const CROWDED: usize = 256;
}

/// Robots of about one radius, by their homes, so that one with a huge circle does not widen the
/// search for all.
#[derive(Clone, Debug, Default)]
struct Class {
    bits: u32,
    widest: u32,
    /// These are just where the index has them, so it can find the nearest by itself.
    at_home: SpatialIndex<Parked>,
    astray: SpatialIndex<Parked<Way>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct IdleIndex {
    classes: Vec<Class>,
    len: usize,
}

/// The robot's work circle, in the space of `like`.
#[inline]
fn circle<W: Copy>(entry: &Entry<Parked<W>>, like: Position) -> Area {
    Area { centre: entry.position(like.space), radius: entry.value.radius }
}

#[inline]
fn covers<W: Copy>(entry: &Entry<Parked<W>>, places: [Position; 2]) -> bool {
    places.into_iter().all(|place| circle(entry, place).contains(place))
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

    fn class_for(&mut self, robot: &RobotState) -> &mut Class {
        let bits = robot.spec.radius.leading_zeros();
        let found = self.classes.iter().position(|class| class.bits == bits).unwrap_or_else(|| {
            self.classes.push(Class { bits, ..Class::default() });
            self.classes.len() - 1
        });
        let class = &mut self.classes[found];
        class.widest = class.widest.max(robot.spec.radius);
        class
    }

    pub fn insert(&mut self, id: RobotId, robot: &RobotState, ticks_per_second: u32) {
        let (class, radius) = (self.class_for(robot), robot.spec.radius);
        if is_at_home(robot) {
            class.at_home.insert(robot.home, robot.born, Parked { id, radius, way: () });
        } else {
            let way = Way::of(&robot.motion, ticks_per_second);
            class.astray.insert(robot.home, robot.born, Parked { id, radius, way });
        }
        self.len += 1;
    }

    pub fn remove(&mut self, robot: &RobotState) {
        let class = self.class_for(robot);
        let was_there = match is_at_home(robot) {
            true => class.at_home.remove(robot.home, robot.born).is_some(),
            false => class.astray.remove(robot.home, robot.born).is_some(),
        };
        self.len -= usize::from(was_there);
    }

    pub fn contains(&self, id: RobotId, robot: &RobotState) -> bool {
        let entries = self.classes.iter().filter_map(|class| match is_at_home(robot) {
            true => class.at_home.get(robot.home, robot.born).map(|own| (own.id, own.radius)),
            false => class.astray.get(robot.home, robot.born).map(|own| (own.id, own.radius)),
        });
        entries.eq([(id, robot.spec.radius)])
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
            class.at_home.any(area, |entry| circle(entry, place).contains(place))
                || class.astray.any(area, |entry| circle(entry, place).contains(place))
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
        let mut offer = |id, circle: Area| {
            if circle.centre.within(circle.radius.saturating_add(margin), place) {
                visit(id, circle);
            }
        };
        for class in &self.classes {
            let area = Area { centre: place, radius: class.widest.saturating_add(margin) };
            class.at_home.each(area, |entry| offer(entry.value.id, circle(entry, place)));
            class.astray.each(area, |entry| offer(entry.value.id, circle(entry, place)));
        }
    }

    /// Of the robots that cover both places and that `accept` makes something of, the nearest to
    /// `from`, and the oldest on a tie.
    pub fn nearest<R>(
        &self,
        now: Ticks,
        from: Position,
        to: Position,
        locate: impl Fn(RobotId) -> Position,
        mut accept: impl FnMut(RobotId) -> Option<R>,
    ) -> Option<R> {
        let (mut bound, mut best): (Rank, _) = ((0, u64::MAX, u64::MAX), None);
        for class in &self.classes {
            let area = Area { centre: to, radius: class.widest };
            let covering = bound.min((0, u64::from(class.widest).pow(2), u64::MAX));
            let at_home = class.at_home.nearest_under(covering, area, from, |entry| {
                covers(entry, [from, to]).then(|| accept(entry.value.id))?
            });
            if let Some((rank, found)) = at_home {
                (bound, best) = (rank, Some(found));
            }
        }
        // The nearest of those on their way home mostly will do. Only if not are all lined up.
        let mut first = None;
        self.each_astray(now, [from, to], bound, &locate, |rank, robot| {
            first = Some(robot);
            rank
        });
        let Some(first) = first else { return best };
        accept(first).or_else(|| {
            let mut others = Vec::new();
            self.each_astray(now, [from, to], bound, &locate, |rank, robot| {
                others.push((rank, robot));
                bound
            });
            others.sort_unstable();
            others.into_iter().skip(1).find_map(|(_, robot)| accept(robot)).or(best)
        })
    }

    /// Offers the robots that are not at home, cover both places and rank under a bound, as seen from
    /// the first place. `offer` answers with the next bound.
    fn each_astray(
        &self,
        now: Ticks,
        places @ [from, to]: [Position; 2],
        mut bound: Rank,
        locate: impl Fn(RobotId) -> Position,
        mut offer: impl FnMut(Rank, RobotId) -> Rank,
    ) {
        let root = |squared: u64| (squared as f32).sqrt() * (1.0 + ROUNDING);
        let mut distance = root(bound.1);
        for class in &self.classes {
            class.astray.each_roughly(Area { centre: to, radius: class.widest }, &mut |entries| {
                for entry in entries {
                    // Working out where a robot is costs far more than ruling it out by its way.
                    let is_near = { entry.value.way }.may_be_within(distance, from, now);
                    debug_assert!(is_near || from.squared(locate(entry.value.id)) > bound.1);
                    if is_near
                        && covers(entry, places)
                        && let rank = (0, from.squared(locate(entry.value.id)), entry.born)
                        && rank < bound
                    {
                        bound = offer(rank, entry.value.id);
                        distance = root(bound.1);
                    }
                }
            });
        }
    }
}
