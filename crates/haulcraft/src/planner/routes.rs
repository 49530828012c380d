//! For each good, the cheapest way to make it from raw items that never loops.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use smallvec::SmallVec;

use super::book::{Book, GOAL, Line, Node, Rule, WHOLE, is_gear};
use super::graph;
use super::pool::Pool;
use crate::base::Order;
use crate::content::Item;

/// The cost of one raw item.
pub(super) const RAW: u128 = 1 << 24;
/// The cost of crafting at all, so that of two equal ways the shorter wins.
const CRAFT: u128 = RAW >> 12;
/// Over how many units the cost of a catalyst or an everlasting tool is spread.
const SPREAD: u128 = 8;
/// How often every good is offered a cheaper way. Real books settle in fewer rounds.
const ROUNDS: usize = 8;

/// A rule, and the node picked for each of its lines.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Way {
    pub rule: usize,
    pub picks: SmallVec<[Node; 6]>,
}

#[derive(Clone)]
pub(super) struct Routes<'a> {
    book: &'a Book<'a>,
    /// By node, the rules that may be run in order to make it.
    rivals: Rc<[Vec<usize>]>,
    /// By node, the cost of one among many.
    pub cost: Vec<u128>,
    /// By node, the cost of the first, for which whole crafts must be paid.
    first: Vec<u128>,
    /// By node. Absent for what is gathered.
    pub maker: Vec<Option<Way>>,
    /// By node, a way to make more of it from some of it.
    pub grower: Vec<Option<Way>>,
    pub goal: Way,
}

impl<'a> Routes<'a> {
    /// The routes that are cheapest in bulk.
    pub fn new(book: &'a Book<'a>) -> Self {
        let size = book.goods.len();
        let mut routes = Self {
            book,
            rivals: (0..size).map(|node| rivals(book, node, false)).collect(),
            cost: vec![u128::MAX; size],
            first: Vec::new(),
            maker: vec![None; size],
            grower: vec![None; size],
            goal: Way { rule: GOAL, picks: SmallVec::new() },
        };
        routes.ground(&routes.rivals.clone());
        routes.first = routes.cost.clone();
        routes.settle(None);
        routes
    }

    /// The routes that are cheapest for that many of each node, or for one of those with none.
    /// A foundry beats a furnace in bulk, but not if it takes 50 ore to cast the first plate.
    pub fn for_demand(&self, demand: &[u64]) -> Self {
        let mut routes = self.clone();
        routes.settle(Some(demand));
        routes
    }

    fn settle(&mut self, demand: Option<&[u64]>) {
        self.grower.fill(None);
        for _ in 0..ROUNDS {
            if !self.improve(demand) {
                break;
            }
        }
        self.goal = self.way(GOAL);
        self.choose_growers();
        self.align_tags();
    }

    /// The cost of the whole crafts that give `count` of the node.
    fn order_cost(&self, way: &Way, node: Node, count: u64) -> u128 {
        let rule = &self.book.rules[way.rule];
        let times = (u128::from(count) * WHOLE).div_ceil(self.net_rate(way, node).max(1));
        let mut total = fee(rule).saturating_mul(times);
        for (index, (line, &pick)) in rule.lines.iter().zip(&way.picks).enumerate() {
            let count = u128::from(line.count);
            let lost =
                if index < rule.inputs { count.saturating_sub(rule.rate(pick) / WHOLE) } else { 0 };
            let needed = lost.saturating_mul(times.saturating_sub(1)).saturating_add(count);
            total =
                total.saturating_add(self.cost[pick].saturating_mul(needed).max(self.first[pick]));
        }
        total
    }

    /// The nodes that the goal depends on, each after those that it is made from.
    pub fn order(&self) -> Vec<Node> {
        graph::postorder(self.cost.len(), self.goal.picks.clone(), |node| self.sources(node))
    }

    /// The cost of gathering all that.
    pub fn price(&self, missing: &Pool) -> u128 {
        let each = |good| self.book.node(good).map_or(RAW, |node| self.cost[node]);
        let prices = missing.iter().map(|(good, count)| each(good).saturating_mul(count.into()));
        prices.fold(0, u128::saturating_add)
    }

