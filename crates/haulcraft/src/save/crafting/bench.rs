//! A saved bench, with its stock orders.

use macro_rules_attribute::macro_rules_derive;
use serde::Serialize;

use super::load_carry;
use crate::base::{
    BenchId, ContainerId, Fixed, JobId, Name, Position, Ref, SortedMap, SortedSet, Team, Ticks,
    limits,
};
use crate::content::def::Amount;
use crate::crafting::{BenchState, Order, StockOrder};
use crate::inventory::Store;
use crate::logistics::Crew;
use crate::save::reader::{Reader, ensure};
use crate::save::world::{About, SavedRng};
use crate::save::{AdjustmentKind, SaveError, is_default};

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, Serialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct SavedBench {
    pub id: BenchId,
    pub born: u64,
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<Name>,
    pub at: Position,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Team,
    #[serde(default, skip_serializing_if = "is_default")]
    pub station: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub input: Option<Ref<ContainerId>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub output: Option<Ref<ContainerId>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fuel: Option<Ref<ContainerId>>,
    pub cap: u32,
    pub speed: Fixed,
    pub random: SavedRng,
    /// What the lit fuel has left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub burn: Ticks,
    /// The millionths that are owed of each output, by recipe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub carry: SortedMap<Name, Vec<u32>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: Vec<SavedOrder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub served: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub staffed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crew: Crew,
    /// Only in format 1: the wants that its orders had given to a container.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supplied: Option<Supplied>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Supplied {
    pub container: ContainerId,
    #[serde(deserialize_with = "definitions")]
    pub wants: Vec<Amount>,
}

#[macro_rules_derive(ReadSaved!)]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct SavedOrder {
    pub born: u64,
    pub recipe: Name,
    /// Absent if it has no limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub supply: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub job: Option<JobId>,
    /// How many units of its burst it has not yet regained.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: u64,
    /// When it last started a unit, or else was placed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub since: Ticks,
    /// Whether its last unit was refunded for a loan.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yielded: bool,
    /// How many units it has yet to finish, if it ends after those.
    #[serde(default, skip_serializing_if = "is_default")]
    pub times: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub within: Option<Fixed>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resume_at: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only: Option<Vec<Name>>,
    /// Whether it rests until the stock has fallen to `resume_at`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub met: bool,
}

impl SavedBench {
    pub fn of(store: &Store, id: BenchId, bench: &BenchState) -> Self {
        let orders = bench.orders.iter().map(|order| SavedOrder {
            born: order.born,
            recipe: order.terms.recipe.clone(),
            count: order.terms.count,
            supply: order.terms.supply,
            job: order.job,
            spent: order.rested_at.saturating_sub(store.world.now),
            since: order.since,
            yielded: order.has_yielded,
            times: order.terms.times,
            within: order.terms.within,
            resume_at: order.terms.resume_at,
            priority: order.terms.precedence(),
            only: order.terms.only.clone(),
            met: order.is_met,
        });
        Self {
            id,
            born: bench.born,
            about: About::of(store, id),
            kind: bench.kind.clone(),
            at: bench.at,
            team: bench.team,
            station: bench.station.clone(),
            input: bench.input.clone(),
            output: bench.output.clone(),
            fuel: bench.fuel.clone(),
            cap: bench.cap,
            speed: bench.speed,
            random: bench.rng.into(),
            burn: bench.burn_at(store.world.now),
            carry: bench.carry.iter().map(|(name, owed)| (name.clone(), owed.to_vec())).collect(),
            orders: orders.collect(),
            served: bench.is_served,
            staffed: bench.is_staffed,
            crew: bench.crew,
            supplied: None,
        }
    }

    pub fn load(&self, reader: &mut Reader<'_>) -> Result<(BenchId, BenchState), SaveError> {
        self.about.load(reader, self.id)?;
        ensure(self.speed >= Fixed::ZERO, "a bench's speed is negative")?;
        let is_idle = matches!(self.crew, Crew::AtWork(pace) if pace <= Fixed::ZERO);
        ensure(!is_idle, "a worker's speed is not above 0")?;
        let (kind, label) = (self.kind.clone(), reader.store.world.directory.label(self.id));
        let kinds = &reader.store.world.content.def.bench_kinds;
        let lost = kind.as_ref().filter(|kind| !kinds.contains_key(*kind));
        if let Some(kind) = lost {
            let message = format!("{label} is kept, inert: there is no bench kind {kind:?}");
            reader.note(AdjustmentKind::Inert, message);
        }
        let carry = self.carry.iter().map(|(name, owed)| Ok((name.clone(), load_carry(owed)?)));
        let carry = carry.collect::<Result<_, SaveError>>()?;
        let bench = BenchState {
            born: reader.born(self.born)?,
            inert: lost.is_some(),
            kind,
            at: reader.position(self.at)?,
            team: reader.team(self.team)?,
            station: self.station.clone(),
            input: self.input.clone(),
            output: self.output.clone(),
            fuel: self.fuel.clone(),
            cap: self.cap,
            speed: self.speed,
            rng: self.random.into(),
            // At another tick rate, a fire that was burning must not be rounded down to none.
            burn: reader.ticks(self.burn)?.max(self.burn.min(1)),
            since: reader.store.world.now,
            carry,
            orders: self.load_orders(reader, &label)?,
            is_served: self.served || self.orders.iter().any(|order| order.supply > 0),
            is_staffed: self.staffed,
            crew: self.crew,
            running: SortedSet::new(),
            blocked: SortedSet::new(),
            is_posted: false,
            own: Default::default(),
        };
        Ok((self.id, bench))
    }

    fn load_orders(&self, reader: &mut Reader<'_>, bench: &Name) -> Result<Vec<Order>, SaveError> {
        let mut orders: Vec<Order> = Vec::new();
        for saved in &self.orders {
            ensure(saved.spent <= limits::ORDER_BURST, "a stock order is out of range")?;
            let (recipe, born) = (saved.recipe.clone(), reader.born(saved.born)?);
            if !reader.store.world.content.def.recipes.contains_key(&recipe) {
                let message = format!("{bench}'s order sleeps: there is no recipe {recipe:?}");
                reader.note(AdjustmentKind::Ignored, message);
            }
            if orders.iter().any(|order| order.terms.recipe == recipe) {
                let message = format!("{bench}'s second order for {recipe:?} is dropped");
                reader.note(AdjustmentKind::Ignored, message);
                continue;
            }
            let SavedOrder { count, supply, times, within, resume_at, priority, .. } = *saved;
            let only = saved.only.clone();
            let terms = StockOrder {
                recipe,
                count,
                supply,
                times,
                within,
                resume_at,
                priority: None,
                only,
            }
            .priority(priority);
            ensure(!terms.is_over() && terms.check().is_ok(), "a stock order is out of range")?;
            if let (_, Err(error)) = terms.allowed(&reader.store.world.content) {
                let (recipe, why) = (&terms.recipe, error.cause());
                let message = format!("{bench}'s order for {recipe:?} takes less: {why}");
                reader.note(AdjustmentKind::Ignored, message);
            }
            let world = &reader.store.world;
            let mut order = Order::new(&world.content, born, terms, saved.job);
            (order.rested_at, order.is_met) = (world.now + saved.spent, saved.met);
            (order.since, order.has_yielded) = (reader.past(saved.since)?, saved.yielded);
            orders.push(order);
        }
        Ok(orders)
    }
}
