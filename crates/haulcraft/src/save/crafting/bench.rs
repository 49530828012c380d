//! A saved bench, with its stock orders.

use serde::{Deserialize, Serialize};

use super::load_carry;
use crate::base::{
    BenchId, ContainerId, Fixed, JobId, Name, Position, Ref, SortedMap, SortedSet, Team, Ticks,
    limits,
};
use crate::content::def::Amount;
use crate::crafting::{BenchState, Order, StockOrder};
use crate::inventory::Store;
use crate::save::reader::{Reader, ensure};
use crate::save::world::{About, SavedRng};
use crate::save::{AdjustmentKind, SaveError, is_default};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct SavedBench {
    pub id: BenchId,
    pub born: u64,
    #[serde(default, skip_serializing_if = "is_default")]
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
    /// Only in format 1: the wants that its orders had given to a container.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supplied: Option<Supplied>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Supplied {
    pub container: ContainerId,
    pub wants: Vec<Amount>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
            supplied: None,
        }
    }

    pub fn load(&self, reader: &mut Reader<'_>) -> Result<(BenchId, BenchState), SaveError> {
        self.about.load(reader, self.id)?;
        ensure(self.speed >= Fixed::ZERO, "a bench's speed is negative")?;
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
            running: SortedSet::new(),
            blocked: SortedSet::new(),
            is_posted: false,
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
            let terms = StockOrder { recipe, count: saved.count, supply: saved.supply };
            let mut order =
                Order::new(born, terms, saved.job, reader.store.world.now + saved.spent);
            (order.since, order.has_yielded) = (reader.past(saved.since)?, saved.yielded);
            orders.push(order);
        }
        Ok(orders)
    }
}
