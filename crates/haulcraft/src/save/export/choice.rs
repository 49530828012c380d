//! What leaves along with the chosen objects.

use crate::base::{Cause, ObjectId, ObjectKind, Order, Result, SortedSet};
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
    let wholes = wholes(economy);
    let parts: SortedSet<_> = wholes.iter().map(|(_, part)| *part).collect();
    let is_whole = |id: &ObjectId| !parts.contains(id) && id.kind() != ObjectKind::Job;
    let mut next: Vec<_> = chosen.iter().copied().filter(is_whole).collect();

    let roots: SortedSet<_> = next.iter().copied().collect();
    for (id, job) in
        economy.crafting.jobs.iter().filter(|(_, job)| !job.has_ended() && !job.is_request)
    {
        next.extend(
            job.site.owners().all(|owner| roots.contains(&owner)).then_some(ObjectId::from(id)),
        );
    }
    let mut leaving = SortedSet::new();
    while let Some(id) = next.pop() {
        if leaving.insert(id) {
            let first = wholes.partition_point(|(whole, _)| *whole < id);
            let own = wholes[first..].iter().take_while(|(whole, _)| *whole == id);
            next.extend(own.map(|(_, part)| *part));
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

/// Every pair of an object and one that it owns, holds or carries, sorted.
fn wholes(economy: &Economy) -> Vec<(ObjectId, ObjectId)> {
    let store = &economy.store;
    let mut pairs: Vec<(ObjectId, ObjectId)> = Vec::new();
    pairs.extend(store.containers.iter().filter_map(|(id, each)| Some((each.owner?, id.into()))));
    pairs.extend(store.carriers.iter().map(|(robot, bag)| ((*bag).into(), (*robot).into())));
    for (id, robot) in economy.robots.all.iter() {
        if let Task::Carried(Some(actor)) = robot.task {
            pairs.push((actor.into(), id.into()));
        }
    }
    for (id, job) in economy.crafting.jobs.iter() {
        let insides = job.escrow.iter().flatten().filter_map(|held| held.stack.contents());
        pairs.extend(insides.map(|inside| (id.into(), inside.into())));
    }
    for id in economy.requests.live() {
        pairs.extend(
            super::requests::home(&economy.requests.all[&id]).map(|home| (home, id.into())),
        );
    }
    pairs.order();
    pairs
}
