//! Turns: one whole unit that robots see through, by loans and by clearing if need be.
//!
//! Most units need none, since what their bench asks for simply comes. A bill gets a turn when
//! nothing more will come that way, or when its input is too small for all its bills at once.

use super::draw::Draw;
use super::post::unlist;
use super::unit::{Finder, Lack, Loans, Unit};
use super::watch::Waits;
use super::{End, Kinds, Logistics, Reach, add_kind, count_alike};
use crate::base::{BenchId, ContainerId, JobId, Stack};
use crate::inventory::Store;

/// The unit that goes first at an input.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Turn {
    pub bench: BenchId,
    /// The age of its order.
    pub order: u64,
    /// All the stacks of the unit, wherever they are.
    pub picks: Kinds,
    /// Those of them that are still to be fetched from other inputs.
    pub loans: Loans,
}

/// What should be done about one bill.
pub(crate) struct Verdict {
    pub(super) bench: BenchId,
    pub(super) place: usize,
    order: u64,
    input: ContainerId,
    /// The unit of the turn that it should have.
    unit: Option<Unit>,
    /// Whether that is not the unit which it has now.
    is_new: bool,
    draw: Option<Draw>,
    waits: Waits,
}

/// Why a bench would not start a unit that was brought to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Objection {
    /// Its goods would not fit this container.
    Room(ContainerId),
    /// A seam or a route forbids it.
    Rules,
}

impl Verdict {
    /// The bench, the age of the order and the stacks of a new turn, which crafting may object to.
    pub fn proposal(&self) -> Option<(BenchId, u64, &[Stack])> {
        match &self.unit {
            Some(unit) if self.is_new => Some((self.bench, self.order, &unit.picks)),
            _ => None,
        }
    }

    pub fn veto(&mut self, objection: Objection) {
        (self.unit, self.waits) = (None, Waits::Vetoed(objection));
    }
}

impl Logistics {
    /// In no order.
    pub fn turns(&self) -> impl Iterator<Item = (ContainerId, &Turn)> {
        self.turns.iter().map(|(id, turn)| (*id, turn))
    }

    /// Whether a turn is that of an order which would start a unit from the input.
    pub fn could_hold(&self, id: ContainerId, turn: &Turn) -> bool {
        let post = self.post_of(turn.bench).filter(|post| post.input == Some(id));
        post.is_some_and(|post| {
            post.bills.iter().any(|bill| bill.born == turn.order && bill.is_hungry())
        })
    }

    /// The stacks of a unit that robots could bring for a hungry bill, if there is one.
    pub fn unit_for(
        &self,
        store: &Store,
        reach: &dyn Reach,
        bench: BenchId,
        place: usize,
    ) -> Option<Kinds> {
        let posted = self.posts.get(&bench)?;
        let (input, bill) = (End::of(store, posted.post.input?)?, &posted.post.bills[place]);
        if !bill.is_hungry() {
            return None;
        }
        let (team, lines, overlaps) = (posted.post.team, &bill.lines, posted.overlaps[place]);
        let finder = Finder { logistics: self, store, reach, input, team, lines, overlaps };
        finder.find().ok().map(|unit| unit.picks)
    }

    /// Works out what a hungry bill needs.
    pub fn judge(
        &self,
        store: &Store,
        reach: &dyn Reach,
        bench: BenchId,
        place: usize,
    ) -> Option<Verdict> {
        let posted = self.posts.get(&bench)?;
        let (id, bill) = (posted.post.input?, &posted.post.bills[place]);
        let verdict = |unit, is_new, waits| {
            Some(Verdict {
                bench,
                place,
                order: bill.born,
                input: id,
                unit,
                is_new,
                draw: None,
                waits,
            })
        };
        let turn = self.turns.get(&id);
        if turn.is_some_and(|turn| turn.order != bill.born) {
            return verdict(None, false, Waits::Input);
        }
        let Some(input) = End::of(store, id) else { return verdict(None, false, Waits::Input) };
        let (team, lines, overlaps) = (posted.post.team, &bill.lines, posted.overlaps[place]);
        let finder = Finder { logistics: self, store, reach, input, team, lines, overlaps };
        if let Some(turn) = turn {
            if let Ok(unit) = finder.gather(Some(&turn.picks))
                && finder.fits(&turn.picks)
            {
                let unit = Unit { picks: turn.picks.clone(), ..unit };
                return verdict(Some(unit), false, Waits::Everything);
            }
        } else if self.inputs[&id].bills == 1 || self.is_roomy(store, id) {
            if finder.is_complete() {
                return verdict(None, false, Waits::Input);
            }
            if let Some((source, kind)) = finder.feeder(bench.into()) {
                let is_plain = kind.stacks_with_plain();
                let waits =
                    if is_plain { Waits::Source(source, kind.item) } else { Waits::Everything };
                return verdict(None, false, waits);
            }
        }
        match finder.find() {
            Ok(unit) => verdict(Some(unit), true, Waits::Everything),
            Err(Lack::Line(line, short)) => {
                let stock = finder.throttle(line);
                let waits =
                    if overlaps || stock.is_some() { Waits::Everything } else { Waits::Line(line) };
                let draw = stock.filter(|(_, kind)| !finder.is_brought(bench.into(), kind));
                let draw =
                    draw.map(|(output, kind)| (output, kind.with_count(kind.count.min(short))));
                Some(Verdict { draw, ..verdict(None, false, waits)? })
            }
            Err(Lack::Room) => verdict(None, false, Waits::Everything),
        }
    }

