//! The inverse of a sparse square matrix, kept as the steps of its elimination.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The entries of a row or a column that are not zero, each with its index.
pub(crate) type Sparse = Vec<(usize, f64)>;

/// A pivot is at least this share of the largest entry in its column.
const STEADY: f64 = 0.01;

/// `a - b`, or zero if only rounding errors are left of them.
pub(super) fn minus(a: f64, b: f64) -> f64 {
    let difference = a - b;
    if difference.abs() <= 1e-13 * b.abs() { 0.0 } else { difference }
}

/// Takes `factor` times one row from another.
struct Step {
    to: u32,
    from: u32,
    factor: f64,
}

/// A column that has since taken the place of another, in terms of the columns before.
struct Exchange {
    place: usize,
    pivot: f64,
    others: Sparse,
}

pub(super) struct Factors {
    /// They leave only the diagonal.
    steps: Vec<Step>,
    /// One over each entry of that diagonal.
    scales: Vec<f64>,
    exchanges: Vec<Exchange>,
}

impl Factors {
    /// Of the matrix that has 1 all along its diagonal.
    pub fn identity(size: usize) -> Self {
        Self { steps: Vec::new(), scales: vec![1.0; size], exchanges: Vec::new() }
    }

    /// Factors the matrix of the `chosen` columns, and moves each of those to the place of the row
    /// that it is solved from. Gives nothing if the matrix has no inverse.
    pub fn new(columns: &[Sparse], chosen: &mut [usize]) -> Option<Self> {
        let size = chosen.len();
        let mut rest = Elimination::new(chosen.iter().map(|it| columns[*it].clone()).collect());
        let mut factors = Self::identity(size);
        let (mut backwards, mut placed) = (Vec::new(), vec![0; size]);
        while let Some((row, column)) = rest.next_pivot() {
            let entries = std::mem::take(&mut rest.columns[column]);
            let pivot = entries.iter().find(|it| it.0 == row && it.1 != 0.0)?.1;
            let first = factors.steps.len();
            for &(other, entry) in entries.iter().filter(|it| it.0 != row) {
                let step = Step { to: other as u32, from: row as u32, factor: entry / pivot };
                if rest.is_done[other] { backwards.push(step) } else { factors.steps.push(step) }
            }
            rest.eliminate(row, &factors.steps[first..]);
            (factors.scales[row], placed[row]) = (1.0 / pivot, chosen[column]);
        }
        if rest.is_done.contains(&false) {
            return None;
        }
        factors.steps.extend(backwards.into_iter().rev());
        chosen.copy_from_slice(&placed);
        Some(factors)
    }

    /// How many columns have been exchanged since the matrix was factored.
    pub fn age(&self) -> usize {
        self.exchanges.len()
    }

    /// Puts a column at `place`. `solved` is that column after [`solve`](Self::solve).
    pub fn exchange(&mut self, place: usize, solved: &[f64]) {
        let others = solved.iter().copied().enumerate().filter(|it| it.1 != 0.0 && it.0 != place);
        self.exchanges.push(Exchange { place, pivot: solved[place], others: others.collect() });
    }

    /// Turns a column into how much of each of the matrix's columns adds up to it.
    pub fn solve(&self, column: &mut [f64]) {
        for step in &self.steps {
            let taken = step.factor * column[step.from as usize];
            column[step.to as usize] = minus(column[step.to as usize], taken);
        }
        self.scale(column);
        for exchange in &self.exchanges {
            let times = column[exchange.place] / exchange.pivot;
            column[exchange.place] = times;
            if times != 0.0 {
                for &(place, entry) in &exchange.others {
                    column[place] = minus(column[place], entry * times);
                }
            }
        }
    }

    /// Turns a row into how much of each of the matrix's rows adds up to it.
    pub fn solve_row(&self, row: &mut [f64]) {
        for exchange in self.exchanges.iter().rev() {
            let others = exchange.others.iter().map(|(place, entry)| entry * row[*place]).sum();
            row[exchange.place] = minus(row[exchange.place], others) / exchange.pivot;
        }
        self.scale(row);
        for step in self.steps.iter().rev() {
            let taken = step.factor * row[step.to as usize];
            row[step.from as usize] = minus(row[step.from as usize], taken);
        }
    }

