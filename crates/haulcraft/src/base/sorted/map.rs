use std::borrow::Borrow;
use std::cmp::Ordering;
use std::marker::PhantomData;
use std::ops::{Bound, Index, RangeBounds};
use std::{fmt, iter, slice, vec};

use serde::de::{MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::runs::Runs;

/// A run that is this long is split before it grows.
const RUN: usize = 64;

/// A map in the order of its keys, whose methods are those of `BTreeMap`.
///
/// It is a tree of two levels: sorted runs of entries, in a list. A change moves part of one run,
/// and seldom the list.
#[derive(Clone)]
pub(crate) struct SortedMap<K, V> {
    /// Only the one run of an empty map is ever empty: it is kept to spare an allocation.
    runs: Vec<Vec<(K, V)>>,
    len: usize,
}

/// A run, and a place in it.
type Place = (usize, usize);

pub(super) type Pairs<'a, K, V> = Runs<slice::Iter<'a, Vec<(K, V)>>, slice::Iter<'a, (K, V)>>;
type Iter<'a, K, V> = iter::Map<Pairs<'a, K, V>, fn(&'a (K, V)) -> (&'a K, &'a V)>;

/// The first of `0..len` that is not before what is sought.
#[inline]
fn bisect(len: usize, is_before: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, len);
    while low < high {
        let middle = (low + high) / 2;
        if is_before(middle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

impl<K, V> SortedMap<K, V> {
    pub const fn new() -> Self {
        Self { runs: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn pairs(&self) -> Pairs<'_, K, V> {
        Runs::new(self.runs.iter())
    }

    pub fn iter(&self) -> Iter<'_, K, V> {
        self.pairs().map(|(key, value)| (key, value))
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> + Clone {
        self.pairs().map(|pair| &pair.0)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + Clone {
        self.pairs().map(|pair| &pair.1)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        Runs::new(self.runs.iter_mut()).map(|pair| &mut pair.1)
    }

    pub fn into_keys(self) -> impl Iterator<Item = K> {
        self.into_iter().map(|pair| pair.0)
    }

    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        let (key, value) = self.runs.first()?.first()?;
        Some((key, value))
    }

    #[inline]
    pub fn pop_first(&mut self) -> Option<(K, V)> {
        if self.is_empty() { None } else { Some(self.remove_at((0, 0))) }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        self.len = 0;
        self.runs.retain_mut(|run| {
            run.retain_mut(|(key, value)| keep(key, value));
            self.len += run.len();
            !run.is_empty()
        });
    }

    fn insert_at(&mut self, (mut run, mut at): Place, key: K, value: V) -> &mut V {
        if self.runs.is_empty() {
            self.runs = vec![Vec::new()];
        } else if self.runs[run].len() == RUN {
            let upper = self.runs[run].split_off(RUN / 2);
            self.runs.insert(run + 1, upper);
            if at > RUN / 2 {
                (run, at) = (run + 1, at - RUN / 2);
            }
        }
        self.len += 1;
        &mut self.runs[run].insert_mut(at, (key, value)).1
    }

    fn remove_at(&mut self, (run, at): Place) -> (K, V) {
        self.len -= 1;
        let pair = self.runs[run].remove(at);
        if self.runs[run].is_empty() && self.len > 0 {
            self.runs.remove(run);
        }
        pair
    }

    /// Where the key is, or else where it would go.
    fn find<Q: Ord + ?Sized>(&self, key: &Q) -> Result<Place, Place>
    where
        K: Borrow<Q>,
    {
        let runs = self.runs.as_slice();
        let [_, later @ ..] = runs else { return Err((0, 0)) };
        let run = bisect(later.len(), |run| later[run][0].0.borrow() <= key);
        let pairs = runs[run].as_slice();
        let (mut low, mut high) = (0, pairs.len());
        while low < high {
            let middle = (low + high) / 2;
            match pairs[middle].0.borrow().cmp(key) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Ok((run, middle)),
                Ordering::Greater => high = middle,
            }
        }
        Err((run, low))
    }

    pub fn get_key_value<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        let Ok((run, at)) = self.find(key) else { return None };
        let (key, value) = &self.runs[run][at];
        Some((key, value))
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        Some(self.get_key_value(key)?.1)
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        let Ok((run, at)) = self.find(key) else { return None };
        Some(&mut self.runs[run][at].1)
    }

    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.find(key).is_ok()
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let Ok(place) = self.find(key) else { return None };
        Some(self.remove_at(place).1)
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.find(&key) {
            Ok((run, at)) => Some(std::mem::replace(&mut self.runs[run][at].1, value)),
            Err(place) => {
                self.insert_at(place, key, value);
                None
            }
        }
    }

    pub fn entry(&mut self, key: K) -> MapEntry<'_, K, V> {
        MapEntry { map: self, key }
    }

    pub fn range(&self, keys: impl RangeBounds<K>) -> Iter<'_, K, V> {
        self.between(keys.start_bound(), keys.end_bound()).map(|(key, value)| (key, value))
    }

    pub(super) fn between(&self, start: Bound<&K>, end: Bound<&K>) -> Pairs<'_, K, V> {
        let Some(last) = self.runs.last() else { return self.pairs() };
        let place = |key, past: usize| match self.find::<K>(key) {
            Ok((run, at)) => (run, at + past),
            Err(place) => place,
        };
        let (first, from) = match start {
            Bound::Included(key) => place(key, 0),
            Bound::Excluded(key) => place(key, 1),
            Bound::Unbounded => (0, 0),
        };
        let (last, to) = match end {
            Bound::Included(key) => place(key, 1),
            Bound::Excluded(key) => place(key, 0),
            Bound::Unbounded => (self.runs.len() - 1, last.len()),
        };
        let (front, middle, back): (&[_], &[_], &[_]) = match &self.runs[first..last + 1] {
            [] => (&[], &[], &[]),
            [only] => (&only[from..to.max(from)], &[], &[]),
            [front, middle @ .., back] => (&front[from..], middle, &back[..to]),
        };
        Runs { front: front.iter(), middle: middle.iter(), back: back.iter() }
    }
}

