//! Which of a request's lots go where: to the inputs of its stints, and to its container.

use super::crew::{could_hold, no_room};
use super::ledger::Ledger;
use super::portions::{portion, with_kinds};
use super::review::Findings;
use super::state::{RequestState, count_for};
use super::{Works, Yard};
use crate::base::{Cause, ContainerId, Error, ItemId, ObjectId, Order, RobotId, Stack, Ticks};
use crate::content::Selection;
use crate::logistics::{Call, Haul, Kinds, add_kind, take_kind};
use crate::robots::Duty;
use crate::world::events::JobState;

/// Some of a lot.
pub(super) struct Piece {
    pub place: ObjectId,
    pub stack: Stack,
    pub trip: Option<Trip>,
    pub fate: Fate,
}

impl Piece {
    pub fn lies_in(&self, id: ContainerId) -> bool {
        self.place == ObjectId::from(id) && self.trip.is_none()
    }

    fn is_bound_for(&self, id: ContainerId) -> bool {
        self.trip.is_some_and(|trip| trip.to == Some(id))
    }
}

/// The errand that a piece is on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Trip {
    robot: RobotId,
    /// None if it is only being put aside.
    to: Option<ContainerId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// Nothing needs it yet.
    Spare,
    /// It is where it is needed, or a robot is taking it there.
    Placed,
    /// It is needed in that container, and a robot is called for it.
    Called(ContainerId),
    /// It is for the request's container, which has no room.
    Waiting,
}

/// Items that are needed in one container.
struct Need<'a> {
    at: ContainerId,
    item: ItemId,
    line: &'a Selection,
    /// The kind that it must be, where the input could not hold just any mix.
    like: Option<Stack>,
    /// How many have not been found yet.
    count: u64,
    /// The step, if it is a delivery.
    delivery: Option<usize>,
}

/// Where all the lots of a request stand, and the calls that follow from that.
pub(super) struct Allotment<'a> {
    pub yard: Yard<'a>,
    pub request: &'a RequestState,
    pub pieces: Vec<Piece>,
    pub calls: Vec<(ContainerId, Call)>,
    /// The inputs that could hold a unit, but not as their stacks now lie, and what each awaits.
    pub untidy: Vec<(ContainerId, Kinds)>,
    /// The robots whose errands no longer make sense.
    astray: Vec<RobotId>,
}

impl Yard<'_> {
    pub(super) fn out_of_reach(self, stack: &Stack, to: ContainerId) -> Error {
        let (what, item) = (self.store.label(to), &self.store.world.content[stack.item].name);
        let wording = format!("no robot can bring {item} to {what}");
        Error::from(Cause::OutOfReach { what, distance: None }).worded(wording)
    }
}

impl RequestState {
    /// Works out all its hauls anew, and takes note of what has been delivered.
    pub(super) fn call_robots(
        &mut self,
        works: &mut Works<'_>,
        ledger: &Ledger,
        findings: &mut Findings,
    ) {
        let (mut allotment, went_on) = (Allotment::of(works.yard(), self), findings.goes_on);
        let mut needs = self.needs(works.yard(), ledger);
        let arrivals = allotment.count_what_is_there(&mut needs);
        if !arrivals.is_empty() {
            for (step, (place, stack)) in arrivals {
                works.store.release(self.id, place, &stack);
                self.note_delivered(works, step, stack.count);
            }
            findings.has_acted = true;
            return;
        }
        allotment.count_what_is_coming(&mut needs);
        for need in &mut needs {
            allotment.call_for(need, findings);
        }
        let unfit = allotment.clear_the_way(findings);
        let Allotment { pieces, calls, untidy, astray, yard, .. } = allotment;
        // A load that was put down on the way is being taken to storage, or is about to be.
        let is_carried =
            pieces.iter().any(|it| it.trip.is_some() || yard.spot_of(it.place).is_none());
        findings.goes_on |= is_carried;
        let store = &mut *works.store;
        if untidy.iter().any(|(id, coming)| store.pack_around(*id, coming) || store.tidy(*id)) {
            findings.has_acted = true;
            return;
        }
        for place in unfit {
            let stint = &mut self.stints[place];
            stint.units /= 2;
            if stint.units == 0 {
                self.steps[stint.step].benches.retain(|bench| *bench != stint.bench);
                stint.step = 0;
                findings.has_lost_a_bench = true;
            }
            findings.has_acted = true;
        }
        works.robots.replan_all(works.store, astray);
        findings.has_made_way |= self.publish(works, calls, findings.is_recalled);
        if findings.goes_on && !went_on && !is_carried {
            self.await_robots(works.yard(), findings);
        }
    }

