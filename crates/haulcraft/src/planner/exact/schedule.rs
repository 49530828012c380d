//! Puts a tally of crafts in an order that can be run.

use super::program::{Column, Program};
use super::reach::{Ceiling, Runs};
use crate::base::{Order, SortedMap, SortedSet};
use crate::planner::book::{Book, GOAL, Node};
use crate::planner::graph;
use crate::planner::pool::Pool;
use crate::planner::replay::{Replay, replay};
use crate::planner::step::{Share, Step};
use crate::planner::work::Work;

/// A whole solution of the program, or what is left of it.
pub(super) struct Tally {
    pub runs: Runs,
    /// By class, how many of each good its lines take.
    picks: SortedMap<usize, Pool>,
    /// The stock, and what is gathered.
    pub supplies: Pool,
}

pub(super) enum Failure {
    /// It came to a halt for want of these.
    Lacks(SortedSet<Node>),
    GaveUp,
}

impl Tally {
    pub fn new(program: &Program<'_>, values: &[u64]) -> Self {
        let book = program.book;
        let mut tally =
            Self { runs: Runs::new(), picks: SortedMap::new(), supplies: book.stock.clone() };
        for (column, &count) in program.columns.iter().zip(values).filter(|it| *it.1 > 0) {
            match *column {
                Column::Craft(rule) => _ = tally.runs.insert(rule, count),
                Column::Pick(class, node) => {
                    tally.picks.entry(class).or_default().add(book.goods[node], count);
                }
                Column::Gather(node) => tally.supplies.add(book.goods[node], count),
                Column::Wear(_) => {}
            }
        }
        tally
    }

    /// The largest step of the rule for which the inputs are at hand.
    fn next_step(&self, program: &Program<'_>, state: &Replay<'_>, index: usize) -> Option<Step> {
        let (book, rule) = (program.book, &program.book.rules[index]);
        let cheapest = program.routes.way(index).picks;
        let picks = |line: usize| self.picks.get(program.class_of.get(&(index, line))?);
        let mut claimed = Pool::default();
        let mut shares = vec![Share::new(); rule.inputs];
        let mut lines: Vec<usize> = (0..rule.inputs).collect();
        lines.order_by_key(|&line| rule.lines[line].nodes.len());
        for line in lines {
            let mut lacking = rule.lines[line].count;
            let Some(picks) = picks(line) else {
                claimed.add(book.goods[cheapest[line]], lacking);
                shares[line].push_back((book.goods[cheapest[line]], u64::MAX));
                continue;
            };
            for (good, quota) in picks.iter() {
                let free = state.held(good).saturating_sub(claimed.count(good));
                let same_class = |other: &usize| {
                    program.class_of.get(&(index, *other)) == program.class_of.get(&(index, line))
                };
                let shared = (0..line).filter(same_class).flat_map(|other| &shares[other]);
                let spoken_for: u64 = shared.filter(|it| it.0 == good).map(|it| it.1).sum();
                let count = lacking.min(free).min(quota.saturating_sub(spoken_for));
                claimed.add(good, count);
                lacking -= count;
                shares[line].push_back((good, count));
            }
        }
        let tools = (rule.inputs..rule.lines.len()).map(|line| {
            let planned = picks(line).and_then(|picks| picks.iter().next());
            let at_hand = || state.offers(&rule.lines[line]).iter().next();
            planned.or_else(at_hand).map_or(book.goods[cheapest[line]], |(good, _)| good)
        });
        let mut step = Step::from_shares(book, index, 1, &shares, tools.collect())?;
        step = state.settle(&step).unwrap_or(step);
        let by_stock = step.changes(book).into_iter().map(|it| it.most(state.held(it.good)));
        let by_quota = step.takes.iter().filter_map(|take| {
            let class = program.class_of.get(&(index, take.line))?;
            let alike = step.takes.iter().filter(|other| {
                other.good == take.good && program.class_of.get(&(index, other.line)) == Some(class)
            });
            Some(self.picks[class].count(take.good) / alike.map(|it| it.count).sum::<u64>())
        });
        step.times = by_stock.chain(by_quota).fold(*self.runs.get(&index)?, u64::min);
        Some(step)
    }

    fn runs_after(&self, step: &Step) -> Runs {
        let mut runs = self.runs.clone();
        if let Some(left) = runs.get_mut(&step.rule) {
            *left -= step.times;
        }
        runs.retain(|_, left| *left > 0);
        runs
    }

    fn strike(&mut self, program: &Program<'_>, step: &Step) {
        self.runs = self.runs_after(step);
        for take in &step.takes {
            let class = program.class_of.get(&(step.rule, take.line));
            if let Some(picks) = class.and_then(|class| self.picks.get_mut(class)) {
                picks.take(take.good, take.count.saturating_mul(step.times));
            }
        }
    }
}

pub(super) fn schedule(
    program: &Program<'_>,
    mut tally: Tally,
    most_steps: usize,
    work: &mut Work,
) -> Result<Vec<Step>, Failure> {
    let book = program.book;
    let order = feeders_first(book, &tally.runs);
    let mut state = Replay::new(book, tally.supplies.clone());
    let mut steps = Vec::new();
    while !tally.runs.is_empty() {
        if steps.len() == most_steps || work.is_spent() {
            return Err(Failure::GaveUp);
        }
        let due = |rule: &&usize| {
            tally.runs.contains_key(rule) && (**rule != GOAL || tally.runs.len() == 1)
        };
        let next = order.iter().filter(due).find_map(|&rule| {
            work.spend(100)?;
            safe_part(book, &tally, &state, tally.next_step(program, &state, rule)?, work)
        });
        let Some((step, after)) = next else {
            let lines = tally.runs.keys().flat_map(|&rule| &book.rules[rule].lines);
            return Err(Failure::Lacks(lines.flat_map(|line| line.nodes.clone()).collect()));
        };
        tally.strike(program, &step);
        state = after;
        steps.push(step);
    }
    let sound = program.gathers || replay(book, &steps).is_self_sufficient();
    if sound { Ok(steps) } else { Err(Failure::GaveUp) }
}

/// As much of the step as its tools last for, and as leaves the other rules a way to start.
fn safe_part<'a>(
    book: &Book<'_>,
    tally: &Tally,
    state: &Replay<'a>,
    mut step: Step,
    work: &mut Work,
) -> Option<(Step, Replay<'a>)> {
    while step.times > 0 {
        work.spend(100 + book.goods.len() + 20 * tally.runs.len())?;
        let mut after = state.clone();
        after.run(&step);
        if after.is_self_sufficient() {
            let mut ceiling = Ceiling::new(book, &after.clone().into_pool());
            if ceiling.stuck(book, tally.runs_after(&step)).is_empty() {
                return Some((step, after));
            }
        }
        step.times /= 2;
    }
    None
}

/// The rules, each after those that give what it takes, as far as loops allow.
fn feeders_first(book: &Book<'_>, runs: &Runs) -> Vec<usize> {
    let rules: Vec<usize> = runs.keys().copied().collect();
    let feeders = |&rule: &usize| {
        let nodes = book.rules[rule].lines.iter().flat_map(|line| &line.nodes);
        let makers = nodes.flat_map(|&node| &book.makers[node]);
        makers.filter_map(|maker| rules.binary_search(maker).ok()).collect()
    };
    let edges: Vec<Vec<usize>> = rules.iter().map(feeders).collect();
    let components = graph::components(&edges).into_iter();
    components.flat_map(|members| members.into_iter().rev()).map(|at| rules[at]).collect()
}
