//! Errands for requests, whose loads stay reserved wherever they are taken.

use smallvec::smallvec;

use super::search::{Destination, Search, Urgency, Work};
use super::{Duty, Errand, Robots};
use crate::base::{ContainerId, GroundId, JobId, ObjectId, RobotId, Stack, Ticks};
use crate::content::def::Role;
use crate::inventory::Store;
use crate::logistics::{EVICTED, End, Haul};
use crate::world::Change;

impl Duty {
    /// The request that has reserved the load.
    #[inline]
    pub fn request(self) -> Option<JobId> {
        match self {
            Self::Bring(job) | Self::Stow(job) => Some(job),
            _ => None,
        }
    }
}

impl Search<'_> {
    /// The work of one haul that a request calls for at a container, if the robot can do it.
    pub(super) fn called(&self, place: End, since: Ticks, haul: &Haul) -> Option<Work> {
        let (store, id) = (self.store, place.depot.id);
        let from = haul.from.unwrap_or(id.into());
        let (at, team) = match from.typed::<GroundId>() {
            Some(ground) => {
                let ground = store.ground.get(ground)?;
                if ground.claimed_by.is_some() || ground.forbidden {
                    return None;
                }
                (ground.at, ground.team)
            }
            None => End::of(store, from.typed()?).map(|end| (end.at, end.depot.team))?,
        };
        if !(self.area.contains(at) && self.sees(team) && self.gets_to(from, at)) {
            return None;
        }
        let free = match haul.owner {
            Some(job) => self.robots.unfetched(store, job, from, &haul.load),
            None => self.logistics.unclaimed(store, id, &haul.load).try_into().unwrap_or(0),
        };
        // A load that is bound for the robot's own cargo ends up on the ground.
        let own = self.robot.map_or(id, |(_, robot)| robot.cargo);
        let ground = Destination { id: own, room: u64::MAX, wanted: None };
        let (to, duty) = match (haul.owner, haul.from) {
            (Some(job), Some(_)) => {
                let room = self.logistics.unclaimed_room(store, id, &haul.load);
                (Destination { id, room, wanted: None }, Duty::Bring(job))
            }
            (Some(job), None) => (self.storage(&haul.load, id).unwrap_or(ground), Duty::Stow(job)),
            (None, _) => {
                (self.destination_but(&haul.load, Some(id)).unwrap_or(ground), Duty::Clear)
            }
        };
        let count = haul.load.count.min(free).min(to.room).min(self.capacity(&haul.load));
        let (container, delivery) = (&store.containers[id], self.area.centre.squared(place.at));
        let urgency = self.urgency(since, container.spec.priority, delivery, container.born);
        let urgency = Urgency { distance: self.at.squared(at), ..urgency };
        (count > 0).then(|| Work { urgency, from, load: haul.load.with_count(count), to, duty })
    }

    /// Where a reserved stack can wait: in storage, since it is for nobody's want.
    fn storage(&self, stack: &Stack, but: ContainerId) -> Option<Destination> {
        self.best_store(stack, EVICTED, |depot| depot.role == Role::Storage && depot.id != but)
    }
}

impl Robots {
    /// The robots that carry, or are on their way to, what a request has reserved.
    pub fn errands_for(&self, job: JobId) -> impl Iterator<Item = (RobotId, &Errand)> {
        let robots = self.consigned.get(&job).into_iter().flatten();
        robots.filter_map(|id| Some((*id, self.all[*id].errand()?)))
    }

    /// How many like `kind` a request has reserved in a place that no robot is coming for.
    pub fn unfetched(&self, store: &Store, job: JobId, place: ObjectId, kind: &Stack) -> u64 {
        let fetching = self.errands_for(job).filter_map(|(_, errand)| errand.fetching());
        let here = fetching.filter(|(from, load)| *from == place && load.stacks_with(kind));
        let reserved = store.reserved.count_for(job, place, kind);
        here.fold(reserved, |left, (_, load)| left.saturating_sub(load.count))
    }

    /// Lists a robot under the request that its errand is for, or takes it off that list.
    pub(super) fn set_consigned(&mut self, job: JobId, id: RobotId, is_listed: bool) {
        let robots = self.consigned.entry(job).or_default();
        match (robots.binary_search(&id), is_listed) {
            (Err(place), true) => robots.insert(place, id),
            (Ok(place), false) => drop(robots.remove(place)),
            _ => {}
        }
        if robots.is_empty() {
            self.consigned.remove(&job);
        }
    }

    /// Takes work that a robot begins off the hauls that were called for.
    pub(super) fn answer_call(&mut self, store: &mut Store, work: &Work) {
        let (at, from) = match (work.duty, work.from.typed()) {
            (Duty::Bring(_), _) => (work.to.id, Some(work.from)),
            (Duty::Stow(_) | Duty::Clear, Some(container)) => (container, None),
            _ => return,
        };
        let haul = Haul { owner: work.duty.request(), from, load: work.load.clone() };
        self.logistics.haul_begun(store, at, &haul);
        self.tell_callers(store, at);
    }

    /// Has the requests that call for anything at a container look again.
    pub(super) fn tell_callers(&self, store: &mut Store, id: ContainerId) {
        let callers = self.logistics.calls_at(id).iter();
        store.world.changes.extend(callers.map(|call| Change::Job(call.by)));
    }

    /// The errand that takes the reserved part of a robot's cargo to storage, if there is any.
    pub(super) fn stowing(&self, store: &Store, id: RobotId) -> Option<Errand> {
        let cargo = self.all[id].cargo;
        store.reserved.at(cargo).iter().find_map(|lot| {
            let to = self.search(store, id).storage(&lot.stack, cargo)?;
            let count = lot.stack.count.min(store.count_at(cargo.into(), &lot.stack)).min(to.room);
            (count > 0).then(|| Errand {
                from: None,
                to: to.id,
                loads: smallvec![lot.stack.with_count(count)],
                wanted: false,
                duty: Duty::Stow(lot.job),
                until: Ticks::MAX,
            })
        })
    }
}
