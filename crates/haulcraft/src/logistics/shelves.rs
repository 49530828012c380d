//! Which containers hold each item, and which have room.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::ranks::{Filter, Ranks};
use super::sorts::Board;
use super::wanted::FEW_SORTS;
use super::{End, Logistics};
use crate::base::{ContainerId, HandleMap, ItemId, Order, Position, Stack};
use crate::content::Selection;
use crate::content::def::Role;
use crate::inventory::{Depot, Store};
use crate::world::{Area, Located, SpatialIndex};

/// A container, under one of the items in it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shelf(pub Depot);

impl Located for Shelf {
    /// Each item is in few containers, so wide cells save look-ups.
    const CELL_BITS: u32 = 17;
}

/// Why a container is listed under what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Use {
    /// Robots may take from it.
    Source,
    /// Robots may bring it more. It is listed only under the items that it has room for.
    Keeper,
    /// It is a served input.
    Lender,
}

/// How one container is listed.
#[derive(Clone, Debug, PartialEq)]
struct Listing {
    depot: Depot,
    at: Position,
    born: u64,
    uses: SmallVec<[Use; 3]>,
    /// Sorted.
    items: SmallVec<[ItemId; 2]>,
    /// For a keeper with no empty slot: the items that could still top up a stack.
    open: Option<Vec<ItemId>>,
    /// Noted only where the rank is not 0.
    filter: Filter,
}

#[derive(Clone, Default)]
pub(super) struct Shelves {
    listings: HandleMap<ContainerId, Listing>,
    holders: Board<(Use, ItemId), Shelf>,
    /// The keepers that have an empty slot.
    vacant: SpatialIndex<Shelf>,
    /// The other keepers, by the items that they have room for. No set is empty.
    open: FxHashMap<ItemId, FxHashSet<ContainerId>>,
    ranks: Ranks,
    /// The sources that hold anything. It is kept from when many sorts can first be had.
    stocked: Option<SpatialIndex<Shelf>>,
}

/// Whether a keeper with these `open` items may have room for one that it holds.
fn has_room(open: &Option<Vec<ItemId>>, item: ItemId) -> bool {
    open.as_ref().is_none_or(|items| items.binary_search(&item).is_ok())
}

impl Listing {
    fn is_stocked(&self) -> bool {
        !self.items.is_empty() && self.uses.contains(&Use::Source)
    }

    /// The uses for which it is listed under an item that it holds.
    fn uses_of(&self, item: ItemId) -> impl Iterator<Item = Use> {
        self.uses.iter().copied().filter(move |of| *of != Use::Keeper || has_room(&self.open, item))
    }
}

impl Shelves {
    pub fn keep_stocked(&mut self) {
        if self.stocked.is_none() {
            let mut stocked = SpatialIndex::default();
            for listing in self.listings.values().filter(|listing| listing.is_stocked()) {
                stocked.insert(listing.at, listing.born, Shelf(listing.depot));
            }
            self.stocked = Some(stocked);
        }
    }

    fn set_stocked(&mut self, End { depot, at }: End, born: u64, is_stocked: bool) {
        match &mut self.stocked {
            Some(stocked) if is_stocked => stocked.insert(at, born, Shelf(depot)),
            Some(stocked) => drop(stocked.remove(at, born)),
            None => {}
        }
    }

    fn set_open(&mut self, id: ContainerId, item: ItemId, open: bool) {
        let keepers = self.open.entry(item).or_default();
        if open {
            keepers.insert(id);
        } else if keepers.remove(&id) && keepers.is_empty() {
            self.open.remove(&item);
        }
    }

    fn set_room(&mut self, listing: &Listing, listed: bool) {
        let Listing { depot, at, born, .. } = *listing;
        if !listing.uses.contains(&Use::Keeper) {
            return;
        }
        if let Some(items) = &listing.open {
            for item in items {
                self.set_open(depot.id, *item, listed);
                if depot.rank != 0 {
                    self.ranks.set_open(depot.rank, *item, listed);
                }
            }
            return;
        }
        if listed {
            self.vacant.insert(at, born, Shelf(depot));
        } else {
            self.vacant.remove(at, born);
        }
        if depot.rank != 0 {
            self.ranks.set_vacant(End { depot, at }, born, &listing.filter, listed);
        }
    }
}

/// The items that a container without an empty slot has room for.
fn open_items(store: &Store, id: ContainerId) -> Option<Vec<ItemId>> {
    let container = &store.containers[id];
    if container.vacant_slots() > 0 {
        return None;
    }
    let is_open = |stack: &Stack| stack.count < store.world.content[stack.item].stack.into();
    let stacks = container.slots.iter().map(|(_, stack)| stack);
    let mut items: Vec<_> = stacks.filter(is_open).map(|stack| stack.item).collect();
    items.sort_unstable();
    items.dedup();
    Some(items)
}

