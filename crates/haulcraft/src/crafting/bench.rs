//! Benches: their settings, their own containers and their fire.

use super::site::{Miss, in_reach, look_up};
use super::watch::{Signal, Signals, Waiter};
use super::{Carry, Crafting, Order};
use crate::base::{
    ActorId, BenchId, Cause, ContainerId, Fixed, JobId, Name, ObjectKind, Position, Ref, Result,
    Rng, RobotId, SortedMap, SortedSet, Stack, Team, Ticks,
};
use crate::content::Checker;
use crate::content::def::{Bench, BenchContainer, Container, Role};
use crate::inventory::{Direction, Store};
use crate::logistics::Crew;
use crate::world::events::Reason;
use crate::world::{Change, EventKind, Topic};

#[derive(Clone, Debug, Default)]
pub(crate) struct BenchState {
    pub born: u64,
    pub kind: Option<Name>,
    /// Whether the content has lost its kind.
    pub inert: bool,
    pub at: Position,
    pub team: Team,
    pub station: Option<Name>,
    /// Names are looked up at each use, so a chest that is built again is found again.
    pub input: Option<Ref<ContainerId>>,
    pub output: Option<Ref<ContainerId>>,
    pub fuel: Option<Ref<ContainerId>>,
    pub cap: u32,
    pub speed: Fixed,
    pub rng: Rng,
    /// The ticks that the lit fuel had left at `since`.
    pub burn: Ticks,
    pub since: Ticks,
    /// By recipe.
    pub carry: SortedMap<Name, Carry>,
    /// Oldest first.
    pub orders: Vec<Order>,
    /// Whether it has ever had an order with `supply` on.
    pub is_served: bool,
    /// Whether it works only while a robot stands at it.
    pub is_staffed: bool,
    /// As logistics last told it.
    pub crew: Crew,
    /// With their ages. The fire burns while there are any.
    pub running: SortedSet<(u64, JobId)>,
    /// Likewise its blocked jobs.
    pub blocked: SortedSet<(u64, JobId)>,
    /// Whether logistics has a post of it.
    pub is_posted: bool,
    /// The names that are its `input` and `output`, with the containers of its own that they meant
    /// when it was last posted. A name means the same for as long as such a container exists.
    pub own: [Option<(Name, ContainerId)>; 2],
}

impl BenchState {
    pub fn burn_at(&self, now: Ticks) -> Ticks {
        if self.running.is_empty() { self.burn } else { self.burn.saturating_sub(now - self.since) }
    }

    /// Notes whether a job was running, and whether it is now.
    pub(super) fn note_job(&mut self, job: (u64, JobId), [was, is]: [bool; 2], now: Ticks) {
        if was != is {
            (self.burn, self.since) = (self.burn_at(now), now);
            if is {
                self.running.insert(job)
            } else {
                self.running.remove(&job)
            };
        }
    }

    pub fn check_alive(&self, store: &Store, id: BenchId) -> Result<()> {
        if self.inert
            && let Some(kind) = &self.kind
        {
            let object = store.world.directory.label(id);
            return Err(Cause::Inert { object, kind: kind.clone() }.into());
        }
        Ok(())
    }

    /// Whether it has power, and fuel and a crew if it needs them. Its worker may be away.
    pub fn can_run(&self, store: &Store, id: BenchId) -> bool {
        self.is_ready_but_for_fuel(store, id)
            && (!self.running.is_empty() || self.has_fuel(store, id))
    }

    pub(super) fn is_ready_but_for_fuel(&self, store: &Store, id: BenchId) -> bool {
        self.check_alive(store, id).is_ok() && self.speed != Fixed::ZERO && self.has_crew()
    }

    /// Whether it needs no fuel, or has some burning or to light.
    pub(super) fn has_fuel(&self, store: &Store, id: BenchId) -> bool {
        let burns = |(_, stack): (u32, Stack)| {
            store.world.content[stack.item].fuel.is_some() && stack.robot().is_none()
        };
        let has_fuel = |link| {
            self.burn_at(store.world.now) > 0
                || self
                    .linked(store, id, link)
                    .is_some_and(|firebox| store.containers[firebox].slots.iter().any(burns))
        };
        self.fuel.as_ref().is_none_or(has_fuel)
    }

    /// Adds the signals by which it may come to have fuel, or to have none.
    pub(super) fn wait_for_fuel(&self, store: &Store, id: BenchId, signals: &mut Signals) {
        let Some(link) = &self.fuel else { return };
        let found = self.linked(store, id, link);
        signals.meaning(store, link, found);
        if let Some(firebox) = found {
            signals.add(Signal::Gained(firebox));
            signals.add(Signal::Lost(firebox));
        }
    }