    /// The cost of each `node` that the way adds.
    pub fn unit_cost(&self, way: &Way, node: Node) -> u128 {
        let rule = &self.book.rules[way.rule];
        let mut total = fee(rule);
        for (index, (line, &pick)) in rule.lines.iter().zip(&way.picks).enumerate() {
            let each = if pick == node { 0 } else { self.cost[pick] };
            let count = u128::from(line.count);
            let (kept, spread) = if index < rule.inputs {
                (count.min(rule.rate(pick) / WHOLE), SPREAD)
            } else {
                (count, line.life(self.book.goods[pick]).map_or(SPREAD, |it| SPREAD.min(it.into())))
            };
            total = total
                .saturating_add(each.saturating_mul(count - kept))
                .saturating_add(each.saturating_mul(kept) / spread);
        }
        (total.saturating_mul(WHOLE) / self.net_rate(way, node).max(1)).clamp(1, u128::MAX >> 24)
    }

    /// The millionths of `node` that one unit adds.
    pub fn net_rate(&self, way: &Way, node: Node) -> u128 {
        let taken = u128::from(self.seed(way, node)) * WHOLE;
        self.book.rules[way.rule].rate(node).saturating_sub(taken)
    }

    /// How many of `node` one unit takes.
    pub fn seed(&self, way: &Way, node: Node) -> u64 {
        let lines = self.book.rules[way.rule].input_lines().iter().zip(&way.picks);
        lines.filter(|(_, pick)| **pick == node).map(|(line, _)| line.count).sum()
    }

