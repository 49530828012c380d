//! What the host keeps in the economy: a number on each object, and vars.

use super::Economy;
use crate::base::{Data, ObjectId, Result, Value};

impl Economy {
    /// The host's saved number on an object; 0 unless it was set.
    pub fn user(&self, id: impl Into<ObjectId>) -> u64 {
        self.store.world.directory.of(id).user
    }

    /// Sets the host's saved number on an object.
    pub fn set_user(&mut self, id: impl Into<ObjectId>, user: u64) -> Result<()> {
        let id = self.existing(id)?;
        self.call(|parts| {
            parts.store.world.configured(id);
            parts.store.world.describe(id, &None, Some(user))
        })
    }

    /// The saved values of an object, or with `None` of the economy.
    pub fn vars(&self, owner: impl Into<Option<ObjectId>>) -> &Data {
        self.store.world.vars(owner.into())
    }

    /// Sets a saved value of an object, or with `None` of the economy. This is where a seam keeps
    /// what it must remember, so blocked work is tried again.
    pub fn set_var(
        &mut self,
        owner: impl Into<Option<ObjectId>>,
        key: &str,
        value: impl Into<Value>,
    ) -> Result<()> {
        self.write_var(owner.into(), key, Some(value.into()))
    }

    /// Removes a value that [`set_var`](Self::set_var) saved, if it is there.
    pub fn remove_var(&mut self, owner: impl Into<Option<ObjectId>>, key: &str) -> Result<()> {
        self.write_var(owner.into(), key, None)
    }

    pub(crate) fn write_var(
        &mut self,
        owner: Option<ObjectId>,
        key: &str,
        value: Option<Value>,
    ) -> Result<()> {
        owner.map(|id| self.existing(id)).transpose()?;
        self.call(|parts| parts.store.world.set_var(owner, key, value))
    }
}
