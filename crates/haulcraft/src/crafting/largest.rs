//! The largest batch that would be accepted.
//!
//! Fitting is not monotone, but both of its sides are: a larger batch frees no less room, and
//! makes no less. So if a batch does not fit, no smaller one does unless it fits in the room that
//! the larger frees, and the search comes down from the top in leaps.

use super::plan::{Batch, Breach, Plan};
use crate::inventory::{Forecast, Leaving, Rule};
use crate::logistics::last_passing;

/// After this many leaps they are taken to be short, as when outputs weigh what inputs do.
const LEAPS: u32 = 32;
/// First-fit packing has no order to rely on, so up to this size every batch is tried.
const TRIED_SINGLY: u64 = 256;

impl Plan<'_> {
    /// 0 if no batch would be accepted.
    pub fn largest(&self) -> u64 {
        let mut units = last_passing(0, self.ceiling(), |units| self.stock(units).is_ok());
        if self.request.wait_for_room {
            return units;
        }
        let mut leaps = 0;
        while units > 0 {
            let Ok(batch) = self.stock(units) else {
                units -= 1;
                continue;
            };
            let leaving = self.leaving(&batch);
            let Some(breach) = self.breach(&leaving, &self.coming(&batch)) else { break };
            let uniform = self.scene.store.containers[breach.container].spec.is_uniform();
            if breach.rule == Rule::Slots && !uniform && units <= TRIED_SINGLY {
                units -= 1;
                continue;
            }
            let mut next = last_passing(0, units - 1, |smaller| {
                self.stock(smaller).is_ok_and(|smaller| self.obeys(&breach, &leaving, &smaller))
            });
            if !uniform && breach.rule == Rule::Slots {
                next = next.max(TRIED_SINGLY);
            }
            leaps += 1;
            if leaps > LEAPS {
                next = next.min(self.below_stretch(units, &leaving, &breach));
            }
            units = next;
        }
        units
    }

    /// Whether the batch's outputs keep the rule that `breach` broke, once `leaving` has left.
    fn obeys(&self, breach: &Breach, leaving: &[Leaving], batch: &Batch) -> bool {
        let coming = self.coming(batch);
        let forecast = Forecast { store: self.scene.store, leaving, coming: &coming };
        forecast.check(breach.container, breach.rule).is_ok()
    }

    /// While batches draw on the same stacks and empty the same ones, all that they take and make
    /// is linear in their size. Within that stretch, one rule can be bisected.
    fn below_stretch(&self, units: u64, leaving: &[Leaving], breach: &Breach) -> u64 {
        let shape = |leaving: &[Leaving]| {
            (leaving.len(), leaving.iter().filter(|leaving| leaving.empties()).count())
        };
        let before = last_passing(0, units - 1, |smaller| {
            self.stock(smaller).is_ok_and(|batch| shape(&self.leaving(&batch)) != shape(leaving))
        });
        let holds = |units| {
            self.stock(units).is_ok_and(|batch| self.obeys(breach, &self.leaving(&batch), &batch))
        };
        if before + 1 < units && holds(before + 1) {
            last_passing(before + 1, units - 1, holds)
        } else {
            before
        }
    }
}
