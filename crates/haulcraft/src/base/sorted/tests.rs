use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};

use super::{Order, SortedMap};

#[test]
fn a_sorted_map_behaves_as_the_standard_one_while_it_fills_and_empties() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut ours, mut theirs) = (SortedMap::new(), BTreeMap::new());
    let (mut most, mut emptied) = (0, 0);
    for step in 0..24_000 {
        let (key, is_filling) = (random.u32(..900), step % 4000 < 2000);
        match (random.u8(..10), is_filling) {
            (0..=4, true) | (0, false) => {
                assert_eq!(ours.insert(key, step), theirs.insert(key, step));
            }
            (5..=8, true) => {
                assert_eq!(ours.entry(key).or_insert(step), theirs.entry(key).or_insert(step));
            }
            (1..=4, false) => assert_eq!(ours.pop_first(), theirs.pop_first()),
            _ => assert_eq!(ours.remove(&key), theirs.remove(&key)),
        }
        if step % 7000 == 1900 {
            ours.retain(|key, _| !(100..500).contains(key));
            theirs.retain(|key, _| !(100..500).contains(key));
        }
        assert_eq!((ours.len(), ours.get(&(key / 2))), (theirs.len(), theirs.get(&(key / 2))));
        assert_eq!(ours.first_key_value(), theirs.first_key_value());
        if step % 8 == 0 {
            let far = key + random.u32(1..300);
            let [start, end] =
                [key, far].map(|key| [Included(key), Excluded(key), Unbounded][random.usize(..3)]);
            assert!(ours.range((start, end)).eq(theirs.range((start, end))));
            assert!(ours.range((start, end)).rev().eq(theirs.range((start, end)).rev()));
        }
        (most, emptied) = (most.max(ours.len()), emptied + usize::from(ours.is_empty()));
    }
    assert!(most > 500 && emptied > 5, "it held at most {most}, and was empty {emptied} times");
}

#[test]
fn equal_elements_keep_their_order_in_lists_of_any_length() {
    let mut random = fastrand::Rng::with_seed(2);
    for len in 0..200 {
        let mut ours = Vec::from_iter((0..len).map(|place| (random.u8(..9), place)));
        let mut theirs = ours.clone();
        ours.order_by_key(|pair| pair.0);
        theirs.sort_by_key(|pair| pair.0);
        assert_eq!(ours, theirs);
    }
}
