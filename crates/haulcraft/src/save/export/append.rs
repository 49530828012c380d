//! Adds the objects of one save to another that is of the same content.

use std::collections::{BTreeMap, BTreeSet};

use super::translation::Translation;
use crate::base::{Handle, ObjectId};
use crate::save::robots::{SavedChange, SavedEdit};
use crate::save::table::SavedTable;
use crate::save::{SaveError, SaveFile, State};

type Handles = BTreeMap<ObjectId, ObjectId>;

/// Gives each object's handle in `source`, and in `target`. What belongs to the economy as a whole
/// is not carried over: vars, maps, shared routes and the ledger.
pub(super) fn append(target: &mut SaveFile, mut source: SaveFile) -> Result<Handles, SaveError> {
    let (to, from) = (&mut target.state, &mut source.state);
    let handles = reserve_all(to, from)?;
    let ages: BTreeMap<_, _> = ages(from).into_iter().zip(to.world.births + 1..).collect();
    to.world.births += ages.len() as u64;
    let mut translation = Translation {
        handles: &handles,
        ages,
        old_labels: std::mem::take(&mut from.world.labels),
        labels: &mut to.world.labels,
        then: from.world.now,
        now: to.world.now,
    };
    translation.state(from);
    target.asleep.extend(source.asleep.iter().filter_map(|id| translation.known(*id)));
    move_over(to, source.state);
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

/// Every place in the order of creation that is in use.
fn ages(state: &State) -> BTreeSet<u64> {
    let mut ages = BTreeSet::new();
    ages.extend(state.world.actors.objects.iter().map(|each| each.born));
    ages.extend(state.containers.objects.iter().map(|each| each.born));
    ages.extend(state.ground.objects.iter().map(|each| each.born));
    ages.extend(state.crafting.jobs.objects.iter().flat_map(|job| [job.born, job.rank]));
    ages.extend(state.effects.pickups.objects.iter().map(|each| each.born));
    ages.extend(state.robots.robots.objects.iter().map(|each| each.born));
    for bench in &state.crafting.benches.objects {
        ages.extend(bench.orders.iter().map(|order| order.born).chain([bench.born]));
    }
    ages
}

fn move_over(to: &mut State, from: State) {
    let State { world, mut containers, ground, mut crafting, mut effects, mut robots } = from;
    to.world.actors.objects.extend(world.actors.objects);
    to.ground.objects.extend(ground.objects);

    let numbers = containers.objects.iter_mut().map(|each| &mut each.template);
    adopt_templates(&mut to.containers.templates, &containers.templates, numbers);
    to.containers.objects.extend(containers.objects);

    let in_use: BTreeSet<_> = crafting.jobs.objects.iter().map(|job| &job.recipe).collect();
    crafting.recipes.retain(|name, _| in_use.contains(name));
    to.crafting.recipes.extend(crafting.recipes);
    to.crafting.benches.objects.extend(crafting.benches.objects);
    to.crafting.jobs.objects.extend(crafting.jobs.objects);
    to.crafting.perks.extend(crafting.perks);

    let numbers = effects.pickups.objects.iter_mut().map(|each| &mut each.template);
    adopt_templates(&mut to.effects.pickups.templates, &effects.pickups.templates, numbers);
    to.effects.pickups.objects.extend(effects.pickups.objects);
    to.effects.timed.extend(effects.timed);

    // A walk was planned on another map, so it is checked as if walls had been built.
    for robot in robots.robots.objects.iter().filter(|robot| robot.walk.is_some()) {
        let space = robot.at.space;
        let has_map = to.robots.maps.iter().any(|map| map.space == space);
        if has_map && to.robots.edits.iter().all(|edit| edit.space != space) {
            to.robots.edits.push(SavedEdit { space, change: SavedChange::Blocked });
        }
    }
    let numbers = robots.robots.objects.iter_mut().map(|each| &mut each.template);
    adopt_templates(&mut to.robots.robots.templates, &robots.robots.templates, numbers);
    to.robots.robots.objects.extend(robots.robots.objects);
    to.robots.waiting.extend(robots.waiting);
}

/// Copies the templates that are in use, and renumbers their users.
fn adopt_templates<'a, D: Clone>(
    to: &mut Vec<D>,
    from: &[D],
    numbers: impl Iterator<Item = &'a mut u32>,
) {
    let mut adopted = BTreeMap::new();
    for number in numbers {
        *number = *adopted.entry(*number).or_insert_with(|| {
            to.push(from[*number as usize].clone());
            to.len() as u32 - 1
        });
    }
}
