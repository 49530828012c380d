//! Branch and bound: from the program's fractions to whole crafts that can be put in order.

use super::program::{Column, Program};
use super::reach::{Ceiling, Runs};
use super::schedule::{Failure, Tally, schedule};
use super::verdict::Verdict;
use crate::base::{Order, SortedSet};
use crate::planner::book::{Line, Node};
use crate::planner::simplex::{Simplex, Terms};
use crate::planner::step::Step;
use crate::planner::work::Work;

/// How many more branches are tried for a cheaper plan once there is one.
const POLISH: usize = 200;
/// How often along one branch a tally that cannot be ordered is given more to start with.
const MOST_TOP_UPS: usize = 32;

/// The terms must add up to the number, or more.
type Constraint = (Terms, i128);

struct Branch {
    simplex: Simplex,
    depth: usize,
    top_ups: usize,
}

pub(super) struct BranchSearch<'a> {
    program: &'a Program<'a>,
    most_steps: usize,
    /// The most promising is last.
    open: Vec<Branch>,
    best: Option<(i128, Vec<Step>)>,
    /// No branch has been given up without proof that it holds no plan.
    thorough: bool,
}

impl<'a> BranchSearch<'a> {
    pub fn new(program: &'a Program<'a>, most_steps: usize) -> Self {
        Self { program, most_steps, open: Vec::new(), best: None, thorough: true }
    }

    pub fn run(mut self, work: &mut Work) -> Verdict {
        let Some(simplex) = self.program.simplex() else { return Verdict::Unknown };
        self.fork(&Branch { simplex, depth: 0, top_ups: 0 }, vec![(Terms::new(), 0)], work);
        let mut polish = POLISH;
        while let Some(branch) = self.open.pop() {
            if self.best.as_ref().is_some_and(|(cost, _)| *cost <= branch.simplex.cost()) {
                continue;
            }
            polish -= usize::from(self.best.is_some());
            if polish == 0 || work.is_spent() {
                self.thorough = false;
                break;
            }
            self.visit(branch, work);
        }
        match self.best {
            Some((_, steps)) => Verdict::Way(steps),
            None if self.thorough => Verdict::NoWay,
            None => Verdict::Unknown,
        }
    }

    fn visit(&mut self, mut branch: Branch, work: &mut Work) {
        let fraction = branch.simplex.values().filter(|(_, above, below)| above % below != 0).min();
        if let Some((column, above, below)) = fraction {
            let floor = above / below;
            let sides = vec![(vec![(column, 1)], floor + 1), (vec![(column, -1)], -floor)];
            return self.fork(&branch, sides, work);
        }
        let mut values = vec![0; self.program.columns.len()];
        for (column, above, below) in branch.simplex.values() {
            values[column] = u64::try_from(above / below).unwrap_or(u64::MAX);
        }
        let tally = Tally::new(self.program, &values);
        if let Some(sides) = self.ways_to_start(&tally) {
            return self.fork(&branch, sides, work);
        }
        match schedule(self.program, tally, self.most_steps, work) {
            Ok(steps) => self.best = Some((branch.simplex.cost(), steps)),
            Err(failure) => {
                self.thorough = false;
                branch.top_ups += 1;
                if let (Failure::Lacks(nodes), true) = (failure, branch.top_ups <= MOST_TOP_UPS) {
                    self.fork(&branch, self.top_ups(&nodes, &values), work);
                }
            }
        }
    }

    /// Opens a branch for each constraint that leaves a solution.
    fn fork(&mut self, parent: &Branch, sides: Vec<Constraint>, work: &mut Work) {
        // A loop that changes nothing can be branched on for ever.
        if parent.depth > 4 * self.program.columns.len() + 16 {
            self.thorough = false;
            return;
        }
        let first = self.open.len();
        for (terms, least) in sides.into_iter().rev() {
            let mut simplex = parent.simplex.clone();
            work.spend(8 * self.program.columns.len());
            match simplex.require(&terms, least, true).and_then(|()| simplex.solve(work)) {
                Some(true) => {
                    self.open.push(Branch { simplex, depth: parent.depth + 1, ..*parent })
                }
                Some(false) => {}
                None => self.thorough = false,
            }
        }
        self.open[first..].order_by_key(|branch| -branch.simplex.cost());
    }

    /// If some rules wait for a tool, a catalyst or one another: either none of them runs, or the
    /// others supply what one of them lacks. Every real plan does one or the other.
    fn ways_to_start(&self, tally: &Tally) -> Option<Vec<Constraint>> {
        let book = self.program.book;
        let settle = |suspects: &Runs| {
            let mut ceiling = Ceiling::new(book, &tally.supplies);
            for (&rule, &times) in tally.runs.iter().filter(|it| !suspects.contains_key(it.0)) {
                for &(node, gain) in &book.rules[rule].gains {
                    ceiling.raise(node, gain.saturating_mul(times));
                }
            }
            (ceiling.stuck(book, suspects.clone()), ceiling)
        };
        let (mut stuck, mut ceiling) = settle(&tally.runs);
        // Leave out those that merely wait behind the others.
        for rule in stuck.clone().into_keys() {
            let mut fewer = stuck.clone();
            let core = fewer.remove(&rule).map(|_| settle(&fewer));
            if let Some(core) = core.filter(|(core, _)| !core.is_empty()) {
                (stuck, ceiling) = core;
            }
        }
        let columns = self.program.columns.iter().enumerate();
        let idle = columns.filter(|it| matches!(it.1, Column::Craft(it) if stuck.contains_key(it)));
        let mut sides = vec![(idle.map(|(column, _)| (column, -1)).collect(), 0)];
        for &rule in stuck.keys() {
            let lacking = book.rules[rule].lines.iter().find(|line| ceiling.shortfall(line) > 0);
            sides.extend(lacking.map(|line| self.supplied(line, &stuck)));
        }
        (!stuck.is_empty()).then_some(sides)
    }

    /// That the stock, and all but the stuck rules, give enough for the line.
    fn supplied(&self, line: &Line<'_>, stuck: &Runs) -> Constraint {
        let book = self.program.book;
        let mut terms = Terms::new();
        for (index, column) in self.program.columns.iter().enumerate() {
            match *column {
                Column::Craft(rule) if !stuck.contains_key(&rule) => {
                    let gains =
                        book.rules[rule].gains.iter().filter(|it| line.nodes.contains(&it.0));
                    terms.extend(gains.map(|&(_, gain)| (index, gain.into())));
                }
                Column::Gather(node) if line.nodes.contains(&node) => terms.push((index, 1)),
                _ => {}
            }
        }
        (terms, Ceiling::new(book, &book.stock).shortfall(line).into())
    }

    /// One more run of something that gives a lacking node.
    fn top_ups(&self, lacking: &SortedSet<Node>, values: &[u64]) -> Vec<Constraint> {
        let Program { book, routes, columns, gathers, .. } = self.program;
        let helps = |column: &Column| match *column {
            Column::Gather(node) => lacking.contains(&node),
            Column::Craft(rule) => book.rules[rule].gains.iter().any(|&(node, _)| {
                let routed = routes.maker[node].as_ref().is_some_and(|way| way.rule == rule);
                lacking.contains(&node) && (routed || !gathers)
            }),
            _ => false,
        };
        let helpful = (0..columns.len()).filter(|&column| helps(&columns[column]));
        helpful.map(|column| (vec![(column, 1)], i128::from(values[column]) + 1)).collect()
    }
}
