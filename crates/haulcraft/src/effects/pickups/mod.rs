//! Placed pickups: their state, and creating, configuring and destroying them.

mod contact;
mod taking;
mod view;
mod whereabouts;

use std::sync::Arc;

pub use self::taking::Taking;
pub use self::view::PickupView;
use self::whereabouts::Whereabouts;
use super::Scope;
use super::loot::Haul;
use super::reach::Reaches;
use crate::base::{
    ActorId, Arena, Name, ObjectKind, Phase, PickupId, Position, Result, Rng, SortedSet, Team,
    Ticks, Timer, UNIT,
};
use crate::content::def::{Overlay, Pickup, Trigger, listed};
use crate::content::{Checker, Content};
use crate::inventory::Audit;
use crate::world::{Area, World};

#[derive(Clone, Default)]
pub(crate) struct Pickups {
    pub all: Arena<PickupId, PickupState>,
    index: Reaches<PickupId>,
    holding: SortedSet<(ActorId, PickupId)>,
    /// Kept from the first pickup on.
    actors: Option<Whereabouts>,
    /// The latest rules, so that a row of like pickups shares them.
    recent: Option<Arc<PickupSpec>>,
}

#[derive(Clone)]
pub(crate) struct PickupState {
    pub born: u64,
    pub at: Position,
    pub team: Team,
    pub spec: Arc<PickupSpec>,
    pub rng: Rng,
    pub is_gone: bool,
    pub back_at: Option<Ticks>,
    /// In the order in which they began.
    pub holds: Vec<Hold>,
}

#[derive(Clone, Copy)]
pub(crate) struct Hold {
    pub actor: ActorId,
    pub since: Ticks,
    pub until: Ticks,
    /// The host vouches for the reach, so moving does not cancel it.
    pub reported: bool,
}

/// A pickup's validated rules.
#[derive(Default)]
pub(crate) struct PickupSpec {
    /// Its kind's name and its own fields, as written.
    pub source: Pickup,
    /// The content no longer has something that `source` names.
    pub is_inert: bool,
    effect: Option<Name>,
    items: Haul,
    loot: Option<Name>,
    only: Vec<Name>,
    trigger: Trigger,
    hold: Ticks,
    radius: u32,
    respawn: Option<Ticks>,
}

impl PickupSpec {
    pub fn compile(content: &Content, source: Pickup) -> Result<Self> {
        Checker::strict(content, |cx| {
            let def = source.resolve(cx);
            let trigger = def.trigger.unwrap_or_default();
            // A contact pickup comes back no sooner than the next tick. That bounds every chain of
            // contacts and teleports: within one tick, each is taken once.
            let soonest = Ticks::from(trigger == Trigger::Contact);
            Self {
                is_inert: false,
                items: cx.list("items", &def.items, Checker::goods).into(),
                only: listed(&def.has_tag).to_vec(),
                trigger,
                hold: cx.ticks("hold_seconds", def.hold_seconds).unwrap_or(0),
                radius: cx.length("radius", def.radius).unwrap_or(UNIT.unsigned_abs()),
                respawn: cx.ticks("respawn", def.respawn).map(|ticks| ticks.max(soonest)),
                effect: def.effect,
                loot: def.loot,
                source,
            }
        })
    }

    pub fn inert(source: Pickup) -> Self {
        Self { source, is_inert: true, trigger: Trigger::Press, ..Self::default() }
    }
}

impl PickupState {
    fn area(&self) -> Area {
        Area { centre: self.at, radius: self.spec.radius }
    }

    fn schedule(&self, world: &mut World, id: PickupId, due: Ticks) {
        let timer = Timer { phase: Phase::Pickups, born: self.born, detail: 0, object: id.into() };
        world.schedule(due, timer);
    }
}

/// Without what is one pickup's own.
fn template(def: &Pickup) -> Pickup {
    Pickup { name: None, at: None, space: None, team: None, user: None, ..def.clone() }
}

impl Pickups {
    /// Takes over saved pickups, and indexes them.
    pub fn restore(world: &World, all: Arena<PickupId, PickupState>) -> Self {
        let mut pickups = Self::default();
        for (id, pickup) in all.iter() {
            pickups.index.insert(pickup.area(), pickup.born, id);
            pickups.holding.extend(pickup.holds.iter().map(|hold| (hold.actor, id)));
        }
        Self { actors: (!all.is_empty()).then(|| Whereabouts::of(world)), all, ..pickups }
    }

