//! Which rules can matter, judged as if crafting used nothing up.

use crate::base::SortedMap;
use crate::planner::book::{Book, GOAL, Line, Node};
use crate::planner::pool::Pool;
use crate::planner::routes::Routes;

/// An upper bound on how many there can be of each node.
#[derive(Clone)]
pub(super) struct Ceiling(Vec<u64>);

impl Ceiling {
    pub fn new(book: &Book<'_>, pool: &Pool) -> Self {
        let mut ceiling = Self(vec![0; book.goods.len()]);
        for (good, count) in pool.iter() {
            if let Some(node) = book.node(good) {
                ceiling.raise(node, count);
            }
        }
        ceiling
    }

    pub fn raise(&mut self, node: Node, count: u64) {
        self.0[node] = self.0[node].saturating_add(count);
    }

    /// How many the line would lack even so.
    pub fn shortfall(&self, line: &Line<'_>) -> u64 {
        line.nodes.iter().fold(line.count, |lacking, &node| lacking.saturating_sub(self.0[node]))
    }

    /// Adds all that the rules can gain in that many runs, and gives those that never start.
    pub fn stuck(&mut self, book: &Book<'_>, mut runs: Runs) -> Runs {
        let mut woken: Vec<usize> = runs.keys().copied().collect();
        while let Some(index) = woken.pop() {
            let rule = &book.rules[index];
            let Some(&times) = runs.get(&index) else { continue };
            if rule.lines.iter().all(|line| self.shortfall(line) == 0) {
                runs.remove(&index);
                for &(node, gain) in &rule.gains {
                    if self.0[node] < u64::MAX {
                        self.raise(node, gain.saturating_mul(times));
                        woken.extend(&book.users[node]);
                    }
                }
            }
        }
        runs
    }
}

/// By rule, how many units.
pub(super) type Runs = SortedMap<usize, u64>;

/// By rule. `false` is certain: the stock never lets it start.
pub(super) fn runnable(book: &Book<'_>) -> Vec<bool> {
    let endless = (0..book.rules.len()).map(|rule| (rule, u64::MAX)).collect();
    let stuck = Ceiling::new(book, &book.stock).stuck(book, endless);
    (0..book.rules.len()).map(|rule| !stuck.contains_key(&rule)).collect()
}

/// The nodes and the rules that some of the stock can flow into, by way of allowed rules.
pub(super) fn fed(book: &Book<'_>, allowed: impl Fn(usize) -> bool) -> (Vec<bool>, Vec<bool>) {
    let (mut nodes, mut rules) = (vec![false; book.goods.len()], vec![false; book.rules.len()]);
    let mut open: Vec<Node> = book.stock.iter().filter_map(|(good, _)| book.node(good)).collect();
    while let Some(node) = open.pop() {
        if std::mem::replace(&mut nodes[node], true) {
            continue;
        }
        for &rule in book.users[node].iter().filter(|&&rule| allowed(rule)) {
            if !std::mem::replace(&mut rules[rule], true) {
                open.extend(book.rules[rule].gains.iter().map(|(node, _)| node));
            }
        }
    }
    (nodes, rules)
}

/// For each line of the rule, the nodes that are on offer, and its cheapest in any case.
pub(super) fn choices(
    book: &Book<'_>,
    routes: &Routes<'_>,
    rule: usize,
    offered: &dyn Fn(Node) -> bool,
) -> Vec<Vec<Node>> {
    let lines = book.rules[rule].lines.iter().zip(routes.way(rule).picks);
    let of_line = |(line, cheapest): (&Line<'_>, Node)| {
        line.nodes.iter().copied().filter(|&node| node == cheapest || offered(node)).collect()
    };
    lines.map(of_line).collect()
}

/// The goal and the allowed rules that lead to it, nearest first.
pub(super) fn leading_to_goal(
    book: &Book<'_>,
    routes: &Routes<'_>,
    allowed: impl Fn(usize) -> bool,
    offered: &dyn Fn(Node) -> bool,
) -> Vec<usize> {
    let (mut nodes, mut listed) = (vec![false; book.goods.len()], vec![false; book.rules.len()]);
    let mut rules = vec![GOAL];
    let mut next = 0;
    while let Some(&rule) = rules.get(next) {
        next += 1;
        for node in choices(book, routes, rule, offered).into_iter().flatten() {
            if std::mem::replace(&mut nodes[node], true) || book.is_barred(node) {
                continue;
            }
            for &maker in book.makers[node].iter().filter(|&&maker| allowed(maker)) {
                if !std::mem::replace(&mut listed[maker], true) {
                    rules.push(maker);
                }
            }
        }
    }
    rules
}
