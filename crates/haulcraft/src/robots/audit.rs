//! Checks the claims and indexes against the robots that they follow from.

use rustc_hash::FxHashMap;

use super::{Robots, Task};
use crate::base::{ContainerId, GroundId};
use crate::inventory::Audit;
use crate::logistics::Claims;

impl Robots {
    pub fn audit(&self, audit: &mut Audit<'_>) {
        let store = audit.store;
        let mut claims = FxHashMap::<ContainerId, Claims>::default();
        let (mut parked, mut fetching, mut shifts) = (0, 0, 0);
        for (id, robot) in self.all.iter() {
            let owns =
                |part| store.containers.get(part).is_some_and(|part| part.owner == Some(id.into()));
            if !(owns(robot.cargo) && owns(robot.hat)) {
                audit.check(false, || format!("{id:?} has lost its containers"));
                continue;
            }
            let is_parked = robot.is_parked();
            parked += usize::from(is_parked);
            audit.check(is_parked == self.idle.contains(id, robot), || {
                format!("{id:?} is wrongly indexed")
            });
            let due = robot.next_due(store.world.content.ticks_per_second).max(store.world.now);
            audit.check(due == robot.due, || format!("{id:?} has the wrong timer"));
            shifts += usize::from(robot.shift().is_some());
            audit.check(self.shift_holds(id), || format!("{id:?} is on a shift that is over"));
            let Some(errand) = robot.errand() else { continue };
            audit.check(self.errand_holds(store, id), || {
                format!("{id:?} counts on items that are gone")
            });
            let source = errand.source().map(|(container, load)| (container, load, false));
            for (container, loads, incoming) in
                [(errand.to, &errand.loads[..], true)].into_iter().chain(source)
            {
                audit.check(store.containers.contains(container), || {
                    format!("{id:?} has a claim on nothing")
                });
                claims.entry(container).or_default().add(&store.world.content, id, loads, incoming);
            }
            if let Some(ground) =
                errand.from.and_then(|from| store.ground.get(from.typed::<GroundId>()?))
            {
                fetching += 1;
                audit.check(ground.claimed_by == Some(id), || {
                    format!("{id:?} goes for a stack that it has not claimed")
                });
            }
        }
        let claimed_stacks =
            store.ground.iter().filter(|(_, ground)| ground.claimed_by.is_some()).count();
        audit.check(claimed_stacks == fetching, || "a ground stack is claimed by no errand".into());
        audit.check(parked == self.idle.len(), || {
            "the index of parked robots has stale entries".into()
        });
        let agree = claims.iter().all(|(id, ought)| {
            self.logistics.claims_on(*id).is_some_and(|is| {
                is.incoming.equals(&ought.incoming)
                    && is.outgoing.equals(&ought.outgoing)
                    && is.robots.len() == ought.robots.len()
            })
        });
        audit.check(agree && claims.len() == self.logistics.claimed(), || {
            "the claims on containers are not those of the errands".into()
        });
        audit.check(shifts == self.logistics.staffing.claimed(), || {
            "a bench is claimed by no shift".into()
        });
        audit.check(self.figures_are_true(), || "a robot would be drawn in the wrong place".into());
        self.logistics.audit(store, audit);
        for id in store.carriers.keys() {
            let carried = self.all.get(*id).is_some_and(|robot| robot.task == Task::Carried(None));
            audit.check(carried, || format!("{id:?} is an item but is not carried"));
        }
    }
}
