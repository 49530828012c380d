//! Pairs of rules that multiply a good between them: hens lay eggs, and eggs hatch hens.
//!
//! A route never loops, so such a pair is offered to the draft as one made-up rule that takes some
//! of the good and gives more. Its steps are unrolled into real ones before anything runs them.

use super::book::{Book, Line, Node, Pair, Rule, WHOLE, Yield, narrow};
use super::step::{Step, Take};
use crate::base::Order;

/// A pair must gain at least one part in this many, or it takes too many generations.
const SLOWEST: u64 = 8;
/// The most pairs that are considered for one good.
const MOST_PAIRS: usize = 32;

/// The made-up rules for every pair in the book.
pub(super) fn pairs<'a>(book: &Book<'a>) -> Vec<Rule<'a>> {
    let plain: Vec<bool> = book.rules.iter().map(|rule| is_plain(book, rule)).collect();
    let mut rules = Vec::new();
    for node in (0..book.goods.len()).filter(|&it| !book.item(it).raw && !book.is_barred(it)) {
        let hatchers = book.makers[node].iter().copied().filter(|&rule| plain[rule]);
        let pairs = hatchers.flat_map(|hatch| {
            let eggs = book.rules[hatch].lines.iter().map(|line| line.nodes[0]);
            eggs.filter(|&egg| egg != node).flat_map(move |egg| {
                let mut lists = [&book.makers[egg], &book.users[node]];
                lists.order_by_key(|list| list.len());
                let both = lists[0].iter().filter(move |it| lists[1].binary_search(it).is_ok());
                both.map(move |&lay| (egg, lay, hatch))
            })
        });
        let pairs = pairs.filter(|&(_, lay, _)| plain[lay]);
        let joined = pairs.filter_map(|(egg, lay, hatch)| join(book, node, egg, [lay, hatch]));
        rules.extend(joined.take(MOST_PAIRS));
    }
    rules
}

/// Has no choices, tools or fractions, so that any number of its units is simple to reckon with.
fn is_plain(book: &Book<'_>, rule: &Rule<'_>) -> bool {
    let fixed =
        |line: &Line<'_>| line.nodes.len() == 1 && book.item(line.nodes[0]).durability.is_none();
    rule.recipe.is_some()
        && !(rule.avoided || rule.fractional)
        && rule.tool_lines().is_empty()
        && rule.lines.iter().all(fixed)
}

fn join<'a>(book: &Book<'a>, node: Node, egg: Node, rules: [usize; 2]) -> Option<Rule<'a>> {
    let [lay, hatch] = rules.map(|rule| &book.rules[rule]);
    let (laid, hatched) = (narrow(lay.rate(egg) / WHOLE), hatch.surely_takes(egg));
    if laid == 0 || lay.surely_takes(egg) > 0 {
        return None;
    }
    let parts = [(rules[0], hatched.div_ceil(laid)), (rules[1], (laid / hatched).max(1))];
    let (mut lines, mut seed, mut given) = (Vec::new(), 0_u64, 0_u64);
    for (rule, units) in parts.map(|(rule, units)| (&book.rules[rule], units)) {
        seed = seed.checked_add(rule.surely_takes(node).checked_mul(units)?)?;
        given = given.checked_add(narrow(rule.rate(node) / WHOLE).checked_mul(units)?)?;
        for line in rule.lines.iter().filter(|line| ![node, egg].contains(&line.nodes[0])) {
            lines.push(line.with_count(line.count.checked_mul(units)?));
        }
    }
    let gain = given.checked_sub(seed).filter(|gain| *gain >= seed.div_ceil(SLOWEST))?;
    // A loop that takes nothing else is a slip in the content, not a farm.
    if lines.is_empty() {
        return None;
    }
    lines.push(lay.lines.iter().find(|line| line.nodes[0] == node)?.with_count(seed));
    Some(Rule {
        inputs: lines.len(),
        lines,
        yields: vec![Yield { node, rate: u128::from(given) * WHOLE, keeps: None }],
        gains: vec![(node, gain)],
        preferred: lay.preferred || hatch.preferred,
        pair: Some(Pair { node, parts, seed, gain }),
        ..Rule::default()
    })
}

/// The real steps behind a step: for a pair, its generations, each as large as the last allows.
pub(super) fn unroll(book: &Book<'_>, step: Step) -> Vec<Step> {
    let Some(Pair { parts, seed, gain, .. }) = book.rules[step.rule].pair else {
        return vec![step];
    };
    let (mut held, mut left) = (seed, step.times);
    let mut steps = Vec::new();
    while left > 0 {
        let broods = left.min(held / seed);
        for (rule, units) in parts {
            let take = |(index, line): (usize, &Line<'_>)| Take {
                line: index,
                good: book.goods[line.nodes[0]],
                count: line.count,
            };
            let takes = book.rules[rule].lines.iter().enumerate().map(take).collect();
            steps.push(Step {
                rule,
                times: broods.saturating_mul(units),
                takes,
                tools: Vec::new(),
            });
        }
        held = held.saturating_add(broods.saturating_mul(gain));
        left -= broods;
    }
    steps
}
