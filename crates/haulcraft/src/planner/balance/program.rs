//! The linear program: no account goes below what is wanted of it, at the least cost.

use microlp::{ComparisonOp, Constraint, OptimizationDirection, Problem, Solution, Variable};

use super::process::{Account, Process, Processes};
use super::sources::Sources;
use crate::base::{Error, Result, SortedMap};

/// Less than this, for each one that is wanted, is the solver's noise.
const NOISE: f64 = 1e-11;

pub(super) struct Program {
    problem: Problem,
    crafts: Vec<(usize, Variable)>,
    gathering: Vec<(Account, Variable)>,
    rows: SortedMap<Account, Constraint>,
    /// The last solution and what it was for. The next is found from there.
    last: Option<(Solution, Vec<(Account, f64)>)>,
}

/// How often each process runs, and how many of each item are gathered.
pub(super) struct Mix {
    pub crafts: Vec<(usize, f64)>,
    pub gathered: Vec<(Account, f64)>,
}

impl Program {
    /// Of all that leads to the `wanted` accounts. `fee` is what a process costs beside its inputs.
    pub fn new(
        processes: &Processes<'_>,
        sources: &Sources,
        wanted: impl IntoIterator<Item = Account>,
        fee: impl Fn(&Process<'_>) -> f64,
    ) -> Self {
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let (mut crafts, mut gathering) = (Vec::new(), Vec::new());
        let mut terms = vec![Vec::new(); processes.makers.len()];
        let mut is_needed = vec![false; terms.len()];
        let mut is_listed = vec![false; processes.all.len()];
        let mut open = Vec::from_iter(wanted);
        while let Some(account) = open.pop() {
            if std::mem::replace(&mut is_needed[account], true) {
                continue;
            }
            if let Some(price) = sources.prices[account] {
                let column = problem.add_var(price, (0.0, f64::INFINITY));
                terms[account].push((column, 1.0));
                gathering.push((account, column));
            }
            for &maker in processes.makers[account].iter().filter(|it| sources.runs[**it]) {
                if std::mem::replace(&mut is_listed[maker], true) {
                    continue;
                }
                let process = &processes.all[maker];
                let column = problem.add_var(fee(process), (0.0, f64::INFINITY));
                let gains = process.gives.keys().copied().filter(|it| process.net(*it) > 0.0);
                for account in process.needs().chain(gains) {
                    terms[account].push((column, process.net(account)));
                }
                open.extend(process.needs());
                crafts.push((maker, column));
            }
        }
        let mut rows = SortedMap::new();
        for account in (0..terms.len()).filter(|account| is_needed[*account]) {
            // An item that is put towards a choice is used, or it would leave a remainder for free.
            let sense =
                if processes.is_item(account) { ComparisonOp::Ge } else { ComparisonOp::Eq };
            rows.insert(account, problem.add_constraint(&terms[account][..], sense, 0.0));
        }
        Self { problem, crafts, gathering, rows, last: None }
    }

    /// How many processes it chooses among.
    pub fn size(&self) -> usize {
        self.crafts.len()
    }

    /// The cheapest mix that gives so much of each account. No account comes twice.
    pub fn solve(&mut self, wanted: &[(Account, f64)]) -> Result<Mix> {
        // The solver's tolerances are absolute, so it is always asked for about one.
        let scale = wanted.iter().map(|(_, rate)| *rate).fold(0.0, f64::max);
        let scaled = Vec::from_iter(wanted.iter().map(|(account, rate)| (*account, rate / scale)));
        let (mut solution, before) = match self.last.take() {
            Some(last) => last,
            None => (finished(self.problem.solve())?, Vec::new()),
        };
        let cleared = before.iter().map(|(account, _)| (*account, 0.0));
        for (account, rate) in cleared.chain(scaled.iter().copied()) {
            solution = finished(solution.set_rhs(self.rows[&account], rate))?;
        }
        let values = |columns: &[(usize, Variable)]| {
            let values =
                columns.iter().map(|(index, column)| (*index, solution.var_value(*column)));
            values.filter(|it| it.1 > NOISE).map(|(index, value)| (index, value * scale)).collect()
        };
        let mix = Mix { crafts: values(&self.crafts), gathered: values(&self.gathering) };
        self.last = Some((solution, scaled));
        Ok(mix)
    }
}

fn finished(outcome: Result<microlp::SolveOutcome, microlp::Error>) -> Result<Solution> {
    let failed = |why: &dyn std::fmt::Display| {
        Error::invalid(format!("the recipes' amounts are too far apart to be balanced: {why}"))
    };
    let outcome = outcome.map_err(|error| failed(&error))?;
    outcome.into_solution().map_err(|_| failed(&"the search was cut short"))
}

/// The cost of a process in raw items. A craft costs a little, so that the shorter of two equal
/// ways wins, and a coin counts as a raw item.
pub(super) fn fee_in_raw(process: &Process<'_>) -> f64 {
    const CRAFT: f64 = 1.0 / 4096.0;
    const RELUCTANCE: f64 = 10_000.0;
    CRAFT + process.money + if process.is_reluctant { RELUCTANCE } else { 0.0 }
}
