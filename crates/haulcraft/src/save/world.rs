//! The saved clock, names and actors.

use std::collections::BTreeMap;

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::labels::{self, SavedPassing};
use super::reader::{Reader, ensure};
use super::table::{Purpose, SavedTable};
use super::{AdjustmentKind, SaveError, is_default};
use crate::base::{
    ActorId, ContainerId, Data, Fixed, Name, ObjectId, Position, Rng, SortedMap, SortedSet, Team,
    Ticks, Value, limits,
};
use crate::inventory::Store;
use crate::world::{ActorState, Cooldown, CooldownKey, Details, Health};

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedWorld {
    pub now: Ticks,
    #[serde(with = "crate::save::digits")]
    pub seed: u64,
    pub random: SavedRng,
    pub births: u64,
    /// The first names of spaces and teams, numbered from 1.
    pub labels: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub passing_labels: SavedPassing,
    pub vars: Data,
    pub actors: SavedTable<SavedActor>,
}

/// A stream of random numbers.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedRng {
    #[serde(with = "crate::save::digits")]
    seed: u64,
    drawn: u64,
}

impl From<Rng> for SavedRng {
    fn from(rng: Rng) -> Self {
        Self { seed: rng.seed, drawn: rng.drawn }
    }
}

impl From<SavedRng> for Rng {
    fn from(SavedRng { seed, drawn }: SavedRng) -> Self {
        Self { seed, drawn }
    }
}

/// What any object may have beside its own state.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct About {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<Name>,
    #[serde(with = "crate::save::digits", skip_serializing_if = "is_default")]
    pub user: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub vars: Data,
    #[serde(skip_serializing_if = "is_default")]
    pub containers: SortedMap<Name, ContainerId>,
}

impl About {
    pub fn of(store: &Store, id: impl Into<ObjectId>) -> Self {
        let Details { name, user, vars, parts } = store.world.directory.of(id);
        let containers =
            if parts.is_empty() { SortedMap::new() } else { parts.iter().cloned().collect() };
        Self { name: name.clone(), user: *user, vars: vars.clone(), containers }
    }

    /// The same as `is_default`, without making a default for each object.
    pub fn is_empty(&self) -> bool {
        let Self { name, user, vars, containers } = self;
        name.is_none() && *user == 0 && vars.is_empty() && containers.is_empty()
    }

    /// The containers must have been loaded, if it lists any.
    pub fn load(&self, reader: &mut Reader<'_>, id: impl Into<ObjectId>) -> Result<(), SaveError> {
        if self.is_empty() { Ok(()) } else { self.load_for(reader, id.into()) }
    }

