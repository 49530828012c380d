//! Rewrites all in saved objects that has a meaning in one economy only: handles, births, the
//! numbers of spaces and teams, and ticks.

use crate::base::{Name, ObjectId, SortedMap, SortedSet, Ticks};
use crate::save::SaveFile;
use crate::save::stack::SavedAge;
use crate::save::visit::{Visit, Visitor};
use crate::save::world::SavedWorld;

/// Has `source` count as `world` does, which gains the births and labels that this takes.
pub(super) fn translate(
    source: &mut SaveFile,
    world: &mut SavedWorld,
    handles: &SortedMap<ObjectId, ObjectId>,
) {
    let mut births = Births::default();
    source.visit(&mut births);
    let first_birth = world.births + 1;
    world.births += births.0.len() as u64;
    let mut translation = Translation {
        handles,
        births: births.0.into_iter().zip(first_birth..).collect(),
        old_labels: std::mem::take(&mut source.state.world.labels),
        numbers: world.labels.iter().cloned().zip(1..).collect(),
        labels: &mut world.labels,
        then: source.state.world.now,
        now: world.now,
    };
    source.visit(&mut translation);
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
    old_labels: Vec<Name>,
    labels: &'a mut Vec<Name>,
    /// The number of each of `labels`.
    numbers: SortedMap<Name, u32>,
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
        let old = number.checked_sub(1).and_then(|index| self.old_labels.get(index as usize));
        let Some(name) = old else { return };
        *number = *self.numbers.entry(name.clone()).or_insert_with(|| {
            self.labels.push(name.clone());
            self.labels.len() as u32
        });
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
