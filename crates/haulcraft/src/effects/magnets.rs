//! Actors that pull in the ground stacks around them.

use rustc_hash::FxHashMap;

use super::Scope;
use super::reach::Reaches;
use crate::base::{ActorId, GroundId, ObjectId, Order, Phase, SortedSet, Ticks, Timer};
use crate::inventory::{Audit, Store};
use crate::world::{Area, Change};

#[derive(Clone, Default)]
pub(crate) struct Magnets {
    fields: FxHashMap<ActorId, (Area, u64)>,
    index: Reaches<ActorId>,
    /// What is to be looked at when work next settles, by age. A host's condition may answer
    /// differently at another time, so these are state, and are saved.
    pub stacks: SortedSet<(u64, GroundId)>,
    pub actors: SortedSet<(u64, ActorId)>,
    /// How many of the coming changes were made by a pull. They wake no magnet, so an item whose
    /// effect drops another cannot go on for ever.
    own_changes: usize,
}

/// The tick from which a dropped stack no longer ignores its dropper.
fn shy_until(store: &Store, id: GroundId) -> Option<Ticks> {
    let ground = store.ground.get(id)?;
    ground.dropper.map(|_| ground.since + store.world.content.ground.ignore_dropper)
}

fn schedule(store: &mut Store, id: GroundId) {
    if let Some(due) = shy_until(store, id).filter(|due| *due > store.world.now) {
        let born = store.ground[id].born;
        store
            .world
            .schedule(due, Timer { phase: Phase::Pickups, born, detail: 0, object: id.into() });
    }
}

impl Magnets {
    #[inline(always)]
    pub(super) fn notice(&mut self, store: &mut Store, change: Change) {
        match change {
            Change::Ground(id) => schedule(store, id),
            Change::ActorMoved(actor) => self.track(store, actor),
            _ => {}
        }
        if !self.fields.is_empty() {
            self.wake(store, change);
        }
    }

    /// Brings the index up to date with an actor, which may be gone.
    pub fn track(&mut self, store: &Store, id: ActorId) {
        if !self.fields.is_empty()
            && let Some((area, born)) = self.fields.remove(&id)
        {
            self.index.remove(area, born);
        }
        if let Some(actor) = store.world.actors.get(id).filter(|actor| actor.magnet > 0) {
            let area = Area { centre: actor.at, radius: actor.magnet };
            self.fields.insert(id, (area, actor.born));
            self.index.insert(area, actor.born, id);
        }
    }

    fn wake(&mut self, store: &Store, change: Change) {
        if self.own_changes > 0 {
            self.own_changes -= 1;
            return;
        }
        let actor = match change {
            Change::Ground(id) => return self.wake_stack(store, id),
            Change::Destroyed(id, _) => {
                if let Some(actor) = id.typed() {
                    self.track(store, actor);
                }
                return;
            }
            Change::Actor(actor) | Change::ActorMoved(actor) => Some(actor),
            Change::Lost(id, _) | Change::Container(id) => {
                store.containers.get(id).and_then(|container| ObjectId::typed(container.owner?))
            }
            _ => None,
        };
        self.actors.extend(actor.and_then(|actor| Some((self.fields.get(&actor)?.1, actor))));
    }

    fn wake_stack(&mut self, store: &Store, id: GroundId) {
        self.stacks.extend(store.ground.get(id).map(|ground| (ground.born, id)));
    }

    pub(super) fn fire(&mut self, store: &Store, id: GroundId) {
        if shy_until(store, id) == Some(store.world.now) && !self.fields.is_empty() {
            self.wake_stack(store, id);
        }
    }

    pub(super) fn schedule_all(store: &mut Store) {
        let dropped = store.ground.iter().filter(|(_, ground)| ground.dropper.is_some());
        let dropped: Vec<_> = dropped.map(|(id, _)| id).collect();
        for id in dropped {
            schedule(store, id);
        }
    }

    #[inline]
    pub(super) fn has_work(&self) -> bool {
        !self.stacks.is_empty() || !self.actors.is_empty()
    }

    /// Offers one new stack to the magnets, nearest first, or lets one magnet sweep its field.
    pub(super) fn step(&mut self, scope: &mut Scope<'_>) -> bool {
        if let Some((_, id)) = self.stacks.pop_first() {
            let at = scope.store.ground.get(id).map(|ground| ground.at);
            let actors = at.map(|at| self.index.covering(at, |_| true)).unwrap_or_default();
            for actor in actors {
                pull(scope, actor, id);
            }
        } else if let Some((_, actor)) = self.actors.pop_first()
            && let Some((area, _)) = self.fields.get(&actor)
        {
            let mut near = Vec::new();
            scope.store.lying.each(*area, |entry| {
                let distance = area.centre.squared(entry.position(area.centre.space));
                near.push((distance, entry.born, entry.value.id));
            });
            near.order();
            for (.., id) in near {
                pull(scope, actor, id);
            }
        }
        self.own_changes = scope.store.world.changes.len();
        true
    }

    pub(super) fn audit(&self, audit: &mut Audit<'_>) {
        let mut magnets = 0;
        for (id, actor) in audit.store.world.actors.iter().filter(|(_, actor)| actor.magnet > 0) {
            let area = Area { centre: actor.at, radius: actor.magnet };
            audit.check(self.index.contains(area, actor.born), || {
                format!("the magnet of {id:?} is not indexed")
            });
            magnets += 1;
        }
        audit.check(self.index.len() == magnets, || "the magnets' index has stale entries".into());
    }
}

fn pull(scope: &mut Scope<'_>, actor: ActorId, id: GroundId) {
    let store = &*scope.store;
    let (Some(taker), Some(ground)) = (store.world.actors.get(actor), store.ground.get(id)) else {
        return;
    };
    let shy = ground.dropper == Some(actor) && shy_until(store, id) > Some(store.world.now);
    let in_field = taker.at.within(taker.magnet, ground.at) && taker.team.sees(ground.team);
    if in_field && !shy && !taker.is_dead() {
        // What is refused just stays where it is.
        let _ = scope.atomically(|scope| scope.pick_up(actor, id));
    }
}
