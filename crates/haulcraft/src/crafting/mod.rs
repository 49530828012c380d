//! Benches, jobs, preflight and routing.

use crate::base::{BenchId, Error, ObjectId, Result, SeamToken, Stack, Timer};
use crate::content::Content;
use crate::content::def::Bench;
use crate::inventory::{Audit, Store};
use crate::world::Change;

#[derive(Clone, Default)]
pub(crate) struct Crafting {
    /// Not state: a load keeps them.
    pub seams: CraftSeams,
}

#[derive(Clone, Default)]
pub(crate) struct CraftSeams {}

impl CraftSeams {
    pub fn remove(&mut self, _token: SeamToken) -> bool {
        false
    }

    /// Each installed seam's trait and name, in the order in which they are asked.
    pub fn names(&self) -> Vec<(&'static str, crate::base::Name)> {
        Vec::new()
    }
}

impl Crafting {
    pub fn new(_content: &Content) -> Self {
        Self::default()
    }

    /// Marks what a committed change may have woken.
    #[inline]
    pub fn notice(&mut self, _store: &mut Store, _change: Change) {}

    /// Settles one piece of woken work, and says whether there was any.
    #[inline]
    pub fn step(&mut self, _store: &mut Store) -> bool {
        false
    }

    pub fn fire(&mut self, _store: &mut Store, _timer: Timer) {}

    /// Sets every timer that the jobs and benches need.
    pub fn schedule_all(&self, _store: &mut Store) {}

    /// Whether the bench or job exists.
    pub fn has(&self, _id: ObjectId) -> bool {
        false
    }

    pub fn escrow(&self) -> impl Iterator<Item = &Stack> {
        std::iter::empty()
    }

    pub fn audit(&self, audit: &mut Audit<'_>) {
        self.escrow().for_each(|stack| audit.count(stack, None));
    }

    pub fn create_bench(&mut self, _store: &mut Store, _def: &Bench) -> Result<BenchId> {
        Err(Error::invalid("benches are not supported yet"))
    }

    pub fn destroy_bench(&mut self, _store: &mut Store, _id: BenchId) -> Result<()> {
        Err(Error::invalid("benches are not supported yet"))
    }
}
