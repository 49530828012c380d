//! Tries every craft from every state, a unit at a time. It assumes nothing, so it settles what
//! the integer program cannot, but only for small counts.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Verdict;
use crate::base::ItemId;
use crate::planner::book::{Book, GOAL};
use crate::planner::pool::Pool;
use crate::planner::replay::{Replay, replay};
use crate::planner::step::{Step, Take};
use crate::planner::work::Work;

/// A state, and the earlier state and step that led to it.
struct Visit {
    pool: Rc<Pool>,
    from: Option<(usize, Step)>,
}

pub(super) fn explore(book: &Book<'_>, rules: &[usize], work: &mut Work) -> Verdict {
    match walk(book, rules, work) {
        Some(Some(steps)) if replay(book, &steps).is_self_sufficient() => Verdict::Way(steps),
        Some(None) if rules.iter().all(|&rule| !book.rules[rule].fractional) => Verdict::NoWay,
        _ => Verdict::Unknown,
    }
}

/// The shortest way if there is one, or `None` if the work ran out.
fn walk(book: &Book<'_>, rules: &[usize], work: &mut Work) -> Option<Option<Vec<Step>>> {
    let lines = rules.iter().flat_map(|&rule| &book.rules[rule].lines);
    let wanted: FxHashSet<ItemId> = lines.flat_map(|it| it.selection.items()).copied().collect();
    let relevant = |mut pool: Pool| {
        pool.retain(|good| wanted.contains(&good.item));
        Rc::new(pool)
    };
    let mut visits = vec![Visit { pool: relevant(book.stock.clone()), from: None }];
    let mut seen = FxHashSet::from_iter([visits[0].pool.clone()]);
    let mut next = 0;
    while let Some(pool) = visits.get(next).map(|visit| visit.pool.clone()) {
        for &rule in rules {
            for step in units(book, rule, &pool, work)? {
                if rule == GOAL {
                    return Some(Some(path(&visits, next, step)));
                }
                work.spend(40 + 4 * pool.len())?;
                let mut state = Replay::new(book, Pool::clone(&pool));
                state.run(&step);
                let after = relevant(state.into_pool());
                if seen.insert(after.clone()) {
                    visits.push(Visit { pool: after, from: Some((next, step)) });
                }
            }
        }
        next += 1;
    }
    Some(None)
}

/// Every way to fill the lines of one unit from the pool. For the goal, one is enough.
fn units(book: &Book<'_>, index: usize, pool: &Pool, work: &mut Work) -> Option<Vec<Step>> {
    let rule = &book.rules[index];
    let mut units = Vec::new();
    // The takes so far, the line being filled, and how many of its offers have had their turn.
    let mut open = vec![(Vec::<Take>::new(), 0, 0)];
    while let Some((takes, at, passed)) = open.pop() {
        work.spend(8 + takes.len())?;
        let Some(line) = rule.lines.get(at) else {
            let tool = |line| takes.iter().find(|take| take.line == line).map(|take| take.good);
            let tools = (rule.inputs..at).filter_map(tool).collect();
            units.push(Step { rule: index, times: 1, takes, tools });
            if index == GOAL {
                break;
            }
            continue;
        };
        let sum = |counts: &dyn Fn(&Take) -> bool| -> u64 {
            takes.iter().filter(|take| counts(take)).map(|take| take.count).sum()
        };
        let lacking = line.count - sum(&|take| take.line == at);
        if lacking == 0 {
            open.push((takes, at + 1, 0));
            continue;
        }
        let offers = line.offers(pool).skip(passed);
        let mut free = offers.map(|(good, held)| (good, held - sum(&|take| take.good == good)));
        let Some((good, held)) = free.next() else { continue };
        let others = free.fold(0, |sum: u64, (_, held)| sum.saturating_add(held));
        for count in lacking.saturating_sub(others)..=lacking.min(held) {
            work.spend(8 + takes.len())?;
            let take = (count > 0).then_some(Take { line: at, good, count });
            open.push((takes.iter().copied().chain(take).collect(), at, passed + 1));
        }
    }
    Some(units)
}

fn path(visits: &[Visit], mut at: usize, last: Step) -> Vec<Step> {
    let mut steps = vec![last];
    while let Some((earlier, step)) = &visits[at].from {
        steps.push(step.clone());
        at = *earlier;
    }
    steps.reverse();
    steps
}
