//! The books that every plan must balance, as an integer program. It knows nothing of order.

use super::reach::choices;
use crate::base::{SortedMap, SortedSet};
use crate::planner::book::{Book, GOAL, Line, Node, WHOLE};
use crate::planner::pool::Pool;
use crate::planner::routes::{RAW, Routes};
use crate::planner::simplex::{Simplex, Terms};

const ONE: i128 = WHOLE as i128;
/// What gathering one raw item costs, where a craft costs a few.
const GATHERING: u128 = 1 << 14;

/// A variable: how often something is done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Craft(usize),
    /// A node is put to the lines of a class.
    Pick(usize, Node),
    /// A tool is given over to wear.
    Wear(Node),
    Gather(Node),
}

/// Something that may not go below zero.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Account {
    Good(Node),
    Class(usize),
    Endurance(Node),
}

/// Lines that choose among the same nodes, to the same effect.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    nodes: Vec<Node>,
    wear: u32,
    leaves_remainders: bool,
}

pub(super) struct Program<'a> {
    pub book: &'a Book<'a>,
    pub routes: &'a Routes<'a>,
    /// The crafts come first, nearest to the goal first.
    pub columns: Vec<Column>,
    costs: Vec<i128>,
    /// In millionths.
    accounts: SortedMap<Account, Terms>,
    classes: SortedMap<Class, usize>,
    /// By rule and line, where the line has a choice.
    pub class_of: SortedMap<(usize, usize), usize>,
    /// The nodes that some line uses up or has as a goal.
    consumed: SortedSet<Node>,
    /// Whether it may count on raw items that the stock lacks.
    pub gathers: bool,
}

impl<'a> Program<'a> {
    /// A tag may be filled with the `offered` nodes, and raw items gathered for the rules that
    /// `gathers_for` accepts.
    pub fn new(
        book: &'a Book<'a>,
        routes: &'a Routes<'a>,
        rules: &[usize],
        offered: &dyn Fn(Node) -> bool,
        gathers_for: &dyn Fn(usize) -> bool,
    ) -> Self {
        let mut program = Self {
            book,
            routes,
            columns: rules.iter().copied().map(Column::Craft).collect(),
            costs: rules.iter().map(|&rule| craft_cost(book, rule, gathers_for(rule))).collect(),
            accounts: SortedMap::new(),
            classes: SortedMap::new(),
            class_of: SortedMap::new(),
            consumed: SortedSet::new(),
            gathers: gathers_for(GOAL),
        };
        let mut wanted = SortedSet::<Node>::new();
        for (column, &rule) in rules.iter().enumerate() {
            for (line, nodes) in choices(book, routes, rule, offered).into_iter().enumerate() {
                if gathers_for(rule) {
                    wanted.extend(nodes.iter().copied());
                }
                program.add_line(column, rule, line, nodes);
            }
            for made in &book.rules[rule].yields {
                program.post(Account::Good(made.node), column, made.rate as i128);
            }
        }
        for node in wanted {
            if routes.maker[node].is_none() {
                let column = program.column(Column::Gather(node), program.unit_price(node) as i128);
                program.post(Account::Good(node), column, ONE);
            }
        }
        program
    }

    /// Whether every real plan is a solution, so that having none proves that there is no plan.
    /// It is not if a worn tool could serve as an input, or fractions were dropped from a yield.
    pub fn is_faithful(&self) -> bool {
        self.columns.iter().all(|column| match *column {
            Column::Wear(node) => !self.consumed.contains(&node),
            Column::Craft(rule) => {
                let rule = &self.book.rules[rule];
                !rule.fractional || rule.yields.iter().any(|made| made.rate % WHOLE != 0)
            }
            _ => true,
        })
    }

    pub fn simplex(&self) -> Option<Simplex> {
        let mut simplex = Simplex::new(&self.costs);
        simplex.require(&[(GOAL, 1)], 1, true)?;
        simplex.require(&[(GOAL, -1)], -1, true)?;
        for (account, terms) in self.accounts.iter().filter(|it| it.1.iter().any(|it| it.1 < 0)) {
            let held = match *account {
                Account::Good(node) => self.book.stock.count(self.book.goods[node]),
                _ => 0,
            };
            simplex.require(terms, -i128::from(held) * ONE, true)?;
        }
        // A pick leaves its remainder only if a craft then takes it.
        for (_, &class) in self.classes.iter().filter(|(class, _)| class.leaves_remainders) {
            let terms = self.accounts[&Account::Class(class)].iter();
            simplex.require(&terms.map(|&(at, it)| (at, -it)).collect::<Terms>(), 0, true)?;
        }
        Some(simplex)
    }

