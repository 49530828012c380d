//! Takes actors, containers and ground stacks out of a running economy and puts them into one,
//! with their jobs, effects and carried robots. The rest of the economy is not saved or loaded.

use super::append::{self, Handles};
use super::translation::translate;
use super::{Counts, book};
use crate::base::{ActorId, Arena, Handle, ObjectId, ObjectKind, Position, SortedSet};
use crate::economy::Economy;
use crate::inventory::Direction;
use crate::robots::Task;
use crate::save::crafting::SavedPerks;
use crate::save::crafting::job::SavedJob;
use crate::save::logistics::{self, SavedCleared, SavedSince, SavedWaiting};
use crate::save::reader::Reader;
use crate::save::table::{Purpose, SavedTable};
use crate::save::{Save, SaveError, SaveFile, State, effects, inventory, labels, robots, world};
use crate::world::Change;
use crate::world::events::{JobState, Reason};

/// Whether an object can go or come this way.
pub(super) fn can_move(economy: &Economy, id: ObjectId) -> bool {
    if let Some(job) = id.typed() {
        let job = &economy.crafting.jobs[job];
        !job.is_request && job.part_of.is_none()
    } else if let Some(robot) = id.typed() {
        matches!(economy.robots.all[robot].task, Task::Carried(_))
    } else {
        !matches!(id.kind(), ObjectKind::Bench | ObjectKind::Pickup)
    }
}

/// Whether all that is in `arriving` can come this way, and needs no new placeholder.
pub(super) fn can_take(economy: &Economy, arriving: &Economy) -> bool {
    let Economy { crafting, effects, robots, .. } = arriving;
    arriving.content().items().len() == economy.content().items().len()
        && crafting.benches.is_empty()
        && effects.pickups.all.is_empty()
        && crafting.jobs.handles().all(|id| can_move(arriving, id.into()))
        && robots.all.handles().all(|id| can_move(arriving, id.into()))
}

/// What `split::take` would give for these objects.
pub(super) fn gather(economy: &Economy, leaving: &SortedSet<ObjectId>) -> SaveFile {
    let Economy { store, crafting, .. } = economy;
    let (mut file, only) = (*economy.blank_file(), Purpose::Exporting(leaving));
    file.durability = inventory::save_durability(store);
    let state = &mut file.state;
    state.world = world::save(store, only);
    state.containers = inventory::save_containers(store, only);
    state.ground = inventory::save_ground(store, only);
    state.robots.robots = robots::save_table(&economy.robots, store, only);
    state.crafting.jobs =
        SavedTable::of(&crafting.jobs, only, |id, job| SavedJob::of(store, id, job));
    for job in &state.crafting.jobs.objects {
        if let Some(recipe) = store.world.content.def.recipes.get(&job.recipe) {
            state.crafting.recipes.insert(job.recipe.clone(), recipe.clone());
        }
    }
    let logistics = &economy.robots.logistics;
    for &id in leaving.iter() {
        if let Some(actor) = id.typed() {
            let timed = economy.effects.timed.on(Some(actor)).iter();
            state
                .effects
                .timed
                .extend(timed.map(|entry| effects::save_timed(store, Some(actor), entry)));
            state
                .crafting
                .perks
                .extend(crafting.perks.get(&id).map(|perks| SavedPerks::of(id, perks)));
        } else if let Some(container) = id.typed() {
            if let Some(since) = logistics.waiting_at(container) {
                state.robots.waiting.push(SavedWaiting {
                    container,
                    bench: None,
                    since: since.to_vec(),
                });
            }
            if let Some(items) = logistics.cleared.get(&container) {
                state.robots.cleared.push(SavedCleared::of(store, container, items));
            }
            if let since @ 1.. = logistics.sorted_at(container) {
                state.robots.sorted.push(SavedSince { of: id, since });
            }
        } else if let Some(robot) = id.typed()
            && economy.robots.all[robot].asleep
        {
            file.asleep.push(robot);
        }
    }
    file
}

fn of_kind<H: Handle>(objects: &SortedSet<ObjectId>) -> impl Iterator<Item = H> {
    objects.iter().filter_map(|id| id.typed())
}

/// Destroys the objects without an event, and books their items, which are `counts`, as exported.
pub(super) fn remove(economy: &mut Economy, leaving: &SortedSet<ObjectId>, counts: &Counts) {
    let Economy { store, crafting, robots, .. } = economy;
    let quiet = store.world.events.mark();
    // The items go first, so that nothing falls to the ground.
    for job in of_kind(leaving) {
        crafting.jobs[job].escrow.clear();
        crafting.end(store, job, JobState::Cancelled, None);
        crafting.forget(store, job);
    }
    for ground in of_kind(leaving) {
        store.take_ground(ground, u64::MAX);
    }
    for container in of_kind(leaving) {
        store.empty_out(container);
    }
    for (name, count) in counts {
        let item = store.world.content.item_or_placeholder(name);
        store.ledger.add(item, Direction::Out, Reason::Exported, *count);
    }
    for robot in of_kind(leaving) {
        robots.scrap(store, robot);
    }
    for actor in of_kind::<ActorId>(leaving) {
        store.destroy_parts(ObjectId::from(actor));
        store.world.remove_actor(actor);
    }
    for container in of_kind(leaving) {
        if store.containers.contains(container) {
            store.dismantle(container, Position::default().into());
        }
    }
    economy.commit();
    economy.store.world.events.roll_back(quiet);
}