    /// It goes on only if a robot answers a call. One that seemed able to may not be: it is walled
    /// in, or its navigator finds no way. So it looks again, at growing intervals.
    fn await_robots(&self, yard: Yard<'_>, findings: &mut Findings) {
        let calls = self.called.iter().flat_map(|id| {
            let own = yard.robots.logistics.calls_at(*id).iter().filter(|call| call.by == self.id);
            own.filter_map(|call| Some((call.since, *id, &call.hauls.first()?.load)))
        });
        let Some((since, at, load)) = calls.clone().max_by_key(|(since, ..)| *since) else {
            return;
        };
        let second = Ticks::from(yard.store.world.content.ticks_per_second);
        let waited = yard.store.world.now.saturating_sub(since) / second;
        let mut places = calls.map(|(_, id, _)| yard.spot(id));
        // Each review wakes the robots again, so only an answer ends a wait that was in vain.
        let was_in_vain = yard.crafting.jobs[self.id].state == JobState::Blocked;
        if waited > 0 && (was_in_vain || !places.any(|place| yard.robots.may_yet_come(place))) {
            findings.goes_on = false;
            findings.hindered_by(yard.out_of_reach(load, at));
        } else {
            let next = if waited < 64 { (waited + 1).next_power_of_two() } else { waited + 64 };
            findings.look_again(since + next * second);
        }
    }

    fn needs<'a>(&'a self, yard: Yard<'a>, ledger: &Ledger) -> Vec<Need<'a>> {
        let (content, mut needs) = (&yard.store.world.content, Vec::new());
        for stint in self.stints.iter().filter(|stint| stint.units > 0) {
            let Some(at) = yard.member(stint.bench).and_then(|member| member.input) else {
                continue;
            };
            let step = &self.steps[stint.step];
            for pick in &step.picks {
                let (line, count) = (self.line(content, step, pick), count_for(pick, stint.units));
                needs.push(Need { at, item: pick.item, line, like: None, count, delivery: None });
            }
        }
        // The most particular lines choose first.
        needs.order_by_key(|need| need.line.is_by_item());
        for kinds in self.awkward_kinds(yard, &yard.store.reserved.of(self.id)) {
            needs = self.share_out(yard, kinds, needs);
        }
        for (place, step) in self.steps.iter().enumerate().filter(|(_, step)| step.recipe.is_none())
        {
            if let Some(at) = self.to {
                let (pick, count) = (&step.picks[0], ledger.affordable[place]);
                let line = self.line(content, step, pick);
                let (item, delivery) = (pick.item, Some(place));
                needs.push(Need { at, item, line, like: None, count, delivery });
            }
        }
        needs
    }

    /// Gives each need for an item the kinds of it that its input can hold.
    fn share_out<'a>(
        &self,
        yard: Yard<'_>,
        mut kinds: Kinds,
        needs: Vec<Need<'a>>,
    ) -> Vec<Need<'a>> {
        let (content, item) = (&yard.store.world.content, kinds[0].item);
        let mut shared: Vec<Need<'a>> = Vec::new();
        for need in needs {
            if need.item != item {
                shared.push(need);
                continue;
            }
            let here = shared.iter().filter(|other| other.at == need.at);
            let chosen = Vec::from_iter(here.filter_map(|other| other.like.clone()));
            let all = with_kinds(&self.needs_at(yard, need.at), &chosen);
            let fits =
                |choice: &[Stack]| could_hold(yard.store, need.at, &with_kinds(&all, choice));
            let suitable = kinds.iter().filter(|kind| need.line.matches(content, kind));
            let Some(choice) = portion(&Vec::from_iter(suitable.cloned()), need.count, &fits)
            else {
                shared.push(need);
                continue;
            };
            for kind in choice {
                take_kind(&mut kinds, &kind);
                shared.push(Need { count: kind.count, like: Some(kind), ..need });
            }
        }
        shared
    }

    /// Puts these calls in place of its last, and says whether it has let go of any input.
    pub(super) fn publish(
        &mut self,
        works: &mut Works<'_>,
        calls: Vec<(ContainerId, Call)>,
        is_recalled: bool,
    ) -> bool {
        let (logistics, mut has_made_way) = (&mut works.robots.logistics, false);
        for id in std::mem::take(&mut self.called) {
            let new = calls.iter().find(|(other, _)| *other == id);
            let mut old = logistics.calls_at(id).iter().filter(|call| call.by == self.id);
            has_made_way |= old.any(|old| !old.needs.is_empty())
                && new.is_none_or(|(_, new)| new.needs.is_empty());
            if new.is_none() {
                logistics.end_call(works.store, id, self.born);
            }
        }
        for (id, mut call) in calls {
            let old = logistics
                .calls_at(id)
                .iter()
                .find(|old| old.by == self.id && !old.hauls.is_empty());
            if !call.hauls.is_empty() {
                call.since = old.map_or(works.store.world.now, |old| old.since);
            }
            if !(is_recalled && logistics.calls_at(id).contains(&call)) {
                logistics.set_call(works.store, id, call);
            }
            self.called.push(id);
        }
        has_made_way
    }
}

