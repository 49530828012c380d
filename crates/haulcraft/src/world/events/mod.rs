//! Output as data: the bounded queue of events that the host drains.

#[macro_use]
mod reading;

mod kind;
mod status;

use serde::{Deserialize, Serialize};

pub use self::kind::EventKind;
pub use self::status::{JobState, Reason, RobotStatus, Walk};
use crate::base::{ObjectId, Ticks, append};

/// Something that happened. It serialises as one map: `tick`, `object`, `event` and the fields
/// of its kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    pub(crate) tick: Ticks,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) object: Option<ObjectId>,
    #[serde(flatten)]
    pub(crate) kind: EventKind,
}

impl Event {
    /// When.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// To what, if to any one object.
    pub fn object(&self) -> Option<ObjectId> {
        self.object
    }

    /// What.
    pub fn kind(&self) -> &EventKind {
        &self.kind
    }
}

described! {
    /// A group of events that the host can turn on or off.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Topic {
        /// Objects created, configured and destroyed, and their vars.
        Objects,
        /// Every change to a container's slots.
        Slots,
        /// Equipping, unequipping, spoiling and wearing out.
        Items,
        /// Every change to a stack on the ground.
        Ground,
        /// Items entering and leaving the economy. Off at first.
        Ledger,
        /// Actors' moves, health and wallets.
        Actors,
        /// Jobs and benches.
        Crafting,
        /// Effects and cooldowns.
        Effects,
        /// Placed pickups, and picking up.
        Pickups,
        /// Robots' status, loads and looks.
        Robots,
        /// Robots' walks.
        Walks,
        /// Sounds, visual effects and log lines.
        Cues,
    }
}

impl Topic {
    /// Every topic.
    pub const ALL: &[Self] = &[
        Self::Objects,
        Self::Slots,
        Self::Items,
        Self::Ground,
        Self::Ledger,
        Self::Actors,
        Self::Crafting,
        Self::Effects,
        Self::Pickups,
        Self::Robots,
        Self::Walks,
        Self::Cues,
    ];

    #[inline]
    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct EventQueue {
    events: Vec<Event>,
    topics: u32,
    pub capacity: usize,
    /// Since the last drain.
    dropped: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct EventMark(usize, u64);

impl Default for EventQueue {
    fn default() -> Self {
        Self {
            events: Vec::with_capacity(64),
            topics: !Topic::Ledger.bit(),
            capacity: 1 << 16,
            dropped: 0,
        }
    }
}

impl EventQueue {
    pub fn set_topics(&mut self, topics: impl IntoIterator<Item = Topic>) {
        self.topics = topics.into_iter().fold(0, |bits, topic| bits | topic.bit());
    }

    #[inline]
    pub fn wants(&self, topic: Topic) -> bool {
        self.topics & topic.bit() != 0
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        topic: Topic,
        tick: Ticks,
        object: Option<ObjectId>,
        kind: impl FnOnce() -> EventKind,
    ) {
        if !self.wants(topic) {
            return;
        }
        if self.is_full() {
            self.dropped += 1;
        } else {
            append(&mut self.events, || Event { tick, object, kind: kind() });
        }
    }

    /// Queues an event that the host gets whatever its topics, and however full the queue.
    pub fn announce(&mut self, tick: Ticks, kind: EventKind) {
        if self.events.last().is_some_and(|last| last.kind == kind) {
            self.events.pop();
        }
        self.events.push(Event { tick, object: None, kind });
    }

    /// The item ids in the queued events, for when the content changes under them.
    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut crate::base::ItemId> {
        self.events.iter_mut().filter_map(|event| event.kind.item_mut())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.events.len()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.events.len() >= self.capacity
    }

    #[inline]
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    #[inline]
    pub fn take(&mut self, tick: Ticks) -> Vec<Event> {
        if self.dropped > 0 {
            let kind = EventKind::Overflow { dropped: std::mem::take(&mut self.dropped) };
            self.events.push(Event { tick, object: None, kind });
        }
        std::mem::take(&mut self.events)
    }

    /// Takes back the emptied queue, for its allocation.
    #[inline]
    pub fn reuse(&mut self, queue: Vec<Event>) {
        self.events = queue;
    }

    #[inline]
    pub fn mark(&self) -> EventMark {
        EventMark(self.events.len(), self.dropped)
    }

    pub fn roll_back(&mut self, EventMark(len, dropped): EventMark) {
        self.events.truncate(len);
        self.dropped = dropped;
    }
}
