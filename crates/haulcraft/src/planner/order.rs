//! Passes over a list of steps that already works.

use super::book::{Book, GOAL, Line, WHOLE, narrow};
use super::pool::{Good, Pool};
use super::replay::{Replay, replay};
use super::routes::Routes;
use super::step::Step;

/// The most steps that are searched for an order without contested picks.
const MOST_REORDERED: usize = 200;
/// The most steps that are searched for detours.
const MOST_STRAIGHTENED: usize = 40;

/// Drops the units whose outputs are covered by by-products, remainders and returned catalysts.
pub(super) fn trim(book: &Book<'_>, routes: &Routes<'_>, steps: Vec<Step>) -> Vec<Step> {
    let whole = replay(book, &steps);
    if whole.overflowed {
        return steps;
    }
    // No step is kept just for a by-product that has to be gathered anyway.
    let gathered = |good: Good| {
        let unmade = |node: usize| routes.maker[node].is_none() && routes.grower[node].is_none();
        whole.missing.count(good) > 0 && book.node(good).is_some_and(unmade)
    };
    let mut start = book.stock.clone();
    start.add_all(&whole.missing);
    let mut forward = Replay::new(book, start);
    let mut survey = |step: &Step| {
        let changes = step.changes(book);
        let held: Vec<u64> = changes.iter().map(|change| forward.held(change.good)).collect();
        forward.run(step);
        (changes, held)
    };
    let surveys: Vec<_> = steps.iter().map(&mut survey).collect();
    let mut needed = Pool::default();
    let mut trimmed = Vec::new();
    for (step, (changes, held)) in steps.iter().zip(surveys).rev() {
        let mut times = u64::from(step.rule == GOAL);
        for (change, held) in changes.iter().zip(held).filter(|(change, _)| change.gain() > 0) {
            let lacking = needed.count(change.good).saturating_sub(held);
            if book.endurance(change.good).is_some() || change.good != book.plain(change.good.item)
            {
                times = step.times;
            } else if !gathered(change.good) {
                times = times.max(narrow((u128::from(lacking) * WHOLE).div_ceil(change.gain())));
            }
        }
        let step = Step { times: times.min(step.times), ..step.clone() };
        if step.times == 0 {
            continue;
        }
        for (line, &tool) in book.rules[step.rule].tool_lines().iter().zip(&step.tools) {
            needed.add(tool, line.count.saturating_sub(needed.count(tool)));
        }
        for change in changes {
            needed.take(change.good, change.after(step.times));
            needed.add(change.good, change.before(step.times));
        }
        trimmed.push(step);
    }
    trimmed.reverse();
    let missing = replay(book, &trimmed).missing;
    let sound = missing.iter().all(|(good, _)| whole.missing.count(good) > 0)
        && routes.price(&missing) <= routes.price(&whole.missing);
    if sound { trimmed } else { steps }
}

/// Trims, and also drops detours: a step can go if those that fed it are then not needed either.
pub(super) fn straighten(book: &Book<'_>, routes: &Routes<'_>, steps: Vec<Step>) -> Vec<Step> {
    let mut steps = trim(book, routes, steps);
    if steps.len() > MOST_STRAIGHTENED {
        return steps;
    }
    let missing = replay(book, &steps).missing;
    for index in (0..steps.len()).rev() {
        if index + 1 < steps.len() {
            let shorter = trim(book, routes, [&steps[..index], &steps[index + 1..]].concat());
            if replay(book, &shorter).missing.iter().all(|(it, count)| count <= missing.count(it)) {
                steps = shorter;
            }
        }
    }
    steps
}

/// Whether an economy that fills the step's tags as it likes could take what a later step needs.
pub(super) fn is_contested<'s>(
    book: &Book<'_>,
    state: &Replay<'_>,
    step: &Step,
    later: impl Iterator<Item = &'s Step> + Clone,
) -> bool {
    let rule = &book.rules[step.rule];
    let mut open = rule.lines.iter().enumerate();
    open.any(|(index, line)| {
        let (is_input, mut offers) = (index < rule.inputs, state.offers(line));
        // A step that feeds itself may run in several batches, so its own outputs are on offer to
        // its later ones.
        let repeats = rule.feeds_itself && step.times > 1;
        if repeats {
            for change in step.changes(book) {
                offers.add(change.good, u64::from(change.rate > 0 && line.accepts(change.good)));
            }
        }
        let taken = |good: Good| {
            let takes = step.takes.iter().filter(|take| take.good == good);
            takes.fold(0, |sum: u64, it| sum.saturating_add(it.count.saturating_mul(step.times)))
        };
        let takes_all = || !repeats && offers.iter().all(|(good, held)| held <= taken(good));
        if offers.len() < 2 || !(is_input || line.wear > 0) || takes_all() {
            return false;
        }
        let tells_apart = |other: &Line<'_>| {
            let accepted = offers.iter().filter(|(good, _)| other.accepts(*good)).count();
            // Two lines that each take one tool at the same wear get the same use in any order.
            let alike = !is_input && (other.wear, other.count, line.count) == (line.wear, 1, 1);
            let worn = |good| line.life(good).or(other.life(good)).is_some();
            let wears = !alike && offers.iter().any(|(good, _)| worn(good));
            accepted > 0 && (accepted < offers.len() || wears)
        };
        let remainders = || offers.iter().map(|(good, _)| book.remainder(rule, good));
        let rules = later.clone().map(|it| it.rule).chain(repeats.then_some(step.rule));
        is_input && remainders().min() != remainders().max()
            || rules.flat_map(|rule| &book.rules[rule].lines).any(tells_apart)
    })
}

/// Puts off each contested step until the steps that it could rob have run, where that works.
pub(super) fn defer_contested(book: &Book<'_>, supplies: &Pool, steps: Vec<Step>) -> Vec<Step> {
    let has_choice = |step: &Step| book.rules[step.rule].lines.iter().any(|it| it.nodes.len() > 1);
    if steps.len() > MOST_REORDERED || !steps.iter().any(has_choice) {
        return steps;
    }
    let mut state = Replay::new(book, supplies.clone());
    let (mut done, mut left) = (Vec::new(), steps);
    while !left.is_empty() {
        let moved = |index: usize| {
            let (before, after) = (&left[..index], &left[index + 1..]);
            (&left[index], before.iter().chain(after))
        };
        let is_safe = |&index: &usize| {
            let (step, rest) = moved(index);
            let still_works = || {
                let mut trial = state.clone();
                trial.run(step);
                trial.missing.is_empty() && {
                    for step in rest.clone() {
                        trial.run(step);
                    }
                    trial.missing.is_empty()
                }
            };
            !is_contested(book, &state, step, rest.clone()) && (index == 0 || still_works())
        };
        let step = left.remove((0..left.len() - 1).find(is_safe).unwrap_or(0));
        state.run(&step);
        done.push(step);
    }
    done
}
