//! The words and values that events share with the parts that raise them.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{Fixed, Position, Ticks, UNIT, nearest_step};

/// Shows an enum as the word that it serialises to.
macro_rules! shown_as_serialised {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(serde_json::to_value(self).map_err(|_| fmt::Error)?.as_str().unwrap_or_default())
            }
        }
    )*};
}

shown_as_serialised!(Reason, JobState, RobotStatus);

described! {
    /// Why items entered or left the economy.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Reason {
        /// The host, a pickup or an effect added them.
        Added,
        /// The host removed them.
        Removed,
        /// A recipe made them.
        Crafted,
        /// A recipe, a fire, a repair or a use spent them.
        Consumed,
        /// They perished, or are what perished items became.
        Spoiled,
        /// Their durability ran out.
        WornOut,
        /// They expired on the ground, or were a robot that was destroyed.
        Destroyed,
        /// They left in an export.
        Exported,
        /// They came in an import.
        Imported,
    }
}

impl Reason {
    /// Every reason.
    pub const ALL: &[Self] = &[
        Self::Added,
        Self::Removed,
        Self::Crafted,
        Self::Consumed,
        Self::Spoiled,
        Self::WornOut,
        Self::Destroyed,
        Self::Exported,
        Self::Imported,
    ];
}

described! {
    /// Where a crafting job is in its life.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum JobState {
        /// Waiting under a cap.
        Queued,
        /// Making progress.
        Running,
        /// Held by the host, with its progress kept.
        Paused,
        /// Waiting for room, a route, fuel, power or a worker.
        Blocked,
        /// Every unit was delivered.
        Completed,
        /// Ended by the host, or with its bench or crafter.
        Cancelled,
        /// Ended for want of room, or because its inputs spoiled.
        Failed,
    }
}

impl JobState {
    /// Whether it is completed, cancelled or failed.
    #[inline]
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Completed | Self::Cancelled | Self::Failed)
    }
}

described! {
    /// What a robot is doing.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum RobotStatus {
        /// Nothing, or walking home.
        Idle,
        /// An errand.
        Working,
        /// Gaining fuel at home.
        Charging,
        /// Out of fuel until it is repaired.
        Broken,
        /// Lifted.
        Carried,
    }
}

/// One walk at one speed: all that it takes to know where a robot is at any moment.
///
/// Lengths are in millionths of a unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk {
    pub(crate) from: Position,
    pub(crate) to: Position,
    /// The corners in between, each with the length of the way up to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) via: Option<Arc<Vec<(Position, u64)>>>,
    pub(crate) length: u64,
    /// How much of the way was behind it at `start`.
    pub(crate) covered: u64,
    pub(crate) start: Ticks,
    /// Units a second; 0 while the host does the walking.
    pub(crate) speed: Fixed,
}

/// The straight-line distance in millionths of a unit. IEEE square roots are exact to the last
/// bit, so this is the same on every platform.
#[inline]
fn span(from: Position, to: Position) -> u64 {
    ((from.squared(to) as f64).sqrt() * (Fixed::SCALE as f64 / f64::from(UNIT))) as u64
}

impl Walk {
    #[inline]
    pub(crate) fn new(
        from: Position,
        corners: &[Position],
        to: Position,
        start: Ticks,
        speed: Fixed,
    ) -> Self {
        let (mut last, mut length) = (from, 0);
        let mut step = |next: Position| {
            length += span(std::mem::replace(&mut last, next), next);
            (next, length)
        };
        let via =
            (!corners.is_empty()).then(|| Arc::new(corners.iter().map(|at| step(*at)).collect()));
        Self { from, to, via, length: step(to).1, covered: 0, start, speed }
    }

    /// Its start, each corner and its goal.
    pub fn path(&self) -> impl Iterator<Item = Position> {
        let corners = self.corners().iter().map(|(at, _)| *at);
        std::iter::once(self.from).chain(corners).chain([self.to])
    }

    /// Where it leads.
    pub fn goal(&self) -> Position {
        self.to
    }

    /// The length of its whole path.
    pub fn length(&self) -> f64 {
        self.length as f64 / Fixed::SCALE as f64
    }

    /// Whether the host's own navigation must do the walking, and report back.
    #[inline]
    pub fn is_host_driven(&self) -> bool {
        self.speed == Fixed::ZERO
    }

    /// The tick on which it arrives, unless the host decides that.
    #[inline]
    pub fn arrival(&self, ticks_per_second: u32) -> Option<Ticks> {
        let left = self.length.saturating_sub(self.covered).saturating_mul(ticks_per_second.into());
        (!self.is_host_driven())
            .then(|| self.start.saturating_add(left.div_ceil(self.speed.magnitude())))
    }

    /// Where the walker is `fraction` of a tick after `tick`.
    #[inline]
    pub fn position(&self, tick: Ticks, fraction: f64, ticks_per_second: u32) -> Position {
        let ahead =
            fraction.clamp(0.0, 1.0) * self.speed.magnitude() as f64 / f64::from(ticks_per_second);
        self.at(self.covered_by(tick, ticks_per_second).saturating_add(ahead as u64))
    }

    #[inline]
    pub(crate) fn covered_by(&self, tick: Ticks, ticks_per_second: u32) -> u64 {
        let walked = tick.saturating_sub(self.start).saturating_mul(self.speed.magnitude());
        self.covered.saturating_add(walked / u64::from(ticks_per_second.max(1))).min(self.length)
    }

    #[inline]
    fn corners(&self) -> &[(Position, u64)] {
        self.via.as_deref().map_or(&[], Vec::as_slice)
    }

    /// How many corners are behind a walker that has covered so much.
    #[inline]
    pub(crate) fn corners_passed(&self, covered: u64) -> usize {
        self.corners().partition_point(|(_, length)| *length <= covered)
    }

    /// The point after so much of the way.
    #[inline]
    pub(crate) fn at(&self, covered: u64) -> Position {
        if covered >= self.length {
            return self.to;
        }
        let (corners, passed) = (self.corners(), self.corners_passed(covered));
        let (from, begin) = passed.checked_sub(1).map_or((self.from, 0), |last| corners[last]);
        let (to, end) = corners.get(passed).copied().unwrap_or((self.to, self.length));
        // One correctly rounded division and product: exact enough, and equal everywhere.
        let part = covered.saturating_sub(begin) as f64 / end.saturating_sub(begin).max(1) as f64;
        let along = |axis: usize| {
            let (from, to) = (f64::from(from.xyz[axis]), f64::from(to.xyz[axis]));
            nearest_step(from + (to - from) * part.min(1.0))
        };
        Position { space: from.space, xyz: [along(0), along(1), along(2)] }
    }
}
