//! Values that change steadily, and so are sent only when their rate does.

use serde::{Deserialize, Serialize};

use crate::base::{Fixed, ObjectId, Ticks};
use crate::economy::Economy;
use crate::requests::Effort;

/// An amount of work that grows or shrinks at a steady rate: fuel, or progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gauge {
    /// In millionths of a tick, as the other two are.
    value: u64,
    per_tick: i64,
    full: u64,
}

impl Gauge {
    pub(super) fn of(economy: &Economy, id: ObjectId, open: bool) -> Option<Self> {
        let now = economy.now();
        if let Some(robot) = id.typed().and_then(|id| economy.robots.all.get(id)) {
            let full = robot.spec.tank?;
            return Some(Self { value: robot.fuel_at(now), per_tick: robot.fuel_rate(), full });
        }
        if let Some(job) = id.typed().and_then(|id| economy.crafting.jobs.get(id)) {
            if let Some(request) = id.typed().and_then(|id| economy.requests.all.get(&id)) {
                let Effort { done, planned, pace } = request.effort(economy.yard());
                let [value, full, pace] =
                    [done, planned, pace].map(|work| work.min(i64::MAX as u128) as u64);
                return (!job.has_ended()).then_some(Self { value, per_tick: pace as i64, full });
            }
            let value = job.work_at(now);
            let per_tick = job.work_at(now + 1).saturating_sub(value) as i64;
            return (!job.has_ended()).then_some(Self { value, per_tick, full: job.unit_work() });
        }
        let bench = economy.crafting.benches.get(id.typed()?)?;
        if !open || bench.fuel.is_none() {
            return None;
        }
        let [value, next] =
            [now, now + 1].map(|tick| bench.burn_at(tick).saturating_mul(Fixed::SCALE));
        Some(Self { value, per_tick: -((value - next) as i64), full: 0 })
    }

    /// As it will be after `ticks`, if nothing else happens.
    #[must_use]
    pub fn after(self, ticks: Ticks) -> Self {
        let change = self.per_tick.saturating_mul(ticks.try_into().unwrap_or(i64::MAX));
        Self { value: self.value.saturating_add_signed(change), ..self }
    }

    /// Its value, in ticks of work.
    pub fn ticks(self) -> f64 {
        self.value as f64 / Fixed::SCALE as f64
    }

    /// From 0 to 1: of a full tank, or of one unit's work. A bench's fire has no such measure.
    pub fn fraction(self) -> Option<f64> {
        (self.full > 0).then(|| (self.value as f64 / self.full as f64).min(1.0))
    }
}
