//! One scenario on many seeds.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use haulcraft::scenario::{Options, Run, Scenario, StartError};
use haulcraft::{Content, Name};
use serde_json::{Value, json};

use super::tables::short;
use crate::table::Table;
use crate::terminal::counted;

/// How many of the seeds that failed are named in text.
const NAMED: usize = 10;

/// How the runs ended. It holds only whole numbers, so the order of the runs leaves no trace.
#[derive(Default)]
pub struct Spread {
    first: u64,
    runs: u64,
    failed: Vec<u64>,
    /// For each item that has existed in any run, how many runs ended with each total above 0.
    totals: BTreeMap<Name, BTreeMap<u64, u64>>,
}

/// One item's totals over all the runs.
struct Totals(BTreeMap<u64, u64>);

impl Spread {
    /// Plays the whole script on each of `runs` seeds from `first` up.
    pub fn of(
        scenario: &Scenario,
        options: &Options,
        (first, runs): (u64, u64),
        threads: usize,
    ) -> Result<Self, StartError> {
        let next = AtomicU64::new(0);
        let work = || -> Result<Self, StartError> {
            let mut part = Self::default();
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < runs
            {
                let seed = first.wrapping_add(index);
                // A run that stopped at an unlucky `expect` would bend the spread.
                let options = options.clone().seed(seed).topics([]).keep_going(true);
                let mut run = scenario.start(options)?;
                run.finish(|_, _| {});
                part.note(seed, &run);
            }
            Ok(part)
        };
        let mut whole = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn =
                |_| thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work).ok();
            let others = Vec::from_iter((1..runs.min(threads as u64)).map_while(spawn));
            let mut whole = work()?;
            for other in others {
                whole.merge(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok::<_, StartError>(whole)
        })?;
        whole.failed.sort_unstable();
        Ok(Self { first, runs, ..whole })
    }

    fn note(&mut self, seed: u64, run: &Run) {
        self.failed.extend((!run.is_ok()).then_some(seed));
        let ledger = run.economy().ledger();
        for item in run.economy().content().items() {
            if haulcraft::Reason::ALL.iter().any(|why| ledger.entered(item.id(), *why) > 0) {
                let totals = self.totals.entry(item.name().clone()).or_default();
                if let total @ 1.. = ledger.total(item.id()) {
                    *totals.entry(total).or_default() += 1;
                }
            }
        }
    }

    fn merge(&mut self, other: Self) {
        self.failed.extend(other.failed);
        for (item, theirs) in other.totals {
            let ours = self.totals.entry(item).or_default();
            theirs.into_iter().for_each(|(total, runs)| *ours.entry(total).or_default() += runs);
        }
    }

    pub fn is_ok(&self) -> bool {
        self.failed.is_empty()
    }

    fn items(&self) -> impl ExactSizeIterator<Item = (&Name, Totals)> {
        self.totals.iter().map(|(item, totals)| {
            let without = self.runs - totals.values().sum::<u64>();
            let zero = (without > 0).then_some((0, without));
            (item, Totals(totals.clone().into_iter().chain(zero).collect()))
        })
    }

    pub fn verdict(&self) -> String {
        let seeds = format!("{} from {}", counted(self.runs as usize, "seed"), self.first);
        let named = Vec::from_iter(self.failed.iter().take(NAMED).map(u64::to_string)).join(", ");
        match self.failed.len() {
            0 => format!("ok: {seeds}"),
            count @ ..=NAMED => format!("FAILED on {count} of {seeds}: {named}"),
            count => format!("FAILED on {count} of {seeds}: {named} and more"),
        }
    }

    /// Items that vary come first.
    pub fn table(&self, content: &Content) -> Table {
        let mut items = Vec::from_iter(self.items());
        items.sort_by_key(|(_, totals)| totals.0.len() == 1);
        let heading = ["ITEM", "MEAN", "SD", "MIN", "5%", "MEDIAN", "95%", "MAX", "RUNS WITH ANY"];
        Table::new(heading, items, |(item, totals)| {
            let [min, low, median, high, max] = totals.percentiles().map(|it| it.to_string());
            let [mean, sd] = [totals.mean(), totals.deviation()].map(fine);
            let any = format!("{}%", short(100.0 * totals.share_with_any()));
            [content.title_of(item).into(), mean, sd, min, low, median, high, max, any]
        })
    }

    pub fn json(&self) -> Value {
        let items = self.items().map(|(item, totals)| {
            let [min, p5, median, p95, max] = totals.percentiles();
            let fields = json!({
                "mean": totals.mean(), "sd": totals.deviation(), "any": totals.share_with_any(),
                "min": min, "p5": p5, "median": median, "p95": p95, "max": max,
                "histogram": Vec::from_iter(&totals.0),
            });
            (item.to_string(), fields)
        });
        json!({
            "ok": self.is_ok(),
            "seeds": self.runs,
            "first_seed": self.first,
            "failed_seeds": self.failed,
            "items": Value::from_iter(items),
        })
    }
}

/// With decimals enough for a rare drop.
fn fine(number: f64) -> String {
    if number < 1.0 { ((number * 1e5).round() / 1e5).to_string() } else { short(number) }
}

impl Totals {
    fn runs(&self) -> u64 {
        self.0.values().sum()
    }

    fn sum_of(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().map(|(total, runs)| term(*total as f64) * *runs as f64).sum()
    }

    fn mean(&self) -> f64 {
        self.sum_of(|total| total) / self.runs() as f64
    }

    /// The sample standard deviation.
    fn deviation(&self) -> f64 {
        let mean = self.mean();
        (self.sum_of(|total| (total - mean) * (total - mean)) / (self.runs() - 1).max(1) as f64)
            .sqrt()
    }

    fn share_with_any(&self) -> f64 {
        self.sum_of(|total| total.min(1.0)) / self.runs() as f64
    }

    /// The least, the 5th, 50th and 95th percentiles by nearest rank, and the most.
    fn percentiles(&self) -> [u64; 5] {
        [0, 5, 50, 95, 100].map(|percent| {
            let (rank, mut seen) = ((self.runs() * percent).div_ceil(100), 0);
            let reached = self.0.iter().find(|(_, runs)| {
                seen += **runs;
                seen >= rank
            });
            reached.map_or(0, |(total, _)| *total)
        })
    }
}
