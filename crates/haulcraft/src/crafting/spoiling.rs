//! `escrow_ages`: perishables that spoil while a job holds them.

use std::collections::VecDeque;

use super::{Crafting, Held, Job};
use crate::base::{Cause, JobId, Position, Ticks, Timer};
use crate::content::Recipe;
use crate::inventory::Store;
use crate::world::events::JobState;
use crate::world::{Change, EventKind, Topic};

/// The `detail` of a job's timer for spoiling. A unit that is finished on that tick goes first.
pub(super) const SPOILING: u32 = 1;

fn total(line: &VecDeque<Held>) -> u64 {
    line.iter().fold(0, |sum, held| sum.saturating_add(held.stack.count))
}

impl Job {
    fn spoils_at(&self, store: &Store) -> Option<Ticks> {
        self.escrow.iter().flatten().filter_map(|held| store.spoils_at(&held.stack)).min()
    }

    /// Sets the timer for the first of its escrow to spoil.
    #[inline]
    pub(super) fn schedule_spoiling(&self, store: &mut Store, id: JobId) {
        if store.world.content.escrow_ages
            && let Some(due) = self.spoils_at(store)
        {
            let timer = Timer { detail: SPOILING, ..self.timer(id) };
            store.world.schedule(due.max(store.world.now), timer);
        }
    }

    /// Whether anything that the present unit takes has spoiled.
    fn has_spoiled_unit(&self, store: &Store, recipe: &Recipe) -> bool {
        recipe.inputs.iter().zip(&self.escrow).any(|(line, held)| {
            let unit = Held::split_front(&mut held.clone(), line.count);
            unit.iter().any(|held| store.is_spoiled(&held.stack))
        })
    }

    /// Gives back what has spoiled as what it became, and says whether a tool was among that.
    fn return_rot(&mut self, store: &mut Store, id: JobId, inputs: usize, at: Position) -> bool {
        let mut lost_tool = false;
        for (place, line) in self.escrow.iter_mut().enumerate() {
            for held in std::mem::take(line) {
                if !store.is_spoiled(&held.stack) {
                    line.push_back(held);
                    continue;
                }
                lost_tool |= place >= inputs;
                if let Some(stack) = store.spoil(held.stack, id.into(), at.into()) {
                    Held { stack, from: held.from }.give_back(store, at);
                }
            }
        }
        lost_tool
    }
}

impl Crafting {
    /// Refunds the units whose inputs have spoiled. A job that is left with none fails.
    pub(super) fn spoil_escrow(&mut self, store: &mut Store, id: JobId) {
        let Some(job) = self.jobs.get(id) else { return };
        let spoiled = job.escrow.iter().flatten().find(|held| store.is_spoiled(&held.stack));
        let Some(Held { stack, .. }) = spoiled else { return job.schedule_spoiling(store, id) };
        let (content, at) = (store.world.content.clone(), self.scene(store, &job.site).at());
        let (recipe, item) = (&content[job.site.recipe], content[stack.item].name.clone());
        let job = &mut self.jobs[id];
        if job.has_spoiled_unit(store, recipe) {
            (job.work, job.since) = (0, store.world.now);
        }
        let lost_tool = job.return_rot(store, id, recipe.inputs.len(), at);
        let whole =
            recipe.inputs.iter().zip(&job.escrow).map(|(line, held)| total(held) / line.count);
        let units = if lost_tool { 0 } else { whole.fold(job.left(), u64::min) };
        if units == 0 {
            return self.end(store, id, JobState::Failed, Some(Cause::Spoiled { item }.into()));
        }
        for (line, held) in recipe.inputs.iter().zip(&mut job.escrow) {
            let kept = Held::split_front(held, line.count * units).into_iter().collect();
            for spare in std::mem::replace(held, kept) {
                spare.give_back(store, at);
            }
        }
        let lost = job.left() - units;
        job.count -= lost;
        store.world.emit(Topic::Crafting, id, || EventKind::JobShortened { count: job.count });
        store.world.changes.extend(job.part_of.map(Change::Job));
        job.repay(store, lost);
        job.schedule_spoiling(store, id);
        let (is_active, bench) = (job.is_active(), job.site.bench);
        self.recount(store, id);
        if let Some(bench) = bench {
            self.review_post(bench);
        }
        if is_active {
            self.drive(store, id);
        }
    }
}
