//! Saves, exports of some objects, and the state hash, which is that of the save.

// The `Saved…` types are the format. A released field is never changed or removed: a new one gets
// a default, and anything else is a new version with a migration in `encoding`.

#[macro_use]
mod fields;

mod crafting;
mod digest;
mod digits;
mod effects;
mod encoding;
mod export;
mod footprint;
mod hash;
mod inventory;
mod labels;
mod logistics;
mod migrate;
mod reader;
mod renames;
mod report;
mod requests;
mod robots;
mod stack;
mod table;
mod visit;
mod world;

use std::borrow::Cow;

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

pub use self::export::{Cut, Export, Imported};
pub use self::hash::RULES_VERSION;
use self::reader::Reader;
pub use self::report::{Adjustment, AdjustmentKind, LoadReport, SaveError};
use self::table::Purpose;
use self::visit::Defined;
use crate::base::{Name, RobotId, SortedMap, SortedSet, Ticks};
use crate::content::Content;
use crate::economy::Economy;
use crate::world::EventKind;

/// All the state of an economy, by name, so that it can be loaded under other content.
/// Events that were not drained are no part of it.
#[derive(Clone, Debug)]
pub struct Save(Box<SaveFile>);

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
struct SaveFile {
    /// The format's version, under a key that tells a save from other JSON.
    haulcraft_save: u32,
    /// The fingerprint of the content that it was made under, in hex.
    content: String,
    ticks_per_second: u32,
    seams: Vec<SavedSeam>,
    state: State,
    ledger: inventory::SavedLedger,
    /// The full durability of the items that there are any of, to tell whether it has changed.
    #[serde(default, skip_serializing_if = "is_default")]
    durability: SortedMap<Name, u32>,
    asleep: Vec<RobotId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    export: Option<export::Manifest>,
}

/// A seam that was installed.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
struct SavedSeam {
    kind: String,
    name: Name,
}

/// All that decides the future, and so all that is hashed.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
struct State {
    world: world::SavedWorld,
    containers: inventory::SavedContainers,
    ground: table::SavedTable<inventory::SavedGround>,
    crafting: crafting::SavedCrafting,
    effects: effects::SavedEffects,
    robots: robots::SavedRobots,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl SaveFile {
    /// Whether it was made under that content.
    fn is_of(&self, content: &Content) -> bool {
        self.content == format!("{:016x}", content.fingerprint())
            && self.ticks_per_second == content.ticks_per_second()
    }
}

impl State {
    fn of(economy: &Economy, purpose: Purpose<'_>) -> Self {
        let store = &economy.store;
        Self {
            world: world::save(store, purpose),
            containers: inventory::save_containers(store, purpose),
            ground: inventory::save_ground(store, purpose),
            crafting: crafting::save(economy, purpose),
            effects: effects::save(&economy.effects, store, purpose),
            robots: robots::save(&economy.robots, store, purpose),
        }
    }
}

impl Save {
    /// The tick on which it was made.
    pub fn tick(&self) -> Ticks {
        self.0.state.world.now
    }

    /// The tick rate that it was made at.
    pub fn ticks_per_second(&self) -> u32 {
        self.0.ticks_per_second
    }

    /// The seams that must be installed before it is loaded: each one's trait and name.
    pub fn seams(&self) -> impl Iterator<Item = (&str, &Name)> {
        self.0.seams.iter().map(|seam| (seam.kind.as_str(), &seam.name))
    }

    /// The same save with every cooldown over.
    #[must_use]
    pub fn without_cooldowns(mut self) -> Self {
        for actor in &mut self.0.state.world.actors.objects {
            actor.cooldowns.clear();
        }
        self
    }
}

impl Economy {
    /// All of the state, even in mid-job and mid-walk.
    pub fn save(&self) -> Save {
        Save(Box::new(SaveFile {
            haulcraft_save: encoding::VERSION,
            content: format!("{:016x}", self.content().fingerprint()),
            ticks_per_second: self.content().ticks_per_second(),
            seams: self.saved_seams(),
            state: State::of(self, Purpose::Saving),
            ledger: inventory::save_ledger(&self.store),
            durability: inventory::save_durability(&self.store),
            asleep: robots::asleep(&self.robots),
            export: None,
        }))
    }

