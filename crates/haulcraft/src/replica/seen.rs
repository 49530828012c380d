//! What a client is told of each kind of object.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::{
    ActorId, BenchId, ContainerId, Data, ErrorCode, Fixed, GroundId, ItemId, JobId, Name, ObjectId,
    ObjectKind, PickupId, Position, Result, RobotId, Stack, Team, Ticks, inserted,
};
use crate::economy::Economy;
use crate::world::CooldownKey;
use crate::world::events::{JobState, RobotStatus, Walk};

/// Declares a record with public fields, which only this crate can build.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$about])* pub $field: $kind,)*
        }
    };
}

record! {
    /// An object as a client sees it. The fields marked *open* are empty unless it
    /// [is open](super::Sight::open) to that client.
    Seen {
        /// Its name.
        name: Option<Name>,
        /// The host's saved number.
        user: u64,
        /// Whether the client is shown what it holds and knows.
        open: bool,
        /// Open: its saved values.
        vars: Data,
        /// Open: an actor's or a bench's containers, by name.
        containers: Vec<(Name, ContainerId)>,
        /// What depends on its kind.
        body: Body,
    }
}

/// The part of a [`Seen`] that depends on its kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named for its record")]
pub enum Body {
    Container(SeenContainer),
    Ground(SeenGround),
    Actor(SeenActor),
    Bench(SeenBench),
    Job(SeenJob),
    Robot(SeenRobot),
    Pickup(SeenPickup),
}

record! {
    /// A container as a client sees it.
    SeenContainer {
        /// What it is part of.
        owner: Option<ObjectId>,
        /// Where it stands, unless it is part of something.
        at: Option<Position>,
        /// Its team.
        team: Team,
        /// How many slots, or grid cells, it has.
        slots: u32,
        /// Its width and height, if it is a grid.
        grid: Option<[u32; 2]>,
        /// The names of its slots, if they are for equipment.
        equip: Vec<Name>,
        /// The most that it may weigh, if it says.
        max_weight: Option<Fixed>,
        /// Open: by slot, each stack and its quarter turns.
        stacks: BTreeMap<u32, (Stack, u8)>,
    }
}

record! {
    /// A stack on the ground as a client sees it.
    SeenGround {
        /// Where it lies.
        at: Position,
        /// What lies there.
        stack: Stack,
        /// Whether the host keeps it from robots.
        forbidden: bool,
    }
}

record! {
    /// An actor as a client sees it.
    SeenActor {
        /// Where it is.
        at: Position,
        /// Its team.
        team: Team,
        /// Its health, and its full health.
        health: Option<(Fixed, Fixed)>,
        /// All of its shield.
        shield: Fixed,
        /// Its level.
        level: u32,
        /// Its tags.
        tags: Vec<Name>,
        /// Open: each currency that it has any of.
        wallet: BTreeMap<Name, u64>,
        /// Open: its running cooldowns, each with the tick on which it ends.
        cooldowns: Vec<(CooldownKey, Ticks)>,
        /// Open: its timed effects, each with the tick on which it ends.
        effects: Vec<(Name, Option<Ticks>)>,
        /// Open: the locked recipes that it has learned.
        learned: Vec<Name>,
    }
}

record! {
    /// A bench as a client sees it.
    SeenBench {
        /// The kind that it was made from.
        kind: Option<Name>,
        /// Where it is.
        at: Position,
        /// Its team.
        team: Team,
        /// Its station tag.
        station: Option<Name>,
        /// The factor on its pace.
        speed: Fixed,
        /// Whether any job runs at it.
        working: bool,
        /// Open: its jobs that have not ended, in the order of the queue.
        jobs: Vec<JobId>,
        /// Open: its stock orders' recipes and counts. One without a count has no limit.
        orders: Vec<(Name, Option<u64>)>,
    }
}

record! {
    /// A crafting job as a client sees it. Its progress is a [gauge](super::Replica::gauge).
    SeenJob {
        /// Its recipe.
        recipe: Name,
        /// Its crafter.
        crafter: Option<ActorId>,
        /// Its bench.
        bench: Option<BenchId>,
        /// Where it is in its life.
        state: JobState,
        /// Why it is blocked, or why it failed.
        reason: Option<ErrorCode>,
        /// How many units it was accepted for.
        count: u64,
        /// How many it has delivered.
        done: u64,
    }
}

record! {
    /// A robot as a client sees it. Its fuel is a [gauge](super::Replica::gauge).
    SeenRobot {
        /// Its kind.
        kind: Option<Name>,
        /// Its team.
        team: Team,
        /// Where it is on the tick of the last update.
        at: Position,
        /// The walk that it has yet to finish.
        walk: Option<Walk>,
        /// The centre of its work circle.
        home: Position,
        /// The radius of its work circle.
        radius: Fixed,
        /// What it is doing.
        status: RobotStatus,
        /// Its fuel section, counted from the fullest.
        section: u32,
        /// That section's look.
        look: Arc<str>,
        /// Whether its light is on.
        light: bool,
        /// From 0 to 1.
        wetness: Fixed,
        /// The hat that it wears.
        hat: Option<ItemId>,
        /// The container that holds its load.
        cargo: ContainerId,
    }
}