    /// Acts on a verdict, and returns a job that must be refunded for its loans.
    pub fn apply(&mut self, store: &mut Store, verdict: Verdict) -> Option<JobId> {
        let Verdict { bench, place, order, input, unit, draw, waits, .. } = verdict;
        self.set_draw(store, order, draw);
        self.wait(store, bench, place, waits);
        let Some(Unit { picks, loans }) = unit else {
            if self.turns.get(&input).is_some_and(|turn| turn.order == order) {
                self.end_turn(store, input);
            }
            return None;
        };
        self.set_turn(store, input, Some(Turn { bench, order, picks, loans }));
        if !store.containers[input].spec.is_uniform() {
            let mut coming = self.all_turn_lacks(store, input);
            for load in self.incoming(input) {
                add_kind(&mut coming, load.clone());
            }
            store.pack_around(input, &coming);
        }
        self.turns[&input].loans.iter().find_map(|(lender, load)| {
            let promised = i128::from(self.promised(*lender, None, load));
            let mut refunds = self.refundable(*lender).filter(|(_, held)| held.stacks_with(load));
            let is_short = self.beyond_own_wants(store, *lender, load) < promised;
            if is_short { refunds.next().map(|(job, _)| job) } else { None }
        })
    }

    pub(super) fn end_turn(&mut self, store: &Store, id: ContainerId) {
        self.set_turn(store, id, None);
    }

    /// Begins, changes or ends the turn at an input.
    pub fn set_turn(&mut self, store: &Store, id: ContainerId, new: Option<Turn>) {
        if self.turns.get(&id) == new.as_ref() {
            return;
        }
        let old = self.turns.remove(&id);
        for (lender, _) in old.iter().flat_map(|turn| &turn.loans) {
            unlist(&mut self.borrowers, *lender, id);
        }
        for (lender, _) in new.iter().flat_map(|turn| &turn.loans) {
            let borrowers = self.borrowers.entry(*lender).or_default();
            if !borrowers.contains(&id) {
                borrowers.push(id);
            }
        }
        self.turns.extend(new.clone().map(|turn| (id, turn)));
        for turn in old.iter().chain(&new) {
            let picks = turn.picks.iter().map(|pick| (id, pick));
            for (place, stack) in
                picks.chain(turn.loans.iter().map(|(lender, load)| (*lender, load)))
            {
                if let Some(container) = store.containers.get(place) {
                    self.stir(stack.item, container.at);
                }
            }
            self.review_demand(store, turn.bench.into());
        }
        if store.containers.contains(id) {
            self.review_room(store, id);
        }
        self.review_chores(store, id);
        self.wake_attentive(id);
        self.news.push(id);
    }

    /// How many like `kind` the turns of other inputs, but for one, count on borrowing from `id`.
    pub(super) fn promised(
        &self,
        id: ContainerId,
        except: Option<ContainerId>,
        kind: &Stack,
    ) -> u64 {
        let borrowers = self.borrowers.get(&id).into_iter().flatten();
        let loans =
            borrowers.filter(|to| Some(**to) != except).flat_map(|to| &self.turns[to].loans);
        let alike = loans.filter(|(lender, load)| *lender == id && load.stacks_with(kind));
        alike.fold(0, |sum, (_, load)| sum.saturating_add(load.count))
    }

    /// How many like `stack` the unit whose turn it is lacks, beyond those on their way.
    pub fn turn_lacks(&self, store: &Store, id: ContainerId, stack: &Stack) -> u64 {
        let Some(turn) = self.turns.get(&id) else { return 0 };
        let held = self.unclaimed(store, id, stack).try_into().unwrap_or(0);
        let coming = count_alike(self.incoming(id), stack);
        count_alike(&turn.picks, stack).saturating_sub(held).saturating_sub(coming)
    }

    pub(super) fn all_turn_lacks(&self, store: &Store, id: ContainerId) -> Kinds {
        let mut lacks = Kinds::new();
        for pick in self.turns.get(&id).into_iter().flat_map(|turn| &turn.picks) {
            add_kind(&mut lacks, pick.with_count(self.turn_lacks(store, id, pick)));
        }
        lacks
    }

    /// Whether `load` is part of the unit whose turn it is.
    pub fn is_picked(&self, id: ContainerId, load: &Stack) -> bool {
        self.turns.get(&id).is_some_and(|turn| count_alike(&turn.picks, load) > 0)
    }

    /// An order has started a unit, which ends its turn if it had one.
    pub fn unit_started(&mut self, store: &Store, bench: BenchId, order: u64) {
        if let Some(id) = self.post_of(bench).and_then(|post| post.input)
            && self.turns.get(&id).is_some_and(|turn| (turn.bench, turn.order) == (bench, order))
        {
            self.lift_ban(id);
            self.end_turn(store, id);
        }
    }

    /// The unit whose turn it is has started, so what it took is no longer clutter there.
    pub(super) fn lift_ban(&mut self, id: ContainerId) {
        let (Some(turn), Some(cleared)) = (self.turns.get(&id), self.cleared.get_mut(&id)) else {
            return;
        };
        cleared.retain(|item| turn.picks.iter().all(|pick| pick.item != *item));
        if cleared.is_empty() {
            self.cleared.remove(&id);
        }
    }
}