impl<'a> Allotment<'a> {
    fn of(yard: Yard<'a>, request: &'a RequestState) -> Self {
        let lots = yard.store.reserved.of(request.id).into_iter();
        let pieces =
            lots.map(|(place, stack)| Piece { place, stack, trip: None, fate: Fate::Spare });
        let (pieces, calls, untidy, astray) = (pieces.collect(), vec![], vec![], vec![]);
        let mut allotment = Self { yard, request, pieces, calls, untidy, astray };
        for (robot, errand) in yard.robots.errands_for(request.id) {
            let Some(load) = errand.loads.first() else { continue };
            let place = errand.from.unwrap_or(yard.robots.all[robot].cargo.into());
            let is_its = |piece: &Piece| {
                (piece.place, piece.trip) == (place, None)
                    && piece.stack.stacks_with(load)
                    && piece.stack.count >= load.count
            };
            let Some(piece) = allotment.pieces.iter().position(is_its) else {
                allotment.astray.push(robot);
                continue;
            };
            let to = matches!(errand.duty, Duty::Bring(_)).then_some(errand.to);
            let piece = allotment.split(piece, load.count);
            allotment.pieces[piece].trip = Some(Trip { robot, to });
        }
        allotment
    }

    /// Whether a robot is taking a piece to a container, and is not about to be called off.
    pub fn is_arriving(&self, piece: &Piece, id: ContainerId) -> bool {
        piece.is_bound_for(id) && piece.trip.is_some_and(|trip| !self.astray.contains(&trip.robot))
    }

    /// Gives the place of a piece that has `count` of this one.
    pub fn split(&mut self, place: usize, count: u64) -> usize {
        let piece = &mut self.pieces[place];
        if count >= piece.stack.count {
            return place;
        }
        piece.stack.count -= count;
        let part = Piece { stack: piece.stack.with_count(count), ..*piece };
        self.pieces.push(part);
        self.pieces.len() - 1
    }

