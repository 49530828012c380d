//! Turns committed changes into the requests that must look again.

use super::state::RequestState;
use super::{Requests, Works, Yard};
use crate::base::{ActorId, ContainerId, ItemId, JobId, ObjectId, ObjectKind, Order};
use crate::logistics::End;
use crate::robots::Robots;
use crate::world::Change;

impl Requests {
    pub fn notice(&mut self, works: &mut Works<'_>, change: Change) {
        if let Change::Job(id) = change
            && self.all.contains_key(&id)
            && works.crafting.jobs.get(id).is_none_or(|job| job.has_ended())
        {
            return self.close(works, id);
        }
        if !self.live.is_empty() {
            self.react(works.yard(), change);
        }
    }

    fn react(&mut self, yard: Yard<'_>, change: Change) {
        let Yard { store, crafting, .. } = yard;
        match change {
            Change::Job(id) => {
                let Some(job) = crafting.jobs.get(id) else { return };
                self.stir(job.part_of.unwrap_or(id));
                if let Some(bench) = job.site.bench {
                    self.stir_at(yard, bench.into(), false);
                }
            }
            Change::Gained(id, item) => {
                self.stir_at(yard, id.into(), false);
                self.tell_of(yard, id.into(), Some(item));
            }
            Change::Lost(id, _) => self.stir_at(yard, id.into(), false),
            Change::Lifted(id, ..) | Change::ClaimVoided(id, _) => {
                self.stir_at(yard, id.into(), false)
            }
            Change::Ground(id) => {
                self.stir_at(yard, id.into(), false);
                if let Some(ground) = store.ground.get(id) {
                    self.tell_of(yard, id.into(), Some(ground.stack.item));
                }
            }
            Change::Container(id) => {
                self.stir_at(yard, id.into(), true);
                let owner = store.containers.get(id).map(|found| found.owner.map(ObjectId::kind));
                match owner {
                    Some(None | Some(ObjectKind::Bench)) => self.shake_all(),
                    _ => self.tell_of(yard, id.into(), None),
                }
            }
            Change::Destroyed(id, _) => self.stir_at(yard, id, true),
            Change::Actor(id) => self.stir_at(yard, id.into(), true),
            Change::ActorMoved(id) => self.actor_moved(id),
            Change::Bench | Change::Seams => self.shake_all(),
            Change::Var(_) => {
                let seams = &crafting.seams;
                let mut asked = seams.validators.names().chain(seams.modifiers.names());
                if asked.next().is_some() || store.rules.names().next().is_some() {
                    self.shake_all();
                }
            }
            _ => {}
        }
    }

    pub(super) fn stir(&mut self, id: JobId) {
        if let Some(request) = self.all.get(&id).filter(|it| self.live.contains(&(it.born, id))) {
            self.stirred.insert((request.born, id));
        }
    }

    fn shake(&mut self, id: JobId) {
        if let Some(request) = self.all.get_mut(&id) {
            request.is_shaken = true;
            self.stirred.insert((request.born, id));
        }
    }

    pub fn shake_all(&mut self) {
        for (_, id) in self.live.clone() {
            self.shake(id);
        }
    }

    /// Shakes every base's requests if robots can now go other ways.
    pub(super) fn heed_reach(&mut self, robots: &mut Robots) {
        if std::mem::take(&mut robots.reach_changed) {
            for (_, id) in self.live.clone() {
                if self.all[&id].base().is_some() {
                    self.shake(id);
                }
            }
        }
    }

    /// Whether a request is stirred, and whether it is shaken, as they will be once it has heard
    /// of the robots.
    pub fn unrest(&self, robots: &Robots, request: &RequestState) -> [bool; 2] {
        let key = (request.born, request.id);
        let will_hear =
            robots.reach_changed && request.base().is_some() && self.live.contains(&key);
        [will_hear || self.stirred.contains(&key), will_hear || request.is_shaken]
    }

    /// Stirs, or shakes, the requests that watch an object or have a lot or a call there.
    fn stir_at(&mut self, yard: Yard<'_>, place: ObjectId, shakes: bool) {
        let mut concerned = self.watchers.get(&place).cloned().unwrap_or_default();
        concerned.extend(yard.store.reserved.at(place).iter().map(|lot| lot.job));
        if let Some(id) = place.typed() {
            concerned.extend(yard.robots.logistics.calls_at(id).iter().map(|call| call.by));
        }
        for id in concerned {
            if shakes && self.all.get(&id).is_some_and(|it| self.live.contains(&(it.born, id))) {
                self.shake(id);
            } else {
                self.stir(id);
            }
        }
    }

