//! Walks over a directed graph. None recurses, since a chain of recipes may be any length.

use crate::base::Order;

/// The strongly connected components, each after all that it has edges to.
pub(super) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reverse = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        for &to in targets.iter() {
            reverse[to].push(from);
        }
    }
    let finished = postorder(edges.len(), 0..edges.len(), |node| reverse[node].iter().copied());
    let mut seen = vec![false; edges.len()];
    let mut components = Vec::new();
    for root in finished.into_iter().rev() {
        let mut members = Vec::new();
        let mut open = vec![root];
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                members.push(node);
                open.extend(&edges[node]);
            }
        }
        if !members.is_empty() {
            members.order();
            components.push(members);
        }
    }
    components
}

/// The components that no edge leaves.
pub(super) fn closed_components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut components = components(edges);
    components.retain(|members| {
        members.iter().flat_map(|&node| &edges[node]).all(|to| members.binary_search(to).is_ok())
    });
    components
}

/// What the roots reach, each node after those that it has edges to.
pub(super) fn postorder<I: Iterator<Item = usize>>(
    size: usize,
    roots: impl IntoIterator<Item = usize>,
    edges: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut seen = vec![false; size];
    let mut order = Vec::new();
    let mut path = Vec::new();
    for root in roots {
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, edges(root)));
        }
        while let Some((node, rest)) = path.last_mut() {
            if let Some(next) = rest.find(|&next| !seen[next]) {
                seen[next] = true;
                path.push((next, edges(next)));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}
