//! An index of things that each have a radius of their own.

use crate::base::{Order, Position, SortedMap};
use crate::world::{Area, Located, SpatialIndex};

#[derive(Clone, Copy)]
struct Ball<T>(T, u32);

impl<T: Copy> Located for Ball<T> {}

/// Radii are grouped by their power of two, so one wide ball does not widen every search.
#[derive(Clone)]
pub(super) struct Reaches<T> {
    by_size: SortedMap<u32, SpatialIndex<Ball<T>>>,
}

impl<T> Default for Reaches<T> {
    fn default() -> Self {
        Self { by_size: SortedMap::new() }
    }
}

/// The largest radius of the group.
fn size(radius: u32) -> u32 {
    u32::MAX >> radius.max(1).leading_zeros()
}

impl<T: Copy> Reaches<T> {
    pub fn len(&self) -> usize {
        self.by_size.values().map(SpatialIndex::len).sum()
    }

    pub fn insert(&mut self, area: Area, born: u64, value: T) {
        let index = self.by_size.entry(size(area.radius)).or_default();
        index.insert(area.centre, born, Ball(value, area.radius));
    }

    pub fn remove(&mut self, area: Area, born: u64) {
        if let Some(index) = self.by_size.get_mut(&size(area.radius)) {
            index.remove(area.centre, born);
        }
    }

    pub fn contains(&self, area: Area, born: u64) -> bool {
        let ball = self.by_size.get(&size(area.radius)).and_then(|i| i.get(area.centre, born));
        ball.is_some_and(|Ball(_, radius)| radius == area.radius)
    }

    /// Those that reach `point` and pass `wanted`: nearest first, then oldest.
    pub fn covering(&self, point: Position, wanted: impl Fn(T) -> bool) -> Vec<T> {
        let mut found = Vec::new();
        for (radius, index) in &self.by_size {
            index.each(Area { centre: point, radius: *radius }, |entry| {
                let (Ball(value, radius), at) = (entry.value, entry.position(point.space));
                if at.within(radius, point) && wanted(value) {
                    found.push((at.squared(point), entry.born, value));
                }
            });
        }
        found.order_by_key(|(distance, born, _)| (*distance, *born));
        found.into_iter().map(|(.., value)| value).collect()
    }
}
