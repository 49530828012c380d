//! Verbs that work on one stack.

use serde::{Deserialize, Serialize};

use super::{Outcome, Part};
use crate::base::{
    ActorId, ContainerId, Data, Error, GroundId, Name, Point, Position, Ref, Result,
};
use crate::inventory::{Slot, Spot, Store, Target, Transaction};

/// One slot or ground stack. A [`Slot`], a [`GroundId`] or text such as `"chest/0"` converts
/// into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a stack is \"chest/0\", { container, slot } or a ground stack's handle")]
#[non_exhaustive]
pub enum StackRef {
    /// A container reference, `/` and a slot: `player.backpack/0`.
    Path(Name),
    /// A stack on the ground.
    Ground(GroundId),
    /// A slot.
    Slot {
        /// Its container.
        container: Ref<ContainerId>,
        /// Its number.
        slot: u32,
    },
}

describe!(StackRef => Declaration::new(
    "StackRef",
    "`\"chest/0\"`, a container and a slot, or a ground stack's handle.",
    Shape::Alias(Type::Either(&[Name::TYPE, GroundId::TYPE, Slot::TYPE])),
));

describe!(Slot => Declaration::record(
    written!(#[doc = "A slot of a container, counted from 0."] Slot),
    &[written!(container: Ref<ContainerId>), written!(slot: u32)],
    &[],
));

impl From<&str> for StackRef {
    fn from(path: &str) -> Self {
        Self::Path(path.into())
    }
}

impl From<GroundId> for StackRef {
    fn from(id: GroundId) -> Self {
        Self::Ground(id)
    }
}

impl From<Slot> for StackRef {
    fn from(slot: Slot) -> Self {
        Self::Slot { container: slot.container.into(), slot: slot.index }
    }
}

impl StackRef {
    pub(super) fn spot(&self, store: &Store) -> Result<Spot> {
        self.spot_by(&|container| store.resolve(container))
    }

    pub(super) fn spot_by(
        &self,
        find: &dyn Fn(&Ref<ContainerId>) -> Result<ContainerId>,
    ) -> Result<Spot> {
        Ok(match self {
            Self::Ground(id) => Spot::Ground(*id),
            Self::Slot { container, slot } => find(container)?.slot(*slot).into(),
            Self::Path(path) => {
                let (container, slot) = (path.rsplit_once('/'))
                    .and_then(|(container, slot)| Some((container, slot.trim().parse().ok()?)))
                    .ok_or_else(|| {
                        Error::invalid(format!("{path:?} names no slot, as \"{path}/0\" would"))
                    })?;
                find(&container.into())?.slot(slot).into()
            }
        })
    }

    pub(super) fn slot(&self, store: &Store) -> Result<Slot> {
        match self.spot(store)? {
            Spot::Slot(slot) => Ok(slot),
            Spot::Ground(_) => Err(Error::invalid("this takes a slot, not a ground stack")),
        }
    }
}

fields! {
    /// `move_stack`: moves one stack to a container (`to`), a place on the ground (`at`) or an
    /// actor's feet (`dropped_by`).
    MoveStack {
        /// The stack.
        stack: StackRef,
    } optional {
        /// How many of it. Default all.
        count: u64 = u64,
        /// The container that it goes to.
        to: Ref<ContainerId>,
        /// The slot of `to`. Default: wherever it fits.
        slot: u32 = u32,
        /// Its quarter turns clockwise in that slot of a grid. Default: as needed.
        turns: u8 = u8,
        /// The place on the ground that it goes to.
        at: Point,
        /// The space of `at`.
        space: Name,
        /// The actor that drops it.
        dropped_by: Ref<ActorId>,
    }
}

impl MoveStack {
    fn target(&self, store: &mut Store) -> Result<Target> {
        if self.slot.is_some() && self.to.is_none()
            || self.turns.is_some() && self.slot.is_none()
            || self.space.is_some() && self.at.is_none()
        {
            return Err(Error::invalid(
                "`slot` goes with `to`, `turns` with `slot`, `space` with `at`",
            ));
        }
        Ok(match (&self.to, self.at, &self.dropped_by) {
            (Some(to), None, None) => match (store.resolve(to)?, self.slot, self.turns) {
                (to, Some(slot), Some(turns)) => to.slot(slot).turned(turns),
                (to, Some(slot), None) => to.slot(slot).into(),
                (to, None, _) => to.into(),
            },
            (None, at @ Some(_), None) => {
                store.world.position(at, &self.space, Position::default())?.into()
            }
            (None, None, Some(actor)) => Target::DroppedBy(super::actors::resolve(store, actor)?),
            _ => return Err(Error::invalid("give one of `to`, `at` and `dropped_by`")),
        })
    }
}

impl Part for MoveStack {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let (from, to) = (self.stack.spot(tx.store)?, self.target(tx.store)?);
        tx.move_stack(from, to, self.count).map(Into::into)
    }
}

fields! {
    /// `remove_stack`: takes one stack out of the economy.
    RemoveStack {
        /// The stack.
        stack: StackRef,
    } optional {
        /// How many of it. Default all.
        count: u64 = u64,
    }
}

impl Part for RemoveStack {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.remove_stack(self.stack.spot(tx.store)?, self.count).map(Into::into)
    }
}

fields! {
    /// `quick_transfer`: moves as many of one stack as fit into a container, and gives the count.
    QuickTransfer -> u64 {
        /// The stack.
        stack: StackRef,
        /// The container.
        to: Ref<ContainerId>,
    }
}

impl Part for QuickTransfer {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        let (from, to) = (self.stack.spot(tx.store)?, tx.store.resolve(&self.to)?);
        tx.quick_transfer(from, to).map(Outcome::Count)
    }
}

fields! {
    /// `split`: moves part of a stack into its container's first empty slot, and gives that slot.
    Split -> u32 {
        /// The stack.
        stack: StackRef,
        /// How many to move.
        count: u64 = u64,
    }
}

impl Part for Split {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.split(self.stack.slot(tx.store)?, self.count).map(|slot| Outcome::Slot(slot.index))
    }
}

fields! {
    /// `merge`: moves as many of a stack as fit onto an equal one, and gives the count.
    Merge -> u64 {
        /// The stack to move.
        stack: StackRef,
        /// The slot to move it onto.
        onto: StackRef,
    }
}

impl Part for Merge {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.merge(self.stack.spot(tx.store)?, self.onto.slot(tx.store)?).map(Outcome::Count)
    }
}

fields! {
    /// `set_durability`: sets the durability of a whole stack. At 0 it breaks.
    SetDurability {
        /// The stack.
        stack: StackRef,
        /// What it has left.
        durability: u32 = u32,
    }
}

impl Part for SetDurability {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.set_durability(self.stack.spot(tx.store)?, self.durability).map(Into::into)
    }
}

fields! {
    /// `set_data`: replaces the data of a whole stack.
    SetData {
        /// The stack.
        stack: StackRef,
        /// Its new data.
        data: Data,
    }
}

impl Part for SetData {
    fn apply(&self, tx: &mut Transaction<'_>) -> Result<Outcome> {
        tx.set_data(self.stack.spot(tx.store)?, self.data.clone()).map(Into::into)
    }
}
