//! The saved benches, jobs and routes.

pub(super) mod bench;
pub(super) mod job;

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use self::bench::SavedBench;
use self::job::SavedJob;
use super::reader::{Reader, ensure};
use super::requests::{self, SavedRequest};
use super::table::{Purpose, SavedTable};
use super::{AdjustmentKind, SaveError, is_default};
use crate::base::{ErrorCode, Fixed, Name, ObjectId, Order, SortedMap, SortedSet};
use crate::content::def::{ModifierDef, RecipeDef, Route};
use crate::content::{Content, ModifierSpec};
use crate::crafting::{Carry, Crafting, Perks, RouteTable};
use crate::economy::Economy;
use crate::world::events::JobState;

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Default, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SavedCrafting {
    pub benches: SavedTable<SavedBench>,
    pub jobs: SavedTable<SavedJob>,
    /// The recipes of the jobs that have not ended, by which a load tells whether they changed.
    #[serde(deserialize_with = "definitions")]
    pub recipes: SortedMap<Name, RecipeDef>,
    /// How the shared routes differ from the content's. A row without a container removes one.
    #[serde(deserialize_with = "definitions")]
    pub routes: Vec<Route>,
    pub perks: Vec<SavedPerks>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<SavedRequest>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedPerks {
    pub of: ObjectId,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "definitions")]
    pub modifiers: SortedMap<Name, ModifierDef>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub learned: SortedSet<Name>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "definitions")]
    pub routes: Vec<Route>,
}

impl SavedPerks {
    pub fn of(owner: ObjectId, perks: &Perks) -> Self {
        Self {
            of: owner,
            modifiers: perks
                .modifiers
                .iter()
                .map(|(name, spec)| (name.clone(), spec.def()))
                .collect(),
            learned: perks.learned.clone(),
            routes: perks.routes.rows().collect(),
        }
    }

    pub fn load(&self, reader: &mut Reader<'_>, crafting: &mut Crafting) -> Result<(), SaveError> {
        let loaded = load_perks(reader, self);
        (crafting.edit_perks(reader.store, self.of, |perks| *perks = loaded))
            .map_err(|error| SaveError::damaged(error.to_string()))
    }
}

pub(super) fn save(economy: &Economy, purpose: Purpose<'_>) -> SavedCrafting {
    let Economy { crafting, store, .. } = economy;
    let content = &store.world.content;
    let live = crafting.jobs.iter().filter(|(_, job)| !job.has_ended() && !job.is_request);
    let in_use: SortedSet<_> = live.map(|(_, job)| &job.recipe).collect();
    let recipes = in_use.into_iter().filter_map(|name| content.def.recipes.get_key_value(name));
    let perks = crafting.perks.iter().map(|(owner, perks)| SavedPerks::of(*owner, perks));
    SavedCrafting {
        benches: SavedTable::of(&crafting.benches, purpose, |id, bench| {
            SavedBench::of(store, id, bench)
        }),
        jobs: SavedTable::of(&crafting.jobs, purpose, |id, job| SavedJob::of(store, id, job)),
        recipes: recipes.map(|(name, def)| (name.clone(), def.clone())).collect(),
        routes: crafting.routes.changes_from(&RouteTable::of(&content.routes)),
        perks: perks.collect(),
        requests: requests::save(economy),
    }
}

/// The containers, the ground and the actors are loaded by now. Timers are set afterwards.
pub(super) fn load(
    reader: &mut Reader<'_>,
    crafting: &mut Crafting,
    saved: &SavedCrafting,
) -> Result<(), SaveError> {
    crafting.benches = saved.benches.load(|bench| bench.load(reader))?;
    let unchanged = unchanged_recipes(&reader.store.world.content, &saved.recipes);
    let mut refunds = Vec::new();
    crafting.jobs = saved.jobs.load(|saved| {
        let (id, job) = saved.load(reader, &crafting.benches)?;
        if !job.has_ended() && !job.is_request && !job::can_go_on(reader.store, &job, &unchanged) {
            ensure(reader.content_changed, "a job does not match its recipe")?;
            refunds.push((job.born, id));
        }
        Ok((id, job))
    })?;
    crafting.routes = RouteTable::of(&reader.store.world.content.routes);
    load_routes(reader, &saved.routes, &mut crafting.routes);
    for perks in &saved.perks {
        perks.load(reader, crafting)?;
    }
    crafting.rebuild(reader.store);

    refunds.order();
    for (_, id) in refunds {
        let (job, recipe) = (reader.store.world.directory.label(id), &crafting.jobs[id].recipe);
        let known = reader.store.world.content.def.recipes.contains_key(recipe);
        let why = if known { "has changed" } else { "is gone" };
        let message = format!("{job} is cancelled and refunded: the recipe {recipe:?} {why}");
        reader.note(AdjustmentKind::Refunded, message);
        crafting.end(reader.store, id, JobState::Cancelled, None);
    }
    if reader.content_changed {
        note_stopped_orders(reader, crafting);
    }
    Ok(())
}

/// Reports the stock orders whose benches can no longer make their recipes.
fn note_stopped_orders(reader: &mut Reader<'_>, crafting: &Crafting) {
    use ErrorCode::{CannotAfford, Invalid, LevelTooLow, WrongStation};
    for (id, bench) in crafting.benches.iter() {
        for order in &bench.orders {
            if let Err(error) = crafting.check_order(reader.store, id, &order.terms)
                && matches!(error.code(), WrongStation | LevelTooLow | CannotAfford | Invalid)
            {
                let rest = format!("'s order for {:?} sleeps: {error}", order.terms.recipe);
                reader.note_on(id, AdjustmentKind::Ignored, rest);
            }
        }
    }
}

/// The saved recipes that still take and make the same.
fn unchanged_recipes(content: &Content, saved: &SortedMap<Name, RecipeDef>) -> SortedSet<Name> {
    let unchanged = saved.iter().filter(|(name, def)| {
        content.def.recipes.contains_key(*name)
            && content.recipe(name).is_ok_and(|recipe| recipe.works_like(content, def))
    });
    unchanged.map(|(name, _)| name.clone()).collect()
}

fn load_routes(reader: &mut Reader<'_>, rows: &[Route], table: &mut RouteTable) {
    for row in rows {
        let content = &reader.store.world.content.def;
        let lost = (row.recipe.clone().filter(|name| !content.recipes.contains_key(name)))
            .or(row.item.clone().filter(|name| !content.items.contains_key(name)));
        if row.container.is_some()
            && let Some(lost) = lost
        {
            let message = format!("a route for {lost:?} has no force: the content lacks that");
            reader.note(AdjustmentKind::Ignored, message);
        }
        table.set(row);
    }
}

fn load_perks(reader: &mut Reader<'_>, saved: &SavedPerks) -> Perks {
    let mut perks = Perks::default();
    for (name, def) in &saved.modifiers {
        let (spec, ignored) = reader.compile(|cx| ModifierSpec::compile(cx, def));
        reader.note_ignored(saved.of, &ignored.map(|what| format!("modifier {name}: {what}")));
        perks.modifiers.insert(name.clone(), spec);
    }
    perks.learned = saved.learned.clone();
    load_routes(reader, &saved.routes, &mut perks.routes);
    perks
}

fn load_carry(saved: &[u32]) -> Result<Carry, SaveError> {
    let fractions = saved.iter().all(|owed| u64::from(*owed) < Fixed::SCALE);
    ensure(fractions, "an output's fraction is out of range")?;
    Ok(saved.into())
}