fn filter_of(accepts: &[Selection]) -> Vec<ItemId> {
    let mut items: Vec<_> = accepts.iter().flat_map(Selection::items).copied().collect();
    items.order();
    items.dedup();
    items
}

impl Logistics {
    fn listing(&self, store: &Store, id: ContainerId) -> Option<Listing> {
        let End { depot, at } = End::of(store, id)?;
        let uses = [
            (Use::Source, matches!(depot.role, Role::Provider | Role::Storage)),
            (Use::Keeper, matches!(depot.role, Role::Match | Role::Storage)),
            (Use::Lender, self.inputs.contains_key(&id)),
        ];
        let uses: SmallVec<_> = uses.into_iter().filter(|(_, is)| *is).map(|(of, _)| of).collect();
        if uses.is_empty() {
            return None;
        }
        let container = &store.containers[id];
        let mut items: SmallVec<_> = container.slots.iter().map(|(_, stack)| stack.item).collect();
        items.extend(self.refundable(id).map(|(_, stack)| stack.item));
        items.sort_unstable();
        items.dedup();
        let open = if uses.contains(&Use::Keeper) { open_items(store, id) } else { None };
        let filter =
            if depot.rank == 0 { None } else { container.spec.accepts.as_deref().map(filter_of) };
        Some(Listing { depot, at, born: container.born, uses, items, open, filter })
    }

    /// Lists a container anew.
    pub(super) fn shelve(&mut self, store: &Store, id: ContainerId) {
        let new = self.listing(store, id);
        if self.shelves.listings.get(&id) == new.as_ref() {
            return;
        }
        if let Some(old) = self.shelves.listings.remove(&id) {
            self.set_listed(&old, false);
        }
        if let Some(new) = new {
            self.set_listed(&new, true);
            self.shelves.listings.insert(id, new);
        }
    }

    fn set_listed(&mut self, listing: &Listing, listed: bool) {
        self.shelves.set_room(listing, listed);
        let Listing { depot, at, born, .. } = *listing;
        for item in &listing.items {
            for of in listing.uses_of(*item) {
                self.set_holder(End { depot, at }, born, (of, *item), listed);
            }
            self.stir(*item, at);
        }
        if listing.is_stocked() {
            self.shelves.set_stocked(End { depot, at }, born, listed);
        }
    }

    fn set_holder(&mut self, end: End, born: u64, key: (Use, ItemId), holds: bool) {
        let alone = match holds {
            true => self.shelves.holders.insert(key, end.at, born, Shelf(end.depot)),
            false => self.shelves.holders.remove(key, end.at, born),
        };
        if alone && key.0 == Use::Source {
            self.supply_changed(key.1);
        }
    }

    /// Lists a container anew under one item.
    pub(super) fn shelve_item(&mut self, store: &Store, id: ContainerId, item: ItemId) {
        if !self.shelves.listings.contains_key(&id) {
            return;
        }
        let Some(container) = store.containers.get(id) else { return };
        let may_refund =
            || self.is_served(id) && self.refundable(id).any(|(_, stack)| stack.item == item);
        let holds = container.slots.total(item) > 0 || may_refund();
        let Some(listing) = self.shelves.listings.get_mut(&id) else { return };
        let changed = match listing.items.binary_search(&item) {
            Ok(place) if !holds => Some(listing.items.remove(place)).is_some(),
            Err(place) if holds => {
                listing.items.insert(place, item);
                true
            }
            _ => false,
        };
        let is_tight = listing.uses.contains(&Use::Keeper)
            && (listing.open.is_some() || container.vacant_slots() == 0);
        let Listing { depot, at, born, .. } = *listing;
        if changed {
            let mut uses = [None; 3];
            for of in listing.uses_of(item) {
                uses[of as usize] = Some(of);
            }
            if uses[Use::Source as usize].is_some() && listing.items.len() == usize::from(holds) {
                self.shelves.set_stocked(End { depot, at }, born, holds);
            }
            for of in uses.iter().flatten() {
                self.set_holder(End { depot, at }, born, (*of, item), holds);
            }
        }
        if is_tight && let Some(mut listing) = self.shelves.listings.remove(&id) {
            let open = open_items(store, id);
            if open != listing.open {
                for &item in &listing.items {
                    if has_room(&open, item) != has_room(&listing.open, item) {
                        self.set_holder(
                            End { depot, at },
                            born,
                            (Use::Keeper, item),
                            has_room(&open, item),
                        );
                    }
                }
                self.shelves.set_room(&listing, false);
                listing.open = open;
                self.shelves.set_room(&listing, true);
            }
            self.shelves.listings.insert(id, listing);
        }
    }

