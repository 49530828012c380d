//! Where to draw all the robots of a space, in one pass.

use super::Robots;
use crate::base::{Position, RobotId, Space, Ticks, UNIT};
use crate::inventory::Store;
use crate::world::events::Walk;

/// The units in one stored step. Nothing here decides state, so a product can replace a division.
const STEP: f64 = 1.0 / UNIT as f64;

impl Robots {
    #[inline]
    pub fn positions<'a>(
        &'a self,
        store: &'a Store,
        space: Space,
        fraction: f64,
    ) -> impl Iterator<Item = (RobotId, [f32; 3])> {
        let (now, rate) = (store.world.now, store.world.content.ticks_per_second);
        let fraction = if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) };
        let tick_seconds = 1.0 / f64::from(rate);
        self.all.iter().filter_map(move |(id, robot)| {
            let (own_space, steps) = match robot.walk() {
                Some(walk) if walk.via.is_none() => {
                    (walk.from.space, along_straight(walk, now, fraction, tick_seconds))
                }
                Some(walk) => in_steps(walk.position(now, fraction, rate)),
                None => in_steps(self.position(store, id)),
            };
            (own_space == space).then(|| (id, steps.map(|steps| (steps * STEP) as f32)))
        })
    }
}

#[inline]
fn in_steps(at: Position) -> (Space, [f64; 3]) {
    (at.space, at.xyz.map(f64::from))
}

/// `Walk::position` for a walk with no corners, without its rounding.
#[inline]
fn along_straight(walk: &Walk, now: Ticks, fraction: f64, tick_seconds: f64) -> [f64; 3] {
    let seconds = (now.saturating_sub(walk.start) as f64 + fraction) * tick_seconds;
    let covered = walk.covered as f64 + seconds * walk.speed.millionths() as f64;
    let length = walk.length as f64;
    let part = if covered < length { covered / length } else { 1.0 };
    std::array::from_fn(|axis| {
        let (from, to) = (f64::from(walk.from.xyz[axis]), f64::from(walk.to.xyz[axis]));
        from + (to - from) * part
    })
}
