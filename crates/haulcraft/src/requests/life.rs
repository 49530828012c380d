//! A request's life: its acceptance, the host's say, and its end.

use super::answers::Answers;
use super::planning::Draft;
use super::state::{Goal, RequestState};
use super::{Request, RequestPlan, Requests, Works, Yard};
use crate::base::{
    Cause, ContainerId, Error, Fixed, JobId, ObjectId, ObjectKind, Ref, Result, length_from_f64,
    limits,
};
use crate::crafting::{Whole, find_container};
use crate::world::events::JobState;
use crate::world::{EventKind, Topic};

impl Yard<'_> {
    /// Looks up what is asked for.
    fn understand(self, request: &Request) -> Result<RequestState> {
        let (store, content) = (self.store, &self.store.world.content);
        let goal = |amount| Goal { amount, delivered: 0, borrowed: 0 };
        let goals = request.items.iter().cloned().map(goal).collect();
        let mut state = RequestState::new(self.crafting.jobs.next_handle(), 0, goals);
        let selections = state.goals.iter().map(|goal| goal.select(content));
        let selections = selections.collect::<Result<Vec<_>>>()?;
        if selections.is_empty() || selections.iter().any(|goal| goal.count == 0) {
            return Err(Error::invalid("a request is for at least 1 of each of its items"));
        }
        if selections.iter().fold(0, |sum: u64, goal| sum.saturating_add(goal.count))
            > limits::COUNT
        {
            return Err(Error::limit("a count", limits::COUNT));
        }
        if let Some(distance) = request.within {
            Fixed::argument(distance, "`within`")?;
            state.within = Some(length_from_f64(distance));
        }
        if let Some(id) = request.actor {
            let actor = store.world.actors.find(id)?;
            let find =
                |it: &Ref<ContainerId>| find_container(store, it, id.into(), actor.team, actor.at);
            state.from = request.from.iter().map(find).collect::<Result<_>>()?;
            state.to = request.to.as_ref().map(find).transpose()?;
            (state.actor, state.station) = (Some(id), request.station.clone());
        } else {
            let Some(to) = &request.to else {
                return Err(Error::invalid(
                    "a request needs an actor, or a container to deliver to",
                ));
            };
            if request.station.is_some() || !request.from.is_empty() {
                return Err(Error::invalid("`station` and `from` are for an actor's request"));
            }
            let to = store.resolve(to)?;
            let owner = store.containers.find(to)?.owner.map(ObjectId::kind);
            if !matches!(owner, None | Some(ObjectKind::Bench | ObjectKind::Actor)) {
                let why = "is inside an item or a robot, where robots deliver nothing";
                return Err(Cause::WrongState { object: store.label(to), why }.into());
            }
            state.to = Some(to);
        }
        state.set_selections(content, selections);
        Ok(state)
    }

    /// The plan for a request, and why that would be refused.
    fn consider(self, request: &Request) -> Result<(Draft, Option<Error>)> {
        let refuse = |error: Error| {
            let items = Vec::from_iter(request.items.iter().map(|amount| match amount.count {
                Some(count) => format!("{count} {}", amount.item),
                None => amount.item.to_string(),
            }));
            error.context(format_args!("cannot request {}", items.join(", ")))
        };
        let state = self.understand(request).map_err(refuse)?;
        let draft = state.draft(self, &[], &mut Answers::default()).map_err(refuse)?;
        let mut refusal = None;
        if !request.waits {
            let wallet = request.actor.map(|id| &self.store.world.actors[id]);
            let too_dear = draft.cost.iter().find_map(|(currency, &wanted)| {
                let available = wallet?.balance(currency);
                let currency = currency.clone();
                (wanted > available)
                    .then(|| Cause::CannotAfford { currency, wanted, available }.into())
            });
            refusal = draft.request.shortfall(self, &draft.lots).or(too_dear).map(refuse);
        }
        Ok((draft, refusal))
    }

    pub fn dry_run(self, request: &Request) -> Result<RequestPlan> {
        let (draft, refusal) = self.consider(request)?;
        Ok(RequestPlan { refusal, ..draft.request.describe(self, &draft.lots) })
    }
}

impl Requests {
    /// The request is left stirred, and `queued` until it is reviewed.
    pub fn accept(&mut self, works: &mut Works<'_>, request: &Request) -> Result<JobId> {
        let (draft, refusal) = works.yard().consider(request)?;
        if let Some(refusal) = refusal {
            return Err(refusal);
        }
        self.heed_reach(works.robots);
        let planned = &draft.request;
        if planned.base().is_some() {
            works.robots.keep_fleet();
        }
        let last = planned.steps.iter().rfind(|step| step.recipe.is_some());
        let whole = Whole {
            crafter: planned.actor,
            station: planned.station.clone(),
            recipe: last.map(|step| step.name.clone()).unwrap_or_default(),
            count: planned.selections.iter().map(|goal| goal.count).sum(),
            label: request.label.clone(),
        };
        let id = works.crafting.open_whole(works.store, whole);
        let mut state = RequestState::new(id, works.crafting.jobs[id].born, Vec::new());
        state.adopt(works, draft);
        self.enter(works.yard(), state, true);
        Ok(id)
    }