    /// The providers and storage that hold an item.
    #[inline]
    pub fn sources(&self, item: ItemId) -> Option<&SpatialIndex<Shelf>> {
        self.shelves.holders.get((Use::Source, item))
    }

    /// The providers and storage that hold anything, if many wanted sorts can be had.
    #[inline]
    pub fn stocked(&self) -> Option<&SpatialIndex<Shelf>> {
        if self.live_sorts() > FEW_SORTS { self.shelves.stocked.as_ref() } else { None }
    }

    /// The `match` and `storage` containers that hold an item and may have room for more.
    #[inline]
    pub fn keepers(&self, item: ItemId) -> Option<&SpatialIndex<Shelf>> {
        self.shelves.holders.get((Use::Keeper, item))
    }

    /// The served inputs that hold an item, or whose benches could refund it.
    #[inline]
    pub fn lenders(&self, item: ItemId) -> Option<&SpatialIndex<Shelf>> {
        self.shelves.holders.get((Use::Lender, item))
    }

    /// The `match` and `storage` containers that have an empty slot.
    #[inline]
    pub fn vacant(&self) -> &SpatialIndex<Shelf> {
        &self.shelves.vacant
    }

    #[inline]
    pub fn ranks(&self) -> &Ranks {
        &self.shelves.ranks
    }

    /// Indexes that hold all the storage of a rank with an empty slot for an item, and perhaps more.
    #[inline]
    pub fn vacant_at(&self, rank: i16, item: ItemId) -> impl Iterator<Item = &SpatialIndex<Shelf>> {
        let ranked = (rank != 0).then(|| self.ranks().vacant(rank, item));
        (rank == 0).then_some(self.vacant()).into_iter().chain(ranked.into_iter().flatten())
    }

    /// The `match` and `storage` containers that have no empty slot, but room for an item.
    pub fn open_for(&self, item: ItemId) -> impl Iterator<Item = ContainerId> {
        self.shelves.open.get(&item).into_iter().flatten().copied()
    }

    /// The items that a container holds, if robots take from it, store in it or borrow from it.
    pub fn items_in(&self, id: ContainerId) -> &[ItemId] {
        self.shelves.listings.get(&id).map_or(&[], |listing| &listing.items)
    }

    /// All the items that a store in `area` may have room for, some of them twice. There is no
    /// such list while any storage there has a slot for whatever comes.
    pub fn storable(&self, store: &Store, area: Area) -> Option<Vec<ItemId>> {
        let mut items = Vec::new();
        let takes_all = self.shelves.vacant.nearest(area, area.centre, |entry| {
            let Shelf(Depot { id, role, .. }) = entry.value;
            if role == Role::Storage && self.has_unclaimed_slot(store, id) {
                return Some(());
            }
            items.extend(self.items_in(id));
            items.extend(self.incoming(id).iter().map(Stack::item));
            None
        });
        if takes_all.is_some() {
            return None;
        }
        items.extend(self.shelves.open.keys());
        Some(items)
    }

    pub(super) fn shelves_are_true(&self, store: &Store) -> bool {
        let (mut listed, mut holders, mut vacant, mut open) = (0, 0, 0, 0);
        let mut ranked = (0, 0);
        for id in store.containers.handles() {
            let ought = self.listing(store, id);
            if self.shelves.listings.get(&id) != ought.as_ref() {
                return false;
            }
            let Some(listing) = ought else { continue };
            listed += 1;
            match &listing.open {
                _ if listing.depot.rank == 0 => {}
                Some(items) => ranked.1 += items.len(),
                None => ranked.0 += 1,
            }
            holders += listing.items.iter().flat_map(|item| listing.uses_of(*item)).count();
            vacant += usize::from(listing.uses.contains(&Use::Keeper) && listing.open.is_none());
            open += listing.open.map_or(0, |items| items.len());
        }
        let shelves = &self.shelves;
        let opened = shelves.open.values().map(FxHashSet::len).sum();
        (listed, holders, vacant, open)
            == (shelves.listings.len(), shelves.holders.len(), shelves.vacant.len(), opened)
            && ranked == shelves.ranks.entries()
            && shelves.stocked.as_ref().is_none_or(|stocked| {
                stocked.len() == shelves.listings.values().filter(|each| each.is_stocked()).count()
            })
    }
}
