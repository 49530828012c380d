//! Moving a set of objects out of one economy and into another, or back.
//!
//! Actors, containers and ground stacks go and come `in_place`. For anything else both directions
//! edit a save and load it. Either way, what arrives is first loaded by itself, and so shares a
//! save's rules for changed content, its audit, and its promise that a refusal changes nothing.

mod append;
mod choice;
mod in_place;
mod links;
mod requests;
mod split;
mod translation;

use macro_rules_attribute::macro_rules_derive;
use serde::{Deserialize, Serialize};

use super::inventory::Flow;
use super::{LoadReport, Save, SaveError, SaveFile, State, encoding, footprint};
use crate::base::{Error, Name, ObjectId, Result, SortedMap};
use crate::economy::Economy;
use crate::robots::Motion;
use crate::world::events::Reason;
use crate::world::{Change, EventKind, Topic};

/// How many there are of each item.
type Counts = SortedMap<Name, u64>;

/// Objects that have left an economy, with all that they hold. Like a save, it names things and
/// has a readable and a binary form. No time passes for them until they are imported.
#[derive(Clone, Debug)]
#[must_use = "the objects exist nowhere else"]
pub struct Export(Save);

/// What sets an export's file apart from a save's.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    handles: Vec<Moved>,
    cuts: Vec<Cut>,
}

/// An object's handle where it came from, and in this file.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
struct Moved {
    was: ObjectId,
    id: ObjectId,
}

/// A link between an object that was exported and one that stayed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cut {
    from: ObjectId,
    to: ObjectId,
    message: String,
}

impl Cut {
    /// The object that had the link, by its handle before the export.
    pub fn from(&self) -> ObjectId {
        self.from
    }

    /// The object that it led to, by its handle before the export.
    pub fn to(&self) -> ObjectId {
        self.to
    }

    /// What the link was, and what became of it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// What an import made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Imported {
    handles: SortedMap<ObjectId, ObjectId>,
    report: LoadReport,
}

impl Imported {
    /// The handle that an object has now, given the one that it had before the export.
    pub fn handle<H: Into<ObjectId> + TryFrom<ObjectId>>(&self, old: H) -> Option<H> {
        H::try_from(*self.handles.get(&old.into())?).ok()
    }

    /// Each object's old handle, and its new one.
    pub fn handles(&self) -> impl Iterator<Item = (ObjectId, ObjectId)> {
        self.handles.iter().map(|(old, new)| (*old, *new))
    }

    /// What had to be adjusted to this economy's content.
    pub fn report(&self) -> &LoadReport {
        &self.report
    }
}

impl Export {
    /// The links that were cut.
    pub fn cuts(&self) -> &[Cut] {
        self.0.0.export.as_ref().map_or(&[], |manifest| &manifest.cuts)
    }

    /// Every object in it, by the handle that it had before the export.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        self.handles().map(|(old, _)| old)
    }

    fn handles(&self) -> impl Iterator<Item = (ObjectId, ObjectId)> {
        let handles = self.0.0.export.iter().flat_map(|manifest| &manifest.handles);
        handles.map(|moved| (moved.was, moved.id))
    }

    /// As readable JSON.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// In the compact binary form, which has a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Reads either form.
    ///
    /// # Errors
    /// As [`Save::read`].
    pub fn read(bytes: &[u8]) -> Result<Self, SaveError> {
        Self::read_within(bytes, footprint::allowed(bytes.len()))
    }

    /// Reads either form, if that and loading it take at most `memory` bytes. An import may also take
    /// a copy of the economy that it comes into.
    ///
    /// # Errors
    /// As [`Save::read_within`].
    pub fn read_within(bytes: &[u8], memory: u64) -> Result<Self, SaveError> {
        let save = encoding::decode(bytes, memory)?;
        if save.0.export.is_some() { Ok(Self(save)) } else { Err(SaveError::NotAnExport) }
    }
}

impl Economy {
    /// Takes objects out of the economy, with their containers, items, jobs, effects and the
    /// robots that they carry. Links to objects that stay are [cut](Export::cuts), and the items
    /// are booked as `exported`. To leave the objects in place, export from a clone.
    ///
    /// Actors, containers and ground stacks cost what they hold, and a look at each bench, job and
    /// request for links to them. With a bench, a pickup, a request or a robot that nobody carries,
    /// it costs a save and a load of the whole economy. It ends with the event `loaded`.
    ///
    /// # Errors
    /// `stale_handle`; `wrong_state` for a part of something that stays, such as a backpack.
    /// Nothing has changed then.
    pub fn export(
        &mut self,
        objects: impl IntoIterator<Item = impl Into<ObjectId>>,
    ) -> Result<Export> {
        let chosen: Vec<_> = objects.into_iter().map(Into::into).collect();
        let internal = |error: SaveError| Error::invalid(format!("cannot export: {error}"));
        if choice::with_parts(self, &chosen)?.iter().all(|id| in_place::can_move(self, *id)) {
            let (leaving, cuts) = links::sever(self, &chosen)?;
            let (export, counts) =
                self.pack(in_place::gather(self, &leaving), cuts).map_err(internal)?;
            in_place::remove(self, &leaving, &counts);
            self.announce_items(&counts, Reason::Exported);
            self.store.world.events.announce(self.store.world.now, EventKind::Loaded);
            return Ok(export);
        }
        let mut next = self.clone();
        let (leaving, cuts) = links::sever(&mut next, &chosen)?;
        let Save(mut rest) = next.save();
        let gone = split::take(&mut rest, &leaving).map_err(internal)?;
        let (export, counts) = next.pack(gone, cuts).map_err(internal)?;
        book(&mut rest, &counts, Reason::Exported);
        next.announce_items(&counts, Reason::Exported);
        next.load(&Save(rest)).map_err(internal)?;
        *self = next;
        Ok(export)
    }

