//! Turns committed changes into what robots must look at again.

use super::{Robots, Task};
use crate::base::{ContainerId, GroundId, ItemId, ObjectId, Order, Position, RobotId, Stack};
use crate::content::def::Role;
use crate::inventory::Store;
use crate::logistics::{End, Objection};
use crate::world::Change;

/// What the timer that has just fired did, and has already answered for: no news to anybody.
#[derive(Clone, Copy, Default)]
pub(super) struct OwnDoing {
    /// The robot that changed its own cargo, or took the stack that it had claimed.
    pub robot: Option<RobotId>,
    /// A delivery to a container that already held the item.
    pub delivery: Option<(ContainerId, ItemId)>,
}

impl Robots {
    /// The changes that a timer made have been noticed, and any further ones are news.
    #[inline]
    pub fn end_timer(&mut self) {
        self.own_doing = OwnDoing::default();
    }

    #[inline]
    pub fn notice(&mut self, store: &mut Store, change: Change) {
        if !self.logistics.is_active() {
            let wants =
                |id| store.containers.get(id).is_some_and(|found| !found.spec.wants.is_empty());
            if self.all.is_empty() && !matches!(change, Change::Container(id) if wants(id)) {
                return;
            }
            self.logistics.activate(store);
        }
        self.react(store, change);
    }

    /// Does for a load what `notice` does as the world grows.
    pub fn activate_if_needed(&mut self, store: &Store) {
        if !self.all.is_empty()
            || store.containers.iter().any(|(_, found)| !found.spec.wants.is_empty())
        {
            self.logistics.activate(store);
        }
    }

    /// Looks again at the containers whose turns, chores or orders have changed, or else at the
    /// staffed benches that have. Says whether there were any.
    #[inline(always)]
    pub fn take_news(&mut self, store: &mut Store) -> bool {
        if self.logistics.news.is_empty() {
            return self.take_calls(store);
        }
        self.review_news(store);
        true
    }

    fn review_news(&mut self, store: &mut Store) {
        let mut news = std::mem::take(&mut self.logistics.news);
        news.retain(|id| store.containers.contains(*id));
        news.order_by_key(|id| store.containers[*id].born);
        news.dedup();
        for id in news {
            self.review_each_claim(store, id);
            self.offer_container(store, id);
        }
    }

    fn react(&mut self, store: &mut Store, change: Change) {
        match change {
            Change::Gained(id, _) | Change::Lost(id, _) => {
                self.logistics.lift_vetoes(Some(Objection::Room(id)))
            }
            Change::Ground(_)
            | Change::Lifted(..)
            | Change::ClaimVoided(..)
            | Change::ActorMoved(_)
            | Change::Bench
            | Change::Job(_) => {}
            _ => self.logistics.lift_vetoes(None),
        }
        match change {
            Change::Gained(id, item) => self.contents_changed(store, id, item, true),
            Change::Lost(id, item) => self.contents_changed(store, id, item, false),
            Change::Container(id) => self.container_changed(store, id),
            Change::Ground(id) => self.ground_changed(store, id),
            Change::Lifted(_, item, at) => self.logistics.stir(item, at),
            Change::ClaimVoided(_, id) if self.own_doing.robot != Some(id) => {
                self.review_errand(store, id)
            }
            Change::Destroyed(object, at) => self.destroyed(store, object, at),
            Change::Seams => {
                // The last rule may have just gone, so this does not depend on there being any.
                self.logistics.review_everything(store);
                self.seams_changed(store)
            }
            Change::Var(None) => self.seams_changed(store),
            // Of the objects' vars, only a container's can change what a robot may do: through its rules.
            Change::Var(Some(owner)) if owner.typed::<ContainerId>().is_some() => {
                self.seams_changed(store)
            }
            Change::RobotDropped(id, at) if self.all.contains(id) => self.put_down(store, id, at),
            Change::RobotDiscarded(id) if self.all.contains(id) => self.scrap(store, id),
            Change::FellFromRobot(id, ground)
                if self.all.contains(id) && store.ground.contains(ground) =>
            {
                let at = self.position(store, id);
                store.edit_ground(ground, |ground| ground.at = at);
            }
            _ => {}
        }
    }

    fn contents_changed(&mut self, store: &mut Store, id: ContainerId, item: ItemId, gained: bool) {
        let Some(container) = store.containers.get(id) else { return };
        if let Some(robot) = container.owner.and_then(ObjectId::typed) {
            return self.own_container_changed(store, robot, id);
        }
        let Some(end) = End::of(store, id) else { return };
        let (role, is_served) = (end.depot.role, self.logistics.is_served(id));
        // Only a parked robot needs to be told of new work.
        let is_heard = !self.idle.is_empty();
        let wants = !container.spec.wants.is_empty()
            || (is_heard && !gained && self.logistics.may_open(id, item));
        let routine = gained && self.own_doing.delivery == Some((id, item));
        self.logistics.contents_changed(store, id, item);
        let news = match gained {
            _ if !is_heard => false,
            true => {
                (end.is_source() && self.logistics.is_wanted(item))
                    || (role == Role::Match && !routine)
                    || (end.is_source() && self.has_goods_to_move(id))
                    || (is_served && self.logistics.is_delicate(store, id))
            }
            false => wants || matches!(role, Role::Match | Role::Storage),
        };
        if !routine {
            self.review_claims(store, id);
        }
        if news {
            self.offer_container(store, id);
        }
    }