    /// Takes up a request that was accepted or loaded.
    pub fn enter(&mut self, yard: Yard<'_>, mut request: RequestState, is_stirred: bool) {
        let (key, job) = ((request.born, request.id), &yard.crafting.jobs[request.id]);
        if !job.has_ended() {
            self.live.insert(key);
            self.watch(yard, &mut request);
            if is_stirred {
                self.stirred.insert(key);
            } else if job.state == JobState::Blocked {
                // A save keeps only the code of its reason. A review finds the rest again.
                self.woken.insert(key);
                self.recalled.insert(key);
            }
        }
        self.all.insert(request.id, Box::new(request));
    }

    pub fn pause(&mut self, works: &mut Works<'_>, id: JobId) {
        let Some(request) = self.all.get_mut(&id) else { return };
        works.crafting.report(works.store, id, (JobState::Paused, None), None);
        for part in &request.parts {
            // One that has ended since the last review is refused, and needs no pause.
            works.crafting.pause(works.store, part.job).ok();
        }
        request.drop_stints();
        self.stir(id);
        self.stir_rivals(works.yard(), id);
    }

    /// Like `accept`, it leaves the request to be reviewed.
    pub fn resume(&mut self, works: &mut Works<'_>, id: JobId) {
        works.crafting.jobs[id].state = JobState::Queued;
        self.stir(id);
    }

    /// Tells the host that a request is queued, if its first review found nothing else to tell.
    pub fn announce_queued(works: &mut Works<'_>, id: JobId) {
        let state = works.crafting.jobs[id].state;
        if state == JobState::Queued {
            let changed = || EventKind::JobChanged { state, reason: None, message: None };
            works.store.world.emit(Topic::Crafting, id, changed);
        }
    }

    /// Has a request let go of all that is on the other side of a border, and plan again.
    pub fn part_from(
        &mut self,
        works: &mut Works<'_>,
        id: JobId,
        is_across: &dyn Fn(ObjectId) -> bool,
    ) {
        let Some(request) = self.all.get_mut(&id) else { return };
        for part in &request.parts {
            let bench = works.crafting.jobs.get(part.job).and_then(|job| job.site.bench);
            if bench.is_some_and(|bench| is_across(bench.into())) {
                works.crafting.cancel(works.store, part.job).ok();
            }
        }
        request.count_parts(works);
        request.recall_robots(works);
        for (place, lot) in
            works.store.reserved.of(id).into_iter().filter(|(place, _)| is_across(*place))
        {
            works.store.release(id, place, &lot);
        }
        request.drop_stints();
        request.stints.retain(|stint| !is_across(stint.bench.into()));
        request.steps.iter_mut().for_each(|step| step.benches.clear());
        request.is_stale = true;
        self.stir(id);
    }

    /// Frees all that a request held, once its job has ended. Its steps are kept to be read.
    pub(super) fn close(&mut self, works: &mut Works<'_>, id: JobId) {
        let Some(mut request) = self.all.remove(&id) else { return };
        let key = (request.born, id);
        if self.live.remove(&key) {
            for set in [&mut self.stirred, &mut self.woken, &mut self.recalled, &mut self.short] {
                set.remove(&key);
            }
            self.answers.remove(&id);
            self.unwatch(&mut request);
            request.wind_up(works);
        }
        if works.crafting.jobs.contains(id) {
            self.all.insert(id, request);
            self.stir_rivals(works.yard(), id);
        }
    }
}

impl RequestState {
    fn wind_up(&mut self, works: &mut Works<'_>) {
        for part in &self.parts {
            works.crafting.cancel(works.store, part.job).ok();
        }
        self.count_parts(works);
        self.recall_robots(works);
        for (place, lot) in works.store.reserved.of(self.id) {
            works.store.release(self.id, place, &lot);
        }
        let mut steps = std::mem::take(&mut self.steps);
        steps.retain(|step| step.recipe.is_some());
        for step in &mut steps {
            (step.picks, step.gives, step.benches) = (Vec::new(), Vec::new(), Vec::new());
        }
        let goals = std::mem::take(&mut self.goals);
        *self =
            Self { steps, actor: self.actor, to: self.to, ..Self::new(self.id, self.born, goals) };
    }

    /// Ends its calls, and the errands of the robots that work for it.
    fn recall_robots(&mut self, works: &mut Works<'_>) {
        let robots = works.robots.errands_for(self.id).map(|(robot, _)| robot).collect();
        works.robots.replan_all(works.store, robots);
        self.publish(works, Vec::new(), false);
    }
}
