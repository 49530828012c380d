//! A review: whether the plan still holds, what can go on, and how the request then stands.

use super::crew::Crew;
use super::ledger::Ledger;
use super::planning::Draft;
use super::state::{RequestState, Step};
use super::{Requests, Works, Yard};
use crate::base::{Error, ErrorCode, JobId, Ticks};
use crate::world::events::JobState;
use crate::world::{EventKind, Topic};

/// What a review has found.
#[derive(Default)]
pub(super) struct Findings {
    /// It has started or ended a craft, so all else that was found is already out of date.
    pub has_acted: bool,
    /// Nothing has happened but a load.
    pub is_recalled: bool,
    /// A craft or a haul can go on, or only waits for its turn.
    pub goes_on: bool,
    /// It waits for another request, or for a place under a cap.
    pub is_queued: bool,
    /// The first thing in its way that no other plan would get round.
    pub obstacle: Option<Error>,
    /// The first thing that another plan might.
    pub flaw: Option<Error>,
    /// It has let go of an input that another request may be waiting for.
    pub has_made_way: bool,
    /// It has found that a bench cannot hold a unit after all.
    pub has_lost_a_bench: bool,
    /// When it is to be reviewed again, even if nothing changes.
    pub due: Option<Ticks>,
}

impl Findings {
    pub fn look_again(&mut self, tick: Ticks) {
        self.due = Some(self.due.map_or(tick, |due| due.min(tick)));
    }

    pub fn hindered_by(&mut self, error: Error) {
        self.obstacle.get_or_insert(error);
    }
}

impl Requests {
    pub(super) fn review(&mut self, works: &mut Works<'_>, id: JobId) {
        let Some(mut request) = self.all.remove(&id) else { return };
        let standing =
            |works: &Works<'_>| (works.crafting.jobs[id].state, works.crafting.jobs[id].reason);
        let (before, mut findings) = (standing(works), Findings::default());
        findings.is_recalled = self.recalled.remove(&(request.born, id));
        match self.renew(works, &mut request, &mut findings) {
            Ok(()) => {
                self.carry_on(works, &mut request, &mut findings);
                if findings.has_lost_a_bench {
                    self.watch(works.yard(), &mut request);
                }
                request.conclude(works, &mut findings);
            }
            Err(error) => works.crafting.end(works.store, id, JobState::Failed, Some(error)),
        }
        self.all.insert(id, request);
        if findings.has_acted {
            self.stir(id);
        }
        if findings.has_made_way || standing(works) != before {
            self.stir_rivals(works.yard(), id);
        }
    }

    /// Brings the plan up to date. It fails only if the request can never be met.
    fn renew(
        &mut self,
        works: &mut Works<'_>,
        request: &mut RequestState,
        findings: &mut Findings,
    ) -> Result<(), Error> {
        let (now, second) = (works.store.world.now, works.store.world.content.ticks_per_second);
        if let Some(to) = request.to {
            works.store.containers.find(to)?;
        }
        let mut is_changed = std::mem::take(&mut request.is_shaken);
        if is_changed {
            request.is_resigned = false;
            request.has_news = !request.missing.is_empty();
            if !request.is_stale {
                request.recrew(works.yard());
            }
        }
        // In a busy base there is news all the time, and a plan costs far more than a review.
        let is_curious = request.has_news && !request.is_stale;
        if is_curious {
            match request.tried_at.map(|tick| tick + Ticks::from(second)).filter(|due| *due > now) {
                Some(due) => findings.look_again(due),
                None => (request.is_stale, request.tried_at) = (true, Some(now)),
            }
        }
        if request.is_stale {
            let (was_short, draft) =
                (!request.missing.is_empty(), self.plan(works.yard(), request)?);
            // Plans that are no better would only be news to other requests, and theirs to this one.
            if is_curious && request.is_resigned && draft.request.lacking() >= request.lacking() {
                (request.is_stale, request.has_news) = (false, false);
            } else {
                request.adopt(works, draft);
            }
            if !was_short && !request.missing.is_empty() {
                self.tell_elders(request.born);
            }
            (request.is_resigned, is_changed) = (true, true);
        }
        if is_changed {
            self.watch(works.yard(), request);
        }
        self.note_shortness(request);
        Ok(())
    }

    /// Two requests that each held part of what both lack would wait for ever. So a younger one
    /// that lacks items gives up its lots to an older one that then lacks none.
    fn plan(&mut self, yard: Yard<'_>, request: &RequestState) -> Result<Draft, Error> {
        let answers = self.answers.entry(request.id).or_default();
        let draft = request.draft(yard, &[], answers)?;
        if draft.request.missing.is_empty() {
            return Ok(draft);
        }
        let younger = self.short.iter().filter(|(born, _)| *born > request.born);
        let lots = younger.flat_map(|(_, id)| yard.store.reserved.of(*id));
        let yielded = request.could_take(yard, lots.collect());
        if yielded.is_empty() {
            return Ok(draft);
        }
        let bolder = request.draft(yard, &yielded, answers)?;
        Ok(if bolder.request.missing.is_empty() { bolder } else { draft })
    }

    fn carry_on(&self, works: &mut Works<'_>, request: &mut RequestState, findings: &mut Findings) {
        let mut ledger = Ledger::of(request, &works.store.reserved.of(request.id));
        if ledger.rows.iter().any(|row| row.free > row.taken) {
            request.free_surplus(works, &ledger);
            ledger = Ledger::of(request, &works.store.reserved.of(request.id));
        }
        let is_paused = works.crafting.jobs[request.id].state == JobState::Paused;
        if request.actor.is_none() {
            request.work_the_base(works, ledger, is_paused, findings);
        } else if !is_paused {
            findings.is_queued = !self.has_the_hands(works.yard(), request);
            request.work_by_hand(works, &ledger, findings);
        }
    }
}