/// Adds the objects of a save of the same content, whose items are `counts`, without an event.
/// Gives each one's handle in the save, and in the economy.
pub(super) fn insert(
    economy: &mut Economy,
    mut file: SaveFile,
    counts: &Counts,
) -> Result<Handles, SaveError> {
    // A rehearsal on the same clock finds any number that is out of range before anything changes.
    let mut world = world::save(&economy.store, Purpose::Exporting(&SortedSet::new()));
    let mut rehearsal = economy.blank_file();
    rehearsal.state.world = world.clone();
    append::append(&mut rehearsal, file.clone())?;
    book(&mut rehearsal, counts, Reason::Imported);
    economy.emptied(economy.content().clone(), 0).load(&Save(rehearsal))?;

    let handles = reserve_all(economy, &mut file.state);
    translate(&mut file, &mut world, &handles)?;
    file.state.world.now = world.now;
    file.ledger = Default::default();
    book(&mut file, counts, Reason::Imported);
    (economy.store.world.labels, economy.store.world.births) =
        (labels::load(&world)?, world.births);

    let quiet = economy.store.world.events.mark();
    load_objects(economy, &file)?;
    take_up(economy, &file.state);
    economy.commit();
    // Logistics has only now derived the wants whose waiting goes on.
    let (reader, saved) =
        (Reader::new(&mut economy.store, &file, SortedSet::new())?, &file.state.robots);
    logistics::load_cleared(&reader, &mut economy.robots.logistics, &saved.cleared)?;
    logistics::load_times(&reader, &mut economy.robots.logistics, &saved.waiting, &saved.sorted)?;
    economy.store.world.events.roll_back(quiet);
    Ok(handles)
}

/// The handles that creating the objects would give them.
fn reserve_all(economy: &Economy, state: &mut State) -> Handles {
    fn reserve<T, D, H: Handle, S>(
        arena: &Arena<H, S>,
        table: &mut SavedTable<T, D>,
        id: fn(&T) -> H,
    ) -> Handles {
        table.vacant.clear();
        let pairs = table.objects.iter().map(id).zip(arena.next_handles());
        pairs.map(|(old, new)| (old.into(), new.into())).collect()
    }
    let all = [
        reserve(&economy.store.world.actors, &mut state.world.actors, |each| each.id),
        reserve(&economy.store.containers, &mut state.containers, |each| each.id),
        reserve(&economy.store.ground, &mut state.ground, |each| each.id),
        reserve(&economy.crafting.jobs, &mut state.crafting.jobs, |each| each.id),
        reserve(&economy.robots.all, &mut state.robots.robots, |each| each.id),
    ];
    all.into_iter().flatten().collect()
}

fn load_objects(economy: &mut Economy, file: &SaveFile) -> Result<(), SaveError> {
    let (crafting, state) = (&mut economy.crafting, &file.state);
    let reader = &mut Reader::new(&mut economy.store, file, SortedSet::new())?;
    inventory::load(reader, &state.containers, &state.ground, &file.ledger)?;
    world::load_actors(reader, &state.world)?;
    let jobs = state.crafting.jobs.read(|job| job.load(reader, &crafting.benches))?;
    state.crafting.jobs.enter(&mut crafting.jobs, jobs)?;
    for perks in &state.crafting.perks {
        perks.load(reader, crafting)?;
    }
    for timed in &state.effects.timed {
        let entry = effects::load_timed(reader, timed)?;
        economy.effects.timed.running.entry(timed.on).or_default().push(entry);
    }
    robots::load_table(reader, &mut economy.robots, &state.robots, &file.asleep)
}

/// Sets the timers of loaded objects, and has each part index them.
fn take_up(economy: &mut Economy, state: &State) {
    let Economy { store, crafting, effects, robots, .. } = economy;
    for container in &state.containers.objects {
        for (slot, stack) in Vec::from_iter(store.containers[container.id].slots.iter()) {
            store.schedule_spoiling(&stack, container.id.into(), container.born, slot);
        }
        store.world.changes.push(Change::Container(container.id));
    }
    for ground in &state.ground.objects {
        let stack = store.ground[ground.id].stack.clone();
        store.schedule_spoiling(&stack, ground.id.into(), ground.born, 0);
        store.schedule_expiry(ground.id);
    }
    for actor in &state.world.actors.objects {
        store.world.schedule_cooldowns_of(actor.id);
        effects.adopt(store, actor.id);
    }
    for job in &state.crafting.jobs.objects {
        crafting.adopt(store, job.id);
    }
    for robot in &state.robots.robots.objects {
        robots.adopt(store, robot.id);
    }
}