    /// The rule with the cheapest pick for each line.
    pub fn way(&self, rule: usize) -> Way {
        let pick = |line: &Line<'_>| {
            let rank =
                |&node: &Node| (!self.is_chosen(node), self.cost[node], self.plainness(node));
            line.nodes.iter().copied().min_by_key(rank)
        };
        Way { rule, picks: self.book.rules[rule].lines.iter().filter_map(pick).collect() }
    }

    /// Whether the caller said to gather it, or preferred the recipe that makes it.
    fn is_chosen(&self, node: Node) -> bool {
        let is_preferred = |way: &Way| self.book.rules[way.rule].preferred;
        self.is_grounded(node) && self.book.is_barred(node)
            || self.maker[node].as_ref().is_some_and(is_preferred)
    }

    /// Breaks ties towards `oak_log` rather than `stripped_acacia_log`.
    fn plainness(&self, node: Node) -> impl Ord + use<> {
        let good = self.book.goods[node];
        (good != self.book.plain(good.item), self.book.item(node).name.len(), good)
    }

    fn sources(&self, node: Node) -> impl Iterator<Item = Node> {
        let ways = self.maker[node].iter().chain(&self.grower[node]);
        ways.flat_map(|way| &way.picks).copied().filter(move |&pick| pick != node)
    }

    /// Gives every node a first way, working up from what nothing makes. Where only a loop
    /// makes its members, one of them has to be gathered.
    fn ground(&mut self, rivals: &[Vec<usize>]) {
        let book = self.book;
        let gather = |node| Reverse((gathering_cost(book, node), node, None));
        let mut offers: BinaryHeap<_> =
            (0..rivals.len()).filter(|&node| rivals[node].is_empty()).map(gather).collect();
        let mut offered = vec![false; book.rules.len()];
        let mut woken: Vec<usize> = (0..book.rules.len()).collect();
        loop {
            for index in woken.drain(..) {
                let rule = &book.rules[index];
                if offered[index] || !rule.lines.iter().all(|line| self.is_met(line)) {
                    continue;
                }
                offered[index] = true;
                let way = self.way(index);
                for &(node, _) in rule.gains.iter().filter(|(it, _)| !self.is_grounded(*it)) {
                    if rivals[node].binary_search(&index).is_ok() {
                        offers.push(Reverse((self.unit_cost(&way, node), node, Some(index))));
                    }
                }
            }
            if offers.is_empty() {
                offers.extend(self.origins(rivals).into_iter().map(gather));
            }
            let Some(Reverse((cost, node, rule))) = offers.pop() else { return };
            if !self.is_grounded(node) {
                self.maker[node] = rule.map(|rule| self.way(rule));
                self.cost[node] = cost;
                woken.extend(&book.users[node]);
            }
        }
    }

    fn is_grounded(&self, node: Node) -> bool {
        self.cost[node] != u128::MAX
    }

    fn is_met(&self, line: &Line<'_>) -> bool {
        line.nodes.iter().any(|&node| self.is_grounded(node))
    }

    /// The likeliest raw item of each loop that nothing else feeds.
    fn origins(&self, rivals: &[Vec<usize>]) -> Vec<Node> {
        let waits_for = |node: Node| {
            if self.is_grounded(node) {
                return Vec::new();
            }
            let lines = rivals[node].iter().flat_map(|&rule| &self.book.rules[rule].lines);
            lines.filter(|line| !self.is_met(line)).flat_map(|line| line.nodes.clone()).collect()
        };
        let edges: Vec<Vec<Node>> = (0..rivals.len()).map(waits_for).collect();
        let loops = graph::closed_components(&edges).into_iter();
        let loops = loops.filter(|members| !self.is_grounded(members[0]));
        loops
            .filter_map(|members| {
                let rank = |&node: &Node| {
                    (rawness(self.book, node, &rivals[node]), Reverse(self.plainness(node)))
                };
                members.into_iter().max_by_key(rank)
            })
            .collect()
    }

    /// Grounding takes the first way that it finds, but a dearer input may go further.
    fn improve(&mut self, demand: Option<&[u64]>) -> bool {
        let size = self.cost.len();
        let mut changed = false;
        let mut walk = Walk::new(size);
        for node in graph::postorder(size, 0..size, |node| self.sources(node)) {
            let rank = |way: &Way| {
                let cost = match demand {
                    Some(demand) => self.order_cost(way, node, demand[node].max(1)),
                    None => self.unit_cost(way, node),
                };
                let names: usize = way.picks.iter().map(|&it| self.book.item(it).name.len()).sum();
                (!self.book.rules[way.rule].preferred, cost, names)
            };
            // A good that was made raw only to break a loop takes any recipe over being gathered.
            let current = self.maker[node].as_ref().map(rank);
            let ways = self.rivals[node].iter().map(|&rule| self.way(rule));
            let mut better: Vec<_> = ways.map(|way| (rank(&way), way)).collect();
            better.retain(|(rank, _)| current.is_none_or(|current| *rank < current));
            better.order_by_key(|(rank, _)| *rank);
            let sound = better.into_iter().find(|(_, way)| !walk.reaches(self, &way.picks, node));
            if let Some((_, way)) = sound {
                (self.maker[node], changed) = (Some(way), true);
            }
            if let Some(way) = &self.maker[node] {
                (self.cost[node], self.first[node]) =
                    (self.unit_cost(way, node), self.order_cost(way, node, 1));
            }
        }
        changed
    }

    fn choose_growers(&mut self) {
        let mut walk = Walk::new(self.cost.len());
        let mut growers: Vec<_> =
            (0..self.cost.len()).map(|it| rivals(self.book, it, true)).collect();
        for (index, rule) in self.book.rules.iter().enumerate() {
            if let Some(pair) = rule.pair {
                growers[pair.node].push(index);
            }
        }
        for (node, rules) in growers.into_iter().enumerate() {
            let ways = rules.into_iter().map(|rule| self.way(rule));
            let sound = ways.filter(|way| {
                let others: Vec<_> = way.picks.iter().copied().filter(|&it| it != node).collect();
                self.net_rate(way, node) > 0 && !walk.reaches(self, &others, node)
            });
            self.grower[node] = sound.min_by_key(|way| {
                (!self.book.rules[way.rule].preferred, self.unit_cost(way, node))
            });
        }
    }

    /// Points each tag at an item that a narrower line needs anyway: the sticks of a spruce fence
    /// are of spruce. Its leftovers are then shared, and no craft can take the wrong one.
    fn align_tags(&mut self) {
        let book = self.book;
        let mut walk = Walk::new(self.cost.len());
        let owners: Vec<_> = self.order().into_iter().map(Some).chain([None]).collect();
        let mut narrowest = vec![usize::MAX; self.cost.len()];
        for way in owners.iter().filter_map(|&owner| self.way_of(owner)) {
            for (line, &pick) in book.rules[way.rule].lines.iter().zip(&way.picks) {
                narrowest[pick] = narrowest[pick].min(line.nodes.len());
            }
        }
        for owner in owners {
            let Some(mut way) = self.way_of(owner).cloned() else { continue };
            for (line, pick) in book.rules[way.rule].lines.iter().zip(&mut way.picks) {
                let needed = line.nodes.iter().copied().filter(|&node| {
                    narrowest[node] < narrowest[*pick]
                        && (self.is_chosen(node) || !self.is_chosen(*pick))
                        && self.cost[node] <= self.cost[*pick].saturating_mul(2)
                        && owner.is_none_or(|owner| !walk.reaches(self, &[node], owner))
                });
                *pick = needed.min_by_key(|&it| (narrowest[it], self.cost[it])).unwrap_or(*pick);
            }
            match owner {
                Some(node) => self.maker[node] = Some(way),
                None => self.goal = way,
            }
        }
    }

    fn way_of(&self, owner: Option<Node>) -> Option<&Way> {
        owner.map_or(Some(&self.goal), |node| self.maker[node].as_ref())
    }
}