    /// The save of an economy that has only this one's content and seams.
    fn blank_file(&self) -> Box<SaveFile> {
        self.emptied(self.content().clone(), 0).save().0
    }

    /// Makes an export of objects that have their old handles, and counts their items.
    fn pack(&self, gone: SaveFile, cuts: Vec<Cut>) -> Result<(Export, Counts), SaveError> {
        let (mut file, counts) = (self.blank_file(), count_items(&gone.state));
        file.state.world.now = self.now();
        file.durability = gone.durability.clone();
        file.durability.retain(|item, _| counts.contains_key(item));
        let handles = append::append(&mut file, gone)?;
        let handles = handles.into_iter().map(|(was, id)| Moved { was, id }).collect();
        file.export = Some(Manifest { handles, cuts });
        book(&mut file, &counts, Reason::Imported);
        Ok((Export(Save(file)), counts))
    }

    /// Brings exported objects in, under new handles, by the rules of [`load`](Self::load). They
    /// keep their names and places, and their items are booked as `imported`.
    ///
    /// Actors, containers and ground stacks cost what they hold. With a bench, a pickup, a request or
    /// a robot that nobody carries, it costs a save and a load of the whole economy. It ends with the
    /// event `loaded`.
    ///
    /// # Errors
    /// Those of `load`, or a name that is taken here. Nothing has changed then.
    pub fn import(&mut self, export: &Export) -> Result<Imported, SaveError> {
        let mut alone = self.emptied(self.content().clone(), 0);
        let report = alone.load(&export.0)?;
        self.check_names_are_free(&alone)?;
        alone.restart_walks();

        let Save(arriving) = alone.save();
        let counts = count_items(&arriving.state);
        let new = if in_place::can_take(self, &alone) {
            let new = in_place::insert(self, *arriving, &counts)?;
            self.store.world.events.announce(self.store.world.now, EventKind::Loaded);
            self.announce_items(&counts, Reason::Imported);
            new
        } else {
            let Save(mut file) = self.save();
            let new = append::append(&mut file, *arriving)?;
            book(&mut file, &counts, Reason::Imported);
            self.load(&Save(file))?;
            self.announce_items(&counts, Reason::Imported);
            self.robots.review_all(&mut self.store);
            new
        };
        self.welcome(new.values().copied());
        let handles = export.handles().filter_map(|(old, own)| Some((old, *new.get(&own)?)));
        Ok(Imported { handles: handles.collect(), report })
    }

    fn check_names_are_free(&self, arriving: &Self) -> Result<(), SaveError> {
        let all = arriving.store.world.directory.iter();
        let names = all.filter_map(|(id, details)| Some((id.kind(), details.name.clone()?)));
        match names.filter(|(kind, name)| self.store.world.directory.is_taken(*kind, name)).min() {
            Some((kind, name)) => Err(SaveError::NameTaken { kind, name }),
            None => Ok(()),
        }
    }

    /// Has walks count from the present tick: an earlier one may not exist on the clock
    /// that they are moving to.
    fn restart_walks(&mut self) {
        let (now, rate) = (self.now(), self.content().ticks_per_second());
        for id in self.robots.all.handles().collect::<Vec<_>>() {
            if let Motion::Walking(walk) = &mut self.robots.all[id].motion {
                (walk.covered, walk.start) = (walk.covered_by(now, rate), now);
            }
        }
    }

    /// Lets robots and magnets, old and new, see the work that there now is for them.
    fn welcome(&mut self, arrived: impl Iterator<Item = ObjectId>) {
        let changes = &mut self.store.world.changes;
        for id in arrived {
            changes.extend(id.typed().map(Change::Ground).or(id.typed().map(Change::Actor)));
        }
        self.requests.shake_all();
        self.commit();
    }

    fn announce_items(&mut self, counts: &Counts, reason: Reason) {
        let world = &mut self.store.world;
        for (name, &count) in counts {
            let Ok(item) = world.content.item_id(name) else { continue };
            world.events.push(Topic::Ledger, world.now, None, || match reason {
                Reason::Exported => EventKind::Left { item, count, reason },
                _ => EventKind::Entered { item, count, reason },
            });
        }
    }
}

fn count_items(state: &State) -> Counts {
    let held = state.containers.objects.iter().flat_map(|each| each.stacks.values());
    let lying = state.ground.objects.iter().map(|ground| &ground.stack);
    let escrow = state.crafting.jobs.objects.iter().flat_map(|job| job.escrow.iter().flatten());
    let mut counts = SortedMap::<Name, u64>::new();
    for stack in held.chain(lying).chain(escrow.map(|held| &held.stack)) {
        let count = counts.entry(stack.item.clone()).or_default();
        *count = count.wrapping_add(stack.count);
    }
    counts
}

fn book(file: &mut SaveFile, counts: &Counts, reason: Reason) {
    for (item, count) in counts {
        let Flow { entered, left } =
            file.ledger.entry(item.clone()).or_default().entry(reason).or_default();
        let sum = if reason == Reason::Exported { left } else { entered };
        *sum = sum.wrapping_add(*count);
    }
}