    /// The container behind one of its links, or why there is none.
    #[inline]
    pub fn find(&self, store: &Store, id: BenchId, link: &Ref<ContainerId>) -> Result<ContainerId> {
        self.follow(store, id, link, Miss::Explained)
    }

    /// Like `find`, for a caller that needs no reason. A broken link then costs little.
    #[inline]
    pub fn linked(
        &self,
        store: &Store,
        id: BenchId,
        link: &Ref<ContainerId>,
    ) -> Option<ContainerId> {
        self.follow(store, id, link, Miss::Unread).ok()
    }

    fn follow(
        &self,
        store: &Store,
        id: BenchId,
        link: &Ref<ContainerId>,
        miss: Miss,
    ) -> Result<ContainerId> {
        if let Ref::Name(name) = link {
            for (known, own) in self.own.iter().flatten() {
                if known.is_clone_of(name) && store.containers.contains(*own) {
                    debug_assert_eq!(store.world.directory.part(id, name), Some(*own));
                    return in_reach(store, *own, self.at);
                }
            }
        }
        look_up(store, link, (id.into(), self.team, self.at), miss)
    }

    /// Spares `find` the look-up of the links that name the bench's own containers.
    pub(super) fn note_own(&mut self, store: &Store, id: BenchId) {
        let own = |link: &Option<Ref<ContainerId>>| match link {
            Some(Ref::Name(name)) => {
                Some((name.clone(), store.world.directory.folded_part(id.into(), name)?))
            }
            _ => None,
        };
        self.own = [own(&self.input), own(&self.output)];
    }

    /// Takes the fields that `def` gives, and creates or configures the containers that it brings.
    fn apply(&mut self, store: &mut Store, id: BenchId, def: &Bench) -> Result<()> {
        store.world.describe(id, &def.name, def.user)?;
        self.at = store.world.position(def.at, &def.space, self.at)?;
        self.team = store.world.team(&def.team, self.team);
        self.kind = def.kind.clone().or(self.kind.take());
        self.inert &= def.kind.is_none();
        self.station = def.station.clone().or(self.station.take()).filter(|tag| !tag.is_empty());
        self.cap = def.cap.unwrap_or(self.cap);
        self.is_staffed = def.staffed.unwrap_or(self.is_staffed);
        if !self.is_staffed {
            self.crew = Crew::Nobody;
        }
        self.speed = def.speed.and_then(Fixed::from_f64).unwrap_or(self.speed);
        store.place_parts(id.into(), self.at, self.team);

        let table = def.containers.iter().flat_map(|table| &table.0);
        let mut parts: Vec<_> = table.map(|(name, part)| (name.clone(), part)).collect();
        let links = [&mut self.input, &mut self.output, &mut self.fuel];
        for ((key, given), link) in def.links().into_iter().zip(links) {
            match given {
                Some(BenchContainer::Existing(Ref::Name(blank))) if blank.is_empty() => {
                    *link = None
                }
                Some(BenchContainer::Existing(reference)) => *link = Some(reference.clone()),
                Some(BenchContainer::Own(part)) => {
                    parts.push((key.into(), part));
                    *link = Some(key.into());
                }
                None if link.is_none() && parts.iter().any(|(name, _)| *name == key) => {
                    *link = Some(key.into());
                }
                None => {}
            }
        }
        parts.iter().try_for_each(|(name, part)| self.bring(store, id, name, part))?;
        for ((key, given), link) in
            def.links().into_iter().zip([&self.input, &self.output, &self.fuel])
        {
            if let Some(link) =
                link.as_ref().filter(|link| given.is_some() && !comes_later(store, link))
            {
                self.find(store, id, link)
                    .map_err(|error| error.context(format_args!("a bench's `{key}`")))?;
            }
        }
        Ok(())
    }

    fn bring(&self, store: &mut Store, id: BenchId, name: &Name, def: &Container) -> Result<()> {
        let mut def = def.clone();
        let directory = &store.world.directory;
        if directory.part(id, name).is_none()
            && store.world.content.container_def(&def).role.is_none()
        {
            let full = format!("{}.{name}", directory.label(id));
            let is_output =
                matches!(&self.output, Some(Ref::Name(to)) if to == name || *to == full.as_str());
            def.role = Some(if is_output { Role::Provider } else { Role::Private });
        }
        store.set_part(id.into(), name, &def, self.at, self.team).map(drop)
    }
}