    fn container_changed(&mut self, store: &mut Store, id: ContainerId) {
        self.logistics.container_changed(store, id);
        self.void_claims(store, id);
        self.offer_container(store, id);
    }

    fn own_container_changed(&mut self, store: &mut Store, id: RobotId, container: ContainerId) {
        let Some(robot) = self.all.get_mut(id) else { return };
        match robot.task {
            _ if container == robot.hat => robot.announce_hat(store, id),
            _ if self.own_doing.robot == Some(id) => return,
            Task::Errand(_) => self.review_errand(store, id),
            Task::Parked | Task::Shift(_) if robot.is_loaded(store) => self.replan(store, id),
            _ => {}
        }
        self.all[id].announce(store, id);
    }

    fn ground_changed(&mut self, store: &mut Store, id: GroundId) {
        let Some(ground) = store.ground.get(id) else { return };
        self.logistics.stir(ground.stack.item, ground.at);
        match ground.claimed_by {
            Some(robot) => self.review_errand(store, robot),
            None => self.offer_ground(store, id),
        }
    }

    fn destroyed(&mut self, store: &mut Store, object: ObjectId, at: Position) {
        if let Some(id) = object.typed() {
            self.container_changed(store, id);
        } else if let Some(actor) = object.typed() {
            for id in Vec::from_iter(self.lifted_by(actor)) {
                self.put_down(store, id, at);
            }
        }
    }

    fn seams_changed(&mut self, store: &mut Store) {
        if store.rules.names().next().is_some() {
            self.logistics.review_everything(store);
        }
        self.replan_all(store, self.blocked.iter().copied().collect());
        if store.rules.names().chain(self.navigators.names()).next().is_some() {
            let parked = self.all.iter().filter(|(_, robot)| {
                robot.is_parked() || (robot.task == Task::Returning && robot.walk().is_none())
            });
            self.replan_all(store, parked.map(|(id, _)| id).collect());
        }
    }

    /// After the content has changed: an errand goes on if it is still one that the robot could
    /// have begun, and everything else is planned again.
    pub fn review_all(&mut self, store: &mut Store) {
        let mut containers: Vec<_> =
            store.containers.iter().map(|(id, container)| (container.born, id)).collect();
        containers.order();
        for (_, id) in containers {
            self.review_claims(store, id);
        }
        let goes_on = |id: RobotId, robot: &super::RobotState| {
            robot.errand().is_some_and(|errand| {
                let to = &store.containers[errand.to];
                let takes = store.depot(errand.to).is_some_and(|depot| {
                    errand.wanted || matches!(depot.role, Role::Match | Role::Storage)
                });
                let hauls = errand.loads.iter().all(|load| !store.world.content[load.item].no_haul);
                takes
                    && hauls
                    && robot.area().contains(to.at)
                    && !robot.spec.inert
                    && self.errand_holds(store, id)
            })
        };
        let (going, stopping): (Vec<_>, Vec<_>) =
            self.all.handles().partition(|id| goes_on(*id, &self.all[*id]));
        for id in going {
            self.refresh(store, id);
        }
        self.replan_all(store, stopping);
    }

    /// Oldest first, whatever order they come in.
    pub fn replan_all(&mut self, store: &mut Store, mut robots: Vec<RobotId>) {
        robots.order_by_key(|id| self.all[*id].born);
        for id in robots {
            self.replan(store, id);
        }
    }

    pub(super) fn offer_ground(&mut self, store: &Store, id: GroundId) {
        if !self.idle.is_empty() && store.ground.contains(id) && store.lying_of(id).is_haulable() {
            self.leads.insert((store.ground[id].born, id.into()));
            if !store.reserved.at(id).is_empty() {
                for to in self.logistics.callers_of(id.into()) {
                    self.offer_container(store, to);
                }
            }
        }
    }

    pub(super) fn offer_container(&mut self, store: &Store, id: ContainerId) {
        if !self.idle.is_empty() && store.depot(id).is_some() {
            self.leads.insert((store.containers[id].born, id.into()));
        }
    }

    /// Has the robot plan again if the ground stack or the cargo that its errand counts on is no
    /// longer there.
    fn review_errand(&mut self, store: &mut Store, id: RobotId) {
        if self.all.contains(id) && !self.errand_holds(store, id) {
            self.replan(store, id);
        }
    }

    pub(super) fn errand_holds(&self, store: &Store, id: RobotId) -> bool {
        let robot = &self.all[id];
        let Some(errand) = robot.errand() else { return true };
        let cargo = &store.containers[robot.cargo].slots;
        // What is reserved is there only for the errands of requests.
        let taken = |place: ObjectId, load: &Stack| match errand.duty.request() {
            Some(_) => load.count,
            None => load.count.saturating_add(store.reserved.count(place, load)),
        };
        let aboard = errand.carried().iter().all(|load| {
            cargo.count_alike(&store.world.content, load) >= taken(robot.cargo.into(), load)
        });
        let awaited =
            errand.fetching().and_then(|(from, load)| Some((from.typed::<GroundId>()?, load)));
        aboard
            && awaited.is_none_or(|(from, load)| {
                store.ground.get(from).is_some_and(|ground| {
                    !ground.forbidden
                        && ground.stack.stacks_with(load)
                        && ground.stack.count >= taken(from.into(), load)
                })
            })
    }
}
