//! A program as the simplex sees it: all equations, with each row in units of its rough worth.

use super::Numbers;
use super::factors::{Sparse, minus};

/// Less than this of any item, for each one that is wanted, is taken for none.
const TRACE: f64 = 1e-10;

pub(super) struct Matrix {
    /// The program's columns, and then one for the surplus of each row.
    pub columns: Vec<Sparse>,
    pub costs: Vec<f64>,
    /// By column, whether it must be zero: the surplus of a row that may have none.
    pub is_barred: Vec<bool>,
    /// By column, the level at which it moves only a trace of anything.
    pub traces: Vec<f64>,
    /// By row, what one of its item counts as.
    pub units: Vec<f64>,
    rows: Vec<Sparse>,
}

impl Matrix {
    pub fn new(Numbers { columns, costs, is_equation }: &Numbers) -> Self {
        let (mut columns, mut costs) = (columns.clone(), costs.clone());
        let units = rough_worths(&columns, &costs, is_equation.len());
        let mut is_barred = vec![false; columns.len()];
        is_barred.extend(is_equation);
        columns.extend((0..units.len()).map(|row| vec![(row, -1.0)]));
        costs.resize(columns.len(), 0.0);
        let trace = |column: &Sparse| TRACE / column.iter().fold(1.0, |a, b| b.1.abs().max(a));
        let traces = columns.iter().map(trace).collect();
        let mut rows = vec![Vec::new(); units.len()];
        for (column, entries) in columns.iter_mut().enumerate() {
            for (row, entry) in entries {
                *entry *= units[*row];
                rows[*row].push((column, *entry));
            }
        }
        Self { columns, costs, is_barred, traces, units, rows }
    }

    /// By column, the sum of its entries, each times the weight of its row.
    pub fn weighed(&self, weights: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.columns.len()];
        for (row, weight) in self.rows.iter().zip(weights).filter(|it| *it.1 != 0.0) {
            for &(column, entry) in row {
                sums[column] = minus(sums[column], -entry * weight);
            }
        }
        sums
    }

    /// Whether the `mix` of columns gives what is `wanted`, and nothing cheaper does. The `prices`
    /// show that if the mix costs what the wanted is worth, and no column gains at them.
    pub fn proves(&self, wanted: &Sparse, mix: &Sparse, prices: &[f64]) -> bool {
        let mut balances = vec![Sum::default(); self.rows.len()];
        let mut gap = Sum::default();
        for &(row, amount) in wanted {
            balances[row].add(-amount);
            gap.add(-amount * prices[row]);
        }
        for &(column, level) in mix {
            gap.add(level * self.costs[column]);
            for &(row, entry) in &self.columns[column] {
                balances[row].add(level * entry);
            }
        }
        let is_met = |(sum, unit): (&Sum, &f64)| sum.net.abs() <= sum.slack(100.0 * TRACE * unit);
        let gains_nothing = |column: usize| {
            let mut loss = Sum::default();
            loss.add(self.costs[column]);
            for &(row, entry) in &self.columns[column] {
                loss.add(-entry * prices[row]);
            }
            self.is_barred[column] || loss.net >= -loss.slack(1e-8)
        };
        balances.iter().zip(&self.units).all(is_met)
            && gap.net.abs() <= gap.slack(1e-8)
            && (0..self.columns.len()).all(gains_nothing)
    }
}

#[derive(Clone, Default)]
struct Sum {
    net: f64,
    /// Without the terms' signs.
    gross: f64,
}

impl Sum {
    fn add(&mut self, term: f64) {
        self.net += term;
        self.gross += term.abs();
    }

    /// How far off it may be, for the size of its terms.
    fn slack(&self, least: f64) -> f64 {
        least + 1e-7 * self.gross
    }
}

/// By row, its cost if by-products were worth nothing. A game counts steam in thousands and engines
/// in ones, and the simplex takes fewer steps when it sees them alike.
fn rough_worths(columns: &[Sparse], costs: &[f64], rows: usize) -> Vec<f64> {
    const ROUNDS: usize = 50;
    let mut worths = vec![1e9; rows];
    for _ in 0..ROUNDS {
        for (column, cost) in columns.iter().zip(costs) {
            let inputs = column.iter().filter(|it| it.1 < 0.0);
            let cost = inputs.fold(*cost, |sum, (row, entry)| sum - entry * worths[*row]);
            for &(row, entry) in column.iter().filter(|it| it.1 > 0.0) {
                worths[row] = (cost / entry).min(worths[row]).max(1e-6);
            }
        }
    }
    worths
}