/// Whether a link is to a container of an object that does not exist yet, as when two benches
/// feed each other.
fn comes_later(store: &Store, link: &Ref<ContainerId>) -> bool {
    let Ref::Name(name) = link else { return false };
    let directory = &store.world.directory;
    name.split_once('.').is_some_and(|(owner, _)| {
        directory.get::<BenchId>(owner).is_none()
            && directory.get::<ActorId>(owner).is_none()
            && directory.get::<RobotId>(owner).is_none()
    })
}

impl Crafting {
    pub fn create_bench(&mut self, store: &mut Store, def: &Bench) -> Result<BenchId> {
        let def = Checker::strict(&store.world.content, |cx| def.resolve(cx))?;
        let (id, born) = (self.benches.next_handle(), store.world.birth());
        let rng = store.world.stream_for(ObjectKind::Bench, &def.name, born);
        let mut bench =
            BenchState { born, rng, cap: 1, speed: Fixed::ONE, ..BenchState::default() };
        store.world.created(id);
        bench.apply(store, id, &def)?;
        store.world.changes.push(Change::Bench);
        self.queue.set_cap(id, bench.cap);
        if bench.is_staffed {
            self.watch.wake(Waiter::Post(born, id));
        }
        Ok(self.benches.insert(bench))
    }

    /// Changes the fields that `def` gives. Running jobs keep the work that they have done.
    pub fn configure_bench(&mut self, store: &mut Store, id: BenchId, def: &Bench) -> Result<()> {
        let mut bench = self.benches.find(id)?.clone();
        let def = Checker::strict(&store.world.content, |cx| def.resolve(cx))?;
        store.world.configured(id);
        bench.apply(store, id, &def)?;
        store.world.changes.push(Change::Bench);
        self.queue.set_cap(id, bench.cap);
        self.watch.touch_owner(store, id.into());
        let running = bench.running.clone();
        if bench.is_staffed || self.benches[id].is_staffed {
            self.review_post(id);
        }
        self.benches[id] = bench;
        if !self.census.is_empty() {
            for job in self.jobs_of(id.into()) {
                self.recount(store, job);
            }
            self.count_for(store, id);
        }
        for (_, job) in running {
            self.drive(store, job);
        }
        Ok(())
    }

    /// Cancels its jobs. Their escrow, and what its containers held, falls to the ground.
    pub fn destroy_bench(&mut self, store: &mut Store, id: BenchId) -> Result<()> {
        let mut bench = self.benches.find(id)?.clone();
        let orders = std::mem::take(&mut bench.orders);
        self.abandon(store, id.into(), bench.at);
        for order in orders.iter() {
            self.watch.forget(order.waiter(id));
        }
        self.queue.remove_bench(id);
        self.watch.wake(Waiter::Post(bench.born, id));
        self.benches.remove(id);
        self.count_for(store, id);
        store.destroy_parts(id.into());
        store.world.destroyed(id, bench.at);
        Ok(())
    }

    /// If the bench needs fuel and none burns, lights the first in its fuel container.
    pub(super) fn keep_burning(&mut self, store: &mut Store, id: BenchId) -> Result<()> {
        let (now, bench) = (store.world.now, &mut self.benches[id]);
        let Some(link) = &bench.fuel else { return Ok(()) };
        if bench.burn_at(now) > 0 {
            return Ok(());
        }
        let firebox = bench.find(store, id, link)?;
        let content = &store.world.content;
        let burnable = store.containers[firebox].slots.iter().find_map(|(slot, stack)| {
            let item = &content[stack.item];
            if stack.robot().is_some() { None } else { Some((slot, item.fuel?, item.remainder)) }
        });
        let no_fuel = || Cause::NoFuel { bench: store.world.directory.label(id) };
        let (slot, ticks, remainder) = burnable.ok_or_else(no_fuel)?;
        if let Some(stack) = store.take_slot(firebox, slot, 1) {
            let item = stack.item;
            store.world.emit(Topic::Crafting, id, || EventKind::FuelLit { item, ticks });
            store.discard(stack, Reason::Consumed, bench.at);
        }
        if let Some(item) = remainder {
            let mut left = Stack::plain(item, 1);
            store.freshen(&mut left);
            store.book(item, Direction::In, Reason::Crafted, 1);
            store.put_or_lay(firebox, left, bench.at.into());
        }
        (bench.burn, bench.since) = (ticks, now);
        Ok(())
    }
}
