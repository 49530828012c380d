//! Actors, wallets, names, spaces and the spatial index, with the time, timers and outputs that
//! all the layers above share.

mod actor;
mod change;
mod cooldown;
mod directory;
pub(crate) mod events;
mod labels;
mod spatial;

pub(crate) use self::actor::{ActorState, Health};
pub(crate) use self::change::Change;
pub(crate) use self::cooldown::Cooldown;
pub use self::cooldown::CooldownKey;
pub(crate) use self::directory::{Details, Directory};
pub(crate) use self::events::{EventKind, Topic};
use self::events::{EventMark, EventQueue};
pub(crate) use self::labels::{Labels, Passing};
pub(crate) use self::spatial::{ASIDE, Area, Entry, LAST, Located, Rank, SpatialIndex};
use crate::base::{
    ActorId, Arena, Data, Name, ObjectId, ObjectKind, Position, Rng, Ticks, Timer, Timers, Value,
};
use crate::content::Content;

#[derive(Clone)]
pub(crate) struct World {
    pub content: Content,
    pub now: Ticks,
    pub seed: u64,
    /// For rolls that belong to no object.
    pub rng: Rng,
    /// How many objects have been created.
    pub births: u64,
    pub actors: Arena<ActorId, ActorState>,
    pub directory: Directory,
    pub vars: Data,
    pub labels: Labels,
    pub timers: Timers,
    pub events: EventQueue,
    pub changes: Vec<Change>,
    undo: Vec<Undo>,
}

/// How to take one change back. The frequent ones allocate nothing.
#[derive(Clone)]
enum Undo {
    ActorInserted(ActorId),
    ActorRemoved(ActorId, Box<ActorState>),
    Actor(ActorId, Box<ActorState>),
    ActorAt(ActorId, Position),
    Health(ActorId, Option<Health>),
    Balance(ActorId, Name, u64),
    Cooldown(ActorId, CooldownKey, Option<Ticks>),
    Rng(Option<ActorId>, Rng),
    Details(ObjectId, Box<Details>),
    Var(String, Option<Box<Value>>),
    Label,
}

/// A point that the world can be rolled back to.
#[derive(Clone, Copy)]
pub(crate) struct WorldMark {
    undo: usize,
    changes: usize,
    births: u64,
    events: EventMark,
}

impl World {
    pub fn new(content: Content, seed: u64) -> Self {
        Self {
            content,
            now: 0,
            seed,
            rng: Rng::stream(seed, b""),
            births: 0,
            actors: Arena::default(),
            directory: Directory::default(),
            vars: Data::new(),
            labels: Labels::default(),
            timers: Timers::default(),
            events: EventQueue::default(),
            changes: Vec::with_capacity(32),
            undo: Vec::with_capacity(32),
        }
    }

    /// A new object's place in the order of creation.
    pub fn birth(&mut self) -> u64 {
        self.births += 1;
        self.births
    }

    /// A new object's own random stream. A named object's does not depend on what else exists.
    pub fn stream_for(&self, kind: ObjectKind, name: &Option<Name>, born: u64) -> Rng {
        let label = match name {
            Some(name) => format!("{kind}/{name}/{}", self.now),
            None => format!("{kind}/{born}"),
        };
        Rng::stream(self.seed, label.as_bytes())
    }

    #[inline]
    pub fn schedule(&mut self, due: Ticks, timer: Timer) {
        self.timers.schedule(self.now, due, timer);
    }

    /// Queues an event, which is not even built unless the host wants its topic.
    #[inline(always)]
    pub fn emit(
        &mut self,
        topic: Topic,
        object: impl Into<ObjectId>,
        kind: impl FnOnce() -> EventKind,
    ) {
        self.events.push(topic, self.now, Some(object.into()), kind);
    }

    #[inline]
    pub fn mark(&self) -> WorldMark {
        WorldMark {
            undo: self.undo.len(),
            changes: self.changes.len(),
            births: self.births,
            events: self.events.mark(),
        }
    }

    #[inline]
    pub fn has_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    #[inline]
    pub fn forget_undo(&mut self) {
        self.undo.clear();
    }

    pub fn roll_back(&mut self, mark: WorldMark) {
        while self.undo.len() > mark.undo
            && let Some(undo) = self.undo.pop()
        {
            match undo {
                Undo::ActorInserted(id) => drop(self.actors.undo_insert(id)),
                Undo::ActorRemoved(id, actor) => self.actors.undo_remove(id, *actor),
                Undo::Actor(id, actor) => self.actors[id] = *actor,
                Undo::ActorAt(id, at) => self.actors[id].at = at,
                Undo::Health(id, health) => self.actors[id].health = health,
                Undo::Balance(id, currency, balance) => {
                    self.actors[id].write_balance(currency, balance)
                }
                Undo::Cooldown(id, key, until) => drop(self.write_cooldown(id, &key, until)),
                Undo::Rng(Some(id), rng) => self.actors[id].rng = rng,
                Undo::Rng(None, rng) => self.rng = rng,
                Undo::Details(id, details) => drop(self.directory.replace(id, *details)),
                Undo::Var(key, Some(value)) => drop(self.vars.insert(key, *value)),
                Undo::Var(key, None) => drop(self.vars.remove(&key)),
                Undo::Label => self.labels.undo_add(),
            }
        }
        self.changes.truncate(mark.changes);
        self.births = mark.births;
        self.events.roll_back(mark.events);
    }
}
