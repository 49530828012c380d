//! The goods that robots would move to better storage: those in outlets and in ranked stores.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{End, Logistics, Shelf};
use crate::base::{ContainerId, ItemId, ObjectId, Order, Position, Stack, Ticks};
use crate::content::Selection;
use crate::content::def::Role;
use crate::inventory::Store;
use crate::world::SpatialIndex;

/// The level of goods for which any storage is better: those in an outlet, and those that their
/// store no longer accepts. The level of other goods is the rank of their store.
pub(crate) const EVICTED: i32 = i32::MIN;

/// Goods that would move to the same places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lot {
    pub item: ItemId,
    pub level: i32,
    /// Whether they stack with a new one of the item. If not, each kind may go elsewhere.
    pub is_plain: bool,
}

impl Lot {
    /// The lot of a stack in a container, unless robots leave that container's goods alone.
    pub fn of(store: &Store, from: End, stack: &Stack) -> Option<Self> {
        let spec = &store.containers[from.depot.id].spec;
        let level = match spec.rank {
            _ if spec.role == Role::Outlet => EVICTED,
            _ if from.depot.role != Role::Storage => return None,
            Some(rank) if spec.accepts(&store.world.content, stack) => rank.into(),
            Some(_) => EVICTED,
            None => return None,
        };
        let is_plain = stack.stacks_with_plain();
        Some(Self { item: stack.item, level, is_plain })
    }
}

type Lots = SmallVec<[Lot; 2]>;

#[derive(Clone, Default)]
pub(super) struct Sorting {
    /// No index is empty.
    places: FxHashMap<Lot, SpatialIndex<Shelf>>,
    /// Where each container is listed, its age and its lots, which are sorted and never none.
    listed: FxHashMap<ContainerId, (Position, u64, Lots)>,
    /// When a robot last set out to move goods out of each container. This is saved.
    last: FxHashMap<ContainerId, Ticks>,
}

impl Sorting {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    fn unlist(&mut self, id: ContainerId) {
        let Some((at, born, lots)) = self.listed.remove(&id) else { return };
        for lot in lots {
            if let Some(places) = self.places.get_mut(&lot)
                && places.remove(at, born).is_some()
                && places.is_empty()
            {
                self.places.remove(&lot);
            }
        }
    }
}

#[inline]
fn is_sorted_out(store: &Store, id: ContainerId) -> bool {
    let container = store.containers.get(id);
    container.is_some_and(|found| found.spec.rank.is_some() || found.spec.role == Role::Outlet)
}

/// The lots of some of a container's stacks, sorted.
fn lots_of(store: &Store, from: End, stacks: impl Iterator<Item = Stack>) -> Lots {
    let mut lots: Lots = stacks.filter_map(|stack| Lot::of(store, from, &stack)).collect();
    lots.order();
    lots.dedup();
    lots
}

fn all_lots(store: &Store, id: ContainerId) -> Lots {
    match End::of(store, id) {
        Some(from) if is_sorted_out(store, id) => {
            lots_of(store, from, store.containers[id].slots.iter().map(|(_, stack)| stack))
        }
        _ => Lots::new(),
    }
}

impl Logistics {
    /// Lists a container's goods anew.
    pub(super) fn list_lots(&mut self, store: &Store, id: ContainerId) {
        self.sorting.unlist(id);
        if !is_sorted_out(store, id) {
            self.sorting.last.remove(&id);
        }
        let lots = all_lots(store, id);
        if let Some(End { depot, at }) = End::of(store, id)
            && !lots.is_empty()
        {
            let born = store.containers[id].born;
            for lot in &lots {
                self.sorting.places.entry(*lot).or_default().insert(at, born, Shelf(depot));
            }
            self.sorting.listed.insert(id, (at, born, lots));
        }
    }

    /// The same, if a change to one item has changed its lots.
    #[inline]
    pub(super) fn review_lots(&mut self, store: &Store, id: ContainerId, item: ItemId) {
        if is_sorted_out(store, id)
            && let Some(from) = End::of(store, id)
        {
            let (slots, any) = (&store.containers[id].slots, Selection::of(item, 1));
            let lots = lots_of(store, from, slots.kinds(&store.world.content, &any));
            if !lots.iter().eq(self.lots_in(id).iter().filter(|lot| lot.item == item)) {
                self.list_lots(store, id);
            }
        }
    }

    #[inline]
    pub fn lots_in(&self, id: ContainerId) -> &[Lot] {
        self.sorting.listed.get(&id).map_or(&[], |(.., lots)| lots)
    }

    /// False only if no better storage anywhere has room for a lot.
    pub fn may_move(&self, lot: Lot) -> bool {
        i32::from(self.ranks().with_room(lot.item)[0]) > lot.level
    }

    /// Every lot, with the containers that it is in, in no order.
    #[inline]
    pub fn lots(&self) -> impl Iterator<Item = (Lot, &SpatialIndex<Shelf>)> {
        self.sorting.places.iter().map(|(lot, places)| (*lot, places))
    }

    pub fn note_sorted(&mut self, id: ContainerId, tick: Ticks) {
        self.sorting.last.insert(id, tick);
    }

    /// When goods were last moved out of a container, or 0.
    pub fn sorted_at(&self, id: ContainerId) -> Ticks {
        self.sorting.last.get(&id).copied().unwrap_or(0)
    }

    /// All that `note_sorted` was told, in no order.
    pub fn last_sorted(&self) -> impl Iterator<Item = (ObjectId, Ticks)> {
        self.sorting.last.iter().map(|(id, tick)| ((*id).into(), *tick))
    }

    pub(super) fn lots_are_true(&self, store: &Store) -> bool {
        let listed: usize = self.sorting.listed.values().map(|(.., lots)| lots.len()).sum();
        listed == self.sorting.places.values().map(SpatialIndex::len).sum::<usize>()
            && self.sorting.listed.keys().all(|id| store.containers.contains(*id))
            && store.containers.handles().all(|id| all_lots(store, id)[..] == *self.lots_in(id))
    }
}
