//! The claims that errands make, and which errands must end when those no longer hold.

use std::cmp::Reverse;

use super::{Duty, Errand, RobotState, Robots};
use crate::base::{ContainerId, GroundId, ItemId, ObjectId, Order, RobotId, Stack};
use crate::inventory::Store;

impl RobotState {
    /// Its errand, unless that has just put down all its loads.
    #[inline]
    fn claiming(&self) -> Option<&Errand> {
        self.errand().filter(|errand| !errand.loads.is_empty())
    }
}

impl Errand {
    /// The container that the next load is in, and that load.
    #[inline]
    pub(super) fn source(&self) -> Option<(ContainerId, &[Stack])> {
        let (from, load) = self.fetching()?;
        // What is reserved needs no claim as well.
        let loads = if self.duty.request().is_some() { &[] } else { std::slice::from_ref(load) };
        Some((from.typed()?, loads))
    }

    /// What logistics must be told of when its claims are made or taken back.
    #[inline]
    pub(super) fn ends(&self) -> Option<Ends> {
        let item = self.loads.last()?.item;
        let is_mixed = self.loads.iter().any(|load| load.item != item);
        Some(Ends { from: self.from, to: self.to, item, is_mixed })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ends {
    from: Option<ObjectId>,
    to: ContainerId,
    /// Of the last load, which is the one that is fetched.
    item: ItemId,
    /// Whether any load is of another item.
    is_mixed: bool,
}

impl Robots {
    /// Makes the claims of the robot's errand. The caller must then `publish` them.
    pub(super) fn claim(&mut self, store: &mut Store, id: RobotId) {
        let Some(errand) = self.all[id].claiming() else { return };
        self.logistics.claim(store, (errand.to, id), &errand.loads, true);
        if let Some((container, load)) = errand.source() {
            self.logistics.claim(store, (container, id), load, false);
        } else if let Some(ground) = errand.from.and_then(ObjectId::typed) {
            store.claim_ground(ground, Some(id));
        }
    }

    /// Has logistics take account of claims that were made or taken back.
    #[inline]
    pub(super) fn publish(&mut self, store: &Store, ends: Option<Ends>) {
        let Some(Ends { from, to, item, is_mixed }) = ends else { return };
        if self.logistics.is_quiet() {
            return;
        }
        if is_mixed {
            self.logistics.review_container(store, to);
        } else {
            self.logistics.touch(store, to, item);
        }
        if let Some(container) = from.and_then(ObjectId::typed) {
            self.logistics.touch(store, container, item);
        } else if let Some(ground) = from.and_then(|from| store.ground.get(from.typed()?)) {
            self.logistics.stir(item, ground.at);
        }
    }

    /// Takes them back without telling anybody: for a step of the errand that puts them to use.
    #[inline]
    pub(super) fn release(&mut self, store: &mut Store, id: RobotId) {
        let Some(errand) = self.all[id].claiming() else { return };
        self.logistics.withdraw(store, (errand.to, id), &errand.loads, true);
        if errand.from.is_some() {
            self.release_source(store, id);
        }
    }

    /// Takes back the claim on what it has just picked up, and leaves that on the room.
    #[inline]
    pub(super) fn release_source(&mut self, store: &mut Store, id: RobotId) {
        let Some(errand) = self.all[id].claiming() else { return };
        if let Some((container, load)) = errand.source() {
            self.logistics.withdraw(store, (container, id), load, false);
        } else if let Some(ground) = errand.from.and_then(ObjectId::typed) {
            store.claim_ground(ground, None);
        }
    }

    /// Takes back the claims of the robot's errand, and offers the items and the room to other
    /// robots.
    pub(super) fn abandon(&mut self, store: &mut Store, id: RobotId) {
        let Some(errand) = self.all[id].claiming() else { return };
        let (from, to, ends) = (errand.from, errand.to, errand.ends());
        self.release(store, id);
        self.publish(store, ends);
        self.offer_container(store, to);
        self.tell_callers(store, to);
        if let Some(ground) = from.and_then(|from| from.typed::<GroundId>()) {
            self.offer_ground(store, ground);
        } else if let Some(container) = from.and_then(|from| from.typed()) {
            self.offer_container(store, container);
            self.tell_callers(store, container);
        }
    }

    /// Whether more of what the errand is to fetch from a container is claimed than it can spare.
    fn lacks_items(&self, store: &Store, id: ContainerId, errand: &Errand) -> bool {
        errand.fetching().is_some_and(|(_, load)| match errand.duty {
            Duty::Haul => self.logistics.surplus(store, id, load) < 0,
            Duty::Bring(_) | Duty::Stow(_) => false,
            Duty::Borrow | Duty::Kindle | Duty::Clear => {
                self.logistics.unclaimed(store, id, load) < 0
            }
        })
    }

    /// Whether the errand brings a container what that no longer wants.
    fn is_needless(&self, store: &Store, errand: &Errand) -> bool {
        let is_picked = |load| self.logistics.is_picked(errand.to, load);
        let is_surplus = |load| self.logistics.is_oversupplied(store, errand.to, load);
        match errand.duty {
            Duty::Borrow if errand.loads.iter().all(is_picked) => false,
            // A loan is only for a unit, so without one it stays where it is.
            Duty::Borrow if errand.from.is_some() => true,
            _ => errand.wanted && !errand.loads.is_empty() && errand.loads.iter().all(is_surplus),
        }
    }

    /// After a container's contents or demands have changed: has robots plan again, the
    /// empty-handed and the youngest first, until the claims that remain are good.
    pub(super) fn review_each_claim(&mut self, store: &mut Store, id: ContainerId) {
        let Some(claims) = self.logistics.claims_on(id) else { return };
        let is_void = |robots: &Self, store: &Store, robot: RobotId, fits: bool| {
            robots.all[robot].errand().is_some_and(|errand| match errand.to == id {
                true => !fits || robots.is_needless(store, errand),
                false => robots.lacks_items(store, id, errand),
            })
        };
        let fits = self.logistics.incoming_fits(store, id);
        let mut robots = claims.robots.to_vec();
        robots.retain(|robot| is_void(self, store, *robot, fits));
        robots.order_by_key(|robot| {
            (self.all[*robot].is_loaded(store), Reverse(self.all[*robot].born))
        });
        for robot in robots {
            if is_void(self, store, robot, fits || self.logistics.incoming_fits(store, id)) {
                self.replan(store, robot);
            }
        }
    }

    /// The same after a change of contents alone, which mostly leaves all claims good.
    #[inline]
    pub(super) fn review_claims(&mut self, store: &mut Store, id: ContainerId) {
        if self.logistics.claims_on(id).is_some()
            && !(self.logistics.incoming_fits(store, id) && self.logistics.is_settled(store, id))
        {
            self.review_each_claim(store, id);
        }
    }

    /// Has every robot with a claim on the container plan again.
    pub(super) fn void_claims(&mut self, store: &mut Store, id: ContainerId) {
        if let Some(claims) = self.logistics.claims_on(id) {
            self.replan_all(store, claims.robots.to_vec());
        }
    }
}