impl RequestState {
    /// Finds each step's benches anew. If a step has none left, it must plan again.
    fn recrew(&mut self, yard: Yard<'_>) {
        let crew = Crew::of(yard, self);
        let unfinished = self.steps.iter().enumerate().filter(|(_, step)| !step.is_finished());
        let found = Vec::from_iter(unfinished.map(|(place, step)| (place, crew.for_step(step))));
        for (place, (benches, terms)) in found {
            let step = &mut self.steps[place];
            // A step that carries a fraction stays at the bench that holds that.
            if !(step.is_fractional() && benches.is_empty() == step.benches.is_empty())
                || step.benches.iter().any(|id| !yard.crafting.benches.contains(*id))
            {
                step.benches = benches;
            }
            let step = &self.steps[place];
            self.is_stale |= terms.is_none() && step.done + self.under_way(place) < step.times;
        }
        self.stints.retain(|stint| yard.crafting.benches.contains(stint.bench));
        for stint in self.stints.iter_mut().filter(|stint| stint.units > 0) {
            if !self.steps[stint.step].benches.contains(&stint.bench) {
                (stint.step, stint.units) = (0, 0);
            }
        }
    }

    /// So many items of a delivery have arrived, and are no longer reserved.
    pub(super) fn note_delivered(&mut self, works: &mut Works<'_>, step: usize, count: u64) {
        let (step, job) = (&mut self.steps[step], &mut works.crafting.jobs[self.id]);
        step.done += count;
        self.goals[step.picks[0].line].delivered += count;
        job.done = (job.done + count).min(job.count);
        let done = job.done;
        works.store.world.emit(Topic::Crafting, self.id, || EventKind::JobProgressed { done });
    }

    /// Resumes its crafts, and notes how they stand.
    pub(super) fn tend_parts(&self, works: &mut Works<'_>, findings: &mut Findings) {
        for part in &self.parts {
            if works.crafting.jobs[part.job].state == JobState::Paused {
                works.crafting.resume(works.store, part.job).ok();
                findings.has_acted = true;
            }
            let (jobs, benches) = (&works.crafting.jobs, &works.crafting.benches);
            let job = &jobs[part.job];
            let bench = job.site.bench.and_then(|id| benches.get(id));
            let jammed = bench.filter(|bench| bench.blocked.len() >= bench.cap as usize);
            let blocked = match job.state {
                JobState::Blocked => Some(job),
                JobState::Queued => {
                    jammed.and_then(|it| it.blocked.first()).map(|(_, id)| &jobs[*id])
                }
                _ => None,
            };
            let has_crew = bench.is_some_and(|bench| bench.has_crew());
            let recalled =
                |code| Error::recalled(works.store.world.directory.label(part.job), code);
            match blocked.and_then(|job| job.error.clone().or_else(|| job.reason.map(recalled))) {
                Some(error) if error.code() != ErrorCode::NoWorker || !has_crew => {
                    findings.hindered_by(error)
                }
                Some(_) if works.crafting.is_behind_a_clog(part.job) => findings.is_queued = true,
                _ if job.state == JobState::Queued
                    && bench.is_none_or(|it| it.running.is_empty()) =>
                {
                    findings.is_queued = true
                }
                _ => findings.goes_on = true,
            }
        }
    }

    fn conclude(&mut self, works: &mut Works<'_>, findings: &mut Findings) {
        let (id, job) = (self.id, &works.crafting.jobs[self.id]);
        if job.left() == 0 {
            if self.parts.is_empty() {
                return works.crafting.end(works.store, id, JobState::Completed, None);
            }
            findings.goes_on |= findings.obstacle.is_none();
        }
        if findings.has_acted {
            return;
        }
        let standing = if job.state == JobState::Paused {
            (JobState::Paused, None)
        } else if findings.goes_on {
            (JobState::Running, None)
        } else if !self.missing.is_empty() {
            (JobState::Blocked, self.shortfall(works.yard(), &works.store.reserved.of(id)))
        } else if findings.is_queued && (findings.obstacle.is_none() || self.actor.is_some()) {
            (JobState::Queued, None)
        } else if findings.obstacle.is_none() && !self.is_resigned {
            (self.is_stale, findings.has_acted) = (true, true);
            return;
        } else {
            let error = findings.obstacle.take().or(findings.flaw.take());
            (JobState::Blocked, Some(error.unwrap_or_else(|| self.why_stuck(works.yard()))))
        };
        works.crafting.report(works.store, id, standing, findings.due);
    }

    /// What the first step that is left lacks.
    fn why_stuck(&self, yard: Yard<'_>) -> Error {
        let has_no_bench = |step: &&Step| step.recipe.is_some() && step.benches.is_empty();
        let mut unfinished = self.steps.iter().filter(|step| !step.is_finished());
        if let Some(step) = unfinished.find(has_no_bench)
            && self.actor.is_none()
        {
            let (object, why) = (step.name.clone(), "has no bench that can hold a unit of it");
            return crate::base::Cause::WrongState { object, why }.into();
        }
        let lots = yard.store.reserved.of(self.id);
        let lacking = self.lacks(&lots).into_iter().find(|lacks| !lacks.is_empty());
        let short = Self { missing: lacking.unwrap_or_default(), ..self.clone() };
        short.shortfall(yard, &lots).unwrap_or_else(|| {
            let (object, why) =
                (yard.store.world.directory.label(self.id), "has a step that nobody can run");
            crate::base::Cause::WrongState { object, why }.into()
        })
    }
}
