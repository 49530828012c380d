//! Units of one rule that all take the same goods.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::book::{Book, WHOLE, narrow};
use super::pool::Good;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub rule: usize,
    pub times: u64,
    /// What one unit takes. A tool line has entries only if it matters which tool is worn.
    pub takes: Vec<Take>,
    /// By tool line, the kind to reach for first, and to ask for if none is at hand.
    pub tools: Vec<Good>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Take {
    pub line: usize,
    pub good: Good,
    pub count: u64,
}

/// What one unit does to one good.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub good: Good,
    pub taken: u64,
    /// Millionths.
    pub rate: u128,
}

impl Change {
    /// How many must be there before `times` units, if each may use what the last gave back.
    pub fn before(&self, times: u64) -> u64 {
        let Some(later) = times.checked_sub(1) else { return 0 };
        self.taken.saturating_add(self.loss().saturating_mul(later))
    }

    /// How many there are afterwards, of [`before`](Self::before) and what was made.
    pub fn after(&self, times: u64) -> u64 {
        let taken = u128::from(self.taken) * u128::from(times);
        let made = self.rate.saturating_mul(times.into()) / WHOLE;
        narrow((made + u128::from(self.before(times))).saturating_sub(taken))
    }

    /// How many a unit takes and does not give back.
    pub fn loss(&self) -> u64 {
        self.taken.saturating_sub(narrow(self.rate / WHOLE))
    }

    /// The millionths that a unit gives beyond what it takes.
    pub fn gain(&self) -> u128 {
        self.rate.saturating_sub(u128::from(self.taken) * WHOLE)
    }

    /// The most units that `held` is enough for.
    pub fn most(&self, held: u64) -> u64 {
        let Some(spare) = held.checked_sub(self.taken) else { return 0 };
        spare.checked_div(self.loss()).map_or(u64::MAX, |more| more.saturating_add(1))
    }
}

/// The goods set aside for one input line, in the order in which they are to be taken.
pub(super) type Share = VecDeque<(Good, u64)>;

impl Step {
    /// The next step of at most `times` units that the shares make up. They are left as they are.
    pub fn from_shares(
        book: &Book<'_>,
        rule: usize,
        mut times: u64,
        shares: &[Share],
        tools: Vec<Good>,
    ) -> Option<Self> {
        let mut takes = Vec::new();
        for (line, share) in shares.iter().enumerate() {
            let mut lacking = book.rules[rule].lines[line].count;
            for &(good, held) in share {
                let count = held.min(lacking);
                if let Some(units) = held.checked_div(count) {
                    times = times.min(units);
                    lacking -= count;
                    takes.push(Take { line, good, count });
                }
            }
            if lacking > 0 {
                return None;
            }
        }
        Some(Self { rule, times, takes, tools })
    }

    pub fn changes(&self, book: &Book<'_>) -> SmallVec<[Change; 8]> {
        let rule = &book.rules[self.rule];
        let mut changes = SmallVec::<[Change; 8]>::new();
        let mut note = |good: Good, taken: u64, rate: u128| {
            match changes.iter_mut().find(|change| change.good == good) {
                Some(it) => (it.taken, it.rate) = (it.taken.saturating_add(taken), it.rate + rate),
                None => changes.push(Change { good, taken, rate }),
            };
        };
        for take in self.takes.iter().filter(|take| take.line < rule.inputs) {
            note(take.good, take.count, 0);
            if let Some(left) = book.remainder(rule, take.good) {
                note(left, 0, u128::from(take.count) * WHOLE);
            }
        }
        for made in &rule.yields {
            let mut good = book.goods[made.node];
            if let Some(kept) = self.takes.iter().find(|take| Some(take.line) == made.keeps) {
                good.data = if good.data == 0 { kept.good.data } else { good.data };
                if kept.good != (Good { data: kept.good.data, ..book.plain(kept.good.item) }) {
                    good.durability = good.durability.min(kept.good.durability);
                }
            }
            note(good, 0, made.rate);
        }
        changes
    }
}
