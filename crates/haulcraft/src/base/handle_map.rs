//! A map for the handles that every errand looks up: it goes by a handle's index, and hashes nothing.

use std::ops::Index;

use super::ObjectId;

/// The end of a chain.
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
struct Link<K, V> {
    key: K,
    /// The next entry whose handle has the same index: one of another kind or generation.
    next: u32,
    value: V,
}

/// Its order depends on its past, so nothing may be decided by that.
#[derive(Clone, Debug)]
pub(crate) struct HandleMap<K, V> {
    /// By a handle's index, the first place in `links`.
    heads: Vec<u32>,
    links: Vec<Link<K, V>>,
}

impl<K, V> Default for HandleMap<K, V> {
    fn default() -> Self {
        Self { heads: Vec::new(), links: Vec::new() }
    }
}

impl<K: Copy + Eq + Into<ObjectId>, V> HandleMap<K, V> {
    #[inline]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    #[inline]
    fn place_of(&self, key: K) -> Option<usize> {
        let mut place = *self.heads.get(key.into().index())? as usize;
        loop {
            let link = self.links.get(place)?;
            if link.key == key {
                return Some(place);
            }
            place = link.next as usize;
        }
    }

    #[inline]
    pub fn contains_key(&self, key: &K) -> bool {
        self.place_of(*key).is_some()
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.place_of(*key).map(|place| &self.links[place].value)
    }

    #[inline]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.place_of(*key).map(|place| &mut self.links[place].value)
    }

    #[inline]
    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        let place = self.place_of(key).unwrap_or_else(|| self.push(key, V::default()));
        &mut self.links[place].value
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.place_of(key) {
            Some(place) => self.links[place].value = value,
            None => drop(self.push(key, value)),
        }
    }

    #[inline]
    fn push(&mut self, key: K, value: V) -> usize {
        let (index, place) = (key.into().index(), self.links.len());
        if self.heads.len() <= index {
            self.heads.resize(index + 1, NONE);
        }
        let next = std::mem::replace(&mut self.heads[index], place as u32);
        self.links.push(Link { key, next, value });
        place
    }

    #[inline]
    pub fn remove(&mut self, key: &K) -> Option<V> {
        let (place, last) = (self.place_of(*key)?, self.links.len() - 1);
        self.relink(place, self.links[place].next);
        if place != last {
            self.relink(last, place as u32);
        }
        Some(self.links.swap_remove(place).value)
    }

    /// Has whatever leads to the entry at `place` lead `to` another.
    #[inline]
    fn relink(&mut self, place: usize, to: u32) {
        let head = &mut self.heads[self.links[place].key.into().index()];
        let mut before = *head as usize;
        if before == place {
            *head = to;
            return;
        }
        while self.links[before].next as usize != place {
            before = self.links[before].next as usize;
        }
        self.links[before].next = to;
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.links.iter().map(|link| (&link.key, &link.value))
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.links.iter().map(|link| &link.value)
    }
}

impl<K: Copy + Eq + Into<ObjectId>, V> Index<&K> for HandleMap<K, V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, key: &K) -> &V {
        self.get(key).expect("the economy keeps its own indexes complete")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::{ActorId, Handle};

    #[test]
    fn handles_that_share_an_index_are_kept_apart() {
        let (mut dice, mut map, mut model) =
            (fastrand::Rng::with_seed(1), HandleMap::default(), BTreeMap::new());
        for step in 0..2000 {
            let key = ActorId::from_parts(dice.usize(..4), dice.u32(..4));
            if dice.bool() {
                map.insert(key, step);
                model.insert(key, step);
            } else {
                assert_eq!(map.remove(&key), model.remove(&key));
            }
            assert_eq!(map.len(), model.len());
            assert!(model.iter().all(|(key, value)| map.get(key) == Some(value)));
        }
    }
}
