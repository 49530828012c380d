//! Chores: hauls that no want asks for. They fetch loans, and clear what is in the way.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{End, Haul, Kinds, Logistics, Shelf, Stage, add_kind, count_alike, last_passing};
use crate::base::{ContainerId, ItemId, Order, Position, Stack, Team, Ticks};
use crate::content::Content;
use crate::content::def::Role;
use crate::inventory::Store;
use crate::world::SpatialIndex;

/// Something to be done for the sake of one container.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Chore {
    /// Bring it this from another input.
    Borrow(ContainerId, Stack),
    /// Bring it a piece of the fuel that it wants from an input of this team, if there is no other.
    Kindle(Team),
    /// Take this out of it, to a container that takes it or else to the ground.
    Clear(Stack),
    /// Take this out of it, but only to a container.
    Store(Stack),
    /// A haul that a request has called for since that tick.
    Called(Ticks, Haul),
}

type List = SmallVec<[Chore; 1]>;

#[derive(Clone, Default)]
pub(super) struct Chores {
    /// With where the container is listed in `places`. No list is empty.
    lists: FxHashMap<ContainerId, (Position, u64, List)>,
    places: SpatialIndex<Shelf>,
    /// For each remainder and each rot, all the items that end up as it.
    waste: FxHashMap<ItemId, SmallVec<[ItemId; 2]>>,
    /// Those, and every output of a recipe but its first.
    by_products: FxHashSet<ItemId>,
}

impl Chores {
    pub fn new(content: &Content) -> Self {
        let mut chores = Self::default();
        for origin in content.items().iter().map(|item| item.id) {
            let mut line = vec![origin];
            let mut next = 0;
            while let Some(item) = line.get(next).map(|item| &content[*item]) {
                for waste in
                    [item.remainder, item.spoils.and_then(|(_, rot)| rot)].into_iter().flatten()
                {
                    if !line.contains(&waste) {
                        line.push(waste);
                        chores.waste.entry(waste).or_default().push(origin);
                    }
                }
                next += 1;
            }
        }
        let later = content.recipes().iter().flat_map(|recipe| recipe.outputs.iter().skip(1));
        chores.by_products =
            later.map(|output| output.item).chain(chores.waste.keys().copied()).collect();
        chores
    }

    fn origins(&self, waste: ItemId) -> &[ItemId] {
        self.waste.get(&waste).map_or(&[], |origins| origins)
    }
}

/// The first of `candidates` that must leave for `fits` to hold, if all of them are enough.
fn first_needed(candidates: Kinds, fits: impl Fn(&[Stack]) -> bool) -> Option<Kinds> {
    let all = candidates.len() as u64;
    if !fits(&candidates) {
        return None;
    }
    let spared = last_passing(0, all, |spared| fits(&candidates[..(all - spared) as usize]));
    let mut leaving = Kinds::from(&candidates[..(all - spared) as usize]);
    for place in (0..leaving.len().saturating_sub(1)).rev() {
        let kind = leaving.remove(place);
        if !fits(&leaving) {
            leaving.insert(place, kind);
        }
    }
    Some(leaving)
}

impl Logistics {
    /// The containers that have chores.
    #[inline]
    pub fn chore_places(&self) -> &SpatialIndex<Shelf> {
        &self.chores.places
    }

    #[inline]
    pub fn chores_at(&self, id: ContainerId) -> &[Chore] {
        self.chores.lists.get(&id).map_or(&[], |(.., list)| list)
    }

    /// A robot is about to carry an item out of a container for being in the way.
    pub fn note_cleared(&mut self, id: ContainerId, item: ItemId) {
        let cleared = self.cleared.entry(id).or_default();
        if let Err(place) = cleared.binary_search(&item) {
            cleared.insert(place, item);
        }
    }

    /// What robots could take out of a container and that passes, kind by kind in slot order.
    fn movable(&self, store: &Store, id: ContainerId, passes: impl Fn(&Stack) -> bool) -> Kinds {
        let mut kinds = Kinds::new();
        for (_, stack) in store.containers[id].slots.iter() {
            if store.may_haul(&stack) && passes(&stack) && count_alike(&kinds, &stack) == 0 {
                let count = self.unclaimed(store, id, &stack).try_into().unwrap_or(0);
                add_kind(&mut kinds, stack.with_count(count));
            }
        }
        kinds
    }

    /// `leaving`, and all that robots are about to take out anyway.
    fn with_outgoing(&self, id: ContainerId, leaving: &[Stack]) -> Kinds {
        let mut all = Kinds::from(self.outgoing(id));
        for stack in leaving.iter() {
            add_kind(&mut all, stack.clone());
        }
        all
    }