/// Finds whether a way would loop, and keeps its memory from one search to the next.
struct Walk {
    visit: Vec<usize>,
    visits: usize,
    open: Vec<Node>,
}

impl Walk {
    fn new(size: usize) -> Self {
        Self { visit: vec![0; size], visits: 0, open: Vec::new() }
    }

    fn reaches(&mut self, routes: &Routes<'_>, from: &[Node], target: Node) -> bool {
        self.visits += 1;
        self.open.clear();
        self.open.extend(from);
        // Breadth first, because most loops are short.
        let mut next = 0;
        while let Some(&node) = self.open.get(next) {
            next += 1;
            if node == target {
                return true;
            }
            for source in routes.sources(node) {
                if std::mem::replace(&mut self.visit[source], self.visits) != self.visits {
                    self.open.push(source);
                }
            }
        }
        false
    }
}

/// The rules that may be run in order to make the node: from some of itself, or from none.
fn rivals(book: &Book<'_>, node: Node, growing: bool) -> Vec<usize> {
    let usable = |rule: &Rule<'_>| {
        !rule.avoided
            && (rule.preferred || !book.item(node).raw)
            && rule.rate(node) > 0
            && (rule.surely_takes(node) > 0) == growing
            && rule.tool_lines().iter().all(|line| *line.nodes != [node])
    };
    let makers = book.makers[node].iter().copied();
    makers.filter(|&rule| !book.is_barred(node) && usable(&book.rules[rule])).collect()
}

/// What one unit costs beside its inputs. A coin counts as a raw item.
fn fee(rule: &Rule<'_>) -> u128 {
    let money = rule.recipe.iter().flat_map(|recipe| &recipe.cost);
    CRAFT + money.map(|(_, price)| u128::from(*price) * RAW).sum::<u128>()
}

fn gathering_cost(book: &Book<'_>, node: Node) -> u128 {
    let good = book.goods[node];
    if good == book.plain(good.item) {
        raw_cost(book.item(node), book.is_barred(node))
    } else {
        RAW << 20
    }
}

/// The cost of gathering a new one. `is_meant` says that the caller called it raw.
pub(super) fn raw_cost(item: &Item, is_meant: bool) -> u128 {
    match () {
        () if is_gear(item) && !item.raw && !is_meant => RAW << 10,
        // It takes a bottle or a bucket to gather.
        () if item.remainder.is_some() => RAW << 2,
        // A fluid is counted in far smaller units than a solid.
        () if item.stack == u32::MAX => RAW >> 4,
        () => RAW,
    }
}

/// Among the members of a loop, an ingot beats a block because it is split off rather than put
/// together, and a nugget because more recipes use it.
fn rawness(book: &Book<'_>, node: Node, makers: &[usize]) -> impl Ord + use<> {
    let rules = || makers.iter().map(|&rule| &book.rules[rule]);
    let split = rules().map(|rule| {
        let taken: u128 = rule.input_lines().iter().map(|line| u128::from(line.count)).sum();
        rule.rate(node).cmp(&(taken * WHOLE))
    });
    let item = book.item(node);
    let uses = book.content.recipes_using(item.id).count();
    (!rules().any(|rule| rule.preferred), !is_gear(item), split.max(), uses)
}
