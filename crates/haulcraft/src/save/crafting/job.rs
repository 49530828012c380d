//! A saved job, with its escrow.

use std::collections::VecDeque;

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::load_carry;
use crate::base::{
    ActorId, Arena, BenchId, ContainerId, ErrorCode, Fixed, JobId, Name, Ref, SortedMap, SortedSet,
    Ticks, limits,
};
use crate::content::RecipeId;
use crate::crafting::{BenchState, Held, Job, Site, Terms, WhenFull};
use crate::inventory::Store;
use crate::save::reader::{Reader, ensure};
use crate::save::stack::SavedStack;
use crate::save::world::About;
use crate::save::{SaveError, is_default};
use crate::world::events::JobState;

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct SavedJob {
    pub id: JobId,
    pub born: u64,
    pub rank: u64,
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
    pub recipe: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crafter: Option<ActorId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bench: Option<BenchId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub station: Option<Name>,
    pub state: JobState,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Option<ErrorCode>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ended: Option<Ticks>,
    pub count: u64,
    pub done: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<Ref<ContainerId>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when_full: WhenFull,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ordered: bool,
    /// Whether it stands for a request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub request: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub part_of: Option<JobId>,
    /// One unit's time, cost and factor on outputs, after modifiers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ticks: Ticks,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: SortedMap<Name, u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub output: Fixed,
    #[serde(default, with = "crate::save::digits", skip_serializing_if = "is_default")]
    pub seed: u64,
    /// The millionths that are owed of each output.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carry: Vec<u32>,
    /// Millionths of a tick, done on the next unit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub work: u64,
    /// For each input line, then each tool line, in the order of use.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub escrow: Vec<Vec<SavedHeld>>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct SavedHeld {
    pub stack: SavedStack,
    pub from: ContainerId,
}

impl SavedJob {
    pub fn of(store: &Store, id: JobId, job: &Job) -> Self {
        let line = |line: &VecDeque<Held>| {
            line.iter()
                .map(|held| SavedHeld {
                    stack: SavedStack::of(store, &held.stack),
                    from: held.from,
                })
                .collect()
        };
        Self {
            id,
            born: job.born,
            rank: job.rank,
            about: About::of(store, id),
            recipe: job.recipe.clone(),
            crafter: job.site.crafter,
            bench: job.site.bench,
            station: job.site.station.clone(),
            state: job.state,
            reason: job.reason,
            ended: job.has_ended().then_some(job.since),
            count: job.count,
            done: job.done,
            to: job.to.clone(),
            when_full: job.when_full,
            ordered: job.ordered,
            request: job.is_request,
            part_of: job.part_of,
            ticks: job.terms.ticks,
            cost: job.terms.cost.iter().cloned().collect(),
            output: job.terms.output,
            seed: job.seed,
            carry: job.carry.to_vec(),
            work: job.work_at(store.world.now),
            escrow: job.escrow.iter().map(line).collect(),
        }
    }

    pub fn load(
        &self,
        reader: &mut Reader<'_>,
        benches: &Arena<BenchId, BenchState>,
    ) -> Result<(JobId, Job), SaveError> {
        self.about.load(reader, self.id)?;
        let (recipe, now) = (self.recipe.clone(), reader.store.world.now);
        // A job whose recipe is gone has ended, or is about to, and never looks it up.
        let id = reader.store.world.content.recipe(&recipe).map_or(RecipeId(0), |found| found.id);
        let (crafter, bench, station) = (self.crafter, self.bench, self.station.clone());
        let escrow = self.escrow.iter().map(|line| {
            line.iter()
                .map(|SavedHeld { stack, from }| {
                    let mut stack = stack.load(reader, self.id.into())?;
                    reader.store.age_in_escrow(&mut stack);
                    Ok(Held { stack, from: *from })
                })
                .collect()
        });
        let job = Job {
            escrow: escrow.collect::<Result<_, SaveError>>()?,
            born: reader.born(self.born)?,
            rank: self.rank,
            site: Site { recipe: id, crafter, bench, station },
            recipe,
            state: self.state,
            reason: self.reason,
            error: None,
            count: self.count,
            done: self.done,
            to: self.to.clone(),
            when_full: self.when_full,
            ordered: self.ordered,
            is_request: self.request,
            part_of: self.part_of,
            terms: Terms {
                ticks: reader.ticks(self.ticks)?,
                cost: self.cost.clone().into_iter().collect(),
                output: self.output,
            },
            seed: self.seed,
            carry: load_carry(&self.carry)?,
            work: 0,
            since: self.ended.map_or(Ok(now), |tick| reader.past(tick))?,
            pace: 0,
            due: None,
            is_returning: false,
        };
        let in_range = self.done <= self.count && self.count <= limits::COUNT;
        ensure(in_range && self.output >= Fixed::ZERO, "a job's numbers are out of range")?;
        let sound = match job.has_ended() {
            true => self.ended.is_some() && self.escrow.is_empty(),
            false => {
                let has_work = match self.request {
                    true => {
                        bench.is_none()
                            && self.part_of.is_none()
                            && self.escrow.is_empty()
                            && self.count > 0
                    }
                    false => job.left() > 0 && job.site.owners().next().is_some(),
                };
                (self.ended.is_none() && has_work)
                    && crafter.is_none_or(|id| reader.store.world.actors.contains(id))
                    && bench.is_none_or(|id| benches.contains(id))
            }
        };
        ensure(sound, "a job does not match its state, its crafter or its bench")?;
        // In proportion, so that a finished unit stays finished however its time was rounded.
        let work =
            (u128::from(self.work) * u128::from(job.terms.ticks)).checked_div(self.ticks.into());
        let work = work.map_or(self.work, |work| u64::try_from(work).unwrap_or(u64::MAX));
        Ok((self.id, Job { work, ..job }))
    }
}

/// Whether the job's recipe is one of the `unchanged`, and would still take what is in escrow.
pub(super) fn can_go_on(store: &Store, job: &Job, unchanged: &SortedSet<Name>) -> bool {
    if !unchanged.contains(&job.recipe) {
        return false;
    }
    let lines = || store.world.content[job.site.recipe].lines();
    lines().count() == job.escrow.len()
        && lines()
            .zip(&job.escrow)
            .all(|(line, held)| held.iter().all(|held| line.includes(held.stack.item)))
}
