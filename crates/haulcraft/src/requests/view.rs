//! A request's plan and progress, to read.

use std::collections::BTreeMap;

use serde::Serialize;

use super::crew::stacks_for;
use super::ledger::{Ledger, narrow};
use super::state::{RequestState, yielded};
use super::stock::Pile;
use super::{Requests, Yard};
use crate::base::{BenchId, Error, Fixed, JobId, Name, Stack, Ticks, limits};
use crate::content::Content;
use crate::world::events::JobState;

described! {
    /// What a request is to do, and how far it has come.
    #[derive(Clone, Debug, Default, PartialEq, Serialize)]
    #[non_exhaustive]
    pub struct RequestPlan {
        /// Its crafts, in an order that can be run.
        pub steps: Vec<RequestStep>,
        /// The items that it has reserved, or would. What its crafts hold is not among them.
        pub reserved: BTreeMap<Name, u64>,
        /// The raw items that it lacks.
        pub missing: BTreeMap<Name, u64>,
        /// The time of all its crafts together, at speed 1.
        pub seconds: f64,
        /// In a dry run, why it would be refused, if it would.
        pub refusal: Option<Error>,
    }
}

described! {
    /// Some units of one recipe in a request's plan.
    #[derive(Clone, Debug, PartialEq, Serialize)]
    #[non_exhaustive]
    pub struct RequestStep {
        /// The recipe.
        pub recipe: Name,
        /// How many units in all.
        pub times: u64,
        /// How many of them are done.
        pub done: u64,
        /// How many are in crafts that have started.
        pub under_way: u64,
        /// What the other units take and is not there yet, whether it is to be made or found.
        pub missing: BTreeMap<Name, u64>,
        /// The benches that can run it.
        pub benches: Vec<BenchId>,
    }
}

pub(super) fn by_name(content: &Content, stacks: &[Stack]) -> BTreeMap<Name, u64> {
    let mut counts = BTreeMap::<Name, u64>::new();
    for stack in stacks {
        let count = counts.entry(content[stack.item].name.clone()).or_default();
        *count = count.saturating_add(stack.count).min(limits::COUNT);
    }
    counts
}

/// A request's crafts, in millionths of a tick at speed 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub done: u128,
    pub planned: u128,
    /// What `done` gains each tick.
    pub pace: u128,
}

impl RequestState {
    pub(super) fn describe(&self, yard: Yard<'_>, lots: &[Pile]) -> RequestPlan {
        let content = &yard.store.world.content;
        let mut steps = Vec::new();
        for (place, (step, lacks)) in self.steps.iter().zip(self.lacks(lots)).enumerate() {
            let (done, under_way) = self.units(yard, place);
            if step.recipe.is_some() {
                let (recipe, times, benches) =
                    (step.name.clone(), step.times, step.benches.clone());
                let missing = by_name(content, &lacks);
                steps.push(RequestStep { recipe, times, done, under_way, missing, benches });
            }
        }
        let reserved = Vec::from_iter(lots.iter().map(|(_, lot)| lot.clone()));
        let ticks = self.effort(yard).planned / u128::from(Fixed::SCALE);
        RequestPlan {
            steps,
            reserved: by_name(content, &reserved),
            missing: by_name(content, &self.missing),
            seconds: ticks as f64 / f64::from(content.ticks_per_second),
            refusal: None,
        }
    }

    /// How many of a step's units are done, and how many under way, even since its last review.
    fn units(&self, yard: Yard<'_>, step: usize) -> (u64, u64) {
        let (mut done, mut under_way) = (self.steps[step].done, 0);
        for part in self.parts.iter().filter(|part| part.step == step) {
            let Some(job) = yard.crafting.jobs.get(part.job) else { continue };
            done += job.done.saturating_sub(part.counted);
            under_way += if job.has_ended() { 0 } else { job.left() };
        }
        (done, under_way)
    }

