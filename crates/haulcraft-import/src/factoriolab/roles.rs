//! Tells the planner which rows are no ordinary way to make a thing.

use std::collections::{HashMap, HashSet};

use super::Flow;
use super::schema::{Item, Row};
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
    /// Makes, from what other planets have, only what the home planet can make too.
    Abroad,
    /// Gathers on another planet what the home planet crafts.
    GatheringAbroad,
}

impl Role {
    pub fn plan(self) -> Plan {
        match self {
            Self::Ordinary | Self::Growing => Plan::Freely,
            Self::Gathering | Self::GatheringAbroad => Plan::Never,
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
            Self::GatheringAbroad => "gathers on another planet what Nauvis crafts: never planned",
            Self::Abroad => {
                "needs another planet for what Nauvis can make: planned only from stock"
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

/// A player counts a circuit in ore, not in lava and fruit, however well other planets make it.
pub(super) fn favour_home(rows: &[(&Row, Flow)], items: &[Item], roles: &mut [Role]) {
    let names_home = |places: &Vec<String>| places.iter().any(|place| place == "nauvis");
    if !rows.iter().any(|(row, _)| row.locations.as_ref().is_some_and(names_home)) {
        return;
    }
    let allows = |places: &Option<Vec<String>>| places.as_ref().is_none_or(names_home);
    let away =
        items.iter().filter(|it| it.machine.as_ref().is_some_and(|it| !allows(&it.locations)));
    let away: HashSet<&String> = away.map(|machine| &machine.id).collect();
    let is_local = |row: &Row| {
        let producers = row.producers();
        allows(&row.locations)
            && (producers.is_empty() || producers.iter().any(|it| !away.contains(it)))
    };
    let mut users: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, (_, flow)) in rows.iter().enumerate() {
        flow.inputs.iter().for_each(|(item, _)| users.entry(item).or_default().push(index));
    }
    let (mut native, mut at_home) = (HashSet::new(), vec![false; rows.len()]);
    let mut open: Vec<usize> = (0..rows.len()).collect();
    while let Some(index) = open.pop() {
        let ((row, flow), role) = (&rows[index], roles[index]);
        let supplied = || flow.inputs.iter().all(|(item, _)| native.contains(&**item));
        let works = role.makes_raw() || role == Role::Ordinary && supplied();
        if works && !at_home[index] && is_local(row) {
            at_home[index] = true;
            for (item, _) in flow.outputs.iter().filter(|(item, _)| native.insert(&**item)) {
                open.extend(users.get(&**item).into_iter().flatten());
            }
        }
    }
    for (((_, flow), role), at_home) in rows.iter().zip(roles).zip(at_home) {
        let mut products = flow.outputs.iter().filter(|(item, amount)| *amount > flow.takes(item));
        if !at_home
            && !flow.outputs.is_empty()
            && products.all(|(item, _)| native.contains(&**item))
        {
            match role {
                Role::Ordinary => *role = Role::Abroad,
                Role::Gathering => *role = Role::GatheringAbroad,
                _ => {}
            }
        }
    }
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
