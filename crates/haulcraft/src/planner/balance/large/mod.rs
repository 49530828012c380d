//! A dual simplex for programs of thousands of recipes, which goes on from its earlier answers.
//!
//! The solver crate guards each of its steps against rounding, and so takes minutes to cost every
//! item of such a game. This takes plain steps, and proves each answer afterwards. Where it has no
//! proof it gives no answer, and the crate is asked.

mod factors;
mod matrix;
#[cfg(test)]
mod tests;

pub(super) use self::factors::Sparse;
use self::factors::{Factors, minus};
use self::matrix::Matrix;
use super::program::Numbers;

/// How far a column's loss may fall below zero for the sake of a steadier pivot.
const LEEWAY: f64 = 1e-10;
/// The pivots after which the basis is factored afresh.
const OLD: usize = 60;
/// The most entries of earlier bases that are kept, at eight bytes each.
const MOST_KEPT: usize = 4 << 20;

/// The columns that are in use, one for each row, each with its weight.
type Basis = Vec<(u32, f32)>;

pub(super) struct Simplex {
    matrix: Matrix,
    /// By place, the column that is in use.
    basis: Vec<usize>,
    factors: Factors,
    /// By column, its cost less the worth of what it gives. It is never negative.
    losses: Vec<f64>,
    /// By column, if it is in use, the squared length of its row of the basis's inverse.
    weights: Vec<Option<f64>>,
    /// The first is the basis of nothing but surpluses, and the others have been answers.
    kept: Vec<Basis>,
    /// By row, the highest price that a kept basis gives it, and which that is. Each price is a
    /// lower bound on the row's cost, so the highest is the nearest start.
    nearest: Vec<(f64, usize)>,
    /// By row, its price in the last answer.
    prices: Vec<f64>,
}

impl Simplex {
    pub fn new(numbers: &Numbers) -> Self {
        let (first_surplus, rows) = (numbers.columns.len(), numbers.is_equation.len());
        let matrix = Matrix::new(numbers);
        let surpluses = matrix.units.iter().enumerate();
        let start =
            surpluses.map(|(row, unit)| ((first_surplus + row) as u32, unit.powi(-2) as f32));
        Self {
            basis: Vec::new(),
            factors: Factors::identity(rows),
            losses: Vec::new(),
            weights: vec![None; matrix.columns.len()],
            kept: vec![start.collect()],
            nearest: vec![(0.0, 0); rows],
            prices: vec![f64::NEG_INFINITY; rows],
            matrix,
        }
    }

    /// The level of each column in the cheapest mix that gives so much of each row.
    pub fn solve(&mut self, wanted: &[(usize, f64)]) -> Option<Sparse> {
        let units = &self.matrix.units;
        let wanted = Vec::from_iter(wanted.iter().map(|&(row, amount)| (row, amount * units[row])));
        let row = wanted.first()?.0;
        let (price, nearest) = self.nearest[row];
        let start = if self.prices[row] < price * (1.0 - 1e-7) { Some(nearest) } else { None };
        let mut mix = self.search(start, &wanted);
        if mix.is_none() && start != Some(0) {
            mix = self.search(Some(0), &wanted);
        }
        let mut mix = mix?;
        if (self.kept.len() + 1) * self.basis.len() <= MOST_KEPT {
            self.keep();
        }
        mix.retain(|(column, _)| column + self.basis.len() < self.matrix.columns.len());
        Some(mix)
    }

    fn keep(&mut self) {
        let mut is_of_use = false;
        for (nearest, &price) in self.nearest.iter_mut().zip(&self.prices) {
            if price > nearest.0 * (1.0 + 1e-7) {
                (*nearest, is_of_use) = ((price, self.kept.len()), true);
            }
        }
        if is_of_use {
            let entry = |&it: &usize| (it as u32, self.weights[it].unwrap_or(1.0) as f32);
            self.kept.push(self.basis.iter().map(entry).collect());
        }
    }

    /// Goes on from a kept basis, or else from the last answer.
    fn search(&mut self, start: Option<usize>, wanted: &Sparse) -> Option<Sparse> {
        // If this fails, there is no last answer to go on from.
        self.prices.fill(f64::NEG_INFINITY);
        if let Some(start) = start {
            self.weights.fill(None);
            self.basis.clear();
            for &(column, weight) in &self.kept[start] {
                self.basis.push(column as usize);
                self.weights[column as usize] = Some(weight.into());
            }
            self.factor()?;
        }
        let mut levels = self.solved(wanted);
        for _ in 0..10 * self.matrix.columns.len() {
            let has_moved = match self.worst(&levels) {
                Some(place) => self.pivot(place, &mut levels).is_some(),
                None if let Some(mix) = self.answer(wanted, &levels) => return Some(mix),
                None => false,
            };
            if !has_moved && self.factors.age() == 0 {
                break;
            }
            if !has_moved || self.factors.age() >= OLD {
                self.factor()?;
                levels = self.solved(wanted);
            }
        }
        None
    }

