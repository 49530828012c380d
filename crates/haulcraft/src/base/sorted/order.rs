//! Sorting by one routine for all types, which sees only places in a list.

use std::cmp::Ordering;

/// As the slice's `sort` methods: equal elements keep their order.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        let len = self.len();
        if len > 1 {
            sort(&mut Compared(self, compare), len);
        }
    }
}

trait Places {
    fn compare(&mut self, a: usize, b: usize) -> Ordering;
    fn swap(&mut self, a: usize, b: usize);
}

struct Compared<'a, T, F>(&'a mut [T], F);

impl<T, F: FnMut(&T, &T) -> Ordering> Places for Compared<'_, T, F> {
    fn compare(&mut self, a: usize, b: usize) -> Ordering {
        self.1(&self.0[a], &self.0[b])
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

/// A list up to this long is sorted where it lies, with no allocation.
const SHORT: usize = 12;

#[inline(never)]
fn sort(list: &mut dyn Places, len: usize) {
    if len <= SHORT {
        for mut place in 1..len {
            while place > 0 && list.compare(place - 1, place).is_gt() {
                list.swap(place - 1, place);
                place -= 1;
            }
        }
        return;
    }
    let mut sources = Vec::from_iter(0..len);
    sources.sort_by(|a, b| list.compare(*a, *b));
    // Each place fetches its element from its source, which then fetches its own, round a cycle.
    for start in 0..len {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            list.swap(place, source);
            place = source;
        }
    }
}
