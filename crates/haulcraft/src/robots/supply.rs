//! The search for work between containers: wants to fill, and chores.

use std::cmp::Reverse;

use super::Duty;
use super::search::{Class, Destination, Search, Urgency, Work};
use crate::base::{ContainerId, Stack, Team, Ticks};
use crate::content::Selection;
use crate::content::def::Role;
use crate::logistics::{Chore, End, Want};

/// Where a want is filled from, best first, and whether with a plain stack.
const TIERS: [(Role, bool); 4] = [
    (Role::Provider, true),
    (Role::Storage, true),
    (Role::Provider, false),
    (Role::Storage, false),
];

impl Search<'_> {
    /// The urgency of work for a container that has waited from `since`, were the items at hand.
    #[inline]
    pub fn urgency(&self, since: Ticks, priority: i32, delivery: u64, born: u64) -> Urgency {
        // Where supply is scarce nothing is possible for long, and the wants take turns.
        let long = self.has_waited_long(since);
        let (class, since) = match self.overdue(since) {
            Some(since) => (Class::Overdue, since),
            None => (Class::Want, if long { since } else { Ticks::MAX }),
        };
        Urgency { class, priority: Reverse(priority), since, distance: 0, delivery, born, line: 0 }
    }

    #[inline]
    pub fn has_waited_long(&self, since: Ticks) -> bool {
        self.robot.is_some_and(|(_, robot)| since + robot.spec.patience <= self.store.world.now)
    }

    /// Fetching for one want, however urgent that is.
    pub fn fill(&self, want: &Want, selection: &Selection) -> Option<Work> {
        let (_, nearest) = self.nearest_supply(selection, u64::MAX)?;
        self.supplying(want, selection, self.urgency(want.since, want.priority, 0, 0), nearest)
    }

    /// The first that `take` makes of the stacks in a container that could be fetched for a want,
    /// each with how many the container can spare.
    #[inline]
    pub fn spare<R>(
        &self,
        from: ContainerId,
        want: &Selection,
        mut take: impl FnMut(Stack) -> Option<R>,
    ) -> Option<R> {
        let mut offer = |stack: Stack| {
            let count = u64::try_from(self.logistics.surplus(self.store, from, &stack)).ok()?;
            if count > 0 && self.store.may_haul(&stack) {
                take(Stack { count, ..stack })
            } else {
                None
            }
        };
        let slots = &self.store.containers[from].slots;
        match want.only_item() {
            Some(item) if slots.all_plain() => offer(Stack::plain(item, 0)),
            _ => slots.kinds(&self.store.world.content, want).find_map(offer),
        }
    }

    /// The nearest provider or storage that holds any of a selection and that `accept` makes
    /// something of, and the squared distance to it, which is no more than `within`.
    #[inline]
    pub fn nearest_source<R>(
        &self,
        selection: &Selection,
        within: u64,
        mut accept: impl FnMut(End) -> Option<R>,
    ) -> Option<(u64, R)> {
        let (mut bound, mut best) = ((0, within, u64::MAX), None);
        for item in selection.items() {
            let Some(sources) = self.logistics.sources(*item) else { continue };
            let found = sources.nearest_under(bound, self.area, self.at, |entry| {
                accept(End { depot: entry.value.0, at: entry.position(self.at.space) })
            });
            if let Some((rank, made)) = found {
                (bound, best) = (rank, Some((rank.1, made)));
            }
        }
        best
    }

    pub fn nearest_supply(&self, want: &Selection, within: u64) -> Option<(u64, End)> {
        self.nearest_source(want, within, |end| self.spare(end.depot.id, want, |_| Some(end)))
    }

    /// What could be brought from a container for a want, and the room for it there. With `plain`
    /// given, only a stack that is plain or is not.
    #[inline]
    fn load_for(
        &self,
        from: ContainerId,
        want: &Want,
        selection: &Selection,
        plain: Option<bool>,
    ) -> Option<(Stack, u64)> {
        self.spare(from, selection, |stack| {
            if plain.is_some_and(|plain| plain != self.store.is_plain(&stack)) {
                return None;
            }
            let load = self.share_of(want, stack)?;
            let room = load.count;
            Some((load, room))
        })
    }

    /// As much of a stack as the robot may bring for a want, if that is any.
    #[inline]
    pub fn share_of(&self, want: &Want, stack: Stack) -> Option<Stack> {
        let most = self.logistics.wanted_by(self.store, want.asker, &stack);
        let most = most.min(stack.count).min(self.capacity(&stack));
        if most == 0 {
            return None;
        }
        let count = self.logistics.intake(self.store, want.container, &stack, most);
        (count > 0).then_some(Stack { count, ..stack })
    }

    /// Whether a provider or storage has anything for a want. The robot's circle is not looked at.
    pub fn can_supply(&self, from: End, to: End, want: &Want, selection: &Selection) -> bool {
        from.depot.id != want.container
            && self.load_for(from.depot.id, want, selection, None).is_some()
            && [from, to]
                .iter()
                .all(|end| self.sees(end.depot.team) && self.gets_to(end.depot.id, end.at))
    }

    #[inline]
    fn fetch(
        &self,
        from: End,
        want: &Want,
        selection: &Selection,
        (role, plain): (Role, bool),
    ) -> Option<(End, Stack, u64)> {
        let End { depot, at } = from;
        let suits = depot.role == role && depot.id != want.container && self.sees(depot.team);
        let (load, room) =
            suits.then(|| self.load_for(depot.id, want, selection, Some(plain)))??;
        self.gets_to(depot.id, at).then_some((from, load, room))
    }

    /// Fetching for a want from the nearest provider that can spare some, else the nearest storage.
    /// No supply is nearer than `nearest`.
    pub fn supplying(
        &self,
        want: &Want,
        selection: &Selection,
        urgency: Urgency,
        nearest: End,
    ) -> Option<Work> {
        let (from, load, room) = TIERS.into_iter().find_map(|tier| {
            let fetch = |from| self.fetch(from, want, selection, tier);
            fetch(nearest).or_else(|| Some(self.nearest_source(selection, u64::MAX, fetch)?.1))
        })?;
        let to = Destination { id: want.container, room, wanted: Some(want.priority) };
        let urgency = Urgency { distance: self.at.squared(from.at), ..urgency };
        Some(Work { urgency, from: from.depot.id.into(), load, to, duty: Duty::Haul })
    }

    /// Whether the robot could bring a plain stack for a want, from a container or the ground.
    pub fn has_plain_for(&self, want: &Want, selection: &Selection) -> bool {
        let is_stocked = |tier| {
            self.nearest_source(selection, u64::MAX, |from| self.fetch(from, want, selection, tier))
                .is_some()
        };
        let lies = |item| {
            let found = self.store.piles.of(item)?.best(
                self.area,
                self.at,
                |_| 0,
                |entry| {
                    let stack = &self.store.ground[entry.value.id].stack;
                    let suits = self.store.is_plain(stack)
                        && self.store.may_haul(stack)
                        && selection.matches(&self.store.world.content, stack);
                    let to = |stack: &Stack| self.room_for_want(want, stack);
                    suits.then(|| self.clearing(entry.value.id, to))?
                },
            );
            found.map(drop)
        };
        TIERS[..2].iter().copied().any(is_stocked)
            || selection
                .items()
                .iter()
                .any(|item| self.store.piles.has_unmarked(*item) && lies(*item).is_some())
    }

    pub fn chore_work(&self, rival: Option<Work>) -> Option<Work> {
        let mut best = rival;
        self.logistics.chore_places().each(self.area, |entry| {
            let place = End { depot: entry.value.0, at: entry.position(self.at.space) };
            for (line, chore) in self.logistics.chores_at(place.depot.id).iter().enumerate() {
                if let Some(mut work) = self.chore(place, chore) {
                    work.urgency.line = line as u64;
                    best = best.take().filter(|best| best.urgency < work.urgency).or(Some(work));
                }
            }
        });
        best
    }

    /// The nearest fuel that an input would lend to a firebox which has no other coming.
    fn kindling(&self, firebox: ContainerId, team: Team) -> Option<(End, Stack)> {
        let (store, logistics) = (self.store, self.logistics);
        if !logistics.incoming(firebox).is_empty() {
            return None;
        }
        let mut wants =
            logistics.wants_at(firebox).map(|(sort, want)| (logistics.selection(sort), want));
        wants.find_map(|(selection, want)| {
            if self.is_picky && self.has_plain_for(want, selection) {
                return None;
            }
            let found = selection.items().iter().find_map(|item| {
                logistics.lenders(*item)?.nearest(self.area, self.at, |entry| {
                    let End { depot, at } =
                        End { depot: entry.value.0, at: entry.position(self.at.space) };
                    let mut kinds =
                        store.containers[depot.id].slots.kinds(&store.world.content, selection);
                    let fuel = kinds.find(|kind| {
                        store.may_haul(kind)
                            && logistics.lends_fuel(store, depot.id, (firebox, team), kind)
                            && self.room_in(firebox, kind, true) > 0
                    })?;
                    (self.sees(depot.team) && self.gets_to(depot.id, at))
                        .then_some((End { depot, at }, fuel))
                })
            });
            found.map(|(_, found)| found)
        })
    }

    /// The work of one of a container's chores, if the robot can do it.
    pub fn chore(&self, place: End, chore: &Chore) -> Option<Work> {
        let (store, id) = (self.store, place.depot.id);
        let serves = |end: End| {
            self.area.contains(end.at)
                && self.sees(end.depot.team)
                && self.gets_to(end.depot.id, end.at)
        };
        if !serves(place) {
            return None;
        }
        let container = &store.containers[id];
        let fuel;
        let (from, load, to, duty) = match chore {
            Chore::Called(since, haul) => return self.called(place, *since, haul),
            Chore::Kindle(team) => {
                fuel = self.kindling(id, *team)?;
                let to = Destination { id, room: 1, wanted: Some(container.spec.priority) };
                (fuel.0, &fuel.1, to, Duty::Kindle)
            }
            Chore::Borrow(lender, load) => {
                let from = End::of(store, *lender).filter(|end| serves(*end))?;
                let held = self.logistics.unclaimed(store, *lender, load).try_into().unwrap_or(0);
                let most = load.count.min(held).min(self.logistics.turn_lacks(store, id, load));
                let room = self.logistics.intake(store, id, load, most);
                let to = Destination { id, room, wanted: Some(container.spec.priority) };
                (from, load, to, Duty::Borrow)
            }
            Chore::Clear(load) | Chore::Store(load) => {
                // A load that is bound for the robot's own cargo ends up on the ground.
                let own = self.robot.map_or(id, |(_, robot)| robot.cargo);
                let ground = Destination { id: own, room: u64::MAX, wanted: None };
                let ground = matches!(chore, Chore::Clear(_)).then_some(ground);
                (place, load, self.destination_but(load, Some(id)).or(ground)?, Duty::Clear)
            }
        };
        let load = load.with_count(load.count.min(to.room).min(self.capacity(load)));
        let delivery = self.area.centre.squared(place.at);
        let urgency = self.urgency(0, container.spec.priority, delivery, container.born);
        let urgency = Urgency { distance: self.at.squared(from.at), ..urgency };
        (load.count > 0).then(|| Work { urgency, from: from.depot.id.into(), load, to, duty })
    }
}
