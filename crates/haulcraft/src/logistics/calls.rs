//! Calls: the hauls that a request asks for at a container, and the room that it holds there.
//!
//! A request knows where each of its items is and where it must go, so nothing is matched here.

use super::{Chore, Kinds, Logistics, add_kind, count_alike, last_passing};
use crate::base::{ContainerId, JobId, ObjectId, Stack, Team, Ticks};
use crate::content::Selection;
use crate::inventory::Store;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Haul {
    /// The request that has reserved the load. Only what is put aside may be nobody's.
    pub owner: Option<JobId>,
    /// Where it is brought from. Without that, it is taken out of the container and put aside.
    pub from: Option<ObjectId>,
    pub load: Stack,
}

/// What one request asks for at one container.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub by: JobId,
    /// The request's.
    pub born: u64,
    /// Since when its hauls have waited for a robot.
    pub since: Ticks,
    /// All that its next units take from there. While there is any, the input is the request's.
    pub needs: Kinds,
    /// The part of that which is neither there nor on its way.
    pub awaited: Kinds,
    pub hauls: Vec<Haul>,
}

impl Call {
    pub fn new(by: JobId, born: u64) -> Self {
        Self { by, born, since: 0, needs: Kinds::new(), awaited: Kinds::new(), hauls: Vec::new() }
    }
}

impl Logistics {
    /// Oldest first.
    #[inline]
    pub fn calls_at(&self, id: ContainerId) -> &[Call] {
        if self.calls.is_empty() { &[] } else { self.calls.get(&id).map_or(&[], |calls| calls) }
    }

    /// Takes a request's call in place of its last at that container.
    pub fn set_call(&mut self, store: &mut Store, id: ContainerId, call: Call) {
        self.activate(store);
        let calls = self.calls.entry(id).or_default();
        let (has_hauls, place) =
            (!call.hauls.is_empty(), calls.partition_point(|other| other.born < call.born));
        let old = calls.get(place).filter(|old| old.by == call.by);
        let is_new = old.is_none();
        let frees_places = old.is_some_and(|old| !old.needs.is_empty())
            && call.needs.is_empty()
            && store.containers.get(id).is_some_and(|found| !found.spec.is_uniform());
        let had_hauls = old.is_some_and(|old| !old.hauls.is_empty());
        let needs_changed = old.is_none_or(|old| old.needs != call.needs);
        let room_changed = old.is_none_or(|old| old.awaited != call.awaited);
        if needs_changed && store.containers.contains(id) {
            let lines = call.needs.iter().map(|need| Selection::of(need.item, need.count));
            store.set_asked(id, call.born, Some(lines.collect()));
        }
        if is_new {
            calls.insert(place, call);
        } else {
            calls[place] = call;
        }
        if room_changed {
            self.review_container(store, id);
        } else {
            self.review_chores(store, id);
        }
        if room_changed || has_hauls || had_hauls || frees_places {
            self.news.push(id);
        }
    }

    pub fn end_call(&mut self, store: &mut Store, id: ContainerId, born: u64) {
        let Some(calls) = self.calls.get_mut(&id) else { return };
        calls.retain(|call| call.born != born);
        if calls.is_empty() {
            self.calls.remove(&id);
        }
        store.set_asked(id, born, None);
        self.review_container(store, id);
        self.news.push(id);
    }

    /// A robot has set out on some of a haul.
    pub fn haul_begun(&mut self, store: &Store, id: ContainerId, begun: &Haul) {
        let Some(calls) = self.calls.get_mut(&id) else { return };
        for call in calls {
            for haul in &mut call.hauls {
                if (haul.owner, haul.from) == (begun.owner, begun.from)
                    && haul.load.stacks_with(&begun.load)
                {
                    haul.load.count = haul.load.count.saturating_sub(begun.load.count);
                    call.since = store.world.now;
                }
            }
            call.hauls.retain(|haul| haul.load.count > 0);
        }
        self.review_chores(store, id);
        // With the last haul begun, what was cleared from there may be let back in.
        if self.cleared.contains_key(&id) {
            self.news.push(id);
        }
    }

    /// Whether a request awaits items in a container, or is having any taken out of it.
    pub(super) fn is_making_room(&self, id: ContainerId) -> bool {
        let is_emptied = !self.outgoing(id).is_empty();
        let is_busy =
            |call: &Call| is_emptied || !call.awaited.is_empty() || !call.hauls.is_empty();
        self.calls_at(id).iter().any(is_busy)
    }

    /// The containers that something is to be brought to from a place, in no order.
    pub fn callers_of(&self, from: ObjectId) -> Vec<ContainerId> {
        let draws = |call: &Call| call.hauls.iter().any(|haul| haul.from == Some(from));
        self.calls.iter().filter(|(_, calls)| calls.iter().any(draws)).map(|(id, _)| *id).collect()
    }

    pub(super) fn called_chores(&self, id: ContainerId) -> impl Iterator<Item = Chore> {
        let calls = self.calls_at(id).iter();
        calls.flat_map(|call| call.hauls.iter().map(|haul| Chore::Called(call.since, haul.clone())))
    }

    /// How many like `stack` would leave room for all that requests await in a container.
    pub(super) fn room_beside_calls(&self, store: &Store, id: ContainerId, stack: &Stack) -> u64 {
        let (calls, is_uniform) = (
            self.calls_at(id),
            store.containers.get(id).is_none_or(|found| found.spec.is_uniform()),
        );
        // Where places matter, what is already on its way must be left its place too.
        let holds_room =
            |call: &Call| !call.awaited.is_empty() || !(is_uniform || call.needs.is_empty());
        if !calls.iter().any(holds_room) {
            return u64::MAX;
        }
        let mut coming = Kinds::from(self.incoming(id));
        for kind in calls.iter().flat_map(|call| &call.awaited) {
            add_kind(&mut coming, kind.clone());
        }
        if !store.would_fit(id, &[], &coming) {
            return 0;
        }
        let room = store.room(id, stack, &coming).unwrap_or(0);
        if is_uniform {
            return room;
        }
        // It may come first, and take the one place that a large shape fits in. The request would
        // then have it carried out again, without end.
        store.hardest_first(id, &mut coming);
        last_passing(0, room, |count| {
            let mut all = Kinds::new();
            for kind in [&stack.with_count(count)].into_iter().chain(&coming) {
                add_kind(&mut all, kind.clone());
            }
            store.would_fit(id, &[], &all)
        })
    }

    /// How many like `kind` a request of that team may reserve in a container: what it spares for
    /// any want or would lend, even if a robot is coming for that.
    pub fn reservable(&self, store: &Store, id: ContainerId, team: Team, kind: &Stack) -> u64 {
        let is_source = super::End::of(store, id).is_some_and(super::End::is_source);
        let mut spare = if is_source { self.surplus(store, id, kind) } else { i128::MIN };
        if self.lends_to(id, team) {
            spare = spare.max(self.lendable(store, id, id, kind) - self.refunded(id, kind));
        }
        let spare = spare.saturating_add(count_alike(self.outgoing(id), kind).into());
        u64::try_from(spare).unwrap_or(0)
    }
}
