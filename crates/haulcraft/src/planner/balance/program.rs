//! The linear program: no account goes below what is wanted of it, at the least cost.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::large::{Simplex, Sparse};
use super::process::{Account, Process, Processes};
use super::sources::Sources;
use crate::base::{Error, Order, Result, SortedMap, SortedSet};

/// Less than this, for each one that is wanted, is the solver's noise.
const NOISE: f64 = 1e-11;
/// The most ways in a program that counts as small.
const SMALL: usize = 300;

/// A way to get more of an account.
#[derive(Clone, Copy)]
enum Way {
    Gather(Account),
    Run(usize),
}

pub(super) struct Program {
    /// By column.
    ways: Vec<Way>,
    rows: SortedMap<Account, usize>,
    numbers: Numbers,
    /// Only for a program that is not small.
    simplex: Option<Simplex>,
}

/// A program without its meaning.
#[derive(Default)]
pub(super) struct Numbers {
    /// What each way gives of each row, or if it is negative, takes.
    pub columns: Vec<Sparse>,
    pub costs: Vec<f64>,
    /// By row, whether it may have no surplus.
    pub is_equation: Vec<bool>,
}

/// How often each process runs, and how many of each item are gathered.
#[derive(Default)]
pub(super) struct Mix {
    pub crafts: Vec<(usize, f64)>,
    pub gathered: Vec<(Account, f64)>,
}

/// All the accounts and ways that lead to the `wanted`. It stops once it has more than `most` ways.
fn trace(
    processes: &Processes<'_>,
    sources: &Sources,
    mut wanted: Vec<Account>,
    most: usize,
) -> (SortedSet<Account>, Vec<Way>) {
    let (mut needed, mut listed, mut ways) = (SortedSet::new(), SortedSet::new(), Vec::new());
    while ways.len() <= most
        && let Some(account) = wanted.pop()
    {
        if !needed.insert(account) {
            continue;
        }
        if sources.prices[account].is_some() {
            ways.push(Way::Gather(account));
        }
        for &maker in &processes.makers[account] {
            if sources.runs[maker] && listed.insert(maker) {
                ways.push(Way::Run(maker));
                wanted.extend(processes.all[maker].needs());
            }
        }
    }
    (needed, ways)
}

impl Program {
    /// Whether few ways lead to an account.
    pub fn is_small(processes: &Processes<'_>, sources: &Sources, wanted: Account) -> bool {
        trace(processes, sources, vec![wanted], SMALL).1.len() <= SMALL
    }

    /// Of all that leads to the `wanted` accounts. `fee` is what a process costs beside its inputs.
    pub fn new(
        processes: &Processes<'_>,
        sources: &Sources,
        wanted: impl IntoIterator<Item = Account>,
        fee: impl Fn(&Process<'_>) -> f64,
    ) -> Self {
        let (needed, ways) = trace(processes, sources, Vec::from_iter(wanted), usize::MAX);
        let rows = SortedMap::from_iter(needed.iter().copied().zip(0..));
        // An item that is put towards a choice is used, or it would leave a remainder for free.
        let is_equation = needed.iter().map(|account| !processes.is_item(*account)).collect();
        let mut numbers = Numbers { is_equation, ..Numbers::default() };
        for way in &ways {
            let (column, cost) = match *way {
                Way::Gather(account) => {
                    (vec![(rows[&account], 1.0)], sources.prices[account].unwrap_or_default())
                }
                Way::Run(index) => {
                    let process = &processes.all[index];
                    let gains = process.gives.keys().copied().filter(|it| process.net(*it) > 0.0);
                    let entry = |account| Some((*rows.get(&account)?, process.net(account)));
                    (process.needs().chain(gains).filter_map(entry).collect(), fee(process))
                }
            };
            numbers.columns.push(column);
            numbers.costs.push(cost);
        }
        let simplex = (ways.len() > SMALL).then(|| Simplex::new(&numbers));
        Self { ways, rows, numbers, simplex }
    }

    /// The cheapest mix that gives so much of each account. No account comes twice.
    pub fn solve(&mut self, wanted: &[(Account, f64)]) -> Result<Mix> {
        // The solvers' tolerances are absolute, so they are always asked for about one.
        let scale = wanted.iter().map(|(_, rate)| *rate).fold(0.0, f64::max);
        let scaled = Vec::from_iter(wanted.iter().map(|(it, rate)| (self.rows[it], rate / scale)));
        let mut levels = match self.simplex.as_mut().and_then(|simplex| simplex.solve(&scaled)) {
            Some(levels) => levels,
            None => self.numbers.solve(&scaled)?,
        };
        levels.retain(|(_, level)| *level > NOISE);
        levels.order_by_key(|(column, _)| *column);
        let mut mix = Mix::default();
        for (column, level) in levels {
            match self.ways[column] {
                Way::Gather(account) => mix.gathered.push((account, level * scale)),
                Way::Run(process) => mix.crafts.push((process, level * scale)),
            }
        }
        Ok(mix)
    }
}

impl Numbers {
    /// The level of each column in the cheapest mix, by the solver crate.
    pub fn solve(&self, wanted: &[(usize, f64)]) -> Result<Sparse> {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut rows = vec![(Vec::new(), 0.0); self.is_equation.len()];
        for (column, cost) in self.columns.iter().zip(&self.costs) {
            let variable = problem.add_var(*cost, (0.0, f64::INFINITY));
            for &(row, entry) in column {
                rows[row].0.push((variable, entry));
            }
        }
        for &(row, amount) in wanted {
            rows[row].1 = amount;
        }
        for ((terms, amount), is_equation) in rows.iter().zip(&self.is_equation) {
            let sense = if *is_equation { ComparisonOp::Eq } else { ComparisonOp::Ge };
            problem.add_constraint(&terms[..], sense, *amount);
        }
        let failed = |why: &dyn std::fmt::Display| {
            Error::invalid(format!("the recipes' amounts are too far apart to be balanced: {why}"))
        };
        let outcome = problem.solve().map_err(|error| failed(&error))?;
        let solution = outcome.into_solution().map_err(|_| failed(&"the search was cut short"))?;
        Ok(solution.iter().map(|(variable, level)| (variable.idx(), level)).collect())
    }
}

/// The cost of a process in raw items. A craft costs a little, so that the shorter of two equal
/// ways wins, and a coin counts as a raw item.
pub(super) fn fee_in_raw(process: &Process<'_>) -> f64 {
    const CRAFT: f64 = 1.0 / 4096.0;
    const RELUCTANCE: f64 = 10_000.0;
    CRAFT + process.money + if process.is_reluctant { RELUCTANCE } else { 0.0 }
}