    pub fn call_at(&mut self, id: ContainerId) -> &mut Call {
        let place = self.calls.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
            self.calls.push((id, Call::new(self.request.id, self.request.born)));
            self.calls.len() - 1
        });
        &mut self.calls[place].1
    }

    /// The places of the spare pieces that would do for a need.
    fn suitable(&self, need: &Need<'_>) -> Vec<usize> {
        let content = &self.yard.store.world.content;
        let suits = |place: &usize| {
            let Piece { stack, fate, .. } = &self.pieces[*place];
            *fate == Fate::Spare
                && stack.item == need.item
                && need.line.matches(content, stack)
                && need.like.as_ref().is_none_or(|like| like.stacks_with(stack))
        };
        (0..self.pieces.len()).filter(|place| need.count > 0 && suits(place)).collect()
    }

    /// Gives as much of a piece to a need as that lacks, and says how much.
    fn allot(&mut self, need: &mut Need<'_>, piece: usize, most: u64, fate: Fate) -> Option<Stack> {
        let count = self.pieces[piece].stack.count.min(need.count).min(most);
        if count == 0 {
            return None;
        }
        let piece = self.split(piece, count);
        self.pieces[piece].fate = fate;
        need.count -= count;
        Some(self.pieces[piece].stack.clone())
    }

    /// Gives what has thereby been delivered, each with its step.
    fn count_what_is_there(&mut self, needs: &mut [Need<'_>]) -> Vec<(usize, (ObjectId, Stack))> {
        let mut arrivals = Vec::new();
        for need in needs {
            let (at, item, count) = (need.at, need.item, need.count);
            // Robots know of an actor's container only while there is a call at it.
            let call = self.call_at(at);
            if need.delivery.is_none() {
                add_kind(&mut call.needs, Stack::plain(item, count));
            }
            for piece in self.suitable(need) {
                if self.pieces[piece].lies_in(at)
                    && let Some(stack) = self.allot(need, piece, u64::MAX, Fate::Placed)
                {
                    arrivals.extend(need.delivery.map(|step| (step, (at.into(), stack))));
                }
            }
        }
        arrivals
    }

    fn count_what_is_coming(&mut self, needs: &mut [Need<'_>]) {
        for need in needs {
            for piece in self.suitable(need) {
                if self.pieces[piece].is_bound_for(need.at) {
                    self.allot(need, piece, u64::MAX, Fate::Placed);
                }
            }
        }
        for trip in self.pieces.iter().filter_map(|piece| piece.trip).filter(|it| it.to.is_some()) {
            let is_needed = |piece: &Piece| piece.trip == Some(trip) && piece.fate == Fate::Placed;
            if !self.pieces.iter().any(is_needed) {
                self.astray.push(trip.robot);
            }
        }
    }

    /// Calls robots for the rest of a need, from the nearest places.
    fn call_for(&mut self, need: &mut Need<'_>, findings: &mut Findings) {
        let (yard, at) = (self.yard, need.at);
        let mut sources = self.suitable(need);
        sources.retain(|it| {
            self.pieces[*it].trip.is_none() && yard.spot_of(self.pieces[*it].place).is_some()
        });
        // What is in a bench's output goes first, since it may soon be in the way there.
        sources.order_by_key(|piece| {
            let place = self.pieces[*piece].place;
            let distance = yard.spot_of(place).map(|(from, _)| from.squared(yard.spot(at).0));
            (self.request.watched.binary_search(&place).is_err(), distance)
        });
        let mut planned = Kinds::from(yard.robots.logistics.incoming(at));
        for piece in sources {
            let pile = (self.pieces[piece].place, self.pieces[piece].stack.clone());
            if need.count == 0 {
                break;
            }
            if !yard.can_bring(&pile, at) {
                findings.flaw.get_or_insert_with(|| yard.out_of_reach(&pile.1, at));
                continue;
            }
            // Room is made in an input, but the request's own container is left as it is.
            let room = match need.delivery {
                Some(_) => yard.store.room(at, &pile.1, &planned).unwrap_or(0),
                None => u64::MAX,
            };
            if let Some(load) = self.allot(need, piece, room, Fate::Called(at)) {
                add_kind(&mut planned, load.clone());
                let (owner, call) = (Some(self.request.id), self.call_at(at));
                if need.delivery.is_none() {
                    add_kind(&mut call.awaited, load.clone());
                }
                add_haul(call, Haul { owner, from: Some(pile.0), load });
                findings.goes_on |= need.delivery.is_some();
            }
            if self.pieces[piece].fate == Fate::Spare
                && self.allot(need, piece, u64::MAX, Fate::Waiting).is_some()
            {
                findings.hindered_by(no_room(yard.store, at, &[pile.1.with_count(1)]));
            }
        }
        // What is on its way elsewhere will be called for once it is there, and needs room too.
        if need.count > 0 && need.delivery.is_none() {
            let kind = need.like.clone().unwrap_or(Stack::plain(need.item, 1));
            add_kind(&mut self.call_at(at).awaited, kind.with_count(need.count));
        }
    }
}

pub(super) fn add_haul(call: &mut Call, new: Haul) {
    let is_alike = |haul: &&mut Haul| {
        (haul.owner, haul.from) == (new.owner, new.from) && haul.load.stacks_with(&new.load)
    };
    match call.hauls.iter_mut().find(is_alike) {
        Some(haul) => haul.load.count = haul.load.count.saturating_add(new.load.count),
        None => call.hauls.push(new),
    }
}
