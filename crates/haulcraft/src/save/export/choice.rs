//! What leaves along with the chosen objects.

use crate::base::{Cause, ObjectId, ObjectKind, Result, SortedSet, Stack};
use crate::economy::Economy;
use crate::robots::Task;

/// The chosen objects and all that is part of them.
///
/// # Errors
/// If one of them is stale, or is part of something that stays.
pub(super) fn with_parts(economy: &Economy, chosen: &[ObjectId]) -> Result<SortedSet<ObjectId>> {
    if let Some(&object) = chosen.iter().find(|id| !economy.exists(**id)) {
        return Err(Cause::StaleHandle { object }.into());
    }
    let roots: SortedSet<_> = chosen.iter().copied().filter(|id| !is_part(economy, *id)).collect();
    let mut next = Vec::from_iter(roots.iter().copied());
    for id in roots.iter().flat_map(|root| economy.crafting.jobs_of(*root)) {
        let job = &economy.crafting.jobs[id];
        if !job.is_request && job.site.owners().all(|owner| roots.contains(&owner)) {
            next.push(id.into());
        }
    }
    let mut leaving = SortedSet::new();
    while let Some(id) = next.pop() {
        if leaving.insert(id) {
            add_parts(economy, id, &mut next);
        }
    }
    for id in economy.requests.live() {
        if super::requests::home(&economy.requests.all[&id])
            .is_some_and(|home| leaving.contains(&home))
        {
            leaving.insert(id.into());
        }
    }
    match chosen.iter().find(|id| !leaving.contains(id)) {
        Some(id) => {
            let why = "is part of something that stays, and can only leave with that";
            Err(Cause::WrongState { object: economy.label(*id), why }.into())
        }
        None => Ok(leaving),
    }
}

/// Whether another object owns, holds or carries it.
fn is_part(economy: &Economy, id: ObjectId) -> bool {
    if let Some(container) = id.typed() {
        economy.store.containers[container].owner.is_some()
    } else if let Some(robot) = id.typed() {
        economy.store.carriers.contains_key(&robot)
            || matches!(economy.robots.all[robot].task, Task::Carried(Some(_)))
    } else {
        id.kind() == ObjectKind::Job
    }
}

/// Adds what an object itself owns, holds or carries.
fn add_parts(economy: &Economy, id: ObjectId, parts: &mut Vec<ObjectId>) {
    let store = &economy.store;
    let inside = |stack: &Stack| stack.contents().map(ObjectId::from);
    parts.extend(store.world.directory.of(id).parts.iter().map(|(_, part)| ObjectId::from(*part)));
    if let Some(container) = id.typed() {
        for (_, stack) in store.containers[container].slots.iter() {
            parts.extend(inside(&stack));
            parts.extend(stack.robot().map(ObjectId::from));
        }
    } else if let Some(ground) = id.typed() {
        parts.extend(inside(&store.ground[ground].stack));
    } else if let Some(actor) = id.typed() {
        parts.extend(economy.robots.lifted_by(actor).map(ObjectId::from));
    } else if let Some(robot) = id.typed() {
        let robot = &economy.robots.all[robot];
        parts.extend([robot.cargo, robot.hat].map(ObjectId::from));
    } else if let Some(job) = id.typed() {
        let escrow = economy.crafting.jobs[job].escrow.iter().flatten();
        parts.extend(escrow.filter_map(|held| inside(&held.stack)));
    }
}
