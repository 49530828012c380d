//! Rewrites all in saved objects that has a meaning in one economy only: handles, births, the
//! numbers of spaces and teams, and ticks.

use crate::base::{ObjectId, SortedMap, SortedSet, Ticks};
use crate::save::stack::SavedAge;
use crate::save::visit::{Visit, Visitor};
use crate::save::world::SavedWorld;
use crate::save::{SaveError, SaveFile, labels};
use crate::world::Labels;

/// Has `source` count as `world` does, which gains the births and labels that this takes.
pub(super) fn translate(
    source: &mut SaveFile,
    world: &mut SavedWorld,
    handles: &SortedMap<ObjectId, ObjectId>,
) -> Result<(), SaveError> {
    let mut births = Births::default();
    source.visit(&mut births);
    let first_birth = world.births + 1;
    world.births += births.0.len() as u64;
    let mut translation = Translation {
        handles,
        births: births.0.into_iter().zip(first_birth..).collect(),
        old_labels: labels::load(&source.state.world)?,
        labels: labels::load(world)?,
        then: source.state.world.now,
        now: world.now,
    };
    source.visit(&mut translation);
    (world.labels, world.passing_labels) = labels::save(&translation.labels);
    Ok(())
}

/// Every place in the order of creation that is in use.
#[derive(Default)]
struct Births(SortedSet<u64>);

impl Visitor for Births {
    fn birth(&mut self, born: &mut u64) {
        self.0.insert(*born);
    }
}

struct Translation<'a> {
    handles: &'a SortedMap<ObjectId, ObjectId>,
    births: SortedMap<u64, u64>,
    old_labels: Labels,
    labels: Labels,
    /// The same moment, on the old clock and on the new.
    then: Ticks,
    now: Ticks,
}

impl Visitor for Translation<'_> {
    fn handle(&mut self, id: ObjectId) -> Option<ObjectId> {
        self.handles.get(&id).copied()
    }

    fn birth(&mut self, born: &mut u64) {
        *born = self.births[born];
    }

    fn label(&mut self, number: &mut u32) {
        if let Some(name) = self.old_labels.name(*number) {
            *number = self.labels.number(name).unwrap_or_else(|| self.labels.add(name));
        }
    }

    /// What happened before the new clock began counts from its first tick.
    fn moment(&mut self, tick: &mut Ticks) {
        *tick = tick.saturating_add(self.now).saturating_sub(self.then);
    }

    /// An age is brought up to date, since the tick that it counts from may not exist on the new clock.
    fn age(&mut self, SavedAge { was, since, rate }: &mut SavedAge) {
        let aged = self.then.saturating_sub(*since).saturating_mul(rate.magnitude());
        (*was, *since) = (was.saturating_add(aged), self.now);
    }
}
