//! Adds the objects of one save to another that is of the same content.

use super::translation::translate;
use crate::base::{Handle, ObjectId, SortedMap, SortedSet};
use crate::save::crafting::SavedCrafting;
use crate::save::effects::SavedEffects;
use crate::save::robots::{SavedChange, SavedEdit, SavedRobots};
use crate::save::table::SavedTable;
use crate::save::{SaveError, SaveFile, State};

pub(super) type Handles = SortedMap<ObjectId, ObjectId>;

/// Gives each object's handle in `source`, and in `target`. What belongs to the economy as a whole
/// is not carried over: vars, maps, shared routes and the ledger.
pub(super) fn append(target: &mut SaveFile, mut source: SaveFile) -> Result<Handles, SaveError> {
    let handles = reserve_all(&mut target.state, &source.state)?;
    // These would bring the names of their spaces along.
    (source.state.robots.maps, source.state.robots.edits) = (Vec::new(), Vec::new());
    translate(&mut source, &mut target.state.world, &handles)?;
    target.asleep.extend(source.asleep);
    move_over(&mut target.state, source.state);
    Ok(handles)
}

fn reserve_all(to: &mut State, from: &State) -> Result<Handles, SaveError> {
    let all = [
        reserve(&mut to.world.actors, &from.world.actors, |each| each.id)?,
        reserve(&mut to.containers, &from.containers, |each| each.id)?,
        reserve(&mut to.ground, &from.ground, |each| each.id)?,
        reserve(&mut to.crafting.benches, &from.crafting.benches, |each| each.id)?,
        reserve(&mut to.crafting.jobs, &from.crafting.jobs, |each| each.id)?,
        reserve(&mut to.effects.pickups, &from.effects.pickups, |each| each.id)?,
        reserve(&mut to.robots.robots, &from.robots.robots, |each| each.id)?,
    ];
    Ok(all.into_iter().flatten().collect())
}

/// Takes the handles that creating the objects would.
fn reserve<T, D, H: Handle>(
    to: &mut SavedTable<T, D>,
    from: &SavedTable<T, D>,
    id: impl Fn(&T) -> H,
) -> Result<Handles, SaveError> {
    let mut arena = to.load(|each| Ok((id(each), ())))?;
    let new = from.objects.iter().map(|each| (id(each).into(), arena.insert(()).into())).collect();
    to.vacant = arena.shape().0;
    Ok(new)
}

fn move_over(to: &mut State, from: State) {
    let State { world, mut containers, ground, crafting, effects, robots } = from;
    let SavedCrafting { benches, jobs, mut recipes, perks, requests, routes: _ } = crafting;
    // Magnets and robots look at everything afresh once the objects have arrived.
    let SavedEffects { timed, mut pickups, to_pull: _, to_sweep: _ } = effects;
    let SavedRobots {
        mut robots,
        waiting,
        cleared,
        sorted,
        unmanned,
        turns: _,
        draws: _,
        maps: _,
        edits: _,
        leads: _,
        searched: _,
    } = robots;
    to.world.actors.objects.extend(world.actors.objects);
    to.ground.objects.extend(ground.objects);

    let numbers = containers.objects.iter_mut().map(|each| &mut each.template);
    adopt_templates(&mut to.containers.templates, &containers.templates, numbers);
    to.containers.objects.extend(containers.objects);

    let in_use: SortedSet<_> = jobs.objects.iter().map(|job| &job.recipe).collect();
    recipes.retain(|name, _| in_use.contains(name));
    to.crafting.recipes.extend(recipes);
    to.crafting.benches.objects.extend(benches.objects);
    to.crafting.jobs.objects.extend(jobs.objects);
    to.crafting.perks.extend(perks);
    to.crafting.requests.extend(requests);

    let numbers = pickups.objects.iter_mut().map(|each| &mut each.template);
    adopt_templates(&mut to.effects.pickups.templates, &pickups.templates, numbers);
    to.effects.pickups.objects.extend(pickups.objects);
    to.effects.timed.extend(timed);

    // A walk was planned on another map, so it is checked as if walls had been built.
    for robot in robots.objects.iter().filter(|robot| robot.walk.is_some()) {
        let space = robot.at.space;
        let has_map = to.robots.maps.iter().any(|map| map.space == space);
        if has_map && to.robots.edits.iter().all(|edit| edit.space != space) {
            to.robots.edits.push(SavedEdit { space, change: SavedChange::Blocked });
        }
    }
    let numbers = robots.objects.iter_mut().map(|each| &mut each.template);
    adopt_templates(&mut to.robots.robots.templates, &robots.templates, numbers);
    to.robots.robots.objects.extend(robots.objects);
    to.robots.waiting.extend(waiting);
    to.robots.cleared.extend(cleared);
    to.robots.sorted.extend(sorted);
    to.robots.unmanned.extend(unmanned);
}

/// Copies the templates that are in use, and renumbers their users.
fn adopt_templates<'a, D: Clone>(
    to: &mut Vec<D>,
    from: &[D],
    numbers: impl Iterator<Item = &'a mut u32>,
) {
    let mut adopted = SortedMap::new();
    for number in numbers {
        *number = *adopted.entry(*number).or_insert_with(|| {
            to.push(from[*number as usize].clone());
            to.len() as u32 - 1
        });
    }
}
