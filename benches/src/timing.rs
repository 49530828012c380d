//! Times are the thread's own CPU time, which other programs on the machine disturb least.

use cpu_time::ThreadTime;

use crate::Result;

/// The seconds that `work` takes, and what it gives.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = ThreadTime::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The seconds for one call in the best of five rounds, and the sum of what all calls gave.
pub fn each(calls: u32, mut call: impl FnMut(u32) -> Result<u64>) -> Result<(f64, u64)> {
    let (mut best, mut sum) = (f64::INFINITY, 0);
    for _ in 0..5 {
        let (seconds, given) = timed(|| {
            (0..calls).map(|index| call(std::hint::black_box(index))).sum::<Result<u64>>()
        });
        (best, sum) = (best.min(seconds), sum + given?);
    }
    Ok((best / f64::from(calls), sum))
}

/// Stops the run if two sides of a comparison did different work.
pub fn same<T: PartialEq + std::fmt::Debug>(ours: T, theirs: T) -> Result {
    if ours == theirs {
        Ok(())
    } else {
        Err(format!("the results differ: {ours:?} and {theirs:?}")
            .chars()
            .take(400)
            .collect::<String>()
            .into())
    }
}

/// The seconds that each tick of a run took.
pub struct Ticks(Vec<f64>);

impl Ticks {
    pub fn of(count: u64, mut tick: impl FnMut(u64) -> Result) -> Result<Self> {
        let each = (0..count).map(|index| {
            let (seconds, result) = timed(|| tick(index));
            result.map(|()| seconds)
        });
        let mut seconds = each.collect::<Result<Vec<_>>>()?;
        seconds.sort_by(f64::total_cmp);
        Ok(Self(seconds))
    }

    pub fn total(&self) -> f64 {
        self.0.iter().sum()
    }

    pub fn mean(&self) -> f64 {
        self.total() / self.0.len() as f64
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        self.0[(self.0.len() * percent).div_ceil(100) - 1]
    }
}