    /// The least that must leave an input for it to hold all of `picks`, if that can be done.
    pub(super) fn in_the_way(
        &self,
        store: &Store,
        id: ContainerId,
        picks: &[Stack],
    ) -> Option<Kinds> {
        let (content, slots) = (&store.world.content, &store.containers[id].slots);
        let fits = |leaving: &[Stack]| {
            let leaving = self.with_outgoing(id, leaving);
            let missing = picks.iter().map(|pick| {
                let gone =
                    count_alike(&leaving, pick).saturating_add(store.reserved.count(id, pick));
                let staying = slots.count_alike(content, pick).saturating_sub(gone);
                pick.with_count(pick.count.saturating_sub(staying))
            });
            let mut missing = Kinds::from_iter(missing);
            store.hardest_first(id, &mut missing);
            store.would_fit(id, &leaving, &missing)
        };
        if fits(&[]) {
            return Some(Kinds::new());
        }
        let (mut all, mut others) = (self.movable(store, id, |_| true), Kinds::new());
        all.order_by_key(|kind| {
            let is_wanted =
                store.containers[id].spec.wants.iter().any(|want| want.matches(content, kind));
            (is_wanted, self.users(id, kind.item).next().is_some())
        });
        for kind in &all {
            add_kind(
                &mut others,
                kind.with_count(kind.count.saturating_sub(count_alike(picks, kind))),
            );
        }
        // Picks that lie in too many slots must go out, to come back as one stack.
        let mut leaving = first_needed(others, fits).or_else(|| first_needed(all, fits))?;
        for place in 0..leaving.len() {
            let count = leaving[place].count;
            let fits_with = |kept| {
                let mut fewer = leaving.clone();
                fewer[place].count = count - kept;
                fits(&fewer)
            };
            leaving[place].count = count - last_passing(0, count - 1, fits_with);
        }
        Some(leaving)
    }

    /// The remainders or rot of a wanted item, where they keep more of that item out.
    fn waste_in_the_way(&self, store: &Store, id: ContainerId) -> Option<Kinds> {
        let container = &store.containers[id];
        let has_room = container.spec.counts_only_slots() && container.vacant_slots() > 0;
        if self.chores.waste.is_empty() || has_room || container.is_actors() {
            return None;
        }
        let is_asked = |item| self.is_asked_for(id, item);
        let is_waste = |stack: &Stack| {
            self.chores.origins(stack.item).iter().any(|origin| is_asked(*origin))
                && !is_asked(stack.item)
        };
        let waste = self.movable(store, id, is_waste);
        let origins = waste.iter().flat_map(|kind| self.chores.origins(kind.item));
        origins.map(|origin| Stack::plain(*origin, 1)).find_map(|want| {
            let fits = |leaving: &[Stack]| {
                store.would_fit(id, &self.with_outgoing(id, leaving), std::slice::from_ref(&want))
            };
            let is_kept_out = self.wanted(store, id, &want) > 0 && !fits(&[]);
            is_kept_out.then(|| first_needed(waste.clone(), fits))?
        })
    }

    /// The by-products and rot that keep a bench's goods out of its output.
    fn by_products_in_the_way(&self, store: &Store, id: ContainerId) -> Option<Kinds> {
        let (benches, container) = (self.outputs.get(&id)?, &store.containers[id]);
        let provides = matches!(container.spec.role, Role::Provider | Role::Outlet);
        if self.chores.by_products.is_empty() || !provides {
            return None;
        }
        let bills = || benches.iter().flat_map(|bench| &self.posts[bench].post.bills);
        let is_by_product = |stack: &Stack| {
            self.chores.by_products.contains(&stack.item)
                && bills().all(|bill| bill.product != Some(stack.item))
                && !self.is_asked_for(id, stack.item)
        };
        let candidates = self.movable(store, id, is_by_product);
        if candidates.is_empty() {
            return None;
        }
        let mut bills: Vec<_> = bills().collect();
        bills.order_by_key(|bill| bill.born);
        let mut goods = bills.into_iter().flat_map(|bill| match bill.stage {
            Stage::Ready => &bill.goods[..],
            _ => std::slice::from_ref(&bill.escrow.kept_out),
        });
        goods.find_map(|goods| {
            let fits =
                |leaving: &[Stack]| store.would_fit(id, &self.with_outgoing(id, leaving), goods);
            (!fits(&[])).then(|| first_needed(candidates.clone(), fits))?
        })
    }

    pub(super) fn list_chores(&self, store: &Store, id: ContainerId) -> List {
        let mut list = List::new();
        if let Some(turn) = self.turns.get(&id) {
            list.extend(turn.loans.iter().map(|(from, load)| Chore::Borrow(*from, load.clone())));
            list.extend(
                self.in_the_way(store, id, &turn.picks).into_iter().flatten().map(Chore::Clear),
            );
        }
        if self.is_served(id) || !store.containers[id].spec.wants.is_empty() {
            list.extend(self.waste_in_the_way(store, id).into_iter().flatten().map(Chore::Clear));
        }
        list.extend(self.by_products_in_the_way(store, id).into_iter().flatten().map(Chore::Store));
        list.extend(self.team_waiting_at(id).map(Chore::Kindle));
        list.extend(self.drawn_from(store, id).map(Chore::Clear));
        list.extend(self.called_chores(id));
        list
    }

    /// Lists a container's chores anew.
    #[inline]
    pub(super) fn review_chores(&mut self, store: &Store, id: ContainerId) {
        let has_causes = !(self.turns.is_empty() && self.draws.is_empty() && self.cold.is_empty());
        if has_causes
            || !self.calls.is_empty()
            || !self.chores.by_products.is_empty()
            || !self.chores.lists.is_empty()
        {
            self.relist_chores(store, id);
        }
    }

    fn relist_chores(&mut self, store: &Store, id: ContainerId) {
        let end = End::of(store, id);
        let list = end.map(|_| self.list_chores(store, id)).unwrap_or_default();
        if !list.is_empty() && list[..] != *self.chores_at(id) {
            self.news.push(id);
        }
        if !self.chores.lists.is_empty()
            && let Some((at, born, _)) = self.chores.lists.remove(&id)
        {
            self.chores.places.remove(at, born);
        }
        if !list.is_empty()
            && let Some(End { depot, at }) = end
        {
            let born = store.containers[id].born;
            self.chores.places.insert(at, born, Shelf(depot));
            self.chores.lists.insert(id, (at, born, list));
        }
    }
}
