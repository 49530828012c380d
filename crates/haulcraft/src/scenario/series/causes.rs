//! Why robots brought the most starved benches nothing, when last asked.

use super::{Activity, Series};
use crate::base::{BenchId, Name, Order};
use crate::economy::Economy;
use crate::robots::Shortage;

/// Asking costs a look from every robot, so it is done for this many benches at most.
const ASKED: usize = 8;

impl Series {
    pub(super) fn note_causes(&mut self, economy: &Economy) {
        let shares = self.benches().map(|bench| (bench.share(Activity::Starved), bench.name()));
        let mut starved: Vec<_> = shares.filter(|(share, _)| *share > 0.0).collect();
        starved.order_by_key(|(share, _)| std::cmp::Reverse(share.to_bits()));
        let cause = |(_, name): (f64, &Name)| {
            let bench = economy.bench(economy.find::<BenchId>(name).ok()?).ok()?;
            Some((name.clone(), economy.why_wanting(bench.input()?).ok()?))
        };
        self.causes = starved.into_iter().take(ASKED).filter_map(cause).collect();
    }

    /// A sentence on what keeps an item from a bench, unless that is only that there is too little.
    pub(super) fn cause(&self, bench: &Name) -> Option<String> {
        let (_, cause) = self.causes.iter().find(|(name, _)| name == bench)?;
        let is_obstacle = matches!(
            cause,
            Shortage::NoRoom { .. }
                | Shortage::NoUnit { .. }
                | Shortage::NoPath { .. }
                | Shortage::TooFar { .. }
                | Shortage::NoRobot { .. }
                | Shortage::TooHeavy { .. }
        ) || matches!(cause, Shortage::OutOfRange { .. } if self.fleet().is_some())
            || matches!(cause, Shortage::Held { item, .. } if !self.benches().any(|other| other.makes(item)));
        is_obstacle.then(|| format!("Nothing reaches its input: {cause}."))
    }
}
