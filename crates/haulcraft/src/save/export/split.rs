//! Takes a set of objects out of a save.

use std::collections::BTreeSet;

use crate::base::{Handle, ObjectId};
use crate::save::table::SavedTable;
use crate::save::{SaveError, SaveFile};

/// Leaves in `file` what stays, and gives what leaves, under its old handles and with every
/// template. That is no save by itself until it is appended to one.
pub(super) fn take(
    file: &mut SaveFile,
    leaving: &BTreeSet<ObjectId>,
) -> Result<SaveFile, SaveError> {
    let mut gone = file.clone();
    keep_only(&mut gone, |id| leaving.contains(&id));
    gone.state.effects.timed.retain(|timed| timed.on.is_some());

    let state = &mut file.state;
    vacate(&mut state.world.actors, |each| each.id, leaving)?;
    vacate(&mut state.containers, |each| each.id, leaving)?;
    vacate(&mut state.ground, |each| each.id, leaving)?;
    vacate(&mut state.crafting.benches, |each| each.id, leaving)?;
    vacate(&mut state.crafting.jobs, |each| each.id, leaving)?;
    vacate(&mut state.effects.pickups, |each| each.id, leaving)?;
    vacate(&mut state.robots.robots, |each| each.id, leaving)?;
    keep_only(file, |id| !leaving.contains(&id));
    Ok(gone)
}

/// Frees the handles of what leaves, as destroying it would, so that they go stale.
fn vacate<T, D, H: Handle>(
    table: &mut SavedTable<T, D>,
    id: impl Fn(&T) -> H,
    leaving: &BTreeSet<ObjectId>,
) -> Result<(), SaveError> {
    let mut handles = table.load(|each| Ok((id(each), ())))?;
    for each in table.objects.iter().map(id).filter(|id| leaving.contains(&(*id).into())) {
        handles.remove(each);
    }
    table.vacant = handles.shape().0;
    Ok(())
}

fn keep_only(file: &mut SaveFile, keeps: impl Fn(ObjectId) -> bool) {
    let state = &mut file.state;
    state.world.actors.objects.retain(|each| keeps(each.id.into()));
    state.containers.objects.retain(|each| keeps(each.id.into()));
    state.ground.objects.retain(|each| keeps(each.id.into()));

    let crafting = &mut state.crafting;
    crafting.benches.objects.retain(|each| keeps(each.id.into()));
    crafting.jobs.objects.retain(|each| keeps(each.id.into()));
    crafting.perks.retain(|perks| keeps(perks.of));

    let effects = &mut state.effects;
    effects.pickups.objects.retain(|each| keeps(each.id.into()));
    effects.timed.retain(|timed| timed.on.is_none_or(|on| keeps(on.into())));
    effects.to_pull.retain(|id| keeps((*id).into()));
    effects.to_sweep.retain(|id| keeps((*id).into()));

    let robots = &mut state.robots;
    robots.robots.objects.retain(|each| keeps(each.id.into()));
    robots.leads.retain(|lead| keeps(lead.id));
    robots.waiting.retain(|wants| keeps(wants.container.into()));
    file.asleep.retain(|id| keeps((*id).into()));
}
