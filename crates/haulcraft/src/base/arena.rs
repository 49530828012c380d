use std::ops::{Index, IndexMut};

use super::handle::RETIRED;
use super::{Cause, Handle, Result};
use crate::base::Order;

/// Objects behind generational handles. Which handle comes next is state, so the free list is
/// saved in its order, and every change can be taken back exactly.
#[derive(Clone, Debug)]
pub(crate) struct Arena<H, T> {
    /// Each with the handle that it has, or will have next.
    entries: Vec<(H, Option<T>)>,
    free: Vec<u32>,
    len: usize,
}

/// All of an arena but its objects: the index and generation of each vacant entry, the retired
/// ones first and the next to be used last.
#[derive(Clone, Debug, Default)]
pub(crate) struct ArenaShape(pub Vec<(u32, u32)>);

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: Vec::new(), len: 0 }
    }
}

impl<H: Handle, T> Arena<H, T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it has never held anything.
    pub fn is_unused(&self) -> bool {
        self.entries.is_empty()
    }

    /// The handles that inserting one object after another would give.
    pub fn next_handles(&self) -> impl Iterator<Item = H> {
        let reused = self.free.iter().rev().map(|index| self.entries[*index as usize].0);
        reused.chain((self.entries.len()..).map(|index| H::from_parts(index, 0)))
    }

    /// The handle that the next `insert` returns.
    #[inline]
    pub fn next_handle(&self) -> H {
        match self.free.last() {
            Some(&index) => self.entries[index as usize].0,
            None => H::from_parts(self.entries.len(), 0),
        }
    }

    #[inline]
    pub fn insert(&mut self, value: T) -> H {
        let handle = self.next_handle();
        match self.free.pop() {
            Some(index) => self.entries[index as usize].1 = Some(value),
            None => self.entries.push((handle, Some(value))),
        }
        self.len += 1;
        handle
    }

    #[inline]
    pub fn remove(&mut self, handle: H) -> Option<T> {
        self.get(handle)?;
        let (next, value) = &mut self.entries[handle.index()];
        *next = H::from_parts(handle.index(), handle.generation() + 1);
        if next.generation() < RETIRED {
            self.free.push(handle.index() as u32);
        }
        self.len -= 1;
        value.take()
    }

    /// Takes back the latest change, which was the `insert` that gave `handle`.
    pub fn undo_insert(&mut self, handle: H) -> Option<T> {
        self.len -= 1;
        if handle.generation() == 0 {
            return self.entries.pop()?.1;
        }
        self.free.push(handle.index() as u32);
        self.entries[handle.index()].1.take()
    }

    /// Takes back the latest change, which was the `remove` of `handle`.
    pub fn undo_remove(&mut self, handle: H, value: T) {
        if handle.generation() + 1 < RETIRED {
            self.free.pop();
        }
        self.entries[handle.index()] = (handle, Some(value));
        self.len += 1;
    }

    #[inline]
    pub fn get(&self, handle: H) -> Option<&T> {
        let (own, value) = self.entries.get(handle.index())?;
        if *own == handle { value.as_ref() } else { None }
    }

    #[inline]
    pub fn get_mut(&mut self, handle: H) -> Option<&mut T> {
        let (own, value) = self.entries.get_mut(handle.index())?;
        if *own == handle { value.as_mut() } else { None }
    }

    #[inline]
    pub fn contains(&self, handle: H) -> bool {
        self.get(handle).is_some()
    }

    /// The object behind a caller's handle, which may be stale.
    #[inline]
    pub fn find(&self, handle: H) -> Result<&T> {
        self.get(handle).ok_or_else(|| Cause::StaleHandle { object: handle.into() }.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.entries.iter().filter_map(|(handle, value)| Some((*handle, value.as_ref()?)))
    }

    pub fn handles(&self) -> impl Iterator<Item = H> {
        self.iter().map(|(handle, _)| handle)
    }

    pub fn shape(&self) -> ArenaShape {
        let retired = (0..)
            .zip(&self.entries)
            .filter(|(_, entry)| entry.0.generation() == RETIRED)
            .map(|(index, _)| index);
        let vacant = retired.chain(self.free.iter().copied());
        ArenaShape(
            vacant.map(|index| (index, self.entries[index as usize].0.generation())).collect(),
        )
    }

    /// Rebuilds a saved arena, whose objects and vacant entries must cover each index once.
    pub fn restore(ArenaShape(vacant): ArenaShape, objects: Vec<(H, T)>) -> Result<Self, String> {
        let len = objects.len();
        let free = vacant.iter().filter(|entry| entry.1 != RETIRED).map(|entry| entry.0).collect();
        let vacant =
            vacant.into_iter().map(|(index, generation)| (index as usize, generation, None));
        let used =
            objects.into_iter().map(|(id, value)| (id.index(), id.generation(), Some(value)));
        let mut entries: Vec<_> = used.chain(vacant).collect();
        entries.order_by_key(|entry| entry.0);
        let sound = |(place, (index, generation, value)): (usize, &(usize, u32, Option<T>))| {
            place == *index
                && if value.is_some() {
                    *generation < RETIRED
                } else {
                    (1..=RETIRED).contains(generation)
                }
        };
        if !entries.iter().enumerate().all(sound) {
            return Err(format!("the {} handles have gaps or repeats", H::KIND));
        }
        let entries = entries
            .into_iter()
            .map(|(index, generation, value)| (H::from_parts(index, generation), value))
            .collect();
        Ok(Self { entries, free, len })
    }
}

/// For handles that the economy itself keeps valid. A caller's handle goes through `find`.
impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;
    #[inline]
    #[track_caller]
    fn index(&self, handle: H) -> &T {
        self.get(handle).expect("the economy keeps its own handles valid")
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, handle: H) -> &mut T {
        self.get_mut(handle).expect("the economy keeps its own handles valid")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::ActorId;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn an_arena_is_a_map_whose_keys_never_come_back(
            steps in prop::collection::vec((any::<usize>(), any::<bool>(), any::<bool>()), 120),
        ) {
            // One slot starts on its last generation, so that it retires.
            let shape = ArenaShape(vec![(0, RETIRED - 1)]);
            let mut arena = Arena::<ActorId, usize>::restore(shape, Vec::new()).unwrap();
            let (mut live, mut dead) = (BTreeMap::new(), BTreeSet::new());
            for (pick, insert, undo) in steps {
                let before = format!("{arena:?}");
                if insert || live.is_empty() {
                    let id = arena.insert(pick);
                    prop_assert!(!dead.contains(&id) && !live.contains_key(&id));
                    if undo { arena.undo_insert(id) } else { live.insert(id, pick) };
                } else {
                    let (&id, &value) = live.iter().nth(pick % live.len()).unwrap();
                    prop_assert_eq!(arena.remove(id), Some(value));
                    if undo {
                        arena.undo_remove(id, value);
                    } else {
                        live.remove(&id);
                        dead.insert(id);
                    }
                }
                prop_assert_eq!(format!("{arena:?}") == before, undo);
                let held: BTreeMap<_, _> = arena.iter().map(|(id, value)| (id, *value)).collect();
                prop_assert_eq!((&held, arena.len()), (&live, live.len()));
                prop_assert!(dead.iter().all(|id| arena.find(*id).is_err()));
                let restored = Arena::restore(arena.shape(), Vec::from_iter(held)).unwrap();
                prop_assert_eq!(format!("{restored:?}"), format!("{arena:?}"));
            }
        }
    }
}
