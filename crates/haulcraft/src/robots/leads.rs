//! From a ground stack or a container that has changed, to the parked robot that it has work for.
//!
//! The areas searched here are as wide as `IdleIndex::reach`, which depends on the index's past.
//! So they only ever bound a search, and decide nothing.

use super::Robots;
use super::search::{End, Work};
use crate::base::{ContainerId, GroundId, ObjectId, RobotId, Stack};
use crate::content::def::Role;
use crate::inventory::{Lying, Store};
use crate::world::Area;

/// With this many leads and as many robots walking home around one, the robots search instead.
const CROWD: usize = 64;

impl Robots {
    pub(super) fn robot_for(&self, store: &Store, lead: ObjectId) -> Option<(RobotId, Work)> {
        match lead.typed() {
            Some(ground) => self.robot_for_stack(store, ground),
            None => self.robot_for_wants(store, lead.typed()?),
        }
    }

    /// The nearest parked robot that can clear the stack.
    fn robot_for_stack(&self, store: &Store, id: GroundId) -> Option<(RobotId, Work)> {
        let ground = store.ground.get(id).filter(|_| store.lying_of(id).is_haulable())?;
        let (locate, mut storable) = (|robot: RobotId| self.all[robot].at(store), None);
        self.idle.nearest(ground.at, ground.at, locate, |robot| {
            let search = (storable != Some(false)).then(|| self.search(store, robot))?;
            let work = search.clearing(id, |stack| search.destination(stack));
            if work.is_none() && storable.is_none() {
                let scout = self.scout(store, self.idle.reach(ground.at));
                storable = Some(scout.destination(&ground.stack).is_some());
            }
            Some((robot, work?))
        })
    }

    /// A parked robot that can fill a want to or from the container, with its best such work.
    ///
    /// The other end is found first, so that robots are asked only if they cover both.
    fn robot_for_wants(&self, store: &Store, id: ContainerId) -> Option<(RobotId, Work)> {
        let container = store.containers.get(id).filter(|_| !self.waiting.is_empty())?;
        let own = End { depot: container.depot(id)?, at: container.at };
        let area = self.idle.covers(own.at).then(|| self.idle.reach(own.at))?;
        let (scout, locate) = (self.scout(store, area), |robot: RobotId| self.all[robot].at(store));
        let carrier = |from: End, to: End| {
            let can = |robot| self.search(store, robot).can_supply(from, to).then_some(robot);
            scout.can_supply(from, to).then(|| self.idle.nearest(from.at, to.at, locate, can))?
        };
        let fetching = |role: Role| {
            store.depots.best(
                area,
                own.at,
                |_| 0,
                |entry| {
                    let from = End { depot: entry.value, at: entry.position(own.at.space) };
                    (from.depot.role == role).then(|| carrier(from, own))?
                },
            )
        };
        let bringing = || {
            store.requesters.nearest(area, own.at, |entry| {
                carrier(own, End { depot: entry.value, at: entry.position(own.at.space) })
            })
        };
        let supplies =
            matches!(own.depot.role, Role::Provider | Role::Storage) && !container.slots.is_empty();
        let (_, robot) = (self.waiting.contains_key(&id))
            .then(|| fetching(Role::Provider).or_else(|| fetching(Role::Storage)))
            .flatten()
            .or_else(|| supplies.then(bringing)?)?;
        Some((robot, self.search(store, robot).want_work(None)?))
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
            // No index knows where these are, so each lead would have to ask them all.
            self.replan_all(store, walking);
        }
    }

    /// A container may have room for stacks that had none. They become leads, or the robots
    /// around it search: whichever are fewer.
    fn spread_room(&mut self, store: &mut Store, id: ContainerId) {
        let Some(container) = store.containers.get(id).filter(|_| !store.lying.is_empty()) else {
            return;
        };
        let at = container.at;
        let Some(depot) = container.depot(id).filter(|_| self.idle.covers(at)) else { return };
        let (reach, wants) = (self.idle.reach(at), self.waiting.contains_key(&id));
        let (scout, mut full) = (self.scout(store, reach), None::<&Stack>);
        let mut fits = |lying: &Lying| {
            let stocks = depot.role == Role::Storage
                || (depot.role == Role::Match && container.slots.total(lying.item) > 0);
            if !(lying.is_haulable() && (wants || stocks)) {
                return false;
            }
            let stack = &store.ground[lying.id].stack;
            if full.is_some_and(|full| stack.stacks_with(full)) {
                return false;
            }
            let fits = scout.room_in(id, stack, !stocks) > 0;
            full = if fits { full } else { Some(stack) };
            fits
        };
        if store.lying.best(reach, at, |_| 0, |entry| fits(&entry.value).then_some(())).is_none() {
            return;
        }
        let (mut robots, mut radius, mut stacks) = (Vec::new(), 0, Vec::new());
        self.idle.covering(at, 0, |robot, circle| {
            robots.push(robot);
            let offset = (circle.centre.squared(at) as f64).sqrt() as u32 + 1;
            radius = circle.radius.saturating_add(offset).max(radius);
        });
        store.lying.each(Area { centre: at, radius }, |entry| {
            if stacks.len() <= robots.len() && fits(&entry.value) {
                stacks.push((entry.born, entry.value.id.into()));
            }
        });
        if stacks.len() > robots.len() {
            self.replan_all(store, robots);
        } else {
            self.leads.extend(stacks);
        }
    }
}