/// A key that the map may not have yet.
pub(crate) struct MapEntry<'a, K, V> {
    map: &'a mut SortedMap<K, V>,
    key: K,
}

impl<'a, K: Ord, V> MapEntry<'a, K, V> {
    pub fn or_insert_with(self, make: impl FnOnce() -> V) -> &'a mut V {
        match self.map.find(&self.key) {
            Ok((run, at)) => &mut self.map.runs[run][at].1,
            Err(place) => self.map.insert_at(place, self.key, make()),
        }
    }

    pub fn or_insert(self, value: V) -> &'a mut V {
        self.or_insert_with(|| value)
    }

    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for SortedMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for SortedMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        let mut theirs = other.pairs();
        self.len == other.len && self.pairs().all(|pair| Some(pair) == theirs.next())
    }
}

impl<K: Eq, V: Eq> Eq for SortedMap<K, V> {}

impl<K: Borrow<Q>, Q: Ord + ?Sized, V> Index<&Q> for SortedMap<K, V> {
    type Output = V;

    #[track_caller]
    fn index(&self, key: &Q) -> &V {
        self.get(key).expect("the key is in the map")
    }
}

impl<K: Ord, V> Extend<(K, V)> for SortedMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        for (key, value) in pairs {
            self.insert(key, value);
        }
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for SortedMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut map = Self::new();
        map.extend(pairs);
        map
    }
}

impl<K, V> IntoIterator for SortedMap<K, V> {
    type Item = (K, V);
    type IntoIter = Runs<vec::IntoIter<Vec<(K, V)>>, vec::IntoIter<(K, V)>>;

    fn into_iter(self) -> Self::IntoIter {
        Runs::new(self.runs.into_iter())
    }
}

impl<'a, K, V> IntoIterator for &'a SortedMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Iter<'a, K, V> {
        self.iter()
    }
}

impl<K: Serialize, V: Serialize> Serialize for SortedMap<K, V> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut table = to.serialize_map(Some(self.len))?;
        for (key, value) in self.pairs() {
            table.serialize_entry(key, value)?;
        }
        table.end()
    }
}

impl<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>> Deserialize<'de> for SortedMap<K, V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(MapVisitor(PhantomData))
    }
}

struct MapVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de> + Ord, V: Deserialize<'de>> Visitor<'de> for MapVisitor<K, V> {
    type Value = SortedMap<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let mut map = SortedMap::new();
        while let Some((key, value)) = table.next_entry()? {
            map.insert(key, value);
        }
        Ok(map)
    }
}
