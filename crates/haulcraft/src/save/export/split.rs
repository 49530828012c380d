//! Takes a set of objects out of a save.

use crate::base::{Handle, ObjectId, SortedSet};
use crate::save::crafting::SavedCrafting;
use crate::save::effects::SavedEffects;
use crate::save::robots::SavedRobots;
use crate::save::table::SavedTable;
use crate::save::{SaveError, SaveFile, State};

/// Leaves in `file` what stays, and gives what leaves, under its old handles and with every
/// template. That is no save by itself until it is appended to one.
pub(super) fn take(
    file: &mut SaveFile,
    leaving: &SortedSet<ObjectId>,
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
    leaving: &SortedSet<ObjectId>,
) -> Result<(), SaveError> {
    let mut handles = table.load(|each| Ok((id(each), ())))?;
    for each in table.objects.iter().map(id).filter(|id| leaving.contains(&(*id).into())) {
        handles.remove(each);
    }
    table.vacant = handles.shape().0;
    Ok(())
}

fn keep_only(file: &mut SaveFile, keeps: impl Fn(ObjectId) -> bool) {
    let State { world, containers, ground, crafting, effects, robots } = &mut file.state;
    world.actors.objects.retain(|each| keeps(each.id.into()));
    containers.objects.retain(|each| keeps(each.id.into()));
    ground.objects.retain(|each| keeps(each.id.into()));

    let SavedCrafting { benches, jobs, perks, requests, recipes: _, routes: _ } = crafting;
    benches.objects.retain(|each| keeps(each.id.into()));
    jobs.objects.retain(|each| keeps(each.id.into()));
    perks.retain(|perks| keeps(perks.of));
    requests.retain(|request| keeps(request.job.into()));

    let SavedEffects { pickups, timed, to_pull, to_sweep } = effects;
    pickups.objects.retain(|each| keeps(each.id.into()));
    timed.retain(|timed| timed.on.is_none_or(|on| keeps(on.into())));
    to_pull.retain(|id| keeps((*id).into()));
    to_sweep.retain(|id| keeps((*id).into()));

    let SavedRobots {
        robots,
        leads,
        waiting,
        turns,
        draws,
        cleared,
        sorted,
        unmanned,
        maps: _,
        edits: _,
        searched: _,
    } = robots;
    robots.objects.retain(|each| keeps(each.id.into()));
    leads.retain(|lead| keeps(lead.id));
    waiting.retain(|wants| {
        keeps(wants.container.into()) && wants.bench.is_none_or(|id| keeps(id.into()))
    });
    turns.retain(|turn| {
        let mut places = turn.loans.iter().map(|loan| loan.from).chain([turn.input]);
        // A pick may be an item with contents, which may be on the other side.
        let is_simple = turn.picks.iter().all(|pick| pick.contents.is_none());
        is_simple && keeps(turn.bench.into()) && places.all(|id| keeps(id.into()))
    });
    draws.retain(|draw| keeps(draw.from.into()) && draw.load.contents.is_none());
    cleared.retain(|cleared| keeps(cleared.container.into()));
    sorted.retain(|each| keeps(each.of));
    unmanned.retain(|each| keeps(each.of));
    file.asleep.retain(|id| keeps((*id).into()));
}
