//! A request that an actor crafts: one craft at a time, and one request after another.

use super::crew::no_room;
use super::ledger::Ledger;
use super::review::Findings;
use super::state::{Part, RequestState, count_for};
use super::stock::Pile;
use super::{Requests, Works, Yard};
use crate::base::{Cause, ContainerId, ErrorCode, Order, Ref, Stack};
use crate::content::Content;
use crate::crafting::{Bound, Craft};
use crate::logistics::last_passing;
use crate::world::events::JobState;

impl Requests {
    /// Whether it is a request's turn. One that is paused or lacks items holds up no other.
    pub(super) fn has_the_hands(&self, yard: Yard<'_>, request: &RequestState) -> bool {
        let (jobs, Some(actor)) = (&yard.crafting.jobs, request.actor) else { return false };
        let is_crafting = |request: &RequestState| {
            let mut parts = request.parts.iter().filter_map(|part| jobs.get(part.job));
            parts.any(|job| !job.has_ended() && job.state != JobState::Paused)
        };
        let goes_first = |other: &RequestState| {
            let job = &jobs[other.id];
            job.rank < jobs[request.id].rank
                && job.state != JobState::Paused
                && other.missing.is_empty()
        };
        let others =
            yard.crafting.jobs_of(actor.into()).into_iter().filter_map(|id| self.all.get(&id));
        is_crafting(request)
            || !others.into_iter().any(|other| is_crafting(other) || goes_first(other))
    }
}

impl RequestState {
    pub(super) fn work_by_hand(
        &mut self,
        works: &mut Works<'_>,
        ledger: &Ledger,
        findings: &mut Findings,
    ) {
        let ready = (0..self.steps.len()).filter(|step| ledger.affordable[*step] > 0);
        let (crafts, deliveries): (Vec<_>, Vec<_>) =
            ready.partition(|it| self.steps[*it].recipe.is_some());
        for step in deliveries {
            self.hand_over(works, step, ledger.affordable[step], findings);
        }
        if findings.is_queued || findings.has_acted {
            return;
        }
        self.tend_parts(works, findings);
        if !self.parts.is_empty() || !self.missing.is_empty() || crafts.is_empty() {
            return;
        }
        let now = works.store.world.now;
        if !self.has_breath(now) {
            findings.goes_on = true;
            return findings.look_again(now + 1);
        }
        // A later step may use up what leaves an earlier one no room.
        let (yard, lots) = (works.yard(), works.store.reserved.of(self.id));
        let fitting = crafts.iter().find_map(|&step| {
            let site = yard.site(self, self.steps[step].recipe?, None);
            let craft = |units| self.craft(&yard.store.world.content, step, units, &lots);
            let is_accepted =
                |units| yard.crafting.check_part(yard.store, &site, &craft(units)).is_ok();
            let units = last_passing(0, ledger.affordable[step], is_accepted);
            (units > 0).then_some((step, units))
        });
        let (step, units) = fitting.unwrap_or((crafts[0], 1));
        let Some(recipe) = self.steps[step].recipe else { return };
        let craft = self.craft(&yard.store.world.content, step, units, &lots).wait_for_room();
        let site = yard.site(self, recipe, None);
        match works.crafting.start_part(works.store, self.id, &site, &craft) {
            Ok(job) => {
                self.note_start(now, Part { job, step, counted: 0, left: units });
                findings.has_acted = true;
            }
            Err(error)
                if matches!(error.code(), ErrorCode::MissingItems | ErrorCode::MissingTool) =>
            {
                findings.flaw = Some(error);
            }
            Err(error) => {
                if let Cause::Cooldown { ticks_left, .. } = error.cause() {
                    findings.look_again(now + (*ticks_left).max(1));
                }
                findings.hindered_by(error);
            }
        }
    }

    /// The craft of so many units of a step, which may take only what it picks from these lots.
    pub(super) fn craft(&self, content: &Content, step: usize, units: u64, lots: &[Pile]) -> Craft {
        let (place, step) = (step, &self.steps[step]);
        let (mut lots, mut picked) = (lots.to_vec(), Vec::<(ContainerId, Stack)>::new());
        // The most particular lines choose first, and tools last, since they take every spare.
        let mut picks = step.picks.clone();
        picks.order_by_key(|pick| (pick.is_tool, self.line(content, step, pick).is_by_item()));
        lots.order_by_key(|(_, lot)| lot.extra.is_some());
        for pick in &picks {
            let line = self.line(content, step, pick);
            let mut left = if pick.is_tool { u64::MAX } else { count_for(pick, units) };
            for (place, lot) in lots.iter_mut().filter(|(_, lot)| line.matches(content, lot)) {
                let count = lot.count.min(left);
                if let Some(from) = place.typed()
                    && lot.item == pick.item
                    && count > 0
                {
                    picked.push((from, lot.with_count(count)));
                    lot.count -= count;
                    left -= count;
                }
            }
        }
        let mut craft = Craft::of(&step.name).count(units);
        for (from, _) in &picked {
            if !craft.from.contains(&Ref::Id(*from)) {
                craft.from.push(Ref::Id(*from));
            }
        }
        if self.actor.is_some() && self.is_last_to_touch(place) {
            craft.to = self.to.map(Ref::Id);
        }
        Craft { bound: Bound::Picked(picked), ..craft }
    }

    /// Whether no craft that is left takes anything that a step gives.
    fn is_last_to_touch(&self, step: usize) -> bool {
        let crafts = self.steps.iter().filter(|it| it.recipe.is_some() && !it.is_finished());
        let mut picks = crafts.flat_map(|other| &other.picks);
        !picks.any(|pick| self.steps[step].gives.iter().any(|(item, _)| *item == pick.item))
    }

    /// Delivers up to `most` items: to its container, or without one where they are.
    fn hand_over(
        &mut self,
        works: &mut Works<'_>,
        step: usize,
        most: u64,
        findings: &mut Findings,
    ) {
        let (store, pick) = (&mut *works.store, self.steps[step].picks[0]);
        let mut lots = store.reserved.of(self.id);
        lots.retain(|(_, lot)| {
            lot.item == pick.item && self.selections[pick.line].matches(&store.world.content, lot)
        });
        let mut left = most;
        for (place, lot) in lots {
            let mut load = lot.with_count(lot.count.min(left));
            if let Some((from, to)) = place.typed().zip(self.to).filter(|(from, to)| from != to) {
                load.count = load.count.min(store.room(to, &load, &[]).unwrap_or(0));
                let carry = |store: &mut crate::inventory::Store| {
                    if store.position(from).space != store.position(to).space {
                        return Err(
                            Cause::OutOfReach { what: store.label(to), distance: None }.into()
                        );
                    }
                    if load.count == 0 {
                        return Err(no_room(store, to, &[lot.with_count(1)]));
                    }
                    let taken = store.take_alike(from, &load);
                    store.put(to, &taken)
                };
                if left > 0
                    && let Err(error) = store.atomically(carry)
                {
                    findings.hindered_by(error);
                    continue;
                }
            }
            store.release(self.id, place, &load);
            left -= load.count;
        }
        if left < most {
            self.note_delivered(works, step, most - left);
            findings.has_acted = true;
        }
    }
}
