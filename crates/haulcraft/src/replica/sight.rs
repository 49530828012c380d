//! Which objects a client may see, and which it may look into.

use crate::base::{
    ActorId, JobId, ObjectId, ObjectKind, Position, Result, SortedMap, Team, length_from_f64,
};
use crate::economy::Economy;

/// The objects that a client may see from outside, and those that are open to it.
#[derive(Clone, Debug, Default)]
pub struct Sight(SortedMap<ObjectId, bool>);

impl Sight {
    /// Nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// What a player's actor sees: itself, open; all else within `radius`, from outside; and the
    /// containers, benches and ground stacks within `reach` that are its team's or nobody's, open.
    ///
    /// This looks at every object but the ground stacks. A large world should fill a sight from
    /// its own areas of interest.
    ///
    /// # Errors
    /// `stale_handle`.
    pub fn around(economy: &Economy, actor: ActorId, radius: f64, reach: f64) -> Result<Self> {
        let (viewer, mut sight) = (economy.actor(actor)?, Self::new());
        let [far, near] = [radius, reach].map(length_from_f64);
        let mut look = |id: ObjectId, at: Position, team: Option<Team>| {
            if team.is_some_and(|team| viewer.team().sees(team)) && viewer.at().within(near, at) {
                sight.open(id);
            } else if viewer.at().within(far, at) {
                sight.see(id);
            }
        };
        let standing = economy.store.containers.iter().filter(|(_, each)| each.owner.is_none());
        for (id, each) in standing {
            look(id.into(), each.at, Some(each.team));
        }
        for each in economy.benches() {
            look(each.id().into(), each.at(), Some(each.team()));
        }
        let lying = economy.ground_near(viewer.at(), radius.max(reach));
        for each in lying {
            look(each.id().into(), each.at(), Some(each.team()));
        }
        for each in economy.actors() {
            look(each.id().into(), each.at(), None);
        }
        for each in economy.pickups() {
            look(each.id().into(), each.at(), None);
        }
        // A container that is an item is left out, or it would show through the container around
        // it.
        let robots =
            economy.robots().filter(|each| !economy.store.carriers.contains_key(&each.id()));
        for each in robots {
            look(each.id().into(), each.at(), None);
        }
        sight.open(actor);
        Ok(sight)
    }

    /// Shows an object from outside: no stacks, wallet, cooldowns, jobs or vars. A robot's cargo
    /// is in plain view.
    pub fn see(&mut self, id: impl Into<ObjectId>) -> &mut Self {
        self.0.entry(id.into()).or_insert(false);
        self
    }

    /// Shows all of an object, with its containers, those inside them, and its jobs.
    pub fn open(&mut self, id: impl Into<ObjectId>) -> &mut Self {
        self.0.insert(id.into(), true);
        self
    }

    /// Takes back what was shown of an object, such as one behind a wall.
    pub fn hide(&mut self, id: impl Into<ObjectId>) -> &mut Self {
        self.0.remove(&id.into());
        self
    }

    /// Every object that exists and is shown, directly or as a part, and whether it is open.
    pub(super) fn unfold(&self, economy: &Economy) -> SortedMap<ObjectId, bool> {
        let mut shown = self.0.clone();
        shown.retain(|id, _| economy.exists(*id));
        let mut next: Vec<_> = shown.iter().filter(|(_, open)| **open).map(|(id, _)| *id).collect();
        while let Some(id) = next.pop() {
            for part in parts(economy, id) {
                if shown.insert(part, true) != Some(true) {
                    next.push(part);
                }
            }
        }
        let robots = shown.keys().filter_map(|id| economy.robots.all.get(id.typed()?));
        let cargoes: Vec<_> = robots.map(|robot| (robot.cargo.into(), true)).collect();
        shown.extend(cargoes);
        shown
    }
}

fn parts(economy: &Economy, id: ObjectId) -> Vec<ObjectId> {
    let store = &economy.store;
    if let Some(container) = id.typed().and_then(|id| store.containers.get(id)) {
        let insides = container.slots.iter().filter_map(|(_, each)| Some(each.contents()?.into()));
        let is_for_it = |job: &JobId| economy.requests.all[job].base() == id.typed();
        return insides.chain(economy.requests.live().filter(is_for_it).map(Into::into)).collect();
    }
    if let Some(ground) = id.typed().and_then(|id| store.ground.get(id)) {
        return ground.stack.contents().map(Into::into).into_iter().collect();
    }
    let containers = store.world.directory.of(id).parts.iter().map(|(_, part)| (*part).into());
    let crafts = matches!(id.kind(), ObjectKind::Actor | ObjectKind::Bench);
    let jobs = if crafts { economy.crafting.jobs_of(id) } else { Vec::new() };
    containers.chain(jobs.into_iter().map(Into::into)).collect()
}
