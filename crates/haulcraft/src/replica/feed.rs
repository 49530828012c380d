//! The server's side of one client's replica.

use super::{Gauge, Legend, Replica, Seen, Sight, Update};
use crate::base::{ObjectId, SortedMap};
use crate::economy::Economy;
use crate::world::events::{Event, EventKind};

/// Makes the updates for one client.
///
/// It keeps a replica of its own, and sends whole any object that the events would leave wrong. So
/// the client stays exact whichever topics are on, after a full queue, and across a load.
#[derive(Clone, Debug, Default)]
pub struct Feed {
    client: Replica,
    started: bool,
}

impl Feed {
    /// One whose first update is a snapshot.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the next update a snapshot: for a client that connects again, or has lost one.
    pub fn restart(&mut self) {
        self.started = false;
    }

    /// What the client must be sent, given all the events that were drained since the last call.
    /// The cost is that of the events and of what is in sight.
    #[must_use = "the client needs every update"]
    pub fn update(&mut self, economy: &Economy, sight: &Sight, events: &[Event]) -> Update {
        let shown = sight.unfold(economy);
        let legend = self.new_legend(economy, events);
        if let Some(legend) = legend.clone() {
            self.client = Replica { legend, next: self.client.next, ..Replica::default() };
        }
        let told = events.iter().filter(|event| self.may_tell(economy, &shown, event));
        let mut update = Update {
            number: self.client.next,
            tick: economy.now(),
            legend,
            events: told.cloned().collect(),
            objects: Vec::new(),
            gauges: Vec::new(),
            gone: self
                .client
                .objects
                .keys()
                .filter(|id| !shown.contains_key(id))
                .copied()
                .collect(),
        };
        self.client.follow(&update.events, update.tick);
        for (&id, &open) in &shown {
            let seen = Seen::of(economy, id, open).ok();
            let news = seen.filter(|seen| self.client.object(id) != Some(seen));
            update.objects.extend(news.map(|seen| (id, seen)));
            let gauge = Gauge::of(economy, id, open);
            update.gauges.extend((gauge != self.client.gauge(id)).then_some((id, gauge)));
        }
        self.client.correct(&update);
        self.started = true;
        update
    }

    /// A load may change what item ids mean, and so calls for a snapshot.
    fn new_legend(&self, economy: &Economy, events: &[Event]) -> Option<Legend> {
        let (content, known) = (economy.content(), &self.client.legend);
        let stale = !self.started
            || self.client.fingerprint() != Some(content.fingerprint())
            || known.items.len() != content.items().len();
        let loaded = events.iter().any(|event| *event.kind() == EventKind::Loaded);
        let legend = (stale || loaded).then(|| Legend {
            fingerprint: format!("{:016x}", content.fingerprint()),
            ticks_per_second: content.ticks_per_second(),
            items: content.items().iter().map(|item| item.name().clone()).collect(),
        });
        legend.filter(|legend| stale || legend != known)
    }

    /// An event is told only if its object was in sight before it and still is, or is gone. Where
    /// something went, or what it did before it came, is not the client's to know.
    fn may_tell(
        &self,
        economy: &Economy,
        shown: &SortedMap<ObjectId, bool>,
        event: &Event,
    ) -> bool {
        let Some(id) = event.object() else { return false };
        let Some(before) = self.client.object(id) else { return false };
        let open = match shown.get(&id) {
            Some(open) => *open,
            None if has_ended(economy, id) => true,
            None => return false,
        };
        (open && before.open) || shows_from_outside(event.kind())
    }
}

fn has_ended(economy: &Economy, id: ObjectId) -> bool {
    let job = id.typed().and_then(|id| economy.crafting.jobs.get(id));
    !economy.exists(id) || job.is_some_and(|job| job.has_ended())
}

/// A new kind of event is private until it is listed here.
fn shows_from_outside(event: &EventKind) -> bool {
    use EventKind as E;
    matches!(
        event,
        E::Destroyed { .. }
            | E::GroundChanged { .. }
            | E::Moved { .. }
            | E::HealthChanged { .. }
            | E::ShieldChanged { .. }
            | E::Cue { .. }
            | E::PickupTaken { .. }
            | E::PickupRespawned
            | E::HoldStarted { .. }
            | E::HoldCancelled { .. }
            | E::StatusChanged { .. }
            | E::SectionChanged { .. }
            | E::LightChanged { .. }
            | E::HatChanged { .. }
            | E::HomeChanged { .. }
            | E::WetnessChanged { .. }
            | E::WalkStarted { .. }
            | E::Stopped { .. }
    )
}
