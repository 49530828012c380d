//! The saved names of spaces and teams, and the sweep of those that no saved state refers to.

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::reader::ensure;
use super::table::Purpose;
use super::visit::{Visit, Visitor};
use super::world::SavedWorld;
use super::{SaveError, State};
use crate::base::{Name, SortedMap, SortedSet};
use crate::economy::Economy;
use crate::world::{Labels, Passing};

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedPassing {
    names: SortedMap<u32, Name>,
    held: SortedSet<u32>,
    made: u32,
    leeway: u32,
}

pub(super) fn save(labels: &Labels) -> (Vec<Name>, SavedPassing) {
    let (lasting, passing) = labels.parts();
    let Passing { names, held, made, leeway } = passing.clone();
    (lasting.to_vec(), SavedPassing { names, held, made, leeway })
}

pub(super) fn load(world: &SavedWorld) -> Result<Labels, SaveError> {
    let SavedPassing { names, held, made, leeway } = world.passing_labels.clone();
    let first = world.labels.len() as u64 + 1;
    let given = first..first + u64::from(made);
    ensure(
        given.end.max(leeway.into()) < 1 << 31
            && names.keys().all(|number| given.contains(&u64::from(*number))),
        "the number of a space or team is out of range",
    )?;
    Ok(Labels::new(world.labels.clone(), Passing { names, held, made, leeway }))
}

struct Uses(Vec<u32>);

impl Visitor for Uses {
    fn label(&mut self, number: &mut u32) {
        self.0.push(*number);
    }
}

impl Economy {
    /// Forgets unused names of spaces and teams, once there are many.
    #[inline]
    pub(crate) fn sweep_labels(&mut self) {
        if self.store.world.labels.needs_sweep() {
            let uses = self.label_uses();
            self.store.world.labels.sweep(&uses);
        }
    }

    #[cold]
    fn label_uses(&self) -> Vec<u32> {
        let mut uses = Uses(Vec::new());
        State::of(self, Purpose::Saving).visit(&mut uses);
        uses.0
    }
}
