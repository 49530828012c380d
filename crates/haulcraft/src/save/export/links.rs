//! Cuts the links between what leaves and what stays, by the economy's ordinary rules.

use super::{Cut, choice, requests};
use crate::base::{
    BenchId, ContainerId, ObjectId, ObjectKind, Order, Ref, Result, RobotId, SortedSet,
};
use crate::crafting::StockOrder;
use crate::economy::Economy;

struct Border<'a> {
    economy: &'a mut Economy,
    leaving: SortedSet<ObjectId>,
    cuts: SortedSet<Cut>,
}

/// Gives all that leaves with the `chosen`, and the links that were cut.
pub(super) fn sever(
    economy: &mut Economy,
    chosen: &[ObjectId],
) -> Result<(SortedSet<ObjectId>, Vec<Cut>)> {
    let leaving = choice::with_parts(economy, chosen)?;
    let mut border = Border { economy, leaving, cuts: SortedSet::new() };
    border.cancel_shared_jobs()?;
    border.part_requests()?;
    // A refund may have put a pouch into a bag that leaves.
    border.leaving = choice::with_parts(border.economy, chosen)?;
    border.note_job_containers();
    for bench in border.economy.crafting.benches.handles().collect::<Vec<_>>() {
        border.unlink_bench(bench);
    }
    border.release_holds()?;
    border.end_errands();
    Ok((border.leaving, border.cuts.into_iter().collect()))
}

