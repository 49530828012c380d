//! What events and the passing of time tell a replica.

use super::{Body, Replica, Seen, SeenActor, SeenRobot};
use crate::base::{Order, Ticks};
use crate::world::events::{Event, EventKind};

impl Replica {
    pub(super) fn follow(&mut self, events: &[Event], now: Ticks) {
        for event in events {
            if let Some(seen) = event.object().and_then(|id| self.objects.get_mut(&id)) {
                seen.follow(event.kind());
            }
        }
        let passed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        for gauge in self.gauges.values_mut() {
            *gauge = gauge.after(passed);
        }
        for seen in self.objects.values_mut() {
            if let Body::Robot(robot) = &mut seen.body {
                robot.walk_on(now, self.legend.ticks_per_second);
            }
        }
    }
}

impl Seen {
    fn follow(&mut self, event: &EventKind) {
        use EventKind as E;
        match (&mut self.body, event.clone()) {
            (_, E::VarChanged { key, value: Some(value) }) => drop(self.vars.insert(key, value)),
            (_, E::VarChanged { key, value: None }) => drop(self.vars.remove(&key)),
            (Body::Container(container), E::SlotChanged { slot, stack, turns }) => match stack {
                Some(stack) => drop(container.stacks.insert(slot, (stack, turns))),
                None => drop(container.stacks.remove(&slot)),
            },
            (Body::Container(container), E::Resized { slots }) => container.slots = slots,
            (Body::Ground(ground), E::GroundChanged { at, stack: Some(stack) }) => {
                (ground.at, ground.stack) = (at, stack);
            }
            (Body::Job(job), E::JobChanged { state, reason, .. }) => {
                (job.state, job.reason) = (state, reason);
            }
            (Body::Job(job), E::JobShortened { count }) => job.count = count,
            (Body::Job(job), E::JobProgressed { done }) => job.done = done,
            (Body::Pickup(pickup), E::PickupTaken { back_at, .. }) => {
                (pickup.gone, pickup.back_at) = (true, back_at);
            }
            (Body::Pickup(pickup), E::PickupRespawned) => {
                (pickup.gone, pickup.back_at) = (false, None)
            }
            (Body::Actor(actor), event) => actor.follow(event),
            (Body::Robot(robot), event) => robot.follow(event),
            _ => {}
        }
    }
}

impl SeenActor {
    fn follow(&mut self, event: EventKind) {
        match event {
            EventKind::Moved { to } => self.at = to,
            EventKind::HealthChanged { health, max_health, .. } => {
                self.health = Some((health, max_health))
            }
            EventKind::ShieldChanged { shield, .. } => self.shield = shield,
            EventKind::WalletChanged { currency, balance: 0 } => {
                self.wallet.remove(&currency);
            }
            EventKind::WalletChanged { currency, balance } => {
                self.wallet.insert(currency, balance);
            }
            EventKind::CooldownChanged { key, until } => {
                self.cooldowns.retain(|(other, _)| *other != key);
                self.cooldowns.extend(until.map(|until| (key, until)));
                self.cooldowns.order();
            }
            _ => {}
        }
    }
}

impl SeenRobot {
    fn follow(&mut self, event: EventKind) {
        match event {
            EventKind::WalkStarted { walk } => self.walk = Some(walk),
            EventKind::Stopped { at } => (self.at, self.walk) = (at, None),
            EventKind::StatusChanged { status } => self.status = status,
            EventKind::SectionChanged { section, look, .. } => {
                (self.section, self.look) = (section, look)
            }
            EventKind::LightChanged { on } => self.light = on,
            EventKind::HatChanged { item } => self.hat = item,
            EventKind::HomeChanged { home, radius } => (self.home, self.radius) = (home, radius),
            EventKind::WetnessChanged { wetness } => self.wetness = wetness,
            _ => {}
        }
    }

    /// Moves it along its walk. Arriving is no event, so that is worked out here too.
    pub(super) fn walk_on(&mut self, now: Ticks, ticks_per_second: u32) {
        let Some(walk) = &self.walk else { return };
        self.at = walk.position(now, 0.0, ticks_per_second);
        self.walk.take_if(|walk| walk.arrival(ticks_per_second).is_some_and(|tick| tick <= now));
    }
}
