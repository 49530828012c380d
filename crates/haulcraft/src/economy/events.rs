//! Reading what happened.

use super::Economy;
use crate::world::events::{Event, Topic};

impl Economy {
    /// Takes the queued events, oldest first. If any were lost to a full queue, the last is
    /// [`Overflow`](crate::EventKind::Overflow).
    pub fn drain_events(&mut self) -> impl ExactSizeIterator<Item = Event> {
        self.store.world.events.drain(self.store.world.now)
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
