use std::time::Duration;

use super::Fixed;

/// A number of ticks, or a moment counted in ticks from the start.
pub type Ticks = u64;

/// Rounds to the nearest tick.
pub(crate) fn ticks_from_seconds(seconds: Fixed, ticks_per_second: u32) -> Ticks {
    (seconds.magnitude() * u64::from(ticks_per_second) + Fixed::SCALE / 2) / Fixed::SCALE
}

/// Turns frame time into whole ticks and keeps the remainder, so that no frame rate drifts.
#[derive(Clone, Debug)]
pub struct Clock {
    ticks_per_second: u32,
    /// Billionths of a tick.
    remainder: u128,
    cap: Option<Duration>,
}

const BILLION: u128 = 1_000_000_000;

impl Clock {
    /// A clock for content that runs at this rate.
    pub fn new(ticks_per_second: u32) -> Self {
        Self { ticks_per_second, remainder: 0, cap: None }
    }

    /// Counts no more than `cap` of any one gap: the limit on offline progress.
    #[must_use]
    pub fn capped_at(mut self, cap: Duration) -> Self {
        self.cap = Some(cap);
        self
    }

    /// The ticks to advance by after `elapsed`.
    pub fn ticks(&mut self, elapsed: Duration) -> Ticks {
        let elapsed = self.cap.map_or(elapsed, |cap| elapsed.min(cap));
        let total = self.remainder + elapsed.as_nanos() * u128::from(self.ticks_per_second);
        self.remainder = total % BILLION;
        Ticks::try_from(total / BILLION).unwrap_or(Ticks::MAX)
    }

    /// How far the frame is into the next tick, from 0 to 1, for drawing between ticks.
    pub fn fraction(&self) -> f64 {
        self.remainder as f64 / BILLION as f64
    }
}
