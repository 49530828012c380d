//! Containers, stacks, the ground and the ledger, and the transaction in which all of them change.
//!
//! A [`Stack`] that a function here returns is *in hand*: it is in the books but in no place.
//! Before its transaction ends the caller must put it, lay it, discard it or keep it in escrow.

mod actors;
mod ageing;
mod arrange;
mod asked;
mod audit;
mod container;
mod forecast;
mod ground;
mod index;
mod layout;
mod ledger;
mod lifecycle;
mod lookup;
mod packing;
mod piles;
mod plain;
mod reserved;
mod room;
mod slot_set;
mod slots;
mod spot;
mod transaction;
mod transfer;
mod view;

use rustc_hash::FxHashMap;

pub use self::arrange::Overflow;
pub(crate) use self::audit::Audit;
pub use self::audit::AuditError;
pub(crate) use self::container::{ContainerState, Depot};
pub(crate) use self::forecast::{Forecast, Leaving, Rule};
pub(crate) use self::ground::{GroundState, Lying, Place};
pub(crate) use self::layout::Layout;
pub(crate) use self::ledger::Direction;
pub use self::ledger::Ledger;
pub use self::room::ContainerRule;
pub(crate) use self::slots::Slots;
pub use self::spot::{Slot, Spot, Target};
pub use self::transaction::Transaction;
pub(crate) use self::transfer::Stacks;
pub(crate) use self::view::object_view;
pub use self::view::{ActorView, ContainerView, GroundView};
use crate::base::{
    Arena, ContainerId, GroundId, ItemId, ObjectId, Position, Recent, RobotId, Seams, Stack, Team,
};
use crate::content::{ContainerSpec, Content};
use crate::world::events::Reason;
use crate::world::{SpatialIndex, World, WorldMark};

/// The world and every item in it: what crafting, effects and robots work on.
#[derive(Clone)]
pub(crate) struct Store {
    pub world: World,
    pub containers: Arena<ContainerId, ContainerState>,
    pub ground: Arena<GroundId, GroundState>,
    pub ledger: Ledger,
    pub rules: Seams<dyn ContainerRule>,
    /// Containers in the world and on benches, and those of actors that concern robots.
    pub depots: SpatialIndex<Depot>,
    asked: FxHashMap<ContainerId, asked::Asked>,
    pub lying: SpatialIndex<Lying>,
    pub piles: piles::Piles,
    pub reserved: reserved::Reserved,
    /// Those of `lying` that are not full, if stacks on the ground merge.
    mergeable: SpatialIndex<Lying>,
    /// The container that holds each robot that is an item.
    pub carriers: FxHashMap<RobotId, ContainerId>,
    /// Recently compiled rules, so that containers which are alike share them.
    specs: Recent<ContainerSpec>,
    undo: Vec<Undo>,
}

#[derive(Clone)]
enum Undo {
    Slot(ContainerId, u32, Option<Stack>, u8),
    Booked(ItemId, Direction, Reason, u64),
    GroundInserted(GroundId),
    GroundRemoved(GroundId, GroundState),
    Ground(GroundId, GroundState),
    ContainerInserted(ContainerId),
    ContainerRemoved(ContainerId, Box<ContainerState>),
    Container(ContainerId, Box<ContainerState>),
    Spec(ContainerId, std::sync::Arc<ContainerSpec>, u32),
    Placed(ContainerId, Position, Team),
}

/// A point that the store can be rolled back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize, WorldMark);

/// Rolls back when dropped, so that a panic in a host's code leaves no half-made change.
struct Guard<'a>(&'a mut Store, Mark);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.roll_back(self.1);
    }
}

impl Store {
    pub fn new(content: Content, seed: u64) -> Self {
        Self {
            world: World::new(content, seed),
            containers: Arena::default(),
            ground: Arena::default(),
            ledger: Ledger::default(),
            rules: Seams::default(),
            depots: SpatialIndex::default(),
            asked: FxHashMap::default(),
            piles: piles::Piles::default(),
            reserved: reserved::Reserved::default(),
            lying: SpatialIndex::default(),
            mergeable: SpatialIndex::default(),
            carriers: FxHashMap::default(),
            specs: Recent::default(),
            undo: Vec::with_capacity(32),
        }
    }

    /// Runs `change` as a transaction: if it fails, nothing of it remains. Transactions nest.
    #[inline]
    pub fn atomically<T, E>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let mark = self.mark();
        let guard = Guard(self, mark);
        let result = change(guard.0);
        if result.is_ok() {
            std::mem::forget(guard);
        }
        result
    }

    /// Runs `change` and takes it all back.
    pub fn dry_run<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.mark();
        let guard = Guard(self, mark);
        change(guard.0)
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark(self.undo.len(), self.world.mark())
    }

    #[inline(always)]
    fn log(&mut self, undo: impl FnOnce() -> Undo) {
        crate::base::append(&mut self.undo, undo);
    }

    #[inline]
    pub fn has_undo(&self) -> bool {
        !self.undo.is_empty() || self.world.has_undo()
    }

    /// Makes all changes so far final. Only `Economy::commit` may: no transaction is open then.
    #[inline]
    pub fn forget_undo(&mut self) {
        self.undo.clear();
        self.world.forget_undo();
    }

    pub fn roll_back(&mut self, Mark(len, world): Mark) {
        while self.undo.len() > len
            && let Some(undo) = self.undo.pop()
        {
            match undo {
                Undo::Slot(id, slot, stack, turns) => {
                    self.write_slot(id, slot, stack.as_ref(), turns);
                    self.containers[id].revision = self.containers[id].revision.wrapping_sub(1);
                }
                Undo::Booked(item, direction, reason, count) => {
                    self.ledger.add(item, direction, reason, count.wrapping_neg());
                }
                Undo::GroundInserted(id) => {
                    self.unlink_ground(id);
                    self.ground.undo_insert(id);
                }
                Undo::GroundRemoved(id, state) => {
                    self.ground.undo_remove(id, state);
                    self.link_ground(id);
                }
                Undo::Ground(id, state) => drop(self.write_ground(id, state)),
                Undo::ContainerInserted(id) => {
                    self.unlink_container(id);
                    self.containers.undo_insert(id);
                }
                Undo::ContainerRemoved(id, state) => {
                    self.containers.undo_remove(id, *state);
                    self.link_container(id);
                }
                Undo::Container(id, state) => self.write_container(id, |now| *now = *state),
                Undo::Spec(id, spec, revision) => {
                    self.write_container(id, |now| (now.spec, now.revision) = (spec, revision))
                }
                Undo::Placed(id, at, team) => {
                    self.write_container(id, |now| (now.at, now.team) = (at, team))
                }
            }
        }
        self.world.roll_back(world);
    }

    /// The place in the order of creation of a container, ground stack or actor.
    #[inline]
    pub fn born(&self, id: ObjectId) -> Option<u64> {
        (id.typed().and_then(|id| Some(self.containers.get(id)?.born)))
            .or_else(|| Some(self.ground.get(id.typed()?)?.born))
            .or_else(|| Some(self.world.actors.get(id.typed()?)?.born))
    }

    /// Whether the container, ground stack or actor exists. Other kinds are not known here.
    pub fn has(&self, id: ObjectId) -> Option<bool> {
        (id.typed().map(|id| self.containers.contains(id)))
            .or_else(|| id.typed().map(|id| self.ground.contains(id)))
            .or_else(|| id.typed().map(|id| self.world.actors.contains(id)))
    }
}