impl Border<'_> {
    /// Reports the link if it crosses the border, and says whether it does.
    fn cut(&mut self, from: impl Into<ObjectId>, to: impl Into<ObjectId>, what: &str) -> bool {
        let (from, to) = (from.into(), to.into());
        let crosses =
            self.leaving.contains(&from) != self.leaving.contains(&to) && self.economy.exists(to);
        if crosses {
            let [one, other] = [from, to].map(|id| self.economy.label(id));
            let message = format!("{one} is parted from {other}: {what}");
            self.cuts.insert(Cut { from, to, message });
        }
        crosses
    }

    fn cancel_shared_jobs(&mut self) -> Result<()> {
        let crafting = &self.economy.crafting;
        let own = self.leaving.iter().flat_map(|owner| crafting.jobs_of(*owner));
        let mut shared: Vec<_> = own
            .map(|id| (id, &crafting.jobs[id]))
            .filter_map(|(id, job)| Some((job.born, id, job.site.crafter?, job.site.bench?)))
            .collect();
        shared.order();
        shared.dedup();
        for (_, job, crafter, bench) in shared {
            let what = format!("{} is cancelled and refunded", self.economy.label(job));
            if self.cut(crafter, bench, &what) {
                self.economy.cancel_job(job)?;
            }
        }
        Ok(())
    }

    fn part_requests(&mut self) -> Result<()> {
        for id in Vec::from_iter(self.economy.requests.live()) {
            let request = &self.economy.requests.all[&id];
            if let (Some(_), Some(to)) = (request.actor, request.to)
                && self.cut(id, to, "it is cancelled")
            {
                self.economy.cancel_job(id)?;
                continue;
            }
            let (leaves, mut is_parted) = (self.leaving.contains(&id.into()), false);
            for link in requests::links(self.economy, id) {
                is_parted |= self.cut(id, link, "it plans again");
            }
            if leaves || is_parted {
                let (requests, mut works) = self.economy.works();
                requests
                    .part_from(&mut works, id, &|other| self.leaving.contains(&other) != leaves);
                self.economy.commit();
            }
        }
        Ok(())
    }

    fn note_job_containers(&mut self) {
        let mut links = Vec::new();
        for (id, job) in self.economy.crafting.jobs.iter().filter(|(_, job)| !job.has_ended()) {
            let sources = job.escrow.iter().flatten();
            links.extend(sources.map(|held| (id, held.from, "a refund would fall to the ground")));
            let owner = job.site.owners().next();
            let to = job.to.as_ref().zip(owner).and_then(|(to, owner)| self.meaning(to, owner));
            links.extend(to.map(|to| (id, to, "it can no longer deliver there")));
        }
        for (job, container, what) in links {
            self.cut(job, container, what);
        }
    }

    fn meaning(&self, link: &Ref<ContainerId>, owner: ObjectId) -> Option<ContainerId> {
        match link {
            Ref::Id(id) => Some(*id),
            Ref::Name(name) => {
                self.economy.store.known_container(name, Some(owner), &|_| true).ok()
            }
        }
    }

    fn unlink_bench(&mut self, id: BenchId) {
        let bench = &self.economy.crafting.benches[id];
        let links = [&bench.input, &bench.output, &bench.fuel].into_iter().flatten();
        let leaves = |id: ObjectId| self.leaving.contains(&id);
        if links
            .filter_map(|link| self.meaning(link, id.into()))
            .all(|to| leaves(to.into()) == leaves(id.into()))
        {
            return;
        }
        let bench = bench.clone();
        for (role, link) in
            [("input", &bench.input), ("output", &bench.output), ("fuel", &bench.fuel)]
        {
            if let Some(container) = link.as_ref().and_then(|link| self.meaning(link, id.into())) {
                self.cut(id, container, &format!("that was its {role}"));
            }
        }
        let supplied = bench.input.as_ref().and_then(|link| self.meaning(link, id.into()));
        if bench.orders.iter().any(|order| order.terms.supply > 0)
            && let Some(input) = supplied
            && self.cut(id, input, "its orders no longer ask for supplies")
        {
            for order in bench.orders.iter().filter(|order| order.terms.supply > 0) {
                // This fails only for an order whose recipe is lost, which asks for no supplies
                // anyway.
                self.economy.keep(id, StockOrder { supply: 0, ..order.terms.clone() }).ok();
            }
        }
    }

    fn release_holds(&mut self) -> Result<()> {
        let (pickups, mut holds) = (&self.economy.effects.pickups, Vec::new());
        for id in self.leaving.iter() {
            if let Some(actor) = id.typed() {
                holds.extend(pickups.held_by(actor).into_iter().map(|pickup| (actor, pickup)));
            } else if let Some(pickup) = id.typed() {
                holds.extend(pickups.all[pickup].holds.iter().map(|hold| (hold.actor, pickup)));
            }
        }
        for (actor, pickup) in holds {
            if self.cut(actor, pickup, "the hold is cancelled") {
                self.economy.release_pickup(actor, pickup)?;
            }
        }
        Ok(())
    }

    /// The robots that leave, or may have work at something that does.
    fn robots_concerned(&self) -> Vec<RobotId> {
        let Economy { robots, store, .. } = &*self.economy;
        let mut concerned = Vec::new();
        for id in self.leaving.iter() {
            if let Some(container) = id.typed() {
                concerned.extend(
                    robots.logistics.claims_on(container).iter().flat_map(|claims| &claims.robots),
                );
            } else if let Some(ground) = id.typed() {
                concerned.extend(store.ground.get(ground).and_then(|ground| ground.claimed_by));
            } else if id.kind() == ObjectKind::Bench {
                return robots.all.handles().collect();
            } else {
                concerned.extend(id.typed::<RobotId>());
            }
        }
        concerned.order();
        concerned.dedup();
        concerned
    }

    fn end_errands(&mut self) {
        let mut ends = Vec::new();
        for id in self.robots_concerned() {
            let robot = &self.economy.robots.all[id];
            ends.extend(robot.shift().map(|shift| (id, shift.bench.into())));
            let Some(errand) = robot.errand() else { continue };
            ends.extend(errand.from.into_iter().chain([errand.to.into()]).map(|end| (id, end)));
        }
        ends.retain(|(robot, end)| self.cut(*robot, *end, "it plans its errand again"));
        let mut robots: Vec<_> = ends.into_iter().map(|(robot, _)| robot).collect();
        robots.dedup();
        self.economy.robots.replan_all(&mut self.economy.store, robots);
        self.economy.commit();
    }
}
