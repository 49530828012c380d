//! Stock, throughput and the use of benches and robots over time.

mod activity;
mod bottleneck;
mod causes;
mod json;
mod stock;
mod trace;
mod usage;

use std::collections::BTreeMap;

pub use self::activity::Activity;
pub use self::bottleneck::Bottleneck;
pub use self::stock::Stock;
pub use self::usage::Usage;
use super::{Run, StepResult};
use crate::base::{Name, Ticks, limits};
use crate::content::Content;
use crate::economy::Economy;
use crate::robots::Shortage;
use crate::world::events::Event;

/// Benches and robots are looked at about once a second, but between two points no fewer times than
/// the first of these, and no more than the second.
const LOOKS: [Ticks; 2] = [8, 128];
/// In a large world the looks between two points are cut to about this many at single benches.
const WORK: Ticks = 2048;
/// How many robots cost as much to look at as one bench.
const ROBOTS_A_BENCH: u64 = 16;

/// Stock, throughput and the use of benches and robots over time, for charts.
///
/// It only reads the economy. Whenever it would pass 241 points it drops
/// every other point, so its size does not grow with the run. Counts are exact at each point.
/// Shares of time are estimates, from looks at uneven intervals.
///
/// It serialises as `seconds`, `items`, `benches`, `robots`, `fleet`, `deliveries_per_minute`,
/// `bottleneck` and `partial`. Every list of numbers has one for each of `seconds`.
///
/// ```
/// use haulcraft::scenario::{Options, Scenario, Series};
///
/// let scenario = Scenario::from_toml(r#"
///     items = { ore = {}, ingot = {} }
///     recipes.ingot = { station = "smelter", seconds = 4, inputs = "ore", outputs = "ingot" }
///     benches.smelter = { station = "smelter", input = { holds = "50 ore" }, output = {} }
///     script.steps = [
///       { do = "keep", bench = "smelter", recipe = "ingot", count = 50 },
///       { do = "wait", seconds = 60 },
///     ]
/// "#)?;
/// let mut run = scenario.start(Options::new())?;
/// let mut series = Series::new(run.economy());
/// series.finish(&mut run, |_, _| {});
/// assert_eq!(series.item("ingot").unwrap().made(), 15);
/// assert_eq!(series.bottleneck().unwrap().name(), "smelter");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series {
    /// As it was at the last look.
    content: Content,
    ticks_per_second: u32,
    /// The tick of each point: the first, then the latest sample of each span of `width` ticks.
    ticks: Vec<Ticks>,
    width: Ticks,
    looked_at: Ticks,
    items: BTreeMap<Name, Stock>,
    benches: BTreeMap<Name, Usage>,
    robots: BTreeMap<Name, Usage>,
    fleet: Usage,
    deliveries: stock::Counter,
    partial: bool,
    /// By the bench's name.
    causes: Vec<(Name, Shortage)>,
}

impl Series {
    /// The most points that it holds.
    const MAX_POINTS: usize = 241;
    /// The most items that it follows, and the most benches: the first that it meets.
    const MAX_TRACKS: usize = 512;
    /// The most robots that it follows one by one. All count towards the [`fleet`](Self::fleet).
    const MAX_ROBOTS: usize = 24;

    /// Starts with the economy as it is now.
    pub fn new(economy: &Economy) -> Self {
        let ticks_per_second = economy.content().ticks_per_second();
        let mut series = Self {
            content: economy.content().clone(),
            ticks_per_second,
            ticks: vec![economy.now()],
            width: Ticks::from(ticks_per_second / 4).max(1),
            looked_at: economy.now(),
            items: BTreeMap::new(),
            benches: BTreeMap::new(),
            robots: BTreeMap::new(),
            fleet: Usage::new("robots".into()),
            deliveries: stock::Counter::default(),
            partial: false,
            causes: Vec::new(),
        };
        series.look(economy);
        series.write_point(economy, false);
        series
    }

    /// Takes a sample. What benches and robots do now is taken to last until the next one.
    ///
    /// If the economy's time has gone back, as on loading a save, the later points are forgotten.
    pub fn sample(&mut self, economy: &Economy) {
        self.count(economy);
        self.note_causes(economy);
    }

    fn count(&mut self, economy: &Economy) {
        let now = economy.now();
        if now < self.ticks[0] {
            *self = Self::new(economy);
            return;
        }
        let went_back = now < self.looked_at;
        if went_back {
            let kept = Vec::from_iter(0..self.ticks.partition_point(|tick| *tick <= now));
            self.keep(&kept);
            self.usages().for_each(Usage::rewind);
            self.looked_at = now;
        }
        self.look(economy);
        self.make_point(now);
        self.write_point(economy, !went_back);
    }

    /// In how many ticks the next sample is wanted, at least one: for a host that advances the
    /// economy itself. The intervals are uneven, so as not to fall in step with a recipe.
    pub fn next_sample_in(&self) -> Ticks {
        let scatter = xxhash_rust::xxh3::xxh3_64(&self.looked_at.to_le_bytes());
        let to_point = self.width - (self.looked_at - self.ticks[0]) % self.width;
        let benches: u64 = self.benches().map(Usage::size).sum();
        let size = benches + self.fleet.count() / ROBOTS_A_BENCH;
        let looks = (self.width / Ticks::from(self.ticks_per_second)).min(WORK / size.max(1));
        to_point.min(1 + scatter % (2 * self.width / looks.clamp(LOOKS[0], LOOKS[1])).max(1))
    }

    /// Advances the economy as [`Economy::advance`] does, and samples on the way.
    pub fn advance(&mut self, economy: &mut Economy, ticks: Ticks) {
        let end = economy.now().saturating_add(ticks).min(limits::TICK);
        economy.advance(0);
        self.sample(economy);
        while economy.now() < end {
            economy.advance(self.next_sample_in().min(end - economy.now()));
            self.pass(economy, economy.now() == end);
        }
    }

