//! Checks on definitions that name others of their own table: composites and loot.

use crate::base::{Name, limits};
use crate::content::Checker;

/// Visits each definition after all that it names, and reports cycles and those that nest too
/// deeply or do too much. `size` gives a definition's most steps from those of the earlier ones.
pub(super) fn check(
    cx: &mut Checker<'_>,
    section: &str,
    names: &[Name],
    children: &[Vec<usize>],
    mut size: impl FnMut(usize, &[u64]) -> u64,
) {
    let mut report = |node: usize, message: String| {
        cx.at(section, |cx| cx.at(&names[node], |cx| cx.error(message)));
    };
    let mut parents = vec![Vec::new(); names.len()];
    for (parent, children) in children.iter().enumerate() {
        for child in children.iter() {
            parents[*child].push(parent);
        }
    }
    let mut waiting: Vec<_> = children.iter().map(Vec::len).collect();
    let mut ready: Vec<_> = (0..names.len()).filter(|node| waiting[*node] == 0).collect();
    let (mut depths, mut sizes) = (vec![0; names.len()], vec![0; names.len()]);
    while let Some(node) = ready.pop() {
        depths[node] = 1 + children[node].iter().map(|child| depths[*child]).max().unwrap_or(0);
        sizes[node] = size(node, &sizes);
        // Report only the innermost definition that passes a limit, not all those that contain it.
        if depths[node] == limits::EFFECT_DEPTH + 1 {
            report(node, format!("it nests more than {} deep", limits::EFFECT_DEPTH));
        } else if sizes[node] > limits::EFFECT_STEPS
            && children[node].iter().all(|child| sizes[*child] <= limits::EFFECT_STEPS)
        {
            report(node, format!("it can take more than {} steps", limits::EFFECT_STEPS));
        }
        for parent in &parents[node] {
            waiting[*parent] -= 1;
            ready.extend((waiting[*parent] == 0).then_some(*parent));
        }
    }
    for cycle in cycles(children, &waiting) {
        let way = cycle.iter().chain(&cycle[..1]).take(12).map(|node| names[*node].as_str());
        report(cycle[0], format!("it contains itself: {}", way.collect::<Vec<_>>().join(" -> ")));
    }
}

/// Whatever still waits has a child that does, so following those ends in a cycle.
fn cycles(children: &[Vec<usize>], waiting: &[usize]) -> Vec<Vec<usize>> {
    let mut seen = vec![false; waiting.len()];
    let stuck = |node: &usize| waiting[*node] > 0;
    let from = |start: usize| {
        let (mut path, mut node) = (Vec::new(), start);
        while !std::mem::replace(&mut seen[node], true) {
            path.push(node);
            node = children[node].iter().copied().find(stuck)?;
        }
        path.iter().position(|earlier| *earlier == node).map(|first| path.split_off(first))
    };
    (0..waiting.len()).filter(stuck).filter_map(from).collect()
}