    fn spec(&mut self, content: &Content, source: Pickup) -> Result<Arc<PickupSpec>> {
        let spec = match self.recent.take().filter(|spec| spec.source == source) {
            Some(spec) => spec,
            None => Arc::new(PickupSpec::compile(content, source)?),
        };
        Ok(self.recent.insert(spec).clone())
    }

    pub fn create(&mut self, scope: &mut Scope<'_>, def: &Pickup) -> Result<PickupId> {
        let world = &mut scope.store.world;
        let full = Checker::strict(&world.content, |cx| def.resolve(cx))?;
        let spec = self.spec(&world.content, template(def))?;
        let at = world.position(full.at, &full.space, Position::default())?;
        let team = world.team(&full.team, Team::NONE);
        let (id, born) = (self.all.next_handle(), world.birth());
        world.describe(id, &def.name, full.user)?;
        world.created(id);
        let rng = world.stream_for(ObjectKind::Pickup, &def.name, born);
        let (is_gone, back_at, holds) = (false, None, Vec::new());
        self.all.insert(PickupState { born, at, team, spec, rng, is_gone, back_at, holds });
        self.index.insert(self.all[id].area(), born, id);
        self.actors.get_or_insert_with(|| Whereabouts::of(world));
        self.offer(scope, id, None);
        Ok(id)
    }

    /// Changes the fields that `def` gives. One that is gone stays so.
    pub fn configure(&mut self, scope: &mut Scope<'_>, id: PickupId, def: &Pickup) -> Result<()> {
        let (world, old) = (&mut scope.store.world, self.all.find(id)?.clone());
        let spec = self.spec(&world.content, old.spec.source.clone().overlay(template(def)))?;
        let at = world.position(def.at, &def.space, old.at)?;
        let team = world.team(&def.team, old.team);
        world.describe(id, &def.name, def.user)?;
        world.configured(id);
        let pickup = &mut self.all[id];
        (pickup.at, pickup.team, pickup.spec) = (at, team, spec);
        self.index.remove(old.area(), old.born);
        self.index.insert(pickup.area(), old.born, id);
        for hold in &old.holds {
            if !self.all[id].can_be_held(world, hold) {
                self.release(world, hold.actor, id);
            }
        }
        self.offer(scope, id, (old.spec.trigger == Trigger::Contact).then_some(old.area()));
        Ok(())
    }

    pub fn destroy(&mut self, world: &mut World, id: PickupId) -> Result<()> {
        self.all.find(id)?;
        self.cancel_holds(world, id);
        if let Some(pickup) = self.all.remove(id) {
            self.index.remove(pickup.area(), pickup.born);
            world.destroyed(id, pickup.at);
        }
        Ok(())
    }

    pub(super) fn schedule_all(&self, world: &mut World) {
        for (id, pickup) in self.all.iter() {
            let dues = pickup.holds.iter().map(|hold| hold.until).chain(pickup.back_at);
            for due in dues {
                pickup.schedule(world, id, due);
            }
        }
    }

    pub(super) fn audit(&self, audit: &mut Audit<'_>) {
        let (world, mut holds) = (&audit.store.world, 0);
        for (id, pickup) in self.all.iter() {
            let indexed = self.index.contains(pickup.area(), pickup.born);
            audit.check(indexed, || format!("{id:?} is not indexed"));
            audit
                .check(pickup.back_at.is_none_or(|due| pickup.is_gone && due >= world.now), || {
                    format!("{id:?} is waiting to respawn when it should not be")
                });
            for Hold { actor, until, .. } in &pickup.holds {
                let live = world.actors.contains(*actor) && *until >= world.now && !pickup.is_gone;
                audit.check(live && self.holding.contains(&(*actor, id)), || {
                    format!("the hold of {actor:?} on {id:?} is stale")
                });
                holds += 1;
            }
        }
        let actors = self.actors.as_ref().map_or(self.all.is_empty(), |at| at.describes(world));
        audit.check(
            actors && (self.index.len(), self.holding.len()) == (self.all.len(), holds),
            || "the pickups' indexes have stale entries".into(),
        );
    }
}
