//! What requests need of crafting: a job that stands for the whole, and jobs that are its parts.

use super::plan::Plan;
use super::{Carry, Craft, Crafting, Job, Site, Terms, WhenFull};
use crate::base::{ActorId, BenchId, ContainerId, Error, ErrorCode, JobId, Name, Result, Stack};
use crate::content::RecipeId;
use crate::inventory::Store;
use crate::world::events::JobState;
use crate::world::{EventKind, Topic};

/// What the job of a request shows.
pub(crate) struct Whole {
    pub crafter: Option<ActorId>,
    pub station: Option<Name>,
    pub recipe: Name,
    pub count: u64,
    pub label: Option<Name>,
}

impl Crafting {
    /// Makes the job of a request. It holds nothing, and takes no place under any cap.
    pub fn open_whole(&mut self, store: &mut Store, whole: Whole) -> JobId {
        let Whole { crafter, station, recipe, count, label } = whole;
        let born = store.world.birth();
        let id = self.jobs.insert(Job {
            born,
            rank: born,
            site: Site { recipe: RecipeId(0), crafter, bench: None, station },
            recipe: recipe.clone(),
            state: JobState::Queued,
            reason: None,
            error: None,
            count,
            done: 0,
            to: None,
            when_full: WhenFull::Wait,
            ordered: false,
            is_request: true,
            part_of: None,
            terms: Terms::default(),
            seed: 0,
            carry: Carry::new(),
            escrow: Vec::new(),
            work: 0,
            since: store.world.now,
            pace: 0,
            due: None,
            is_returning: false,
        });
        self.owned.extend(crafter.map(|crafter| (crafter.into(), born, id)));
        super::job::name_job(store, id, label.as_ref());
        let accepted = || EventKind::JobAccepted { recipe, count, crafter, bench: None };
        store.world.emit(Topic::Crafting, id, accepted);
        id
    }

    /// Says how a request stands, and on which tick it wants to be looked at again.
    pub fn report(
        &mut self,
        store: &mut Store,
        id: JobId,
        (state, error): (JobState, Option<Error>),
        due: Option<crate::base::Ticks>,
    ) {
        let scheduled = self.jobs[id].due;
        self.set_state(store, id, state, error);
        if let Some(due) = due {
            self.jobs[id].due = scheduled;
            self.set_due(store, id, due);
        }
    }

    /// The terms on which a site would craft, if it may at all. A cooldown only puts that off.
    pub fn terms_at(&self, store: &Store, site: &Site) -> Result<Terms> {
        let scene = self.scene(store, site);
        match scene.admit() {
            Err(error) if error.code() != ErrorCode::Cooldown => return Err(error),
            _ => {}
        }
        if site.crafter.is_none() {
            scene.check_needs_no_crafter()?;
        }
        match super::plan::vetoed(scene) {
            Some((0, refusal)) => Err(refusal),
            _ => scene.terms(),
        }
    }

    /// The containers around an actor that its crafts may take from, nearest first.
    pub fn near_actor(&self, store: &Store, actor: ActorId, radius: u32) -> Vec<ContainerId> {
        let site = Site { recipe: RecipeId(0), crafter: Some(actor), bench: None, station: None };
        self.scene(store, &site).near(radius)
    }

    /// Why a craft would be refused, if it would.
    pub fn check_part(&self, store: &Store, site: &Site, craft: &Craft) -> Result<()> {
        let scene = self.scene(store, site);
        scene.admit()?;
        Plan::new(scene, craft, craft.count)?.check(craft.count.unwrap_or(1)).map(drop)
    }

    /// Starts a craft for a request, out of what that has reserved.
    pub fn start_part(
        &mut self,
        store: &mut Store,
        whole: JobId,
        site: &Site,
        craft: &Craft,
    ) -> Result<JobId> {
        let id = store.atomically(|store| self.accept(store, site, craft))?;
        self.jobs[id].part_of = Some(whole);
        for held in self.jobs[id].escrow.iter().flatten() {
            store.reserved.remove(whole, held.from.into(), &held.stack);
        }
        self.enqueue(store, id);
        Ok(id)
    }

    /// Reserves what a job puts into a container, if the job is part of a request that goes on.
    #[inline]
    pub(super) fn hand_to_whole(
        &self,
        store: &mut Store,
        id: JobId,
        to: ContainerId,
        stack: &Stack,
    ) {
        if let Some(whole) = self.jobs[id].part_of
            && self.jobs.get(whole).is_some_and(|whole| !whole.has_ended())
        {
            store.reserved.add(whole, to.into(), stack);
        }
    }

    /// Has robots serve a bench from now on.
    pub fn serve_bench(&mut self, id: BenchId) {
        let bench = &mut self.benches[id];
        if !std::mem::replace(&mut bench.is_served, true) {
            self.watch.wake(super::Waiter::Post(bench.born, id));
        }
    }
}
