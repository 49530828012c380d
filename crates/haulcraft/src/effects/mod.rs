//! Effect chains, timed effects and placed pickups.

use crate::content::def::ContentDef;
use crate::content::{Content, Problems};

impl ContentDef {
    /// Validates the definitions.
    ///
    /// # Errors
    /// Every problem that was found.
    pub fn build(self) -> Result<Content, Problems> {
        let (content, problems) = self.build_leniently();
        if problems.has_errors() { Err(problems) } else { Ok(content) }
    }

    /// Content that has every name even if there are errors, so that checking can go on.
    pub(crate) fn build_leniently(self) -> (Content, Problems) {
        Content::compile(self, |_| ())
    }
}

use crate::base::{Error, ObjectId, PickupId, Timer};
use crate::content::def::Pickup;
use crate::inventory::{Audit, Store};
use crate::world::Change;

#[derive(Clone, Default)]
pub(crate) struct Effects {}

impl Effects {
    /// Marks what a committed change may have woken.
    #[inline]
    pub fn notice(&mut self, _store: &mut Store, _change: Change) {}

    /// Settles one piece of woken work, and says whether there was any.
    #[inline]
    pub fn step(&mut self, _store: &mut Store) -> bool {
        false
    }

    pub fn fire(&mut self, _store: &mut Store, _timer: Timer) {}

    /// Sets every timer that timed effects and pickups need.
    pub fn schedule_all(&self, _store: &mut Store) {}

    /// Whether the pickup exists.
    pub fn has(&self, _id: ObjectId) -> bool {
        false
    }

    pub fn audit(&self, _audit: &mut Audit<'_>) {}

    pub fn create_pickup(&mut self, _store: &mut Store, _def: &Pickup) -> Result<PickupId, Error> {
        Err(Error::invalid("pickups are not supported yet"))
    }

    pub fn destroy_pickup(&mut self, _store: &mut Store, _id: PickupId) -> Result<(), Error> {
        Err(Error::invalid("pickups are not supported yet"))
    }
}
