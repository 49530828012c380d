//! The search for a way that the stock allows.
//!
//! Three tests, each dearer than the last: whether the goal could be reached if crafting used
//! nothing up; an integer program over how often each rule runs, whose cost does not depend on the
//! counts; and, for what that leaves open, a visit to every state that crafting can reach.

mod branch;
mod explore;
mod program;
mod reach;
mod schedule;
mod verdict;

use self::branch::BranchSearch;
use self::program::Program;
pub(super) use self::verdict::Verdict;
use super::book::{Book, GOAL, Node};
use super::order::straighten;
use super::replay::replay;
use super::routes::Routes;
use super::step::Step;
use super::work::Work;
use crate::base::SortedSet;

/// The longest plan that is worth it to get by on the stock.
const MOST_STEPS: usize = 10_000;
/// The longest plan that is worth it merely to miss less.
const MOST_THRIFTY_STEPS: usize = 400;
/// The most rules among which it is worth looking for a plan that misses less.
const MOST_THRIFTY_RULES: usize = 200;

pub(super) fn search(book: &Book<'_>, routes: &Routes<'_>, work: u64) -> Verdict {
    let hidden = book.has_hidden_goods();
    let runnable = if hidden { vec![true; book.rules.len()] } else { reach::runnable(book) };
    if !runnable[GOAL] {
        return Verdict::NoWay;
    }
    let rules = reach::leading_to_goal(book, routes, |rule| runnable[rule], &|_| true);
    let program = Program::new(book, routes, &rules, &|_| true, &|_| false);
    match BranchSearch::new(&program, MOST_STEPS).run(&mut Work::new(work / 2)) {
        Verdict::NoWay if !hidden && program.is_faithful() => Verdict::NoWay,
        Verdict::Way(steps) => Verdict::Way(steps),
        _ => {
            let real = (0..book.rules.len()).filter(|&rule| book.rules[rule].pair.is_none());
            let rules = if hidden { real.collect() } else { rules };
            explore::explore(book, &rules, &mut Work::new(work / 5 * 2))
        }
    }
}

/// A plan that misses less than the draft, by putting more of the stock or its leftovers to use.
pub(super) fn economise(
    book: &Book<'_>,
    routes: &Routes<'_>,
    draft: &[Step],
    work: u64,
) -> Option<Vec<Step>> {
    let drafted = replay(book, draft);
    let is_taken = |good| draft.iter().flat_map(|step| &step.takes).any(|take| take.good == good);
    let wastes = draft.iter().flat_map(|step| step.changes(book)).any(|change| {
        let spare = drafted.made.count(change.good);
        change.taken == 0 && spare > change.after(1) && is_taken(change.good)
    });
    // A preferred recipe often puts a by-product to use, which a draft cannot balance.
    let is_plain = book.stock.is_empty() && !book.rules.iter().any(|rule| rule.preferred);
    if is_plain && !wastes {
        return None;
    }
    let mut work = Work::new(work / if is_plain { 100 } else { 10 });
    let runnable = reach::runnable(book);
    let mut routed = Vec::from_iter(book.rules.iter().map(|rule| rule.preferred));
    let mut picked = vec![false; book.goods.len()];
    for way in routes.maker.iter().chain(&routes.grower).flatten() {
        routed[way.rule] = true;
    }
    for node in routes.order() {
        picked[node] = true;
    }
    // First try the rival recipes that the stock has some inputs for, then only those that it has
    // all inputs for.
    let (fed, rules) = [true, false].into_iter().find_map(|partly| {
        let helps = |rule: usize| runnable[rule] || partly && is_fair_rival(book, routes, rule);
        let (fed, helped) = reach::fed(book, helps);
        let rules = reach::leading_to_goal(
            book,
            routes,
            |rule| routed[rule] || runnable[rule] || helped[rule],
            &|node| fed[node] || picked[node],
        );
        (rules.len() <= MOST_THRIFTY_RULES).then_some((fed, rules))
    })?;
    let gathers_for = |rule| rule == GOAL || routed[rule] || is_fair_rival(book, routes, rule);
    let program = Program::new(book, routes, &rules, &|it| fed[it] || picked[it], &gathers_for);
    let Verdict::Way(steps) = BranchSearch::new(&program, MOST_THRIFTY_STEPS).run(&mut work) else {
        return None;
    };
    let steps = straighten(book, routes, steps);
    let thrifty = replay(book, &steps);
    let better = program.price(&thrifty.missing) < program.price(&drafted.missing);
    let followed = |steps: &[Step]| {
        let preferred = steps.iter().map(|step| step.rule).filter(|it| book.rules[*it].preferred);
        SortedSet::from_iter(preferred).len()
    };
    ((better || followed(&steps) > followed(draft)) && !thrifty.overflowed).then_some(steps)
}

/// Whether things may be gathered in order to run it.
fn is_fair_rival(book: &Book<'_>, routes: &Routes<'_>, rule: usize) -> bool {
    let rule = &book.rules[rule];
    let open =
        |node: Node| routes.maker[node].as_ref().is_some_and(|way| !book.rules[way.rule].preferred);
    !rule.avoided && rule.yields.iter().any(|made| open(made.node))
}
