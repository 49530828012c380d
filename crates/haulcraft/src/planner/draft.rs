//! A first plan: demand is summed down the routes, so each recipe is rounded up only once.

use super::book::{Book, Line, Node, WHOLE, narrow};
use super::breeding::unroll;
use super::order::trim;
use super::pool::Pool;
use super::replay::replay;
use super::routes::{Routes, Way};
use super::step::{Change, Share, Step};
use crate::base::{Order, SortedMap, SortedSet};

/// The draft that misses least, and its routes. Which route is cheapest depends on how much is
/// needed, and that on the routes, so it tries those for bulk, for one of each, and for what the
/// better of the two needed.
pub(super) fn best_draft<'a>(book: &'a Book<'a>) -> (Routes<'a>, Vec<Step>) {
    let judge = |routes: Routes<'a>| {
        let (steps, demand) = draft(book, &routes);
        let steps = trim(book, &routes, steps);
        let outcome = replay(book, &steps);
        ((outcome.overflowed, routes.price(&outcome.missing)), routes, steps, demand)
    };
    let mut best = judge(Routes::new(book));
    let mut demand = vec![0; book.goods.len()];
    for _ in 0..2 {
        let routes = best.1.for_demand(&demand);
        if routes.maker != best.1.maker {
            let rival = judge(routes);
            if rival.0 < best.0 {
                best = rival;
            }
        }
        demand.clone_from(&best.3);
    }
    (best.1, best.2)
}

/// Also gives how many of each node it makes or gathers.
fn draft(book: &Book<'_>, routes: &Routes<'_>) -> (Vec<Step>, Vec<u64>) {
    let mut draft = Draft {
        book,
        stock: book.stock.clone(),
        demand: vec![0; book.goods.len()],
        endurance: SortedMap::new(),
        jobs: Vec::new(),
        by_rule: SortedMap::new(),
    };
    draft.order(&routes.goal, 1, None);
    for node in routes.order().into_iter().rev() {
        draft.grow(routes, node);
        if draft.demand[node] > 0
            && let Some(way) = &routes.maker[node]
        {
            let times = times_for(draft.demand[node], routes.net_rate(way, node));
            draft.order(way, times, Some(node));
        }
    }
    let jobs: Vec<Job> = draft.jobs.into_iter().rev().flatten().collect();
    let steps = sequence(book, &jobs).into_iter().flat_map(|job| jobs[job].steps(book));
    (steps.flat_map(|step| unroll(book, step)).collect(), draft.demand)
}

fn times_for(count: u64, rate: u128) -> u64 {
    narrow((u128::from(count) * WHOLE).div_ceil(rate.max(1)))
}

/// All the units of one way.
struct Job {
    way: Way,
    times: u64,
    /// What it is run for.
    purposes: Vec<Node>,
    shares: Vec<Share>,
    tools: Vec<Node>,
}

struct Draft<'a> {
    book: &'a Book<'a>,
    /// What no job has claimed.
    stock: Pool,
    /// By node, how many must be made or gathered.
    demand: Vec<u64>,
    /// By tool and number held at once, the wear that those already provided can still take.
    endurance: SortedMap<(Node, u64), u128>,
    /// Last to run first. A job that is put to a second purpose leaves a gap.
    jobs: Vec<Option<Job>>,
    by_rule: SortedMap<usize, usize>,
}

