//! What must be put aside, so that a request's benches can work and its lots hold up no other.

use super::crew::{could_hold, movable, no_room};
use super::hauls::{Allotment, Fate, Piece, add_haul};
use super::review::Findings;
use crate::base::{BenchId, ContainerId, JobId, ObjectId, Order, Stack};
use crate::logistics::{Haul, Kinds, Stage, add_kind, last_passing, take_kind};

/// What may be taken out of a container.
#[derive(Clone, Copy, PartialEq)]
enum Licence {
    /// Whatever the request does not need there.
    Anything,
    /// Even that, since it lies where it cannot be packed around what is to come.
    Everything,
    /// Only the request's own lots, for the sake of somebody else.
    OwnLots,
}

impl Allotment<'_> {
    /// Adds the hauls that make room. Gives the stints that their inputs could never hold.
    pub fn clear_the_way(&mut self, findings: &mut Findings) -> Vec<usize> {
        let (yard, request, mut unfit) = (self.yard, self.request, Vec::new());
        let awaiting = self.calls.iter().filter(|(_, call)| !call.awaited.is_empty());
        for input in Vec::from_iter(awaiting.map(|(id, _)| *id)) {
            let mut coming = self.call_at(input).awaited.clone();
            for piece in self.pieces.iter().filter(|piece| self.is_arriving(piece, input)) {
                add_kind(&mut coming, piece.stack.clone());
            }
            yard.store.hardest_first(input, &mut coming);
            if self.make_room(input, &coming, Licence::Anything, findings) {
                continue;
            }
            let mut all = coming.clone();
            for piece in
                self.pieces.iter().filter(|it| it.lies_in(input) && it.fate == Fate::Placed)
            {
                add_kind(&mut all, piece.stack.clone());
            }
            if could_hold(yard.store, input, &all) {
                // Part-stacks merge once nothing else is among them.
                self.untidy.push((input, coming));
                yard.store.hardest_first(input, &mut all);
                let (going, spare) = self.sort_out(input, Licence::Anything);
                if going.is_empty() && spare.is_empty() {
                    self.make_room(input, &all, Licence::Everything, findings);
                } else {
                    findings.goes_on |= spare.is_empty() && self.is_served(input);
                    self.put_aside(input, spare, findings);
                }
            } else {
                findings.flaw.get_or_insert_with(|| no_room(yard.store, input, &all));
                unfit.extend(request.stints_at(yard, input).pop());
            }
        }
        let mut benches =
            Vec::from_iter(request.steps.iter().flat_map(|step| &step.benches).copied());
        benches.extend(
            request.parts.iter().filter_map(|part| yard.crafting.jobs[part.job].site.bench),
        );
        benches.retain(|id| {
            let bench = yard.crafting.benches.get(*id);
            bench.is_some_and(|bench| !bench.blocked.is_empty() || !bench.orders.is_empty())
        });
        benches.order();
        benches.dedup();
        for bench in benches {
            self.unblock(bench, findings);
            self.make_way_for_orders(bench);
        }
        let is_brought = |(id, call): &(ContainerId, crate::logistics::Call)| {
            let has_room =
                |haul: &Haul| yard.robots.logistics.unclaimed_room(yard.store, *id, &haul.load) > 0;
            call.hauls.iter().any(|haul| haul.from.is_some() && has_room(haul))
        };
        findings.goes_on |= self.calls.iter().any(is_brought);
        unfit
    }

    /// Makes room for the goods of the jobs that a bench cannot hand over.
    fn unblock(&mut self, id: BenchId, findings: &mut Findings) {
        let (yard, request) = (self.yard, self.request);
        let is_here = |job: JobId| yard.crafting.jobs[job].site.bench == Some(id);
        let has_work = request.parts.iter().any(|part| is_here(part.job))
            || request.stints.iter().any(|stint| stint.bench == id && stint.units > 0);
        let is_paused =
            yard.crafting.jobs[request.id].state == crate::world::events::JobState::Paused;
        let Some(output) = yard.member(id).and_then(|member| member.output) else { return };
        for &(_, job) in &yard.crafting.benches[id].blocked {
            if !yard.crafting.jobs[job].waits_for_room() {
                continue;
            }
            let mut goods = Kinds::new();
            for (to, stack) in yard.crafting.next_goods(yard.store, job) {
                if to == output {
                    add_kind(&mut goods, stack);
                }
            }
            if has_work && !is_paused {
                self.make_room(output, &goods, Licence::Anything, findings);
            } else {
                self.make_room(output, &goods, Licence::OwnLots, &mut Findings::default());
            }
        }
    }

    /// Takes its own lots out of the way of a bench's stock orders.
    fn make_way_for_orders(&mut self, id: BenchId) {
        let (yard, ignored) = (self.yard, &mut Findings::default());
        let Some(post) = yard.robots.logistics.post_of(id) else { return };
        for (place, bill) in post.bills.iter().enumerate().filter(|(_, it)| it.stage != Stage::Met)
        {
            let holds_lots = |id: &ContainerId| self.pieces.iter().any(|piece| piece.lies_in(*id));
            let (input, output) = (post.input.filter(holds_lots), post.output.filter(holds_lots));
            if let Some(output) = output {
                if !bill.escrow.kept_out.is_empty() {
                    self.make_room(output, &bill.escrow.kept_out, Licence::OwnLots, ignored);
                } else if yard.robots.unit_for(yard.store, id, place).is_some() {
                    self.make_room(output, &bill.goods[0], Licence::OwnLots, ignored);
                }
            }
            if let Some(input) = input
                && bill.stage == Stage::Ready
                && bill.supply > 0
            {
                let (content, mut unit) = (&yard.store.world.content, Kinds::new());
                for stack in bill.lines.iter().filter_map(|line| line.samples(content).next()) {
                    let there = yard.store.unreserved(input.into(), &stack);
                    add_kind(&mut unit, stack.with_count(stack.count.saturating_sub(there)));
                }
                self.make_room(input, &unit, Licence::OwnLots, ignored);
            }
        }
    }

    /// Calls for the least to be put aside that lets `coming` in, and says whether that can be done.
    fn make_room(
        &mut self,
        id: ContainerId,
        coming: &[Stack],
        licence: Licence,
        findings: &mut Findings,
    ) -> bool {
        let store = self.yard.store;
        if store.would_fit(id, &[], coming) {
            return true;
        }
        // What a player carries is not thrown out, and a magnet would only pull it back.
        if store.containers[id].is_actors() {
            findings.hindered_by(no_room(store, id, coming));
            return true;
        }
        // The request must hear of it if a robot gives up taking something out.
        self.call_at(id);
        let (going, loads) = self.sort_out(id, licence);
        let fits = |loads: &[Haul]| {
            let mut leaving = going.clone();
            loads.iter().for_each(|haul| add_kind(&mut leaving, haul.load.clone()));
            store.would_fit(id, &leaving, coming)
        };
        let Some(enough) = (0..=loads.len()).find(|count| fits(&loads[..*count])) else {
            return false;
        };
        let mut loads = loads[..enough].to_vec();
        for place in (0..loads.len()).rev() {
            let with = |count| {
                let mut fewer = loads.clone();
                fewer[place].load.count = count;
                fewer
            };
            let Stack { item, count, .. } = loads[place].load;
            let least = count - last_passing(0, count, |kept| fits(&with(count - kept)));
            // A robot that comes anyway takes a whole stack.
            let full = u64::from(store.world.content[item].stack);
            loads[place].load.count = least.div_ceil(full).saturating_mul(full).min(count);
        }
        findings.goes_on |= enough == 0 && self.is_served(id);
        self.put_aside(id, loads, findings);
        true
    }

    fn is_served(&self, id: ContainerId) -> bool {
        self.yard.robots.joins(self.yard.store, [self.yard.spot(id); 2], None)
    }

    fn put_aside(&mut self, id: ContainerId, loads: Vec<Haul>, findings: &mut Findings) {
        let store = self.yard.store;
        for haul in loads.into_iter().filter(|haul| haul.load.count > 0) {
            if self.yard.robots.joins(store, [self.yard.spot(id); 2], Some(&haul.load)) {
                findings.goes_on = true;
            } else {
                findings.hindered_by(self.yard.out_of_reach(&haul.load, id));
            }
            add_haul(self.call_at(id), haul);
        }
    }

    /// What will leave a container in any case, and then what could be put aside, best first.
    fn sort_out(&self, id: ContainerId, licence: Licence) -> (Kinds, Vec<Haul>) {
        let (yard, request, place) = (self.yard, self.request, ObjectId::from(id));
        let (store, logistics) = (yard.store, &yard.robots.logistics);
        let (mut going, mut loads) = (Kinds::from(logistics.outgoing(id)), Vec::new());
        let aside = |owner, load| Haul { owner, from: None, load };
        let others =
            if licence == Licence::OwnLots { Default::default() } else { movable(store, id) };
        for kind in others {
            let is_delivered =
                request.to == Some(id) && request.goal_of(&store.world.content, &kind).is_some();
            // Room is kept only for what is awaited, so elsewhere a want would bring its own back.
            let spare = if self.is_awaiting(id) {
                logistics.unclaimed(store, id, &kind)
            } else {
                logistics.surplus(store, id, &kind)
            };
            let count = spare.try_into().unwrap_or(0);
            if count > 0 && !is_delivered {
                loads.push(aside(None, kind.with_count(count)));
            }
        }
        loads.order_by_key(|haul| {
            let mut wants = store.containers[id].spec.wants.iter();
            wants.any(|want| want.matches(&store.world.content, &haul.load))
        });
        let mut own = Kinds::new();
        for Piece { stack, trip, fate, .. } in self.pieces.iter().filter(|it| it.place == place) {
            let leaves = match (trip, *fate) {
                (Some(_), _) => stack.count,
                // Two full inputs could otherwise wait for each other.
                (None, Fate::Called(to)) => {
                    logistics.unclaimed_room(store, to, stack).min(stack.count)
                }
                (None, Fate::Placed) if licence != Licence::Everything => continue,
                // A full container is how a request throttles itself.
                (None, Fate::Waiting) if licence == Licence::Anything && !self.is_awaiting(id) => {
                    continue;
                }
                (None, _) => 0,
            };
            add_kind(&mut going, stack.with_count(leaves));
            add_kind(&mut own, stack.with_count(stack.count - leaves));
        }
        loads.extend(own.into_iter().map(|load| aside(Some(request.id), load)));
        for lot in store.reserved.at(id).iter().filter(|lot| lot.job != request.id) {
            let idle = yard.robots.unfetched(store, lot.job, place, &lot.stack);
            add_kind(&mut going, lot.stack.with_count(lot.stack.count - idle));
            let mut calls = logistics.calls_at(id).iter().filter(|call| call.by == lot.job);
            if idle > 0 && licence != Licence::OwnLots && calls.all(|call| call.needs.is_empty()) {
                loads.push(aside(Some(lot.job), lot.stack.with_count(idle)));
            }
        }
        // What an earlier need of room has called for is going already.
        let calls = self.calls.iter().filter(|(other, _)| *other == id);
        for called in calls.flat_map(|(_, call)| &call.hauls).filter(|haul| haul.from.is_none()) {
            for haul in loads.iter_mut().filter(|haul| haul.owner == called.owner) {
                let count = take_kind(std::slice::from_mut(&mut haul.load), &called.load);
                add_kind(&mut going, called.load.with_count(count));
            }
        }
        (going, loads)
    }

    fn is_awaiting(&self, id: ContainerId) -> bool {
        self.calls.iter().any(|(other, call)| *other == id && !call.awaited.is_empty())
    }
}
