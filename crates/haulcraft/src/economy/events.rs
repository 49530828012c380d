//! Reading what happened.

use super::Economy;
use crate::world::events::{Event, Topic};

impl Economy {
    /// Takes the queued events, oldest first. If any were lost to a full queue, the last is
    /// [`Overflow`](crate::EventKind::Overflow).
    ///
    /// They are yours: the economy can be read and changed while you go through them.
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> + use<> {
        let mut queue = self.store.world.events.take(self.store.world.now);
        // Moving the events out leaves the queue its capacity, so that it need not grow again.
        let events = Vec::from_iter(queue.drain(..));
        self.store.world.events.reuse(queue);
        events.into_iter()
    }

    /// Like [`drain_events`](Self::drain_events), without a copy or an allocation. `handle` may
    /// read the economy.
    #[inline]
    pub fn for_each_event(&mut self, mut handle: impl FnMut(&Self, Event)) {
        let mut queue = self.store.world.events.take(self.store.world.now);
        for event in queue.drain(..) {
            handle(self, event);
        }
        self.store.world.events.reuse(queue);
    }

    /// Chooses the topics whose events are queued; the others cost nothing. At first it is all
    /// but [`Topic::Ledger`].
    pub fn subscribe(&mut self, topics: impl IntoIterator<Item = Topic>) {
        self.store.world.events.set_topics(topics);
    }

    /// Sets how many undrained events are kept. At first it is 65,536.
    pub fn set_event_capacity(&mut self, capacity: usize) {
        self.store.world.events.capacity = capacity;
    }
}
