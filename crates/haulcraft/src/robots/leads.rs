//! From a ground stack, a container or a bench that has changed, to the parked robot that it has
//! work for.
//!
//! The areas searched here are as wide as `IdleIndex::reach`, which depends on the index's past.
//! So they only ever bound a search, and decide nothing.

use super::Robots;
use super::search::{Choice, Search, Work};
use crate::base::{ContainerId, GroundId, ObjectId, Position, RobotId, Stack};
use crate::content::Selection;
use crate::content::def::Role;
use crate::inventory::{Lying, Store};
use crate::logistics::{Chore, End, Want};
use crate::world::{Area, Entry};

/// With this many leads and as many robots walking home around one, the robots search instead.
const CROWD: usize = 64;

impl Robots {
    pub(super) fn robot_for(&self, store: &Store, lead: ObjectId) -> Option<(RobotId, Choice)> {
        if let Some(bench) = lead.typed() {
            let (robot, urgency) = self.robot_for_bench(store, bench)?;
            return Some((robot, Choice::Shift(urgency, bench)));
        }
        let (robot, work) = match lead.typed() {
            Some(ground) => self.robot_for_stack(store, ground)?,
            None => self.robot_for_wants(store, lead.typed()?)?,
        };
        Some((robot, Choice::Haul(work)))
    }

    /// Of the parked robots that cover both places and that `accept` makes something of, the
    /// nearest to `from`.
    #[inline]
    pub(super) fn nearest_parked<R>(
        &self,
        store: &Store,
        from: Position,
        to: Position,
        accept: impl FnMut(RobotId) -> Option<R>,
    ) -> Option<R> {
        self.idle.nearest(store.world.now, from, to, |robot| self.all[robot].at(store), accept)
    }

    /// The nearest parked robot that can clear the stack.
    ///
    /// One that passes the stack over for a better one is given with its best work instead. That keeps
    /// the lead in the round, so that it is tried again if another robot claims the better one.
    fn robot_for_stack(&self, store: &Store, id: GroundId) -> Option<(RobotId, Work)> {
        let ground = store.ground.get(id)?;
        if !store.lying_of(id).is_haulable() {
            return None;
        }
        let mut storable = None;
        self.nearest_parked(store, ground.at, ground.at, |robot| {
            let search = (storable != Some(false)).then(|| self.search(store, robot))?;
            let work = search.clearing(id, |stack| search.destination(stack));
            let work = work.or_else(|| search.rather_than(id));
            if work.is_none() && storable.is_none() {
                let scout = self.scout(store, self.idle.reach(ground.at));
                storable = Some(scout.destination(&ground.stack).is_some());
            }
            Some((robot, work?))
        })
    }

    /// A parked robot that can fill a want, do a chore or move goods to or from the container, with its best
    /// such work. The other end is found first, so that robots are asked only if they cover both.
    fn robot_for_wants(&self, store: &Store, id: ContainerId) -> Option<(RobotId, Work)> {
        if self.logistics.is_quiet() {
            return None;
        }
        let own = End::of(store, id)?;
        let area = self.idle.covers(own.at).then(|| self.idle.reach(own.at))?;
        let scout = self.scout(store, area);
        let robot = (self.robot_to_fill(&scout, own))
            .or_else(|| own.is_source().then(|| self.robot_to_draw(&scout, own))?)
            .or_else(|| self.robot_for_chores(&scout, own))
            .or_else(|| self.robot_to_empty(&scout, own))
            .or_else(|| self.robot_to_stock(&scout, own))?;
        let search = self.search(store, robot);
        // As in `robot_for_stack`: it may pass a chore over for plain fuel that lies on the ground.
        Some((robot, search.want_work(None).or_else(|| search.floor_work())?))
    }

    /// The parked robot nearest to `from` that can bring something from there for a want.
    fn carrier(
        &self,
        scout: &Search<'_>,
        from: End,
        want: &Want,
        selection: &Selection,
    ) -> Option<RobotId> {
        let (store, to) = (scout.store, End::of(scout.store, want.container)?);
        let can = |robot| {
            self.search(store, robot).can_supply(from, to, want, selection).then_some(robot)
        };
        scout
            .can_supply(from, to, want, selection)
            .then(|| self.nearest_parked(store, from.at, to.at, can))?
    }

    /// One for the container's own wants, from the nearest provider, else the nearest storage.
    fn robot_to_fill(&self, scout: &Search<'_>, own: End) -> Option<RobotId> {
        let wants = self.logistics.live_wants_at(own.depot.id);
        [Role::Provider, Role::Storage].into_iter().find_map(|role| {
            let found = wants.iter().copied().filter_map(|(sort, want)| {
                let selection = self.logistics.selection(sort);
                let carrier = |from: End| {
                    (from.depot.role == role).then(|| self.carrier(scout, from, want, selection))?
                };
                scout.nearest_source(selection, u64::MAX, carrier)
            });
            found
                .min_by_key(|(distance, robot)| (*distance, self.all[*robot].born))
                .map(|(_, robot)| robot)
        })
    }

    /// One for the nearest want that the container can supply.
    fn robot_to_draw(&self, scout: &Search<'_>, own: End) -> Option<RobotId> {
        let items = self.logistics.items_in(own.depot.id).iter();
        let found =
            items.flat_map(|item| self.logistics.wants_of(*item)).filter_map(|(sort, wants)| {
                let selection = self.logistics.selection(sort);
                scout.spare(own.depot.id, selection, Some)?;
                let carrier =
                    |entry: &Entry<Want>| self.carrier(scout, own, &entry.value, selection);
                let each = wants
                    .iter()
                    .filter_map(|(_, wants)| wants.nearest(scout.area, own.at, carrier));
                let (rank, robot) = each.min_by_key(|(rank, _)| *rank)?;
                Some(((rank, self.all[robot].born), robot))
            });
        found.min_by_key(|(rank, _)| *rank).map(|(_, robot)| robot)
    }