    /// What the program would pay to gather all that.
    pub fn price(&self, missing: &Pool) -> u128 {
        let each = |good| self.book.node(good).map_or(GATHERING, |node| self.unit_price(node));
        let prices = missing.iter().map(|(good, count)| each(good).saturating_mul(count.into()));
        prices.fold(0, u128::saturating_add)
    }

    /// More of what the stock already holds is a little cheaper than a new kind of item.
    fn unit_price(&self, node: Node) -> u128 {
        let price = (self.routes.cost[node] / (RAW / GATHERING)).min(1 << 60);
        if self.book.stock.count(self.book.goods[node]) > 0 { price - price / 64 } else { price }
    }

    fn add_line(&mut self, column: usize, rule: usize, index: usize, nodes: Vec<Node>) {
        let book = self.book;
        let line = &book.rules[rule].lines[index];
        let count = i128::from(line.count) * ONE;
        let is_input = index < book.rules[rule].inputs;
        if is_input {
            self.consumed.extend(nodes.iter().copied());
        }
        if let (true, &[node]) = (is_input, &*nodes) {
            self.consume(rule, column, node, count);
        } else if is_input || line.wear > 0 {
            let class = self.class(rule, line, nodes);
            self.class_of.insert((rule, index), class);
            self.post(Account::Class(class), column, -count);
        }
    }

    fn class(&mut self, rule: usize, line: &Line<'_>, nodes: Vec<Node>) -> usize {
        let book = self.book;
        let leaves = |&node: &Node| book.remainder(&book.rules[rule], book.goods[node]).is_some();
        let leaves_remainders = line.wear == 0 && nodes.iter().any(leaves);
        let class = Class { nodes, wear: line.wear, leaves_remainders };
        if let Some(&known) = self.classes.get(&class) {
            return known;
        }
        let index = self.classes.len();
        for &node in &class.nodes {
            let column = self.column(Column::Pick(index, node), 0);
            self.post(Account::Class(index), column, ONE);
            if line.wear == 0 {
                self.consume(rule, column, node, ONE);
            } else if let Some((_, endurance)) = book.endurance(book.goods[node]) {
                if !self.accounts.contains_key(&Account::Endurance(node)) {
                    let wear = self.column(Column::Wear(node), 0);
                    self.post(Account::Good(node), wear, -ONE);
                    self.post(Account::Endurance(node), wear, i128::from(endurance) * ONE);
                }
                self.post(Account::Endurance(node), column, -i128::from(line.wear) * ONE);
            }
        }
        self.classes.insert(class, index);
        index
    }

    fn consume(&mut self, rule: usize, column: usize, node: Node, count: i128) {
        let book = self.book;
        self.post(Account::Good(node), column, -count);
        let left = book.remainder(&book.rules[rule], book.goods[node]);
        if let Some(left) = left.and_then(|good| book.node(good)) {
            self.post(Account::Good(left), column, count);
        }
    }

    fn column(&mut self, column: Column, cost: i128) -> usize {
        self.columns.push(column);
        self.costs.push(cost);
        self.columns.len() - 1
    }

    fn post(&mut self, account: Account, column: usize, amount: i128) {
        self.accounts.entry(account).or_default().push((column, amount));
    }
}

fn craft_cost(book: &Book<'_>, rule: usize, is_gathered_for: bool) -> i128 {
    let is_preferred = |maker: &usize| book.rules[*maker].preferred;
    let mut gains = book.rules[rule].gains.iter();
    match &book.rules[rule] {
        rule if rule.preferred => 1,
        // To save raw items is no reason to run a preferred recipe's rival.
        _ if is_gathered_for
            && gains.any(|(node, _)| book.makers[*node].iter().any(is_preferred)) =>
        {
            (GATHERING << 12) as i128
        }
        rule if rule.avoided => 32,
        _ => 8,
    }
}
