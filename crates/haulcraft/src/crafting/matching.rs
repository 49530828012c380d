//! Assigns a pool's stacks to a recipe's lines as a whole.
//!
//! The stacks are offered in the pool's order, so a larger batch takes no less of any stack.

use smallvec::{SmallVec, smallvec};

use super::pool::Pool;
use crate::logistics::{Counts, Matching};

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
    matching: Matching,
    /// How many each stack gives, up to the last that was needed.
    given: Counts,
}

impl<'a> Flow<'a> {
    /// Meets as much of each line's `demand` as can be, less what is `reserved` of each stack.
    pub fn of(pool: &'a Pool, demand: &[u64], reserved: &[u64]) -> Self {
        let (mut matching, mut given) = (Matching::new(Counts::from_slice(demand)), Counts::new());
        let mut spent: SmallVec<[bool; 8]> = smallvec![false; pool.classes.len()];
        for (index, candidate) in pool.stacks.iter().enumerate() {
            if matching.is_met() {
                break;
            }
            let (class, mut taken) = (candidate.class, 0);
            if !spent[class] {
                let offered = candidate.stack.count - reserved.get(index).unwrap_or(&0);
                taken = matching.offer(&pool.classes, class, offered);
                spent[class] = taken < offered;
            }
            given.push(taken);
        }
        Self { pool, matching, given }
    }

    /// How many each line still lacks.
    pub fn short(&self) -> &[u64] {
        &self.matching.short
    }

    pub fn is_met(&self) -> bool {
        self.matching.is_met()
    }

    /// Deals what each stack gives out to the lines, in the order of the pool.
    pub fn shares(mut self) -> Shares {
        let mut shares = Shares::new();
        for (stack, mut left) in self.given.iter().copied().enumerate() {
            let class = self.pool.stacks[stack].class;
            for &line in &self.pool.classes[class] {
                let owed = &mut self.matching.sent[class * self.matching.short.len() + line];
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
