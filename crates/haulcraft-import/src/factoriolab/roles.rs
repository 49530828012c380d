//! Tells the planner which rows are no ordinary way to make a thing.

use std::collections::{HashMap, HashSet};

use super::Flow;
use super::schema::Row;
use crate::book::Plan;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Ordinary,
    Gathering,
    Growing,
    Recycling,
    Excluded,
    Unpacking,
    Burning,
}

impl Role {
    pub fn plan(self) -> Plan {
        match self {
            Self::Ordinary | Self::Growing => Plan::Freely,
            Self::Gathering => Plan::Never,
            _ => Plan::Avoid,
        }
    }

    pub fn makes_raw(self) -> bool {
        matches!(self, Self::Gathering | Self::Growing)
    }

    pub fn note(self) -> Option<&'static str> {
        Some(match self {
            Self::Ordinary => return None,
            Self::Gathering => {
                "mining, pumping or other gathering: never planned, and its products are raw"
            }
            Self::Growing => "growing: its products are raw",
            Self::Recycling => "recycling: planned only from stock",
            Self::Excluded => "excluded by the set's defaults: planned only from stock",
            Self::Unpacking => "unpacks what another recipe packs: planned only from stock",
            Self::Burning => {
                "burns fuel for a residue that is also made otherwise: planned only from stock"
            }
        })
    }
}

/// A role for each row.
pub(super) fn assign(rows: &[(&Row, Flow)], excluded: &[String]) -> Vec<Role> {
    let excluded: HashSet<&String> = excluded.iter().collect();
    // Recycling scrap is not flagged, but happens in the same machine as the rest.
    let recyclers: HashSet<&String> = rows
        .iter()
        .filter(|(row, _)| row.has("recycling"))
        .flat_map(|(row, _)| row.producers())
        .collect();
    let in_recycler = |row: &Row| {
        row.id.contains("recycl")
            && row.producers().iter().any(|producer| recyclers.contains(producer))
    };
    let packers = makers(rows.iter().map(|(_, flow)| flow).filter(|flow| packs(flow)));
    let mut roles: Vec<Role> = rows
        .iter()
        .map(|(row, flow)| match () {
            () if row.has("mining") || flow.inputs.is_empty() => Role::Gathering,
            () if row.has("recycling") || in_recycler(row) => Role::Recycling,
            () if excluded.contains(&row.id) => Role::Excluded,
            () if row.has("grow") => Role::Growing,
            () if row.has("burn") => Role::Burning,
            () if unpacks(flow, &packers) => Role::Unpacking,
            () => Role::Ordinary,
        })
        .collect();
    allow_only_ways(rows, &mut roles);
    roles
}

/// Unpacking or burning is ordinary where nothing else gives its product: an animal that is only
/// ever bred in a cage, a spent fuel cell.
fn allow_only_ways(rows: &[(&Row, Flow)], roles: &mut [Role]) {
    let sources = rows.iter().zip(&*roles).filter(|(_, role)| role.plan() != Plan::Avoid);
    let made = makers(sources.map(|((_, flow), _)| flow));
    for ((_, flow), role) in rows.iter().zip(roles) {
        if !matches!(role, Role::Unpacking | Role::Burning) {
            continue;
        }
        let only_way = flow.outputs.iter().any(|(item, _)| !made.contains_key(&**item));
        let supplied = flow.inputs.iter().all(|(item, _)| {
            made.get(&**item).is_some_and(|makers| makers.iter().any(|maker| !undoes(flow, maker)))
        });
        if only_way && supplied {
            *role = Role::Ordinary;
        }
    }
}

/// For each item, the flows that give more of it than they take.
fn makers<'a>(flows: impl Iterator<Item = &'a Flow>) -> HashMap<&'a str, Vec<&'a Flow>> {
    let mut makers: HashMap<&str, Vec<&Flow>> = HashMap::new();
    for flow in flows {
        for (item, _) in flow.outputs.iter().filter(|(item, amount)| *amount > flow.takes(item)) {
            makers.entry(item).or_default().push(flow);
        }
    }
    makers
}

/// Goods and a container become one item, or many of an item become one bundle.
fn packs(flow: &Flow) -> bool {
    match (&*flow.inputs, &*flow.outputs) {
        ([(_, loose)], [(_, packed)]) => loose > packed,
        (_, outputs) => outputs.len() == 1,
    }
}

fn unpacks(flow: &Flow, packers: &HashMap<&str, Vec<&Flow>>) -> bool {
    let [(packed, _)] = &*flow.inputs else { return false };
    packers.get(&**packed).is_some_and(|packers| packers.iter().any(|packer| undoes(flow, packer)))
}

/// Gives back nothing but what `other` takes, and no more of it than went in.
fn undoes(flow: &Flow, other: &Flow) -> bool {
    let ([(_, opened)], [(_, packed)]) = (&*flow.inputs, &*other.outputs) else { return false };
    let returns =
        |(item, amount): &(String, f64)| amount / opened <= other.takes(item) / packed * 1.000_001;
    !flow.outputs.is_empty() && flow.outputs.iter().all(returns)
}