    /// For each step, what its units that have not started take beyond the lots there are.
    pub(super) fn lacks(&self, lots: &[Pile]) -> Vec<Vec<Stack>> {
        let mut left = Ledger { rows: Vec::new(), affordable: Vec::new() };
        for (_, lot) in lots {
            left.row(lot.item).free += i128::from(lot.count);
        }
        for part in &self.parts {
            for tool in self.steps[part.step].picks.iter().filter(|pick| pick.is_tool) {
                left.row(tool.item).free += i128::from(tool.count);
            }
        }
        let mut all = vec![Vec::new(); self.steps.len()];
        for (place, step) in self.steps.iter().enumerate() {
            let units = step.times.saturating_sub(step.done + self.under_way(place));
            for need in stacks_for(step, units) {
                let inputs = step.picks.iter().filter(|it| it.item == need.item && !it.is_tool);
                let each: i128 = inputs.map(|pick| i128::from(pick.count)).sum();
                let given = step.gives.iter().find(|(item, _)| *item == need.item);
                let back = given.map_or(0, |(_, rate)| yielded(*rate, 1)).min(each);
                // Each unit but the first uses again what the last gave back.
                let needed = i128::from(need.count) - back * i128::from(units - 1);
                let row = left.row(need.item);
                if needed > row.free {
                    all[place].push(need.with_count(narrow(needed - row.free)));
                }
                row.free = (row.free - (each - back) * i128::from(units)).max(0);
            }
        }
        all
    }

    /// What is done of each step, and what that gains each tick.
    fn work_on(&self, yard: Yard<'_>, step: usize) -> Effort {
        let unit = u128::from(self.steps[step].ticks) * u128::from(Fixed::SCALE);
        let mut effort = Effort {
            done: unit.saturating_mul(self.units(yard, step).0.into()),
            planned: unit.saturating_mul(self.steps[step].times.into()),
            pace: 0,
        };
        let parts = self.parts.iter().filter(|part| part.step == step);
        for job in parts.filter_map(|part| yard.crafting.jobs.get(part.job)) {
            // A bench's modifiers may make its unit longer or shorter than the plan's.
            let scaled =
                |work: u64| unit.saturating_mul(work.into()).checked_div(job.unit_work().into());
            let work = job.work_at(yard.store.world.now).min(job.unit_work());
            effort.done = effort.done.saturating_add(scaled(work).unwrap_or(0));
            effort.pace = effort.pace.saturating_add(scaled(job.pace).unwrap_or(0));
        }
        effort
    }

    pub fn effort(&self, yard: Yard<'_>) -> Effort {
        let each = (0..self.steps.len()).map(|step| self.work_on(yard, step));
        each.fold(Effort::default(), |sum, step| Effort {
            done: sum.done.saturating_add(step.done),
            planned: sum.planned.saturating_add(step.planned),
            pace: sum.pace.saturating_add(step.pace),
        })
    }

    /// The time that its busiest bench, or its actor, still has to craft for.
    fn ticks_left(&self, yard: Yard<'_>) -> Option<Ticks> {
        let speed =
            |id: &BenchId| yard.crafting.benches.get(*id).map_or(0, |it| it.speed.magnitude());
        let mut loads = Vec::<(Option<BenchId>, u128)>::new();
        for (place, step) in self.steps.iter().enumerate() {
            let Effort { done, planned, .. } = self.work_on(yard, place);
            if done >= planned {
                continue;
            }
            let mut workers =
                Vec::from_iter(step.benches.iter().filter(|it| speed(it) > 0).map(|it| Some(*it)));
            let mut pace: u128 = step.benches.iter().map(|id| u128::from(speed(id))).sum();
            if self.actor.is_some() {
                (workers, pace) = (vec![None], Fixed::SCALE.into());
            }
            if pace == 0 {
                return None;
            }
            let ticks = (planned - done).div_ceil(pace);
            for worker in workers {
                match loads.iter_mut().find(|(other, _)| *other == worker) {
                    Some((_, load)) => *load = load.saturating_add(ticks),
                    None => loads.push((worker, ticks)),
                }
            }
        }
        let most = loads.into_iter().map(|(_, load)| load).max().unwrap_or(0);
        Some(Ticks::try_from(most).unwrap_or(Ticks::MAX))
    }
}

impl Requests {
    pub fn plan_of(&self, yard: Yard<'_>, id: JobId) -> Option<RequestPlan> {
        Some(self.all.get(&id)?.describe(yard, &yard.store.reserved.of(id)))
    }

    /// A request's progress, and the ticks that it has left.
    pub fn overall(&self, yard: Yard<'_>, id: JobId) -> Option<(f64, Option<Ticks>)> {
        let (request, job) = (self.all.get(&id)?, yard.crafting.jobs.get(id)?);
        let progress = match request.effort(yard) {
            _ if job.state == JobState::Completed => 1.0,
            Effort { planned: 0, .. } => job.done as f64 / job.count as f64,
            Effort { done, planned, .. } => (done as f64 / planned as f64).min(1.0),
        };
        Some((progress, if job.has_ended() { None } else { request.ticks_left(yard) }))
    }
}
