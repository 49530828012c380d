//! Where to draw all the robots of a space, in one pass.
//!
//! Going through the robots' own records would be bound by memory. So the first pass makes a list of
//! small ones, which is kept up to date from then on. A game that draws nothing has no such list.

use std::sync::OnceLock;

use super::{Motion, RobotState, Robots, Task};
use crate::base::{Handle, Position, RobotId, Space, Ticks, UNIT};
use crate::inventory::Store;

/// The units in one stored step. Nothing here decides state, so a product can replace a division.
const STEP: f64 = 1.0 / UNIT as f64;

/// A robot that stands, or walks in a straight line.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    space: Space,
    from: [i32; 3],
    to: [i32; 3],
    start: Ticks,
    /// The part of the way that was behind it at `start`, and the part that a second adds.
    part: f32,
    pace: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Figure {
    Nobody,
    OnLine(RobotId, Line),
    /// It is carried, or its way has corners.
    Other(RobotId),
}

/// By the index of a robot's handle.
#[derive(Default)]
pub(super) struct Figures(OnceLock<Vec<Figure>>);

/// A snapshot is seldom drawn, so it begins without the list.
impl Clone for Figures {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Figure {
    fn of(id: RobotId, robot: &RobotState) -> Self {
        let (from, to, start, part, pace) = match &robot.motion {
            Motion::Standing(_) if matches!(robot.task, Task::Carried(_)) => {
                return Self::Other(id);
            }
            Motion::Standing(at) => (*at, *at, 0, 0.0, 0.0),
            Motion::Walking(walk) if walk.via.is_some() => return Self::Other(id),
            Motion::Walking(walk) => {
                let share = |length: u64| (length as f64 / walk.length.max(1) as f64) as f32;
                (walk.from, walk.to, walk.start, share(walk.covered), share(walk.speed.magnitude()))
            }
        };
        Self::OnLine(id, Line { space: from.space, from: from.xyz, to: to.xyz, start, part, pace })
    }
}

fn set(figures: &mut Vec<Figure>, id: RobotId, figure: Figure) {
    if figures.len() <= id.index() {
        figures.resize(id.index() + 1, Figure::Nobody);
    }
    figures[id.index()] = figure;
}

impl Robots {
    #[inline]
    pub fn positions<'a>(
        &'a self,
        store: &'a Store,
        space: Space,
        fraction: f64,
    ) -> impl Iterator<Item = (RobotId, [f32; 3])> {
        let fraction = if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) };
        let tick_seconds = 1.0 / f64::from(store.world.content.ticks_per_second);
        let now = store.world.now;
        self.figures.0.get_or_init(|| self.list_figures()).iter().filter_map(move |figure| {
            let (id, own_space, steps) = match figure {
                Figure::Nobody => return None,
                Figure::OnLine(id, line) => {
                    let seconds = (now.saturating_sub(line.start) as f64 + fraction) * tick_seconds;
                    (*id, line.space, line.after(seconds))
                }
                Figure::Other(id) => {
                    let at = self.drawn_at(store, *id, fraction);
                    (*id, at.space, at.xyz.map(f64::from))
                }
            };
            let unit = |axis: usize| (steps[axis] * STEP) as f32;
            (own_space == space).then(|| (id, [unit(0), unit(1), unit(2)]))
        })
    }

    fn drawn_at(&self, store: &Store, id: RobotId, fraction: f64) -> Position {
        match self.all[id].walk() {
            Some(walk) => {
                walk.position(store.world.now, fraction, store.world.content.ticks_per_second)
            }
            None => self.position(store, id),
        }
    }

    fn list_figures(&self) -> Vec<Figure> {
        let mut figures = Vec::with_capacity(self.all.len());
        for (id, robot) in self.all.iter() {
            set(&mut figures, id, Figure::of(id, robot));
        }
        figures
    }

    /// After a robot has come or gone, has been lifted or set down, or has a new motion.
    #[inline]
    pub(super) fn redraw(&mut self, id: RobotId) {
        if let Some(figures) = self.figures.0.get_mut() {
            set(
                figures,
                id,
                self.all.get(id).map_or(Figure::Nobody, |robot| Figure::of(id, robot)),
            );
        }
    }

    pub(super) fn figures_are_true(&self) -> bool {
        self.figures.0.get().is_none_or(|figures| {
            let drawn = figures.iter().filter(|figure| **figure != Figure::Nobody);
            drawn.copied().eq(self.all.iter().map(|(id, robot)| Figure::of(id, robot)))
        })
    }
}

impl Line {
    /// `Walk::position` in stored steps, without its rounding.
    #[inline]
    fn after(&self, seconds: f64) -> [f64; 3] {
        let part = f64::from(self.part) + seconds * f64::from(self.pace);
        let part = if part < 1.0 { part } else { 1.0 };
        let along = |axis: usize| {
            let (from, to) = (f64::from(self.from[axis]), f64::from(self.to[axis]));
            from + (to - from) * part
        };
        [along(0), along(1), along(2)]
    }
}
