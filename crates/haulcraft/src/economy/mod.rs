//! The one type that owns all state, and joins the parts.

mod crafting;
mod effects;
mod events;
mod items;
mod names;
mod objects;
mod pickups;
mod requests;
mod robots;
mod routing;
mod seams;
mod time;
mod vars;

use std::any::Any;
use std::fmt;

pub use self::names::Lookup;
pub use self::time::Advanced;
use crate::base::{Result, Seams, Ticks, Timer};
use crate::content::Content;
use crate::crafting::Crafting;
use crate::effects::Effects;
use crate::inventory::{Audit, AuditError, Store};
use crate::requests::Requests;
use crate::robots::Robots;
use crate::world::Change;

/// All the state of one game's items, actors, benches, pickups and robots.
///
/// A call that is refused changes nothing. Equal calls give equal states on every platform, so a
/// clone is a snapshot that can be gone back to.
#[derive(Clone)]
pub struct Economy {
    pub(crate) store: Store,
    pub(crate) crafting: Crafting,
    pub(crate) effects: Effects,
    pub(crate) robots: Robots,
    pub(crate) requests: Requests,
    /// They judge commands, so their type is a higher layer's.
    pub(crate) authorities: Seams<dyn Any + Send + Sync>,
    /// The timers of the tick being run, kept for their allocation.
    due: Vec<Timer>,
    /// With more timers than this, most are stale, and they are all rebuilt.
    timer_limit: usize,
}

impl Economy {
    /// An empty economy at tick 0, with the seed 0.
    pub fn new(content: Content) -> Self {
        Self::with_seed(content, 0)
    }

    /// An empty economy whose random streams all come from `seed`.
    pub fn with_seed(content: Content, seed: u64) -> Self {
        Self {
            crafting: Crafting::new(&content),
            effects: Effects::new(&content),
            robots: Robots::default(),
            requests: Requests::default(),
            store: Store::new(content, seed),
            authorities: Seams::default(),
            due: Vec::new(),
            timer_limit: time::SPARE_TIMERS,
        }
    }

    /// Its content, with a placeholder for each saved item that the content lacks.
    #[inline]
    pub fn content(&self) -> &Content {
        &self.store.world.content
    }

    /// The present tick.
    #[inline]
    pub fn now(&self) -> Ticks {
        self.store.world.now
    }

    /// Recounts every place that an item can be, and checks the ledger, the indexes and the claims.
    pub fn audit(&self) -> Result<(), AuditError> {
        let mut audit = Audit::of(&self.store);
        self.crafting.audit(&mut audit);
        self.effects.audit(&mut audit);
        self.robots.audit(&mut audit);
        self.requests.audit(self.yard(), &mut audit);
        for (id, _) in self.store.world.directory.iter() {
            audit.check(self.exists(id), || format!("{id} is gone but still has a name or vars"));
        }
        audit.finish()
    }

    /// Runs one public call. It is a transaction on the store; a part that also changes its own
    /// state does so only once nothing more can fail, or undoes that itself.
    #[inline]
    pub(crate) fn call<T>(&mut self, change: impl FnOnce(Parts<'_>) -> Result<T>) -> Result<T> {
        let Self { store, crafting, effects, robots, .. } = self;
        let result = store.atomically(|store| change(Parts { store, crafting, effects, robots }));
        self.commit();
        result
    }

    /// Makes all changes final, and tells each part about each: the one place where anything is
    /// woken. What a part does in answer is passed round in turn.
    #[inline(always)]
    pub(crate) fn commit(&mut self) {
        self.commit_changes();
        while self.crafting.post_next(&mut self.store, &mut self.robots.logistics)
            || self.robots.take_news(&mut self.store)
        {
            self.commit_changes();
        }
    }

    /// Like `commit`, but leaves the benches' posts until all that is due has been done.
    #[inline]
    pub(crate) fn commit_changes(&mut self) {
        let world = &self.store.world;
        if !world.changes.is_empty() || self.store.has_undo() || self.has_stale_timers() {
            self.commit_work();
        }
    }

    #[inline(always)]
    fn has_stale_timers(&self) -> bool {
        self.store.world.timers.len() > self.timer_limit && self.due.is_empty()
    }

    /// Commits a call that made just this change, and did not record it.
    #[inline(always)]
    fn commit_only(&mut self, change: Change) {
        self.tell(change);
        self.commit();
    }

    #[inline(never)]
    fn commit_work(&mut self) {
        let mut next = 0;
        while let Some(&change) = self.store.world.changes.get(next) {
            self.tell(change);
            next += 1;
        }
        self.store.world.changes.clear();
        self.store.forget_undo();
        self.sweep_labels();
        if self.has_stale_timers() {
            self.rebuild_timers();
        }
    }

    #[inline(always)]
    fn tell(&mut self, change: Change) {
        self.crafting.notice(&mut self.store, change);
        self.effects.notice(&mut self.store, change);
        self.robots.notice(&mut self.store, change);
        if !self.requests.is_empty() {
            self.tell_requests(change);
        }
    }
}

/// The parts of an economy, each borrowed by itself.
pub(crate) struct Parts<'a> {
    pub store: &'a mut Store,
    pub crafting: &'a mut Crafting,
    pub effects: &'a mut Effects,
    pub robots: &'a mut Robots,
}

impl fmt::Debug for Economy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Economy")
            .field("now", &self.now())
            .field("content", self.content())
            .finish_non_exhaustive()
    }
}