    fn answer(&mut self, wanted: &Sparse, levels: &[f64]) -> Option<Sparse> {
        let used = self.basis.iter().copied().zip(levels.iter().copied());
        let mix = used.filter(|it| it.1 > 0.0 && !self.matrix.is_barred[it.0]).collect();
        let prices = self.find_prices();
        if !self.matrix.proves(wanted, &mix, &prices) {
            return None;
        }
        self.prices = prices;
        Some(mix)
    }

    /// By place, how much of the column in use there goes into `column`.
    fn solved(&self, column: &Sparse) -> Vec<f64> {
        let mut dense = vec![0.0; self.basis.len()];
        for &(row, entry) in column {
            dense[row] = entry;
        }
        self.factors.solve(&mut dense);
        dense
    }

    /// By row, the prices at which each column in use breaks even.
    fn find_prices(&self) -> Vec<f64> {
        let mut prices = Vec::from_iter(self.basis.iter().map(|it| self.matrix.costs[*it]));
        self.factors.solve_row(&mut prices);
        prices
    }

    fn factor(&mut self) -> Option<()> {
        self.factors = Factors::new(&self.matrix.columns, &mut self.basis)?;
        self.losses = self.matrix.weighed(&self.find_prices());
        for (loss, cost) in self.losses.iter_mut().zip(&self.matrix.costs) {
            *loss = (cost - *loss).max(0.0);
        }
        Some(())
    }

    /// The place whose level is furthest from what is allowed, by the steepest-edge rule.
    fn worst(&self, levels: &[f64]) -> Option<usize> {
        let (mut worst, mut highest) = (None, 0.0);
        for (place, (&level, &column)) in levels.iter().zip(&self.basis).enumerate() {
            let excess = if self.matrix.is_barred[column] { level.abs() } else { -level };
            if excess > self.matrix.traces[column] {
                let score = level * level / self.weights[column]?;
                if score > highest {
                    (worst, highest) = (Some(place), score);
                }
            }
        }
        worst
    }

    /// The column that first breaks even as prices move along the `slopes`. Of those that nearly
    /// tie, it is the steepest.
    fn entering(&self, slopes: &[f64]) -> Option<usize> {
        let (mut bound, mut near) = (f64::MAX, Vec::new());
        for (column, (&slope, &loss)) in slopes.iter().zip(&self.losses).enumerate() {
            let is_sooner = loss < bound * slope;
            if is_sooner && self.weights[column].is_none() && !self.matrix.is_barred[column] {
                bound = bound.min((loss + LEEWAY) / slope);
                near.push(column);
            }
        }
        near.retain(|it| self.losses[*it] <= bound * slopes[*it]);
        near.into_iter().max_by(|a, b| slopes[*a].total_cmp(&slopes[*b]))
    }

    /// Puts another column at `place`, unless rounding errors have grown too large to choose one.
    fn pivot(&mut self, place: usize, levels: &mut [f64]) -> Option<()> {
        let (leaving, sign) = (self.basis[place], levels[place].signum());
        let mut direction = vec![0.0; levels.len()];
        direction[place] = sign;
        self.factors.solve_row(&mut direction);
        let mut slopes = self.matrix.weighed(&direction);
        let (entering, solved) = loop {
            let entering = self.entering(&slopes)?;
            let solved = self.solved(&self.matrix.columns[entering]);
            if (solved[place] * sign - slopes[entering]).abs() <= 1e-6 * slopes[entering] {
                break (entering, solved);
            }
            if self.factors.age() > 0 {
                return None;
            }
            // Even fresh factors give two values for this slope, so it is only a rounding error.
            slopes[entering] = 0.0;
        };
        let (pivot, slope) = (solved[place], slopes[entering]);

        let step = self.losses[entering] / slope;
        for (loss, slope) in self.losses.iter_mut().zip(&slopes) {
            *loss = (*loss - step * slope).max(0.0);
        }
        self.losses[leaving] = -step * sign;

        let weight: f64 = direction.iter().map(|it| it * it).sum();
        self.factors.solve(&mut direction);
        let level = levels[place] / pivot;
        for (other, entry) in solved.iter().enumerate().filter(|it| *it.1 != 0.0) {
            levels[other] = minus(levels[other], level * entry);
            if let Some(old) = &mut self.weights[self.basis[other]] {
                let share = entry / pivot;
                let change = share * (share * weight - 2.0 * sign * direction[other]);
                *old = (*old + change).max(*old * 1e-8);
            }
        }
        (self.weights[leaving], self.weights[entering]) = (None, Some(weight / (pivot * pivot)));
        (self.basis[place], levels[place]) = (entering, level);
        self.factors.exchange(place, &solved);
        Some(())
    }
}
