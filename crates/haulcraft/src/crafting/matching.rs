//! Assigns stacks to a recipe's lines as a whole: a maximum flow.
//!
//! Each stack in turn gives as many items as it can without taking work from the stacks before
//! it, which may be moved to other lines. So a larger batch takes no less of any stack.

use smallvec::{SmallVec, smallvec};

use super::pool::Pool;

pub(super) type Counts = SmallVec<[u64; 8]>;

/// Some of one of the pool's stacks, for one line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub stack: usize,
    pub line: usize,
    pub count: u64,
}

pub(super) type Shares = SmallVec<[Share; 4]>;

pub(super) struct Flow<'a> {
    pool: &'a Pool,
    /// How many each line still lacks.
    pub short: Counts,
    /// How many each class sends to each line.
    sent: Counts,
    /// How many each stack gives, up to the last that was needed.
    given: Counts,
}

impl<'a> Flow<'a> {
    /// Meets as much of each line's `demand` as can be, less what is `reserved` of each stack.
    pub fn of(pool: &'a Pool, demand: &[u64], reserved: &[u64]) -> Self {
        let sent = smallvec![0; pool.classes.len() * demand.len()];
        let mut flow = Self { pool, short: Counts::from_slice(demand), sent, given: Counts::new() };
        let mut spent: SmallVec<[bool; 8]> = smallvec![false; pool.classes.len()];
        for (index, candidate) in pool.stacks.iter().enumerate() {
            if flow.is_met() {
                break;
            }
            let offered = candidate.stack.count - reserved.get(index).unwrap_or(&0);
            let mut left = offered;
            while left > 0 && !spent[candidate.class] {
                let moved = flow.augment(candidate.class, left);
                spent[candidate.class] = moved == 0;
                left -= moved;
            }
            flow.given.push(offered - left);
        }
        flow
    }

    pub fn is_met(&self) -> bool {
        self.short.iter().all(|short| *short == 0)
    }

    /// Sends up to `most` from `class` along the shortest way to a line that lacks any.
    fn augment(&mut self, class: usize, most: u64) -> u64 {
        let (classes, width) = (&self.pool.classes, self.short.len());
        // Mostly one of the class's own lines lacks some, and nothing has to be moved.
        if let Some(&line) = classes[class].iter().find(|line| self.short[**line] > 0) {
            let moved = most.min(self.short[line]);
            self.sent[class * width + line] += moved;
            self.short[line] -= moved;
            return moved;
        }
        // A line that was reached, the class that would send to it, and the step whose line that
        // class would then leave.
        let mut steps: SmallVec<[(usize, usize, Option<usize>); 8]> =
            classes[class].iter().map(|line| (*line, class, None)).collect();
        let mut next = 0;
        while let Some(&(line, ..)) = steps.get(next) {
            if self.short[line] > 0 {
                let way = || std::iter::successors(Some(steps[next]), |step| Some(steps[step.2?]));
                let left = way().filter_map(|(_, by, from)| Some(by * width + steps[from?].0));
                let moved = left.map(|at| self.sent[at]).fold(most.min(self.short[line]), u64::min);
                for (line, by, from) in way() {
                    self.sent[by * width + line] += moved;
                    if let Some(from) = from {
                        self.sent[by * width + steps[from].0] -= moved;
                    }
                }
                self.short[line] -= moved;
                return moved;
            }
            for by in (0..classes.len()).filter(|by| self.sent[by * width + line] > 0) {
                for other in &classes[by] {
                    if !steps.iter().any(|step| step.0 == *other) {
                        steps.push((*other, by, Some(next)));
                    }
                }
            }
            next += 1;
        }
        0
    }

    /// Deals what each stack gives out to the lines, in the order of the pool.
    pub fn shares(mut self) -> Shares {
        let mut shares = Shares::new();
        for (stack, mut left) in self.given.iter().copied().enumerate() {
            let class = self.pool.stacks[stack].class;
            for &line in &self.pool.classes[class] {
                let owed = &mut self.sent[class * self.short.len() + line];
                let count = left.min(*owed);
                (*owed, left) = (*owed - count, left - count);
                if count > 0 {
                    shares.push(Share { stack, line, count });
                }
            }
        }
        shares
    }
}

/// The largest number in `low..=high` that passes, given that `low` does, and that those which
/// pass come before those which do not.
pub(super) fn last_passing(mut low: u64, mut high: u64, passes: impl Fn(u64) -> bool) -> u64 {
    if low >= high || passes(high) {
        return high;
    }
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        *(if passes(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}