record! {
    /// A placed pickup as a client sees it.
    SeenPickup {
        /// The template that it started from.
        kind: Option<Name>,
        /// Where it is.
        at: Position,
        /// The only team that can take it.
        team: Team,
        /// The effect that it applies.
        effect: Option<Name>,
        /// Whether it was taken and is not back yet.
        gone: bool,
        /// The tick on which it is back.
        back_at: Option<Ticks>,
        /// Who holds it, from which tick and until which.
        holds: Vec<(ActorId, Ticks, Ticks)>,
    }
}

/// What only a client to whom the object is open is told.
fn private<T: Default>(open: bool, value: impl FnOnce() -> T) -> T {
    if open { value() } else { T::default() }
}

impl Seen {
    pub(super) fn of(economy: &Economy, id: ObjectId, open: bool) -> Result<Self> {
        let body = match id.kind() {
            ObjectKind::Container => Body::Container(container(economy, id.try_into()?, open)?),
            ObjectKind::Ground => Body::Ground(ground(economy, id.try_into()?)?),
            ObjectKind::Actor => Body::Actor(actor(economy, id.try_into()?, open)?),
            ObjectKind::Bench => Body::Bench(bench(economy, id.try_into()?, open)?),
            ObjectKind::Job => Body::Job(job(economy, id.try_into()?)?),
            ObjectKind::Robot => Body::Robot(robot(economy, id.try_into()?)?),
            ObjectKind::Pickup => Body::Pickup(pickup(economy, id.try_into()?)?),
        };
        let details = economy.store.world.directory.of(id);
        Ok(Self {
            name: details.name.clone(),
            user: details.user,
            open,
            vars: private(open, || details.vars.clone()),
            containers: private(open, || details.parts.clone()),
            body,
        })
    }
}

fn container(economy: &Economy, id: ContainerId, open: bool) -> Result<SeenContainer> {
    let view = economy.container(id)?;
    let stacks = view.stacks().map(|(slot, stack)| (slot, (stack, view.turns(slot))));
    Ok(SeenContainer {
        owner: view.owner(),
        at: view.owner().is_none().then(|| view.at()),
        team: view.team(),
        slots: view.slots(),
        grid: view.grid(),
        equip: view.equip().to_vec(),
        max_weight: view.max_weight(),
        stacks: private(open, || inserted(stacks)),
    })
}

fn ground(economy: &Economy, id: GroundId) -> Result<SeenGround> {
    let view = economy.ground_stack(id)?;
    Ok(SeenGround { at: view.at(), stack: view.stack().clone(), forbidden: view.is_forbidden() })
}

fn actor(economy: &Economy, id: ActorId, open: bool) -> Result<SeenActor> {
    let (view, timed) = (economy.actor(id)?, economy.timed_effects(id)?);
    let cooldowns = view.cooldowns().map(|(key, left)| (key.clone(), economy.now() + left));
    let effects = timed.iter().map(|each| (each.effect().clone(), each.until()));
    Ok(SeenActor {
        at: view.at(),
        team: view.team(),
        health: view.health().zip(view.max_health()),
        shield: economy.shield(id)?,
        level: view.level(),
        tags: view.tags().to_vec(),
        wallet: private(open, || inserted(view.wallet().map(|(name, sum)| (name.clone(), sum)))),
        cooldowns: private(open, || cooldowns.collect()),
        effects: private(open, || effects.collect()),
        learned: private(open, || economy.learned(id).cloned().collect()),
    })
}

fn bench(economy: &Economy, id: BenchId, open: bool) -> Result<SeenBench> {
    let view = economy.bench(id)?;
    let orders = view.orders().map(|order| (order.recipe.clone(), order.count));
    Ok(SeenBench {
        kind: view.kind().cloned(),
        at: view.at(),
        team: view.team(),
        station: view.station().cloned(),
        speed: view.speed(),
        working: !economy.crafting.benches[id].running.is_empty(),
        jobs: private(open, || view.jobs()),
        orders: private(open, || orders.collect()),
    })
}

fn job(economy: &Economy, id: JobId) -> Result<SeenJob> {
    let view = economy.job(id)?;
    Ok(SeenJob {
        recipe: view.recipe().clone(),
        crafter: view.crafter(),
        bench: view.bench(),
        state: view.state(),
        reason: view.reason(),
        count: view.count(),
        done: view.done(),
    })
}

fn robot(economy: &Economy, id: RobotId) -> Result<SeenRobot> {
    let view = economy.robot(id)?;
    let mut seen = SeenRobot {
        kind: view.kind().cloned(),
        team: view.team(),
        at: view.at(),
        walk: view.walk().cloned(),
        home: view.home(),
        radius: Fixed::from_f64(view.radius()).unwrap_or(Fixed::ZERO),
        status: view.status(),
        section: view.section(),
        look: view.look().into(),
        light: view.light(),
        wetness: view.wetness(),
        hat: view.wearing(),
        cargo: view.cargo(),
    };
    seen.walk_on(economy.now(), economy.content().ticks_per_second());
    Ok(seen)
}

fn pickup(economy: &Economy, id: PickupId) -> Result<SeenPickup> {
    let (view, state) = (economy.pickup(id)?, &economy.effects.pickups.all[id]);
    Ok(SeenPickup {
        kind: view.kind().cloned(),
        at: view.at(),
        team: view.team(),
        effect: view.effect().cloned(),
        gone: view.is_gone(),
        back_at: state.back_at,
        holds: state.holds.iter().map(|hold| (hold.actor, hold.since, hold.until)).collect(),
    })
}