impl Draft<'_> {
    /// Meets the demand from a seed, if that is cheaper than making or gathering it all.
    fn grow(&mut self, routes: &Routes<'_>, node: Node) {
        let Some(way) = &routes.grower[node] else { return };
        let more = self.demand[node].saturating_sub(routes.seed(way, node));
        let worthwhile = routes.maker[node].is_none()
            || self.book.rules[way.rule].preferred
            || routes.unit_cost(way, node) < routes.cost[node];
        if more > 0 && worthwhile {
            self.demand[node] = 0;
            self.by_rule.remove(&way.rule);
            self.order(way, times_for(more, routes.net_rate(way, node)), Some(node));
            self.by_rule.remove(&way.rule);
        }
    }

    /// Sees that the way is run at least `times`, and claims what that takes.
    fn order(&mut self, way: &Way, times: u64, purpose: Option<Node>) {
        let rule = &self.book.rules[way.rule];
        let earlier = self.by_rule.insert(way.rule, self.jobs.len());
        let earlier = earlier.and_then(|job| self.jobs[job].take_if(|job| job.way == *way));
        let mut job = earlier.unwrap_or_else(|| Job {
            way: way.clone(),
            times: 0,
            purposes: Vec::new(),
            shares: vec![Share::new(); rule.inputs],
            tools: way.picks[rule.inputs..].to_vec(),
        });
        let more = times.saturating_sub(job.times);
        job.times += more;
        job.purposes.extend(purpose);
        if more > 0 {
            // The narrowest lines have first call on the stock.
            let mut lines: Vec<usize> = (0..rule.inputs).collect();
            lines.order_by_key(|&line| rule.lines[line].nodes.len());
            for line in lines {
                self.claim_input(way, line, more, &mut job.shares[line]);
            }
            for (line, tool) in rule.tool_lines().iter().zip(&mut job.tools) {
                *tool = self.claim_tool(line, *tool, more);
            }
        }
        self.jobs.push(Some(job));
    }

    fn claim_input(&mut self, way: &Way, index: usize, times: u64, share: &mut Share) {
        let (book, pick) = (self.book, way.picks[index]);
        let (rule, good) = (&book.rules[way.rule], book.goods[pick]);
        let line = &rule.lines[index];
        let mut lacking = line.count.saturating_mul(times);
        let mut rate = if way.picks[..index].contains(&pick) { 0 } else { rule.rate(pick) };
        if book.remainder(rule, good) == Some(good) {
            rate += u128::from(line.count) * WHOLE;
        }
        if rate > 0 {
            self.claim(pick, Change { good, taken: line.count, rate }.before(times));
            return share.push_back((good, lacking));
        }
        for (good, _) in line.offers(&book.stock) {
            let count = self.stock.take(good, lacking);
            share.push_back((good, count));
            lacking -= count;
        }
        share.push_back((good, lacking));
        self.claim(pick, lacking);
    }

    /// Gives the tool to reach for first.
    fn claim_tool(&mut self, line: &Line<'_>, pick: Node, times: u64) -> Node {
        let book = self.book;
        let mut units = u128::from(times);
        let stocked = line.nodes.iter().copied().filter(|&it| book.stock.count(book.goods[it]) > 0);
        for (node, last_resort) in stocked.map(|node| (node, false)).chain([(pick, true)]) {
            let good = book.goods[node];
            // A tool that this line does not wear only has to outlive the others' use of it.
            let (wear, uses) = line.life(good).map_or((1, 1), |_| (line.wear.into(), units));
            let each = book.endurance(good).map_or(u64::MAX, |(least, _)| least).max(1);
            let spare = self.endurance.get(&(node, line.count)).copied().unwrap_or(0);
            let mut sets = narrow((uses * wear).saturating_sub(spare).div_ceil(each.into()));
            if !last_resort {
                sets = sets.min(self.stock.count(good) / line.count);
            }
            self.claim(node, sets.saturating_mul(line.count));
            let spare = spare.saturating_add(u128::from(sets) * u128::from(each));
            let done = uses.min(spare / wear);
            self.endurance.insert((node, line.count), spare - done * wear);
            if done == uses {
                return node;
            }
            units -= done;
        }
        pick
    }

    fn claim(&mut self, node: Node, count: u64) {
        let lacking = count - self.stock.take(self.book.goods[node], count);
        self.demand[node] = self.demand[node].saturating_add(lacking);
    }
}

impl Job {
    fn steps(&self, book: &Book<'_>) -> Vec<Step> {
        let (mut shares, mut left) = (self.shares.clone(), self.times);
        let tools: Vec<_> = self.tools.iter().map(|&node| book.goods[node]).collect();
        let mut steps = Vec::new();
        while left > 0 {
            let step = Step::from_shares(book, self.way.rule, left, &shares, tools.clone());
            // Shares fall short only when a count saturated, by which time a step is past the limit.
            let Some(step) = step else { break };
            for take in &step.takes {
                let mut entries = shares[take.line].iter_mut();
                if let Some(entry) = entries.find(|entry| entry.0 == take.good && entry.1 > 0) {
                    entry.1 -= take.count * step.times;
                }
            }
            left -= step.times;
            steps.push(step);
        }
        steps
    }
}

/// An order for the jobs in which a by-product is made before it is needed, wherever it can be.
fn sequence(book: &Book<'_>, jobs: &[Job]) -> Vec<usize> {
    let mut givers = vec![Vec::new(); book.goods.len()];
    for (index, job) in jobs.iter().enumerate() {
        for &(node, _) in &book.rules[job.way.rule].gains {
            givers[node].push((index, job.purposes.contains(&node)));
        }
    }
    // By job: those that wait for it, and how many it must, and would rather, wait for.
    let mut waiters = vec![Vec::new(); jobs.len()];
    let mut waits = vec![[0_usize; 2]; jobs.len()];
    for (index, job) in jobs.iter().enumerate() {
        let last = index + 1 == jobs.len();
        let earlier = if last { 0..index } else { 0..0 };
        let everyone = earlier.map(|giver| (giver, true));
        let given = job.way.picks.iter().flat_map(|&node| &givers[node]).copied();
        for (giver, on_purpose) in given.chain(everyone).filter(|(giver, _)| *giver != index) {
            let kind = usize::from(!on_purpose || giver > index);
            waiters[giver].push((index, kind));
            waits[index][kind] += 1;
        }
    }
    let entry = |job: usize, waits: &[[usize; 2]]| (waits[job][1] > 0, job);
    let free = (0..jobs.len()).filter(|&job| waits[job][0] == 0);
    let mut ready: SortedSet<_> = free.map(|job| entry(job, &waits)).collect();
    let mut order = Vec::new();
    while let Some((_, job)) = ready.pop_first() {
        order.push(job);
        for &(waiter, kind) in &waiters[job] {
            let listed = ready.remove(&entry(waiter, &waits));
            waits[waiter][kind] -= 1;
            if listed || (kind == 0 && waits[waiter][0] == 0) {
                ready.insert(entry(waiter, &waits));
            }
        }
    }
    order
}
