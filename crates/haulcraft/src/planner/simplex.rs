//! Linear programs, solved exactly by the dual simplex method on rows of integers.

use std::sync::Arc;

use super::work::Work;
use crate::base::Order;

/// The variable that stands for the cost.
const COST: usize = usize::MAX;

/// A sum of variables, each times a coefficient.
pub(super) type Terms = Vec<(usize, i128)>;

/// An equation: its terms, sorted by variable, add up to `value`.
#[derive(Clone)]
struct Row {
    /// The variable that no other row has. Its coefficient is positive.
    basic: usize,
    terms: Terms,
    value: i128,
}

/// Minimises a cost over variables that are never negative. A call gives `None` if it ran out of
/// work or a number outgrew 128 bits.
#[derive(Clone)]
pub(super) struct Simplex {
    /// Shared, since the branches of a search differ in few rows.
    rows: Vec<Arc<Row>>,
    cost: Row,
    variables: usize,
}

impl Simplex {
    /// No cost may be negative.
    pub fn new(costs: &[i128]) -> Self {
        let terms = costs.iter().enumerate().filter(|it| *it.1 != 0).map(|(at, cost)| (at, -cost));
        let cost = Row { basic: COST, terms: terms.chain([(COST, 1)]).collect(), value: 0 };
        Self { rows: Vec::new(), cost, variables: costs.len() }
    }

    /// Requires the terms to add up to `least` or more. With `whole`, the variables are known to
    /// be integers, which may tighten it.
    pub fn require(&mut self, terms: &[(usize, i128)], least: i128, whole: bool) -> Option<()> {
        let mut sorted = terms.to_vec();
        sorted.order();
        let mut terms = Terms::new();
        for (variable, coefficient) in sorted {
            match terms.last_mut() {
                Some(last) if last.0 == variable => last.1 = last.1.checked_sub(coefficient)?,
                _ => terms.push((variable, -coefficient)),
            }
        }
        terms.retain(|term| term.1 != 0);
        let start = if whole { 0 } else { least.unsigned_abs() };
        let divisor = terms.iter().fold(start, |it, term| gcd(it, term.1.unsigned_abs())).max(1);
        for term in terms.iter_mut() {
            term.1 /= divisor as i128;
        }
        let basic = self.variables + self.rows.len();
        terms.push((basic, 1));
        let mut row = Row { basic, terms, value: (-least).div_euclid(divisor as i128) };
        for other in self.rows.iter().filter(|other| other.basic < self.variables) {
            row = row.without(other)?.unwrap_or(row);
        }
        self.rows.push(Arc::new(row));
        Some(())
    }

    /// Finds the cheapest solution, and says whether there is one.
    pub fn solve(&mut self, work: &mut Work) -> Option<bool> {
        loop {
            work.spend(4 * self.rows.len() + 1)?;
            // The lowest variable first, here and below: by Bland's rule it cannot cycle.
            let broken = (0..self.rows.len()).filter(|&at| self.rows[at].value < 0);
            let Some(leaving) = broken.min_by_key(|&at| self.rows[at].basic) else {
                return Some(true);
            };
            let mut best: Option<(usize, i128, i128)> = None;
            for &(variable, coefficient) in self.rows[leaving].terms.iter().filter(|it| it.1 < 0) {
                let (cost, gain) = (-self.cost.coefficient(variable), -coefficient);
                let cheaper = match best {
                    Some((_, least, per)) => cost.checked_mul(per)? < least.checked_mul(gain)?,
                    None => true,
                };
                if cheaper {
                    best = Some((variable, cost, gain));
                }
            }
            let Some((entering, ..)) = best else { return Some(false) };
            self.pivot(leaving, entering, work)?;
        }
    }

    /// Each variable that is not 0, with its numerator and denominator.
    pub fn values(&self) -> impl Iterator<Item = (usize, i128, i128)> {
        let rows = self.rows.iter().filter(|row| row.basic < self.variables && row.value != 0);
        rows.map(|row| (row.basic, row.value, row.coefficient(row.basic)))
    }

    /// The solution's cost, rounded up.
    pub fn cost(&self) -> i128 {
        -(-self.cost.value).div_euclid(self.cost.coefficient(COST))
    }

    fn pivot(&mut self, leaving: usize, entering: usize, work: &mut Work) -> Option<()> {
        let old = &self.rows[leaving];
        let terms = old.terms.iter().map(|&(variable, it)| (variable, -it)).collect();
        let pivot = Row { basic: entering, terms, value: -old.value };
        for (_, row) in self.rows.iter_mut().enumerate().filter(|(at, _)| *at != leaving) {
            if let Some(changed) = row.without(&pivot)? {
                work.spend(4 * changed.terms.len())?;
                *row = Arc::new(changed);
            }
        }
        if let Some(changed) = self.cost.without(&pivot)? {
            work.spend(4 * changed.terms.len())?;
            self.cost = changed;
        }
        self.rows[leaving] = Arc::new(pivot);
        Some(())
    }
}

impl Row {
    fn coefficient(&self, variable: usize) -> i128 {
        self.terms.binary_search_by_key(&variable, |term| term.0).map_or(0, |at| self.terms[at].1)
    }

    /// This row rid of `other`'s basic variable, or `Some(None)` if it does not have it.
    fn without(&self, other: &Self) -> Option<Option<Self>> {
        let ours = self.coefficient(other.basic);
        if ours == 0 {
            return Some(None);
        }
        let theirs = other.coefficient(other.basic);
        let shared = gcd(ours.unsigned_abs(), theirs.unsigned_abs()) as i128;
        let (ours, theirs) = (ours / shared, theirs / shared);
        let combine = |own: i128, foreign: i128| {
            let sum = own.checked_mul(theirs)?.checked_sub(foreign.checked_mul(ours)?)?;
            (sum != i128::MIN).then_some(sum)
        };
        let mut terms = Terms::with_capacity(self.terms.len() + other.terms.len());
        let (mut left, mut right) = (self.terms.iter().peekable(), other.terms.iter().peekable());
        while let Some(variable) = left.peek().into_iter().chain(right.peek()).map(|it| it.0).min()
        {
            let own = left.next_if(|term| term.0 == variable).map_or(0, |term| term.1);
            let foreign = right.next_if(|term| term.0 == variable).map_or(0, |term| term.1);
            let sum = combine(own, foreign)?;
            if sum != 0 {
                terms.push((variable, sum));
            }
        }
        let mut value = combine(self.value, other.value)?;
        let divisor = terms.iter().fold(value.unsigned_abs(), |it, t| gcd(it, t.1.unsigned_abs()));
        if divisor > 1 {
            for term in terms.iter_mut() {
                term.1 /= divisor as i128;
            }
            value /= divisor as i128;
        }
        Some(Some(Self { basic: self.basic, terms, value }))
    }
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    if a == 1 {
        return 1;
    }
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
