//! Storage robots.

use crate::base::{Error, ObjectId, Result, RobotId, Seams, Timer};
use crate::inventory::{Audit, Store};
use crate::world::Change;

#[derive(Clone, Default)]
pub(crate) struct Robots {
    pub navigators: Seams<()>,
}

impl Robots {
    pub fn notice(&mut self, _store: &mut Store, _change: Change) {}
    pub fn dispatch(&mut self, _store: &mut Store) -> u64 {
        0
    }
    pub fn has_backlog(&self) -> bool {
        false
    }
    pub fn fire(&mut self, _store: &mut Store, _timer: Timer) {}
    pub fn schedule_all(&self, _store: &mut Store) {}
    pub fn has(&self, _id: ObjectId) -> bool {
        false
    }
    pub fn audit(&self, _audit: &mut Audit<'_>) {}
    pub fn destroy(&mut self, _store: &mut Store, _id: RobotId) -> Result<()> {
        Err(Error::invalid("robots are not supported yet"))
    }
}