    /// Plays the script as [`Run::play`] does, and samples on the way.
    pub fn play(
        &mut self,
        run: &mut Run,
        ticks: Ticks,
        mut observer: impl FnMut(&Economy, &Event),
    ) -> bool {
        let end = run.economy().now().saturating_add(ticks);
        let mut goes_on = run.play(0, &mut observer);
        self.sample(run.economy());
        while goes_on && run.economy().now() < end {
            let ticks = self.next_sample_in().min(end - run.economy().now());
            goes_on = run.play(ticks, &mut observer);
            self.pass(run.economy(), !goes_on || run.economy().now() == end);
        }
        goes_on
    }

    /// Runs the next step as [`Run::step`] does, and samples on the way.
    pub fn step<'a>(
        &mut self,
        run: &'a mut Run,
        mut observer: impl FnMut(&Economy, &Event),
    ) -> Option<&'a StepResult> {
        run.next_step()?;
        if run.economy().now() != self.looked_at {
            self.sample(run.economy());
        }
        while !run.step_until(run.economy().now() + self.next_sample_in(), &mut observer) {
            self.pass(run.economy(), false);
        }
        self.sample(run.economy());
        run.results().last()
    }

    /// Runs all the steps that are left, and samples on the way.
    pub fn finish(&mut self, run: &mut Run, observer: impl FnMut(&Economy, &Event)) {
        self.play(run, Ticks::MAX, observer);
    }

    /// The time of each point.
    pub fn seconds(&self) -> Vec<f64> {
        self.ticks.iter().map(|tick| *tick as f64 / f64::from(self.ticks_per_second)).collect()
    }

    /// The items that have existed, by name.
    pub fn items(&self) -> impl ExactSizeIterator<Item = &Stock> {
        self.items.values()
    }

    /// One item, if it has existed.
    pub fn item(&self, name: &str) -> Option<&Stock> {
        self.items.get(name)
    }

    /// The benches, by name. Those of one `count` are together.
    pub fn benches(&self) -> impl ExactSizeIterator<Item = &Usage> {
        self.benches.values()
    }

    /// The first few robots, by name.
    pub fn robots(&self) -> impl ExactSizeIterator<Item = &Usage> {
        self.robots.values()
    }

    /// All robots together, if there have been any.
    pub fn fleet(&self) -> Option<&Usage> {
        (!self.robots.is_empty()).then_some(&self.fleet)
    }

    /// How many loads robots had stored by each point.
    pub fn deliveries_so_far(&self) -> &[u64] {
        &self.deliveries.sums
    }

    /// Turns a running sum, such as [`Stock::made_so_far`], into the rate a minute from
    /// the point before to each point. The first is 0.
    pub fn per_minute(&self, sums: &[u64]) -> Vec<f64> {
        let minute = 60.0 * f64::from(self.ticks_per_second);
        let rates = sums.windows(2).zip(self.ticks.windows(2)).map(|(sums, ticks)| {
            sums[1].saturating_sub(sums[0]) as f64 * minute / (ticks[1] - ticks[0]) as f64
        });
        std::iter::once(0.0).chain(rates).collect()
    }

    /// Whether there were more items or benches than the 512 that it follows.
    pub fn is_partial(&self) -> bool {
        self.partial
    }

    /// Counting items costs more than a look, so it is done only where the point will be kept.
    fn pass(&mut self, economy: &Economy, is_last: bool) {
        if is_last {
            self.sample(economy);
        } else if (economy.now() - self.ticks[0]).is_multiple_of(self.width) {
            self.count(economy);
        } else {
            self.look(economy);
        }
    }

    /// Makes `now` the last point, in place of an earlier one of the same span.
    fn make_point(&mut self, now: Ticks) {
        let start = self.ticks[0];
        let span = |tick: Ticks, width: Ticks| (tick - start).div_ceil(width);
        let (last, width) = (self.ticks.len() - 1, self.width);
        while span(now, self.width) >= Self::MAX_POINTS as Ticks {
            self.width *= 2;
        }
        if self.width > width {
            let span_of = |point: usize| span(self.ticks[point], self.width);
            let ends = (0..=last).filter(|at| *at == last || span_of(*at) < span_of(at + 1));
            self.keep(&Vec::from_iter(ends));
        }
        self.ticks.pop_if(|tick| span(*tick, self.width) == span(now, self.width));
        self.ticks.push(now);
    }

    fn write_point(&mut self, economy: &Economy, counts: bool) {
        let point = self.ticks.len() - 1;
        self.count_items(economy, point, counts);
        let deliveries = economy.robots().map(|robot| robot.deliveries()).sum();
        self.deliveries.write(point, deliveries, counts);
        for usage in self.usages() {
            usage.write(point);
        }
    }

    fn keep(&mut self, points: &[usize]) {
        self.ticks = points.iter().map(|point| self.ticks[*point]).collect();
        self.deliveries.keep(points);
        for stock in self.items.values_mut() {
            stock.keep(points);
        }
        for usage in self.usages() {
            usage.keep(points);
        }
    }

    fn usages(&mut self) -> impl Iterator<Item = &mut Usage> {
        self.benches.values_mut().chain(self.robots.values_mut()).chain([&mut self.fleet])
    }
}

/// Sets a column's last point. One that starts late was zero until then.
fn write<T: Copy + Default>(column: &mut Vec<T>, point: usize, value: T) {
    column.resize(point + 1, T::default());
    column[point] = value;
}

fn keep<T: Copy + Default>(column: &mut Vec<T>, points: &[usize]) {
    *column = points.iter().map(|point| column.get(*point).copied().unwrap_or_default()).collect();
}