    /// A parked robot that can do a chore of this container, or a chore elsewhere that needs this
    /// container's items or room.
    fn robot_for_chores(&self, scout: &Search<'_>, own: End) -> Option<RobotId> {
        let (store, id) = (scout.store, own.depot.id);
        let stocks = matches!(own.depot.role, Role::Match | Role::Storage);
        let concerns = |chore: &Chore| match chore {
            Chore::Borrow(lender, _) => *lender == id,
            Chore::Store(load) => {
                scout.room_in(id, load, true) > 0 || (stocks && scout.room_in(id, load, false) > 0)
            }
            Chore::Kindle(_) => self.logistics.is_served(id),
            Chore::Clear(_) | Chore::Called(..) => false,
        };
        let found = self.logistics.chore_places().nearest(scout.area, own.at, |entry| {
            let place = End { depot: entry.value.0, at: entry.position(own.at.space) };
            let chores = self.logistics.chores_at(place.depot.id).iter();
            chores.filter(|chore| place.depot.id == id || concerns(chore)).find_map(|chore| {
                scout.chore(place, chore)?;
                let can = |robot| {
                    self.search(store, robot).taking_any().chore(place, chore).map(|_| robot)
                };
                self.nearest_parked(store, place.at, own.at, can)
            })
        });
        found.map(|(_, robot)| robot)
    }

    /// Turns a lead into further leads or robots that search, where that is needed or cheaper.
    pub(super) fn spread(&mut self, store: &mut Store, lead: ObjectId) {
        if let Some(container) = lead.typed() {
            self.spread_room(store, container);
        } else if self.leads.len() >= CROWD
            && let Some(ground) = lead.typed().and_then(|id| store.ground.get(id))
            && let walking = self.idle.astray_covering(ground.at)
            && walking.len() >= CROWD
        {
            // Robots that are walking home are indexed by home, not by position, so each lead would
            // have to ask them all. Let them search instead.
            self.replan_all(store, walking);
        }
    }

    /// A container may have room for stacks that had none. They become leads, or the robots
    /// around it search: whichever are fewer.
    fn spread_room(&mut self, store: &mut Store, id: ContainerId) {
        if store.lying.is_empty() {
            return;
        }
        let (Some(container), Some(depot)) = (store.containers.get(id), store.depot(id)) else {
            return;
        };
        let at = container.at;
        if !self.idle.covers(at) {
            return;
        }
        let (reach, wants) = (self.idle.reach(at), self.logistics.wants_at(id).next().is_some());
        let (scout, mut full) = (self.scout(store, reach), None::<&Stack>);
        let mut fits = |lying: &Lying| {
            let stocks = depot.role == Role::Storage
                || (depot.role == Role::Match && container.slots.total(lying.item) > 0);
            if !((wants || stocks) && store.lying_of(lying.id).is_haulable()) {
                return false;
            }
            let stack = &store.ground[lying.id].stack;
            if full.is_some_and(|full| stack.stacks_with(full)) {
                return false;
            }
            let fits = (stocks && scout.room_in(id, stack, false) > 0)
                || (wants && scout.room_in(id, stack, true) > 0);
            full = if fits { full } else { Some(stack) };
            fits
        };
        // Without a slot for whatever comes, only the piles of a few items need be looked at.
        let mut piles = vec![&store.lying];
        if depot.role != Role::Storage || !self.logistics.has_unclaimed_slot(store, id) {
            let wants = self.logistics.wants_at(id).map(|(sort, _)| self.logistics.selection(sort));
            let mut items: Vec<_> = wants.flat_map(Selection::items).copied().collect();
            if matches!(depot.role, Role::Match | Role::Storage) {
                items.extend(self.logistics.items_in(id));
                items.extend(self.logistics.incoming(id).iter().map(Stack::item));
            }
            items.sort_unstable();
            items.dedup();
            piles = items.into_iter().filter_map(|item| store.piles.of(item)).collect();
        }
        if !piles.iter().any(|pile| pile.any(reach, |entry| fits(&entry.value))) {
            return;
        }
        let (mut robots, mut radius, mut stacks) = (Vec::new(), 0, Vec::new());
        self.idle.covering(at, 0, |robot, circle| {
            robots.push(robot);
            let offset = (circle.centre.squared(at) as f64).sqrt() as u32 + 1;
            radius = circle.radius.saturating_add(offset).max(radius);
        });
        let are_many = piles.iter().any(|pile| {
            pile.any(Area { centre: at, radius }, |entry| {
                if fits(&entry.value) {
                    stacks.push((entry.born, entry.value.id.into()));
                }
                stacks.len() > robots.len()
            })
        });
        if are_many {
            self.replan_all(store, robots);
        } else {
            self.leads.extend(stacks);
        }
    }
}

impl Search<'_> {
    /// The robot's best work, if only a better supply keeps it from bringing a ground stack to a want.
    fn rather_than(self, id: GroundId) -> Option<Work> {
        let stack = &self.store.ground[id].stack;
        if self.store.is_plain(stack) && !self.store.goes_by_age(stack) {
            return None;
        }
        let any = self.clone().taking_any();
        any.clearing(id, |stack| any.destination(stack))?;
        self.work()
    }
}
