//! Saved requests: their plans, what they have reserved, and the hauls that they have called for.

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::logistics::save_kind;
use super::reader::{Reader, ensure};
use super::stack::SavedStack;
use super::{AdjustmentKind, SaveError, is_default};
use crate::base::{
    BenchId, ContainerId, Error, Fixed, ItemId, JobId, Name, ObjectId, ObjectKind, Stack, Ticks,
    limits,
};
use crate::content::RecipeId;
use crate::content::def::Amount;
use crate::crafting::Crafting;
use crate::economy::Economy;
use crate::inventory::Store;
use crate::logistics::{Call, Haul};
use crate::planner::Pick;
use crate::requests::{Goal, Part, RequestState, Step, Stint};
use crate::robots::Robots;
use crate::world::events::JobState;

/// Its name, state and actor are saved with its job.
#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedRequest {
    pub job: JobId,
    pub goals: Vec<SavedGoal>,
    #[serde(default)]
    pub to: Option<ContainerId>,
    pub from: Vec<ContainerId>,
    /// In thousandths.
    #[serde(default)]
    pub within: Option<u32>,
    pub steps: Vec<SavedStep>,
    /// Each a bench, the place of a step, its units, and when the bench last started any.
    pub stints: Vec<(BenchId, usize, u64, Option<Ticks>)>,
    /// Each a job, the place of its step, its units that the step has counted, and the rest.
    pub parts: Vec<(JobId, usize, u64, u64)>,
    pub lots: Vec<(ObjectId, SavedStack)>,
    pub missing: Vec<SavedStack>,
    pub calls: Vec<SavedCall>,
    pub stirred: bool,
    pub shaken: bool,
    pub stale: bool,
    pub resigned: bool,
    pub news: bool,
    #[serde(default)]
    pub tried_at: Option<Ticks>,
    #[serde(default)]
    pub due: Option<Ticks>,
    /// How many crafts it has started on this tick.
    pub started: u32,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedGoal {
    #[serde(deserialize_with = "definitions")]
    pub items: Amount,
    pub delivered: u64,
    pub borrowed: u64,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedStep {
    /// Absent for a delivery.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recipe: Option<Name>,
    pub times: u64,
    pub done: u64,
    /// Each a line, the item that it takes, how many, and whether that is a tool.
    pub picks: Vec<(usize, Name, u64, bool)>,
    /// Each an item, how many a unit gives, and how many millionths more.
    pub gives: Vec<(Name, u64, u32)>,
    pub ticks: Ticks,
    pub factor: Fixed,
    pub benches: Vec<BenchId>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedCall {
    pub at: ContainerId,
    pub since: Ticks,
    pub needs: Vec<SavedStack>,
    pub awaited: Vec<SavedStack>,
    /// Each the request that owns the load, where it is brought from, and the load.
    pub hauls: Vec<(Option<JobId>, Option<ObjectId>, SavedStack)>,
}

fn save_kinds(store: &Store, kinds: &[Stack]) -> Vec<SavedStack> {
    kinds.iter().map(|kind| save_kind(store, kind)).collect()
}

/// A plan's mention of an item that the content has lost is dropped, and makes no placeholder.
fn is_known(reader: &Reader<'_>, item: &Name) -> bool {
    reader.store.world.content.item_id(item).is_ok()
}

fn load_kinds(reader: &mut Reader<'_>, saved: &[SavedStack]) -> Result<Vec<Stack>, SaveError> {
    let mut kinds = Vec::new();
    for kind in saved {
        if is_known(reader, &kind.item) {
            kinds.push(kind.describe(reader)?);
        }
    }
    Ok(kinds)
}

pub(super) fn save(economy: &Economy) -> Vec<SavedRequest> {
    economy.requests.all.values().map(|request| SavedRequest::of(economy, request)).collect()
}

impl SavedRequest {
    fn of(economy: &Economy, request: &RequestState) -> Self {
        let (store, job) = (&economy.store, &economy.crafting.jobs[request.id]);
        let goals = request.goals.iter().map(|goal| SavedGoal {
            items: goal.amount.clone(),
            delivered: goal.delivered,
            borrowed: goal.borrowed,
        });
        let mut calls = Vec::new();
        for &at in &request.called {
            let own = economy.robots.logistics.calls_at(at).iter().find(|it| it.by == request.id);
            let Some(Call { since, needs, awaited, hauls, .. }) = own else { continue };
            let (needs, awaited) = (save_kinds(store, needs), save_kinds(store, awaited));
            let hauls = hauls.iter().map(|it| (it.owner, it.from, save_kind(store, &it.load)));
            calls.push(SavedCall { at, since: *since, needs, awaited, hauls: hauls.collect() });
        }
        let lots = store.reserved.of(request.id).into_iter();
        let [stirred, shaken] = economy.requests.unrest(&economy.robots, request);
        Self {
            job: request.id,
            goals: goals.collect(),
            to: request.to,
            from: request.from.clone(),
            within: request.within,
            steps: request.steps.iter().map(|step| SavedStep::of(store, step)).collect(),
            stints: request
                .stints
                .iter()
                .map(|it| (it.bench, it.step, it.units, it.last))
                .collect(),
            parts: request.parts.iter().map(|it| (it.job, it.step, it.counted, it.left)).collect(),
            lots: lots.map(|(place, lot)| (place, save_kind(store, &lot))).collect(),
            missing: save_kinds(store, &request.missing),
            calls,
            stirred,
            shaken,
            stale: request.is_stale,
            resigned: request.is_resigned,
            news: request.has_news,
            tried_at: request.tried_at,
            due: if job.has_ended() { None } else { job.due },
            started: if request.burst.0 == store.world.now { request.burst.1 } else { 0 },
        }
    }

    fn load(
        &self,
        reader: &mut Reader<'_>,
        crafting: &Crafting,
    ) -> Result<RequestState, SaveError> {
        let job = crafting.jobs.get(self.job).filter(|job| job.is_request);
        let job = job.ok_or_else(|| SaveError::damaged("a request has no job"))?;
        let goals = self.goals.iter().map(|goal| Goal {
            amount: goal.items.clone(),
            delivered: goal.delivered,
            borrowed: goal.borrowed,
        });
        let mut request = RequestState {
            actor: job.site.crafter,
            to: self.to,
            station: job.site.station.clone(),
            from: self.from.clone(),
            within: self.within,
            missing: load_kinds(reader, &self.missing)?,
            is_shaken: self.shaken,
            is_stale: self.stale || (reader.content_changed && !job.has_ended()),
            is_resigned: self.resigned,
            has_news: self.news,
            tried_at: self.tried_at.map(|tick| reader.past(tick)).transpose()?,
            burst: (reader.store.world.now, self.started.min(limits::REQUEST_BURST)),
            ..RequestState::new(self.job, job.born, goals.collect())
        };
        for step in &self.steps {
            let is_in_use = !job.has_ended() && !request.is_stale;
            request.steps.push(step.load(reader, self.goals.len(), is_in_use)?);
        }
        let is_craft = |step: usize| self.steps.get(step).is_some_and(|step| step.recipe.is_some());
        for &(bench, step, units, last) in &self.stints {
            let is_sound = units == 0 || (is_craft(step) && units <= self.steps[step].times);
            ensure(is_sound, "a bench works on a step that its request lacks")?;
            let last = last.map(|tick| reader.past(tick)).transpose()?;
            request.stints.push(Stint { bench, step, units, last });
        }
        for &(part, step, counted, left) in &self.parts {
            let is_own = crafting.jobs.get(part).is_some_and(|it| it.part_of == Some(self.job));
            let is_once = request.parts.iter().all(|other| other.job != part);
            let is_sound = is_own && is_once && is_craft(step) && left <= self.steps[step].times;
            ensure(is_sound, "a craft does not match its request")?;
            request.parts.push(Part { job: part, step, counted, left });
        }
        if reader.content_changed {
            request.drop_stints();
            request.missing.clear();
            // The deliveries come last, so no other step moves.
            while request.steps.pop_if(|step| step.recipe.is_none()).is_some() {}
        }
        let is_in_range = |goal: &SavedGoal| goal.delivered.max(goal.borrowed) <= limits::COUNT;
        let is_placed = request.actor.is_some() || self.to.is_some() || job.has_ended();
        let is_bare = self.parts.is_empty() && self.lots.is_empty() && self.calls.is_empty();
        ensure(
            is_placed && self.goals.iter().all(is_in_range) && (is_bare || !job.has_ended()),
            "a request does not match its job",
        )?;
        Ok(request)
    }
}

impl SavedStep {
    fn of(store: &Store, step: &Step) -> Self {
        let name = |item: ItemId| store.world.content[item].name.clone();
        let whole = u128::from(Fixed::SCALE);
        let picks = step.picks.iter().map(|it| (it.line, name(it.item), it.count, it.is_tool));
        let gives = step
            .gives
            .iter()
            .map(|&(item, rate)| (name(item), (rate / whole) as u64, (rate % whole) as u32));
        Self {
            recipe: step.recipe.map(|_| step.name.clone()),
            times: step.times,
            done: step.done,
            picks: picks.collect(),
            gives: gives.collect(),
            ticks: step.ticks,
            factor: step.factor,
            benches: step.benches.clone(),
        }
    }

    /// A step that is not in use is only read, or is about to be planned again.
    fn load(
        &self,
        reader: &mut Reader<'_>,
        goals: usize,
        is_in_use: bool,
    ) -> Result<Step, SaveError> {
        let content = reader.store.world.content.clone();
        let recipe = self.recipe.as_ref().map(|name| content.known_recipe(name));
        let lines = match recipe {
            Some(Some(recipe)) => recipe.lines().count(),
            Some(None) => 0,
            None => goals,
        };
        let is_open = is_in_use && self.done < self.times;
        let is_pick = |&(line, _, count, _): &(usize, Name, u64, bool)| {
            (line < lines || !is_open) && (1..=limits::COUNT).contains(&count)
        };
        let is_sound = (self.done..=limits::COUNT).contains(&self.times)
            && self.picks.iter().all(is_pick)
            && self.gives.iter().all(|(_, count, _)| *count <= limits::COUNT)
            && match recipe {
                Some(recipe) => recipe.is_some() || !is_open,
                None => {
                    matches!(&self.picks[..], [(goal, item, 1, false)] if *goal < goals && (is_known(reader, item) || reader.content_changed))
                }
            };
        ensure(is_sound, "a request's step does not match its recipe")?;
        let mut step = Step {
            recipe: recipe.map(|found| found.map_or(RecipeId(0), |recipe| recipe.id)),
            name: self.recipe.clone().unwrap_or_default(),
            times: self.times,
            done: self.done,
            picks: Vec::new(),
            gives: Vec::new(),
            ticks: reader.ticks(self.ticks)?,
            factor: self.factor,
            benches: self.benches.clone(),
        };
        for &(line, ref item, count, is_tool) in &self.picks {
            if is_known(reader, item) {
                step.picks.push(Pick { line, item: reader.item(item), count, is_tool });
            }
        }
        for (item, count, millionths) in &self.gives {
            let rate = u128::from(*count) * u128::from(Fixed::SCALE) + u128::from(*millionths);
            if is_known(reader, item) {
                step.gives.push((reader.item(item), rate));
            }
        }
        Ok(step)
    }
}

/// Comes before the jobs, which may be refunded, and before logistics counts what is to spare.
pub(super) fn load_lots(reader: &mut Reader<'_>, saved: &[SavedRequest]) -> Result<(), SaveError> {
    for request in saved {
        for (place, lot) in &request.lots {
            let is_place = matches!(place.kind(), ObjectKind::Container | ObjectKind::Ground);
            ensure(is_place, "a request has reserved items in no place")?;
            for lot in load_kinds(reader, std::slice::from_ref(lot))? {
                reader.store.reserved.add(request.job, *place, &lot);
            }
        }
    }
    Ok(())
}

/// A request that is yet to be [entered](enter).
pub(super) struct Loaded {
    request: RequestState,
    is_stirred: bool,
    /// Why it fails under this content.
    failure: Option<Error>,
}

/// Comes after all the objects.
pub(super) fn load(
    reader: &mut Reader<'_>,
    crafting: &mut Crafting,
    robots: &mut Robots,
    saved: &[SavedRequest],
) -> Result<Vec<Loaded>, SaveError> {
    let (mut loaded, heard) = (Vec::new(), robots.logistics.news.len());
    for saved in saved {
        let (mut request, mut failure) = (saved.load(reader, crafting)?, None);
        for SavedCall { at, since, needs, awaited, hauls } in &saved.calls {
            let mut call =
                Call { since: reader.past(*since)?, ..Call::new(request.id, request.born) };
            (call.needs, call.awaited) =
                (load_kinds(reader, needs)?.into(), load_kinds(reader, awaited)?.into());
            for &(owner, from, ref load) in hauls {
                ensure(owner.is_some() || from.is_none(), "a haul is for no request")?;
                for load in load_kinds(reader, std::slice::from_ref(load))? {
                    call.hauls.push(Haul { owner, from, load });
                }
            }
            robots.logistics.set_call(reader.store, *at, call);
            request.called.push(*at);
        }
        if !crafting.jobs[request.id].has_ended() {
            let content = reader.store.world.content.clone();
            match request.goals.iter().map(|goal| goal.select(&content)).collect() {
                Ok(selections) => request.set_selections(&content, selections),
                Err(error) => {
                    ensure(reader.content_changed, "a request is for an unknown item")?;
                    reader.note_on(
                        request.id,
                        AdjustmentKind::Refunded,
                        format!(" has failed: {error}"),
                    );
                    failure = Some(error);
                }
            }
            if let Some(due) = saved.due {
                crafting.jobs[request.id].due = Some(reader.due(due)?);
            }
            if request.base().is_some() {
                robots.keep_fleet();
            }
        }
        loaded.push(Loaded {
            request,
            is_stirred: saved.stirred || reader.content_changed,
            failure,
        });
    }
    // Robots had heard all of this before the save.
    robots.logistics.news.truncate(heard);
    Ok(loaded)
}

/// Comes once the load's own changes are committed, which must stir nothing.
pub(super) fn enter(economy: &mut Economy, loaded: Vec<Loaded>) {
    let (requests, works) = economy.works();
    works.robots.reach_changed = false;
    for Loaded { request, is_stirred, failure } in loaded {
        let id = request.id;
        requests.enter(works.yard(), request, is_stirred);
        if failure.is_some() {
            works.crafting.end(works.store, id, JobState::Failed, failure);
        }
    }
    economy.commit();
}