    /// Its lots may now be in another space, and other containers within its reach.
    fn actor_moved(&mut self, actor: ActorId) {
        for id in self.watchers.get(&actor.into()).cloned().unwrap_or_default() {
            if let Some(request) = self.all.get_mut(&id)
                && (request.within.is_some() || !request.from.is_empty() || request.to.is_some())
            {
                request.has_news = !request.missing.is_empty();
                self.stir(id);
            }
        }
    }

    /// Tells the requests that lack anything that one item, or any, may have appeared in a place.
    fn tell_of(&mut self, yard: Yard<'_>, place: ObjectId, item: Option<ItemId>) {
        for key in &self.short {
            if let Some(request) = self.all.get_mut(&key.1)
                && item.is_none_or(|item| request.ingredients.binary_search(&item).is_ok())
                && request.may_draw_on(yard, place)
            {
                request.has_news = true;
                self.stirred.insert(*key);
            }
        }
    }

    /// Tells the older requests that lack anything that this one would now give up its lots.
    pub(super) fn tell_elders(&mut self, born: u64) {
        for key in self.short.iter().take_while(|(other, _)| *other < born) {
            if let Some(request) = self.all.get_mut(&key.1) {
                request.has_news = true;
                self.stirred.insert(*key);
            }
        }
    }

    /// Stirs the requests that may wait for this one: its actor's, or those that share a bench.
    pub(super) fn stir_rivals(&mut self, yard: Yard<'_>, id: JobId) {
        let Some(actor) = self.all.get(&id).map(|request| request.actor) else { return };
        let rivals = match actor {
            Some(actor) => yard.crafting.jobs_of(actor.into()),
            None => self
                .live
                .iter()
                .map(|(_, id)| *id)
                .filter(|id| self.all[id].actor.is_none())
                .collect(),
        };
        for rival in rivals.into_iter().filter(|rival| *rival != id) {
            self.stir(rival);
        }
    }

    /// Lists a request under all that it now depends on, besides the places of its lots.
    pub(super) fn watch(&mut self, yard: Yard<'_>, request: &mut RequestState) {
        self.unwatch(request);
        let mut watched = Vec::from_iter(request.actor.map(ObjectId::from));
        watched.extend(request.to.map(ObjectId::from));
        // A craft may still wait at a bench that can no longer run its step.
        watched.extend(request.stints.iter().map(|stint| ObjectId::from(stint.bench)));
        let mut benches =
            Vec::from_iter(request.steps.iter().flat_map(|step| &step.benches).copied());
        benches.order();
        benches.dedup();
        for id in benches {
            let Some(bench) = yard.crafting.benches.get(id) else { continue };
            watched.push(id.into());
            let links = [&bench.input, &bench.output, &bench.fuel].into_iter().flatten();
            let found = links.filter_map(|link| bench.linked(yard.store, id, link));
            watched.extend(found.map(ObjectId::from));
        }
        watched.order();
        watched.dedup();
        for object in &watched {
            self.watchers.entry(*object).or_default().push(request.id);
        }
        request.watched = watched;
        self.note_shortness(request);
    }

    pub(super) fn note_shortness(&mut self, request: &RequestState) {
        if request.missing.is_empty() {
            self.short.remove(&(request.born, request.id));
            self.answers.remove(&request.id);
        } else {
            self.short.insert((request.born, request.id));
        }
    }

    pub(super) fn unwatch(&mut self, request: &mut RequestState) {
        for object in std::mem::take(&mut request.watched) {
            let Some(watchers) = self.watchers.get_mut(&object) else { continue };
            watchers.retain(|id| *id != request.id);
            if watchers.is_empty() {
                self.watchers.remove(&object);
            }
        }
    }
}

impl RequestState {
    /// False only if what is in a place is none of its stock.
    fn may_draw_on(&self, yard: Yard<'_>, place: ObjectId) -> bool {
        let store = yard.store;
        let container = place.typed::<ContainerId>().filter(|id| store.containers.contains(*id));
        match (self.actor, container) {
            (Some(actor), Some(id)) => {
                store.containers[id].owner == Some(actor.into())
                    || self.from.contains(&id)
                    || self.within.is_some()
            }
            (Some(_), None) => false,
            (None, Some(id)) => {
                End::of(store, id).is_some_and(End::is_source)
                    || yard.robots.logistics.is_served(id)
            }
            (None, None) => true,
        }
    }
}