    /// Replaces the state with a save's, keeping the content, the installed seams and the event
    /// settings. Under the same content this gives the same hash and the same future; under other
    /// content, the report lists what had to be adjusted.
    ///
    /// # Errors
    /// A damaged save, or one that needs a seam which is not installed. Nothing has changed then.
    pub fn load(&mut self, save: &Save) -> Result<LoadReport, SaveError> {
        self.load_under(self.content().clone(), save)
    }

    /// Goes on under new content, by the rules of [`load`](Self::load): a hot reload. Handles stay
    /// valid; item and recipe ids do not.
    pub fn set_content(&mut self, content: Content) -> Result<LoadReport, SaveError> {
        self.load_under(content, &self.save())
    }

    fn saved_seams(&self) -> Vec<SavedSeam> {
        self.seam_names().into_iter().map(|(kind, name)| SavedSeam { kind, name }).collect()
    }

    fn load_under(&mut self, content: Content, Save(file): &Save) -> Result<LoadReport, SaveError> {
        let installed = self.saved_seams();
        if let Some(SavedSeam { kind, name }) =
            file.seams.iter().find(|seam| !installed.contains(seam))
        {
            return Err(SaveError::MissingSeam { kind: kind.clone(), name: name.clone() });
        }
        let (mut file, mut renamed) = (Cow::Borrowed(&**file), SortedSet::new());
        // A save of this very content has the present names already.
        if !file.is_of(&content) && !is_default(&content.def.renames) {
            renamed = renames::apply(&content.def.renames, file.to_mut());
        }
        let mut next = self.emptied(content, file.state.world.seed);
        let mut reader = Reader::new(&mut next.store, &file, renamed)?;
        world::load_clock(&mut reader, &file.state.world)?;
        inventory::load(&mut reader, &file.state.containers, &file.state.ground, &file.ledger)?;
        world::load_actors(&mut reader, &file.state.world)?;
        requests::load_lots(&mut reader, &file.state.crafting.requests)?;
        crafting::load(&mut reader, &mut next.crafting, &file.state.crafting)?;
        effects::load(&mut reader, &mut next.effects, &file.state.effects)?;
        robots::load(
            &mut reader,
            &mut next.robots,
            &mut next.crafting,
            &file.state.robots,
            &file.asleep,
        )?;
        let requests = requests::load(
            &mut reader,
            &mut next.crafting,
            &mut next.robots,
            &file.state.crafting.requests,
        )?;
        let report = reader.finish();

        let orphan = next
            .store
            .containers
            .iter()
            .find_map(|(_, container)| container.owner.filter(|owner| !next.exists(*owner)));
        if let Some(owner) = orphan {
            return Err(SaveError::damaged(format!(
                "a container belongs to {owner}, which is not there"
            )));
        }
        next.rebuild_timers();
        next.commit();
        requests::enter(&mut next, requests);
        next.audit().map_err(|error| SaveError::damaged(error.findings().join("; ")))?;

        // A UI that compares revisions must see every container as changed.
        for (id, old) in self.store.containers.iter() {
            if let Some(container) = next.store.containers.get_mut(id) {
                container.revision = old.revision.wrapping_add(1);
            }
        }
        let (old, new) = (&mut self.store.world, &mut next.store.world);
        for item in old.events.items_mut() {
            let name = &old.content[*item].name;
            let renamed = renames::new_name(&new.content.def.renames, Defined::Item, name);
            let name = renamed.unwrap_or(name).clone();
            *item = new.content.item_or_placeholder(&name);
        }
        std::mem::swap(&mut new.events, &mut old.events);
        next.store.world.events.announce(next.store.world.now, EventKind::Loaded);
        *self = next;
        Ok(report)
    }
}
