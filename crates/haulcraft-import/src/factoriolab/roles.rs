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
    let role = |(row, flow): &(&Row, Flow)| match () {
        () if row.has("mining") || flow.inputs.is_empty() => Role::Gathering,
        () if row.has("recycling") || in_recycler(row) => Role::Recycling,
        () if excluded.contains(&row.id) => Role::Excluded,
        () if row.has("grow") => Role::Growing,
        () if row.has("burn") => Role::Burning,
        () => Role::Ordinary,
    };
    let mut roles: Vec<Role> = rows.iter().map(role).collect();
    let sources = |roles: &[Role]| {
        let rows = rows.iter().zip(roles).filter(|(_, role)| role.plan() != Plan::Avoid);
        makers(rows.map(|((_, flow), _)| flow))
    };
    let made = sources(&roles);
    for ((_, flow), role) in rows.iter().zip(&mut roles) {
        if *role == Role::Ordinary && unpacks(flow, &made) {
            *role = Role::Unpacking;
        }
    }
    let made = sources(&roles);
    for ((_, flow), role) in rows.iter().zip(&mut roles) {
        if matches!(role, Role::Unpacking | Role::Burning) && is_only_way(flow, &made) {
            *role = Role::Ordinary;
        }
    }
    roles
}

/// Nothing else gives one of its products: an animal that is only bred in a cage, a spent fuel cell.
fn is_only_way(flow: &Flow, made: &Makers<'_>) -> bool {
    let supplied = |(item, _): &(String, f64)| {
        made.get(&**item).is_some_and(|makers| makers.iter().any(|maker| !undoes(flow, maker)))
    };
    flow.outputs.iter().any(|(item, _)| !made.contains_key(&**item))
        && flow.inputs.iter().all(supplied)
}

/// For each item, the flows that give more of it than they take.
type Makers<'a> = HashMap<&'a str, Vec<&'a Flow>>;

fn makers<'a>(flows: impl Iterator<Item = &'a Flow>) -> Makers<'a> {
    let mut makers = Makers::new();
    for flow in flows {
        for (item, _) in flow.outputs.iter().filter(|(item, amount)| *amount > flow.takes(item)) {
            makers.entry(item).or_default().push(flow);
        }
    }
    makers
}

/// Gives back goods and their container, or splits a bundle that is only ever made by bundling.
fn unpacks(flow: &Flow, made: &Makers<'_>) -> bool {
    let [(packed, count)] = &*flow.inputs else { return false };
    let Some(makers) = made.get(&**packed) else { return false };
    match &*flow.outputs {
        [(_, loose)] => loose > count && makers.iter().all(|maker| undoes(flow, maker)),
        both => makers.iter().any(|maker| maker.inputs.len() == both.len() && undoes(flow, maker)),
    }
}

/// Gives back nothing but what `other` takes, and no more of it than went in.
fn undoes(flow: &Flow, other: &Flow) -> bool {
    let ([(_, opened)], [(_, packed)]) = (&*flow.inputs, &*other.outputs) else { return false };
    let returns =
        |(item, amount): &(String, f64)| amount / opened <= other.takes(item) / packed * 1.000_001;
    !flow.outputs.is_empty() && flow.outputs.iter().all(returns)
}
