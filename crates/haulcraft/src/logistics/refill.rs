//! `refill_below`: when a want that is short begins to be topped up.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Logistics;
use super::demand::lacking;
use super::matching::overlap;
use super::post::unlist;
use crate::base::{BenchId, ContainerId, Fixed};
use crate::content::Selection;
use crate::inventory::Store;

/// The lines of one unit of each of a bench's orders.
type Units = Vec<Arc<[Selection]>>;

/// The orders that take from a container with a `refill_below`, which must never wait for it.
#[derive(Clone, Default)]
pub(super) struct Refills {
    units: FxHashMap<BenchId, (ContainerId, Units)>,
    benches: FxHashMap<ContainerId, SmallVec<[BenchId; 1]>>,
}

impl Logistics {
    /// Says what a bench's orders take, if its input has a `refill_below`.
    pub fn set_units(&mut self, store: &Store, bench: BenchId, new: Option<(ContainerId, Units)>) {
        if self.refills.units.get(&bench) == new.as_ref() {
            return;
        }
        if let Some((old, _)) = self.refills.units.remove(&bench) {
            unlist(&mut self.refills.benches, old, bench);
        }
        if let Some((id, units)) = new {
            self.refills.units.insert(bench, (id, units));
            self.refills.benches.entry(id).or_default().push(bench);
            self.review_container(store, id);
            self.news.push(id);
        }
    }

    /// Whether a line that is so many `short` in a container has to be topped up now.
    pub(super) fn is_low(
        &self,
        store: &Store,
        id: ContainerId,
        line: &Selection,
        short: u64,
    ) -> bool {
        let Some(fraction) = store.containers[id].spec.refill_below else { return short > 0 };
        let held = u128::from(line.count - short);
        let mark = u128::from(line.count) * u128::from(fraction.magnitude());
        short > 0
            && (held == 0
                || held * u128::from(Fixed::SCALE) < mark
                || self.holds_up_a_unit(store, id, line))
    }

    fn holds_up_a_unit(&self, store: &Store, id: ContainerId, line: &Selection) -> bool {
        let benches = self.refills.benches.get(&id).into_iter().flatten();
        benches.flat_map(|bench| &self.refills.units[bench].1).any(|unit| {
            let whole = overlap(unit);
            let short = lacking(store, id, unit, whole, self.incoming(id));
            // Where lines share items, any of them may be the one that more would help.
            let all_lack = whole && short.iter().any(|short| *short > 0);
            unit.iter().zip(short).any(|(own, short)| {
                (short > 0 || all_lack) && own.items().iter().any(|item| line.includes(*item))
            })
        })
    }
}