    fn load_for(&self, reader: &mut Reader<'_>, id: ObjectId) -> Result<(), SaveError> {
        let store = &mut *reader.store;
        let owned = |part: &ContainerId| {
            store
                .containers
                .get(*part)
                .is_some_and(|part| part.owner == Some(id) && !part.is_item())
        };
        ensure(
            self.containers.values().all(owned),
            "an object lists a container that is not its own",
        )?;
        let parts: Vec<_> = self.containers.clone().into_iter().collect();
        ensure(
            self.containers.values().collect::<SortedSet<_>>().len() == parts.len(),
            "a container has two names",
        )?;
        (self.vars.values().try_for_each(Value::check))
            .and_then(|()| store.world.describe(id, &self.name, Some(self.user)))
            .map_err(|error| SaveError::damaged(error.to_string()))?;
        store
            .world
            .edit_details(id, |details| (details.vars, details.parts) = (self.vars.clone(), parts));
        Ok(())
    }
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedActor {
    pub id: ActorId,
    pub born: u64,
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<Name>,
    pub at: Position,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Team,

    #[serde(default, skip_serializing_if = "is_default")]
    pub health: Option<Fixed>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_health: Option<Fixed>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wallet: BTreeMap<Name, u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub main: Option<Name>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub magnet: Fixed,
    pub random: SavedRng,

    #[serde(default, skip_serializing_if = "is_default")]
    pub cooldowns: Vec<SavedCooldown>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCooldown {
    pub of: CooldownKey,
    pub until: Ticks,
}

pub(super) fn save(store: &Store, purpose: Purpose<'_>) -> SavedWorld {
    let world = &store.world;
    let (labels, passing_labels) = labels::save(&world.labels);
    SavedWorld {
        now: world.now,
        seed: world.seed,
        random: world.rng.into(),
        births: world.births,
        labels,
        passing_labels,
        vars: world.vars.clone(),
        actors: SavedTable::of(&world.actors, purpose, |id, actor| SavedActor {
            id,
            born: actor.born,
            about: About::of(store, id),
            kind: actor.kind.clone(),
            at: actor.at,
            team: actor.team,
            health: actor.health.map(|health| health.now),
            max_health: actor.health.map(|health| health.max),
            level: actor.level,
            tags: actor.tags.clone(),
            wallet: actor.wallet.clone(),
            main: actor.main.clone(),
            magnet: Fixed::from_millionths(i64::from(actor.magnet) * 1000),
            random: actor.rng.into(),
            cooldowns: actor
                .cooldowns
                .iter()
                .map(|entry| SavedCooldown { of: entry.key.clone(), until: entry.until })
                .collect(),
        }),
    }
}

/// Loads all but the actors, which need their containers first.
pub(super) fn load_clock(reader: &mut Reader<'_>, saved: &SavedWorld) -> Result<(), SaveError> {
    ensure(saved.births <= limits::COUNT, "its count of objects is out of range")?;
    ensure(saved.vars.values().all(|value| value.check().is_ok()), "its vars nest too deeply")?;
    let world = &mut reader.store.world;
    (world.rng, world.births) = (saved.random.into(), saved.births);
    (world.labels, world.vars) = (labels::load(saved)?, saved.vars.clone());
    Ok(())
}

pub(super) fn load_actors(reader: &mut Reader<'_>, saved: &SavedWorld) -> Result<(), SaveError> {
    let actors = saved.actors.read(|actor| Ok((actor.id, load_actor(reader, actor)?)))?;
    saved.actors.enter(&mut reader.store.world.actors, actors)
}

fn load_actor(reader: &mut Reader<'_>, saved: &SavedActor) -> Result<ActorState, SaveError> {
    saved.about.load(reader, saved.id)?;
    let health = match (saved.health, saved.max_health) {
        (None, None) => None,
        (Some(now), Some(max)) if (Fixed::ZERO..=max).contains(&now) => Some(Health { now, max }),
        _ => return Err(SaveError::damaged("an actor's health is out of range")),
    };
    let magnet = u32::try_from(saved.magnet.millionths() / 1000)
        .map_err(|_| SaveError::damaged("a magnet is out of range"))?;
    ensure(
        saved.wallet.values().all(|sum| (1..=limits::COUNT).contains(sum)),
        "a balance is out of range",
    )?;
    let kind = saved.kind.clone();
    if let Some(kind) =
        kind.as_ref().filter(|kind| !reader.store.world.content.def.actor_kinds.contains_key(*kind))
    {
        let actor = reader.store.world.directory.label(saved.id);
        reader.note(
            AdjustmentKind::Inert,
            format!("{actor} is kept as it was: there is no actor kind {kind:?}"),
        );
    }
    let mut cooldowns = SortedMap::new();
    for SavedCooldown { of, until } in &saved.cooldowns {
        // Renames may have made one of two, and then the longer counts.
        let longest = cooldowns.entry(of.clone()).or_default();
        *longest = reader.due(*until)?.max(*longest);
    }
    Ok(ActorState {
        born: reader.born(saved.born)?,
        kind,
        at: reader.position(saved.at)?,
        team: reader.team(saved.team)?,
        health,
        level: saved.level,
        tags: saved.tags.clone(),
        wallet: saved.wallet.clone(),
        main: saved.main.clone(),
        magnet,
        rng: saved.random.into(),
        cooldowns: cooldowns.into_iter().map(|(key, until)| Cooldown { key, until }).collect(),
    })
}