    fn scale(&self, values: &mut [f64]) {
        for (value, scale) in values.iter_mut().zip(&self.scales) {
            *value *= scale;
        }
    }
}

/// The part of a matrix that is still to be eliminated. Short rows and columns go first, which
/// keeps it sparse.
struct Elimination {
    /// Empty once it has given a pivot.
    columns: Vec<Sparse>,
    /// By row, the columns that have an entry in it.
    rows: Vec<Vec<usize>>,
    /// By row, whether it has given a pivot.
    is_done: Vec<bool>,
    /// By row and by column, how many of its entries are left.
    row_lengths: Vec<usize>,
    column_lengths: Vec<usize>,
    lone_rows: Vec<usize>,
    lone_columns: Vec<usize>,
    /// Columns by the length that they had when they were entered.
    shortest: BinaryHeap<Reverse<(usize, usize)>>,
}

impl Elimination {
    fn new(columns: Vec<Sparse>) -> Self {
        let size = columns.len();
        let mut rows = vec![Vec::new(); size];
        for (column, entries) in columns.iter().enumerate() {
            for (row, _) in entries {
                rows[*row].push(column);
            }
        }
        let column_lengths = Vec::from_iter(columns.iter().map(Vec::len));
        Self {
            is_done: vec![false; size],
            row_lengths: rows.iter().map(Vec::len).collect(),
            lone_rows: (0..size).filter(|row| rows[*row].len() == 1).collect(),
            lone_columns: (0..size).filter(|column| column_lengths[*column] == 1).collect(),
            shortest: BinaryHeap::new(),
            columns,
            rows,
            column_lengths,
        }
    }

    /// Its row and its column.
    fn next_pivot(&mut self) -> Option<(usize, usize)> {
        while let Some(row) = self.lone_rows.pop() {
            if !self.is_done[row] && self.row_lengths[row] == 1 {
                let column = self.rows[row].iter().find(|it| !self.columns[**it].is_empty())?;
                return Some((row, *column));
            }
        }
        let column = self.shortest_column()?;
        let left = || self.columns[column].iter().filter(|it| !self.is_done[it.0]);
        let largest = left().map(|it| it.1.abs()).fold(0.0, f64::max);
        let steady = left().filter(|it| it.1.abs() >= STEADY * largest);
        Some((steady.min_by_key(|it| self.row_lengths[it.0])?.0, column))
    }

    fn shortest_column(&mut self) -> Option<usize> {
        let is_left = |column: &usize| !self.columns[*column].is_empty();
        while let Some(column) = self.lone_columns.pop() {
            if is_left(&column) {
                return Some(column);
            }
        }
        if self.shortest.is_empty() {
            let left = (0..self.columns.len()).filter(is_left);
            self.shortest.extend(left.map(|it| Reverse((self.column_lengths[it], it))));
        }
        loop {
            let Reverse((length, column)) = self.shortest.pop()?;
            if is_left(&column) && length == self.column_lengths[column] {
                return Some(column);
            }
        }
    }

    /// Takes the `steps` from the pivot's row, in all the columns that are left.
    fn eliminate(&mut self, row: usize, steps: &[Step]) {
        self.is_done[row] = true;
        for column in std::mem::take(&mut self.rows[row]) {
            let entries = &mut self.columns[column];
            let Some(&(_, entry)) = entries.iter().find(|it| it.0 == row) else { continue };
            for step in steps {
                let (to, taken) = (step.to as usize, step.factor * entry);
                if let Some((_, old)) = entries.iter_mut().find(|it| it.0 == to) {
                    *old = minus(*old, taken);
                } else {
                    entries.push((to, -taken));
                    self.rows[to].push(column);
                    self.row_lengths[to] += 1;
                    self.column_lengths[column] += 1;
                }
            }
            self.column_lengths[column] -= 1;
            if self.column_lengths[column] == 1 {
                self.lone_columns.push(column);
            } else if !self.shortest.is_empty() {
                self.shortest.push(Reverse((self.column_lengths[column], column)));
            }
        }
        for step in steps {
            let to = step.to as usize;
            self.row_lengths[to] -= 1;
            if self.row_lengths[to] == 1 {
                self.lone_rows.push(to);
            }
        }
    }
}
