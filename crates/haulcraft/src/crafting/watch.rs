//! What blocked jobs and idle stock orders wait for, and which of them are woken.
//!
//! None of this is state. Woken work is always taken in one order, and a needless try changes
//! nothing, so waking everything after a load gives the same future.

use std::ops::Bound;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::base::{
    BenchId, ContainerId, HandleMap, ItemId, JobId, Name, ObjectId, Ref, SortedMap, SortedSet,
};
use crate::content::HEAVIEST;
use crate::inventory::Store;
use crate::world::Change;

/// With its rank or age. They settle in this type's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Waiter {
    Job(u64, JobId),
    Order(u64, BenchId),
    /// What logistics is told of a bench, by the bench's age.
    Post(u64, BenchId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Signal {
    Gained(ContainerId),
    Lost(ContainerId),
    /// Some of the item entered the container.
    Arrived(ContainerId, ItemId),
    /// Some of the item entered the container, or left it.
    Item(ContainerId, ItemId),
    /// Like `Lost`, for a job that lacks nothing but a free slot or stack for this plain item.
    Room(ContainerId, ItemId),
    /// It was configured, moved or destroyed, or one of its containers was.
    Object(ObjectId),
    /// A container answers to this reference, or holds a new container.
    Named(Name),
    /// A route, the installed seams or the economy's vars changed.
    Seams,
    /// Like `Seams` without the vars, for what asks no seam.
    Routes,
}

impl Signal {
    /// The container whose contents it is about.
    fn container(&self) -> Option<ContainerId> {
        match *self {
            Self::Gained(id) | Self::Lost(id) | Self::Arrived(id, _) | Self::Item(id, _) => {
                Some(id)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Signals(SmallVec<[Signal; 6]>);

impl Signals {
    pub fn add(&mut self, signal: Signal) {
        if !self.0.contains(&signal) {
            self.0.push(signal);
        }
    }

    pub fn object(&mut self, id: impl Into<ObjectId>) {
        self.add(Signal::Object(id.into()));
    }

    /// Whatever could make `reference` mean another container than `found`, or any.
    pub fn meaning(
        &mut self,
        store: &Store,
        reference: &Ref<ContainerId>,
        found: Option<ContainerId>,
    ) {
        let id = match reference {
            Ref::Id(id) => Some(*id).filter(|id| store.containers.contains(*id)),
            Ref::Name(name) => {
                if found.is_none() || name.contains(['.', '/']) {
                    let head = name.split('/').next().unwrap_or_default();
                    let parts: Vec<_> = head.split('.').map(str::trim).collect();
                    self.add(Signal::Named(parts.join(".").into()));
                }
                found
            }
        };
        for around in id.into_iter().flat_map(|id| store.outward(id)) {
            self.object(around);
            if let Some(owner) = store.containers[around].owner {
                self.object(owner);
            }
        }
    }

    /// Like `room`, for a job that found no slot for the one item that it makes.
    pub fn room_for(&mut self, store: &Store, id: ContainerId, item: ItemId) {
        if store.plain_room(id, item).is_some() && store.containers[id].spec.max_weight == HEAVIEST
        {
            self.object(id);
            self.add(Signal::Room(id, item));
        } else {
            self.room(store, id, false);
        }
    }

    /// Whatever could change the room in a container. Gains make none, so they count only where
    /// they could change the reason: under other rules than slots, or if `any_gain`.
    pub fn room(&mut self, store: &Store, id: ContainerId, any_gain: bool) {
        for around in store.outward(id) {
            let spec = &store.containers[around].spec;
            self.object(around);
            self.add(Signal::Lost(around));
            if any_gain || spec.max_weight < HEAVIEST || spec.limits.len() + spec.rules.len() > 0 {
                self.add(Signal::Gained(around));
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    waiters: FxHashMap<Signal, FxHashSet<Waiter>>,
    signals: FxHashMap<Waiter, Signals>,
    /// How many keys of `waiters` are names, which cost more to look for.
    names: usize,
    /// How many keys of `waiters` are about each container's contents. No count is 0.
    watched: HandleMap<ContainerId, u32>,
    /// Those that wait for `Room`. They are woken one at a time, for as long as there is any.
    lines: FxHashMap<ContainerId, SortedMap<ItemId, SortedSet<Waiter>>>,
    /// Each woken job that is to wake the next in its line.
    turns: FxHashMap<Waiter, Line>,
    pub woken: SortedSet<Waiter>,
    /// The benches whose posts must be looked at again, by age.
    pub posts: SortedSet<(u64, BenchId)>,
    /// Those that have had an order woken since then.
    pub stirred: Vec<BenchId>,
    /// The staffed benches that have finished a unit since then.
    pub finished: Vec<BenchId>,
}

type Line = (ContainerId, ItemId);

/// False only if not one of the item would find a slot.
fn may_have_room(store: &Store, (id, item): Line) -> bool {
    store.plain_room(id, item) != Some(0)
}

impl Watch {
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.signals.is_empty()
    }

    pub fn wait(&mut self, waiter: Waiter, signals: Signals) {
        if self.signals.get(&waiter) == Some(&signals) {
            return;
        }
        self.unlist(waiter);
        for signal in &signals.0 {
            if let Signal::Room(id, item) = *signal {
                self.lines.entry(id).or_default().entry(item).or_default().insert(waiter);
                continue;
            }
            let waiters = self.waiters.entry(signal.clone()).or_default();
            self.names += usize::from(waiters.is_empty() && matches!(signal, Signal::Named(_)));
            if waiters.is_empty()
                && let Some(id) = signal.container()
            {
                *self.watched.get_or_default(id) += 1;
            }
            waiters.insert(waiter);
        }
        self.signals.insert(waiter, signals);
    }

    pub fn wake(&mut self, waiter: Waiter) {
        self.unlist(waiter);
        match waiter {
            Waiter::Post(born, bench) => {
                self.posts.insert((born, bench));
                return;
            }
            Waiter::Order(_, bench) => self.stirred.push(bench),
            Waiter::Job(..) => {}
        }
        self.woken.insert(waiter);
    }

    pub fn forget(&mut self, waiter: Waiter) {
        self.unlist(waiter);
        self.woken.remove(&waiter);
        if let Some(line) = self.turns.remove(&waiter) {
            self.call_next(line, Some(waiter));
        }
    }

    /// Takes the first woken waiter, and the line whose turn it has, for `end_turn`.
    pub fn pop(&mut self) -> Option<(Waiter, Line)> {
        let waiter = self.woken.pop_first()?;
        Some((waiter, self.turns.remove(&waiter)?))
    }

    /// Once a waiter has been tried: wakes the next in its line if it has left any room.
    pub fn end_turn(&mut self, store: &Store, (waiter, line): (Waiter, Line)) {
        if may_have_room(store, line) {
            self.call_next(line, Some(waiter));
        }
    }

    fn call_next(&mut self, (id, item): Line, after: Option<Waiter>) {
        let rest = (after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        let line = self.lines.get(&id).and_then(|lines| lines.get(&item));
        if let Some(&next) = line.and_then(|line| line.range(rest).next()) {
            self.wake(next);
            self.turns.insert(next, (id, item));
        }
    }

    fn call_first(&mut self, store: &Store, id: ContainerId) {
        let Some(lines) = self.lines.get(&id) else { return };
        let open = lines.keys().map(|item| (id, *item)).filter(|line| may_have_room(store, *line));
        for line in open.collect::<SmallVec<[_; 4]>>() {
            self.call_next(line, None);
        }
    }

    fn leave_line(&mut self, (id, item): Line, waiter: Waiter) {
        let Some(lines) = self.lines.get_mut(&id) else { return };
        if lines.get_mut(&item).is_some_and(|line| line.remove(&waiter) && line.is_empty()) {
            lines.remove(&item);
        }
        if lines.is_empty() {
            self.lines.remove(&id);
        }
    }

    /// Whether the waiter will be looked at again.
    pub fn knows(&self, waiter: Waiter) -> bool {
        self.signals.contains_key(&waiter) || self.woken.contains(&waiter)
    }

    pub fn is_waiting(&self, waiter: Waiter) -> bool {
        self.signals.contains_key(&waiter)
    }

    fn unlist(&mut self, waiter: Waiter) {
        let Some(Signals(signals)) = self.signals.remove(&waiter) else { return };
        for signal in signals {
            if let Signal::Room(id, item) = signal {
                self.leave_line((id, item), waiter);
            } else if let Some(waiters) = self.waiters.get_mut(&signal)
                && waiters.remove(&waiter)
                && waiters.is_empty()
            {
                self.take(&signal);
            }
        }
    }

    fn take(&mut self, signal: &Signal) -> Option<FxHashSet<Waiter>> {
        let waiters = self.waiters.remove(signal)?;
        self.names -= usize::from(matches!(signal, Signal::Named(_)));
        if let Some(id) = signal.container()
            && let Some(count @ 2..) = self.watched.remove(&id)
        {
            self.watched.insert(id, count - 1);
        }
        Some(waiters)
    }

    fn raise(&mut self, signal: &Signal) {
        if let Some(waiters) = self.take(signal) {
            for waiter in waiters {
                self.wake(waiter);
            }
        }
    }

    /// Wakes what depends on an object.
    pub fn touch(&mut self, id: impl Into<ObjectId>) {
        self.raise(&Signal::Object(id.into()));
    }

    /// Wakes what depends on an actor or a bench, or on the references of its containers.
    pub fn touch_owner(&mut self, store: &Store, id: ObjectId) {
        self.touch(id);
        if self.names > 0 {
            for (_, part) in &store.world.directory.of(id).parts {
                self.raise(&Signal::Named(store.label(*part)));
            }
        }
    }

    pub fn notice(&mut self, store: &Store, change: Change) {
        match change {
            Change::Gained(id, _) if !self.watched.contains_key(&id) => {}
            Change::Lost(id, _) if !self.watched.contains_key(&id) => self.call_first(store, id),
            Change::Gained(id, item) => {
                self.raise(&Signal::Gained(id));
                self.raise(&Signal::Arrived(id, item));
                self.raise(&Signal::Item(id, item));
            }
            Change::Lost(id, item) => {
                self.raise(&Signal::Item(id, item));
                self.raise(&Signal::Lost(id));
                self.call_first(store, id);
            }
            Change::Container(id) if store.containers.contains(id) => {
                self.touch(id);
                let outermost = store.outermost(id);
                if let Some(owner) = store.containers[outermost].owner {
                    self.touch(owner);
                }
                if self.names > 0 {
                    self.raise(&Signal::Named(store.label(outermost)));
                }
            }
            Change::Actor(id) => self.touch_owner(store, id.into()),
            Change::ActorMoved(id) => self.touch(id),
            Change::Destroyed(id, _) => self.touch(id),
            Change::Seams => {
                self.raise(&Signal::Seams);
                self.raise(&Signal::Routes);
            }
            Change::Var(None) => self.raise(&Signal::Seams),
            Change::Var(Some(owner)) => self.touch(owner),
            _ => {}
        }
    }
}
