//! Recounts every place that an item can be, trusting no running total.

use std::fmt;

use super::layout::Layout;
use super::{ContainerState, Store};
use crate::base::{ContainerId, ObjectId, ObjectKind, Stack, limits};

/// What an audit found wrong. It is a fault in the library or a damaged save, never a caller's
/// mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditError {
    findings: Vec<String>,
}

impl AuditError {
    /// Each thing that is wrong.
    pub fn findings(&self) -> &[String] {
        &self.findings
    }
}

impl fmt::Display for AuditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the audit failed: {}", self.findings.join("; "))
    }
}

impl std::error::Error for AuditError {}

/// An audit under way, to which each part adds what it holds and what it finds.
pub(crate) struct Audit<'a> {
    pub store: &'a Store,
    counts: Vec<u64>,
    /// How many items that are containers were met.
    insides: usize,
    findings: Vec<String>,
}

impl<'a> Audit<'a> {
    /// Begins with the containers and the ground.
    pub fn of(store: &'a Store) -> Self {
        let mut audit = Self {
            store,
            counts: vec![0; store.world.content.items().len()],
            insides: 0,
            findings: Vec::new(),
        };
        for (id, container) in store.containers.iter() {
            audit.container(id, container);
        }
        for (id, ground) in store.ground.iter() {
            audit.count(&ground.stack, Some(id.into()));
            audit
                .check(store.lying.get(ground.at, ground.born) == Some(store.lying_of(id)), || {
                    format!("{id:?} is not indexed")
                });
        }
        let mergeable = store.ground.handles().filter(|id| store.is_mergeable(*id)).count();
        let indexed = (store.lying.len(), store.piles.len(), store.mergeable.len());
        audit.check(indexed == (store.ground.len(), store.ground.len(), mergeable), || {
            "the ground's index has stale entries".into()
        });
        let depots = store.containers.handles().filter_map(|id| store.depot(id));
        audit.check(store.depots.len() == depots.count(), || {
            "the containers' index has stale entries".into()
        });
        audit
    }

    pub fn check(&mut self, holds: bool, finding: impl FnOnce() -> String) {
        if !holds {
            self.findings.push(finding());
        }
    }

    /// Counts a stack that is in `holder`, or with none, in escrow.
    pub fn count(&mut self, stack: &Stack, holder: Option<ObjectId>) {
        let total = &mut self.counts[stack.item.index()];
        *total = total.wrapping_add(stack.count);
        self.check(stack.count > 0, || format!("{holder:?} holds an empty stack"));
        self.check(!stack.is_unique() || stack.count == 1, || {
            format!("{holder:?} stacks containers or robots")
        });
        if let Some(id) = stack.contents() {
            self.insides += 1;
            let owner = self.store.containers.get(id).and_then(|inside| inside.owner);
            self.check(owner == holder.or(Some(id.into())), || {
                format!("{id:?} does not know where it is")
            });
        }
        if let Some(robot) = stack.robot() {
            let carrier = self.store.carriers.get(&robot).map(|id| ObjectId::from(*id));
            self.check(carrier.is_some() && carrier == holder, || {
                format!("{robot:?} is an item in the wrong place")
            });
        }
    }

    fn container(&mut self, id: ContainerId, container: &ContainerState) {
        let (store, spec) = (self.store, &container.spec);
        let content = &store.world.content;
        let (mut weight, mut layout) = (0_u64, spec.grid.map(|_| Layout::empty()));
        for (slot, stack) in container.slots.iter() {
            self.count(&stack, Some(id.into()));
            weight = weight.wrapping_add(store.weight_of(&stack));
            let placed = slot < spec.slots
                && stack.count <= content[stack.item].stack.into()
                && layout.as_mut().is_none_or(|layout| {
                    layout.take(content, spec, &stack, slot, container.slots.turns(slot))
                });
            self.check(placed, || format!("slot {slot} of {id:?} holds what does not fit there"));
        }
        self.check(weight == container.weight, || format!("{id:?} has the wrong weight"));
        self.check(container.slots.index_is_true(content), || {
            format!("{id:?} has a wrong slot index")
        });
        self.check(store.outward(id).nth(limits::NESTING).is_none(), || {
            format!("{id:?} is nested too deeply")
        });
        let depot = self.store.depot(id);
        self.check(
            depot.is_none() || store.depots.get(container.at, container.born) == depot,
            || format!("{id:?} is not indexed"),
        );
        if let Some(owner) = container
            .owner
            .filter(|owner| matches!(owner.kind(), ObjectKind::Actor | ObjectKind::Bench))
        {
            let listed = store.world.directory.of(owner).parts.iter().any(|(_, part)| *part == id);
            self.check(listed, || format!("{id:?} is not among its owner's containers"));
        }
    }

    /// Compares the count with the ledger.
    pub fn finish(mut self) -> Result<(), AuditError> {
        let store = self.store;
        for item in store.world.content.items() {
            let (counted, booked) = (self.counts[item.id.index()], store.ledger.total(item.id));
            self.check(counted == booked, || {
                format!("there are {counted} {}, and the ledger says {booked}", item.name)
            });
        }
        let insides = store.containers.iter().filter(|(_, container)| container.is_item()).count();
        self.check(insides == self.insides, || "the inside of an item has no item, or two".into());
        if self.findings.is_empty() { Ok(()) } else { Err(AuditError { findings: self.findings }) }
    }
}
